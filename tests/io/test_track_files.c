// Trajectories written for PeTrack and JuPedSim, and read back.
#include <sqlite3.h>
#include <string.h>

#include "base/memory.h"
#include "formats/ground_wkt.h"
#include "process.h"
#include "scene/scene.h"

// In a survey's coordinates, with a pillar.
#define WALK                                                                                       \
    "duration: 4\n"                                                                                \
    "place: {walkable: [500000, 6000000, 500010, 6000010], "                                       \
    "obstacles: [[500004, 6000004, 500005, 6000005]]}\n"                                           \
    "crowds: [{count: 5, route: wander}]\n"

static const throng_recording *recording_of(const throng_scene *scene) {
    return &scene->replay.playbacks->recording;
}

static void assert_answer(const char *path, const char *question, const char *answer) {
    sqlite3 *base;
    sqlite3_stmt *query;
    assert_int_equal(sqlite3_open_v2(path, &base, SQLITE_OPEN_READONLY, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_prepare_v2(base, question, -1, &query, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    assert_string_equal((const char *)sqlite3_column_text(query, 0), answer);
    sqlite3_finalize(query);
    sqlite3_close(base);
}

static void test_all_three_formats_read_back_alike(void **state) {
    (void)state;
    static const char *const names[] = {"run.csv", "run.txt", "run.sqlite"};
    throng_scene *scenes[3];
    write_text("scene.yaml", WALK);
    for (int i = 0; i < 3; i++) {
        assert_succeeds(
            throng("run", "scene.yaml", "--sample", "0.25", "--trajectories", names[i]));
        scenes[i] = load_file(names[i], NULL);
        const throng_recording *r = recording_of(scenes[i]), *csv = recording_of(scenes[0]);
        assert_true(r->frame_rate == 4 && r->fix_count == 5 * 17 && r->is_exact);
        assert_null(info_of(scenes[i]).warnings[0]);
        for (uint32_t k = 0; k < r->fix_count; k++) {
            assert_true(r->fixes[k].id == csv->fixes[k].id);
            assert_true(r->fixes[k].time == csv->fixes[k].time);
            assert_between(throng_fix_distance(&r->fixes[k], &csv->fixes[k]), 0, 1e-4);
        }
    }
    for (int i = 0; i < 3; i++) throng_scene_destroy(scenes[i]);
    assert_between(area_of("run.sqlite", NULL), 99, 99);
    assert_answer("run.sqlite", "PRAGMA integrity_check", "ok");
    assert_answer("run.sqlite", "SELECT value FROM metadata WHERE key = 'version'", "2");
    assert_answer("run.sqlite", "SELECT count(*) FROM frame_data, geometry ON hash = geometry_hash",
                  "17");
    assert_files("run.csv run.sqlite run.txt scene.yaml");
}

static void test_a_resumed_run_goes_on_with_the_next_frame(void **state) {
    (void)state;
    write_text("scene.yaml", WALK);
    assert_succeeds(throng("run", "scene.yaml", "--save", "saved", "--save-at", "2",
                           "--trajectories", "all.txt"));
    assert_succeeds(throng("run", "scene.yaml", "--resume", "saved", "--trajectories", "end.txt"));
    assert_succeeds(throng("run", "scene.yaml", "--resume", "saved", "--trajectories", "e.sqlite"));
    char *all = read_file("all.txt", NULL), *end = read_file("end.txt", NULL);
    assert_string_equal(strstr(all, "\n1\t21\t"), strstr(end, "z/m\n") + 3);
    assert_answer("e.sqlite", "SELECT min(frame) || ' ' || count(*) FROM trajectory_data",
                  "21 100");
    free(all);
    free(end);
}

static void test_a_full_disk_leaves_the_old_database(void **state) {
    (void)state;
    write_text("scene.yaml", WALK);
    write_text("run.sqlite", "old");
    assert_fails(throng_with((conditions){.file_limit = 10000}, "run", "scene.yaml",
                             "--trajectories", "run.sqlite"),
                 1, "run.sqlite: ", "cannot write it: File too large");
    char *text = read_file("run.sqlite", NULL);
    assert_string_equal(text, "old");
    free(text);
    assert_files("run.sqlite scene.yaml");
}

static void test_one_storey_can_be_written_alone(void **state) {
    (void)state;
    write_text("scene.yaml", "duration: 1\n"
                             "place: {storeys: {low: {walkable: [0, 0, 20, 6], z: 0}, "
                             "high: {walkable: [14, 0, 20, 6], z: 3}}}\n"
                             "links: {main: {from: [8, 3, 0], to: [14, 3, 3], width: 2}}\n"
                             "crowds: [{at: [[1, 1, 0], [16, 1, 3]]}]\n");
    outcome both = throng("run", "scene.yaml", "--trajectories", "both.sqlite");
    assert_located(both.err, "both.sqlite: warning: ", "--storey NAME");
    assert_answer("both.sqlite", "SELECT count(DISTINCT id) FROM trajectory_data", "2");
    assert_succeeds(throng("run", "scene.yaml", "--trajectories", "a.sqlite", "--storey", "high"));
    assert_answer("a.sqlite", "SELECT group_concat(DISTINCT id) FROM trajectory_data", "2");
    assert_between(area_of("a.sqlite", NULL), 36 + 11.9, 36 + 12.1); // With the stair.
    assert_fails(throng("run", "scene.yaml", "--trajectories", "b.txt", "--storey", "roof"), 2,
                 "throng run", "low or high");
    assert_fails(throng("run", "scene.yaml", "--storey", "low"), 2, "throng run", "--trajectories");
}

// An island in a lake, with a pond of its own; and holes that touch each other and the shore.
static void test_nested_and_touching_rings_keep_their_ground(void **state) {
    (void)state;
    throng_scene *scene = load_text(
        "place: {walkable: 'MULTIPOLYGON (((0 0, 20 0, 20 20, 0 20, 0 0), (2 2, 12 2, 12 12, 2 12, "
        "2 2), (12 12, 14 12, 14 14, 12 14, 12 12), (20 5, 18 6, 18 4, 20 5)), ((4 4, 10 4, 10 10, "
        "4 10, 4 4), (5 5, 6 5, 6 6, 5 6, 5 5)))'}",
        NULL);
    char *wkt;
    throng_box bounds;
    assert_ok(throng_ground_wkt(scene->place, 0, &wkt, &bounds, &err));
    write_text("ground.wkt", wkt);
    assert_between(area_of("ground.wkt", NULL), 329, 329);
    assert_true(bounds.x0 == 0 && bounds.y1 == 20);
    throng_release(NULL, wkt);
    throng_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_all_three_formats_read_back_alike),
        sandbox_test(test_a_resumed_run_goes_on_with_the_next_frame),
        sandbox_test(test_a_full_disk_leaves_the_old_database),
        sandbox_test(test_one_storey_can_be_written_alone),
        sandbox_test(test_nested_and_touching_rings_keep_their_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
