// Conditions, such as "lights is red and not near(crossing, 3) at least 2".
#include <string.h>
#include <strings.h>

#include "base/try.h"
#include "formats/machine_file.h"
#include "mind/troupe.h"

#define DEEPEST 16
#define A_MEASURE "a map, a signal, a value, near(...), ahead(...), in(...), time(...) or not"

// ---- Measures ----

static throng_status expect(throng_phrase *p, const char *mark, const char *expected) {
    return throng_phrase_take(p, mark) ? THRONG_OK : throng_phrase_refuse(p, expected);
}

static throng_status read_length(throng_phrase *p, double least, int32_t *out) {
    double metres;
    RETURN_IF_FAILED(throng_phrase_number(p, "metres", least, THRONG_MAX_SENSING, &metres));
    *out = throng_round(metres * THRONG_METRE);
    return THRONG_OK;
}

static throng_status read_near(throng_phrase *p, throng_measure *out) {
    throng_machine *machine = p->reader->machine;
    out->kind = THRONG_MEASURE_NEAR;
    // No state starts with a digit, so "2m" is a faulty radius.
    if (!throng_phrase_is_number(p) && (*p->word.text < '0' || *p->word.text > '9')) {
        RETURN_IF_FAILED(throng_phrase_state(p, &out->what));
        RETURN_IF_FAILED(expect(p, ",", "a comma and a radius"));
        for (int32_t i = out->what; i <= machine->table.states[out->what].last; i++)
            machine->table.states[i].habits |= THRONG_COUNTED;
    }
    machine->counts_anybody |= !out->what;
    RETURN_IF_FAILED(read_length(p, 0.1, &out->length));
    if (out->length > machine->widest_count) machine->widest_count = out->length;
    return THRONG_OK;
}

// `*map` gets the name of a map, whose mention depends on what it is compared with.
static throng_status read_call(throng_phrase *p, throng_name function, throng_measure *out,
                               throng_name *map) {
    static const char *const functions[] = {"near", "ahead", "in", "time", NULL};
    int index = 0;
    while (functions[index] && strcasecmp(functions[index], function.text) != 0) index++;
    if (!functions[index])
        return throng_refuse_name(p->element->file, p->element->line, "function", function.text,
                                  functions, p->reader->err);
    if (index == 0) {
        RETURN_IF_FAILED(read_near(p, out));
    } else if (index == 1) {
        RETURN_IF_FAILED(throng_phrase_name(p, "the name of a map", map));
        RETURN_IF_FAILED(expect(p, ",", "a comma and a distance"));
        RETURN_IF_FAILED(read_length(p, -THRONG_MAX_SENSING, &out->length));
    } else {
        out->kind = index == 2 ? THRONG_MEASURE_IN : THRONG_MEASURE_TIME;
        RETURN_IF_FAILED(throng_phrase_state(p, &out->what));
    }
    return expect(p, ")", "a closing bracket");
}

static throng_status read_sensed(throng_phrase *p, throng_measure *out, throng_name *map) {
    throng_machine *machine = p->reader->machine;
    *out = (throng_measure){.kind = THRONG_MEASURE_MAP, .enough = 1000};
    RETURN_IF_FAILED(throng_phrase_name(p, A_MEASURE, map));
    if (throng_phrase_take(p, "(")) return read_call(p, *map, out, map);
    int32_t value = throng_machine_find_value(machine, map->text);
    bool is_stuck = strcasecmp(map->text, "stuck") == 0;
    if (value >= 0) {
        out->kind = THRONG_MEASURE_VALUE;
        out->what = machine->table.first_value + value;
    } else if (is_stuck || strcasecmp(map->text, "arrived") == 0) {
        out->kind = THRONG_MEASURE_STATUS;
        out->what = is_stuck ? THRONG_UNREACHABLE : THRONG_ARRIVED;
    } else if (strcasecmp(map->text, "speed") == 0) {
        out->kind = THRONG_MEASURE_SPEED;
        machine->senses_speed = true;
    }
    return THRONG_OK;
}

throng_status throng_read_measure(throng_phrase *p, throng_measure *out) {
    throng_name map;
    RETURN_IF_FAILED(read_sensed(p, out, &map));
    if (out->kind == THRONG_MEASURE_MAP)
        RETURN_IF_FAILED(throng_mention_name(p, map, THRONG_USE_NUMBER, 0, &out->what));
    return throng_phrase_finish(p);
}

// ---- Comparisons ----

typedef enum comparison { ALONE, EQUAL, ABOVE, BELOW, AT_LEAST, AT_MOST } comparison;

// "is" may come before any of the words, and "not" after it.
static throng_status read_comparison(throng_phrase *p, comparison *out, bool *negated) {
    bool is =
        throng_phrase_take(p, "is") || throng_phrase_take(p, "=") || throng_phrase_take(p, "==");
    *negated = is ? throng_phrase_take(p, "not") : throng_phrase_take(p, "!=");
    *out = is || *negated ? EQUAL : ALONE;
    if (throng_phrase_take(p, "above") || throng_phrase_take(p, ">")) *out = ABOVE;
    else if (throng_phrase_take(p, "below") || throng_phrase_take(p, "<")) *out = BELOW;
    else if (throng_phrase_take(p, ">=")) *out = AT_LEAST;
    else if (throng_phrase_take(p, "<=")) *out = AT_MOST;
    else if (throng_phrase_take(p, "at")) {
        *out = throng_phrase_take(p, "least") ? AT_LEAST : AT_MOST;
        if (*out == AT_MOST) return expect(p, "most", "at least or at most");
    }
    return THRONG_OK;
}

