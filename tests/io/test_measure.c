// Measurements, on crowds whose answers are known.
#include <math.h>
#include <string.h>

#include "measure/measure.h"
#include "process.h"
#include "rehearsal.h"

#define assert_near(value, expected, slack)                                                        \
    assert_between(value, (expected) - (slack), (expected) + (slack))
#define HALL                                                                                       \
    "place: {walkable: [0, 0, 16, 8], obstacles: [[10, 0, 10.2, 3.6], [10, 4.4, 10.2, 8]]}\n"      \
    "areas: {out: [15, 0, 16, 8]}\n"
#define QUEUE                                                                                      \
    HALL "crowds: [{count: 80, start: [2, 0, 9, 8], route: [out]}]\n"                              \
         "measure: {lines: {door: [10, 3, 10, 5]}, areas: {front: [8, 3, 10, 5]}, "                \
         "density_limit: 2.5}\n"

// It takes the scene, so the results must outlive that.
static throng_measurements *measure_in_order(throng_scene *scene, bool reverses) {
    static throng_person people[512], turned[512];
    throng_run *run;
    throng_measurer *measurer;
    throng_measurements *results;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    assert_ok(throng_measurer_create(scene, true, &measurer, &err));
    for (throng_run_info now = {0}; !now.finished;) {
        uint32_t count =
            reverses ? throng_run_read(run, people, LENGTH(people), sizeof *people) : 0;
        for (uint32_t i = 0; i < count; i++) turned[i] = people[count - 1 - i];
        if (reverses) assert_ok(throng_measurer_add(measurer, turned, count, &err));
        else assert_ok(throng_measurer_add_run(measurer, run, &err));
        throng_run_describe(run, &now, sizeof now);
        if (!now.finished) assert_ok(throng_run_step(run, &err));
    }
    assert_ok(throng_measurer_finish(measurer, run, &results, &err));
    throng_measurer_destroy(measurer);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    return results;
}

static throng_measurements *measure(const char *text, const char *const *settings) {
    return measure_in_order(load_text(text, settings), false);
}

static double sum_of(const throng_measurements *r, const double *series) {
    double sum = 0;
    for (uint32_t i = 0; i < r->bin_count; i++) sum += series[i];
    return sum * r->interval;
}

// ---- Lines and areas ----

// Twenty people walk east at 1 m/s, one every 2 s. Each is at x = 5.25 between two ticks.
static void test_a_steady_file_has_its_flow_density_and_speed(void **state) {
    (void)state;
    FILE *file = fopen("run.txt", "w");
    assert_non_null(file);
    (void)fputs("# framerate: 1\n# id frame x/m y/m\n", file);
    for (int id = 1; id <= 20; id++)
        for (int x = 0; x <= 10; x++) (void)fprintf(file, "%d %d %d 5\n", id, 2 * id + x, x);
    assert_int_equal(fclose(file), 0);
    throng_measurements *r = measure(
        ROOM "crowds: [{recorded: run.txt}]\n"
             "measure:\n"
             "  interval: 2\n"
             "  lines: {a: [5.25, 4, 5.25, 6], back: {from: [7, 6], to: [7, 4], width: 0.5},\n"
             "          beside: [5, 5.1, 5, 9]}\n"
             "  areas: {steady: {area: [3.05, 4, 7.05, 6], during: a}, whole: [3.05, 4, 7.05, 6],\n"
             "          early: {area: [3.05, 4, 7.05, 6], during: [0, 4]}}\n",
        NULL);
    const throng_line_result *a = &r->lines[0], *back = &r->lines[1];
    assert_true(a->to_right == 20 && a->to_left == 0 && back->to_left == 20);
    assert_near(a->passage.first, 7.25, 1e-3);
    assert_near(a->passage.median, 25.25, 1e-3);
    assert_near(a->passage.p95, 43.25, 1e-3);
    assert_near(a->passage.t10, 9.25, 1e-3);
    assert_near(a->passage.flow, 0.5, 1e-4);
    assert_near(a->specific_flow, 0.25, 1e-4);
    assert_near(back->specific_flow, 1, 1e-4);
    assert_near(a->flows[10], 0.5, 0);
    assert_near(sum_of(r, a->flows), 20, 1e-9);
    assert_true(back->repeats == 0 && r->lines[2].passage.count == 0);
    assert_true(isnan(r->lines[2].passage.flow));

    assert_near(r->areas[0].mean_density, 0.25, 1e-4);
    assert_near(r->areas[0].mean_speed, 1, 1e-3);
    assert_near(r->areas[0].peak_density, 0.25, 1e-4);
    assert_near(r->areas[0].densities[10], 0.25, 1e-4);
    assert_near(r->areas[1].mean_density, 20 * 4 / 42.0 / 8, 1e-4);
    assert_true(r->areas[2].mean_density == 0 && isnan(r->areas[2].mean_speed));
    assert_near(r->all.clearing_time, 50, 1e-9);
    assert_int_equal(r->jam_count, 0);
    throng_measurements_destroy(r);
}

