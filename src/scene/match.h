// A scene's spectators: who they are and what its events tell them, and their engine in a run.
#ifndef THRONG_SCENE_MATCH_H
#define THRONG_SCENE_MATCH_H

#include <throng/spectators.h>

#include "base/codec.h"

typedef enum throng_match_call_kind {
    THRONG_MATCH_SET,
    THRONG_MATCH_TELL,
    THRONG_MATCH_START_WAVE,
} throng_match_call_kind;

// One call to the engine.
typedef struct throng_match_call {
    uint64_t tick;  // It is made once this many have run.
    uint32_t order; // In the file.
    throng_match_call_kind kind;
    throng_team team;
    uint32_t variable;
    double amount; // A value, a strength or a count.
    throng_point near;
} throng_match_call;

// Zeroed, there are no spectators.
typedef struct throng_match {
    throng_fuzzy *rules;
    throng_spectator_seat *seats;
    uint32_t *numbers;        // For each serial, one more than its index in `seats`, or 0.
    throng_match_call *calls; // In order.
    throng_point centre;      // Of the pitch, from which seats are measured.
    uint32_t count, call_count;
    uint32_t actions[THRONG_SPECTATOR_WAVE + 1]; // As the scene's controller numbers them.
} throng_match;

typedef struct throng_match_run {
    throng_spectators *engine; // NULL if there are no spectators.
    throng_spectator *now;     // As of the latest throng_match_look.
    uint32_t calls_made;
} throng_match_run;

struct throng_run;

void throng_match_clear(throng_match *match);
// Leaves `digest` as it is if there are no spectators.
uint64_t throng_match_digest(const throng_match *match, uint64_t digest);

// Each of these does nothing in a run with no spectators. This one follows the making of the world.
throng_status throng_match_start(struct throng_run *run, const throng_world_def *world,
                                 throng_error *err);
void throng_match_end(throng_match_run *match);
// Follows a tick of the world.
throng_status throng_match_step(struct throng_run *run, throng_error *err);
// False if the device has failed.
bool throng_match_look(const struct throng_run *run);
// What somebody was doing at the latest look. False if they are no spectator.
bool throng_match_action(const struct throng_run *run, uint32_t serial, uint32_t *action);
uint64_t throng_match_hash(const struct throng_run *run);

bool throng_match_save(throng_codec *c, const struct throng_run *run);
// In place of throng_match_start.
throng_status throng_match_load(throng_codec *c, struct throng_run *run,
                                const throng_world_def *world, throng_error *err);

#endif
