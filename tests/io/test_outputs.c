// What throng run writes, and that it appears whole or not at all.
#include <math.h>
#include <png.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "process.h"

#define HEADER "id,frame,time,x,y,z,heading,speed,radius,action\n"
#define WANDERERS ROOM "duration: 2\ncrowds: [{count: 60, route: wander}]\n"
#define SMALL "--size", "96x64", "--fps", "5"

typedef struct row {
    double id, frame, time, x, y, z, heading, speed, radius;
    char action[16];
} row;

static void read_header(FILE *csv) {
    char line[256];
    if (!csv || !fgets(line, sizeof line, csv)) fail_now("there are no trajectories\n");
    assert_string_equal(line, HEADER);
}

static bool read_row(FILE *csv, row *r) {
    char line[256], *at = line;
    if (!fgets(line, sizeof line, csv)) return false;
    double *const columns[] = {&r->id, &r->frame,   &r->time,  &r->x,     &r->y,
                               &r->z,  &r->heading, &r->speed, &r->radius};
    for (size_t i = 0; i < LENGTH(columns); i++) {
        *columns[i] = strtod(at, &at);
        assert_int_equal(*at++, ',');
    }
    assert_contains(at, "\n");
    (void)snprintf(r->action, sizeof r->action, "%.*s", (int)strcspn(at, "\n"), at);
    return true;
}

enum { MOST_ROWS = 400 };

static size_t read_rows(const char *path, row rows[MOST_ROWS]) {
    FILE *csv = fopen(path, "r");
    read_header(csv);
    size_t count = 0;
    while (read_row(csv, &rows[count])) assert_true(++count < MOST_ROWS);
    assert_int_equal(fclose(csv), 0);
    return count;
}

static void skip_without_ffmpeg(void) {
    if (run_with((conditions){0}, "ffprobe", "-version").status == 127) skip();
}

// Decodes all of it.
static void assert_video(const char *path, const char *size, double frames) {
    outcome probe =
        run_with((conditions){0}, "ffprobe", "-v", "error", "-count_frames", "-show_entries",
                 "stream=codec_name,width,height,pix_fmt,nb_read_frames", "-of", "csv=p=0", path);
    assert_succeeds(probe);
    char expected[64];
    (void)snprintf(expected, sizeof expected, "h264,%s,yuv420p,%.0f\n", size, frames);
    assert_string_equal(probe.out, expected);
}

static void assert_holds(const char *path, const char *text) {
    char *found = read_file(path, NULL);
    assert_string_equal(found, text);
    free(found);
}

// ---- Trajectories and the summary ----

static void test_trajectories_give_heights_and_say_who_rides_or_climbs(void **state) {
    (void)state;
    write_text("scene.yaml", "place: {storeys: {low: {walkable: [0, 0, 10, 30], z: -1},\n"
                             "                  high: {walkable: [0, 0, 10, 30], z: 2}}}\n"
                             "links: {stair: {from: [2, 2, -1], to: [8, 2, 2]},\n"
                             "        belt: {kind: escalator, from: [2, 28, -1], to: [8, 28, 2]},\n"
                             "        back: {from: [8, 15, 2], to: [2, 15, -1]}}\n"
                             "crowds: [{at: [[1.5, 2], [1.5, 28], [8.5, 15, 2]],\n"
                             "          to: [[9, 2, 2], [9, 28, 2], [1, 15]], speed: 1.3}]\n");
    assert_succeeds(throng("run", "scene.yaml", "--trajectories", "a.csv", "--sample", "1"));
    static const char *const actions[] = {"climb", "ride", "descend"};
    row rows[MOST_ROWS];
    size_t count = read_rows("a.csv", rows), aloft[3] = {0};
    for (const row *r = rows; r < rows + count; r++) {
        double z = -1 + fmin(fmax(r->x - 2, 0), 6) / 2;
        assert_between(r->z, z - 0.03, z + 0.03);
        if (r->x < 2.3 || r->x > 7.7) continue;
        assert_string_equal(r->action, actions[(int)r->id - 1]);
        aloft[(int)r->id - 1]++;
    }
    assert_true(aloft[0] > 3 && aloft[1] > 3 && aloft[2] > 3);
}

