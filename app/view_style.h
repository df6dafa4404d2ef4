// How the user has asked the window to draw, over what the scene says.
#ifndef THRONG_APP_VIEW_STYLE_H
#define THRONG_APP_VIEW_STYLE_H

#include <throng/scene.h>

typedef struct view_style {
    uint32_t flipped; // A sum of throng_overlay: shown if the scene hides them, and the reverse.
    double hours;     // Later than the scene's.
    uint32_t cuts;    // How many times the cut-away has been lowered by a storey.
    throng_ladder_def ladder;
    int quality; // A throng_quality, or -1 for the scene's.
} view_style;

// Overlays mark only `person`, unless that is 0.
throng_overlay_def view_style_overlays(const view_style *style, const throng_scene_info *scene,
                                       uint32_t person);
// Its hour is never NAN.
throng_light_def view_style_light(const view_style *style, const throng_scene_info *scene);
// The highest storey that is shown, or THRONG_NO_CUT. Below the lowest, it starts again at the top.
uint32_t view_style_cut(const view_style *style, const throng_scene_info *scene);
// Floors and people at this height or above are cut away with it.
double view_style_ceiling(const view_style *style, const throng_scene_info *scene);
throng_quality view_style_quality(const view_style *style, const throng_scene_info *scene);
// The rung that is so many places below the finest. Past the coarsest, THRONG_ANY_RUNG.
uint32_t view_style_rung(uint32_t place);

#endif
