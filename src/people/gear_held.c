// What is held in a hand or worn on one. motion/solve_carry.h puts the hand where each needs it.
#include "motion/carry.h"
#include "people/gear_bench.h"

static const vec3 FORWARDS = {1, 0, 0}, LEFT = {0, 1, 0}, UP = {0, 0, 1};

// A point on the axis of an arm, with the axes that it has when it hangs straight down.
static gear_frame arm_frame(const gear_bench *b, double at, double side) {
    double out = side * sinf(THRONG_REST_ARM_ANGLE), down = cosf(THRONG_REST_ARM_ANGLE);
    vec3 origin = throng_anatomy_arm_axis(b->body, at);
    origin.y *= side;
    return (gear_frame){origin, FORWARDS, {0, down, out}, {0, -out, down}};
}

// The middle of a fist, with z up the shaft that it holds at `tilt`.
static void mount_in_hand(gear_bench *b, double side, double tilt) {
    gear_frame wrist = arm_frame(b, AT_WRIST, side);
    double cosine = cos(tilt * DEGREE), sine = sin(tilt * DEGREE);
    b->frame = throng_gear_frame(&wrist, (vec3){0, -side * THRONG_GRIP_IN, -THRONG_GRIP_ALONG},
                                 (vec3){cosine, 0, -sine}, (vec3){sine, 0, cosine});
    b->bone = side > 0 ? THRONG_LEFT_HAND : THRONG_RIGHT_HAND;
}

// ---- Bags, which face outwards along x ----

// From the fist down to a bag whose top is `drop` below it.
static void handle(gear_bench *b, double x, double span, double drop, double radius) {
    if (b->level == 4) return;
    const gear_node nodes[] = {{{x, -span, -drop - 14}, FORWARDS, radius, radius},
                               {{0.4 * x, -0.5 * span - 24, -0.3 * drop}, FORWARDS, radius, radius},
                               {{0.1 * x, -28, 0}, FORWARDS, radius, radius},
                               {{0.1 * x, 28, 0}, FORWARDS, radius, radius},
                               {{0.4 * x, 0.5 * span + 24, -0.3 * drop}, FORWARDS, radius, radius},
                               {{x, span, -drop - 14}, FORWARDS, radius, radius}};
    throng_gear_curve(b, nodes, COUNT_OF(nodes), b->level == 0 ? 2 : 1, b->level == 0 ? 5 : 1);
}

static void stud(gear_bench *b, vec3 at, vec3 half) {
    if (b->level > 0) return;
    b->stuff = STUFF_METAL;
    throng_gear_box(b, (gear_box){at, half, 3, 3, 2, .coarser = 3});
}

static void model_briefcase(gear_bench *b) {
    enum { DROP = 52 };
    vec3 half = {36 + 6 * b->tall, 198 + 18 * b->wide, 142 + 12 * b->tall};
    b->stuff = STUFF_LEATHER;
    if (b->level == 0) handle(b, 0, 62, DROP, 8);
    throng_gear_box(b, (gear_box){{0, 0, -DROP - half.z}, half, 20, 20, 10, .bulge = 1});
    if (b->level > 0) return;
    double flap = 0.48 * half.z;
    throng_gear_box(
        b, (gear_box){
               {3, 0, 3 - DROP - flap}, {half.x + 2, half.y - 5, flap}, 14, 26, 6, .coarser = 1});
    for (int side = -1; side <= 1; side += 2) {
        stud(b, (vec3){half.x + 6, side * 0.58 * half.y, 8 - DROP - 2 * flap}, (vec3){4, 16, 21});
        stud(b, (vec3){0, side * 62, 4 - DROP}, (vec3){11, 13, 7});
    }
}

static void model_handbag(gear_bench *b) {
    enum { DROP = 115 };
    vec3 half = {52, 152 + 22 * b->wide, 105 + 20 * b->tall};
    b->stuff = STUFF_LEATHER;
    // The box thins towards its back, so it is stood up again.
    gear_frame upright = b->frame;
    b->frame.z = vec3_step(b->frame.z, b->frame.x, 0.25 * half.x / half.z);
    double lean = 0.25 * half.x * (DROP + 2 * half.z) / half.z;
    throng_gear_box(b,
                    (gear_box){{lean, 0, -DROP - half.z}, half, 16, 34, 18, 0.2, 0.5, .bulge = 4});
    b->frame = upright;
    for (int side = b->level == 0 ? -1 : 1; side <= 1; side += 2) {
        b->stuff = STUFF_LEATHER;
        handle(b, side * 31, 62, DROP + 22, 5);
        for (int end = -1; end <= 1; end += 2)
            stud(b, (vec3){side * 32, end * 62, -DROP - 40}, (vec3){5, 9, 11});
    }
    stud(b, (vec3){41, 0, -DROP - 0.75 * half.z}, (vec3){4, 17, 7});
}

