// The snapshot of spectators: a sealed block of a digest, the clock, the game's inputs, the events
// that some have yet to notice, and each row's mind and senses.
#include <math.h>

#include "base/codec.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "mind/stands.h"

enum { VERSION = 1 };
static const char kind[8] = {'\x89', 'T', 'H', 'R', 'F', 'A', 'N', '\n'};

// A copy of all that changes.
typedef struct state {
    throng_spectators host;
    stands_mind *minds;
    stands_senses *senses;
} state;

static void drop(state *copy) {
    if (!copy) return;
    throng_allocator allocator = copy->host.allocator;
    throng_release(&allocator, copy->minds);
    throng_release(&allocator, copy->senses);
    throng_release(&allocator, copy);
}

// Drop `*out` even if this fails.
static throng_status fetch(throng_spectators *s, state **out, throng_error *err) {
    size_t count = s->board.count;
    state *copy = *out = throng_allocate(&s->allocator, 1, sizeof *copy);
    if (!copy) return throng_fail_memory(err);
    copy->host = *s;
    copy->minds = throng_allocate(&s->allocator, count, sizeof *copy->minds);
    copy->senses = throng_allocate(&s->allocator, count, sizeof *copy->senses);
    if (!copy->minds || !copy->senses) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_engine_read(s->engine, STANDS_MINDS, 0, copy->minds,
                                        count * sizeof *copy->minds, err));
    return throng_engine_read(s->engine, STANDS_SENSES, 0, copy->senses,
                              count * sizeof *copy->senses, err);
}

uint64_t throng_stands_digest_rules(const throng_fuzzy *rules, uint64_t digest) {
    for (uint32_t i = 0; i < rules->variable_count; i++) {
        const throng_fuzzy_variable *v = &rules->variables[i];
        digest = THRONG_DIGEST(digest, v->low, v->high, v->clamped, v->gather, v->method,
                               isnan(v->fallback) ? INFINITY : v->fallback);
    }
    for (uint32_t i = 0; i < rules->set_count; i++) {
        const throng_fuzzy_set *set = &rules->sets[i];
        digest = THRONG_DIGEST(digest, set->variable, set->shape, set->height, set->complement);
        digest = throng_digest_numbers(digest, set->numbers, set->number_count);
    }
    for (uint32_t i = 0; i < rules->node_count; i++) {
        const throng_fuzzy_node *node = &rules->nodes[i];
        digest = THRONG_DIGEST(digest, node->kind, node->set, node->left, node->right,
                               node->hedge.kind, node->hedge.power);
    }
    for (uint32_t i = 0; i < rules->rule_count; i++) {
        const throng_fuzzy_rule *rule = &rules->rules[i];
        const throng_fuzzy_block *block = &rules->blocks[rule->block];
        digest = THRONG_DIGEST(digest, rule->condition, rule->weight, block->and_by, block->or_by,
                               block->activation);
        for (uint32_t k = 0; k < rule->conclusion_count; k++)
            digest = throng_digest_number(digest, rule->conclusions[k].set);
    }
    return digest;
}

// ---- For both reading and writing. Each returns whether what it has is sound. ----

static void code_values(throng_codec *c, float values[2][STANDS_MOST_VARIABLES], uint32_t count) {
    for (int team = 0; team < 2; team++)
        for (uint32_t i = 0; i < count; i++) throng_code_float(c, &values[team][i]);
}

static bool code_host(throng_codec *c, throng_spectators *s) {
    throng_code_u32(c, &s->tick);
    throng_code_u32(c, &s->news);
    throng_code_double(c, &s->remainder);
    code_values(c, s->board.usual, s->board.variable_count);
    for (uint32_t age = 0; age < STANDS_NEWS_TICKS; age++)
        if (s->news >> age & 1)
            code_values(c, s->board.news[(s->tick + 1 - age) % STANDS_NEWS_TICKS],
                        s->board.variable_count);
    return s->tick >= STANDS_FIRST_TICK && s->tick <= STANDS_LAST_TICK &&
           fabs(s->remainder) <= THRONG_SPECTATOR_TICK;
}

