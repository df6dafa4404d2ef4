// The knowledge base of IEEE 1855 Fuzzy Markup Language.
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/try.h"
#include "formats/fml.h"

static throng_excerpt quoted(const char *text) { return throng_excerpt_of(text, strlen(text)); }

throng_status throng_fml_number(const throng_xml *element, const char *attribute, bool needed,
                                double *out, throng_error *err) {
    const char *text = throng_xml_value(element, attribute);
    if (text ? throng_rule_number(text, out) : !needed) return THRONG_OK;
    return text ? throng_xml_refuse(element, err, "%s is '%s'; expected a number", attribute,
                                    quoted(text).text)
                : throng_xml_refuse(element, err, "<%s> has no %s; expected a number",
                                    element->name, attribute);
}

throng_status throng_fml_choice(const throng_xml *element, const char *attribute,
                                throng_rule_choice choice, int *out, throng_error *err) {
    const char *text = throng_xml_value(element, attribute);
    throng_rule_place at = {THRONG_RULES_FML, element->file, element->line, err};
    return text && *text ? throng_rule_choose(choice, attribute, text, at, out) : THRONG_OK;
}

bool throng_fml_is_true(const throng_xml *element, const char *attribute) {
    const char *text = throng_xml_value(element, attribute);
    return text && (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0);
}

// ---- Shapes ----

typedef struct term {
    throng_fuzzy_set set;
    double numbers[2 * THRONG_FUZZY_MAX_POINTS];
    throng_error *err;
} term;

// Lagrange's polynomial through the points, as straight pieces, and kept from 0 to 1.
static void trace_polynomial(term *m) {
    enum { PIECES = 256 };
    double traced[2 * (PIECES + 1)];
    const double *n = m->numbers, first = n[0], last = n[m->set.number_count - 2];
    for (int step = 0; step <= PIECES; step++) {
        double x = first + (last - first) * step / PIECES, sum = 0;
        for (uint32_t i = 0; i < m->set.number_count; i += 2) {
            double part = n[i + 1];
            for (uint32_t j = 0; j < m->set.number_count; j += 2)
                if (j != i) part *= (x - n[j]) / (n[i] - n[j]);
            sum += part;
        }
        traced[2 * step] = x;
        traced[2 * step + 1] = fmin(fmax(sum, 0), 1);
    }
    memcpy(m->numbers, traced, sizeof traced);
    m->set.number_count = 2 * (PIECES + 1);
}

static throng_status read_points(term *m, const throng_xml *shape) {
    enum { MOST_FOR_POLYNOMIAL = 16 };
    RETURN_IF_FAILED(throng_xml_check(shape, THRONG_WORDS("interpolationMethod", "degree"),
                                      THRONG_WORDS("point"), m->err));
    const char *method = throng_xml_value(shape, "interpolationMethod");
    bool curved = method && strcasecmp(method, "lagrange") == 0;
    if (method && !curved && strcasecmp(method, "linear") != 0)
        return throng_xml_refuse(shape, m->err,
                                 "interpolationMethod is '%s'; expected linear or lagrange",
                                 quoted(method).text);
    uint32_t most = curved ? MOST_FOR_POLYNOMIAL : THRONG_FUZZY_MAX_POINTS;
    if (!shape->child_count || shape->child_count > most)
        return throng_xml_refuse(shape, m->err, "the shape has %u points; expected 1 to %u",
                                 shape->child_count, most);
    for (const throng_xml *point = shape->first_child; point; point = point->next) {
        double *xy = m->numbers + m->set.number_count;
        RETURN_IF_FAILED(throng_fml_number(point, "x", true, xy, m->err));
        RETURN_IF_FAILED(throng_fml_number(point, "y", true, xy + 1, m->err));
        if (curved && m->set.number_count && !(xy[0] > xy[-2]))
            return throng_xml_refuse(point, m->err, "x is %g; expected more than the %g before it",
                                     xy[0], xy[-2]);
        m->set.number_count += 2;
    }
    if (curved) trace_polynomial(m);
    return THRONG_OK;
}

