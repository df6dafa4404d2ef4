// Where a pose puts the ellipsoids, and the shape that guides the cage. Each ring of that shape is
// a belt round two pulleys, one on each leg, as long as the ring of cloth. If the legs are too far
// apart for that, the garment rides up.
#include "people/cage.h"
#include "people/placement.h"

#define MOST_GATHERED 0.3 // The least share of its length to which a garment rides up.
#define MOST_GIVE 0.6     // The greatest share of its girth by which it stretches.

enum { SPANNING_SWEEPS = 4 };

typedef struct wearer {
    const throng_cage *cage;
    const throng_pose *pose;
    double hip_height, crotch;
    double tucked; // From 0 to 1, as both thighs come level.
    double give;
} wearer;

static vec3 turned(placement joint, vec3 v) {
    return vec3_step(vec3_step(vec3_scale(column(joint, 0), v.x), column(joint, 1), v.y),
                     column(joint, 2), v.z);
}

static vec3 carried(const wearer *w, throng_joint joint, vec3 rest) {
    placement moved = w->pose->joints[joint];
    return vec3_add(column(moved, 3), turned(moved, vec3_sub(rest, w->cage->joints[joint])));
}

// Where a leg takes the point that, at rest, is `out` from its axis at `height`.
static vec3 on_leg(const wearer *w, throng_joint hip, double height, vec3 out) {
    vec3 knee = w->cage->joints[hip + 1], rest = vec3_add((vec3){knee.x, knee.y, height}, out);
    double shin = smooth_ramp(1.15 * knee.z, 0.85 * knee.z, height);
    vec3 point = vec3_mix(carried(w, hip, rest), carried(w, hip + 1, rest), shin);
    if (out.x >= 0) return point;
    // What is behind a folded knee must not pass through the calf.
    placement lower = w->pose->joints[hip + 1];
    double ahead = vec3_dot(vec3_sub(point, column(lower, 3)), column(lower, 0));
    return vec3_step(point, column(lower, 0), fmin(0.9 * out.x - ahead, 0));
}

static vec3 front_of_leg(const wearer *w, throng_joint hip, double height) {
    return vec3_sub(on_leg(w, hip, height, (vec3){1, 0, 0}), on_leg(w, hip, height, (vec3){0}));
}

static vec3 right_to_left(const wearer *w, double height) {
    return vec3_sub(on_leg(w, THRONG_LEFT_HIP, height, (vec3){0}),
                    on_leg(w, THRONG_RIGHT_HIP, height, (vec3){0}));
}

static double leg_radius(const throng_cage *cage, double height) {
    for (uint32_t i = 0; i < cage->solid_count; i++) {
        const throng_ellipsoid *solid = &cage->solids[i];
        if (cage->solid_joints[i] == THRONG_HIPS || solid->ends[1].z > height) continue;
        vec3 radii = vec3_mix(solid->radii[0], solid->radii[1],
                              ramp(solid->ends[0].z, solid->ends[1].z, height));
        return (radii.x + radii.y) / 2;
    }
    return 0;
}

static double gathered(const wearer *w, double height, double share) {
    return height < w->crotch ? mix(w->crotch, height, share) : height;
}

// By how many metres the tightest ring is too short, with the garment at `share` of its length.
static double shortfall(const wearer *w, double share) {
    double most = -1;
    for (int r = CAGE_RINGS / 2; r < CAGE_RINGS; r++) {
        const struct cage_ring *ring = &w->cage->rings[r];
        double height = gathered(w, ring->height, share);
        most = fmax(most, 2 * vec3_length(right_to_left(w, height)) +
                              2 * HALF_TURN * leg_radius(w->cage, height) - w->give * ring->girth);
    }
    return most;
}

// Counting the lengths that fit, each softly, gives an answer that is smooth in the pose.
static double length_that_fits(const wearer *w) {
    enum { TRIES = 8 };
    double share = MOST_GATHERED, stride = (1 - MOST_GATHERED) / TRIES;
    for (int i = 1; i <= TRIES; i++)
        share += stride * ramp(0.04, -0.1, shortfall(w, MOST_GATHERED + i * stride));
    return share;
}

