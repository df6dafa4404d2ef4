#include "serve_http.h"

#include <dlfcn.h>
#include <microhttpd.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/json.h"
#include "formats/text.h"
#include "serve_files.h"

#define MHD_LIBRARY "libmicrohttpd.so.12"
#define CONNECTION_BYTES ((size_t)16 << 10) // The headers of a request and its reply must fit.
#define CONNECTIONS_A_VIEWER 4
#define SPARE_CONNECTIONS 16
#define JSON_TYPE "application/json"
#define JSON_STYLE (JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15))

// clang-format off
#define MHD_CALLS(X)                                                                               \
    X(MHD_start_daemon) X(MHD_stop_daemon) X(MHD_lookup_connection_value)                          \
    X(MHD_suspend_connection) X(MHD_resume_connection) X(MHD_create_response_from_buffer)          \
    X(MHD_add_response_header) X(MHD_queue_response) X(MHD_destroy_response)
// clang-format on
#define DECLARE_CALL(name) __typeof__(name) *(name);
#define LIST_CALL(name) {#name, offsetof(serve_http, name)},

struct serve_http {
    MHD_CALLS(DECLARE_CALL)
    const serve_options *options;
    int listener; // Until the daemon has it.
    struct MHD_Daemon *daemon;
    pthread_mutex_t lock; // Over the rest, and over each exchange's reply.
    pthread_cond_t arrived;
    serve_call *first, **last;
    bool closing;
};

// A request for a route, from its headers to the end of its reply.
typedef struct exchange {
    serve_call call; // First, so that a pointer to either is one to both.
    struct MHD_Connection *connection;
    char *text; // The body so far.
    size_t length;
    bool queued;
} exchange;

// ---- Replies ----

static enum MHD_Result send_bytes(const serve_http *h, struct MHD_Connection *connection,
                                  unsigned code, const char *type, struct MHD_Response *response) {
    static const char *const always[][2] = {
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
         "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
         "require-trusted-types-for 'script'"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"}};
    if (!response) return MHD_NO;
    bool whole = h->MHD_add_response_header(response, "Content-Type", type);
    for (size_t i = 0; i < sizeof always / sizeof *always; i++)
        whole = whole && h->MHD_add_response_header(response, always[i][0], always[i][1]);
    if (code == 401) (void)h->MHD_add_response_header(response, "WWW-Authenticate", "Bearer");
    enum MHD_Result result = whole ? h->MHD_queue_response(connection, code, response) : MHD_NO;
    h->MHD_destroy_response(response);
    return result;
}

static enum MHD_Result send_json(const serve_http *h, struct MHD_Connection *connection,
                                 unsigned code, const json_t *value) {
    char *text = value ? json_dumps(value, JSON_STYLE) : NULL;
    if (!text) return MHD_NO;
    struct MHD_Response *response =
        h->MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_COPY);
    free(text);
    return send_bytes(h, connection, code, JSON_TYPE, response);
}

static json_t *json_of_failure(const char *message) {
    return json_pack("{s:o}", "error", throng_json_text(message));
}

static enum MHD_Result refuse(const serve_http *h, struct MHD_Connection *connection, unsigned code,
                              const char *message) {
    json_t *value = json_of_failure(message);
    enum MHD_Result result = send_json(h, connection, code, value);
    json_decref(value);
    return result;
}

static enum MHD_Result send_reply(serve_http *h, exchange *e) {
    pthread_mutex_lock(&h->lock);
    const serve_call call = e->call;
    pthread_mutex_unlock(&h->lock);
    if (call.code != 200 || !call.bytes) return send_json(h, e->connection, call.code, call.reply);
    struct MHD_Response *response =
        h->MHD_create_response_from_buffer(call.size, call.bytes, MHD_RESPMEM_MUST_FREE);
    if (!response) return MHD_NO;
    e->call.bytes = NULL;
    char *about = call.reply ? json_dumps(call.reply, JSON_STYLE) : NULL;
    if (about) (void)h->MHD_add_response_header(response, "Throng-About", about);
    free(about);
    return send_bytes(h, e->connection, 200, call.type, response);
}

// ---- Files ----

// A page goes by its name without ".html".
static const serve_file *file_at(const char *path) {
    if (path[0] != '/') return NULL;
    const char *name = path[1] ? path + 1 : "index";
    size_t length = strlen(name);
    for (const serve_file *f = serve_files; f->name; f++)
        if (strncmp(f->name, name, length) == 0 &&
            strcmp(f->name + length, throng_has_extension(f->name, ".html") ? ".html" : "") == 0)
            return f;
    return NULL;
}

