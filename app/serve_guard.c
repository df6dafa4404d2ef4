#include "serve_guard.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"

#define SHORTEST_TOKEN 16
#define DIGITS "0123456789"
// These need no escape in a link or in a header.
#define TOKEN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "-._~+/="

// ---- Addresses ----

static bool parse_address(const char *text, uint16_t port, serve_address *out) {
    if (strcasecmp(text, "localhost") == 0) text = "127.0.0.1";
    memset(out, 0, sizeof *out);
    if (strchr(text, ':')) {
        out->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(port)};
        return inet_pton(AF_INET6, text, &out->v6.sin6_addr) == 1;
    }
    out->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port)};
    return inet_pton(AF_INET, text, &out->v4.sin_addr) == 1;
}

static bool is_v6(const serve_address *a) { return a->any.sa_family == AF_INET6; }

static bool is_loopback(const serve_address *a) {
    return is_v6(a) ? IN6_IS_ADDR_LOOPBACK(&a->v6.sin6_addr)
                    : ntohl(a->v4.sin_addr.s_addr) >> 24 == 127;
}

static bool is_everywhere(const serve_address *a) {
    return is_v6(a) ? IN6_IS_ADDR_UNSPECIFIED(&a->v6.sin6_addr) : a->v4.sin_addr.s_addr == 0;
}

throng_status serve_guard_set_address(serve_guard *guard, const char *text, uint16_t port,
                                      throng_error *err) {
    if (!parse_address(text, port, &guard->address))
        return options_refuse("serve", "--listen", text,
                              "a numeric address, such as 127.0.0.1, ::1 or 0.0.0.0", err);
    if (is_loopback(&guard->address)) return THRONG_OK;
    if (!guard->token[0])
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng serve: other machines could reach %s; expected a token, from "
                           "--token-file, THRONG_TOKEN or --token",
                           text);
    if (gethostname(guard->machine, sizeof guard->machine - 1)) guard->machine[0] = '\0';
    return THRONG_OK;
}

serve_url serve_guard_url(const serve_guard *guard) {
    const serve_address *a = &guard->address;
    char numeric[INET6_ADDRSTRLEN] = "";
    (void)inet_ntop(a->any.sa_family, is_v6(a) ? (const void *)&a->v6.sin6_addr : &a->v4.sin_addr,
                    numeric, sizeof numeric);
    bool named = is_everywhere(a) && guard->machine[0], bracketed = is_v6(a) && !named;
    serve_url url;
    (void)snprintf(url.text, sizeof url.text, "http://%s%s%s:%d/", bracketed ? "[" : "",
                   named ? guard->machine : numeric, bracketed ? "]" : "",
                   ntohs(is_v6(a) ? a->v6.sin6_port : a->v4.sin_port));
    return url;
}

throng_status serve_guard_listen(serve_guard *guard, int *descriptor, throng_error *err) {
    serve_address *a = &guard->address;
    socklen_t size = is_v6(a) ? sizeof a->v6 : sizeof a->v4;
    int on = 1;
    int ours = *descriptor =
        socket(a->any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (ours >= 0 && setsockopt(ours, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(ours, &a->any, size) == 0 && listen(ours, SOMAXCONN) == 0 &&
        getsockname(ours, &a->any, &size) == 0)
        return THRONG_OK;
    int cause = errno;
    return throng_fail(err, THRONG_SYSTEM_ERROR,
                       "throng serve: cannot listen at %s: %s; expected %s",
                       serve_guard_url(guard).text, strerror(cause),
                       cause == EADDRINUSE || cause == EACCES ? "another --port, or 0 for any"
                                                              : "an address of this machine");
}

// ---- Requests ----

// The port is not compared, since a tunnel may change it.
static bool name_in_host(const char *host, char *name, size_t room) {
    bool bracketed = host[0] == '[';
    const char *start = host + bracketed;
    size_t length = strcspn(start, bracketed ? "]" : ":");
    if (!length || length >= room || (bracketed && !start[length])) return false;
    const char *port = start + length + bracketed;
    if (*port && (*port != ':' || port[1 + strspn(port + 1, DIGITS)])) return false;
    memcpy(name, start, length);
    name[length] = '\0';
    return true;
}

// Another site can point its own name at this machine, so only names that we know will do.
bool serve_guard_knows_host(const serve_guard *guard, const char *host) {
    char name[256];
    if (!host || !name_in_host(host, name, sizeof name)) return false;
    for (uint32_t i = 0; i < guard->hosts.count; i++)
        if (strcasecmp(name, guard->hosts.items[i]) == 0) return true;
    serve_address numeric;
    if (!parse_address(name, 0, &numeric)) return strcasecmp(name, guard->machine) == 0;
    return is_loopback(&numeric) || !is_loopback(&guard->address);
}

// A proxy in front of the server may add TLS.
bool serve_guard_is_own_origin(const char *host, const char *origin) {
    if (!origin) return true;
    size_t scheme = strncmp(origin, "http://", 7) == 0    ? 7
                    : strncmp(origin, "https://", 8) == 0 ? 8
                                                          : 0;
    return scheme && strcasecmp(origin + scheme, host) == 0;
}

throng_status serve_guard_set_token(serve_guard *guard, const char *token, const char *source,
                                    throng_error *err) {
    size_t length = strlen(token);
    if (length < SHORTEST_TOKEN || length >= SERVE_TOKEN_ROOM ||
        token[strspn(token, TOKEN_LETTERS)])
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "%s: this will not do as a token; expected %d to %d letters, digits or "
                           "any of -._~+/=",
                           source, SHORTEST_TOKEN, SERVE_TOKEN_ROOM - 1);
    memcpy(guard->token, token, length + 1);
    return THRONG_OK;
}

// Every byte of the room is compared, so the time taken tells nothing of the token or its length.
bool serve_guard_admits(const serve_guard *guard, const char *authorization) {
    static const char scheme[] = "Bearer ";
    if (!guard->token[0]) return true;
    if (!authorization || strncasecmp(authorization, scheme, sizeof scheme - 1) != 0) return false;
    const char *given = authorization + sizeof scheme - 1;
    size_t length = strlen(given);
    volatile unsigned char difference = 0;
    for (size_t i = 0; i < SERVE_TOKEN_ROOM; i++)
        difference |= (unsigned char)(guard->token[i] ^ (i < length ? given[i] : 0));
    return difference == 0;
}
