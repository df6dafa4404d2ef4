// A controller: the motions that people can make, the styles in which they walk, the actions that
// can be asked of them, and the state machines that choose among these. docs/motion.md describes
// it. It is constant once made, so any number of frames may share one.
#ifndef THRONG_MOTION_H
#define THRONG_MOTION_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_controller throng_controller;

// The built-in controller. `changes` is NULL, or what a controller file may hold in YAML's flow
// style, without clips or quotes: "motions: {jump: {like: jump, height: 0.6}}". throng/scene.h
// loads files. `allocator` may be NULL.
THRONG_API throng_status throng_controller_create(const char *changes,
                                                  const throng_allocator *allocator,
                                                  throng_controller **out, throng_error *err);
THRONG_API void throng_controller_destroy(throng_controller *controller);

// Actions count from 1; 0 is none, and is what an unknown name gives. The numbers may differ
// between controllers and between versions.
THRONG_API uint32_t throng_controller_action(const throng_controller *controller, const char *name);
// NULL for 0 and past the last.
THRONG_API const char *throng_controller_action_name(const throng_controller *controller,
                                                     uint32_t action);
// Styles count from 0. NULL past the last.
THRONG_API const char *throng_controller_style_name(const throng_controller *controller,
                                                    uint32_t style);

#ifdef __cplusplus
}
#endif
#endif
