// The keys `ids` and `crowd`, which pick people out for a pin or an event.
#include <math.h>
#include <string.h>

#include "base/try.h"
#include "formats/number.h"
#include "scene/read.h"

bool throng_parse_range(const throng_node *node, double *first, double *last) {
    if (node->kind != THRONG_NODE_TEXT) return false;
    const char *dots = strstr(node->text, ".."), *second = dots ? dots + 2 : node->text;
    return throng_parse_number(node->text, dots ? (size_t)(dots - node->text) : node->count,
                               first) &&
           throng_parse_number(second, strlen(second), last) && *first == floor(*first) &&
           *last == floor(*last) && *first <= *last;
}

static throng_status read_ids(throng_scene_reader *r, const throng_node *node, throng_who *out) {
    double first, last;
    if (!throng_parse_range(node, &first, &last)) return throng_key_fail(node, KEY_IDS, r->err);
    if (first < 1 || last > r->scene->people)
        return throng_fail_on(r->err, node,
                              "ids is %.60s, but the scene has %u people; expected ids that count "
                              "from 1, in the order of the crowds",
                              node->text, r->scene->people);
    *out = (throng_who){(uint32_t)first, (uint32_t)(last - first) + 1};
    return THRONG_OK;
}

// Crowds may share a name.
static throng_status find_named(throng_scene_reader *r, const throng_node *name, throng_who *out,
                                uint32_t *count) {
    const throng_scene *scene = r->scene;
    const char *nearest = NULL;
    uint32_t least = UINT32_MAX, before = *count;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++) {
        if (!c->name || strcmp(c->name, name->text) != 0) continue;
        if (out) out[*count] = (throng_who){c->first_serial, c->count};
        ++*count;
    }
    if (*count > before) return THRONG_OK;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++) {
        uint32_t distance = c->name ? throng_edit_distance(c->name, name->text) : UINT32_MAX;
        if (distance >= least) continue;
        least = distance;
        nearest = c->name;
    }
    throng_description found = throng_node_describe(name);
    if (nearest)
        return throng_fail_on(r->err, name, "unknown crowd %s; did you mean '%.60s'?", found.text,
                              nearest);
    return throng_fail_on(r->err, name,
                          "unknown crowd %s; expected an index into crowds, from 0, as none has a "
                          "name",
                          found.text);
}

// With no `out`, it only counts.
static throng_status add_item(throng_scene_reader *r, const throng_node *node, throng_key key,
                              throng_who *out, uint32_t *count) {
    throng_who who;
    uint64_t index;
    if (key == KEY_IDS) {
        RETURN_IF_FAILED(read_ids(r, node, &who));
    } else if (node->kind != THRONG_NODE_TEXT) {
        return throng_key_fail(node, key, r->err);
    } else if (!throng_parse_whole(node->text, &index)) {
        return find_named(r, node, out, count);
    } else if (index < r->scene->crowd_count) {
        who = (throng_who){r->scene->crowds[index].first_serial, r->scene->crowds[index].count};
    } else {
        return throng_fail_on(r->err, node,
                              "crowd is %.60s, but there are %u crowds; expected an index that "
                              "counts from 0",
                              node->text, r->scene->crowd_count);
    }
    if (out) out[*count] = who;
    ++*count;
    return THRONG_OK;
}

static throng_status add_items(throng_scene_reader *r, const throng_node *given, throng_key key,
                               throng_who *out, uint32_t *count) {
    bool is_list = given->kind == THRONG_NODE_LIST && given->count;
    *count = 0;
    for (uint32_t i = 0; i < (is_list ? given->count : 1); i++) {
        RETURN_IF_FAILED(add_item(r, is_list ? given->items[i] : given, key, out, count));
        if (*count > THRONG_MAX_PEOPLE)
            return throng_fail_on(r->err, given, "%s is too long a list; expected at most %d",
                                  throng_key_name(key), THRONG_MAX_PEOPLE);
    }
    return THRONG_OK;
}

throng_status throng_read_who(throng_scene_reader *r, const throng_node *map,
                              const throng_who **out, uint32_t *count) {
    static const throng_who everybody = {0, THRONG_EVERYBODY};
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_IDS, KEY_EVENT_CROWD, r->err));
    throng_key key = throng_key_value(map, KEY_IDS) ? KEY_IDS : KEY_EVENT_CROWD;
    const throng_node *given = throng_key_value(map, key);
    *out = &everybody;
    *count = 1;
    if (!given) return THRONG_OK;
    RETURN_IF_FAILED(add_items(r, given, key, NULL, count));
    throng_who *all = throng_arena_take(&r->scratch, *count, sizeof *all);
    *out = all;
    return all ? add_items(r, given, key, all, count) : throng_fail_memory(r->err);
}
