// What lies on a top: scarves, packs, and bags on straps.
#include <assert.h>

#include "people/gear_bench.h"

enum { AT_MID_SHOULDER = 1390, CLEARANCE = 3 };

static const vec3 UP = {0, 0, 1};

// The outside of the top, at `degrees` from the front. Straps are taut, so it spans the waist.
static vec3 top_point(const gear_bench *b, double at, double degrees) {
    cross_section s = throng_torso_section(b->body, at);
    if (at < AT_BUST) {
        cross_section seat = throng_torso_section(b->body, AT_SEAT);
        cross_section bust = throng_torso_section(b->body, AT_BUST);
        double up = ramp(AT_SEAT, AT_BUST, at), taut = 0.85 + 0.15 * b->ease / THRONG_PADDED_EASE;
        s.side += taut * fmax(mix(seat.side, bust.side, up) - s.side, 0);
        s.front += taut * fmax(mix(seat.front, bust.front, up) - s.front, 0);
        s.back += taut * fmax(mix(seat.back, bust.back, up) - s.back, 0);
    }
    double ease = b->ease * ramp(1495, AT_MID_SHOULDER, at) + 2;
    s = (cross_section){s.side + ease, s.front + ease, s.back + ease};
    vec3 point = throng_torso_point(b->body, s, at, degrees * DEGREE);
    point.z += 0.7 * ease * ramp(AT_ARMPIT, AT_SHOULDER_TOP, at);
    return point;
}

// Something `depth` thick either way that rests there.
static gear_node on_top(const gear_bench *b, double at, double degrees, double width,
                        double depth) {
    vec3 point = top_point(b, at, degrees);
    vec3 round = vec3_sub(top_point(b, at, degrees + 4), top_point(b, at, degrees - 4));
    vec3 rise = vec3_sub(top_point(b, at + 14, degrees), top_point(b, at - 14, degrees));
    vec3 out = vec3_unit(vec3_cross(round, rise));
    double lift = depth + CLEARANCE + (b->level > 0 ? 5 : 0);
    return (gear_node){vec3_step(point, out, lift), out, width, depth};
}

typedef struct waypoint {
    double at, degrees, width, depth;
} waypoint;

typedef struct strap {
    gear_node nodes[MOST_NODES];
    uint32_t count;
} strap;

// Continues a strap over the top, through places on the left side or, if `side` is -1, the right.
static void lay(const gear_bench *b, strap *s, const waypoint *way, uint32_t count, double side) {
    gear_node places[16];
    uint32_t spans = ((count - 1) * (b->level == 0 ? 4 : 1) + 1) / 2;
    assert(count <= COUNT_OF(places) && s->count + spans + 2 <= MOST_NODES);
    for (uint32_t i = 0; i < count; i++)
        places[i] =
            (gear_node){{way[i].at, way[i].degrees, 0}, {0, 0, 0}, way[i].width, way[i].depth};
    for (uint32_t i = 0; i <= spans; i++) {
        gear_node p = throng_gear_node_at(places, count, (count - 1.0) * i / spans);
        s->nodes[s->count++] = on_top(b, p.at.x, side * p.at.y, p.width, p.depth);
    }
}

static void sew(gear_bench *b, const strap *s, uint32_t fine_sides) {
    throng_gear_tube(b, s->nodes, s->count, b->level == 0 ? fine_sides : 1, false);
}

static void lay_strap(gear_bench *b, const waypoint *way, uint32_t count, double side,
                      uint32_t fine_sides) {
    strap s = {.count = 0};
    lay(b, &s, way, count, side);
    sew(b, &s, fine_sides);
}

// ---- Scarves ----

// One turn round the neck, `out` from it, and lower in front by `droop`.
static void coil(gear_bench *b, double up, double out, double droop, double size, double twist) {
    uint32_t points = BY_LEVEL(b->level, 18, 5, 4);
    cross_section neck = throng_torso_section(b->body, AT_NECK_BASE);
    out += 0.35 * b->ease + (b->level > 0 ? 10 : 0);
    neck = (cross_section){neck.side + out, neck.front + out, neck.back + out};
    gear_node nodes[18];
    for (uint32_t k = 0; k < points; k++) {
        double angle = 2 * HALF_TURN * k / points, front = square((1 + cos(angle)) / 2);
        vec3 at = throng_torso_point(b->body, neck, AT_NECK_BASE, angle);
        at.z += up - droop * front + twist * sin(angle) + 2 * sin(4 * angle + up);
        at.x += 0.62 * droop * front;
        double full = size * (1 + 0.2 * front + 0.08 * sin(3 * angle + up));
        nodes[k] =
            (gear_node){at, {cos(angle), sin(angle), 0.3 + 0.012 * droop}, full, 0.62 * full};
    }
    throng_gear_tube(b, nodes, points, BY_LEVEL(b->level, 8, 4, 1), true);
}

