#include "scene/script.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "mind/troupe.h"
#include "people/cast.h"
#include "scene/clock.h"
#include "scene/navigation.h"
#include "scene/run.h"

void throng_script_clear(throng_script *script) {
    for (uint32_t i = 0; i < script->machine_count; i++)
        throng_machine_destroy(script->machines[i]);
    throng_release(NULL, script->changes);
}

throng_troupe_def throng_script_troupe(const throng_script *script) {
    throng_troupe_def def;
    throng_troupe_def_init(&def);
    def.machines = (const throng_machine *const *)script->machines;
    def.machine_count = script->machine_count;
    def.maps = script->maps;
    def.map_count = script->map_count;
    def.destinations = script->destinations;
    def.destination_count = script->destination_count;
    return def;
}

static bool is_empty(const throng_script *script) {
    return !script->machine_count && !script->map_count;
}

uint64_t throng_script_digest(const throng_scene *scene) {
    const throng_script *script = &scene->script;
    if (is_empty(script)) return 0;
    uint64_t digest = 1;
    for (uint32_t i = 0; i < scene->crowd_count; i++)
        digest = throng_mix(digest ^ scene->crowds[i].machine);
    for (uint32_t i = 0; i < script->change_count; i++) {
        const throng_signal_change *change = &script->changes[i];
        digest =
            throng_digest_number(throng_mix(digest ^ change->tick) ^ change->map, change->value);
    }
    for (const throng_cycle *c = script->cycles; c && c < script->cycles + script->map_count; c++)
        for (uint32_t i = 0; i < c->count; i++)
            digest = throng_mix(throng_mix(digest ^ c->ends[i]) ^ c->offset);
    return digest;
}

// ---- In a run ----

throng_status throng_run_start_troupe(throng_run *run, throng_error *err) {
    if (is_empty(&run->scene->script)) return THRONG_OK;
    throng_troupe_def def = throng_script_troupe(&run->scene->script);
    def.world = run->world;
    return throng_troupe_create(&def, &run->troupe, err);
}

throng_status throng_run_give_machine(throng_run *run, throng_person_id id, uint32_t serial,
                                      uint32_t index, throng_error *err) {
    const throng_machine *machine = run->scene->script.machines[index];
    RETURN_IF_FAILED(throng_troupe_add(run->troupe, id, index, err));
    for (int32_t i = 0; i < machine->table.value_count; i++) {
        if (!machine->value_traits[i]) continue;
        throng_traits own = throng_cast_traits(run->scene->cast, serial);
        RETURN_IF_FAILED(throng_troupe_set_value(
            run->troupe, id, machine->value_names[i].text,
            machine->value_traits[i] == THRONG_VALUE_AGE ? own.age : own.height, err));
    }
    return THRONG_OK;
}

static uint32_t turn_at(const throng_cycle *cycle, double seconds) {
    uint64_t time =
        ((uint64_t)(seconds * 1000 + 0.5) + cycle->offset) % cycle->ends[cycle->count - 1];
    uint32_t turn = 0;
    while (time >= cycle->ends[turn]) turn++;
    return turn;
}

// The first change on or after a tick.
static uint32_t first_change(const throng_script *script, uint64_t tick) {
    uint32_t low = 0;
    for (uint32_t high = script->change_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (script->changes[middle].tick < tick) low = middle + 1;
        else high = middle;
    }
    return low;
}

static throng_status set_signals(throng_run *run, throng_error *err) {
    const throng_script *script = &run->scene->script;
    throng_world_info now = throng_run_world_info(run);
    for (uint32_t i = 0; i < script->map_count; i++)
        if (script->cycles[i].ends)
            RETURN_IF_FAILED(throng_troupe_signal(run->troupe, script->maps[i].name,
                                                  turn_at(&script->cycles[i], now.time), err));
    for (uint32_t i = first_change(script, now.ticks);
         i < script->change_count && script->changes[i].tick == now.ticks; i++)
        RETURN_IF_FAILED(throng_troupe_signal(
            run->troupe, script->maps[script->changes[i].map].name, script->changes[i].value, err));
    return THRONG_OK;
}

throng_status throng_run_direct(throng_run *run, throng_error *err) {
    if (!run->troupe) return THRONG_OK;
    RETURN_IF_FAILED(set_signals(run, err));
    if (!run->scene->script.machine_count) return THRONG_OK;
    double start = throng_wall_clock();
    throng_status status = throng_troupe_step(run->troupe, err);
    double seconds = throng_wall_clock() - start;
    run->step_seconds += seconds;
    run->machine_seconds += seconds;
    return status;
}

void throng_run_save_troupe(const throng_run *run, throng_codec *c) {
    if (!run->troupe) return;
    size_t start = c->at + sizeof(uint64_t), room = c->size > start ? c->size - start : 0;
    uint64_t size = throng_troupe_save(run->troupe, room ? c->out + start : NULL, room);
    throng_code_u64(c, &size);
    c->at += (size_t)size;
}

throng_status throng_run_load_troupe(throng_run *run, throng_codec *c, throng_error *err) {
    if (is_empty(&run->scene->script)) return THRONG_OK;
    uint64_t size = 0;
    throng_code_u64(c, &size);
    if (c->at > c->size || size > c->size - c->at)
        return throng_fail(err, THRONG_BAD_INPUT, "the snapshot is damaged, in its machines");
    throng_troupe_def def = throng_script_troupe(&run->scene->script);
    def.world = run->world;
    c->at += (size_t)size;
    return throng_troupe_load(&def, c->in + c->at - size, (size_t)size, &run->troupe, err);
}

bool throng_run_find_deed(const throng_run *run, throng_person_id id, throng_deed *out) {
    const throng_mind *mind = throng_mind_of(run->troupe, id);
    if (!mind || !mind->states) return false;
    const throng_script *script = &run->scene->script;
    int32_t action = throng_conduct_in(script->machines[mind->machine - 1], mind->states).action;
    if (action != THRONG_UNSAID) *out = script->deeds[mind->machine - 1][action];
    return action != THRONG_UNSAID;
}

bool throng_lamp_is_lit(const throng_run *run, const throng_lamp *lamp) {
    uint32_t label = run->troupe->board.cells[run->troupe->grids[lamp->map].first];
    return label < THRONG_MAX_LABELS && lamp->labels >> label & 1;
}

throng_troupe *throng_run_troupe(throng_run *run) { return run->troupe; }

uint64_t throng_run_hash(const throng_run *run) {
    return throng_world_hash(run->world) + throng_troupe_hash(run->troupe) +
           throng_match_hash(run) + throng_run_hash_navigators(run);
}