static enum MHD_Result send_file(const serve_http *h, struct MHD_Connection *connection,
                                 const serve_file *file) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *type = "text/plain; charset=utf-8";
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (throng_has_extension(file->name, types[i][0])) type = types[i][1];
    return send_bytes(h, connection, 200, type,
                      h->MHD_create_response_from_buffer(strlen(file->text), (void *)file->text,
                                                         MHD_RESPMEM_PERSISTENT));
}

// ---- Requests ----

static const char *header(const serve_http *h, struct MHD_Connection *connection,
                          const char *name) {
    return h->MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool is_json(const char *type) {
    return type && strcspn(type, "; ") == strlen(JSON_TYPE) &&
           strncasecmp(type, JSON_TYPE, strlen(JSON_TYPE)) == 0;
}

static enum MHD_Result open_exchange(const serve_http *h, struct MHD_Connection *c,
                                     const serve_route *route, void **state) {
    const char *length = header(h, c, "Content-Length"), *viewer = header(h, c, "Throng-Viewer");
    if (!serve_guard_admits(&h->options->guard, header(h, c, "Authorization")))
        return refuse(h, c, 401, "the token is missing or wrong; expected the server's");
    if (header(h, c, "Transfer-Encoding"))
        return refuse(h, c, 411, "the body's size is not given; expected Content-Length");
    if (length && strtoull(length, NULL, 10) > route->most_bytes)
        return refuse(h, c, 413, "the body is too large for this route");
    // No form can send this type, and another site's script must ask first, and is refused.
    if (route->most_bytes && !is_json(header(h, c, "Content-Type")))
        return refuse(h, c, 415, "the body's type is wrong; expected " JSON_TYPE);
    if (viewer && strlen(viewer) >= SERVE_NAME_ROOM)
        return refuse(h, c, 400, "Throng-Viewer is too long; expected at most 39 bytes");
    exchange *e = *state = throng_allocate(NULL, 1, sizeof *e);
    if (!e) return MHD_NO;
    e->call.route = route;
    e->connection = c;
    if (viewer) memcpy(e->call.viewer_name, viewer, strlen(viewer) + 1);
    return MHD_YES;
}

static enum MHD_Result take_headers(const serve_http *h, struct MHD_Connection *c, const char *path,
                                    const char *method, void **state) {
    const char *host = header(h, c, "Host");
    if (!serve_guard_knows_host(&h->options->guard, host))
        return refuse(h, c, 403,
                      "this server does not go by that Host; expected its address, or a name given "
                      "with --host");
    if (!serve_guard_is_own_origin(host, header(h, c, "Origin")))
        return refuse(h, c, 403, "the Origin is another site; expected this server's own page");
    const serve_file *file = file_at(path);
    if (file && (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0))
        return send_file(h, c, file);
    bool exists = file;
    for (const serve_route *route = serve_routes; route->path; route++) {
        if (strcmp(route->path, path) != 0) continue;
        if (strcmp(route->method, method) == 0) return open_exchange(h, c, route, state);
        exists = true;
    }
    return exists ? refuse(h, c, 405, "this path does not take that method")
                  : refuse(h, c, 404, "there is nothing at this path");
}

static enum MHD_Result take_part(exchange *e, const char *part, size_t *size) {
    if (*size > e->call.route->most_bytes - e->length ||
        !throng_reserve(NULL, e->text, e->length + *size))
        return MHD_NO;
    memcpy(e->text + e->length, part, *size);
    e->length += *size;
    *size = 0;
    return MHD_YES;
}

static enum MHD_Result queue(serve_http *h, exchange *e) {
    if (e->call.route->most_bytes) {
        e->call.body = json_loadb(e->text, e->length, JSON_REJECT_DUPLICATES, NULL);
        if (!json_is_object(e->call.body))
            return refuse(h, e->connection, 400, "the body is wrong; expected a JSON object");
    }
    pthread_mutex_lock(&h->lock);
    bool queued = e->queued = !h->closing;
    if (queued) {
        h->MHD_suspend_connection(e->connection);
        *h->last = &e->call;
        h->last = &e->call.next;
        pthread_cond_signal(&h->arrived);
    }
    pthread_mutex_unlock(&h->lock);
    return queued ? MHD_YES : MHD_NO;
}

// Called for the headers, for each part of the body, at its end, and once the reply is ready.
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *part, size_t *size, void **state) {
    (void)version;
    exchange *e = *state;
    if (!e) return take_headers(context, connection, path, method, state);
    if (*size) return take_part(e, part, size);
    return e->queued ? send_reply(context, e) : queue(context, e);
}

