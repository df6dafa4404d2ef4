// Calibrations as OpenCV saves them, and the folder of --labels.
#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/lens.h"
#include "base/memory.h"
#include "formats/image.h"
#include "formats/path.h"
#include "process.h"

#define MATRIX "camera_matrix: [500, 0, 320, 0, 500, 240, 0, 0, 1]"
#define POSE "rvec: [2, 0, 0], tvec: [-5, 1, 9]"
#define TWO_CAMERAS                                                                                \
    ROOM "crowds: [{at: [[5, 5]]}]\n"                                                              \
         "cameras: {a: {from: [5, 1, 2], to: [5, 5, 1]}, b: {calibration: {" MATRIX ", " POSE      \
         "}}}"

static void assert_sees(const char *camera, double x, double y) {
    char text[600];
    (void)snprintf(text, sizeof text, ROOM "camera: %s", camera);
    throng_scene *scene = load_text(text, NULL);
    const throng_lens lens = throng_lens_of(info_of(scene).camera->calibration, 640, 480);
    double seen[3], pixel[2];
    throng_lens_locate(&lens, (double[]){2, 3, 1.5}, seen);
    assert_true(throng_lens_pixel(&lens, (double[]){seen[0] / seen[2], seen[1] / seen[2]}, pixel));
    assert_between(hypot(pixel[0] - x, pixel[1] - y), 0, 0.001);
    throng_scene_destroy(scene);
}

// OpenCV saved the samples and found the pixels. The YAML has the first line of versions before 5.
static void test_every_form_of_a_calibration_projects_as_opencv_does(void **state) {
    (void)state;
    assert_sees("{calibration: " SAMPLES "calibration.yml}", 218.5725, 162.7911);
    assert_sees("{calibration: " SAMPLES "calibration.json}", 218.5725, 162.7911);
    assert_sees("{calibration: " SAMPLES "calibration.xml}", 218.5725, 162.7911);
    write_text("pose.xml", "<opencv_storage><rvec>2 0.2 -0.1</rvec>\n<tvec>-500 100 900</tvec>"
                           "</opencv_storage>");
    assert_sees("{calibration: [" SAMPLES "calibration.yml, pose.xml], unit: 0.01}", 218.5725,
                162.7911);
    assert_sees("{calibration: {P: [-876.3955, -775.1161, 260.8583, -949, -24.86829, 15.13805, "
                "1116.91, -5124, 0.3206709, -1.782789, 0.8478412, -18]}}",
                216.2722, 161.0877);
}

static void test_bad_cameras_are_refused_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"camera: {calibration: {" MATRIX "}}", "has no rvec"},
        {"camera: {calibration: {" MATRIX ", " POSE ", dist: [1, 2]}}", "4, 5, 8, 12 or 14"},
        {"camera: {calibration: {" MATRIX ", " POSE ", rvek: 1}}", "did you mean 'rvec'"},
        {"camera: {calibration: {" MATRIX ", " POSE ", fisheye_model: 1}}", "fisheye"},
        {"camera: {calibration: {" MATRIX ", rvec: [0, 0, 0], tvec: [0, 0, 5]}}", "z upwards"},
        {"camera: {calibration: {" MATRIX ", R: [1, 0, 0, 0, 1, 0, 0, 0, -1], T: 0 0 5}}",
         "mirrors"},
        {"camera: {calibration: {" MATRIX ", " POSE "}, fov: 40}", "one or the other"},
        {"camera: {calibration: {P: [1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0]}}", "no eye"},
        {"cameras: {../up: {}}", "letters, digits"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[400];
        (void)snprintf(text, sizeof text, ROOM "%s", cases[i][0]);
        write_text("scene.yaml", text);
        assert_refused("scene.yaml", NULL, "scene.yaml:2: ", cases[i][1]);
    }
}

static void assert_starts(const char *path, const char *start) {
    char *text = read_file(path, NULL);
    assert_memory_equal(text, start, strlen(start));
    free(text);
}

static size_t count_in(const char *path, const char *list) {
    json_t *file = read_json(path);
    size_t count = json_array_size(json_object_get(file, list));
    json_decref(file);
    return count;
}

static void test_an_interrupt_finishes_the_folder_and_a_rerun_spares_other_files(void **state) {
    (void)state;
    write_text("scene.yaml", TWO_CAMERAS);
    process running =
        process_start((conditions){0},
                      LIST(throng_program, "run", "scene.yaml", "--labels", "out/", "--size=64x48",
                           "--set", "duration=1e6", "--summary=s.json", "--rung=impostor"));
    char awaited[80];
    (void)snprintf(awaited, sizeof awaited, ".throng-%d-0.part/a/img1/000002.png", running.id);
    for (int waits = 0; waits < 12000 && !throng_is_file(awaited); waits++)
        nanosleep(&(struct timespec){0, 10000000}, NULL);
    assert_int_not_equal(access("out", F_OK), 0);
    kill(running.id, SIGINT);
    assert_int_equal(process_finish(running).status, 1);
    assert_files("out s.json scene.yaml");
    size_t frames = count_in("out/a/camera.json", "frames");
    assert_true(frames >= 2 && count_in("out/b/coco.json", "images") == frames);
    assert_int_equal(count_in("out/a/coco.json", "annotations"), frames);
    assert_starts("out/a/heads.csv", "frame,id,x,y,visible,size\n1,1,");
    assert_starts("out/a/seqinfo.ini", "[Sequence]\nname=a\n");

    write_text("out/a/img1/mine.png", "");
    assert_fails(throng("run", "scene.yaml", "--labels", "out"), 2,
                 "out/a/img1/mine.png: ", "did not write");
    assert_succeeds(throng("run", "scene.yaml", "--labels=out", "--size=64x48", "--set",
                           "cameras=null", "--set", "duration=0.1", "--fps=10", "--randomise=1",
                           "--jpeg", "--vary=camera,background,blur,noise", "--rung=impostor"));
    assert_starts("out/gt.txt", "1,1,");
    assert_true(throng_is_file("out/img1/000002.jpg") && throng_is_file("out/a/img1/mine.png"));
    assert_int_not_equal(access("out/b", F_OK), 0);
}

