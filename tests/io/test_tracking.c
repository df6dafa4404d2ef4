// Following points, joining heads into tracks, fitting a camera, and throng train and track.
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "formats/png.h"
#include "process.h"
#include "vision/critic.h"
#include "vision/ground.h"
#include "vision/lesson.h"
#include "vision/lucas_kanade.h"
#include "vision/pan.h"
#include "vision/tracker.h"

enum { WIDTH = 128, HEIGHT = 96, FRAMES = 12, HEAD = 10 };
static uint8_t pixels[HEIGHT][WIDTH][4];

static void paint_ground(double left, double top) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double u = x - left, v = y - top;
            double shade = 170 + 30 * sin(u / 7 + v / 19) + 30 * sin(v / 6) + 9 * sin(u * v / 150);
            memset(pixels[y][x], (int)shade, 4);
        }
}

// A round head on a body with two legs, all of one colour.
static void paint_person(throng_find head, int channel) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double across = fabs(x + 0.5 - head.x) / HEAD, down = (y + 0.5 - head.y) / HEAD;
            if (hypot(1.25 * across, down) < 0.5 || (down > 0.6 && down < 3.3 && across < 0.95) ||
                (down > 3 && down < 6.6 && across > 0.1 && across < 0.7))
                for (int c = 0; c < 3; c++) pixels[y][x][c] = c == channel ? 130 : 20;
        }
}

// Two people pass each other.
static throng_find walker(int who, int frame) {
    float along = 16 + 8.3F * (float)frame;
    return (throng_find){who ? WIDTH - along : along, who ? 24 : 14, HEAD, 1};
}

static void paint_frame(int frame) {
    paint_ground(0, 0);
    for (int who = 0; who < 2; who++) paint_person(walker(who, frame), 2 * who);
}

static void test_a_point_is_followed_further_than_its_patch_reaches(void **state) {
    (void)state;
    throng_pyramid frames[2];
    for (int i = 0; i < 2; i++) {
        assert_true(throng_pyramid_init(&frames[i], WIDTH, HEIGHT));
        paint_ground(9.3 * i, -5.6 * i);
        throng_pyramid_of_grey(&frames[i], pixels[0][0]);
    }
    throng_shift shift = {0};
    assert_true(throng_lucas_kanade(&frames[0], &frames[1], 60.2F, 50.7F, 7, 3, &shift));
    assert_between(hypot(shift.x - 9.3, shift.y + 5.6), 0, 0.1);
    memset(pixels, 90, sizeof pixels);
    throng_pyramid_of_grey(&frames[0], pixels[0][0]);
    assert_false(throng_lucas_kanade(&frames[0], &frames[1], 60, 50, 7, 3, &shift));
    for (int i = 0; i < 2; i++) throng_pyramid_release(&frames[i]);
}

static void test_a_pan_is_told_from_people_who_pass(void **state) {
    (void)state;
    throng_pyramid frames[3];
    for (int i = 0; i < 3; i++) {
        assert_true(throng_pyramid_init(&frames[i], WIDTH, HEIGHT));
        paint_ground(i == 2 ? 1.5 : 0, 0);
        paint_person(walker(0, i), 0);
        throng_pyramid_of_grey(&frames[i], pixels[0][0]);
    }
    assert_false(throng_has_panned(&frames[0], &frames[1]));
    assert_true(throng_has_panned(&frames[1], &frames[2]));
    for (int i = 0; i < 3; i++) throng_pyramid_release(&frames[i]);
}

// One of two bins is lit in every cell of a head, and both or neither in the rest.
static void test_the_critic_learns_what_no_line_can_part(void **state) {
    (void)state;
    static throng_cell_bins windows[4][THRONG_WINDOW_CELLS];
    static throng_critic critic;
    throng_examples examples = {0};
    for (int i = 0; i < 4; i++) {
        for (int cell = 0; cell < THRONG_EDGE_CELL; cell++) {
            windows[i][cell].bins[0] = (float)(i & 1);
            windows[i][cell].bins[1] = (float)(i >> 1);
        }
        assert_true(throng_examples_add(&examples, windows[i], i == 1 || i == 2));
    }
    assert_true(throng_critic_fit(&examples, 1, 60, &critic));
    for (int i = 0; i < 4; i++)
        assert_between((i == 1 || i == 2 ? 1 : -1) * throng_critic_score(&critic, windows[i]), 0.5,
                       5);
    throng_release(NULL, examples.items);
}

