// What a run writes about its people's states: --states, and a part of the summary.
#include <stdio.h>

#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "cluster/in_order.h"
#include "formats/number.h"
#include "machine.h"
#include "mind/troupe.h"
#include "scene/run.h"

static throng_status log_actor(throng_output *output, const throng_troupe *troupe,
                               const throng_actor *actor, const char *time, throng_error *err) {
    const throng_machine *machine = troupe->machines[actor->machine - 1];
    for (int32_t layer = 0; layer < machine->table.layer_count; layer++) {
        int32_t state = throng_state_of(actor->outcome, layer);
        if (state == throng_state_of(actor->states, layer)) continue;
        char row[3 * THRONG_NAME_ROOM + 3 * THRONG_NUMBER_ROOM];
        int length =
            snprintf(row, sizeof row, "%u,%s,%s,%s,%s\n", actor->serial, time, machine->name.text,
                     machine->state_names[machine->table.layers[layer]].text,
                     machine->state_names[state].text);
        RETURN_IF_FAILED(throng_output_write(output, row, (size_t)length, err));
    }
    return THRONG_OK;
}

typedef struct changes {
    throng_output *output;
    const throng_troupe *troupe;
    uint64_t *keys; // Serial, then actor.
    uint32_t count, done;
    char time[THRONG_NUMBER_ROOM + 1];
} changes;

static bool next_change(void *context, void *item) {
    changes *c = context;
    if (c->done == c->count) return false;
    *(throng_actor *)item = c->troupe->board.actors[(uint32_t)c->keys[c->done++]];
    return true;
}

static throng_status write_change(void *context, const void *item, throng_error *err) {
    const changes *c = context;
    return log_actor(c->output, c->troupe, item, c->time, err);
}

throng_status state_log_add(throng_output *output, throng_peers *peers, throng_run *run,
                            bool is_first, throng_error *err) {
    static const char header[] = "id,time,machine,layer,state\n";
    if (is_first && output)
        RETURN_IF_FAILED(throng_output_write(output, header, sizeof header - 1, err));
    changes c = {.output = output, .troupe = throng_run_troupe(run)};
    if (!c.troupe) return THRONG_OK;
    const throng_actor *actors = c.troupe->board.actors;
    throng_status status = THRONG_OK;
    for (int32_t i = 0; i < c.troupe->board.beat.count && status == THRONG_OK; i++) {
        if (!actors[i].machine || actors[i].outcome == actors[i].states) continue;
        if (throng_reserve(NULL, c.keys, c.count + 1))
            c.keys[c.count++] = (uint64_t)actors[i].serial << 32 | (uint32_t)i;
        else status = throng_fail_memory(err);
    }
    if (c.count) throng_sort_keys(c.keys, c.count);
    *throng_put_fixed(c.time, throng_run_world_info(run).time) = '\0';
    const throng_serial_stream stream = {&c, sizeof *actors, offsetof(throng_actor, serial),
                                         next_change, write_change};
    if (status == THRONG_OK) status = throng_bring_in_order(peers, &stream, err);
    throng_release(NULL, c.keys);
    return status;
}

// Somebody in a state is also in those round it.
static json_t *count_machine(const throng_run *run, uint32_t index) {
    const throng_troupe *troupe = run->troupe;
    const throng_machine *machine = troupe->machines[index];
    uint32_t counts[THRONG_MAX_STATES + 1] = {0};
    uint32_t slot = 0, serial;
    for (const throng_mind *mind; (mind = throng_next_mind(troupe, &slot, &serial));)
        for (uint32_t states = mind->machine == index + 1 ? mind->states : 0; states; states >>= 8)
            counts[states & 255]++;
    if (throng_run_sum(run, counts, THRONG_MAX_STATES + 1, NULL) != THRONG_OK) return NULL;
    json_t *all = json_object();
    for (int32_t i = 1; i <= machine->state_count; i++) {
        uint32_t count = 0;
        for (int32_t inner = i; inner <= machine->table.states[i].last; inner++)
            count += counts[inner];
        if (machine->table.states[i].depth)
            json_object_set_new(all, machine->state_names[i].text, json_integer(count));
    }
    return all;
}

json_t *count_states(throng_run *run) {
    const throng_troupe *troupe = throng_run_troupe(run);
    if (!troupe || !troupe->machine_count) return NULL;
    json_t *all = json_object();
    for (uint32_t i = 0; i < troupe->machine_count; i++)
        json_object_set_new(all, troupe->machines[i]->name.text, count_machine(run, i));
    return all;
}
