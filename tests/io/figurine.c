#include "figurine.h"

#include <meshoptimizer.h>
#include <stdio.h>
#include <string.h>

#include "motion/skeleton.h"

#define STEP 1e-4F // Of a quantised position, in metres.
enum { JOINTS = THRONG_JOINT_COUNT };

// clang-format off
const char *const mixamo_names[] = {
    "mixamorig:Hips", "mixamorig:Spine", "mixamorig:Spine2", "mixamorig:Neck", "mixamorig:Head",
    "mixamorig:LeftArm", "mixamorig:LeftForeArm", "mixamorig:LeftHand",
    "mixamorig:RightArm", "mixamorig:RightForeArm", "mixamorig:RightHand",
    "mixamorig:LeftUpLeg", "mixamorig:LeftLeg", "mixamorig:LeftFoot", "mixamorig:LeftToeBase",
    "mixamorig:RightUpLeg", "mixamorig:RightLeg", "mixamorig:RightFoot", "mixamorig:RightToeBase"};
// clang-format on
const int figurine_parents[JOINTS] = {-1, 0, 1,  2,  3,  2, 5,  6,  2, 8,
                                      9,  0, 11, 12, 13, 0, 15, 16, 17};

static vec place_of(int joint, float arm_angle) {
    static const float trunk[] = {1, 1.1F, 1.3F, 1.52F, 1.7F}, leg[] = {0.95F, 0.5F, 0.1F, 0.03F};
    if (joint <= THRONG_HEAD) return (vec){0, 0, trunk[joint]};
    if (joint >= THRONG_LEFT_HIP) {
        int k = (joint - THRONG_LEFT_HIP) % 4;
        return (vec){k == 3 ? 0.13F : 0, joint < THRONG_RIGHT_HIP ? 0.1F : -0.1F, leg[k]};
    }
    float reach = 0.27F * (float)((joint - THRONG_LEFT_SHOULDER) % 3);
    float side = joint < THRONG_RIGHT_SHOULDER ? 1 : -1;
    return (vec){0, side * (0.2F + reach * sinf(arm_angle)), 1.45F - reach * cosf(arm_angle)};
}

affine figurine_node(int joint, figurine_style style) {
    bool last = joint + 1 == JOINTS || figurine_parents[joint + 1] != joint;
    vec at = place_of(joint, style.arm_angle);
    vec bone = subtract(place_of(last ? joint - 1 : joint + 1, style.arm_angle), at);
    vec axis = scale(unit(bone), sinf(style.bone_roll / 2));
    const float turn[4] = {axis.x, axis.y, axis.z, cosf(style.bone_roll / 2)};
    return (affine){rotation_of_quaternion(turn), at};
}

int figurine_add_view(figurine *f, const void *bytes, size_t size) {
    json_t *views = json_object_get(f->document, "bufferViews");
    assert_true(f->size + size + 4 <= sizeof f->buffer);
    memcpy(f->buffer + f->size, bytes, size);
    json_array_append_new(views, json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)f->size,
                                           "byteLength", (int)size));
    f->size += (size + 3) / 4 * 4;
    return (int)json_array_size(views) - 1;
}

int figurine_add_accessor(figurine *f, const void *bytes, size_t size, int count, int component,
                          const char *type) {
    json_array_append_new(json_object_get(f->document, "accessors"),
                          json_pack("{sisisiss}", "bufferView", figurine_add_view(f, bytes, size),
                                    "count", count, "componentType", component, "type", type));
    return (int)json_array_size(json_object_get(f->document, "accessors")) - 1;
}

static void add_packed_positions(figurine *f, const vec *positions) {
    int16_t steps[FIGURINE_VERTICES][4] = {{0}};
    for (int v = 0; v < FIGURINE_VERTICES; v++) {
        const float at[3] = {positions[v].x, positions[v].y, positions[v].z};
        for (int c = 0; c < 3; c++) steps[v][c] = (int16_t)lroundf(at[c] / STEP);
    }
    uint8_t packed[4096];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, steps, FIGURINE_VERTICES, 8);
    figurine_add_accessor(f, packed, size, FIGURINE_VERTICES, 5122, "VEC3");
    char view[256];
    (void)snprintf(view, sizeof view,
                   "{'byteStride': 8, 'extensions': {'EXT_meshopt_compression': {'buffer': 0, "
                   "'byteLength': %zu, 'byteStride': 8, 'count': %d, 'mode': 'ATTRIBUTES'}}}",
                   size, FIGURINE_VERTICES);
    figurine_set(f, "bufferViews/0", view);
    figurine_set(f, "extensionsRequired", "['KHR_mesh_quantization', 'EXT_meshopt_compression']");
}

