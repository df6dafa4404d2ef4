// The body below the head, and the garments on it: one quad cage lofted through cross-sections,
// with the arms grown from holes in the torso and the legs from its lowest ring. A garment is the
// same loft, eased out from the skin and stopped at its hems.
#include "people/family.h"
#include "people/tailor.h"

// Where a ring may go. Coarser levels than `last_level` do without it.
typedef struct station {
    double at;
    uint32_t last_level;
    draft_zone zone; // Of the skin that leads up to it.
} station;

enum { NEAREST_RINGS = 22, MOST_RINGS = 24 };

// clang-format off
static const station torso_stations[] = {
    {260, 1, ZONE_TRUNK},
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
    {785, 3, ZONE_TRUNK}, {700, 1, ZONE_THIGHS}, {610, 2, ZONE_THIGHS}, {550, 0, ZONE_LEGS},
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
    bool bare_arm;                // Of the one being lofted.
    draft_loop rings[MOST_RINGS]; // Of the torso, from the bottom up.
    uint32_t ring_count;
    uint32_t armpit, shoulder; // The rings between which the arms leave.
} loft;

static double ring_gain(const loft *l, uint32_t sides) {
    // Subdivision pulls a ring in towards its B-spline.
    return l->subdivided ? 3 / (2 + cos(2 * HALF_TURN / sides)) : throng_ring_gain(sides);
}

static vec3 torso_point(const loft *l, const throng_anatomy *body, double at, double angle) {
    if (l->is_skin) return throng_torso_point(body, throng_torso_section(body, at), at, angle);
    return (l->is_bottom ? throng_bottom_point : throng_top_point)(l->cut, body, at, angle);
}

