#include "progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "scene/clock.h"

progress progress_begin(double total) {
    const char *terminal = getenv("TERM");
    bool dumb = terminal && strcmp(terminal, "dumb") == 0;
    return (progress){
        .wanted = isatty(STDERR_FILENO) && !dumb, .total = total, .when = throng_wall_clock()};
}

static void describe_wait(char *out, size_t size, double seconds) {
    long whole = (long)fmin(ceil(seconds), 1e9);
    if (whole < 60) (void)snprintf(out, size, "%ld s", whole);
    else if (whole < 3600) (void)snprintf(out, size, "%ld min %02ld s", whole / 60, whole % 60);
    else (void)snprintf(out, size, "%ld h %02ld min", whole / 3600, whole / 60 % 60);
}

// A line that wraps cannot be drawn over.
static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

void progress_note(progress *bar, double done, const char *note) {
    if (!bar->wanted || done <= bar->done) return;
    double now = throng_wall_clock(), passed = now - bar->when;
    if (passed < 0.2) return;
    // Old work is forgotten, because the pace drops sharply where a video starts.
    double memory = exp(-passed / fmin(0.3 + bar->duration, 8));
    bar->work = memory * bar->work + (done - bar->done);
    bar->duration = memory * bar->duration + passed;
    bar->done = done;
    bar->when = now;
    bar->shown = true;

    char cells[] = "------------------------", wait[48], line[200];
    double share = fmin(done / bar->total, 1);
    memset(cells, '#', (size_t)(share * (sizeof cells - 1)));
    describe_wait(wait, sizeof wait, (bar->total - done) * bar->duration / bar->work);
    (void)snprintf(line, sizeof line, "[%s] %3.0f%%  %s left  (%.100s)", cells, floor(100 * share),
                   wait, note);
    (void)fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
}

void progress_show(progress *bar, double done, uint32_t people) {
    if (!bar->wanted) return;
    char note[64];
    (void)snprintf(note, sizeof note, "%.1f s, %u people", done, people);
    progress_note(bar, done, note);
}

void progress_end(progress *bar) {
    if (bar->shown) (void)fputs("\r\033[K", stderr);
    bar->shown = false;
}