static void test_somebody_who_comes_back_is_counted_once(void **state) {
    (void)state;
    throng_measurements *r = measure(ROOM "crowds: [{at: [[1, 5]], route: [[9, 5], [1, 5]]}]\n"
                                          "measure: {lines: {a: [5, 0, 5, 10]}}",
                                     NULL);
    assert_true(r->lines->to_right == 1 && r->lines->to_left == 0 && r->lines->repeats == 1);
    assert_string_equal(r->exits->name, "exit 1");
    throng_measurements_destroy(r);
}

static void test_storeys_are_measured_apart(void **state) {
    (void)state;
    throng_measurements *r = measure(
        "place: {storeys: {low: {walkable: [0, 0, 20, 6], z: 0}, high: {walkable: [0, 0, 20, 6], "
        "z: 3}}}\n"
        "links: {main: {from: [8, 3, 0], to: [14, 3, 3]}}\n"
        "areas: {east: [19, 0, 20, 6]}\n"
        "crowds: [{count: 5, start: [0, 0, 4, 6], route: [{area: east, storey: high}]},\n"
        "         {count: 3, start: [0, 0, 4, 6], route: [east]}]\n"
        "measure:\n"
        "  lines: {low: [17, 0, 17, 6], high: {from: [17, 0], to: [17, 6], storey: high},\n"
        "          stair: [9, 2.4, 9, 3.6]}\n"
        "  areas: {low: [0, 0, 4, 6], high: {area: [0, 0, 4, 6], storey: high}}\n",
        NULL);
    assert_int_equal(r->lines[0].passage.count, 3);
    assert_int_equal(r->lines[1].passage.count, 5);
    assert_int_equal(r->lines[2].passage.count, 5);
    assert_near(r->areas[0].peak_density, 8 / 24.0, 1e-6);
    assert_near(r->areas[1].peak_density, 0, 0);
    assert_string_equal(r->exits[0].name, "east (high)");
    assert_true(r->exits[0].passage.count == 5 && r->exits[1].passage.count == 3);
    assert_true(r->maps[1].count && r->maps[1].cells->column >= 10);
    throng_measurements_destroy(r);
}

// ---- Densities and jams ----

