// A take: one animation as its file has it, on any rig and in any units, axes and rest pose. The
// readers of BVH, glTF and FBX make one, and capture.h finds the human in it.
#ifndef THRONG_FORMATS_TAKE_H
#define THRONG_FORMATS_TAKE_H

#include "base/tree.h"
#include "formats/rigged.h"

#define THRONG_MOST_KEY_NUMBERS ((size_t)1 << 26) // Times and values, in all the tracks of a take.
#define THRONG_LONGEST_TAKE 86400.0F              // Seconds.

typedef enum throng_channel {
    THRONG_POSITION,
    THRONG_ROTATION, // Quaternions: x, y, z and w.
    THRONG_SCALE,
    THRONG_CHANNEL_COUNT
} throng_channel;

typedef enum throng_curve { THRONG_STEP, THRONG_LINEAR, THRONG_CUBIC } throng_curve;

typedef struct throng_track {
    uint32_t count; // Keys; 0 if the channel keeps its resting value.
    throng_curve curve;
    float *times;  // Seconds, never falling.
    float *values; // For each key; or for a cubic, its slope in, its value and its slope out.
    float rest[4];
} throng_track;

typedef struct throng_take_node {
    throng_track tracks[THRONG_CHANNEL_COUNT];
    bool is_bound; // To the file's largest skin,
    affine bound;  // and if so where it was then, in the mesh's space.
} throng_take_node;

typedef struct throng_take {
    throng_rigged rig; // It has nodes and no mesh. Its arena holds all that is below.
    const char *format;
    const throng_node *wanted; // The name or number of the animation to read, or NULL.
    const char **animations;   // The names of all, ending with NULL. BVH has none.
    uint32_t animation;
    throng_take_node *nodes;
    size_t key_numbers;
    float start, seconds; // Of the keys.
    float rate;           // Frames a second.
} throng_take;

// Release `out` whether or not it succeeds. `path` and `wanted` must outlive it.
throng_status throng_take_load(const char *path, const throng_node *wanted, throng_take *out,
                               throng_error *err);
// Replaces a take with another animation of the same file.
throng_status throng_take_reload(throng_take *take, uint32_t animation);
// Lists up to `room` of its animations, with those first whose names suggest `gait`, unless that is
// NULL. Returns how many.
uint32_t throng_take_rank(const throng_take *take, const char *gait, uint32_t *out, uint32_t room);
void throng_take_release(throng_take *take);
// Whether a file is BVH, by its name or its first word.
bool throng_bvh_recognise(const char *path);

// A time for throng_take_pose. Many files rest in a frame of their animation, but were modelled in
// a T or A pose.
#define THRONG_AS_BOUND INFINITY

// Where each node is in the file's space, `time` seconds after the start, or at rest for NAN.
// Only the nodes that `needed` marks are written, unless it is NULL. It marks their parents too.
void throng_take_pose(const throng_take *take, float time, const bool *needed, affine *out);

// ---- For the readers ----

throng_status throng_bvh_read(throng_take *take, const char *text);

static inline uint32_t throng_channel_width(throng_channel channel) {
    return channel == THRONG_ROTATION ? 4 : 3;
}
// Once the rig has all its nodes: gives each of them tracks with no keys.
throng_status throng_take_begin(throng_take *take);
// Makes room for the names of `count` animations.
throng_status throng_take_list(throng_take *take, size_t count);
// Once they are named: sets `animation`.
throng_status throng_take_choose(throng_take *take);
// Notes a joint of the skin, which is then preferred to the controls that rigs keep beside it.
void throng_take_bind(throng_take *take, uint32_t node, affine to_node);
// Makes room for a track's keys. `times` is NULL, or another track's to share.
throng_status throng_take_add_keys(throng_take *take, uint32_t node, throng_channel channel,
                                   throng_curve curve, uint32_t count, float *times);

#endif
