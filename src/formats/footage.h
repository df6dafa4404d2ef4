// Reads a video, frame by frame, through the ffmpeg program. No shell is involved, and ffmpeg may
// open nothing but local files.
#ifndef THRONG_FORMATS_FOOTAGE_H
#define THRONG_FORMATS_FOOTAGE_H

#include <throng/base.h>

typedef struct throng_footage throng_footage;

typedef struct throng_footage_def {
    // A video, a pattern such as img1/%06d.png, or a MOTChallenge folder.
    const char *path;
    uint32_t width, height; // To scale it to, or 0 for its own size.
    // What the user can give to accept a damaged or cut-off video, for the message. May be NULL.
    const char *partial_option;
    bool partial; // Take whatever can be decoded, rather than fail.
} throng_footage_def;

typedef struct throng_footage_info {
    uint32_t width, height;
    double pixel_aspect; // A pixel's width over its height.
    double fps;
    bool timed;     // False for numbered pictures, whose `fps` is only a guess.
    double seconds; // As the file claims, or 0.
} throng_footage_info;

throng_status throng_footage_open(const throng_footage_def *def, throng_footage **out,
                                  throng_error *err);
void throng_footage_close(throng_footage *footage);
throng_footage_info throng_footage_about(const throng_footage *footage);

// `pixels` gets red, green, blue and 255, top row first; NULL skips the frame. After the last frame
// `*got` is false and `pixels` is untouched. Frames are evenly spaced in time.
throng_status throng_footage_read(throng_footage *footage, uint8_t *pixels, bool *got,
                                  throng_error *err);
// NULL until the end has been read. Then what `partial` passed over, or "" if all was well.
const char *throng_footage_damage(const throng_footage *footage);

#endif
