// Writes text for people to edit, and knows how full the line is. After a failure it writes no
// more.
#ifndef THRONG_FORMATS_TYPIST_H
#define THRONG_FORMATS_TYPIST_H

#include <string.h>

#include "formats/output.h"

#define THRONG_LINE_WIDTH 100

typedef struct throng_typist {
    throng_output *output;
    throng_status status;
    throng_error *err;
    size_t column;
    // For a long text, somewhere to gather it between writes. End with throng_typist_flush.
    char *buffer;
    size_t room, used;
} throng_typist;

static inline throng_status throng_typist_flush(throng_typist *w) {
    if (w->used && w->status == THRONG_OK)
        w->status = throng_output_write(w->output, w->buffer, w->used, w->err);
    w->used = 0;
    return w->status;
}

static inline void throng_type_part(throng_typist *w, const char *text, size_t length) {
    if (w->buffer && length > w->room - w->used) (void)throng_typist_flush(w);
    if (w->buffer && length <= w->room) {
        memcpy(w->buffer + w->used, text, length);
        w->used += length;
    } else if (w->status == THRONG_OK) {
        w->status = throng_output_write(w->output, text, length, w->err);
    }
    for (size_t i = 0; i < length; i++) w->column = text[i] == '\n' ? 0 : w->column + 1;
}

static inline void throng_type(throng_typist *w, const char *text) {
    throng_type_part(w, text, strlen(text));
}

#endif
