#include "formats/rest_pose.h"

#include <string.h>

#include "formats/rest_bones.h"

#define COLLAR_SHARE 0.19F // Of a raised arm's way down, which the collar bone takes.
#define THUMB_TUCK 0.6F
#define FINGER_CURL 0.33F // Radians at each knuckle.

// Known if the hand has three digits or more.
typedef struct palm {
    bool known;
    uint32_t thumb;
    vec along, thumbwards;
} palm;

typedef struct poser {
    const throng_rig_node *nodes;
    uint32_t count;
    const throng_humanoid *humanoid;
    throng_node_fate *fates;
    affine to_body;
    vec from[THRONG_JOINT_COUNT]; // Along the body's axes, as all else here is.
    affine moves[THRONG_JOINT_COUNT];
    palm palms[2];
} poser;

static vec place_of(const poser *p, uint32_t node) {
    return affine_point(p->to_body, p->nodes[node].at);
}

static void find_places(poser *p) {
    // For a joint with no node: its share of the way from the thighs to the head.
    static const float heights[THRONG_HEAD] = {0.07F, 0.23F, 0.47F, 0.84F};
    const uint32_t *nodes = p->humanoid->nodes;
    for (int j = THRONG_JOINT_COUNT - 1; j >= 0; j--) {
        p->moves[j] = AFFINE_IDENTITY;
        // Many rigs have their hips on the ground, or at the navel.
        if (nodes[j] != THRONG_NO_NODE && j != THRONG_HIPS) p->from[j] = place_of(p, nodes[j]);
        else if (j < THRONG_HEAD) p->from[j] = scale(p->from[THRONG_HEAD], heights[j]);
        else p->from[j] = place_of(p, nodes[j - 1]);
    }
}

// Lays the limb's two bones along `way`, from `root`.
static void straighten(poser *p, int first, vec root, vec way) {
    rotation turn = AFFINE_IDENTITY.axes;
    for (int j = first; j < first + 2; j++) {
        vec bone = rotate(turn, subtract(p->from[j + 1], p->from[j]));
        turn = compose(rotation_between(bone, way), turn);
        p->moves[j] = affine_turn(turn, p->from[j], root);
        root = affine_point(p->moves[j], p->from[j + 1]);
    }
    p->moves[first + 2] = p->moves[first + 1];
}

static void pose_leg(poser *p, int hip) {
    int ankle = hip + 2, ball = hip + 3;
    straighten(p, hip, p->from[hip], (vec){0, 0, -1});
    // The sole was flat as it stood, so the foot only turns to point ahead.
    vec foot = subtract(p->from[ball], p->from[ankle]);
    float splay = foot.x > 0.3F * length(foot) ? atan2f(foot.y, foot.x) : 0;
    p->moves[ankle] = p->moves[ball] =
        affine_turn(yaw(-splay), p->from[ankle], affine_point(p->moves[ankle], p->from[ankle]));
}

// How far an arm is above its rest, in radians.
static float lift_of(const poser *p, int shoulder) {
    vec arm = subtract(p->from[shoulder + 1], p->from[shoulder]);
    return atan2f(fabsf(arm.y), -arm.z) - THRONG_REST_ARM_ANGLE;
}

static float between(const poser *p, uint32_t a, uint32_t b) {
    return length(subtract(p->nodes[a].at, p->nodes[b].at));
}

// The thumb starts nearest the wrist, and the first finger nearest the thumb.
static palm palm_of(const poser *p, uint32_t hand) {
    palm found = {.thumb = THRONG_NO_NODE};
    uint32_t digits = 0, first = THRONG_NO_NODE, last = THRONG_NO_NODE;
    for (uint32_t n = hand + 1; n < p->count; n++) {
        if (p->nodes[n].parent != hand) continue;
        if (digits++ == 0 || between(p, n, hand) < between(p, found.thumb, hand)) found.thumb = n;
    }
    for (uint32_t n = hand + 1; n < p->count && digits >= 3; n++) {
        if (p->nodes[n].parent != hand || n == found.thumb) continue;
        float away = between(p, n, found.thumb);
        if (first == THRONG_NO_NODE || away < between(p, first, found.thumb)) first = n;
        if (last == THRONG_NO_NODE || away > between(p, last, found.thumb)) last = n;
        found.along = add(found.along, subtract(place_of(p, n), place_of(p, hand)));
    }
    found.known = first != last;
    if (found.known) found.thumbwards = subtract(place_of(p, first), place_of(p, last));
    return found;
}