static void test_trajectories_run_from_time_0_to_the_step_of_leaving(void **state) {
    (void)state;
    write_text(
        "scene.yaml",
        "place: {walkable: [500000, 5600000, 500020, 5600010]}\nduration: 8\ncrowds:\n"
        "- {at: [[500018.123, 5600001.456]], heading: 180, radius: 0.25}\n"
        "- {at: [[500001, 5600001]], route: [[500000, 5600005, 500004, 5600010]], speed: 1}");
    assert_succeeds(throng("run", "scene.yaml", "--trajectories", "a.csv"));
    row rows[MOST_ROWS] = {0}, last = {0}, before = {0};
    size_t count = read_rows("a.csv", rows), frames[3] = {0};
    for (const row *r = rows; r < rows + count; r++) {
        assert_true(r->id == 1 || r->id == 2);
        assert_true(r->frame == frames[(int)r->id]++ && r->z == 0);
        assert_between(r->time - 0.1 * r->frame, -1e-9, 1e-9);
        if (r->id == 1) continue;
        before = last;
        last = *r;
    }
    assert_int_equal(frames[1], 81);
    assert_between(hypot(rows[0].x - 500018.123, rows[0].y - 5600001.456), 0, 0.0005);
    assert_between(fabs(rows[0].heading), 3.141, 3.14159);
    assert_true(rows[0].id == 1 && rows[0].radius == 0.25 && rows[0].speed == 0);
    assert_string_equal(rows[0].action, "idle");
    assert_true(before.y <= 5600005 && last.y >= 5600005);
    assert_between(last.heading, 1.4, 1.75);
    assert_between(last.speed, 0.5, 1.05);
    assert_string_equal(last.action, "walk");
}

static void test_samples_lie_on_or_between_the_steps(void **state) {
    (void)state;
    write_text("scene.yaml", ROOM "duration: 2\ncrowds: [{at: [[1, 1]], to: [[9, 1]]}]");
    assert_succeeds(throng("run", "scene.yaml", "--trajectories", "steps.csv"));
    assert_succeeds(throng("run", "scene.yaml", "--trajectories=samples.csv", "--sample=0.25"));
    row steps[MOST_ROWS] = {0}, samples[MOST_ROWS] = {0};
    assert_int_equal(read_rows("steps.csv", steps), 21);
    assert_int_equal(read_rows("samples.csv", samples), 9);
    assert_true(steps[20].x > 2);
    for (size_t i = 0; i < 9; i++) {
        assert_true(samples[i].frame == i && samples[i].time == 0.25 * i);
        double x = (steps[5 * i / 2].x + steps[(5 * i + 1) / 2].x) / 2;
        assert_between(samples[i].x, x - 0.0002, x + 0.0002);
    }
}

static void test_the_summary_accounts_for_everybody(void **state) {
    (void)state;
    write_text("scene.yaml", ROOM "duration: 4\ncrowds:\n"
                                  "- {at: [[1, 1], [9, 1]], to: [[2, 1], [90, 1]]}\n"
                                  "- {count: 9, rate: 1, start: [0, 7, 10, 10]}\n");
    outcome result =
        throng("run", "scene.yaml", "--summary", "a.json", "--threads", "3", "--simd", "plain");
    assert_string_equal(result.out,
                        "4 s: 7 entered, 1 left, 6 remaining, 4 yet to enter\nWrote a.json\n");
    static const struct {
        const char *name;
        double value;
    } numbers[] = {
        {"spawned", 7},        {"left", 1},    {"remaining", 6},         {"unreachable", 1},
        {"not_entered", 4},    {"steps", 40},  {"simulated_seconds", 4}, {"frames", 0},
        {"render_seconds", 0}, {"threads", 3}, {"bytes_from_device", 0}};
    json_t *summary = read_json("a.json");
    for (size_t i = 0; i < LENGTH(numbers); i++)
        assert_between(number_in(summary, numbers[i].name), numbers[i].value, numbers[i].value);
    assert_true(number_in(summary, "step_seconds") > 0);
    assert_string_equal(json_string_value(json_object_get(summary, "device")), "cpu");
    assert_string_equal(json_string_value(json_object_get(summary, "simd")), "plain");
    assert_true(json_is_false(json_object_get(summary, "interrupted")));
    json_decref(summary);
}

static uint64_t hash_with(const char *option, const char *value) {
    outcome result = throng("run", "scene.yaml", "--summary", "-", option, value);
    assert_succeeds(result);
    json_t *summary = parse_json(result.out);
    const json_t *text = json_object_get(summary, "state_hash");
    assert_int_equal(json_string_length(text), 16);
    uint64_t hash = strtoull(json_string_value(text), NULL, 16);
    json_decref(summary);
    return hash;
}

static void test_only_the_scene_and_the_seed_decide_the_hash(void **state) {
    (void)state;
    write_text("scene.yaml", WANDERERS);
    uint64_t hash = hash_with("--threads", "1");
    assert_int_equal(hash_with("--threads", "5"), hash);
    assert_int_equal(hash_with("--simd", "plain"), hash);
    assert_int_equal(hash_with("--trajectories", "a.csv"), hash);
    assert_int_not_equal(hash_with("--seed", "2"), hash);
    assert_int_equal(hash_with("--seed", "2"), hash_with("--set", "seed=2"));
}

