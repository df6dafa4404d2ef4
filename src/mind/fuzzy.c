// Building a fuzzy system, and finding its parts by name.
#include "mind/fuzzy.h"

#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/words.h"
#include "mind/compiler.h"

#define refuse(line, ...) throng_fail_at(err, THRONG_BAD_INPUT, system->file, (line), __VA_ARGS__)
#define has_room(array, count) throng_reserve(&system->allocator, system->array, system->count + 1)

static const void *keep_bytes(throng_fuzzy *system, const void *bytes, size_t size) {
    if (!has_room(copies, copy_count)) return NULL;
    void *copy = throng_allocate(&system->allocator, size, 1);
    if (!copy) return NULL;
    system->copies[system->copy_count++] = copy;
    return memcpy(copy, bytes, size);
}

const char *throng_fuzzy_keep(throng_fuzzy *system, const char *text) {
    return text && *text ? keep_bytes(system, text, strlen(text) + 1) : "";
}

static bool keep_texts(throng_fuzzy *system, const char **name, const char **description) {
    *name = throng_fuzzy_keep(system, *name);
    *description = throng_fuzzy_keep(system, *description);
    return *name && *description;
}

throng_status throng_fuzzy_create(const char *name, const char *file,
                                  const throng_allocator *allocator, throng_fuzzy **out,
                                  throng_error *err) {
    throng_fuzzy *system = throng_allocate(allocator, 1, sizeof *system);
    if (!system) return throng_fail_memory(err);
    if (allocator) system->allocator = *allocator;
    if (!keep_texts(system, &name, &file)) {
        throng_fuzzy_destroy(system);
        return throng_fail_memory(err);
    }
    system->name = name;
    system->file = *file ? file : NULL;
    *out = system;
    return THRONG_OK;
}

void throng_fuzzy_destroy(throng_fuzzy *system) {
    if (!system) return;
    throng_allocator allocator = system->allocator;
    for (uint32_t i = 0; i < system->copy_count; i++) throng_release(&allocator, system->copies[i]);
    void *blocks[] = {
        system->variables,      system->sets,  system->blocks, system->nodes,  system->rules,
        (void *)system->copies, system->order, system->code,   system->starts, system};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        throng_release(&allocator, blocks[i]);
}

static throng_status check_room(const throng_fuzzy *system, uint32_t line, uint32_t count,
                                uint32_t most, const char *what, throng_error *err) {
    if (system->code) return throng_fail(err, THRONG_BAD_ARGUMENT, "the system is finished");
    return count < most ? THRONG_OK : refuse(line, "too many %s; expected at most %u", what, most);
}

throng_status throng_fuzzy_add_variable(throng_fuzzy *system, const throng_fuzzy_variable *variable,
                                        throng_error *err) {
    throng_fuzzy_variable own = *variable;
    RETURN_IF_FAILED(check_room(system, own.line, system->variable_count,
                                THRONG_FUZZY_MAX_VARIABLES, "variables", err));
    if (!own.name || !*own.name) return refuse(own.line, "a variable has no name; expected one");
    uint32_t twin = throng_fuzzy_find(system, own.name);
    if (twin != THRONG_FUZZY_NONE && strcmp(system->variables[twin].name, own.name) == 0)
        return refuse(own.line, "variable '%s' is declared twice; expected a new name",
                      QUOTED(own.name));
    if (!keep_texts(system, &own.name, &own.description) || !has_room(variables, variable_count))
        return throng_fail_memory(err);
    own.set_count = 0;
    system->variables[system->variable_count++] = own;
    return THRONG_OK;
}

throng_status throng_fuzzy_add_set(throng_fuzzy *system, const throng_fuzzy_set *set,
                                   throng_error *err) {
    throng_fuzzy_set own = *set;
    if (own.variable >= system->variable_count) return refuse(own.line, "a set has no variable");
    throng_fuzzy_variable *variable = &system->variables[own.variable];
    RETURN_IF_FAILED(check_room(system, own.line, variable->set_count, THRONG_FUZZY_MAX_SETS,
                                "sets in one variable", err));
    RETURN_IF_FAILED(
        check_room(system, own.line, system->set_count, THRONG_FUZZY_MAX_RULES, "sets", err));
    if (!own.name || !*own.name) return refuse(own.line, "a set has no name; expected one");
    uint32_t twin = throng_fuzzy_find_set(system, own.variable, own.name);
    if (twin != THRONG_FUZZY_NONE && strcmp(system->sets[twin].name, own.name) == 0)
        return refuse(own.line, "'%s' has two sets called '%s'; expected a new name",
                      QUOTED(variable->name), QUOTED(own.name));
    if (own.height == 0) own.height = 1;
    RETURN_IF_FAILED(throng_fuzzy_check_set(system, &own, err));
    own.numbers = keep_bytes(system, own.numbers, own.number_count * sizeof *own.numbers);
    if (!own.numbers || !keep_texts(system, &own.name, &own.description) ||
        !has_room(sets, set_count))
        return throng_fail_memory(err);
    variable->set_count++;
    system->sets[system->set_count++] = own;
    return THRONG_OK;
}

