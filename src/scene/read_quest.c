// A crowd's key `swarm`.
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "base/try.h"
#include "formats/algorithm_file.h"
#include "scene/quest.h"
#include "swarm/formula.h"

#define UNITS_ACROSS 8 // Of a named function, along the area's longer side.

static throng_status read_algorithm(throng_scene_reader *r, const throng_node *node,
                                    throng_quest_def *def) {
    if (node && node->kind != THRONG_NODE_TEXT)
        return throng_key_fail(node, KEY_SWARM_ALGORITHM, r->err);
    const char *name = node ? node->text : "pso";
    if (node && !throng_algorithm_source(name)) {
        if (!strpbrk(name, "./")) return throng_key_fail(node, KEY_SWARM_ALGORITHM, r->err);
        RETURN_IF_FAILED(throng_read_path(r, node, "the algorithm", &name));
    }
    throng_algorithm *loaded;
    RETURN_IF_FAILED(throng_algorithm_load(name, &loaded, r->err));
    def->algorithm = *loaded;
    throng_algorithm_destroy(loaded);
    return THRONG_OK;
}

// A formula is in the scene's metres. A named function has no size, so it is fitted to the area.
static throng_status read_function(throng_scene_reader *r, const throng_node *map,
                                   throng_quest_def *def) {
    const throng_node *node = throng_key_value(map, KEY_SWARM_FUNCTION);
    if (node && node->kind != THRONG_NODE_TEXT)
        return throng_key_fail(node, KEY_SWARM_FUNCTION, r->err);
    def->origin = (node ? node : map)->origin;
    def->function = node ? throng_arena_text(&r->scene->arena, node->text, node->count) : "ackley";
    if (!def->function) return throng_fail_memory(r->err);
    if (throng_word_index(throng_function_names, def->function) >= 0) {
        throng_box box = throng_area_bounds(def->area);
        def->offset = (throng_point){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
        def->scale = fmax(box.x1 - box.x0, box.y1 - box.y0) / UNITS_ACROSS;
    }
    const throng_node *offset = throng_key_value(map, KEY_SWARM_OFFSET);
    uint32_t storey;
    if (offset)
        RETURN_IF_FAILED(throng_read_point(r, offset, KEY_SWARM_OFFSET, &def->offset, &storey));
    RETURN_IF_FAILED(throng_key_number(map, KEY_SWARM_SCALE, &def->scale, r->err));
    throng_swarm *judge = NULL;
    throng_status status = throng_quest_make_judge(def, &judge, r->err);
    throng_swarm_destroy(judge);
    return status;
}

static throng_status read_area(throng_scene_reader *r, const throng_node *map,
                               const throng_crowd *crowd, throng_quest_def *def) {
    def->area = def->ground = throng_place_ground(r->scene->place, crowd->storey);
    const throng_node *node = throng_key_value(map, KEY_SWARM_AREA);
    if (!node) return THRONG_OK;
    uint32_t storey = crowd->storey;
    RETURN_IF_FAILED(throng_read_area(r, node, KEY_SWARM_AREA, &def->area, &storey));
    for (uint64_t key = 1; key < 1000 && storey == crowd->storey; key++)
        if (throng_area_contains(def->ground, throng_area_random_point(def->area, key)))
            return THRONG_OK;
    return throng_fail_on(r->err, node,
                          "the swarm's area has no ground to search; expected one that is partly "
                          "walkable, on the storey where the crowd starts");
}

static throng_status read_timing(throng_scene_reader *r, const throng_node *map,
                                 throng_quest_def *def) {
    double seconds = 4;
    uint64_t iterations = 20;
    RETURN_IF_FAILED(throng_key_number(map, KEY_SWARM_PERIOD, &seconds, r->err));
    RETURN_IF_FAILED(throng_key_whole(map, KEY_SWARM_ITERATIONS, &iterations, r->err));
    def->period = (uint64_t)fmax(round(seconds / r->scene->world.time_step), 1);
    def->iterations = (uint32_t)iterations;
    return throng_key_number(map, KEY_SWARM_PACE, &def->pace, r->err);
}

static throng_status refuse_other_guides(const throng_node *map, const throng_crowd *crowd,
                                         throng_error *err) {
    static const throng_key others[] = {KEY_ROUTE, KEY_TO,    KEY_NAVIGATION,
                                        KEY_GROUP, KEY_SEATS, KEY_DELAY};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        RETURN_IF_FAILED(throng_key_exclude(map, KEY_SWARM, others[i], err));
    if (crowd->rank == THRONG_PINNED)
        return throng_fail_on(err, throng_key_value(map, KEY_RANK),
                              "pinned people never move; expected no 'swarm', or another rank");
    if (crowd->then == THRONG_REPEAT)
        return throng_fail_on(err, throng_key_value(map, KEY_THEN),
                              "then is 'repeat', which needs a route; expected leave or stay with "
                              "a swarm");
    if (crowd->count <= THRONG_MAX_PARTICLES) return THRONG_OK;
    return throng_fail_on(err, map, "a swarm leads %u people; expected at most %d", crowd->count,
                          THRONG_MAX_PARTICLES);
}

throng_status throng_read_quest(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    const throng_node *keys;
    RETURN_IF_FAILED(throng_key_map(map, KEY_SWARM, &keys, r->err));
    if (!keys) return THRONG_OK;
    RETURN_IF_FAILED(refuse_other_guides(map, crowd, r->err));
    throng_quest_def *def = throng_arena_take(&r->scene->arena, 1, sizeof *def);
    if (!def) return throng_fail_memory(r->err);
    def->scale = def->pace = 1;
    def->leaves = throng_key_value(map, KEY_THEN) && crowd->then == THRONG_LEAVE;
    def->storey = crowd->storey;
    crowd->quest = def;
    RETURN_IF_FAILED(read_algorithm(r, throng_key_value(keys, KEY_SWARM_ALGORITHM), def));
    RETURN_IF_FAILED(read_area(r, keys, crowd, def));
    RETURN_IF_FAILED(read_timing(r, keys, def));
    return read_function(r, keys, def);
}

uint64_t throng_quest_digest(const throng_quest_def *def, uint64_t digest) {
    digest =
        THRONG_DIGEST(digest ^ throng_area_digest(def->area), def->offset.x, def->offset.y,
                      def->scale, def->pace, (double)def->period, def->iterations, def->leaves);
    for (const char *at = def->function; *at; at++) digest = throng_mix(digest ^ (uint8_t)*at);
    // Only what differs from the default counts, so that a new switch spoils no snapshot.
    throng_move_def usual;
    throng_move_def_init(&usual);
    for (uint32_t i = 0; i < def->algorithm.move_count; i++, digest = throng_mix(digest))
        for (const throng_switch *s = throng_switches; s->name; s++) {
            double value = throng_switch_get(s, &def->algorithm.moves[i]);
            if (value != throng_switch_get(s, &usual))
                digest += THRONG_DIGEST(0, (double)s->offset, value);
        }
    return digest;
}
