// The swarm puzzle with no window: its levels, its rules, its keys, its saves and its command.
#include <math.h>
#include <png.h>
#include <string.h>

#include "../../app/play_game.h"
#include "process.h"

static const char *const games[] = {"firefly", "pso", "abc"};

typedef struct table {
    throng_algorithm *algorithm;
    play_game game;
} table;

static void open_game(table *t, const char *name) {
    *t = (table){.game.stage = stage_of(1200, 800)};
    assert_ok(throng_algorithm_load(name, &t->algorithm, &err));
    assert_ok(throng_puzzle_prepare(t->algorithm, 0, &t->game.puzzle, &err));
    play_begin(&t->game);
}

static void close_game(table *t) {
    play_end(&t->game);
    throng_algorithm_destroy(t->algorithm);
}

static throng_attempt attempt_of(const table *t, const throng_level *level, throng_layout layout) {
    throng_attempt attempt;
    assert_ok(throng_attempt_whole(&t->game.puzzle, level, &layout, &attempt, &err));
    assert_in_range(attempt.iteration, 1, THRONG_PUZZLE_ITERATIONS);
    return attempt;
}

static void assert_apart(const throng_level *level, const throng_layout *layout) {
    for (throng_layout some = *layout; some.count--;)
        assert_true(throng_tile_is_free(level, &some, layout->daisies[some.count]));
}

static void test_levels_get_harder_and_each_is_proved(void **state) {
    (void)state;
    // Level, daisies and moves.
    static const uint32_t wanted[][3] = {{1, 4, 1}, {2, 4, 1}, {7, 6, 2}, {13, 8, 3}, {9999, 8, 5}};
    for (size_t game = 0; game < LENGTH(games); game++) {
        table t;
        open_game(&t, games[game]);
        throng_level_tally tally = {0};
        for (size_t i = 0; i < LENGTH(wanted); i++) {
            throng_level level;
            assert_ok(throng_level_make(&t.game.puzzle, wanted[i][0], &level, &err));
            assert_int_equal(level.start.count, wanted[i][1]);
            assert_int_equal(level.solution.count, wanted[i][1]);
            assert_int_equal(throng_layout_moves(&level.start, &level.solution), wanted[i][2]);
            assert_in_range(level.creatures, 10, 20);
            assert_apart(&level, &level.start);
            assert_apart(&level, &level.solution);
            assert_ok(throng_level_check(&t.game.puzzle, &level, &tally, &err));
        }
        const throng_level_tally all = {5, 5, 5, 5, 5};
        assert_memory_equal(&tally, &all, sizeof all);
        close_game(&t);
    }
}

// All four layouts balance on the jar, so only the daisies' own pull can tell them apart.
static void test_three_side_by_side_trap_and_pairs_or_diagonals_do_not(void **state) {
    (void)state;
    for (size_t game = 0; game < LENGTH(games); game++) {
        table t;
        open_game(&t, games[game]);
        throng_level level;
        assert_ok(throng_level_make(&t.game.puzzle, 1, &level, &err));
        assert_true(
            attempt_of(&t, &level, (throng_layout){4, {{2, 0}, {2, 1}, {-2, 0}, {-2, -1}}}).won);
        assert_true(
            attempt_of(&t, &level, (throng_layout){4, {{0, 2}, {1, 1}, {2, 0}, {-3, -3}}}).won);
        assert_false(
            attempt_of(&t, &level, (throng_layout){4, {{1, 1}, {1, 0}, {2, 1}, {-4, -2}}}).won);
        throng_attempt row =
            attempt_of(&t, &level, (throng_layout){4, {{1, -1}, {1, 0}, {1, 1}, {-3, 0}}});
        uint32_t lured = 0;
        for (uint32_t i = 0; i < row.creatures; i++)
            lured += hypot(row.at[i].x - 1, row.at[i].y) < 0.5;
        assert_false(row.won);
        assert_true(2 * lured > row.creatures);
        close_game(&t);
    }
}

// ---- Input ----

static void press_keys(play_game *g, const char *keys) {
    static const char arrows[] = "<>^v";
    for (; *keys; keys++) {
        const char *arrow = strchr(arrows, *keys);
        view_event event = {EVENT_KEY, .key = arrow ? VIEW_LEFT + (int)(arrow - arrows) : *keys};
        assert_ok(play_handle(g, &event, &err));
    }
}