void throng_model_scarf(gear_bench *b) {
    double size = 25 * (1 + 0.14 * b->wide);
    if (b->part == THRONG_GEAR_LOOP_SCARF) {
        b->stuff = STUFF_WOOL;
        if (b->level == 0) coil(b, 10, 14, 10, size, 5);
        coil(b, -8, 28, 34 + 8 * b->tall, 1.1 * size, -6);
        if (b->level == 0) coil(b, -17, 36, 62 + 18 * b->tall, 0.9 * size, 4);
        return;
    }
    b->stuff = STUFF_BARS;
    if (b->level == 0) {
        coil(b, 12, 13, 14, 0.9 * size, 6);
        coil(b, -3, 24, 34, size, -7);
    } else {
        coil(b, 2, 22, 22, 1.2 * size, 4);
    }
    if (b->level == 4) return;
    b->sways_from = 1330;
    for (int side = -1; side <= 1; side += 2) {
        double end = 1075 + 35 * side - 55 * b->tall, width = 44 + 7 * b->wide;
        const waypoint way[] = {
            {1496, 36, 0.4 * width, 5}, {1430, 24, 0.75 * width, 9},         {1340, 21, width, 8},
            {AT_BUST, 20, width, 7},    {(AT_BUST + end) / 2, 20, width, 7}, {end, 20, width, 6}};
        strap s = {.count = 0};
        lay(b, &s, way, COUNT_OF(way), side);
        // Below the chest it hangs free, and does not follow the body in.
        for (uint32_t i = 1; i < s.count; i++) {
            s.nodes[i].at.x = fmax(s.nodes[i].at.x + 2, s.nodes[i - 1].at.x - 1);
            s.nodes[i].out.y *= 0.7;
        }
        sew(b, &s, 8);
    }
}

// ---- Packs ----

static void buckle(gear_bench *b, vec3 at, double size) {
    b->stuff = b->part == THRONG_GEAR_RUCKSACK ? STUFF_STEEL : STUFF_METAL;
    throng_gear_box(b, (gear_box){at, {3, size, 0.8 * size}, 3, 3, 2, .coarser = 3});
}

// A short strap down the front of a bag, with a buckle near its end.
static void fastening(gear_bench *b, vec3 from, vec3 to, gear_stuff stuff) {
    const vec3 out = {1, 0, 0};
    b->stuff = stuff;
    throng_gear_tube(b, (gear_node[]){{from, out, 10, 2.5}, {to, out, 10, 2.5}}, 2, 4, false);
    buckle(b, vec3_step(vec3_mix(from, to, 0.7), out, 2), 14);
}

static void zip(gear_bench *b, double x, double reach, double z) {
    const vec3 out = {1, 0, 0};
    b->stuff = STUFF_WEBBING;
    throng_gear_tube(b, (gear_node[]){{{x, -reach, z}, out, 4, 3}, {{x, reach, z}, out, 4, 3}}, 2,
                     4, false);
    b->stuff = STUFF_METAL;
    throng_gear_rod(b, (vec3){x + 4, 0.6 * reach, z}, (vec3){x + 6, 0.6 * reach, z - 26}, 3, 3);
}

