// --poses, throng motion, and controllers as files.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "formats/image.h"
#include "process.h"

enum { POINTS = 23 };

#define HALL "place: {walkable: [1000, 0, 1020, 10]}\n"

static const char pair[] = HALL "duration: 3\nvideo: {start: 2}\n"
                                "crowds:\n"
                                "- {at: [[1002, 5]], to: [[1019, 5]], speed: 1.3}\n"
                                "- {at: [[1002, 8]], do: sit, look: {age: 30}}\n";

typedef struct row {
    double id, frame, time, x, y, z;
    char joint[24];
} row;

// Returns the next line.
static char *read_row(char *at, row *r) {
    r->id = strtod(at, &at);
    r->frame = strtod(at + 1, &at);
    r->time = strtod(at + 1, &at);
    size_t length = strcspn(++at, ",");
    assert_in_range(length, 1, sizeof r->joint - 1);
    memcpy(r->joint, at, length);
    r->joint[length] = '\0';
    r->x = strtod(at + length + 1, &at);
    r->y = strtod(at + 1, &at);
    r->z = strtod(at + 1, &at);
    assert_int_equal(*at, '\n');
    return at + 1;
}

static void check_last_frame(const row *r) {
    bool is_sole = strstr(r->joint, "_heel") || strstr(r->joint, "_toe");
    if (is_sole) assert_between(r->z, -0.02, r->id == 1 ? 0.35 : 0.1);
    if (strcmp(r->joint, "hips") != 0) return;
    assert_between(r->x, r->id == 1 ? 1005 : 1001.4, r->id == 1 ? 1006 : 1002.6);
    if (r->id == 2) assert_between(r->z, 0.45, 0.65);
}

static void test_poses_need_no_renderer_and_hold_every_joint_in_every_frame(void **state) {
    (void)state;
    write_text("scene.yaml", pair);
    write_text("libEGL.so.1", "");
    assert_succeeds(throng_with(((conditions){.variable = "LD_LIBRARY_PATH", .value = "."}), "run",
                                "scene.yaml", "--poses", "a.csv", "--fps", "24", "--trajectories",
                                "b.csv"));
    char *text = read_file("a.csv", NULL), *at = strchr(text, '\n') + 1;
    assert_memory_equal(text, "id,frame,time,joint,x,y,z\n1,0,0.0,hips,", 39);
    for (const char *const *name = LIST(",head,", ",left_hand,", ",right_knee,", ",left_ankle,",
                                        ",left_heel,", ",right_toe,");
         *name; name++)
        assert_contains(text, *name);
    for (int frame = 0; frame <= 3 * 24; frame++)
        for (int i = 0; i < 2 * POINTS; i++) {
            row r;
            at = read_row(at, &r);
            assert_true(r.frame == frame && r.id == (i < POINTS ? 1 : 2));
            assert_between(r.time - frame / 24.0, -1e-6, 1e-6);
            if (frame == 3 * 24) check_last_frame(&r);
        }
    assert_int_equal(*at, '\0');
    free(text);
    text = read_file("b.csv", NULL);
    assert_contains(text, ",walk\n");
    assert_contains(text, ",sit\n");
    free(text);
    assert_fails(throng("run", "scene.yaml", "--poses", "a.txt"), 2, "throng run: ", ".csv");
}

static void assert_same_files(const char *one, const char *other) {
    char *a = read_file(one, NULL), *b = read_file(other, NULL);
    assert_true(strlen(a) > 1000 && strcmp(a, b) == 0);
    free(a);
    free(b);
}

static void test_pictures_do_not_change_poses_and_a_resumed_run_follows_on(void **state) {
    (void)state;
    write_text("scene.yaml", pair);
    assert_succeeds(throng("run", "scene.yaml", "--poses", "a.csv", "--fps", "4", "--save", "s",
                           "--save-at", "1"));
    assert_succeeds(throng("run", "scene.yaml", "--poses", "b.csv", "--fps", "4", "--video",
                           "b.mp4", "--size", "32x32", "--simd", "plain", "--threads", "2"));
    assert_same_files("a.csv", "b.csv");
    assert_succeeds(throng("run", "scene.yaml", "--poses", "c.csv", "--fps", "4", "--resume", "s"));
    char *text = read_file("c.csv", NULL);
    assert_contains(text, "x,y,z\n1,5,1.25,hips,");
    assert_contains(text, "\n2,12,3.0,right_toe,");
    free(text);
}

