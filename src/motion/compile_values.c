// Numbers, words and conditions in a controller's tree.
#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "motion/compile.h"
#include "people/gear.h"

#define INPUT_WORD(name, word) word,
const char *const throng_input_names[] = {THRONG_INPUTS(INPUT_WORD) NULL};
const char *const throng_hand_names[2][8] = {{THRONG_LEFT_HAND_KINDS(INPUT_WORD) NULL},
                                             {THRONG_RIGHT_HAND_KINDS(INPUT_WORD) NULL}};

const throng_node *throng_value_of(const throng_node *map, const char *key) {
    if (!map || map->kind != THRONG_NODE_MAP) return NULL;
    uint32_t index = throng_node_index(map, key);
    return index < map->count ? map->entries[index].value : NULL;
}

void throng_report_value(throng_error *err, const throng_node *node, const char *what,
                         const char *expected) {
    throng_description found = throng_node_describe(node);
    (void)throng_fail_on(err, node, "%s is %s; expected %s", what, found.text, expected);
}

throng_status throng_take_word(const throng_node *node, const char *what, const char *const *words,
                               int *out, throng_error *err) {
    *out = node->kind == THRONG_NODE_TEXT ? throng_word_index(words, node->text) : -1;
    if (*out >= 0) return THRONG_OK;
    throng_description found = throng_node_describe(node);
    const char *meant =
        node->kind == THRONG_NODE_TEXT ? throng_word_meant(words, node->text) : NULL;
    if (meant)
        return throng_fail_on(err, node, "unknown %s %s; did you mean '%s'?", what, found.text,
                              meant);
    throng_word_list known = throng_words_listed(words);
    return throng_fail_on(err, node, "unknown %s %s; expected %s", what, found.text, known.text);
}

throng_status throng_take_keys(const throng_node *map, const char *what, const char *const *keys,
                               const char *const *more_keys, throng_error *err) {
    if (map->kind == THRONG_NODE_NULL) return THRONG_OK;
    if (map->kind != THRONG_NODE_MAP) return throng_refuse(err, map, what, "a mapping of keys");
    const char *all[96] = {0};
    size_t count = 0;
    for (; *keys; keys++) all[count++] = *keys;
    for (; more_keys && *more_keys; more_keys++) all[count++] = *more_keys;
    int index;
    for (uint32_t i = 0; i < map->count; i++)
        THRONG_TRY(throng_take_word(map->entries[i].key, "key", all, &index, err));
    return THRONG_OK;
}

static bool parse_amount(const char *text, double *out) {
    static const char *const answers[] = {"no", "yes", "false", "true", NULL};
    int answer = throng_word_index(answers, text);
    *out = answer % 2;
    return answer >= 0 || throng_parse_number(text, strlen(text), out);
}

throng_status throng_take_number(const throng_node *node, const char *what, double low, double high,
                                 float *out, throng_error *err) {
    if (!node) return THRONG_OK;
    double value;
    if (node->kind == THRONG_NODE_TEXT && parse_amount(node->text, &value) && value >= low &&
        value <= high) {
        *out = (float)value;
        return THRONG_OK;
    }
    throng_description found = throng_node_describe(node);
    return throng_fail_on(err, node, "%s is %s; expected a number from %g to %g", what, found.text,
                          low, high);
}

throng_status throng_take_name(const throng_node *node, const char *what, throng_error *err) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    if (node->kind == THRONG_NODE_TEXT && node->count && node->count < THRONG_NAME_ROOM &&
        strspn(node->text, letters) == node->count)
        return THRONG_OK;
    return throng_refuse(err, node, what, "a name of up to 39 plain letters, digits, '_' and '-'");
}

// ---- Conditions ----