// ---- Pictures ----

static void test_a_bare_plan_becomes_a_video_and_a_still(void **state) {
    (void)state;
    skip_without_ffmpeg();
    write_text("plan.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))");
    // No shell may see this name, and ffmpeg must not take it for an option or a protocol.
    const char *video = "-a: 100% $(b).mp4";
    assert_succeeds(throng("run", "plan.wkt", "--video", video, "--image", "a.png", "--summary",
                           "a.json", "--set", "duration=2", "--set", "video.start=1", SMALL));
    assert_files("-a: 100% $(b).mp4 a.json a.png plan.wkt");
    assert_video("./-a: 100% $(b).mp4", "96,64", 6);
    json_t *summary = read_json("a.json");
    assert_true(number_in(summary, "frames") == 6 && number_in(summary, "spawned") == 8);
    json_decref(summary);

    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "a.png"));
    assert_true(image.width == 96 && image.height == 64);
    image.format = PNG_FORMAT_GRAY;
    uint8_t pixels[64][96];
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_memory_not_equal(pixels[0], pixels[32], sizeof pixels[0]);
}

static void test_with_no_ffmpeg_the_package_is_named(void **state) {
    write_text("scene.yaml", WANDERERS);
    conditions bare = {.variable = "PATH", .value = *state};
    assert_fails(
        throng_with(bare, "run", "scene.yaml", "--video", "a.mp4", "--trajectories", "a.csv"), 1,
        "a.mp4: ", "apt install ffmpeg");
    assert_files("scene.yaml");
}

static void test_a_video_covers_its_range_and_the_run_goes_on(void **state) {
    (void)state;
    skip_without_ffmpeg();
    write_text("scene.yaml", ROOM "duration: 9\nvideo: {start: 1, end: 3}\n");
    assert_succeeds(throng("run", "scene.yaml", "--video", "a.mp4", "--summary", "a.json",
                           "--video-start", "2.4", SMALL));
    json_t *summary = read_json("a.json");
    assert_true(number_in(summary, "frames") == 4 && number_in(summary, "steps") == 90);
    json_decref(summary);
    assert_fails(throng("run", "scene.yaml", "--video", "b.mp4", "--video-end", "0.5"), 2,
                 "throng run: ", "before it starts at 1 s");
    assert_fails(throng("run", "scene.yaml", "--video-end", "2"), 2, "throng run: ", "no video");
}

static void test_an_ffmpeg_that_fails_leaves_no_video(void **state) {
    write_text("scene.yaml", WANDERERS);
    write_text("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 3\n");
    assert_int_equal(chmod("ffmpeg", 0700), 0);
    conditions broken = {.variable = "PATH", .value = *state};
    assert_fails(
        throng_with(broken, "run", "scene.yaml", "--video", "a.mp4", "--image", "a.png", SMALL), 1,
        "a.mp4: ", "Unknown encoder");
    assert_files("ffmpeg scene.yaml");
}

static void test_with_no_egl_only_pictures_fail(void **state) {
    write_text("scene.yaml", WANDERERS);
    write_text("libEGL.so.1", "");
    const conditions machines[] = {{.variable = "LD_LIBRARY_PATH", .value = *state},
                                   {.variable = "__EGL_VENDOR_LIBRARY_FILENAMES", .value = "none"}};
    for (size_t i = 0; i < LENGTH(machines); i++) {
        assert_fails(throng_with(machines[i], "run", "scene.yaml", "--image", "a.png", "--summary",
                                 "a.json"),
                     1, "a.png: ", "libegl1");
        assert_files("libEGL.so.1 scene.yaml");
        assert_succeeds(throng_with(machines[i], "run", "scene.yaml"));
    }
}

// ---- Whole or not at all ----

static void test_a_full_disk_leaves_the_old_files_as_they_were(void **state) {
    (void)state;
    write_text("scene.yaml", WANDERERS);
    write_text("a.csv", "old");
    conditions full = {.file_limit = 1000};
    assert_fails(
        throng_with(full, "run", "scene.yaml", "--trajectories", "a.csv", "--summary", "a.json"), 1,
        "a.csv: ", "cannot write it");
    // The trajectories are whole by the time that the summary fails.
    assert_fails(throng("run", "scene.yaml", "--trajectories", "a.csv", "--summary", "/dev/full"),
                 1, "/dev/full: ", "No space left on device");
    assert_files("a.csv scene.yaml");
    assert_holds("a.csv", "old");
}

