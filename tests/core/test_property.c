// Random rooms, doors, bodies and crowds: all who have a way arrive, and everything stays solid.
//
// With no arguments it runs a quick share of the seeds. `test_property FIRST COUNT` runs others.
#include "watch.h"

#define ROOMS 6 // At most: three by two.
#define MOST_CROWDS 4

static uint64_t first_seed = 0, seed_count = 12;

typedef struct building {
    throng_place *place;
    throng_box rooms[ROOMS];
    int room_count;
} building;

static void add_door(floor_plan *p, throng_box room, bool eastwards, double wall, uint64_t *dice) {
    double low = eastwards ? room.y0 : room.x0, high = eastwards ? room.y1 : room.x1;
    double width = roll(dice, 0, 1) < 0.6 ? roll(dice, 0.5, 1.2) : roll(dice, 1.2, 3);
    double at = roll(dice, low, high - width);
    if (eastwards) add_box(p, THRONG_OUTLINE, room.x1 - 1, at, room.x1 + wall + 1, at + width);
    else add_box(p, THRONG_OUTLINE, at, room.y1 - 1, at + width, room.y1 + wall + 1);
}

static void turn_all(throng_point *points, uint32_t count, double angle) {
    for (throng_point *p = points; p < points + count; p++)
        *p = (throng_point){p->x * cos(angle) - p->y * sin(angle),
                            p->x * sin(angle) + p->y * cos(angle)};
}

static building build(uint64_t *dice, double angle) {
    static floor_plan p;
    p.ring_count = p.point_count = 0;
    building b = {0};
    int columns = (int)roll(dice, 2, 4), rows = (int)roll(dice, 1, 3);
    double width = roll(dice, 4, 10), height = roll(dice, 4, 10);
    double wall = roll(dice, 0, 1) < 0.7 ? roll(dice, 0.05, 0.4) : roll(dice, 0.4, 3);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            double x = column * (width + wall), y = row * (height + wall);
            throng_box room = b.rooms[b.room_count++] = (throng_box){x, y, x + width, y + height};
            add_box(&p, THRONG_OUTLINE, room.x0, room.y0, room.x1, room.y1);
            if (column + 1 < columns) add_door(&p, room, true, wall, dice);
            if (row + 1 < rows && roll(dice, 0, 1) < 0.7) add_door(&p, room, false, wall, dice);
            if (roll(dice, 0, 1) < 0.4)
                add_blob(&p, THRONG_OBSTACLE,
                         (throng_point){x + roll(dice, 0, width), y + roll(dice, 0, height)}, 1,
                         dice);
        }
    turn_all(p.points, p.point_count, angle);
    b.place = place_of(&p);
    return b;
}

static throng_area *area_of(throng_box box, double angle) {
    throng_point corners[4] = {
        {box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}};
    turn_all(corners, 4, angle);
    throng_area *area;
    assert_ok(throng_area_create(&(throng_ring){corners, 4, THRONG_OUTLINE}, 1, NULL, &area, &err));
    return area;
}

static void fill(throng_world *world, const throng_place *place, const throng_area *room,
                 throng_route_id route, uint64_t *dice) {
    throng_person_def def;
    throng_person_def_init(&def);
    def.route = route;
    double least = roll(dice, 0.12, 0.25), most = least + (roll(dice, 0, 1) < 0.2 ? 0.25 : 0.05);
    for (int tries = (int)(throng_area_size(room) * roll(dice, 0.05, 1.2)); tries >= 0; tries--) {
        def.radius = roll(dice, least, most);
        def.speed = roll(dice, 0.7, 1.8);
        def.position = throng_area_random_point(room, (*dice)++);
        if (throng_place_clearance(place, 0, def.position) > def.radius &&
            !throng_world_read_near(world, 0, def.position, def.radius, NULL, 0, 0))
            assert_ok(throng_person_add(world, &def, NULL, &err));
    }
}

static bool holds(uint64_t seed) {
    uint64_t dice = seed << 32;
    double angle = seed % 2 ? roll(&dice, 0, 6) : 0;
    building b = build(&dice, angle);
    throng_world_def def = def_for(b.place);
    def.seed = seed;
    def.capacity = MOST_WATCHED;
    throng_world *world = world_of(def);
    throng_area *exits[MOST_CROWDS] = {0};
    for (int i = (int)roll(&dice, 0, MOST_CROWDS); i >= 0; i--) {
        throng_box goal = b.rooms[(int)roll(&dice, 0, b.room_count)];
        double x = roll(&dice, goal.x0, goal.x1 - 2), y = roll(&dice, goal.y0, goal.y1 - 2);
        exits[i] = area_of((throng_box){x, y, x + 2, y + 2}, angle);
        throng_area *room = area_of(b.rooms[(int)roll(&dice, 0, b.room_count)], angle);
        const throng_stop exit = {.kind = THRONG_STOP_AREA, .area = exits[i]};
        fill(world, b.place, room, add_route(world, exit, THRONG_LEAVE), &dice);
        throng_area_destroy(room);
    }
    watch *w = start_watching(world, b.place);
    watch_tick(w);
    uint32_t cut_off = info_of(world).unreachable;
    double seconds = watch_to_end(w, 120 + 5.0 * (double)info_of(world).added);
    throng_world_info info = info_of(world);
    bool good =
        info.count == cut_off && w->overlap <= 0.05 && w->in_wall <= 0.05 && w->stride <= 0.25;
    if (!good)
        print_error("seed %llu: %u of %u remain, %u with no way, after %g s; overlap %.3f, in a "
                    "wall %.3f\n",
                    (unsigned long long)seed, info.count, (uint32_t)info.added, cut_off, seconds,
                    w->overlap, w->in_wall);
    free(w);
    throng_world_destroy(world);
    for (int i = 0; i < MOST_CROWDS; i++) throng_area_destroy(exits[i]);
    throng_place_destroy(b.place);
    return good;
}

static void test_all_who_have_a_way_arrive_and_nobody_overlaps_or_enters_a_wall(void **state) {
    (void)state;
    int failures = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        failures += !holds(seed);
    assert_int_equal(failures, 0);
}

int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_all_who_have_a_way_arrive_and_nobody_overlaps_or_enters_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
