#include "people/anatomy.h"

#include "people/curve.h"

#define WOMAN_SCALE (1760.0 / 1640) // Her sections and the child's are given at their own heights.
#define CHILD_SCALE (1760.0 / 1110)

typedef struct torso_row {
    double at;
    cross_section man, woman, child;
} torso_row;

typedef struct limb_row {
    double at;
    cross_section man;
    double woman, child; // Against the man, at equal heights.
} limb_row;

// clang-format off
static const torso_row torso_rows[] = {
    { 880, {172,  86, 108}, {177,  76, 114}, {107, 57, 68}},
    { 935, {172,  96, 121}, {169,  84, 119}, {107, 64, 76}},
    {1000, {161, 101, 106}, {149,  88,  95}, {102, 71, 67}},
    {1070, {149, 104,  88}, {131,  86,  74}, { 97, 75, 58}},
    {1170, {150, 109,  94}, {124,  92,  75}, { 97, 75, 60}},
    {1265, {156, 119, 111}, {133, 142,  85}, {100, 73, 67}},
    {1325, {160, 116, 121}, {135, 119,  94}, {103, 69, 71}},
    {1390, {162,  93, 122}, {140,  76, 100}, {105, 57, 72}},
    {1450, {160,  60, 106}, {139,  48,  89}, {105, 40, 64}},
    {1488, { 92,  42,  88}, { 76,  33,  73}, { 58, 30, 52}},
    {1512, { 60,  40,  76}, { 48,  32,  63}, { 38, 29, 45}},
    {1530, { 56,  43,  72}, { 46,  35,  60}, { 37, 30, 43}},
};

static const limb_row arm_rows[] = {
    { 50, {49, 55, 55}, 0.86, 0.90},
    {125, {48, 49, 53}, 0.89, 0.92},
    {200, {41, 48, 47}, 0.89, 0.95},
    {255, {37, 40, 40}, 0.90, 1.00},
    {295, {36, 35, 39}, 0.89, 1.03},
    {370, {38, 44, 41}, 0.86, 0.98},
    {480, {24, 30, 29}, 0.88, 1.08},
    {550, {18, 27, 26}, 0.88, 1.08},
    {590, {18, 41, 39}, 0.90, 1.03},
    {640, {15, 45, 43}, 0.90, 1.03},
    {705, { 9, 34, 28}, 0.90, 1.03},
};

static const limb_row leg_rows[] = {
    { 70, {29, 36, 38}, 0.94, 1.10},
    {160, {28, 29, 34}, 0.95, 1.14},
    {280, {43, 36, 54}, 0.97, 1.04},
    {385, {56, 44, 73}, 0.99, 0.96},
    {460, {49, 47, 55}, 1.01, 1.05},
    {505, {50, 56, 48}, 1.03, 1.08},
    {550, {54, 61, 50}, 1.05, 1.05},
    {610, {64, 72, 61}, 1.06, 1.00},
    {700, {75, 83, 76}, 1.07, 0.97},
    {790, {82, 86, 90}, 1.10, 0.97},
};
// clang-format on

void throng_anatomy_of(throng_body_shape shape, throng_anatomy *out) {
    bool woman = shape == THRONG_SHAPE_WOMAN || shape == THRONG_SHAPE_HEAVY_WOMAN;
    bool heavy = shape == THRONG_SHAPE_HEAVY_MAN || shape == THRONG_SHAPE_HEAVY_WOMAN;
    bool child = shape == THRONG_SHAPE_CHILD;
    throng_traits traits = {.female = woman, .age = child ? 5 : 25, .height = THRONG_BASE_HEIGHT};
    throng_skeleton skeleton;
    throng_standard_skeleton(traits, heavy ? 1 : 0, &skeleton);
    *out = (throng_anatomy){.shape = shape,
                            .woman = woman,
                            .child = child,
                            .heavy = heavy,
                            .old = shape == THRONG_SHAPE_OLD,
                            .muscle = shape == THRONG_SHAPE_MUSCLE,
                            .heel = 1000.0 * skeleton.heel,
                            .toe = 1000.0 * skeleton.toe};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        const float *rest = skeleton.rest[j];
        out->joints[j] = vec3_scale((vec3){rest[0], rest[1], rest[2]}, 1000);
    }
}

double throng_anatomy_height(const throng_anatomy *body, double at) {
    const vec3 *joints = body->joints;
    const knot landmarks[] = {{0, 0},
                              {AT_ANKLE, joints[THRONG_LEFT_ANKLE].z},
                              {AT_KNEE, joints[THRONG_LEFT_KNEE].z},
                              {AT_HIP, joints[THRONG_LEFT_HIP].z},
                              {1240, joints[THRONG_CHEST].z},
                              {1415, joints[THRONG_LEFT_SHOULDER].z},
                              {1490, joints[THRONG_NECK].z},
                              {1600, joints[THRONG_HEAD].z}};
    return FOLLOW(landmarks, at);
}

