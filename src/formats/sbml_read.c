// SBML, the spectator paper's Spectator Behavior Modeling Markup Language. The paper shows one
// variable and the outer tags; docs/minds/rules.md describes the rest, which is ours.
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/try.h"
#include "formats/rule_file.h"
#include "formats/rule_text.h"

typedef struct reader {
    throng_fuzzy *system;
    throng_error *err;
} reader;

// Any field may be an attribute, or a tag of its own as in the paper. `text` is NULL if neither.
typedef struct field {
    const char *name, *text;
    throng_rule_place at;
} field;

static field field_of(const reader *r, const throng_xml *element, const char *name) {
    const throng_xml *child = throng_xml_child(element, name);
    return (field){name,
                   child ? child->text : throng_xml_value(element, name),
                   {THRONG_RULES_SBML, element->file, (child ? child : element)->line, r->err}};
}

static throng_status refuse(field f, const char *expected) {
    return throng_rule_refuse(f.at, "%s is '%s'; expected %s", f.name,
                              throng_excerpt_of(f.text, strlen(f.text)).text, expected);
}

// The dashes that an XML viewer puts before tags are not counted.
static bool has_words(const char *text) {
    for (; *text; text++)
        if (!strchr("- \t\n\u2013\u2212", *text)) return true;
    return false;
}

// `known` starts with `parts` tags that may come many times. The rest are fields.
static throng_status check_tags(const reader *r, const throng_xml *element,
                                const char *const *known, size_t parts) {
    RETURN_IF_FAILED(throng_xml_check(element, known + parts, known, r->err));
    if (has_words(element->text) && !throng_xml_is(element, "Rule"))
        return throng_fail_at(
            r->err, THRONG_BAD_INPUT, element->file, element->text_line,
            "<%s> holds the text '%s'; expected only tags, such as <%s>", element->name,
            throng_excerpt_of(element->text, strcspn(element->text, "\n")).text, known[0]);
    for (const char *const *name = known + parts; *name; name++) {
        bool seen = throng_xml_value(element, *name);
        for (const throng_xml *child = element->first_child; child; child = child->next) {
            if (!throng_xml_is(child, *name)) continue;
            if (seen)
                return throng_xml_refuse(child, r->err, "%s is given twice; expected one", *name);
            RETURN_IF_FAILED(throng_xml_check(child, NULL, NULL, r->err));
            seen = true;
        }
    }
    return THRONG_OK;
}

static throng_status read_each(const reader *r, const throng_xml *parent, const char *name,
                               throng_status (*read)(const reader *, const throng_xml *)) {
    for (const throng_xml *child = parent->first_child; child; child = child->next)
        if (throng_xml_is(child, name)) RETURN_IF_FAILED(read(r, child));
    return THRONG_OK;
}

// ---- Fields. One that is not there leaves its target alone. ----

static throng_status read_numbers(field f, double *out, uint32_t room, uint32_t *count) {
    throng_tokens t = {.next = f.text, .at = f.at};
    throng_tokens_advance(&t);
    for (*count = 0; t.kind != THRONG_TOKEN_END;) {
        if (t.kind == THRONG_TOKEN_SIGN && !strchr(":|=", *t.text)) throng_tokens_advance(&t);
        else if (*count == room)
            return throng_rule_refuse(f.at, "%s has too many numbers; expected at most %u", f.name,
                                      room);
        else if (!throng_tokens_take_number(&t, &out[(*count)++]))
            return throng_tokens_refuse(&t, "a number");
    }
    return THRONG_OK;
}

static throng_status read_number(field f, double *out) {
    return !f.text || throng_rule_number(f.text, out) ? THRONG_OK : refuse(f, "a number");
}

static throng_status read_either(field f, const char *no, const char *yes, bool *out) {
    if (!f.text) return THRONG_OK;
    *out = strcasecmp(f.text, yes) == 0;
    if (*out || strcasecmp(f.text, no) == 0) return THRONG_OK;
    return refuse(f, throng_words_listed(THRONG_WORDS(yes, no)).text);
}

static throng_status read_choice(field f, throng_rule_choice choice, int *out) {
    return f.text ? throng_rule_choose(choice, f.name, f.text, f.at, out) : THRONG_OK;
}

static throng_status read_name(const reader *r, const throng_xml *element, const char **out) {
    *out = field_of(r, element, "Name").text;
    if (*out && **out && strlen(*out) <= THRONG_MAX_RULE_WORD) return THRONG_OK;
    return throng_xml_refuse(element, r->err, "<%s> needs a Name, of 1 to %d bytes", element->name,
                             THRONG_MAX_RULE_WORD);
}

// ---- The knowledge base ----

