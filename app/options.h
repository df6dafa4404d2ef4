// The options of a subcommand, from one table that also makes its --help.
#ifndef THRONG_APP_OPTIONS_H
#define THRONG_APP_OPTIONS_H

#include <throng/base.h>

typedef struct option_texts {
    const char **items; // Free it with throng_release.
    uint32_t count;
} option_texts;

// Set one target. It keeps its value if the option is not given, and the last one given wins.
typedef struct option {
    const char *name;  // "--threads". NULL ends the table.
    const char *value; // What --help calls its value, such as "N". NULL for a flag or a word.
    const char *help;
    bool *flag;
    const char **text;
    option_texts *texts; // Gathers every use.
    uint32_t *whole;     // From `low` to `high`.
    double *number;      // Likewise.
    int *word;           // An index into `words`, which ends with NULL.
    double low, high;
    const char *const *words;
} option;

typedef struct command_syntax {
    const char *name; // "run".
    bool is_shared;   // It is throng-mpi's.
    // What --help calls the one argument that is no option, or NULL. In [], it may be left out.
    const char *operand;
    const char *about;    // A paragraph.
    const char *examples; // Lines, each indented by two spaces.
    const option *options;
    const char *const *later; // Options that are known but not supported yet, or NULL.
    // For a command with further operands: what --help calls them, and where they go.
    const char *more;
    option_texts *rest;
} command_syntax;

typedef struct command_line {
    const char *operand;
    bool helped; // --help was given and has been printed, so there is nothing more to do.
} command_line;

// `arguments` follow the subcommand's name, and end with NULL. Options take "--name value" or
// "--name=value", before or after the operand, and "--" ends them.
throng_status options_parse(const command_syntax *syntax, char **arguments, command_line *out,
                            throng_error *err);

// For what a table cannot check: "throng run: --size is 'big'; expected ...".
throng_status options_refuse(const char *command, const char *name, const char *value,
                             const char *expected, throng_error *err);

// The words of --simd, in the order of throng_simd.
extern const char *const simd_words[];

#endif
