#include "view_style.h"

#include <math.h>

#include "render/ladder.h"
#include "render/light_defaults.h"
#include "render/scenery.h"

throng_overlay_def view_style_overlays(const view_style *style, const throng_scene_info *scene,
                                       uint32_t person) {
    throng_overlay_def overlays = *scene->overlays;
    overlays.shown ^= style->flipped;
    if (person) overlays.serial = person;
    return overlays;
}

throng_light_def view_style_light(const view_style *style, const throng_scene_info *scene) {
    throng_light_def light = *scene->light;
    if (isnan(light.hour))
        light.hour =
            scene->scenery && scene->scenery->hour > 0 ? scene->scenery->hour : THRONG_DEFAULT_HOUR;
    light.hour = fmod(24 + fmod(light.hour + style->hours, 24), 24);
    return light;
}

static uint32_t highest_below(const throng_place *place, double ceiling) {
    uint32_t best = THRONG_NO_CUT;
    for (uint32_t i = 0; throng_place_ground(place, i); i++) {
        double z = throng_place_height(place, i);
        if (z < ceiling && (best == THRONG_NO_CUT || z > throng_place_height(place, best)))
            best = i;
    }
    return best;
}

uint32_t view_style_cut(const view_style *style, const throng_scene_info *scene) {
    uint32_t cut = scene->cut_above, top = highest_below(scene->place, INFINITY);
    for (uint32_t i = 0; i < style->cuts; i++)
        cut = highest_below(scene->place,
                            throng_place_height(scene->place, cut == THRONG_NO_CUT ? top : cut));
    return cut;
}

double view_style_ceiling(const view_style *style, const throng_scene_info *scene) {
    // With no cut this is NAN, which no floor is above.
    double top = throng_place_height(scene->place, view_style_cut(style, scene)), next = INFINITY;
    for (uint32_t i = 0; throng_place_ground(scene->place, i); i++)
        if (throng_place_height(scene->place, i) > top)
            next = fmin(next, throng_place_height(scene->place, i));
    return next - 1e-3;
}

throng_quality view_style_quality(const view_style *style, const throng_scene_info *scene) {
    return style->quality < 0 ? scene->quality : (throng_quality)style->quality;
}

uint32_t view_style_rung(uint32_t place) {
    if (place == 0) return THRONG_RUNG_TESSELLATED;
    return place < THRONG_RUNG_COUNT ? place - 1 : THRONG_ANY_RUNG;
}
