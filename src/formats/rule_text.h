// The words of FCL, and the sentence that FCL and SBML share: IF a IS b AND ... THEN c IS d.
#ifndef THRONG_FORMATS_RULE_TEXT_H
#define THRONG_FORMATS_RULE_TEXT_H

#include "base/error.h"
#include "formats/rule_words.h"

#define THRONG_MAX_RULE_WORD 255   // Bytes.
#define THRONG_MAX_RULE_NESTING 64 // Brackets and hedges, one inside another.

typedef enum throng_token_kind {
    THRONG_TOKEN_END,
    THRONG_TOKEN_WORD,   // A keyword, a name or a number.
    THRONG_TOKEN_QUOTED, // A name.
    THRONG_TOKEN_SIGN,
    THRONG_TOKEN_BAD, // Its text is the message.
} throng_token_kind;

// Copy it to look ahead. Set `next` and `at`, then advance to the first token.
typedef struct throng_tokens {
    const char *next;
    throng_rule_place at;
    uint32_t previous_line;
    throng_token_kind kind;
    char text[THRONG_MAX_RULE_WORD + 1];
} throng_tokens;

void throng_tokens_advance(throng_tokens *t);
// Whether the token is this keyword, in any case, or this sign. Taking also passes it.
bool throng_tokens_at(const throng_tokens *t, const char *word);
bool throng_tokens_take(throng_tokens *t, const char *word);
bool throng_tokens_take_number(throng_tokens *t, double *out);
bool throng_tokens_at_name(const throng_tokens *t);

// Reports "found 'x'; expected ...", and yields THRONG_BAD_INPUT.
void throng_tokens_report(const throng_tokens *t, const char *expected);
#define throng_tokens_refuse(t, expected) (throng_tokens_report((t), (expected)), THRONG_BAD_INPUT)

// Whether a name can stand in a sentence without quotes.
bool throng_rule_name_is_plain(const char *name);

// Reads from IF to the last conclusion or weight, and adds the rule. `rule` gives all the rest. In
// SBML, a variable that is concluded becomes an output.
throng_status throng_rule_text_read(throng_tokens *t, throng_fuzzy_rule rule, throng_fuzzy *system);

#endif
