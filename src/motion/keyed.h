// Keyed motions: curves of angles and distances, as a controller file gives them, and the table of
// postures that they make. docs/motion/keys.md describes each curve.
#ifndef THRONG_MOTION_KEYED_H
#define THRONG_MOTION_KEYED_H

#include "base/tree.h"
#include "motion/motion.h"

// Each curve: its name, the value it has if left out, the largest it may have, and its unit.
// clang-format off
#define THRONG_HIPS_CURVES(X) \
    X(HIPS_TURN, "turn", 0, 720, DEGREE) X(HIPS_LIST, "list", 0, 180, DEGREE) \
    X(HIPS_LEAN, "lean", 0, 180, DEGREE) X(HIPS_AHEAD, "ahead", 0, 3, 1) \
    X(HIPS_LEFT, "left", 0, 3, 1) X(HIPS_UP, "up", 0, 3, 1) X(HIPS_RISE, "rise", 0, 5, 1)
#define THRONG_STEPS_CURVES(X) \
    X(STRIDE, "stride", 0, 0.8F, 1) X(WIDTH, "width", 0, 0.3F, 1) X(DUTY, "duty", 0, 0.2F, 1) \
    X(TOE_OUT, "toe_out", 0, 60, DEGREE) X(LIMP, "limp", 0, 1, 1) X(NEAT, "neat", 0, 1, 1) \
    X(FREE, "free", 0, 1, 1) X(SEATED, "seated", 0, 1, 1) X(ROLL, "roll", 1, 2, 1) \
    X(BOUNCE, "bounce", 1, 4, 1) X(SWAY, "sway", 1, 4, 1) X(PERSONAL, "personal", 1, 2, 1)
#define THRONG_CHEST_CURVES(X) \
    X(CHEST_TURN, "turn", 0, 720, DEGREE) X(CHEST_LIST, "list", 0, 180, DEGREE) \
    X(CHEST_LEAN, "lean", 0, 180, DEGREE) X(CHEST_CURL, "curl", 0, 90, DEGREE)
#define THRONG_HEAD_CURVES(X) \
    X(HEAD_TURN, "turn", 0, 720, DEGREE) X(HEAD_LIST, "list", 0, 180, DEGREE) \
    X(HEAD_LEAN, "lean", 0, 180, DEGREE) X(HEAD_POKE, "poke", 0, 90, DEGREE) \
    X(GLANCES, "glances", 1, 2, 1)
#define THRONG_FOOT_CURVES(X) \
    X(FOOT_AHEAD, "ahead", 0, 3, 1) X(FOOT_OUT, "out", 0, 3, 1) X(FOOT_LIFT, "lift", 0, 3, 1) \
    X(FOOT_TWIST, "twist", 0, 720, DEGREE) X(FOOT_TIP, "tip", 0, 150, DEGREE) \
    X(FOOT_TOES, "toes", 0, 150, DEGREE) X(FOOT_KNEE, "knee", 0, 90, DEGREE)
#define THRONG_ARM_CURVES(X) \
    X(ARM_FORWARDS, "forwards", 0, 200, DEGREE) X(ARM_OUT, "out", 7, 200, DEGREE) \
    X(ARM_TWIST, "twist", 12, 180, DEGREE) X(ARM_ELBOW, "elbow", 14, 165, DEGREE) \
    X(ARM_PALM, "palm", 8, 180, DEGREE) X(ARM_WRIST, "wrist", 8, 100, DEGREE) \
    X(ARM_THUMB, "thumb", 0, 90, DEGREE) X(ARM_FIST, "fist", 0, 1, 1) \
    X(ARM_SHRUG, "shrug", 0, 0.3F, 1) X(ARM_PHONE, "phone", 1, 1, 1) X(ARM_HELD, "held", 0, 1, 1) \
    X(HAND_AHEAD, "hand_ahead", 0, 3, 1) X(HAND_OUT, "hand_out", 0, 3, 1) \
    X(HAND_UP, "hand_up", 0, 3, 1) X(ELBOW_OUT, "elbow_out", 25, 180, DEGREE) \
    X(GROUNDED, "grounded", 0, 1, 1) X(PALM_AHEAD, "palm_ahead", 0, 1, 1) \
    X(PALM_OUT, "palm_out", 0, 1, 1) X(PALM_UP, "palm_up", 0, 1, 1)

#define THRONG_CURVE(name, word, value, most, unit) THRONG_KEY_##name,
enum {
    THRONG_HIPS_CURVES(THRONG_CURVE) THRONG_STEPS_CURVES(THRONG_CURVE)
    THRONG_CHEST_CURVES(THRONG_CURVE) THRONG_HEAD_CURVES(THRONG_CURVE)
    THRONG_FOOT_CURVES(THRONG_CURVE) THRONG_ARM_CURVES(THRONG_CURVE)
    THRONG_KEY_COUNT // Those from THRONG_KEY_FOOT_AHEAD on are there for each side.
};
#undef THRONG_CURVE
// clang-format on

typedef struct throng_key {
    float time, value, slope; // Times are shares of the whole.
} throng_key;

typedef struct throng_key_pool {
    throng_key *keys;
    uint32_t count;
} throng_key_pool;

// mean + swing * cos(2 pi * times * (time - peak)), or else a smooth line through keys.
typedef struct throng_curve {
    float mean, swing, peak, times;
    uint32_t first, count; // Keys in the pool.
    float lag;             // Behind the motion's own time.
    bool given;
} throng_curve;

typedef struct throng_sketch {
    throng_timing timing;
    float seconds, varies;
    float height, gravity, crouch; // Of a jump; otherwise the height is 0.
    uint32_t parts;
    throng_curve curves[2][THRONG_KEY_COUNT]; // The middle of the body has only the first.
} throng_sketch;

extern const char *const throng_sketch_keys[];

throng_sketch throng_sketch_blank(void);
// Lays a mapping's keys over `sketch`. It passes over those that are not in throng_sketch_keys.
throng_status throng_sketch_read(const throng_node *node, const throng_allocator *allocator,
                                 throng_key_pool *pool, throng_sketch *sketch, throng_error *err);
// `time` is from 0 to 1.
float throng_curve_at(const throng_curve *curve, const throng_key *keys, bool cyclic, float time);
// False if there is no memory.
bool throng_sketch_bake(const throng_sketch *sketch, const throng_key *keys,
                        const throng_allocator *allocator, throng_motion *out);

#endif