static void model_backpack(gear_bench *b) {
    vec3 half = {60 + 10 * b->tall, 142 + 14 * b->wide, 180 + 20 * b->tall};
    double middle = 30 - half.z;
    b->stuff = STUFF_CANVAS;
    throng_gear_box(b, (gear_box){{half.x, 0, middle}, half, 105, 45, 34, 0.1, 0.25, .bulge = 10});
    if (b->level > 0) return;
    vec3 pocket = {1.85 * half.x + 4, 0, middle - 0.42 * half.z};
    throng_gear_box(b, (gear_box){pocket,
                                  {27, 0.72 * half.y, 0.42 * half.z},
                                  30,
                                  26,
                                  16,
                                  0,
                                  0.2,
                                  .bulge = 4,
                                  .coarser = 1});
    zip(b, pocket.x + 20, 0.55 * half.y, pocket.z + 0.22 * half.z);
    b->stuff = STUFF_RIBBON;
    throng_gear_box(
        b, (gear_box){
               {1.62 * half.x + 4, 0, middle + 0.42 * half.z}, {5, 22, 16}, 4, 4, 2, .coarser = 3});
    b->stuff = STUFF_WEBBING;
    const vec3 out = {1, 0, 0};
    const gear_node loop[] = {{{30, -36, 22}, out, 2.5, 9},
                              {{34, -20, 52}, out, 2.5, 9},
                              {{34, 20, 52}, out, 2.5, 9},
                              {{30, 36, 22}, out, 2.5, 9}};
    throng_gear_curve(b, loop, COUNT_OF(loop), 2, 4);
}

static void model_rucksack(gear_bench *b) {
    vec3 half = {92 + 8 * b->wide, 148 + 10 * b->wide, 225 + 18 * b->tall};
    double top = 70 + 18 * b->tall, middle = top - half.z, face = 2 * half.x;
    b->stuff = STUFF_CANVAS;
    throng_gear_box(b, (gear_box){{half.x, 0, middle}, half, 55, 55, 48, 0.06, .bulge = 8});
    if (b->level > 0) return;
    throng_gear_box(
        b, (gear_box){
               {half.x + 22, 0, top - 22}, {half.x - 6, half.y + 2, 52}, 44, 16, 34, .coarser = 1});
    b->stuff = STUFF_FOAM;
    vec3 mat = {half.x + 22, half.y + 55, middle - half.z - 46};
    throng_gear_rod(b, mat, (vec3){mat.x, -mat.y, mat.z}, 54, 12);
    for (int side = -1; side <= 1; side += 2) {
        b->stuff = STUFF_CANVAS;
        throng_gear_box(b, (gear_box){{half.x + 6, side * (half.y + 6), middle - 50},
                                      {50, 32, 105},
                                      26,
                                      26,
                                      24,
                                      .coarser = 2});
        fastening(b, (vec3){face + 17, side * 68, top - 40},
                  (vec3){face + 4, side * 68, middle - 70}, STUFF_WEBBING);
        b->stuff = STUFF_WEBBING;
        throng_gear_rod(b, (vec3){mat.x, side * 95, mat.z}, (vec3){mat.x, side * 115, mat.z}, 56,
                        12);
    }
}

static void model_harness(gear_bench *b, bool belted) {
    static const waypoint pad[] = {{1345, 158, 24, 5}, {1420, 148, 25, 5}, {1462, 128, 25, 5},
                                   {1476, 90, 25, 5},  {1458, 52, 25, 5},  {1395, 40, 25, 5},
                                   {1315, 40, 23, 5},  {1250, 48, 16, 4}};
    static const waypoint tail[] = {{1265, 46, 9, 1.5},
                                    {1195, 66, 9, 1.5},
                                    {1135, 100, 9, 1.5},
                                    {1100, 132, 9, 1.5},
                                    {1085, 164, 9, 1.5}};
    static const waypoint belt[] = {{1030, 166, 40, 7}, {1030, 135, 40, 9}, {1030, 100, 36, 9},
                                    {1025, 55, 26, 7},  {1020, 25, 16, 4},  {1020, 0, 16, 4}};
    static const waypoint chest[] = {{1345, 36, 7, 2}, {1345, 18, 7, 2}, {1345, 0, 7, 2}};
    for (int side = -1; side <= 1; side += 2) {
        b->stuff = belted ? STUFF_WEBBING : STUFF_CANVAS;
        lay_strap(b, pad, COUNT_OF(pad), side, 6);
        if (b->level > 0) continue;
        b->stuff = STUFF_WEBBING;
        lay_strap(b, tail, COUNT_OF(tail), side, 4);
        if (!belted) continue;
        lay_strap(b, belt, COUNT_OF(belt), side, 4);
        lay_strap(b, chest, COUNT_OF(chest), side, 4);
    }
}

