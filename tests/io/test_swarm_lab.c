// The lab: throng swarm compare, its pictures, throng swarm fit, and crowds that a swarm leads.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <throng/swarm.h>

#include "base/memory.h"
#include "formats/image.h"
#include "process.h"
#include "trial.h"

// Columns count from the first after `start`.
static double cell(const char *table, const char *start, int column) {
    const char *at = strstr(table, start);
    assert_non_null(at);
    for (at += strlen(start); column--;) at = strchr(at, ',') + 1;
    return strtod(at, NULL);
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// ---- Comparing ----

static void test_a_table_holds_the_quartiles_of_the_librarys_runs(void **state) {
    (void)state;
    throng_algorithm *pso;
    assert_int_equal(throng_algorithm_load("pso", &pso, NULL), THRONG_OK);
    throng_swarm_def def;
    throng_swarm_def_init(&def);
    def.algorithm = pso;
    def.function = "rastrigin";
    def.iterations = 0;
    def.evaluations = 300;
    double costs[5];
    for (int i = 0; i < 5; i++) {
        throng_swarm *swarm;
        throng_swarm_info info;
        def.seed = 7 + i;
        assert_int_equal(throng_swarm_create(&def, &swarm, NULL), THRONG_OK);
        assert_int_equal(throng_swarm_run(swarm, NULL), THRONG_OK);
        throng_swarm_describe(swarm, &info);
        costs[i] = info.best_cost;
        throng_swarm_destroy(swarm);
    }
    throng_algorithm_destroy(pso);
    qsort(costs, 5, sizeof *costs, compare_numbers);

    char goal[32];
    (void)snprintf(goal, sizeof goal, "%g", (costs[1] + costs[2]) / 2);
    outcome got = throng("swarm", "compare", "--function", "max(x, y),rastrigin", "--evaluations",
                         "300", "--seed", "7", "--seeds", "5", "--success", goal, "--table", "-",
                         "--plot", "costs.svg", "--history", "history.csv");
    assert_succeeds(got);
    const char *row = "\"rastrigin\",\"pso\",5,";
    const int ranks[] = {2, 1, 3, 0, 4};
    for (int i = 0; i < 5; i++)
        assert_between(cell(got.out, row, i) / costs[ranks[i]], 1 - 1e-9, 1 + 1e-9);
    assert_between(cell(got.out, row, 7), 40, 40);
    assert_between(cell(got.out, "\"rastrigin\",\"abc\",5,", 10), 240, 300);
    assert_between(cell(got.out, "\"max(x, y)\",\"pso\",5,", 0), -2, -1.9);

    char *plot = read_file("costs.svg", NULL), *history = read_file("history.csv", NULL);
    assert_contains(plot, ">10⁰<"); // Rastrigin's scale is logarithmic,
    assert_contains(plot, ">−2<");  // but costs below 0 cannot be.
    assert_contains(history, ",11,\"abc\",\"rastrigin\"\n");
    free(plot);
    free(history);
}

// The run is long enough for its marks to be thinned.
static void test_a_still_shows_the_swarm_at_the_minimum(void **state) {
    (void)state;
    assert_succeeds(throng("swarm", "run", "--algorithm", "pso", "--function", "sphere", "--offset",
                           "1.2,0,1.2", "--dimensions", "3", "--axes", "1,3", "--iterations",
                           "1500", "--at", "1400", "--size", "270x250", "--image", "end.png"));
    throng_texture image;
    assert_int_equal(throng_image_load("end.png", &image, NULL), THRONG_OK);
    uint32_t orange = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = image.pixels + (size_t)4 * i;
        if (pixel[0] < 240 || pixel[1] > 130 || pixel[2] > 90) continue;
        orange++;
        assert_in_range(i % image.width, 180, 192);
        assert_in_range(i / image.width, 60, 72);
    }
    assert_true(orange > 0);
    throng_release(NULL, image.pixels);
}

