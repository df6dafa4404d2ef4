// The key `spectators`, a crowd's `supports`, and the events of a match.
#include <math.h>
#include <stdlib.h>
#include <throng/rules.h>

#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"
#include "formats/number.h"
#include "mind/stands.h"
#include "scene/read.h"

// ---- Who ----

static throng_status read_team(throng_scene_reader *r, const throng_node *map,
                               const throng_crowd *crowd, throng_point centre) {
    static const throng_key clashes[] = {KEY_ROUTE, KEY_TO, KEY_DO};
    throng_match *match = &r->scene->match;
    int team = THRONG_HOME;
    RETURN_IF_FAILED(throng_key_word(map, KEY_SUPPORTS, &team, r->err));
    for (size_t i = 0; i < sizeof clashes / sizeof *clashes; i++)
        RETURN_IF_FAILED(throng_key_exclude(map, KEY_SUPPORTS, clashes[i], r->err));
    if (!throng_key_value(map, KEY_SEATS) && !throng_key_value(map, KEY_AT))
        return throng_fail_on(r->err, throng_key_value(map, KEY_SUPPORTS),
                              "spectators need places of their own; expected seats or at");
    for (uint32_t i = 0; i < crowd->count; i++) {
        match->seats[match->count++] =
            (throng_spectator_seat){(float)(crowd->spots[i].x - centre.x),
                                    (float)(crowd->spots[i].y - centre.y), (throng_team)team, 0};
        match->numbers[crowd->first_serial + i] = match->count;
    }
    return THRONG_OK;
}

static throng_status read_teams(throng_scene_reader *r, const throng_node *crowds,
                                throng_point centre) {
    throng_scene *scene = r->scene;
    throng_match *match = &scene->match;
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        if (!throng_key_value(crowds->items[i], KEY_SUPPORTS)) continue;
        if (!match->seats) {
            match->seats = throng_arena_take(&scene->arena, scene->people, sizeof *match->seats);
            match->numbers = throng_arena_take(&scene->arena, scene->people + 1, sizeof(uint32_t));
        }
        if (!match->seats || !match->numbers) return throng_fail_memory(r->err);
        RETURN_IF_FAILED(read_team(r, crowds->items[i], &scene->crowds[i], centre));
        RETURN_IF_FAILED(throng_check_solemn(r, throng_key_value(crowds->items[i], KEY_SUPPORTS)));
        RETURN_IF_FAILED(throng_ask_to_sit(r, &scene->crowds[i]));
    }
    return THRONG_OK;
}

// Such an output is usually a misspelt one.
static throng_status warn_of_idle_outputs(throng_scene_reader *r, const uint32_t *bound) {
    const throng_fuzzy *rules = r->scene->match.rules;
    for (uint32_t i = 0; i < rules->variable_count; i++) {
        const throng_fuzzy_variable *v = &rules->variables[i];
        if (!v->is_output || throng_stands_heed(rules, bound, i)) continue;
        RETURN_IF_FAILED(throng_scene_warn(
            r->scene, (throng_origin){.file = rules->file, .line = v->line}, r->err,
            "the output '%.60s' does nothing; expected a rule that reads it, or the name %s",
            v->name, throng_words_listed(throng_stands_output_names()).text));
    }
    return THRONG_OK;
}

static throng_status read_rules(throng_scene_reader *r, const throng_node *node) {
    static const char *const actions[] = {"sit",   "stand_up", "none", "sit_down",    "applaud",
                                          "cheer", "protest",  "jump", "mexican_wave"};
    throng_match *match = &r->scene->match;
    for (int i = 0; i <= THRONG_SPECTATOR_WAVE; i++)
        match->actions[i] = throng_controller_action(r->scene->controller, actions[i]);
    if (!node) return throng_football_rules(NULL, &match->rules, r->err);
    if (node->kind != THRONG_NODE_TEXT) return throng_key_fail(node, KEY_MATCH_RULES, r->err);
    const char *path;
    uint32_t bound[STANDS_BINDINGS];
    RETURN_IF_FAILED(throng_read_path(r, node, "the rule file", &path));
    RETURN_IF_FAILED(throng_fuzzy_load(path, &match->rules, r->err));
    RETURN_IF_FAILED(throng_stands_bind(match->rules, bound, r->err));
    return warn_of_idle_outputs(r, bound);
}

