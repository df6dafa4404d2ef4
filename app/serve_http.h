// HTTP, on a thread of its own. That thread turns away whatever the guards refuse and serves the
// page's files. Requests for a route wait for the main thread, which never waits for a socket.
#ifndef THRONG_APP_SERVE_HTTP_H
#define THRONG_APP_SERVE_HTTP_H

#include "serve_options.h"
#include "serve_routes.h"

typedef struct serve_http serve_http;

// Claims the port. `options` must outlive the server. Destroy `*out` even if this fails.
throng_status serve_http_create(serve_options *options, serve_http **out, throng_error *err);
throng_status serve_http_start(serve_http *http, throng_error *err);
// Every call that was taken must have been answered.
void serve_http_destroy(serve_http *http);

// The calls that have come since the last time, oldest first and linked by `next`. If there are
// none, it waits for one for up to `seconds`.
serve_call *serve_http_take(serve_http *http, double seconds);
// Sends the call's reply, or else `failure` if that is not NULL. The call is then gone.
void serve_http_answer(serve_http *http, serve_call *call, const throng_error *failure);
// Answers that the server is stopping.
void serve_http_turn_away(serve_http *http, serve_call *call);

#endif
