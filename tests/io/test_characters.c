// Reading rigged characters, from files made here and, where they are at hand, from real ones.
#include <glob.h>
#include <png.h>
#include <string.h>
#include <unistd.h>

#include "figurine.h"
#include "formats/character_file.h"
#include "process.h"

#define T_POSE ((figurine_style){.names = mixamo_names, .arm_angle = TURN / 4})
#define SIZE (THRONG_BASE_HEIGHT / 1.8F)
#define ROBOTS "people: {families: {robot: " EXAMPLES "robot.gltf, other: a.glb}}\n"

static throng_character *load(figurine *f, const char *path, const char *method) {
    figurine_save(f, path);
    throng_character *character = NULL;
    throng_rig_report report;
    assert_ok(throng_character_read(path, &character, &report, &err));
    assert_string_equal(report.method, method);
    return character;
}

static void assert_at_rest(const throng_character *character) {
    const float(*rest)[3] = character->skeleton.rest;
    float low = INFINITY, high = 0, volume = 0;
    for (uint32_t v = 0; v < character->vertex_count; v++) {
        const throng_character_vertex *vertex = &character->vertices[v];
        const uint8_t *weights = vertex->weights;
        low = least(low, vertex->position[2]);
        high = most(high, vertex->position[2]);
        assert_int_equal(weights[0] + weights[1] + weights[2] + weights[3], 255);
        assert_between(length(vec_of(vertex->normal)), 0.99, 1.01);
    }
    for (const uint32_t *at = character->indices; at < character->indices + character->index_count;
         at += 3)
        volume += dot(vec_of(character->vertices[at[0]].position),
                      cross(vec_of(character->vertices[at[1]].position),
                            vec_of(character->vertices[at[2]].position)));
    assert_true(volume > 0); // It is not inside out.
    assert_between(low, -0.001, 0.001);
    assert_between(high, 1.759, 1.761);
    vec arm = unit(subtract(vec_of(rest[THRONG_LEFT_HAND]), vec_of(rest[THRONG_LEFT_SHOULDER])));
    assert_between(atan2f(arm.y, -arm.z) - THRONG_REST_ARM_ANGLE, -0.001, 0.001);
    assert_true(rest[THRONG_LEFT_SHOULDER][1] > 0 && rest[THRONG_RIGHT_HIP][1] < 0);
    assert_between(rest[THRONG_LEFT_ANKLE][1] - rest[THRONG_LEFT_HIP][1], -0.001, 0.001);
    assert_true(rest[THRONG_LEFT_BALL][0] > rest[THRONG_LEFT_ANKLE][0]);
    assert_true(character->skeleton.toe > 0 && character->skeleton.heel > 0);
}

// It keeps the figurine's proportions, and each box is still round its joint. Frees the character.
static void assert_is_the_figurine(throng_character *character) {
    assert_at_rest(character);
    assert_int_equal(character->vertex_count, FIGURINE_VERTICES);
    assert_between(character->skeleton.rest[THRONG_LEFT_KNEE][2] / SIZE, 0.499, 0.501);
    assert_between(character->skeleton.rest[THRONG_RIGHT_BALL][0] / SIZE, 0.129, 0.131);
    vec middles[THRONG_JOINT_COUNT] = {0};
    for (uint32_t v = 0; v < character->vertex_count; v++) {
        vec *middle = &middles[character->vertices[v].joints[0]];
        *middle = add(*middle, scale(vec_of(character->vertices[v].position), 0.125F));
    }
    for (int j = THRONG_SPINE; j < THRONG_JOINT_COUNT; j++)
        assert_between(length(subtract(middles[j], vec_of(character->skeleton.rest[j]))), 0, 0.002);
    throng_character_destroy(character);
}

