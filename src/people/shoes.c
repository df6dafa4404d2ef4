// Shoes: rings that shrink from the outline of the sole up to the ankle. Also the feet that sandals
// show, and socks.
#include "people/overlay.h"

typedef struct shoe_ring {
    double heel_height, toe_height;
    double back, front, half_width; // From the ankle, on the base man.
    double foot;                    // From 1, the outline of a sole, to 0, an ellipse.
    uint32_t last_level;
} shoe_ring;

// The form that a shoe is made on.
typedef struct shoe_last {
    double heel, tread; // The thickness of the sole at the back and at the front.
    double welt;        // How far the sole stands out.
    double arch;        // The gap under the sole, ahead of the heel.
    double spring;      // How far the toe turns up.
    double width, toe_box, point;
} shoe_last;

// clang-format off
static const shoe_ring outline = {0, 0, 67, 209, 46, 1.0, 4};
static const shoe_ring upper_rings[] = {
    {38, 30, 68, 207, 46, 1.0, 0},
    {49, 43, 65, 188, 42, 0.9, 2},
    {60, 54, 60, 136, 38, 0.65, 0},
    {74, 76, 53,  86, 36, 0.25, 0},
    {86, 98, 47,  52, 36, 0.0, 4},
};
static const shoe_ring foot_rings[] = {
    {12, 12, 56, 166, 39, 1.0, 2},
    {25, 23, 61, 170, 42, 1.0, 0},
    {42, 35, 58, 150, 38, 0.9, 2},
    {57, 54, 50, 100, 33, 0.5, 0},
    {72, 76, 42,  56, 31, 0.1, 0},
};
static const shoe_last lasts[THRONG_PART_COUNT] = {
    [THRONG_SHOES_TRAINERS] =     {30, 19, 3.5, 0, 11, 1.04, 1.12, 0},
    [THRONG_SHOES_LEATHER] =      {25,  9, 3,  14,  7, 0.97, 0.92, 0.3},
    [THRONG_SHOES_FLATS] =        {10,  5, 0.5, 4,  3, 0.88, 0.72, 0.3},
    [THRONG_SHOES_BOOTS] =        {33, 11, 2,  21,  6, 0.96, 0.98, 0.2},
    [THRONG_SHOES_HIKING_BOOTS] = {34, 24, 6,  10, 12, 1.1, 1.32, -0.1},
    [THRONG_SHOES_SANDALS] =      {14, 12, 3,   0,  0, 1, 1, -0.1},
};
static const throng_overlay sandal_straps[] = {
    {OVERLAY_FOOT, THRONG_PIECE_MAIN, true, 2,
     {{{-88, 118}, {88, 112}, {5, 5}}, {{-88, 143}, {88, 137}, {5, 5}}}},
    {OVERLAY_FOOT, THRONG_PIECE_MAIN, true, 0,
     {{{-88, 66}, {88, 66}, {5, 5}}, {{-88, 90}, {88, 90}, {5, 5}}}},
};
// clang-format on

typedef struct cobbler {
    throng_modeller *model;
    const shoe_last *last;
    double side;
    throng_stuff piece;
    draft_loop ring; // The latest, which the next is joined to; or empty.
} cobbler;

static double foot_length(const throng_anatomy *body) {
    return (body->joints[THRONG_LEFT_BALL].x + body->toe) / 212;
}

static double foot_width(const throng_anatomy *body) {
    return 1 - 0.1 * body->woman + 0.1 * body->child + 0.14 * body->heavy;
}

static vec3 shoe_point(const shoe_last *last, const throng_anatomy *body, const shoe_ring *ring,
                       double angle, double gain) {
    double forwards = cos(angle), outwards = sin(angle);
    double bulge = 1 + 0.45 * ring->foot * square(forwards * outwards);
    double along = (1 + forwards * bulge) / 2;
    double x = mix(-ring->back * body->heel / 68, ring->front * foot_length(body), along);
    // A foot is widest at the ball, and its big toe is on the inside.
    double width = ring->half_width * mix(1, 0.76 + 0.3 * bell(x - 125, 80), ring->foot) *
                   mix(1, last->width, ring->foot) * (1 - last->point * ramp(130, 210, x));
    double sway = ring->foot * (4 * bell(x - 90, 60) - 7 * ramp(140, 212, x));
    double height = mix(ring->heel_height, ring->toe_height, ramp(0.2, 0.7, along));
    if (ring->toe_height >= upper_rings[0].toe_height)
        height *= mix(1, last->toe_box, ramp(20, 170, x));
    if (ring->toe_height == 0 && x > 0) height += last->arch * ramp(105, 25, x);
    height += last->spring * square(ramp(130, 212, x));
    width *= gain * foot_width(body) * outwards * bulge;
    return (vec3){x, body->joints[THRONG_LEFT_HIP].y + sway + width, height};
}

