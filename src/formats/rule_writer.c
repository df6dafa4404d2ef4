#include "formats/rule_writer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "formats/rule_text.h"
#include "formats/xml.h"

throng_numeral throng_numeral_of(double value) {
    throng_numeral numeral = {"nan"};
    for (int digits = 15; digits <= 17 && !isnan(value); digits++) {
        char local[2 * sizeof numeral], *put = numeral.text;
        (void)snprintf(local, sizeof local, "%.*g", digits, value);
        for (const char *at = local; *at; at++)
            if (strchr("0123456789+-einf", *at)) *put++ = *at;
            else if (put > numeral.text && put[-1] != '.') *put++ = '.';
        *put = 0;
        double back;
        if (!throng_rule_number(numeral.text, &back) || back == value) break;
    }
    return numeral;
}

static bool make_room(throng_rule_writer *w, size_t more) {
    if (w->status == THRONG_OK && !throng_reserve(NULL, w->text, w->length + more + 1))
        w->status = throng_fail_memory(w->err);
    return w->status == THRONG_OK;
}

void throng_rule_put(throng_rule_writer *w, const char *format, ...) {
    va_list measured, written;
    va_start(measured, format);
    va_copy(written, measured);
    size_t length = (size_t)vsnprintf(NULL, 0, format, measured);
    if (make_room(w, length))
        w->length += (size_t)vsnprintf(w->text + w->length, length + 1, format, written);
    va_end(written);
    va_end(measured);
}

static void put_character(throng_rule_writer *w, char c) {
    const char *escaped = w->is_xml ? throng_xml_escape(c) : NULL;
    if (escaped) throng_rule_put(w, "%s", escaped);
    else if (make_room(w, 1)) {
        w->text[w->length++] = (unsigned char)c < ' ' ? ' ' : c;
        w->text[w->length] = 0;
    }
}

void throng_rule_put_text(throng_rule_writer *w, const char *text) {
    for (; *text; text++) put_character(w, *text);
}

void throng_rule_put_attribute(throng_rule_writer *w, const char *key, const char *value) {
    throng_rule_put(w, " %s=\"", key);
    throng_rule_put_text(w, value);
    throng_rule_put(w, "\"");
}

void throng_rule_put_numbers(throng_rule_writer *w, const double *numbers, uint32_t count,
                             const char *between) {
    for (uint32_t i = 0; i < count; i++)
        throng_rule_put(w, "%s%s", i ? between : "", throng_numeral_of(numbers[i]).text);
}

void throng_rule_cannot_hold(throng_rule_writer *w, uint32_t line, const char *what,
                             const char *name) {
    static const char *const formats[] = {"SBML", "FCL", "fuzzylite's FCL", "FML"};
    if (w->status != THRONG_OK) return;
    const char *gap = strstr(what, "%s");
    w->status = throng_fail_at(w->err, THRONG_BAD_INPUT, w->system->file, line,
                               "%s cannot hold %.*s%s%s; expected a system without it, or SBML",
                               formats[w->format], gap ? (int)(gap - what) : (int)strlen(what),
                               what, gap ? name : "", gap ? gap + 2 : "");
}

// ---- Names ----

typedef struct plain_name {
    char text[THRONG_MAX_RULE_WORD + 1];
} plain_name;

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Letters, digits and underscores, which every reader of FCL takes.
static plain_name plain_name_of(const char *name) {
    plain_name plain = {""};
    size_t length = 0;
    if (!*name || is_digit(*name)) plain.text[length++] = 'n';
    for (; *name && length < sizeof plain.text - 2; name++) {
        char letter = (char)(*name | 0x20);
        bool stays = is_digit(*name) || (letter >= 'a' && letter <= 'z') || (*name & 0x80);
        plain.text[length++] = stays ? *name : '_';
    }
    if (!throng_rule_name_is_plain(plain.text) || strncasecmp(plain.text, "end_", 4) == 0)
        plain.text[length] = '_';
    return plain;
}

void throng_rule_put_plain(throng_rule_writer *w, const char *name) {
    throng_rule_put(w, "%s", plain_name_of(name).text);
}

