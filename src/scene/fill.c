// There are three ways, each for a denser crowd than the last:
//
//   1. Darts: random spots, thrown again where they are taken. They jam with 55% of the ground
//      covered, and slow down well before.
//   2. A lattice: row by row, each body takes the first spot where it fits with a gap around it.
//      The gap is widened until the crowd fills the start, and then spent on jitter.
//   3. The same, with each person's own radius.
//
// The first two leave room for a crowd's widest body at every spot, so its spots can afterwards be
// numbered along a curve. In the third, radius follows from the number, so the rows are the curve.
//
// Darts land a group at a time. On a lattice, those next to each other on the curve are near
// enough.
#include "scene/fill.h"

#include <math.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "scene/curve.h"

typedef struct filler {
    throng_fill job;
    uint32_t *turns; // For each person in turn, their tenant.
    uint32_t discs_before;
    bool own_radii;
} filler;

// Where each use of a person's stream starts.
enum { SHUFFLE_DRAW, JITTER_DRAW, FIRST_DART_DRAW };

static uint64_t draw(const filler *f, uint32_t turn, uint32_t index) {
    uint32_t serial = f->job.tenants[0].crowd->first_serial + f->job.tenants[0].first;
    return throng_random(f->job.seed + throng_mix(serial), THRONG_STREAM_SPAWN, turn, index);
}

// Crowds that share a start take turns at random, so that they mingle.
static void shuffle_turns(filler *f) {
    uint32_t turn = 0;
    for (uint32_t tenant = 0; tenant < f->job.tenant_count; tenant++)
        for (uint32_t i = 0; i < f->job.tenants[tenant].count; i++, turn++) {
            uint32_t other = tenant ? (uint32_t)(draw(f, turn, SHUFFLE_DRAW) % (turn + 1)) : turn;
            f->turns[turn] = f->turns[other];
            f->turns[other] = tenant;
        }
}

static void start_over(filler *f) {
    throng_discs_keep(f->job.ground.discs, f->discs_before);
    for (uint32_t i = 0; i < f->job.tenant_count; i++)
        f->job.tenants[i].placed = f->job.tenants[i].turns_taken = 0;
}

static uint32_t next_of(const throng_tenant *tenant) { return tenant->first + tenant->placed; }

static double radius_in_turn(const filler *f, uint32_t turn) {
    const throng_tenant *tenant = &f->job.tenants[f->turns[turn]];
    return f->own_radii ? throng_crowd_radius(tenant->crowd, f->job.seed, next_of(tenant))
                        : tenant->widest;
}

static double room_in_turn(const filler *f, uint32_t turn, double radius) {
    return throng_crowd_room(f->job.tenants[f->turns[turn]].crowd, radius);
}

static void place(filler *f, uint32_t turn, throng_point spot, double radius) {
    throng_tenant *tenant = &f->job.tenants[f->turns[turn]];
    tenant->spots[tenant->placed++] = spot;
    throng_discs_add(f->job.ground.discs, f->job.ground.storey, spot,
                     room_in_turn(f, turn, radius));
}

// The share of the start that the widest bodies would cover, with `gap` between them.
static double coverage(const filler *f, double gap) {
    double covered = 0;
    for (uint32_t i = 0; i < f->job.tenant_count; i++) {
        double radius =
            throng_crowd_room(f->job.tenants[i].crowd, f->job.tenants[i].widest) + gap / 2;
        covered += f->job.tenants[i].count * 3.14159 * radius * radius;
    }
    return covered / (f->job.ground.start->length * f->job.ground.start->pitch);
}

// ---- Darts ----

static bool is_grouped(const throng_tenant *tenant) { return tenant->crowd->largest_group > 1; }

// Places the tenant's next person, with the rest of their group.
static bool throw_group(filler *f, uint32_t turn, throng_tenant *tenant, double comfort) {
    enum { PATIENCE = 4000 };
    const throng_vacancy *ground = &f->job.ground;
    throng_crowd *crowd = tenant->crowd;
    uint32_t first_disc = ground->discs->count;
    double radius = is_grouped(tenant) ? throng_crowd_radius(crowd, f->job.seed, next_of(tenant))
                                       : tenant->widest;
    double room = throng_crowd_room(crowd, radius);
    for (uint32_t dart = 0; dart < PATIENCE; dart++) {
        uint64_t bits = draw(f, turn, FIRST_DART_DRAW + dart);
        throng_point spot = throng_spans_pick(ground->start, bits);
        if (!throng_vacancy_is_empty(ground, spot,
                                     room + (dart < 32 ? comfort : THRONG_LEAST_GAP)) ||
            !throng_vacancy_admits(ground, spot, radius))
            continue;
        throng_discs_add(ground->discs, ground->storey, spot, room);
        if (!throng_vacancy_gather(ground, crowd, f->job.seed, next_of(tenant), bits)) continue;
        for (uint32_t i = first_disc; i < ground->discs->count; i++)
            tenant->spots[tenant->placed++] = ground->discs->items[i].centre;
        return true;
    }
    return false;
}

