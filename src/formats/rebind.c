// From a model on its own rig to a character on throng's skeleton.
#include <meshoptimizer.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/rest_pose.h"
#include "formats/rigged.h"

#define FARTHEST 4.0F // Metres from the feet to any vertex.

typedef struct binder {
    throng_rigged *model;
    affine *worlds; // From each node's space to the file's.
    bool *bound;    // Whether the main skin says where a node is.
    throng_node_fate *fates;
    float *masses; // How much mesh follows each binding.
    affine *moves; // For each binding, from its mesh's space to the person's.
    vec joints[THRONG_JOINT_COUNT];
    bool is_puppet; // It has only rigid parts.
} binder;

// ---- The file's pose ----

// Returns a binding of the main skin, or THRONG_NO_NODE if no mesh has a skin.
static uint32_t weigh(const binder *b) {
    throng_rigged *model = b->model;
    for (uint32_t v = 0; v < model->vertex_count; v++)
        for (int k = 0; k < THRONG_MOST_INFLUENCES; k++)
            b->masses[model->vertices[v].bindings[k]] += model->vertices[v].weights[k];
    uint32_t lead = THRONG_NO_NODE, skin_start = 0;
    uint32_t joints = 0, most_joints = 0;
    for (uint32_t i = 0; i < model->binding_count; i++) {
        const throng_binding *binding = &model->bindings[i];
        if (binding->skin == THRONG_NO_NODE || b->masses[i] == 0) continue;
        model->nodes[binding->node].weight += b->masses[i];
        // The main skin is the one that uses the most joints: teeth may have more vertices.
        if (joints == 0 || binding->skin != model->bindings[skin_start].skin) {
            skin_start = i;
            joints = 0;
        }
        if (++joints > most_joints) {
            most_joints = joints;
            lead = skin_start;
        }
    }
    return lead;
}

static void place_nodes(const binder *b) {
    throng_rigged *model = b->model;
    for (uint32_t n = 0; n < model->node_count; n++) {
        uint32_t parent = model->nodes[n].parent;
        if (!b->bound[n])
            b->worlds[n] = parent == THRONG_NO_NODE
                               ? model->locals[n]
                               : affine_compose(b->worlds[parent], model->locals[n]);
        model->nodes[n].at = b->worlds[n].at;
    }
}

static affine to_world(const binder *b, uint32_t binding) {
    const throng_binding *of = &b->model->bindings[binding];
    return affine_compose(b->worlds[of->node], of->to_node);
}

// Whether the nodes are posed as they were when the skin was bound.
static bool is_at_rest(const binder *b, uint32_t lead) {
    const throng_rigged *model = b->model;
    affine back = affine_inverse(to_world(b, lead));
    for (uint32_t i = 0; i < model->binding_count; i++) {
        if (model->bindings[i].skin != model->bindings[lead].skin || b->masses[i] == 0) continue;
        rotation turn = affine_compose(back, to_world(b, i)).axes;
        if (!(fabsf(turn.x.x - 1) + fabsf(turn.y.y - 1) + fabsf(turn.z.z - 1) < 1e-3F))
            return false;
    }
    return true;
}

// Exporters often leave the nodes in some frame of a clip, which is a poor pose to start from.
static void take_bind_pose(const binder *b, uint32_t lead) {
    const throng_rigged *model = b->model;
    for (uint32_t i = 0; i < model->binding_count; i++) {
        const throng_binding *binding = &model->bindings[i];
        if (binding->skin != model->bindings[lead].skin || b->masses[i] == 0) continue;
        b->worlds[binding->node] = affine_inverse(binding->to_node);
        b->bound[binding->node] = true;
    }
    for (uint32_t n = model->node_count; n-- > 0;) {
        uint32_t parent = model->nodes[n].parent;
        if (!b->bound[n] || parent == THRONG_NO_NODE || b->bound[parent]) continue;
        b->worlds[parent] = affine_compose(b->worlds[n], affine_inverse(model->locals[n]));
        b->bound[parent] = true;
    }
    place_nodes(b);
}