// The forearm takes half of the twist, which spares both the elbow and the wrist.
static void turn_palm_inwards(poser *p, int hand, const palm *own, vec way) {
    vec wrist = affine_point(p->moves[hand], p->from[hand]);
    rotation turn = p->moves[hand].axes;
    rotation aim = rotation_between(rotate(turn, own->along), way);
    vec thumbwards = rotate(aim, rotate(turn, own->thumbwards));
    float twist = atan2f(dot(way, cross(thumbwards, (vec){1, 0, 0})), thumbwards.x);
    // Bones that fan out oddly are no guide, and no rig is modelled with its palms outwards.
    if (fabsf(twist) > TURN / 3 || dot(unit(rotate(turn, own->along)), way) < 0.7F) return;
    vec axis = scale(way, sinf(twist / 4));
    rotation half =
        rotation_of_quaternion((const float[]){axis.x, axis.y, axis.z, cosf(twist / 4)});
    p->moves[hand - 1] = affine_compose(affine_turn(half, wrist, wrist), p->moves[hand - 1]);
    p->moves[hand] =
        affine_turn(compose(compose(half, half), compose(aim, turn)), p->from[hand], wrist);
}

// Returns the node of the collar bone, if there is one, and its move in `collar`.
static uint32_t pose_arm(poser *p, int shoulder, float side, affine *collar) {
    const uint32_t *joints = p->humanoid->nodes;
    uint32_t fork = throng_node_fork(p->nodes, joints[shoulder], joints[THRONG_HEAD]);
    uint32_t node = p->nodes[joints[shoulder]].parent;
    *collar = AFFINE_IDENTITY;
    if (node == fork) node = THRONG_NO_NODE;
    if (node != THRONG_NO_NODE)
        *collar = affine_turn(roll(-side * COLLAR_SHARE * most(lift_of(p, shoulder), 0)),
                              place_of(p, node), place_of(p, node));
    vec way = {0, side * sinf(THRONG_REST_ARM_ANGLE), -cosf(THRONG_REST_ARM_ANGLE)};
    straighten(p, shoulder, affine_point(*collar, p->from[shoulder]), way);
    palm *own = &p->palms[side < 0];
    *own = palm_of(p, joints[shoulder + 2]);
    if (own->known) turn_palm_inwards(p, shoulder + 2, own, way);
    return node;
}

// A thumb that is spread comes in towards the fingers.
static void tuck_thumb(const poser *p, const palm *own, throng_node_fate *fate) {
    uint32_t next = own->thumb + 1;
    while (next < p->count && p->nodes[next].parent != own->thumb) next++;
    if (next == p->count) return;
    vec root = place_of(p, own->thumb), way = unit(subtract(place_of(p, next), root));
    rotation tuck = rotation_between(way, add(way, scale(unit(own->along), THUMB_TUCK)));
    fate->move = affine_compose(fate->move, affine_turn(tuck, root, root));
}

