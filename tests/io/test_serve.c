// throng serve, over HTTP. A server takes a while to start, so the tests share two: a plain one
// with a door, and one with spectators, a token and tight limits.
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client.h"

#define TOKEN "for-this-test-0123456789"
#define BEARER "Authorization: Bearer " TOKEN "\r\n"
#define SMALL "'width': 96, 'height': 54"
#define FIXED "'camera': {'kind': 'fixed', 'from': [4, -6, 5], 'to': [4, 2, 0]}"

enum { VIEWERS = 20, TIGHT_CONNECTIONS = 4 + 16 };

static const char hall[] = "version: 1\n"
                           "duration: 100000\n"
                           "place: {walkable: [0, 0, 8, 4]}\n"
                           "camera: {from: [4, -6, 1.8], to: [4, 2, 1.8]}\n"
                           "barriers: {door: {area: [3.9, 0, 4.1, 4]}}\n"
                           "links: {spare: {kind: turnstile, from: [6.5, 3], to: [7.5, 3]}}\n"
                           "crowds:\n"
                           "  - {at: [[3, 1]], route: [[5, 0, 6, 4]], speed: 1.5}\n"
                           "  - {at: [[1, 3]]}\n";
static const char stand[] = "version: 1\n" ROOM "crowds:\n"
                            "  - {at: [[1, 1], [2, 1], [3, 1], [4, 1]], supports: home}\n";

static server servers[2];
static server *const plain = &servers[0], *const tight = &servers[1];

static int start_servers(void **state) {
    if (sandbox_enter(state) || unsetenv("THRONG_TOKEN")) return -1;
    write_text("hall.yaml", hall);
    write_text("stand.yaml", stand);
    write_text("token.txt", TOKEN "\n");
    *plain = server_start((conditions){0}, "hall.yaml", "--paused", "--viewers", "20", "--timeout",
                          "600", "--quality", "fast", "--host", "crowd.test");
    *tight = server_start((conditions){0}, "stand.yaml", "--paused", "--viewers", "1", "--timeout",
                          "1", "--quality", "fast", "--token-file", "token.txt");
    server_await(plain);
    server_await(tight);
    return 0;
}

static int end_servers(void **state) {
    if (plain->process.id) (void)kill(plain->process.id, SIGKILL);
    if (tight->process.id) (void)kill(tight->process.id, SIGKILL);
    return sandbox_leave(state);
}

// `inner` may be NULL.
static double number_of(reply r, const char *inner, const char *name) {
    json_t *all = reply_json(r);
    double number = number_in(inner ? json_object_get(all, inner) : all, name);
    json_decref(all);
    return number;
}

static reply control(const server *s, const char *body) {
    return ask(s, .path = "/control", .body = body, .more = BEARER);
}

static reply picture(const char *body) {
    return ask(plain, .path = "/picture", .body = body, .viewer = "0");
}

static reply step(const server *s, int ticks) {
    while (--ticks) assert_int_equal(control(s, "{'do': 'step'}").code, 200);
    return control(s, "{'do': 'step'}");
}

// ---- Guards ----

// The scene is not there, so these could serve nobody even if the guard were broken.
static void test_other_addresses_need_a_token(void **state) {
    (void)state;
    assert_fails(throng("serve", "none.yaml", "--listen", "0.0.0.0"), 2,
                 "throng serve: ", "expected a token");
    assert_fails(throng("serve", "none.yaml", "--listen", "::"), 2,
                 "throng serve: ", "expected a token");
    assert_fails(throng("serve", "none.yaml", "--listen", "here"), 2,
                 "throng serve: ", "a numeric address");
    assert_fails(throng("serve", "none.yaml", "--token", "short"), 2,
                 "throng serve: --token: ", "expected 16 to 255");
    const conditions spaced = {.variable = "THRONG_TOKEN", .value = "long enough, but for spaces"};
    assert_fails(throng_with(spaced, "serve", "none.yaml"), 2,
                 "throng serve: THRONG_TOKEN: ", "letters");
}

