// The keys `signals`, an event's `signal`, a crowd's `machine`, and `while` in scenery.
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/number.h"
#include "mind/troupe.h"
#include "scene/read.h"

// ---- Signals ----

static throng_status read_labels(throng_scene_reader *r, const throng_node *node, throng_map *map) {
    if (!node->count || node->count > THRONG_MAX_LABELS)
        return throng_fail_on(r->err, node, "the signal '%.60s' has %u labels; expected 1 to %d",
                              map->name, node->count, THRONG_MAX_LABELS);
    const char **labels = throng_arena_take(&r->scene->arena, node->count + 1, sizeof *labels);
    if (!labels) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < node->count; i++) {
        const throng_node *label =
            node->kind == THRONG_NODE_MAP ? node->entries[i].key : node->items[i];
        if (label->kind != THRONG_NODE_TEXT) return throng_key_fail(label, KEY_SIGNALS, r->err);
        if (throng_word_index(labels, label->text) >= 0)
            return throng_fail_on(
                r->err, label, "the label '%.60s' is there twice; expected it once", label->text);
        labels[i] = throng_arena_text(&r->scene->arena, label->text, label->count);
        if (!labels[i]) return throng_fail_memory(r->err);
    }
    map->labels = labels;
    return THRONG_OK;
}

static throng_status read_amount(const throng_node *node, const char *unit, double low, double high,
                                 double *out, throng_error *err) {
    if (node->kind == THRONG_NODE_TEXT && throng_parse_number(node->text, node->count, out) &&
        *out >= low && *out <= high)
        return THRONG_OK;
    return throng_fail_on(err, node, "found %s; expected %s from %.10g to %.10g",
                          throng_node_describe(node).text, unit, low, high);
}

static throng_status read_cycle(throng_scene_reader *r, const throng_node *node, throng_map *map,
                                throng_cycle *cycle) {
    double offset = 0, seconds, total = 0;
    RETURN_IF_FAILED(throng_key_check(node, KEY_SIGNALS, r->err));
    RETURN_IF_FAILED(throng_key_number(node, KEY_SIGNAL_OFFSET, &offset, r->err));
    const throng_node *turns = throng_key_value(node, KEY_CYCLE);
    if (!turns) return throng_key_fail(node, KEY_SIGNALS, r->err);
    if (turns->kind != THRONG_NODE_MAP) return throng_key_fail(turns, KEY_CYCLE, r->err);
    RETURN_IF_FAILED(read_labels(r, turns, map));
    *cycle = (throng_cycle){throng_arena_take(&r->scene->arena, turns->count, sizeof(uint64_t)),
                            turns->count, (uint64_t)(offset * 1000 + 0.5)};
    if (!cycle->ends) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < turns->count; i++) {
        RETURN_IF_FAILED(read_amount(turns->entries[i].value, "seconds", 0.001, THRONG_MAX_TIME,
                                     &seconds, r->err));
        cycle->ends[i] = (uint64_t)((total += seconds) * 1000 + 0.5);
    }
    return THRONG_OK;
}

static throng_status read_value(const throng_map *map, const throng_node *node, float *out,
                                throng_error *err) {
    uint32_t label = 0;
    double number = 0;
    RETURN_IF_FAILED(map->labels ? throng_find_name(map->labels, node, "label", &label, err)
                                 : read_amount(node, "a number", -THRONG_MAX_MAP_NUMBER,
                                               THRONG_MAX_MAP_NUMBER, &number, err));
    *out = map->labels ? (float)label : (float)number;
    return THRONG_OK;
}

static throng_status read_signal(throng_scene_reader *r, throng_entry entry) {
    throng_script *script = &r->scene->script;
    throng_map *map;
    RETURN_IF_FAILED(throng_add_map(r, entry.key, &map));
    float *value = throng_arena_take(&r->scene->arena, 1, sizeof *value);
    if (!value) return throng_fail_memory(r->err);
    map->kind = THRONG_MAP_SIGNAL;
    map->values = value;
    map->value_count = 1;
    switch (entry.value->kind) {
    case THRONG_NODE_MAP:
        return read_cycle(r, entry.value, map, &script->cycles[map - script->maps]);
    case THRONG_NODE_LIST: return read_labels(r, entry.value, map);
    default:
        if (read_value(map, entry.value, value, NULL) == THRONG_OK) return THRONG_OK;
        return throng_key_fail(entry.value, KEY_SIGNALS, r->err);
    }
}

