// Rays and fields of view. The host has every wall, and asks a GPU only for the people nearby.
#include <stdlib.h>
#include <throng/rays.h>

#include "base/angle.h"
#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "gpu/gpu.h"
#include "world/world.h"

#define PI 3.14159265358979323846
#define WALL_LEG (THRONG_WALL_REACH - 0.5) // Metres between the cells whose walls a ray tries.
#define PEOPLE_LEG 16.0                    // Metres of a ray for each search for people.
#define SEAM 0.001 // Metres by which walls are lengthened, so that no ray slips between two.

static const throng_gaze defaults = {.range = 10, .field_of_view = 150 * PI / 180};

void throng_gaze_init_sized(throng_gaze *gaze, size_t size) {
    throng_def_init(gaze, size, &defaults, sizeof defaults);
}

static throng_status read_gaze(const throng_world *world, const throng_gaze *given,
                               throng_gaze *own, throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    *own = defaults;
    RETURN_IF_FAILED(throng_def_read(own, sizeof *own, sizeof *own, given, "throng_gaze", err));
    const throng_limit limits[] = {{"heading", own->heading, -1e6, 1e6},
                                   {"range", own->range, 0, THRONG_MAX_GAZE},
                                   {"field_of_view", own->field_of_view, 0, 2 * PI}};
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    RETURN_IF_FAILED(throng_check_storey(world, own->storey, err));
    if (throng_area_contains(throng_place_ground(world->place, own->storey), own->from))
        return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT, "(%.10g, %.10g) is not on walkable ground",
                       own->from.x, own->from.y);
}

typedef struct ray {
    const throng_world *world;
    const throng_gaze *gaze;
    throng_point way;
    throng_hit hit; // The nearest so far.
} ray;

static ray ray_along(const throng_world *world, const throng_gaze *gaze, throng_point way,
                     double range) {
    return (ray){world, gaze, way, {.distance = range}};
}

static throng_point point_at(const ray *r, double metres) {
    return (throng_point){r->gaze->from.x + metres * r->way.x, r->gaze->from.y + metres * r->way.y};
}

static throng_spot spot_at(const ray *r, double metres) {
    return throng_place_to_spot(r->world->place, r->gaze->storey, point_at(r, metres));
}

static throng_point offset_of(const ray *r, throng_spot spot) {
    throng_point at = throng_place_to_point(r->world->place, r->gaze->storey, spot);
    return (throng_point){at.x - r->gaze->from.x, at.y - r->gaze->from.y};
}

// ---- Walls ----

static void try_wall(ray *r, const throng_wall *wall, throng_hit_kind kind) {
    throng_point start = offset_of(r, (throng_spot){wall->x, wall->y});
    double nearing = r->way.x * wall->dy - r->way.y * wall->dx;
    double height = start.x * wall->dy - start.y * wall->dx;
    if (nearing <= 0 || height < -SEAM) return;
    double metres = fmax(height, 0) / nearing;
    double along =
        (metres * r->way.x - start.x) * wall->dx + (metres * r->way.y - start.y) * wall->dy;
    if (metres < r->hit.distance && along >= -SEAM && along <= wall->length + SEAM)
        r->hit = (throng_hit){.kind = kind, .distance = metres, .normal = {-wall->dy, wall->dx}};
}

static void try_cell(ray *r, const throng_wall_grid *grid, throng_spot at, throng_hit_kind kind) {
    int32_t entry = grid->cells ? grid->cells[throng_wall_cell(grid, at.x, at.y)] : 0;
    for (; entry && grid->entries[entry] != THRONG_WALL_END;
         entry = grid->next ? grid->next[entry] : entry + 1)
        try_wall(r, &grid->walls[grid->entries[entry] & THRONG_WALL_MASK], kind);
}

static void cast_at_walls(ray *r) {
    const throng_obstacles *obstacles = &r->world->obstacles;
    for (uint32_t leg = 0; leg * WALL_LEG < r->hit.distance; leg++) {
        throng_spot at = spot_at(r, leg * WALL_LEG);
        try_cell(r, &r->world->place->walls, at, THRONG_HIT_WALL);
        if (obstacles->live) try_cell(r, &obstacles->walls.grid, at, THRONG_HIT_OBSTACLE);
    }
}

// ---- People ----

// Infinite if it misses, or starts inside.
static double metres_to_disc(throng_point way, throng_point centre, double radius) {
    double nearing = way.x * centre.x + way.y * centre.y;
    double spare = throng_squared(centre) - radius * radius, square = nearing * nearing - spare;
    return spare > 0 && nearing > 0 && square >= 0 ? nearing - sqrt(square) : INFINITY;
}

static void try_person(void *context, const throng_glimpse *person) {
    ray *r = context;
    throng_spot at = throng_spot_of(&person->body);
    if (!throng_bounds_hold(r->world->place->sheets[r->gaze->storey].bounds, at)) return;
    throng_point centre = offset_of(r, at);
    double radius = (double)throng_radius_of(&person->body) / THRONG_METRE;
    double metres = metres_to_disc(r->way, centre, radius);
    // Devices visit people in different orders.
    bool wins_tie = metres == r->hit.distance && person->self.serial < r->hit.serial;
    if (!(metres < r->hit.distance || wins_tie)) return;
    uint32_t slot = throng_slot_of(&person->self);
    r->hit = (throng_hit){.kind = THRONG_HIT_PERSON,
                          .serial = person->self.serial,
                          .person = {slot, r->world->slots[slot].generation},
                          .distance = metres,
                          .normal = {(metres * r->way.x - centre.x) / radius,
                                     (metres * r->way.y - centre.y) / radius}};
}

