// Cloth starts as a cone round the body, as wide as it was drawn, and falls into folds.
#include "people/drape.h"

#include "base/error.h"
#include "base/memory.h"
#include "people/springs.h"

#define EASE 17.0 // Millimetres from the skin, which clears a shirt and trousers.
#define FALL                                                                                       \
    2.5 // Millimetres a step. With no momentum, a seam that pulls tight cannot fling cloth.
#define STIFFNESS 0.75F // Two threads in line cannot bend to less than this share of their span.
#define BIAS 1.12F      // How far a diagonal of the weave stretches.
#define ALLOWANCE 70.0  // Millimetres of cloth that a seam may let out, to reach its partner.
#define FOLDS 9         // Round the torso. A ripple to start from gives all bodies the same ones.

enum { STEPS = 60, SWEEPS = 2, MOST_SOLIDS = 18 };

typedef struct draper {
    const throng_sewing *sewing;
    vec3 flat[PATTERN_NODES];   // Each node of the cone.
    vec3 fitted[PATTERN_NODES]; // The same without its fullness.
    bool held[PATTERN_NODES];
    // The masses are numbered afresh, those that move first, so that they can be solved together.
    uint16_t numbers[PATTERN_NODES];
    uint32_t count, free_count, free_on_torso;
    vec3 masses[PATTERN_NODES];
    throng_spring springs[5 * PATTERN_NODES];
    uint32_t spring_count;
    struct limb {
        throng_ellipsoid solids[MOST_SOLIDS];
        uint32_t count;
    } torso, arms;
} draper;

// Cloth that is sewn to a sleeve is held in place by the arm.
static void number_masses(draper *d) {
    const pattern_node *nodes = d->sewing->nodes;
    for (int i = 0; i < PATTERN_NODES; i++)
        d->held[nodes[i].mass] |=
            nodes[i].held || (pattern_panel(i) != pattern_panel(nodes[i].mass));
    for (int held = 0; held < 2; held++) {
        d->free_count = d->count;
        for (int i = 0; i < PATTERN_NODES; i++)
            if (nodes[i].used && nodes[i].mass == i && d->held[i] == held) {
                d->numbers[i] = (uint16_t)d->count++;
                d->free_on_torso += !held && pattern_panel(i) == 0;
            }
    }
    for (int i = 0; i < PATTERN_NODES; i++) d->numbers[i] = d->numbers[nodes[i].mass];
}

static double ease_at(throng_chart_spot spot) {
    return spot.chart == THRONG_CHART_TORSO ? mix(EASE, 11, ramp(1400, 1500, spot.at)) : 0.7 * EASE;
}

// The top of a sleeve rises over the shoulder.
static vec3 sleeve_head(throng_chart_spot spot) {
    double side = spot.chart == THRONG_CHART_LEFT_ARM ? 1 : -1;
    double rise = square(ramp(150, 45, spot.at)) * (0.5 + 0.5 * side * sin(spot.angle));
    return (vec3){0, -22 * side * rise, 10 * rise};
}