// A square of people, four to a square metre, stands on a site 10 km wide.
static void test_a_map_has_only_the_ground_that_is_used(void **state) {
    (void)state;
    char text[4096] = "duration: 10\nplace: {walkable: [-5000, -5000, 5000, 5000]}\n"
                      "measure: {density_limit: 3.5}\ncrowds: [{radius: 0.2, at: [";
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++)
            (void)snprintf(text + strlen(text), 32, "[%g, %g]%s", column * 0.5 - 1.75,
                           row * 0.5 - 1.75, row + column < 14 ? "," : "]}]");
    throng_measurements *r = measure(text, NULL);
    assert_int_equal(r->maps->count, 36);
    const throng_map_cell *corner = r->maps->cells, *middle = corner + 14;
    assert_true(corner->column == -3 && corner->row == -3 && corner->level == 'A');
    assert_true(middle->column == -1 && middle->row == -1 && middle->level == 'F');
    assert_true(corner->peak == 0.25F && middle->mean == 4 && middle->seconds_above == 10);
    assert_int_equal(r->exposure.count, 16);
    assert_near(r->exposure.person_seconds, 160, 1e-9);
    assert_int_equal(r->jam_count, 0); // Nobody wants to go anywhere.
    assert_true(r->reason_counts[THRONG_NO_END] == 64 && r->all.overdue == 0);
    throng_measurements_destroy(r);
    static const double densities[] = {0.3, 0.32, 0.44, 0.73, 1.09, 2.16};
    for (int i = 0; i < 6; i++) assert_int_equal(throng_level_of_service(densities[i]), 'A' + i);
}

static void test_a_narrow_door_has_one_jam_in_any_order(void **state) {
    (void)state;
    throng_measurements *r = measure(QUEUE, NULL);
    assert_int_equal(r->jam_count, 1);
    assert_string_equal(r->jams->near, "door");
    assert_between(r->jams->distance, 0.5, 3);
    assert_between(r->jams->most_people, 30, 80);
    assert_between(r->jams->from, 3, 10);
    assert_between(r->jams->to, r->lines->passage.median, r->lines->passage.last);
    assert_true(r->exposure.count > 30 && r->areas->seconds_above > 10);
    assert_near(r->all.clearing_time, r->seconds, 0);
    for (uint32_t i = 0; i < r->bin_count; i++) assert_near(r->inside[i] + r->arrived[i], 80, 0);
    assert_near(sum_of(r, r->exits->flows), 80, 1e-9);

    throng_measurements *again = measure_in_order(load_text(QUEUE, NULL), true);
    json_t *one = throng_measurements_json(r), *other = throng_measurements_json(again);
    assert_true(json_equal(one, other));
    json_decref(one);
    json_decref(other);
    throng_measurements_destroy(again);
    throng_measurements_destroy(r);
}

// ---- Those who never arrive ----

static void test_everybody_who_never_arrives_has_a_reason(void **state) {
    (void)state;
    throng_measurements *r =
        measure("duration: 12\n"
                "place: {walkable: [0, 0, 40, 20], obstacles: [[0, 4, 40, 5], [0, 9, 36, 10]]}\n"
                "areas: {out: [39, 5, 40, 20]}\n"
                "barriers: {decoy: {area: [3, 5, 3.2, 9], closed: true},\n"
                "           gate: {area: [20, 5, 20.2, 9], closed: true}}\n"
                "crowds:\n"
                "  - {at: [[1, 1]], route: [out]}\n"
                "  - {at: [[4, 7]], route: [out]}\n"
                "  - {at: [[30, 7]], route: [[10, 7], out]}\n"
                "  - {at: [[1, 15]], route: [out]}\n"
                "  - {at: [[5, 18]], route: [out], delay: 100}\n"
                "  - {at: [[10, 11]]}\n"
                "  - {at: [[35, 15]], route: [out], then: stay}\n"
                "  - {count: 2, rate: 0.01, start: [0, 18, 2, 20], route: [out]}\n",
                NULL);
    static const throng_reason reasons[] = {THRONG_NO_WAY,     THRONG_SHUT_IN,    THRONG_SHUT_IN,
                                            THRONG_ON_THE_WAY, THRONG_ON_THE_WAY, THRONG_NO_END,
                                            THRONG_ON_THE_WAY, THRONG_NOT_ENTERED};
    assert_int_equal(r->straggler_count, LENGTH(reasons));
    for (uint32_t i = 0; i < LENGTH(reasons); i++)
        assert_int_equal(r->stragglers[i].reason, reasons[i]);
    assert_string_equal(r->stragglers[1].barrier, "gate"); // The decoy is nearer.
    assert_string_equal(r->stragglers[2].barrier, "gate");
    assert_true(r->all.people == 9 && r->all.overdue == 7 && isnan(r->all.clearing_time));
    assert_between(r->crowds[6].clearing_time, 2, 8);
    throng_measurements_destroy(r);

    r = measure(QUEUE, LIST("duration=15"));
    assert_true(r->reason_counts[THRONG_JAMMED] > 30 && r->reason_counts[THRONG_ON_THE_WAY] > 0);
    throng_measurements_destroy(r);
}

