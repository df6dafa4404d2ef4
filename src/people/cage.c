// The cage's motion. A weak spring draws each mass towards its guide, which stands for the
// stiffness of cloth, and brings back any that a fast leg has passed through.
#include "people/cage.h"

#include <string.h>

#define STEP (1.0 / 60) // Seconds, at most.
#define WEIGHT 6.0      // Metres a second squared: gravity, less what stiffness bears.
#define STIFFNESS 90.0  // Of the spring to the guide, for a unit mass.
#define DAMPING 5.0     // Of motion against the guide, each second.
#define DRAG 1.1        // Of motion through the air, each second.
#define MARGIN 0.008    // Metres. The cloth between the masses has to clear the legs too.

enum { ROUNDS = 3, SWEEPS = 2, SETTLING_STEPS = 14 };

static void string_ring(throng_cage *cage, int r) {
    struct cage_ring *ring = &cage->rings[r];
    const vec3 *rest = &cage->rest[r * CAGE_COLUMNS];
    ring->height = ring->girth = 0;
    for (int c = 0; c < CAGE_COLUMNS; c++) {
        int here = r * CAGE_COLUMNS + c, next = (c + 1) % CAGE_COLUMNS;
        float across = (float)vec3_length(vec3_sub(rest[next], rest[c]));
        ring->arcs[c] = ring->girth;
        ring->girth += across;
        ring->height += rest[c].z / CAGE_COLUMNS;
        if (r == 0) continue;
        float down = (float)vec3_length(vec3_sub(rest[c], rest[c - CAGE_COLUMNS]));
        // What is above takes less of a correction, so that weight reaches the pins in one sweep.
        float above = r == 1 ? 0 : 0.3F;
        throng_spring *springs = &cage->springs[2 * (r - 1) * CAGE_COLUMNS];
        springs[c] =
            (throng_spring){{here - CAGE_COLUMNS, here}, 0.45F * down, down, {above, 1 - above}};
        springs[CAGE_COLUMNS + c] = (throng_spring){
            {here, r * CAGE_COLUMNS + next}, 0.75F * across, 1.01F * across, {0.5F, 0.5F}};
    }
    for (int c = 0; c < CAGE_COLUMNS; c++) ring->arcs[c] /= ring->girth;
}

void throng_cage_support(const throng_cage *cage, vec3 *points, uint32_t count) {
    if (cage->has_seat) throng_seat_repel(&cage->seat, MARGIN, points, count);
}

static void constrain(throng_cage *cage, const cage_stance *stance) {
    for (int round = 0; round < ROUNDS; round++) {
        for (int sweep = 0; sweep < SWEEPS; sweep++)
            // Runs of springs go down to a ring and round it in turn.
            for (int run = 0; run < CAGE_SPRINGS / CAGE_COLUMNS; run++)
                throng_springs_satisfy(&cage->springs[run * CAGE_COLUMNS], CAGE_COLUMNS,
                                       run % 2 ? stance->give : 1, cage->masses);
        // The body has the last word, since it hides what it presses into the seat.
        throng_cage_support(cage, cage->masses + CAGE_COLUMNS, CAGE_MASSES - CAGE_COLUMNS);
        for (uint32_t i = 0; i < cage->solid_count; i++)
            throng_ellipsoid_repel(&stance->solids[i], MARGIN, cage->masses + CAGE_COLUMNS,
                                   CAGE_MASSES - CAGE_COLUMNS);
    }
}

// The feet move at `velocity`, and the stance from the cage's own to `next`.
static void step(throng_cage *cage, const cage_stance *next, vec3 velocity, double seconds) {
    vec3 before[CAGE_MASSES];
    memcpy(before, cage->masses, sizeof before);
    memcpy(cage->masses, next->guides, CAGE_COLUMNS * sizeof(vec3));
    for (int i = CAGE_COLUMNS; i < CAGE_MASSES; i++) {
        vec3 was = cage->stance.guides[i], own = cage->velocities[i];
        vec3 guided = vec3_step(velocity, vec3_sub(next->guides[i], was), 1 / seconds);
        vec3 force = vec3_step((vec3){0, 0, -WEIGHT}, vec3_sub(was, before[i]), STIFFNESS);
        force = vec3_step(vec3_step(force, vec3_sub(guided, own), DAMPING), own, -DRAG);
        vec3 moved =
            vec3_step(before[i], vec3_sub(vec3_step(own, force, seconds), velocity), seconds);
        vec3 astray = vec3_sub(moved, next->guides[i]);
        double freedom = next->leashes[i / CAGE_COLUMNS];
        double distance = vec3_length(astray);
        cage->masses[i] =
            distance > freedom ? vec3_step(next->guides[i], astray, freedom / distance) : moved;
    }
    constrain(cage, next);
    for (int i = 0; i < CAGE_MASSES; i++)
        cage->velocities[i] =
            vec3_step(velocity, vec3_sub(cage->masses[i], before[i]), 1 / seconds);
    cage->stance = *next;
}

void throng_cage_settle(throng_cage *cage, const throng_pose *pose, vec3 velocity) {
    for (int r = 0; r < CAGE_RINGS; r++) string_ring(cage, r);
    cage_stance stance = {0};
    throng_cage_stance(cage, pose, &stance);
    cage->stance = stance;
    memcpy(cage->masses, stance.guides, sizeof cage->masses);
    for (int s = 0; s <= SETTLING_STEPS; s++) {
        // Long steps from rest reach the balance without swinging through it.
        for (int i = 0; i < CAGE_MASSES; i++) cage->velocities[i] = velocity;
        if (s < SETTLING_STEPS) step(cage, &stance, velocity, s < SETTLING_STEPS - 4 ? 0.04 : STEP);
    }
}

static void move_towards(cage_stance *stance, const cage_stance *goal, double share) {
    stance->give = mix(stance->give, goal->give, share);
    for (int i = 0; i < CAGE_MASSES; i++)
        stance->guides[i] = vec3_mix(stance->guides[i], goal->guides[i], share);
    for (int r = 0; r < CAGE_RINGS; r++)
        stance->leashes[r] = mix(stance->leashes[r], goal->leashes[r], share);
    for (int i = 0; i < CAGE_MOST_SOLIDS; i++) {
        throng_ellipsoid *solid = &stance->solids[i];
        for (int e = 0; e < 2; e++)
            solid->ends[e] = vec3_mix(solid->ends[e], goal->solids[i].ends[e], share);
        for (int a = 0; a < 3; a++)
            solid->axes[a] = vec3_unit(vec3_mix(solid->axes[a], goal->solids[i].axes[a], share));
    }
}

void throng_cage_advance(throng_cage *cage, const throng_pose *pose, vec3 shift, double seconds) {
    cage_stance goal = {0}, next = cage->stance;
    throng_cage_stance(cage, pose, &goal);
    int steps = (int)ceil(0.999 * seconds / STEP);
    for (int left = steps; left > 0; left--) {
        move_towards(&next, &goal, 1.0 / left);
        step(cage, &next, vec3_scale(shift, 1 / seconds), seconds / steps);
    }
}