static void lay_out(draper *d, const throng_anatomy *body) {
    uint8_t sewn[PATTERN_NODES] = {0}, panels[PATTERN_NODES] = {0};
    for (int i = 0; i < PATTERN_NODES; i++) {
        const pattern_node *node = &d->sewing->nodes[i];
        if (!node->used) continue;
        throng_chart_spot spot = node->spot;
        bool torso = spot.chart == THRONG_CHART_TORSO;
        cross_section s = torso ? throng_torso_section(body, fmax(spot.at, AT_SEAT))
                                : throng_arm_section(body, spot.at);
        double extra = (node->fullness - 1) * ((s.front + s.back) / 4 + s.side / 2 + EASE);
        double ripple = 0.8 + 0.4 * cos((torso ? FOLDS : 3) * spot.angle + sin(2 * spot.angle));
        d->fitted[i] = throng_chart_point(body, spot, ease_at(spot));
        if (!torso) d->fitted[i] = vec3_add(d->fitted[i], sleeve_head(spot));
        if (torso)
            d->fitted[i].z += 0.7 * ease_at(spot) * ramp(AT_ARMPIT, AT_SHOULDER_TOP, spot.at);
        vec3 out = vec3_sub(throng_chart_point(body, spot, EASE + extra * ripple),
                            throng_chart_point(body, spot, EASE));
        d->flat[i] = vec3_add(d->fitted[i], out);
        // Nodes that are sewn together meet half way, and their springs draw the cloth after them.
        uint16_t n = d->numbers[i];
        // An armhole reaches out to its sleeve, or the seam would sink into the shoulder.
        if (pattern_panel(i) != panels[n]) sewn[n] = 0;
        panels[n] = (uint8_t)pattern_panel(i);
        if (sewn[n] < UINT8_MAX) sewn[n]++;
        d->masses[n] =
            vec3_mix(d->masses[n], d->held[node->mass] ? d->fitted[i] : d->flat[i], 1.0 / sewn[n]);
    }
}

static void add_spring(draper *d, int from, int to, float shortest, float longest) {
    uint16_t a = d->numbers[from], b = d->numbers[to];
    if (a == b || (a >= d->free_count && b >= d->free_count)) return;
    bool level = pattern_row(from) == pattern_row(to);
    const vec3 *places = pattern_column(from) == pattern_column(to) ? d->fitted : d->flat;
    float length = (float)vec3_length(vec3_sub(places[from], places[to]));
    double drawn_out = vec3_length(vec3_sub(d->masses[a], d->masses[b])) -
                       vec3_length(vec3_sub(d->flat[from], d->flat[to]));
    // As in the cage, what is above gives less.
    float share = a >= d->free_count ? 0 : b >= d->free_count ? 1 : level ? 0.5F : 0.15F;
    d->springs[d->spring_count++] =
        (throng_spring){{a, b},
                        drawn_out < -1 ? 0 : shortest * length,
                        longest * length + (float)fmin(fmax(drawn_out, 0), ALLOWANCE),
                        {share, 1 - share}};
}

static void string(draper *d) {
    enum { BELOW = PATTERN_COLUMNS + 1 };
    d->spring_count = 0;
    for (int i = 0; i < PATTERN_NODES; i++) {
        bool across = throng_sewing_joins(d->sewing, i, false);
        if (across) add_spring(d, i, i + 1, 0.95F, 1);
        if (across && throng_sewing_joins(d->sewing, i + 1, false))
            add_spring(d, i, i + 2, STIFFNESS, 1);
        if (throng_sewing_joins(d->sewing, i, true)) add_spring(d, i, i + BELOW, 0, 1);
        if (!d->sewing->nodes[i].starts_cell) continue;
        add_spring(d, i, i + BELOW + 1, 0, BIAS);
        add_spring(d, i + 1, i + BELOW, 0, BIAS);
    }
}

static void add_pair(struct limb *limb, throng_ellipsoid solid) {
    limb->solids[limb->count++] = solid;
    for (int e = 0; e < 2; e++) solid.ends[e].y *= -1;
    limb->solids[limb->count++] = solid;
}

// A torso is squarer than an ellipse, so each length of it is two ellipsoids side by side. Below
// the seat they go straight down, and leave room for the legs to move.
static void add_torso(draper *d, const throng_anatomy *body) {
    static const double stations[] = {1450, 1390, 1325, 1265, 1170, 1070, 1000, AT_SEAT, 700, 60};
    for (size_t i = 0; i + 1 < COUNT_OF(stations); i++) {
        throng_ellipsoid solid = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        for (size_t e = 0; e < 2; e++) {
            double at = stations[i + e];
            cross_section s = throng_torso_section(body, fmax(at, AT_SEAT));
            solid.ends[e] =
                (vec3){(s.front - s.back) / 2, 0.22 * s.side, throng_anatomy_height(body, at)};
            solid.radii[e] = (vec3){0.515 * (s.front + s.back), 0.79 * s.side, 1};
        }
        add_pair(&d->torso, solid);
    }
}

