// The stages of a tick, for one row, group or link at a time. step.c loops over them on the host,
// and src/kernels/program.h gives each a thread on a GPU. Unless its comment says otherwise, a
// stage gives the same result in any order.
#ifndef THRONG_WORLD_STAGES_H
#define THRONG_WORLD_STAGES_H

#include "world/state.h"

// ---- rows.c ----

// Goes through the living rows below `end` that are within `reach` units of `at` along both axes.
typedef struct throng_nearby {
    uint32_t row; // The latest.
    throng_bounds box;
    uint32_t next, last, band, end_band, end;
    uint32_t lane, lanes; // It takes one row in `lanes`, so that threads can share the work.
} throng_nearby;

PORTABLE throng_nearby throng_rows_near(const throng_world *world, throng_spot at, double reach,
                                        uint32_t end);
PORTABLE bool throng_next_near(const throng_world *world, throng_nearby *nearby);

// Before steering, where it needs them: copies a person's nature to where others can read it.
PORTABLE void throng_show_nature(throng_world *world, uint32_t row);

// THRONG_NONE if there is no room.
PORTABLE uint32_t throng_new_row(throng_world *world);
// Puts somebody far from where they were, in a new row, and returns that, or THRONG_NONE.
PORTABLE uint32_t throng_move_row(throng_world *world, uint32_t row, throng_spot to);

// ---- obey.c ----

typedef enum throng_command_kind {
    THRONG_COMMAND_ADD,    // Every field; `number` is one more than their route's slot, or 0.
    THRONG_COMMAND_REMOVE, //
    THRONG_COMMAND_GOAL,   // `at` and `then`.
    THRONG_COMMAND_ROUTE,  // `number` and `then`; `serial` is the stop to start from.
    THRONG_COMMAND_FORGET, // The route by which they arrived.
    THRONG_COMMAND_SPEED,  // `speed`.
    THRONG_COMMAND_RANK,   // `rank`.
    THRONG_COMMAND_WAIT,   // `number` ticks.
    THRONG_COMMAND_DRIVE,  // `word` is a velocity; or the flow carries them, if `number` is 1.
    THRONG_COMMAND_ASIDE,  // To `at`.
    THRONG_COMMAND_LEAD,   // Group `number`, with its `radius`, and a wheelchair as for adding.
    THRONG_COMMAND_JOIN,   // Group `number`, after its leader; or none, for 0.
    THRONG_COMMAND_VEER,   // `word` veer units to the left of their way, until its next corner.
    THRONG_COMMAND_NATURE, // `word`. Only a GPU needs telling.
    THRONG_COMMAND_PLACE,  // `at`; `word` is a heading, or 0 for the way that they move.
} throng_command_kind;

#define THRONG_IN_WHEELCHAIR (1 << 24)

// A change to one person, already checked.
typedef struct throng_command {
    uint32_t slot;
    uint8_t kind;
    uint8_t round; // A GPU obeys all those of one round at once.
    uint8_t then, rank;
    throng_spot at;
    uint32_t number, serial;
    int32_t word; // When adding, their heading and THRONG_IN_WHEELCHAIR.
    uint16_t radius, speed;
} throng_command;

static inline void throng_define_group(GLOBAL throng_group *group, uint32_t leader,
                                       const throng_command *lead) {
    group->leader = leader;
    group->radius = lead->radius;
    group->wheelchair = lead->word & THRONG_IN_WHEELCHAIR;
}

// The person's slot must know their row, or there must be a row to spare if they are new.
PORTABLE void throng_obey(throng_world *world, throng_command command);
// Has somebody who is under way find their way again before they next move.
PORTABLE void throng_replan_row(throng_world *world, uint32_t row);

// ---- stops.c, follow.c ----

// Finds a way for somebody who is THRONG_UNPLANNED.
PORTABLE void throng_plan_row(throng_world *world, throng_searcher *searcher, uint32_t row);

typedef enum throng_errand {
    THRONG_NO_ERRAND,
    THRONG_ERRAND_STOP, // They have reached one.
    THRONG_ERRAND_WAY,  // They need a new one.
    THRONG_ERRAND_RESUME,
} throng_errand;

#define THRONG_BLOCKED 0x80000000U // Marks a row in the news whose goal may be taken.

// Steering lists chores. These three then see to each in turn, in the body as it has moved. Only an
// errand may need a search.
PORTABLE throng_errand throng_review_chore(throng_world *world, throng_chore *chore);
PORTABLE void throng_run_errand(throng_world *world, throng_searcher *searcher, uint32_t row,
                                throng_errand errand);