throng_status throng_fuzzy_add_block(throng_fuzzy *system, const throng_fuzzy_block *block,
                                     throng_error *err) {
    throng_fuzzy_block own = *block;
    RETURN_IF_FAILED(check_room(system, own.line, system->block_count, THRONG_FUZZY_MAX_VARIABLES,
                                "rule blocks", err));
    if (!keep_texts(system, &own.name, &own.description) || !has_room(blocks, block_count))
        return throng_fail_memory(err);
    system->blocks[system->block_count++] = own;
    return THRONG_OK;
}

static throng_status check_hedge(const throng_fuzzy *system, throng_fuzzy_hedge hedge,
                                 uint32_t line, throng_error *err) {
    if ((uint32_t)hedge.kind >= THRONG_HEDGE_COUNT)
        return refuse(line, "a hedge is of no known kind");
    if (hedge.kind == THRONG_HEDGE_POWER && !(hedge.power >= 0.01 && hedge.power <= 100))
        return refuse(line, "a hedge's power is %g; expected 0.01 to 100", hedge.power);
    return THRONG_OK;
}

throng_status throng_fuzzy_add_node(throng_fuzzy *system, const throng_fuzzy_node *node,
                                    uint32_t *number, throng_error *err) {
    throng_fuzzy_node own = *node;
    RETURN_IF_FAILED(check_room(system, own.line, system->node_count, THRONG_FUZZY_MAX_NODES,
                                "parts of conditions", err));
    uint32_t children = throng_fuzzy_children(&own);
    if ((uint32_t)own.kind > THRONG_NODE_OR || (!children && own.set >= system->set_count) ||
        (children && own.left >= system->node_count) ||
        (children == 2 && own.right >= system->node_count))
        return refuse(own.line, "a condition names something that has not been added");
    if (own.kind == THRONG_NODE_HEDGE)
        RETURN_IF_FAILED(check_hedge(system, own.hedge, own.line, err));
    own.depth = own.size = 1;
    for (uint32_t i = 0; i < children; i++) {
        const throng_fuzzy_node *child = &system->nodes[i ? own.right : own.left];
        if (child->depth >= own.depth) own.depth = child->depth + 1;
        own.size += child->size;
    }
    if (own.depth > THRONG_FUZZY_MAX_DEPTH || own.size > THRONG_FUZZY_MAX_NODES)
        return refuse(own.line,
                      "a condition is too long; expected at most %d levels of AND, OR and hedges",
                      THRONG_FUZZY_MAX_DEPTH);
    if (!has_room(nodes, node_count)) return throng_fail_memory(err);
    if (number) *number = system->node_count;
    system->nodes[system->node_count++] = own;
    return THRONG_OK;
}

static throng_status check_conclusion(const throng_fuzzy *system, const throng_fuzzy_conclusion *c,
                                      uint32_t line, throng_error *err) {
    if (c->set >= system->set_count)
        return refuse(line, "a rule concludes a set that has not been added");
    if (c->hedge_count > THRONG_FUZZY_MAX_HEDGES)
        return refuse(line, "a conclusion has %u hedges; expected at most %d", c->hedge_count,
                      THRONG_FUZZY_MAX_HEDGES);
    for (uint32_t i = 0; i < c->hedge_count; i++)
        RETURN_IF_FAILED(check_hedge(system, c->hedges[i], line, err));
    return THRONG_OK;
}