static vec3 shaft_point(const throng_anatomy *body, double at, double ease, double angle,
                        double gain) {
    cross_section leg = throng_leg_section(body, at);
    double x = (leg.front - leg.back) / 2 + ((leg.front + leg.back) / 2 + ease) * gain * cos(angle);
    return (vec3){x, body->joints[THRONG_LEFT_HIP].y + (leg.side + ease) * gain * sin(angle),
                  throng_anatomy_height(body, at)};
}

static void finish_vertex(const cobbler *c, draft_vertex *vertex) {
    for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) vertex->at[s].y *= c->side;
    throng_share_base(vertex);
    throng_weigh_leg(vertex, c->side);
    vertex->marks[0] = c->piece;
}

static void join(cobbler *c, const draft_loop *ring) {
    c->model->draft.flipped = c->side < 0;
    if (c->ring.count > 0) throng_draft_bridge(&c->model->draft, &c->ring, ring);
    c->ring = *ring;
}

// `ring` is NULL for one that is `ease` off the leg at the height `at`.
static void add_ring(cobbler *c, const shoe_ring *ring, double at, double ease) {
    static const uint32_t sides_by_level[] = {[0] = 20, [2] = 8, [3] = 6, [4] = 4};
    uint32_t sides = sides_by_level[c->model->level];
    double gain = throng_ring_gain(sides);
    draft_loop loop = {0};
    for (uint32_t k = 0; k < sides; k++) {
        draft_vertex *vertex = throng_draft_vertex(&c->model->draft, &loop);
        // The coarsest is a box, not a diamond.
        double angle = 2 * HALF_TURN * (k + (sides == 4 ? 0.5 : 0)) / sides;
        for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) {
            const throng_anatomy *body = &c->model->bodies[s];
            vertex->at[s] = ring ? shoe_point(c->last, body, ring, angle, gain)
                                 : shaft_point(body, at, ease, angle, gain);
        }
        finish_vertex(c, vertex);
    }
    join(c, &loop);
}

static void add_rings(cobbler *c, const shoe_ring *rings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (c->model->level <= rings[i].last_level) add_ring(c, &rings[i], 0, 0);
}

// Starts a surface with vertices of its own, so that its edge is sharp.
static void start_piece(cobbler *c, throng_stuff piece) {
    c->piece = piece;
    c->ring.count = 0;
}

static void fill_ring(const cobbler *c, bool facing_up) {
    const draft_loop *ring = &c->ring;
    c->model->draft.flipped = (c->side < 0) == facing_up;
    for (uint32_t k = 0; k + 1 < ring->count / 2; k++) {
        uint32_t across = ring->count - 1 - k;
        throng_draft_quad(&c->model->draft, ring->vertices[k], ring->vertices[k + 1],
                          ring->vertices[across - 1], ring->vertices[across]);
    }
}

static shoe_ring sole_ring(const shoe_last *last, bool is_top, double out) {
    return (shoe_ring){is_top ? last->heel : 0,
                       is_top ? last->tread : 0,
                       outline.back + out,
                       outline.front + out,
                       outline.half_width + out,
                       1,
                       0};
}

// Leaves the ring that the upper starts from.
static void model_sole(cobbler *c, throng_stuff upper) {
    uint32_t level = c->model->level;
    shoe_ring bottom = sole_ring(c->last, false, c->last->welt);
    shoe_ring top = sole_ring(c->last, true, c->last->welt), inset = sole_ring(c->last, true, -1);
    start_piece(c, THRONG_PIECE_SOLE);
    if (level < 4) {
        add_ring(c, &bottom, 0, 0);
        fill_ring(c, false);
    }
    start_piece(c, level <= 2 ? THRONG_PIECE_SOLE : upper);
    add_ring(c, &bottom, 0, 0);
    if (level < 4) add_ring(c, &top, 0, 0);
    if (level > 2) return;
    if (level == 0 || upper == THRONG_PIECE_SKIN) {
        start_piece(c, THRONG_PIECE_SOLE);
        add_ring(c, &top, 0, 0);
        fill_ring(c, true);
    }
    start_piece(c, upper);
    if (upper != THRONG_PIECE_SKIN) add_ring(c, level == 0 ? &inset : &top, 0, 0);
}

