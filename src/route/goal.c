#include "route/goal.h"

#include "base/memory.h"
#include "base/sort.h"
#include "place/place.h"

#define SPARE (0.1 * THRONG_METRE) // Kept between the body and the side of a doorway.
#define MAX_PUSHES 12
#define MAX_TRIED 16 // Thresholds, nearest first.

throng_stand throng_stand_clear(const throng_place *place, throng_spot p, int32_t radius) {
    throng_stand stand = {p, throng_area_locate(place->ground, p)};
    for (int push = 0; push < MAX_PUSHES && stand.triangle != THRONG_NONE; push++) {
        throng_point away;
        double short_by = radius - throng_walls_distance(&place->walls, stand.at, radius, &away);
        if (short_by <= 0) break;
        throng_spot next = {stand.at.x + throng_round(away.x * (short_by + 1)),
                            stand.at.y + throng_round(away.y * (short_by + 1))};
        uint32_t triangle = throng_see_spot(&place->graph, stand, next, 1e-6F);
        if (triangle == THRONG_NONE) break;
        stand = (throng_stand){next, triangle};
    }
    return stand;
}

bool throng_goal_holds(const throng_goal *goal, const throng_place *place, throng_spot p) {
    return goal->area && throng_bounds_hold(goal->bounds, p) &&
           throng_area_contains(goal->area, throng_place_to_point(place, goal->sheet, p));
}

float throng_goal_width(const throng_goal *goal) {
    float width = goal->area ? 0 : 2 * THRONG_ARRIVAL;
    for (uint32_t i = 0; i < goal->threshold_count; i++)
        width += throng_metres(goal->thresholds[i].from, goal->thresholds[i].to);
    return width;
}

// ---- Finding the thresholds ----

// Narrows [*enter, *leave] to where start + t * change is within [low, high].
static void clip(double start, double change, double low, double high, double *enter,
                 double *leave) {
    if (change == 0) {
        if (start < low || start > high) *leave = -1;
        return;
    }
    double first = (low - start) / change, second = (high - start) / change;
    *enter = fmax(*enter, fmin(first, second));
    *leave = fmin(*leave, fmax(first, second));
}

static bool clip_side(const throng_place *place, uint32_t sheet, throng_point a, throng_point b,
                      throng_threshold *side) {
    throng_point low = throng_place_to_point(place, sheet, place->sheets[sheet].bounds.low);
    throng_point high = throng_place_to_point(place, sheet, place->sheets[sheet].bounds.high);
    double enter = 0, leave = 1, dx = b.x - a.x, dy = b.y - a.y;
    clip(a.x, dx, low.x, high.x, &enter, &leave);
    clip(a.y, dy, low.y, high.y, &enter, &leave);
    if (enter >= leave) return false;
    side->from =
        throng_place_to_spot(place, sheet, (throng_point){a.x + enter * dx, a.y + enter * dy});
    side->to =
        throng_place_to_spot(place, sheet, (throng_point){a.x + leave * dx, a.y + leave * dy});
    return true;
}

#define WHOLE 0x1p40 // A side's length, as cuts measure it.

// Lists where walls meet a side, and its two ends, in order.
static uint32_t find_cuts(const throng_loops *walls, throng_threshold side, uint64_t *cuts) {
    uint32_t count = 0;
    for (const throng_loop *loop = walls->loops; loop < walls->loops + walls->count; loop++) {
        const throng_spot *spots = walls->spots + loop->first;
        for (uint32_t i = 0, before = loop->count - 1; i < loop->count; before = i++) {
            double start = (double)throng_turn(spots[before], spots[i], side.from);
            double end = (double)throng_turn(spots[before], spots[i], side.to);
            if (start * end >= 0) continue;
            double tail = (double)throng_turn(side.from, side.to, spots[before]);
            if (tail * (double)throng_turn(side.from, side.to, spots[i]) <= 0)
                cuts[count++] = (uint64_t)(WHOLE * start / (start - end));
        }
    }
    cuts[count++] = 0;
    cuts[count++] = (uint64_t)WHOLE;
    throng_sort_keys(cuts, count);
    return count;
}

static bool add_side(throng_goal *goal, const throng_place *place, throng_threshold side,
                     uint64_t *cuts, const throng_allocator *allocator) {
    uint32_t count = find_cuts(&place->ground->border, side, cuts);
    for (uint32_t i = 1; i < count; i++) {
        throng_threshold part = {
            .from = throng_between(side.from, side.to, (double)cuts[i - 1] / WHOLE),
            .to = throng_between(side.from, side.to, (double)cuts[i] / WHOLE)};
        throng_spot middle = throng_between(part.from, part.to, 0.5);
        if (throng_spot_equal(part.from, part.to) ||
            throng_area_locate(place->ground, middle) == THRONG_NONE ||
            throng_walls_distance(&place->walls, middle, THRONG_INSET, NULL) < THRONG_INSET)
            continue;
        if (!throng_reserve(allocator, goal->thresholds, goal->threshold_count + 1)) return false;
        throng_threshold *added = &goal->thresholds[goal->threshold_count];
        if (goal->threshold_count++ && throng_spot_equal(added[-1].to, part.from))
            added[-1].joins_after = part.joins_before = true;
        *added = part;
    }
    return true;
}

