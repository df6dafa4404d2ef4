#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *throng_version(void) { return THRONG_VERSION; }

void throng_report(throng_error *err, throng_status status, const char *file, uint32_t line,
                   const char *format, ...) {
    if (!err) return;
    // Built apart from `err`, so that a caller may quote the message that it replaces.
    char text[sizeof err->message] = "";
    if (file && line) (void)snprintf(text, sizeof text / 2, "%s:%u: ", file, (unsigned)line);
    else if (file) (void)snprintf(text, sizeof text / 2, "%s: ", file);
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    memcpy(err->message, text, sizeof text);
    err->status = status;
}
