// Reporting errors to the caller.
#ifndef THRONG_BASE_ERROR_H
#define THRONG_BASE_ERROR_H

#include <throng/base.h>

#if defined(__GNUC__)
#define THRONG_PRINTF(at, first) __attribute__((format(printf, at, first)))
#else
#define THRONG_PRINTF(at, first)
#endif

// Writes "file:line: text" into `err`, if there is one. A line of 0 is left out, as is a NULL file.
void throng_report(throng_error *err, throng_status status, const char *file, uint32_t line,
                   const char *format, ...) THRONG_PRINTF(5, 6);

// Both report and then yield `status`. They are macros so that analysers see which status it is.
#define throng_fail_at(err, status, file, line, ...)                                               \
    (throng_report((err), (status), (file), (line), __VA_ARGS__), (status))
#define throng_fail(err, status, ...) throng_fail_at((err), (status), NULL, 0, __VA_ARGS__)
#define throng_fail_memory(err) throng_fail((err), THRONG_NO_MEMORY, "out of memory")

#endif
