// DXF as CAD programs save it. Drawings are written with bars in place of line ends.
#include <math.h>
#include <string.h>

#include "process.h"
#include "scene/scene.h"

#define PI 3.141592653589793
#define SECTION(name, body) "0|SECTION|2|" name "|" body "0|ENDSEC|"
#define UNIT(code) SECTION("HEADER", "9|$INSUNITS|70|" #code "|")
#define ENTITIES(body) SECTION("ENTITIES", body) "0|EOF|"
#define METRES(body) UNIT(6) ENTITIES(body)
#define WITH_BLOCKS(blocks, body) UNIT(6) SECTION("BLOCKS", blocks) ENTITIES(body)
#define BLOCK(name, body) "0|BLOCK|2|" name "|" body "0|ENDBLK|"
#define AT(x, y) "10|" #x "|20|" #y "|"
#define LINE(layer, x0, y0, x1, y1) "0|LINE|8|" layer "|" AT(x0, y0) "11|" #x1 "|21|" #y1 "|"
#define OPEN(layer, points) "0|LWPOLYLINE|8|" layer "|70|0|" points
#define CLOSED(layer, points) "0|LWPOLYLINE|8|" layer "|70|1|" points
#define BOX(layer, x0, y0, x1, y1) CLOSED(layer, AT(x0, y0) AT(x1, y0) AT(x1, y1) AT(x0, y1))
#define CIRCLE(layer, x, y, radius) "0|CIRCLE|8|" layer "|" AT(x, y) "40|" #radius "|"
#define INSERT(layer, name, more) "0|INSERT|8|" layer "|2|" name "|" more
#define MTEXT(layer, x, y, text) "0|MTEXT|8|" layer "|" AT(x, y) "1|" text "|"
#define CORNER(x, y, u, v) "11|" #x "|21|" #y "|13|" #u "|23|" #v "|74|1|41|0|74|1|41|1|"
#define FLOOR BOX("walkable", 0, 0, 10, 10)
#define TURNED_OVER "210|0|220|0|230|-1|"

static void draw(const char *groups) {
    FILE *file = fopen("plan.dxf", "wb");
    assert_non_null(file);
    for (; *groups; groups++) (void)(*groups == '|' ? fputs("\r\n", file) : fputc(*groups, file));
    assert_int_equal(fclose(file), 0);
}

static throng_scene *load_drawing(const char *groups, const char *setting) {
    draw(groups);
    return load_file("plan.dxf", LIST("crowds=[]", setting));
}

// `warning` is part of the first one, or NULL if there is to be none.
static void assert_ground(const char *groups, const char *setting, double area,
                          const char *warning) {
    throng_scene *scene = load_drawing(groups, setting);
    assert_between(throng_scene_ground_size(scene), 0.9985 * area, 1.0015 * area);
    if (warning) assert_contains(scene->warnings.count ? scene->warnings.items[0] : "", warning);
    else if (scene->warnings.count) fail_msg("%s", scene->warnings.items[0]);
    throng_scene_destroy(scene);
}

static void assert_drawing_refused(const char *groups, const char *setting, const char *part) {
    draw(groups);
    assert_refused("plan.dxf", LIST("crowds=[]", setting), "plan.dxf:", part);
}

static bool is_ground(const throng_scene *scene, double x, double y) {
    return throng_area_contains(throng_place_ground(scene->place, 0), (throng_point){x, y});
}

