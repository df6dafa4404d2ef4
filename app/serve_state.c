// GET /state and POST /control: what all viewers share, and how they change it.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"
#include "formats/json.h"
#include "formats/text.h"
#include "mind/stands.h"
#include "scene/live_rules.h"
#include "scene/scene.h"
#include "serve_show.h"

#define SLOWEST (1.0 / 64)
#define FASTEST 64

// ---- The state ----

static json_t *list_names(const char *const *names) {
    json_t *list = json_array();
    for (; *names; names++) json_array_append_new(list, throng_json_text(*names));
    return list;
}

// The two ends of a link follow each other and bear one name.
static json_t *list_barriers(serve_stage *stage) {
    static const char *const words[] = {"open", "closing", "closed"};
    const throng_scene *scene = stage->scene;
    uint8_t *states = throng_allocate(NULL, scene->barrier_count, 1);
    if (!states) return NULL;
    stage->read_barriers(stage, states);
    json_t *list = json_array();
    for (uint32_t i = 0; i < scene->barrier_count; i++) {
        const char *name = scene->barriers[i].name;
        int state = states[i];
        if (i + 1 < scene->barrier_count && strcmp(scene->barriers[i + 1].name, name) == 0 &&
            states[++i] != state)
            state = SERVE_CLOSING;
        json_array_append_new(
            list, json_pack("{s:o, s:s}", "name", throng_json_text(name), "state", words[state]));
    }
    throng_release(NULL, states);
    return list;
}

static json_t *describe_match(const serve_show *show) {
    static const char *const words[SERVE_ACTIONS] = {
        "sit", "stand_up", "stand", "sit_down", "applaud", "cheer", "protest", "jump", "wave"};
    const throng_fuzzy *rules = show->stage->rules;
    if (!show->stage->scene->match.count) return json_null();
    json_t *events = json_array(), *actions = json_object();
    for (uint32_t i = 0, found; i < rules->variable_count; i++)
        if (throng_stands_find_event(rules, rules->variables[i].name, &found, NULL) == THRONG_OK)
            json_array_append_new(events, throng_json_text(rules->variables[i].name));
    for (int i = 0; i < SERVE_ACTIONS; i++)
        json_object_set_new(actions, words[i], json_integer((json_int_t)show->counts.actions[i]));
    return json_pack("{s:o, s:o}", "events", events, "actions", actions);
}

static json_t *describe_counts(const serve_counts *c) {
    return json_pack("{s:I, s:I, s:I, s:I}", "present", (json_int_t)c->present, "left",
                     (json_int_t)c->left, "not_entered", (json_int_t)c->not_entered, "unreachable",
                     (json_int_t)c->unreachable);
}

throng_status serve_state(serve_show *show, serve_call *call, throng_error *err) {
    const throng_scene_info *about = &show->about;
    if (!show->counts_hold) RETURN_IF_FAILED(show->stage->count(show->stage, &show->counts, err));
    show->counts_hold = true;
    // clang-format off
    call->reply = json_pack(
        "{s:o, s:I, s:f, s:f, s:b, s:b, s:f, s:f, s:i, s:o, s:o, s:o, s:o, s:o, s:b}",
        "scene", throng_json_text(throng_file_name(show->options->source.path)),
        "revision", (json_int_t)show->revision,
        "time", show->shown,
        "duration", (double)about->steps * about->time_step,
        "paused", show->paused,
        "finished", show->clock.finished,
        "speed", show->speed,
        "rate", show->rate,
        "viewers", (int)serve_viewers_count(show),
        "counts", describe_counts(&show->counts),
        "cameras", list_names(about->camera_names),
        "storeys", list_names(about->storey_names),
        "barriers", list_barriers(show->stage),
        "match", describe_match(show),
        "rules", throng_live_rules_pick(show->stage->scene, NULL) != NULL);
    // clang-format on
    return call->reply ? THRONG_OK : throng_fail_memory(err);
}

// ---- Commands ----

static throng_status set_speed(serve_show *show, const json_t *body, throng_error *err) {
    double speed = 0;
    RETURN_IF_FAILED(serve_read_numbers(body, "speed", SLOWEST, FASTEST, 1, &speed, err));
    if (speed == 0) return serve_refuse("speed", "a number", err);
    serve_clock_set_speed(show, speed);
    return THRONG_OK;
}