// Its visitors have no route that ends, and stop at stands on their way.
static void test_a_machine_that_has_people_leave_gives_them_exits(void **state) {
    (void)state;
    throng_scene *scene = load_file(EXAMPLES "alarm.yaml",
                                    LIST("duration=45", "crowds.0.count=100", "crowds.1.count=20"));
    throng_measurements *r = measure_in_order(scene, false);
    assert_int_equal(r->exit_count, 2);
    assert_string_equal(r->exits[0].name, "north_door");
    assert_true(r->exits[0].passage.count > 0 && r->all.overdue > 0);
    assert_int_equal(r->exits[0].passage.count + r->exits[1].passage.count + r->all.overdue, 120);
    assert_true(isnan(r->all.clearing_time));
    throng_measurements_destroy(r);
}

// ---- Scenes and the command ----

static void test_bad_keys_are_refused_where_they_stand(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{lines: {a: [1, 1, 1, 1]}}", "the line 'a' is 0 m long"},
        {"{lines: {a: [1, 1, 2]}}", "each [x0, y0, x1, y1]"},
        {"{lines: {a: {from: [1, 1]}}}", "lacks an end"},
        {"{lines: {a: {from: [1, 1], to: [2, 2], storey: roof}}}", "unknown storey 'roof'"},
        {"{lines: [[1, 1, 2, 2]]}", "expected names and lines"},
        {"{lines: {a: [1, 1, 2, 2]}, areas: {b: {area: [1, 1, 2, 2], during: c}}}", "unknown line"},
        {"{areas: {b: {area: [1, 1, 2, 2], during: [5, 2]}}}", "rising seconds"},
        {"{areas: {b: {during: [1, 2]}}}", "expected the key area"},
        {"{areas: {b: [1, 1]}}", "a list of 2"},
        {"{cell: 0}", "from 0.5 to 10"},
        {"{line: {}}", "did you mean 'lines'"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, ROOM "measure: %s\n", cases[i][0]);
        write_text("scene.yaml", text);
        assert_refused("scene.yaml", NULL, "scene.yaml:2: ", cases[i][1]);
    }
    throng_scene *scene = load_text(ROOM "measure: {lines: {mm: [4000, 0, 4000, 900]}}", NULL);
    assert_located(info_of(scene).warnings[0], "scene.yaml:2: ", "'mm' will measure nobody");
    throng_scene_destroy(scene);
}

