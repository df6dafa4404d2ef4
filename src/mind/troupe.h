// The inside of a troupe.
#ifndef THRONG_MIND_TROUPE_H
#define THRONG_MIND_TROUPE_H

#include <string.h>

#include "base/codec.h"
#include "mind/machine.h"
#include "place/spot.h"

// The first words of what is kept for each slot. The machine's own follow.
typedef struct throng_mind {
    uint32_t states; // As in an actor.
    uint32_t generation;
    uint32_t machine; // One more than its index, or 0.
    // The orders that they have been given.
    uint32_t going; // A THRONG_GO, but never nowhere; plus THRONG_HALTED.
    uint32_t speed; // One more than its number of speed units, or 0 for their own.
} throng_mind;

// Marks the row of somebody whose orders may change although their states do not.
#define THRONG_RESTLESS 0x80000000U
#define THRONG_HALTED 0x100U
#define THRONG_GOING_UNKNOWN 0xffU // On a journey of their last machine.

// What they were doing before a state gave them other orders.
typedef struct throng_own_plan {
    throng_route_id route; // Its slot is one more, or 0 for none.
    throng_spot goal;
    uint32_t has_goal, stop, then, speed;
} throng_own_plan;

typedef struct throng_map_name {
    throng_name name;
    uint32_t label_count; // 0 for a map of numbers.
} throng_map_name;

struct throng_troupe {
    throng_world *world;
    throng_allocator allocator;
    const throng_machine *machines[THRONG_MAX_MACHINES];
    throng_minds *inferences[THRONG_MAX_MACHINES]; // For those with rules.
    throng_route_id (*routes)[THRONG_MAX_JOURNEYS];
    throng_map_name *map_names;
    uint32_t machine_count, map_count;
    uint32_t signal_count, paint_count, cell_count; // Cells.
    uint32_t capacity, stride;                      // Minds, and the words in each.
    uint64_t digest;                                // Of the machines, maps and destinations.
    bool counts_near, senses_speed;
    int32_t reach;        // Units within which one actor can affect another.
    uint32_t ghost_count; // In a shared world, the actors of other parts. They follow the beat's.

    throng_board board;
    throng_machine_table *tables; // The board's, like the next.
    throng_grid *grids;
    throng_own_plan *own_plans;
    uint32_t *rows;               // In the world, of each actor.
    struct throng_engine *engine; // NULL on the CPU.
};

static inline throng_mind *throng_mind_at(const throng_troupe *troupe, uint32_t slot) {
    return (throng_mind *)(troupe->board.minds + (size_t)slot * troupe->stride);
}

static inline throng_mind *throng_actor_mind(const throng_troupe *troupe,
                                             const throng_actor *actor) {
    return (throng_mind *)(troupe->board.minds + actor->mind);
}

// NULL for a stale id, or somebody with no machine.
const throng_mind *throng_mind_of(const throng_troupe *troupe, throng_person_id id);
// Goes through everybody with a machine, from a `*slot` of 0, and ends with NULL.
const throng_mind *throng_next_mind(const throng_troupe *troupe, uint32_t *slot, uint32_t *serial);

// Held to THRONG_MAX_MAP_NUMBER. NaN gives 0.
static inline int32_t throng_thousandths(double number) {
    if (isnan(number)) return 0;
    return throng_round(throng_clamp(number, -THRONG_MAX_MAP_NUMBER, THRONG_MAX_MAP_NUMBER) * 1000);
}

// ---- troupe.c ----

// A troupe with no routes yet. Destroy `*out` even if this fails. `*own` gets the whole def.
throng_status throng_troupe_prepare(const throng_troupe_def *def, throng_troupe_def *own,
                                    throng_troupe **out, throng_error *err);

// Has a machine infer by `rules`, whose variables must be those of its own, in the same order.
throng_status throng_troupe_use_rules(throng_troupe *troupe, uint32_t index,
                                      const throng_fuzzy *rules, throng_error *err);
// ---- troupe_save.c ----

// For somebody who moves between the parts of a shared world: their mind, or that they have none.
void throng_mind_pack(throng_codec *c, const throng_troupe *troupe, uint32_t slot);
// Gives it to whoever has the slot now. False if it is damaged.
bool throng_mind_unpack(throng_codec *c, throng_troupe *troupe, uint32_t slot);

// ---- world_map.c ----

throng_map throng_map_in(const throng_troupe_def *def, uint32_t index);
throng_status throng_check_map(const throng_map *map, const throng_place *place, throng_error *err);
// Checks the def's maps, and makes the grids, cells and names.
throng_status throng_lay_maps(throng_troupe *troupe, const throng_troupe_def *def,
                              throng_error *err);

// ---- troupe_links.c ----

throng_destination throng_destination_in(const throng_troupe_def *def, uint32_t index);
// Finds each of a machine's mentions, but for actions, among the def's maps and destinations.
throng_status throng_link_machine(const throng_machine *machine, const throng_troupe_def *def,
                                  int32_t *links, throng_error *err);
throng_status throng_add_journeys(throng_troupe *troupe, const throng_troupe_def *def,
                                  throng_error *err);

// ---- troupe_step.c, troupe_orders.c: the parts of a step ----

#define THRONG_INFERENCE_BATCH 512
// The buckets along a side, as a power of two, for this many actors.
int32_t throng_bucket_bits(uint32_t count);
// Makes the board ready for the kernels. False if the world's device has failed.
bool throng_gather_actors(throng_troupe *troupe);
throng_status throng_run_actors(throng_troupe *troupe, throng_error *err);
throng_status throng_direct_actors(throng_troupe *troupe, throng_error *err);
throng_status throng_give_orders(throng_troupe *troupe, throng_error *err);

// ---- troupe_device.c ----

throng_status throng_troupe_open_device(throng_troupe *troupe, throng_error *err);
// Brings the board's paint up to date, if it is on a device.
throng_status throng_troupe_fetch_paint(throng_troupe *troupe, throng_error *err);
throng_status throng_run_on_device(throng_troupe *troupe, throng_error *err);

#endif
