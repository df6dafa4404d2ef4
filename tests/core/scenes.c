#include "scenes.h"

#include <string.h>

#include "base/random.h"

void add_ring(floor_plan *p, throng_ring_kind kind, const throng_point *points, uint32_t count) {
    if (p->ring_count == MAX_RINGS || p->point_count + count > MAX_POINTS) fail_now("plan is full");
    memcpy(p->points + p->point_count, points, count * sizeof *points);
    p->rings[p->ring_count++] = (throng_ring){p->points + p->point_count, count, kind};
    p->point_count += count;
}

void add_box(floor_plan *p, throng_ring_kind kind, double x0, double y0, double x1, double y1) {
    add_ring(p, kind, (throng_point[]){{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}, 4);
}

void add_blob(floor_plan *p, throng_ring_kind kind, throng_point centre, double size,
              uint64_t *dice) {
    throng_point points[8];
    uint32_t count = (uint32_t)roll(dice, 3, 9);
    double start = roll(dice, 0, 7), turn = roll(dice, -1, 1) < 0 ? -6.2831853 : 6.2831853;
    for (uint32_t i = 0; i < count; i++) {
        double angle = start + turn * (i + roll(dice, 0, 0.4)) / count;
        double radius = size * roll(dice, 0.3, 1);
        points[i] = (throng_point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
    }
    add_ring(p, kind, points, count);
}

throng_place *place_of(const floor_plan *p) {
    throng_place *place;
    assert_ok(throng_place_create(p->rings, p->ring_count, NULL, &place, &err));
    return place;
}

throng_place *empty_room(double width, double height) {
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, width, height);
    return place_of(&p);
}

throng_place *cluttered_room(int count, uint64_t *dice) {
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, 30, 30);
    for (int i = 0; i < count; i++) {
        double x = roll(dice, 0, 30), y = roll(dice, 0, 30);
        if (i % 3) add_blob(&p, THRONG_OBSTACLE, (throng_point){x, y}, 3, dice);
        else if (i % 2)
            add_box(&p, THRONG_OBSTACLE, floor(x), floor(y), floor(x) + 6, floor(y) + 0.25);
        else add_box(&p, THRONG_OBSTACLE, floor(x), floor(y), floor(x) + 1, floor(y) + 3);
    }
    return place_of(&p);
}

double roll(uint64_t *dice, double low, double high) {
    return low + (high - low) * throng_uniform(throng_mix((*dice)++));
}

throng_point roll_clear(const throng_place *place, double radius, uint64_t *dice) {
    for (;;) {
        throng_point p = throng_area_random_point(throng_place_ground(place, 0), (*dice)++);
        if (throng_place_clearance(place, 0, p) >= radius) return p;
    }
}

throng_world_def def_for(const throng_place *place) {
    throng_world_def def;
    throng_world_def_init(&def);
    def.place = place;
    def.capacity = 10000;
    return def;
}

throng_world *world_of(throng_world_def def) {
    throng_world *world;
    assert_ok(throng_world_create(&def, &world, &err));
    return world;
}

throng_person_id add_person(throng_world *world, throng_point at, double radius) {
    throng_person_def def;
    throng_person_def_init(&def);
    def.position = at;
    def.radius = radius;
    def.speed = 1.3;
    throng_person_id id;
    assert_ok(throng_person_add(world, &def, &id, &err));
    return id;
}

throng_person_id add_walker(throng_world *world, throng_point at, throng_point goal,
                            throng_then then) {
    throng_person_id id = add_person(world, at, 0.2);
    assert_ok(throng_person_set_goal(world, id, 0, goal, then, &err));
    return id;
}

throng_route_id add_route(throng_world *world, throng_stop stop, throng_then then) {
    throng_route_def def;
    throng_route_def_init(&def);
    def.stops = &stop;
    def.stop_count = 1;
    def.then = then;
    throng_route_id id;
    assert_ok(throng_route_add(world, &def, &id, &err));
    return id;
}

throng_person person_of(throng_world *world, throng_person_id id) {
    throng_person person;
    assert_ok(throng_person_read(world, id, &person, sizeof person, &err));
    return person;
}

throng_world_info info_of(const throng_world *world) {
    throng_world_info info;
    throng_world_describe(world, &info, sizeof info);
    return info;
}

void run_for(throng_world *world, double seconds) {
    assert_ok(throng_world_advance(world, seconds, &err));
}

double walk_to_end(throng_world *world, throng_person_id id, double seconds) {
    double walked = 0, until = info_of(world).time + seconds;
    for (throng_person now = person_of(world, id); now.status != THRONG_ARRIVED;) {
        if (now.status == THRONG_UNREACHABLE || info_of(world).time > until) return INFINITY;
        throng_point before = where(now);
        assert_ok(throng_world_step(world, &err));
        now = person_of(world, id);
        walked += distance(before, where(now));
    }
    return walked;
}

static throng_person *everybody(const throng_world *world, uint32_t *count) {
    *count = info_of(world).count;
    throng_person *people = malloc((*count + 1) * sizeof *people);
    if (!people) fail_now("out of memory");
    assert_int_equal(throng_world_read(world, people, *count + 1, sizeof *people), *count);
    return people;
}

double deepest_overlap(const throng_world *world) {
    uint32_t count;
    throng_person *people = everybody(world, &count), near[64];
    double deepest = 0;
    for (const throng_person *p = people; p < people + count; p++) {
        uint32_t found =
            throng_world_read_near(world, 0, where(*p), p->radius, near, 64, sizeof *near);
        for (uint32_t k = 0; k < found && k < 64; k++)
            if (near[k].serial != p->serial)
                deepest =
                    fmax(deepest, p->radius + near[k].radius - distance(where(*p), where(near[k])));
    }
    free(people);
    return deepest;
}

double deepest_in_wall(const throng_world *world, const throng_place *place) {
    uint32_t count;
    throng_person *people = everybody(world, &count);
    double deepest = 0;
    for (const throng_person *p = people; p < people + count; p++)
        deepest = fmax(deepest, p->radius - throng_place_clearance(place, 0, where(*p)));
    free(people);
    return deepest;
}

static void *take(void *context, size_t size) {
    ledger *l = context;
    if (l->taken == l->allowed) return NULL;
    l->taken++;
    l->live++;
    return malloc(size);
}

static void give_back(void *context, void *block) {
    ((ledger *)context)->live--;
    free(block);
}

throng_allocator allocator_of(ledger *l) { return (throng_allocator){take, give_back, l}; }