static throng_status find_human(binder *b) {
    throng_rigged *model = b->model;
    uint32_t lead = weigh(b);
    const uint32_t *map = model->has_map ? model->map : NULL;
    place_nodes(b);
    b->is_puppet = lead == THRONG_NO_NODE;
    if (b->is_puppet) {
        throng_status status = throng_humanoid_find(model->nodes, model->node_count, map,
                                                    model->path, &model->humanoid, model->err);
        if (status != THRONG_BAD_INPUT) return status;
        return throng_rigged_fail(model, "it has no rig; expected a mesh skinned to a skeleton, or "
                                         "parts that hang from a human's joints");
    }
    if (!is_at_rest(b, lead)) {
        take_bind_pose(b, lead);
        if (throng_humanoid_find(model->nodes, model->node_count, map, model->path,
                                 &model->humanoid, NULL) == THRONG_OK)
            return THRONG_OK;
        memset(b->bound, 0, model->node_count * sizeof *b->bound);
        place_nodes(b);
    }
    return throng_humanoid_find(model->nodes, model->node_count, map, model->path, &model->humanoid,
                                model->err);
}

// ---- Meshes ----

// A mesh with no skin that hangs from no joint is scenery: a floor, or a backdrop.
static bool is_worn(const binder *b, const throng_binding *binding) {
    const throng_rig_node *nodes = b->model->nodes;
    if (binding->skin != THRONG_NO_NODE) return true;
    for (uint32_t n = binding->node; n != THRONG_NO_NODE; n = nodes[n].parent)
        if (nodes[n].weight > 0 || b->fates[n].joint != THRONG_HIPS ||
            (b->is_puppet && n == b->model->humanoid.nodes[THRONG_HIPS]))
            return true;
    return false;
}

static void keep_heaviest(float *shares, throng_character_vertex *out) {
    float kept[4], total = 0;
    for (int k = 0; k < 4; k++) {
        int best = 0;
        for (int j = 1; j < THRONG_JOINT_COUNT; j++)
            if (shares[j] > shares[best]) best = j;
        out->joints[k] = (uint8_t)best;
        total += kept[k] = shares[best];
        shares[best] = 0;
    }
    out->weights[0] = 255;
    for (int k = 1; k < 4; k++)
        out->weights[0] -= out->weights[k] = (uint8_t)(255 * kept[k] / total);
}

static void put(float out[3], vec v) { memcpy(out, (const float[]){v.x, v.y, v.z}, sizeof v); }

static void skin_vertices(binder *b) {
    const throng_rigged *model = b->model;
    throng_rest_pose(model->nodes, model->node_count, &model->humanoid, b->fates, b->joints);
    for (uint32_t i = 0; i < model->binding_count; i++)
        b->moves[i] = affine_compose(b->fates[model->bindings[i].node].move, to_world(b, i));
    for (uint32_t v = 0; v < model->vertex_count; v++) {
        const throng_rigged_vertex *in = &model->vertices[v];
        throng_character_vertex *out = &model->character->vertices[v];
        float shares[THRONG_JOINT_COUNT] = {0};
        vec position = {0}, normal = {0};
        for (int k = 0; k < THRONG_MOST_INFLUENCES; k++) {
            if (in->weights[k] == 0) continue;
            affine move = b->moves[in->bindings[k]];
            position = add(position, scale(affine_point(move, in->position), in->weights[k]));
            vec turned = scale(rotate(affine_normals(move), in->normal), length(move.axes.x));
            normal = add(normal, scale(turned, in->weights[k]));
            shares[b->fates[model->bindings[in->bindings[k]].node].joint] += in->weights[k];
        }
        put(out->position, position);
        put(out->normal, isfinite(length(normal)) ? unit(normal) : (vec){0});
        memcpy(out->uv, in->uv, sizeof out->uv);
        keep_heaviest(shares, out);
        for (int c = 0; c < 4; c++)
            model->character->colours[v][c] = (uint8_t)(255 * clamp(in->colour[c], 0, 1) + 0.5F);
    }
}

