#include "script_feed.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "mind/troupe.h"
#include "scene/run.h"

// Only on a change, since the renderer then copies the meshes and draws its shadows again.
static throng_status send_lamps(script_feed *feed, const throng_run *run, throng_renderer *renderer,
                                throng_error *err) {
    const throng_scene *scene = run->scene;
    const throng_script *script = &scene->script;
    uint64_t lit = 0;
    for (uint32_t i = 0; i < script->lamp_count; i++)
        if (throng_lamp_is_lit(run, &script->lamps[i])) lit += throng_mix(i);
    if (lit == feed->lit) return THRONG_OK;
    if (!throng_reserve(NULL, feed->fixtures, scene->fixture_count + script->lamp_count))
        return throng_fail_memory(err);
    uint32_t count = 0;
    for (; count < scene->fixture_count; count++) feed->fixtures[count] = scene->fixtures[count];
    for (const throng_lamp *lamp = script->lamps; lamp < script->lamps + script->lamp_count; lamp++)
        if (throng_lamp_is_lit(run, lamp)) feed->fixtures[count++] = lamp->shown;
    feed->lit = lit;
    return throng_renderer_set_fixtures(renderer, feed->fixtures, count, sizeof *feed->fixtures,
                                        err);
}

static bool has_colours(const throng_machine *machine) {
    for (int32_t i = 1; i <= machine->state_count; i++)
        if (machine->conducts[i].colour != THRONG_UNSAID) return true;
    return false;
}

// A machine that names no colour gets one for each state of its first layer.
static throng_status send_badges(script_feed *feed, const throng_troupe *troupe,
                                 throng_renderer *renderer, throng_error *err) {
    static const int32_t palette[] = {0x1e90ff, 0xff8c00, 0x2ecc40, 0xe8202a,
                                      0xa040e0, 0xffe020, 0x20d8d8, 0xff70b8};
    bool coloured[THRONG_MAX_MACHINES] = {false};
    for (uint32_t i = 0; i < troupe->machine_count; i++)
        coloured[i] = has_colours(troupe->machines[i]);
    if (!throng_reserve(NULL, feed->badges, troupe->capacity)) return throng_fail_memory(err);
    uint32_t count = 0, slot = 0, serial;
    for (const throng_mind *mind; (mind = throng_next_mind(troupe, &slot, &serial));) {
        if (!mind->states) continue;
        int32_t colour =
            coloured[mind->machine - 1]
                ? throng_conduct_in(troupe->machines[mind->machine - 1], mind->states).colour
                : palette[(throng_state_of(mind->states, 0) - 2) & 7];
        if (colour != THRONG_UNSAID)
            feed->badges[count++] = (throng_shown_badge){serial, (uint32_t)colour};
    }
    return throng_renderer_set_badges(renderer, feed->badges, count, sizeof *feed->badges, err);
}

throng_status script_feed_send(script_feed *feed, throng_run *run,
                               const throng_overlay_def *overlays, throng_renderer *renderer,
                               throng_error *err) {
    if (!run->troupe) return THRONG_OK;
    RETURN_IF_FAILED(send_lamps(feed, run, renderer, err));
    return overlays->shown & THRONG_OVERLAY_STATES ? send_badges(feed, run->troupe, renderer, err)
                                                   : THRONG_OK;
}

void script_feed_release(script_feed *feed) {
    throng_release(NULL, feed->fixtures);
    throng_release(NULL, feed->badges);
    *feed = (script_feed){0};
}
