// Saving a run and going on from there, in this process and in a new one.
#include <signal.h>
#include <string.h>
#include <throng/flow.h>
#include <throng/search.h>

#include "base/codec.h"
#include "process.h"

static const char sample_scene[] = SAMPLES "snapshot1.yaml";
static const char sample_snapshot[] = SAMPLES "snapshot1.bin";

// ---- From C ----

typedef struct snapshot {
    uint8_t *data;
    size_t size;
} snapshot;

static throng_world_info run_for(throng_run *run, uint64_t ticks) {
    throng_run_info state;
    for (throng_run_describe(run, &state, sizeof state); ticks > 0 && !state.finished; ticks--) {
        assert_ok(throng_run_step(run, &err));
        throng_run_describe(run, &state, sizeof state);
    }
    throng_world_info world;
    throng_world_describe(throng_run_world(run), &world, sizeof world);
    return world;
}

static snapshot save(const throng_run *run) {
    snapshot s = {.size = throng_run_save(run, NULL, 0)};
    s.data = malloc(s.size);
    if (!s.data) fail_now("out of memory\n");
    assert_int_equal(throng_run_save(run, s.data, s.size), s.size);
    return s;
}

static snapshot save_after(const throng_scene *scene, uint64_t ticks) {
    throng_run *run;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    run_for(run, ticks);
    snapshot s = save(run);
    throng_run_destroy(run);
    return s;
}

static void test_a_run_that_is_resumed_again_and_again_never_strays(void **state) {
    (void)state;
    throng_scene *scene = load_file(sample_scene, NULL);
    throng_run *steady, *resumed;
    assert_ok(throng_run_create(scene, NULL, &steady, &err));
    assert_ok(throng_run_create(scene, NULL, &resumed, &err));
    for (int leg = 0; leg < 60; leg++) {
        snapshot s = save(resumed);
        throng_run_destroy(resumed);
        assert_ok(throng_run_load(scene, NULL, s.data, s.size, &resumed, &err));
        free(s.data);
        assert_int_equal(run_for(resumed, 7).added, run_for(steady, 7).added);
        assert_int_equal(throng_world_hash(throng_run_world(resumed)),
                         throng_world_hash(throng_run_world(steady)));
    }
    assert_true(run_for(steady, 0).left > 5);
    throng_run_destroy(steady);
    throng_run_destroy(resumed);
    throng_scene_destroy(scene);
}

static void test_a_version_1_snapshot_loads_whole_and_runs_to_the_end(void **state) {
    (void)state;
    size_t size;
    char *data = read_file(sample_snapshot, &size);
    throng_scene *scene = load_file(sample_scene, NULL);
    throng_run *run;
    assert_ok(throng_run_load(scene, NULL, data, size, &run, &err));
    throng_world_info world = run_for(run, 0);
    assert_true(world.ticks == 90 && world.added == 18 && world.count == 18);
    throng_barrier barrier;
    for (uint32_t i = 0; i < 2; i++)
        assert_true(throng_run_barrier(run, i, &barrier, sizeof barrier) && barrier.closed);
    assert_int_equal(run_for(run, UINT64_MAX).left, 21);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    free(data);
}

static void test_a_version_3_snapshot_keeps_its_flow(void **state) {
    (void)state;
    snapshot s;
    s.data = (uint8_t *)read_file(SAMPLES "flow3.bin", &s.size);
    throng_scene *scene = load_file(SAMPLES "flow3.yaml", NULL);
    throng_run *run;
    assert_ok(throng_run_load(scene, NULL, s.data, s.size, &run, &err));
    float velocities[2 * 32];
    assert_int_equal(throng_world_read_flow(throng_run_world(run), NULL, 0, velocities, 32), 32);
    assert_between(velocities[4], 0.3, 1.2);
    assert_int_equal(run_for(run, UINT64_MAX).left, 7);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    free(s.data);
}

