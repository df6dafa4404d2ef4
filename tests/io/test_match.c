// Spectators in scenes: a full stadium, the keys of a match, rule files and snapshots.
#include <math.h>
#include <string.h>
#include <throng/pose.h>
#include <throng/rules.h>

#include "mind/stands.h"
#include "motion/frame.h"
#include "process.h"
#include "scene/run.h"

#define TURN 6.283185307179586
#define BLOCKS "place: {preset: stadium}\ncrowds: [{seats: [104, 105], supports: home}]\n"

// ---- A stadium of 40,000 seats, 85% full ----

enum { FANS = 34000 };

static const char ground[] = "place: {preset: stadium, seats: 40000,\n"
                             "        seat_pitch: 0.5, row_depth: 0.8, row_rise: 0.35}\n"
                             "spectators: {set: {mood: 76}}\n"
                             "crowds:\n"
                             "  - {seats: east, count: 6000, supports: away,\n"
                             "     dress_code: {base: fans, colours: {team: blue}}}\n"
                             "  - {seats: all, count: 28000, supports: home}\n"
                             "events: [{at: 0, wave: 36, near: [-30, 63]}]\n";

static void assert_sizes_of_seats(const throng_seating *seating) {
    assert_int_equal(seating->count, 40000);
    for (const throng_fixed_seat *s = seating->seats; s < seating->seats + seating->count; s++) {
        throng_point beside = seating->seats[s->right].spot;
        if (s->number > 1)
            assert_between(hypot(s->spot.x - beside.x, s->spot.y - beside.y), 0.4999, 0.5001);
        if (s->row == 1) continue;
        const throng_fixed_seat *next = &seating->seats[s->in_front];
        assert_between((next->spot.x - s->spot.x) * cos(s->heading) +
                           (next->spot.y - s->spot.y) * sin(s->heading),
                       0.7999, 0.8001);
        assert_between(s->z - next->z, 0.3499, 0.3501);
    }
}

static void assert_one_to_a_seat_and_none_in_an_aisle(const throng_scene *scene,
                                                      const throng_person *people) {
    const throng_seating *seating = scene->preset->seating;
    bool *taken = test_calloc(seating->count, sizeof *taken);
    for (const throng_person *p = people; p < people + FANS; p++) {
        const throng_crowd *crowd = throng_scene_crowd_of(scene, p->serial);
        const throng_fixed_seat *seat = crowd->seats[p->serial - crowd->first_serial];
        assert_false(taken[seat - seating->seats]);
        taken[seat - seating->seats] = true;
        assert_true(hypot(p->x - seat->spot.x, p->y - seat->spot.y) < 1e-3 && p->z == seat->z);
        // An aisle is 1.2 m wide, and a seat 0.5 m.
        throng_point beside = seating->seats[seat->right].spot;
        assert_true(seat->number > 1 || hypot(p->x - beside.x, p->y - beside.y) > 1.65);
    }
    test_free(taken);
}

static int by_look(const void *a, const void *b) {
    return memcmp(((const throng_figure *)a)->look, ((const throng_figure *)b)->look,
                  offsetof(throng_look, variant));
}

// No two in the whole stadium have one look, and so none within 5 m.
static void assert_seated_and_unlike(const throng_frame *frame) {
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    for (uint32_t i = 0; i < count; i += 7) {
        throng_pose pose;
        throng_frame_pose(frame, i, &pose);
        double x = pose.joints[THRONG_HIPS][0][3] + THRONG_SEAT_BACK * cosf(figures[i].heading);
        double y = pose.joints[THRONG_HIPS][1][3] + THRONG_SEAT_BACK * sinf(figures[i].heading);
        assert_between(hypot(x, y), 0, 0.03);
    }
    throng_figure *sorted = test_malloc(count * sizeof *sorted);
    qsort(memcpy(sorted, figures, count * sizeof *sorted), count, sizeof *sorted, by_look);
    for (uint32_t i = 1; i < count; i++) assert_true(by_look(&sorted[i - 1], &sorted[i]));
    test_free(sorted);
}

