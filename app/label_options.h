// The options of `throng run` that go with --labels.
#ifndef THRONG_APP_LABEL_OPTIONS_H
#define THRONG_APP_LABEL_OPTIONS_H

#include "label_log.h"
#include "options.h"

// Starts zeroed.
typedef struct label_options {
    const char *folder, *parts;
    label_settings settings; // All but its folder, once they have been read.
} label_options;

#define LABEL_OPTIONS(o)                                                                           \
    {"--labels", "DIR", "Write each frame with its masks, depth, boxes, heads and joints",         \
     .text = &(o)->folder},                                                                        \
        {"--jpeg", NULL, "Make those frames JPEG instead of PNG", .flag = &(o)->settings.jpeg},    \
        {"--randomise",                                                                            \
         "FRAMES",                                                                                 \
         "Change their light, camera and background this often",                                   \
         .whole = &(o)->settings.variety.frames,                                                   \
         .low = 1,                                                                                 \
         .high = 1e9},                                                                             \
        {"--vary", "A,B", "Randomise only light, camera, background, blur or noise",               \
         .text = &(o)->parts},                                                                     \
    {                                                                                              \
        "--backgrounds", "DIR", "Take random backgrounds from these photographs",                  \
            .text = &(o)->settings.variety.photographs                                             \
    }

throng_status label_options_read(label_options *o, throng_error *err);

#endif
