// Users' clips as motions of a controller. docs/motion/clips.md has the keys of an entry.
#ifndef THRONG_FORMATS_CLIP_MOTION_H
#define THRONG_FORMATS_CLIP_MOTION_H

#include "motion/controller.h"

struct throng_clip;

// Is told of each clip and mapping file that has been read, and of what was made of each clip.
// Either may be NULL, and `path` and `clip` do not outlive the call.
typedef struct throng_clip_listener {
    throng_status (*has_read)(void *context, const char *path, throng_error *err);
    void *context;
    void (*has_made)(void *context, const struct throng_clip *clip);
} throng_clip_listener;

// Its context is NULL, or a throng_clip_listener. Paths are relative to the file that names them.
throng_clip_fn throng_clip_motion;

#endif