// ---- What they are told ----

static throng_status add_call(throng_scene_reader *r, throng_match_call call) {
    throng_match *match = &r->scene->match;
    if (!throng_reserve(NULL, match->calls, (size_t)match->call_count + 1))
        return throng_fail_memory(r->err);
    call.order = match->call_count;
    match->calls[match->call_count++] = call;
    return THRONG_OK;
}

static throng_status read_settings(throng_scene_reader *r, const throng_node *map, throng_key key,
                                   throng_match_call call) {
    const throng_node *set = throng_key_value(map, key);
    if (set && set->kind != THRONG_NODE_MAP) return throng_key_fail(set, key, r->err);
    call.kind = THRONG_MATCH_SET;
    for (uint32_t i = 0; set && i < set->count; i++) {
        const throng_node *name = set->entries[i].key, *value = set->entries[i].value;
        if (value->kind != THRONG_NODE_TEXT ||
            !throng_parse_number(value->text, value->count, &call.amount))
            return throng_key_fail(value, key, r->err);
        uint32_t attribute;
        throng_status status = throng_stands_find_input(
            r->scene->match.rules, name->text, call.amount, &call.variable, &attribute, r->err);
        RETURN_IF_FAILED(throng_blame(name->origin, "set", status, r->err));
        RETURN_IF_FAILED(add_call(r, call));
    }
    return THRONG_OK;
}

static throng_status read_incidents(throng_scene_reader *r, const throng_node *event,
                                    throng_match_call call) {
    const throng_node *given = throng_key_value(event, KEY_MATCH);
    if (!given) return THRONG_OK;
    if (call.team == THRONG_BOTH_TEAMS)
        return throng_fail_on(r->err, given,
                              "the event does not say whose this is; expected team: home or away");
    call.kind = THRONG_MATCH_TELL;
    call.amount = 1;
    RETURN_IF_FAILED(throng_key_number(event, KEY_STRENGTH, &call.amount, r->err));
    uint32_t count;
    const throng_node *const *names = throng_items_of(&given, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (names[i]->kind != THRONG_NODE_TEXT) return throng_key_fail(names[i], KEY_MATCH, r->err);
        throng_status status =
            throng_stands_find_event(r->scene->match.rules, names[i]->text, &call.variable, r->err);
        RETURN_IF_FAILED(throng_blame(names[i]->origin, "match", status, r->err));
        RETURN_IF_FAILED(add_call(r, call));
    }
    return THRONG_OK;
}

static throng_status read_wave(throng_scene_reader *r, const throng_node *event,
                               throng_point centre, throng_match_call call) {
    const throng_node *given = throng_key_value(event, KEY_WAVE);
    const throng_node *near = throng_key_value(event, KEY_WAVE_NEAR);
    if (!given) return THRONG_OK;
    if (!near)
        return throng_fail_on(r->err, given, "the wave starts nowhere; expected near: [X, Y]");
    if (throng_fuzzy_find(r->scene->match.rules, "Join") == THRONG_FUZZY_NONE)
        RETURN_IF_FAILED(throng_scene_warn(
            r->scene, given->origin, r->err,
            "nobody will join this wave; expected an output named Join in the spectators' rules"));
    uint64_t count = 0;
    double at[2];
    RETURN_IF_FAILED(throng_key_whole(event, KEY_WAVE, &count, r->err));
    RETURN_IF_FAILED(throng_key_coordinates(near, KEY_WAVE_NEAR, 2, at, r->err));
    call.kind = THRONG_MATCH_START_WAVE;
    call.amount = (double)count;
    call.near = (throng_point){at[0] - centre.x, at[1] - centre.y};
    if (fabs(call.near.x) <= STANDS_FURTHEST && fabs(call.near.y) <= STANDS_FURTHEST)
        return add_call(r, call);
    return throng_fail_on(r->err, near, "near is far from the pitch; expected a point within %g m",
                          STANDS_FURTHEST);
}