// Those that throng writes: a shape by its name in SBML, with its numbers and perhaps a height.
static throng_status read_custom_shape(term *m, const throng_xml *shape) {
    const char *name = throng_xml_value(shape, "name");
    size_t prefix = strlen(THRONG_FML_CUSTOM);
    if (!name || strncasecmp(name, THRONG_FML_CUSTOM, prefix) != 0 ||
        !throng_shape_named(name + prefix, THRONG_RULES_SBML, &m->set.shape))
        return throng_xml_refuse(shape, m->err,
                                 "the custom shape '%s' is unknown; expected a standard one",
                                 quoted(name ? name : "").text);
    uint32_t wanted = throng_fuzzy_shape_numbers(m->set.shape);
    if (shape->child_count != wanted && shape->child_count != wanted + 1)
        return throng_xml_refuse(shape, m->err, "%s has %u parameters; expected %u", name,
                                 shape->child_count, wanted);
    for (const throng_xml *p = shape->first_child; p; p = p->next) {
        bool is_height = m->set.number_count == wanted;
        RETURN_IF_FAILED(throng_fml_number(
            p, "value", true, is_height ? &m->set.height : &m->numbers[m->set.number_count++],
            m->err));
    }
    return THRONG_OK;
}

static throng_status read_shape(term *m, const throng_xml *shape) {
    if (throng_xml_is(shape, "customShape")) return read_custom_shape(m, shape);
    if (throng_xml_is(shape, "pointSetShape") || throng_xml_is(shape, "UserShape"))
        return read_points(m, shape);
    bool falls = throng_xml_is(shape, "leftLinearShape"), is_pi = throng_xml_is(shape, "piShape");
    if (falls || is_pi) m->set.shape = falls ? THRONG_SHAPE_RAMP : THRONG_SHAPE_PI;
    else (void)throng_shape_named(shape->name, THRONG_RULES_FML, &m->set.shape);
    const char *keys[] = {"param1", "param2", "param3", "param4", NULL};
    double *n = m->numbers;
    m->set.number_count = throng_fuzzy_shape_numbers(m->set.shape);
    uint32_t given = is_pi && !throng_xml_value(shape, "param4") ? 2 : m->set.number_count;
    keys[given] = NULL;
    RETURN_IF_FAILED(throng_xml_check(shape, keys, NULL, m->err));
    for (uint32_t i = 0; i < given; i++)
        RETURN_IF_FAILED(throng_fml_number(shape, keys[i], true, &n[i], m->err));
    if (is_pi && given == 2) n[2] = n[1], n[3] = 2 * n[1] - n[0]; // Its foot and its peak.
    // JFML's own examples have some that end before they start, which it reads as steps.
    if (m->set.shape == THRONG_SHAPE_S || m->set.shape == THRONG_SHAPE_Z) n[1] = fmax(n[0], n[1]);
    if (m->set.shape != THRONG_SHAPE_RAMP) return THRONG_OK;
    if (n[0] > n[1])
        return throng_xml_refuse(shape, m->err,
                                 "param1 is %g and param2 is %g; expected them in "
                                 "rising order",
                                 n[0], n[1]);
    if (n[0] == n[1]) { // A step, whose direction a ramp cannot hold.
        m->set.shape = THRONG_SHAPE_POINTS;
        m->set.number_count = 4;
        n[2] = n[0], n[1] = falls, n[3] = !falls;
    } else if (falls) {
        double top = n[0];
        n[0] = n[1], n[1] = top;
    }
    return THRONG_OK;
}

static throng_status read_term(const throng_xml *element, throng_fuzzy *system, throng_error *err) {
    const char *shapes[THRONG_FUZZY_SHAPES + 6] = {"leftLinearShape", "piShape", "customShape",
                                                   "circularDefinition", "UserShape"};
    for (int i = 0, count = 5; i < THRONG_FUZZY_SHAPES; i++) {
        shapes[count] = throng_shape_word(i, THRONG_RULES_FML);
        count += shapes[count] != NULL;
    }
    RETURN_IF_FAILED(
        throng_xml_check(element, THRONG_WORDS("name", "complement", "hedge"), shapes, err));
    if (element->child_count != 1)
        return throng_xml_refuse(element, err, "the term has %u shapes; expected one",
                                 element->child_count);
    if (throng_xml_is(element->first_child, "circularDefinition")) return THRONG_OK;
    term m = {.err = err};
    m.set = (throng_fuzzy_set){.name = throng_xml_value(element, "name"),
                               .line = element->first_child->line,
                               .variable = system->variable_count - 1,
                               .numbers = m.numbers,
                               .complement = throng_fml_is_true(element, "complement")};
    RETURN_IF_FAILED(read_shape(&m, element->first_child));
    return throng_fuzzy_add_set(system, &m.set, err);
}

