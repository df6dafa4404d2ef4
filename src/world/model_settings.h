// The settings of the steering models that are doubles in throng_world_def and keys of a scene.
#ifndef THRONG_WORLD_MODEL_SETTINGS_H
#define THRONG_WORLD_MODEL_SETTINGS_H

#include <throng/world.h>

// In the order of throng_model.
#define THRONG_MODEL_NAMES "walk", "orca", "elastic", "social-force", "boids", "vision"
#define THRONG_USUAL_RAYS 15

// Each has its name; its default, least and most, and their unit, as a scene gives them; and what
// one of that unit is in a def. Snapshots keep them in this order.
// clang-format off
#define THRONG_MODEL_SETTINGS(X)                                                                   \
    X(relaxation,    0.5,   0.05, 10,  "seconds", 1)                                               \
    X(field_of_view, 150,   1,    360, "degrees", 3.14159265358979323846 / 180)                    \
    X(recovery,      2,     0.1,  60,  "seconds", 1)                                               \
    X(repulsion,     3,     0,    100, "metres a second squared", 1)                               \
    X(falloff,       0.25,  0.02, 2,   "metres", 1)                                                \
    X(behind,        0.3,   0,    1,   "a share", 1)                                               \
    X(stiffness,     1.2e5, 0,    1e6, "newtons a metre", 1)                                       \
    X(friction,      2.4e5, 0,    1e6, "kilograms a metre a second", 1)                            \
    X(separation,    1,     0,    10,  "a weight", 1)                                              \
    X(alignment,     1,     0,    10,  "a weight", 1)                                              \
    X(cohesion,      1,     0,    10,  "a weight", 1)
// clang-format on

// The usual settings leave it as it is.
uint64_t throng_digest_model_settings(uint64_t digest, const throng_world_def *def);

#endif
