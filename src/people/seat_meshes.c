// A plywood chair on steel legs, and a rigid-framed manual wheelchair. The left half of each is
// modelled, and mirrored.
#include "people/seat_meshes.h"

#include "base/memory.h"
#include "motion/posture.h"
#include "people/joinery.h"

#define TOP ((double)THRONG_SEAT_HEIGHT)
#define WHEEL ((double)THRONG_WHEEL_RADIUS)
#define CASTER 0.05 // Its radius.
#define PLATE 0.09  // The height of the foot plate.

enum { LAST_DETAILED = 2, LAST_PLAIN = 3, LAST_FRAMED = 4 }; // Levels.

#define TUBE(j, made_of, radius, bend, ...)                                                        \
    do {                                                                                           \
        const vec3 points[] = {__VA_ARGS__};                                                       \
        (j)->material = THRONG_SEAT_##made_of;                                                     \
        throng_join_tube(j, points, COUNT_OF(points), radius, bend);                               \
    } while (0)

static void pad(throng_joinery *j, throng_seat_material material, throng_pad shape) {
    j->material = material;
    throng_join_pad(j, shape);
}

static void hoop(throng_joinery *j, throng_seat_material material, double y, double radius,
                 double deep, double wide) {
    j->material = material;
    throng_join_hoop(j, (vec3){0, y, 0}, radius, deep, wide);
}

// ---- The chair ----

static void model_chair_side(throng_joinery *j, throng_seat_plan plan, bool backed) {
    double y = plan.side - 0.025, rail = TOP - 0.032, rear = plan.back + 0.02;
    const vec3 frame[] = {{plan.front - 0.02, y + 0.015, 0},
                          {plan.front - 0.05, y, rail},
                          {backed ? rear - 0.035 : rear + 0.02, y - 0.03, rail},
                          backed ? (vec3){rear - 0.087, y - 0.04, 0.78}
                                 : (vec3){rear - 0.07, y + 0.015, 0}};
    j->material = THRONG_SEAT_DARK_METAL;
    throng_join_tube(j, frame, COUNT_OF(frame), 0.011, 0.05);
    if (backed)
        TUBE(j, DARK_METAL, 0.011, 0, {rear + 0.04, y - 0.022, rail}, {rear - 0.07, y + 0.015, 0});
    if (j->level > LAST_DETAILED) return;
    TUBE(j, RUBBER, 0.0135, 0, {plan.front - 0.02, y + 0.015, 0},
         {plan.front - 0.0215, y + 0.0143, 0.02});
    TUBE(j, RUBBER, 0.0135, 0, {rear - 0.07, y + 0.015, 0}, {rear - 0.0647, y + 0.0132, 0.02});
}

static void model_chair(throng_joinery *j, throng_seat_plan plan, bool backed) {
    pad(j, THRONG_SEAT_WOOD,
        (throng_pad){.centre = {(plan.front + plan.back) / 2, 0, TOP - 0.011},
                     .half = {(plan.front - plan.back) / 2, plan.side, 0.011},
                     .corner = 0.06});
    if (backed)
        pad(j, THRONG_SEAT_WOOD,
            (throng_pad){.centre = {plan.back - 0.054, 0, 0.73},
                         .half = {0.008, plan.side, 0.088},
                         .corner = 0.05,
                         .lean = 0.14,
                         .wrap = 0.03});
    for (int side = 1; side >= -1 && j->level <= LAST_FRAMED; side -= 2) {
        j->side = side;
        model_chair_side(j, plan, backed);
    }
}

// ---- The wheelchair ----

// What has been made since `first` turns about `axle`.
static void mount(const throng_joinery *j, uint32_t first, uint8_t wheel, vec3 axle) {
    for (uint32_t v = first; v < j->meshes->vertex_count; v++) {
        throng_seat_vertex *vertex = &j->meshes->vertices[v];
        vertex->wheel = wheel;
        vertex->axle[0] = (float)axle.x;
        vertex->axle[1] = (float)(j->side * axle.y);
        vertex->axle[2] = (float)axle.z;
    }
}

static vec3 on_wheel(double turns, double radius, double y) {
    return (vec3){radius * cos(2 * HALF_TURN * turns), y, radius * sin(2 * HALF_TURN * turns)};
}

