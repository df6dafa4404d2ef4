#include "formats/fcl_term.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "base/words.h"

enum { ROOM = 2 * THRONG_FUZZY_MAX_POINTS + 1 };

typedef struct term {
    throng_tokens *t;
    throng_rule_place at;
    throng_fuzzy_set set;
    double numbers[ROOM];
} term;

// Brackets and commas only group the numbers, but a point must have both of its own.
static throng_status read_numbers(term *m) {
    throng_tokens *t = m->t;
    uint32_t *count = &m->set.number_count;
    bool in_pairs = m->set.shape == THRONG_SHAPE_POINTS;
    for (uint32_t opened_at = UINT32_MAX;;) {
        bool is_open = opened_at != UINT32_MAX;
        if (*count == ROOM)
            return throng_rule_refuse(m->at, "the term has too many points; expected at most %d",
                                      THRONG_FUZZY_MAX_POINTS);
        if (throng_tokens_take_number(t, &m->numbers[*count])) ++*count;
        else if (throng_tokens_take(t, ",")) continue;
        else if (!is_open && throng_tokens_take(t, "(")) opened_at = *count;
        else if (!is_open) return THRONG_OK;
        else if (!throng_tokens_at(t, ")")) return throng_tokens_refuse(t, "a number or )");
        else if (in_pairs && *count != opened_at + 2)
            return throng_rule_refuse(t->at, "a point has %u numbers; expected (x, membership)",
                                      *count - opened_at);
        else throng_tokens_advance(t), opened_at = UINT32_MAX;
    }
}

static void set_points(term *m, double x0, double y0, double x1, double y1) {
    m->set.shape = THRONG_SHAPE_POINTS;
    m->set.number_count = 4;
    memcpy(m->numbers, (double[]){x0, y0, x1, y1}, 4 * sizeof(double));
}

// fuzzylite makes a shoulder by putting a foot at infinity.
static void bring_in_infinities(term *m) {
    const double *n = m->numbers;
    uint32_t last = m->set.number_count - 1;
    bool is_box = m->set.shape == THRONG_SHAPE_RECTANGLE;
    if (!is_box && m->set.shape != THRONG_SHAPE_TRIANGLE && m->set.shape != THRONG_SHAPE_TRAPEZOID)
        return;
    if (n[0] == -INFINITY && n[last] == INFINITY) set_points(m, 0, 1, 1, 1);
    else if (n[0] == -INFINITY) set_points(m, n[is_box ? last : last - 1], 1, n[last], 0);
    else if (n[last] == INFINITY) set_points(m, n[0], 0, n[is_box ? 0 : 1], 1);
}

static throng_status count_numbers(term *m, const char *word, uint32_t wanted) {
    if (m->set.number_count == wanted) return THRONG_OK;
    if (throng_tokens_at_name(m->t) && m->t->at.line == m->t->previous_line)
        return throng_tokens_refuse(m->t, "a number, as terms cannot depend on variables");
    return throng_rule_refuse(m->at, "%s has %u numbers; expected %u", word, m->set.number_count,
                              wanted);
}

// In fuzzylite, one number too many is the height.
static throng_status take_height(term *m, uint32_t wanted) {
    if (m->set.number_count != wanted + 1) return THRONG_OK;
    m->set.height = m->numbers[--m->set.number_count];
    return m->set.height > 0
               ? THRONG_OK
               : throng_rule_refuse(m->at, "the height is %g; expected more than 0", m->set.height);
}

static throng_status refuse_shape(const term *m) {
    const throng_tokens *t = m->t;
    if (throng_tokens_at(t, "Linear") || throng_tokens_at(t, "Function"))
        return throng_rule_refuse(t->at,
                                  "the term '%s' is a %s, as in a Takagi-Sugeno system; expected a "
                                  "Mamdani system, or constants",
                                  m->set.name, t->text);
    const char *known[2 * THRONG_FUZZY_SHAPES + 1] = {0};
    for (int i = 0, count = 0; i < 2 * THRONG_FUZZY_SHAPES; i++) {
        known[count] = throng_shape_word(i / 2, i % 2 ? THRONG_RULES_FCL : THRONG_RULES_FUZZYLITE);
        count += known[count] != NULL;
    }
    const char *meant = t->kind == THRONG_TOKEN_WORD ? throng_word_meant(known, t->text) : NULL;
    if (meant)
        return throng_rule_refuse(t->at, "unknown shape '%s'; did you mean '%s'?", t->text, meant);
    return throng_tokens_refuse(
        t, "points such as (0, 1) (5, 0), a number, or a shape such as TRIAN or Triangle");
}

