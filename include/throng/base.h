// What every other header needs: the version, errors, memory hooks and points.
//
// Units are metres, seconds and radians; z is up. A call that can fail returns a throng_status and,
// if `err` is not NULL, says why in it. The library never prints or exits.
//
// A struct whose name ends in `_def` starts with its own size, so that it can grow. Fill it with
// its `_init` macro, then change the fields you care about.
#ifndef THRONG_BASE_H
#define THRONG_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define THRONG_VERSION "0.1.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define THRONG_API __attribute__((visibility("default")))
#else
#define THRONG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum throng_status {
    THRONG_OK = 0,
    THRONG_BAD_ARGUMENT = 1, // A value passed to a call is wrong.
    THRONG_BAD_INPUT = 2,    // A file or a text is missing or wrong.
    THRONG_STALE_ID = 3,     // What the id named is gone, or never was.
    THRONG_FULL = 4,         // A capacity or a stated limit is reached.
    THRONG_NO_MEMORY = 5,
    THRONG_UNSUPPORTED = 6,  // This machine lacks the instruction set, driver or program.
    THRONG_SYSTEM_ERROR = 7, // The operating system refused: a full disk, no more threads.
} throng_status;

typedef struct throng_error {
    throng_status status;
    char message[1020]; // "file:line: what is wrong, and what was expected", where a file is known.
} throng_error;

// Memory hooks. Left zeroed, they are malloc and free. Blocks must be aligned as malloc's are.
typedef struct throng_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *block);
    void *context;
} throng_allocator;

typedef struct throng_point {
    double x, y;
} throng_point;

// The version of the library that is linked, such as "0.1.0".
THRONG_API const char *throng_version(void);

#ifdef __cplusplus
}
#endif
#endif
