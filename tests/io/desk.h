// An X server of a test's own, with one of the command's windows on it.
#ifndef THRONG_TESTS_IO_DESK_H
#define THRONG_TESTS_IO_DESK_H

#include <time.h>

#include "process.h"

#define PATIENCE 120 // Seconds. Only a failure waits so long.
#define WIDTH 400
#define HEIGHT 300

typedef struct desk {
    void *sandbox;
    process server, viewer;
    char window[32], line[256];
} desk;

int clear_desk(void **state);
int leave_desk(void **state);
#define desk_test(test) cmocka_unit_test_setup_teardown(test, clear_desk, leave_desk)

// Skips the test if Xvfb or xdotool is missing.
void start_display(desk *d);
// Waits for a title that matches. False if the viewer complains instead.
bool find_window(desk *d, const char *pattern);
void quit(desk *d, outcome *result);

const char *next_line(desk *d, process from);
bool has_complained(const desk *d, const char *part);
bool is_titled(const desk *d, const char *part);

#define xdotool(...) assert_succeeds(run_with((conditions){0}, "xdotool", __VA_ARGS__))

#define eventually(condition)                                                                      \
    for (time_t start_ = time(NULL); !(condition);                                                 \
         (void)nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL))                           \
        if (time(NULL) > start_ + PATIENCE) fail_now("never happened: %s\n", #condition)

#endif