static void on_end(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode why) {
    (void)context, (void)connection, (void)why;
    exchange *e = *state;
    if (!e) return;
    json_decref(e->call.body);
    json_decref(e->call.reply);
    free(e->call.bytes);
    throng_release(NULL, e->text);
    throng_release(NULL, e);
    *state = NULL;
}

// ---- The main thread's side ----

serve_call *serve_http_take(serve_http *h, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    long long nanoseconds = until.tv_nsec + (long long)(seconds * 1e9);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_mutex_lock(&h->lock);
    while (!h->first && seconds > 0 && !pthread_cond_timedwait(&h->arrived, &h->lock, &until))
        continue;
    serve_call *calls = h->first;
    h->first = NULL;
    h->last = &h->first;
    pthread_mutex_unlock(&h->lock);
    return calls;
}

void serve_http_answer(serve_http *h, serve_call *call, const throng_error *failure) {
    pthread_mutex_lock(&h->lock);
    if (failure) {
        bool theirs = failure->status == THRONG_BAD_INPUT || failure->status == THRONG_BAD_ARGUMENT;
        if (!call->code) call->code = theirs ? 400 : 500;
        json_decref(call->reply);
        call->reply = json_of_failure(failure->message);
    } else call->code = 200;
    pthread_mutex_unlock(&h->lock);
    h->MHD_resume_connection(((exchange *)call)->connection);
}

// It is never unloaded, since the libraries that it loads in turn leave exit handlers behind.
static throng_status load_library(serve_http *h, throng_error *err) {
    static const struct {
        const char *name;
        size_t offset;
    } calls[] = {MHD_CALLS(LIST_CALL)};
    void *library = dlopen(MHD_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        void *address = library ? dlsym(library, calls[i].name) : NULL;
        if (!address)
            return throng_fail(err, THRONG_UNSUPPORTED,
                               "throng serve: a server needs " MHD_LIBRARY ", which cannot be "
                               "loaded; install libmicrohttpd12");
        memcpy((char *)h + calls[i].offset, &address, sizeof address);
    }
    return THRONG_OK;
}

throng_status serve_http_create(serve_options *options, serve_http **out, throng_error *err) {
    serve_http *h = *out = throng_allocate(NULL, 1, sizeof *h);
    if (!h) return throng_fail_memory(err);
    h->options = options;
    h->listener = -1;
    h->last = &h->first;
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&h->arrived, &steady);
    pthread_condattr_destroy(&steady);
    pthread_mutex_init(&h->lock, NULL);
    RETURN_IF_FAILED(load_library(h, err));
    return serve_guard_listen(&options->guard, &h->listener, err);
}

throng_status serve_http_start(serve_http *h, throng_error *err) {
    unsigned connections = CONNECTIONS_A_VIEWER * h->options->viewers + SPARE_CONNECTIONS;
    h->daemon = h->MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, h,
        MHD_OPTION_LISTEN_SOCKET, h->listener, MHD_OPTION_NOTIFY_COMPLETED, on_end, NULL,
        MHD_OPTION_CONNECTION_LIMIT, connections, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        CONNECTION_BYTES, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)h->options->timeout,
        MHD_OPTION_END);
    if (!h->daemon)
        return throng_fail(err, THRONG_SYSTEM_ERROR, "throng serve: cannot start the server");
    h->listener = -1;
    return THRONG_OK;
}

void serve_http_destroy(serve_http *h) {
    if (!h) return;
    pthread_mutex_lock(&h->lock);
    h->closing = true;
    pthread_mutex_unlock(&h->lock);
    for (serve_call *call = serve_http_take(h, 0), *next; call; call = next) {
        next = call->next;
        serve_http_turn_away(h, call);
    }
    if (h->daemon) h->MHD_stop_daemon(h->daemon);
    if (h->listener >= 0) (void)close(h->listener);
    pthread_cond_destroy(&h->arrived);
    pthread_mutex_destroy(&h->lock);
    throng_release(NULL, h);
}

void serve_http_turn_away(serve_http *h, serve_call *call) {
    call->code = 503;
    serve_http_answer(h, call, &(throng_error){THRONG_SYSTEM_ERROR, "the server is stopping"});
}
