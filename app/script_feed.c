#include "script_feed.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "landscape_feed.h"
#include "mind/troupe.h"
#include "render/overlay_defaults.h"
#include "scene/run.h"

static const int32_t palette[] = {0x1e90ff, 0xff8c00, 0x2ecc40, 0xe8202a,
                                  0xa040e0, 0xffe020, 0x20d8d8, 0xff70b8};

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

// The size of number that gets the fullest colour. That of paint is the strongest brush's, which
// does not flicker as people move.
static double top_of(const throng_troupe *troupe, uint32_t map) {
    const throng_grid *grid = &troupe->grids[map];
    double top = 1;
    for (int32_t i = 0; grid->kind == THRONG_MAP_HEIGHT && i < grid->columns * grid->rows; i++)
        top = fmax(top, abs((int32_t)troupe->board.cells[grid->first + i]));
    for (const throng_machine_table *t = troupe->tables; t < troupe->tables + troupe->machine_count;
         t++)
        for (int32_t i = 0; i < t->brush_count; i++)
            if (t->links[t->brushes[i].map] == (int32_t)map)
                top = fmax(top, abs(t->brushes[i].strength));
    return top;
}

static void colour_cell(int32_t kind, uint32_t cell, double top, uint8_t out[4]) {
    double red, green, blue, opacity;
    if (kind == THRONG_MAP_LABELS) {
        int32_t colour = palette[(cell - 1) & 7];
        red = colour >> 16;
        green = colour >> 8 & 255;
        blue = colour & 255;
        opacity = cell ? 0.55 : 0;
    } else if (kind == THRONG_MAP_GRADIENT) {
        red = 128 + 0.127 * (int16_t)(cell & 0xffff);
        green = 128 + 0.127 * (int16_t)(cell >> 16);
        blue = 0;
        opacity = cell ? 0.8 : 0;
    } else {
        bool is_low = (int32_t)cell < 0;
        double share = fmin(fabs((int32_t)cell / top), 1);
        red = is_low ? 110 - 90 * share : 255 - 45 * share;
        green = is_low ? 220 - 170 * share : 220 - 195 * share;
        blue = is_low ? 255 - 40 * share : 60;
        opacity = cell ? 0.25 + 0.5 * sqrt(share) : 0;
    }
    const double parts[4] = {red, green, blue, 255 * opacity};
    for (int i = 0; i < 4; i++) out[i] = (uint8_t)throng_clamp(parts[i], 0, 255);
}

// A map that is too large to show whole gives every second cell, or every third, and so on.
static throng_status send_map(script_feed *feed, throng_run *run, throng_renderer *renderer,
                              throng_error *err) {
    uint32_t index = run->scene->script.shown_map - 1;
    const throng_map *map = &run->scene->script.maps[index];
    if (feed->map_colours && map->kind != THRONG_MAP_PAINT) return THRONG_OK; // It never changes.
    if (map->kind == THRONG_MAP_PAINT && run->sharing && run->sharing->parts > 1) {
        throng_origin origin = run->scene->script.map_origins[index];
        return throng_fail_at(err, THRONG_BAD_INPUT, origin.file, origin.line,
                              "the overlay of a paint map cannot be shared among ranks, since each "
                              "paints only its own part; expected another map, or throng run");
    }
    RETURN_IF_FAILED(throng_troupe_fetch_paint(run->troupe, err));
    uint32_t longer = map->columns > map->rows ? map->columns : map->rows;
    uint32_t stride = (longer - 1) / THRONG_MAX_SHOWN_MAP_SIDE + 1;
    throng_shown_map shown = {.x = map->corner.x,
                              .y = map->corner.y,
                              .z = throng_place_height(run->scene->place, map->storey),
                              .cell = map->cell * stride,
                              .columns = (map->columns - 1) / stride + 1,
                              .rows = (map->rows - 1) / stride + 1};
    if (!throng_reserve(NULL, feed->map_colours, (size_t)4 * shown.columns * shown.rows))
        return throng_fail_memory(err);
    const uint32_t *cells = run->troupe->board.cells + run->troupe->grids[index].first;
    double top = top_of(run->troupe, index);
    for (size_t row = 0; row < shown.rows; row++)
        for (size_t column = 0; column < shown.columns; column++)
            colour_cell(map->kind, cells[(row * map->columns + column) * stride], top,
                        feed->map_colours + 4 * (row * shown.columns + column));
    shown.colours = feed->map_colours;
    return throng_renderer_set_map(renderer, &shown, sizeof shown, err);
}

static throng_status send_policy(script_feed *feed, const throng_run *run,
                                 throng_renderer *renderer, throng_error *err) {
    throng_shown_policy shown = run->scene->shown_policy;
    if (shown.crowd >= run->scene->crowd_count || !run->lines[shown.crowd].navigator)
        return THRONG_OK;
    throng_policy_picture *picture = &feed->policy;
    uint64_t sent = picture->adaptations;
    if (!throng_navigator_draw(run->lines[shown.crowd].navigator, shown.stop, shown.costs, picture))
        return throng_fail_memory(err);
    if (picture->adaptations == sent) return THRONG_OK;
    return throng_renderer_set_field(renderer, &picture->field, sizeof picture->field, err);
}

throng_status script_feed_send(script_feed *feed, throng_run *run,
                               const throng_overlay_def *overlays, throng_renderer *renderer,
                               throng_error *err) {
    // The renderer has one field, which a flow takes. The policy must then be sent afresh.
    if (overlays->shown & THRONG_OVERLAY_FLOW && run->scene->first_carried)
        feed->policy.adaptations = UINT64_MAX;
    else if (overlays->shown & THRONG_OVERLAY_POLICY)
        RETURN_IF_FAILED(send_policy(feed, run, renderer, err));
    bool wants_landscape = (overlays->shown & THRONG_FIELD_OVERLAYS) == THRONG_OVERLAY_LANDSCAPE;
    if (wants_landscape && !feed->has_landscape)
        RETURN_IF_FAILED(landscape_feed_send(run, renderer, err));
    feed->has_landscape = wants_landscape;
    if (!run->troupe) return THRONG_OK;
    RETURN_IF_FAILED(send_lamps(feed, run, renderer, err));
    if (overlays->shown & THRONG_OVERLAY_MAP && run->scene->script.shown_map)
        RETURN_IF_FAILED(send_map(feed, run, renderer, err));
    return overlays->shown & THRONG_OVERLAY_STATES ? send_badges(feed, run->troupe, renderer, err)
                                                   : THRONG_OK;
}

void script_feed_release(script_feed *feed) {
    throng_release(NULL, feed->fixtures);
    throng_release(NULL, feed->badges);
    throng_release(NULL, feed->map_colours);
    throng_release(NULL, feed->policy.values);
    throng_release(NULL, feed->policy.arrows);
    *feed = (script_feed){0};
}
