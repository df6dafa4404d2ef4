// Keeping out of the way of those whom the host places, as from a recording.
//
// Between two simulated people each takes half of any gap, which keeps bodies solid. Somebody who
// is placed takes no part in that, and may come from behind, where no model looks. So under every
// model the line that keeps a walker off such a person is ORCA's, with all of the change theirs.
#ifndef THRONG_KERNELS_DODGE_H
#define THRONG_KERNELS_DODGE_H

#include "kernels/fan.h"
#include "kernels/orca.h"

#define DODGE_HORIZON 0.7F // Seconds. A longer one would have people in a crush shove each other.
#define DODGE_MARGIN 0.03F // Metres.
#define DODGE_SPEED 2.0F   // Metres a second at which even the slowest get out of the way.

// `all` has a line for each neighbour after those of the walls. Returns whose `goal` is forbidden.
KERNEL mask dodge_the_placed(const throng_step *step, walkers *w, surroundings *around, lines *all,
                             vec goal) {
    mask dodges = no_lanes();
    if (!step->has_placed) return dodges;
    float dt = step->time_step;
    for (int32_t k = 0; k < around->count; k++) {
        other o = around->others[recall(around, k)];
        mask placed = o.there & is_placed(o.state);
        if (!any(placed)) continue;
        cone c;
        o.reach += DODGE_MARGIN;
        measure_cone(step, w, &o, dt > DODGE_HORIZON ? dt : DODGE_HORIZON, &c);
        line wary = orca_line(w, &o, &c), *own = &all->at[all->walls + k];
        own->normal = pick_vec(placed, wary.normal, own->normal);
        own->bound = pick(placed, wary.bound, own->bound);
        dodges |= placed & positive(shortfall(wary, goal));
    }
    // No walls have been sought beyond WALL_SIGHT.
    float hurry = DODGE_SPEED * dt > WALL_SIGHT ? WALL_SIGHT / dt : DODGE_SPEED;
    w->fastest = most(w->fastest, only(dodges, splat(hurry)));
    return dodges;
}

#endif
