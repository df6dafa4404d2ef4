// What the writers of rule files share: a growing text, numbers, names and sentences.
#ifndef THRONG_FORMATS_RULE_WRITER_H
#define THRONG_FORMATS_RULE_WRITER_H

#include "base/error.h"
#include "formats/rule_words.h"

// After a failure nothing more is written, and `status` stays. Release `text`.
typedef struct throng_rule_writer {
    const throng_fuzzy *system;
    throng_rules_format format;
    throng_error *err;
    throng_status status;
    bool is_xml;   // Names are escaped.
    bool borrowed; // The FCL needed a word that only fuzzylite has.
    char *text;
    size_t length;
} throng_rule_writer;

// With as few digits as give the same number back, and a point whatever the locale.
typedef struct throng_numeral {
    char text[32];
} throng_numeral;
throng_numeral throng_numeral_of(double value);

void throng_rule_put(throng_rule_writer *w, const char *format, ...) THRONG_PRINTF(2, 3);
// A user's text, escaped if need be.
void throng_rule_put_text(throng_rule_writer *w, const char *text);
// ` key="value"`.
void throng_rule_put_attribute(throng_rule_writer *w, const char *key, const char *value);
void throng_rule_put_numbers(throng_rule_writer *w, const double *numbers, uint32_t count,
                             const char *between);

// Names as they stand in a sentence. SBML quotes an awkward one, and FCL makes it plain.
void throng_rule_put_variable(throng_rule_writer *w, uint32_t variable);
void throng_rule_put_set(throng_rule_writer *w, uint32_t set);
void throng_rule_put_plain(throng_rule_writer *w, const char *name);
// From IF to the weight.
void throng_rule_put_sentence(throng_rule_writer *w, const throng_fuzzy_rule *rule);

// Fails with "file:line: FORMAT cannot hold `what`", which may have one %s for `name`.
void throng_rule_cannot_hold(throng_rule_writer *w, uint32_t line, const char *what,
                             const char *name);

// The operators that a rule works by.
throng_fuzzy_block throng_rule_operators(const throng_fuzzy *system, const throng_fuzzy_rule *rule);

// Refuses a rule, among those from `first` to `end` that are in `block`, that reads an output
// otherwise than the format would if they stood in a block of their own.
void throng_rule_check_readings(throng_rule_writer *w, uint32_t block, uint32_t first,
                                uint32_t end);

#endif