// The middle of those who wave in the middle six of the 44 rows.
static throng_point wave_in_middle_rows(const throng_run *run, throng_person *people) {
    assert_int_equal(throng_run_read(run, people, FANS, sizeof *people), FANS);
    uint32_t wave = throng_controller_action(run->scene->controller, "mexican_wave");
    double x = 0, y = 0, count = 0;
    for (const throng_person *p = people; p < people + FANS; p++) {
        if (p->action != wave || fabs(p->z - (1.2 + 0.35 * 21.5)) > 0.35 * 3) continue;
        x += p->x;
        y += p->y;
        count++;
    }
    assert_true(count > 20);
    return (throng_point){x / count, y / count};
}

static void test_a_stadium_seats_everybody_and_carries_a_wave_at_12_m_a_second(void **state) {
    (void)state;
    throng_scene *scene = load_text(ground, NULL);
    throng_run *run;
    throng_frame *frame;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    assert_ok(throng_run_make_frame(run, NULL, &frame, &err));
    throng_person *people = test_calloc(FANS + 1, sizeof *people);
    assert_int_equal(throng_run_read(run, people, FANS + 1, sizeof *people), FANS);
    assert_sizes_of_seats(scene->preset->seating);
    assert_one_to_a_seat_and_none_in_an_aisle(scene, people);
    assert_ok(throng_frame_record(frame, 0, people, FANS, sizeof *people, &err));
    assert_seated_and_unlike(frame);
    throng_frame_destroy(frame);

    // Nobody moves, so the spectators' engine is all that need run.
    assert_ok(throng_spectators_advance(run->match.engine, 5, &err));
    throng_point from = wave_in_middle_rows(run, people);
    double metres = 0;
    for (int second = 0; second < 15; second++) {
        assert_ok(throng_spectators_advance(run->match.engine, 1, &err));
        throng_point to = wave_in_middle_rows(run, people);
        assert_true(from.x * to.y < from.y * to.x); // Clockwise.
        metres += hypot(to.x - from.x, to.y - from.y);
        from = to;
    }
    assert_between(metres / 15, 0.95 * 12, 1.05 * 12);
    test_free(people);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
}

// ---- Nobody in step with the next seat ----

enum { MOST_IN_BLOCK = 200, MOMENTS = 12 };

// The heights of each person's head and hands, every 0.3 s. Ids run along the rows.
typedef struct gestures {
    uint32_t count;
    double heights[MOST_IN_BLOCK][3][MOMENTS];
} gestures;

static void record_gestures(const char *text, gestures *out) {
    static const int joints[] = {THRONG_HEAD, THRONG_LEFT_HAND, THRONG_RIGHT_HAND};
    throng_scene *scene = load_text(text, NULL);
    throng_run *run;
    throng_frame *frame;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    assert_ok(throng_run_make_frame(run, NULL, &frame, &err));
    for (int step = 0; step <= 3 * MOMENTS; step++) {
        throng_person people[MOST_IN_BLOCK];
        out->count = throng_run_read(run, people, MOST_IN_BLOCK, sizeof *people);
        assert_between(out->count, 100, MOST_IN_BLOCK - 1);
        assert_ok(throng_frame_record(frame, 0.1 * step, people, out->count, sizeof *people, &err));
        for (uint32_t i = 0; step && step % 3 == 0 && i < out->count; i++) {
            throng_pose pose;
            throng_frame_pose(frame, i, &pose);
            for (int j = 0; j < 3; j++)
                out->heights[i][j][step / 3 - 1] = pose.joints[joints[j]][2][3];
        }
        assert_ok(throng_run_step(run, &err));
    }
    throng_frame_destroy(frame);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
}

// How far the difference between two people's heights changes. It is 0 if they move as one.
static double unlikeness(const gestures *g, uint32_t a, uint32_t b) {
    double most = 0;
    for (int j = 0; j < 3; j++)
        for (int t = 1; t < MOMENTS; t++)
            most = fmax(most, fabs(g->heights[a][j][t] - g->heights[b][j][t] - g->heights[a][j][0] +
                                   g->heights[b][j][0]));
    return most;
}

static void test_no_two_neighbours_move_in_unison(void **state) {
    (void)state;
    // People of one age and build, all told at once, so that only their minds and motions differ.
#define FEW                                                                                        \
    "place: {preset: stadium, seats: 35000}\npeople: {look: {age: 30, build: average}}\n"          \
    "crowds: [{seats: 205, supports: home}]\n"
    gestures *g = test_malloc(sizeof *g);
    for (const char *const *text = LIST(FEW "events: [{at: 0, match: goal, team: home}]",
                                        FEW "events: [{at: 0, wave: 200, near: [0, 80]}]");
         *text; text++) {
        record_gestures(*text, g);
        for (uint32_t i = 1; i < g->count; i++) assert_between(unlikeness(g, i - 1, i), 0.03, 3);
    }
    test_free(g);
}

