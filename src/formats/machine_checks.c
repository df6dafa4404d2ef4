// Finds what is well formed in a machine, but cannot do what its author meant.
#include <string.h>

#include "base/try.h"
#include "formats/machine_file.h"

throng_status throng_check_machine_text(const throng_xml *element, throng_error *err) {
    if (*element->text)
        return throng_fail_at(
            err, THRONG_BAD_INPUT, element->file, element->text_line,
            "found the text '%s' in <%.40s>; expected it in %s, or a <!-- comment -->",
            throng_excerpt_of(element->text, strlen(element->text)).text, element->name,
            throng_xml_is(element, "on") ? "when=\"...\"" : "an attribute");
    for (const throng_xml *child = element->first_child; child; child = child->next)
        RETURN_IF_FAILED(throng_check_machine_text(child, err));
    return THRONG_OK;
}

// ---- Which states can be reached ----

typedef struct reach {
    const throng_machine_table *table;
    bool entered[THRONG_MAX_STATES + 1], visited[THRONG_MAX_STATES + 1];
} reach;

static void reach_choices(reach *all, throng_range choices);

// Somebody who enters a state is also in those round it, but does not start them.
static void reach_state(reach *all, int32_t index) {
    const throng_state *state = &all->table->states[index];
    if (all->entered[index]) return;
    all->entered[index] = true;
    reach_choices(all, state->starts);
    for (int32_t depth = 0; depth <= state->depth; depth++) {
        if (all->visited[state->path[depth]]) continue;
        all->visited[state->path[depth]] = true;
        throng_range ways = all->table->states[state->path[depth]].transitions;
        for (int32_t i = ways.first; i < ways.end; i++)
            reach_choices(all, all->table->transitions[i].targets);
    }
}

static void reach_choices(reach *all, throng_range choices) {
    for (int32_t i = choices.first; i < choices.end; i++)
        reach_state(all, all->table->choices[i].state);
}

static throng_status check_reach(const throng_machine_reader *r) {
    reach all = {.table = &r->machine->table};
    for (int32_t i = 0; i < all.table->layer_count; i++) reach_state(&all, all.table->layers[i]);
    for (int32_t i = 1; i <= r->machine->state_count; i++)
        if (!all.visited[i])
            return throng_xml_refuse(r->elements[i], r->err,
                                     "the state '%s' is unreachable; expected a start, or an "
                                     "<on to=\"%s\"> in a state that can be reached",
                                     r->state_names[i], r->state_names[i]);
    return THRONG_OK;
}

// ---- Transitions that never get their turn ----

// Whether everybody takes it as soon as its time is up.
static bool is_certain(const throng_machine_table *table, int32_t owner, throng_transition way) {
    for (int32_t i = way.targets.first; i < way.targets.end; i++)
        if (table->choices[i].state > owner && table->choices[i].state <= table->states[owner].last)
            return false; // It is passed over while they are there.
    return way.test == THRONG_HOLDS && way.chance == THRONG_CERTAIN && !way.rate;
}

// Nobody has been in a state for longer than in those round it.
static throng_status check_turn(const throng_machine_reader *r, const throng_state *state,
                                int32_t index) {
    const throng_machine_table *table = &r->machine->table;
    for (int32_t depth = 0; depth <= state->depth; depth++) {
        int32_t owner = state->path[depth];
        throng_range ways = table->states[owner].transitions;
        for (int32_t i = ways.first; i < ways.end && i < index; i++)
            if (table->transitions[i].most <= table->transitions[index].least &&
                is_certain(table, owner, table->transitions[i]))
                return throng_fail_at(
                    r->err, THRONG_BAD_INPUT, r->machine->file, r->transition_lines[index],
                    "this <on> is never taken, since the one on line %u always comes first; "
                    "expected that to have a when, chance, rate or longer after",
                    r->transition_lines[i]);
    }
    return THRONG_OK;
}

// ---- Moving by maps ----

static throng_status check_steering(const throng_machine_reader *r, int32_t index) {
    const throng_machine *machine = r->machine;
    const throng_state *states = machine->table.states, *state = &states[index];
    if (state->last > index || machine->conducts[index].go != THRONG_GO_MAPS) return THRONG_OK;
    for (int32_t i = 1; i <= machine->state_count; i++)
        if (states[i].habits & THRONG_STEERS && (i == index || states[i].layer != state->layer))
            return THRONG_OK;
    return throng_xml_refuse(r->elements[index], r->err,
                             "'%s' goes by maps, but steers by none; expected a <follow> or "
                             "<avoid>, or go=\"nowhere\"",
                             r->state_names[index]);
}

throng_status throng_check_machine(const throng_machine_reader *r) {
    RETURN_IF_FAILED(check_reach(r));
    for (int32_t i = 1; i <= r->machine->state_count; i++) {
        const throng_state *state = &r->machine->table.states[i];
        RETURN_IF_FAILED(check_steering(r, i));
        for (int32_t k = state->transitions.first; k < state->transitions.end; k++)
            RETURN_IF_FAILED(check_turn(r, state, k));
    }
    return THRONG_OK;
}
