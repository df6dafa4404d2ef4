// throng view on an X server of its own, driven by real mouse and key events. One window serves all
// the parts, since opening it costs more than the rest.
#include <math.h>
#include <png.h>
#include <string.h>

#include "desk.h"

// From above, a metre is 25 pixels and (5, 5) is in the middle, at pixel (200, 150).
#define SCENE ROOM "duration: 9\ncamera: {area: [-1, -1, 11, 11]}\n"
#define TWO "crowds: [{at: [[5, 5], [2, 2]], heading: 90}]\n"

#define assert_says(d, text) assert_contains(next_line((d), (d)->viewer), (text))

// ---- The screen ----

typedef bool colour_fn(int red, int green, int blue);
static bool is_dark(int r, int g, int b) { return r < 60 && g < 65 && b < 70; }
static bool is_accent(int r, int g, int b) { return r > 240 && abs(g - 200) < 15 && b < 110; }
static bool is_red(int r, int g, int b) { return r > 110 && r > g + 60 && abs(g - b) < 30; }
static bool is_violet(int r, int g, int b) { return r > g + 30 && b > r + 20; }
static bool is_sky(int r, int g, int b) { return b > 170 && b > r + 30 && b > g; }

static uint32_t big_endian(const unsigned char *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

// The share of a part of the screen that has a colour. Xvfb keeps its screen in an XWD file.
static double share_of(colour_fn *is, int left, int top, int width, int height) {
    size_t size;
    unsigned char *file = (unsigned char *)read_file("Xvfb_screen0", &size);
    const unsigned char *pixels = file + big_endian(file) + 12 * (size_t)big_endian(file + 76);
    assert_true(pixels + 4 * WIDTH * HEIGHT <= file + size);
    int count = 0;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++) {
            const unsigned char *pixel = pixels + 4 * (y * WIDTH + x);
            count += is(pixel[2], pixel[1], pixel[0]);
        }
    free(file);
    return (double)count / (width * height);
}

// A screenshot is drawn after all that was asked before it, so the picture is then up to date.
static const char *settle(desk *d) {
    xdotool("key", "s");
    assert_says(d, "Wrote ");
    return d->line + strlen("Wrote ");
}

// Where on the floor a pixel lies, by dropping a goal there.
static throng_point probe(desk *d, const char *x, const char *y) {
    xdotool("key", "g", "mousemove", x, y, "click", "--delay", "0", "1");
    assert_says(d, "Goal at [");
    char *rest;
    throng_point at = {strtod(d->line + strlen("Goal at ["), &rest), 0};
    at.y = strtod(rest + 1, NULL);
    return at;
}

#define assert_at(point, wanted_x, wanted_y)                                                       \
    do {                                                                                           \
        throng_point point_ = (point);                                                             \
        assert_between(point_.x, (wanted_x)-0.11, (wanted_x) + 0.11);                              \
        assert_between(point_.y, (wanted_y)-0.11, (wanted_y) + 0.11);                              \
    } while (0)

// ---- Opening and closing ----

static void open_window(desk *d) {
    start_display(d);
    write_text("scene.yaml", SCENE TWO);
    d->viewer = process_start((conditions){0}, LIST(throng_program, "view", "scene.yaml", "--size",
                                                    "400x300", "--paused", "--quality", "fast"));
    eventually(share_of(is_dark, 0, 0, WIDTH, HEIGHT) < 0.5 || has_complained(d, "\n"));
    if (find_window(d, "^scene.yaml, paused"))
        xdotool("mousemove", "390", "290", "windowfocus", d->window);
}

// ---- What the user does ----

static void show_and_hide_the_panels(void) {
    assert_true(share_of(is_dark, 20, 20, 200, 80) > 0.7);
    xdotool("key", "Tab");
    eventually(share_of(is_dark, 20, 20, 200, 80) < 0.1);
    xdotool("key", "h");
    eventually(share_of(is_dark, 100, 100, 200, 100) > 0.7);
    xdotool("key", "Escape");
    eventually(share_of(is_dark, 100, 100, 200, 100) < 0.1);
}

