// A progress bar with the time left, on standard error, if that is a terminal.
#ifndef THRONG_APP_PROGRESS_H
#define THRONG_APP_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    bool wanted, shown;
    double total;          // Simulated seconds.
    double done, when;     // At the last drawing; `when` is wall time.
    double work, duration; // Recent simulated and wall seconds, whose ratio is the pace.
} progress;

progress progress_begin(double total);
// Cheap enough to call on every step.
void progress_show(progress *bar, double done, uint32_t people);
// The same for work that is no run of a scene, with any words after the bar.
void progress_note(progress *bar, double done, const char *note);
// Wipes the bar.
void progress_end(progress *bar);

#endif
