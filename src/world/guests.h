// Other parts' people in a shared world. They take the slots above its room, and no id names them.
//
//   A ghost is what steering sees of somebody. It is an image, so it stands still for one tick.
//   A visitor is a whole copy of somebody by a lift, turnstile or ladder. Every part runs every
//   service over the same people, and keeps what became of its own.
#ifndef THRONG_WORLD_GUESTS_H
#define THRONG_WORLD_GUESTS_H

#include "world/snapshot.h"

typedef struct throng_ghost {
    int32_t x, y, velocity, state; // As in a body, but with no alignment to pad out.
    uint32_t serial;
    int32_t nature;
    throng_spot point; // These three are what throng_judge_row reads of a plan.
    uint16_t seen;
    uint8_t phase;
    bool pinned;
} throng_ghost;

static inline throng_spot throng_flat_spot_of(const throng_place *place, const throng_body *body) {
    bool is_flat = place->storey_count == 1 && !place->link_count;
    return is_flat ? throng_spot_of(body) : throng_flatten(place, throng_spot_of(body));
}

// Makes the host's rows and plans those of now, with room for `more` rows.
throng_status throng_open_rows(throng_world *world, uint32_t more, throng_error *err);
throng_record throng_record_of(const throng_world *world, uint32_t row);
// Gives them a row and the slot in their tag, and nothing else.
void throng_append_record(throng_world *world, const throng_record *record);

// Units from somebody within which others can change their step.
int32_t throng_ghost_reach(const throng_world *world);
throng_ghost throng_ghost_of(const throng_world *world, uint32_t row);
throng_status throng_add_ghosts(throng_world *world, const throng_ghost *ghosts, uint32_t count,
                                throng_error *err);

// These do nothing in a world that is not shared.
throng_status throng_invite_visitors(throng_world *world, throng_error *err);
throng_status throng_dismiss_visitors(throng_world *world, throng_error *err);

#endif