// ---- Matches ----

static uint64_t hash_after(const char *path, const char *const *settings, int steps) {
    throng_scene *scene = load_file(path, settings);
    throng_run *run;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    for (int i = 0; i < steps; i++) assert_ok(throng_run_step(run, &err));
    uint64_t hash = throng_match_hash(run);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    return hash;
}

static void test_the_shipped_file_is_the_built_in_rules(void **state) {
    (void)state;
    throng_fuzzy *rules;
    assert_ok(throng_football_rules(NULL, &rules, &err));
    assert_ok(throng_fuzzy_save(rules, THRONG_RULES_SBML, "built_in.sbml", &err));
    throng_fuzzy_destroy(rules);
    char *ours = read_file("built_in.sbml", NULL);
    char *shipped = read_file(EXAMPLES "rules/football.sbml", NULL);
    if (strcmp(ours, shipped) != 0) fail_now("examples/rules/football.sbml should be:\n%s", ours);
    free(ours);
    free(shipped);

    uint64_t hash = hash_after(SAMPLES "match1.yaml", NULL, 40);
    assert_true(hash == hash_after(SAMPLES "match1.yaml",
                                   LIST("spectators.rules=" EXAMPLES "rules/football.sbml"), 40));
    assert_true(hash == hash_after(SAMPLES "match1.yaml", LIST("dt=0.025"), 160));
    assert_true(hash != hash_after(SAMPLES "match1.yaml", LIST("seed=2"), 40));
}

static void test_a_designers_rules_bring_their_own_events(void **state) {
    (void)state;
    write_text("cricket.fcl",
               "FUNCTION_BLOCK cricket\n"
               "VAR_INPUT wicket : REAL; END_VAR VAR_OUTPUT applaud : REAL; END_VAR\n"
               "FUZZIFY wicket TERM theirs := (-1, 1) (0, 0); TERM ours := (0, 0) (1, 1); "
               "END_FUZZIFY\n"
               "DEFUZZIFY applaud TERM yes := 100; METHOD : COGS; DEFAULT := 0; END_DEFUZZIFY\n"
               "RULEBLOCK manners RULE 1 : IF wicket IS theirs THEN applaud IS yes; END_RULEBLOCK\n"
               "END_FUNCTION_BLOCK\n");
    write_text("scene.yaml",
               ROOM "duration: 2\nspectators: {rules: cricket.fcl, centre: [5, -40]}\n"
                    "crowds: [{at: [[1, 1], [2, 1]], supports: home},"
                    " {at: [3, 1], supports: away}, {at: [4, 1]}]\n"
                    "events: [{at: 0.2, match: wicket, team: away},"
                    " {at: 1, ids: 2, do: cheer}]");
    outcome result = throng("run", "scene.yaml", "--trajectories", "-", "--sample", "2");
    assert_succeeds(result);
    const char *rest = strstr(result.out, "\n1,1,");
    for (const char *const *end = LIST(",applaud\n", ",cheer\n", ",sit\n", ",idle\n"); *end; end++)
        assert_non_null(rest = strstr(rest, *end));
}

static void write_chant(const char *input, const char *range, const char *output, int top) {
    char text[800];
    (void)snprintf(
        text, sizeof text,
        "<FuzzyControl><KnowledgeBase>\n"
        "<FuzzyVariable Name='%s' Range='%s'><FuzzySet Name='Few' Ramp='1, 0'/></FuzzyVariable>\n"
        "<FuzzyVariable Name='Cheer' Range='0, %d'>"
        "<FuzzySet Name='Yes' Singleton='100'/></FuzzyVariable>\n"
        "<FuzzyVariable Name='%s'><FuzzySet Name='Yes' Singleton='100'/></FuzzyVariable>\n"
        "</KnowledgeBase><RuleBase><RuleBlock>"
        "<Rule>If %s is Few then Cheer is Yes and %s is Yes</Rule>"
        "</RuleBlock></RuleBase></FuzzyControl>",
        input, range, top, output, input, output);
    write_text("chant.sbml", text);
}

