// A crowd's `seats`.
#include <string.h>

#include "base/random.h"
#include "base/try.h"
#include "scene/read.h"

#define CHOICE_DRAW 0xffffffffU // Past any try at a start.

// What one word of `seats` stands for.
typedef struct selection {
    int stand; // Or -1 for any.
    double first_block, last_block;
} selection;

static bool has_block(const throng_seating *seating, double block) {
    for (uint32_t i = 0; i < seating->count; i++)
        if (seating->seats[i].block == block) return true;
    return false;
}

// Reads such a name as "north", "upper" or "north_upper".
static bool parse_name(const throng_seating *seating, const char *name, selection *out) {
    for (int i = 0; seating->stands[i]; i++) {
        size_t length = strlen(seating->stands[i]);
        if (strncmp(name, seating->stands[i], length) != 0) continue;
        out->stand = i;
        if (name[length] != '_') return !name[length];
        name += length + 1;
        break;
    }
    int tier = throng_word_index(seating->tiers, name);
    out->first_block = 100 * (tier + 1);
    out->last_block = out->first_block + 99;
    return tier >= 0;
}

static throng_status read_selection(throng_scene_reader *r, const throng_node *node,
                                    selection *out) {
    const throng_seating *seating = r->scene->preset->seating;
    *out = (selection){-1, 0, UINT16_MAX};
    if (node->kind != THRONG_NODE_TEXT) return throng_key_fail(node, KEY_SEATS, r->err);
    if (strcmp(node->text, "all") == 0 || parse_name(seating, node->text, out)) return THRONG_OK;
    if (!throng_parse_range(node, &out->first_block, &out->last_block))
        return throng_key_fail(node, KEY_SEATS, r->err);
    if (has_block(seating, out->first_block) && has_block(seating, out->last_block))
        return THRONG_OK;
    unsigned last = seating->seats[seating->count - 1].block;
    return throng_fail_on(r->err, node,
                          "seats is %.60s, but there is no such block; expected numbers from 101 "
                          "to %u, or from %u to %u",
                          node->text, 100 + last % 100, last / 100 * 100 + 1, last);
}

// Marks the seats that `node` names and that are still free, and counts them.
static throng_status offer_seats(throng_scene_reader *r, const throng_node *node,
                                 uint32_t *offered) {
    const throng_seating *seating = r->scene->preset->seating;
    bool is_list = node->kind == THRONG_NODE_LIST;
    for (uint32_t item = 0; item < (is_list ? node->count : 1); item++) {
        selection chosen;
        RETURN_IF_FAILED(read_selection(r, is_list ? node->items[item] : node, &chosen));
        for (uint32_t i = 0; i < seating->count; i++) {
            const throng_fixed_seat *seat = &seating->seats[i];
            if (r->seat_states[i] != THRONG_SEAT_FREE || seat->block < chosen.first_block ||
                seat->block > chosen.last_block ||
                (chosen.stand >= 0 && seat->stand != chosen.stand))
                continue;
            r->seat_states[i] = THRONG_SEAT_OFFERED;
            ++*offered;
        }
    }
    return THRONG_OK;
}

// Each seat in turn is taken with the odds that leave every choice of seats equally likely.
static throng_status take_seats(throng_scene_reader *r, uint32_t offered, throng_crowd *crowd) {
    throng_scene *scene = r->scene;
    const throng_seating *seating = scene->preset->seating;
    crowd->spots = throng_arena_take(&scene->arena, crowd->count, sizeof *crowd->spots);
    crowd->storeys = throng_arena_take(&scene->arena, crowd->count, sizeof *crowd->storeys);
    crowd->seats = throng_arena_take(&scene->arena, crowd->count, sizeof(throng_fixed_seat *));
    if (!crowd->spots || !crowd->storeys || !crowd->seats) return throng_fail_memory(r->err);
    uint64_t bits =
        throng_random(scene->world.seed, THRONG_STREAM_SPAWN, scene->people + 1, CHOICE_DRAW);
    for (uint32_t i = 0, taken = 0; i < seating->count && offered; i++) {
        if (r->seat_states[i] != THRONG_SEAT_OFFERED) continue;
        bits = throng_mix(bits);
        bool takes = bits % offered-- < crowd->count - taken;
        r->seat_states[i] = takes ? THRONG_SEAT_TAKEN : THRONG_SEAT_FREE;
        if (!takes) continue;
        crowd->seats[taken] = &seating->seats[i];
        crowd->spots[taken++] = seating->seats[i].spot;
    }
    return THRONG_OK;
}

throng_status throng_read_seats(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    static const throng_key clashes[] = {KEY_START, KEY_AT,      KEY_ROUTE, KEY_TO,
                                         KEY_RANK,  KEY_HEADING, KEY_FACE,  KEY_MOBILITY};
    const throng_node *node = throng_key_value(map, KEY_SEATS);
    const throng_preset *preset = r->scene->preset;
    if (!preset || !preset->seating)
        return throng_fail_on(r->err, node,
                              "this place has no seats; expected place: {preset: stadium}");
    for (size_t i = 0; i < sizeof clashes / sizeof *clashes; i++)
        RETURN_IF_FAILED(throng_key_exclude(map, KEY_SEATS, clashes[i], r->err));
    if (!r->seat_states) r->seat_states = throng_arena_take(&r->scratch, preset->seating->count, 1);
    if (!r->seat_states) return throng_fail_memory(r->err);

    uint32_t offered = 0;
    RETURN_IF_FAILED(offer_seats(r, node, &offered));
    uint64_t count = offered;
    RETURN_IF_FAILED(throng_key_whole(map, KEY_COUNT, &count, r->err));
    if (!offered && !throng_key_value(map, KEY_COUNT))
        return throng_fail_on(r->err, node,
                              "none of these seats is free; expected some that no earlier crowd "
                              "has taken");
    if (count > offered)
        return throng_fail_on(r->err, throng_key_value(map, KEY_COUNT),
                              "count is %u; expected at most %u, the number of these seats that "
                              "are free",
                              (uint32_t)count, offered);
    crowd->origin = node->origin;
    crowd->count = (uint32_t)count;
    crowd->rank = THRONG_PINNED;
    crowd->facing = THRONG_FACE_FROM_SEAT;
    RETURN_IF_FAILED(throng_ask_to_sit(r, crowd));
    return take_seats(r, offered, crowd);
}
