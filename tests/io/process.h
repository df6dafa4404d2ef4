// Running the throng command, and other programs, in the working folder.
#ifndef THRONG_TESTS_IO_PROCESS_H
#define THRONG_TESTS_IO_PROCESS_H

#include <jansson.h>
#include <stdio.h>
#include <sys/types.h>

#include "sandbox.h"

extern const char throng_program[];

// Zeroed, it is this machine as it is.
typedef struct conditions {
    const char *variable, *value; // Set in the environment.
    const char *input;            // A file for standard input.
    long file_limit;              // Bytes. Writing past it fails, as on a full disk.
    int error_stream;             // A descriptor to stand in for standard error.
} conditions;

typedef struct process {
    pid_t id;
    FILE *out, *err; // `out` is a pipe, so the process waits for its reader.
} process;

typedef struct outcome {
    int status; // 128 and up for a signal; 127 if there is no such program.
    char out[8192], err[8192];
} outcome;

process process_start(conditions with, const char *const *arguments);
outcome process_finish(process running);

#define run_with(with, ...) process_finish(process_start((with), LIST(__VA_ARGS__)))
#define throng_with(with, ...) run_with((with), throng_program, __VA_ARGS__)
#define throng(...) throng_with((conditions){0}, __VA_ARGS__)

// Exit status 0, and nothing on standard error.
void assert_succeeds(outcome result);
// One line on standard error, and nothing on standard output.
void assert_fails(outcome result, int status, const char *place, const char *part);

json_t *parse_json(const char *text);
json_t *read_json(const char *path);
double number_in(const json_t *object, const char *name);

#endif
