// The built-in controller, in the flow style of base/flow.h. Each list ends with an empty entry.
#ifndef THRONG_MOTION_BUILTIN_H
#define THRONG_MOTION_BUILTIN_H

#include "motion/controller.h"

// The last arguments are the entry's value, as a controller file would have it.
#define MOTION(name, comment, ...) {"motions", #name, comment, #__VA_ARGS__},
#define STYLE(name, comment, ...) {"styles", #name, comment, #__VA_ARGS__},
#define ACTION(name, comment, ...) {"actions", #name, comment, #__VA_ARGS__},
#define LAYER(name, comment, ...) {"layers", #name, comment, #__VA_ARGS__},

extern const throng_builtin_entry throng_builtin_gaits[], throng_builtin_styles[],
    throng_builtin_gestures[], throng_builtin_dances[], throng_builtin_seated[],
    throng_builtin_machines[];

#endif