static void model_toe(cobbler *c, int toe) {
    static const double across[] = {-27, -8, 7, 20, 32}, tips[] = {203, 201, 194, 184, 172};
    static const double radii[] = {12, 8, 7.5, 7, 6.5};
    enum { SIDES = 5 };
    start_piece(c, THRONG_PIECE_SKIN);
    for (int row = 0; row < 2; row++) {
        draft_loop loop = {0};
        for (int k = 0; k < SIDES; k++) {
            draft_vertex *vertex = throng_draft_vertex(&c->model->draft, &loop);
            double angle = 2 * HALF_TURN * k / SIDES, radius = 1.1 * radii[toe];
            for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) {
                const throng_anatomy *body = &c->model->bodies[s];
                vertex->at[s] = (vec3){(tips[toe] - (row == 0 ? 56 : 6)) * foot_length(body),
                                       body->joints[THRONG_LEFT_HIP].y +
                                           (across[toe] - radius * sin(angle)) * foot_width(body),
                                       (row == 0 ? 17 : 11) + radius * (0.8 + 0.9 * cos(angle))};
            }
            finish_vertex(c, vertex);
        }
        join(c, &loop);
    }
    throng_draft_cap(&c->model->draft, &c->ring, (vec3){7, 0, -1});
}

// Ends a bare foot by sinking it into the leg.
static void add_ankle(cobbler *c) {
    if (c->model->level == 0) add_ring(c, NULL, 96, 1);
    add_ring(c, NULL, 125, -3);
}

static void model_shoe(cobbler *c, const throng_cut *cut) {
    uint32_t level = c->model->level;
    if (cut->trim & THRONG_TRIM_STRAPS) {
        model_sole(c, THRONG_PIECE_SKIN);
        add_rings(c, foot_rings, COUNT_OF(foot_rings));
        add_ankle(c);
        for (int toe = 0; toe < 5 && level == 0; toe++) model_toe(c, toe);
        return;
    }
    model_sole(c, THRONG_PIECE_MAIN);
    if (cut->trim & THRONG_TRIM_OPEN_INSTEP) {
        // A low shoe is no more than a skin on the foot.
        add_rings(c, upper_rings, 2);
        add_rings(c, foot_rings + 3, COUNT_OF(foot_rings) - 3);
        add_ankle(c);
        return;
    }
    add_rings(c, upper_rings, COUNT_OF(upper_rings));
    if (cut->hem > 150) {
        if (level <= 2) add_ring(c, NULL, 135, cut->ease - 1);
        add_ring(c, NULL, cut->hem, cut->ease);
    }
    if (level == 0) throng_draft_cap(&c->model->draft, &c->ring, (vec3){0, 0, 4})->hidden = 1;
}

// A tube from inside the shoe up to the cut's hem. A bare one thins towards the calf, where it is
// under cloth that may cling. A coarse sock widens, to clear a leg that has other corners.
static void model_shin(cobbler *c, const throng_cut *cut) {
    const struct {
        double at;
        uint32_t last_level;
    } stations[] = {{70, 4}, {115, 0}, {160, 2}, {280, 0}, {385, 2}, {cut->hem, 4}};
    double at_calf = c->piece == THRONG_PIECE_SKIN ? -10 : c->model->level > 0 ? 12 : cut->ease;
    for (size_t i = 0; i < COUNT_OF(stations); i++)
        if (c->model->level <= stations[i].last_level)
            add_ring(c, NULL, stations[i].at,
                     mix(cut->ease, at_calf, ramp(115, 385, stations[i].at)));
}

void throng_model_shoes(throng_modeller *model, throng_body_part part) {
    const throng_cut *cut = throng_cut_of(part);
    for (int side = 1; side >= -1; side -= 2) {
        cobbler c = {.model = model, .last = &lasts[part], .side = side};
        c.piece = part == THRONG_EXTRA_SOCKS ? THRONG_PIECE_ACCENT : THRONG_PIECE_SKIN;
        if (part >= THRONG_EXTRA_SHINS) model_shin(&c, cut);
        else model_shoe(&c, cut);
    }
    model->draft.flipped = false;
    uint32_t face_count = model->draft.face_count;
    for (size_t i = 0; i < COUNT_OF(sandal_straps) && cut->trim & THRONG_TRIM_STRAPS; i++)
        throng_model_overlay(model, &sandal_straps[i], face_count);
}
