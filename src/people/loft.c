// The body below the head, and the garments on it: one quad cage lofted through cross-sections,
// with the arms grown from holes in the torso and the legs from its lowest ring. A garment is the
// same loft, eased out from the skin and stopped at its hems.
#include "people/model.h"

// Where a ring may go. Coarser levels than `last_level` do without it.
typedef struct station {
    double at;
    uint32_t last_level;
    draft_zone zone; // Of the skin that leads up to it.
} station;

enum { AT_MID_SHOULDER = 1390, AT_TROUSER_TOP = 1060, NEAREST_RINGS = 22, MOST_RINGS = 24 };

// clang-format off
static const station torso_stations[] = {
    {400, 2, ZONE_TRUNK}, {AT_KNEE, 4, ZONE_TRUNK}, {620, 1, ZONE_TRUNK}, {700, 0, ZONE_TRUNK},
    {770, 3, ZONE_TRUNK}, {AT_GROIN, 2, ZONE_TRUNK}, {AT_SEAT, 3, ZONE_TRUNK}, {1000, 2, ZONE_TRUNK},
    {AT_WAIST, 4, ZONE_TRUNK}, {1170, 2, ZONE_TRUNK}, {AT_BUST, 3, ZONE_TRUNK},
    {AT_ARMPIT, 4, ZONE_TRUNK}, {AT_MID_SHOULDER, 2, ZONE_TRUNK}, {AT_SHOULDER_TOP, 4, ZONE_TRUNK},
    {1488, 2, ZONE_TRUNK},
};
static const station arm_stations[] = {
    {50, 3, ZONE_TRUNK}, {120, 2, ZONE_TRUNK}, {200, 1, ZONE_ARMS}, {255, 0, ZONE_ARMS},
    {AT_ELBOW, 4, ZONE_ARMS}, {335, 0, ZONE_ARMS}, {375, 2, ZONE_ARMS}, {480, 1, ZONE_ARMS},
    {AT_WRIST, 4, ZONE_HANDS}, {590, 2, ZONE_HANDS}, {AT_KNUCKLES, 3, ZONE_HANDS},
};
static const station leg_stations[] = {
    {785, 3, ZONE_TRUNK}, {700, 1, ZONE_TRUNK}, {610, 2, ZONE_TRUNK}, {550, 0, ZONE_LEGS},
    {AT_KNEE, 4, ZONE_LEGS}, {455, 1, ZONE_LEGS}, {385, 3, ZONE_LEGS}, {280, 1, ZONE_LEGS},
    {160, 2, ZONE_LEGS},
};
// clang-format on

static const uint32_t torso_sides[] = {16, 12, 12, 8, 6};

typedef struct loft {
    throng_modeller *model;
    throng_draft *draft;
    const throng_cut *cut;
    bool subdivided;
    bool is_skin, is_bottom;
    draft_loop rings[MOST_RINGS]; // Of the torso, from the bottom up.
    uint32_t ring_count;
    uint32_t armpit, shoulder; // The rings between which the arms leave.
} loft;

static double ring_gain(const loft *l, uint32_t sides) {
    // Subdivision pulls a ring in towards its B-spline.
    return l->subdivided ? 3 / (2 + cos(2 * HALF_TURN / sides)) : throng_ring_gain(sides);
}

static cross_section widen(cross_section section, double by) {
    return (cross_section){section.side + by, section.front + by, section.back + by};
}

// At least `section`, and `share` of the way to the line from `a` to `b` where that is outside it.
static cross_section hang(cross_section section, cross_section a, cross_section b, double along,
                          double share) {
    return (cross_section){
        fmax(section.side, mix(section.side, mix(a.side, b.side, along), share)),
        fmax(section.front, mix(section.front, mix(a.front, b.front, along), share)),
        fmax(section.back, mix(section.back, mix(a.back, b.back, along), share))};
}

