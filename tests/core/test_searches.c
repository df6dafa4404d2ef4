// The Voronoi, scatter and gather searches, against brute force and against the default.
#include <string.h>
#include <throng/search.h>

#include "house.h"

enum { MOST = 300 };

typedef struct crowd {
    throng_place *place;
    throng_world *world;
    throng_person people[MOST]; // As the latest tick found them.
    uint32_t count;
} crowd;

static void step(crowd *c) {
    c->count = throng_world_read(c->world, c->people, MOST, sizeof *c->people);
    assert_ok(throng_world_step(c->world, &err));
}

static void end(crowd *c) {
    throng_world_destroy(c->world);
    throng_place_destroy(c->place);
}

// By seed: an even crowd, a lattice full of ties, a heap on one spot, or parties kilometres apart.
static throng_world_def begin(crowd *c, uint64_t seed, uint64_t *dice) {
    double side = seed % 4 == 3 ? 3000 : roll(dice, 9, 30);
    c->place = empty_room(side, side);
    throng_world_def def = def_for(c->place);
    def.capacity = MOST;
    def.threads = 1 + seed % 3;
    def.simd = (throng_simd)(seed % 5);
    if (!throng_simd_available(def.simd)) def.simd = THRONG_SIMD_PLAIN;
    def.neighbours = (uint32_t)roll(dice, 1, THRONG_MAX_NEIGHBOURS + 0.99);
    def.range = seed % 4 == 1 ? 2 : roll(dice, 1, 9);
    return def;
}

static void fill(crowd *c, uint64_t seed, uint64_t *dice) {
    double side = throng_area_bounds(throng_place_ground(c->place, 0)).x1;
    throng_point party = {0, 0};
    for (uint32_t i = 0, count = (uint32_t)roll(dice, 40, 150); i < count; i++) {
        throng_point at = {roll(dice, 0.01, side - 0.01), roll(dice, 0.01, side - 0.01)};
        uint32_t line = i / 13;
        if (i % 8 == 0) party = (throng_point){fmax(at.x - 3, 0.01), fmax(at.y - 3, 0.01)};
        if (seed % 4 == 1) at = (throng_point){0.625 + 0.5 * (i % 13), 0.5 + 0.5 * line};
        if (seed % 4 == 2 && i % 3) at = (throng_point){4, 4};
        if (seed % 4 == 3)
            at = (throng_point){party.x + roll(dice, 0, 3), party.y + roll(dice, 0, 3)};
        add_walker(c->world, at, (throng_point){side / 2, roll(dice, 1, side - 1)}, THRONG_STAY);
    }
}

// ---- Brute force ----

static double squared_to(const throng_person *p, double x, double y) {
    return (p->x - x) * (p->x - x) + (p->y - y) * (p->y - y);
}

// Ties go by band, then x, then serial.
static bool sorts_first(const throng_person *a, const throng_person *b, double range) {
    double height = round(fmax(range, 1.65) * 8192) / 8192;
    if (floor(a->y / height) != floor(b->y / height)) return a->y < b->y;
    return a->x != b->x ? a->x < b->x : a->serial < b->serial;
}

// Squared distances are compared to 11 bits.
static uint32_t coarsely(double dx, double dy) {
    float x = (float)round(dx * 8192), y = (float)round(dy * 8192), squared = x * x + y * y;
    uint32_t bits;
    memcpy(&bits, &squared, sizeof bits);
    return bits >> 13;
}

static uint32_t nearest_by_brute_force(const crowd *c, const throng_person *self,
                                       const throng_world_def *def, uint32_t *serials) {
    bool taken[MOST] = {false};
    for (uint32_t count = 0; count < def->neighbours; count++) {
        const throng_person *best = NULL;
        uint32_t least = coarsely(def->range, 0);
        for (const throng_person *p = c->people; p < c->people + c->count; p++) {
            uint32_t key = coarsely(p->x - self->x, p->y - self->y);
            if (p == self || taken[p - c->people] || key > least) continue;
            if (key == least && !(best && sorts_first(p, best, def->range))) continue;
            best = p;
            least = key;
        }
        if (!best) return count;
        taken[best - c->people] = true;
        serials[count] = best->serial;
    }
    return def->neighbours;
}

