// Plans from GeoJSON and OpenStreetMap.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "crossing.h"
#include "formats/projection.h"
#include "rehearsal.h"
#include "scene/scene.h"

#define ALONE "crowds=[]"
#define FEATURE(tags, type, at)                                                                    \
    "{\"type\": \"Feature\", \"properties\": {" tags "}, \"geometry\": {\"type\": \"" type         \
    "\", \"coordinates\": " at "}}"
#define RING(a, b, c, d)                                                                           \
    "[[" #a "," #b "],[" #c "," #b "],[" #c "," #d "],[" #a "," #d "],[" #a "," #b "]]"
#define BOX(tags, a, b, c, d) FEATURE(tags, "Polygon", "[" RING(a, b, c, d) "]")
#define TAG(key, value) "\"" key "\": \"" value "\""
#define SQUARE BOX(TAG("place", "square"), 0, 0, 40, 40)

static void write_map(const char *const *features) {
    FILE *file = fopen("map.geojson", "w");
    assert_non_null(file);
    (void)fputs("{\"type\": \"FeatureCollection\", \"features\": [", file);
    for (size_t i = 0; features[i]; i++) (void)fprintf(file, "%s\n%s", i ? "," : "", features[i]);
    (void)fputs("]}", file);
    assert_false(fclose(file));
}

static double area_with(const char *const *features, const char *setting) {
    write_map(features);
    return area_of("map.geojson", LIST(ALONE, setting));
}

static void test_the_projection_agrees_with_proj(void **state) {
    (void)state;
    // From pyproj, with +proj=ortho +ellps=WGS84 and with EPSG:3857.
    throng_point north = throng_project((throng_point){24.9, 60.1}, (throng_point){24.98, 60.14});
    assert_true(hypot(north.x - 4445.1244, north.y - 4459.2628) < 1e-3);
    throng_point south =
        throng_project((throng_point){-58.4, -34.6}, (throng_point){-58.43, -34.62});
    assert_true(hypot(south.x + 2751.2454, south.y + 2219.0780) < 1e-3);
    throng_point degrees = throng_unproject_mercator((throng_point){2780760.8800, 8430973.5228});
    assert_true(hypot(degrees.x - 24.98, degrees.y - 60.14) < 1e-8);
}

