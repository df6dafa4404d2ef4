// Shoes: rings that shrink from the outline of the sole up to the ankle.
#include "people/model.h"

typedef struct shoe_ring {
    double heel_height, toe_height;
    double back, front, half_width; // From the ankle, on the base man.
    double foot;                    // From 1, the outline of a sole, to 0, an ellipse.
    uint32_t last_level;
} shoe_ring;

// clang-format off
static const shoe_ring shoe_rings[] = {
    { 0,  0, 65, 206, 46, 1.0, 4},
    { 3,  5, 68, 211, 48, 1.0, 0},
    {22, 18, 68, 212, 48, 1.0, 3},
    {34, 32, 66, 205, 45, 1.0, 1},
    {48, 45, 63, 180, 41, 0.9, 2},
    {60, 57, 58, 130, 38, 0.6, 1},
    {74, 78, 51,  82, 36, 0.2, 1},
    {86, 96, 45,  50, 35, 0.0, 4},
};
// clang-format on

static vec3 shoe_point(const throng_anatomy *body, const shoe_ring *ring, double ease, double angle,
                       double gain) {
    double length = (body->joints[THRONG_LEFT_BALL].x + body->toe) / 212;
    double forwards = cos(angle), outwards = sin(angle);
    double bulge = 1 + 0.45 * ring->foot * square(forwards * outwards);
    double along = (1 + forwards * bulge) / 2;
    double x = mix(-ring->back * body->heel / 68, ring->front * length, along);
    // A foot is widest at the ball, and its big toe is on the inside.
    double width = (ring->half_width + ease) * mix(1, 0.76 + 0.3 * bell(x - 125, 80), ring->foot);
    width *= gain * (1 - 0.1 * body->woman + 0.1 * body->child + 0.14 * body->heavy);
    double sway = ring->foot * (4 * bell(x - 90, 60) - 7 * ramp(140, 212, x));
    double height = mix(ring->heel_height, ring->toe_height, along) * (1 + ease / 40 * along);
    return (vec3){x, body->joints[THRONG_LEFT_HIP].y + sway + width * outwards * bulge, height};
}

// The shaft of a boot follows the leg, outside slim trousers and inside wide ones.
static vec3 shaft_point(const throng_anatomy *body, double at, double angle, double gain) {
    cross_section leg = throng_leg_section(body, at);
    double depth = (cos(angle) > 0 ? leg.front : leg.back) + 9;
    return (vec3){depth * gain * cos(angle),
                  body->joints[THRONG_LEFT_HIP].y + (leg.side + 9) * gain * sin(angle),
                  throng_anatomy_height(body, at)};
}

// `ring` is NULL for the shaft at height `at`.
static draft_loop add_ring(throng_modeller *model, const throng_cut *cut, const shoe_ring *ring,
                           double at, double side) {
    static const uint32_t sides_by_level[] = {24, 12, 8, 6, 4};
    uint32_t sides = sides_by_level[model->level];
    double gain = throng_ring_gain(sides);
    draft_loop loop = {0};
    for (uint32_t k = 0; k < sides; k++) {
        draft_vertex *vertex = throng_draft_vertex(&model->draft, &loop);
        double angle =
            2 * HALF_TURN * (k + (sides == 4 ? 0.5 : 0)) / sides; // A box, not a diamond.
        for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
            const throng_anatomy *body = &model->bodies[s];
            vertex->at[s] = ring ? shoe_point(body, ring, cut->ease, angle, gain)
                                 : shaft_point(body, at, angle, gain);
            vertex->at[s].y *= side;
        }
        throng_weigh_leg(vertex, side);
    }
    return loop;
}

static void model_shoe(throng_modeller *model, const throng_cut *cut, double side) {
    throng_draft *draft = &model->draft;
    draft_loop last = add_ring(model, cut, &shoe_rings[0], 0, side);
    if (model->level < 4) {
        // The sole has vertices of its own, to keep its edge sharp.
        draft_loop sole = add_ring(model, cut, &shoe_rings[0], 0, side);
        draft->flipped = side > 0;
        for (uint32_t k = 0; k + 1 < sole.count / 2; k++) {
            uint32_t across = sole.count - 1 - k;
            throng_draft_quad(draft, sole.vertices[k], sole.vertices[k + 1],
                              sole.vertices[across - 1], sole.vertices[across]);
        }
    }
    draft->flipped = side < 0;
    for (size_t i = 1; i < COUNT_OF(shoe_rings); i++) {
        if (model->level > shoe_rings[i].last_level) continue;
        draft_loop ring = add_ring(model, cut, &shoe_rings[i], 0, side);
        throng_draft_bridge(draft, &last, &ring);
        last = ring;
    }
    for (int step = model->level <= 2 ? 1 : 2; step <= 2 && cut->hem > 150; step++) {
        draft_loop ring = add_ring(model, cut, NULL, step == 1 ? 145 : cut->hem, side);
        throng_draft_bridge(draft, &last, &ring);
        last = ring;
    }
    if (model->level <= LAST_SUBDIVIDED_LEVEL) throng_draft_cap(draft, &last, (vec3){0, 0, 6});
    draft->flipped = false;
}

void throng_model_shoes(throng_modeller *model, const throng_cut *cut) {
    model_shoe(model, cut, 1);
    model_shoe(model, cut, -1);
}