static void test_scatter_and_gather_find_exactly_what_brute_force_does(void **state) {
    (void)state;
    uint32_t compared = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        crowd c;
        uint64_t dice = seed;
        throng_world_def def = begin(&c, seed, &dice);
        def.search = seed < 20 ? THRONG_SEARCH_SCATTER : THRONG_SEARCH_GATHER;
        c.world = world_of(def);
        fill(&c, seed, &dice);
        for (int tick = 0; tick < 2; tick++) {
            step(&c);
            for (const throng_person *p = c.people; p < c.people + c.count; p++) {
                uint32_t found[THRONG_MAX_NEIGHBOURS], expected[THRONG_MAX_NEIGHBOURS], count;
                assert_ok(throng_person_read_neighbours(c.world, p->id, found, &count, &err));
                assert_int_equal(count, nearest_by_brute_force(&c, p, &def, expected));
                assert_memory_equal(found, expected, count * sizeof *found);
                compared += count;
            }
        }
        end(&c);
    }
    assert_true(compared > 50000);
}

static uint32_t owner_by_brute_force(const crowd *c, double x, double y, uint32_t storey,
                                     const throng_world_def *def) {
    const throng_person *best = NULL;
    double radius = round(def->voronoi_radius * 8192) / 8192, least = radius * radius;
    for (const throng_person *p = c->people; p < c->people + c->count; p++) {
        double squared = squared_to(p, x, y);
        if (p->storey != storey || squared > least) continue;
        if (squared == least && best && !sorts_first(p, best, def->range)) continue;
        best = p;
        least = squared;
    }
    return best ? best->serial : 0;
}

// Round somebody, as far as the place's bounds.
static uint32_t check_map(const crowd *c, const throng_person *middle,
                          const throng_world_def *def) {
    enum { SIDE = 44 };
    uint32_t map[SIDE][SIDE], painted = 0;
    double cell = def->voronoi_cell;
    throng_box box = throng_area_bounds(throng_place_ground(c->place, middle->storey));
    throng_point corner = {middle->x - cell * SIDE / 2, middle->y - cell * SIDE / 2};
    assert_ok(
        throng_world_read_voronoi(c->world, middle->storey, corner, SIDE, SIDE, map[0], &err));
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE, column = i % SIDE;
        double x = (floor(corner.x / cell) + column + 0.5) * cell,
               y = (floor(corner.y / cell) + row + 0.5) * cell;
        if (x < box.x0 || y < box.y0 || x > box.x1 || y > box.y1) continue;
        assert_int_equal(map[row][column], owner_by_brute_force(c, x, y, middle->storey, def));
        painted += map[row][column] != 0;
    }
    return painted;
}

static void test_the_voronoi_map_matches_brute_force_cell_by_cell(void **state) {
    (void)state;
    uint32_t painted = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        crowd c;
        uint64_t dice = seed;
        throng_world_def def = begin(&c, seed, &dice);
        def.search = THRONG_SEARCH_VORONOI;
        def.voronoi_cell = ldexp(1, -(int)roll(&dice, 0, seed % 4 == 3 ? 2.99 : 4.99));
        def.voronoi_radius = roll(&dice, def.voronoi_cell, fmin(3, 16 * def.voronoi_cell));
        c.world = world_of(def);
        fill(&c, seed, &dice);
        for (uint32_t tick = 0; tick < 4; tick++) {
            step(&c);
            painted += check_map(&c, &c.people[tick * (c.count - 1) / 3], &def);
        }
        end(&c);
    }
    assert_true(painted > 30000);
}

static void test_each_storey_has_its_own_map(void **state) {
    (void)state;
    throng_link_def stair = stair_from(0);
    crowd c = {.place = house_of(2, &stair, 1)};
    throng_world_def def = def_for(c.place);
    def.capacity = 2;
    def.search = THRONG_SEARCH_VORONOI;
    c.world = world_of(def);
    throng_person_def person;
    throng_person_def_init(&person);
    for (person.storey = 0; person.storey < 2; person.storey++) {
        person.position = (throng_point){4.3, 3.1 + 0.5 * person.storey};
        assert_ok(throng_person_add(c.world, &person, NULL, &err));
    }
    step(&c);
    for (int i = 0; i < 2; i++) assert_between(check_map(&c, &c.people[i], &def), 45, 55);
    end(&c);
}

