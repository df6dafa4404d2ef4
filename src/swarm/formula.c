#include "swarm/formula.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/decimal.h"
#include "base/try.h"
#include "base/words.h"

const char *const throng_function_names[] = {"ackley",     "sphere",   "rastrigin",
                                             "rosenbrock", "griewank", NULL};

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

static const char *const calls[] = {"abs", "sqrt", "exp", "log", "sin",  "cos",  "floor",
                                    "pow", "min",  "max", "sum", "mean", "prod", NULL};
enum { POW = SWARM_FLOOR - SWARM_ABS + 1, SUM = POW + 3, MEAN, PROD };

typedef struct parser {
    const char *text, *at;
    uint32_t dimensions, nesting, depth;
    bool in_loop, uses_next;
    throng_formula *out;
    throng_error *err;
} parser;

static throng_status refuse(const parser *p, const char *where, const char *format, ...)
    THRONG_PRINTF(3, 4);
static throng_status refuse(const parser *p, const char *where, const char *format, ...) {
    enum { BEFORE = 50, SHOWN = 76 };
    char problem[400];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(problem, sizeof problem, format, values);
    va_end(values);
    int column = (int)(where - p->text), skipped = column > BEFORE ? column - BEFORE : 0;
    return throng_fail(p->err, THRONG_BAD_INPUT, "formula, column %d: %s\n  %.*s\n  %*s^",
                       column + 1, problem, SHOWN, p->text + skipped, column - skipped, "");
}

static char peek(parser *p) {
    p->at += strspn(p->at, " \t\r\n");
    return *p->at;
}

static throng_status refuse_next(parser *p, const char *expected) {
    unsigned char found = (unsigned char)peek(p);
    if (!found) return refuse(p, p->at, "it ends here; expected %s", expected);
    if (found < ' ' || found > '~')
        return refuse(p, p->at, "this is not a plain ASCII character; expected %s", expected);
    return refuse(p, p->at, "found '%c'; expected %s", found, expected);
}

static bool take(parser *p, const char *sign) {
    peek(p);
    if (strncmp(p->at, sign, strlen(sign)) != 0) return false;
    p->at += strlen(sign);
    return true;
}

static throng_status emit(parser *p, int32_t kind, int32_t whole, float number) {
    if (kind < SWARM_ADD) p->depth++;
    else if (kind < SWARM_NEGATE) p->depth--;
    if (p->out->length == SWARM_MOST_CODE)
        return refuse(p, p->at, "it is too long; expected at most %d numbers, names and signs",
                      SWARM_MOST_CODE);
    if (p->depth > SWARM_STACK)
        return refuse(p, p->at, "it nests too deeply; expected at most %d unfinished operations",
                      SWARM_STACK);
    p->out->code[p->out->length++] = (throng_swarm_op){kind, whole, number};
    return THRONG_OK;
}

static throng_status read_sum(parser *p);
static throng_status read_signed(parser *p);

static throng_status read_number(parser *p) {
    const char *start = p->at, *end = start + strspn(start, DIGITS ".");
    if (*end == 'e' || *end == 'E') {
        const char *digits = end + 1 + (end[1] == '-' || end[1] == '+');
        if (strspn(digits, DIGITS)) end = digits + strspn(digits, DIGITS);
    }
    double number;
    if (!throng_parse_number(start, (size_t)(end - start), &number) || number > FLT_MAX)
        return refuse(p, start, "found '%s'; expected a number up to 3e38",
                      throng_excerpt_of(start, (size_t)(end - start)).text);
    p->at = end;
    return emit(p, SWARM_NUMBER, 0, (float)number);
}

// Small whole powers are products, which are exact where exp and log would not be.
static throng_status emit_power(parser *p) {
    const throng_swarm_op *last = &p->out->code[p->out->length - 1];
    float power = last->number;
    if (last->kind != SWARM_NUMBER || power < 1 || power > 16 || power != (float)(int32_t)power)
        return emit(p, SWARM_POWER, 0, 0);
    p->out->length--;
    p->depth--;
    return emit(p, SWARM_WHOLE_POWER, (int32_t)power, 0);
}

static throng_status read_loop(parser *p, const char *start, int call) {
    if (p->in_loop) return refuse(p, start, "a sum, mean or prod cannot be inside another");
    RETURN_IF_FAILED(emit(p, SWARM_NUMBER, 0, call == PROD));
    int32_t body = (int32_t)p->out->length;
    p->in_loop = true;
    p->uses_next = false;
    RETURN_IF_FAILED(read_sum(p));
    p->in_loop = false;
    float count = (float)(p->dimensions - p->uses_next);
    RETURN_IF_FAILED(emit(p, call == PROD ? SWARM_MULTIPLY : SWARM_ADD, 0, 0));
    RETURN_IF_FAILED(emit(p, SWARM_REPEAT, body, count));
    if (call != MEAN) return THRONG_OK;
    RETURN_IF_FAILED(emit(p, SWARM_NUMBER, 0, count));
    return emit(p, SWARM_DIVIDE, 0, 0);
}

static throng_status read_call(parser *p, const char *start, int call) {
    if (!take(p, "(")) return refuse_next(p, "'(' after a function's name");
    RETURN_IF_FAILED(call >= SUM ? read_loop(p, start, call) : read_sum(p));
    if (call < POW) {
        RETURN_IF_FAILED(emit(p, SWARM_ABS + call, 0, 0));
    } else if (call < SUM) {
        if (!take(p, ",")) return refuse_next(p, "',' and a second value");
        RETURN_IF_FAILED(read_sum(p));
        RETURN_IF_FAILED(call == POW ? emit_power(p) : emit(p, SWARM_POWER + call - POW, 0, 0));
    }
    return take(p, ")") ? THRONG_OK : refuse_next(p, "an operator or ')'");
}

