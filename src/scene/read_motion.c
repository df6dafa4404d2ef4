// The keys `motion`, `styles` and `do`, wherever they stand.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/controller_file.h"
#include "formats/number.h"
#include "motion/names.h"
#include "scene/read.h"

enum { MOST_IN_A_MIX = 32, ROOM_FOR_ONE = 63 };

// ---- The controller ----

static throng_status note_file(void *scene, const char *path, throng_error *err) {
    return throng_scene_add_file(scene, path, err);
}

throng_status throng_read_controller(throng_scene_reader *r, const throng_node *root) {
    const throng_node *node = throng_key_value(root, KEY_MOTION);
    throng_clip_listener listener = {.has_read = note_file, .context = r->scene};
    if (!node) return THRONG_OK;
    if (node->kind == THRONG_NODE_MAP)
        return throng_controller_build(node, throng_clip_motion, &listener, NULL,
                                       &r->scene->controller, r->err);
    if (node->kind != THRONG_NODE_TEXT) return throng_key_fail(node, KEY_MOTION, r->err);
    const char *path;
    RETURN_IF_FAILED(throng_read_path(r, node, "the controller", &path));
    return throng_controller_file_read(path, &listener, &r->scene->controller, r->err);
}

// Most scenes name no motion, and need not pay for one.
static throng_status need_controller(throng_scene_reader *r) {
    if (r->scene->controller) return THRONG_OK;
    return throng_controller_create(NULL, NULL, &r->scene->controller, r->err);
}

static throng_status refuse_name(throng_scene_reader *r, const throng_node *name, const char *kind,
                                 const char *nearest, const char *other) {
    static const char *const unasked[] = {"idle",      "talk",        "run",       "turn",
                                          "stairs_up", "stairs_down", "side_step", "back_step",
                                          "queue",     NULL};
    throng_description found = throng_node_describe(name);
    if (throng_word_index(unasked, name->text) >= 0)
        return throng_fail_on(r->err, name,
                              "%s is no %s; it follows from people's speed, way and company",
                              found.text, kind);
    if (strchr(name->text, '+'))
        return throng_fail_on(
            r->err, name,
            "%s is more than one %s; expected one, and an event to add an action to it", found.text,
            kind);
    const char *meant = throng_word_meant((const char *const[]){nearest, other, NULL}, name->text);
    if (!meant)
        return throng_fail_on(r->err, name, "unknown %s %s; throng motion lists them", kind,
                              found.text);
    return throng_fail_on(r->err, name,
                          "unknown %s %s; did you mean '%.60s'? throng motion lists them", kind,
                          found.text, meant);
}

// ---- Styles ----

static throng_status check_style(throng_scene_reader *r, const throng_node *name) {
    const throng_controller *controller = r->scene->controller;
    uint32_t style;
    if (name->kind != THRONG_NODE_TEXT) return throng_key_fail(name, KEY_STYLES, r->err);
    if (strcmp(name->text, "own") == 0 || throng_find_style(controller, name->text, &style))
        return throng_check_solemn(r, name);
    throng_description found = throng_node_describe(name);
    if (throng_controller_action(controller, name->text))
        return throng_fail_on(r->err, name, "%s is an action, not a style; expected it under do",
                              found.text);
    return refuse_name(r, name, "style", throng_nearest_style(controller, name->text), "own");
}

// Adds to the text that throng_frame_set_styles takes.
static throng_status add_to_mix(throng_scene_reader *r, throng_entry entry, char *mix,
                                double *total) {
    double share = 1;
    RETURN_IF_FAILED(check_style(r, entry.key));
    if (entry.value && (entry.value->kind != THRONG_NODE_TEXT ||
                        !throng_parse_number(entry.value->text, entry.value->count, &share) ||
                        share < 0 || share > 1e6)) {
        throng_description found = throng_node_describe(entry.value);
        return throng_fail_on(r->err, entry.key,
                              "the share of '%.60s' is %s; expected a number from 0 to 1e6",
                              entry.key->text, found.text);
    }
    if (share < 1e-4) return THRONG_OK;
    char number[THRONG_NUMBER_ROOM + 1];
    *throng_put_fixed(number, share) = '\0';
    if (snprintf(mix + strlen(mix), ROOM_FOR_ONE, "%s%s: %s", *mix ? ", " : "", entry.key->text,
                 number) >= ROOM_FOR_ONE)
        return throng_fail_on(r->err, entry.key,
                              "the name of this style is too long; expected at most 40 letters");
    *total += share;
    return THRONG_OK;
}

