// From a plan to a picture of it, and to a scene in which people cross it.
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "formats/image.h"
#include "process.h"

static const char venue[] = EXAMPLES "venue.dxf";

static void assert_all_leave(const char *scene, const char *setting, double people) {
    outcome result = throng("run", scene, "--set", setting, "--threads", "1", "--summary", "-");
    assert_int_equal(result.status, 0);
    json_t *summary = parse_json(result.out);
    assert_true(number_in(summary, "left") == people && number_in(summary, "remaining") == 0);
    assert_true(number_in(summary, "simulated_seconds") > 3); // None began at the exit.
    json_decref(summary);
}

static void test_the_venue_is_understood(void **state) {
    (void)state;
    outcome result = throng("check", venue, "--json");
    assert_contains(result.err, "closed a gap of 40 mm at (6.98, 25.50)");
    json_t *report = parse_json(result.out);
    assert_between(number_in(report, "walkable_area"), 1539, 1541);
    assert_int_equal(json_array_size(json_object_get(report, "warnings")), 1);
    assert_int_equal(json_array_size(json_object_get(report, "areas")), 6);
    json_decref(report);
    assert_contains(throng("init", venue).out, "Wrote venue.yaml, with 1000 people");
    assert_all_leave("venue.yaml", "crowds.0.count=20", 120);
    assert_all_leave(EXAMPLES "venue.yaml", "crowds.0.count=20", 120);
    assert_contains(throng("run", venue, "--set", "duration=0.1").err, "throng init writes");
    // One edit holds every crowd back.
    char *text = read_file("venue.yaml", NULL), *line = strstr(text, "# delay: {min: 10,");
    assert_non_null(line);
    memmove(line, line + 2, strlen(line + 2) + 1);
    write_text("venue.yaml", text);
    free(text);
    result = throng("run", "venue.yaml", "--set", "crowds.0.count=1", "--set", "duration=9.9",
                    "--summary", "-");
    report = parse_json(result.out);
    assert_true(number_in(report, "left") == 0);
    json_decref(report);
}

static uint32_t count_pixels(const throng_texture *image, uint32_t colour) {
    const uint8_t wanted[] = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        count += memcmp(image->pixels + 4 * i, wanted, 3) == 0;
    return count;
}

static void test_the_picture_shows_ground_names_and_repairs(void **state) {
    (void)state;
    assert_int_equal(throng("check", venue, "--image", "venue.svg").status, 0);
    char *svg = read_file("venue.svg", NULL);
    static const char *const parts[] = {">north<", ">hall · 900<", "closed a gap", ">10 m<",
                                        ">Ignored<"};
    for (size_t i = 0; i < LENGTH(parts); i++) assert_contains(svg, parts[i]);
    free(svg);
    write_text("scene.yaml", "place: {walkable: [0, 0, 40, 4], obstacles: [[10, 1, 30, 3]]}");
    assert_succeeds(throng("check", "scene.yaml", "--image", "scene.png"));
    throng_texture image;
    assert_ok(throng_image_load("scene.png", &image, &err));
    // The ground is about 1,280 pixels across, so the obstacle is 640 by 64.
    assert_between(count_pixels(&image, 0xaab3ba), 37000, 44000);
    throng_release(NULL, image.pixels);
    assert_fails(throng("check", "scene.yaml", "--image", "scene.yaml"), 2,
                 "throng check: ", ".png or .svg");
}