static void put_quoted(throng_rule_writer *w, const char *name) {
    bool quoted = !throng_rule_name_is_plain(name);
    if (quoted) throng_rule_put(w, "\"");
    for (; *name; name++)
        if (*name == '"') throng_rule_put(w, "\"\"");
        else put_character(w, *name);
    if (quoted) throng_rule_put(w, "\"");
}

// A name that had to change gets its number too, if it would otherwise be the same as another.
static void put_name(throng_rule_writer *w, bool is_set, uint32_t number) {
    const throng_fuzzy *system = w->system;
    const char *name = is_set ? system->sets[number].name : system->variables[number].name;
    if (w->format == THRONG_RULES_SBML) {
        put_quoted(w, name);
        return;
    }
    plain_name plain = plain_name_of(name);
    throng_rule_put(w, "%s", plain.text);
    if (strcmp(plain.text, name) == 0) return;
    for (uint32_t i = 0; i < (is_set ? system->set_count : system->variable_count); i++) {
        if (i == number || (is_set && system->sets[i].variable != system->sets[number].variable))
            continue;
        const char *other = is_set ? system->sets[i].name : system->variables[i].name;
        if (strcmp(plain_name_of(other).text, plain.text) != 0) continue;
        throng_rule_put(w, "_%u", number + 1);
        return;
    }
}

void throng_rule_put_variable(throng_rule_writer *w, uint32_t variable) {
    put_name(w, false, variable);
}

void throng_rule_put_set(throng_rule_writer *w, uint32_t set) { put_name(w, true, set); }

// ---- Sentences ----

static void put_keyword(throng_rule_writer *w, const char *word) {
    for (; *word; word++)
        put_character(w, w->format == THRONG_RULES_FCL && *word != ' ' ? *word & ~0x20 : *word);
}

static void put_hedge(throng_rule_writer *w, throng_fuzzy_hedge hedge, uint32_t line) {
    const char *word = throng_hedge_word(hedge, w->format);
    throng_numeral power = throng_numeral_of(hedge.power);
    w->borrowed |= hedge.kind != THRONG_HEDGE_NOT;
    if (word) throng_rule_put(w, "%s ", word);
    else if (w->format == THRONG_RULES_SBML) throng_rule_put(w, "power %s ", power.text);
    else throng_rule_cannot_hold(w, line, "a hedge that raises to the power %s", power.text);
}

static void put_subject(throng_rule_writer *w, uint32_t set, bool fired) {
    throng_rule_put_variable(w, w->system->sets[set].variable);
    put_keyword(w, fired && w->format == THRONG_RULES_SBML ? " fired " : " is ");
}

static void put_condition(throng_rule_writer *w, const throng_fuzzy_node *node, bool bracketed);

// FCL has no complemented sets. Those with straight sides are turned over, and the rest get NOT.
static bool needs_not(const throng_rule_writer *w, uint32_t number) {
    const throng_fuzzy_set *set = &w->system->sets[number];
    return w->format != THRONG_RULES_SBML && set->complement &&
           set->shape >= THRONG_SHAPE_SINGLETON;
}

static void put_hedged(throng_rule_writer *w, const throng_fuzzy_node *node) {
    const throng_fuzzy_node *nodes = w->system->nodes, *inner = node;
    while (inner->kind == THRONG_NODE_HEDGE) inner = &nodes[inner->left];
    bool is_group = inner->kind == THRONG_NODE_AND || inner->kind == THRONG_NODE_OR;
    if (!is_group) put_subject(w, inner->set, inner->kind == THRONG_NODE_FIRED);
    for (; node != inner; node = &nodes[node->left]) {
        if (!is_group && node->hedge.kind == THRONG_HEDGE_ANY &&
            w->format == THRONG_RULES_FUZZYLITE) {
            throng_rule_put(w, "any");
            return;
        }
        if (is_group && w->format == THRONG_RULES_FUZZYLITE)
            throng_rule_cannot_hold(w, node->line, "NOT or a hedge before brackets", NULL);
        put_hedge(w, node->hedge, node->line);
    }
    if (is_group) put_condition(w, inner, true);
    else {
        if (needs_not(w, inner->set)) put_keyword(w, "not ");
        throng_rule_put_set(w, inner->set);
    }
}