static throng_status find_signal(throng_scene_reader *r, const throng_node *name, uint32_t *out) {
    const throng_script *script = &r->scene->script;
    const char *known[THRONG_MAX_MAPS + 1] = {0};
    uint32_t first = 0; // Signals follow the maps.
    while (first < script->map_count && script->maps[first].kind != THRONG_MAP_SIGNAL) first++;
    for (uint32_t i = first; i < script->map_count; i++) known[i - first] = script->maps[i].name;
    RETURN_IF_FAILED(throng_find_name(known, name, "signal", out, r->err));
    *out += first;
    return THRONG_OK;
}

static throng_status read_event(throng_scene_reader *r, const throng_node *event) {
    throng_script *script = &r->scene->script;
    const throng_node *given = throng_key_value(event, KEY_EVENT_SIGNAL);
    if (!given) return THRONG_OK;
    if (given->kind != THRONG_NODE_MAP) return throng_key_fail(given, KEY_EVENT_SIGNAL, r->err);
    double time = 0;
    RETURN_IF_FAILED(throng_key_number(event, KEY_EVENT_AT, &time, r->err));
    for (const throng_entry *e = given->entries; e < given->entries + given->count; e++) {
        throng_signal_change change = {throng_scene_ticks(r->scene, time), script->change_count, 0,
                                       0};
        RETURN_IF_FAILED(find_signal(r, e->key, &change.map));
        if (script->cycles[change.map].ends)
            return throng_fail_on(r->err, e->key,
                                  "the signal '%.60s' has a cycle; expected one with a list of "
                                  "labels, or a number",
                                  e->key->text);
        RETURN_IF_FAILED(read_value(&script->maps[change.map], e->value, &change.value, r->err));
        if (!throng_reserve(NULL, script->changes, script->change_count + 1))
            return throng_fail_memory(r->err);
        script->changes[script->change_count++] = change;
    }
    return THRONG_OK;
}