static void model_shopping_bag(gear_bench *b) {
    enum { DROP = 95 };
    vec3 half = {50, 150 + 30 * b->wide, 165 + 28 * b->tall};
    b->stuff = STUFF_PAPER;
    // Each side is a sheet of its own, to keep its folds sharp. The ends are creased inwards.
    const vec3 plan[] = {{1, -1, 0}, {1, 1, 0},   {0, 0.86, 0},
                         {-1, 1, 0}, {-1, -1, 0}, {0, -0.86, 0}};
    for (size_t i = 0; i < COUNT_OF(plan); i++) {
        draft_loop rows[3] = {{.count = 0}};
        for (int r = 0; r < (b->level == 0 ? 3 : 2); r++) {
            for (size_t k = i; k <= i + 1; k++) {
                vec3 p = plan[k % COUNT_OF(plan)];
                // Up the outside, and down again inside.
                vec3 top = {0.7 * half.x * p.x, half.y * p.y, -DROP};
                vec3 bottom = {half.x * p.x, copysign(half.y, p.y), -DROP - 2 * half.z};
                vec3 inside = {0, 0.8 * top.y, -DROP - half.z};
                throng_gear_put(b, &rows[r],
                                r == 0   ? bottom
                                : r == 1 ? top
                                         : inside,
                                r == 0   ? -half.z
                                : r == 1 ? half.z
                                         : 4 * half.z,
                                0);
            }
            if (r > 0) throng_gear_join(b, &rows[r - 1], &rows[r], false);
        }
    }
    if (b->level > 0) return;
    draft_loop base[2] = {{.count = 0}};
    for (int k = 0; k < 4; k++)
        throng_gear_put(
            b, &base[k / 2],
            (vec3){(k / 2 ? 1 : -1) * half.x, (k % 2 ? 1 : -1) * half.y, -DROP - 2 * half.z},
            -half.z, 0);
    throng_gear_join(b, &base[0], &base[1], false);
    b->stuff = STUFF_WEBBING;
    for (int side = -1; side <= 1; side += 2) handle(b, side * 37, 58, DROP + 10, 3);
}

void throng_model_hand_bag(gear_bench *b) {
    mount_in_hand(b, 1, 0);
    b->frame = throng_gear_frame(&b->frame, (vec3){0}, LEFT, UP);
    if (b->part == THRONG_GEAR_BRIEFCASE) model_briefcase(b);
    else if (b->part == THRONG_GEAR_HANDBAG) model_handbag(b);
    else model_shopping_bag(b);
}

// ---- The right hand ----

static void model_phone(gear_bench *b) {
    if (b->level == 4) return;
    mount_in_hand(b, -1, 0);
    double slant = THRONG_PHONE_SLANT * DEGREE;
    b->frame = throng_gear_frame(&b->frame, (vec3){14, 8, -16}, (vec3){0, 1, 0.3},
                                 (vec3){sin(slant), 0, -cos(slant)});
    vec3 half = {4.5, 35 + 3 * b->wide, 72 + 6 * b->tall};
    b->stuff = STUFF_ENAMEL;
    throng_gear_box(b, (gear_box){{0, 0, 0}, half, 10, 10, 3, .coarser = 1});
    if (b->level > 0) return;
    b->stuff = STUFF_SCREEN;
    throng_gear_box(b, (gear_box){{4, 0, 0}, {1, half.y - 3, half.z - 3}, 3, 3, 0.2, .coarser = 3});
    b->stuff = STUFF_LENS;
    throng_gear_box(
        b, (gear_box){{-5, 0.45 * half.y, 0.72 * half.z}, {2, 12, 13}, 4, 4, 1, .coarser = 3});
}

static uint32_t shaft_sides(const gear_bench *b) { return b->level == 0 ? 8 : 3; }

