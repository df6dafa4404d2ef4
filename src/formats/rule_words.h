// What the rule formats call operators, hedges and shapes.
#ifndef THRONG_FORMATS_RULE_WORDS_H
#define THRONG_FORMATS_RULE_WORDS_H

#include <throng/rules.h>

#include "mind/fuzzy.h"

// The choices of throng_fuzzy_and, throng_fuzzy_or and throng_fuzzy_method.
typedef enum throng_rule_choice {
    THRONG_CHOICE_AND,
    THRONG_CHOICE_OR,
    THRONG_CHOICE_METHOD
} throng_rule_choice;

// NULL if the format has no word for it.
const char *throng_rule_word(throng_rule_choice choice, throng_rules_format format, int value);

// Where a word was found, for messages.
typedef struct throng_rule_place {
    throng_rules_format format;
    const char *file;
    uint32_t line;
    throng_error *err;
} throng_rule_place;
#define throng_rule_refuse(at, ...)                                                                \
    throng_fail_at((at).err, THRONG_BAD_INPUT, (at).file, (at).line, __VA_ARGS__)

// Takes any format's word, in any case. `key` is for the message.
throng_status throng_rule_choose(throng_rule_choice choice, const char *key, const char *word,
                                 throng_rule_place at, int *out);

// A decimal number, or nan, inf or -inf.
bool throng_rule_number(const char *text, double *out);

// `extremely` is a cube in SBML and FML, but in FCL it is fuzzylite's, which intensifies.
bool throng_hedge_named(const char *word, throng_rules_format format, throng_fuzzy_hedge *out);
// NULL if the format has no single word for it.
const char *throng_hedge_word(throng_fuzzy_hedge hedge, throng_rules_format format);

// Every shape has a word in SBML and in fuzzylite's FCL, but for the half Gaussians there. The
// other formats may give NULL.
const char *throng_shape_word(throng_fuzzy_shape shape, throng_rules_format format);
// Ignores case.
bool throng_shape_named(const char *word, throng_rules_format format, throng_fuzzy_shape *out);
// Between our numbers for a shape and jFuzzyLogic's, which has another order for some.
void throng_shape_from_jfuzzylogic(throng_fuzzy_shape shape, double *numbers);
void throng_shape_to_jfuzzylogic(throng_fuzzy_shape shape, double *numbers);

#endif