static double torso_ease(const loft *l, double at) {
    // A waistband sinks into the body, which is not drawn there, so that no top is pierced by it.
    if (l->is_bottom) return mix(l->cut->ease, -12, ramp(1000, AT_TROUSER_TOP, at)) - 3;
    if (l->is_skin) return 0;
    // A top sinks into the neck, and its neckline is painted lower down.
    double at_neck = l->subdivided ? -1 : 0;
    return mix(mix(l->cut->ease, 2, ramp(AT_MID_SHOULDER, 1495, at)), at_neck,
               ramp(1488, AT_NECK_BASE, at));
}

static cross_section torso_section(const loft *l, const throng_anatomy *body, double at) {
    cross_section section = throng_torso_section(body, at);
    cross_section seat = throng_torso_section(body, AT_SEAT);
    if (at >= AT_SEAT && at < AT_BUST) {
        section = hang(section, seat, throng_torso_section(body, AT_BUST),
                       ramp(AT_SEAT, AT_BUST, at), l->cut->drape);
    } else if (at < AT_SEAT && !l->cut->legs) {
        section = widen(seat, l->cut->flare * fmax(0, (l->is_bottom ? AT_GROIN : AT_SEAT) - at));
        section.front -= 30 * body->heavy * ramp(AT_GROIN, 600, at);
        section.back -= 24 * ramp(AT_GROIN, 600, at);
        if (l->is_bottom) section.side -= (20 + 12 * body->heavy) * ramp(800, 540, at);
    }
    return widen(section, torso_ease(l, at));
}

static draft_loop torso_ring(const loft *l, double at) {
    uint32_t sides = torso_sides[l->model->level];
    double gain = ring_gain(l, sides);
    draft_loop ring = {0};
    for (uint32_t k = 0; k < sides; k++) {
        draft_vertex *vertex = throng_draft_vertex(l->draft, &ring);
        double angle = 2 * HALF_TURN * k / sides;
        // A hem rides up on the hips, and is never quite level.
        double sag = at == l->cut->hem ? 7 * cos(2 * angle) + 2.5 * sin(3 * angle + at) : 0;
        for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) {
            const throng_anatomy *body = &l->model->bodies[s];
            cross_section section = torso_section(l, body, at);
            vec3 point = throng_torso_point(body, section, at, angle);
            double centre = (section.front - section.back) / 2;
            double padding = 0.7 * torso_ease(l, at) * ramp(AT_ARMPIT, AT_SHOULDER_TOP, at);
            vertex->at[s] =
                (vec3){mix(centre, point.x, gain), point.y * gain, point.z + padding - sag};
        }
        throng_share_base(vertex);
        throng_weigh_torso(vertex, !l->cut->legs);
    }
    return ring;
}

// The columns of the torso's rings between which the left arm leaves.
static void armhole_columns(uint32_t sides, uint32_t *first, uint32_t *last) {
    *first = (sides - 1) / 4;
    *last = sides / 2 - *first;
}

static void join_torso_rings(const loft *l, uint32_t upper, bool has_armholes) {
    const draft_loop *a = &l->rings[upper - 1], *b = &l->rings[upper];
    uint32_t sides = a->count, first, last;
    armhole_columns(sides, &first, &last);
    for (uint32_t k = 0; k < sides; k++) {
        uint32_t on_left = k < sides / 2 ? k : sides - 1 - k, next = (k + 1) % sides;
        if (has_armholes && on_left >= first && on_left < last) continue;
        throng_draft_quad(l->draft, a->vertices[k], a->vertices[next], b->vertices[next],
                          b->vertices[k]);
    }
}

static void add_torso_ring(loft *l, double at, draft_zone zone) {
    uint32_t index = l->ring_count++;
    l->rings[index] = torso_ring(l, at);
    if (at == AT_ARMPIT) l->armpit = index;
    if (at == AT_SHOULDER_TOP) l->shoulder = index;
    l->draft->zone = zone;
    if (index > 0) join_torso_rings(l, index, at > AT_ARMPIT && at <= AT_SHOULDER_TOP);
}

