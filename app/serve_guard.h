// Where the server listens, and whom it answers.
#ifndef THRONG_APP_SERVE_GUARD_H
#define THRONG_APP_SERVE_GUARD_H

#include <netinet/in.h>

#include "options.h"

enum { SERVE_TOKEN_ROOM = 256 };

typedef union serve_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} serve_address;

// It starts zeroed.
typedef struct serve_guard {
    serve_address address;
    char token[SERVE_TOKEN_ROOM]; // Padded with zeros. Empty if none is needed.
    char machine[256];            // Its name, unless the address is loopback.
    option_texts hosts;           // Further names.
} serve_guard;

// `source` is for the message, which never quotes the token.
throng_status serve_guard_set_token(serve_guard *guard, const char *token, const char *source,
                                    throng_error *err);
// Refuses any but loopback unless the guard has a token.
throng_status serve_guard_set_address(serve_guard *guard, const char *text, uint16_t port,
                                      throng_error *err);

// Opens the socket, and notes its port. Close `*descriptor` unless it is -1, even if this fails.
throng_status serve_guard_listen(serve_guard *guard, int *descriptor, throng_error *err);
typedef struct serve_url {
    char text[300];
} serve_url;
serve_url serve_guard_url(const serve_guard *guard);

// These take a request's headers, which are NULL if it lacks them.
bool serve_guard_knows_host(const serve_guard *guard, const char *host);
bool serve_guard_is_own_origin(const char *host, const char *origin);
bool serve_guard_admits(const serve_guard *guard, const char *authorization);

#endif