// A heel that is kicked up would catch in a hem at the ankle, so that is hitched clear of it.
static double length_above_heels(const wearer *w) {
    const float(*joints)[3][4] = w->pose->joints;
    double straight =
        fmin(vec3_dot(column(joints[THRONG_LEFT_HIP], 2), column(joints[THRONG_LEFT_KNEE], 2)),
             vec3_dot(column(joints[THRONG_RIGHT_HIP], 2), column(joints[THRONG_RIGHT_KNEE], 2)));
    double lowest = 0.5 * w->cage->joints[THRONG_LEFT_KNEE].z,
           hem = w->cage->rings[CAGE_RINGS - 1].height;
    double kicked = smooth_ramp(0.6, 0, straight) * (1 - w->tucked);
    return hem < lowest ? mix(1, ramp(w->crotch, hem, lowest), kicked) : 1;
}

// Knees that are wide apart would hitch a skirt up to the crotch, so it stretches instead.
static double give_for(const throng_cage *cage, const throng_pose *pose) {
    vec3 apart = vec3_sub(column(pose->joints[THRONG_LEFT_KNEE], 3),
                          column(pose->joints[THRONG_RIGHT_KNEE], 3));
    double usual = 2.5 * cage->joints[THRONG_LEFT_KNEE].y;
    double beyond = vec3_dot(apart, column(pose->joints[THRONG_HIPS], 1)) - usual;
    return 1 + fmin(1.8 * fmax(beyond, 0) / cage->rings[CAGE_RINGS - 1].girth, MOST_GIVE);
}

typedef struct belt {
    double bearing; // Of the left pulley from the right, anticlockwise from the front.
    double span, radius;
} belt;

static belt belt_of(double bearing, double span, double girth, double least_radius) {
    return (belt){bearing, span, fmax((girth - 2 * span) / (2 * HALF_TURN), least_radius)};
}

// The way out of a belt, `arc` of the way round from the front, and the left pulley's share of it.
static vec3 out_of_belt(belt b, double arc, double *left) {
    double turns = remainder(arc - b.bearing / (2 * HALF_TURN), 1), bend = HALF_TURN / 2 * b.radius;
    double along = fabs(turns) * (4 * bend + 2 * b.span);
    *left = ramp(bend + b.span, bend, along);
    double angle = b.bearing + copysign((along - (1 - *left) * b.span) / b.radius, turns);
    return (vec3){b.radius * cos(angle), b.radius * sin(angle), 0};
}

// Cloth stands away from an upright leg. It lies on a level thigh and droops from its sides, and
// whoever sits down smooths it under them.
static vec3 fallen(const wearer *w, throng_joint hip, double height, vec3 out) {
    double free = smooth_ramp(w->hip_height, 0.75 * w->hip_height, height);
    double level = free * smooth_ramp(0.35, 0.95, w->pose->joints[hip][2][0]);
    double tucked = free * w->tucked;
    double radius = leg_radius(w->cage, height) + 0.012, aside = fmax(fabs(out.y) - radius, 0);
    double on_thigh = ramp(0.85, 1.1, height / w->cage->joints[hip + 1].z);
    if (out.x > radius) out.x -= 0.8 * level * (out.x - radius);
    if (out.x < -radius) out.x -= mix(0.3, 0.55, on_thigh) * tucked * (out.x + radius);
    if (out.x > -radius) out.x -= tucked * on_thigh * fmin(0.5 * aside, out.x + radius);
    out.y -= copysign(mix(0.25, 0.45, on_thigh) * tucked * aside, out.y);
    return out;
}

