// Floor plans: WKT as programs and people write it.
#include <glob.h>
#include <string.h>

#include "process.h"

#define SQUARE "((0 0, 10 0, 10 10, 0 10, 0 0))"
#define BOW_TIE "POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))"

static void assert_area(const char *wkt, double area) {
    write_text("plan.wkt", wkt);
    assert_between(area_of("plan.wkt", NULL), area - 0.005, area + 0.005);
}

static void test_invalid_polygons(void **state) {
    (void)state;
    static const char *const walls[][3] = {
        {"[0, 0, 10, 10]", "[-1, 4, 2, 6]", "[2, 4, 4, 6]"},
        // Wound the other way.
        {"POLYGON ((0 0, 0 10, 10 10, 10 0, 0 0))", "POLYGON ((-1 4, -1 6, 2 6, 2 4, -1 4))",
         "POLYGON ((2 4, 2 6, 4 6, 4 4, 2 4))"},
        // With doubled corners.
        {"POLYGON ((0 0, 10 0, 10 0, 10 10, 0 10, 0 0, 0 0))",
         "POLYGON ((-1 4, 2 4, 2 4, 2 6, -1 6, -1 4))", "POLYGON ((2 4, 2 4, 4 4, 4 6, 2 6, 2 4))"},
    };
    for (size_t i = 0; i < LENGTH(walls); i++) {
        char room[256];
        (void)snprintf(room, sizeof room, "place:\n  walkable: %s\n  obstacles:\n  - %s\n  - %s\n",
                       walls[i][0], walls[i][1], walls[i][2]);
        write_text("room", room);
        assert_between(area_of("room", NULL), 91.995, 92.005);
    }
    // As holes, which share an edge and cross the outline.
    assert_area("POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (-1 4, 2 4, 2 6, -1 6, -1 4), "
                "(2 4, 4 4, 4 6, 2 6, 2 4))",
                92);
    write_text("plan.wkt", "GEOMETRYCOLLECTION (\nPOLYGON " SQUARE ",\n" BOW_TIE ")");
    assert_fails(throng("check", "plan.wkt"), 2,
                 "plan.wkt:3: ", "polygon 2 crosses itself at (2, 2)");
    write_text("room",
               "place: {walkable: [0, 0, 10, 10], obstacles: [[5, 5, 6, 6], '" BOW_TIE "']}");
    assert_fails(throng("run", "room"), 2, "room:1: polygon 1 crosses itself at (2, 2)",
                 "(obstacle 2 of 2)");
}

static void test_parts_are_unioned_however_they_are_nested(void **state) {
    (void)state;
    assert_area("MULTIPOLYGON (" SQUARE ", ((5 5, 15 5, 15 15, 5 15, 5 5)))", 175);
    assert_area("MULTIPOLYGON (" SQUARE ", EMPTY, " SQUARE ")", 100);
    assert_area("GEOMETRYCOLLECTION (GEOMETRYCOLLECTION (MULTIPOLYGON (" SQUARE "), POLYGON EMPTY),"
                "GEOMETRYCOLLECTION EMPTY, POLYGON ((10 4, 14 4, 14 6, 10 6, 10 4)))",
                108);
    assert_area("POLYGON " SQUARE "\nPOLYGON ((20 0, 22 0, 22 2, 20 2, 20 0))\n", 104);
}

static void test_a_hole_takes_ground_only_from_its_own_outline(void **state) {
    (void)state;
#define COURT "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (2 2, 8 2, 8 8, 2 8, 2 2))"
    assert_area(COURT, 64);
    assert_area(COURT ", POLYGON ((4 1, 6 1, 6 9, 4 9, 4 1))", 76);
    // An obstacle with a hole is a wall round a yard.
    write_text("scene.yaml", "place: {walkable: [-5, -5, 15, 15], obstacles: ['" COURT "']}");
    assert_between(area_of("scene.yaml", NULL), 335.995, 336.005);
}

static void test_a_ring_may_touch_itself(void **state) {
    (void)state;
    assert_area("POLYGON ((0 0, 10 0, 10 5, 14 5, 10 5, 10 10, 0 10, 0 0))", 100);
    assert_area("POLYGON ((0 0, 10 0, 10 10, 0 10, 0 4, 4 4, 4 6, 6 6, 6 4, 0 4, 0 0))", 96);
}

static void test_dialects_give_the_same_ground(void **state) {
    (void)state;
    static const char *const plans[] = {
        "polygon((0 0,10 0,10 10,0 10,0 0))",
        "SRID=25832;POLYGON " SQUARE ";",
        "\"POLYGON " SQUARE "\"\n",
        "# The hall.\n-- Ground floor.\nPOLYGON\n\t" SQUARE,
        "POLYGON Z ((0 0 3, 10 0 3, 10 10 3, 0 10 3, 0 0 3))",
        "PolygonZM ((0 0 3 NaN, 10 0 3 NaN, 10 10 3 NaN, 0 10 3 NaN, 0 0 3 NaN))",
        "POLYGON ((-0.0 0, 1e1 +0, 10. 1.0E+01, .0 10.000000000000002, 0 0))",
        "\xef\xbb\xbfPOLYGON ((0 0, 10 0,\r\n10\xc2\xa0"
        "10, 0 10, 0 0))\r\n",
        "# Geb\xe4ude, in Latin-1.\rPOLYGON " SQUARE "\x1a",
    };
    for (size_t i = 0; i < LENGTH(plans); i++) assert_area(plans[i], 100);
}

