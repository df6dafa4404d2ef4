// The command gives the same results with --device opencl as on the CPU.
#include <string.h>

#include "process.h"

enum { NO_DEVICE = 77 }; // CTest reports it as a skip.

// Walls, a crowded start with groups, a barrier that closes and opens, actions and a swarm.
static const char hall[] =
    "duration: 20\n"
    "place: {walkable: 'POLYGON ((0 0, 24 0, 24 12, 0 12, 0 0), (11 2, 12 2, 12 10, 11 10, 11 "
    "2))'}\n"
    "barriers: {gate: {area: [11, 0, 12, 2]}}\n"
    "events: [{at: 3, close: gate}, {at: 8, open: gate}]\n"
    "crowds:\n"
    "  - {count: 131, route: wander}\n"
    "  - {count: 9, do: sit, delay: 4, route: {wander: [0, 6, 4, 10], do: wave}}\n"
    "  - {count: 20, swarm: {period: 1.5}}\n"
    "  - {count: 200, rate: 30, start: [6, 1, 9, 4], route: [[12.5, 0, 24, 3]], group: {min: 2, "
    "max: "
    "4}}\n";

static const char *text_in(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    assert_non_null(text);
    return text;
}

static json_t *summary_of(outcome result, const char *device) {
    assert_succeeds(result);
    json_t *summary = parse_json(result.out);
    assert_string_equal(text_in(summary, "device"), device);
    return summary;
}

// Frees both.
static void assert_same_outcome(json_t *ours, json_t *theirs) {
    for (const char *const *key = LIST("state_hash", "spawned", "left", "unreachable"); *key; key++)
        assert_true(json_equal(json_object_get(ours, *key), json_object_get(theirs, *key)));
    json_decref(ours);
    json_decref(theirs);
}

static void assert_same_run(const char *scene, const char *duration, const char *model) {
    const char *const devices[] = {"cpu", "opencl"};
    json_t *summaries[2];
    char *tracks[2];
    for (int i = 0; i < 2; i++) {
        summaries[i] = summary_of(throng("run", scene, "--set", duration, "--set", model,
                                         "--device", devices[i], "--summary", "-", "--trajectories",
                                         "a.csv", "--sample", "1"),
                                  devices[i]);
        tracks[i] = read_file("a.csv", NULL);
    }
    assert_true(number_in(summaries[0], "left") > 0);
    assert_true(text_in(summaries[1], "device_name")[0]);
    assert_true(strcmp(tracks[0], tracks[1]) == 0);
    assert_same_outcome(summaries[0], summaries[1]);
    for (int i = 0; i < 2; i++) free(tracks[i]);
}

static void test_walls_spawning_and_barriers_give_the_same_tracks(void **state) {
    (void)state;
    write_text("scene.yaml", hall);
    assert_same_run("scene.yaml", "duration=20", "steering.model=walk");
    assert_same_run("scene.yaml", "duration=20", "steering.model=orca");
}

static void test_state_machines_give_the_same_tracks(void **state) {
    (void)state;
    assert_same_run(SAMPLES "machine1.yaml", "duration=30", "steering.model=walk");
}

static void test_storeys_give_the_same_tracks(void **state) {
    (void)state;
    assert_same_run(EXAMPLES "station.yaml", "duration=60", "steering.model=walk");
    assert_same_run(EXAMPLES "station.yaml", "duration=60", "steering.model=orca");
}

static void test_spectators_do_the_same_and_resume_on_another_device(void **state) {
    (void)state;
    const char *scene = SAMPLES "match1.yaml";
    assert_succeeds(throng("run", scene, "--save-at", "1.5", "--save", "a", "--device", "opencl",
                           "--trajectories", "a.csv", "--sample", "0.5"));
    json_t *whole = summary_of(
        throng("run", scene, "--summary", "-", "--trajectories", "b.csv", "--sample", "0.5"),
        "cpu");
    char *theirs = read_file("a.csv", NULL), *ours = read_file("b.csv", NULL);
    assert_true(strcmp(theirs, ours) == 0);
    free(theirs);
    free(ours);
    assert_same_outcome(whole,
                        summary_of(throng("run", scene, "--resume", "a", "--summary", "-"), "cpu"));
}