static void point(play_game *g, view_event_kind kind, throng_tile tile) {
    throng_point at = stage_to_pixel(&g->stage, stage_from_board(tile.x, tile.y));
    assert_ok(play_handle(g, &(view_event){kind, .at = at, .main_button = true}, &err));
}

static void drag(play_game *g, throng_tile from, throng_tile to) {
    point(g, EVENT_PRESS, from);
    point(g, EVENT_MOTION, to);
    point(g, EVENT_RELEASE, to);
}

static void simulate(play_game *g) {
    press_keys(g, "\r");
    assert_int_equal(g->screen, SCREEN_SIMULATE);
    while (g->screen == SCREEN_SIMULATE) assert_ok(play_advance(g, 0.1, &err));
}

static void test_the_keys_alone_play_a_level(void **state) {
    (void)state;
    table t;
    play_game *g = &t.game;
    open_game(&t, "firefly");
    press_keys(g, "<>\r"); // No other level is open yet.
    assert_int_equal(g->level.number, 1);
    simulate(g);
    assert_int_equal(g->screen, SCREEN_LOST);
    press_keys(g, "\r\t\t\t\t >><<<< ");
    assert_true(throng_layout_balances(&g->layout, g->level.jar));
    press_keys(g, " v\033"); // Escape puts back what is held.
    simulate(g);
    assert_int_equal(g->screen, SCREEN_WON);
    assert_int_equal(g->inside, g->attempt.caught);
    assert_int_equal(g->progress.stars[0], 3);
    press_keys(g, "\r");
    assert_int_equal(g->level.number, 2);
    press_keys(g, "\033<\r");
    assert_int_equal(g->level.number, 1);
    press_keys(g, "q");
    assert_true(g->quit);
    close_game(&t);
}

static void test_a_bad_drop_goes_back_and_good_ones_can_be_undone(void **state) {
    (void)state;
    table t;
    play_game *g = &t.game;
    open_game(&t, "pso");
    press_keys(g, "\r");
    const throng_tile *start = g->level.start.daisies, empty = {-4, 4};
    drag(g, start[0], start[1]);
    drag(g, start[0], g->level.jar);
    drag(g, start[0], (throng_tile){5, 0});
    press_keys(g, "u");
    assert_memory_equal(&g->layout, &g->level.start, sizeof g->layout);
    drag(g, start[0], empty);
    drag(g, start[1], start[1]); // A tap, and then another.
    drag(g, start[0], start[0]);
    assert_int_equal(throng_layout_find(&g->layout, start[0]), 1);
    press_keys(g, "u");
    assert_int_equal(throng_layout_find(&g->layout, start[1]), 1);
    assert_int_equal(throng_layout_find(&g->layout, empty), 0);
    for (int i = 0; i < PLAY_UNDOS + 9; i++)
        drag(g, g->layout.daisies[0], i % 2 ? empty : start[0]);
    assert_int_equal(g->undo_count, PLAY_UNDOS);
    press_keys(g, "ru");
    assert_memory_equal(&g->layout, &g->level.start, sizeof g->layout);
    close_game(&t);
}

static void test_hints_lead_from_a_muddle_to_a_win_and_cost_a_star(void **state) {
    (void)state;
    table t;
    play_game *g = &t.game;
    open_game(&t, "abc");
    g->chosen = 18;
    press_keys(g, "\r");
    g->layout = throng_level_trap(&g->level);
    uint32_t daisy, moves = 0;
    throng_tile to;
    for (press_keys(g, "h"); play_hint(g, &daisy, &to); press_keys(g, "h")) {
        drag(g, g->layout.daisies[daisy], to);
        assert_in_range(++moves, 1, g->layout.count);
    }
    simulate(g);
    assert_in_range(g->progress.stars[17], 1, 2);
    close_game(&t);
}

static void test_after_a_miss_the_panel_leaves_the_jar_in_sight(void **state) {
    (void)state;
    table t;
    play_game *g = &t.game;
    open_game(&t, "pso");
    g->chosen = 30;
    press_keys(g, "\r");
    assert_true(g->level.jar.y >= 2);
    simulate(g);
    assert_int_equal(g->screen, SCREEN_LOST);
    assert_true(play_panel(g).y1 < stage_from_board(0, 0).y);
    close_game(&t);
}