// A Takagi-Sugeno system whose terms are constants is a Mamdani system of summed singletons.
static throng_status read_constant(const throng_xml *element, throng_fuzzy *system,
                                   throng_error *err) {
    double x;
    const char *name = throng_xml_value(element, "name");
    if (element->child_count != 1 || !throng_rule_number(element->first_child->text, &x))
        return throng_xml_refuse(element, err,
                                 "the term '%s' is not one number, as in a Takagi-Sugeno system of "
                                 "order 1; expected a Mamdani system, or order 0",
                                 quoted(name ? name : "").text);
    throng_fuzzy_set set = {.name = name,
                            .line = element->line,
                            .variable = system->variable_count - 1,
                            .shape = THRONG_SHAPE_SINGLETON,
                            .numbers = &x,
                            .number_count = 1};
    return throng_fuzzy_add_set(system, &set, err);
}

// ---- Variables ----

static throng_status read_variable(const throng_xml *element, throng_fuzzy *system,
                                   throng_error *err) {
    bool constants = throng_xml_is(element, "tskVariable");
    RETURN_IF_FAILED(throng_xml_check(
        element,
        THRONG_WORDS("name", "type", "domainleft", "domainright", "scale", "accumulation",
                     "defuzzifier", "defaultValue", "combination", "networkAddress", "ip"),
        THRONG_WORDS(constants ? "tskTerm" : "fuzzyTerm"), err));
    const char *type = throng_xml_value(element, "type");
    throng_fuzzy_variable v = {.name = throng_xml_value(element, "name"),
                               .line = element->line,
                               .is_output = constants || (type && !strcasecmp(type, "output"))};
    if (type && !v.is_output && strcasecmp(type, "input") != 0)
        return throng_xml_refuse(element, err, "type is '%s'; expected input or output",
                                 quoted(type).text);
    RETURN_IF_FAILED(throng_fml_number(element, "domainleft", false, &v.low, err));
    RETURN_IF_FAILED(throng_fml_number(element, "domainright", false, &v.high, err));
    if (v.is_output) {
        int gather = constants ? THRONG_OR_SUM : THRONG_OR_MAX, method = THRONG_CENTROID;
        RETURN_IF_FAILED(throng_fml_number(element, "defaultValue", false, &v.fallback, err));
        RETURN_IF_FAILED(
            throng_fml_choice(element, "accumulation", THRONG_CHOICE_OR, &gather, err));
        RETURN_IF_FAILED(throng_fml_choice(element, constants ? "combination" : "defuzzifier",
                                           THRONG_CHOICE_METHOD, &method, err));
        v.gather = gather;
        v.method = method;
    }
    RETURN_IF_FAILED(throng_fuzzy_add_variable(system, &v, err));
    for (const throng_xml *child = element->first_child; child; child = child->next)
        RETURN_IF_FAILED((constants ? read_constant : read_term)(child, system, err));
    return THRONG_OK;
}

throng_status throng_fml_read_knowledge(const throng_xml *base, throng_fuzzy *system,
                                        throng_error *err) {
    for (const throng_xml *child = base->first_child; child; child = child->next)
        if (throng_xml_is(child, "tsukamotoVariable") || throng_xml_is(child, "anYaDataCloud"))
            return throng_xml_refuse(
                child, err, "<%s> makes this %s system; expected a Mamdani one", child->name,
                throng_xml_is(child, "anYaDataCloud") ? "an AnYa" : "a Tsukamoto");
    RETURN_IF_FAILED(throng_xml_check(
        base, THRONG_WORDS("networkAddress", "ip"),
        THRONG_WORDS("fuzzyVariable", "aggregatedFuzzyVariable", "tskVariable"), err));
    for (const throng_xml *child = base->first_child; child; child = child->next)
        if (!throng_xml_is(child, "aggregatedFuzzyVariable"))
            RETURN_IF_FAILED(read_variable(child, system, err));
    return THRONG_OK;
}
