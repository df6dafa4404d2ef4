// Finds the jams and obstacles that a navigator's policies adapt to.
#include "base/error.h"
#include "base/try.h"
#include "world/navigator.h"
#include "world/sharing.h"

#define FREE_SPEED 1.1F // Metres a second at which somebody is no longer in anybody's way.
#define REACH 0.9F      // Metres over which a person's weight is spread, or a cell if that is more.
#define FINENESS 16     // Weights are summed in whole parts of a jam's unit, so in any order.
#define LEAST_JAM 3     // Less is left out, which keeps the window small.
#define HALF_PI 1.5707964F

// It falls as 1 - d^2 / reach^2, and adds up to one person over the ground.
static void spread_weight(throng_raster r, throng_spot at, float slowness, uint32_t *weights) {
    uint32_t cell = throng_raster_find(r, at);
    if (cell == THRONG_NONE) return;
    float side = (float)r.cell / THRONG_METRE, reach = side > REACH ? side : REACH;
    float peak = slowness * THRONG_JAM_UNITS * FINENESS / (HALF_PI * reach * reach);
    float scale = 1 / (reach * THRONG_METRE);
    int32_t span = (int32_t)(reach / side) + 1, column = (int32_t)cell % r.columns,
            row = (int32_t)cell / r.columns;
    for (int32_t y = row < span ? 0 : row - span; y <= row + span && y < r.rows; y++)
        for (int32_t x = column < span ? 0 : column - span; x <= column + span && x < r.columns;
             x++) {
            throng_spot middle = throng_raster_middle(r, x, y);
            float dx = (float)(middle.x - at.x) * scale, dy = (float)(middle.y - at.y) * scale;
            float share = 1 - dx * dx - dy * dy;
            if (share > 0) weights[y * r.columns + x] += (uint32_t)(peak * share);
        }
}

static void weigh_people(throng_navigator *n, throng_raster raster, uint32_t count) {
    memset(n->weights, 0, throng_raster_size(raster) * sizeof *n->weights);
    for (const throng_person *p = n->people; p < n->people + count; p++) {
        float slowness = 1 - sqrtf(p->vx * p->vx + p->vy * p->vy) / FREE_SPEED;
        if (slowness <= 0 || p->storey != raster.storey || p->link) continue;
        throng_spot at =
            throng_place_to_spot(n->def.world->place, p->storey, (throng_point){p->x, p->y});
        spread_weight(raster, at, slowness, n->weights);
    }
}

// Each measurement counts for a half, so that people do not all swing to and fro between two doors.
static bool blend_jam(const throng_navigator *n, throng_leg *leg) {
    bool differs = false;
    for (size_t i = 0, cells = throng_raster_size(leg->raster); i < cells; i++) {
        uint32_t old = leg->jam[i];
        uint32_t jam = ((old == THRONG_JAM_BLOCKED ? 0 : old) + n->weights[i] / FINENESS) / 2;
        jam = jam < LEAST_JAM ? 0 : jam < THRONG_MOST_JAM ? jam : THRONG_MOST_JAM;
        jam = !leg->open[i] ? 0 : n->clear[i] ? jam : THRONG_JAM_BLOCKED;
        differs |= jam != old;
        leg->jam[i] = (uint16_t)jam;
    }
    return differs;
}

throng_status throng_leg_adapt(throng_navigator *n, throng_leg *leg, throng_error *err) {
    uint32_t count = 0, columns = (uint32_t)leg->raster.columns;
    float unit = (float)n->def.crowding / THRONG_JAM_UNITS;
    for (uint32_t i = 0, cells = (uint32_t)throng_raster_size(leg->raster); i < cells; i++)
        if (leg->jam[i])
            n->changes[count++] = (throng_policy_cell){
                i % columns, i / columns,
                leg->jam[i] == THRONG_JAM_BLOCKED ? INFINITY : unit * (float)leg->jam[i]};
    RETURN_IF_FAILED(throng_policy_adapt(leg->policy, n->changes, count,
                                         fmax(n->def.radius / n->def.cell, 2), err));
    n->adaptations++;
    throng_leg_refresh_guide(n->def.world, leg);
    return THRONG_OK;
}

throng_status throng_navigator_look(throng_navigator *n, bool with_people, throng_error *err) {
    throng_world *world = n->def.world;
    uint32_t count =
        with_people && n->def.crowding > 0
            ? throng_world_read(world, n->people, world->def.capacity, sizeof *n->people)
            : 0;
    for (throng_leg *leg = n->legs; leg < n->legs + n->leg_count; leg++) {
        if (leg == n->legs || leg->raster.storey != leg[-1].raster.storey) {
            weigh_people(n, leg->raster, count);
            if (world->sharing && with_people && n->def.crowding > 0)
                RETURN_IF_FAILED(world->sharing->sum(world->sharing, n->weights,
                                                     throng_raster_size(leg->raster), err));
            memset(n->clear, 1, throng_raster_size(leg->raster));
            throng_raster_obstacles(leg->raster, &world->obstacles, n->def.clearance, n->clear);
        }
        if (blend_jam(n, leg) || !with_people) RETURN_IF_FAILED(throng_leg_adapt(n, leg, err));
    }
    return THRONG_OK;
}

throng_status throng_navigator_step(throng_navigator *navigator, throng_error *err) {
    if (!navigator) return throng_fail(err, THRONG_BAD_ARGUMENT, "the navigator is NULL");
    const throng_world *world = navigator->def.world;
    uint32_t period = throng_ticks_in(world, navigator->def.period);
    if (period > 1 && world->ticks % period) return THRONG_OK;
    return throng_navigator_look(navigator, true, err);
}
