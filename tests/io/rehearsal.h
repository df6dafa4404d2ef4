// Plays clips on skeletons and in frames, and measures the result from outside.
#ifndef THRONG_TESTS_IO_REHEARSAL_H
#define THRONG_TESTS_IO_REHEARSAL_H

#include "formats/clip.h"
#include "puppet.h"

// `keys` are those of an entry, in YAML's flow style and without braces: "clip: a.bvh, up: z".
// Messages place them on line 1 of entry.yaml. A clip lasts until the next call.
throng_status try_clip(const char *keys, const throng_clip **out, throng_error *err);
const throng_clip *load_clip(const char *keys);
void assert_clip_refused(const char *keys, const char *place, const char *part);
// The path of a file in the folder of shared data, or NULL if there is none.
const char *shared_file(const char *name);

// Heels and toes are points on the sole, and follow the joints.
enum { SOLES = THRONG_JOINT_COUNT, POINTS = SOLES + 4 };
typedef struct snapshot {
    vec at[POINTS];
} snapshot;

throng_skeleton body_of(float age, float height);
float leg_of(const throng_skeleton *body);
snapshot snapshot_of(const throng_skeleton *body, const throng_pose *pose, vec root);
snapshot play_on(const throng_clip *clip, const throng_skeleton *body, float time);
// The most, in degrees, by which a bone of an arm or a leg is off the puppet's in any frame. The
// clip starts at the puppet's `time`.
float worst_limb(const throng_clip *clip, const throng_skeleton *body, puppet_act act, float time);

// How much the step from `b` to `c` differs from that from `a` to `b`: of a point, or in degrees of
// a knee among joints.
float jerk_of(vec a, vec b, vec c);
float knee_jerk_of(const vec *a, const vec *b, const vec *c, int side);

// Starts zeroed. A point of a sole touches the floor within 5 mm.
typedef struct footwork {
    int shots, grounded; // Those in which some point touched.
    int contacts;        // Spells for which a point touched,
    float slip;          // and the furthest that it moved in one.
    float lowest;
    bool touching[4];
    vec landed[4];
} footwork;
void watch_feet(footwork *feet, const snapshot *shot);

#endif