static void model_cane(gear_bench *b) {
    enum { AHEAD = 56 }; // The shaft passes in front of the fist.
    mount_in_hand(b, -1, THRONG_CANE_TILT);
    double radius = 10 + 1.5 * b->wide, hook = 14 + 12 * b->tall;
    const vec3 tip = {0, 0, -THRONG_CANE_LENGTH}, neck = {AHEAD, 0, -50};
    b->stuff = STUFF_WOOD;
    throng_gear_rod(b, neck, tip, radius, shaft_sides(b));
    if (b->level > 0) return;
    const gear_node crook[] = {
        {neck, LEFT, radius, radius},        {{AHEAD + 1, 0, -8}, LEFT, 12, 11},
        {{AHEAD - 20, 0, 11}, LEFT, 13, 12}, {{-10, 0, 0}, LEFT, 12, 12},
        {{-56, 0, -16}, LEFT, 11, 11},       {{-72, 0, -22 - hook}, LEFT, 9, 9}};
    throng_gear_curve(b, crook, COUNT_OF(crook), 2, shaft_sides(b));
    b->stuff = STUFF_METAL;
    throng_gear_rod(b, neck, vec3_mix(neck, tip, 0.025), radius + 1.5, shaft_sides(b));
    b->stuff = STUFF_WEBBING;
    throng_gear_rod(b, vec3_mix(neck, tip, 0.95), tip, radius + 3.5, shaft_sides(b));
}

// A length of a shaft, between two heights.
static void shaft(gear_bench *b, gear_stuff stuff, double from, double to, double radius) {
    b->stuff = stuff;
    throng_gear_rod(b, (vec3){0, 0, from}, (vec3){0, 0, to}, radius, shaft_sides(b));
}

static void model_pole(gear_bench *b) {
    mount_in_hand(b, -1, THRONG_POLE_TILT);
    double joint = -480 - 90 * b->tall, tip = -THRONG_POLE_LENGTH;
    if (b->level > 0) {
        shaft(b, STUFF_ENAMEL, 60, tip, 9);
        return;
    }
    shaft(b, STUFF_WEBBING, 62, -95 - 30 * b->wide, 14);
    shaft(b, STUFF_ENAMEL, -60, joint, 9);
    shaft(b, STUFF_STEEL, joint, tip, 6.5);
    shaft(b, STUFF_WEBBING, 74, 58, 18);
    shaft(b, STUFF_WEBBING, joint + 20, joint - 20, 12);
    shaft(b, STUFF_WEBBING, tip + 78, tip + 70, 28 + 6 * b->wide);
}

static void model_flag(gear_bench *b) {
    enum { TOP = 560 };
    mount_in_hand(b, -1, THRONG_FLAG_TILT);
    shaft(b, STUFF_WOOD, -100, TOP + 12, 6.5);
    if (b->level == 0) {
        shaft(b, STUFF_WEBBING, -45, 50, 11);
        shaft(b, STUFF_METAL, TOP + 8, TOP + 26, 10);
    }
    // It flies back and away from the head. person_flutter.glsl ripples it.
    const vec3 fly = {-0.83, -0.56, 0};
    double length = 440 + 50 * b->wide, height = 300 + 35 * b->tall;
    uint32_t columns = BY_LEVEL(b->level, 16, 2, 1), rows = b->level == 0 ? 5 : 1;
    b->stuff = STUFF_BUNTING;
    for (int face = 0; face < 2; face++) {
        draft_loop last = {0};
        for (uint32_t r = 0; r <= rows; r++) {
            draft_loop line = {0};
            for (uint32_t c = 0; c <= columns; c++) {
                double along = (double)(face ? c : columns - c) / columns, down = (double)r / rows;
                vec3 p = vec3_scale(fly, length * along);
                p.z = TOP - height * down - 70 * along * along;
                throng_gear_put(b, &line, p, 1000 * along, 1000 * down);
            }
            if (r > 0) throng_gear_join(b, &last, &line, false);
            last = line;
        }
    }
}

void throng_model_held(gear_bench *b) {
    if (b->part == THRONG_GEAR_PHONE) model_phone(b);
    else if (b->part == THRONG_GEAR_CANE) model_cane(b);
    else if (b->part == THRONG_GEAR_HIKING_POLE) model_pole(b);
    else model_flag(b);
}

