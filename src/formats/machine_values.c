// The numbers that each person of a machine has: those it declares, and the outputs of its rules.
#include <stdio.h>
#include <string.h>
#include <throng/rules.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/machine_file.h"
#include "formats/path.h"
#include "mind/troupe.h"

static throng_status add_value(throng_machine_reader *r, const throng_xml *element,
                               const char *name, uint32_t variable) {
    throng_machine *machine = r->machine;
    int32_t index = machine->table.value_count;
    if (throng_machine_find_value(machine, name) >= 0)
        return throng_xml_refuse(element, r->err,
                                 "there are two values named '%.60s'; expected a name each", name);
    RETURN_IF_FAILED(throng_take_room(r, element, "values and outputs", THRONG_MAX_VALUES,
                                      &machine->table.value_count));
    (void)snprintf(machine->value_names[index].text, THRONG_NAME_ROOM, "%s", name);
    machine->value_variables[index] = variable;
    return THRONG_OK;
}

static throng_status read_value(throng_machine_reader *r, const throng_xml *element) {
    static const char *const attributes[] = {"name", "start", NULL};
    throng_machine_table *table = &r->machine->table;
    throng_phrase p = throng_phrase_of(r, element, "name");
    throng_name name;
    RETURN_IF_FAILED(throng_xml_check(element, attributes, NULL, r->err));
    RETURN_IF_FAILED(throng_phrase_name(&p, "a name", &name));
    if (*p.word.text) return throng_phrase_refuse(&p, "a name of one word");
    RETURN_IF_FAILED(add_value(r, element, name.text, THRONG_FUZZY_NONE));
    p = throng_phrase_of(r, element, "start");
    bool is_age = throng_phrase_take(&p, "age");
    if (is_age || throng_phrase_take(&p, "height")) {
        r->machine->value_traits[table->value_count - 1] =
            is_age ? THRONG_VALUE_AGE : THRONG_VALUE_HEIGHT;
        table->values[table->value_count - 1] = (throng_range){1, 0};
        return throng_phrase_finish(&p);
    }
    return throng_read_span(r, element, "start", "age, height or a number", -THRONG_MAX_MAP_NUMBER,
                            THRONG_MAX_MAP_NUMBER, &table->values[table->value_count - 1]);
}

static throng_status digest_rules(throng_machine *machine, throng_error *err) {
    char *text;
    RETURN_IF_FAILED(throng_text_load(machine->rules_file, &text, err));
    throng_machine_digest_text(machine, text);
    throng_release(NULL, text);
    return THRONG_OK;
}

static throng_status load_rules(throng_machine_reader *r, const throng_xml *element) {
    throng_machine *machine = r->machine;
    const char *file = throng_xml_value(element, "file");
    if (machine->rules)
        return throng_xml_refuse(element, r->err,
                                 "there is a second <rules>; expected one file, with any number of "
                                 "rule blocks");
    if (!file)
        return throng_xml_refuse(element, r->err, "<rules> has no file; expected file=\"F\"");
    throng_path path = throng_path_beside(machine->file, file);
    if (!throng_is_file(path.text))
        return throng_xml_refuse(element, r->err,
                                 "cannot open the rules %.300s; expected a path relative to the "
                                 "machine",
                                 path.text);
    machine->rules_file = throng_text_join("", 0, path.text);
    if (!machine->rules_file) return throng_fail_memory(r->err);
    RETURN_IF_FAILED(throng_fuzzy_load(machine->rules_file, &machine->rules, r->err));
    for (uint32_t i = 0; i < throng_fuzzy_variable_count(machine->rules); i++)
        if (throng_fuzzy_is_output(machine->rules, i))
            RETURN_IF_FAILED(
                add_value(r, element, throng_fuzzy_variable_name(machine->rules, i), i));
        else {
            RETURN_IF_FAILED(throng_take_room(r, element, "inputs to its rules", THRONG_MAX_INPUTS,
                                              &machine->table.input_count));
            machine->input_variables[machine->table.input_count - 1] = i;
        }
    return digest_rules(machine, r->err);
}

static throng_status find_input(throng_machine_reader *r, const throng_xml *element, int32_t *out) {
    static const char *const attributes[] = {"name", "from", NULL};
    const throng_machine *machine = r->machine;
    const char *name = throng_xml_value(element, "name"), *known[THRONG_MAX_INPUTS + 1] = {0};
    RETURN_IF_FAILED(throng_xml_check(element, attributes, NULL, r->err));
    if (!name)
        return throng_xml_refuse(element, r->err, "<input> has no name; expected name=\"X\"");
    for (*out = 0; *out < machine->table.input_count; ++*out) {
        if (throng_fuzzy_find(machine->rules, name) == machine->input_variables[*out])
            return THRONG_OK;
        known[*out] = throng_fuzzy_variable_name(machine->rules, machine->input_variables[*out]);
    }
    return throng_refuse_name(element->file, element->line, "input", name, known, r->err);
}

// An input that is not listed takes the value, map or signal of its own name.
static throng_status read_inputs(throng_machine_reader *r, const throng_xml *rules) {
    throng_machine *machine = r->machine;
    const throng_xml *given[THRONG_MAX_INPUTS] = {0};
    for (const throng_xml *child = rules->first_child; child; child = child->next) {
        int32_t index;
        RETURN_IF_FAILED(find_input(r, child, &index));
        if (given[index])
            return throng_xml_refuse(child, r->err,
                                     "this input is also on line %u; expected it once",
                                     given[index]->line);
        given[index] = child;
    }
    for (int32_t i = 0; i < machine->table.input_count; i++) {
        const throng_xml_attribute from = {
            "from", throng_fuzzy_variable_name(machine->rules, machine->input_variables[i])};
        throng_xml implied = *rules;
        implied.attributes = &from;
        implied.attribute_count = 1;
        throng_phrase p = throng_phrase_of(r, given[i] ? given[i] : &implied, "from");
        RETURN_IF_FAILED(throng_read_measure(&p, &machine->table.inputs[i]));
    }
    return THRONG_OK;
}

throng_status throng_read_values(throng_machine_reader *r, const throng_xml *root) {
    static const char *const attributes[] = {"file", "every", NULL}, *const tags[] = {"input",
                                                                                      NULL};
    throng_machine *machine = r->machine;
    throng_machine_table *table = &machine->table;
    table->first_value = machine->mind_words;
    for (const throng_xml *child = root->first_child; child; child = child->next)
        if (throng_xml_is(child, "value")) RETURN_IF_FAILED(read_value(r, child));
        else if (throng_xml_is(child, "rules")) RETURN_IF_FAILED(load_rules(r, child));
    table->first_input = table->first_value + table->value_count;
    machine->mind_words = table->first_input + table->input_count;
    const throng_xml *rules = throng_xml_child(root, "rules");
    if (!rules) return THRONG_OK;
    double every = 0.5;
    RETURN_IF_FAILED(throng_xml_check(rules, attributes, tags, r->err));
    RETURN_IF_FAILED(throng_read_attribute(r, rules, "every", "seconds", 0.001, 3600, &every));
    table->period = throng_thousandths(every);
    return read_inputs(r, rules);
}