static int compare_signal_changes(const void *left, const void *right) {
    const throng_signal_change *a = left, *b = right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

throng_status throng_read_signals(throng_scene_reader *r, const throng_node *root) {
    const throng_script *script = &r->scene->script;
    const throng_node *all = throng_key_value(root, KEY_SIGNALS);
    if (all && all->kind != THRONG_NODE_MAP) return throng_key_fail(all, KEY_SIGNALS, r->err);
    for (uint32_t i = 0; all && i < all->count; i++)
        RETURN_IF_FAILED(read_signal(r, all->entries[i]));
    for (uint32_t i = 0; i < script->map_count; i++)
        if (throng_check_map(&script->maps[i], r->scene->place, r->err) != THRONG_OK)
            return throng_fail_at(r->err, THRONG_BAD_INPUT, script->map_origins[i].file,
                                  script->map_origins[i].line, "%s", r->err ? r->err->message : "");
    return THRONG_OK;
}

throng_status throng_read_lamp(throng_scene_reader *r, const throng_node *node, throng_lamp *lamp) {
    if (node->kind != THRONG_NODE_MAP || node->count != 1)
        return throng_key_fail(node, KEY_FIXTURE_WHILE, r->err);
    RETURN_IF_FAILED(find_signal(r, node->entries->key, &lamp->map));
    const throng_map *map = &r->scene->script.maps[lamp->map];
    if (!map->labels)
        return throng_fail_on(
            r->err, node, "the signal '%.60s' is a number; expected one with labels", map->name);
    uint32_t count, label;
    const throng_node *const *items = throng_items_of(&node->entries->value, &count);
    for (uint32_t i = 0; i < count; i++) {
        RETURN_IF_FAILED(throng_find_name(map->labels, items[i], "label", &label, r->err));
        lamp->labels |= (uint64_t)1 << label;
    }
    return THRONG_OK;
}

// ---- Machines ----

static throng_status add_destination(throng_scene_reader *r, const throng_node *name) {
    throng_script *script = &r->scene->script;
    for (uint32_t i = 0; i < script->destination_count; i++)
        if (strcmp(script->destinations[i].name, name->text) == 0) return THRONG_OK;
    uint32_t index;
    throng_site site;
    throng_destination to = {.name = name->text};
    RETURN_IF_FAILED(throng_find_name(r->names, name, "area", &index, r->err));
    RETURN_IF_FAILED(throng_find_site(r, name, KEY_ROUTE, KEY_SITE, &site));
    RETURN_IF_FAILED(site.is_point ? throng_site_point(r, site, &to.point, &to.storey)
                                   : throng_site_area(r, site, &to.area, &to.storey));
    script->destinations[script->destination_count++] = to;
    return THRONG_OK;
}

// Its destinations and actions are read as if the scene had named them, on the machine's own lines.
static throng_status bind_machine(throng_scene_reader *r, uint32_t index) {
    throng_script *script = &r->scene->script;
    const throng_machine *machine = script->machines[index];
    script->deeds[index] =
        throng_arena_take(&r->scene->arena, machine->mention_count + 1, sizeof(throng_deed));
    if (!script->deeds[index]) return throng_fail_memory(r->err);
    for (int32_t i = 0; i < machine->mention_count; i++) {
        const throng_mention *mention = &machine->mentions[i];
        throng_node name = throng_text_node(mention->name.text), key = throng_text_node("do");
        name.origin = (throng_origin){machine->file, mention->line, false};
        throng_entry entry = {&key, &name};
        const throng_node map = {name.origin, THRONG_NODE_MAP, 1, .entries = &entry};
        if (mention->use == THRONG_USE_DESTINATION) RETURN_IF_FAILED(add_destination(r, &name));
        if (mention->use == THRONG_USE_ACTION)
            RETURN_IF_FAILED(throng_read_deed(r, &map, &script->deeds[index][i]));
    }
    int32_t links[THRONG_MAX_MENTIONS];
    throng_troupe_def def = throng_script_troupe(script);
    return throng_link_machine(machine, &def, links, r->err);
}

static bool is_same_source(const throng_node *a, const throng_node *b) {
    return a == b || (a->kind == THRONG_NODE_TEXT && b->kind == THRONG_NODE_TEXT &&
                      strcmp(a->text, b->text) == 0);
}

// A file that is named again is shared, as are rules that an alias repeats. `sources` has the node
// that each machine came from.
static throng_status read_machine(throng_scene_reader *r, const throng_node *crowd, uint32_t index,
                                  const throng_node **sources) {
    throng_script *script = &r->scene->script;
    uint32_t *out = &r->scene->crowds[index].machine;
    RETURN_IF_FAILED(throng_key_exclude(crowd, KEY_MACHINE, KEY_RULES, r->err));
    const throng_node *rules = throng_key_value(crowd, KEY_RULES);
    const throng_node *node = rules ? rules : throng_key_value(crowd, KEY_MACHINE);
    if (!node) return THRONG_OK;
    for (*out = script->machine_count; *out; --*out)
        if (is_same_source(sources[*out - 1], node)) return THRONG_OK;
    if (script->machine_count == THRONG_MAX_MACHINES)
        return throng_fail_on(r->err, node, "there are too many machines; expected at most %d",
                              THRONG_MAX_MACHINES);
    throng_machine **machine = &script->machines[script->machine_count];
    if (rules) {
        RETURN_IF_FAILED(throng_read_crowd_rules(r, rules, index, machine));
    } else {
        const char *path;
        RETURN_IF_FAILED(throng_read_path(r, node, "the machine", &path));
        RETURN_IF_FAILED(throng_machine_load(path, machine, r->err));
    }
    sources[script->machine_count] = node;
    *out = ++script->machine_count;
    for (throng_machine **other = script->machines; other < machine; other++)
        if (strcmp((*other)->name.text, (*machine)->name.text) == 0)
            return throng_fail_on(
                r->err, node, "this machine and %.200s are both named '%s'; expected a name each",
                (*other)->file, (*machine)->name.text);
    if ((*machine)->rules)
        RETURN_IF_FAILED(throng_scene_add_file(r->scene, (*machine)->rules_file, r->err));
    return bind_machine(r, *out - 1);
}

throng_status throng_read_machines(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    throng_script *script = &scene->script;
    const throng_node *events = throng_key_value(root, KEY_EVENTS);
    for (uint32_t i = 0; events && i < events->count; i++)
        RETURN_IF_FAILED(read_event(r, events->items[i]));
    if (script->change_count)
        qsort(script->changes, script->change_count, sizeof *script->changes,
              compare_signal_changes);
    uint32_t areas = 0;
    while (r->names[areas]) areas++;
    script->destinations =
        throng_arena_take(&scene->arena, areas + 1, sizeof *script->destinations);
    if (!script->destinations) return throng_fail_memory(r->err);
    const throng_node *sources[THRONG_MAX_MACHINES];
    for (uint32_t i = 0; i < scene->crowd_count; i++)
        RETURN_IF_FAILED(read_machine(r, throng_key_value(root, KEY_CROWDS)->items[i], i, sources));
    return throng_script_warn(scene, r->err);
}