static void loft_torso(loft *l, double bottom, double top) {
    add_torso_ring(l, bottom, ZONE_TRUNK);
    for (size_t i = 0; i < COUNT_OF(torso_stations); i++) {
        station s = torso_stations[i];
        if (l->model->level <= s.last_level && s.at > bottom + NEAREST_RINGS &&
            s.at < top - NEAREST_RINGS)
            add_torso_ring(l, s.at, s.zone);
    }
    add_torso_ring(l, top, l->subdivided ? ZONE_HEAD : ZONE_TRUNK);
}

// Turns the cloth in at an opening, so that it has an edge and a dark inside.
static void turn_hem(const loft *l, const draft_loop *edge, double shrink) {
    if (!l->subdivided) return;
    draft_vertex centre = {0};
    for (uint32_t k = 0; k < edge->count; k++)
        throng_draft_accumulate(&centre, &l->draft->vertices[edge->vertices[k]], 1.0 / edge->count);
    draft_loop from = *edge;
    for (int step = 0; step < 2; step++) {
        draft_loop to = {0};
        for (uint32_t k = 0; k < edge->count; k++) {
            draft_vertex *vertex = throng_draft_vertex(l->draft, &to);
            *vertex = l->draft->vertices[edge->vertices[k]];
            for (int s = 0; s < THRONG_SHAPE_COUNT; s++)
                vertex->at[s] = vec3_mix(vertex->at[s], centre.at[s], step == 0 ? 0.02 : shrink);
            vertex->hidden = step == 0 ? 0.2 : 1.6;
        }
        throng_draft_bridge(l->draft, &from, &to);
        from = to;
    }
}

static uint32_t mirrored_column(const draft_loop *ring, uint32_t k, double side) {
    return ring->vertices[side > 0 || k == 0 ? k : ring->count - k];
}

static draft_loop armhole(const loft *l, double side) {
    uint32_t first, last;
    armhole_columns(l->rings[0].count, &first, &last);
    draft_loop hole = {0};
    for (uint32_t k = first; k < last; k++)
        hole.vertices[hole.count++] = mirrored_column(&l->rings[l->armpit], k, side);
    for (uint32_t r = l->armpit; r < l->shoulder; r++)
        hole.vertices[hole.count++] = mirrored_column(&l->rings[r], last, side);
    for (uint32_t k = last; k > first; k--)
        hole.vertices[hole.count++] = mirrored_column(&l->rings[l->shoulder], k, side);
    for (uint32_t r = l->shoulder; r > l->armpit; r--)
        hole.vertices[hole.count++] = mirrored_column(&l->rings[r], first, side);
    return hole;
}

// The point of a limb's ring at `angle` from forwards towards `outwards`.
static vec3 limb_point(vec3 centre, vec3 outwards, cross_section section, double angle,
                       double gain) {
    centre.x +=
        (section.front - section.back + (section.front + section.back) * cos(angle) * gain) / 2;
    return vec3_step(centre, outwards, section.side * sin(angle) * gain);
}

static cross_section sleeve_section(const loft *l, const throng_anatomy *body, double at) {
    cross_section section = throng_arm_section(body, at);
    if (l->cut->sleeve == 0) return section;
    // A long sleeve stays full until its cuff.
    double end = l->cut->sleeve;
    return widen(section, mix(0.75 * l->cut->ease, l->cut->end_ease, ramp(end - 70, end, at)) +
                              5 * bell(at - 470, 45));
}