static void test_any_units_axes_and_pose_give_the_same_person(void **state) {
    (void)state;
    const affine placings[] = {
        {{{0, 0, -100}, {-100, 0, 0}, {0, 100, 0}}, {30, -90, 5}},   // Centimetres, facing away.
        {{{0, -0.01F, 0}, {0.01F, 0, 0}, {0, 0, 0.01F}}, {0, 0, 0}}, // Tiny, with z up.
        {{{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}, {0, 0, 0}},             // Mirrored.
        {compose(roll(2), yaw(0.7F)), {1, 2, 3}}};                   // Along no axis.
    figurine f;
    for (size_t i = 0; i < 4 * LENGTH(placings); i++) {
        figurine_make(&f, (figurine_style){i & 1 ? NULL : mixamo_names, placings[i / 4],
                                           i & 2 ? 0.7F : TURN / 4, .packed = i == 6});
        assert_is_the_figurine(load(&f, i % 3 ? "a.glb" : "a.gltf", i & 1 ? "shape" : "names"));
    }
}

static void test_a_posed_file_is_taken_in_its_bind_pose(void **state) {
    (void)state;
    figurine f;
    figurine_make(&f, T_POSE);
    figurine_set(&f, "nodes/1/rotation", "[0, 0.3, 0, 0.95]");
    assert_is_the_figurine(load(&f, "named as nothing", "names"));
}

static void test_the_usual_rigs_are_known_by_their_names(void **state) {
    (void)state;
    // The head, then an arm and a leg, with # for the side.
    static const char *const rigs[][10] = {
        {"l", "r", "head", "upperarm_#", "lowerarm_#", "hand_#", "thigh_#", "calf_#", "foot_#",
         "ball_#"},
        {"L", "R", "DEF-head", "DEF-upper_arm.#", "DEF-forearm.#", "DEF-hand.#", "DEF-thigh.#",
         "DEF-shin.#", "DEF-foot.#", "DEF-toe.#"},
        {"L", "R", "Bip01 Head", "Bip01 # UpperArm", "Bip01 # Forearm", "Bip01 # Hand",
         "Bip01 # Thigh", "Bip01 # Calf", "Bip01 # Foot", "Bip01 # Toe0"},
        {"L", "R", "CC_Base_Head", "CC_Base_#_Upperarm", "CC_Base_#_Forearm", "CC_Base_#_Hand",
         "CC_Base_#_Thigh", "CC_Base_#_Calf", "CC_Base_#_Foot", "CC_Base_#_ToeBase"},
        {"l", "r", "head", "#ShldrBend", "#ForearmBend", "#Hand", "#ThighBend", "#Shin", "#Foot",
         "#Toe"},
        {"left", "right", "head", "#_shoulder", "#_elbow", "#_wrist", "#_hip", "#_knee", "#_ankle",
         "#_foot"}};
    static const int words[] = {2, 3, 4, 5, 3, 4, 5, 6, 7, 8, 9, 6, 7, 8, 9};
    for (size_t r = 0; r < LENGTH(rigs); r++) {
        char texts[LENGTH(words)][40];
        const char *names[THRONG_JOINT_COUNT] = {"", "", "", ""};
        for (size_t i = 0; i < LENGTH(words); i++) {
            const char *word = rigs[r][words[i]], *side = strchr(word, '#');
            bool right = (i >= 4 && i < 7) || i >= 11;
            (void)snprintf(texts[i], sizeof texts[i], "%.*s%s%s", (int)strcspn(word, "#"), word,
                           side ? rigs[r][right] : "", side ? side + 1 : "");
            names[THRONG_HEAD + i] = texts[i];
        }
        figurine f;
        figurine_make(&f, (figurine_style){.names = names, .arm_angle = 1});
        assert_is_the_figurine(load(&f, "a.glb", "names"));
    }
}

static void test_both_versions_of_vrm_give_their_map(void **state) {
    (void)state;
    static const char *const bones[] = {"UpperArm", "LowerArm", "Hand", "UpperLeg",
                                        "LowerLeg", "Foot",     "Toes"};
    for (int version = 0; version < 2; version++) {
        figurine f;
        figurine_make(&f, (figurine_style){.arm_angle = TURN / 4});
        figurine_set(&f, "extensions",
                     version
                         ? "{'VRMC_vrm': {'humanoid': {'humanBones': {'head': {'node': 4}}}}}"
                         : "{'VRM': {'humanoid': {'humanBones': [{'bone': 'head', 'node': 4}]}}}");
        for (int i = 0; i < 14; i++) {
            char name[32], path[96], value[96];
            (void)snprintf(name, sizeof name, "%s%s", i < 7 ? "left" : "right", bones[i % 7]);
            (void)snprintf(path, sizeof path, "extensions/%s/humanoid/humanBones/%s",
                           version ? "VRMC_vrm" : "VRM", version ? name : "99");
            (void)snprintf(value, sizeof value, "{'bone': '%s', 'node': %d}", name,
                           i % 7 < 3 ? 5 + i % 7 + i / 7 * 3 : 8 + i % 7 + i / 7 * 4);
            figurine_set(&f, path, value);
        }
        assert_is_the_figurine(load(&f, "a.vrm", "map"));
    }
}

static void test_sparse_values_colours_and_textures_are_read(void **state) {
    (void)state;
    figurine f;
    figurine_make(&f, T_POSE);
    uint8_t png[256];
    size_t size = sizeof png;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGB};
    assert_true(png_image_write_to_memory(&image, png, &size, 0, "abcdef", 0, NULL));
    assert_int_equal(figurine_add_view(&f, png, size), 5);
    figurine_add_view(&f, (const uint16_t[]){0, 2}, 4);
    figurine_add_view(&f, (const uint8_t[]){255, 51, 0, 10, 20, 30}, 6);
    figurine_set(&f, "accessors/5",
                 "{'count': 152, 'type': 'VEC3', 'componentType': 5121, 'normalized': true, "
                 "'sparse': {'count': 2, 'indices': {'bufferView': 6, 'componentType': 5123}, "
                 "'values': {'bufferView': 7}}}");
    figurine_set(&f, "accessors/6",
                 "{'bufferView': 2, 'count': 152, 'type': 'VEC2', 'componentType': 5126}");
    figurine_set(&f, "bufferViews/2/byteStride", "16");
    figurine_set(&f, "meshes/0/primitives/0/attributes/COLOR_0", "5");
    figurine_set(&f, "meshes/0/primitives/0/attributes/TEXCOORD_1", "6");
    figurine_set(&f, "images", "[{'bufferView': 5}]");
    figurine_set(&f, "textures", "[{'source': 0}]");
    figurine_set(&f, "materials/0",
                 "{'name': 'Long_Hair', 'alphaMode': 'MASK', 'pbrMetallicRoughness': "
                 "{'baseColorTexture': {'index': 0, 'texCoord': 1, 'extensions': "
                 "{'KHR_texture_transform': {'offset': [0.5, 0.25], 'scale': [2, 3]}}}}}");
    throng_character *character = load(&f, "a.glb", "names");
    const uint32_t *first = character->indices; // The file's vertices 0, 2 and 1.
    assert_memory_equal(character->colours[first[0]], "\xff\x33\x00\xff", 4);
    assert_memory_equal(character->colours[first[1]], "\x0a\x14\x1e\xff", 4);
    assert_memory_equal(character->colours[first[2]], "\x00\x00\x00\xff", 4);
    assert_memory_equal(character->vertices[0].uv, ((const float[]){2.5F, 0.25F}), 8);
    assert_memory_equal(character->textures[character->pieces[0].texture].pixels, "abc\xff", 4);
    assert_true(character->pieces[0].cut_out && character->pieces[0].role == THRONG_ROLE_HAIR);
    throng_character_destroy(character);
}