static void test_a_version_3_snapshot_keeps_its_voronoi_search(void **state) {
    (void)state;
    snapshot s;
    s.data = (uint8_t *)read_file(SAMPLES "voronoi3.bin", &s.size);
    throng_scene *scene = load_file(SAMPLES "voronoi3.yaml", NULL);
    throng_run *run;
    assert_ok(throng_run_load(scene, NULL, s.data, s.size, &run, &err));
    run_for(run, 1);
    uint32_t map[6 * 24], painted = 0;
    assert_ok(throng_world_read_voronoi(throng_run_world(run), 0, (throng_point){0, 0}, 24, 6, map,
                                        &err));
    for (int i = 0; i < 6 * 24; i++) painted += map[i] != 0;
    assert_true(painted > 72); // The default radius could not paint half of the room.
    assert_int_equal(run_for(run, UINT64_MAX).left, 6);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    free(s.data);
}

// Its focus goes with somebody who enters late and leaves early.
static void test_a_version_2_snapshot_keeps_its_focus_on_a_person(void **state) {
    (void)state;
    snapshot s;
    s.data = (uint8_t *)read_file(SAMPLES "snapshot2.bin", &s.size);
    throng_scene *scene = load_file(SAMPLES "snapshot2.yaml", NULL);
    throng_run *steady, *resumed;
    assert_ok(throng_run_load(scene, NULL, s.data, s.size, &steady, &err));
    assert_ok(throng_run_load(scene, NULL, s.data, s.size, &resumed, &err));
    for (int leg = 0; leg < 10; leg++) {
        free(s.data);
        s = save(resumed);
        throng_run_destroy(resumed);
        assert_ok(throng_run_load(scene, NULL, s.data, s.size, &resumed, &err));
        assert_int_equal(run_for(resumed, 50).left, run_for(steady, 50).left);
        assert_int_equal(throng_world_hash(throng_run_world(resumed)),
                         throng_world_hash(throng_run_world(steady)));
    }
    assert_int_equal(run_for(steady, 0).left, 12);
    free(s.data);
    throng_run_destroy(steady);
    throng_run_destroy(resumed);
    throng_scene_destroy(scene);
}

static void test_a_version_3_snapshot_keeps_its_models_and_masses(void **state) {
    (void)state;
    snapshot s;
    s.data = (uint8_t *)read_file(SAMPLES "models3.bin", &s.size);
    throng_scene *scene = load_file(SAMPLES "models3.yaml", NULL);
    throng_run *run;
    assert_ok(throng_run_load(scene, NULL, s.data, s.size, &run, &err));
    throng_person people[3];
    assert_int_equal(throng_world_read(throng_run_world(run), people, 3, sizeof *people), 3);
    for (const throng_person *p = people; p < people + 3; p++) {
        throng_model model;
        double mass;
        assert_ok(throng_person_read_model(throng_run_world(run), p->id, &model, &mass, &err));
        assert_int_equal(model, THRONG_ORCA + p->serial);
        assert_true(mass == 50.5 * p->serial);
    }
    assert_int_equal(run_for(run, UINT64_MAX).left, 3);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    free(s.data);
}

static void test_saving_stays_inside_a_buffer_that_is_too_small(void **state) {
    (void)state;
    throng_scene *scene = load_file(sample_scene, NULL);
    throng_run *run;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    snapshot s = save(run);
    for (size_t room = 0; room < s.size; room += 13) {
        memset(s.data, 0xa5, s.size);
        assert_int_equal(throng_run_save(run, s.data, room), s.size);
        for (size_t i = room; i < s.size; i++) assert_int_equal(s.data[i], 0xa5);
    }
    free(s.data);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
}

static void assert_not_loaded(const throng_scene *scene, snapshot s, const char *part) {
    throng_run *run;
    throng_error err;
    assert_int_equal(throng_run_load(scene, NULL, s.data, s.size, &run, &err), THRONG_BAD_INPUT);
    assert_contains(err.message, part);
    assert_null(run);
}