static void test_a_port_that_is_taken_is_reported(void **state) {
    (void)state;
    char port[8];
    (void)snprintf(port, sizeof port, "%d", plain->port);
    assert_fails(throng("serve", "hall.yaml", "--port", port), 1, "throng serve: cannot listen",
                 "another --port");
}

static void test_only_the_whole_token_is_admitted(void **state) {
    (void)state;
    static const char *const wrong[] = {"",
                                        "Authorization: Bearer \r\n",
                                        "Authorization: Bearer for-this-test-012345678\r\n",
                                        "Authorization: Bearer for-this-test-0123456780\r\n",
                                        "Authorization: Bearer " TOKEN "0\r\n",
                                        "Authorization: Basic " TOKEN "\r\n"};
    for (size_t i = 0; i < LENGTH(wrong); i++)
        assert_turned_away(ask(tight, .more = wrong[i]), 401, "token");
    for (const char *const *path = LIST("/control", "/picture", "/pick"); *path; path++)
        assert_turned_away(ask(tight, .path = *path, .body = "{}", .viewer = "0"), 401, "token");
    assert_int_equal(ask(tight, .more = BEARER).code, 200);
    assert_int_equal(ask(tight, .path = "/").code, 200); // It is the page that asks for the token.
}

static void test_host_and_origin_must_be_its_own(void **state) {
    (void)state;
    const char *const *own =
        LIST("localhost", "LOCALHOST:9", "127.0.0.1:9", "[::1]:9", "crowd.test");
    for (; *own; own++) assert_int_equal(ask(plain, .host = *own).code, 200);
    const char *const *other = LIST("", "other.test", "localhost.test", "127.0.0.1.test", "[::1",
                                    "localhost:9@other.test", "192.0.2.1", ":9");
    for (; *other; other++) {
        assert_turned_away(ask(plain, .host = *other), 403, "Host");
        assert_turned_away(ask(plain, .path = "/", .host = *other), 403, "Host");
    }
    assert_int_equal(ask(plain, .more = "Origin: http://127.0.0.1:80\r\n").code, 200);
    const char *const *origin = LIST("Origin: http://other.test\r\n", "Origin: null\r\n",
                                     "Origin: http://127.0.0.1:8000\r\n");
    for (; *origin; origin++)
        assert_turned_away(
            ask(plain, .path = "/control", .body = "{'do': 'step'}", .more = *origin), 403,
            "Origin");
    assert_turned_away(
        ask(plain, .path = "/control", .body = "{'do': 'step'}", .type = "text/plain"), 415,
        "application/json");
    assert_true(number_of(ask(plain, 0), NULL, "time") == 0);
}

