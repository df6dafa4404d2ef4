// Making a controller from a tree, and what the frame and the programs ask of one.
#ifndef THRONG_MOTION_CONTROLLER_H
#define THRONG_MOTION_CONTROLLER_H

#include <throng/motion.h>

#include "base/tree.h"
#include "motion/motion.h"

// Makes the motion for a mapping that has the key `clip`. The controller has taken its own keys out
// of `entry`, so any that the reader does not know is an error. The rows come from `allocator`,
// and are the controller's from then on. `gait` is NULL, or the name of a motion that goes by
// stride, whose place the clip is to take.
typedef throng_status throng_clip_fn(void *context, const throng_node *entry, const char *gait,
                                     const throng_allocator *allocator, throng_motion *out,
                                     throng_error *err);

// `changes` is NULL, or a mapping of `version`, `motions`, `styles`, `actions` and `layers` to lay
// over the built-in controller. Nothing points into it afterwards. With no `read_clip`, a clip is
// an error.
throng_status throng_controller_build(const throng_node *changes, throng_clip_fn *read_clip,
                                      void *context, const throng_allocator *allocator,
                                      throng_controller **out, throng_error *err);

// How long an action takes if it is done once, or 0 if it goes on for as long as it is asked for.
float throng_controller_action_seconds(const throng_controller *controller, uint32_t action);

// The built-in controller as text: one entry of a section for each index, and false past the last.
typedef struct throng_builtin_entry {
    const char *section, *name;
    const char *comment; // It may be empty.
    const char *flow;    // As base/flow.h reads it.
} throng_builtin_entry;
bool throng_controller_builtin(uint32_t index, throng_builtin_entry *out);

#endif