bool throng_goal_in(throng_goal *goal, const throng_place *place, uint32_t sheet,
                    const throng_area *area, const throng_allocator *allocator) {
    const throng_area *ground = place->ground;
    throng_box box = throng_area_bounds(area);
    *goal = (throng_goal){
        .area = area,
        .sheet = sheet,
        .bounds = {throng_place_to_spot(place, sheet, (throng_point){box.x0, box.y0}),
                   throng_place_to_spot(place, sheet, (throng_point){box.x1, box.y1})}};
    uint64_t *cuts = throng_allocate(allocator, ground->border.spot_count + 2, sizeof *cuts);
    bool ok = cuts != NULL;
    for (const throng_ring *ring = area->rings; ring < area->rings + area->border.count; ring++)
        for (uint32_t i = 0; ok && i < ring->count; i++) {
            throng_threshold side;
            if (clip_side(place, sheet, ring->points[i], ring->points[(i + 1) % ring->count],
                          &side))
                ok = add_side(goal, place, side, cuts, allocator);
        }
    throng_release(allocator, cuts);
    return ok;
}

void throng_goal_release(throng_goal *goal, const throng_allocator *allocator) {
    throng_release(allocator, goal->thresholds);
    throng_release(allocator, goal->field);
    *goal = (throng_goal){0};
}

// ---- Ending a way ----

// The line is followed backwards, since the triangle at its end is known.
static bool in_sight(const throng_graph *graph, throng_stand end, throng_spot from, uint32_t node,
                     int32_t radius) {
    if (node == THRONG_NONE)
        return throng_see_spot(graph, end, from, throng_width_of(radius)) != THRONG_NONE;
    return throng_node_from(graph, end.at, node / 2) == (node ^ 1) &&
           throng_see_corner(graph, end, node / 2, throng_width_of(radius));
}

// A way can only end where the border comes nearer than it does on either side.
static bool dips_towards(const throng_threshold *t, throng_spot p) {
    if (throng_turn(t->from, t->to, p) > 0) return false;
    if (t->joins_after && throng_along(t->to, t->from, p) < 0 &&
        throng_turn(t[1].from, t[1].to, p) <= 0)
        return false;
    return !(t->joins_before && throng_along(t->from, t->to, p) < 0 &&
             throng_along(t->from, t[-1].from, p) > 0 && throng_turn(t[-1].from, t->from, p) <= 0);
}

static uint32_t nearest_thresholds(const throng_goal *goal, throng_spot p, uint64_t *nearest) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < goal->threshold_count; i++) {
        const throng_threshold *t = &goal->thresholds[i];
        if (goal->threshold_count > MAX_TRIED ? !dips_towards(t, p)
                                              : throng_turn(t->from, t->to, p) > 0)
            continue;
        uint64_t key = (uint64_t)throng_distance(p, throng_nearest_on(t->from, t->to, p)) << 32 | i;
        uint32_t at = count;
        for (; at > 0 && nearest[at - 1] > key; at--) nearest[at] = nearest[at - 1];
        nearest[at] = key;
        count += count < MAX_TRIED;
    }
    return count;
}

// A spot just inside the area, `part` of the way along a threshold, where the body fits.
static bool step_inside(const throng_goal *goal, const throng_place *place,
                        const throng_threshold *t, double part, int32_t radius, throng_stand *out) {
    double inset = THRONG_INSET / throng_distance(t->from, t->to);
    throng_spot p = throng_between(t->from, t->to, part);
    p.x -= throng_round(inset * (t->to.y - t->from.y));
    p.y += throng_round(inset * (t->to.x - t->from.x));
    *out = throng_stand_clear(place, p, radius);
    if (out->triangle == THRONG_NONE || !throng_goal_holds(goal, place, out->at)) return false;
    return throng_spot_equal(out->at, p) ||
           throng_walls_distance(&place->walls, out->at, radius, NULL) > radius - 4;
}

bool throng_goal_sight(const throng_goal *goal, const throng_place *place, throng_spot from,
                       uint32_t node, int32_t radius, throng_spot *end) {
    if (!goal->area) {
        *end = goal->point.at;
        return in_sight(&place->graph, goal->point, from, node, radius);
    }
    uint64_t nearest[MAX_TRIED + 1];
    uint32_t count = nearest_thresholds(goal, from, nearest);
    for (uint32_t i = 0; i < count; i++) {
        const throng_threshold *t = &goal->thresholds[(uint32_t)nearest[i]];
        double margin = fmin((radius + SPARE) / throng_distance(t->from, t->to), 0.5);
        double part = throng_clamp(throng_project(t->from, t->to, from), margin, 1 - margin);
        // The middle serves where the nearest spot is too tight, or is just hidden by a corner that
        // is itself beyond the threshold.
        for (int attempt = 0; attempt < 2; attempt++) {
            throng_stand inside;
            if (step_inside(goal, place, t, attempt ? 0.5 : part, radius, &inside) &&
                in_sight(&place->graph, inside, from, node, radius)) {
                *end = inside.at;
                return true;
            }
        }
    }
    return false;
}
