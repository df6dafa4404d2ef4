#include "formats/humanoid.h"

#include <string.h>

#include "base/error.h"

#define UPRIGHT 0.7F  // The least cosine between the legs and the trunk.
#define ON_AXIS 0.95F // A direction this near one of the file's axes is meant to be that axis.

bool throng_node_is_under(const throng_rig_node *nodes, uint32_t node, uint32_t ancestor) {
    while (node != THRONG_NO_NODE && node > ancestor) node = nodes[node].parent;
    return node == ancestor;
}

uint32_t throng_node_fork(const throng_rig_node *nodes, uint32_t a, uint32_t b) {
    while (a != b && a != THRONG_NO_NODE && b != THRONG_NO_NODE) {
        if (a > b) a = nodes[a].parent;
        else b = nodes[b].parent;
    }
    return a == b ? a : THRONG_NO_NODE;
}

static bool is_needed(int joint) {
    return joint >= THRONG_HEAD && joint != THRONG_LEFT_BALL && joint != THRONG_RIGHT_BALL;
}

throng_word_list throng_humanoid_missing(const uint32_t joints[THRONG_JOINT_COUNT]) {
    const char *names[THRONG_JOINT_COUNT + 1] = {0};
    for (int j = 0, count = 0; j < THRONG_JOINT_COUNT; j++) {
        bool missing = joints[j] == THRONG_NO_NODE;
        for (int other = THRONG_HEAD; other < j; other++) missing |= joints[other] == joints[j];
        if (missing && is_needed(j)) names[count++] = throng_joint_name(j);
    }
    return throng_words_listed(names);
}

static vec snapped(vec direction) {
    vec d = unit(direction);
    if (fabsf(d.x) > ON_AXIS) return (vec){copysignf(1, d.x), 0, 0};
    if (fabsf(d.y) > ON_AXIS) return (vec){0, copysignf(1, d.y), 0};
    if (fabsf(d.z) > ON_AXIS) return (vec){0, 0, copysignf(1, d.z)};
    return d;
}

// NULL, or why these joints are not those of somebody standing.
static const char *find_axes(const throng_rig_node *nodes, throng_humanoid *h) {
    vec at[THRONG_JOINT_COUNT] = {0};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        if (h->nodes[j] != THRONG_NO_NODE) at[j] = nodes[h->nodes[j]].at;
    vec hips = scale(add(at[THRONG_LEFT_HIP], at[THRONG_RIGHT_HIP]), 0.5F);
    vec ankles = scale(add(at[THRONG_LEFT_ANKLE], at[THRONG_RIGHT_ANKLE]), 0.5F);
    float size = length(subtract(at[THRONG_HEAD], hips)) + length(subtract(hips, ankles));
    if (!(size > 1e-5F && size < 1e12F)) return "its joints are all in one place, or nowhere";
    for (int j = THRONG_LEFT_SHOULDER; j + 1 < THRONG_JOINT_COUNT; j++) {
        bool bone =
            is_needed(j) && is_needed(j + 1) && j != THRONG_LEFT_HAND && j != THRONG_RIGHT_HAND;
        float share = length(subtract(at[j], at[j + 1])) / size;
        if (bone && !(share > 0.02F && share < 1))
            return "a bone of an arm or a leg is far too short or too long";
    }
    if (!(dot(unit(subtract(at[THRONG_HEAD], hips)), unit(subtract(hips, ankles))) > UPRIGHT))
        return "it does not stand upright on two legs";
    vec up = snapped(subtract(at[THRONG_HEAD], ankles));
    vec across = add(subtract(at[THRONG_LEFT_HIP], at[THRONG_RIGHT_HIP]),
                     subtract(at[THRONG_LEFT_SHOULDER], at[THRONG_RIGHT_SHOULDER]));
    if (!(length(cross(across, up)) > 0.02F * size)) return "its left and right are in one place";
    vec forwards = unit(cross(snapped(across), up));
    h->axes = (rotation){forwards, cross(up, forwards), up};
    float toes = 0;
    for (int ball = THRONG_LEFT_BALL; ball <= THRONG_RIGHT_BALL; ball += THRONG_OTHER_LEG)
        if (h->nodes[ball] != THRONG_NO_NODE)
            toes += dot(subtract(at[ball], at[ball - 1]), forwards);
    if (toes < -0.03F * size) throng_humanoid_turn_round(h);
    return NULL;
}