static void test_the_command_writes_both_files_and_names_stay_text(void **state) {
    (void)state;
    write_text("scene.yaml",
               HALL "crowds: [{name: '@a', count: 6, start: [7, 0, 9, 8], route: [out]}]\n");
    outcome result = throng("run", "scene.yaml", "--measurements", "m.json");
    assert_succeeds(result);
    assert_contains(result.out, "Exit out: 6 arrived, first ");
    json_t *json = read_json("m.json");
    assert_near(number_in(json_array_get(json_object_get(json, "exits"), 0), "arrived"), 6, 0);
    assert_near(number_in(json_object_get(json, "all"), "clearing_time"),
                number_in(json, "seconds"), 0);
    json_decref(json);

    assert_succeeds(throng("run", "scene.yaml", "--measurements", "m.csv", "--save", "saved",
                           "--set", "measure={maps: true, lines: {'=1+\"1\",': [10, 3, 10, 5]}}"));
    char *table = read_file("m.csv", NULL);
    assert_contains(table, "\nline,\"'=1+\"\"1\"\",\",crossed,6,people,,,,,\n");
    assert_contains(table, "\ncrowd,\"'@a\",arrival,6,people,");
    assert_contains(table, "\ncell,\"A\",mean,");
    free(table);
    assert_fails(throng("run", "scene.yaml", "--measurements", "m.xlsx"), 2, "throng run",
                 ".json or .csv");
    assert_fails(throng("run", "scene.yaml", "--measurements", "n.csv", "--resume", "saved"), 2,
                 "throng run", "without --resume");
    assert_files("m.csv m.json saved scene.yaml");
}

// ---- Real people ----

enum { FPS = 1, CROSSED = 4, PLUS, MINUS, WIDTH, LINE, AREA = 12, T10 = 16, T90, FLOW };
enum { SPECIFIC_FLOW = FLOW + 1, DENSITY, SPEED, COLUMNS };

static void check_experiment(char *row) {
    char *cell = strchr(row, ','), path[200], rate[64], gauges[400];
    double v[COLUMNS];
    (void)snprintf(path, sizeof path, "trajectories/%.*s.txt", (int)(cell - row), row);
    for (int i = 1; i < COLUMNS; i++, cell = strchr(cell + 1, ',')) v[i] = strtod(cell + 1, NULL);
    (void)snprintf(rate, sizeof rate, "crowds.0.frame_rate=%g", v[FPS]);
    (void)snprintf(gauges, sizeof gauges,
                   "measure={lines: {a: {from: [%g, %g], to: [%g, %g], width: %g}}, "
                   "areas: {b: {area: [%g, %g, %g, %g], during: a}}}",
                   v[LINE], v[LINE + 1], v[LINE + 2], v[LINE + 3], v[WIDTH], v[AREA], v[AREA + 1],
                   v[AREA + 2], v[AREA + 3]);
    throng_measurements *r =
        measure_in_order(load_file(shared_file(path), LIST(rate, gauges)), false);
    const throng_line_result *line = r->lines;
    assert_near(line->passage.count, v[CROSSED], 0);
    assert_near(line->to_left, v[line->from.y == line->to.y ? PLUS : MINUS], 0);
    const double ours[] = {line->passage.t10,   line->passage.t90,      line->passage.flow,
                           line->specific_flow, r->areas->mean_density, r->areas->mean_speed};
    for (int i = T10; i < COLUMNS; i++) assert_between(ours[i - T10] / v[i], 0.98, 1.02);
    throng_measurements_destroy(r);
}

static void test_experiments_measure_as_published(void **state) {
    (void)state;
    const char *path = shared_file("trajectories/measured.csv");
    if (!path) skip();
    char *table = read_file(path, NULL);
    int count = 0;
    for (char *row = strchr(table, '\n'); row && row[1]; row = strchr(row + 1, '\n'), count++)
        check_experiment(row + 1);
    assert_int_equal(count, 8);
    free(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_steady_file_has_its_flow_density_and_speed),
        sandbox_test(test_somebody_who_comes_back_is_counted_once),
        sandbox_test(test_storeys_are_measured_apart),
        sandbox_test(test_a_map_has_only_the_ground_that_is_used),
        sandbox_test(test_a_narrow_door_has_one_jam_in_any_order),
        sandbox_test(test_everybody_who_never_arrives_has_a_reason),
        sandbox_test(test_a_machine_that_has_people_leave_gives_them_exits),
        sandbox_test(test_bad_keys_are_refused_where_they_stand),
        sandbox_test(test_the_command_writes_both_files_and_names_stay_text),
        sandbox_test(test_experiments_measure_as_published),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
