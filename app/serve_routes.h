// What a request may ask for, besides the page's files. docs/serve.md describes each route.
#ifndef THRONG_APP_SERVE_ROUTES_H
#define THRONG_APP_SERVE_ROUTES_H

#include <jansson.h>
#include <throng/base.h>

typedef struct serve_show serve_show;
typedef struct serve_route serve_route;

enum { SERVE_NAME_ROOM = 40 };

typedef struct serve_call {
    struct serve_call *next;
    const serve_route *route;
    char viewer_name[SERVE_NAME_ROOM]; // Empty if the request gives none.
    uint32_t viewer;                   // Their place, for a route that draws.
    json_t *body;                      // An object, or NULL for a GET.

    // The reply, which the server frees: JSON, or else bytes with JSON in a header.
    json_t *reply;
    void *bytes; // From malloc.
    size_t size;
    const char *type;
    unsigned code; // For a failure. If 0, it is 400 for bad input and otherwise 500.
} serve_call;

// Runs on the main thread, between ticks and pictures. A failure is sent as {"error": message}.
typedef throng_status serve_handler(serve_show *show, serve_call *call, throng_error *err);

struct serve_route {
    const char *method, *path;
    serve_handler *handle;
    size_t most_bytes; // Of the request's body.
    bool draws;        // Then only viewers may ask, and they take turns.
};

extern const serve_route serve_routes[]; // The last has no path.

serve_handler serve_state, serve_control, serve_picture, serve_pick_person, serve_edit;

// ---- Reading a body. Each leaves its target alone if the key is not there. ----

// Refuses any key but these, which end with NULL.
throng_status serve_check_keys(const json_t *object, const char *const *known, throng_error *err);
// One number, or a list of `count` if that is more than 1.
throng_status serve_read_numbers(const json_t *object, const char *key, double low, double high,
                                 size_t count, double *out, throng_error *err);
throng_status serve_read_whole(const json_t *object, const char *key, uint32_t low, uint32_t high,
                               uint32_t *out, throng_error *err);
// "KEY is wrong; expected ...".
throng_status serve_refuse(const char *key, const char *expected, throng_error *err);

#endif
