// Where names say nothing: a body is two pairs of long chains that mirror each other, and a head.
#include "base/memory.h"
#include "formats/humanoid.h"

#define MISMATCH 0.08F // The most by which twin limbs differ in length.
enum { LONGEST_CHAIN = 32 };

// The longest way down from a node.
typedef struct descent {
    float length;
    uint32_t next, nodes;
    bool moves_mesh;
} descent;

typedef struct search {
    const throng_rig_node *nodes;
    uint32_t count;
    descent *below;
} search;

static float between(const search *s, uint32_t a, uint32_t b) {
    return length(subtract(s->nodes[a].at, s->nodes[b].at));
}

static void measure_descents(const search *s) {
    bool any_mesh = false;
    for (uint32_t n = 0; n < s->count; n++) any_mesh |= s->nodes[n].weight > 0;
    for (uint32_t n = 0; n < s->count; n++)
        s->below[n] = (descent){0, THRONG_NO_NODE, 1, !any_mesh || s->nodes[n].weight > 0};
    for (uint32_t n = s->count; n-- > 0;) {
        uint32_t parent = s->nodes[n].parent;
        if (parent == THRONG_NO_NODE) continue;
        descent *above = &s->below[parent];
        float reach = s->below[n].length + between(s, n, parent);
        above->moves_mesh |= s->below[n].moves_mesh;
        if (above->next == THRONG_NO_NODE || reach >= above->length)
            *above = (descent){reach, n, s->below[n].nodes + 1, above->moves_mesh};
    }
}

static bool is_free(const search *s, uint32_t node, const uint32_t taken[2]) {
    if (s->below[node].nodes < 3 || !s->below[node].moves_mesh) return false;
    for (int k = 0; taken && k < 2; k++)
        if (throng_node_is_under(s->nodes, node, taken[k]) ||
            throng_node_is_under(s->nodes, taken[k], node))
            return false;
    return true;
}

// The longest twins that have nothing to do with the pair `taken`, if there is one.
static bool find_twins(const search *s, const uint32_t taken[2], uint32_t out[2]) {
    float best = 0;
    for (uint32_t a = 0; a < s->count; a++) {
        uint32_t parent = s->nodes[a].parent;
        if (parent == THRONG_NO_NODE || !is_free(s, a, taken)) continue;
        for (uint32_t b = a + 1; b < s->count; b++) {
            if (s->nodes[b].parent != parent) continue;
            float reach = s->below[a].length,
                  mismatch = fabsf(reach - s->below[b].length) +
                             fabsf(between(s, a, parent) - between(s, b, parent));
            float merit = reach - mismatch / MISMATCH;
            if (merit <= best || !is_free(s, b, taken)) continue;
            best = merit;
            out[0] = a;
            out[1] = b;
        }
    }
    return best > 0;
}

// A limb's two long bones follow each other, though twist joints may cut each in half.
// Returns the node after the three joints.
static uint32_t place_limb(const search *s, uint32_t root, uint32_t joints[3]) {
    uint32_t chain[LONGEST_CHAIN], count = 0;
    // A collar bone that starts in the spine is as long as a forearm, but no limb starts there.
    if (s->below[root].nodes > 3 &&
        between(s, root, s->nodes[root].parent) < 0.02F * s->below[root].length)
        root = s->below[root].next;
    for (uint32_t n = root; n != THRONG_NO_NODE && count < LONGEST_CHAIN; n = s->below[n].next)
        chain[count++] = n;
    float best = -1;
    for (uint32_t step = 1; step <= 2 && best < 0.22F * s->below[root].length; step++)
        for (uint32_t i = 0; i + 2 * step < count; i++) {
            float shorter = least(between(s, chain[i], chain[i + step]),
                                  between(s, chain[i + step], chain[i + 2 * step]));
            if (!(shorter > best)) continue;
            best = shorter;
            for (uint32_t k = 0; k < 3; k++) joints[k] = chain[i + k * step];
        }
    return best < 0 ? THRONG_NO_NODE : s->below[joints[2]].next;
}

// Of the nodes above the shoulders, the one that most of the mesh follows; else the second.
static uint32_t find_head(const search *s, const uint32_t arms[2], const uint32_t legs[2],
                          const uint32_t *joints) {
    const throng_rig_node *nodes = s->nodes;
    uint32_t fork = nodes[arms[0]].parent, head = THRONG_NO_NODE;
    vec shoulders = scale(
        add(nodes[joints[THRONG_LEFT_SHOULDER]].at, nodes[joints[THRONG_RIGHT_SHOULDER]].at), 0.5F);
    vec hips =
        scale(add(nodes[joints[THRONG_LEFT_HIP]].at, nodes[joints[THRONG_RIGHT_HIP]].at), 0.5F);
    for (uint32_t n = fork + 1; n < s->count; n++) {
        bool apart = throng_node_is_under(nodes, n, fork) && s->below[n].moves_mesh &&
                     dot(subtract(nodes[n].at, shoulders), subtract(shoulders, hips)) > 0;
        for (int k = 0; k < 2 && apart; k++)
            apart = !throng_node_is_under(nodes, n, arms[k]) &&
                    !throng_node_is_under(nodes, n, legs[k]);
        if (apart && (head == THRONG_NO_NODE || nodes[n].weight > nodes[head].weight ||
                      (nodes[n].parent == head && nodes[head].parent == fork &&
                       nodes[n].weight >= nodes[head].weight / 2)))
            head = n;
    }
    return head;
}

static void find_body(const search *s, uint32_t *joints) {
    uint32_t longer[2] = {0, 0}, shorter[2] = {0, 0};
    if (!find_twins(s, NULL, longer) || !find_twins(s, longer, shorter)) return;
    // Legs are the longer pair, unless they would then hang from further up the spine.
    uint32_t forks[2] = {s->nodes[longer[0]].parent, s->nodes[shorter[0]].parent};
    bool swapped = forks[0] != forks[1] && throng_node_is_under(s->nodes, forks[0], forks[1]);
    const uint32_t *legs = swapped ? shorter : longer, *arms = swapped ? longer : shorter;
    for (int side = 0; side < 2; side++) {
        uint32_t *leg = joints + THRONG_LEFT_HIP + side * THRONG_OTHER_LEG;
        uint32_t *arm = joints + THRONG_LEFT_SHOULDER + side * THRONG_OTHER_ARM;
        leg[3] = place_limb(s, legs[side], leg);
        place_limb(s, arms[side], arm);
        if (leg[0] == THRONG_NO_NODE || arm[0] == THRONG_NO_NODE) return;
    }
    // Hips and shoulders show which arm goes with which leg, however the limbs swing.
    const throng_rig_node *n = s->nodes;
    bool crossed =
        dot(subtract(n[joints[THRONG_LEFT_HIP]].at, n[joints[THRONG_RIGHT_HIP]].at),
            subtract(n[joints[THRONG_LEFT_SHOULDER]].at, n[joints[THRONG_RIGHT_SHOULDER]].at)) < 0;
    for (int side = 0; side < 2 && crossed; side++)
        place_limb(s, arms[!side], joints + THRONG_LEFT_SHOULDER + side * THRONG_OTHER_ARM);
    joints[THRONG_HEAD] = find_head(s, arms, legs, joints);
}

bool throng_humanoid_by_shape(const throng_rig_node *nodes, uint32_t count,
                              uint32_t joints[THRONG_JOINT_COUNT]) {
    const search s = {nodes, count, throng_allocate(NULL, count, sizeof(descent))};
    if (!s.below) return false;
    measure_descents(&s);
    find_body(&s, joints);
    throng_release(NULL, s.below);
    return true;
}
