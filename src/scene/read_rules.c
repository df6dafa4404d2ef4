// A crowd's `rules`. They become a machine of one state, whose speed is an output of the rules, so
// that machines do the sensing, the orders and the snapshots.
#include <stdio.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/machine_file.h"
#include "formats/number.h"
#include "mind/troupe.h"
#include "scene/read.h"

// An element, with room for what it points to.
typedef struct part {
    throng_xml element;
    throng_xml_attribute attributes[2];
    char text[64];
} part;

typedef struct draft {
    part root, state, rules, values[THRONG_MAX_VALUES], inputs[THRONG_MAX_INPUTS];
} draft;

// Puts it before the parent's other children, on the line of `node`.
static void add_part(part *parent, part *child, const char *tag, const throng_node *node,
                     throng_xml_attribute first, throng_xml_attribute second) {
    child->attributes[0] = first;
    child->attributes[1] = second;
    child->element = (throng_xml){.name = tag,
                                  .text = "",
                                  .file = node->origin.file,
                                  .line = node->origin.line,
                                  .attributes = child->attributes,
                                  .attribute_count = second.value ? 2 : 1};
    if (!parent) return;
    child->element.next = parent->element.first_child;
    parent->element.first_child = &child->element;
    parent->element.child_count++;
}

static throng_status find_entries(const throng_node *rules, throng_key key, uint32_t most,
                                  const throng_entry **entries, uint32_t *count,
                                  throng_error *err) {
    const throng_node *map = rules->kind == THRONG_NODE_MAP ? throng_key_value(rules, key) : NULL;
    *count = 0;
    if (!map) return THRONG_OK;
    if (map->kind != THRONG_NODE_MAP) return throng_key_fail(map, key, err);
    if (map->count > most)
        return throng_fail_on(err, map, "there are %u %s; expected at most %u", map->count,
                              throng_key_name(key), most);
    *entries = map->entries;
    *count = map->count;
    return THRONG_OK;
}

static throng_status add_value(draft *d, part *value, throng_entry entry, throng_error *err) {
    const char *span = entry.value->kind == THRONG_NODE_TEXT ? entry.value->text : value->text;
    bool is_one_word = entry.value->kind == THRONG_NODE_TEXT &&
                       (strcmp(span, "age") == 0 || strcmp(span, "height") == 0 ||
                        throng_parse_number(span, entry.value->count, &(double){0}));
    if (!is_one_word) {
        double least = NAN, most = NAN;
        RETURN_IF_FAILED(throng_key_check(entry.value, KEY_RULES_VALUES, err));
        RETURN_IF_FAILED(throng_key_number(entry.value, KEY_VALUE_MIN, &least, err));
        RETURN_IF_FAILED(throng_key_number(entry.value, KEY_VALUE_MAX, &most, err));
        if (!(least <= most))
            return throng_fail_on(
                err, entry.value,
                "the value '%.60s' has no range; expected a min, and a max that is no less",
                entry.key->text);
        // As whole thousandths, which no locale changes.
        (void)snprintf(value->text, sizeof value->text, "%de-3 .. %de-3",
                       (int)throng_thousandths(least), (int)throng_thousandths(most));
    }
    add_part(&d->root, value, "value", entry.key, (throng_xml_attribute){"name", entry.key->text},
             (throng_xml_attribute){"start", span});
    return THRONG_OK;
}

static throng_status draft_machine(throng_scene_reader *r, const throng_node *node, uint32_t crowd,
                                   draft *d) {
    const throng_xml_attribute none = {NULL, NULL};
    const throng_node *file = node, *every = NULL;
    if (node->kind != THRONG_NODE_TEXT) {
        RETURN_IF_FAILED(throng_key_check(node, KEY_RULES, r->err));
        RETURN_IF_FAILED(throng_key_number(node, KEY_RULES_EVERY, &(double){0}, r->err));
        every = throng_key_value(node, KEY_RULES_EVERY);
        file = throng_key_value(node, KEY_RULES_FILE);
        if (!file) return throng_key_fail(node, KEY_RULES, r->err);
    }
    const char *path;
    RETURN_IF_FAILED(throng_read_path(r, file, "the rules", &path));
    (void)snprintf(d->root.text, sizeof d->root.text, "rules_of_crowd_%u", (unsigned)crowd + 1);
    add_part(NULL, &d->root, "machine", node, (throng_xml_attribute){"name", d->root.text}, none);
    add_part(&d->root, &d->state, "state", node, (throng_xml_attribute){"name", "ruled"}, none);
    add_part(&d->root, &d->rules, "rules", file, (throng_xml_attribute){"file", path},
             (throng_xml_attribute){"every", every ? every->text : NULL});

    // Last first, so that they end in the order of the scene.
    const throng_entry *entries = NULL;
    uint32_t i;
    RETURN_IF_FAILED(find_entries(node, KEY_RULES_VALUES, THRONG_MAX_VALUES, &entries, &i, r->err));
    while (i--) RETURN_IF_FAILED(add_value(d, &d->values[i], entries[i], r->err));
    RETURN_IF_FAILED(find_entries(node, KEY_RULES_INPUTS, THRONG_MAX_INPUTS, &entries, &i, r->err));
    while (i--) {
        if (entries[i].value->kind != THRONG_NODE_TEXT)
            return throng_key_fail(entries[i].value, KEY_RULES_INPUTS, r->err);
        add_part(&d->rules, &d->inputs[i], "input", entries[i].key,
                 (throng_xml_attribute){"name", entries[i].key->text},
                 (throng_xml_attribute){"from", entries[i].value->text});
    }
    return THRONG_OK;
}

static throng_status drive_speed(throng_machine *machine, const throng_node *node,
                                 throng_error *err) {
    uint32_t pace = throng_fuzzy_find(machine->rules, "pace"),
             speed = throng_fuzzy_find(machine->rules, "speed");
    bool is_pace = throng_fuzzy_is_output(machine->rules, pace);
    if (is_pace == throng_fuzzy_is_output(machine->rules, speed))
        return throng_fail_on(
            err, node,
            "%.300s has %s; expected one output called pace (a multiple of their own speed) or "
            "speed (metres a second)",
            machine->rules_file, is_pace ? "both pace and speed" : "nothing that moves people");
    int32_t value = 0;
    while (machine->value_variables[value] != (is_pace ? pace : speed)) value++;
    throng_conduct *conduct = &machine->conducts[machine->state_count];
    conduct->speed_kind = is_pace ? THRONG_SPEED_PACE : THRONG_SPEED_METRES;
    conduct->speed_word = machine->table.first_value + value;
    // It holds until a rule fires, if the output has no default.
    throng_person_def usual;
    throng_person_def_init(&usual);
    int32_t start = throng_thousandths(is_pace ? 1 : usual.speed);
    machine->table.values[value] = (throng_range){start, start};
    return THRONG_OK;
}

throng_status throng_read_crowd_rules(throng_scene_reader *r, const throng_node *node,
                                      uint32_t crowd, throng_machine **out) {
    draft d;
    RETURN_IF_FAILED(draft_machine(r, node, crowd, &d));
    throng_machine *machine;
    // With no file of its own, it takes the path of the rules as it is.
    RETURN_IF_FAILED(throng_machine_read(&d.root.element, "", &machine, r->err));
    throng_release(NULL, machine->file);
    machine->file = throng_text_join("", 0, node->origin.file ? node->origin.file : "");
    throng_status status =
        machine->file ? drive_speed(machine, node, r->err) : throng_fail_memory(r->err);
    if (status == THRONG_OK) *out = machine;
    else throng_machine_destroy(machine);
    return status;
}