// True if their goal may be taken.
PORTABLE bool throng_note_blocker(throng_world *world, throng_chore chore);
// Whether it is. All are judged, once every chore is done, before any settles.
PORTABLE bool throng_judge_row(throng_world *world, uint32_t row);
PORTABLE void throng_settle_row(throng_world *world, throng_searcher *searcher, uint32_t row);

// The speed that suits the sheet at `y`, in speed units.
PORTABLE int32_t throng_free_pace(const throng_world *world, GLOBAL const throng_plan *plan,
                                  int32_t y);

// Whether somebody with news has a status that the host is told of. It clears their news.
static inline bool throng_take_news(GLOBAL throng_self *self, GLOBAL const throng_body *body) {
    if (!(self->tag & THRONG_NEWS)) return false;
    self->tag &= ~THRONG_NEWS;
    return throng_status_of(body) >= THRONG_ARRIVED;
}

// ---- census.c, groups.c, turns.c ----

// First every row is counted, then everything is totalled, and then every row is given its turn.
// Totalling leaves the counts at zero for the next tick.
PORTABLE void throng_count_row(throng_world *world, uint32_t row);
PORTABLE void throng_count_traffic(throng_world *world, uint32_t row);
PORTABLE void throng_total_queue(throng_world *world, uint32_t queue);
PORTABLE void throng_total_gate(throng_world *world, uint32_t gate);
PORTABLE void throng_total_traffic(throng_world *world, uint32_t link);
PORTABLE void throng_keep_group(throng_world *world, uint32_t index);
PORTABLE void throng_give_turn(throng_world *world, uint32_t row);

// ---- guide.c ----

// In a world with guides, steering reads the spare aims, which this fills in after the census.
PORTABLE void throng_guide_row(throng_world *world, uint32_t row);

// ---- carried.c ----

// Adds somebody to the count of their cell of the flow.
PORTABLE void throng_count_head(const throng_world *world, uint32_t row, GLOBAL uint32_t *heads);
// The chore of somebody whom the flow carries: they may have reached an outlet, or have none.
PORTABLE void throng_review_carried(throng_world *world, uint32_t row);

// ---- seams.c, rides.c ----

// Adds a row that stands for somebody at another spot for one step, and returns its body, or NULL.
PORTABLE GLOBAL throng_body *throng_add_image(throng_world *world, uint32_t row, throng_spot at);

#define THRONG_SEAM_SIGHT 2.0 // Metres from a seam within which a person has an image,
#define THRONG_SEAM_SIDE 1.2  // and beyond its ends.

// Units from the entry of a flight's gate, along both axes, beyond which the next two do nothing.
static inline int32_t throng_seam_reach(GLOBAL const throng_gate *gate) {
    const float more = (float)(THRONG_SEAM_SIGHT + THRONG_SEAM_SIDE + 0.5);
    return (int32_t)((gate->width / 2 + more) * THRONG_METRE);
}
PORTABLE void throng_mirror_if_near(throng_world *world, uint32_t gate, uint32_t row);
PORTABLE bool throng_has_crossed(const throng_world *world, uint32_t gate, uint32_t row);
// By the lowest gate that they have crossed.
PORTABLE void throng_cross_seam(throng_world *world, uint32_t gate, uint32_t row);
PORTABLE void throng_mirror_rider(throng_world *world, uint32_t row);

// What a service has to deal with on this tick. No other service changes it.
typedef struct throng_custom {
    uint32_t riders;
    uint32_t due;      // The row of one who is to get out, or THRONG_NONE.
    uint32_t first[2]; // In the queue at each end, likewise.
} throng_custom;

// A service is named by its first gate.
PORTABLE throng_nearby throng_riders_of(const throng_world *world, uint32_t gate);
PORTABLE throng_custom throng_find_custom(throng_world *world, uint32_t gate);
// One at a time, in rising order: they compete for room to land people.
PORTABLE void throng_run_service(throng_world *world, uint32_t gate, throng_custom custom);

// Metres from a service at which people wait for it.
PORTABLE double throng_queue_distance(GLOBAL const throng_link_def *link);

typedef struct throng_location {
    double x, y, z;
    uint32_t storey;
} throng_location;

PORTABLE throng_location throng_ride_location(const throng_place *place,
                                              GLOBAL const throng_ride *ride, uint32_t tick);

#endif