static throng_status refuse_stray(const throng_node *event, throng_key key, bool belongs,
                                  const char *expected, throng_error *err) {
    const throng_node *given = throng_key_value(event, key);
    if (!given || belongs) return THRONG_OK;
    return throng_fail_on(err, given, "'%s' does nothing here; expected %s", throng_key_name(key),
                          expected);
}

static throng_status check_event(throng_scene_reader *r, const throng_node *event) {
    bool tells = throng_key_value(event, KEY_MATCH), sets = throng_key_value(event, KEY_EVENT_SET);
    bool waves = throng_key_value(event, KEY_WAVE);
    for (throng_key key = KEY_MATCH; key <= KEY_WAVE; key++)
        RETURN_IF_FAILED(refuse_stray(event, key, r->scene->match.count,
                                      "a crowd that has supports: home or away", r->err));
    RETURN_IF_FAILED(refuse_stray(event, KEY_TEAM, tells || sets, "match or set too", r->err));
    RETURN_IF_FAILED(refuse_stray(event, KEY_STRENGTH, tells, "match too", r->err));
    return refuse_stray(event, KEY_WAVE_NEAR, waves, "wave too", r->err);
}

static throng_status read_event(throng_scene_reader *r, const throng_node *event,
                                throng_point centre) {
    RETURN_IF_FAILED(check_event(r, event));
    double time = 0;
    int team = THRONG_BOTH_TEAMS;
    RETURN_IF_FAILED(throng_key_number(event, KEY_EVENT_AT, &time, r->err));
    RETURN_IF_FAILED(throng_key_word(event, KEY_TEAM, &team, r->err));
    const throng_match_call call = {.tick = throng_scene_ticks(r->scene, time),
                                    .team = (throng_team)team};
    RETURN_IF_FAILED(read_settings(r, event, KEY_EVENT_SET, call));
    RETURN_IF_FAILED(read_incidents(r, event, call));
    return read_wave(r, event, centre, call);
}

static int compare_calls(const void *left, const void *right) {
    const throng_match_call *a = left, *b = right;
    return a->tick == b->tick ? (a->order > b->order) - (a->order < b->order)
                              : (a->tick > b->tick) - (a->tick < b->tick);
}

throng_status throng_read_match(throng_scene_reader *r, const throng_node *root) {
    throng_match *match = &r->scene->match;
    const throng_node *map, *events = throng_key_value(root, KEY_EVENTS);
    RETURN_IF_FAILED(throng_key_map(root, KEY_SPECTATORS, &map, r->err));
    double at[2] = {0, 0};
    const throng_node *given = throng_key_value(map, KEY_MATCH_CENTRE);
    if (given) RETURN_IF_FAILED(throng_key_coordinates(given, KEY_MATCH_CENTRE, 2, at, r->err));
    const throng_point centre = match->centre = (throng_point){at[0], at[1]};
    RETURN_IF_FAILED(read_teams(r, throng_key_value(root, KEY_CROWDS), centre));
    RETURN_IF_FAILED(refuse_stray(root, KEY_SPECTATORS, match->count,
                                  "a crowd that has supports: home or away", r->err));
    if (match->count) RETURN_IF_FAILED(read_rules(r, throng_key_value(map, KEY_MATCH_RULES)));
    RETURN_IF_FAILED(
        read_settings(r, map, KEY_MATCH_SET, (throng_match_call){.team = THRONG_BOTH_TEAMS}));
    for (uint32_t i = 0; events && i < events->count; i++)
        RETURN_IF_FAILED(read_event(r, events->items[i], centre));
    if (match->call_count)
        qsort(match->calls, match->call_count, sizeof *match->calls, compare_calls);
    return THRONG_OK;
}
