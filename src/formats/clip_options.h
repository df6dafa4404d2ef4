// What a user says about a clip, in a controller's entry or a mapping file. The rest is guessed.
#ifndef THRONG_FORMATS_CLIP_OPTIONS_H
#define THRONG_FORMATS_CLIP_OPTIONS_H

#include "base/tree.h"
#include "formats/arena.h"
#include "formats/path.h"
#include "motion/skeleton.h"

typedef enum throng_clip_use {
    THRONG_AS_STRIDE,
    THRONG_AS_LOOP,
    THRONG_AS_ONCE,
    THRONG_AS_GUESSED
} throng_clip_use;

// Lists of words, in the order of throng_clip_use, and of +x, -x, +y and so on.
extern const char *const throng_clip_uses[], *const throng_clip_axes[];

// A node is NULL where nothing is said. Those that only the clip can check are kept as they came.
typedef struct throng_clip_options {
    throng_path path, map; // The map's is "" if there is none.
    const throng_node *animation, *joint_map, *joints[THRONG_JOINT_COUNT];
    const throng_node *from, *to, *loop, *as;
    throng_clip_use use;
    int up;     // An index into throng_clip_axes, or -1.
    float unit; // Metres, or 0.
    bool mirror;
    uint32_t parts;
    throng_arena arena;
} throng_clip_options;

// `entry` is a mapping with the key `clip`. Its other keys win over those of the file that its
// `map` names. It must outlive `out`, which is released whether or not this succeeds.
throng_status throng_clip_options_read(const throng_node *entry, throng_clip_options *out,
                                       throng_error *err);
void throng_clip_options_release(throng_clip_options *options);

// Reads "1.5" or "frame 45" as seconds, from 0 to `seconds`. For a NULL node `*out` stays.
throng_status throng_clip_time(const throng_node *node, const char *key, float rate, float seconds,
                               float *out, throng_error *err);

#endif