static throng_status emit_coordinate(parser *p, const char *start, const char *name,
                                     uint64_t number) {
    if (number < 1 || number > p->dimensions)
        return refuse(p, start, "there is no %s in %u dimensions; expected x1 to x%u", name,
                      p->dimensions, p->dimensions);
    return emit(p, SWARM_COORDINATE, (int32_t)number - 1, 0);
}

static throng_status refuse_name(parser *p, const char *start, const char *name) {
    if (peek(p) == '(')
        return refuse(p, start, "unknown function '%s'; expected %s", name,
                      throng_words_listed(calls).text);
    if (start == p->text && !*p->at)
        return refuse(p, start, "unknown function '%s'; expected a formula, or %s", name,
                      throng_words_listed(throng_function_names).text);
    return refuse(p, start,
                  "unknown name '%s'; expected x, y, z, x1 to x%u, n, pi or e, or inside a sum i "
                  "or next",
                  name, p->dimensions);
}

static throng_status read_name(parser *p) {
    const char *start = p->at;
    p->at += strspn(start, LETTERS DIGITS);
    throng_excerpt word = throng_excerpt_of(start, (size_t)(p->at - start));
    const char *name = word.text;
    int call = throng_word_index(calls, name);
    if (call >= 0) return read_call(p, start, call);
    if (strcmp(name, "pi") == 0) return emit(p, SWARM_NUMBER, 0, 3.14159265F);
    if (strcmp(name, "e") == 0) return emit(p, SWARM_NUMBER, 0, 2.71828183F);
    if (strcmp(name, "n") == 0) return emit(p, SWARM_NUMBER, 0, (float)p->dimensions);
    if (p->in_loop && strcmp(name, "x") == 0) return emit(p, SWARM_EACH, 0, 0);
    if (p->in_loop && strcmp(name, "i") == 0) return emit(p, SWARM_INDEX, 0, 0);
    if (p->in_loop && strcmp(name, "next") == 0) {
        if (p->dimensions < 2) return refuse(p, start, "next needs 2 dimensions or more");
        p->uses_next = true;
        return emit(p, SWARM_EACH, 1, 0);
    }
    if (!name[1] && strchr("xyz", *name))
        return emit_coordinate(p, start, name, (uint64_t)*name - 'x' + 1);
    uint64_t number;
    if (*name == 'x' && !name[1 + strspn(name + 1, DIGITS)] &&
        throng_parse_whole(name + 1, &number))
        return emit_coordinate(p, start, name, number);
    return refuse_name(p, start, name);
}

static throng_status read_power(parser *p) {
    if (take(p, "(")) {
        RETURN_IF_FAILED(read_sum(p));
        if (!take(p, ")")) return refuse_next(p, "an operator or ')'");
    } else if (strspn(p->at, DIGITS ".")) {
        RETURN_IF_FAILED(read_number(p));
    } else if (strspn(p->at, LETTERS)) {
        RETURN_IF_FAILED(read_name(p));
    } else {
        return refuse_next(p, "a number, a name or '('");
    }
    if (!take(p, "^") && !take(p, "**")) return THRONG_OK;
    RETURN_IF_FAILED(read_signed(p));
    return emit_power(p);
}

// Every recursion passes through here.
static throng_status read_signed(parser *p) {
    if (p->nesting++ > THRONG_MAX_FORMULA_NESTING)
        return refuse(p, p->at, "it nests too deeply; expected at most %d levels",
                      THRONG_MAX_FORMULA_NESTING);
    if (take(p, "-")) {
        RETURN_IF_FAILED(read_signed(p));
        RETURN_IF_FAILED(emit(p, SWARM_NEGATE, 0, 0));
    } else {
        RETURN_IF_FAILED(take(p, "+") ? read_signed(p) : read_power(p));
    }
    p->nesting--;
    return THRONG_OK;
}

static throng_status read_product(parser *p) {
    RETURN_IF_FAILED(read_signed(p));
    while (peek(p) == '*' || *p->at == '/') {
        int32_t kind = *p->at++ == '*' ? SWARM_MULTIPLY : SWARM_DIVIDE;
        RETURN_IF_FAILED(read_signed(p));
        RETURN_IF_FAILED(emit(p, kind, 0, 0));
    }
    return THRONG_OK;
}

static throng_status read_sum(parser *p) {
    RETURN_IF_FAILED(read_product(p));
    while (peek(p) == '+' || *p->at == '-') {
        int32_t kind = *p->at++ == '+' ? SWARM_ADD : SWARM_SUBTRACT;
        RETURN_IF_FAILED(read_product(p));
        RETURN_IF_FAILED(emit(p, kind, 0, 0));
    }
    return THRONG_OK;
}

throng_status throng_formula_compile(const char *text, uint32_t dimensions, throng_formula *out,
                                     throng_error *err) {
    int named = throng_word_index(throng_function_names, text);
    out->function = named < 0 ? SWARM_FORMULA : (uint32_t)named;
    out->length = 0;
    if (named == SWARM_ROSENBROCK && dimensions < 2)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "dimensions is 1; expected 2 or more for rosenbrock");
    if (named >= 0) return THRONG_OK;
    parser p = {.text = text, .at = text, .dimensions = dimensions, .out = out, .err = err};
    if (strlen(text) > THRONG_MAX_FORMULA)
        return refuse(&p, text + THRONG_MAX_FORMULA,
                      "it is too long; expected at most %d characters", THRONG_MAX_FORMULA);
    RETURN_IF_FAILED(read_sum(&p));
    return peek(&p) ? refuse_next(&p, "+, -, *, / or ^") : THRONG_OK;
}
