// The keys `dress_code` and `look`, wherever they stand.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/dress_file.h"
#include "scene/read.h"

#define MOST_DRESS_CODES 1000

// ---- Dress codes ----

static throng_status make_dress_code(throng_scene_reader *r, const throng_node *node,
                                     throng_dress_code **out) {
    if (node->kind == THRONG_NODE_MAP) return throng_dress_code_compile(node, NULL, out, r->err);
    if (node->kind != THRONG_NODE_TEXT) return throng_key_fail(node, KEY_DRESS_CODE, r->err);
    if (throng_names_a_dress_file(node->text)) {
        const char *path;
        RETURN_IF_FAILED(throng_read_path(r, node, "the dress code", &path));
        return throng_dress_code_load(path, out, r->err);
    }
    const throng_dress_source *source;
    RETURN_IF_FAILED(throng_dress_source_find(node, &source, r->err));
    return throng_dress_code_create(node->text, NULL, NULL, out, r->err);
}

static bool are_one(const throng_node *a, const throng_node *b) {
    return a == b || (a->kind == THRONG_NODE_TEXT && b->kind == THRONG_NODE_TEXT &&
                      strcmp(a->text, b->text) == 0);
}

// Crowds that give the same name, file or alias share one.
static throng_status read_dress_code(throng_scene_reader *r, const throng_node *node,
                                     const throng_dress_code **out) {
    throng_scene *scene = r->scene;
    uint32_t i = 0;
    while (i < scene->dress_code_count && !are_one(r->dress_nodes[i], node)) i++;
    if (i == MOST_DRESS_CODES)
        return throng_fail_on(r->err, node,
                              "there are too many dress codes; expected at most %d, which any "
                              "number of crowds may share by name, file or alias",
                              MOST_DRESS_CODES);
    if (!r->dress_nodes) {
        r->dress_nodes = throng_arena_take(&r->scratch, MOST_DRESS_CODES, sizeof(void *));
        scene->dress_codes = throng_arena_take(&scene->arena, MOST_DRESS_CODES, sizeof(void *));
        if (!r->dress_nodes || !scene->dress_codes) return throng_fail_memory(r->err);
    }
    if (i == scene->dress_code_count) {
        RETURN_IF_FAILED(make_dress_code(r, node, &scene->dress_codes[i]));
        r->dress_nodes[scene->dress_code_count++] = node;
    }
    *out = scene->dress_codes[i];
    return THRONG_OK;
}

static throng_status dress_for_place(throng_scene_reader *r) {
    const throng_preset *preset = r->scene->preset;
    if (!preset || !preset->dress_code) return THRONG_OK;
    throng_node *name = throng_arena_take(&r->scratch, 1, sizeof *name);
    if (!name) return throng_fail_memory(r->err);
    *name = throng_text_node(preset->dress_code);
    const throng_dress_code *code;
    RETURN_IF_FAILED(read_dress_code(r, name, &code));
    return throng_cast_dress(r->scene->cast, 0, THRONG_EVERYBODY, code, r->err);
}

// ---- Pins ----

// `*out` is an empty mapping if the key is left out.
static throng_status find_look(throng_scene_reader *r, const throng_node *map,
                               const throng_node **out) {
    static const throng_node nothing = {.kind = THRONG_NODE_MAP};
    const throng_node *look = throng_key_value(map, KEY_LOOK);
    *out = look ? look : &nothing;
    return (*out)->kind == THRONG_NODE_MAP ? THRONG_OK : throng_key_fail(look, KEY_LOOK, r->err);
}

static throng_status cast_people(throng_scene_reader *r, const throng_node *map, throng_who who) {
    throng_cast *cast = r->scene->cast;
    const throng_node *named = throng_key_value(map, KEY_DRESS_CODE), *look;
    if (named) {
        const throng_dress_code *code;
        RETURN_IF_FAILED(read_dress_code(r, named, &code));
        RETURN_IF_FAILED(throng_cast_dress(cast, who.first, who.count, code, r->err));
    }
    RETURN_IF_FAILED(find_look(r, map, &look));
    for (uint32_t i = 0; i < look->count; i++) {
        throng_setting pin;
        throng_entry entry = look->entries[i];
        RETURN_IF_FAILED(throng_read_family_names(r, &entry));
        RETURN_IF_FAILED(throng_setting_read(cast, THRONG_PIN, entry, &pin, r->err));
        RETURN_IF_FAILED(throng_cast_set(cast, who.first, who.count, pin, r->err));
    }
    return THRONG_OK;
}

