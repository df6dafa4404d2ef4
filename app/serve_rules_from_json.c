// From the editor's document, which may hold anything, to a fuzzy system.
#include <math.h>
#include <string.h>

#include "base/try.h"
#include "formats/rule_text.h"
#include "serve_rules_json.h"

enum { MOST_CONCLUSIONS = 256, GREATEST_ID = 1000000000 };

typedef struct reader {
    throng_fuzzy *system;
    throng_rule_place at; // Its line is the id of the part in hand.
} reader;

#define refuse(r, ...) throng_rule_refuse((r)->at, __VA_ARGS__)
#define UNPACK(r, value, ...)                                                                      \
    do {                                                                                           \
        json_error_t fault;                                                                        \
        if (json_unpack_ex((json_t *)(value), &fault, 0, __VA_ARGS__))                             \
            return refuse((r), "the document is malformed: %s", fault.text);                       \
    } while (0)

typedef throng_status part_reader(reader *r, const json_t *part);

static throng_status read_each(reader *r, const json_t *owner, const char *key, part_reader *read) {
    const json_t *list = json_object_get(owner, key);
    if (!json_is_array(list)) return refuse(r, "there are no %s; expected a list", key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_int_t id = json_integer_value(json_object_get(json_array_get(list, i), "id"));
        if (id < 1 || id > GREATEST_ID)
            return refuse(r, "one of the %s has no id; expected 1 to %d", key, GREATEST_ID);
        r->at.line = (uint32_t)id;
        RETURN_IF_FAILED(read(r, json_array_get(list, i)));
    }
    return THRONG_OK;
}

// A file could not give back what this refuses.
static throng_status check_name(const reader *r, const char *name) {
    size_t length = strlen(name);
    bool sound =
        length <= THRONG_MAX_RULE_WORD && *name != ' ' && (!length || name[length - 1] != ' ');
    for (const char *at = name; *at; at++) sound = sound && (unsigned char)*at >= ' ';
    return sound ? THRONG_OK
                 : refuse(r,
                          "this name cannot be saved; expected one line of at most %d bytes, with "
                          "no space at either end",
                          THRONG_MAX_RULE_WORD);
}

static throng_status read_set(reader *r, const json_t *part) {
    double numbers[2 * THRONG_FUZZY_MAX_POINTS];
    throng_fuzzy_set set = {
        .line = r->at.line, .variable = r->system->variable_count - 1, .numbers = numbers};
    const char *shape;
    json_t *list;
    int complement;
    UNPACK(r, part, "{sssssssosFsb}", "name", &set.name, "description", &set.description, "shape",
           &shape, "numbers", &list, "height", &set.height, "complement", &complement);
    RETURN_IF_FAILED(check_name(r, set.name));
    if (!throng_shape_named(shape, THRONG_RULES_SBML, &set.shape))
        return refuse(r, "there is no shape '%.60s'; expected one of SBML's", shape);
    if (set.height == 0) return refuse(r, "the height is 0; expected more than 0, up to 1");
    if (json_array_size(list) > sizeof numbers / sizeof *numbers)
        return refuse(r, "there are too many points; expected at most %d", THRONG_FUZZY_MAX_POINTS);
    for (; set.number_count < json_array_size(list); set.number_count++)
        UNPACK(r, json_array_get(list, set.number_count), "F", &numbers[set.number_count]);
    set.complement = complement;
    return throng_fuzzy_add_set(r->system, &set, r->at.err);
}

static throng_status read_choice(const reader *r, const json_t *part, const char *key,
                                 throng_rule_choice choice, int *out) {
    const char *word = json_string_value(json_object_get(part, key));
    return word ? throng_rule_choose(choice, key, word, r->at, out) : THRONG_OK;
}

static throng_status read_variable(reader *r, const json_t *part) {
    throng_fuzzy_variable v = {.line = r->at.line};
    int output, clamp, keep, method = 0, gather = 0;
    double samples;
    json_t *fallback;
    UNPACK(r, part, "{sssssbsFsFsbsosbsF}", "name", &v.name, "description", &v.description,
           "output", &output, "low", &v.low, "high", &v.high, "clamp", &clamp, "default", &fallback,
           "keep", &keep, "samples", &samples);
    RETURN_IF_FAILED(check_name(r, v.name));
    RETURN_IF_FAILED(read_choice(r, part, "method", THRONG_CHOICE_METHOD, &method));
    RETURN_IF_FAILED(read_choice(r, part, "gather", THRONG_CHOICE_OR, &gather));
    if (!(v.low < v.high))
        return refuse(r, "'%.60s' ranges from %g to %g; expected the lesser first", v.name, v.low,
                      v.high);
    if (samples < 0 || samples == 1 || samples > THRONG_FUZZY_MAX_SAMPLES ||
        samples != floor(samples))
        return refuse(r, "there are %g samples; expected a whole number from 2 to %d", samples,
                      THRONG_FUZZY_MAX_SAMPLES);
    v.is_output = output;
    v.clamped = clamp;
    v.keeps = keep;
    v.method = method;
    v.gather = gather;
    v.samples = (uint32_t)samples;
    v.fallback = json_is_number(fallback) ? json_number_value(fallback) : NAN;
    RETURN_IF_FAILED(throng_fuzzy_add_variable(r->system, &v, r->at.err));
    return read_each(r, part, "sets", read_set);
}

