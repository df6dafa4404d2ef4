#include "scene/vacancy.h"

#include <math.h>

#include "base/random.h"

#define NEAREST_KIN 0.03 // Metres between the bodies of a group, at the least and the most.
#define FARTHEST_KIN 0.3

// ---- Barriers ----

static bool is_near(const throng_vacancy *v, const throng_barrier *barrier, throng_point p,
                    double reach) {
    if (!barrier->closed || barrier->storey != v->storey) return false;
    throng_box box = throng_area_bounds(barrier->area);
    return p.x + reach >= box.x0 && p.x - reach <= box.x1 && p.y + reach >= box.y0 &&
           p.y - reach <= box.y1;
}

static double distance_to_edge(throng_point a, throng_point b, throng_point p) {
    double ex = b.x - a.x, ey = b.y - a.y, dx = p.x - a.x, dy = p.y - a.y;
    double along = fmin(fmax((dx * ex + dy * ey) / (ex * ex + ey * ey), 0), 1);
    dx -= along * ex;
    dy -= along * ey;
    return sqrt(dx * dx + dy * dy);
}

static double distance_to_area(const throng_area *area, throng_point p) {
    if (throng_area_contains(area, p)) return 0;
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    double least = INFINITY;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, j = ring->count - 1; i < ring->count; j = i++)
            least = fmin(least, distance_to_edge(ring->points[j], ring->points[i], p));
    return least;
}

const throng_barrier *throng_vacancy_barrier_at(const throng_vacancy *v, throng_point spot) {
    for (uint32_t i = 0; i < v->barrier_count; i++)
        if (is_near(v, &v->barriers[i], spot, 0) && throng_area_contains(v->barriers[i].area, spot))
            return &v->barriers[i];
    return NULL;
}

// ---- One body ----

bool throng_vacancy_is_empty(const throng_vacancy *v, throng_point spot, double reach) {
    if (throng_discs_hit(v->discs, v->storey, spot, reach)) return false;
    return !v->world || !throng_start_survey_finds(v->world, v->storey, spot, reach);
}

double throng_vacancy_clearance(const throng_vacancy *v, throng_point spot, double reach) {
    reach = fmin(reach, fmax(throng_place_clearance(v->start->place, v->storey, spot), 0));
    if (v->south != v->north)
        reach = fmin(reach, fmax(fmin(spot.y - v->south, v->north - spot.y), 0));
    for (uint32_t i = 0; i < v->barrier_count; i++)
        if (is_near(v, &v->barriers[i], spot, reach))
            reach = fmin(reach, distance_to_area(v->barriers[i].area, spot));
    return reach;
}

bool throng_vacancy_admits(const throng_vacancy *v, throng_point spot, double radius) {
    if (throng_vacancy_clearance(v, spot, radius) < radius - THRONG_WALL_SLACK) return false;
    return v->start->area == throng_place_ground(v->start->place, v->storey) ||
           throng_area_contains(v->start->area, spot);
}

// ---- A group ----

static throng_point beyond(throng_point from, throng_point way, double metres) {
    return (throng_point){from.x + metres * way.x, from.y + metres * way.y};
}

static bool try_beside(const throng_vacancy *v, throng_disc kin, double radius, uint64_t bits) {
    throng_point way = {throng_uniform(bits) - 0.5, throng_uniform(throng_mix(bits)) - 0.5};
    double length = sqrt(way.x * way.x + way.y * way.y);
    if (length < 0.01) return false;
    way = (throng_point){way.x / length, way.y / length};
    double gap = NEAREST_KIN + (FARTHEST_KIN - NEAREST_KIN) * throng_uniform(throng_mix(bits + 1));
    throng_point spot = beyond(kin.centre, way, kin.radius + gap + radius);
    if (!throng_vacancy_admits(v, spot, radius) ||
        !throng_vacancy_is_empty(v, spot, radius + THRONG_LEAST_GAP))
        return false;
    // A thin wall could run between the two.
    if (throng_vacancy_clearance(v, beyond(kin.centre, way, kin.radius + gap / 2), gap) < gap / 2)
        return false;
    throng_discs_add(v->discs, v->storey, spot, radius);
    return true;
}

bool throng_vacancy_gather(const throng_vacancy *v, const throng_crowd *crowd, uint64_t seed,
                           uint32_t first, uint64_t key) {
    uint32_t leader = v->discs->count - 1, size = throng_crowd_group_size(crowd, seed, first);
    for (uint32_t member = 1; member < size; member++) {
        double radius = throng_crowd_radius(crowd, seed, first + member);
        bool placed = false;
        // Earlier members are tried first, which keeps the group round.
        for (uint32_t attempt = 0; attempt < 24 + 8 * member && !placed; attempt++) {
            key = throng_mix(key + 2);
            placed = try_beside(v, v->discs->items[leader + attempt / 4 % member], radius, key);
        }
        if (placed) continue;
        throng_discs_keep(v->discs, leader);
        return false;
    }
    return true;
}
