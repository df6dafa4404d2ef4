// The crowds of `throng bench`, timed on the device and on all the CPU's cores.
#include <inttypes.h>
#include <math.h>

#include "bench_rules.h"
#include "bench_world.h"
#include "checks.h"
#include "sites.h"

#define TARGET 500e6         // Person-steps a second, on the plaza with a million people.
#define SECONDS_A_CROWD 25.0 // A size is left out if the one before says that it would take longer.

enum { FEWEST = 10000, MOST = 1000000, GROWTH = 10 };

typedef struct crowd {
    const char *name;
    throng_model model;
    bool walls;
} crowd;

static const crowd crowds[] = {{"plaza, orca", THRONG_ORCA, false},
                               {"plaza, walk", THRONG_WALK, false},
                               {"wanderers among walls, walk", THRONG_WALK, true}};

// Returns the seconds that its steps and first routes took: the part that grows with the crowd.
static double time_both(check *c, const crowd *which, uint32_t people) {
    double side = sqrt(2.0 * people);
    throng_place *hall = which->walls ? build_hall(c, side, fmax(12, side / 30)) : NULL;
    bench_settings settings = {.people = people,
                               .steps = BENCH_TIMED_STEPS,
                               .model = which->model,
                               .plan = hall,
                               .plan_path = which->name,
                               .wander = true};
    bench_report cpu, device;
    throng_error err = {THRONG_OK, ""};
    throng_status status = bench_world_run(&settings, &cpu, &err);
    settings.device = (device_choice){c->device, c->device_number, 0};
    if (status == THRONG_OK) status = bench_world_run(&settings, &device, &err);
    throng_place_destroy(hall);
    if (status != THRONG_OK) {
        fail(c, "%s", err.message);
        return 0;
    }
    expect(c, device.world.device == c->device);
    if (device.hash != cpu.hash)
        fail(c, "the hash is %016" PRIx64 "; the CPU's is %016" PRIx64, device.hash, cpu.hash);
    const char *verdict = device.result.rate >= TARGET ? "; the target of 500 million is met"
                                                       : "; the target of 500 million is NOT met";
    set_figure(c,
               "%.1f million person-steps a second, %.3f ms a step; %u CPU threads: %.1f million; "
               "same hash%s",
               device.result.rate / 1e6, 1e3 * device.result.seconds / device.result.steps,
               cpu.world.threads, cpu.result.rate / 1e6, people == MOST && !hall ? verdict : "");
    return (cpu.result.seconds + device.result.seconds) *
               (1 + (double)BENCH_WARM_UP_STEPS / BENCH_TIMED_STEPS) +
           cpu.first_routes + device.first_routes;
}

static bool time_minds(check c, uint32_t people) {
    throng_minds_def def;
    throng_minds_def_init(&def);
    def.count = people;
    bench_match cpu = {0}, device = {0};
    throng_error err;
    throng_status status = bench_match_run(def, &cpu, &err);
    def.device = c.device;
    def.device_number = c.device_number;
    if (status == THRONG_OK) status = bench_match_run(def, &device, &err);
    if (status != THRONG_OK) fail(&c, "%s", err.message);
    expect(&c, device.hash == cpu.hash);
    set_figure(&c, "%.1f ms; one CPU thread: %.1f ms; same hash", 1e3 * device.seconds,
               1e3 * cpu.seconds);
    char name[80];
    (void)snprintf(name, sizeof name, "bench: the spectator paper's test, %u people", people);
    print_row(name, c.failed ? "FAIL" : "pass", c.figure);
    return !c.failed;
}

bool run_benchmarks(const check *settings) {
    bool passed = time_minds(*settings, BENCH_SPECTATORS);
    for (const crowd *which = crowds; which < crowds + LENGTH(crowds); which++) {
        double foreseen = 0;
        for (uint32_t people = FEWEST; people <= MOST; people *= GROWTH) {
            char name[80];
            (void)snprintf(name, sizeof name, "bench: %s, %u people", which->name, people);
            check c = *settings;
            if (foreseen > SECONDS_A_CROWD) {
                set_figure(&c, "it would take about %.0f s here", foreseen);
                print_row(name, "skipped", c.figure);
                foreseen *= GROWTH;
                continue;
            }
            foreseen = GROWTH * time_both(&c, which, people);
            print_row(name, c.failed ? "FAIL" : "pass", c.figure);
            passed &= !c.failed;
        }
    }
    return passed;
}