static draft_loop torso_ring(const loft *l, double at) {
    uint32_t sides = torso_sides[l->model->level];
    double gain = ring_gain(l, sides), centres[THRONG_BODY_SHAPE_COUNT];
    for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) {
        cross_section section = throng_torso_section(&l->model->bodies[s], fmax(at, AT_GROIN));
        centres[s] = (section.front - section.back) / 2;
    }
    draft_loop ring = {0};
    for (uint32_t k = 0; k < sides; k++) {
        draft_vertex *vertex = throng_draft_vertex(l->draft, &ring);
        double angle = 2 * HALF_TURN * k / sides;
        // A hem rides up on the hips, and is never quite level.
        double sag = at == l->cut->hem ? 7 * cos(2 * angle) + 2.5 * sin(3 * angle + at) : 0;
        for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++) {
            vec3 point = torso_point(l, &l->model->bodies[s], at, angle);
            vertex->at[s] = (vec3){mix(centres[s], point.x, gain), point.y * gain, point.z - sag};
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
    if (l->cut->band > 0 && l->model->level == 0)
        add_torso_ring(l, bottom + l->cut->band, ZONE_TRUNK);
    if (l->cut->band > 0 && l->model->level <= 2) {
        bottom += l->cut->band + BLOUSING;
        add_torso_ring(l, bottom, ZONE_TRUNK);
    }
    for (size_t i = 0; i < COUNT_OF(torso_stations); i++) {
        station s = torso_stations[i];
        // What is sat on needs a ring to go round the buttocks.
        if (s.at == AT_GROIN && bottom < AT_CROTCH) s.last_level++;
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

// Far off, a dark floor to a skirt is all that stops one from seeing through a sitter's lap.
static void close_hem(const loft *l, const draft_loop *edge) {
    draft_loop inside = {0};
    for (uint32_t k = 0; k < edge->count; k++) {
        draft_vertex *vertex = throng_draft_vertex(l->draft, &inside);
        *vertex = l->draft->vertices[edge->vertices[k]];
        vertex->hidden = 1;
    }
    throng_draft_cap(l->draft, &inside, (vec3){0});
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
    return l->bare_arm ? throng_arm_section(body, at) : throng_sleeve_section(l->cut, body, at);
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

// Carries a bare arm on from `from` to the finger tips.
static void loft_bare_arm(loft *l, draft_loop *end, double from, double side) {
    l->bare_arm = true;
    for (size_t i = 0; i < COUNT_OF(arm_stations); i++) {
        station s = arm_stations[i];
        if (l->model->level > s.last_level || s.at <= from) continue;
        // Without a ring on the forearm, all of it would go with the hand.
        l->draft->zone = s.at == AT_WRIST && !l->subdivided ? ZONE_ARMS : s.zone;
        extend_arm(l, end, s.at, side);
    }
    l->draft->zone = ZONE_HANDS;
    close_hand(l, end, side);
}

static void loft_sleeve(loft *l, draft_loop *end, double side) {
    const throng_cut *cut = l->cut;
    bool cuffed = cut->cuff > 0 && l->subdivided;
    double full_to = cut->sleeve - (cuffed ? cut->cuff + BLOUSING : 0);
    l->bare_arm = false;
    for (size_t i = 0; i < COUNT_OF(arm_stations); i++) {
        station s = arm_stations[i];
        // A sleeve with an arm in it needs the arm's rings, to bend as the arm does.
        bool spare = s.at == 200 && cut->sleeve >= AT_WRIST;
        if (l->model->level <= s.last_level && s.at <= full_to - NEAREST_RINGS && !spare)
            extend_arm(l, end, s.at, side);
    }
    if (cuffed) extend_arm(l, end, full_to, side);
    if (cuffed && l->model->level == 0) extend_arm(l, end, cut->sleeve - cut->cuff, side);
    extend_arm(l, end, cut->sleeve, side);
    turn_hem(l, end, 0.6);
}

static void loft_arm(loft *l, double side) {
    bool wrap = l->cut->trim & THRONG_TRIM_WRAP;
    l->draft->flipped = side < 0;
    draft_loop end = armhole(l, side);
    if (l->cut->sleeve == 0 || (wrap && side < 0)) {
        loft_bare_arm(l, &end, 0, side);
    } else {
        loft_sleeve(l, &end, side);
        if (wrap) {
            l->bare_arm = true;
            end = arm_ring(l, end.count, AT_ELBOW, side);
            loft_bare_arm(l, &end, AT_ELBOW + 50, side);
        }
    }
    l->draft->flipped = false;
}

static cross_section trouser_section(const loft *l, const throng_anatomy *body, double at) {
    if (!l->is_skin) return throng_trouser_section(l->cut, body, at);
    cross_section leg = throng_leg_section(body, at);
    // Far off, a bare leg is drawn up to where it is always covered, and must stay inside.
    double kept = l->subdivided || at < 750 ? 1 : 0.25;
    return (cross_section){kept * leg.side, kept * leg.front, kept * leg.back};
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
    bool cuffed = l->cut->cuff > 0 && l->model->level <= 2;
    double full_to = l->cut->hem + (cuffed ? l->cut->cuff + BLOUSING : 0);
    for (size_t i = 0; i < COUNT_OF(leg_stations); i++) {
        station s = leg_stations[i];
        if (l->model->level > s.last_level || s.at < full_to + NEAREST_RINGS) continue;
        l->draft->zone = s.zone;
        extend_leg(l, &end, s.at, side);
    }
    if (cuffed) extend_leg(l, &end, full_to, side);
    if (cuffed && l->subdivided) extend_leg(l, &end, l->cut->hem + l->cut->cuff, side);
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
    if (model->level == 1) return;
    throng_model_head(model, neck);
    throng_model_fingers(model, 1);
    throng_model_fingers(model, -1);
}

static void loft_garment(throng_modeller *model, throng_body_part part) {
    const throng_cut *cut = throng_cut_of(part);
    loft l = start_loft(model, cut);
    l.is_bottom = throng_part_kind_of(part) == THRONG_KIND_BOTTOM;
    loft_torso(&l, cut->legs ? AT_GROIN : cut->hem, l.is_bottom ? AT_TROUSER_TOP : AT_NECK_BASE);
    if (cut->legs) {
        loft_legs(&l);
    } else {
        l.draft->flipped = true;
        turn_hem(&l, &l.rings[0], cut->hem < AT_CROTCH ? 0.9 : 0.25);
        if (!l.subdivided && model->level + 1 < THRONG_LEVEL_COUNT && cut->hem < AT_CROTCH)
            close_hem(&l, &l.rings[0]);
        l.draft->flipped = false;
    }
    if (!l.is_bottom) {
        loft_arm(&l, 1);
        loft_arm(&l, -1);
    }
    if (l.subdivided) throng_draft_subdivide(l.draft, NULL);
    if (l.subdivided) throng_model_folds(model, cut, l.is_bottom);
}

// An extra is laid on its host, which is then taken away.
static void model_extra(throng_modeller *model, throng_body_part part) {
    if (!throng_has_trimmings(part, model->level)) return;
    throng_draft *draft = &model->draft;
    loft_garment(model, throng_host_of(part));
    uint32_t host_faces = draft->face_count;
    throng_model_trimmings(model, part);
    draft->face_count -= host_faces;
    for (uint32_t f = 0; f < draft->face_count; f++) draft->faces[f] = draft->faces[host_faces + f];
}

void throng_model_garment(throng_modeller *model, throng_body_part part) {
    const throng_cut *cut = throng_cut_of(part);
    if (part == THRONG_BOTTOM_NONE) return;
    if (part == THRONG_EXTRA_COLLAR) {
        throng_model_collar(model, cut);
    } else if (throng_host_of(part) != part) {
        model_extra(model, part);
    } else {
        loft_garment(model, part);
        throng_model_trimmings(model, part);
        if (cut->trim & (THRONG_TRIM_STRAPS | THRONG_TRIM_WRAP)) {
            throng_model_fingers(model, 1);
            throng_model_fingers(model, -1);
        }
        // Muscles show only on bare arms, and through what clings.
        if (cut->fullness < 5 || cut->trim & THRONG_TRIM_WRAP) throng_model_limb_relief(model);
        throng_model_collar(model, cut);
    }
}