static throng_status read_styles(throng_scene_reader *r, const throng_node *node,
                                 throng_crowd *crowd) {
    RETURN_IF_FAILED(need_controller(r));
    uint32_t count = node->kind == THRONG_NODE_TEXT ? 1 : node->count;
    if (count > MOST_IN_A_MIX)
        return throng_fail_on(r->err, node, "there are %u styles; expected at most %d", count,
                              MOST_IN_A_MIX);
    char mix[MOST_IN_A_MIX * ROOM_FOR_ONE] = "";
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        throng_entry entry = {node, NULL};
        if (node->kind == THRONG_NODE_MAP) entry = node->entries[i];
        if (node->kind == THRONG_NODE_LIST) entry.key = node->items[i];
        RETURN_IF_FAILED(add_to_mix(r, entry, mix, &total));
    }
    if (total == 0)
        return throng_fail_on(r->err, node,
                              "styles gives nobody a style; expected one with a share above 0");
    crowd->styles = throng_arena_text(&r->scene->arena, mix, strlen(mix));
    return crowd->styles ? THRONG_OK : throng_fail_memory(r->err);
}

// ---- Actions ----

throng_status throng_read_deed(throng_scene_reader *r, const throng_node *map, throng_deed *out) {
    const throng_node *name = throng_key_value(map, KEY_DO);
    if (!name) return THRONG_OK;
    if (name->kind != THRONG_NODE_TEXT) return throng_key_fail(name, KEY_DO, r->err);
    RETURN_IF_FAILED(need_controller(r));
    const throng_controller *controller = r->scene->controller;
    *out = throng_deed_of(controller, throng_controller_action(controller, name->text));
    r->scene->has_deeds = true;
    if (out->action || strcmp(name->text, "none") == 0) return throng_check_solemn(r, name);
    throng_description found = throng_node_describe(name);
    uint32_t style;
    if (throng_find_style(controller, name->text, &style))
        return throng_fail_on(r->err, name,
                              "%s is a style, not an action; expected it under a crowd's styles",
                              found.text);
    return refuse_name(r, name, "action", throng_nearest_action(controller, name->text), "none");
}

throng_status throng_ask_to_sit(throng_scene_reader *r, throng_crowd *crowd) {
    RETURN_IF_FAILED(need_controller(r));
    const throng_controller *controller = r->scene->controller;
    crowd->deed = throng_deed_of(controller, throng_controller_action(controller, "sit"));
    r->scene->has_deeds = true;
    return THRONG_OK;
}

throng_status throng_read_crowd_motion(throng_scene_reader *r, const throng_node *map,
                                       throng_crowd *crowd) {
    const throng_node *styles = throng_key_value(map, KEY_STYLES);
    // Left to themselves, a few would skip or strut.
    if (r->scene->preset && r->scene->preset->solemn) crowd->styles = "walk: 4, child: 4, older: 9";
    if (styles) RETURN_IF_FAILED(read_styles(r, styles, crowd));
    return throng_read_deed(r, map, &crowd->deed);
}

// ---- Events ----

static throng_status refuse_stray_timing(const throng_node *event, throng_error *err) {
    for (throng_key key = KEY_FOR; key <= KEY_SHARE; key++)
        if (throng_key_value(event, key))
            return throng_fail_on(err, throng_key_value(event, key),
                                  "the event has '%s' but no action; expected do, as in do: cheer",
                                  throng_key_name(key));
    return THRONG_OK;
}

static throng_status read_event(throng_scene_reader *r, const throng_node *event, uint32_t index) {
    throng_scene *scene = r->scene;
    if (!throng_key_value(event, KEY_EVENT_DO)) return refuse_stray_timing(event, r->err);
    throng_scene_cue cue = {.event = index, .seconds = INFINITY, .share = 1};
    double time = 0;
    RETURN_IF_FAILED(throng_read_deed(r, event, &cue.deed));
    RETURN_IF_FAILED(throng_key_number(event, KEY_EVENT_AT, &time, r->err));
    RETURN_IF_FAILED(throng_key_number(event, KEY_FOR, &cue.seconds, r->err));
    RETURN_IF_FAILED(throng_key_number(event, KEY_SPREAD, &cue.spread, r->err));
    RETURN_IF_FAILED(throng_key_number(event, KEY_SHARE, &cue.share, r->err));
    cue.tick = throng_scene_ticks(scene, time);
    const throng_who *who;
    uint32_t count;
    RETURN_IF_FAILED(throng_read_who(r, event, &who, &count));
    if (!throng_reserve(NULL, scene->cues, (size_t)scene->cue_count + count))
        return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < count; i++) {
        cue.first = who[i].first;
        cue.count = who[i].count;
        cue.order = scene->cue_count;
        scene->cues[scene->cue_count++] = cue;
    }
    return THRONG_OK;
}

static int compare_cues(const void *left, const void *right) {
    const throng_scene_cue *a = left, *b = right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

throng_status throng_read_cues(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *events = throng_key_value(root, KEY_EVENTS);
    for (uint32_t i = 0; events && i < events->count; i++)
        RETURN_IF_FAILED(read_event(r, events->items[i], i));
    if (scene->cue_count) qsort(scene->cues, scene->cue_count, sizeof *scene->cues, compare_cues);
    return THRONG_OK;
}