static void test_a_guess_avoids_ground_that_is_cut_off(void **state) {
    (void)state;
    assert_int_equal(mkdir("plans", 0700) + mkdir("scenes", 0700), 0);
    write_text("plans/a: #1.wkt", "MULTIPOLYGON (((0 0, 2000 0, 2000 800, 0 800, 0 0)),"
                                  "((2100 300, 2400 300, 2400 500, 2100 500, 2100 300)))");
    assert_succeeds(throng("init", "plans/a: #1.wkt", "--unit", "cm", "--output", "scenes/a.yaml"));
    char *text = read_file("scenes/a.yaml", NULL);
    assert_contains(text, "walkable: \"../plans/a: #1.wkt\"");
    assert_succeeds(throng("check", "scenes/a.yaml"));
    assert_fails(throng("init", "plans/a: #1.wkt", "--output", "scenes/a.yaml"), 2,
                 "scenes/a.yaml: ", "");
    char *after = read_file("scenes/a.yaml", NULL);
    assert_string_equal(text, after);
    free(text);
    free(after);
    assert_fails(throng("init", "scenes/a.yaml"), 2, "scenes/a.yaml: ", "a scene already");
}

static void test_names_stay_text(void **state) {
    (void)state;
    static const char *const names[] = {
        "1", "2", "null", "wander", "*a: [\"b\"] #\\", "x\xe2\x80\xa8y: 1"};
    FILE *file = fopen("plan.dxf", "w");
    assert_non_null(file);
    (void)fputs("0\nSECTION\n2\nENTITIES\n0\nCIRCLE\n8\nwalkable\n40\n12\n0\nCIRCLE\n8\nstarts\n20"
                "\n-8\n40\n2\n"
                "0\nTEXT\n8\nstarts\n20\n-8\n1\n- {on}\n",
                file);
    for (int i = 0; i < (int)LENGTH(names); i++)
        (void)fprintf(file,
                      "0\nCIRCLE\n8\nexits\n10\n%d\n40\n1\n0\nTEXT\n8\nexits\n10\n%d\n1\n%s\n",
                      3 * i - 8, 3 * i - 8, names[i]);
    (void)fputs("0\nENDSEC\n0\nEOF\n", file);
    assert_int_equal(fclose(file), 0);
    assert_succeeds(throng("init", "plan.dxf", "--unit", "m"));
    assert_all_leave("plan.yaml", "crowds.0.count=5", 5);
}

// validate/plans.py gave these: Shapely's area of the walkable layer less the obstacles, as ezdxf
// reads them, or of the union of the WKT's polygons.
static void test_people_cross_real_plans(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double area;
        int others; // People outside the first crowd.
    } plans[] = {{"ISO-Bottleneck.dxf", 220.00, 0},
                 {"ISO-Office.dxf", 204.91, 12},
                 {"SiB2023_entrance_jupedsim.dxf", 62989.86, 0},
                 {"turns.dxf", 120.00, 0},
                 {"BUW.wkt", 1377.57, 0},
                 {"SiB2023_entrance_jupedsim.wkt", 62975.47, 0},
                 {"arena.wkt", 262.45, 0},
                 {"double_bottleneck.wkt", 108.00, 0},
                 {"rimea_10_rooms.wkt", 204.91, 0},
                 {"rimea_12_long_bottleneck.wkt", 205.00, 0}};
    const char *data = getenv("THRONG_TEST_DATA");
    for (size_t i = 0; i < LENGTH(plans); i++) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/data/plans/%s", data ? data : "", plans[i].name);
        if (!data || access(path, R_OK)) skip();
        bool is_mislabelled = strcmp(plans[i].name, "turns.dxf") == 0;
        if (is_mislabelled) assert_fails(throng("init", path), 2, path, "such as --unit m,");
        assert_succeeds(
            throng("init", path, "--output", "scene.yaml", is_mislabelled ? "--unit=m" : NULL));
        assert_between(area_of("scene.yaml", NULL) / plans[i].area, 0.9999, 1.0001);
        assert_all_leave("scene.yaml", "crowds.0.count=3", 3 + plans[i].others);
        assert_int_equal(unlink("scene.yaml"), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_the_venue_is_understood),
        sandbox_test(test_the_picture_shows_ground_names_and_repairs),
        sandbox_test(test_a_guess_avoids_ground_that_is_cut_off),
        sandbox_test(test_names_stay_text),
        sandbox_test(test_people_cross_real_plans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