static void test_bad_requests_leave_no_files(void **state) {
    (void)state;
    const char *command = "throng swarm compare: ";
    assert_fails(throng("swarm", "compare", "--plot", "a.pdf"), 2, command, ".png or .svg");
    assert_fails(throng("swarm", "compare", "--image", "a.png", "--at", "5,101"), 2, command,
                 "from 0 to 100");
    assert_fails(throng("swarm", "compare", "--image", "a.png", "--axes", "1,3"), 2, command,
                 "from 1 to 2");
    assert_fails(throng("swarm", "compare", "--video", "a.mp4", "--dimensions", "1"), 2, command,
                 "2 dimensions or more");
    assert_int_equal(
        throng("swarm", "compare", "--function", "sphere,log(x)", "--runs", "a.csv").status, 2);
    assert_files("");
}

// ---- Fitting ----

// One person walks 7.7 m.
static const char walk[] = ROOM "duration: 40\ncrowds: [{at: [[1, 1]], to: [[9, 1]]}]\n";

static void test_a_fit_finds_the_speed_and_its_options_give_the_result(void **state) {
    (void)state;
    write_text("walk.yaml", walk);
    // The scene refuses speeds below 0.01.
    outcome got = throng("swarm", "fit", "walk.yaml", "--vary", "crowds.0.speed=-2,2", "--target",
                         "simulated_seconds=10", "--target", "left=1", "--tolerance", "0",
                         "--table", "trials.csv", "--threads", "1");
    assert_int_equal(got.status, 0);
    assert_contains(got.out, "meets the target");
    assert_contains(got.err, "the scene refused");
    assert_between(cell(got.out, "--set crowds.0.speed=", 0), 0.76, 0.83);
    char *table = read_file("trials.csv", NULL), *setting = strstr(got.out, "--set ") + 6;
    assert_contains(table, ",10,1,0,\n");
    assert_contains(table, ",,,,\"walk.yaml: --set crowds.0.speed=-");
    free(table);
    *strchr(setting, '\n') = 0;
    assert_contains(throng("run", "walk.yaml", "--set", setting).out, "10 s: 1 entered, 1 left");
}

static void test_a_fit_finds_that_a_count_is_whole_and_names_what_is_wrong(void **state) {
    (void)state;
    write_text("few.yaml", ROOM "duration: 0.1\ncrowds: [{count: 1}]\n");
    outcome got = throng("swarm", "fit", "few.yaml", "--vary", "crowds.0.count=1,30", "--target",
                         "remaining=17", "--seeds", "2", "--threads", "1");
    assert_succeeds(got);
    assert_contains(got.out, "--set crowds.0.count=17\n");
    assert_fails(throng("swarm", "fit", "few.yaml", "--vary", "crowds.0.sped=1,2", "--target",
                        "left=1", "--trials", "3"),
                 2, "few.yaml: --set crowds.0.sped=", "'speed'");
    // The run lasts 0.1 s, but nobody has left by then.
    assert_fails(throng("swarm", "fit", "few.yaml", "--vary", "crowds.0.count=1..3", "--target",
                        "simulated_seconds=0.1", "--trials", "2", "--threads", "1"),
                 2, "few.yaml: the duration ended", "longer duration");
    assert_fails(throng("swarm", "fit", "few.yaml", "--vary", "dt=0.1,1", "--target", "device=1"),
                 2, "throng swarm fit: ", "simulated_seconds");
    assert_fails(throng("swarm", "fit", "few.yaml", "--vary", "dt=1,0.1", "--target", "left=1"), 2,
                 "throng swarm fit: ", "LOW below HIGH");
}

// ---- Leading a crowd ----

// The least cost is beyond the east wall, so the best ground is at (15, 7).
static const char garden[] = "place: {walkable: [0, 0, 15, 10], obstacles: [[7, 0, 7.3, 7]]}\n"
                             "duration: 90\n"
                             "crowds:\n"
                             "  - count: 12\n"
                             "    swarm:\n"
                             "      function: (x - 19)^2 + (y - 7)^2\n"
                             "      area: [0, 0, 20, 10]\n"
                             "      period: 1\n"
                             "      iterations: 25\n";