static void test_a_track_outlives_an_occlusion_and_false_finds_make_none(void **state) {
    (void)state;
    for (int patient = 0; patient < 2; patient++) {
        throng_tracker *tracker;
        const throng_tracker_def def = {WIDTH, HEIGHT, 10, 0, patient ? 1.5F : 0.1F};
        assert_ok(throng_tracker_create(&def, &tracker, &err));
        for (int frame = 0; frame < FRAMES; frame++) {
            paint_frame(frame);
            const throng_find pack = {walker(1, frame).x, walker(1, frame).y + HEAD, HEAD, 0.5F};
            throng_peak heads[] = {
                {.find = walker(1, frame)}, {.find = pack}, {.find = walker(0, frame)}};
            if (frame == 5) heads[2].find = (throng_find){10, 80, HEAD, 1};
            size_t found = frame < 4 || frame > 7 || frame == 5 ? 3 : 2;
            assert_ok(throng_tracker_add(tracker, pixels[0][0], heads, found, &err));
        }
        throng_track_point *points;
        size_t count;
        assert_ok(throng_tracker_finish(tracker, &points, &count, &err));
        assert_int_equal(count, patient ? 2 * FRAMES : 2 * FRAMES - 4);
        assert_int_equal(points[count - 1].id, patient ? 2 : 3);
        for (const throng_track_point *p = points; p < points + count; p++)
            assert_between(p->x - walker(p->id == 1, (int)p->frame - 1).x, -0.01, 0.01);
        throng_release(NULL, points);
        throng_tracker_destroy(tracker);
    }
}

// From a camera at (100, -12, 8) that looks north, with a focal length of 900.
static throng_ground_point seen(double pitch, double x, double y, double z) {
    double ahead = (y + 12) * cos(pitch) + (8 - z) * sin(pitch);
    double down = (8 - z) * cos(pitch) - (y + 12) * sin(pitch);
    return (throng_ground_point){320 + 900 * (x - 100) / ahead, 240 + 900 * down / ahead, x, y};
}

static void test_four_ground_points_give_the_camera(void **state) {
    (void)state;
    throng_ground_point points[] = {seen(0.5, 97, -2, 0), seen(0.5, 104, -1, 0),
                                    seen(0.5, 105, 9, 0), seen(0.5, 95, 7, 0)};
    throng_ground_camera camera;
    assert_ok(throng_ground_fit(points, 4, 640, 480, 0, "g", &camera, &err));
    assert_between(camera.focal, 895, 905);
    assert_false(camera.fov_guessed);
    const throng_ground_point head = seen(0.5, 102, 3, 1.6);
    throng_point at;
    assert_true(throng_ground_locate(&camera, head.u, head.v, 1.6, &at));
    assert_between(hypot(at.x - 102, at.y - 3), 0, 0.02);
    assert_false(throng_ground_locate(&camera, 320, -400, 1.6, &at)); // The sky.

    throng_error why;
    for (int i = 0; i < 4; i++) points[i].y *= -1;
    assert_int_equal(throng_ground_fit(points, 4, 640, 480, 0, "g", &camera, &why),
                     THRONG_BAD_INPUT);
    assert_contains(why.message, "mirrored");
    for (int i = 0; i < 4; i++) points[i] = seen(acos(0), 99 + i % 2 * 2, i < 2 ? -13 : -11, 0);
    assert_ok(throng_ground_fit(points, 4, 640, 480, 0, "g", &camera, &err));
    assert_true(camera.fov_guessed);
}