static void test_a_held_mesh_stays_and_scenery_and_lost_textures_are_warnings(void **state) {
    (void)state;
    figurine f;
    figurine_make(&f, T_POSE);
    figurine_set(&f, "meshes/1", "{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 6}]}");
    figurine_set(&f, "nodes/21", "{'mesh': 1, 'scale': [0.01, 0.01, 0.01]}");
    figurine_set(&f, "nodes/7/children", "[21]");
    figurine_set(&f, "nodes/22", "{'mesh': 1, 'name': 'Floor'}");
    figurine_set(&f, "images", "[{'uri': 'gone.png'}]");
    figurine_set(&f, "textures", "[{'source': 0}]");
    figurine_set(&f, "materials/0/pbrMetallicRoughness/baseColorTexture", "{'index': 0}");
    throng_character *character = load(&f, "a.gltf", "names");
    assert_int_equal(character->pieces[1].index_count, 3 * (FIGURINE_VERTICES - 2));
    const throng_character_vertex *held = &character->vertices[character->vertex_count - 1];
    assert_int_equal(held->joints[0], THRONG_LEFT_HAND);
    vec wrist = vec_of(character->skeleton.rest[THRONG_LEFT_HAND]);
    assert_between(length(subtract(vec_of(held->position), wrist)), 0, 0.03);
    throng_character_info info;
    throng_character_describe(character, &info, sizeof info);
    assert_located(info.warnings[0], "a.gltf: warning: ", "gone.png");
    assert_contains(info.warnings[1], "'Floor' follows no joint");
    assert_null(info.warnings[2]);
    throng_character_destroy(character);
}