double throng_anatomy_extremities(const throng_anatomy *body) { return 1 - 0.05 * body->woman; }

vec3 throng_anatomy_arm_axis(const throng_anatomy *body, double at) {
    const vec3 *arm = &body->joints[THRONG_LEFT_SHOULDER];
    if (at < AT_ELBOW) return vec3_mix(arm[0], arm[1], at / AT_ELBOW);
    if (at < AT_WRIST) return vec3_mix(arm[1], arm[2], ramp(AT_ELBOW, AT_WRIST, at));
    return vec3_step(arm[2], vec3_unit(vec3_sub(arm[2], arm[1])),
                     (at - AT_WRIST) * throng_anatomy_extremities(body));
}

static cross_section section_step(cross_section a, cross_section b, double share) {
    return (cross_section){a.side + b.side * share, a.front + b.front * share,
                           a.back + b.back * share};
}

static cross_section section_mix(cross_section a, cross_section b, double t) {
    return section_step(a, section_step(b, a, -1), t);
}

// The layer of the anatomy image that a shape wears, or FLESH_LAYER_COUNT if none.
static flesh_layer layer_of(const throng_anatomy *body) {
    if (body->heavy > 0) return body->woman > 0 ? FLESH_PEAR : FLESH_APPLE;
    return body->muscle > 0 ? FLESH_MUSCLE : FLESH_LAYER_COUNT;
}

static cross_section flesh_section(const throng_anatomy *body, flesh_region region, double at) {
    flesh_layer layer = layer_of(body);
    if (layer == FLESH_LAYER_COUNT) return (cross_section){0};
    return throng_flesh_section(body->flesh, layer, region, at);
}

static cross_section torso_of_row(const throng_anatomy *body, const torso_row *row) {
    cross_section lean = section_step((cross_section){0}, row->man, 1 - body->woman - body->child);
    lean = section_step(lean, row->woman, body->woman * WOMAN_SCALE);
    lean = section_step(lean, row->child, body->child * CHILD_SCALE);
    if (body->old == 0) return lean;
    // With age the waist thickens, the chest sinks, the seat flattens and the upper back rounds.
    double waist = bell(row->at - 1070, 120), chest = bell(row->at - 1320, 70);
    cross_section aged = {16 * waist, 30 * waist - 16 * chest,
                          20 * bell(row->at - 1400, 80) + 12 * waist -
                              14 * bell(row->at - 910, 70)};
    return section_step(lean, aged, body->old);
}

cross_section throng_torso_section(const throng_anatomy *body, double at) {
    const torso_row *row = torso_rows;
    while (row + 2 < torso_rows + COUNT_OF(torso_rows) && row[1].at < at) row++;
    cross_section lean = section_mix(torso_of_row(body, row), torso_of_row(body, row + 1),
                                     ramp(row[0].at, row[1].at, at));
    return section_step(lean, flesh_section(body, FLESH_TORSO, at), 1);
}

static cross_section limb_of_row(const throng_anatomy *body, const limb_row *row) {
    double scale = mix(1, row->woman, body->woman) * mix(1, row->child, body->child);
    return section_step((cross_section){0}, row->man, scale);
}

static cross_section limb_section(const throng_anatomy *body, const limb_row *rows, size_t count,
                                  double at) {
    const limb_row *row = rows;
    while (row + 2 < rows + count && row[1].at < at) row++;
    return section_mix(limb_of_row(body, row), limb_of_row(body, row + 1),
                       ramp(row[0].at, row[1].at, at));
}

cross_section throng_arm_section(const throng_anatomy *body, double at) {
    return section_step(limb_section(body, arm_rows, COUNT_OF(arm_rows), at),
                        flesh_section(body, FLESH_ARM, at), 1);
}

cross_section throng_leg_section(const throng_anatomy *body, double at) {
    return section_step(limb_section(body, leg_rows, COUNT_OF(leg_rows), at),
                        flesh_section(body, FLESH_LEG, at), 1);
}

double throng_anatomy_relief(const throng_anatomy *body, flesh_place place, double gap) {
    flesh_layer lean = body->woman > 0 ? FLESH_WOMAN : body->child > 0 ? FLESH_CHILD : FLESH_MAN;
    double relief = throng_flesh_relief(body->flesh, lean, place);
    if (layer_of(body) != FLESH_LAYER_COUNT)
        relief += throng_flesh_relief(body->flesh, layer_of(body), place);
    // Outer layers sink less than inner ones and rise as much, so that they never cross.
    return relief > 0 ? relief : relief * ramp(16, 0, gap);
}

