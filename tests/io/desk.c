#include "desk.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const char *tool_output(outcome *result, const char *const *arguments) {
    *result = process_finish(process_start((conditions){0}, arguments));
    return result->out;
}

const char *next_line(desk *d, process from) {
    struct pollfd ready = {.fd = fileno(from.out), .events = POLLIN};
    size_t length = 0;
    for (char c = 0; c != '\n'; d->line[length++] = c)
        if (length + 1 == sizeof d->line || poll(&ready, 1, 1000 * PATIENCE) != 1 ||
            read(ready.fd, &c, 1) != 1)
            fail_now("no line came: %.*s\n", (int)length, d->line);
    d->line[length - 1] = '\0';
    return d->line;
}

bool has_complained(const desk *d, const char *part) {
    char text[2048] = "";
    return pread(fileno(d->viewer.err), text, sizeof text - 1, 0) > 0 && strstr(text, part);
}

bool is_titled(const desk *d, const char *part) {
    outcome result;
    return strstr(tool_output(&result, LIST("xdotool", "getwindowname", d->window)), part);
}

int clear_desk(void **state) {
    desk *d = *state = calloc(1, sizeof *d);
    // Nothing here may reach the desktop of whoever runs the tests.
    return !d || unsetenv("DISPLAY") || unsetenv("WAYLAND_DISPLAY") || unsetenv("XMODIFIERS") ||
           unsetenv("SDL_VIDEODRIVER") || setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1) ||
           setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1) || sandbox_enter(&d->sandbox);
}

static void stop(process running, int signal) {
    if (running.id && kill(running.id, signal) == 0) (void)process_finish(running);
}

int leave_desk(void **state) {
    desk *d = *state;
    stop(d->viewer, SIGKILL);
    stop(d->server, SIGTERM);
    int result = sandbox_leave(&d->sandbox);
    free(d);
    return result;
}

void start_display(desk *d) {
    if (run_with((conditions){0}, "Xvfb", "-help").status == 127 ||
        run_with((conditions){0}, "xdotool", "version").status == 127) {
        print_message("SKIPPED: driving the window needs Xvfb and xdotool.\n");
        skip();
    }
    // It finds a free display, and prints its number when it is ready.
    d->server = process_start((conditions){0}, LIST("Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                                                    "-noreset", "-extension", "GLX", "-screen", "0",
                                                    "400x300x24", "-fbdir", "."));
    char display[32];
    (void)snprintf(display, sizeof display, ":%.9s", next_line(d, d->server));
    assert_int_equal(setenv("DISPLAY", display, 1), 0);
}

bool find_window(desk *d, const char *pattern) {
    outcome found;
    eventually(*tool_output(&found, LIST("xdotool", "search", "--name", pattern)) ||
               has_complained(d, "\n"));
    if (!*found.out) return false;
    (void)snprintf(d->window, sizeof d->window, "%.*s", (int)strcspn(found.out, "\n"), found.out);
    return true;
}

void quit(desk *d, outcome *result) {
    if (*d->window) xdotool("key", "q");
    process viewer = d->viewer;
    d->viewer.id = 0;
    *result = process_finish(viewer);
}
