// Reads glTF 2, GLB, and VRM 0 and 1: their nodes, and their skins and meshes or an animation.
#include "formats/gltf.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN, MOST_PRIMITIVES = 16384, MOST_TARGETS = 16 };

typedef struct reader {
    gltf g;
    uint32_t *numbers, *order; // From the file's nodes to the model's, and back.
    uint32_t *skins;           // For each, 0 or 1 more than its first binding.
    uint32_t *textures;
    gltf_material *materials; // The default is last.
    uint32_t *copies;         // For each vertex of a primitive, 0 or 1 more than the model's.
    uint32_t primitive_count;
} reader;

static size_t count_of(const reader *r, const char *list) {
    return json_array_size(gltf_list(&r->g, list));
}

// ---- The document ----

static uint32_t word_at(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static throng_status open_glb(gltf *g, const uint8_t **bytes, size_t *size) {
    const uint8_t *file = *bytes;
    if (*size >= 8 && word_at(file + 4) != 2)
        return throng_rigged_fail(g->model, "it is GLB version %u; expected 2", word_at(file + 4));
    size_t stated = *size < 20 ? 20 : word_at(file + 8);
    if (stated > *size)
        return throng_rigged_fail(g->model, "the file is cut short: it has %zu bytes; expected %zu",
                                  *size, stated);
    size_t end = 20 + (size_t)word_at(file + 12);
    if (end > stated || memcmp(file + 16, "JSON", 4) != 0)
        return throng_rigged_fail(g->model, "the GLB is damaged; expected a chunk of JSON first");
    if (end + 8 <= stated && memcmp(file + end + 4, "BIN", 4) == 0) {
        size_t room = stated - end - 8, chunk = word_at(file + end);
        g->binary = (gltf_bytes){file + end + 8, chunk < room ? chunk : room, NULL};
    }
    *bytes = file + 20;
    *size = end - 20;
    return THRONG_OK;
}

static bool is_supported(const gltf *g, const char *extension) {
    static const char *const known[] = {"KHR_mesh_quantization", "EXT_meshopt_compression",
                                        "EXT_texture_webp",      "KHR_texture_transform",
                                        "KHR_lights_punctual",   NULL};
    // A clip needs neither meshes nor textures.
    if (g->model->take && (strstr(extension, "_mesh_") || strstr(extension, "_texture_")))
        return true;
    // The rest of a material, and VRM's springs and expressions, can be left out.
    return throng_word_index(known, extension) >= 0 || strncmp(extension, "VRM", 3) == 0 ||
           strncmp(extension, "KHR_materials_", 14) == 0;
}

static throng_status open_document(gltf *g, const uint8_t *bytes, size_t size) {
    bool binary = size >= 4 && memcmp(bytes, "glTF", 4) == 0;
    if (binary) RETURN_IF_FAILED(open_glb(g, &bytes, &size));
    json_error_t fault;
    g->root = json_loadb((const char *)bytes, size,
                         JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (!g->root)
        return throng_fail_at(g->model->err, THRONG_BAD_INPUT, g->model->path,
                              binary || fault.line < 0 ? 0 : (uint32_t)fault.line,
                              "its JSON is damaged: %s", fault.text);
    const char *version = gltf_text(gltf_list(g, "asset"), "version");
    if (version[0] != '2')
        return throng_rigged_fail(g->model, "its asset.version is '%.20s'; expected glTF 2",
                                  version);
    const json_t *required = gltf_list(g, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_supported(g, name))
            return throng_rigged_fail(g->model,
                                      "it requires the extension %.80s, which throng lacks; export "
                                      "it again without that",
                                      name);
    }
    return THRONG_OK;
}

// ---- Nodes ----

static throng_status add_node(reader *r, uint32_t index, uint32_t parent) {
    const gltf *g = &r->g;
    const json_t *node = json_array_get(gltf_list(g, "nodes"), index);
    float matrix[16] = {0}, at[3] = {0, 0, 0}, turn[4] = {0, 0, 0, 1}, size[3] = {1, 1, 1};
    RETURN_IF_FAILED(throng_gltf_numbers(g, node, "matrix", 16, matrix));
    RETURN_IF_FAILED(throng_gltf_numbers(g, node, "translation", 3, at));
    RETURN_IF_FAILED(throng_gltf_numbers(g, node, "rotation", 4, turn));
    RETURN_IF_FAILED(throng_gltf_numbers(g, node, "scale", 3, size));
    affine local = affine_of_parts(at, turn, size);
    if (json_object_get(node, "matrix")) local = affine_of_columns(matrix);
    r->numbers[index] = g->model->node_count;
    r->order[g->model->node_count] = index;
    return throng_rigged_add_node(g->model, gltf_text(node, "name"), parent, local);
}

static const json_t *children_of(const reader *r, size_t node) {
    return json_object_get(json_array_get(gltf_list(&r->g, "nodes"), node), "children");
}

// Breadth first, so that parents come before their children.
static throng_status read_nodes(reader *r) {
    throng_rigged *model = r->g.model;
    uint32_t count = (uint32_t)count_of(r, "nodes"), child = 0;
    for (uint32_t n = 0; n < count; n++)
        for (size_t c = 0; c < json_array_size(children_of(r, n)); c++) {
            RETURN_IF_FAILED(throng_gltf_whole(&r->g, json_array_get(children_of(r, n), c),
                                               "a node's child", count, &child));
            if (r->numbers[child] == GLTF_ABSENT)
                return throng_rigged_fail(model, "node %u has two parents; expected a tree", child);
            r->numbers[child] = GLTF_ABSENT;
        }
    for (uint32_t n = 0; n < count; n++)
        if (r->numbers[n] != GLTF_ABSENT) RETURN_IF_FAILED(add_node(r, n, THRONG_NO_NODE));
    for (uint32_t n = 0; n < model->node_count; n++) {
        const json_t *children = children_of(r, r->order[n]);
        for (size_t c = 0; c < json_array_size(children); c++)
            RETURN_IF_FAILED(
                add_node(r, (uint32_t)json_number_value(json_array_get(children, c)), n));
    }
    for (uint32_t n = 0; n < count; n++)
        if (r->numbers[n] == GLTF_ABSENT)
            return throng_rigged_fail(model, "node %u is in a cycle, or under one; expected a tree",
                                      n);
    return THRONG_OK;
}

// VRM 0 lists the bones, and VRM 1 has them by name.
static throng_status read_vrm_map(const reader *r) {
    static const char *const bones[THRONG_JOINT_COUNT] = {
        "hips",          "spine",         "chest",        "neck",          "head",
        "leftUpperArm",  "leftLowerArm",  "leftHand",     "rightUpperArm", "rightLowerArm",
        "rightHand",     "leftUpperLeg",  "leftLowerLeg", "leftFoot",      "leftToes",
        "rightUpperLeg", "rightLowerLeg", "rightFoot",    "rightToes"};
    const json_t *vrm = gltf_extension(r->g.root, "VRMC_vrm");
    if (!vrm) vrm = gltf_extension(r->g.root, "VRM");
    const json_t *map = json_object_get(json_object_get(vrm, "humanoid"), "humanBones");
    r->g.model->has_map = map != NULL;
    for (int j = 0; map && j < THRONG_JOINT_COUNT; j++) {
        const json_t *bone = json_object_get(map, bones[j]);
        for (size_t i = 0; i < json_array_size(map); i++)
            if (!strcmp(gltf_text(json_array_get(map, i), "bone"), bones[j]))
                bone = json_array_get(map, i);
        uint32_t node = GLTF_ABSENT;
        if (json_number_value(json_object_get(bone, "node")) >= 0) // UniVRM writes -1 for none.
            RETURN_IF_FAILED(throng_gltf_index(&r->g, bone, "node", "nodes", &node));
        r->g.model->map[j] = node == GLTF_ABSENT ? THRONG_NO_NODE : r->numbers[node];
    }
    return THRONG_OK;
}

// ---- Meshes ----

// The bindings that a mesh's joint numbers count through.
typedef struct joint_span {
    uint32_t first, count;
} joint_span;

static throng_status read_skin(reader *r, uint32_t index, joint_span *out) {
    gltf *g = &r->g;
    const json_t *skin = json_array_get(gltf_list(g, "skins"), index);
    const json_t *joints = json_object_get(skin, "joints");
    bool new = r->skins[index] == 0;
    if (new) r->skins[index] = g->model->binding_count + 1;
    *out = (joint_span){r->skins[index] - 1, (uint32_t)json_array_size(joints)};
    if (!new) return THRONG_OK;
    gltf_accessor matrices;
    RETURN_IF_FAILED(throng_gltf_accessor(g, skin, "inverseBindMatrices", 16, 16, &matrices));
    if (out->count == 0 || (matrices.count && matrices.count < out->count))
        return throng_rigged_fail(g->model,
                                  "skin %u has %u joints and %u matrices; expected some joints, "
                                  "and a matrix for each",
                                  index, out->count, matrices.count);
    for (uint32_t j = 0; j < out->count; j++) {
        uint32_t node = 0;
        float m[16] = {[0] = 1, [5] = 1, [10] = 1};
        RETURN_IF_FAILED(throng_gltf_whole(g, json_array_get(joints, j), "a skin's joint",
                                           count_of(r, "nodes"), &node));
        throng_gltf_element(&matrices, j, m);
        RETURN_IF_FAILED(throng_rigged_add_binding(
            g->model, (throng_binding){r->numbers[node], index, affine_of_columns(m)}));
    }
    return THRONG_OK;
}

enum { POSITION, NORMAL, UV, COLOUR, JOINTS, WEIGHTS = JOINTS + 2, ATTRIBUTES = WEIGHTS + 2 };

typedef struct primitive {
    gltf_accessor attributes[ATTRIBUTES], indices;
    gltf_accessor targets[MOST_TARGETS]; // Those that the mesh's weights have turned on.
    float target_weights[MOST_TARGETS];
    uint32_t target_count;
    const gltf_material *material;
    joint_span joints;
    uint32_t first_vertex;
} primitive;

static throng_status open_attributes(reader *r, const json_t *attributes, primitive *p) {
    static const uint32_t widths[ATTRIBUTES] = {3, 3, 2, 4, 4, 4, 4, 4};
    char uv[24];
    (void)snprintf(uv, sizeof uv, "TEXCOORD_%u", p->material->uv_set);
    const char *const names[ATTRIBUTES] = {"POSITION", "NORMAL",   uv,          "COLOR_0",
                                           "JOINTS_0", "JOINTS_1", "WEIGHTS_0", "WEIGHTS_1"};
    for (int a = 0; a < (p->joints.count ? ATTRIBUTES : JOINTS); a++) {
        gltf_accessor *accessor = &p->attributes[a];
        RETURN_IF_FAILED(throng_gltf_accessor(&r->g, attributes, names[a],
                                              widths[a] - (a == COLOUR), widths[a], accessor));
        if (accessor->count && accessor->count < p->attributes[POSITION].count)
            return throng_rigged_fail(r->g.model,
                                      "%s has %u elements; expected %u, as POSITION has", names[a],
                                      accessor->count, p->attributes[POSITION].count);
    }
    return THRONG_OK;
}

static throng_status open_targets(reader *r, const json_t *targets, const json_t *weights,
                                  primitive *p) {
    for (size_t t = 0; t < json_array_size(targets) && p->target_count < MOST_TARGETS; t++) {
        double weight = json_number_value(json_array_get(weights, t));
        if (weight == 0 || fabs(weight) > 100) continue;
        gltf_accessor *target = &p->targets[p->target_count];
        RETURN_IF_FAILED(
            throng_gltf_accessor(&r->g, json_array_get(targets, t), "POSITION", 3, 3, target));
        if (target->count >= p->attributes[POSITION].count)
            p->target_weights[p->target_count++] = (float)weight;
    }
    return THRONG_OK;
}

static throng_status add_vertex(const reader *r, const primitive *p, uint32_t index) {
    float values[ATTRIBUTES][4] = {[COLOUR] = {1, 1, 1, 1}};
    for (int a = 0; a < ATTRIBUTES; a++) throng_gltf_element(&p->attributes[a], index, values[a]);
    throng_rigged_vertex vertex = {.position = vec_of(values[POSITION]),
                                   .normal = vec_of(values[NORMAL])};
    for (uint32_t t = 0; t < p->target_count; t++) {
        float offset[3] = {0};
        throng_gltf_element(&p->targets[t], index, offset);
        vertex.position = add(vertex.position, scale(vec_of(offset), p->target_weights[t]));
    }
    for (int c = 0; c < 2; c++)
        vertex.uv[c] =
            dot(vec_of(p->material->to_texture[c]), (vec){values[UV][0], values[UV][1], 1});
    memcpy(vertex.colour, values[COLOUR], sizeof vertex.colour);
    for (int k = 0; k < THRONG_MOST_INFLUENCES; k++) {
        float weight = values[WEIGHTS + k / 4][k % 4];
        float joint = weight == 0 ? 0 : values[JOINTS + k / 4][k % 4];
        if (weight != 0 && !(joint >= 0 && joint < (float)p->joints.count))
            return throng_rigged_fail(r->g.model,
                                      "a vertex follows joint %g; expected one of its skin's %u",
                                      joint, p->joints.count);
        vertex.bindings[k] = (uint16_t)(p->joints.first + (uint32_t)joint);
        vertex.weights[k] = weight;
    }
    return throng_rigged_add_vertex(r->g.model, &vertex);
}

// Primitives often share one long list of vertices, so each takes only those that it uses.
static throng_status take_corner(const reader *r, const primitive *p, uint32_t corner,
                                 uint32_t *out) {
    float index = (float)corner;
    throng_gltf_element(&p->indices, corner, &index);
    if (!(index >= 0 && index < (float)p->attributes[POSITION].count))
        return throng_rigged_fail(r->g.model, "a triangle uses vertex %.10g; expected one below %u",
                                  index, p->attributes[POSITION].count);
    uint32_t *copy = &r->copies[(uint32_t)index];
    if (*copy <= p->first_vertex) {
        RETURN_IF_FAILED(add_vertex(r, p, (uint32_t)index));
        *copy = r->g.model->vertex_count;
    }
    *out = *copy - 1;
    return THRONG_OK;
}

static throng_status add_triangles(reader *r, const primitive *p, uint32_t mode) {
    uint32_t vertices = p->attributes[POSITION].count;
    uint32_t corners = p->indices.count ? p->indices.count : vertices;
    if (throng_block_size(r->copies) < vertices * sizeof *r->copies) {
        throng_release(NULL, r->copies);
        r->copies = throng_allocate(NULL, 2 * (size_t)vertices, sizeof *r->copies);
        if (!r->copies) return throng_fail_memory(r->g.model->err);
    }
    for (uint32_t i = 0; i + 2 < corners; i += mode == TRIANGLES ? 3 : 1) {
        uint32_t odd = mode == TRIANGLE_STRIP && i % 2;
        const uint32_t at[3] = {mode == TRIANGLE_FAN ? 0 : i, i + 1 + odd, i + 2 - odd};
        throng_rigged_triangle triangle = {.piece = p->material->piece};
        for (int k = 0; k < 3; k++)
            RETURN_IF_FAILED(take_corner(r, p, at[k], &triangle.corners[k]));
        RETURN_IF_FAILED(throng_rigged_add_triangle(r->g.model, triangle));
    }
    return THRONG_OK;
}

static throng_status read_primitive(reader *r, const json_t *source, const json_t *weights,
                                    uint32_t node, uint32_t skin) {
    gltf *g = &r->g;
    if (++r->primitive_count > MOST_PRIMITIVES)
        return throng_rigged_fail(g->model, "it has more than %d primitives; expected at most that",
                                  MOST_PRIMITIVES);
    const json_t *attributes = json_object_get(source, "attributes");
    uint32_t mode = TRIANGLES, index;
    RETURN_IF_FAILED(
        throng_gltf_whole(g, json_object_get(source, "mode"), "mode", TRIANGLE_FAN + 1, &mode));
    if (mode < TRIANGLES || !json_object_get(attributes, "POSITION")) return THRONG_OK;
    RETURN_IF_FAILED(throng_gltf_index(g, source, "material", "materials", &index));
    gltf_material *material =
        &r->materials[index == GLTF_ABSENT ? count_of(r, "materials") : index];
    if (!material->read)
        RETURN_IF_FAILED(throng_gltf_material(g, json_array_get(gltf_list(g, "materials"), index),
                                              r->textures, material));
    primitive p = {.material = material,
                   .joints.first = g->model->binding_count,
                   .first_vertex = g->model->vertex_count};
    if (skin != GLTF_ABSENT && json_object_get(attributes, "WEIGHTS_0"))
        RETURN_IF_FAILED(read_skin(r, skin, &p.joints));
    else
        RETURN_IF_FAILED(throng_rigged_add_binding(
            g->model, (throng_binding){node, THRONG_NO_NODE, AFFINE_IDENTITY}));
    RETURN_IF_FAILED(open_attributes(r, attributes, &p));
    RETURN_IF_FAILED(open_targets(r, json_object_get(source, "targets"), weights, &p));
    RETURN_IF_FAILED(throng_gltf_accessor(g, source, "indices", 1, 1, &p.indices));
    return add_triangles(r, &p, mode);
}

static throng_status read_mesh(reader *r, uint32_t number) {
    const json_t *node = json_array_get(gltf_list(&r->g, "nodes"), r->order[number]);
    uint32_t index, skin;
    RETURN_IF_FAILED(throng_gltf_index(&r->g, node, "mesh", "meshes", &index));
    RETURN_IF_FAILED(throng_gltf_index(&r->g, node, "skin", "skins", &skin));
    const json_t *mesh = json_array_get(gltf_list(&r->g, "meshes"), index);
    const json_t *primitives = json_object_get(mesh, "primitives");
    const json_t *weights =
        json_object_get(json_object_get(node, "weights") ? node : mesh, "weights");
    for (size_t i = 0; i < json_array_size(primitives); i++)
        RETURN_IF_FAILED(read_primitive(r, json_array_get(primitives, i), weights, number, skin));
    return THRONG_OK;
}

static throng_status read_document(reader *r) {
    throng_arena *arena = &r->g.model->names;
    r->g.buffers = throng_arena_take(arena, count_of(r, "buffers") + 1, sizeof *r->g.buffers);
    r->g.views = throng_arena_take(arena, count_of(r, "bufferViews") + 1, sizeof *r->g.views);
    r->numbers = throng_arena_take(arena, count_of(r, "nodes") + 1, sizeof *r->numbers);
    r->order = throng_arena_take(arena, count_of(r, "nodes") + 1, sizeof *r->order);
    r->skins = throng_arena_take(arena, count_of(r, "skins") + 1, sizeof *r->skins);
    r->textures = throng_arena_take(arena, count_of(r, "images") + 1, sizeof *r->textures);
    r->materials = throng_arena_take(arena, count_of(r, "materials") + 1, sizeof *r->materials);
    if (!r->g.buffers || !r->g.views || !r->numbers || !r->order || !r->skins || !r->textures ||
        !r->materials)
        return throng_fail_memory(r->g.model->err);
    RETURN_IF_FAILED(read_nodes(r));
    RETURN_IF_FAILED(read_vrm_map(r));
    if (r->g.model->take) return throng_gltf_animation(&r->g, r->numbers);
    for (uint32_t n = 0; n < r->g.model->node_count; n++) RETURN_IF_FAILED(read_mesh(r, n));
    return THRONG_OK;
}

throng_status throng_gltf_read(throng_rigged *model, const uint8_t *bytes, size_t size) {
    reader r = {.g.model = model};
    throng_status status = open_document(&r.g, bytes, size);
    if (status == THRONG_OK) status = read_document(&r);
    for (size_t i = 0; r.g.buffers && i < count_of(&r, "buffers"); i++)
        throng_release(NULL, r.g.buffers[i].owned);
    for (size_t i = 0; r.g.views && i < count_of(&r, "bufferViews"); i++)
        throng_release(NULL, r.g.views[i].owned);
    throng_release(NULL, r.copies);
    json_decref(r.g.root);
    return status;
}
