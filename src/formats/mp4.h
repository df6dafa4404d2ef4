// Video as H.264 in MP4, made by the ffmpeg program. No shell is involved, and ffmpeg never sees
// the name of the output.
#ifndef THRONG_FORMATS_MP4_H
#define THRONG_FORMATS_MP4_H

#include "formats/output.h"

typedef struct throng_mp4 throng_mp4;

// Starts ffmpeg, or returns THRONG_UNSUPPORTED if there is none. Players need even sizes, so an odd
// one gains a copy of its last row or column. `output` must outlive the writer.
throng_status throng_mp4_create(throng_output *output, uint32_t width, uint32_t height, double fps,
                                throng_mp4 **out, throng_error *err);
// Stops ffmpeg if it is still running.
void throng_mp4_destroy(throng_mp4 *mp4);

// `pixels` is sRGB red, green, blue and an unused byte, top row first.
throng_status throng_mp4_add(throng_mp4 *mp4, const uint8_t *pixels, throng_error *err);
// Waits for ffmpeg, and checks that what it wrote is whole.
throng_status throng_mp4_finish(throng_mp4 *mp4, throng_error *err);

#endif
