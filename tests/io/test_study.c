// throng study: its statistics, its variants, its journal, and the text of its report.
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "../../app/sha256.h"
#include "../../app/statistics.h"
#include "process.h"

// Everybody starts nearer the west end.
#define CORRIDOR                                                                                   \
    "duration: 30\nplace: {walkable: [0, 0, 8, 2]}\n"                                              \
    "areas: {west: [0, 0, 0.5, 2], east: [7.5, 0, 8, 2]}\n"                                        \
    "barriers: {gate: {area: [5, 0, 5.2, 2]}}\n"
#define CHOOSERS "crowds: [{count: 4, start: [1, 0, 3, 2], route: [{any: [west, east]}]}]\n"

#define assert_near(value, wanted, within)                                                         \
    assert_between(value, (wanted) - (within), (wanted) + (within))

static json_t *summary_of(outcome got) {
    assert_succeeds(got);
    return read_json("out.json");
}
#define study(...) summary_of(throng("study", "hall.yaml", "--summary", "out.json", __VA_ARGS__))

static json_t *variant_in(const json_t *summary, size_t index) {
    return json_array_get(json_object_get(summary, "variants"), index);
}

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_t *figure_in(const json_t *summary, size_t variant, const char *name,
                         const char *quantity) {
    size_t index;
    json_t *figure;
    json_array_foreach(json_object_get(variant_in(summary, variant), "figures"), index, figure) {
        if (!strcmp(text_in(figure, "name"), name) &&
            !strcmp(text_in(figure, "quantity"), quantity))
            return figure;
    }
    return NULL;
}

static void assert_file_has(const char *path, const char *part) {
    char *text = read_file(path, NULL);
    assert_contains(text, part);
    free(text);
}

static void test_statistics_match_the_tables(void **state) {
    (void)state;
    static const double t[][2] = {
        {1, 12.7062}, {2, 4.3027}, {5, 2.5706}, {29, 2.0452}, {120, 1.9799}};
    for (size_t i = 0; i < LENGTH(t); i++)
        assert_near(student_95((uint32_t)t[i][0]), t[i][1], 1e-4);

    estimate e = estimate_of((double[]){9, 2, 4, NAN, 4, 4, 5, 5, 7}, 9);
    assert_int_equal(e.count, 8);
    assert_near(e.mean, 5, 1e-12);
    assert_near(e.sd, 2.13809, 1e-5);
    assert_near(e.low, 3.21251, 1e-5);
    assert_near(e.high, 6.78749, 1e-5);
    assert_true(e.least == 2 && e.p95 == 9 && isnan(e.p95_low) && isnan(e.p95_high));

    // Of 100 values, fewer than 90 are under the percentile 1.1% of the time, and all 0.6%.
    double ranks[1000];
    for (int i = 0; i < 1000; i++) ranks[i] = i + 1;
    e = estimate_of(ranks, 100);
    assert_true(e.p95 == 95 && e.p95_low == 90 && e.p95_high == 100);
    e = estimate_of(ranks, 1000);
    assert_true(e.p95 == 950 && e.p95_low == 936 && e.p95_high == 964);
    assert_true(isnan(estimate_of(ranks, FEWEST_FOR_PERCENTILE_INTERVAL - 1).p95_high));
    assert_false(isnan(estimate_of(ranks, FEWEST_FOR_PERCENTILE_INTERVAL).p95_high));

    ranks[0] = INFINITY;
    e = estimate_of(ranks, 20);
    assert_true(e.unfinished == 1 && isnan(e.mean) && isnan(e.low) && e.p95 == 20 && isinf(e.most));
}

