// throng play on an X server of its own, driven by the mouse, and by fingers through SDL.
#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

#include "../../app/play_game.h"
#include "desk.h"

#define SAVE "data/throng/firefly.save"

// The same levels as the window has, to know where things are.
static throng_algorithm *mirror(play_game *g) {
    throng_algorithm *algorithm;
    *g = (play_game){.stage = stage_of(WIDTH, HEIGHT)};
    assert_ok(throng_algorithm_load("firefly", &algorithm, &err));
    assert_ok(throng_puzzle_prepare(algorithm, 0, &g->puzzle, &err));
    play_begin(g);
    return algorithm;
}

static throng_point tile_pixel(const play_game *g, throng_tile tile) {
    return stage_to_pixel(&g->stage, stage_from_board(tile.x, tile.y));
}

static throng_point chief_pixel(const play_game *g) {
    play_button buttons[PLAY_BUTTONS];
    assert_true(play_buttons(g, buttons) > 0);
    throng_box box = buttons[0].box;
    return stage_to_pixel(&g->stage, (throng_point){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2});
}

static void drag(const desk *d, throng_point from, throng_point to) {
    char at[4][16];
    const double values[] = {from.x, from.y, to.x, to.y};
    for (int i = 0; i < 4; i++) (void)snprintf(at[i], sizeof at[i], "%d", (int)values[i]);
    xdotool("mousemove", "--window", d->window, at[0], at[1], "mousedown", "1", "mousemove",
            "--window", d->window, at[2], at[3], "mouseup", "1");
}

static void click_chief(const desk *d, const play_game *g, const char *title) {
    drag(d, chief_pixel(g), chief_pixel(g));
    eventually(is_titled(d, title));
}

static void launch(desk *d, const char *title) {
    char data[1024] = "";
    assert_non_null(getcwd(data, sizeof data - 8));
    memcpy(data + strlen(data), "/data", sizeof "/data");
    d->viewer = process_start(
        (conditions){.variable = "XDG_DATA_HOME", .value = data},
        LIST(throng_program, "play", "firefly", "--size", "400x300", "--speed", "100"));
    assert_true(find_window(d, "^Firefly Meadow"));
    assert_true(is_titled(d, title));
    xdotool("windowfocus", d->window);
}

static void leave(desk *d) {
    outcome result;
    quit(d, &result);
    assert_succeeds(result);
}

static void win_lose_and_come_back(desk *d, play_game *g) {
    launch(d, "level 1: menu");
    click_chief(d, g, "level 1: arranging");
    assert_ok(play_act(g, ACTION_PLAY, &err));
    uint32_t daisy;
    throng_tile to;
    assert_true(play_hint(g, &daisy, &to));
    throng_point from = tile_pixel(g, g->layout.daisies[daisy]);
    drag(d, from, tile_pixel(g, g->layout.daisies[daisy + 1])); // Taken, so it goes back.
    drag(d, from, tile_pixel(g, to));
    click_chief(d, g, "level 1: won");
    g->screen = SCREEN_WON;
    click_chief(d, g, "level 2: arranging");

    // In a window of another size, a move that leaves three daisies side by side.
    xdotool("windowsize", d->window, "330", "280");
    assert_ok(play_act(g, ACTION_NEXT, &err));
    g->stage = stage_of(330, 280);
    drag(d, tile_pixel(g, g->layout.daisies[3]), tile_pixel(g, (throng_tile){-4, -4}));
    click_chief(d, g, "level 2: game over");
    leave(d);
    char *saved = read_file(SAVE, NULL);
    assert_string_equal(saved, "throng_save: 1\nstars: [3]\n");
    free(saved);
    launch(d, "level 2: menu");
    leave(d);
}

// Xvfb has no touch screen, so the fingers enter at SDL's queue, in this process.
static void touch(view_window *window, play_game *g, uint32_t type, int finger, throng_point at) {
    __typeof__(SDL_PushEvent) *push;
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW),
         *address = dlsym(library, "SDL_PushEvent");
    memcpy((void *)&push, (const void *)&address, sizeof push);
    SDL_Event event = {
        .tfinger = {
            .type = type, .fingerId = finger, .x = (float)at.x / WIDTH, .y = (float)at.y / HEIGHT}};
    assert_int_equal(push(&event), 1);
    for (view_event next; view_window_wait(window, 0, &next);)
        if (next.touch) assert_ok(play_handle(g, &next, &err));
}

static void win_by_touch(play_game *g) {
    view_window *window;
    assert_ok(view_window_connect((view_purpose){"test", "", true}, &window, &err));
    assert_ok(view_window_open(window, WIDTH, HEIGHT, &err));
    g->stage = stage_of(WIDTH, HEIGHT);
    throng_point elsewhere = tile_pixel(g, (throng_tile){-4, -4});
    uint32_t daisy;
    throng_tile to;
    assert_true(throng_layout_next_move(&g->layout, &g->level.solution, &daisy, &to));
    touch(window, g, SDL_FINGERDOWN, 7, tile_pixel(g, g->layout.daisies[daisy]));
    touch(window, g, SDL_FINGERDOWN, 8, elsewhere); // A second finger changes nothing.
    touch(window, g, SDL_FINGERUP, 8, elsewhere);
    touch(window, g, SDL_FINGERMOTION, 7, tile_pixel(g, to));
    assert_true(g->dragging);
    touch(window, g, SDL_FINGERUP, 7, tile_pixel(g, to));
    for (int tap = 0; tap < 2; tap++) { // Simulate, and Skip.
        touch(window, g, SDL_FINGERDOWN, 9, chief_pixel(g));
        touch(window, g, SDL_FINGERUP, 9, chief_pixel(g));
    }
    view_window_destroy(window);
    assert_true(g->attempt.won);
}

static void test_the_window_is_played_by_mouse_and_touch_and_keeps_progress(void **state) {
    start_display(*state);
    play_game game;
    throng_algorithm *algorithm = mirror(&game);
    win_lose_and_come_back(*state, &game);
    win_by_touch(&game);
    play_end(&game);
    throng_algorithm_destroy(algorithm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(test_the_window_is_played_by_mouse_and_touch_and_keeps_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
