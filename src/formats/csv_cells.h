// Cells of the small tables that commands write.
#ifndef THRONG_FORMATS_CSV_CELLS_H
#define THRONG_FORMATS_CSV_CELLS_H

#include <math.h>
#include <stdio.h>

#include "formats/typist.h"

// A spreadsheet would take a cell that starts with = + - or @ for a formula.
static inline bool csv_looks_like_formula(const char *text) {
    return *text && strchr("=+-@\t\r", *text);
}

static inline void csv_type_text(throng_typist *w, const char *text) {
    throng_type(w, csv_looks_like_formula(text) ? "\"'" : "\"");
    for (; *text; text++) throng_type_part(w, *text == '"' ? "\"\"" : text, 1 + (*text == '"'));
    throng_type(w, "\"");
}

// Each follows a comma. NaN leaves its cell empty.
static inline void csv_type_numbers(throng_typist *w, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char cell[32];
        (void)snprintf(cell, sizeof cell, ",%.10g", numbers[i]);
        throng_type(w, isnan(numbers[i]) ? "," : cell);
    }
}

static inline void csv_end_row(throng_typist *w, const double *numbers, size_t count) {
    csv_type_numbers(w, numbers, count);
    throng_type(w, "\n");
}

#endif
