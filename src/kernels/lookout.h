// A fan of rays about a person's wish, each as wide as their body. `elastic` and `vision` take the
// one that brings them nearest to where they are going.
#ifndef THRONG_KERNELS_LOOKOUT_H
#define THRONG_KERNELS_LOOKOUT_H

#include "kernels/collide.h"
#include "kernels/sense.h"
#include "kernels/walls.h"

#define ELBOW_ROOM 0.15F // Metres by which somebody far off seems wider.
#define SLIMMING 0.9F    // Of a ray against walls, so that one along a wall or a jamb is free.

// The first ray is the wish. The others go to the right and the left by turns, and ties fall to the
// earlier, so people keep right.
typedef struct lookout {
    vec way[THRONG_MAX_RAYS];
    floats free[THRONG_MAX_RAYS]; // Metres.
    floats sight;
} lookout;

KERNEL void spread_rays(const throng_step *step, const walkers *w, lookout *out) {
    const throng_tuning *t = &step->tuning;
    out->sight = least(w->left, splat((float)step->range * (1 / THRONG_LENGTH_UNITS)));
    for (int32_t i = 0; i < t->rays; i++) {
        vec before = i < 3 ? w->wish : out->way[i - 2];
        floats sine = splat(i % 2 ? -t->ray_sine : t->ray_sine);
        out->way[i] =
            i ? plus(times(before, splat(t->ray_cosine)), times(left_of(before), sine)) : before;
        out->free[i] = out->sight;
    }
}

// With `foresight`, people are met where they will be if they keep going.
KERNEL void cast_at_people(const throng_step *step, const walkers *w, surroundings *around,
                           bool foresight, lookout *out) {
    floats slowness = splat(foresight ? 1 : 0) / most(w->speed, splat(0.1F));
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const other *o = &around->others[at];
        const sensed *s = &around->senses[at];
        // Part of a body may be in view though its centre is not.
        floats edge = step->tuning.view_cosine - 0.5F * o->reach / (s->gap + o->reach);
        mask seen = o->there & less(edge, dot(s->towards, w->wish));
        if (!any(seen)) continue;
        floats reach = o->reach + clamp(0.3F * s->gap, 0, ELBOW_ROOM);
        vec drift = times(o->velocity, slowness);
        for (int32_t i = 0; i < step->tuning.rays; i++) {
            floats free = time_to_touch(o->offset, minus(out->way[i], drift), reach);
            out->free[i] = pick(seen, least(out->free[i], free), out->free[i]);
        }
    }
}

// Walls beyond their aim do not count, since they turn or stop there.
KERNEL void cast_at_wall(const throng_step *step, const walkers *w, const wall_reader *r,
                         floats within, lookout *out) {
    ints start[4], onward[4];
    gather_quads(r->grid->walls, r->index * 2, start);
    gather_quads(r->grid->walls, r->index * 2 + 1, onward);
    vec corner = offset_to(start, w->x, w->y);
    vec direction = {from_bits(onward[0]), from_bits(onward[1])};
    floats radius = SLIMMING * w->radius, height = cross(corner, direction);
    mask near = r->live & less(magnitude(height), within + radius);
    if (!any(near)) return;
    for (int32_t i = 0; i < step->tuning.rays; i++) {
        floats nearing = cross(out->way[i], direction);
        floats to_face = most(height - radius, splat(0)) / most(nearing, splat(1e-4F));
        floats along = dot(minus(times(out->way[i], to_face), corner), direction);
        mask on_face = positive(height) & positive(nearing) & positive(along) &
                       less(along, from_bits(start[2]));
        floats free =
            least(pick(on_face, to_face, splat(FAR)), time_to_touch(corner, out->way[i], radius));
        out->free[i] = pick(near & less(free, within), least(out->free[i], free), out->free[i]);
    }
}

KERNEL void cast_at_walls(const throng_step *step, const walkers *w, lookout *out) {
    floats within = least(least(out->sight, w->far - w->radius), THRONG_WALL_REACH - w->radius);
    for (int i = 0; i < 2; i++) {
        wall_reader r;
        if (!start_reading(&r, i ? &step->obstacles : &step->walls, w)) continue;
        while (next_entry(&r, within + w->radius)) cast_at_wall(step, w, &r, within, out);
    }
}

// The direction in which they can get nearest to the point at the limit of sight along their wish
// (Moussaid, Helbing and Theraulaz 2011).
KERNEL vec clearest_way(const throng_step *step, const walkers *w, surroundings *around,
                        bool foresight) {
    if (step->tuning.rays == 1) return w->wish;
    lookout view;
    spread_rays(step, w, &view);
    cast_at_people(step, w, around, foresight, &view);
    cast_at_walls(step, w, &view);
    vec best = w->wish;
    floats best_gain = splat(0);
    for (int32_t i = 0; i < step->tuning.rays; i++) {
        floats ahead = view.sight * dot(view.way[i], w->wish);
        floats walked = least(view.free[i], most(ahead, splat(0)));
        floats gain = walked * (2.0F * ahead - walked); // Off the squared distance.
        best = pick_vec(less(best_gain + 1e-4F, gain), view.way[i], best);
        best_gain = most(best_gain, gain);
    }
    return best;
}

#endif