static void test_only_what_stands_on_the_ground_is_in_the_way(void **state) {
    (void)state;
    static const struct {
        const char *feature;
        double lost;
    } cases[] = {
        {BOX(TAG("building", "yes"), 5, 5, 15, 15), 100},
        {BOX(TAG("building", "yes") "," TAG("layer", "1"), 5, 5, 15, 15), 100},
        {BOX(TAG("building", "no"), 5, 5, 15, 15), 0},
        {BOX(TAG("building", "roof"), 5, 5, 15, 15), 0},
        {BOX(TAG("building", "yes") "," TAG("layer", "-1"), 5, 5, 15, 15), 0},
        {BOX(TAG("building", "yes") "," TAG("location", "underground"), 5, 5, 15, 15), 0},
        {BOX(TAG("building", "yes") ", \"min_height\": 4", 5, 5, 15, 15), 0},
        {BOX(TAG("natural", "water"), 5, 5, 15, 15), 100},
        {BOX(TAG("landuse", "flowerbed"), 5, 5, 15, 15), 100},
        {FEATURE(TAG("building", "yes"), "Polygon",
                 "[" RING(5, 5, 15, 15) "," RING(8, 8, 12, 12) "]"),
         100},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_true(fabs(area_with(LIST(SQUARE, cases[i].feature), NULL) - 1600 + cases[i].lost) <
                    1e-6);
    assert_true(fabs(area_of("map.geojson", LIST(ALONE, "place.islands=10")) - 1516) < 1e-6);
}

static void test_a_key_chooses_what_is_walked_on(void **state) {
    (void)state;
    const char *const *map = LIST(
        SQUARE, BOX(TAG("building", "yes"), 40, 0, 50, 40),
        FEATURE(
            TAG("highway", "footway") "," TAG("tunnel", "building_passage") "," TAG("width", "3 m"),
            "LineString", "[[30, 20], [60, 20]]"),
        FEATURE(TAG("highway", "primary") ", \"width\": 10", "LineString", "[[20, 30], [20, 60]]"));
    assert_true(fabs(area_with(map, "place.map.walk=squares") - 1600) < 1e-6);
    double caps = sqrt(2); // Half an octagon of radius 1.
    assert_true(fabs(area_with(map, NULL) - (1660 + 2.25 * caps)) < 0.01);
    assert_true(fabs(area_with(map, "place.map.walk=streets") - (1860 + 27.25 * caps)) < 0.01);
    assert_true(fabs(area_with(map, "place.map.walk=open") - (3600 - 370 + 27.25 * caps)) < 0.01);
    assert_true(fabs(area_with(map, "place.map.bounds=[0, 0, 45, 30]") - 1215) < 0.01);
}

static void test_heights_come_from_tags_or_else_a_key(void **state) {
    (void)state;
    write_map(LIST(SQUARE, BOX(TAG("building", "yes") "," TAG("height", "12,5 m"), 40, 0, 50, 9),
                   BOX(TAG("building", "yes") "," TAG("height", "100 ft"), 40, 10, 50, 19),
                   BOX(TAG("building", "yes") ", \"building:levels\": 5", 40, 20, 50, 29),
                   BOX(TAG("building", "yes") ", \"height\": null", 40, 30, 80, 70)));
    throng_scene *scene = load_file("map.geojson", LIST(ALONE, "place.map.building_height=22"));
    const double tops[] = {12.5, 30.48, 19.5, 22};
    assert_int_equal(scene->plan.building_count, LENGTH(tops));
    for (size_t i = 0; i < LENGTH(tops); i++)
        assert_true(fabs(scene->plan.buildings[i].top - tops[i]) < 1e-9);
    assert_noted(scene, "whose height is a guess: 1");
    assert_null(scene->plan.setting.credit);
    throng_scene_destroy(scene);
}

static void test_swapped_degrees_are_named_and_can_be_mended(void **state) {
    (void)state;
    double tokyo = area_with(LIST(BOX("", 139.7, 35.6, 139.701, 35.601)), NULL);
    assert_true(fabs(tokyo / 10055 - 1) < 1e-3);
    assert_refused("map.geojson", LIST("place.map.origin=[35.6, 39.7]"),
                   "map.geojson: ", "far from");
    assert_true(area_with(LIST(BOX("", 35.6, 139.7, 35.601, 139.701)), "place.map.swap=true") ==
                tokyo);
    assert_refused("map.geojson", NULL, "map.geojson: ", "swapped; expected longitude first");
    write_map(LIST(BOX("", 40.7, -74, 40.701, -73.999)));
    assert_refused("map.geojson", NULL, "map.geojson: ", "polar ice");
    // At 60 degrees north this is a square that stands on a corner.
#define DIAMOND                                                                                    \
    FEATURE("", "Polygon", "[[[60, 25], [60.001, 25.002], [60, 25.004], [59.999, 25.002]]]")
    write_map(LIST(DIAMOND, DIAMOND));
    assert_refused("map.geojson", NULL,
                   "map.geojson: ", "0 right angles, and the other way round 8");
    assert_true(area_of("map.geojson", LIST(ALONE, "place.map.swap=false")) > 0);
}

static void test_an_indoor_plan_has_storeys_links_and_zones(void **state) {
    (void)state;
    write_map(
        LIST(BOX("", 0, 0, 20, 8), BOX("\"level\": 1, \"z\": 3", 0, 0, 20, 8),
             FEATURE(TAG("type", "wall"), "LineString", "[[16, 0], [16, 5]]"),
             FEATURE(TAG("type", "stair") ", \"to_level\": 1", "LineString", "[[12, 4], [6, 4]]"),
             BOX("\"exit\": true", 19, 0, 20, 8),
             BOX(TAG("type", "start") "," TAG("name", "office") ", \"level\": 1", 0, 0, 4, 8)));
    throng_scene *scene = load_text(
        "place: {walkable: map.geojson}\ncrowds: [{count: 5, start: office, route: [exit_1]}]",
        NULL);
    assert_false(is_walkable(scene, 16, 2));
    assert_true(assert_everybody_crosses(scene) == 3);
    scene = load_file("map.geojson",
                      LIST(ALONE, "links.link_1.width=2", "measure.lines.far=[0, 6400, 0, 7600]"));
    throng_link_def stair = {0};
    assert_true(scene->link_count == 1 && throng_place_link(scene->place, 0, &stair, sizeof stair));
    assert_true(stair.width == 2 && stair.from.x == 12 && stair.to_storey == 1);
    assert_contains(info_of(scene).warnings[0], "spans only [0.00, 0.00, 20.00, 8.00]");
    throng_scene_destroy(scene);
}

static void test_a_point_or_a_line_at_the_border_is_a_door(void **state) {
    (void)state;
    const char *const doors[] = {
        FEATURE(TAG("type", "exit") ", \"width\": 1", "Point", "[0, 4]"),
        FEATURE(TAG("type", "exit"), "LineString", "[[0.1, 3.5], [0.1, 4.5]]")};
    for (size_t i = 0; i < LENGTH(doors); i++) {
        write_map(LIST(BOX("", 0, 0, 20, 8), doors[i]));
        throng_scene *scene = load_text(
            "place: {walkable: map.geojson}\ncrowds: [{count: 3, route: [exit_1]}]", NULL);
        throng_box box = throng_area_bounds(scene->crowds[0].stops[0].area);
        assert_true(fabs(box.x1 + 0.7) < 0.01 && fabs(box.y1 - box.y0 - 1) < 0.01);
        assert_everybody_crosses(scene);
    }
}

static void test_projected_coordinates_stay_as_they_are(void **state) {
    (void)state;
    write_text("utm.json", "{\"type\": \"FeatureCollection\", \"crs\": {\"properties\": {\"name\": "
                           "\"urn:ogc:def:crs:EPSG::3067\"}}, \"features\": [" BOX(
                               "", 385900, 6672200, 385930, 6672220) "]}");
    throng_scene *scene = load_file("utm.json", LIST(ALONE));
    assert_true(is_walkable(scene, 385901, 6672219));
    assert_contains(scene->plan.setting.coordinates, "3067");
    throng_scene_destroy(scene);
}

static void test_people_cross_the_old_town_in_either_format(void **state) {
    (void)state;
    throng_scene *scene = load_file(EXAMPLES "old_town.yaml",
                                    LIST("crowds=[{count: 4, start: square, route: [west]}, "
                                         "{count: 4, start: square, route: [bridge]}]"));
    double area = throng_scene_ground_size(scene);
    const throng_plan_building *block = &scene->plan.buildings[scene->plan.building_count - 1];
    assert_int_equal(block->footprint.ring_count, 2); // From three ways, one of them backwards.
    assert_everybody_crosses(scene);
    assert_true(area_of(SAMPLES "old_town.osm.pbf", LIST(ALONE, "place.map.bounds=[10.4989, "
                                                                "48.49955, 10.5011, 48.5007]")) ==
                area);
}

static void test_broken_maps_are_explained(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"a.geojson", "{\"type\":\n\"Polygon\",", "a.geojson:2: ", "JSON is broken"},
        {"a.geojson", "{\"type\": \"Topology\"}", "a.geojson: ", "ogr2ogr"},
        {"a.geojson", FEATURE("", "Polygon", "[[0, 0], [1, 1]]"), "a.geojson: ", "do not fit"},
        {"a.geojson", FEATURE("", "Point", "[3, 4]"), "a.geojson: ", "nothing to walk on"},
        {"a.geojson", BOX("", 10, 50, 10.5, 50.5), "a.geojson: ", "place.map.bounds"},
        {"a.osm", "<osm>\n<node id='1' lat='x' lon='2'/></osm>", "a.osm:2: ", "lat is 'x'"},
        {"a.osm", "<osm>\n<way id='1'>", "a.osm:2: ", "well-formed"},
        {"a.osm", "<osm/>", "a.osm: ", "empty"},
        {"a.osm.pbf", "not a map", "a.osm.pbf: ", "damaged"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text(cases[i][0], cases[i][1]);
        assert_refused(cases[i][0], NULL, cases[i][2], cases[i][3]);
    }
    size_t size;
    char *packed = read_file(SAMPLES "old_town.osm.pbf", &size);
    write_bytes("cut.osm.pbf", packed, size - 9);
    free(packed);
    assert_refused("cut.osm.pbf", NULL, "cut.osm.pbf: ", "cut short");
    write_map(LIST(
        SQUARE, FEATURE(TAG("building", "yes"), "Polygon", "[[[1, 1], [9, 9], [9, 1], [1, 9]]]")));
    throng_scene *scene = load_file("map.geojson", LIST(ALONE));
    assert_noted(scene, "left out feature 2, as ring 1 crosses itself at (5, 5)");
    throng_scene_destroy(scene);
}

