// The places that viewers hold, and whose turn it is to be drawn for.
#include <string.h>

#include "base/error.h"
#include "scene/clock.h"
#include "serve_show.h"

static bool is_present(const serve_show *show, const serve_viewer *v, double now) {
    return v->name[0] && (v->waiting || now < v->heard_at + show->options->timeout);
}

static serve_viewer *place_for(serve_show *show, const char *name) {
    double now = throng_wall_clock();
    serve_viewer *place = NULL;
    for (serve_viewer *v = show->viewers; v < show->viewers + show->options->viewers; v++)
        if (strcmp(v->name, name) == 0 || (!place && !is_present(show, v, now))) place = v;
    if (!place) return NULL;
    if (strcmp(place->name, name) != 0) {
        *place = (serve_viewer){.pace = view_pace_start()};
        memcpy(place->name, name, strlen(name) + 1);
    }
    place->heard_at = now;
    return place;
}

throng_status serve_viewers_hear(serve_show *show, serve_call *call, throng_error *err) {
    serve_viewer *v = call->viewer_name[0] ? place_for(show, call->viewer_name) : NULL;
    if (!call->route->draws) return THRONG_OK;
    if (!call->viewer_name[0])
        return serve_refuse("Throng-Viewer", "a header with a name of your own choosing", err);
    if (!v) {
        call->code = 503;
        return throng_fail(err, THRONG_BAD_INPUT, "all %u places for viewers are taken",
                           show->options->viewers);
    }
    if (v->waiting) {
        call->code = 429;
        return throng_fail(err, THRONG_BAD_INPUT,
                           "this viewer is already waiting; expected one picture at a time");
    }
    call->viewer = (uint32_t)(v - show->viewers);
    v->waiting = call;
    v->ticket = show->tickets++;
    show->waiting++;
    return THRONG_OK;
}

uint32_t serve_viewers_count(const serve_show *show) {
    double now = throng_wall_clock();
    uint32_t count = 0;
    for (uint32_t i = 0; i < show->options->viewers; i++)
        count += is_present(show, &show->viewers[i], now);
    return count;
}

bool serve_viewers_is_hurried(const serve_call *call) {
    return call->route->handle != serve_picture || json_object_get(call->body, "moves");
}

serve_call *serve_viewers_next(serve_show *show, bool hurried) {
    serve_viewer *first = NULL, *first_hurried = NULL;
    for (serve_viewer *v = show->viewers; v < show->viewers + show->options->viewers; v++) {
        if (!v->waiting) continue;
        if (!first || v->ticket < first->ticket) first = v;
        if (serve_viewers_is_hurried(v->waiting) &&
            (!first_hurried || v->ticket < first_hurried->ticket))
            first_hurried = v;
    }
    if (hurried && first_hurried) first = first_hurried;
    return first ? serve_viewers_take(show, first) : NULL;
}

serve_call *serve_viewers_take(serve_show *show, serve_viewer *viewer) {
    serve_call *call = viewer->waiting;
    viewer->waiting = NULL;
    viewer->heard_at = throng_wall_clock();
    show->waiting--;
    return call;
}