void throng_model_pack(gear_bench *b) {
    if (b->level < 4) model_harness(b, b->part == THRONG_GEAR_RUCKSACK);
    // It rests on the shoulder blades, and leans in towards the small of the back.
    vec3 blades = top_point(b, 1340, 180), small = top_point(b, AT_WAIST, 180);
    vec3 up = vec3_unit(vec3_sub(blades, small));
    b->frame = throng_gear_frame(&BODY_FRAME, vec3_add(blades, (vec3){2, 0, 15}),
                                 vec3_cross(up, (vec3){0, 1, 0}), up);
    b->sways_from = 1380;
    if (b->part == THRONG_GEAR_RUCKSACK) model_rucksack(b);
    else model_backpack(b);
}

// ---- Bags on the right hip ----

static void model_flap_bag(gear_bench *b, vec3 half, bool is_satchel) {
    double corner = is_satchel ? 24 : 52;
    b->stuff = STUFF_LEATHER;
    throng_gear_box(b, (gear_box){{half.x, 0, 0}, half, 10, corner, 15, 0.04, 0.25, .bulge = 3});
    if (b->level > 0) return;
    double drop = 0.66 * half.z, face = 2 * half.x;
    throng_gear_box(b, (gear_box){{half.x + 2, 0, half.z + 4 - drop},
                                  {half.x + 1, half.y + 1, drop},
                                  8,
                                  corner,
                                  7,
                                  0.03,
                                  .thinning = 0.15});
    if (!is_satchel) {
        buckle(b, (vec3){face + 3, 0, half.z - 2 * drop + 22}, 15);
        return;
    }
    for (int side = -1; side <= 1; side += 2)
        fastening(b, (vec3){face - 2, side * 0.55 * half.y, 0.5 * half.z},
                  (vec3){face + 3, side * 0.55 * half.y, -0.75 * half.z}, STUFF_LEATHER);
}

void throng_model_hip_bag(gear_bench *b) {
    // From the front of the bag to its back, in degrees to the right.
    static const waypoint across[] = {{1130, 52, 17, 3},   {1210, 26, 17, 3.5}, {1300, 0, 17, 2},
                                      {1390, -24, 17, 2},  {1452, -48, 17, 2},  {1476, -90, 17, 2},
                                      {1456, -132, 17, 2}, {1390, -158, 17, 2}, {1300, -182, 17, 2},
                                      {1210, -206, 17, 2}, {1130, -228, 17, 2}};
    static const waypoint straight[] = {{1280, 58, 9, 2}, {1385, 49, 9, 2},  {1452, 54, 9, 2},
                                        {1472, 90, 9, 2}, {1456, 128, 9, 2}, {1390, 136, 9, 2},
                                        {1290, 134, 9, 2}};
    bool is_satchel = b->part == THRONG_GEAR_SATCHEL;
    vec3 half = is_satchel ? (vec3){32, 150 + 18 * b->wide, 112 + 14 * b->tall}
                           : (vec3){30, 108 + 22 * b->wide, 80 + 16 * b->tall};
    double at = is_satchel ? 915 : 985;
    vec3 hip = top_point(b, at, -98), above = top_point(b, at + 100, -98);
    vec3 up = vec3_unit((vec3){0, 0.5 * (above.y - hip.y) + 5, 100});
    hip.y -= 5;
    gear_frame bag = throng_gear_frame(&BODY_FRAME, hip, (vec3){-0.12, -up.z, up.y}, UP);
    b->sways_from = 1370;
    if (b->level < 4) {
        const waypoint *way = is_satchel ? across : straight;
        strap s = {.count = 1};
        lay(b, &s, way, is_satchel ? COUNT_OF(across) : COUNT_OF(straight), -1);
        for (int end = 0; end < 2; end++) {
            double side = end ? -1 : 1;
            vec3 ring = frame_point(&bag, (vec3){20, side * (half.y - 12), half.z - 8});
            s.nodes[end ? s.count++ : 0] =
                (gear_node){ring, vec3_step(bag.x, bag.y, 0.8 * side), way->width, way->depth};
        }
        b->stuff = STUFF_LEATHER;
        sew(b, &s, 4);
    }
    b->frame = bag;
    b->bone = THRONG_SWAY;
    model_flap_bag(b, half, is_satchel);
}