static void test_it_serves_its_own_files_and_no_others(void **state) {
    (void)state;
    reply page = ask(plain, .path = "/");
    char *source = read_file(THRONG_SOURCE_DIR "/app/web/index.html", NULL);
    assert_string_equal(page.body, source);
    free(source);
    assert_contains(page.head, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    assert_contains(ask(plain, .path = "/picture.js").head, "text/javascript");
    const char *const *path = LIST("/hall.yaml", "/token.txt", "/../hall.yaml", "/%2e%2e/hall.yaml",
                                   "//api.js", "/api", "hall.yaml", "/state/");
    for (; *path; path++) assert_turned_away(ask(plain, .path = *path), 404, "nothing");
    assert_turned_away(ask(plain, .path = "/api.js", .method = "PUT"), 405, "method");
    assert_turned_away(ask(plain, .path = "/control"), 405, "method");
}

static void test_requests_are_limited_in_size(void **state) {
    (void)state;
    assert_turned_away(ask(plain, .path = "/control", .body = "", .length = 4097), 413,
                       "too large");
    assert_turned_away(
        ask(plain, .path = "/control", .method = "POST", .more = "Transfer-Encoding: chunked\r\n"),
        411, "Content-Length");
    assert_turned_away(ask(plain, .viewer = "0123456789012345678901234567890123456789"), 400, "39");
    static char header[20000];
    (void)snprintf(header, sizeof header, "Padding: %019000d\r\n", 0);
    int code = ask(plain, .more = header).code;
    assert_true(code == 431 || code == 0); // Closing with bytes unread may lose the reply.
}

static void test_bad_bodies_are_refused_by_name(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"/control", "", "JSON object"},
        {"/control", "[1]", "JSON object"},
        {"/control", "{'do': 'dance'}", "play, pause"},
        {"/control", "{'do': 'speed', 'speed': 0}", "'speed'"},
        {"/control", "{'do': 'close', 'barrier': 'gate'}", "does not have; expected door"},
        {"/control", "{'do': 'close', 'barrier': 'spare'}", "add {at: 0, open: spare}"},
        {"/control", "{'do': 'wave', 'near': [0, 0]}", "no spectators"},
        {"/picture", "{'wdth': 100}", "unknown key 'wdth'"},
        {"/picture", "{'width': 2049}", "16 to 2048"},
        {"/picture", "{'width': 99.5}", "whole"},
        {"/picture", "{'cut': 1}", "'cut'"},
        {"/picture", "{'camera': 3}", "'kind'"},
        {"/picture", "{'camera': {'kind': 'scene', 'index': 1}}", "'index'"},
        {"/picture", "{'camera': {'kind': 'follow'}}", "'person'"},
        {"/picture", "{'camera': {'kind': 'fixed', 'from': [1, 2]}}", "3 numbers"},
        {"/picture", "{'camera': {'kind': 'fixed'}}", "apart"},
        {"/picture", "{" SMALL ", 'camera': {'kind': 'fixed', 'from': [0, 0, -1]}}", "ground"},
        {"/picture", "{'moves': [{'zoom': 2}]}", "can be moved"},
        {"/picture", "{" FIXED ", 'moves': [{'zoom': 1e300}]}", "'zoom'"},
        {"/pick", "{'at': [0.5, 0.5]}", "fixed"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_turned_away(ask(plain, .path = cases[i][0], .body = cases[i][1], .viewer = "0"), 400,
                           cases[i][2]);
    assert_turned_away(ask(plain, .path = "/picture", .body = "{}"), 400, "Throng-Viewer");
}

static void test_idle_viewers_and_connections_lose_their_places(void **state) {
    (void)state;
    assert_true(number_of(ask(tight, .viewer = "first", .more = BEARER), NULL, "viewers") == 1);
    int idle[TIGHT_CONNECTIONS];
    for (int i = 0; i < TIGHT_CONNECTIONS; i++) idle[i] = client_connect(tight, false);
    // One more is not served until some of those have been dropped.
    assert_int_equal(ask(tight, .more = BEARER).code, 200);
    assert_int_equal(poll(&(struct pollfd){.fd = idle[0], .events = POLLIN}, 1, 300), 1);
    for (int i = 0; i < TIGHT_CONNECTIONS; i++) {
        assert_int_equal(recv(idle[i], &(char){0}, 1, 0), 0);
        assert_int_equal(close(idle[i]), 0);
    }
    assert_true(
        ask(tight, .path = "/picture", .body = "{" SMALL "}", .viewer = "next", .more = BEARER)
            .is_jpeg);
}

// ---- The run ----

static void test_a_closed_door_shows_and_holds_people_back(void **state) {
    (void)state;
    uint64_t before = picture("{" SMALL ", " FIXED "}").digest;
    assert_contains(control(plain, "{'do': 'close', 'barrier': 'door'}").body,
                    "{\"name\":\"door\",\"state\":\"closed\"}");
    assert_int_not_equal(picture("{" SMALL ", " FIXED "}").digest, before);
    reply held = step(plain, 40);
    assert_between(number_of(held, NULL, "time"), 3.999, 4.001);
    assert_true(number_of(held, "counts", "left") == 0);
    assert_int_equal(control(plain, "{'do': 'open', 'barrier': 'door'}").code, 200);
    assert_true(number_of(step(plain, 40), "counts", "left") == 1);
    reply again = control(plain, "{'do': 'restart'}");
    assert_true(number_of(again, NULL, "time") == 0);
    assert_true(number_of(again, "counts", "present") == 2);
}

static void test_moves_give_back_the_camera_that_they_made(void **state) {
    (void)state;
    json_t *about =
        reply_json(picture("{" SMALL ", " FIXED ", 'moves': [{'orbit': [3.14159265, 0]}]}"));
    const json_t *from = json_object_get(json_object_get(about, "camera"), "from");
    assert_between(json_number_value(json_array_get(from, 0)), 3.999, 4.001);
    assert_between(json_number_value(json_array_get(from, 1)), 9.999, 10.001);
    assert_true(json_is_false(json_object_get(about, "sharp")));
    json_decref(about);
}

static void test_a_click_under_a_pin_finds_that_person(void **state) {
    (void)state;
    for (int person = 1; person <= 2; person++) {
        char body[300];
        (void)snprintf(body, sizeof body, "{" SMALL ", " FIXED ", 'person': %d}", person);
        json_t *about = reply_json(picture(body));
        const json_t *pin = json_object_get(json_object_get(about, "person"), "pin");
        (void)snprintf(body, sizeof body, "{" SMALL ", " FIXED ", 'at': [%f, %f]}",
                       json_number_value(json_array_get(pin, 0)),
                       json_number_value(json_array_get(pin, 1)) + 0.03);
        json_decref(about);
        assert_true(number_of(ask(plain, .path = "/pick", .body = body, .viewer = "0"), NULL,
                              "person") == person);
    }
    reply corner =
        ask(plain, .path = "/pick", .body = "{" SMALL ", " FIXED ", 'at': [1, 1]}", .viewer = "0");
    assert_true(number_of(corner, NULL, "person") == 0);
    assert_contains(picture("{" SMALL ", 'person': 3}").head, "\"person\":null");
}

static void test_a_goal_brings_spectators_out_of_their_seats(void **state) {
    (void)state;
    reply calm = step(tight, 25);
    assert_contains(calm.body, "\"Goal\"");
    assert_contains(calm.body, "\"sit\":4");
    assert_turned_away(control(tight, "{'do': 'match', 'event': 'gaol', 'team': 'home'}"), 400,
                       "Goal");
    assert_int_equal(control(tight, "{'do': 'match', 'event': 'goal', 'team': 'home'}").code, 200);
    assert_contains(step(tight, 25).body, "\"sit\":0");
    assert_int_equal(control(tight, "{'do': 'restart'}").code, 200);
    assert_int_equal(control(tight, "{'do': 'wave', 'near': [1, 1]}").code, 200);
    assert_null(strstr(step(tight, 6).body, "\"wave\":0"));
}

// ---- Many viewers ----

static void ask_for_picture(int connection, int viewer, const char *body) {
    char name[16];
    (void)snprintf(name, sizeof name, "%d", viewer);
    client_send(connection, (request){.path = "/picture", .body = body, .viewer = name});
}

static void test_a_stalled_viewer_holds_up_none_of_nineteen_others(void **state) {
    (void)state;
    int connections[VIEWERS];
    for (int i = 0; i < VIEWERS; i++) connections[i] = client_connect(plain, i == 0);
    ask_for_picture(connections[0], 0, "{'width': 1000, 'height': 700, 'sharp': true}");
    assert_int_equal(recv(connections[0], &(char){0}, 1, MSG_PEEK), 1);
    assert_int_equal(control(plain, "{'do': 'play'}").code, 200);
    double times[VIEWERS] = {0};
    for (int round = 0; round < 2; round++) {
        for (int i = 1; i < VIEWERS; i++)
            ask_for_picture(connections[i], i, i % 2 ? "{" SMALL ", " FIXED "}" : "{" SMALL "}");
        for (int i = 1; i < VIEWERS; i++) {
            reply r = client_receive(connections[i]);
            assert_true(r.is_jpeg);
            assert_true(number_of(r, NULL, "time") > times[i]); // The run goes on meanwhile.
            times[i] = number_of(r, NULL, "time");
        }
    }
    assert_true(number_of(ask(plain, 0), NULL, "viewers") == VIEWERS);
    assert_turned_away(ask(plain, .path = "/picture", .body = "{}", .viewer = "one more"), 503,
                       "all 20 places");
    assert_true(client_receive(connections[0]).is_jpeg);
    for (int i = 0; i < VIEWERS; i++) assert_int_equal(close(connections[i]), 0);
}

// They are drawn for together, so each picture is cut from a wider one.
static void test_viewers_of_one_camera_each_get_their_own_shape(void **state) {
    (void)state;
    static const char *const bodies[] = {"{'width': 60, 'height': 120, 'person': 2}",
                                         "{'width': 120, 'height': 120, 'person': 2}",
                                         "{'width': 160, 'height': 80, 'person': 2}"};
    static const double aspects[] = {0.5, 1, 2};
    int connections[9];
    for (int i = 0; i < 9; i++) connections[i] = client_connect(plain, false);
    for (int i = 0; i < 9; i++) ask_for_picture(connections[i], i, bodies[i % 3]);
    for (int i = 0; i < 9; i++) {
        reply r = client_receive(connections[i]);
        assert_true(r.height >= (i % 3 == 2 ? 80 : 120)); // Small pictures never shrink.
        assert_between((double)r.width / r.height, aspects[i % 3] - 0.04, aspects[i % 3] + 0.04);
        json_t *about = reply_json(r);
        const json_t *pin = json_object_get(json_object_get(about, "person"), "pin");
        // They stand 3 m to the left and 9 m ahead: 3 / 9 / (2 tan 22.5) heights from the middle.
        assert_between((json_number_value(json_array_get(pin, 0)) - 0.5) * r.width / r.height,
                       -0.405, -0.4);
        json_decref(about);
        assert_int_equal(close(connections[i]), 0);
    }
}

static void test_an_interrupt_ends_it_cleanly_while_viewers_wait(void **state) {
    (void)state;
    int connections[VIEWERS];
    for (int i = 0; i < VIEWERS; i++) {
        connections[i] = client_connect(plain, false);
        ask_for_picture(connections[i], i, "{" SMALL ", " FIXED "}");
    }
    assert_true(client_receive(connections[0]).is_jpeg);
    server_stop(plain);
    server_stop(tight);
    for (int i = 0; i < VIEWERS; i++) assert_int_equal(close(connections[i]), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_other_addresses_need_a_token),
        cmocka_unit_test(test_a_port_that_is_taken_is_reported),
        cmocka_unit_test(test_only_the_whole_token_is_admitted),
        cmocka_unit_test(test_host_and_origin_must_be_its_own),
        cmocka_unit_test(test_it_serves_its_own_files_and_no_others),
        cmocka_unit_test(test_requests_are_limited_in_size),
        cmocka_unit_test(test_bad_bodies_are_refused_by_name),
        cmocka_unit_test(test_idle_viewers_and_connections_lose_their_places),
        cmocka_unit_test(test_a_closed_door_shows_and_holds_people_back),
        cmocka_unit_test(test_moves_give_back_the_camera_that_they_made),
        cmocka_unit_test(test_a_click_under_a_pin_finds_that_person),
        cmocka_unit_test(test_a_goal_brings_spectators_out_of_their_seats),
        cmocka_unit_test(test_a_stalled_viewer_holds_up_none_of_nineteen_others),
        cmocka_unit_test(test_viewers_of_one_camera_each_get_their_own_shape),
        cmocka_unit_test(test_an_interrupt_ends_it_cleanly_while_viewers_wait),
    };
    return cmocka_run_group_tests(tests, start_servers, end_servers);
}