static void test_a_full_disk_leaves_no_video(void **state) {
    (void)state;
    skip_without_ffmpeg();
    write_text("scene.yaml", WANDERERS);
    conditions full = {
        .variable = "MESA_SHADER_CACHE_DISABLE", .value = "true", .file_limit = 1000};
    assert_fails(throng_with(full, "run", "scene.yaml", "--video", "a.mp4", SMALL), 1,
                 "a.mp4: ", "before the video was whole");
    assert_files("scene.yaml");
}

static void test_a_path_that_would_lose_data_is_refused(void **state) {
    (void)state;
    write_text("scene.json", WANDERERS);
    assert_fails(throng("run", "scene.json", "--summary", "./scene.json"), 2,
                 "./scene.json: ", "would overwrite the input");
    assert_fails(throng("run", "scene.json", "--summary", "a.csv", "--trajectories", "./a.csv"), 2,
                 "a.csv: ", "the same file");
    assert_fails(throng("run", "scene.json", "--summary", "lost/a.json"), 2,
                 "lost/a.json: ", "its folder does not exist");
    assert_files("scene.json");
    assert_holds("scene.json", WANDERERS);
}

static void test_a_replaced_file_keeps_its_link_and_its_mode(void **state) {
    (void)state;
    write_text("scene.yaml", ROOM);
    write_text("real.csv", "old");
    assert_false(chmod("real.csv", 0600) || symlink("real.csv", "link.csv"));
    assert_succeeds(throng("run", "scene.yaml", "--trajectories", "link.csv"));
    assert_holds("real.csv", HEADER);
    struct stat facts = {0};
    assert_int_equal(stat("real.csv", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0600);
}

// The first trajectories show that the run is under way, and it cannot end before they are read.
static process start_an_endless_run(const char *option, const char *path) {
    write_text("scene.yaml", WANDERERS);
    process running = process_start((conditions){0},
                                    LIST(throng_program, "run", "scene.yaml", "--set",
                                         "duration=1e6", "--trajectories", "-", "--summary",
                                         "a.json", "--size", "96x64", "--fps", "1", option, path));
    read_header(running.out);
    return running;
}

static void test_an_interrupt_finishes_the_outputs_up_to_the_current_frame(void **state) {
    (void)state;
    skip_without_ffmpeg();
    process running = start_an_endless_run("--video", "a.mp4");
    assert_int_equal(kill(running.id, SIGINT), 0);
    size_t count = 0;
    for (row r; read_row(running.out, &r);) count++;
    assert_fails(process_finish(running), 1, "throng run: ", "interrupted");
    assert_files("a.json a.mp4 scene.yaml");
    json_t *summary = read_json("a.json");
    assert_true(json_is_true(json_object_get(summary, "interrupted")));
    assert_true(count == 60 * (number_in(summary, "steps") + 1));
    assert_between(number_in(summary, "frames") - number_in(summary, "simulated_seconds"), 0, 1);
    assert_video("a.mp4", "96,64", number_in(summary, "frames"));
    json_decref(summary);
}

static void test_a_killed_run_leaves_the_old_file(void **state) {
    (void)state;
    write_text("a.json", "old");
    process running = start_an_endless_run("--threads", "1");
    assert_int_equal(kill(running.id, SIGKILL), 0);
    assert_int_equal(process_finish(running).status, 128 + SIGKILL);
    assert_holds("a.json", "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_trajectories_give_heights_and_say_who_rides_or_climbs),
        sandbox_test(test_trajectories_run_from_time_0_to_the_step_of_leaving),
        sandbox_test(test_samples_lie_on_or_between_the_steps),
        sandbox_test(test_the_summary_accounts_for_everybody),
        sandbox_test(test_only_the_scene_and_the_seed_decide_the_hash),
        sandbox_test(test_a_bare_plan_becomes_a_video_and_a_still),
        sandbox_test(test_with_no_ffmpeg_the_package_is_named),
        sandbox_test(test_a_video_covers_its_range_and_the_run_goes_on),
        sandbox_test(test_an_ffmpeg_that_fails_leaves_no_video),
        sandbox_test(test_with_no_egl_only_pictures_fail),
        sandbox_test(test_a_full_disk_leaves_the_old_files_as_they_were),
        sandbox_test(test_a_full_disk_leaves_no_video),
        sandbox_test(test_a_path_that_would_lose_data_is_refused),
        sandbox_test(test_a_replaced_file_keeps_its_link_and_its_mode),
        sandbox_test(test_an_interrupt_finishes_the_outputs_up_to_the_current_frame),
        sandbox_test(test_a_killed_run_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
