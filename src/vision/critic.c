#include "vision/critic.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

enum { BETWEEN_DECAYS = 64 }; // Steps.
#define RATE 0.002F           // At first. It falls to 0.
#define DECAY 0.0015F
#define CUT_SHARE 0.2F  // Of examples, that lose their lower part.
#define DROP_SHARE 0.4F // Of cells, that are left out of a step.

typedef struct pupil {
    throng_critic *critic;
    throng_cell_bins mean[THRONG_WINDOW_CELLS], cells[THRONG_WINDOW_CELLS];
    uint64_t random;
} pupil;

// The first half of the units speak for a head, and the rest against.
static float sign_of(int unit) { return 2 * unit < THRONG_CRITIC_UNITS ? 1 : -1; }

// A sum for each bin fills vector lanes, and adds up in one order on any processor.
static float respond(const throng_weights *unit, const throng_cell_bins *cells) {
    float sums[THRONG_CELL_BINS] = {0}, total = unit->bias;
    for (int cell = 0; cell < THRONG_WINDOW_CELLS; cell++)
        for (int i = 0; i < THRONG_CELL_BINS; i++)
            sums[i] += unit->cells[cell].bins[i] * cells[cell].bins[i];
    for (int i = 0; i < THRONG_CELL_BINS; i++) total += sums[i];
    return total;
}

static float judge(const throng_critic *critic, const throng_cell_bins *cells, bool *active) {
    float score = critic->bias;
    for (int unit = 0; unit < THRONG_CRITIC_UNITS; unit++) {
        float response = respond(&critic->units[unit], cells);
        if ((active[unit] = response > 0)) score += sign_of(unit) * response;
    }
    return score;
}

float throng_critic_score(const throng_critic *critic, const throng_cell_bins *cells) {
    bool active[THRONG_CRITIC_UNITS];
    return judge(critic, cells, active);
}

// ---- Learning ----

static float chance(pupil *p) { return (float)throng_uniform(throng_mix(p->random++)); }

static void add_scaled(throng_cell_bins *restrict to, float scale,
                       const throng_cell_bins *restrict from) {
    for (int cell = 0; cell < THRONG_WINDOW_CELLS; cell++)
        for (int i = 0; i < THRONG_CELL_BINS; i++) to[cell].bins[i] += scale * from[cell].bins[i];
}

static void unpack(const throng_example *example, throng_cell_bins *out) {
    const uint8_t *feature = example->features;
    for (int cell = 0; cell < THRONG_WINDOW_CELLS; cell++)
        for (int i = 0; i < THRONG_CELL_BINS; i++) out[cell].bins[i] = (float)*feature++ / 255;
}

// As if the picture ended so many fine rows below the middle of the head.
static void cut_off(throng_cell_bins *cells, int rows) {
    const int fine = THRONG_WINDOW_COLUMNS * (THRONG_FINE_ABOVE + rows);
    const int coarse =
        THRONG_FINE_CELLS + THRONG_WINDOW_COLUMNS * (THRONG_COARSE_ABOVE + (rows + 1) / 2);
    for (int cell = fine; cell < THRONG_EDGE_CELL; cell++)
        if (cell < THRONG_FINE_CELLS || cell >= coarse) cells[cell] = (throng_cell_bins){{0}};
    throng_mark_lower_edge(&cells[THRONG_EDGE_CELL], rows);
}

// Hiding parts of an example keeps the network from learning it by heart.
static void present(pupil *p, const throng_example *example) {
    unpack(example, p->cells);
    if (chance(p) < CUT_SHARE) cut_off(p->cells, 2 + (int)(chance(p) * (THRONG_ROWS_BELOW - 2)));
    add_scaled(p->cells, -1, p->mean);
    for (int cell = 0; cell < THRONG_EDGE_CELL; cell++) {
        const float gain = chance(p) < DROP_SHARE ? 0 : 1 / (1 - DROP_SHARE);
        for (int i = 0; i < THRONG_CELL_BINS; i++) p->cells[cell].bins[i] *= gain;
    }
}

// One step down the squared hinge loss, which is the SVM's too.
static void learn(pupil *p, bool head, float rate) {
    bool active[THRONG_CRITIC_UNITS];
    const float wanted = head ? 1 : -1, score = judge(p->critic, p->cells, active);
    if (wanted * score >= 1) return;
    const float step = rate * fminf(fmaxf(wanted - score, -2), 2);
    p->critic->bias += step;
    for (int unit = 0; unit < THRONG_CRITIC_UNITS; unit++) {
        if (!active[unit]) continue;
        p->critic->units[unit].bias += sign_of(unit) * step;
        add_scaled(p->critic->units[unit].cells, sign_of(unit) * step, p->cells);
    }
}

static void shrink(throng_critic *critic, float factor) {
    for (throng_weights *w = critic->units; w < critic->units + THRONG_CRITIC_UNITS; w++)
        for (int cell = 0; cell < THRONG_WINDOW_CELLS; cell++)
            for (int i = 0; i < THRONG_CELL_BINS; i++) w->cells[cell].bins[i] *= factor;
}

static void begin(pupil *p, const throng_examples *examples) {
    for (size_t i = 0; i < examples->count; i++) {
        unpack(&examples->items[i], p->cells);
        add_scaled(p->mean, 1 / (float)examples->count, p->cells);
    }
    memset(p->critic, 0, sizeof *p->critic);
    for (throng_weights *w = p->critic->units; w < p->critic->units + THRONG_CRITIC_UNITS; w++)
        for (int cell = 0; cell < THRONG_WINDOW_CELLS; cell++)
            for (int i = 0; i < THRONG_CELL_BINS; i++)
                w->cells[cell].bins[i] = p->mean[cell].bins[i] > 0 ? 0.02F * (chance(p) - 0.5F) : 0;
}

bool throng_critic_fit(const throng_examples *examples, uint64_t seed, uint32_t passes,
                       throng_critic *out) {
    pupil *p = throng_allocate(NULL, 1, sizeof *p);
    if (!p) return false;
    p->critic = out;
    p->random = seed;
    begin(p, examples);
    const size_t steps = passes * examples->count;
    for (size_t step = 0; step < steps; step++) {
        const float rate = RATE * (1 - (float)step / (float)steps);
        const throng_example *example = &examples->items[throng_mix(p->random++) % examples->count];
        present(p, example);
        learn(p, example->head, rate);
        if (step % BETWEEN_DECAYS == 0) shrink(out, 1 - BETWEEN_DECAYS * DECAY * rate);
    }
    // It has seen each window less the mean, which the biases now take up.
    for (throng_weights *w = out->units; w < out->units + THRONG_CRITIC_UNITS; w++)
        w->bias -= respond(w, p->mean) - w->bias;
    throng_release(NULL, p);
    return true;
}