static throng_status read_set(const reader *r, const throng_xml *element) {
    const char *known[THRONG_FUZZY_SHAPES + 5] = {"Name", "Description", "Height", "Complement"};
    double numbers[2 * THRONG_FUZZY_MAX_POINTS];
    throng_fuzzy_set set = {.description = field_of(r, element, "Description").text,
                            .variable = r->system->variable_count - 1,
                            .numbers = numbers,
                            .height = 1};
    for (int i = 0; i < THRONG_FUZZY_SHAPES; i++)
        known[4 + i] = throng_shape_word(i, THRONG_RULES_SBML);
    RETURN_IF_FAILED(check_tags(r, element, known, 0));
    RETURN_IF_FAILED(read_name(r, element, &set.name));
    field shape = {0}, height = field_of(r, element, "Height");
    for (int i = 0; i < THRONG_FUZZY_SHAPES; i++) {
        field f = field_of(r, element, known[4 + i]);
        if (!f.text) continue;
        if (shape.text)
            return throng_rule_refuse(f.at, "the set '%s' has both %s and %s; expected one shape",
                                      set.name, shape.name, f.name);
        shape = f;
        set.shape = i;
    }
    if (!shape.text)
        return throng_xml_refuse(element, r->err,
                                 "the set '%s' has no shape; expected Coordinates, or a shape such "
                                 "as Triangle",
                                 set.name);
    set.line = shape.at.line;
    RETURN_IF_FAILED(read_numbers(shape, numbers, 2 * THRONG_FUZZY_MAX_POINTS, &set.number_count));
    RETURN_IF_FAILED(read_number(height, &set.height));
    if (height.text && set.height == 0) return refuse(height, "more than 0");
    RETURN_IF_FAILED(
        read_either(field_of(r, element, "Complement"), "false", "true", &set.complement));
    return throng_fuzzy_add_set(r->system, &set, r->err);
}

static throng_status read_range(field f, throng_fuzzy_variable *v) {
    double ends[3];
    uint32_t count;
    if (!f.text) return THRONG_OK;
    if (read_numbers(f, ends, 3, &count) != THRONG_OK || count != 2 || !(ends[0] < ends[1]))
        return refuse(f, "two numbers, the lower first");
    v->low = ends[0];
    v->high = ends[1];
    return THRONG_OK;
}

static throng_status read_output_fields(const reader *r, const throng_xml *element,
                                        throng_fuzzy_variable *v) {
    int gather = THRONG_OR_MAX, method = THRONG_CENTROID;
    field samples = field_of(r, element, "Samples");
    double count = 0;
    RETURN_IF_FAILED(read_choice(field_of(r, element, "Gather"), THRONG_CHOICE_OR, &gather));
    RETURN_IF_FAILED(read_choice(field_of(r, element, "Method"), THRONG_CHOICE_METHOD, &method));
    RETURN_IF_FAILED(read_number(field_of(r, element, "Default"), &v->fallback));
    RETURN_IF_FAILED(read_either(field_of(r, element, "Keep"), "false", "true", &v->keeps));
    RETURN_IF_FAILED(read_number(samples, &count));
    if (samples.text && !(count >= 2 && count <= THRONG_FUZZY_MAX_SAMPLES && count == floor(count)))
        return throng_rule_refuse(samples.at, "Samples is %g; expected a whole number from 2 to %d",
                                  count, THRONG_FUZZY_MAX_SAMPLES);
    v->gather = gather;
    v->method = method;
    v->samples = (uint32_t)count;
    return THRONG_OK;
}

static throng_status read_variable(const reader *r, const throng_xml *element) {
    RETURN_IF_FAILED(
        check_tags(r, element,
                   THRONG_WORDS("FuzzySet", "Name", "Description", "Type", "Range", "Clamp",
                                "Default", "Keep", "Method", "Gather", "Samples"),
                   1));
    throng_fuzzy_variable v = {.description = field_of(r, element, "Description").text,
                               .line = element->line};
    RETURN_IF_FAILED(read_name(r, element, &v.name));
    RETURN_IF_FAILED(read_either(field_of(r, element, "Type"), "input", "output", &v.is_output));
    RETURN_IF_FAILED(read_range(field_of(r, element, "Range"), &v));
    RETURN_IF_FAILED(read_either(field_of(r, element, "Clamp"), "false", "true", &v.clamped));
    RETURN_IF_FAILED(read_output_fields(r, element, &v));
    RETURN_IF_FAILED(throng_fuzzy_add_variable(r->system, &v, r->err));
    return read_each(r, element, "FuzzySet", read_set);
}

static throng_status read_knowledge(const reader *r, const throng_xml *element) {
    RETURN_IF_FAILED(
        check_tags(r, element, THRONG_WORDS("FuzzyVariable", "Name", "Description"), 1));
    return read_each(r, element, "FuzzyVariable", read_variable);
}

// ---- The rule base ----