static draft_loop arm_ring(const loft *l, uint32_t sides, double at, double side) {
    uint32_t first, last;
    armhole_columns(l->rings[0].count, &first, &last);
    // The first ring leans towards the armhole, and fingers that are not modelled curl inwards.
    double lean = THRONG_REST_ARM_ANGLE + 0.5 * smooth_ramp(150, 40, at);
    vec3 outwards = {0, cos(lean), sin(lean)};
    draft_loop ring = {0};
    for (uint32_t k = 0; k < sides; k++) {
        draft_vertex *vertex = throng_draft_vertex(l->draft, &ring);
        double angle = -HALF_TURN / 2 + ((last - first) / 2.0 - k) * 2 * HALF_TURN / sides;
        for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) {
            const throng_anatomy *body = &l->model->bodies[s];
            vec3 centre = vec3_step(throng_anatomy_arm_axis(body, at), outwards,
                                    -18 * ramp(AT_KNUCKLES, 700, at));
            vertex->at[s] = limb_point(centre, outwards, sleeve_section(l, body, at), angle,
                                       ring_gain(l, sides));
            vertex->at[s].y *= side;
        }
        throng_share_base(vertex);
        throng_weigh_arm(vertex, at, side);
        vertex->marks[0] = at;
    }
    return ring;
}

static void extend_arm(const loft *l, draft_loop *end, double at, double side) {
    draft_loop ring = arm_ring(l, end->count, at, side);
    throng_draft_bridge(l->draft, end, &ring);
    *end = ring;
}

// Levels with fingers end in a palm, and the others in a mitten.
static void close_hand(const loft *l, draft_loop *end, double side) {
    static const double tip_lengths[] = {14, 14, 24, 75, 170};
    if (l->model->level == 2) extend_arm(l, end, 690, side);
    vec3 along = {0, side * sinf(THRONG_REST_ARM_ANGLE), -cosf(THRONG_REST_ARM_ANGLE)};
    throng_draft_cap(l->draft, end, vec3_scale(along, tip_lengths[l->model->level]));
}

static void loft_arm(const loft *l, double side) {
    bool bare = l->cut->sleeve == 0;
    l->draft->flipped = side < 0;
    draft_loop end = armhole(l, side);
    for (size_t i = 0; i < COUNT_OF(arm_stations); i++) {
        station s = arm_stations[i];
        if (l->model->level > s.last_level) continue;
        if (!bare && s.at > l->cut->sleeve - NEAREST_RINGS) break;
        // Without a ring on the forearm, all of it would go with the hand.
        l->draft->zone = s.at == AT_WRIST && !l->subdivided ? ZONE_ARMS : s.zone;
        extend_arm(l, &end, s.at, side);
    }
    if (bare) {
        l->draft->zone = ZONE_HANDS;
        close_hand(l, &end, side);
    } else {
        extend_arm(l, &end, l->cut->sleeve, side);
        turn_hem(l, &end, 0.6);
    }
    l->draft->flipped = false;
}

static cross_section trouser_section(const loft *l, const throng_anatomy *body, double at) {
    cross_section section = throng_leg_section(body, at);
    if (l->is_skin) return section;
    // Loose cloth hangs straight from the thigh to the hem, clear of the knee and the calf.
    const throng_cut *cut = l->cut;
    cross_section top = throng_leg_section(body, 640);
    cross_section end = widen(throng_leg_section(body, cut->hem), cut->end_ease - cut->ease);
    if (at < 640)
        section = hang(section, end, top, ramp(cut->hem, 640, at), ramp(4, 20, cut->end_ease));
    return widen(section, cut->ease);
}

static void extend_leg(const loft *l, draft_loop *end, double at, double side) {
    draft_loop ring = {0};
    for (uint32_t k = 0; k < end->count; k++) {
        draft_vertex *vertex = throng_draft_vertex(l->draft, &ring);
        double angle = HALF_TURN / 2 + (k - l->rings[0].count / 4.0) * 2 * HALF_TURN / end->count;
        for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) {
            const throng_anatomy *body = &l->model->bodies[s];
            // A trouser leg rests on the instep.
            double lifted = at + (at < AT_ANKLE && !l->is_skin ? 14 * cos(angle) : 0);
            vec3 centre = {0, body->joints[THRONG_LEFT_HIP].y, throng_anatomy_height(body, lifted)};
            vec3 point = limb_point(centre, (vec3){0, 1, 0}, trouser_section(l, body, at), angle,
                                    ring_gain(l, end->count));
            vertex->at[s] = (vec3){point.x, side * fmax(point.y, 1), point.z};
        }
        throng_share_base(vertex);
        throng_weigh_leg(vertex, side);
    }
    throng_draft_bridge(l->draft, end, &ring);
    *end = ring;
}