static void test_digests_are_those_of_the_standard(void **state) {
    (void)state;
    write_text("two_blocks", "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq");
    digest got = digest_of_file("two_blocks");
    assert_string_equal(got.hex,
                        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
}

static void test_people_leave_a_shut_exit_for_another(void **state) {
    (void)state;
    write_text("hall.yaml", CORRIDOR CHOOSERS);
    json_t *got = study("--seeds", "3", "--shut", "west", "--threads", "1", "--runs", "runs.csv");
    assert_near(number_in(figure_in(got, 0, "west", "arrived"), "mean"), 4, 0);
    assert_near(number_in(figure_in(got, 1, "east", "arrived"), "mean"), 4, 0);
    assert_null(figure_in(got, 1, "west", "arrived"));

    json_t *open = figure_in(got, 0, "", "clearing_time"),
           *shut = figure_in(got, 1, "", "clearing_time");
    double changes[3];
    for (size_t i = 0; i < 3; i++)
        changes[i] = json_number_value(json_array_get(json_object_get(shut, "values"), i)) -
                     json_number_value(json_array_get(json_object_get(open, "values"), i));
    estimate paired = estimate_of(changes, 3);
    assert_true(paired.least > 1 && paired.sd > 0);
    assert_near(number_in(shut, "change_low"), paired.low, 1e-6);

    const char *hash =
        text_in(json_array_get(json_object_get(variant_in(got, 1), "runs"), 2), "state_hash");
    assert_contains(
        throng("run", "hall.yaml", "--set", "shut=west", "--seed", "3", "--summary", "-").out,
        hash);
    assert_file_has("runs.csv", hash);
    json_t *shared = study("--seeds", "3", "--shut", "west", "--threads", "4", "--journal", "none");
    assert_true(json_equal(got, shared));
    json_decref(shared);
    json_decref(got);
}

static void test_shut_takes_assigned_exits_barriers_and_links(void **state) {
    (void)state;
    write_text("hall.yaml",
               CORRIDOR "events: [{at: 1, open: gate}]\n"
                        "crowds: [{at: [[1, 1]], route: [west]}, {at: [[2, 1]], route: [east]}]\n");
    outcome got = throng("run", "hall.yaml", "--set", "shut=west", "--measurements", "/dev/null");
    assert_located(got.err, "hall.yaml:6: ", "names no other exit");
    assert_contains(got.out, "Exit east: 2 arrived");
    assert_contains(throng("run", "hall.yaml", "--set", "shut=gate").out, "1 left, 1 remaining");
    assert_refused("hall.yaml", LIST("shut=[west, east]"), "hall.yaml: --set", "nowhere to go");
    assert_refused("hall.yaml", LIST("shut=wets"), "hall.yaml: --set", "did you mean 'west'");

    write_text(
        "stair.yaml",
        "duration: 20\nlinks: {up: {from: [2, 1, 0], to: [4, 1, 1]}}\n"
        "place: {storeys: {a: {walkable: [0, 0, 6, 2]}, b: {walkable: [0, 0, 6, 2], z: 1}}}\n"
        "crowds: [{at: [[1, 1]], to: [[5, 1, 1]]}]\n");
    assert_contains(throng("run", "stair.yaml").out, "1 left");
    assert_contains(throng("run", "stair.yaml", "--set", "shut=up").out, "0 left");
}

static void test_runs_that_never_clear_are_not_averaged_away(void **state) {
    (void)state;
    write_text("hall.yaml", CORRIDOR CHOOSERS);
    outcome got = throng("study", "hall.yaml", "--seeds", "2", "--shut", "west, gate", "--set",
                         "duration=8", "--summary", "out.json", "--report", "out.html");
    assert_contains(got.out, "0/2    >8.0");
    assert_contains(
        got.out, "west and gate shut: 2 of 2 runs did not clear in 8 s. Seed 1 left 4; 4 shut in.");
    json_t *summary = summary_of(got), *time = figure_in(summary, 1, "", "clearing_time");
    assert_near(number_in(time, "unfinished"), 2, 0);
    for (const char *const *key = LIST("mean", "p95", "change"); *key; key++)
        assert_true(json_is_null(json_object_get(time, *key)));
    json_decref(summary);
    assert_file_has("out.html", "<b>did not clear</b>");
    assert_file_has("out.html", "<td>shut in by gate</td><td class=n>4</td><td>1, 2, 3, 4</td>");
}

static void test_a_file_names_variants_and_sweeps_a_key(void **state) {
    static const char sample[] = SAMPLES "variants_v1.yaml";
    (void)state;
    write_text("hall.yaml", CORRIDOR CHOOSERS);
    assert_contains(throng("check", sample).out, "a valid file of 4 variants");
    assert_fails(throng("study", sample), 2, sample, "after --variants");
    json_t *got = study("--variants", sample, "--variant", "Slow: crowds.0.speed=0.5; dt=0.05",
                        "--table", "table.csv");
    assert_near(number_in(got, "seeds"), 1, 0);
    assert_string_equal(text_in(variant_in(got, 3), "name"), "=Narrow, count 3");
    assert_string_equal(text_in(variant_in(got, 4), "name"), "Slow, count 2");
    assert_near(number_in(figure_in(got, 3, "east", "arrived"), "mean"), 3, 0);
    assert_true(number_in(figure_in(got, 4, "", "clearing_time"), "change") > 0.5);
    assert_file_has("table.csv",
                    "\n\"'=Narrow, count 2\",\"exit\",\"east\",\"arrived\",\"people\",1,0,2,");
    json_decref(got);
}

static void test_bad_requests_write_nothing(void **state) {
    (void)state;
    static const char *const files[][3] = {
        {"version: 2\n", "v.yaml:1: ", "the only version"},
        {"version: 1\nvariant: {}\n", "v.yaml:2: ", "did you mean 'variants'"},
        {"variants:\n  A: east\n", "v.yaml:2: ", "as in {shut: east"},
        {"seeds: 0\n", "v.yaml:1: ", "from 1 to 1000"},
        {"variants: {A: {seed: 4}}\n", "throng study: ", "share their seeds"},
        {"variants: {A: {shut: esat}}\n", "hall.yaml: --set shut=esat", "did you mean 'east'"},
    };
    write_text("hall.yaml", CORRIDOR CHOOSERS);
    for (size_t i = 0; i < LENGTH(files); i++) {
        write_text("v.yaml", files[i][0]);
        assert_fails(throng("study", "hall.yaml", "--variants", "v.yaml", "--report", "r.html"), 2,
                     files[i][1], files[i][2]);
    }
    assert_fails(throng("study", "hall.yaml", "--variant", "dt=1"), 2,
                 "throng study: ", "NAME: KEY");
    assert_fails(throng("study", "hall.yaml", "--journal", "hall.yaml"), 2,
                 "hall.yaml:1: ", "not the journal");
    assert_fails(throng("study", "hall.yaml", "--journal", "j", "--table", "j"), 2,
                 "j: ", "would overwrite");
    write_text("v.yaml", "{\"format\":\"throng study journal\",\"version\":2}\n");
    assert_fails(throng("study", "hall.yaml", "--journal", "v.yaml"), 2,
                 "v.yaml:1: ", "another version");
    assert_files("hall.yaml v.yaml");
    assert_file_has("hall.yaml", CHOOSERS);
}

static int lines_in_journal(void) {
    FILE *file = fopen("hall.journal", "r");
    int count = 0;
    for (int c; file && (c = fgetc(file)) != EOF;) count += c == '\n';
    if (file) (void)fclose(file);
    return count;
}

// It has far more seeds than it will be left to run.
static outcome stop_a_study(int signal_number, int lines) {
    process running = process_start(
        (conditions){0}, LIST(throng_program, "study", "hall.yaml", "--seeds", "1000", "--shut",
                              "west", "--threads", "1", "--table", "table.csv"));
    for (time_t start = time(NULL); lines_in_journal() < lines && time(NULL) < start + 60;)
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    assert_int_equal(kill(running.id, signal_number), 0);
    return process_finish(running);
}

static void test_a_killed_study_goes_on_from_its_journal(void **state) {
    (void)state;
    write_text("hall.yaml", CORRIDOR CHOOSERS);
    outcome got = stop_a_study(SIGINT, 2);
    assert_fails(got, 1, "throng study: interrupted after ", "the same command goes on");
    assert_files("hall.journal hall.yaml");
    assert_int_equal(stop_a_study(SIGKILL, lines_in_journal() + 2).status, 128 + SIGKILL);

    // As if the kill had come in the middle of the fourth run's line.
    char *text = read_file("hall.journal", NULL), *end = text;
    for (int i = 0; i < 4; i++) end = strchr(end, '\n') + 1;
    write_bytes("hall.journal", text, (size_t)(end - text));
    FILE *file = fopen("hall.journal", "a");
    assert_true(file && fputs("{\"seed\":\"2\",\"st", file) >= 0 && fclose(file) == 0);
    free(text);
    got = throng("study", "hall.yaml", "--seeds", "3", "--shut", "west", "--summary", "out.json");
    assert_contains(got.out, "hall.journal has 3 of the 6 runs\n");
    assert_int_equal(lines_in_journal(), 7);
    json_t *resumed = summary_of(got),
           *fresh = study("--seeds", "3", "--shut", "west", "--journal", "none");
    assert_true(json_equal(resumed, fresh));
    json_decref(resumed);
    json_decref(fresh);
}

static void test_the_journal_is_not_used_once_a_file_changes(void **state) {
    (void)state;
    write_text("hall.yaml",
               "place: {walkable: hall.wkt}\ncrowds: [{at: [[1, 1]], to: [[3, 1]]}]\n");
    write_text("hall.wkt", "POLYGON ((0 0, 4 0, 4 2, 0 2, 0 0))");
    assert_succeeds(throng("study", "hall.yaml", "--seeds", "1"));
    assert_contains(throng("study", "hall.yaml", "--seeds", "2").out, "has 1 of the 2 runs\n");

    // Another build of one version would show in the hash of the run that is drawn.
    char *text = read_file("hall.journal", NULL), *digit = strstr(text, "state_hash\":\"") + 13;
    *digit = *digit == '0' ? '1' : '0';
    write_text("hall.journal", text);
    free(text);
    outcome got = throng("study", "hall.yaml", "--seeds", "1", "--report", "r.html");
    assert_int_equal(got.status, 2);
    assert_located(got.err, "hall.journal: ", "another build");

    write_text("hall.wkt", "POLYGON ((0 0, 5 0, 5 2, 0 2, 0 0))");
    assert_contains(throng("study", "hall.yaml", "--seeds", "2").out,
                    "has 0 of the 2 runs, and 2 of another");
}

static void test_a_report_keeps_names_as_text(void **state) {
    (void)state;
    write_text("hall.yaml", "# </pre><script>\nplace: {walkable: [0, 0, 4, 2]}\n"
                            "areas: {'<i>\"out': [3, 0, 4, 2]}\n"
                            "crowds: [{name: '=A1<i>\"', at: [[1, 1]], route: ['<i>\"out']}]\n");
    assert_succeeds(throng("run", "hall.yaml", "--report", "r.html", "--title", "</style><i>\""));
    char *page = read_file("r.html", NULL);
    assert_contains(page, "<td>&#60;i&#62;&#34;out</td>");
    assert_contains(page, "%0A%22%27%3DA1%3Ci%3E%22%22%22,1,");
    assert_contains(page, digest_of_file("hall.yaml").hex);
    assert_null(strstr(page, "<i>\""));
    assert_null(strstr(page, "<script>"));
    assert_null(strstr(strstr(page, "</style>") + 1, "</style>"));
    free(page);
}

// A room with a door 1 m wide, in a wall 0.2 m thick, and a yard beyond.
#define ROOM_AND_YARD                                                                              \
    "duration: 60\nplace: {walkable: [0, 0, 9, 5], obstacles: [[5, 0, 5.2, 2], [5, 3, 5.2, 5]]}\n" \
    "areas: {out: [7, 0, 9, 5]}\n"                                                                 \
    "crowds: [{count: 22, start: [2, 0, 4, 5], route: [out]},\n"                                   \
    "  {at: [[1, 1], [1, 4]], delay: 1, route: [out]}]\n"

static void test_a_report_measures_doors_and_says_what_is_assumed(void **state) {
    (void)state;
    write_text("hall.yaml", ROOM_AND_YARD);
    assert_succeeds(throng("run", "hall.yaml", "--report", "r.html"));
    char *page = read_file("r.html", NULL);
    static const char row[] = "<td>out</td><td class=n>24</td><td class=n>1.00</td><td class=n>";
    assert_contains(page, row);
    char *after;
    double flow = strtod(strstr(page, row) + strlen(row), &after);
    assert_between(flow, 1, 2.5);
    assert_near(strtod(after + strlen("</td><td class=n>"), NULL), flow, 0.011);
    assert_contains(page, "the busiest opening, <q>out</q>, passes ");
    assert_contains(page, "allows 22 of its 24 people no time to notice an alarm");
    assert_contains(page, "Nobody is assumed to have reduced mobility");
    assert_contains(page, "<td>By age and build: ");
    assert_null(strstr(page, "caution alert"));
    free(page);

    assert_succeeds(
        throng("run", "hall.yaml", "--set", "areas.out=[4.2, 1, 6, 4]", "--report", "r.html"));
    assert_file_has("r.html", "People vanish before the door</b> at <q>out</q>");
    assert_file_has("r.html", "of experiments</b> at <q>out</q>");
    assert_succeeds(
        throng("run", "hall.yaml", "--set", "areas.out=[0, 2, 1, 3]", "--report", "r.html"));
    assert_file_has("r.html", "No one door limits the flow</b> to <q>out</q>");
}

static void test_lost_floor_is_in_the_summary(void **state) {
    (void)state;
    // Two rooms of 20 square metres, and an exit in only one.
    static const char *const layers[] = {"WALLS", "WALLS", "EXITS"};
    static const double boxes[][4] = {{0, 0, 5, 4}, {6, 0, 11, 4}, {0.5, 1, 1.5, 2}};
    FILE *to = fopen("rooms.dxf", "w");
    assert_non_null(to);
    (void)fputs("0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n6\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n",
                to);
    for (size_t i = 0; i < LENGTH(boxes); i++) {
        (void)fprintf(to, "0\nLWPOLYLINE\n8\n%s\n90\n4\n70\n1\n", layers[i]);
        for (int corner = 0; corner < 4; corner++)
            (void)fprintf(to, "10\n%g\n20\n%g\n", boxes[i][(corner + 1) & 2],
                          boxes[i][1 + (corner & 2)]);
    }
    assert_true(fputs("0\nENDSEC\n0\nEOF\n", to) >= 0 && fclose(to) == 0);
    write_text("hall.yaml",
               "place: {walkable: rooms.dxf}\ncrowds: [{at: [[3, 2]], route: [exit_1]}]\n");
    assert_int_equal(throng("run", "hall.yaml", "--report", "r.html").status, 0);
    assert_file_has("r.html", " of floor, 50% of the plan, was left out");
    assert_file_has("r.html", "gave <a href=\"#notes\">1 warning");
    assert_file_has("r.html", "The floor that was kept clears in");
}

static void test_a_limit_is_judged_on_the_95th_percentile(void **state) {
    (void)state;
    write_text("hall.yaml", CORRIDOR CHOOSERS);
    json_t *got = study("--seeds", "3", "--shut", "west");
    json_t *time = figure_in(got, 0, "", "clearing_time");
    char limit[32], change[64];
    (void)snprintf(limit, sizeof limit, "%.1f", number_in(time, "p95"));
    (void)snprintf(change, sizeof change, "That is <b>%g\xc2\xa0s longer",
                   (round(10 * number_in(figure_in(got, 1, "", "clearing_time"), "mean")) -
                    round(10 * number_in(time, "mean"))) /
                       10);
    outcome told =
        throng("study", "hall.yaml", "--seeds", "3", "--shut", "west", "--limit", limit, "--report",
               "r.html", "--author", "<A>", "--project", "P", "--revision", "B");
    assert_contains(told.out, "As planned  passes the limit");
    assert_contains(told.out, "west shut   fails the limit");
    assert_file_has("r.html", "95th percentile of 3 runs. <b>1 of the 2 variants passes.");
    assert_file_has("r.html", "<dd>P</dd></div><div><dt>Author</dt><dd>&#60;A&#62;</dd></"
                              "div><div><dt>Revision</dt><dd>B<");
    assert_file_has("r.html", change);

    // The mean is within this one.
    (void)snprintf(limit, sizeof limit, "%.3f", number_in(time, "mean") + 0.001);
    json_decref(got);
    got = study("--seeds", "3", "--shut", "west, gate", "--set", "duration=8", "--limit", limit);
    for (size_t i = 0; i < 2; i++)
        assert_true(json_is_false(json_object_get(variant_in(got, i), "passes")));
    json_decref(got);
    assert_fails(throng("run", "hall.yaml", "--limit", "9"), 2, "throng run: ", "--report");
}

static void test_shut_takes_whole_names_and_no_starts(void **state) {
    (void)state;
    write_text(
        "hall.yaml",
        "place: {walkable: [0, 0, 8, 2]}\n"
        "areas: {'a, b': [0, 0, 1, 2], a: [7, 1, 8, 2], c: [7, 0, 8, 1], seats: [2, 0, 4, 2]}\n"
        "crowds: [{count: 1, start: seats, route: [{any: ['a, b', a, c]}]}]\n");
    json_t *got = study("--seeds", "1", "--shut", "a, b", "--shut", "a, b,c");
    assert_null(figure_in(got, 1, "a, b", "arrived"));
    assert_non_null(figure_in(got, 1, "a", "arrived"));
    assert_string_equal(text_in(variant_in(got, 2), "name"), "a, b and c shut");
    json_decref(got);
    assert_refused("hall.yaml", LIST("shut=seats"), "hall.yaml: --set", "where people start");
    assert_null(strstr(throng("run", "hall.yaml", "--set", "shut=seat").err, "seats"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_statistics_match_the_tables),
        sandbox_test(test_digests_are_those_of_the_standard),
        sandbox_test(test_people_leave_a_shut_exit_for_another),
        sandbox_test(test_shut_takes_assigned_exits_barriers_and_links),
        sandbox_test(test_runs_that_never_clear_are_not_averaged_away),
        sandbox_test(test_a_file_names_variants_and_sweeps_a_key),
        sandbox_test(test_bad_requests_write_nothing),
        sandbox_test(test_a_killed_study_goes_on_from_its_journal),
        sandbox_test(test_the_journal_is_not_used_once_a_file_changes),
        sandbox_test(test_a_report_keeps_names_as_text),
        sandbox_test(test_a_report_measures_doors_and_says_what_is_assumed),
        sandbox_test(test_lost_floor_is_in_the_summary),
        sandbox_test(test_a_limit_is_judged_on_the_95th_percentile),
        sandbox_test(test_shut_takes_whole_names_and_no_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