static void add_mesh(figurine *f, figurine_style style) {
    static const uint8_t box[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                    2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    vec positions[FIGURINE_VERTICES];
    uint8_t joints[FIGURINE_VERTICES][4] = {{0}}, indices[JOINTS][36];
    float weights[FIGURINE_VERTICES][4] = {{0}}, matrices[JOINTS][16] = {{0}};
    for (int j = 0; j < JOINTS; j++) {
        vec at = place_of(j, style.arm_angle);
        bool ankle = j == THRONG_LEFT_ANKLE || j == THRONG_RIGHT_ANKLE;
        float half = j == THRONG_HEAD || ankle ? 0.1F : j > THRONG_HEAD ? 0.03F : 0.09F;
        for (int k = 0; k < 8; k++) {
            vec corner = {k & 1 ? half : -half, k & 2 ? half : -half, k & 4 ? half : -half};
            if (style.shod && ankle) corner.x = k & 1 ? 0.208F : -0.065F;
            positions[8 * j + k] = add(at, corner);
            joints[8 * j + k][0] = (uint8_t)j;
            weights[8 * j + k][0] = 1;
        }
        for (int i = 0; i < 36; i++) indices[j][i] = (uint8_t)(8 * j + box[i]);
        affine to_node = affine_inverse(figurine_node(j, style));
        const vec columns[3] = {to_node.axes.x, to_node.axes.y, to_node.axes.z};
        for (int c = 0; c < 3; c++)
            vec_put(&matrices[j][4 * c], scale(columns[c], style.packed ? STEP : 1));
        vec_put(&matrices[j][12], to_node.at);
        matrices[j][15] = 1;
    }
    if (style.packed) add_packed_positions(f, positions);
    else figurine_add_accessor(f, positions, sizeof positions, FIGURINE_VERTICES, 5126, "VEC3");
    figurine_add_accessor(f, joints, sizeof joints, FIGURINE_VERTICES, 5121, "VEC4");
    figurine_add_accessor(f, weights, sizeof weights, FIGURINE_VERTICES, 5126, "VEC4");
    figurine_add_accessor(f, indices, sizeof indices, sizeof indices, 5121, "SCALAR");
    figurine_add_accessor(f, matrices, sizeof matrices, JOINTS, 5126, "MAT4");
}

void figurine_make(figurine *f, figurine_style style) {
    *f = (figurine){.document = json_pack("{s{ss}s[]s[]s[]}", "asset", "version", "2.0", "nodes",
                                          "accessors", "bufferViews")};
    json_t *nodes = json_object_get(f->document, "nodes"), *joints = json_array();
    for (int j = 0; j < JOINTS; j++) {
        affine local = figurine_node(j, style);
        if (j > 0)
            local =
                affine_compose(affine_inverse(figurine_node(figurine_parents[j], style)), local);
        vec at = local.at;
        float q[4];
        quaternion_of_rotation(local.axes, q);
        json_array_append_new(nodes, json_pack("{ss s[fff] s[ffff] s[]}", "name",
                                               style.names ? style.names[j] : "", "translation",
                                               at.x, at.y, at.z, "rotation", q[0], q[1], q[2], q[3],
                                               "children"));
        json_array_append_new(
            json_object_get(json_array_get(nodes, figurine_parents[j]), "children"),
            json_integer(j));
        json_array_append_new(joints, json_integer(j));
    }
    affine p = style.placing;
    if (affine_volume(p) == 0) p.axes = (rotation){{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    json_array_append_new(nodes, json_pack("{s[i] s[fffi fffi fffi fffi]}", "children", 0, "matrix",
                                           p.axes.x.x, p.axes.x.y, p.axes.x.z, 0, p.axes.y.x,
                                           p.axes.y.y, p.axes.y.z, 0, p.axes.z.x, p.axes.z.y,
                                           p.axes.z.z, 0, p.at.x, p.at.y, p.at.z, 1));
    figurine_set(f, "nodes/20", "{'mesh': 0, 'skin': 0}");
    json_object_set_new(f->document, "skins",
                        json_pack("[{sosi}]", "joints", joints, "inverseBindMatrices", 4));
    figurine_set(f, "meshes",
                 "[{'primitives': [{'indices': 3, 'material': 0, 'attributes': "
                 "{'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}]");
    figurine_set(f, "materials", "[{'pbrMetallicRoughness': {}}]");
    figurine_set(f, "buffers", "[{}]");
    add_mesh(f, style);
}

// Single quotes stand for double ones.
static json_t *parse(const char *json) {
    char text[2048];
    (void)snprintf(text, sizeof text, "%s", json);
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!value) fail_now("bad JSON: %s\n", text);
    return value;
}

void figurine_set(const figurine *f, const char *path, const char *json) {
    json_t *holder = f->document;
    char key[64];
    for (;; path += strlen(key) + 1) {
        (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(path, "/"), path);
        if (!path[strlen(key)]) break;
        holder = json_is_array(holder) ? json_array_get(holder, strtoul(key, NULL, 10))
                                       : json_object_get(holder, key);
    }
    size_t index = strtoul(key, NULL, 10);
    int failed;
    if (!json) failed = json_object_del(holder, key);
    else if (!json_is_array(holder)) failed = json_object_set_new(holder, key, parse(json));
    else if (index < json_array_size(holder))
        failed = json_array_set_new(holder, index, parse(json));
    else failed = json_array_append_new(holder, parse(json));
    assert_false(failed);
}

void figurine_save(figurine *f, const char *path) {
    bool binary = !strstr(path, ".gltf");
    json_t *buffer = json_array_get(json_object_get(f->document, "buffers"), 0);
    if (!binary && !json_object_get(buffer, "uri")) {
        figurine_set(f, "buffers/0/uri", "'my%20data.bin'");
        write_bytes("my data.bin", f->buffer, f->size);
    }
    char *text = json_dumps(f->document, JSON_COMPACT);
    FILE *file = fopen(path, "wb");
    if (!text || !file) fail_now("cannot write %s\n", path);
    uint32_t length = (uint32_t)strlen(text), size = (uint32_t)f->size;
    const uint32_t head[] = {0x46546c67, 2, 28 + length + size, length, 0x4e4f534a};
    (void)fwrite(head, sizeof head, binary, file);
    (void)fputs(text, file);
    (void)fwrite((const uint32_t[]){size, 0x4e4942}, 8, binary, file);
    (void)fwrite(f->buffer, size, binary, file);
    assert_int_equal(fclose(file), 0);
    free(text);
    json_decref(f->document);
}