static throng_status read_pin(throng_scene_reader *r, const throng_node *pin) {
    RETURN_IF_FAILED(throng_key_check(pin, KEY_PINS, r->err));
    if (!throng_key_value(pin, KEY_IDS))
        return throng_fail_on(r->err, pin,
                              "the pin is for nobody; expected ids, such as 7 or 10..20");
    const throng_who *who;
    uint32_t count;
    RETURN_IF_FAILED(throng_read_who(r, pin, &who, &count));
    for (uint32_t i = 0; i < count; i++) RETURN_IF_FAILED(cast_people(r, pin, who[i]));
    return THRONG_OK;
}

// ---- Events ----

static throng_status read_event(throng_scene_reader *r, const throng_node *event) {
    throng_scene *scene = r->scene;
    const throng_node *look;
    double time = 0;
    RETURN_IF_FAILED(find_look(r, event, &look));
    RETURN_IF_FAILED(throng_key_number(event, KEY_EVENT_AT, &time, r->err));
    if (!look->count && !throng_key_value(event, KEY_EVENT_DO) &&
        (throng_key_value(event, KEY_IDS) || throng_key_value(event, KEY_EVENT_CROWD)))
        return throng_fail_on(r->err, event,
                              "the event names people, but changes nothing of theirs; expected a "
                              "look, such as {hat: cap}, or something to do");
    const throng_who *who;
    uint32_t count;
    RETURN_IF_FAILED(throng_read_who(r, event, &who, &count));
    for (uint32_t feature = 0; feature < look->count; feature++) {
        throng_makeover m = {.tick = throng_scene_ticks(scene, time)};
        throng_entry entry = look->entries[feature];
        RETURN_IF_FAILED(throng_read_family_names(r, &entry));
        RETURN_IF_FAILED(throng_setting_read(scene->cast, THRONG_CHANGE, entry, &m.change, r->err));
        for (uint32_t i = 0; i < count; i++) {
            if (!throng_reserve(NULL, scene->makeovers, scene->makeover_count + 1))
                return throng_fail_memory(r->err);
            m.first = who[i].first;
            m.count = who[i].count;
            m.order = scene->makeover_count;
            scene->makeovers[scene->makeover_count++] = m;
        }
    }
    return THRONG_OK;
}

static int compare_makeovers(const void *left, const void *right) {
    const throng_makeover *a = left, *b = right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

// The narrower comes later, and so wins.
throng_status throng_read_looks(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *people = throng_key_value(root, KEY_PEOPLE);
    const throng_node *crowds = throng_key_value(root, KEY_CROWDS);
    const throng_node *pins = throng_key_value(people, KEY_PINS);
    const throng_node *events = throng_key_value(root, KEY_EVENTS);
    RETURN_IF_FAILED(throng_cast_create(scene->world.seed, NULL, &scene->cast, r->err));
    RETURN_IF_FAILED(dress_for_place(r));
    RETURN_IF_FAILED(cast_people(r, people, (throng_who){0, THRONG_EVERYBODY}));
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        throng_crowd *crowd = &scene->crowds[i];
        crowd->cast = scene->cast;
        RETURN_IF_FAILED(
            cast_people(r, crowds->items[i], (throng_who){crowd->first_serial, crowd->count}));
    }
    if (pins && pins->kind != THRONG_NODE_LIST) return throng_key_fail(pins, KEY_PINS, r->err);
    for (uint32_t i = 0; pins && i < pins->count; i++)
        RETURN_IF_FAILED(read_pin(r, pins->items[i]));
    for (uint32_t i = 0; events && i < events->count; i++)
        RETURN_IF_FAILED(read_event(r, events->items[i]));
    if (scene->makeover_count)
        qsort(scene->makeovers, scene->makeover_count, sizeof *scene->makeovers, compare_makeovers);
    return throng_share_out_families(r);
}