static void test_utf16_is_read_in_both_byte_orders(void **state) {
    (void)state;
    static const char plan[] = "POLYGON " SQUARE;
    for (size_t big = 0; big < 2; big++) {
        unsigned char bytes[2 * sizeof plan] = {big ? 0xfe : 0xff, big ? 0xff : 0xfe};
        for (size_t i = 0; plan[i]; i++) bytes[2 + 2 * i + big] = (unsigned char)plan[i];
        write_bytes("plan.wkt", bytes, sizeof bytes);
        assert_between(area_of("plan.wkt", NULL), 99.995, 100.005);
    }
}

static void test_map_coordinates_keep_their_millimetres(void **state) {
    (void)state;
    assert_area("POLYGON ((500000.001 5600000, 500010.001 5600000, 500010.001 5600010.007,"
                "500000.001 5600010.007, 500000.001 5600000))",
                100.07);
    write_text("plan.wkt", "POLYGON ((500000 5600000, 500004 5600004, 500004 5600000,"
                           "500000 5600004, 500000 5600000))");
    assert_refused("plan.wkt", NULL, "plan.wkt:1: ", "at (500002, 5600002)");
}

static void test_points_and_lines_are_left_out_with_a_warning(void **state) {
    (void)state;
    write_text("plan.wkt",
               "GEOMETRYCOLLECTION (POINT (1 1), LINESTRING (0 5, 9 5), POLYGON " SQUARE ")");
    throng_scene *scene = load_file("plan.wkt", NULL);
    assert_located(info_of(scene).warnings[0], "plan.wkt:1: warning: ", "the WKT has 2");
    assert_null(info_of(scene).warnings[1]);
    throng_scene_destroy(scene);
}

static void test_a_plan_in_millimetres_is_noticed_and_can_be_scaled(void **state) {
    (void)state;
    write_text("plan.wkt", "POLYGON ((0 0, 30000 0, 30000 20000, 0 20000, 0 0))");
    assert_located(throng("check", "plan.wkt").err, "plan.wkt:1: warning: ", "place.scale=0.001");
    assert_succeeds(throng("check", "plan.wkt", "--set", "place.scale=0.001"));
    // Everything else in a scene stays in metres.
    double area = area_of("plan.wkt", LIST("place.scale=0.001", "place.obstacles=[[1, 1, 3, 3]]"));
    assert_between(area, 595.995, 596.005);
}

static void test_broken_wkt_is_refused_at_its_line(void **state) {
    (void)state;
    static const struct {
        const char *wkt, *place, *part;
    } faults[] = {
        {"", "plan.wkt:1: ", "is empty"},
        {"POLYGON EMPTY", "plan.wkt:1: ", "is empty"},
        {"LINESTRING (0 0, 4 0, 4 4, 0 0)", "plan.wkt:1: ", "only points and lines"},
        {"POLYGON ((0 0, 4 0,\n4 4", "plan.wkt:2: ", "ends too soon"},
        {"POLYGON ((0 0, 4 0, 4 4, 0 4))", "plan.wkt:1: ", "not closed"},
        {"POLYGON ((0 0, 4 0, 0 0))", "plan.wkt:1: ", "at least 4"},
        {"POLYGON ((0 0, 4 0, 8 0, 0 0))", "plan.wkt:1: ", "empty"},
        {"POLYGON ((0 0,\n4 0,\nNaN 4, 0 0))", "plan.wkt:3: ", "found 'NaN'"},
        {"POLYGON ((0 0, 1e999 0, 4 4, 0 0))", "plan.wkt:1: ", "a finite number"},
        {"POLYGON ((0 0, 2e9 0, 4 4, 0 0))", "plan.wkt:1: ", "from -1e9 to 1e9"},
        {"POLYGON ((0 0, 3e5 0, 4 4, 0 0))", "plan.wkt:1: ", "at most 200000 m"},
        {"POLYGON ((0 0, 4 0 4 4, 0 4, 0 0))", "plan.wkt:1: ", "has 4 numbers"},
        {"POLYGON ((0 0, 4,5 0, 4,5 4, 0 0))", "plan.wkt:1: ", "found ','"},
        {"POLYGON " SQUARE "\nand more", "plan.wkt:2: ", "found 'and'"},
        {"CURVEPOLYGON (CIRCULARSTRING (0 0, 4 0, 0 0))", "plan.wkt:1: ", "straight edges"},
        {"POLYGON ((6.4 50.9, 6.401 50.9, 6.401 50.901, 6.4 50.9))", "plan.wkt:1: ", "longitude"},
        {"POLYGON ((0 0, 2 2, 4 4, 4 0, 2 2, 0 4, 0 0))", "plan.wkt:1: ", "itself at (2, 2)"},
        {"POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0),\n(1 1, 3 3, 3 1, 1 3, 1 1))",
         "plan.wkt:2: ", "hole 1 of polygon 1 crosses itself at (2, 2)"},
    };
    for (size_t i = 0; i < LENGTH(faults); i++) {
        write_text("plan.wkt", faults[i].wkt);
        assert_refused("plan.wkt", NULL, faults[i].place, faults[i].part);
    }
}