static void assert_unreadable(const char *path, const char *cause) {
    throng_character *character;
    throng_error err;
    if (throng_character_load(path, &character, &err) != THRONG_BAD_INPUT)
        fail_now("expected a refusal for: %s\n", cause);
    assert_null(character);
    assert_located(err.message, path, cause);
}

static void test_broken_files_name_their_cause(void **state) {
    (void)state;
    static const char *const faults[][3] = {
        {"asset/version", "'1.0'", "expected glTF 2"},
        {"extensionsRequired", "['KHR_draco_mesh_compression']", "KHR_draco_mesh_compression"},
        {"buffers/0/uri", "'scheme://a.bin'", "will not fetch"},
        {"buffers/0/uri", "'%2fa.bin'", "will not fetch"},
        {"buffers/0/uri", "'gone.bin'", "gone.bin: cannot read"},
        {"buffers/0/uri", "'data:;base64,AAAA'", "cut short: it has 3 bytes"},
        {"buffers/0/uri", "'data:;base64,A*AA'", "digits of base64"},
        {"accessors/0/count", "1e12", "count is 1e+12"},
        {"accessors/0/count", "153", "run past the end"},
        {"accessors/0/count", "100", "uses vertex 100"},
        {"accessors/0/type", "'VEC2'", "does not suit POSITION"},
        {"accessors/2/count", "5", "WEIGHTS_0 has 5 elements"},
        {"accessors/4/count", "5", "19 joints and 5 matrices"},
        {"meshes/0/primitives/0/indices", "9", "has 5 accessors"},
        {"meshes/0/primitives/0/mode", "1", "no triangles"},
        {"skins/0/joints", "[0, 1]", "follows joint 2"},
        {"skins/0/joints/3", "-1", "a skin's joint is -1"},
        {"nodes/4/children", "[19]", "cycle"},
        {"nodes/4/children", "[7]", "two parents"},
        {"nodes/4/translation", "[1, 2]", "3 finite numbers"},
        {"bufferViews/0/extensions",
         "{'EXT_meshopt_compression': {'buffer': 0, 'byteLength': 99, 'byteStride': 12, "
         "'count': 152, 'mode': 'ATTRIBUTES'}}",
         "is damaged"},
        {"bufferViews/0/extensions",
         "{'EXT_meshopt_compression': {'buffer': 0, 'byteStride': 3, 'mode': 'ATTRIBUTES'}}",
         "do not go together"},
        {"nodes/2/children", "[3, 5]", "not a human's: no joint is named as a head"},
        {"nodes", "[{'mesh': 0}]", "it has no rig"}};
    figurine f;
    for (size_t i = 0; i < LENGTH(faults); i++) {
        figurine_make(&f, (figurine_style){.arm_angle = 1});
        figurine_set(&f, faults[i][0], faults[i][1]);
        figurine_save(&f, "a.gltf");
        assert_unreadable("a.gltf", faults[i][2]);
    }
    // On all fours: with no matrices, the nodes' own pose is all that there is.
    figurine_make(&f, T_POSE);
    figurine_set(&f, "skins/0/inverseBindMatrices", NULL);
    figurine_set(&f, "nodes/1/rotation", "[0, 0.707, 0, 0.707]");
    figurine_save(&f, "a.glb");
    assert_unreadable("a.glb", "does not stand upright");
    size_t size;
    char *bytes = read_file("a.glb", &size);
    write_bytes("a.glb", bytes, size - 1);
    assert_unreadable("a.glb", "cut short");
    free(bytes);
    write_text("a.gltf", "{\n\"asset\": [,");
    assert_unreadable("a.gltf", ":2: its JSON is damaged");
    write_text("a.fbx", "Kaydara FBX Binary  ");
    assert_unreadable("a.fbx", "FBX file cannot be read, and may be cut short");
    write_text("a.vrm", "");
    assert_unreadable("a.vrm", "an empty file");
}

static int count_in_family(throng_scene *scene, uint32_t first, uint32_t last, const char *family) {
    throng_run *run = NULL;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    int count = 0;
    for (uint32_t serial = first; serial <= last; serial++) {
        char value[32], height[32];
        assert_ok(throng_cast_read(throng_run_cast(run), serial, "family", value, 32, &err));
        assert_ok(throng_cast_read(throng_run_cast(run), serial, "height", height, 32, &err));
        if (strcmp(value, "0") != 0) assert_between(strtod(height, NULL), 1.35, 2.05);
        count += strcmp(value, family) == 0;
    }
    throng_run_destroy(run);
    return count;
}

