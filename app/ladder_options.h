// The options that choose a picture's quality and rungs, for every command that draws a crowd.
#ifndef THRONG_APP_LADDER_OPTIONS_H
#define THRONG_APP_LADDER_OPTIONS_H

#include <throng/render.h>

#include "options.h"

typedef struct ladder_options {
    int quality, rung, occlusion; // Indexes of words, or -1 where the option is not given.
    bool show_rungs;
    const char *rung_words[THRONG_MAX_RUNGS + 1];
} ladder_options;

extern const char *const quality_words[]; // In the order of throng_quality.

void ladder_options_init(ladder_options *options);
option quality_option(ladder_options *options);
option rung_option(ladder_options *options);
option show_rungs_option(ladder_options *options);
option occlusion_option(ladder_options *options);

throng_quality ladder_options_quality(const ladder_options *options, throng_quality otherwise);
throng_ladder_def ladder_options_def(const ladder_options *options);

#endif
