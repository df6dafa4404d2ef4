// The scene's time, which follows the wall's as closely as it can.
#include <math.h>

#include "base/try.h"
#include "serve_show.h"

#define LONGEST_DEBT 2.0 // Seconds on the wall. A heavier scene runs slow instead.
#define RATE_PERIOD 3.0
#define SLACK 1e-7

void serve_clock_set_speed(serve_show *show, double speed) {
    show->speed = show->rate = speed;
    show->owed = show->passed = show->gained = 0;
}

void serve_clock_pass(serve_show *show, double seconds) {
    if (show->passed >= RATE_PERIOD) {
        show->rate = show->gained / show->passed;
        show->passed = show->gained = 0;
    }
    show->passed += seconds;
    show->owed =
        show->paused ? 0 : fmin(show->owed + seconds * show->speed, LONGEST_DEBT * show->speed);
}

// The run stops once at its end. It goes on if it is asked to.
static throng_status tick(serve_show *show, throng_error *err) {
    bool was_finished = show->clock.finished;
    RETURN_IF_FAILED(show->stage->step(show->stage, &show->clock, err));
    show->counts_hold = false;
    if (show->clock.finished && !was_finished) show->paused = true;
    return THRONG_OK;
}

throng_status serve_clock_catch_up(serve_show *show, throng_error *err) {
    double before = show->shown, goal = before + show->owed;
    if (show->clock.time < goal - SLACK) RETURN_IF_FAILED(tick(show, err));
    show->shown = show->paused ? show->clock.time : fmin(goal, show->clock.time);
    show->owed = show->paused || goal - show->shown < SLACK ? 0 : goal - show->shown;
    show->gained += show->shown - before;
    show->revision++;
    return THRONG_OK;
}

throng_status serve_clock_step(serve_show *show, throng_error *err) {
    if (show->shown > show->clock.time - SLACK) RETURN_IF_FAILED(tick(show, err));
    show->shown = show->clock.time;
    show->paused = true;
    return THRONG_OK;
}

throng_status serve_clock_restart(serve_show *show, throng_error *err) {
    RETURN_IF_FAILED(show->stage->restart(show->stage, err));
    if (show->clock.finished) show->paused = false;
    show->clock = (serve_clock){0};
    show->shown = show->owed = 0;
    return THRONG_OK;
}
