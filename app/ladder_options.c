#include "ladder_options.h"

const char *const quality_words[] = {"best", "fast", NULL};

void ladder_options_init(ladder_options *options) {
    *options = (ladder_options){.quality = -1, .rung = -1, .occlusion = -1};
    for (uint32_t rung = 0; rung < THRONG_MAX_RUNGS; rung++)
        options->rung_words[rung] = throng_rung_name(rung);
}

option quality_option(ladder_options *options) {
    return (option){"--quality", NULL, "fast is rougher, and several times quicker with no GPU",
                    .word = &options->quality, .words = quality_words};
}

option rung_option(ladder_options *options) {
    return (option){"--rung", NULL, "Draw everybody at this level of detail",
                    .word = &options->rung, .words = options->rung_words};
}

option show_rungs_option(ladder_options *options) {
    return (option){"--show-rungs", NULL, "Colour people by their level of detail",
                    .flag = &options->show_rungs};
}

option occlusion_option(ladder_options *options) {
    static const char *const words[] = {"off", "on", NULL};
    return (option){"--occlusion", NULL, "Skip hidden people. Default on. Never changes a picture",
                    .word = &options->occlusion, .words = words};
}

throng_quality ladder_options_quality(const ladder_options *options, throng_quality otherwise) {
    return options->quality < 0 ? otherwise : (throng_quality)options->quality;
}

throng_ladder_def ladder_options_def(const ladder_options *options) {
    throng_ladder_def def;
    throng_ladder_def_init(&def);
    def.occlusion = options->occlusion != 0;
    def.coloured = options->show_rungs;
    if (options->rung >= 0) def.rung = (uint32_t)options->rung;
    return def;
}