throng_status throng_fuzzy_add_rule(throng_fuzzy *system, const throng_fuzzy_rule *rule,
                                    throng_error *err) {
    throng_fuzzy_rule own = *rule;
    RETURN_IF_FAILED(
        check_room(system, own.line, system->rule_count, THRONG_FUZZY_MAX_RULES, "rules", err));
    if (own.block >= system->block_count || own.condition >= system->node_count)
        return refuse(own.line, "a rule has no block or no condition");
    if (!own.conclusion_count || own.conclusion_count > THRONG_FUZZY_MAX_VARIABLES)
        return refuse(own.line, "a rule has %u conclusions; expected 1 to %d", own.conclusion_count,
                      THRONG_FUZZY_MAX_VARIABLES);
    if (!(own.weight >= 0 && own.weight <= 1))
        return refuse(own.line, "a rule's weight is %g; expected 0 to 1", own.weight);
    uint32_t nodes = system->condition_nodes + system->nodes[own.condition].size;
    RETURN_IF_FAILED(check_room(system, own.line, nodes - 1, THRONG_FUZZY_MAX_NODES,
                                "parts of conditions", err));
    for (uint32_t i = 0; i < own.conclusion_count; i++)
        RETURN_IF_FAILED(check_conclusion(system, &own.conclusions[i], own.line, err));
    own.name = throng_fuzzy_keep(system, own.name);
    own.conclusions =
        keep_bytes(system, own.conclusions, own.conclusion_count * sizeof *own.conclusions);
    if (!own.name || !own.conclusions || !has_room(rules, rule_count))
        return throng_fail_memory(err);
    system->condition_nodes = nodes;
    system->rules[system->rule_count++] = own;
    return THRONG_OK;
}

// ---- Names ----

// Of a set of `variable`, or of a variable if that is THRONG_FUZZY_NONE. NULL for another's set.
static const char *name_at(const throng_fuzzy *system, uint32_t variable, uint32_t i) {
    if (variable == THRONG_FUZZY_NONE) return system->variables[i].name;
    return system->sets[i].variable == variable ? system->sets[i].name : NULL;
}

static uint32_t names_in(const throng_fuzzy *system, uint32_t variable) {
    return variable == THRONG_FUZZY_NONE ? system->variable_count : system->set_count;
}

static uint32_t find_name(const throng_fuzzy *system, uint32_t variable, const char *name) {
    uint32_t found = THRONG_FUZZY_NONE, alike = 0;
    for (uint32_t i = 0; name && i < names_in(system, variable); i++) {
        const char *other = name_at(system, variable, i);
        if (!other || strcasecmp(other, name) != 0) continue;
        if (strcmp(other, name) == 0) return i;
        found = i;
        alike++;
    }
    return alike == 1 ? found : THRONG_FUZZY_NONE;
}

static throng_status need_name(const throng_fuzzy *system, uint32_t variable, const char *name,
                               uint32_t line, uint32_t *found, throng_error *err) {
    *found = find_name(system, variable, name);
    if (*found != THRONG_FUZZY_NONE) return THRONG_OK;
    const char *words[THRONG_FUZZY_MAX_SETS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < names_in(system, variable) && count < THRONG_FUZZY_MAX_SETS; i++)
        if ((words[count] = name_at(system, variable, i))) count++;
    words[count] = NULL;
    if (!name) name = "";
    const char *meant = throng_word_meant(words, name);
    const throng_word_list list = throng_words_listed(words);
    const char *expected = meant ? meant : count ? list.text : "one to be declared first";
    if (variable == THRONG_FUZZY_NONE)
        return refuse(line, "there is no variable '%s'; expected %s", QUOTED(name), expected);
    return refuse(line, "'%s' has no set '%s'; expected %s",
                  QUOTED(system->variables[variable].name), QUOTED(name), expected);
}

uint32_t throng_fuzzy_find(const throng_fuzzy *system, const char *name) {
    return system ? find_name(system, THRONG_FUZZY_NONE, name) : THRONG_FUZZY_NONE;
}

uint32_t throng_fuzzy_find_set(const throng_fuzzy *system, uint32_t variable, const char *name) {
    return variable < system->variable_count ? find_name(system, variable, name)
                                             : THRONG_FUZZY_NONE;
}

throng_status throng_fuzzy_need_variable(const throng_fuzzy *system, const char *name,
                                         uint32_t line, uint32_t *variable, throng_error *err) {
    return need_name(system, THRONG_FUZZY_NONE, name, line, variable, err);
}

throng_status throng_fuzzy_need_set(const throng_fuzzy *system, const char *variable,
                                    const char *name, uint32_t line, uint32_t *set,
                                    throng_error *err) {
    uint32_t owner;
    RETURN_IF_FAILED(throng_fuzzy_need_variable(system, variable, line, &owner, err));
    return need_name(system, owner, name, line, set, err);
}

uint32_t throng_fuzzy_variable_count(const throng_fuzzy *system) {
    return system ? system->variable_count : 0;
}

const char *throng_fuzzy_variable_name(const throng_fuzzy *system, uint32_t variable) {
    return variable < throng_fuzzy_variable_count(system) ? system->variables[variable].name : NULL;
}

bool throng_fuzzy_is_output(const throng_fuzzy *system, uint32_t variable) {
    return variable < throng_fuzzy_variable_count(system) && system->variables[variable].is_output;
}
