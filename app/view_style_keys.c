// The keys that change how the scene is drawn.
#include <math.h>

#include "render/ladder.h"
#include "view_state.h"

#define HOUR_STEP 0.5

void view_flip_overlay(view_state *s, const view_event *e) {
    static const struct {
        throng_overlay overlay;
        const char *name;
    } overlays[] = {
        {THRONG_OVERLAY_TRAILS, "Trails"},       {THRONG_OVERLAY_ROUTES, "Routes"},
        {THRONG_OVERLAY_DENSITY, "Density"},     {THRONG_OVERLAY_VIEW, "Fields of view"},
        {THRONG_OVERLAY_VELOCITY, "Velocities"}, {THRONG_OVERLAY_VORONOI, "Voronoi map"},
        {THRONG_OVERLAY_POLICY, "Policy"},       {THRONG_OVERLAY_FLOW, "Flow"}};
    int which = e->key - '1';
    s->order.style.flipped ^= overlays[which].overlay;
    uint32_t shown = view_style_overlays(&s->order.style, &s->still.scene, 0).shown;
    view_notify(s, "%s %s", overlays[which].name, shown & overlays[which].overlay ? "on" : "off");
    s->wants_picture = true;
}

void view_change_hour(view_state *s, const view_event *e) {
    s->order.style.hours += e->shift ? -HOUR_STEP : HOUR_STEP;
    throng_light_def light = view_style_light(&s->order.style, &s->still.scene);
    double hour = fmod(24 + fmod(light.hour + light.hours_per_second * s->still.time, 24), 24);
    long minutes = lround(60 * hour);
    if (light.model != THRONG_LIGHT_NATURAL) view_notify(s, "This scene's lighting has no sun");
    else view_notify(s, "%02ld:%02ld", minutes / 60 % 24, minutes % 60);
    view_note_move(s);
}

void view_lower_cut(view_state *s, const view_event *e) {
    (void)e;
    const throng_scene_info *scene = &s->still.scene;
    s->order.style.cuts++;
    uint32_t cut = view_style_cut(&s->order.style, scene);
    if (cut == scene->cut_above) s->order.style.cuts = 0;
    if (cut == THRONG_NO_CUT) view_notify(s, "Every storey is shown");
    else view_notify(s, "Cut away above %s", scene->storey_names[cut]);
    view_note_move(s);
}

void view_change_ladder(view_state *s, const view_event *e) {
    view_style *style = &s->order.style;
    throng_ladder_def *ladder = &style->ladder;
    s->wants_picture = true;
    if (e->key == 'd') {
        bool fast = view_style_quality(style, &s->still.scene) != THRONG_QUALITY_FAST;
        style->quality = fast ? THRONG_QUALITY_FAST : THRONG_QUALITY_BEST;
        view_notify(s, "%s quality", fast ? "Fast" : "Best");
    } else if (e->key == 'l') {
        ladder->coloured = !ladder->coloured;
        view_notify(s, "Rung colours %s", ladder->coloured ? "on" : "off");
    } else {
        // From the coarsest up, since the finest may take very long for a large crowd.
        const uint32_t places = THRONG_RUNG_COUNT + 1;
        uint32_t at = 0;
        while (view_style_rung(at) != ladder->rung) at++;
        ladder->rung = view_style_rung((at + (e->shift ? 1 : places - 1)) % places);
        if (ladder->rung == THRONG_ANY_RUNG) view_notify(s, "Rungs by size on screen");
        else view_notify(s, "Everybody on the rung %s", throng_rung_name(ladder->rung));
    }
}
