// throng serve: a scene on a web page. This thread shares its time between ticks and pictures, and
// answers the quick requests after each.
#include "serve.h"

#include <math.h>
#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "interrupt.h"
#include "scene/clock.h"
#include "serve_http.h"
#include "serve_local.h"
#include "serve_show.h"

#define LONGEST_WAIT 0.05 // Seconds, between looks for Ctrl-C.
#define NEXT_MOVE 0.1     // Seconds, within which a moving viewer asks again.

typedef struct server {
    serve_options options;
    serve_http *http;
    serve_show show;
    double turned_at;
    double lead;     // Seconds that ticks have had beyond pictures, while both wanted time.
    bool hurried;    // Whether this turn favours those who are moving their camera.
    double moved_at; // When the last of those was answered.
} server;

static void handle(server *s, serve_call *call) {
    throng_error err = {THRONG_OK, ""};
    err.status = call->route->handle(&s->show, call, &err);
    serve_http_answer(s->http, call, err.status == THRONG_OK ? NULL : &err);
}

static void take_calls(server *s, double wait) {
    for (serve_call *call = serve_http_take(s->http, wait), *next; call; call = next) {
        next = call->next;
        throng_error err;
        if (serve_viewers_hear(&s->show, call, &err) != THRONG_OK)
            serve_http_answer(s->http, call, &err);
        else if (!call->route->draws) handle(s, call);
    }
}

// Somebody who is moving a camera asks again in a moment. If it is the pictures' turn, that is
// worth waiting for, since a long tick would otherwise come between every two of theirs.
static double patience(const server *s) {
    if (s->show.waiting) return 0;
    if (s->show.owed == 0) return LONGEST_WAIT;
    return fmax(fmin(s->lead, s->moved_at + NEXT_MOVE - throng_wall_clock()), 0);
}

static void draw_next(server *s) {
    double start = throng_wall_clock();
    s->hurried = !s->hurried;
    serve_call *call = serve_viewers_next(&s->show, s->hurried);
    bool moves = serve_viewers_is_hurried(call);
    handle(s, call);
    for (serve_viewer *v = s->show.viewers; v < s->show.viewers + s->options.viewers; v++)
        if (serve_picture_is_drawn(&s->show, v->waiting))
            handle(s, serve_viewers_take(&s->show, v));
    double end = throng_wall_clock();
    s->lead -= end - start;
    if (moves) s->moved_at = end;
}

// While both are wanted, ticks and pictures get half the time each. Either may use what the other
// leaves.
static throng_status turn(server *s, throng_error *err) {
    serve_show *show = &s->show;
    bool was_paused = show->paused;
    double wait = patience(s), before = throng_wall_clock();
    take_calls(s, wait);
    double now = throng_wall_clock();
    serve_clock_pass(show, was_paused ? 0 : now - s->turned_at);
    s->turned_at = now;
    if (wait > 0) s->lead = fmax(s->lead - (now - before), 0);
    if (!show->waiting && now > s->moved_at + NEXT_MOVE) s->lead = fmin(s->lead, 0);
    if (show->owed > 0 && s->lead <= 0) {
        RETURN_IF_FAILED(serve_clock_catch_up(show, err));
        s->lead += throng_wall_clock() - now;
    }
    if (show->owed == 0) s->lead = fmax(s->lead, 0);
    if (show->waiting && s->lead >= 0) draw_next(s);
    return THRONG_OK;
}

// A picture is drawn before anybody is invited, so that any error is the command's.
static throng_status rehearse(serve_show *show, throng_error *err) {
    const serve_view view = {.width = 64, .height = 36, .aspect = 64.0 / 36};
    if (!view_image_size(&show->drawing.image, view.width, view.height))
        return throng_fail_memory(err);
    serve_camera seen;
    return show->stage->draw(show->stage, &view, show->drawing.image.pixels, &seen, err);
}

static throng_status start(server *s, serve_stage_maker *make, void *context, throng_error *err) {
    serve_show *show = &s->show;
    show->options = &s->options;
    show->paused = s->options.paused;
    serve_clock_set_speed(show, 1);
    show->revision = 1;
    RETURN_IF_FAILED(serve_http_create(&s->options, &s->http, err));
    RETURN_IF_FAILED(make(&s->options.source, context, &show->stage, err));
    throng_scene_describe(show->stage->scene, &show->about, sizeof show->about);
    for (const char *const *warning = show->about.warnings; *warning; warning++)
        print_message(*warning);
    RETURN_IF_FAILED(serve_edit_start(show, err));
    RETURN_IF_FAILED(rehearse(show, err));
    interrupt_catch();
    RETURN_IF_FAILED(serve_http_start(s->http, err));
    printf("Serving at %s\n", serve_guard_url(&s->options.guard).text);
    (void)fflush(stdout);
    s->turned_at = throng_wall_clock();
    return THRONG_OK;
}

static throng_status work(server *s, char **arguments, serve_stage_maker *make, void *context,
                          throng_error *err) {
    RETURN_IF_FAILED(serve_options_parse(arguments, true, &s->options, err));
    if (s->options.line.helped) return THRONG_OK;
    RETURN_IF_FAILED(start(s, make, context, err));
    const throng_error *ruin = &s->show.stage->ruin;
    while (!interrupt_noted() && ruin->status == THRONG_OK) RETURN_IF_FAILED(turn(s, err));
    if (ruin->status != THRONG_OK) *err = *ruin;
    return ruin->status;
}

throng_status serve_main(char **arguments, serve_stage_maker *make, void *context,
                         throng_error *err) {
    server *s = throng_allocate(NULL, 1, sizeof *s);
    if (!s) return throng_fail_memory(err);
    throng_status status = work(s, arguments, make, context, err);
    while (s->show.waiting) serve_http_turn_away(s->http, serve_viewers_next(&s->show, false));
    serve_http_destroy(s->http);
    rules_desk_close(s->show.desk);
    if (s->show.stage) s->show.stage->destroy(s->show.stage);
    throng_release(NULL, s->show.drawing.image.pixels);
    serve_options_release(&s->options);
    throng_release(NULL, s);
    return status;
}

throng_status command_serve(char **arguments, throng_error *err) {
    return serve_main(arguments, serve_local_create, NULL, err);
}