static bool throw_darts(filler *f) {
    if (coverage(f, THRONG_LEAST_GAP) > 0.42) return false;
    double comfort = 0.4; // Strangers stand apart where there is room to.
    while (comfort > 0.01 && coverage(f, comfort) > 0.25) comfort *= 0.8;
    start_over(f);
    for (uint32_t turn = 0; turn < f->job.people; turn++) {
        throng_tenant *tenant = &f->job.tenants[f->turns[turn]];
        if (tenant->turns_taken++ == tenant->placed && !throw_group(f, turn, tenant, comfort))
            return false;
    }
    return true;
}

// ---- The lattice ----

// How far east to look next if a body does not fit here, or 0 if it does.
static double step_to_room(const filler *f, throng_point spot, double radius, double reach) {
    const throng_disc *other =
        throng_discs_hit(f->job.ground.discs, f->job.ground.storey, spot, reach);
    if (other) {
        double apart = reach + other->radius, dy = other->centre.y - spot.y;
        return other->centre.x - spot.x + sqrt(apart * apart - dy * dy) + 1e-4;
    }
    double lack = radius - throng_vacancy_clearance(&f->job.ground, spot, radius);
    return lack > THRONG_WALL_SLACK ? fmax(lack, radius / 20) : 0;
}

// Returns how many it placed. `*used` is the share of the start that they all take, or would.
static uint32_t pack(filler *f, double gap, double *used) {
    const throng_spans *start = f->job.ground.start;
    start_over(f);
    uint32_t turn = 0;
    double radius = radius_in_turn(f, turn);
    for (const throng_span *span = start->items; span < start->items + start->count; span++) {
        throng_point spot = {fmin(span->x0 + 0.001, (span->x0 + span->x1) / 2), span->y};
        while (spot.x <= span->x1) {
            double step = step_to_room(f, spot, radius, room_in_turn(f, turn, radius) + gap);
            spot.x += step;
            if (step > 0) continue;
            place(f, turn, spot, radius);
            if (++turn == f->job.people) {
                *used = (span->before + (spot.x - span->x0)) / start->length;
                return turn;
            }
            radius = radius_in_turn(f, turn);
        }
    }
    *used = f->job.people / (turn + 0.5);
    return turn;
}

// Packs with about the widest gap that holds everybody, and returns it. `used` is from the
// tightest.
static double pack_loosely(filler *f, double used) {
    double width = 2 * throng_crowd_room(f->job.tenants[0].crowd, f->job.tenants[0].widest);
    double fits = THRONG_LEAST_GAP, fails = 1, tried = fits;
    for (int pass = 0; pass < 8 && (tried != fits || used < 0.97); pass++) {
        double guess = (width + tried) * sqrt(0.985 / fmax(used, 1e-3)) - width;
        tried = guess > fits && guess < fails ? guess : (fits + fails) / 2;
        if (pack(f, tried, &used) == f->job.people) fits = tried;
        else fails = tried;
    }
    if (tried != fits) pack(f, fits, &used);
    return fits;
}

// Nobody moves by more than half the gap, so nobody meets anybody.
static void jitter(filler *f, double gap) {
    double most = (gap - THRONG_LEAST_GAP) * 0.35; // On each axis: just under 1 / sqrt(8).
    const throng_disc *placed = f->job.ground.discs->items + f->discs_before;
    for (uint32_t i = 0; i < f->job.tenant_count; i++) f->job.tenants[i].placed = 0;
    for (uint32_t turn = 0; turn < f->job.people; turn++) {
        throng_tenant *tenant = &f->job.tenants[f->turns[turn]];
        throng_point *spot = &tenant->spots[tenant->placed++];
        uint64_t bits = draw(f, turn, JITTER_DRAW);
        throng_point moved = {spot->x + most * (2 * throng_uniform(bits) - 1),
                              spot->y + most * (2 * throng_uniform(throng_mix(bits)) - 1)};
        if (throng_vacancy_admits(&f->job.ground, moved, placed[turn].radius)) *spot = moved;
    }
}

static uint32_t lay_lattice(filler *f) {
    double used;
    uint32_t fit = pack(f, THRONG_LEAST_GAP, &used);
    if (fit == f->job.people) jitter(f, pack_loosely(f, used));
    return fit;
}

// ---- Choosing ----

static bool radii_vary(const throng_fill *job) {
    for (uint32_t i = 0; i < job->tenant_count; i++)
        if (throng_crowd_radii_vary(job->tenants[i].crowd)) return true;
    return false;
}

throng_status throng_fill_start(const throng_fill *fill, uint32_t *fit, throng_error *err) {
    filler f = {.job = *fill, .discs_before = fill->ground.discs->count};
    f.turns = throng_allocate(NULL, fill->people, sizeof *f.turns);
    if (!f.turns) return throng_fail_memory(err);
    shuffle_turns(&f);
    bool thrown = throw_darts(&f);
    *fit = thrown ? fill->people : lay_lattice(&f);
    f.own_radii = *fit < fill->people && radii_vary(fill);
    if (f.own_radii) *fit = lay_lattice(&f);
    start_over(&f);
    throng_release(NULL, f.turns);
    for (uint32_t i = 0; i < fill->tenant_count && *fit == fill->people && !f.own_radii; i++) {
        const throng_tenant *tenant = &fill->tenants[i];
        if (thrown && is_grouped(tenant)) continue;
        RETURN_IF_FAILED(
            throng_sort_along_curve(tenant->spots, tenant->count, fill->ground.start->bounds, err));
    }
    return THRONG_OK;
}