static void test_endless_nesting_is_refused(void **state) {
    (void)state;
    static const char opening[] = "GEOMETRYCOLLECTION (";
    char plan[1000 * sizeof opening], *end = plan;
    for (int i = 0; i < 1000; i++) end = stpcpy(end, opening);
    write_text("plan.wkt", plan);
    assert_refused("plan.wkt", NULL, "plan.wkt:1: ", "at most 32");
}

static void test_a_plan_cut_off_anywhere_is_refused(void **state) {
    (void)state;
    static const char plan[] = "GEOMETRYCOLLECTION (POINT (1 1), MULTIPOLYGON (" SQUARE "))";
    for (size_t size = 0; size < strlen(plan); size++) {
        write_bytes("plan.wkt", plan, size);
        assert_refused("plan.wkt", NULL, "plan.wkt:1: ", "expected");
    }
}

static void test_a_fault_is_located_in_the_file_that_has_it(void **state) {
    (void)state;
    write_text("plan.wkt", "\n" BOW_TIE);
    write_text("scene.yaml", "place: {walkable: plan.wkt}");
    assert_refused("scene.yaml", NULL, "plan.wkt:2: ", "crosses itself");
    write_text("scene.yaml", "place:\n  walkable: |\n    POLYGON ((0 0, 4 0,\n    4 x, 0 0))\n");
    assert_refused("scene.yaml", NULL, "scene.yaml:4: ", "found 'x'");
}

static void test_other_kinds_of_plan_are_named(void **state) {
    (void)state;
    write_text("plan.DWG", "AC1032");
    write_text("scene.yaml", "place: {walkable: plan.DWG}");
    assert_refused("plan.DWG", NULL, "plan.DWG: ", "saved as text (ASCII) DXF");
    assert_refused("scene.yaml", NULL, "plan.DWG: ", "DWG files cannot be read");
}

static void assert_fills_with_people(const char *path) {
    throng_scene *scene = load_file(path, NULL);
    throng_run *run;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    assert_ok(throng_run_step(run, &err));
    throng_run_info state;
    throng_run_describe(run, &state, sizeof state);
    assert_true(state.present > 0);
    assert_int_equal(state.present, info_of(scene).people);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
}

static void test_real_plans_are_read_and_filled(void **state) {
    (void)state;
    // As Shapely measures the union of each file's polygons.
    static const struct {
        const char *name;
        double area;
    } known[] = {{"/BUW.wkt", 1377.57},
                 {"/arena.wkt", 262.45},
                 {"/rimea_10_rooms.wkt", 204.91},
                 {"/SiB2023_entrance_jupedsim.wkt", 62975.47}};
    const char *data = getenv("THRONG_TEST_DATA");
    char pattern[4096];
    (void)snprintf(pattern, sizeof pattern, "%s/data/*/*.wkt", data ? data : "");
    glob_t found;
    if (!data || glob(pattern, 0, NULL, &found)) {
        skip();
        return;
    }
    for (char **path = found.gl_pathv; *path; path++) {
        assert_fills_with_people(*path);
        for (size_t i = 0; i < LENGTH(known); i++)
            if (strstr(*path, known[i].name))
                assert_between(area_of(*path, NULL) / known[i].area, 0.9999, 1.0001);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_invalid_polygons),
        sandbox_test(test_parts_are_unioned_however_they_are_nested),
        sandbox_test(test_a_hole_takes_ground_only_from_its_own_outline),
        sandbox_test(test_a_ring_may_touch_itself),
        sandbox_test(test_dialects_give_the_same_ground),
        sandbox_test(test_utf16_is_read_in_both_byte_orders),
        sandbox_test(test_map_coordinates_keep_their_millimetres),
        sandbox_test(test_points_and_lines_are_left_out_with_a_warning),
        sandbox_test(test_a_plan_in_millimetres_is_noticed_and_can_be_scaled),
        sandbox_test(test_broken_wkt_is_refused_at_its_line),
        sandbox_test(test_endless_nesting_is_refused),
        sandbox_test(test_a_plan_cut_off_anywhere_is_refused),
        sandbox_test(test_a_fault_is_located_in_the_file_that_has_it),
        sandbox_test(test_other_kinds_of_plan_are_named),
        sandbox_test(test_real_plans_are_read_and_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
