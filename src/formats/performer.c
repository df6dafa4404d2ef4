#include "formats/performer.h"

#include <string.h>

#include "base/decimal.h"
#include "base/try.h"

// The poses that are tried. Of those that are neutral, the last is the surest.
enum {
    AS_BOUND,
    AT_REST,
    FIRST_FRAME,
    SOME_FRAMES,
    TRIED_FRAMES = 24,
    TRIALS = SOME_FRAMES + TRIED_FRAMES
};
#define LOPSIDED 0.1F // Legs, by which a joint of a neutral pose may miss its twin's reflection.

typedef struct search {
    throng_take *take;
    affine *pose;
    float from, to;
    const uint32_t *map; // Or NULL.
} search;

static float time_of(const search *s, int trial) {
    if (trial < SOME_FRAMES)
        return trial == AS_BOUND ? THRONG_AS_BOUND : trial == AT_REST ? NAN : 0;
    return mix(s->from, s->to, (float)(trial - SOME_FRAMES) / (TRIED_FRAMES - 1));
}

static void strike(const search *s, float time) {
    throng_take_pose(s->take, time, NULL, s->pose);
    for (uint32_t n = 0; n < s->take->rig.node_count; n++) s->take->rig.nodes[n].at = s->pose[n].at;
}

static void place_joints(const search *s, const throng_humanoid *body, vec *at) {
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        at[j] = body->nodes[j] != THRONG_NO_NODE ? s->pose[body->nodes[j]].at
                : j > 0                          ? at[j - 1]
                                                 : (vec){0};
}

static vec across_of(const vec *at) {
    return unit(subtract(at[THRONG_LEFT_HIP], at[THRONG_RIGHT_HIP]));
}

// 1 if the head, the hips and the ankles are in line and the knees are straight.
static float straightness(const vec *at) {
    vec head = at[THRONG_HEAD], ankles = middle_of(at, THRONG_LEFT_ANKLE, THRONG_OTHER_LEG);
    float leg = (limb_length(at, THRONG_LEFT_HIP) + limb_length(at, THRONG_RIGHT_HIP)) / 2;
    return length(subtract(head, ankles)) / (leg + length(subtract(head, hips_of(at))));
}

static bool is_neutral(const vec *at) {
    vec left = across_of(at), hips = hips_of(at);
    float worst = fabsf(dot(subtract(at[THRONG_HEAD], hips), left));
    for (int k = 0; k < 6; k++) {
        int joint = k < 3 ? THRONG_LEFT_SHOULDER + k : THRONG_LEFT_HIP + k - 3;
        vec own = at[joint], twin = at[joint + (k < 3 ? THRONG_OTHER_ARM : THRONG_OTHER_LEG)];
        vec reflected = subtract(twin, scale(left, 2 * dot(subtract(twin, hips), left)));
        worst = most(worst, length(subtract(own, reflected)));
    }
    return straightness(at) > 0.93F && worst < LOPSIDED * limb_length(at, THRONG_LEFT_HIP);
}

bool throng_is_t_pose(const vec at[THRONG_JOINT_COUNT]) {
    vec arm = subtract(at[THRONG_LEFT_HAND], at[THRONG_LEFT_SHOULDER]);
    return is_neutral(at) &&
           fabsf(dot(arm, across_of(at))) > 0.55F * limb_length(at, THRONG_LEFT_SHOULDER);
}

// A mesh that is mirrored into place is no guide to its bones' axes.
static bool is_reflected(const search *s, uint32_t node) {
    const throng_rigged *rig = &s->take->rig;
    bool reflected = affine_volume(s->pose[node]) < 0;
    for (; node != THRONG_NO_NODE; node = rig->nodes[node].parent)
        reflected ^= affine_volume(rig->locals[node]) < 0;
    return reflected;
}

// Tries every pose. A map is surer than names, names than shape, and a neutral pose than any other.
static throng_status find_best(const search *s, throng_performer *out) {
    const throng_rigged *rig = &s->take->rig;
    float best = -1;
    throng_error fault = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        throng_performer found = {.standing = time_of(s, trial)};
        strike(s, found.standing);
        throng_status status = throng_humanoid_find(rig->nodes, rig->node_count, s->map, rig->path,
                                                    &found.body, &fault);
        if (status == THRONG_NO_MEMORY) return throng_fail_memory(rig->err);
        if (status != THRONG_OK ||
            (trial == AS_BOUND && is_reflected(s, found.body.nodes[THRONG_HEAD])))
            continue;
        vec at[THRONG_JOINT_COUNT];
        place_joints(s, &found.body, at);
        found.neutral =
            trial < FIRST_FRAME ? is_neutral(at) : trial == FIRST_FRAME && throng_is_t_pose(at);
        char method = found.body.method[0];
        float merit = (found.neutral ? 2 + (float)trial
                       : trial > 0   ? straightness(at)
                                     : 0) +
                      (method == 'm'   ? 20.0F
                       : method == 'n' ? 10.0F
                                       : 0);
        if (!(merit > best)) continue;
        best = merit;
        *out = found;
    }
    if (best >= 0) return THRONG_OK;
    if (rig->err) *rig->err = fault;
    return THRONG_BAD_INPUT;
}