static void take_screenshots(desk *d) {
    write_text("scene-002.png", "mine");
    assert_string_equal(settle(d), "scene-001.png");
    assert_string_equal(settle(d), "scene-003.png");
    char *kept = read_file("scene-002.png", NULL);
    assert_string_equal(kept, "mine");
    free(kept);
}

static void send_somebody_past_a_barrier(desk *d) {
    assert_true(share_of(is_accent, 180, 130, 40, 40) == 0);
    xdotool("mousemove", "200", "150", "click", "--delay", "0", "1");
    eventually(share_of(is_accent, 180, 130, 40, 40) > 0.01);
    assert_at(probe(d, "300", "150"), 9, 5);
    assert_contains(d->line, "for 1 person");

    // From wall to wall, so that they cannot get by.
    xdotool("key", "b", "mousemove", "250", "15", "mousedown", "1", "mousemove", "250", "285",
            "mouseup", "1");
    assert_says(d, "Barrier from [7.0, 10.4] to [7.0, -0.4]");
    eventually(share_of(is_red, 245, 60, 15, 150) > 0.1);

    xdotool("key", "n", "n");
    eventually(is_titled(d, "paused at 0.20 s"));
    xdotool("key", "plus", "plus", "plus", "plus", "plus", "plus", "plus", "minus", "space");
    assert_says(d, "The scene is over");
    eventually(is_titled(d, "paused at 9.00 s"));
    assert_true(share_of(is_accent, 180, 130, 65, 40) > 0.005);

    xdotool("key", "x");
    assert_says(d, "Lifted the last barrier");
    xdotool("key", "space");
    eventually(is_titled(d, "at 32x"));
    eventually(share_of(is_accent, 280, 130, 40, 40) > 0.01);
    xdotool("key", "space");
    eventually(is_titled(d, "paused"));
    assert_true(share_of(is_red, 245, 60, 15, 150) == 0);
}

static void go_with_them(desk *d) {
    assert_true(share_of(is_sky, 0, 0, WIDTH, 40) == 0);
    xdotool("key", "e");
    eventually(share_of(is_sky, 0, 0, WIDTH, 40) > 0.2);
    // From behind, the mark over their head is in the middle, and too near for a ring.
    xdotool("key", "f");
    eventually(share_of(is_accent, 185, 60, 30, 70) > 0.005);
    xdotool("key", "Escape", "c");
    (void)settle(d);
    assert_at(probe(d, "200", "100"), 5, 7);
    assert_contains(d->line, "for 2 people");
}

static void change_the_style(void) {
    assert_true(share_of(is_violet, 75, 25, 250, 250) == 0);
    xdotool("key", "l", "k", "k", "k");
    eventually(share_of(is_violet, 75, 25, 250, 250) > 0);
    xdotool("key", "l", "shift+k", "shift+k", "shift+k");
    eventually(share_of(is_violet, 75, 25, 250, 250) == 0);
    xdotool("key", "3"); // Density has a legend.
    eventually(share_of(is_dark, 330, 260, 60, 30) > 0.2);
    xdotool("key", "3");
    eventually(share_of(is_dark, 330, 260, 60, 30) < 0.05);
}

static void move_the_camera(desk *d) {
    xdotool("mousemove", "200", "150", "mousedown", "3", "mousemove", "250", "175", "mouseup", "3");
    (void)settle(d);
    assert_at(probe(d, "200", "150"), 3, 6);

    xdotool("click", "--repeat", "3", "--delay", "1", "4");
    (void)settle(d);
    assert_at(probe(d, "300", "150"), 5.3, 6);

    // A quarter of a turn brings south to the right.
    xdotool("mousemove", "100", "150", "mousedown", "1", "mousemove", "257", "150", "mouseup", "1");
    (void)settle(d);
    assert_at(probe(d, "300", "150"), 3, 3.7);
}