static void test_curves_have_their_true_areas(void **state) {
    (void)state;
    static const struct {
        const char *drawing;
        double area;
    } cases[] = {
        {METRES(CLOSED("walkable", AT(0, 0) AT(10, 0) "42|1|" AT(10, 10) AT(0, 10))),
         100 + 12.5 * PI},
        {METRES("0|POLYLINE|8|walkable|66|1|70|1|0|VERTEX|" AT(0, 0) "0|VERTEX|" AT(
             10, 0) "0|VERTEX|" AT(10, 10) "0|VERTEX|" AT(0, 10) "42|-1|0|SEQEND|"),
         100 - 12.5 * PI},
        {METRES("0|ARC|8|walkable|" AT(0, 0) "40|8|50|270|51|90|" LINE("walkable", 0, -8, 0, 8)),
         32 * PI},
        {METRES(CIRCLE("walkable", 0, 0, 9) CIRCLE("walkable", 0, 0, 5)
                    CIRCLE("walkable", 0, 0, 3)),
         65 * PI},
        {METRES("0|ELLIPSE|8|walkable|" AT(1, 1) "11|6|21|8|40|0.5|41|0|42|6.28319|"), 50 * PI},
        // A quarter of a circle, as a rational curve.
        {METRES(
             "0|SPLINE|8|walkable|71|2|40|0|40|0|40|0|40|1|40|1|40|1|41|1|41|0.70710678|41|1|" AT(
                 10, 0) AT(10, 10) AT(0, 10) OPEN("walkable", AT(0, 10) AT(0, 0) AT(10, 0))),
         25 * PI},
        // The hatch's edge runs clockwise, over the top, and it has a hole.
        {METRES(FLOOR "0|HATCH|8|obstacles|" AT(0, 0) "91|2|92|1|93|2|72|2|" AT(
             5, 0) "40|4|50|180|51|360|73|0|72|1|" AT(9,
                                                      0) "11|1|21|0|97|0|92|2|72|0|73|1|93|3|" AT(4,
                                                                                                  1)
                    AT(6, 1) AT(5, 3) "97|0|75|0|98|1|" AT(5, 0.5)),
         102 - 8 * PI},
        // Two lines, 1 m apart.
        {METRES("0|MLINE|8|walls|71|3|73|2|" CORNER(0, 0, 1, 1) CORNER(12, 0, -1, 1)
                    CORNER(12, 12, -1, -1) CORNER(0, 12, 1, -1)),
         100},
        {METRES(FLOOR "0|SOLID|8|obstacles|" AT(1, 1) "11|5|21|1|12|1|22|4|13|5|23|4|"), 88},
        {METRES("0|LWPOLYLINE|8|walls|70|1|43|0,4|" AT(0, 0) AT(10, 0) AT(10, 10) AT(0, 10)),
         9.6 * 9.6},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_ground(cases[i].drawing, NULL, cases[i].area, NULL);
}

static void test_a_spline_passes_through_its_fit_points(void **state) {
    (void)state;
    throng_scene *scene =
        load_drawing(METRES("0|SPLINE|8|walkable|71|3|11|0|21|0|11|5|21|4|11|10|21|0|" LINE(
                         "walkable", 0, 0, 10, 0)),
                     NULL);
    assert_between(throng_scene_bounds(scene).y1, 3.999, 4.001);
    assert_true(is_ground(scene, 4, 3.5)); // Outside the triangle of the three.
    throng_scene_destroy(scene);
}

static void test_blocks_land_where_a_cad_program_shows_them(void **state) {
    (void)state;
    throng_scene *scene = load_drawing(
        WITH_BLOCKS(BLOCK("Peg", AT(1, 1) BOX("0", 1, 1, 2, 1.5) BOX("notes", -9, -9, 9, 9))
                        BLOCK("Row", INSERT("0", "PEG", AT(0, 0) "70|2|44|2|")),
                    FLOOR INSERT("obstacles", "Row", AT(2, 1) "42|2|50|90|")
                        INSERT("obstacles", "Peg", AT(-9, 8) "41|3|" TURNED_OVER)),
        NULL);
    assert_between(throng_scene_ground_size(scene), 96.49, 96.51);
    assert_false(is_ground(scene, 1.1, 1.9) || is_ground(scene, 1.1, 3.9) ||
                 is_ground(scene, 6.1, 8.4));
    assert_true(is_ground(scene, 1.5, 2.5) && is_ground(scene, 9.1, 8.4));
    throng_scene_destroy(scene);
}

static void test_blocks_have_limits(void **state) {
    (void)state;
    assert_drawing_refused(WITH_BLOCKS(BLOCK("A", INSERT("0", "B", ""))
                                           BLOCK("B", INSERT("0", "A", "")),
                                       FLOOR INSERT("0", "A", "")),
                           NULL, "'A' contains itself");
    assert_drawing_refused(WITH_BLOCKS(BLOCK("A", BOX("0", 0, 0, 1, 1)),
                                       FLOOR INSERT("walls", "A", "70|30000|71|30000|")),
                           NULL, "too many points");
    char chain[4096], *end = stpcpy(chain, UNIT(6) "0|SECTION|2|BLOCKS|");
    for (int i = 0; i < 40; i++)
        end += snprintf(end, 80, BLOCK("%d", INSERT("0", "%d", "")), i, i + 1);
    (void)stpcpy(end, "0|ENDSEC|" ENTITIES(FLOOR INSERT("0", "0", "")));
    assert_drawing_refused(chain, NULL, "nested too deeply; expected at most 32");
    assert_ground(WITH_BLOCKS(BLOCK("site", "70|4|"), FLOOR INSERT("0", "site", "")), NULL, 100,
                  "is another file");
    assert_ground(METRES(FLOOR "0|REGION|8|obstacles|"), NULL, 100, "'REGION' cannot be read");
}

static void test_only_what_shows_in_model_space_counts(void **state) {
    (void)state;
    static const char drawing[] =
        UNIT(6) SECTION("TABLES", "0|LAYER|2|old obstacles|70|1|0|LAYER|2|Columns|62|-7|")
            ENTITIES(FLOOR BOX("old obstacles", 1, 1, 2, 2) BOX("COLUMNS", 3, 3, 5, 5)
                         BOX("obstacles", 6, 6, 9, 9) "67|1|" BOX(
                             "obstacles", 6, 1, 9, 4) "60|1|" BOX("[1] Bar", 0, 8, 4, 10));
    assert_ground(drawing, NULL, 100, NULL);
    assert_ground(drawing, "place.layers.obstacles=[columns, '[1]*']", 88, NULL);
    assert_drawing_refused(drawing, "place.layers.obstacles=colums", "did you mean 'Columns'");
    assert_drawing_refused(METRES(BOX("a", 0, 0, 9, 9) BOX("b", 1, 1, 2, 2)), NULL,
                           "walkable=NAME, with one of a or b");
    assert_ground(METRES(BOX("0", 0, 0, 10, 10) BOX("0", 1, 1, 2, 2)), NULL, 99, NULL);
}

static void test_small_faults_are_repaired_and_reported(void **state) {
    (void)state;
#define GAPPED(end)                                                                                \
    METRES(OPEN("walkable", AT(0, 0) AT(10, 0) AT(10, 10) AT(0, 10) AT(0, end))                    \
               CIRCLE("walkable", 5, 5, 1))
    assert_ground(GAPPED(0.03), NULL, 100 - PI,
                  "plan.dxf:16: warning: closed a gap of 30 mm at (0.00, 0.0");
    assert_ground(GAPPED(0.00001), NULL, 100 - PI, NULL);
    // The column is closed, but must not be taken for the floor.
    assert_drawing_refused(GAPPED(0.4), NULL, "no closed outline: the gap is 0.4");
    assert_drawing_refused(GAPPED(0.4), NULL, "--set place.gap=0.5");
    assert_ground(GAPPED(0.4), "place.gap=0.5", 100 - PI, "closed a gap of 400 mm");
    assert_drawing_refused(GAPPED(0.03), "place.gap=0", "no closed outline");
    assert_ground(METRES(FLOOR LINE("walkable", 2, 2, 5, 6)), NULL, 100,
                  "stray line 5 m long at (3.50, 4.00)");
    assert_ground(METRES(FLOOR CLOSED("obstacles", AT(1, 1) AT(5, 5) AT(5, 1) AT(1, 5))), NULL, 92,
                  "crosses itself");
    // One far away does not make the floor seem huge.
    assert_ground(
        METRES(BOX("walkable", 500000, 5600000, 500010, 5600010) LINE("walkable", 0, 0, 1, 0)),
        NULL, 100, "stray line 1 m");
}

// Walls 0.5 m thick round 10 x 10 m, with a doorway 2 m wide in the south.
#define SHELL                                                                                      \
    CLOSED("A-WALL", AT(4, 0) AT(0, 0) AT(0, 10) AT(10, 10) AT(10, 0) AT(6, 0) AT(6, -0.5)         \
                         AT(10.5, -0.5) AT(10.5, 10.5) AT(-0.5, 10.5) AT(-0.5, -0.5) AT(4, -0.5))

static void test_walls_alone_make_a_floor(void **state) {
    (void)state;
    const double doorway = 2 * (0.5 + 1.2);
    assert_ground(METRES(SHELL), NULL, 100 + doorway,
                  "opening 2.00 m wide in the outer wall at (5.00, -0.50) for an exit");
    assert_ground(METRES(SHELL LINE("exits", 4, -0.5, 6, -0.5)), NULL, 100 + doorway, NULL);
    assert_ground(METRES(SHELL BOX("exits", 8, 8, 9, 9)), NULL, 101,
                  "closed an opening 2.00 m wide");
    assert_ground(METRES(SHELL LINE("exits", 4, -0.5, 6, -0.5) LINE("A-WALL", 0, 7, 10, 7)), NULL,
                  70 + doorway, "left out 29.9 m² at (5.00, 8.50), 30% of the floor");
    assert_ground(METRES(BOX("walls", 0, 0, 10, 10) LINE("exits", 10, 4, 10, 6)), NULL, 102.4,
                  "cut a doorway 2.00 m wide");
    // The small room is closed, but must not be taken for the building.
    assert_drawing_refused(
        METRES(OPEN("walls", AT(13, 0) AT(20, 0) AT(20, 10) AT(0, 10) AT(0, 0) AT(7, 0))
                   OPEN("walls", AT(0, 6) AT(4, 6) AT(4, 10))),
        NULL, "the gap is 6.00 m at (10.00, 0.00)");
}

static void test_an_exit_lies_beyond_its_door(void **state) {
    (void)state;
    draw(METRES(SHELL LINE("exits", 4, -0.25, 6, -0.25) MTEXT("exits", 5, 0, "=1+1")));
    throng_scene *scene =
        load_text("place: {walkable: plan.dxf}\ncrowds: [{count: 9, route: [=1+1]}]", NULL);
    assert_int_equal(scene->warnings.count, 0);
    assert_between(throng_area_bounds(scene->crowds[0].stops[0].area).y1, -0.951, -0.949);
    assert_between(throng_area_bounds(scene->crowds[0].start).y0, -0.51, -0.49);
    throng_scene_destroy(scene);
    assert_ground(METRES(SHELL BOX("exits", 4, -0.5, 6, 1)), NULL, 101,
                  "without passing its door of 2.00 m");
    assert_ground(METRES(SHELL BOX("exits", 4, -0.5, 6, 0)), NULL, 101, NULL);
}

static void test_signs_and_windows_are_not_silently_exits(void **state) {
    (void)state;
    throng_scene *scene = load_drawing(METRES(FLOOR BOX("FIRE-EXIT-ROUTE", 4, 4, 5, 5)), NULL);
    assert_int_equal(scene->plan.zone_count, 0);
    throng_scene_destroy(scene);
    assert_ground(METRES(FLOOR BOX("FIRE-EXIT", 4, 4, 5, 5)), NULL, 100, "far from the outer wall");
    assert_ground(METRES(FLOOR BOX("FIRE-EXIT", 4, 4, 5, 5)), "place.layers.exits=FIRE*", 100,
                  NULL);
    assert_ground(METRES(FLOOR BOX("jps-exits", 4, 4, 5, 5)), NULL, 100, NULL);
    assert_ground(METRES(SHELL LINE("A-WIND", 4, -0.5, 6, -0.5)), NULL, 101, NULL);
    assert_ground(METRES(SHELL LINE("glass", 4, -0.2, 6, -0.2)), NULL, 103.4,
                  "ignored lines cross it");
}

static void test_a_wall_of_one_line_stops_people(void **state) {
    (void)state;
    draw(METRES(BOX("walls", 0, 0, 10, 10) LINE("walls", 5, 0.05, 5, 9)));
    write_text("scene.yaml",
               "place: {walkable: plan.dxf}\ncrowds: [{at: [[4, 1]], speed: 1, route: [[6, 1]]}]");
    outcome result = throng("run", "scene.yaml", "--summary", "-");
    assert_contains(result.err, "closed a gap of 50 mm");
    json_t *summary = parse_json(result.out);
    assert_between(number_in(summary, "simulated_seconds"), 16, 20); // Round its far end.
    json_decref(summary);
}

static void test_the_unit_comes_from_the_header_unless_given(void **state) {
    (void)state;
#define IN_MM ENTITIES(BOX("walkable", 0, 0, 10000, 8000))
    assert_ground(UNIT(4) IN_MM, NULL, 80, NULL);
    assert_ground(UNIT(2) ENTITIES(FLOOR), NULL, 9.290304, NULL);
    assert_ground(ENTITIES(FLOOR), NULL, 100, "since it states no unit");
    assert_drawing_refused(UNIT(6) IN_MM, NULL, "such as --unit mm");
    assert_drawing_refused(IN_MM, NULL, "such as --unit mm");
    assert_ground(IN_MM, "place.unit=mm", 80, NULL);
    assert_ground(UNIT(6) IN_MM, "place.scale=0.001", 80, NULL);
    assert_drawing_refused(UNIT(4) ENTITIES(FLOOR), NULL, "0.01 m across in mm");
    assert_succeeds(throng("run", "plan.dxf", "--unit", "m", "--set", "duration=0.2"));
}

static void test_zones_have_names_numbers_and_routes(void **state) {
    (void)state;
    throng_scene *scene = load_drawing(
        SECTION("HEADER", "9|$DWGCODEPAGE|3|ANSI_1251|9|$INSUNITS|70|6|") ENTITIES(
            FLOOR BOX("jps-exits", 9, 0, 10, 2) BOX("jps-exits", 9, 8, 10, 10)
                BOX("jps-distributions", 0, 0, 3, 3) CIRCLE("jps-waypoints", 5, 8, 1)
                    MTEXT("jps-exits", 9.5, 1, "{\\fArial;\xc2\xfb\xf5\xee\xe4} \\U+00C4")
                        MTEXT("jps-parameters", 1, 1, "number=20\\Pradius = 0.2\\Pv0=1.1")
                            LINE("jps-journeys", 9.5, 9, 5, 8) LINE("jps-journeys", 1, 1, 5, 8)),
        NULL);
    const throng_zone *zones = scene->plan.zones;
    assert_int_equal(scene->plan.zone_count, 4);
    assert_string_equal(zones[0].name, "Выход Ä");
    assert_string_equal(zones[2].name, "start_1");
    assert_true(zones[2].people == 20 && zones[2].radius == 0.2 && zones[2].speed == 1.1);
    assert_int_equal(zones[2].route_count, 2);
    assert_string_equal(zones[zones[2].route[0]].name, "waypoint_1");
    assert_string_equal(zones[zones[2].route[1]].name, "exit_1");
    throng_scene_destroy(scene);
    assert_ground(METRES(FLOOR BOX("exits", 12, 0, 13, 2)), NULL, 100,
                  "'exit_1' at (12.50, 1.00) is off the walkable");
    assert_drawing_refused(
        METRES(FLOOR BOX("starts", 0, 0, 3, 3) MTEXT("starts", 1, 1, "number=many")), NULL,
        "found 'number=many'");
}

static void test_storeys_come_from_layers_or_files(void **state) {
    (void)state;
    draw(METRES(BOX("L0-walkable", 0, 0, 10, 10) BOX("L0-exits", 0, 0, 1, 2) BOX(
        "L1-walkable", 0, 0, 10, 5) BOX("L1-starts", 0, 0, 4, 4) BOX("L1-obstacles", 8, 0, 10, 1)));
    assert_refused("plan.dxf", NULL, "plan.dxf: ", "only: \"L1-*\"");
    assert_between(area_of("plan.dxf", LIST("place.layers.only='*'")), 97.9, 98.1);
    write_text("roof.wkt", "POLYGON ((0 0, 300 0, 300 300, 0 0))");
    throng_scene *scene = load_text("place:\n  storeys:\n"
                                    "    low: {walkable: plan.dxf, layers: {only: L0-*}}\n"
                                    "    high: {walkable: plan.dxf, layers: {only: L1-*}, z: 3}\n"
                                    "    roof: {walkable: roof.wkt, unit: cm, z: 6}\n"
                                    "crowds: [{count: 3, start: start_1, route: [exit_1]}]",
                                    NULL);
    assert_between(throng_scene_ground_size(scene), 152.49, 152.51);
    assert_int_equal(scene->crowds[0].storey, 1);
    assert_int_equal(scene->crowds[0].stops[0].storey, 0);
    throng_scene_destroy(scene);
    assert_ground(METRES(BOX("WALL-200", 0, 0, 10, 10) LINE("WALL-100", 0, 5, 4, 5)), NULL, 100,
                  NULL);
}

static void test_what_is_not_text_dxf_gets_a_remedy(void **state) {
    (void)state;
    static const char binary[] = "AutoCAD Binary DXF\r\n\x1a\0\0SECTION";
    write_bytes("plan.dxf", binary, sizeof binary);
    assert_fails(throng("check", "plan.dxf"), 2, "plan.dxf: this is binary DXF", "choose ASCII");
    write_bytes("plan.dxf", "AC1032\0\0\0", 9);
    assert_refused("plan.dxf", NULL, "plan.dxf: ", "a DWG file");
    assert_drawing_refused("0|SECTION|two|ENTITIES|", NULL, "plan.dxf:3: found 'two'");
    assert_drawing_refused(METRES(CIRCLE("walkable", 0, nan, 5)), NULL,
                           "found 'nan' under group code 20");
    assert_drawing_refused(METRES(CIRCLE("walkable", 0, 1e300, 5)), NULL, "from -1e9 to 1e9");
    assert_drawing_refused(METRES(""), NULL, "no lines in model space");
}

static void test_a_drawing_cut_off_anywhere_is_refused(void **state) {
    (void)state;
    char drawing[] = METRES(FLOOR);
    for (size_t size = strlen(drawing) - 2; size-- > 0;) {
        drawing[size] = '\0';
        assert_drawing_refused(drawing, NULL, "expected");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_curves_have_their_true_areas),
        sandbox_test(test_a_spline_passes_through_its_fit_points),
        sandbox_test(test_blocks_land_where_a_cad_program_shows_them),
        sandbox_test(test_blocks_have_limits),
        sandbox_test(test_only_what_shows_in_model_space_counts),
        sandbox_test(test_small_faults_are_repaired_and_reported),
        sandbox_test(test_walls_alone_make_a_floor),
        sandbox_test(test_an_exit_lies_beyond_its_door),
        sandbox_test(test_signs_and_windows_are_not_silently_exits),
        sandbox_test(test_a_wall_of_one_line_stops_people),
        sandbox_test(test_the_unit_comes_from_the_header_unless_given),
        sandbox_test(test_zones_have_names_numbers_and_routes),
        sandbox_test(test_storeys_come_from_layers_or_files),
        sandbox_test(test_what_is_not_text_dxf_gets_a_remedy),
        sandbox_test(test_a_drawing_cut_off_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
