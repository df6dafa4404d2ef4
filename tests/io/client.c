#include "client.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stb_image.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/random.h"

#define PATIENCE 120 // Seconds. Only a test that fails waits so long.

void server_await(server *s) {
    static const char start[] = "Serving at http://127.0.0.1:";
    char line[200];
    if (!fgets(line, sizeof line, s->process.out))
        fail_now("the server did not start: %s\n", process_finish(s->process).err);
    assert_memory_equal(line, start, sizeof start - 1);
    s->port = (uint16_t)strtoul(line + sizeof start - 1, NULL, 10);
}

void server_stop(server *s) {
    assert_int_equal(kill(s->process.id, SIGINT), 0);
    process ending = s->process;
    s->process.id = 0;
    assert_succeeds(process_finish(ending));
}

int client_connect(const server *s, bool narrow) {
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), small = 1024;
    if (connection < 0) fail_now("cannot make a socket\n");
    const struct timeval patience = {.tv_sec = PATIENCE};
    assert_int_equal(setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience),
                     0);
    if (narrow) {
        (void)setsockopt(connection, SOL_SOCKET, SO_RCVBUF, &small, sizeof small);
        (void)setsockopt(connection, IPPROTO_TCP, TCP_MAXSEG, &small, sizeof small);
    }
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(s->port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

void client_send(int connection, request r) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) fail_now("out of memory\n");
    const char *usual = r.body ? "POST" : "GET";
    (void)fprintf(out, "%s %s HTTP/1.1\r\n", r.method ? r.method : usual,
                  r.path ? r.path : "/state");
    if (!r.host || r.host[0]) (void)fprintf(out, "Host: %s\r\n", r.host ? r.host : "127.0.0.1:80");
    if (r.viewer) (void)fprintf(out, "Throng-Viewer: %s\r\n", r.viewer);
    if (r.body)
        (void)fprintf(out, "Content-Type: %s\r\nContent-Length: %zu\r\n",
                      r.type ? r.type : "application/json", r.length ? r.length : strlen(r.body));
    (void)fprintf(out, "%s\r\n", r.more ? r.more : "");
    for (const char *at = r.body; at && *at; at++) (void)fputc(*at == '\'' ? '"' : *at, out);
    assert_int_equal(fclose(out), 0);
    assert_int_equal(send(connection, text, size, MSG_NOSIGNAL), size);
    free(text);
}

static bool receive_head(int connection, reply *r) {
    for (size_t at = 0; at < 4 || memcmp(r->head + at - 4, "\r\n\r\n", 4) != 0; at++)
        if (at + 1 == sizeof r->head || recv(connection, r->head + at, 1, 0) != 1) return false;
    r->code = (int)strtol(r->head + strlen("HTTP/1.1 "), NULL, 10);
    const char *length = strstr(r->head, "Content-Length: ");
    if (length) r->size = strtoul(length + strlen("Content-Length: "), NULL, 10);
    return true;
}

reply client_receive(int connection) {
    reply r = {0};
    if (!receive_head(connection, &r)) return r;
    unsigned char *body = calloc(r.size + 1, 1);
    if (!body) fail_now("out of memory\n");
    if (r.size) assert_int_equal(recv(connection, body, r.size, MSG_WAITALL), r.size);
    for (size_t i = 0; i < r.size; i++) r.digest = throng_mix(r.digest + body[i] + 1);
    r.is_jpeg = r.size > 4 && memcmp(body, "\xff\xd8", 2) == 0 &&
                memcmp(body + r.size - 2, "\xff\xd9", 2) == 0;
    if (r.is_jpeg) (void)stbi_info_from_memory(body, (int)r.size, &r.width, &r.height, &(int){0});
    memcpy(r.body, body, r.size < sizeof r.body ? r.size : sizeof r.body - 1);
    free(body);
    return r;
}

reply client_ask(const server *s, request r) {
    int connection = client_connect(s, false);
    client_send(connection, r);
    reply answer = client_receive(connection);
    assert_int_equal(close(connection), 0);
    return answer;
}

json_t *reply_json(reply r) {
    if (r.code != 200) fail_now("expected 200: %s%s\n", r.head, r.body);
    if (!r.is_jpeg) return parse_json(r.body);
    char *about = strstr(r.head, "Throng-About: ");
    if (!about) fail_now("the picture has no Throng-About\n");
    about[strcspn(about, "\r")] = '\0';
    return parse_json(about + strlen("Throng-About: "));
}

void assert_turned_away(reply r, int code, const char *part) {
    if (r.code != code) fail_now("expected %d: %s%.200s\n", code, r.head, r.body);
    assert_contains(r.body, part);
}