static void gather_pieces(const binder *b) {
    const throng_rigged *model = b->model;
    throng_character *character = model->character;
    uint32_t dropped = THRONG_NO_NODE, known = THRONG_NO_NODE;
    bool worn = false;
    for (uint32_t p = 0; p < character->piece_count; p++) {
        character->pieces[p].first_index = character->index_count;
        for (uint32_t t = 0; t < model->triangle_count; t++) {
            if (model->triangles[t].piece != p) continue;
            const uint32_t *corners = model->triangles[t].corners;
            uint32_t binding = model->vertices[corners[0]].bindings[0];
            if (binding != known) worn = is_worn(b, &model->bindings[known = binding]);
            if (!worn) dropped = model->bindings[binding].node;
            bool mirrored = affine_volume(b->moves[binding]) < 0;
            for (int k = 0; k < 3 && worn; k++)
                character->indices[character->index_count++] = corners[mirrored ? 2 - k : k];
        }
        character->pieces[p].index_count =
            character->index_count - character->pieces[p].first_index;
    }
    if (dropped != THRONG_NO_NODE)
        throng_character_warn(character, model->path,
                              "the mesh '%s' follows no joint, and is left out",
                              model->nodes[dropped].name);
}

// Drops the vertices that nothing uses, and joins those that are the same.
static bool weld(throng_character *character) {
    size_t count = character->vertex_count;
    uint32_t *numbers = throng_allocate(NULL, count, sizeof *numbers);
    if (!numbers) return false;
    const struct meshopt_Stream streams[] = {
        {character->vertices, sizeof *character->vertices, sizeof *character->vertices},
        {character->colours, 4, 4}};
    character->vertex_count = (uint32_t)meshopt_generateVertexRemapMulti(
        numbers, character->indices, character->index_count, count, streams, 2);
    meshopt_remapIndexBuffer(character->indices, character->indices, character->index_count,
                             numbers);
    meshopt_remapVertexBuffer(character->vertices, character->vertices, count,
                              sizeof *character->vertices, numbers);
    meshopt_remapVertexBuffer(character->colours, character->colours, count, 4, numbers);
    throng_release(NULL, numbers);
    return true;
}

static bool make_missing_normals(throng_character *character) {
    throng_character_vertex *vertices = character->vertices;
    vec *sums = throng_allocate(NULL, character->vertex_count, sizeof *sums);
    if (!sums) return false;
    for (uint32_t i = 0; i < character->index_count; i += 3) {
        const uint32_t *corners = character->indices + i;
        vec a = vec_of(vertices[corners[0]].position);
        vec face = cross(subtract(vec_of(vertices[corners[1]].position), a),
                         subtract(vec_of(vertices[corners[2]].position), a));
        for (int k = 0; k < 3; k++) sums[corners[k]] = add(sums[corners[k]], face);
    }
    for (uint32_t v = 0; v < character->vertex_count; v++) {
        if (length(vec_of(vertices[v].normal)) > 0.5F) continue;
        float size = length(sums[v]);
        put(vertices[v].normal, isnormal(size) ? scale(sums[v], 1 / size) : (vec){0, 0, 1});
    }
    throng_release(NULL, sums);
    return true;
}

// ---- Size ----

typedef struct measures {
    float sole, crown; // Heights.
    float heel, toe;   // Ahead of the ankle.
} measures;

static measures measure(const binder *b) {
    const throng_character *character = b->model->character;
    vec ankle = b->joints[THRONG_LEFT_ANKLE], head = b->joints[THRONG_HEAD];
    float above = ankle.z + 0.05F * (head.z - ankle.z);
    measures m = {least(ankle.z, b->joints[THRONG_RIGHT_ANKLE].z), head.z, 0, 0};
    for (uint32_t v = 0; v < character->vertex_count; v++) {
        const float *at = character->vertices[v].position;
        int joint = character->vertices[v].joints[0];
        if (joint <= THRONG_HEAD) m.crown = most(m.crown, at[2]);
        if (joint < THRONG_LEFT_HIP || at[2] > above) continue;
        float ahead =
            at[0] - b->joints[joint < THRONG_RIGHT_HIP ? THRONG_LEFT_ANKLE : THRONG_RIGHT_ANKLE].x;
        m = (measures){least(m.sole, at[2]), m.crown, least(m.heel, ahead), most(m.toe, ahead)};
    }
    return m;
}