// ---- Rays ----

static void test_rays_find_those_in_view_and_feelers_those_at_hand(void **state) {
    (void)state;
    // The first faces +x. Then one ahead, one behind that one, one close behind, and one far
    // behind.
    const throng_point spots[] = {{5, 5}, {6, 5.2}, {7.5, 5.4}, {4.45, 5}, {5, 2.5}};
    const uint32_t expected[] = {4, 2, 3};
    for (uint32_t feels = 0; feels < 2; feels++) {
        crowd c = {.place = empty_room(10, 10)};
        throng_world_def def = def_for(c.place);
        def.capacity = 5;
        def.search = THRONG_SEARCH_VORONOI;
        def.voronoi_feelers *= feels;
        c.world = world_of(def);
        throng_person_id first = add_walker(c.world, spots[0], (throng_point){9, 5}, THRONG_STAY);
        for (int i = 1; i < 5; i++) add_person(c.world, spots[i], 0.2);
        step(&c);
        uint32_t found[THRONG_MAX_NEIGHBOURS], count;
        assert_ok(throng_person_read_neighbours(c.world, first, found, &count, &err));
        assert_int_equal(count, 2 + feels);
        assert_memory_equal(found, expected + !feels, count * sizeof *found);

        // A newcomer does not inherit the record of the slot.
        assert_ok(throng_person_remove(c.world, first, &err));
        throng_person_id last = add_person(c.world, spots[0], 0.2);
        assert_int_equal(last.slot, first.slot);
        assert_ok(throng_person_read_neighbours(c.world, last, found, &count, &err));
        assert_int_equal(count, 0);
        end(&c);
    }
}

// ---- Whole runs ----

// Two crowds meet on a stair. A giant then widens the range, and a focus leaves some out.
static uint64_t hash_in_house(throng_world_def def, bool resumed) {
    ledger memory = {.allowed = INT64_MAX};
    def.allocator = allocator_of(&memory);
    throng_world *world = world_of(def);
    uint64_t dice = 5;
    throng_person_def person;
    throng_person_def_init(&person);
    for (uint32_t i = 0; i < 41; i++) {
        person.storey = i % 2;
        person.radius = i < 40 ? 0.2 : 1.7;
        person.position = (throng_point){roll(&dice, 0.3, 2) + 7.7 * (i % 2), roll(&dice, 5, 9.7)};
        person.rank = i % 13 == 12 ? THRONG_PINNED : THRONG_ORDINARY;
        if (i == 40) {
            int64_t taken = memory.taken;
            run_for(world, 5);
            assert_int_equal(memory.taken, taken);
            person.position = (throng_point){5, 3};
            assert_ok(throng_world_set_focus(world, (throng_point){0, 0}, 1, &err));
        }
        throng_person_id id;
        assert_ok(throng_person_add(world, &person, &id, &err));
        if (person.rank == THRONG_PINNED) continue;
        assert_ok(
            throng_person_set_goal(world, id, !(i % 2), (throng_point){5, 1}, THRONG_STAY, &err));
    }
    if (resumed) {
        static char data[1 << 14];
        size_t size = throng_world_save(world, data, sizeof data);
        throng_world_destroy(world);
        throng_world_def plain = def_for(def.place);
        plain.capacity = 2 * def.capacity;
        assert_ok(throng_world_load(&plain, data, size, &world, &err));
    }
    int64_t taken = memory.taken;
    run_for(world, 1.5);
    assert_int_equal(memory.taken, taken);
    uint64_t hash = throng_world_hash(world);
    throng_world_destroy(world);
    assert_int_equal(memory.live, 0);
    return hash;
}