static void test_a_swarm_leads_people_round_walls_to_the_best_ground(void **state) {
    (void)state;
    for (const char *const *setting =
             LIST("crowds.0.swarm.algorithm=pso", "crowds.0.swarm.algorithm=firefly",
                  "crowds.0.swarm.algorithm=abc", "crowds.0.rate=0.4");
         *setting; setting++) {
        trial t;
        begin(&t, load_text(garden, LIST(*setting)));
        advance(&t, 600);
        for (int i = 1; i <= 12; i++) {
            assert_between(distance(t.people[i], 15, 7), 0, 2.5);
            assert_int_equal(t.people[i].status, THRONG_ARRIVED);
        }
        end(&t);
    }
    trial t;
    begin(&t, load_text(garden, LIST("crowds.0.then=leave")));
    advance(&t, 240);
    assert_int_equal(t.world.left, 0);
    advance(&t, 400);
    assert_int_equal(t.world.left, 12);
    end(&t);
}

static void test_a_led_crowd_resumes_exactly_on_other_threads(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(garden, LIST("crowds.0.rate=2")));
    throng_world_def host;
    throng_world_def_init(&host);
    host.threads = 3;
    host.simd = THRONG_SIMD_PLAIN;
    static char data[1 << 16];
    size_t size = 0;
    for (int round = 0; round < 2; round++) { // On an iteration's tick, and between two.
        advance(&t, 30);
        size = throng_run_save(t.run, data, sizeof data);
        throng_run *copy;
        assert_int_equal(throng_run_load(t.scene, &host, data, size, &copy, NULL), THRONG_OK);
        advance(&t, 25);
        for (int i = 0; i < 25; i++) assert_int_equal(throng_run_step(copy, NULL), THRONG_OK);
        assert_int_equal(throng_run_hash(copy), throng_run_hash(t.run));
        throng_run_destroy(copy);
    }
    end(&t);
    throng_scene *other =
        load_text(garden, LIST("crowds.0.rate=2", "crowds.0.swarm.algorithm=abc"));
    throng_run *run;
    throng_error err;
    assert_int_equal(throng_run_load(other, NULL, data, size, &run, &err), THRONG_BAD_INPUT);
    assert_contains(err.message, "differs in its crowds");
    throng_scene_destroy(other);
}

static void test_a_bad_swarm_is_refused_at_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"swarm: {algorithm: bees}", "firefly, pso, abc"}, {"swarm: {function: x + w}", "column 5"},
        {"swarm: {function: log(x - 99)}", "NaN"},         {"swarm: {iterations: 0}", "from 1 to"},
        {"swarm: {area: [20, 20, 30, 30]}", "no ground"},  {"swarm: {}, route: wander", "route"},
        {"swarm: {}, rank: pinned", "never move"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[200];
        (void)snprintf(text, sizeof text, ROOM "crowds:\n  - {count: 3, %s}\n", cases[i][0]);
        write_text("bad.yaml", text);
        assert_refused("bad.yaml", NULL, "bad.yaml:3: ", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_table_holds_the_quartiles_of_the_librarys_runs),
        sandbox_test(test_a_still_shows_the_swarm_at_the_minimum),
        sandbox_test(test_bad_requests_leave_no_files),
        sandbox_test(test_a_fit_finds_the_speed_and_its_options_give_the_result),
        sandbox_test(test_a_fit_finds_that_a_count_is_whole_and_names_what_is_wrong),
        sandbox_test(test_a_swarm_leads_people_round_walls_to_the_best_ground),
        sandbox_test(test_a_led_crowd_resumes_exactly_on_other_threads),
        sandbox_test(test_a_bad_swarm_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