static bool code_row(throng_codec *c, stands_mind *mind, stands_senses *senses) {
    bool sound = true;
    for (int i = 0; i < STANDS_ATTRIBUTES; i++) {
        throng_code_float(c, &mind->attributes[i]);
        sound = sound && mind->attributes[i] >= 0 && mind->attributes[i] <= 100;
    }
    uint32_t *words[] = {&mind->stand_from, &mind->stand_until, &mind->gesture_until,
                         &mind->wave_from,  &senses->waving,    &senses->alarm,
                         &senses->asked};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) throng_code_u32(c, words[i]);
    uint8_t *bytes[] = {&mind->gesture, &mind->strength, &mind->wave_ticks, &mind->involvement};
    uint32_t packed = 0;
    for (int i = 0; i < 4; i++) packed |= (uint32_t)*bytes[i] << 8 * i;
    packed = throng_code(c, packed);
    for (int i = 0; i < 4; i++) *bytes[i] = (uint8_t)(packed >> 8 * i);
    return sound && senses->asked <= 1 && mind->gesture <= STANDS_JUMPS;
}

static bool code_state(throng_codec *c, state *copy) {
    bool sound = code_host(c, &copy->host);
    for (uint32_t row = 0; row < copy->host.board.count; row++)
        sound = code_row(c, &copy->minds[row], &copy->senses[row]) && sound;
    return sound;
}

// ---- The calls ----

size_t throng_spectators_save(throng_spectators *spectators, void *data, size_t capacity) {
    state *copy = NULL;
    size_t size = 0;
    if (spectators && fetch(spectators, &copy, NULL) == THRONG_OK) {
        throng_codec c = {.out = data, .size = data ? capacity : 0};
        throng_seal_begin(&c, kind, VERSION);
        throng_code_u64(&c, &copy->host.digest);
        (void)code_state(&c, copy);
        size = throng_seal_end(&c);
    }
    drop(copy);
    return size;
}

static throng_status install(throng_spectators *s, throng_codec *c, state *copy,
                             throng_error *err) {
    if (!code_state(c, copy) || c->at != c->size)
        return throng_fail(err, THRONG_BAD_INPUT, "the snapshot of spectators is damaged");
    size_t count = s->board.count;
    RETURN_IF_FAILED(throng_engine_write(s->engine, STANDS_MINDS, 0, copy->minds,
                                         count * sizeof *copy->minds, err));
    RETURN_IF_FAILED(throng_engine_write(s->engine, STANDS_SENSES, 0, copy->senses,
                                         count * sizeof *copy->senses, err));
    *s = copy->host;
    s->board_changed = true;
    return THRONG_OK;
}

throng_status throng_spectators_restore(throng_spectators *spectators, const void *data,
                                        size_t size, throng_error *err) {
    if (!spectators) return throng_fail(err, THRONG_BAD_ARGUMENT, "the spectators are NULL");
    throng_codec c;
    uint64_t digest = 0;
    RETURN_IF_FAILED(
        throng_seal_open(&c, data, size, kind, VERSION, "snapshot of spectators", err));
    throng_code_u64(&c, &digest);
    if (digest != spectators->digest)
        return throng_fail(err, THRONG_BAD_INPUT,
                           "the snapshot is of other spectators; expected the seats, teams, rules "
                           "and seed that it was saved with");
    state *copy;
    throng_status status = fetch(spectators, &copy, err);
    if (status == THRONG_OK) status = install(spectators, &c, copy, err);
    drop(copy);
    return status;
}

uint64_t throng_stands_hash(throng_spectators *s) {
    state *copy;
    uint64_t hash = 0;
    if (fetch(s, &copy, NULL) == THRONG_OK) {
        hash = throng_mix(s->tick);
        for (uint32_t row = 0; row < s->board.count; row++) {
            uint8_t bytes[48] = {0};
            (void)code_row(&(throng_codec){.out = bytes, .size = sizeof bytes}, &copy->minds[row],
                           &copy->senses[row]);
            throng_codec c = {.in = bytes, .size = sizeof bytes};
            while (c.at < c.size) hash = throng_mix(hash ^ throng_code(&c, 0));
        }
    }
    drop(copy);
    return hash;
}
