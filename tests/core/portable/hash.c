// One crowd, one hash: on every instruction set and any number of threads, ours or the host's.
// It needs only the core's sources, so it also runs under other compilers and on other processors.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/world.h>

#include "../random_rules.h"

#define EMULATED (-1) // As the number of ticks of the long run.
#define PEOPLE 5003   // Prime, so the last lanes and the last task are both partial.

// Pinned, to catch drift between compilers and processors. A change to the models changes them.
static const uint64_t pinned[] = {
    [THRONG_WALK] = 0xf42ceffffe415c62U,    [THRONG_ORCA] = 0xd062a4cf1fbb4b5bU,
    [THRONG_ELASTIC] = 0xe7e98aa0cef835c2U, [THRONG_SOCIAL_FORCE] = 0x6d2685dea30b453dU,
    [THRONG_BOIDS] = 0xfe38e7cf8e6100fdU,   [THRONG_VISION] = 0xae6f95243a203adbU};
static const uint64_t pinned_mix = 0x3652ea9a207ac369U;

static const uint64_t pinned_inferences = 0x966c49be425a66fcU;

static void require(throng_status status, const throng_error *err) {
    if (status == THRONG_OK) return;
    printf("%s\n", err->message);
    exit(1);
}

// A floor 100 m square with 16 slanting pillars.
static throng_place *make_place(void) {
    throng_point points[17][4] = {{{0, 0}, {100, 0}, {100, 100}, {0, 100}}};
    throng_ring rings[17] = {{points[0], 4, THRONG_OUTLINE}};
    for (int i = 1; i < 17; i++) {
        double x = 15 + 21.25 * (i & 3), y = 12 + 22.5 * (i >> 2 & 3);
        const throng_point pillar[4] = {{x, y}, {x + 5, y + 1}, {x + 4, y + 3}, {x - 1, y + 6}};
        for (int k = 0; k < 4; k++) points[i][k] = pillar[k];
        rings[i] = (throng_ring){points[i], 4, THRONG_OBSTACLE};
    }
    throng_place *place;
    throng_error err;
    require(throng_place_create(rings, 17, NULL, &place, &err), &err);
    return place;
}

static throng_route_id add_route(throng_world *world, throng_stop stop, throng_then then) {
    throng_route_def def;
    throng_route_def_init(&def);
    def.stops = &stop;
    def.stop_count = 1;
    def.then = then;
    throng_route_id route;
    throng_error err;
    require(throng_route_add(world, &def, &route, &err), &err);
    return route;
}

// Digests the hash after every tick. If `mixed`, people take each model in turn.
static uint64_t run_crowd(throng_world_def def, const throng_area *exit_area, int ticks,
                          bool mixed) {
    throng_world *world;
    throng_error err;
    require(throng_world_create(&def, &world, &err), &err);
    throng_route_id wander =
        add_route(world, (throng_stop){.kind = THRONG_STOP_RANDOM}, THRONG_REPEAT);
    throng_route_id leave =
        add_route(world, (throng_stop){.kind = THRONG_STOP_AREA, .area = exit_area}, THRONG_LEAVE);
    throng_person_def person;
    throng_person_def_init(&person);
    for (uint32_t i = 0; i < def.capacity; i++) {
        // The first twenty start on one spot.
        person.position =
            throng_area_random_point(throng_place_ground(def.place, 0), i < 20 ? 0 : i);
        person.radius = 0.125 + (i % 5) / 32.0;
        person.speed = 1 + (i % 7) / 8.0;
        person.heading = i;
        person.route = i % 50 == 0 ? (throng_route_id){0} : i % 4 ? wander : leave;
        if (mixed) person.model = (throng_model)(i % 6);
        if (mixed) person.mass = 40 + i % 47;
        require(throng_person_add(world, &person, NULL, &err), &err);
    }
    uint64_t digest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        require(throng_world_step(world, &err), &err);
        digest = digest * 31 + throng_world_hash(world);
    }
    throng_world_info info;
    throng_world_describe(world, &info, sizeof info);
    throng_world_destroy(world);
    return info.left ? digest : 0; // A frozen crowd would be repeatable too.
}

static uint64_t run(throng_world_def def, const throng_area *exit_area, int ticks) {
    return run_crowd(def, exit_area, ticks, false);
}

static void run_backwards(void *context, throng_task_fn *task, void *argument, uint32_t count) {
    (void)context;
    while (count) task(argument, --count);
}

