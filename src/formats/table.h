// Tables of numbers as people save them: with commas, semicolons, tabs or spaces; with or without
// a header; with titles, comments, quotes, decimal commas and columns that nobody asked for.
#ifndef THRONG_FORMATS_TABLE_H
#define THRONG_FORMATS_TABLE_H

#include "base/error.h"

#define THRONG_MAX_TABLE_COLUMNS 1024
#define THRONG_MAX_TABLE_TITLES 100 // Lines before the first row, less blank ones and comments.

// As it was written, with any quotes, but without the spaces round it.
typedef struct throng_cell {
    const char *text;
    size_t length;
} throng_cell;

typedef struct throng_row {
    uint32_t line, count;
    throng_cell cells[THRONG_MAX_TABLE_COLUMNS];
} throng_row;

typedef struct throng_table_cursor {
    const char *at;
    uint32_t line;
} throng_table_cursor;

// It points into the text. It starts zeroed; release `values`, even after a failure.
typedef struct throng_table {
    char separator; // A space stands for any run of spaces and tabs.
    bool decimal_commas;
    uint32_t width, row_count;
    throng_row header; // It has no cells if there is none.
    throng_table_cursor body;
    float *values; // The wanted columns, row by row. NaN where a cell says nan or NA.
} throng_table;

// `names` are the columns wanted, at least one, and end with NULL. With no header they are the
// first columns, in order. `file` is for messages.
throng_status throng_table_read(const char *text, const char *file, const char *const *names,
                                throng_table *out, throng_error *err);

// The two ways in which that finds the layout, for a caller who will read the rows. With no
// `names`, the second passes over any header.
bool throng_table_find_header(const char *text, const char *const *names, throng_table *out);
throng_status throng_table_find_rows(const char *text, const char *file, const char *const *names,
                                     throng_table *out, throng_error *err);

throng_cell throng_cell_unquoted(throng_cell cell);
// NaN where it says nan or NA. `*mark` becomes the decimal mark, if the number has one.
bool throng_cell_number(throng_cell cell, double *out, char *mark);

// The column with this name, or -1. Failing an exact match, it ignores case and a unit in
// brackets, and takes spaces and dashes for underscores.
int throng_table_column(const throng_row *header, const char *name);

// Goes through the rows again, from a copy of the table's `body`.
bool throng_table_next(throng_table_cursor *cursor, char separator, throng_row *out);

#endif