// The name is an option and a protocol to ffmpeg, and has its mark for a frame's number.
#define FOLDER "-pipe:5%d"

static void write_frames(void) {
    assert_false(mkdir(FOLDER, 0700) || mkdir(FOLDER "/img1", 0700));
    char labels[2048] = "frame,x,y,size\n", path[64];
    for (int frame = 0; frame < FRAMES; frame++) {
        paint_frame(frame);
        (void)snprintf(path, sizeof path, "%s/img1/%06d.png", FOLDER, frame + 1);
        assert_ok(throng_png_save_new(pixels[0][0], WIDTH, HEIGHT, path, &err));
        for (int who = 0; who < 2; who++)
            (void)snprintf(labels + strlen(labels), 64, "%d,%.2f,%.2f,%d\n", frame + 1,
                           walker(who, frame).x - 0.5, walker(who, frame).y - 0.5, HEAD);
    }
    write_text(FOLDER "/heads.csv", labels);
}

static void assert_follows_the_walkers(const char *path) {
    char *text = read_file(path, NULL), *at = strchr(text, '\n');
    assert_memory_equal(text, "frame,id,x,y\n", 13);
    int rows = 0, owners[3] = {0};
    for (; at[1]; rows++) {
        int frame = (int)strtol(at + 1, &at, 10) - 1, id = (int)strtol(at + 1, &at, 10);
        double x = strtod(at + 1, &at), y = strtod(at + 1, &at);
        assert_in_range(id, 1, 2);
        if (!owners[id]) owners[id] = 1 + (y > 19);
        const throng_find truth = walker(owners[id] - 1, frame);
        assert_between(hypot(x + 0.5 - truth.x, y + 0.5 - truth.y), 0, HEAD / 2.0);
    }
    assert_in_range(rows, 2 * FRAMES - 2, 2 * FRAMES);
    free(text);
}

static void test_a_trained_model_tracks_and_so_does_the_built_in_one(void **state) {
    (void)state;
    write_frames();
    throng_lesson lesson = {0};
    assert_ok(throng_lesson_load(FOLDER, &lesson, &err));
    assert_between(fminf(lesson.labels[0].y, lesson.labels[1].y), 13.99, 14.01);
    throng_lesson_release(&lesson);
    assert_succeeds(throng("train", "--model", "m", "--rounds", "3", "--", FOLDER));
    assert_succeeds(throng("track", "--model", "m", "--heads", "own.csv", "--fps", "10",
                           "--threshold", "-0.2", "--", FOLDER));
    assert_follows_the_walkers("own.csv");
    write_text("ground.csv", "u,v,x,y\n10,84,-1.5,4\n117,84,1.5,4\n108,5,1.5,7\n19,5,-1.5,7\n");
    assert_succeeds(throng("track", "--heads", "heads.csv", "--fps", "10", "--ground", "ground.csv",
                           "--trajectories", "metres.csv", "--camera", "camera.yml", "--video",
                           "marked.mp4", "--", FOLDER));
    assert_follows_the_walkers("heads.csv");
    char *text = read_file("metres.csv", NULL);
    assert_contains(text, "id,frame,time,x,y,z,heading,speed,radius,action\n1,0,0");
    free(text);

    assert_int_equal(truncate("m", 900), 0);
    assert_fails(throng("track", "marked.mp4", "--model", "m", "--heads", "h.csv"), 2,
                 "m:", "cut off");
    assert_fails(throng("track", "marked.mp4", "--camera", "c.yml", "--ground", "0,9,0,0",
                        "--ground", "10,9,1,0", "--ground", "20,9,2,0", "--ground", "9,50,1,3"),
                 2, "throng track: ", "in a line");
    struct stat facts;
    assert_false(stat("marked.mp4", &facts) || truncate("marked.mp4", facts.st_size - 200));
    assert_fails(throng("track", "marked.mp4", "--heads", "h.csv"), 2, "marked.mp4: ", "--partial");
    assert_fails(throng("track", "ground.csv", "--heads", "h.csv"), 2,
                 "ground.csv: ", "cannot read");
    assert_int_not_equal(access("h.csv", F_OK), 0);
}

