// throng check of a state machine, and throng glsl.
#include "machine.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/json.h"
#include "formats/machine_glsl.h"
#include "mind/machine.h"

static const struct need {
    const char *key, *title;
    throng_use first, last;
} needs[] = {{"senses", "Maps and signals that it reads", THRONG_USE_NUMBER, THRONG_USE_LABELS},
             {"steers_by", "Maps that it steers by", THRONG_USE_STEER, THRONG_USE_STEER},
             {"paints", "Maps that it paints", THRONG_USE_PAINT, THRONG_USE_PAINT},
             {"destinations", "Destinations", THRONG_USE_DESTINATION, THRONG_USE_DESTINATION},
             {"actions", "Actions", THRONG_USE_ACTION, THRONG_USE_ACTION}};
enum { NEED_COUNT = sizeof needs / sizeof *needs };

static void add_once(json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(json_string_value(json_array_get(list, i)), name) == 0) return;
    json_array_append_new(list, throng_json_text(name));
}

static json_t *describe_state(const throng_machine *machine, int32_t index) {
    const throng_machine_table *table = &machine->table;
    const throng_state *state = &table->states[index];
    json_t *targets = json_array(), *inner = json_array();
    for (int32_t i = state->transitions.first; i < state->transitions.end; i++)
        for (int32_t k = table->transitions[i].targets.first; k < table->transitions[i].targets.end;
             k++)
            add_once(targets, machine->state_names[table->choices[k].state].text);
    for (int32_t i = index + 1; i <= state->last; i = table->states[i].last + 1)
        json_array_append_new(inner, describe_state(machine, i));
    return json_pack("{sososo}", "name", throng_json_text(machine->state_names[index].text), "to",
                     targets, "states", inner);
}

static json_t *describe_machine(const throng_machine *machine) {
    json_t *layers = json_array(), *values = json_array();
    for (int32_t i = 0; i < machine->table.layer_count; i++)
        json_array_append_new(layers, describe_state(machine, machine->table.layers[i]));
    for (int32_t i = 0; i < machine->table.value_count; i++)
        add_once(values, machine->value_names[i].text);
    json_t *all =
        json_pack("{sssosisisoso}", "kind", "machine", "name", throng_json_text(machine->name.text),
                  "states", machine->state_count - machine->table.layer_count, "transitions",
                  machine->transition_count, "layers", layers, "values", values);
    for (const struct need *need = needs; need < needs + NEED_COUNT; need++) {
        json_t *names = json_array();
        for (int32_t i = 0; i < machine->mention_count; i++)
            if (machine->mentions[i].use >= need->first && machine->mentions[i].use <= need->last)
                add_once(names, machine->mentions[i].name.text);
        json_object_set_new(all, need->key, names);
    }
    return all;
}

static void print_names(const char *before, const json_t *names, const char *after) {
    for (size_t i = 0; i < json_array_size(names); i++)
        printf("%s%s", i ? ", " : before, json_string_value(json_array_get(names, i)));
    if (json_array_size(names)) printf("%s", after);
}

static void print_states(const json_t *states, int depth) {
    for (size_t i = 0; i < json_array_size(states); i++) {
        const json_t *state = json_array_get(states, i);
        const char *name = json_string_value(json_object_get(state, "name"));
        printf("%*s%s%s", 2 * depth, "", depth ? "" : *name ? "Layer " : "Any state", name);
        print_names(" -> ", json_object_get(state, "to"), "");
        printf("\n");
        print_states(json_object_get(state, "states"), depth + 1);
    }
}

throng_status check_machine(const char *path, bool as_json, throng_error *err) {
    throng_machine *machine;
    RETURN_IF_FAILED(throng_machine_load(path, &machine, err));
    json_t *all = describe_machine(machine);
    if (all && !as_json) {
        int32_t states = machine->state_count - machine->table.layer_count;
        printf("%s: the state machine '%s', of %d state%s and %d transition%s\n", path,
               machine->name.text, states, states == 1 ? "" : "s", machine->transition_count,
               machine->transition_count == 1 ? "" : "s");
        print_states(json_object_get(all, "layers"), 0);
        print_names("Values: ", json_object_get(all, "values"), "\n");
        for (const struct need *need = needs; need < needs + NEED_COUNT; need++) {
            if (json_array_size(json_object_get(all, need->key))) printf("%s", need->title);
            print_names(": ", json_object_get(all, need->key), "\n");
        }
    }
    throng_machine_destroy(machine);
    if (as_json || !all) return print_json(all, err);
    json_decref(all);
    return THRONG_OK;
}

throng_status command_glsl(char **arguments, throng_error *err) {
    const option options[] = {{0}};
    const command_syntax syntax = {
        .name = "glsl",
        .operand = "MACHINE",
        .about = "Prints a state machine as an OpenGL 4.3 compute shader, which gives the same\n"
                 "states as throng's own kernels. Its first lines say how to run it.",
        .examples = "  throng glsl examples/machines/pedestrian.xml > pedestrian.comp\n",
        .options = options,
    };
    command_line line;
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &line, err));
    if (line.helped) return THRONG_OK;
    throng_machine *machine;
    char *text = NULL;
    RETURN_IF_FAILED(throng_machine_load(line.operand, &machine, err));
    throng_status status = throng_machine_to_glsl(machine, &text, err);
    if (status == THRONG_OK && fputs(text, stdout) < 0)
        status = throng_fail(err, THRONG_SYSTEM_ERROR, "throng glsl: cannot write standard output");
    throng_release(NULL, text);
    throng_machine_destroy(machine);
    return status;
}