// Wherever AND and OR meet there are brackets, since jFuzzyLogic ranks the two alike.
static void put_condition(throng_rule_writer *w, const throng_fuzzy_node *node, bool bracketed) {
    if (node->kind != THRONG_NODE_AND && node->kind != THRONG_NODE_OR) {
        put_hedged(w, node);
        return;
    }
    const throng_fuzzy_node *left = &w->system->nodes[node->left];
    if (bracketed) throng_rule_put(w, "(");
    put_condition(w, left, left->kind != node->kind);
    put_keyword(w, node->kind == THRONG_NODE_AND ? " and " : " or ");
    put_condition(w, &w->system->nodes[node->right], true);
    if (bracketed) throng_rule_put(w, ")");
}

void throng_rule_put_sentence(throng_rule_writer *w, const throng_fuzzy_rule *rule) {
    put_keyword(w, "if ");
    put_condition(w, &w->system->nodes[rule->condition], false);
    put_keyword(w, " then ");
    for (uint32_t i = 0; i < rule->conclusion_count; i++) {
        const throng_fuzzy_conclusion *c = &rule->conclusions[i];
        if (i) throng_rule_put(w, w->format == THRONG_RULES_FCL ? ", " : " and ");
        if (needs_not(w, c->set))
            throng_rule_cannot_hold(w, rule->line, "a conclusion of the complemented set '%s'",
                                    w->system->sets[c->set].name);
        put_subject(w, c->set, false);
        for (uint32_t h = c->hedge_count; h-- > 0;) put_hedge(w, c->hedges[h], rule->line);
        w->borrowed |= c->hedge_count > 0;
        throng_rule_put_set(w, c->set);
    }
    if (rule->weight == 1) return;
    put_keyword(w, " with ");
    throng_rule_put(w, "%s", throng_numeral_of(rule->weight).text);
}

// ---- Blocks ----

throng_fuzzy_block throng_rule_operators(const throng_fuzzy *system,
                                         const throng_fuzzy_rule *rule) {
    throng_fuzzy_block block = system->blocks[rule->block];
    if (rule->own_operators) block.and_by = rule->and_by, block.or_by = rule->or_by;
    return block;
}

static void check_reading(throng_rule_writer *w, const bool *concluded, uint32_t number) {
    const throng_fuzzy_node *node = &w->system->nodes[number];
    if (node->kind != THRONG_NODE_IS && node->kind != THRONG_NODE_FIRED) {
        check_reading(w, concluded, node->left);
        if (node->kind != THRONG_NODE_HEDGE) check_reading(w, concluded, node->right);
        return;
    }
    uint32_t index = w->system->sets[node->set].variable;
    const throng_fuzzy_variable *variable = &w->system->variables[index];
    bool fired = variable->is_output && (concluded[index] || w->format == THRONG_RULES_FUZZYLITE);
    if (fired != (node->kind == THRONG_NODE_FIRED))
        throng_rule_cannot_hold(w, node->line,
                                fired ? "a rule that reads the crisp value of the output '%s'"
                                      : "a rule that reads how '%s' fired in another block",
                                variable->name);
    w->borrowed |= fired;
}

void throng_rule_check_readings(throng_rule_writer *w, uint32_t block, uint32_t first,
                                uint32_t end) {
    const throng_fuzzy *system = w->system;
    bool concluded[THRONG_FUZZY_MAX_VARIABLES] = {0};
    for (const throng_fuzzy_rule *r = system->rules + first; r < system->rules + end; r++)
        for (uint32_t i = 0; r->block == block && i < r->conclusion_count; i++)
            concluded[system->sets[r->conclusions[i].set].variable] = true;
    for (const throng_fuzzy_rule *r = system->rules + first; r < system->rules + end; r++)
        if (r->block == block) check_reading(w, concluded, r->condition);
}