static void test_the_written_controller_gives_the_same_poses(void **state) {
    (void)state;
    assert_succeeds(throng("motion", "--write-controller", "mine.yaml"));
    assert_fails(throng("motion", "--write-controller", "mine.yaml"), 2, "mine.yaml: ", "");
    static const char parade[] = EXAMPLES "styles.yaml";
    assert_succeeds(throng("run", parade, "--poses", "a.csv", "--fps", "2"));
    assert_succeeds(
        throng("run", parade, "--poses", "b.csv", "--fps", "2", "--set", "motion=mine.yaml"));
    assert_same_files("a.csv", "b.csv");
    assert_fails(
        throng("run", parade, "--poses", "-", "--save", "mine.yaml", "--set", "motion=mine.yaml"),
        2, "mine.yaml: ", "would overwrite the input");
    assert_fails(throng("run", "mine.yaml"), 2, "mine.yaml: ", "this is a controller");
}

static void test_a_controller_of_version_1_is_read(void **state) {
    (void)state;
    static const char sample[] = SAMPLES "controller1.yaml";
    outcome result = throng("check", sample, "--json");
    assert_succeeds(result);
    for (const char *const *name = LIST("\"controller\"", "\"catwalk\"", "\"march\"", "\"salute\"");
         *name; name++)
        assert_contains(result.out, *name);
    write_text("scene.yaml", HALL "duration: 1\nmotion: '" SAMPLES "controller1.yaml'\n"
                                  "crowds: [{count: 1, do: salute, styles: march}]");
    result = throng("run", "scene.yaml", "--trajectories", "-", "--poses", "a.csv");
    assert_succeeds(result);
    assert_contains(result.out, ",salute\n");

    write_text("bad.yaml", "version: 1\nactions:\n  bow: {clip: none.bvh}\n");
    assert_fails(throng("check", "bad.yaml"), 2, "bad.yaml:3: ", "none.bvh");
    write_text("bad.yaml", "version: 2\nactions: {}\n");
    assert_fails(throng("check", "bad.yaml"), 2, "bad.yaml:1: ", "version");
}

static size_t pixels_that_differ(const throng_texture *sheet, uint32_t row_index, uint32_t side) {
    size_t count = 0, width = sheet->width / 2;
    for (size_t y = (size_t)row_index * side; y < (size_t)(row_index + 1) * side; y++)
        for (size_t x = 0; x < width; x++) {
            const uint8_t *left = sheet->pixels + 4 * (y * sheet->width + x);
            count += abs(left[1] - left[4 * width + 1]) > 24;
        }
    return count;
}

static void test_motions_are_listed_and_drawn(void **state) {
    (void)state;
    outcome listed = throng("motion");
    assert_succeeds(listed);
    for (const char *const *name = LIST(" catwalk", " applaud", " stairs_up"); *name; name++)
        assert_contains(listed.out, *name);
    assert_succeeds(throng("motion", "sit_down,older+stairs_up,queue", "--sheet", "a.png",
                           "--frames", "2", "--cell", "64"));
    throng_texture sheet;
    assert_ok(throng_image_load("a.png", &sheet, &err));
    assert_int_equal(sheet.height, 3 * 64);
    for (uint32_t i = 0; i < 3; i++) assert_in_range(pixels_that_differ(&sheet, i, 64), 20, 3000);
    throng_release(NULL, sheet.pixels);

    const char *place = "throng motion: ";
    assert_fails(throng("motion", "walk,sit+aplaud", "--sheet", "b.png"), 2, place, "'applaud'?");
    assert_fails(throng("motion", "walk"), 2, place, "nowhere to draw");
    assert_fails(throng("motion", "--video", "b.mp4"), 2, place, "nothing to draw");
    assert_files("a.png");
}

static void test_the_bench_counts_every_pose_and_far_people_are_posed_less(void **state) {
    (void)state;
    const char *const nears[] = {"1000", "1"};
    for (int i = 0; i < 2; i++) {
        outcome result = throng("bench", "--poses", "--people", "100", "--steps", "4", "--near",
                                nears[i], "--json");
        assert_succeeds(result);
        json_t *figures = parse_json(result.out);
        assert_true(number_in(figures, "frames") == 12);
        assert_between(number_in(figures, "share_posed"), i ? 0.05 : 1, i ? 0.7 : 1);
        json_decref(figures);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_poses_need_no_renderer_and_hold_every_joint_in_every_frame),
        sandbox_test(test_pictures_do_not_change_poses_and_a_resumed_run_follows_on),
        sandbox_test(test_the_written_controller_gives_the_same_poses),
        sandbox_test(test_a_controller_of_version_1_is_read),
        sandbox_test(test_motions_are_listed_and_drawn),
        sandbox_test(test_the_bench_counts_every_pose_and_far_people_are_posed_less),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