static void test_people_cross_the_square_in_helsinki(void **state) {
    (void)state;
    const char *path = shared_file("plans/helsinki_rautatientori.geojson");
    if (!path) skip();
    throng_scene *scene =
        load_file(path, LIST("duration=240", "crowds=[{count: 10, start: [0, -50, 30, -40], "
                                             "route: [[0, 84, 40, 90]]}]"));
    // validate/map_area.py gives this.
    assert_true(fabs(throng_scene_ground_size(scene) / 9538.87 - 1) < 1e-4);
    assert_int_equal(scene->plan.building_count, 25);
    assert_contains(scene->plan.setting.credit, "OpenStreetMap");
    assert_everybody_crosses(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_the_projection_agrees_with_proj),
        sandbox_test(test_only_what_stands_on_the_ground_is_in_the_way),
        sandbox_test(test_a_key_chooses_what_is_walked_on),
        sandbox_test(test_heights_come_from_tags_or_else_a_key),
        sandbox_test(test_swapped_degrees_are_named_and_can_be_mended),
        sandbox_test(test_an_indoor_plan_has_storeys_links_and_zones),
        sandbox_test(test_a_point_or_a_line_at_the_border_is_a_door),
        sandbox_test(test_projected_coordinates_stay_as_they_are),
        sandbox_test(test_people_cross_the_old_town_in_either_format),
        sandbox_test(test_broken_maps_are_explained),
        sandbox_test(test_people_cross_the_square_in_helsinki),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