static void test_only_the_voronoi_search_changes_the_hash(void **state) {
    (void)state;
    throng_link_def stair = stair_from(0);
    throng_place *place = house_of(2, &stair, 1);
    throng_world_def def = def_for(place);
    def.capacity = 41;
    def.voronoi_cell = 0.5;
    def.voronoi_rays = 7;
    for (def.model = THRONG_WALK; def.model <= THRONG_VISION; def.model++) {
        uint64_t hashes[4] = {0};
        def.simd = THRONG_SIMD_AUTO;
        for (def.search = THRONG_SEARCH_BANDS; throng_search_name(def.search); def.search++)
            hashes[def.search] = hash_in_house(def, def.search == THRONG_SEARCH_GATHER);
        assert_int_equal(hashes[THRONG_SEARCH_SCATTER], hashes[THRONG_SEARCH_BANDS]);
        assert_int_equal(hashes[THRONG_SEARCH_GATHER], hashes[THRONG_SEARCH_BANDS]);
        assert_int_not_equal(hashes[THRONG_SEARCH_VORONOI], hashes[THRONG_SEARCH_BANDS]);
        def.search = THRONG_SEARCH_VORONOI;
        for (def.simd = THRONG_SIMD_PLAIN; def.simd <= THRONG_SIMD_AVX2; def.simd++)
            if (throng_simd_available(def.simd))
                assert_int_equal(hash_in_house(def, true), hashes[THRONG_SEARCH_VORONOI]);
    }
    throng_place_destroy(place);
}

// Enough people for several threads to paint and search at once.
static void test_threads_never_change_the_result(void **state) {
    (void)state;
    throng_place *place = empty_room(45, 45);
    throng_world_def def = def_for(place);
    def.capacity = 2003;
    for (def.search = THRONG_SEARCH_VORONOI; throng_search_name(def.search); def.search++) {
        uint64_t hashes[2];
        for (uint32_t i = 0; i < 2; i++) {
            def.threads = 1 + 2 * i;
            throng_world *world = world_of(def);
            for (uint64_t k = 0, dice = 1; k < def.capacity; k++)
                add_walker(world, roll_clear(place, 0.2, &dice), (throng_point){9, 9}, THRONG_STAY);
            run_for(world, 0.3);
            hashes[i] = throng_world_hash(world);
            throng_world_destroy(world);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
    throng_place_destroy(place);
}

static void assert_refused(throng_world_def def, const char *words) {
    throng_world *world;
    throng_error err;
    assert_int_equal(throng_world_create(&def, &world, &err), THRONG_BAD_ARGUMENT);
    if (!strstr(err.message, words)) fail_now("%s; expected '%s' in it\n", err.message, words);
}

static void test_bad_settings_say_what_works(void **state) {
    (void)state;
    crowd c = {.place = empty_room(10000, 10000)};
    throng_world_def def = def_for(c.place);
    def.capacity = 1;
    c.world = world_of(def);
    uint32_t found[THRONG_MAX_NEIGHBOURS], count;
    throng_person_id id = add_person(c.world, (throng_point){1, 1}, 0.2);
    assert_int_equal(throng_person_read_neighbours(c.world, id, found, &count, NULL),
                     THRONG_UNSUPPORTED);
    assert_int_equal(throng_world_read_voronoi(c.world, 0, (throng_point){0, 0}, 1, 1, found, NULL),
                     THRONG_UNSUPPORTED);
    def.search = (throng_search_kind)4;
    assert_refused(def, "search is 4; expected 0 to 3");
    def.search = THRONG_SEARCH_VORONOI;
    assert_refused(def, "a cell from 0.5 to 1 m");
    def.voronoi_cell = 0.3;
    assert_refused(def, "expected 0.0625, 0.125, 0.25, 0.5 or 1 m");
    def.voronoi_cell = 1;
    def.voronoi_radius = NAN;
    assert_refused(def, "expected 1 to 3");
    def.voronoi_rays = 0;
    assert_refused(def, "expected 1 to 64");
    end(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_scatter_and_gather_find_exactly_what_brute_force_does),
        cmocka_unit_test(test_the_voronoi_map_matches_brute_force_cell_by_cell),
        cmocka_unit_test(test_each_storey_has_its_own_map),
        cmocka_unit_test(test_rays_find_those_in_view_and_feelers_those_at_hand),
        cmocka_unit_test(test_only_the_voronoi_search_changes_the_hash),
        cmocka_unit_test(test_threads_never_change_the_result),
        cmocka_unit_test(test_bad_settings_say_what_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
