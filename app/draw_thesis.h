// throng bench --draw --thesis: the crowds of the thesis's tables, beside its frame rates.
#ifndef THRONG_APP_DRAW_THESIS_H
#define THRONG_APP_DRAW_THESIS_H

#include "draw_bench.h"

// Prints Markdown. `def` gives the size. It fails if occlusion culling changes any picture.
throng_status draw_thesis_run(const draw_settings *settings, throng_renderer_def def,
                              throng_error *err);

#endif