static void cast_at_people(ray *r) {
    for (uint32_t leg = 0; leg * PEOPLE_LEG < r->hit.distance; leg++) {
        double half = fmin(PEOPLE_LEG, r->hit.distance - leg * PEOPLE_LEG) / 2;
        throng_visit_near(r->world, spot_at(r, leg * PEOPLE_LEG + half),
                          half * THRONG_METRE + r->world->largest + 2, false, try_person, r);
    }
}

static throng_status device_status(const throng_world *world, throng_error *err) {
    return world->gpu ? throng_gpu_status(world->gpu, err) : THRONG_OK;
}

throng_status throng_world_cast_ray(const throng_world *world, const throng_gaze *gaze,
                                    throng_hit *hit, size_t size, throng_error *err) {
    throng_gaze own;
    RETURN_IF_FAILED(read_gaze(world, gaze, &own, err));
    if (!hit) return throng_fail(err, THRONG_BAD_ARGUMENT, "`hit` is NULL");
    ray r = ray_along(world, &own, throng_direction_of(own.heading), own.range);
    cast_at_walls(&r);
    if (!own.through_people) cast_at_people(&r);
    r.hit.point = point_at(&r, r.hit.distance);
    throng_copy_sized(hit, size, &r.hit, sizeof r.hit);
    return device_status(world, err);
}

// ---- A field of view ----

typedef struct candidate {
    throng_point offset;
    double distance;
    throng_person person;
} candidate;

static int compare_candidates(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return (a->person.serial > b->person.serial) - (a->person.serial < b->person.serial);
}

typedef struct onlooker {
    ray ahead;
    candidate *all; // Whoever could be seen, or could hide somebody.
    uint32_t count, room;
} onlooker;

static void list_candidate(void *context, const throng_glimpse *person) {
    onlooker *o = context;
    const throng_world *world = o->ahead.world;
    throng_spot at = throng_spot_of(&person->body);
    throng_point offset = offset_of(&o->ahead, at);
    double distance = sqrt(throng_squared(offset));
    if (!throng_bounds_hold(world->place->sheets[o->ahead.gaze->storey].bounds, at) ||
        distance * THRONG_METRE <= throng_radius_of(&person->body))
        return;
    if (o->count < o->room)
        o->all[o->count] =
            (candidate){offset, distance,
                        throng_person_from(world, &person->body, &person->aim, &person->self)};
    o->count++;
}

static void list_candidates(onlooker *o) {
    const ray *r = &o->ahead;
    o->count = 0;
    throng_visit_near(r->world, spot_at(r, 0),
                      r->gaze->range * THRONG_METRE + r->world->largest + 2, false, list_candidate,
                      o);
}

static bool is_visible(const onlooker *o, const candidate *c, double least_cosine) {
    const throng_gaze *gaze = o->ahead.gaze;
    throng_point way = {c->offset.x / c->distance, c->offset.y / c->distance};
    if (way.x * o->ahead.way.x + way.y * o->ahead.way.y < least_cosine) return false;
    // A wide body can hide somebody whose centre is nearer than its own.
    double furthest = c->distance + (double)o->ahead.world->largest / THRONG_METRE;
    for (const candidate *other = o->all;
         !gaze->through_people && other < o->all + o->count && other->distance < furthest; other++)
        if (other != c && metres_to_disc(way, other->offset, other->person.radius) < c->distance)
            return false;
    ray r = ray_along(o->ahead.world, gaze, way, c->distance);
    cast_at_walls(&r);
    return r.hit.kind == THRONG_HIT_NOTHING;
}

throng_status throng_world_read_visible(const throng_world *world, const throng_gaze *gaze,
                                        throng_person *people, uint32_t capacity, size_t size,
                                        uint32_t *count, throng_error *err) {
    if (!count) return throng_fail(err, THRONG_BAD_ARGUMENT, "`count` is NULL");
    *count = 0;
    throng_gaze own;
    RETURN_IF_FAILED(read_gaze(world, gaze, &own, err));
    onlooker o = {.ahead = ray_along(world, &own, throng_direction_of(own.heading), own.range)};
    list_candidates(&o);
    o.room = o.count;
    o.all = throng_allocate(&world->def.allocator, o.room, sizeof *o.all);
    if (!o.all) return throng_fail_memory(err);
    list_candidates(&o);
    if (o.count > o.room) o.count = o.room; // Only a failing device could make it so.
    qsort(o.all, o.count, sizeof *o.all, compare_candidates);
    double least_cosine = throng_direction_of(own.field_of_view / 2).x - 1e-12;
    for (const candidate *c = o.all; c < o.all + o.count && c->distance <= own.range; c++) {
        if (!is_visible(&o, c, least_cosine)) continue;
        if (people && *count < capacity)
            throng_copy_sized((char *)people + *count * size, size, &c->person, sizeof c->person);
        ++*count;
    }
    throng_release(&world->def.allocator, o.all);
    return device_status(world, err);
}