static throng_status read_operators(const reader *r, const throng_xml *element,
                                    throng_fuzzy_and *and_by, throng_fuzzy_or *or_by) {
    int and_choice = *and_by, or_choice = *or_by;
    RETURN_IF_FAILED(read_choice(field_of(r, element, "And"), THRONG_CHOICE_AND, &and_choice));
    RETURN_IF_FAILED(read_choice(field_of(r, element, "Or"), THRONG_CHOICE_OR, &or_choice));
    *and_by = and_choice;
    *or_by = or_choice;
    return THRONG_OK;
}

static throng_status read_rule(const reader *r, const throng_xml *element) {
    RETURN_IF_FAILED(
        check_tags(r, element, THRONG_WORDS("Name", "Description", "Weight", "And", "Or"), 0));
    uint32_t number = r->system->block_count - 1;
    const throng_fuzzy_block *block = &r->system->blocks[number];
    throng_fuzzy_rule rule = {.name = field_of(r, element, "Name").text,
                              .line = element->text_line,
                              .block = number,
                              .weight = 1,
                              .and_by = block->and_by,
                              .or_by = block->or_by};
    RETURN_IF_FAILED(read_number(field_of(r, element, "Weight"), &rule.weight));
    RETURN_IF_FAILED(read_operators(r, element, &rule.and_by, &rule.or_by));
    rule.own_operators = rule.and_by != block->and_by || rule.or_by != block->or_by;
    throng_tokens t = {.next = element->text,
                       .at = {THRONG_RULES_SBML, element->file, element->text_line, r->err}};
    throng_tokens_advance(&t);
    RETURN_IF_FAILED(throng_rule_text_read(&t, rule, r->system));
    (void)throng_tokens_take(&t, ";");
    return t.kind == THRONG_TOKEN_END
               ? THRONG_OK
               : throng_tokens_refuse(&t, "AND, WITH or the end of the rule");
}

static throng_status read_block(const reader *r, const throng_xml *element) {
    RETURN_IF_FAILED(check_tags(
        r, element, THRONG_WORDS("Rule", "Name", "Description", "And", "Or", "Activation"), 1));
    int activation = THRONG_AND_MIN;
    RETURN_IF_FAILED(
        read_choice(field_of(r, element, "Activation"), THRONG_CHOICE_AND, &activation));
    throng_fuzzy_block block = {.name = field_of(r, element, "Name").text,
                                .description = field_of(r, element, "Description").text,
                                .line = element->line,
                                .activation = activation};
    RETURN_IF_FAILED(read_operators(r, element, &block.and_by, &block.or_by));
    RETURN_IF_FAILED(throng_fuzzy_add_block(r->system, &block, r->err));
    return read_each(r, element, "Rule", read_rule);
}

static throng_status read_rules(const reader *r, const throng_xml *element) {
    RETURN_IF_FAILED(check_tags(r, element, THRONG_WORDS("RuleBlock", "Name", "Description"), 1));
    return read_each(r, element, "RuleBlock", read_block);
}

// Only once the rules are read is it known which variables are outputs.
static throng_status check_types(const reader *r, const throng_xml *knowledge) {
    for (const throng_xml *child = knowledge->first_child; child; child = child->next) {
        if (!throng_xml_is(child, "FuzzyVariable")) continue;
        field type = field_of(r, child, "Type");
        const char *name = field_of(r, child, "Name").text;
        if (type.text && strcasecmp(type.text, "input") == 0 &&
            throng_fuzzy_is_output(r->system, throng_fuzzy_find(r->system, name)))
            return throng_rule_refuse(
                type.at, "a rule concludes '%s', which is an input; expected an output", name);
    }
    return THRONG_OK;
}

throng_status throng_sbml_read(const throng_xml *root, throng_fuzzy *system, throng_error *err) {
    const reader r = {system, err};
    if (throng_xml_is(root, "KnowledgeBase")) return read_knowledge(&r, root);
    if (throng_xml_is(root, "FuzzyVariable")) return read_variable(&r, root);
    if (!throng_xml_is(root, "FuzzyControl"))
        return throng_xml_refuse(root, err,
                                 "the outermost tag is <%s>; expected <FuzzyControl> for SBML or "
                                 "<fuzzySystem> for FML",
                                 throng_excerpt_of(root->name, strlen(root->name)).text);
    field version = field_of(&r, root, "Version"), name = field_of(&r, root, "Name");
    double number = 1;
    RETURN_IF_FAILED(read_number(version, &number));
    if (version.text && number != 1) return refuse(version, "1, the newest that this throng reads");
    RETURN_IF_FAILED(check_tags(
        &r, root, THRONG_WORDS("KnowledgeBase", "RuleBase", "Version", "Name", "Description"), 2));
    system->name = throng_fuzzy_keep(system, name.text);
    if (!system->name) return throng_fail_memory(err);
    RETURN_IF_FAILED(read_each(&r, root, "KnowledgeBase", read_knowledge));
    RETURN_IF_FAILED(read_each(&r, root, "RuleBase", read_rules));
    return read_each(&r, root, "KnowledgeBase", check_types);
}