static void test_a_cut_off_or_damaged_snapshot_is_refused(void **state) {
    (void)state;
    throng_scene *scene = load_file(sample_scene, NULL);
    snapshot s = save_after(scene, 50);
    for (size_t at = 0; at < s.size; at += at < 200 ? 1 : 11) {
        assert_not_loaded(scene, (snapshot){s.data, at}, at ? "cut off" : "not a snapshot");
        s.data[at] ^= 1 << at % 8;
        assert_not_loaded(scene, s, "snapshot");
        s.data[at] ^= 1 << at % 8;
    }
    s.data[8] = 2;
    throng_seal_end(&(throng_codec){.out = s.data, .size = s.size, .at = s.size - 8});
    assert_not_loaded(scene, s, "format version 2; this throng reads up to 1");
    free(s.data);
    throng_scene_destroy(scene);
}

static void test_a_snapshot_of_another_scene_is_refused(void **state) {
    (void)state;
    static const char *const changes[][2] = {
        {"seed=6", "differs in its seed; expected the scene, seed (5)"},
        {"dt=0.05", "dt or steering"},
        {"steering.model=orca", "dt or steering"},
        {"steering.relaxation=1", "dt or steering"},
        {"crowds.0.model=vision", "crowds"},
        {"links.lift.seconds=7", "another place"},
        {"place.storeys.first.walkable.2=17", "another place"},
        {"crowds.0.count=12", "crowds"},
        {"crowds.1.rate.1.0=19.5", "crowds"},
        {"areas.north.area.1=7", "crowds"},
        {"crowds.3.delay=13", "crowds"},
        {"events.1.at=26", "barriers or events"},
        {"barriers.more=[1, 1, 2, 2]", "barriers or events"}};
    throng_scene *scene = load_file(sample_scene, NULL);
    snapshot s = save_after(scene, 5);
    for (size_t i = 0; i < LENGTH(changes); i++) {
        throng_scene *other = load_file(sample_scene, LIST(changes[i][0]));
        assert_not_loaded(other, s, changes[i][1]);
        throng_scene_destroy(other);
    }
    free(s.data);
    throng_scene_destroy(scene);
}

// ---- From the command ----

static void assert_same_run(const char *summary, const char *other) {
    json_t *a = read_json(summary), *b = read_json(other);
    static const char *const keys[] = {"state_hash", "steps", "spawned", "left", "not_entered"};
    for (size_t i = 0; i < LENGTH(keys); i++)
        assert_true(json_equal(json_object_get(a, keys[i]), json_object_get(b, keys[i])));
    assert_true(number_in(a, "remaining") > 0); // An empty world has little to hash.
    json_decref(a);
    json_decref(b);
}

// A fiftieth of the people and a tenth of the steps of the figure in docs/command.md.
static void test_a_new_process_resumes_a_crowd_with_a_spawner(void **state) {
    (void)state;
    write_text("scene.yaml",
               "place: {walkable: [0, 0, 28, 28]}\nduration: 20\ncrowds:\n"
               "- {count: 400, route: wander}\n"
               "- {count: 999, start: [0, 0, 2, 28], rate: 9, route: [[12, 0, 13, 28]]}");
    assert_succeeds(throng("run", "scene.yaml", "--summary", "whole.json", "--threads", "1"));
    assert_succeeds(throng("run", "scene.yaml", "--set", "duration=10", "--save", "half"));
    assert_succeeds(throng("run", "scene.yaml", "--resume", "half", "--summary", "rest.json",
                           "--threads", "3", "--simd", "plain"));
    assert_same_run("whole.json", "rest.json");
}

static void test_the_trajectories_of_a_resumed_run_follow_on(void **state) {
    (void)state;
    static const char *const samples[] = {"0.1", "0.25", "0.04"};
    for (size_t i = 0; i < LENGTH(samples); i++) {
// These end before the scene's last event, and warn of that.
#define RUN(...)                                                                                   \
    assert_int_equal(throng("run", sample_scene, "--sample", samples[i], __VA_ARGS__).status, 0)
        RUN("--set", "duration=6", "--trajectories", "whole.csv", "--save", "s", "--save-at",
            "3.2");
        RUN("--set", "duration=3.2", "--trajectories", "first.csv");
        RUN("--set", "duration=6", "--trajectories", "rest.csv", "--resume", "s");
        size_t size;
        char *whole = read_file("whole.csv", NULL), *first = read_file("first.csv", &size);
        char *rest = read_file("rest.csv", NULL);
        assert_memory_equal(whole, first, size);
        assert_string_equal(whole + size, rest + strcspn(rest, "\n") + 1);
        free(whole);
        free(first);
        free(rest);
    }
}

