// `throng serve` on a free port of loopback, and plain HTTP to it.
#ifndef THRONG_TESTS_IO_CLIENT_H
#define THRONG_TESTS_IO_CLIENT_H

#include "process.h"

typedef struct server {
    process process;
    uint16_t port;
} server;

#define server_start(with, ...)                                                                    \
    ((server){process_start((with), LIST(throng_program, "serve", "--port", "0", __VA_ARGS__)), 0})
// Waits for it to print its address.
void server_await(server *s);
// Interrupts it, and expects a clean end.
void server_stop(server *s);

// Zeroed, it is GET /state as the page would send it.
typedef struct request {
    const char *path;
    const char *body;   // JSON, with ' for ". It makes a POST.
    const char *method; // These four replace what would be usual. An empty host is left out.
    const char *host, *type;
    size_t length;
    const char *viewer;
    const char *more; // Headers, each ending with "\r\n".
} request;

typedef struct reply {
    int code; // 0 if the server closed the connection instead.
    char head[4096];
    char body[32768]; // Its start, ending with a zero.
    size_t size;
    uint64_t digest; // Of the whole body.
    bool is_jpeg;    // From its first marker to its last.
    int width, height;
} reply;

// A `narrow` connection holds only a few kilobytes that have not been read.
int client_connect(const server *s, bool narrow);
void client_send(int connection, request r);
reply client_receive(int connection);
// All three, and closes the connection.
reply client_ask(const server *s, request r);
#define ask(s, ...) client_ask((s), (request){__VA_ARGS__})

// The JSON of a reply that succeeded, from its header if its body is a picture. Free it.
json_t *reply_json(reply r);
void assert_turned_away(reply r, int code, const char *part);

#endif