static void test_a_run_resumes_on_another_device(void **state) {
    (void)state;
    write_text("scene.yaml", hall);
    assert_succeeds(throng("run", "scene.yaml", "--save-at", "4", "--save", "a"));
    json_decref(summary_of(throng("run", "scene.yaml", "--save-at", "9", "--resume", "a", "--save",
                                  "a", "--device", "opencl", "--summary", "-"),
                           "opencl"));
    assert_same_outcome(
        summary_of(throng("run", "scene.yaml", "--resume", "a", "--summary", "-"), "cpu"),
        summary_of(throng("run", "scene.yaml", "--summary", "-"), "cpu"));
}

// What each step from the 10th to the 40th adds to a counter, with people entering all the while.
static void assert_cost_of_a_step(const char *count, double bytes, double waits) {
    json_t *runs[2];
    for (int i = 0; i < 2; i++)
        runs[i] = summary_of(throng("run", "scene.yaml", "--set", i ? "duration=4" : "duration=1",
                                    "--set", count, "--device", "opencl", "--summary", "-"),
                             "opencl");
    double added[3];
    const char *const keys[] = {"bytes_to_device", "bytes_from_device", "device_waits"};
    for (int k = 0; k < 3; k++)
        added[k] = (number_in(runs[1], keys[k]) - number_in(runs[0], keys[k])) / 30;
    assert_between(added[0] + added[1], 1, bytes);
    assert_between(added[2], 1, waits);
    for (int i = 0; i < 2; i++) json_decref(runs[i]);
}

static void test_a_run_with_only_a_summary_leaves_the_crowd_on_the_device(void **state) {
    (void)state;
    write_text("scene.yaml",
               "place: {walkable: [0, 0, 100, 100]}\n"
               "crowds:\n"
               "  - {count: 5003, start: [20, 0, 100, 100], route: wander}\n"
               "  - {count: 1, rate: 100, start: [0, 0, 2, 2], route: [[0, 90, 9, 99]]}\n");
    assert_cost_of_a_step("crowds.1.count=1", 2048, 1);
    // The start is full, so each step tries dozens of spots. It may wait twice for the tick and
    // for each of two questions, and once for the ways of newcomers.
    assert_cost_of_a_step("crowds.1.count=400", 8192, 7);
}

static void test_too_little_device_memory_exits_with_1_and_writes_nothing(void **state) {
    (void)state;
    write_text("scene.yaml", hall);
    assert_fails(throng("run", "scene.yaml", "--device", "opencl", "--device-memory", "4K",
                        "--summary", "a.json", "--trajectories", "a.csv"),
                 1, "", "memory");
    assert_fails(throng("bench", "--device", "opencl", "--device-memory", "1M"), 1, "", "memory");
    assert_files("scene.yaml");
    json_t *summary = summary_of(throng("run", "scene.yaml", "--device", "opencl",
                                        "--device-memory", "0.5G", "--summary", "-"),
                                 "opencl");
    assert_between(number_in(summary, "device_bytes"), 4096, 1 << 29);
    json_decref(summary);
}

static void test_the_benchmark_gives_the_same_hash(void **state) {
    (void)state;
    json_t *ours = summary_of(throng("bench", "--people", "1001", "--steps", "3", "--json"), "cpu");
    json_t *theirs = summary_of(
        throng("bench", "--people", "1001", "--steps", "3", "--json", "--device", "opencl"),
        "opencl");
    assert_string_equal(text_in(ours, "state_hash"), text_in(theirs, "state_hash"));
    json_decref(ours);
    json_decref(theirs);
}

static bool has_opencl(void) {
    throng_device_info devices[32];
    uint32_t count = throng_devices_list(devices, LENGTH(devices), sizeof *devices);
    for (uint32_t i = 0; i < count && i < LENGTH(devices); i++)
        if (devices[i].device == THRONG_DEVICE_OPENCL && !devices[i].problem[0]) return true;
    return false;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_walls_spawning_and_barriers_give_the_same_tracks),
        sandbox_test(test_state_machines_give_the_same_tracks),
        sandbox_test(test_storeys_give_the_same_tracks),
        sandbox_test(test_spectators_do_the_same_and_resume_on_another_device),
        sandbox_test(test_a_run_resumes_on_another_device),
        sandbox_test(test_a_run_with_only_a_summary_leaves_the_crowd_on_the_device),
        sandbox_test(test_too_little_device_memory_exits_with_1_and_writes_nothing),
        sandbox_test(test_the_benchmark_gives_the_same_hash),
    };
    return has_opencl() ? cmocka_run_group_tests(tests, NULL, NULL) : NO_DEVICE;
}