// Six points as `seen` has them, in the user's pixels. The second is `slip` metres out.
static void write_ground(const char *header, const int order[4], double unit, double shift,
                         double slip) {
    static const double places[6][2] = {{97, -2}, {104, -1}, {105, 9}, {95, 7}, {100, 3}, {99, 12}};
    char text[1024];
    int used = snprintf(text, sizeof text, "%s", header);
    for (int i = 0; i < 6; i++) {
        const throng_ground_point p = seen(0.5, places[i][0], places[i][1], 0);
        const double v[] = {p.u - 0.5, p.v - 0.5, p.x / unit,
                            (p.y + shift + (i == 1) * slip) / unit};
        for (int c = 0; c < 4; c++)
            used += snprintf(text + used, 32, "%.4f%c", v[order[c]], c < 3 ? ',' : '\n');
    }
    write_text("g.csv", text);
}

#define ffmpeg(...) assert_succeeds(run_with((conditions){0}, "ffmpeg", "-v", "error", __VA_ARGS__))

static void test_ground_tables_are_read_as_meant_or_their_fault_is_named(void **state) {
    (void)state;
    static const int usual[] = {0, 1, 2, 3}, swapped[] = {2, 3, 0, 1};
    static const uint8_t blank[480][640][4];
    assert_ok(throng_png_save_new(blank[0][0], 640, 480, "f.png", &err));
    static const struct {
        const char *header;
        const int *order;
        double unit, shift, slip;
        const char *place, *said; // With no place, it succeeds.
    } cases[] = {
        {"u,v,x [cm],y [cm]\n", usual, 0.01, 0, 0, NULL, "[100.00, -12.00, 8.00]"},
        {"px,py,X_mm,Y_mm\n", usual, 0.001, 0, 0, NULL, "fits to 0.00"},
        {"world_x,world_y,image_x,image_y\n", swapped, 1, 5700000.13, 0, NULL, "5699988.13, 8.00]"},
        {"u,v,x [in],y [in]\n", usual, 1, 0, 0, "g.csv:1: ", "unit"},
        {"", usual, 0.01, 0, 0, "g.csv: ", "800 m up"},
        {"", swapped, 1, 0, 0, "g.csv: ", "are x,y,u,v"},
        {"u,v,x,y\n", usual, 1, 0, 10, "g.csv:3: ", "at 104.0,-1.0"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_ground(cases[i].header, cases[i].order, cases[i].unit, cases[i].shift, cases[i].slip);
        const bool fails = cases[i].place;
        const outcome result =
            throng("track", "f.png", "--fps", "1", "--ground", "g.csv",
                   fails ? "--trajectories" : "--camera", fails ? "t.csv" : "c.yml");
        if (fails) assert_fails(result, 2, cases[i].place, cases[i].said);
        else assert_contains(result.out, cases[i].said);
    }
}

// The most that anybody's y changes from one row to their next.
static double longest_step_in_y(const char *path) {
    char *text = read_file(path, NULL);
    double longest = 0, last[3] = {0};
    for (char *at = strchr(text, '\n'); at[1]; at = strchr(at, '\n')) {
        const long id = strtol(at + 1, NULL, 10);
        assert_in_range(id, 1, 2);
        for (int column = 0; column < 4; column++) at = strchr(at + 1, ',');
        const double y = strtod(at + 1, NULL);
        if (last[id]) longest = fmax(longest, fabs(y - last[id]));
        last[id] = y;
    }
    free(text);
    return longest;
}

static void test_wide_pixels_and_doubtful_metres_are_noticed(void **state) {
    (void)state;
    write_frames();
    ffmpeg("-r", "10", "-i", "file:-pipe:5%%d/img1/%06d.png", "-vf", "scale=64:96,setsar=2", "-c:v",
           "ffv1", "wide.mkv");
    // A level camera 2.3 m up, with a focal length of 400 and its horizon in row 0.
    write_text("g.csv",
               "9.5,91.5,-1.12,10\n53.5,91.5,1.12,10\n53.5,45.5,2.22,20.1\n9.5,45.5,-2.22,20.1\n");
    outcome result = throng("track", "wide.mkv", "--ground", "g.csv", "--fov", "13.7", "--video",
                            "v.mp4", "--trajectories", "t.csv", "--camera", "c.yml");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, ", 2.3");
    assert_contains(result.err, "too near");
    assert_between(longest_step_in_y("t.csv"), 0, 0.1); // They walk straight across.
    char *text = read_file("c.yml", NULL);
    assert_contains(text, "image_width: 64\n");
    assert_contains(text, "[ 199.");
    assert_contains(text, ", 31.5, 0, 399.");
    free(text);
    throng_footage *video;
    bool got;
    assert_ok(throng_footage_open(&(throng_footage_def){.path = "v.mp4"}, &video, &err));
    assert_int_equal(throng_footage_about(video).width, WIDTH);
    assert_ok(throng_footage_read(video, pixels[0][0], &got, &err));
    throng_footage_close(video);
    int coloured = 0; // The upper head has no room for its number above it, so that goes beside.
    for (int y = 9; y < 19; y++)
        for (int x = 27; x < 34; x++) coloured += abs(pixels[y][x][0] - pixels[y][x][2]) > 60;
    assert_in_range(coloured, 25, 70);
    write_text("g.csv",
               "9.5,91.5,-3.36,30\n53.5,91.5,3.36,30\n53.5,45.5,6.66,60.3\n9.5,45.5,-6.66,60.3\n");
    result = throng("track", "wide.mkv", "--ground", "g.csv", "--fov", "13.7", "--trajectories",
                    "t.csv");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "expected heads of about 0.23 m");
}

