// Labels the picture that has just been drawn, from its silhouettes.
#ifndef THRONG_RENDER_LABELLER_H
#define THRONG_RENDER_LABELLER_H

#include <throng/labels.h>

#include "render/silhouettes.h"
#include "render/warp.h"

// Starts zeroed.
typedef struct throng_labeller {
    throng_silhouettes silhouettes;
    throng_person_label *labels;
    uint32_t count;
    struct throng_pixel_tally *tallies; // For each label.
    bool *has_outline;                  // For each figure.
} throng_labeller;

// The drawing's view is `labelled`. The rest is as for throng_renderer_draw_labelled.
throng_status throng_labeller_run(throng_labeller *labeller, const throng_drawing *drawing,
                                  const throng_warp *warp, uint32_t *ids, float *depths,
                                  throng_error *err);
void throng_labeller_release(throng_labeller *labeller);

#endif