// Rigs have from none to six joints up the back. Ours take those at the most similar heights.
static void find_trunk(const throng_rig_node *nodes, throng_humanoid *h) {
    uint32_t *joints = h->nodes, head = joints[THRONG_HEAD];
    uint32_t legs = throng_node_fork(nodes, joints[THRONG_LEFT_HIP], joints[THRONG_RIGHT_HIP]);
    uint32_t arms =
        throng_node_fork(nodes, joints[THRONG_LEFT_SHOULDER], joints[THRONG_RIGHT_SHOULDER]);
    vec hips =
        scale(add(nodes[joints[THRONG_LEFT_HIP]].at, nodes[joints[THRONG_RIGHT_HIP]].at), 0.5F);
    float trunk = dot(subtract(nodes[head].at, hips), h->axes.z);
    joints[THRONG_HIPS] = legs;
    uint32_t neck = joints[THRONG_NECK], above = nodes[head].parent;
    if (neck == head || !throng_node_is_under(nodes, head, neck)) neck = THRONG_NO_NODE;
    if (neck == THRONG_NO_NODE && above != arms && throng_node_is_under(nodes, above, arms))
        neck = above;
    joints[THRONG_NECK] = neck;
    uint32_t top = neck == THRONG_NO_NODE ? above : nodes[neck].parent;
    for (int joint = THRONG_CHEST; joint >= THRONG_SPINE; joint--) {
        float best = INFINITY, usual = joint == THRONG_CHEST ? 0.52F : 0.22F;
        joints[joint] = THRONG_NO_NODE;
        for (uint32_t n = top; n != THRONG_NO_NODE && !throng_node_is_under(nodes, legs, n);
             n = nodes[n].parent) {
            float height = dot(subtract(nodes[n].at, hips), h->axes.z) / trunk;
            if (!(height > -0.1F && fabsf(height - usual) < best)) continue;
            best = fabsf(height - usual);
            joints[joint] = n;
        }
        top = joints[joint] == THRONG_NO_NODE ? THRONG_NO_NODE : nodes[joints[joint]].parent;
    }
}

throng_status throng_humanoid_find(const throng_rig_node *nodes, uint32_t count,
                                   const uint32_t map[THRONG_JOINT_COUNT], const char *file,
                                   throng_humanoid *out, throng_error *err) {
    enum { BY_MAP, BY_NAMES, BY_SHAPE };
    static const char *const methods[] = {"map", "names", "shape"};
    const char *fault = NULL;
    throng_word_list unnamed = {""};
    for (int method = map ? BY_MAP : BY_NAMES; method <= BY_SHAPE; method++) {
        memset(out->nodes, 0xff, sizeof out->nodes);
        out->method = methods[method];
        if (method == BY_MAP) memcpy(out->nodes, map, sizeof out->nodes);
        else if (method == BY_NAMES) throng_humanoid_by_names(nodes, count, out->nodes);
        else if (!throng_humanoid_by_shape(nodes, count, out->nodes))
            return throng_fail_memory(err);
        throng_word_list missing = throng_humanoid_missing(out->nodes);
        if (method == BY_NAMES) unnamed = missing;
        if (missing.text[0]) continue;
        const char *why = find_axes(nodes, out);
        if (!why) {
            find_trunk(nodes, out);
            return THRONG_OK;
        }
        if (!fault) fault = why;
    }
    if (fault)
        return throng_fail_at(err, THRONG_BAD_INPUT, file, 0, "the rig is not a human's: %s",
                              fault);
    return throng_fail_at(err, THRONG_BAD_INPUT, file, 0,
                          "the rig is not a human's: no joint is named as a %s, nor has the rig "
                          "the shape of one; expected a head, and two arms and two legs of three "
                          "joints each",
                          unnamed.text);
}

void throng_humanoid_turn_round(throng_humanoid *humanoid) {
    for (int j = THRONG_LEFT_SHOULDER; j <= THRONG_LEFT_BALL; j++) {
        if (j > THRONG_LEFT_HAND && j < THRONG_LEFT_HIP) continue;
        int twin = j + (j < THRONG_LEFT_HIP ? THRONG_OTHER_ARM : THRONG_OTHER_LEG);
        uint32_t node = humanoid->nodes[j];
        humanoid->nodes[j] = humanoid->nodes[twin];
        humanoid->nodes[twin] = node;
    }
    humanoid->axes.x = scale(humanoid->axes.x, -1);
    humanoid->axes.y = scale(humanoid->axes.y, -1);
}