// Few and stout, so that they are seen to turn, and not to strobe backwards.
static void model_spokes(throng_joinery *j) {
    static const double radii[LAST_PLAIN + 1] = {0.0026, 0.003, 0.004, 0.006};
    int count = j->level < LAST_PLAIN ? 12 : 6;
    for (int k = 0; k < count; k++) {
        // One pair is coloured, which shows the turning at any speed.
        j->material = k % (count / 2) ? THRONG_SEAT_BRIGHT_METAL : THRONG_SEAT_ENAMEL;
        throng_join_wire(j, on_wheel((double)k / count, 0.02, k % 2 ? 0.022 : -0.022),
                         on_wheel((double)k / count, WHEEL - 0.035, 0), radii[j->level]);
    }
}

static void model_wheel(throng_joinery *j) {
    uint32_t first = j->meshes->vertex_count;
    double tyre = j->level <= LAST_DETAILED ? 0.013 : 0.017;
    hoop(j, THRONG_SEAT_RUBBER, 0, WHEEL - tyre, tyre, 0.013);
    if (j->level <= LAST_PLAIN) {
        hoop(j, THRONG_SEAT_BRIGHT_METAL, THRONG_RIM_OUT, THRONG_RIM_RADIUS, 0.009, 0.009);
        TUBE(j, ENAMEL, 0.028, 0, {0, -0.03, 0}, {0, 0.03, 0});
        model_spokes(j);
    }
    if (j->level <= LAST_DETAILED) {
        hoop(j, THRONG_SEAT_DARK_METAL, 0, WHEEL - 0.032, 0.013, 0.01);
        TUBE(j, BRIGHT_METAL, 0.011, 0, {0, 0.03, 0}, {0, 0.042, 0});
        for (int k = 0; k < 6; k++)
            throng_join_wire(j, on_wheel((k + 0.25) / 6, WHEEL - 0.035, 0),
                             on_wheel((k + 0.25) / 6, THRONG_RIM_RADIUS, THRONG_RIM_OUT), 0.005);
    }
    mount(j, first, 1, (vec3){0, THRONG_WHEEL_OUT, WHEEL});
}

static void model_caster(throng_joinery *j) {
    const vec3 axle = {0.335, 0.255, CASTER}, stem = {axle.x + 0.03, axle.y, 0.125};
    uint32_t first = j->meshes->vertex_count;
    hoop(j, THRONG_SEAT_RUBBER, 0, CASTER - 0.012, 0.012, 0.014);
    if (j->level <= LAST_DETAILED) TUBE(j, BRIGHT_METAL, 0.03, 0, {0, -0.009, 0}, {0, 0.009, 0});
    mount(j, first, 2, axle);
    TUBE(j, ENAMEL, 0.013, 0, {0.425, 0.19, 0.2}, {stem.x, stem.y, 0.155});
    TUBE(j, ENAMEL, 0.018, 0, {stem.x, stem.y, stem.z - 0.01}, {stem.x, stem.y, 0.178});
    if (j->level > LAST_DETAILED) return;
    TUBE(j, DARK_METAL, 0.007, 0.015, {axle.x, axle.y - 0.022, axle.z},
         {stem.x, axle.y - 0.022, 0.113}, {stem.x, axle.y + 0.022, 0.113},
         {axle.x, axle.y + 0.022, axle.z});
}