static throng_status stand_on_ground(binder *b) {
    throng_character *character = b->model->character;
    measures m = measure(b);
    float size = THRONG_BASE_HEIGHT / (m.crown - m.sole);
    vec ground = {0, 0, m.sole};
    for (uint32_t v = 0; v < character->vertex_count; v++) {
        vec at = scale(subtract(vec_of(character->vertices[v].position), ground), size);
        if (!(length(at) < FARTHEST))
            return throng_rigged_fail(b->model,
                                      "part of the mesh is far from its skeleton; expected all of "
                                      "it within about twice the body's height");
        put(character->vertices[v].position, at);
    }
    throng_skeleton *skeleton = &character->skeleton;
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        vec at = scale(subtract(b->joints[j], ground), size);
        if (!(length(at) < FARTHEST))
            return throng_rigged_fail(b->model,
                                      "the rig is not a human's: its %s is far from the rest",
                                      throng_joint_name(j));
        put(skeleton->rest[j], at);
    }
    float toe = most(m.toe * size, 0.03F), ball = 0.64F * toe;
    for (int j = THRONG_LEFT_BALL; j <= THRONG_RIGHT_BALL; j += THRONG_OTHER_LEG) {
        float *at = skeleton->rest[j];
        const float *ankle = skeleton->rest[j - 1];
        if (at[0] - ankle[0] > 0.2F * toe) ball = at[0] - ankle[0];
        else put(at, (vec){ankle[0] + ball, ankle[1], least(0.02F, ankle[2])});
    }
    skeleton->heel = most(-m.heel * size, 0.01F);
    skeleton->toe = most(toe - ball, 0.01F);
    return THRONG_OK;
}

static throng_status rebind(binder *b) {
    throng_rigged *model = b->model;
    throng_character *character = model->character;
    RETURN_IF_FAILED(find_human(b));
    character->vertex_count = model->vertex_count;
    skin_vertices(b);
    // Feet point forwards, whatever the joints are called.
    measures m = measure(b);
    if (m.toe + m.heel < -0.02F * (m.crown - m.sole)) {
        throng_humanoid_turn_round(&model->humanoid);
        skin_vertices(b);
    }
    gather_pieces(b);
    if (character->index_count == 0)
        return throng_rigged_fail(
            model, "it has no skin: no mesh follows its joints; expected a rigged character");
    if (!make_missing_normals(character) || !weld(character)) return throng_fail_memory(model->err);
    return stand_on_ground(b);
}

throng_status throng_rigged_rebind(throng_rigged *model) {
    if (model->triangle_count == 0)
        return throng_rigged_fail(model, "it has no triangles; expected a mesh with a rig");
    throng_character *character = model->character;
    character->one_body = true;
    character->vertices = throng_allocate(NULL, model->vertex_count, sizeof *character->vertices);
    character->colours = throng_allocate(NULL, model->vertex_count, 4);
    character->indices = throng_allocate(NULL, model->triangle_count, 3 * sizeof(uint32_t));
    binder b = {.model = model,
                .worlds = throng_allocate(NULL, model->node_count, sizeof *b.worlds),
                .bound = throng_allocate(NULL, model->node_count, sizeof *b.bound),
                .fates = throng_allocate(NULL, model->node_count, sizeof *b.fates),
                .masses = throng_allocate(NULL, model->binding_count, sizeof *b.masses),
                .moves = throng_allocate(NULL, model->binding_count, sizeof *b.moves)};
    bool ready = character->vertices && character->colours && character->indices && b.worlds &&
                 b.bound && b.fates && b.masses && b.moves;
    throng_status status = ready ? rebind(&b) : throng_fail_memory(model->err);
    throng_release(NULL, b.worlds);
    throng_release(NULL, b.bound);
    throng_release(NULL, b.fates);
    throng_release(NULL, b.masses);
    throng_release(NULL, b.moves);
    return status;
}