static void test_an_interrupt_saves(void **state) {
    (void)state;
    write_text("scene.yaml", ROOM "duration: 1e6\ncrowds: [{count: 60, route: wander}]\n");
    process running = process_start((conditions){0}, LIST(throng_program, "run", "scene.yaml",
                                                          "--save", "s", "--trajectories", "-"));
    assert_int_not_equal(fgetc(running.out), EOF);
    assert_int_equal(kill(running.id, SIGINT), 0);
    while (fgetc(running.out) != EOF) continue;
    assert_fails(process_finish(running), 1, "throng run: ", "interrupted");

    json_t *report = parse_json(throng("check", "s", "--json").out);
    assert_true(number_in(report, "remaining") == 60 && number_in(report, "steps") > 0);
    char later[64];
    (void)snprintf(later, sizeof later, "duration=%.1f",
                   number_in(report, "simulated_seconds") + 2);
    json_decref(report);
    assert_succeeds(throng("run", "scene.yaml", "--set", later, "--summary", "whole.json"));
    assert_succeeds(throng("run", "scene.yaml", "--set", later, "--summary", "rest.json",
                           "--resume", "s", "--save", "s"));
    assert_same_run("whole.json", "rest.json");
}

static void test_the_command_refuses_a_bad_snapshot_with_status_2(void **state) {
    (void)state;
    size_t size;
    char *data = read_file(sample_snapshot, &size);
    write_bytes("good", data, size);
    write_bytes("cut", data, size / 2);
    data[size / 2] ^= 1;
    write_bytes("bent", data, size);
    write_text("text", "hello\n");
    free(data);
    static const char *const faults[][2] = {{"cut", "cut off"},
                                            {"bent", "damaged"},
                                            {"text", "not a snapshot"},
                                            {"gone", "cannot open"}};
    for (size_t i = 0; i < LENGTH(faults); i++) {
        const char *path = faults[i][0];
        assert_fails(throng("run", sample_scene, "--resume", path, "--summary", "a.json"), 2, path,
                     faults[i][1]);
        if (i < 2) assert_fails(throng("check", path), 2, path, faults[i][1]);
    }
#define RESUME(...) throng("run", sample_scene, "--resume", "good", __VA_ARGS__)
    assert_fails(RESUME("--seed", "1"), 2, "good: ", "a different scene");
    assert_fails(RESUME("--save", "s", "--save-at", "3"), 2, "good: ", "expected 9 or later");
    assert_fails(RESUME("--save-at", "30"), 2, "throng run: ", "expected --save F too");
    assert_fails(RESUME("--summary", "good"), 2, "good: ", "would overwrite the snapshot");
    assert_fails(throng("run", "good"), 2, "good: ", "after --resume");
    assert_contains(throng("check", "good").out,
                    "18 entered, 0 left, 18 remaining, 3 yet to enter");
    assert_files("bent cut good text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_run_that_is_resumed_again_and_again_never_strays),
        sandbox_test(test_a_version_1_snapshot_loads_whole_and_runs_to_the_end),
        sandbox_test(test_a_version_2_snapshot_keeps_its_focus_on_a_person),
        sandbox_test(test_a_version_3_snapshot_keeps_its_flow),
        sandbox_test(test_a_version_3_snapshot_keeps_its_voronoi_search),
        sandbox_test(test_a_version_3_snapshot_keeps_its_models_and_masses),
        sandbox_test(test_saving_stays_inside_a_buffer_that_is_too_small),
        sandbox_test(test_a_cut_off_or_damaged_snapshot_is_refused),
        sandbox_test(test_a_snapshot_of_another_scene_is_refused),
        sandbox_test(test_a_new_process_resumes_a_crowd_with_a_spawner),
        sandbox_test(test_the_trajectories_of_a_resumed_run_follow_on),
        sandbox_test(test_an_interrupt_saves),
        sandbox_test(test_the_command_refuses_a_bad_snapshot_with_status_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