static throng_status read_bound(throng_phrase *p, comparison how, throng_test *test) {
    double number = 0;
    if (how != ALONE)
        RETURN_IF_FAILED(throng_phrase_number(p, "a number", -THRONG_MAX_MAP_NUMBER,
                                              THRONG_MAX_MAP_NUMBER, &number));
    int32_t bound = throng_thousandths(number);
    test->low = how == BELOW || how == AT_MOST ? -INT32_MAX : bound + (how == ABOVE);
    test->high = how == ABOVE || how == AT_LEAST ? INT32_MAX : bound - (how == BELOW);
    int32_t decides = test->high == INT32_MAX ? test->low : test->high + 1;
    test->measure.enough = (decides + 999) / 1000;
    return THRONG_OK;
}

static throng_status add_clause(throng_phrase *p, throng_proviso clause, int32_t *out) {
    throng_machine *machine = p->reader->machine;
    *out = machine->clause_count;
    RETURN_IF_FAILED(throng_take_room(p->reader, p->element, "parts of conditions",
                                      THRONG_MAX_CLAUSES, &machine->clause_count));
    machine->clauses[*out] = clause;
    return THRONG_OK;
}

// A measure that stands alone holds unless it is 0, as a map's first label is.
static throng_status read_test(throng_phrase *p, int32_t *out) {
    throng_machine *machine = p->reader->machine;
    throng_test test = {.label = -1};
    throng_name map;
    comparison how;
    bool negated;
    RETURN_IF_FAILED(read_sensed(p, &test.measure, &map));
    RETURN_IF_FAILED(read_comparison(p, &how, &negated));
    bool is_map = test.measure.kind == THRONG_MEASURE_MAP;
    bool labelled = is_map && how == EQUAL && !throng_phrase_is_number(p);
    throng_use use = labelled       ? THRONG_USE_LABELS
                     : how == ALONE ? THRONG_USE_ANY
                                    : THRONG_USE_NUMBER;
    if (is_map) RETURN_IF_FAILED(throng_mention_name(p, map, use, 0, &test.measure.what));
    RETURN_IF_FAILED(labelled ? throng_phrase_mention(p, THRONG_USE_LABEL, test.measure.what,
                                                      "a label or a number", &test.label)
                              : read_bound(p, how, &test));
    int32_t index = machine->test_count;
    RETURN_IF_FAILED(throng_take_room(p->reader, p->element, "comparisons", THRONG_MAX_TESTS,
                                      &machine->test_count));
    machine->table.tests[index] = test;
    return add_clause(p, (throng_proviso){THRONG_CLAUSE_TEST, negated || how == ALONE, index, 0},
                      out);
}

// ---- And, or, not ----

static throng_status read_chain(throng_phrase *p, bool is_or, int depth, int32_t *out);

static throng_status read_term(throng_phrase *p, int depth, int32_t *out) {
    bool negated = false;
    while (throng_phrase_take(p, "not")) negated = !negated;
    if (depth > DEEPEST) return throng_phrase_refuse(p, "brackets at most 16 deep");
    if (throng_phrase_take(p, "(")) {
        RETURN_IF_FAILED(read_chain(p, true, depth + 1, out));
        RETURN_IF_FAILED(expect(p, ")", "and, or, or a closing bracket"));
    } else {
        RETURN_IF_FAILED(read_test(p, out));
    }
    p->reader->machine->clauses[*out].negated ^= negated;
    return THRONG_OK;
}

static throng_status read_link(throng_phrase *p, bool is_or, int depth, int32_t *out) {
    return is_or ? read_chain(p, false, depth, out) : read_term(p, depth, out);
}

static throng_status read_chain(throng_phrase *p, bool is_or, int depth, int32_t *out) {
    RETURN_IF_FAILED(read_link(p, is_or, depth, out));
    while (throng_phrase_take(p, is_or ? "or" : "and")) {
        throng_proviso both = {is_or ? THRONG_CLAUSE_OR : THRONG_CLAUSE_AND, false, *out, 0};
        RETURN_IF_FAILED(read_link(p, is_or, depth, &both.right));
        RETURN_IF_FAILED(add_clause(p, both, out));
    }
    return THRONG_OK;
}

// Points each test at the next one that is needed, and returns the first.
static int32_t thread_tests(throng_machine *machine, int32_t index, int32_t yes, int32_t no) {
    throng_proviso clause = machine->clauses[index];
    int32_t holds = clause.negated ? no : yes, fails = clause.negated ? yes : no;
    if (clause.kind == THRONG_CLAUSE_TEST) {
        machine->table.tests[clause.left].yes = holds;
        machine->table.tests[clause.left].no = fails;
        return clause.left;
    }
    int32_t rest = thread_tests(machine, clause.right, holds, fails);
    return clause.kind == THRONG_CLAUSE_AND ? thread_tests(machine, clause.left, rest, fails)
                                            : thread_tests(machine, clause.left, holds, rest);
}

throng_status throng_read_condition(throng_machine_reader *r, const throng_xml *element,
                                    int32_t *clause, int32_t *test) {
    *clause = THRONG_UNSAID;
    *test = THRONG_HOLDS;
    if (!throng_xml_value(element, "when")) return THRONG_OK;
    throng_phrase p = throng_phrase_of(r, element, "when");
    RETURN_IF_FAILED(read_chain(&p, true, 0, clause));
    if (*p.word.text == ',') return throng_phrase_finish(&p);
    if (*p.word.text)
        return throng_phrase_refuse(&p, "and, or, is, is not, above, below, at least or at most");
    *test = thread_tests(r->machine, *clause, THRONG_HOLDS, THRONG_FAILS);
    return THRONG_OK;
}