static void test_rules_that_would_do_nothing_do_not_pass_in_silence(void **state) {
    (void)state;
    write_text("scene.yaml", ROOM "duration: 3\nspectators: {rules: chant.sbml}\n"
                                  "crowds: [{at: [1, 1], supports: home}]\n"
                                  "events: [{at: 2.9, wave: 1, near: [0, 0]}]");
    write_chant("Neighbors", "0, 100", "Aplaud", 100);
    outcome result = throng("run", "scene.yaml", "--trajectories", "-");
    assert_contains(result.out, ",cheer\n");
    assert_contains(result.err, "chant.sbml:4: warning: the output 'Aplaud' does nothing");
    assert_contains(result.err, "scene.yaml:5: warning: nobody will join this wave");
    write_chant("Mood", "0, 1", "Join", 100);
    assert_refused("scene.yaml", NULL, "chant.sbml:2: ", "'Mood' as a percentage");
    write_chant("Goal", "0, 1", "Join", 1);
    assert_refused("scene.yaml", NULL, "chant.sbml:3: ", "'Cheer' as a percentage");
    write_chant("Goal", "0, 1", "Join", 100);
    assert_refused("scene.yaml", LIST("events=[{at: 1, match: goal, team: home}]"), "",
                   "even about 0");
}

// The sample was saved at 1.5 s, with a wave under way and a foul that some had yet to notice.
static void test_a_match_resumes_exactly(void **state) {
    (void)state;
    const char *scene = SAMPLES "match1.yaml", *sample = SAMPLES "match1.bin";
    assert_succeeds(throng("run", scene, "--trajectories", "whole.csv", "--sample", "2",
                           "--save-at", "1.5", "--save", "fresh"));
    char *whole = read_file("whole.csv", NULL);
    for (const char *const *word = LIST(",wave\n", ",protest\n", ",stand_up\n"); *word; word++)
        assert_contains(whole, *word);
    assert_succeeds(
        throng("run", scene, "--resume", "fresh", "--trajectories", "rest.csv", "--sample", "2"));
    char *rest = read_file("rest.csv", NULL);
    assert_contains(rest, ",wave\n");
    assert_non_null(strstr(whole, strchr(rest, '\n')));
    free(rest);
    free(whole);
    assert_succeeds(throng("run", scene, "--resume", sample));
    assert_fails(throng("run", scene, "--resume", "fresh", "--set", "events.1.team=home"), 2, "",
                 "events");
    assert_fails(throng("run", scene, "--resume", "fresh", "--set", "crowds.0.supports=away"), 2,
                 "", "other spectators");
}

static void test_mistakes_in_a_match_are_located(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {BLOCKS "events: [{at: 1, match: gaol, team: home}]", "expected Goal, Miss, Foul"},
        {BLOCKS "events: [{at: 1, match: goal}]", "expected team: home or away"},
        {BLOCKS "events: [{at: 1, match: goal, team: home, crowd: 0}]", "names people"},
        {BLOCKS "events: [{at: 1, wave: 30}]", "expected near"},
        {BLOCKS "events: [{at: 1, do: cheer, strength: 1}]", "expected match too"},
        {BLOCKS "spectators: {set: {mood: 120}}", "Mood is 120; expected 0 to 100"},
        {BLOCKS "spectators: {set: {goal: 1}}", "'goal' is no setting"},
        {BLOCKS "spectators: {rules: none.sbml}", "none.sbml"},
        {ROOM "crowds: [{count: 2}]\nevents: [{at: 1, wave: 3, near: [0, 0]}]", "supports: home"},
        {ROOM "\ncrowds: [{count: 2, supports: home}]", "expected seats or at"},
        {"\n\nplace: {preset: city, seats: 40000}", "only a stadium"},
        {"\n\nplace: {preset: stadium, seats: 60000, seat_pitch: 0.7}", "no more of this size fit"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("scene.yaml", cases[i][0]);
        assert_refused("scene.yaml", NULL, "scene.yaml:3: ", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_stadium_seats_everybody_and_carries_a_wave_at_12_m_a_second),
        sandbox_test(test_no_two_neighbours_move_in_unison),
        sandbox_test(test_the_shipped_file_is_the_built_in_rules),
        sandbox_test(test_a_designers_rules_bring_their_own_events),
        sandbox_test(test_rules_that_would_do_nothing_do_not_pass_in_silence),
        sandbox_test(test_a_match_resumes_exactly),
        sandbox_test(test_mistakes_in_a_match_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
