// The options for a trajectory file that is given in place of a scene. Each stands for a --set.
#ifndef THRONG_APP_RECORDING_OPTIONS_H
#define THRONG_APP_RECORDING_OPTIONS_H

#include "options.h"

// Starts zeroed, and must outlive the settings that it adds.
typedef struct recording_options {
    double frame_rate;
    const char *unit, *plan, *over, *camera;
    bool tell_apart;
    char rate_setting[64], unit_setting[96], plan_setting[4096], over_setting[4096],
        camera_setting[4096];
} recording_options;

#define RECORDING_OPTIONS(o)                                                                       \
    {"--frame-rate",                                                                               \
     "N",                                                                                          \
     "Of a trajectory file that does not say",                                                     \
     .number = &(o)->frame_rate,                                                                   \
     .low = 0.01,                                                                                  \
     .high = 1e6},                                                                                 \
        {"--unit", "m|cm|mm", "Of a plan, or of a trajectory file that does not say",              \
         .text = &(o)->unit},                                                                      \
    {                                                                                              \
        "--plan", "F.wkt", "The ground for a trajectory file", .text = &(o)->plan                  \
    }
#define TELL_APART_OPTION(o)                                                                       \
    {                                                                                              \
        "--tell-apart", NULL, "Dress recorded people in blue, and the rest in orange",             \
            .flag = &(o)->tell_apart                                                               \
    }

// `command` is for messages. `path` is its operand, or NULL: the unit is a plan's if that is one.
throng_status recording_options_apply(recording_options *options, const char *command,
                                      const char *path, option_texts *settings, throng_error *err);

#endif