// "3", "yes", "1..2", "..2" or "1..".
static bool parse_range(const char *text, throng_test *test) {
    const char *dots = strstr(text, "..");
    double low = -1e30, high = 1e30;
    if (!dots && !parse_amount(text, &low)) return false;
    if (!dots) high = low;
    if (dots && dots > text && !throng_parse_number(text, (size_t)(dots - text), &low))
        return false;
    if (dots && dots[2] && !throng_parse_number(dots + 2, strlen(dots + 2), &high)) return false;
    if (!(fabs(low) <= 1e30 && fabs(high) <= 1e30 && low <= high)) return false;
    test->low = (float)low;
    test->high = (float)high;
    return true;
}

static throng_status read_words(throng_compiler *k, const throng_node *value, throng_test *test) {
    const char *const *words = test->input == THRONG_IN_ACTION ? k->made->actions.list
                               : test->input == THRONG_IN_STYLE
                                   ? k->made->style_names.list
                                   : throng_hand_names[test->input == THRONG_IN_RIGHT_HAND];
    bool is_list = value->kind == THRONG_NODE_LIST;
    for (uint32_t i = 0; i < (is_list ? value->count : 1); i++) {
        int word;
        THRONG_TRY(throng_take_word(is_list ? value->items[i] : value,
                                    throng_input_names[test->input], words, &word, k->err));
        test->words[word / 64] |= (uint64_t)1 << word % 64;
    }
    return THRONG_OK;
}

static throng_status add_test(throng_compiler *k, throng_test test) {
    throng_controller *c = k->made;
    if (!throng_reserve(&c->allocator, c->tests, c->test_count + 1))
        return throng_fail_memory(k->err);
    c->tests[c->test_count++] = test;
    return THRONG_OK;
}

static throng_status read_clause(throng_compiler *k, const throng_node *clause) {
    if (clause->kind != THRONG_NODE_MAP || !clause->count)
        return throng_refuse(k->err, clause, "the condition",
                             "inputs and their values, such as {speed: ..0.3, action: wave}");
    for (uint32_t i = 0; i < clause->count; i++) {
        const throng_node *value = clause->entries[i].value;
        int input;
        THRONG_TRY(
            throng_take_word(clause->entries[i].key, "input", throng_input_names, &input, k->err));
        throng_test test = {.input = (throng_input)input};
        if (input >= THRONG_FIRST_WORD_INPUT) THRONG_TRY(read_words(k, value, &test));
        else if (value->kind != THRONG_NODE_TEXT || !parse_range(value->text, &test))
            return throng_refuse(k->err, value, throng_input_names[input],
                                 "yes, no, a number, or a range such as 1..2, ..2 or 1..");
        THRONG_TRY(add_test(k, test));
    }
    return THRONG_OK;
}

// `each` is NULL, or a test that joins every clause.
static throng_status read_condition(throng_compiler *k, const throng_node *node,
                                    const throng_test *each, throng_when *out) {
    out->first = k->made->test_count;
    bool is_list = node && node->kind == THRONG_NODE_LIST && node->count;
    for (uint32_t i = 0; i < (is_list ? node->count : 1); i++) {
        uint32_t first = k->made->test_count;
        if (each) THRONG_TRY(add_test(k, *each));
        if (node) THRONG_TRY(read_clause(k, is_list ? node->items[i] : node));
        for (uint32_t t = first; t < k->made->test_count; t++)
            k->made->tests[t].left = k->made->test_count - t;
    }
    out->count = k->made->test_count - out->first;
    if (!node || out->count <= 256) return THRONG_OK;
    return throng_refuse(k->err, node, "the condition", "at most 256 tests");
}

throng_status throng_compile_condition(throng_compiler *k, const throng_node *node,
                                       throng_when *out) {
    return read_condition(k, node, NULL, out);
}

throng_status throng_compile_asked(throng_compiler *k, uint32_t action, const throng_node *also,
                                   throng_when *out) {
    throng_test asked = {.input = THRONG_IN_ACTION};
    asked.words[action / 64] = (uint64_t)1 << action % 64;
    return read_condition(k, also, &asked, out);
}