static void guide_ring(const wearer *w, int r, double share, cage_stance *stance) {
    const throng_cage *cage = w->cage;
    const struct cage_ring *ring = &cage->rings[r];
    double height = gathered(w, ring->height, share);
    vec3 left_knee = cage->joints[THRONG_LEFT_KNEE], apart = right_to_left(w, height);
    vec3 leftwards = column(w->pose->joints[THRONG_HIPS], 1);
    vec3 forwards = vec3_unit(vec3_add(front_of_leg(w, THRONG_LEFT_HIP, height),
                                       front_of_leg(w, THRONG_RIGHT_HIP, height)));
    double bearing =
        atan2(fmax(vec3_dot(apart, leftwards), left_knee.y), vec3_dot(apart, forwards));
    belt at_rest =
        belt_of(HALF_TURN / 2, 2 * left_knee.y, ring->girth, leg_radius(cage, ring->height));
    belt posed =
        belt_of(bearing, fmax(vec3_length(apart), 1e-3), ring->girth, leg_radius(cage, height));
    double swung =
        r == 0 ? 0 : smooth_ramp(1.06 * w->hip_height, 0.84 * w->hip_height, ring->height);
    for (int c = 0; c < CAGE_COLUMNS; c++) {
        vec3 rest = cage->rest[r * CAGE_COLUMNS + c];
        double left;
        vec3 plain = out_of_belt(at_rest, ring->arcs[c], &left);
        plain = vec3_add(plain, (vec3){left_knee.x, (2 * left - 1) * left_knee.y, ring->height});
        // The garment keeps whatever sets it apart from a plain belt.
        vec3 out = vec3_add(out_of_belt(posed, ring->arcs[c], &left), vec3_sub(rest, plain));
        vec3 round_legs = vec3_mix(
            on_leg(w, THRONG_RIGHT_HIP, height, fallen(w, THRONG_RIGHT_HIP, height, out)),
            on_leg(w, THRONG_LEFT_HIP, height, fallen(w, THRONG_LEFT_HIP, height, out)), left);
        stance->guides[r * CAGE_COLUMNS + c] =
            vec3_mix(carried(w, THRONG_HIPS, rest), round_legs, swung);
    }
    // No mass can then reach the middle of a leg, and be pushed out on the wrong side of it.
    stance->leashes[r] = fmin(0.3 * (cage->rings[0].height - ring->height), 0.33 * posed.radius);
}

// Cloth spans the hollow behind a knee, and the one in front of a raised thigh.
static void span_hollows(vec3 *guides) {
    for (int sweep = 0; sweep < SPANNING_SWEEPS; sweep++)
        for (int i = CAGE_COLUMNS; i < CAGE_MASSES - CAGE_COLUMNS; i++) {
            int first = i - i % CAGE_COLUMNS;
            vec3 round = vec3_sub(guides[first + (i + 1) % CAGE_COLUMNS],
                                  guides[first + (i + CAGE_COLUMNS - 1) % CAGE_COLUMNS]);
            vec3 above = guides[i - CAGE_COLUMNS], below = guides[i + CAGE_COLUMNS];
            vec3 out = vec3_unit(vec3_cross(round, vec3_sub(above, below)));
            double depth = vec3_dot(vec3_sub(vec3_mix(above, below, 0.5), guides[i]), out);
            if (depth > 0) guides[i] = vec3_step(guides[i], out, depth);
        }
}

void throng_cage_stance(const throng_cage *cage, const throng_pose *pose, cage_stance *out) {
    double hip_height = cage->joints[THRONG_LEFT_HIP].z;
    const float(*joints)[3][4] = pose->joints;
    double level = fminf(joints[THRONG_LEFT_HIP][2][0], joints[THRONG_RIGHT_HIP][2][0]);
    const wearer w = {cage,
                      pose,
                      hip_height,
                      0.9 * hip_height,
                      smooth_ramp(0.35, 0.8, level),
                      give_for(cage, pose)};
    out->give = w.give;
    double share = fmin(length_that_fits(&w), length_above_heels(&w));
    for (int r = 0; r < CAGE_RINGS; r++) guide_ring(&w, r, share, out);
    span_hollows(out->guides);
    double ankle = fminf(joints[THRONG_LEFT_ANKLE][2][3], joints[THRONG_RIGHT_ANKLE][2][3]);
    // Somebody who crouches gathers a long hem off the ground.
    for (int i = CAGE_MASSES / 2; i < CAGE_MASSES; i++)
        out->guides[i].z += w.tucked * fmax(ankle - out->guides[i].z, 0);
    throng_cage_support(cage, out->guides + CAGE_COLUMNS, CAGE_MASSES - CAGE_COLUMNS);
    for (uint32_t i = 0; i < cage->solid_count; i++) {
        throng_joint joint = cage->solid_joints[i];
        throng_ellipsoid *solid = &out->solids[i];
        *solid = cage->solids[i];
        for (int e = 0; e < 2; e++) solid->ends[e] = carried(&w, joint, solid->ends[e]);
        double lag = cage->solid_lags[i];
        solid->ends[0] =
            vec3_mix(solid->ends[0], carried(&w, THRONG_HIPS, cage->solids[i].ends[0]), lag);
        for (int a = 0; a < 3; a++)
            solid->axes[a] = vec3_unit(vec3_mix(column(pose->joints[joint], a),
                                                column(pose->joints[THRONG_HIPS], a), lag / 2));
    }
}
