// A troupe's hash and snapshot. Paint is in neither, since every step starts it afresh.
#include "base/codec.h"
#include "base/error.h"
#include "base/random.h"
#include "mind/troupe_world.h"

#define VERSION 1
static const char kind[8] = {'\x89', 'T', 'H', 'R', 'T', 'R', 'P', '\n'};

// A sum over people, so that their slots do not matter. Where they were going before a state
// diverted them counts by its stop or goal, since the slots of routes decide nothing either.
uint64_t throng_troupe_hash(const throng_troupe *troupe) {
    if (!troupe) return 0;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < troupe->signal_count; i++)
        sum = throng_mix(sum ^ troupe->board.cells[i]);
    for (uint32_t slot = 0; slot < troupe->world->slot_count; slot++) {
        const throng_mind *mind = throng_living_mind(troupe, slot);
        if (!mind) continue;
        const throng_own_plan *own = &troupe->own_plans[slot];
        const uint32_t words[] = {throng_identity_of(troupe->world, slot).serial,
                                  mind->states,
                                  mind->machine,
                                  mind->going,
                                  mind->speed,
                                  own->stop,
                                  (uint32_t)own->goal.x,
                                  (uint32_t)own->goal.y,
                                  own->speed};
        uint64_t hash = 0;
        for (size_t i = 0; i < sizeof words / sizeof *words; i++)
            hash = throng_mix(hash ^ words[i]);
        for (uint32_t i = THRONG_MIND_HEADER; i < troupe->stride; i++)
            hash = throng_mix(hash ^ ((const uint32_t *)mind)[i]);
        sum += hash;
    }
    return sum;
}

// ---- For both reading and writing ----

static void code_words(throng_codec *c, uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t word = throng_code(c, words[i]);
        if (c->in) words[i] = word;
    }
}

static void code_shared(throng_codec *c, const throng_troupe *troupe) {
    code_words(c, troupe->board.cells, troupe->signal_count);
    for (uint32_t m = 0; m < troupe->machine_count; m++)
        for (int32_t i = 0; i < troupe->machines[m]->journey_count; i++) {
            code_words(c, &troupe->routes[m][i].slot, 1);
            code_words(c, &troupe->routes[m][i].generation, 1);
        }
}

static void code_person(throng_codec *c, const throng_troupe *troupe, uint32_t slot) {
    code_words(c, (uint32_t *)throng_mind_at(troupe, slot), troupe->stride);
    throng_own_plan *own = &troupe->own_plans[slot];
    uint32_t *const words[] = {&own->route.slot,
                               &own->route.generation,
                               (uint32_t *)&own->goal.x,
                               (uint32_t *)&own->goal.y,
                               &own->has_goal,
                               &own->stop,
                               &own->then,
                               &own->speed};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) code_words(c, words[i], 1);
}

size_t throng_troupe_save(const throng_troupe *troupe, void *data, size_t capacity) {
    if (!troupe || troupe->world->reporting) return 0;
    throng_codec c = {.out = data, .size = data ? capacity : 0};
    uint64_t digest = troupe->digest, ticks = troupe->world->ticks;
    throng_seal_begin(&c, kind, VERSION);
    throng_code_u64(&c, &digest);
    throng_code_u64(&c, &ticks);
    throng_code(&c, troupe->board.beat.clock);
    code_shared(&c, troupe);
    for (uint32_t slot = 0; slot < troupe->world->slot_count; slot++) {
        if (!throng_living_mind(troupe, slot)) continue;
        throng_code(&c, slot);
        code_person(&c, troupe, slot);
    }
    return throng_seal_end(&c);
}

// ---- Reading ----

static bool are_states_of(const throng_machine *machine, uint32_t states) {
    for (int32_t layer = 0; states && layer < THRONG_MAX_LAYERS; layer++) {
        int32_t state = throng_state_of(states, layer);
        const throng_state *found = &machine->table.states[state];
        if (layer >= machine->table.layer_count
                ? state != 0
                : !state || found->last != state || found->layer != layer)
            return false;
    }
    return true;
}

static bool is_sound(const throng_troupe *troupe, uint32_t slot) {
    const throng_mind *mind = throng_living_mind(troupe, slot);
    if (!mind || mind->machine > troupe->machine_count) return false;
    const throng_machine *machine = troupe->machines[mind->machine - 1];
    const throng_own_plan *own = &troupe->own_plans[slot];
    uint32_t go = mind->going & ~THRONG_HALTED;
    double fastest = throng_top_speed(troupe->world) * THRONG_SPEED_UNITS + 2;
    return are_states_of(machine, mind->states) &&
           (go == THRONG_GOING_UNKNOWN ||
            go < THRONG_GO_JOURNEY + (uint32_t)machine->journey_count) &&
           mind->speed < fastest && own->speed < fastest &&
           (!own->has_goal || (own->then <= THRONG_STAY &&
                               throng_bounds_hold(troupe->world->place->reach, own->goal)));
}

void throng_mind_pack(throng_codec *c, const throng_troupe *troupe, uint32_t slot) {
    if (throng_code(c, throng_living_mind(troupe, slot) != NULL)) code_person(c, troupe, slot);
}

bool throng_mind_unpack(throng_codec *c, throng_troupe *troupe, uint32_t slot) {
    if (!throng_code(c, 0)) return true;
    code_person(c, troupe, slot);
    throng_mind_at(troupe, slot)->generation = troupe->world->slots[slot].generation;
    return is_sound(troupe, slot);
}

static throng_status read_troupe(throng_codec *c, throng_troupe *troupe, throng_error *err) {
    uint64_t digest = 0, ticks = 0;
    throng_code_u64(c, &digest);
    throng_code_u64(c, &ticks);
    if (digest != troupe->digest || ticks != troupe->world->ticks)
        return throng_fail(err, THRONG_BAD_INPUT,
                           "the snapshot is of %s; expected those that it was saved with",
                           digest != troupe->digest ? "other machines, rules, maps or destinations"
                                                    : "a world and a troupe at different ticks");
    throng_code_u32(c, &troupe->board.beat.clock);
    code_shared(c, troupe);
    bool sound = true;
    while (sound && c->at < c->size) {
        uint32_t slot = throng_code(c, 0);
        sound = slot < troupe->world->slot_count;
        if (sound) code_person(c, troupe, slot);
        sound = sound && is_sound(troupe, slot);
    }
    if (sound && c->at == c->size) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_INPUT, "the snapshot is damaged, in its machines' states");
}

throng_status throng_troupe_load(const throng_troupe_def *def, const void *data, size_t size,
                                 throng_troupe **out, throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "a troupe needs somewhere to go");
    throng_troupe_def own;
    throng_codec c;
    throng_status status = throng_troupe_prepare(def, &own, out, err);
    if (status == THRONG_OK)
        status = throng_seal_open(&c, data, size, kind, VERSION, "snapshot of a troupe", err);
    if (status == THRONG_OK) status = read_troupe(&c, *out, err);
    if (status == THRONG_OK) return status;
    throng_troupe_destroy(*out);
    *out = NULL;
    return status;
}
