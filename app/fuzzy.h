// What the parts of throng fuzzy share.
#ifndef THRONG_APP_FUZZY_H
#define THRONG_APP_FUZZY_H

#include "base/words.h"
#include "commands.h"
#include "mind/fuzzy.h"

// A command line that has been read, and its rules.
typedef struct fuzzy_request {
    const char *command; // "fuzzy eval".
    option_texts rest;   // The operands after the rule file.
    throng_fuzzy *system;
} fuzzy_request;

// Reads the command line, and then the rules. After --help, there is no system.
throng_status fuzzy_begin(command_syntax syntax, char **arguments, uint32_t fewest, uint32_t most,
                          fuzzy_request *request, throng_error *err);

typedef throng_status fuzzy_command(char **arguments, fuzzy_request *request, throng_error *err);
fuzzy_command fuzzy_eval, fuzzy_explain, fuzzy_plot;

// For throng check.
throng_status check_rules(const char *path, bool as_json, throng_error *err);

// A value of every variable, and the strengths of the rules there.
typedef struct fuzzy_case {
    float values[THRONG_FUZZY_MAX_VARIABLES];
    bool given[THRONG_FUZZY_MAX_VARIABLES];
    double strengths[THRONG_FUZZY_MAX_RULES];
} fuzzy_case;

// Inputs are at the middle of their ranges, unless an operand from `first` on says NAME=VALUE.
// Release `*out`, even after a failure.
throng_status fuzzy_case_create(const fuzzy_request *request, uint32_t first, fuzzy_case **out,
                                throng_error *err);
// Outputs that keep their values start from their defaults.
throng_status fuzzy_case_infer(const throng_fuzzy *system, fuzzy_case *c, throng_error *err);
// Whether no rule fires for an output, by the case's strengths.
bool fuzzy_case_is_gap(const throng_fuzzy *system, const fuzzy_case *c, uint32_t output);

// Where no rule fires for an output.
typedef struct fuzzy_gap {
    double share;   // Of evenly spread tries.
    float *example; // A value of every variable, or NULL if no gap was found.
} fuzzy_gap;

// `*out` has one for each variable. Release it even after a failure.
throng_status fuzzy_gaps_find(const throng_fuzzy *system, fuzzy_gap **out, throng_error *err);
void fuzzy_gaps_release(const throng_fuzzy *system, fuzzy_gap *gaps);
// Whether it is an output's, and is 0 all through that output's range.
bool fuzzy_set_is_stray(const throng_fuzzy_set *set, const throng_fuzzy_variable *v);

// Marks each variable that an output depends on, through other outputs too.
void fuzzy_mark_causes(const throng_fuzzy *system, uint32_t output, bool *causes);

// Without control characters, and cut short if it is very long.
throng_excerpt fuzzy_name_of(const char *name);

// To about seven digits of the variable's range, which is what a float holds.
typedef struct fuzzy_numeral {
    char text[32];
} fuzzy_numeral;
int fuzzy_decimals(const throng_fuzzy_variable *variable);
// Writes no zero, and returns the end.
char *fuzzy_put_value(char *out, double value, int decimals);
fuzzy_numeral fuzzy_numeral_of(const throng_fuzzy_variable *variable, double value);
// The same for JSON, in which NaN is null.
json_t *fuzzy_json_of(const throng_fuzzy_variable *variable, double value);

#endif
