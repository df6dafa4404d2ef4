// From the name of a function, or a formula, to what the kernel runs.
#ifndef THRONG_SWARM_FORMULA_H
#define THRONG_SWARM_FORMULA_H

#include <throng/base.h>

#include "swarm/layout.h"

enum { THRONG_MAX_FORMULA = 2000, THRONG_MAX_FORMULA_NESTING = 24 };

typedef struct throng_formula {
    uint32_t function; // SWARM_FORMULA, or a named one, which has no code.
    uint32_t length;
    throng_swarm_op code[SWARM_MOST_CODE];
} throng_formula;

extern const char *const throng_function_names[]; // It ends with NULL.

// A message gives the column, and shows the text with a mark under it.
throng_status throng_formula_compile(const char *text, uint32_t dimensions, throng_formula *out,
                                     throng_error *err);

#endif