static int failures_in(const char *what, throng_world_def def, uint64_t got, uint64_t expected) {
    bool good = got == expected && got != 0;
    printf("%s %-12s %-6s %2u threads %-9s %016" PRIx64 "\n", good ? "ok  " : "FAIL",
           throng_model_name(def.model), throng_simd_name(def.simd), def.threads, what, got);
    return !good;
}

static int check_model(throng_world_def def, const throng_area *exit_area, int long_ticks) {
    const int ticks = 100;
    if (long_ticks == EMULATED) def.threads = 3;
    int failures = 0;
    for (def.simd = THRONG_SIMD_PLAIN; throng_simd_name(def.simd); def.simd++)
        if (throng_simd_available(def.simd))
            failures += failures_in("", def, run(def, exit_area, ticks), pinned[def.model]);
    if (long_ticks == EMULATED) return failures;
    def.simd = THRONG_SIMD_AUTO;
    for (def.threads = long_ticks ? 2 : 3; def.threads <= (long_ticks ? 8U : 3U); def.threads++)
        failures += failures_in("", def, run(def, exit_area, ticks), pinned[def.model]);
    throng_world_def hosted = def;
    hosted.scheduler = run_backwards;
    failures += failures_in("hosted", hosted, run(hosted, exit_area, ticks), pinned[def.model]);

    def.threads = 1;
    if (long_ticks) {
        uint64_t alone = run(def, exit_area, long_ticks);
        for (int i = 0; i < 2; i++) {
            def.threads = i ? 16 : 3;
            failures += failures_in("long run", def, run(def, exit_area, long_ticks), alone);
        }
    }
    def.seed++;
    if (run(def, exit_area, ticks) != pinned[def.model]) return failures;
    printf("FAIL another seed gave the same hash\n");
    return failures + 1;
}

// These cost more, and share the sorting and the tasks, so they get a smaller crowd for less time.
static int check_briefly(throng_world_def def, const throng_area *exit_area, bool mixed,
                         int long_ticks) {
    uint64_t expected = mixed ? pinned_mix : pinned[def.model];
    int failures = 0;
    def.capacity = 2053;
    const throng_simd first = long_ticks == EMULATED ? THRONG_SIMD_PLAIN : THRONG_SIMD_AUTO;
    for (def.simd = first; throng_simd_name(def.simd); def.simd++) {
        def.threads = def.simd == first ? 3 : 1;
        if (throng_simd_available(def.simd))
            failures += failures_in(mixed ? "mixed" : "", def, run_crowd(def, exit_area, 40, mixed),
                                    expected);
    }
    return failures;
}

static int check_inference(throng_simd simd) {
    throng_minds_def def;
    throng_minds_def_init(&def);
    def.count = 67;
    def.simd = simd;
    uint64_t hash = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        throng_fuzzy *system;
        throng_error err;
        require(random_rules(seed, seed % 3 ? ANY_RULES : STRAIGHT_RULES, NULL, &system, &err),
                &err);
        def.system = system;
        require(hash_inferences(&def, &hash, &err), &err);
        throng_fuzzy_destroy(system);
    }
    printf("%s inference %-6s %016" PRIx64 "\n", hash == pinned_inferences ? "ok  " : "FAIL",
           throng_simd_name(simd), hash);
    return hash != pinned_inferences;
}

// With an argument, it also tries more threads, and runs that many ticks on 1, 3 and 16. With -1,
// for a slow emulator, it tries each instruction set once, on three threads.
int main(int argc, char **argv) {
    throng_place *place = make_place();
    throng_area *exit_area;
    throng_error err;
    require(throng_area_create_box((throng_box){48, 98, 52, 101}, NULL, &exit_area, &err), &err);
    throng_world_def def;
    throng_world_def_init(&def);
    def.place = place;
    def.capacity = PEOPLE;
    def.seed = 7;
    int failures = 0, long_ticks = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    for (def.model = THRONG_WALK; def.model <= THRONG_ORCA; def.model++)
        failures += check_model(def, exit_area, long_ticks);
    for (; throng_model_name(def.model); def.model++)
        failures += check_briefly(def, exit_area, false, long_ticks);
    def.model = THRONG_WALK;
    failures += check_briefly(def, exit_area, true, long_ticks);
    for (throng_simd simd = THRONG_SIMD_PLAIN; throng_simd_name(simd); simd++)
        if (throng_simd_available(simd)) failures += check_inference(simd);
    throng_area_destroy(exit_area);
    throng_place_destroy(place);
    return failures != 0;
}