static void loft_leg(const loft *l, const draft_loop *crotch, double side) {
    draft_loop end = {0};
    for (uint32_t k = 0; k <= l->rings[0].count / 2; k++)
        end.vertices[end.count++] = mirrored_column(&l->rings[0], k, side);
    if (crotch->count > 0) end.vertices[end.count++] = crotch->vertices[0];
    l->draft->flipped = side > 0;
    for (size_t i = 0; i < COUNT_OF(leg_stations); i++) {
        station s = leg_stations[i];
        if (l->model->level > s.last_level || s.at < l->cut->hem + NEAREST_RINGS) continue;
        l->draft->zone = s.zone;
        extend_leg(l, &end, s.at, side);
    }
    extend_leg(l, &end, l->cut->hem, side);
    if (!l->is_skin) turn_hem(l, &end, 0.6);
    else if (l->subdivided) throng_draft_cap(l->draft, &end, (vec3){0, 0, -20});
    l->draft->flipped = false;
}

static void loft_legs(const loft *l) {
    draft_loop crotch = {0};
    if (l->model->level <= 2) {
        draft_vertex *vertex = throng_draft_vertex(l->draft, &crotch);
        for (int s = 0; s < THRONG_SHAPE_COUNT; s++)
            vertex->at[s] = (vec3){-5, 0, throng_anatomy_height(&l->model->bodies[s], AT_CROTCH)};
        throng_weigh_torso(vertex, false);
    }
    loft_leg(l, &crotch, 1);
    loft_leg(l, &crotch, -1);
}

static loft start_loft(throng_modeller *model, const throng_cut *cut) {
    return (loft){.model = model,
                  .draft = &model->draft,
                  .cut = cut,
                  .subdivided = model->level <= LAST_SUBDIVIDED_LEVEL};
}

void throng_model_body(throng_modeller *model) {
    static const throng_cut skin = {.hem = 70, .legs = true};
    loft l = start_loft(model, &skin);
    l.is_skin = true;
    loft_torso(&l, AT_GROIN, AT_NECK_BASE);
    loft_arm(&l, 1);
    loft_arm(&l, -1);
    loft_legs(&l);
    draft_loop *neck = &l.rings[l.ring_count - 1];
    if (l.subdivided) throng_draft_subdivide(l.draft, neck);
    throng_model_head(model, neck);
    throng_model_fingers(model, 1);
    throng_model_fingers(model, -1);
}

void throng_model_garment(throng_modeller *model, throng_body_part part) {
    const throng_cut *cut = throng_cut_of(part);
    loft l = start_loft(model, cut);
    l.is_bottom = throng_part_kind_of(part) == THRONG_KIND_BOTTOM;
    loft_torso(&l, cut->legs ? AT_GROIN : cut->hem, l.is_bottom ? AT_TROUSER_TOP : AT_NECK_BASE);
    if (cut->legs) {
        loft_legs(&l);
    } else {
        l.draft->flipped = true;
        turn_hem(&l, &l.rings[0], l.is_bottom ? 0.9 : 0.25);
        l.draft->flipped = false;
    }
    if (!l.is_bottom) {
        loft_arm(&l, 1);
        loft_arm(&l, -1);
    }
    if (l.subdivided) throng_draft_subdivide(l.draft, NULL);
    if (!l.is_bottom && cut->sleeve == 0) {
        throng_model_fingers(model, 1);
        throng_model_fingers(model, -1);
    }
    throng_model_collar(model, cut);
}