// ---- Saves ----

static void assert_holds(const char *path, const char *text) {
    char *found = read_file(path, NULL);
    assert_string_equal(found, text);
    free(found);
}

static void test_saves_are_read_merged_or_set_aside(void **state) {
    (void)state;
    play_progress progress = {0};
    throng_error note;
    // Through a copy, so that a reader gone wrong cannot set the sample aside.
    char *sample = read_file(SAMPLES "progress1.save", NULL);
    write_text("s", sample);
    free(sample);
    assert_ok(play_save_read("s", &progress, &note, &err));
    assert_int_equal(note.status, THRONG_OK);
    assert_int_equal(play_progress_next(&progress), 5);

    progress = (play_progress){{1, 3}}; // As if from another window.
    assert_ok(play_save_write("s", &progress, &note, &err));
    assert_holds("s", "throng_save: 1\nstars: [3, 3, 0, 1]\n");

    // What it holds, where it goes, and why.
    static const char *const bad[][3] = {
        {"throng_save: 1\nstars: [3, 3", "s.damaged-1", "s:"},
        {"throng_save: 1\nstars: [3, 4]", "s.damaged-2", "s:2: stars has 4; expected 0 to 3"},
        {"", "s.damaged-3", "s:"},
        {"throng_save: 2\nworlds: []", "s.newer-1", "version 2"}};
    for (size_t i = 0; i < LENGTH(bad); i++) {
        write_text("s", bad[i][0]);
        progress = (play_progress){{2}};
        assert_ok(play_save_write("s", &progress, &note, &err));
        assert_contains(note.message, bad[i][1]);
        assert_contains(note.message, bad[i][2]);
        assert_holds("s", "throng_save: 1\nstars: [2]\n");
    }
    for (size_t i = 0; i < LENGTH(bad); i++) assert_holds(bad[i][1], bad[i][0]);
    assert_int_not_equal(play_save_write(".", &progress, &note, NULL), THRONG_OK);
    assert_files("s s.damaged-1 s.damaged-2 s.damaged-3 s.newer-1");
}

// ---- The command ----

static void test_with_no_display_it_draws_checks_or_says_why_not(void **state) {
    (void)state;
    assert_int_equal(unsetenv("DISPLAY") | unsetenv("WAYLAND_DISPLAY"), 0);
    assert_fails(throng("play", "firefly"), 1, "throng play: there is no display", "--image");
    assert_fails(throng("play", "pso", "--screen", "won"), 2, "throng play: ", "needs --image");
    write_text("drunk.yaml",
               "moves: [{particle: {against: none}, next_position: {random_vector: gaussian}}]\n");
    assert_fails(throng("play", "drunk.yaml"), 2, "drunk", "can win no level");
    write_text("greedy.yaml",
               "moves: [{update: {only_if_better: true}, particle: {against: better}, "
               "next_position: {attraction: 0.5, random_vector: gaussian}}]\n");
    assert_contains(throng("play", "greedy.yaml", "--verify", "2").out, "layout wins         2\n");
    static const char *const screens[] = {"menu", "trapped", "won"};
    for (size_t i = 0; i < LENGTH(games); i++) {
        assert_succeeds(throng("play", games[i], "--screen", screens[i], "--size", "90x60",
                               "--image", "a.png"));
        png_image image = {.version = PNG_IMAGE_VERSION};
        assert_true(png_image_begin_read_from_file(&image, "a.png"));
        png_image_free(&image);
        assert_int_equal(image.width, 90);
    }
    assert_files("a.png drunk.yaml greedy.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_levels_get_harder_and_each_is_proved),
        cmocka_unit_test(test_three_side_by_side_trap_and_pairs_or_diagonals_do_not),
        cmocka_unit_test(test_the_keys_alone_play_a_level),
        cmocka_unit_test(test_a_bad_drop_goes_back_and_good_ones_can_be_undone),
        cmocka_unit_test(test_hints_lead_from_a_muddle_to_a_win_and_cost_a_star),
        cmocka_unit_test(test_after_a_miss_the_panel_leaves_the_jar_in_sight),
        sandbox_test(test_saves_are_read_merged_or_set_aside),
        sandbox_test(test_with_no_display_it_draws_checks_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