// As an editor does it, so that the window never finds half a file.
static void save_scene(const char *text) {
    write_text("draft", text);
    assert_int_equal(rename("draft", "scene.yaml"), 0);
}

static void edit_the_scene(desk *d) {
    save_scene(SCENE "crouds: []\n");
    eventually(has_complained(d, "scene.yaml:4: unknown key 'crouds'"));
    eventually(share_of(is_dark, 30, 250, 340, 30) > 0.6);
    (void)probe(d, "200", "100");
    assert_contains(d->line, "for 2 people");

    save_scene(SCENE "crowds: [{count: 7}]\n");
    assert_says(d, "Loaded the scene again");
    eventually(is_titled(d, "paused at 0.00 s"));
    assert_at(probe(d, "300", "150"), 3, 3.7);
    assert_contains(d->line, "for 7 people");
}

// The first stands under a bandstand's roof, and the second in the open.
static void pick_only_those_who_show(desk *d) {
    save_scene(SCENE "crowds: [{at: [[5, 5], [1, 1]]}]\nscenery: [{file: '" THRONG_SOURCE_DIR
                     "/examples/scenery/bandstand.glb', at: [5, 5], scale: 0.7}]\n");
    assert_says(d, "Loaded the scene again");
    xdotool("key", "Escape", "c");
    for (int in_the_open = 0; in_the_open < 2; in_the_open++) {
        (void)settle(d);
        xdotool("mousemove", in_the_open ? "100" : "200", in_the_open ? "250" : "150", "click",
                "--delay", "0", "1");
        (void)probe(d, "310", "50");
        assert_contains(d->line, in_the_open ? "for 1 person" : "for 2 people");
    }
}

static bool shoots_at(desk *d, uint32_t width, uint32_t height) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, settle(d)));
    png_image_free(&image);
    return image.width == width && image.height == height;
}

static void test_the_window_answers_the_mouse_the_keys_and_the_file(void **state) {
    desk *d = *state;
    open_window(d);
    if (*d->window) {
        show_and_hide_the_panels();
        take_screenshots(d);
        send_somebody_past_a_barrier(d);
        go_with_them(d);
        change_the_style();
        move_the_camera(d);
        edit_the_scene(d);
        pick_only_those_who_show(d);
        xdotool("windowsize", d->window, "340", "260");
        eventually(shoots_at(d, 340, 260));
    }
    outcome result;
    quit(d, &result);
    if (result.status) fail_now("exit status %d: %s\n", result.status, result.err);
    assert_string_equal(result.err + strcspn(result.err, "\n"), "\n");
}

static void test_with_no_display_or_sdl_it_says_what_to_use_instead(void **state) {
    (void)state;
    write_text("scene.yaml", SCENE);
    assert_fails(throng("view", "scene.yaml"), 1, "throng view: there is no display", "--video");
    assert_fails(throng("view", "-"), 2, "throng view: ", "can be read again");
    assert_fails(throng("view", "scene.yaml", "--screenshots", "none"), 2,
                 "throng view: ", "a folder that exists");

    // This names no display at all, and an empty file stands in the library's way.
    assert_int_equal(setenv("DISPLAY", "none", 1), 0);
    write_text("libSDL2-2.0.so.0", "");
    const conditions no_sdl = {.variable = "LD_LIBRARY_PATH", .value = "."};
    assert_fails(throng_with(no_sdl, "view", "scene.yaml"), 1, "throng view: a window needs SDL2",
                 "--video");
    assert_succeeds(throng_with(no_sdl, "run", "scene.yaml"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(test_the_window_answers_the_mouse_the_keys_and_the_file),
        desk_test(test_with_no_display_or_sdl_it_says_what_to_use_instead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