// The first few names, each once.
static throng_word_list list_closable(const throng_scene *scene) {
    enum { MOST_NAMED = 8 };
    const char *names[MOST_NAMED + 2] = {"a barrier, but the scene has none"};
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->barrier_count && count <= MOST_NAMED; i++)
        if (!count || strcmp(names[count - 1], scene->barriers[i].name) != 0)
            names[count++] = scene->barriers[i].name;
    if (count > MOST_NAMED) names[MOST_NAMED] = "another that /state lists";
    return throng_words_listed(names);
}

static throng_status refuse_barrier(const throng_scene *scene, const char *name,
                                    throng_error *err) {
    throng_word_list closable = list_closable(scene);
    if (!name) return serve_refuse("barrier", closable.text, err);
    throng_excerpt quoted = throng_excerpt_of(name, strlen(name));
    if (!scene->link_count || throng_word_index(scene->link_names, name) < 0)
        return throng_fail(err, THRONG_BAD_INPUT,
                           "'barrier' is '%s', which the scene does not have; expected %s",
                           quoted.text, closable.text);
    return throng_fail(err, THRONG_BAD_INPUT,
                       "the link '%s' cannot be closed or opened, as no event names it; expected "
                       "%s. To make it closable, add {at: 0, open: %s} to the scene's events",
                       quoted.text, closable.text, quoted.text);
}

static throng_status set_barrier(serve_stage *stage, const json_t *body, bool closed,
                                 throng_error *err) {
    const char *name = json_string_value(json_object_get(body, "barrier"));
    for (uint32_t i = 0; name && i < stage->scene->barrier_count; i++)
        if (strcmp(stage->scene->barriers[i].name, name) == 0)
            return stage->set_barrier(stage, &(serve_barrier_change){i, closed}, err);
    return refuse_barrier(stage->scene, name, err);
}

static throng_status read_event(const json_t *body, serve_match_event *event, throng_error *err) {
    static const char *const teams[] = {"home", "away", NULL};
    const char *name = json_string_value(json_object_get(body, "event"));
    const char *team = json_string_value(json_object_get(body, "team"));
    if (!name || !name[0] || strlen(name) >= sizeof event->name)
        return serve_refuse("event", "the name of an event in the rules", err);
    if (!team || throng_word_index(teams, team) < 0)
        return serve_refuse("team", "home or away", err);
    memcpy(event->name, name, strlen(name) + 1);
    event->team = (throng_team)throng_word_index(teams, team);
    return serve_read_numbers(body, "strength", 0, 1, 1, &event->strength, err);
}

static throng_status tell(serve_stage *stage, const json_t *body, bool wave, throng_error *err) {
    if (!stage->scene->match.count)
        return throng_fail(err, THRONG_BAD_INPUT,
                           "the scene has no spectators; expected a crowd that has supports");
    serve_match_event event = {.strength = 1};
    double near[2] = {0, 0};
    if (!wave) RETURN_IF_FAILED(read_event(body, &event, err));
    else if (!json_object_get(body, "near")) return serve_refuse("near", "[x, y]", err);
    RETURN_IF_FAILED(serve_read_numbers(body, "near", -1e9, 1e9, 2, near, err));
    event.near = (throng_point){near[0], near[1]};
    return stage->tell(stage, &event, err);
}

static throng_status obey(serve_show *show, const json_t *body, throng_error *err) {
    enum { PLAY, PAUSE, STEP, RESTART, SPEED, OPEN, CLOSE, MATCH, WAVE };
    static const char *const verbs[] = {"play", "pause", "step",  "restart", "speed",
                                        "open", "close", "match", "wave",    NULL};
    const char *word = json_string_value(json_object_get(body, "do"));
    int verb = word ? throng_word_index(verbs, word) : -1;
    switch (verb) {
    case PLAY:
    case PAUSE: show->paused = verb == PAUSE; return THRONG_OK;
    case STEP: return serve_clock_step(show, err);
    case RESTART: return serve_clock_restart(show, err);
    case SPEED: return set_speed(show, body, err);
    case OPEN:
    case CLOSE: return set_barrier(show->stage, body, verb == CLOSE, err);
    case MATCH:
    case WAVE: return tell(show->stage, body, verb == WAVE, err);
    default: return serve_refuse("do", throng_words_listed(verbs).text, err);
    }
}

throng_status serve_control(serve_show *show, serve_call *call, throng_error *err) {
    static const char *const keys[] = {"do",   "speed",    "barrier", "event",
                                       "team", "strength", "near",    NULL};
    RETURN_IF_FAILED(serve_check_keys(call->body, keys, err));
    RETURN_IF_FAILED(obey(show, call->body, err));
    show->revision++;
    show->counts_hold = false;
    return serve_state(show, call, err);
}