// ---- Rules ----

static throng_status find_set(const reader *r, const json_t *term, uint32_t *set) {
    json_int_t id = json_integer_value(json_object_get(term, "set"));
    for (*set = 0; *set < r->system->set_count; ++*set)
        if (r->system->sets[*set].line == id) return THRONG_OK;
    return refuse(r, "the rule names a set that is gone; expected one from the menu");
}

static throng_status read_hedge(const reader *r, const json_t *value, throng_fuzzy_hedge *out) {
    *out = (throng_fuzzy_hedge){THRONG_HEDGE_POWER, json_number_value(value)};
    const char *word = json_string_value(value);
    if (!word || throng_hedge_named(word, THRONG_RULES_SBML, out)) return THRONG_OK;
    return refuse(r, "there is no hedge '%.60s'; expected one such as not or very", word);
}

static throng_status add_node(const reader *r, throng_fuzzy_node node, uint32_t *out) {
    node.line = r->at.line;
    return throng_fuzzy_add_node(r->system, &node, out, r->at.err);
}

static throng_status read_condition(const reader *r, const json_t *term, int depth, uint32_t *out);

static throng_status read_group(const reader *r, const json_t *term, int depth, uint32_t *out) {
    const char *join;
    json_t *parts;
    UNPACK(r, term, "{ssso}", "join", &join, "parts", &parts);
    bool is_or = strcmp(join, "or") == 0;
    if (!json_array_size(parts) || (!is_or && strcmp(join, "and") != 0))
        return refuse(r, "the rule has empty brackets; expected tests joined by AND or OR");
    RETURN_IF_FAILED(read_condition(r, json_array_get(parts, 0), depth, out));
    for (size_t i = 1; i < json_array_size(parts); i++) {
        throng_fuzzy_node node = {.kind = is_or ? THRONG_NODE_OR : THRONG_NODE_AND, .left = *out};
        RETURN_IF_FAILED(read_condition(r, json_array_get(parts, i), depth, &node.right));
        RETURN_IF_FAILED(add_node(r, node, out));
    }
    return THRONG_OK;
}

static throng_status read_condition(const reader *r, const json_t *term, int depth, uint32_t *out) {
    if (depth > 2 * THRONG_MAX_RULE_NESTING)
        return refuse(r, "the rule nests too deeply; expected at most %d levels",
                      THRONG_MAX_RULE_NESTING);
    if (json_object_get(term, "parts")) RETURN_IF_FAILED(read_group(r, term, depth + 1, out));
    else {
        bool fired = json_is_true(json_object_get(term, "fired"));
        throng_fuzzy_node test = {.kind = fired ? THRONG_NODE_FIRED : THRONG_NODE_IS};
        RETURN_IF_FAILED(find_set(r, term, &test.set));
        RETURN_IF_FAILED(add_node(r, test, out));
    }
    const json_t *hedges = json_object_get(term, "hedges");
    for (size_t i = json_array_size(hedges); i-- > 0;) {
        throng_fuzzy_node node = {.kind = THRONG_NODE_HEDGE, .left = *out};
        RETURN_IF_FAILED(read_hedge(r, json_array_get(hedges, i), &node.hedge));
        RETURN_IF_FAILED(add_node(r, node, out));
    }
    return THRONG_OK;
}