static void model_wheelchair_side(throng_joinery *j, throng_seat_plan plan) {
    double y = plan.side, rail = TOP - 0.075, post = plan.back - 0.015;
    model_wheel(j);
    if (j->level > LAST_FRAMED) return;
    // One tube runs under the seat, down beside the shin and round under the toes.
    TUBE(j, ENAMEL, 0.016, 0.1, {post, y, rail - 0.01}, {0.39, y, rail + 0.025},
         {0.445, y - 0.035, PLATE - 0.02});
    if (j->level > LAST_PLAIN) return;
    model_caster(j);
    TUBE(j, ENAMEL, 0.013, 0.045, {post, y, rail - 0.02}, {post, y, 0.6}, {post - 0.035, y, 0.83},
         {post - 0.1, y, 0.83});
    TUBE(j, RUBBER, 0.016, 0, {post - 0.085, y, 0.83}, {post - 0.17, y, 0.83});
    TUBE(j, DARK_METAL, 0.015, 0, {0, 0, WHEEL}, {0, THRONG_WHEEL_OUT - 0.02, WHEEL});
    pad(j, THRONG_SEAT_DARK_METAL,
        (throng_pad){
            .centre = {0, y + 0.028, 0.475}, .half = {0.165, 0.004, 0.1}, .corner = 0.085});
    if (j->level > LAST_DETAILED) return;
    TUBE(j, ENAMEL, 0.012, 0.03, {-0.09, y, rail}, {0, y, WHEEL - 0.02}, {0.12, y, rail + 0.005});
    TUBE(j, DARK_METAL, 0.01, 0.03, {post - 0.005, y, 0.6}, {post - 0.075, y - 0.03, 0.6},
         {post - 0.075, 0, 0.6});
    // The brake.
    TUBE(j, BRIGHT_METAL, 0.006, 0.012, {0.27, y, rail + 0.015}, {0.305, y + 0.045, rail + 0.015},
         {0.325, y + 0.045, rail + 0.075});
    TUBE(j, RUBBER, 0.01, 0, {0.32, y + 0.045, rail + 0.06}, {0.332, y + 0.045, rail + 0.096});
}

static void model_wheelchair(throng_joinery *j, throng_seat_plan plan) {
    pad(j, THRONG_SEAT_FABRIC,
        (throng_pad){.centre = {(plan.front + plan.back) / 2, 0, TOP - 0.032},
                     .half = {(plan.front - plan.back) / 2, plan.side, 0.032},
                     .corner = 0.04});
    pad(j, THRONG_SEAT_FABRIC,
        (throng_pad){.centre = {plan.back - 0.045, 0, 0.63},
                     .half = {0.018, plan.side, 0.165},
                     .corner = 0.04,
                     .lean = 0.09,
                     .wrap = 0.03});
    if (j->level <= LAST_FRAMED)
        pad(j, THRONG_SEAT_DARK_METAL,
            (throng_pad){.centre = {0.43, 0, PLATE - 0.009},
                         .half = {0.115, plan.side - 0.025, 0.009},
                         .corner = 0.05});
    for (int side = 1; side >= -1; side -= 2) {
        j->side = side;
        model_wheelchair_side(j, plan);
    }
}

// ---- Both ----

// The middle stretches when a seat is let out, and wheels move whole.
static void weigh(throng_seat_vertex *vertex, throng_seat_plan plan) {
    const float *at = vertex->wheel ? vertex->axle : vertex->position;
    double middle = (plan.front + plan.back) / 2;
    vertex->gives[0] = (float)ramp(middle, plan.front - 0.07, at[0]);
    vertex->gives[1] = (float)-ramp(middle - 0.09, plan.back + 0.06, at[0]);
    vertex->gives[2] = (float)(2 * ramp(-0.14, 0.14, at[1]) - 1);
}

bool throng_seat_meshes_make(throng_seat_meshes *out) {
    *out = (throng_seat_meshes){0};
    for (int kind = 0; kind < THRONG_SEAT_KIND_COUNT; kind++)
        for (uint32_t level = 0; level < THRONG_SEAT_LEVELS; level++) {
            throng_joinery j = {.meshes = out, .level = level, .side = 1};
            throng_seat_plan plan = throng_seat_plan_of(kind);
            uint32_t first_vertex = out->vertex_count, first_index = out->index_count;
            if (kind == THRONG_WHEELCHAIR) model_wheelchair(&j, plan);
            else model_chair(&j, plan, kind == THRONG_CHAIR);
            if (j.failed) return false;
            for (uint32_t v = first_vertex; v < out->vertex_count; v++)
                weigh(&out->vertices[v], plan);
            out->meshes[kind][level] =
                (struct throng_seat_mesh){first_index, out->index_count - first_index};
        }
    return true;
}

void throng_seat_meshes_release(throng_seat_meshes *meshes) {
    throng_release(NULL, meshes->vertices);
    throng_release(NULL, meshes->indices);
}
