// Dresses one person by a dress code.
#include <string.h>

#include "base/memory.h"
#include "people/choice.h"
#include "people/dress_code.h"

#define CONTRAST 45 // Colours that are nearer than this in sRGB read as one.

// ---- Finding the rule ----

static throng_sieve *sieve_for(throng_dress_code *code, throng_dress_step *step,
                               throng_feature feature) {
    for (uint32_t i = code->sieve_count - step->sieve_count; i < code->sieve_count; i++)
        if (code->sieves[i].feature == feature) return &code->sieves[i];
    if (!throng_reserve(&code->allocator, code->sieves, code->sieve_count + 1)) return NULL;
    throng_sieve *sieve = &code->sieves[code->sieve_count++];
    step->sieve_count++;
    sieve->feature = feature;
    memset(sieve->clauses, 0xff, sizeof sieve->clauses);
    return sieve;
}

bool throng_dress_code_index(throng_dress_code *code) {
    throng_dress_step *step = NULL;
    for (uint32_t i = 0; i < code->clause_count; i++) {
        const throng_clause *clause = &code->clauses[i];
        if (!step || step->feature != clause->feature || step->clauses == UINT32_MAX) {
            if (!throng_reserve(&code->allocator, code->steps, code->step_count + 1)) return false;
            step = &code->steps[code->step_count++];
            *step = (throng_dress_step){.feature = clause->feature, .first_clause = i};
        }
        uint32_t bit = 1U << (i - step->first_clause);
        step->clauses |= bit;
        for (uint32_t k = 0; k < clause->condition_count; k++) {
            const throng_condition *condition = &code->conditions[clause->first_condition + k];
            throng_sieve *sieve = sieve_for(code, step, condition->feature);
            if (!sieve) return false;
            for (uint32_t at = 0; at < COUNT_OF(sieve->clauses); at++)
                if (!(condition->classes[at / 64] >> at % 64 & 1)) sieve->clauses[at] &= ~bit;
        }
    }
    return true;
}

// By a de Bruijn sequence, since plain C has no call for it.
static uint32_t lowest_bit(uint32_t bits) {
    static const uint8_t places[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                       15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                       16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    return places[(bits & (0U - bits)) * 0x077cb531U >> 27];
}

// NULL if no rule of the step holds.
static const throng_clause *first_that_holds(const throng_dress_code *code,
                                             const throng_dress_step *step, uint32_t first_sieve,
                                             uint64_t key, const int32_t *values) {
    uint32_t left = step->clauses;
    for (uint32_t i = first_sieve; i < first_sieve + step->sieve_count; i++) {
        const throng_sieve *sieve = &code->sieves[i];
        left &= sieve->clauses[throng_class_of(sieve->feature, values[sieve->feature])];
    }
    for (; left; left &= left - 1) {
        const throng_clause *clause = &code->clauses[step->first_clause + lowest_bit(left)];
        // The toss belongs to the rule, so all its features follow it or none does.
        if (clause->chance == 1 ||
            throng_uniform(throng_mix(key + THRONG_FEATURE_COUNT + clause->rule)) < clause->chance)
            return clause;
    }
    return NULL;
}

// ---- Choosing the value ----

static double place_for(const chooser *c, throng_feature feature, uint64_t bits) {
    switch (feature) {
    case FEATURE_top_colour: return spread(c, STRIKING_TOP_COLOUR);
    case FEATURE_top: return spread(c, STRIKING_TOP);
    case FEATURE_hair: return spread(c, STRIKING_HAIR);
    case FEATURE_bottom: return spread(c, STRIKING_BOTTOM);
    case FEATURE_bottom_colour: return spread(c, STRIKING_BOTTOM_COLOUR);
    default: return throng_uniform(bits);
    }
}

// No two batches of dye are the same, and washing greys them.
static int32_t faded(int32_t colour, double fade, uint64_t bits) {
    // All in 256ths.
    int32_t amount = (int32_t)(256 * fade), grey = 225 * (int32_t)throng_brightness_of(colour);
    int32_t light = 256 + amount * ((int32_t)(bits & 255) - 128) / 256;
    int32_t warm = amount * ((int32_t)(bits >> 8 & 255) - 128) / 1024;
    int32_t washed = amount * (64 + 3 * (int32_t)(bits >> 16 & 63)) / 256;
    int32_t result = 0;
    for (int channel = 0; channel < 3; channel++) {
        int32_t fresh = (colour >> 8 * channel & 255) * (light + (channel - 1) * warm);
        int32_t level = (fresh * (256 - washed) + grey * washed) >> 16;
        result |= (level > 255 ? 255 : level) << 8 * channel;
    }
    return result;
}

static bool are_alike(int32_t a, int32_t b) {
    int32_t distance = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int32_t gap = (a >> shift & 255) - (b >> shift & 255);
        distance += gap * gap;
    }
    return distance < CONTRAST * CONTRAST;
}

static int32_t value_at(const throng_dress_code *code, const throng_clause *clause, double where,
                        uint64_t bits, const int32_t *values) {
    const throng_term *terms = code->terms.items;
    const throng_term *term =
        throng_term_at(terms + clause->shares.first, clause->shares.count, &where);
    if (term->kind == THRONG_TERM_COPY) return values[term->low];
    if (throng_features[clause->feature].kind != THRONG_FEATURE_COLOUR)
        return throng_value_in(term, where);
    if (term->kind == THRONG_TERM_PALETTE) {
        throng_shares palette = code->palettes[term->low];
        term = throng_term_at(terms + palette.first, palette.count, &where);
    }
    return faded(term->low, clause->fade, bits);
}

static int32_t choose(const throng_dress_code *code, const throng_clause *clause, const chooser *c,
                      uint64_t key, const int32_t *values) {
    uint64_t bits = throng_mix(key + clause->feature);
    int32_t value = value_at(code, clause, place_for(c, clause->feature, bits), bits, values);
    if (clause->unlike == THRONG_FEATURE_COUNT) return value;
    for (int attempt = 0; attempt < 6 && are_alike(value, values[clause->unlike]); attempt++) {
        bits = throng_mix(bits);
        value = value_at(code, clause, throng_uniform(bits), bits, values);
    }
    return value;
}

void throng_dress_code_apply(const throng_dress_code *code, const chooser *c,
                             const bool pinned[THRONG_FEATURE_COUNT],
                             int32_t values[THRONG_FEATURE_COUNT]) {
    uint64_t key = throng_mix(~c->state);
    throng_feature latest = THRONG_FEATURE_COUNT;
    for (uint32_t i = 0, sieve = 0; i < code->step_count; sieve += code->steps[i++].sieve_count) {
        const throng_dress_step *step = &code->steps[i];
        if (pinned[step->feature] || step->feature == latest) continue;
        const throng_clause *clause = first_that_holds(code, step, sieve, key, values);
        if (!clause) continue;
        values[step->feature] = choose(code, clause, c, key, values);
        latest = step->feature;
    }
}