static void test_every_camera_can_have_a_file_of_its_own(void **state) {
    (void)state;
    write_text("scene.yaml",
               ROOM "crowds: [{at: [[5, 5]]}]\ncameras: {a: {}, b: {kind: overhead}}");
    assert_succeeds(throng("run", "scene.yaml", "--image=from_%s.png", "--size=32x24", "--set",
                           "duration=0.1", "--quality=fast", "--rung=impostor"));
    assert_files("from_a.png from_b.png scene.yaml");
}

#define VARIED                                                                                     \
    "run", "scene.yaml", "--size=32x24", "--fps=10", "--randomise=1", "--quality=fast",            \
        "--vary=camera,light"

static void test_a_resumed_run_keeps_the_earlier_labels_and_goes_on_with_their_draws(void **state) {
    (void)state;
    write_text("scene.yaml", ROOM "duration: 0.2\ncrowds: [{at: [[5, 5]]}]\n"
                                  "light: {model: ambient, ambient: 0.15}");
    assert_succeeds(throng(VARIED, "--labels=a", "--save=a/s", "--save-at=0.1"));
    assert_fails(throng(VARIED, "--labels=a", "--resume=a/s"), 2, "a: ", "another folder");
    assert_succeeds(throng(VARIED, "--labels=b", "--resume=a/s"));
    char *whole = read_file("a/camera.json", NULL), *rest = read_file("b/camera.json", NULL);
    assert_string_equal(strstr(whole, "\"time\": 0.2"), strstr(rest, "\"time\""));
    free(whole);
    free(rest);

    throng_texture picture; // In so dim a light, it is the exposure that shows anything.
    assert_ok(throng_image_load("b/img1/000001.png", &picture, &err));
    double sum = 0;
    for (size_t i = 0; i < (size_t)32 * 24; i++) sum += picture.pixels[4 * i + 1];
    assert_between(sum / (32 * 24), 75, 180);
    throng_release(NULL, picture.pixels);
}

static void test_labels_that_are_not_what_was_meant_get_warnings(void **state) {
    (void)state;
    write_text("scene.yaml", ROOM "crowds: [{at: [5, 5], to: [5, 6]}]\ncameras: {a: {}, b: {}}");
    write_text("mm.yml",
               "{K: [50, 0, 31.5, 0, 50, 23.5, 0, 0, 1], R: [2, 0, 0], T: [-5e3, 1e3, 9e3]}");
    outcome result = throng("run", "scene.yaml", "--labels=out", "--camera=mm.yml",
                            "--video-start=50", "--quality=fast");
    assert_int_equal(result.status, 0);
    assert_non_null(strstr(result.err, "image_height, so pictures are 64x48"));
    assert_non_null(strstr(result.err, "before the video's start at 50 s"));
    assert_non_null(strstr(result.err, "unit: 0.001"));
}

static void test_labels_need_a_folder_that_they_harm_nothing_in(void **state) {
    (void)state;
    write_text("scene.yaml", ROOM);
    write_text("gt.txt", "mine");
    assert_fails(throng("run", "scene.yaml", "--labels", "."), 2, "./gt.txt: ", "did not write");
    assert_fails(throng("run", "scene.yaml", "--labels", "gt.txt"), 2, "gt.txt: ", "a folder");
    assert_fails(throng("run", "scene.yaml", "--labels", "a/b"), 2, "a/b: ", "does not exist");
    assert_fails(throng("run", "scene.yaml", "--randomise", "1"), 2, "throng run: ", "--labels");
    assert_fails(throng("run", "scene.yaml", "--labels=new", "--save=new/s", "--summary=new/s"), 2,
                 "new/s: ", "same file");
    assert_files("gt.txt scene.yaml");
    assert_starts("gt.txt", "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_every_form_of_a_calibration_projects_as_opencv_does),
        sandbox_test(test_bad_cameras_are_refused_with_their_line),
        sandbox_test(test_an_interrupt_finishes_the_folder_and_a_rerun_spares_other_files),
        sandbox_test(test_every_camera_can_have_a_file_of_its_own),
        sandbox_test(test_a_resumed_run_keeps_the_earlier_labels_and_goes_on_with_their_draws),
        sandbox_test(test_labels_that_are_not_what_was_meant_get_warnings),
        sandbox_test(test_labels_need_a_folder_that_they_harm_nothing_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