// With no toes to go by, one pose does not show which way a body faces. Its knees do.
static void face_forwards(const search *s, throng_humanoid *body) {
    float forwards = 0;
    for (int trial = SOME_FRAMES; trial < TRIALS; trial++) {
        vec at[THRONG_JOINT_COUNT];
        strike(s, time_of(s, trial));
        place_joints(s, body, at);
        vec left = across_of(at);
        for (const vec *leg = at + THRONG_LEFT_HIP; leg <= at + THRONG_RIGHT_HIP;
             leg += THRONG_OTHER_LEG) {
            vec thigh = unit(subtract(leg[1], leg[0])), shin = unit(subtract(leg[2], leg[1]));
            forwards += dot(cross(thigh, shin), left);
            forwards += dot(cross(unit(subtract(leg[3], leg[2])), shin), left);
        }
    }
    if (forwards < -0.05F * TRIED_FRAMES) throng_humanoid_turn_round(body);
}

// With no mesh to weigh them, shape takes a joint of the neck for the head. The head is the last
// that has anything beyond it.
static void climb_neck(const throng_rigged *rig, throng_humanoid *body) {
    uint32_t *joints = body->nodes;
    for (;;) {
        uint32_t children = 0, child = 0, grandchildren = 0;
        for (uint32_t n = joints[THRONG_HEAD] + 1; n < rig->node_count; n++) {
            if (children == 1) grandchildren += rig->nodes[n].parent == child;
            if (rig->nodes[n].parent != joints[THRONG_HEAD]) continue;
            children++;
            child = n;
        }
        if (children != 1 || grandchildren == 0) break;
        joints[THRONG_NECK] = joints[THRONG_HEAD];
        joints[THRONG_HEAD] = child;
    }
    // The joints of the back go by their heights against the head's.
    throng_humanoid again;
    if (throng_humanoid_find(rig->nodes, rig->node_count, joints, NULL, &again, NULL) == THRONG_OK)
        memcpy(joints, again.nodes, THRONG_HEAD * sizeof *joints);
}

static throng_status node_of(const throng_rigged *rig, const throng_node *name, int joint,
                             uint32_t *out) {
    *out = THRONG_NO_NODE;
    if (name->kind == THRONG_NODE_NULL) return THRONG_OK;
    const char *nearest = "";
    uint32_t distance = UINT32_MAX;
    for (uint32_t n = 0; n < rig->node_count; n++) {
        *out = n;
        if (strcmp(rig->nodes[n].name, name->text) == 0) return THRONG_OK;
        uint32_t own = throng_edit_distance(rig->nodes[n].name, name->text);
        if (own < distance) nearest = rig->nodes[n].name;
        if (own < distance) distance = own;
    }
    uint64_t number;
    if (strncmp(name->text, "node ", 5) == 0 && throng_parse_whole(name->text + 5, &number) &&
        number < rig->node_count) {
        *out = (uint32_t)number;
        return THRONG_OK;
    }
    return throng_fail_on(rig->err, name,
                          "%s is %s, which %s does not have; expected a name such as '%s', or "
                          "'node 0' to 'node %u'",
                          throng_joint_name(joint), throng_node_describe(name).text, rig->path,
                          throng_excerpt_of(nearest, strlen(nearest)).text, rig->node_count - 1);
}

// Lays the user's joints over the guess in `out`, or over what the names give if there is none.
static throng_status follow_map(search s, const throng_clip_options *options, bool guessed,
                                throng_performer *out) {
    const throng_rigged *rig = &s.take->rig;
    uint32_t map[THRONG_JOINT_COUNT];
    memset(map, 0xff, sizeof map);
    if (guessed) memcpy(map, out->body.nodes, sizeof map);
    else throng_humanoid_by_names(rig->nodes, rig->node_count, map);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        if (options->joints[j]) RETURN_IF_FAILED(node_of(rig, options->joints[j], j, &map[j]));
    throng_word_list missing = throng_humanoid_missing(map);
    if (missing.text[0])
        return throng_fail_on(rig->err, options->joint_map,
                              "no node of %s is its %s; expected a different node for each",
                              rig->path, missing.text);
    s.map = map;
    throng_status status = find_best(&s, out);
    if (status == THRONG_NO_MEMORY) return status;
    if (status != THRONG_OK || strcmp(out->body.method, "map") != 0)
        return throng_fail_on(rig->err, options->joint_map,
                              "with these joints nobody stands upright in %s; expected a head, and "
                              "two arms and two legs of a human's proportions",
                              rig->path);
    face_forwards(&s, &out->body);
    out->mirrored = out->body.nodes[THRONG_LEFT_HIP] != map[THRONG_LEFT_HIP];
    for (int j = 0; j < THRONG_HEAD; j++)
        if (options->joints[j]) out->body.nodes[j] = map[j];
    return THRONG_OK;
}

throng_status throng_performer_find(throng_take *take, const throng_clip_options *options,
                                    float from, float to, affine *pose, throng_performer *out) {
    const search s = {take, pose, from, to, take->rig.has_map ? take->rig.map : NULL};
    throng_status status = find_best(&s, out);
    if (status == THRONG_OK) face_forwards(&s, &out->body);
    if (status == THRONG_OK && strcmp(out->body.method, "shape") == 0) {
        strike(&s, out->standing);
        climb_neck(&take->rig, &out->body);
    }
    if (options->joint_map && status != THRONG_NO_MEMORY)
        status = follow_map(s, options, status == THRONG_OK, out);
    if (status == THRONG_OK) strike(&s, out->standing);
    return status;
}