static throng_status read_conclusion(const reader *r, const json_t *term,
                                     throng_fuzzy_conclusion *out) {
    const json_t *hedges = json_object_get(term, "hedges");
    size_t count = json_array_size(hedges);
    if (count > THRONG_FUZZY_MAX_HEDGES)
        return refuse(r, "a conclusion has %zu hedges; expected at most %d", count,
                      THRONG_FUZZY_MAX_HEDGES);
    *out = (throng_fuzzy_conclusion){.hedge_count = (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        RETURN_IF_FAILED(read_hedge(r, json_array_get(hedges, count - 1 - i), &out->hedges[i]));
    return find_set(r, term, &out->set);
}

static throng_status read_operators(const reader *r, const json_t *part, throng_fuzzy_and *and_by,
                                    throng_fuzzy_or *or_by) {
    int and_choice = *and_by, or_choice = *or_by;
    RETURN_IF_FAILED(read_choice(r, part, "and", THRONG_CHOICE_AND, &and_choice));
    RETURN_IF_FAILED(read_choice(r, part, "or", THRONG_CHOICE_OR, &or_choice));
    *and_by = and_choice;
    *or_by = or_choice;
    return THRONG_OK;
}

static throng_status read_rule(reader *r, const json_t *part) {
    throng_fuzzy_conclusion conclusions[MOST_CONCLUSIONS];
    const throng_fuzzy_block *block = &r->system->blocks[r->system->block_count - 1];
    throng_fuzzy_rule rule = {.line = r->at.line,
                              .block = r->system->block_count - 1,
                              .and_by = block->and_by,
                              .or_by = block->or_by,
                              .conclusions = conclusions};
    json_t *condition, *list;
    UNPACK(r, part, "{sssososF}", "name", &rule.name, "if", &condition, "then", &list, "weight",
           &rule.weight);
    RETURN_IF_FAILED(read_operators(r, part, &rule.and_by, &rule.or_by));
    rule.own_operators = rule.and_by != block->and_by || rule.or_by != block->or_by;
    RETURN_IF_FAILED(read_condition(r, condition, 0, &rule.condition));
    if (json_array_size(list) > MOST_CONCLUSIONS)
        return refuse(r, "there are too many conclusions; expected at most %d", MOST_CONCLUSIONS);
    for (; rule.conclusion_count < json_array_size(list); rule.conclusion_count++)
        RETURN_IF_FAILED(read_conclusion(r, json_array_get(list, rule.conclusion_count),
                                         &conclusions[rule.conclusion_count]));
    return throng_fuzzy_add_rule(r->system, &rule, r->at.err);
}

static throng_status read_block(reader *r, const json_t *part) {
    throng_fuzzy_block block = {.line = r->at.line};
    int activation = 0;
    UNPACK(r, part, "{ssss}", "name", &block.name, "description", &block.description);
    RETURN_IF_FAILED(read_operators(r, part, &block.and_by, &block.or_by));
    RETURN_IF_FAILED(read_choice(r, part, "activation", THRONG_CHOICE_AND, &activation));
    block.activation = activation;
    RETURN_IF_FAILED(throng_fuzzy_add_block(r->system, &block, r->at.err));
    return read_each(r, part, "rules", read_rule);
}

// Destroy `r->system` even if this fails.
static throng_status read_variables(const json_t *document, reader *r, throng_error *err) {
    *r = (reader){.at = {THRONG_RULES_SBML, RULES_DOCUMENT, 0, err}};
    RETURN_IF_FAILED(throng_fuzzy_create(json_string_value(json_object_get(document, "name")),
                                         RULES_DOCUMENT, NULL, &r->system, err));
    RETURN_IF_FAILED(read_each(r, document, "variables", read_variable));
    r->at.line = 0;
    return THRONG_OK;
}

throng_status rules_from_json(const json_t *document, throng_fuzzy **out, throng_error *err) {
    reader r;
    throng_status status = read_variables(document, &r, err);
    if (status == THRONG_OK) status = read_each(&r, document, "blocks", read_block);
    if (status == THRONG_OK) status = throng_fuzzy_finish(r.system, err);
    if (status == THRONG_OK) *out = r.system;
    else throng_fuzzy_destroy(r.system);
    return status;
}

static throng_status read_sentence(const reader *r, const char *text, json_t **out) {
    RETURN_IF_FAILED(throng_fuzzy_add_block(r->system, &(throng_fuzzy_block){0}, r->at.err));
    throng_tokens t = {.next = text, .at = r->at};
    throng_tokens_advance(&t);
    RETURN_IF_FAILED(throng_rule_text_read(&t, (throng_fuzzy_rule){.weight = 1}, r->system));
    if (t.kind != THRONG_TOKEN_END)
        return throng_tokens_refuse(&t, "AND, WITH or the end of the rule");
    *out = json_array();
    for (uint32_t i = 0; i < r->system->rule_count; i++)
        json_array_append_new(*out, rules_rule_to_json(r->system, &r->system->rules[i]));
    return THRONG_OK;
}

throng_status rules_parse_sentence(const json_t *document, const char *text, json_t **out,
                                   throng_error *err) {
    reader r;
    throng_status status = read_variables(document, &r, err);
    if (status == THRONG_OK) status = read_sentence(&r, text, out);
    throng_fuzzy_destroy(r.system);
    return status;
}