static void test_footage_that_is_not_whole_is_named(void **state) {
    (void)state;
    write_text("v.mp4", "");
    assert_fails(throng("track", "v.mp4", "--heads", "h.csv"), 2, "v.mp4: ", "is empty");
    write_text("v.mp4", "Only some words.\n");
    assert_fails(throng("track", "v.mp4", "--heads", "h.csv"), 2, "v.mp4: ", "no video");
    ffmpeg("-f", "lavfi", "-i", "sine=d=0.1", "-f", "lavfi", "-i", "color=d=0.04", "-c:v", "png",
           "-disposition:v", "attached_pic", "song.flac");
    assert_fails(throng("track", "song.flac", "--heads", "h.csv"), 2, "song.flac: ", "no video");
    write_frames();
    assert_false(truncate(FOLDER "/img1/000011.png", 900));
    assert_fails(throng("train", "--model", "m", "--", FOLDER), 2,
                 FOLDER "/img1/000011.png: ", "cut off");
    assert_false(unlink(FOLDER "/img1/000009.png")); // ffmpeg would take this gap for the end.
    assert_fails(throng("track", "--heads", "h.csv", "--", FOLDER), 2,
                 FOLDER "/img1/000009.png: ", "missing");
    const outcome result = throng("track", "--heads", "h.csv", "--partial", "--", FOLDER);
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "not all of it was read; the outputs have the 8 frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_point_is_followed_further_than_its_patch_reaches),
        cmocka_unit_test(test_a_pan_is_told_from_people_who_pass),
        cmocka_unit_test(test_the_critic_learns_what_no_line_can_part),
        cmocka_unit_test(test_a_track_outlives_an_occlusion_and_false_finds_make_none),
        cmocka_unit_test(test_four_ground_points_give_the_camera),
        sandbox_test(test_a_trained_model_tracks_and_so_does_the_built_in_one),
        sandbox_test(test_ground_tables_are_read_as_meant_or_their_fault_is_named),
        sandbox_test(test_wide_pixels_and_doubtful_metres_are_noticed),
        sandbox_test(test_footage_that_is_not_whole_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