static void test_a_scene_shares_out_its_families(void **state) {
    (void)state;
    figurine f;
    figurine_make(&f, T_POSE);
    figurine_save(&f, "a.glb");
    throng_scene *scene = load_text(
        ROOM ROBOTS "crowds: [{count: 40, look: {age: child, family: {built-in: 3, other: 1}}},"
                    " {count: 5, look: {family: robot}}, {count: 5}]",
        NULL);
    assert_int_equal(info_of(scene).family_count, 2);
    assert_between(count_in_family(scene, 1, 40, "2"), 8, 12);
    assert_int_equal(count_in_family(scene, 41, 50, "1"), 5);
    assert_int_equal(count_in_family(scene, 41, 50, "0"), 5);
    throng_scene_destroy(scene);
    scene = load_text(ROOM ROBOTS "crowds: [{count: 150}]", NULL);
    assert_between(count_in_family(scene, 1, 150, "1"), 70, 80);
    assert_int_equal(count_in_family(scene, 1, 150, "0"), 0);
    throng_scene_destroy(scene);
    write_text("scene.yaml", ROOM ROBOTS "crowds: [{count: 4, look: {family: robto}}]");
    assert_refused("scene.yaml", NULL, "scene.yaml:3: ", "robot");
    write_text("a.glb", "glTF");
    assert_refused("scene.yaml", NULL, "scene.yaml:2: ", "a.glb: the file is cut short");
}

static void test_check_describes_a_character(void **state) {
    (void)state;
    static const char robot[] = EXAMPLES "robot.gltf";
    outcome result = throng("check", robot);
    assert_succeeds(result);
    assert_contains(result.out, "left_elbow      LeftLowerArm");
    json_t *facts = parse_json(throng("check", robot, "--json").out);
    assert_int_equal(number_in(facts, "triangles"), 21 * 12);
    json_decref(facts);
    assert_fails(throng("people", "--family", "gone.glb"), 2, "gone.glb: ", "cannot read");
}

// Changing these bytes makes Assimp 5.2 abort.
static void test_an_fbx_that_kills_its_reader_is_refused(void **state) {
    (void)state;
    const char *data = getenv("THRONG_TEST_DATA");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/data/characters/quaternius_man.fbx", data ? data : "");
    if (!data || access(path, R_OK) != 0) {
        skip();
        return;
    }
    size_t size;
    char *bytes = read_file(path, &size);
    bytes[4020] = 0x7f;
    bytes[76814] = (char)0xff;
    bytes[122404] = 0x67;
    write_bytes("a.fbx", bytes, size);
    free(bytes);
    assert_fails(throng("check", "a.fbx"), 2, "a.fbx: ", "the FBX file cannot be read");
}

static void test_real_characters_stand_at_rest(void **state) {
    (void)state;
    const char *data = getenv("THRONG_TEST_DATA");
    char pattern[4096];
    (void)snprintf(pattern, sizeof pattern, "%s/data/characters/*.[gvf]*", data ? data : "");
    glob_t found;
    if (!data || glob(pattern, 0, NULL, &found)) {
        skip();
        return;
    }
    for (char **path = found.gl_pathv; *path; path++) {
        throng_character *character = NULL;
        assert_ok(throng_character_load(*path, &character, &err));
        assert_at_rest(character);
        assert_int_equal(character->warning_count, 0);
        assert_true(character->texture_count > 0 || strstr(*path, "RiggedFigure"));
        assert_between(character->skeleton.rest[THRONG_LEFT_HIP][2], 0.6, 1.05);
        throng_character_destroy(character);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_any_units_axes_and_pose_give_the_same_person),
        sandbox_test(test_a_posed_file_is_taken_in_its_bind_pose),
        sandbox_test(test_the_usual_rigs_are_known_by_their_names),
        sandbox_test(test_both_versions_of_vrm_give_their_map),
        sandbox_test(test_sparse_values_colours_and_textures_are_read),
        sandbox_test(test_a_held_mesh_stays_and_scenery_and_lost_textures_are_warnings),
        sandbox_test(test_broken_files_name_their_cause),
        sandbox_test(test_a_scene_shares_out_its_families),
        sandbox_test(test_check_describes_a_character),
        sandbox_test(test_an_fbx_that_kills_its_reader_is_refused),
        cmocka_unit_test(test_real_characters_stand_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