// ---- Wrists and fingers ----

static void mount_on_arm(gear_bench *b, double at, double side) {
    b->frame = arm_frame(b, at, side);
    b->bone = ON_ARM;
    b->arm_at = at;
    b->arm_side = side;
}

enum { BAND_POINTS = 14 };

// A band round the z axis, of these radii inside, that rises by `slant` in front.
static void band(gear_bench *b, vec3 centre, double front, double side, gear_node section,
                 double slant) {
    double gain = throng_ring_gain(BAND_POINTS);
    gear_node nodes[BAND_POINTS];
    for (uint32_t k = 0; k < BAND_POINTS; k++) {
        double angle = 2 * HALF_TURN * k / BAND_POINTS;
        nodes[k] = section;
        nodes[k].out = (vec3){cos(angle), sin(angle), 0};
        nodes[k].at = vec3_add(centre, (vec3){gain * (front + section.depth) * cos(angle),
                                              gain * (side + section.depth) * sin(angle),
                                              slant * cos(angle)});
    }
    throng_gear_tube(b, nodes, BAND_POINTS, 4, true);
}

static void model_watch(gear_bench *b) {
    enum { AT_WATCH = AT_WRIST - 2 }; // Where a cuff leaves some of it showing.
    mount_on_arm(b, AT_WATCH, 1);
    cross_section wrist = throng_arm_section(b->body, AT_WATCH);
    double radius = 16 + 2.5 * b->wide - 4 * b->body->woman, back = wrist.side + 2;
    b->stuff = STUFF_LEATHER;
    band(b, (vec3){0}, wrist.front + 2, back, (gear_node){.width = 0.55 * radius, .depth = 1.8}, 0);
    double face = back + 6 + b->tall;
    b->stuff = STUFF_METAL;
    throng_gear_rod(b, (vec3){0, back - 2, 0}, (vec3){0, face, 0}, radius, BAND_POINTS);
    b->stuff = STUFF_DIAL;
    draft_loop dial = {0};
    for (uint32_t k = 0; k < BAND_POINTS; k++) {
        double across = sin(2 * HALF_TURN * k / BAND_POINTS),
               up = cos(2 * HALF_TURN * k / BAND_POINTS);
        throng_gear_put(b, &dial, (vec3){0.82 * radius * across, face + 0.5, 0.82 * radius * up},
                        14 * across, 14 * up);
    }
    throng_gear_close(b, &dial, false, (vec3){0, face + 1, 0}, 0, 0);
}

static void model_bracelet(gear_bench *b) {
    mount_on_arm(b, AT_WRIST + 4, -1);
    cross_section wrist = throng_arm_section(b->body, AT_WRIST + 4);
    b->stuff = STUFF_METAL;
    band(b, (vec3){0}, wrist.front + 4, wrist.side + 4,
         (gear_node){.width = 3.5 + 2 * b->wide, .depth = 1.6}, 2 + 2 * b->tall);
    b->stuff = STUFF_RIBBON;
    band(b, (vec3){0, 0, 9 + 2 * b->wide}, wrist.front + 3, wrist.side + 3,
         (gear_node){.width = 2.6, .depth = 2.2 + 0.7 * b->tall}, -2);
}

static void model_ring(gear_bench *b) {
    // Half way along the first bone of the third finger, as fingers.c has it.
    mount_on_arm(b, AT_KNUCKLES + 20, 1);
    double breadth = 1 - 0.1 * b->body->woman + 0.03 * b->body->child;
    double radius = 10.2 * breadth * (1 + 0.14 * b->body->heavy);
    b->frame = throng_gear_frame(&b->frame, (vec3){-10 * breadth, -6 * breadth, 0}, FORWARDS,
                                 (vec3){0, 0.37, 0.93});
    b->stuff = STUFF_METAL;
    band(b, (vec3){0}, radius, 0.93 * radius,
         (gear_node){.width = 2.6 + b->wide, .depth = 0.9 + 0.3 * b->tall}, 0);
}

void throng_model_jewellery(gear_bench *b) {
    if (b->level > 0) return;
    if (b->part == THRONG_GEAR_WATCH) model_watch(b);
    else if (b->part == THRONG_GEAR_BRACELET) model_bracelet(b);
    else model_ring(b);
}