vec3 throng_torso_point(const throng_anatomy *body, cross_section section, double at,
                        double angle) {
    // A torso is squarer than an ellipse and a neck is not. Rings round a neck dip in front,
    // and flesh piles up on the shoulders.
    double neck = ramp(AT_SHOULDER_TOP, AT_NECK_BASE, at);
    double forwards = cos(angle), leftwards = sin(angle);
    double bulge = 1 + (0.28 - 0.14 * body->heavy) * (1 - neck) * square(forwards * leftwards);
    cross_section skin = throng_torso_section(body, at);
    double gap =
        mix(section.side - skin.side,
            forwards > 0 ? section.front - skin.front : section.back - skin.back, square(forwards));
    flesh_place place = {FLESH_TORSO, at, acos(forwards), leftwards < 0};
    double relief = throng_anatomy_relief(body, place, gap) * ramp(AT_CROTCH, AT_GROIN, at);
    double centre = (section.front - section.back) / 2, depth = (section.front + section.back) / 2;
    double dip = 18 * ramp(AT_SHOULDER_TOP - 40, 1490, at) * forwards +
                 (5 - 10 * body->heavy - 10 * body->muscle) * bell(at - AT_SHOULDER_TOP, 20) *
                     square(leftwards);
    return (vec3){centre + (depth * bulge + relief) * forwards,
                  (section.side * bulge + relief) * leftwards,
                  throng_anatomy_height(body, at - dip)};
}

// Moves `share` of the vertex's weight to `joint`.
static void give(draft_vertex *vertex, int joint, double share) {
    for (int j = 0; j < THRONG_BONE_COUNT; j++) vertex->weights[j] *= 1 - share;
    vertex->weights[joint] += share;
}

static double thigh_share(vec3 place) {
    // The front of the hip folds higher up than the buttock does.
    return smooth_ramp(985, 770, place.z - 0.25 * place.x);
}

void throng_weigh_torso(draft_vertex *vertex, bool hangs) {
    vec3 place = vertex->at[THRONG_SHAPE_BASE];
    double swung = thigh_share(place);
    double left = smooth_ramp(-60, 60, place.y), front = smooth_ramp(-85, 65, place.x);
    // Round the hips every layer moves alike, or one would pierce another.
    double loose = hangs ? smooth_ramp(AT_LOOSE, 770, place.z) : 0;
    vertex->weights[THRONG_HIPS] = 1 - swung;
    vertex->weights[THRONG_LEFT_HIP] = swung * (1 - loose) * left;
    vertex->weights[THRONG_RIGHT_HIP] = swung * (1 - loose) * (1 - left);
    double low = smooth_ramp(AT_KNEE - 10, 400, place.z);
    vertex->weights[THRONG_HEM_FRONT] = swung * loose * front * (1 - low);
    vertex->weights[THRONG_HEM_BACK] = swung * loose * (1 - front) * (1 - low);
    vertex->weights[THRONG_LOW_HEM_FRONT] = swung * loose * front * low;
    vertex->weights[THRONG_LOW_HEM_BACK] = swung * loose * (1 - front) * low;
    give(vertex, THRONG_SPINE, smooth_ramp(1000, 1150, place.z));
    give(vertex, THRONG_CHEST, smooth_ramp(1150, 1310, place.z));
    give(vertex, THRONG_NECK,
         smooth_ramp(1480, 1545, place.z + 0.3 * place.x) * ramp(110, 70, fabs(place.y)));
    give(vertex, place.y > 0 ? THRONG_LEFT_SHOULDER : THRONG_RIGHT_SHOULDER,
         0.25 * ramp(120, 180, fabs(place.y)) * ramp(1310, 1400, place.z));
}

void throng_weigh_arm(draft_vertex *vertex, double at, double side) {
    int shoulder = side > 0 ? THRONG_LEFT_SHOULDER : THRONG_RIGHT_SHOULDER;
    give(vertex, THRONG_CHEST, 1);
    give(vertex, shoulder, smooth_ramp(-90, 120, at));
    give(vertex, shoulder + 1, smooth_ramp(AT_ELBOW - 50, AT_ELBOW + 50, at));
    give(vertex, shoulder + 2, smooth_ramp(AT_WRIST - 30, AT_WRIST + 30, at));
}

void throng_weigh_leg(draft_vertex *vertex, double side) {
    vec3 place = vertex->at[THRONG_SHAPE_BASE];
    int hip = side > 0 ? THRONG_LEFT_HIP : THRONG_RIGHT_HIP;
    give(vertex, THRONG_HIPS, 1);
    give(vertex, hip, thigh_share(place));
    give(vertex, hip + 1, smooth_ramp(AT_KNEE + 60, AT_KNEE - 60, place.z));
    give(vertex, hip + 2, smooth_ramp(AT_ANKLE + 60, AT_ANKLE - 25, place.z - 0.2 * place.x));
    give(vertex, hip + 3, smooth_ramp(115, 160, place.x));
}