static throng_status read_named_shape(term *m) {
    throng_tokens *t = m->t;
    throng_fuzzy_shape *shape = &m->set.shape;
    // Both dialects have a cosine, with other numbers, and only its case tells them apart.
    bool is_jfuzzylogic =
        strcmp(t->text, "Cosine") != 0 && throng_shape_named(t->text, THRONG_RULES_FCL, shape);
    if (!is_jfuzzylogic && !throng_shape_named(t->text, THRONG_RULES_FUZZYLITE, shape) &&
        !throng_shape_named(t->text, THRONG_RULES_SBML, shape))
        return refuse_shape(m);
    throng_excerpt word = throng_excerpt_of(t->text, strlen(t->text));
    throng_tokens_advance(t);
    RETURN_IF_FAILED(read_numbers(m));
    uint32_t wanted = throng_fuzzy_shape_numbers(*shape);
    if (!wanted) wanted = m->set.number_count & ~1U;
    if (!is_jfuzzylogic) RETURN_IF_FAILED(take_height(m, wanted));
    RETURN_IF_FAILED(count_numbers(m, word.text, wanted));
    if (is_jfuzzylogic) throng_shape_from_jfuzzylogic(*shape, m->numbers);
    bring_in_infinities(m);
    return THRONG_OK;
}

// fuzzylite's step: where it is, and the way in which it is 1.
static throng_status read_binary(term *m) {
    RETURN_IF_FAILED(read_numbers(m));
    RETURN_IF_FAILED(take_height(m, 2));
    RETURN_IF_FAILED(count_numbers(m, "Binary", 2));
    bool rises = m->numbers[1] > m->numbers[0];
    set_points(m, m->numbers[0], !rises, m->numbers[0], rises);
    return THRONG_OK;
}

static throng_status read_shape(term *m) {
    throng_tokens *t = m->t;
    double number;
    if (throng_tokens_take(t, "Binary")) return read_binary(m);
    if (throng_tokens_take(t, "SINGLETONS")) {
        RETURN_IF_FAILED(read_numbers(m));
        m->set.shape = THRONG_SHAPE_SINGLETON;
        return m->set.number_count == 2
                   ? take_height(m, 1)
                   : throng_rule_refuse(m->at, "the term '%s' is several SINGLETONS; expected one",
                                        m->set.name);
    }
    if (!throng_tokens_at(t, "(") && !throng_rule_number(t->text, &number))
        return read_named_shape(m);
    RETURN_IF_FAILED(read_numbers(m));
    if (m->set.number_count == 1) m->set.shape = THRONG_SHAPE_SINGLETON;
    return m->set.number_count == 1 ? THRONG_OK : take_height(m, m->set.number_count & ~1U);
}

// An output that other rules read may list the same terms to FUZZIFY and to DEFUZZIFY.
static bool is_repeated(const throng_fuzzy *system, const throng_fuzzy_set *set) {
    uint32_t number = throng_fuzzy_find_set(system, set->variable, set->name);
    if (number == THRONG_FUZZY_NONE || !system->variables[set->variable].is_output) return false;
    const throng_fuzzy_set *old = &system->sets[number];
    bool same = strcmp(old->name, set->name) == 0 && old->shape == set->shape &&
                old->height == set->height && old->number_count == set->number_count;
    for (uint32_t i = 0; same && i < set->number_count; i++)
        same = old->numbers[i] == set->numbers[i];
    return same;
}

throng_status throng_fcl_term_read(throng_tokens *t, uint32_t variable, throng_fuzzy *system) {
    if (!throng_tokens_at_name(t)) return throng_tokens_refuse(t, "the term's name");
    const throng_tokens name = *t;
    term m = {.t = t, .at = t->at};
    m.set = (throng_fuzzy_set){.name = name.text,
                               .line = t->at.line,
                               .variable = variable,
                               .numbers = m.numbers,
                               .height = 1};
    throng_tokens_advance(t);
    if (!throng_tokens_take(t, ":=") && !throng_tokens_take(t, "=") && !throng_tokens_take(t, ":"))
        return throng_tokens_refuse(t, ":=");
    RETURN_IF_FAILED(read_shape(&m));
    return is_repeated(system, &m.set) ? THRONG_OK
                                       : throng_fuzzy_add_set(system, &m.set, t->at.err);
}