static void add_arms(draper *d, const throng_anatomy *body) {
    static const double stations[] = {20, 200, AT_ELBOW, 370, AT_WRIST};
    for (size_t i = 0; i + 1 < COUNT_OF(stations); i++) {
        throng_ellipsoid solid = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        for (size_t e = 0; e < 2; e++) {
            cross_section s = throng_arm_section(body, stations[i + e]);
            double radius = fmax(s.side, fmax(s.front, s.back)) - 0.2 * EASE;
            solid.ends[e] = throng_anatomy_arm_axis(body, stations[i + e]);
            solid.radii[e] = (vec3){radius, radius, radius};
        }
        add_pair(&d->arms, solid);
    }
}

// Cloth that hangs has no creases across it.
static void straighten(draper *d) {
    enum { BELOW = PATTERN_COLUMNS + 1 };
    for (int i = BELOW; i < PATTERN_NODES; i++) {
        if (d->numbers[i] >= d->free_count || !throng_sewing_joins(d->sewing, i, true) ||
            !throng_sewing_joins(d->sewing, i - BELOW, true))
            continue;
        vec3 *mass = &d->masses[d->numbers[i]];
        vec3 between =
            vec3_mix(d->masses[d->numbers[i - BELOW]], d->masses[d->numbers[i + BELOW]], 0.5);
        *mass = vec3_mix(*mass, (vec3){between.x, between.y, mass->z}, 0.5);
    }
}

// Under the arms there is no room for both layers, so each panel minds only its own limb.
static void fall(draper *d) {
    for (int step = 0; step < STEPS; step++) {
        // Easing off lets the springs come back to their lengths.
        double drop = FALL * ramp(STEPS, 0.7 * STEPS, step);
        for (uint32_t i = 0; i < d->free_count; i++) d->masses[i].z -= drop;
        if (step % 2) straighten(d);
        for (int sweep = 0; sweep < SWEEPS; sweep++)
            throng_springs_satisfy(d->springs, d->spring_count, 1, d->masses);
        for (uint32_t i = 0; i < d->torso.count; i++)
            throng_ellipsoid_repel(&d->torso.solids[i], EASE, d->masses, d->free_on_torso);
        for (uint32_t i = 0; i < d->arms.count; i++)
            throng_ellipsoid_repel(&d->arms.solids[i], EASE, d->masses + d->free_on_torso,
                                   d->free_count - d->free_on_torso);
    }
}

static void drape_shape(draper *d, const throng_anatomy *body, vec3 *out) {
    lay_out(d, body);
    string(d);
    d->torso.count = d->arms.count = 0;
    add_arms(d, body);
    add_torso(d, body);
    fall(d);
    for (int i = 0; i < PATTERN_NODES; i++) out[i] = d->masses[d->numbers[i]];
}

throng_status throng_drape_create(const throng_texture *mask, const throng_anatomy *bodies,
                                  throng_drape **out, throng_error *err) {
    throng_drape *drape = throng_allocate(NULL, 1, sizeof *drape);
    draper *d = throng_allocate(NULL, 1, sizeof *d);
    throng_status status =
        drape && d ? throng_sewing_read(mask, NULL, &drape->sewing, err) : throng_fail_memory(err);
    if (status == THRONG_OK) {
        d->sewing = &drape->sewing;
        number_masses(d);
        for (int s = 0; s < THRONG_BODY_SHAPE_COUNT; s++)
            drape_shape(d, &bodies[s], drape->masses[s]);
    }
    throng_release(NULL, d);
    if (status != THRONG_OK) throng_release(NULL, drape);
    *out = status == THRONG_OK ? drape : NULL;
    return status;
}
