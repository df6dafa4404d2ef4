// A new SQLite database whose bytes are an output's, and so appear whole or not at all.
#ifndef THRONG_FORMATS_SQLITE_OUTPUT_H
#define THRONG_FORMATS_SQLITE_OUTPUT_H

#include <sqlite3.h>

#include "formats/output.h"

// It starts zeroed, and may not move while it is open.
typedef struct throng_sqlite_output {
    sqlite3_vfs system; // First, since SQLite's calls find the rest by it.
    sqlite3 *base;
    const char *path;
    int descriptor;
    int fault; // The errno of the last read or write that failed.
    char name[40];
} throng_sqlite_output;

// It has no journal, so nothing can be rolled back. Close it even if this fails.
throng_status throng_sqlite_output_open(throng_sqlite_output *s, throng_output *output,
                                        throng_error *err);
void throng_sqlite_output_close(throng_sqlite_output *s);

// Turns what a call on `base` returned into a status.
throng_status throng_sqlite_output_check(const throng_sqlite_output *s, int code,
                                         throng_error *err);

#endif