// Flat hands look stiff on somebody who walks. Those of a T pose are flat even if they are mittens.
static void curl_finger(const poser *p, uint32_t node) {
    throng_node_fate *fate = &p->fates[node];
    int hand = fate->joint;
    const palm *own = &p->palms[hand == THRONG_RIGHT_HAND];
    if (own->known && node == own->thumb) tuck_thumb(p, own, fate);
    vec forearm = subtract(p->from[hand], p->from[hand - 1]), at = place_of(p, node);
    if ((!own->known && lift_of(p, hand - 2) < 0.75F) || strstr(p->nodes[node].name, "humb") ||
        (own->known && throng_node_is_under(p->nodes, node, own->thumb)) ||
        dot(subtract(at, p->from[hand]), forearm) < 0.24F * dot(forearm, forearm))
        return;
    vec knuckle = affine_point(fate->move, at);
    rotation curl = roll(hand == THRONG_LEFT_HAND ? -FINGER_CURL : FINGER_CURL);
    fate->move = affine_compose(affine_turn(curl, knuckle, knuckle), fate->move);
}

void throng_rest_pose(const throng_rig_node *nodes, uint32_t count, const throng_humanoid *humanoid,
                      throng_node_fate *fates, vec joints[THRONG_JOINT_COUNT]) {
    const uint32_t *mapped = humanoid->nodes;
    vec hips =
        scale(add(nodes[mapped[THRONG_LEFT_HIP]].at, nodes[mapped[THRONG_RIGHT_HIP]].at), 0.5F);
    poser p = {nodes, count, humanoid, fates,
               .to_body = affine_turn(inverse(humanoid->axes), hips, (vec){0})};
    find_places(&p);
    pose_leg(&p, THRONG_LEFT_HIP);
    pose_leg(&p, THRONG_RIGHT_HIP);
    affine collar_moves[2];
    const uint32_t collars[2] = {pose_arm(&p, THRONG_LEFT_SHOULDER, 1, &collar_moves[0]),
                                 pose_arm(&p, THRONG_RIGHT_SHOULDER, -1, &collar_moves[1])};
    for (uint32_t n = 0; n < count; n++) {
        uint32_t parent = nodes[n].parent;
        fates[n] = parent == THRONG_NO_NODE ? (throng_node_fate){THRONG_HIPS, AFFINE_IDENTITY}
                                            : fates[parent];
        if (fates[n].joint == THRONG_LEFT_HAND || fates[n].joint == THRONG_RIGHT_HAND)
            curl_finger(&p, n);
        for (int side = 0; side < 2; side++)
            if (collars[side] == n) fates[n] = (throng_node_fate){THRONG_CHEST, collar_moves[side]};
        for (int j = 0; j < THRONG_JOINT_COUNT; j++)
            if (mapped[j] == n) fates[n] = (throng_node_fate){j, p.moves[j]};
    }
    for (uint32_t n = 0; n < count; n++) fates[n].move = affine_compose(fates[n].move, p.to_body);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) joints[j] = affine_point(p.moves[j], p.from[j]);
}

void throng_rest_bones(const throng_source_bone *bones, uint32_t count, float (*moves)[3][4]) {
    throng_rig_node nodes[THRONG_MOST_SOURCE_BONES] = {0};
    throng_node_fate fates[THRONG_MOST_SOURCE_BONES] = {0};
    throng_humanoid humanoid = {.axes = AFFINE_IDENTITY.axes};
    vec joints[THRONG_JOINT_COUNT];
    for (uint32_t b = 0; b < count; b++) {
        const double *head = bones[b].head;
        nodes[b] = (throng_rig_node){
            "", (uint32_t)bones[b].parent, {(float)head[0], (float)head[1], (float)head[2]}, 0};
        if (bones[b].joint >= 0) humanoid.nodes[bones[b].joint] = b;
    }
    throng_rest_pose(nodes, count, &humanoid, fates, joints);
    for (uint32_t b = 0; b < count; b++) {
        rotation rows = inverse(fates[b].move.axes);
        vec at = subtract(fates[b].move.at, fates[humanoid.nodes[THRONG_HIPS]].move.at);
        const float move[3][4] = {{rows.x.x, rows.x.y, rows.x.z, at.x},
                                  {rows.y.x, rows.y.y, rows.y.z, at.y},
                                  {rows.z.x, rows.z.y, rows.z.z, at.z}};
        memcpy(moves[b], move, sizeof move);
    }
}
