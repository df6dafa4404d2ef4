// Keeps people out of walls.
#ifndef THRONG_KERNELS_WALLS_H
#define THRONG_KERNELS_WALLS_H

#include "kernels/solver.h"

#define EMERGING 0.5F // Metres a second at which somebody who starts in a wall leaves it.
// The part of its radius by which a body may brush into a wall, so that it can find its way into a
// gap of exactly its own width. Under pressure it may be twice that.
#define GIVE 0.015F

typedef struct wall_contact {
    vec away;   // Unit vector off the wall.
    floats gap; // Between the body and the wall.
} wall_contact;

// The nearest points of the walls, nearest first. Unused places have a gap of THRONG_WALL_REACH.
typedef struct near_walls {
    wall_contact at[MAX_WALL_LINES];
    int32_t count;
    ints first_entry;
} near_walls;

// Reads on in each lane's list. `*live` loses the lanes whose walls are now all beyond `reach`, and
// `*dips` gets those for which the distance along the border has a minimum on this wall.
KERNEL bool next_wall(const throng_wall_grid *grid, const walkers *w, floats reach, ints *cursor,
                      mask *live, wall_contact *contact, mask *dips) {
    ints entry = gather(grid->entries, *cursor);
    *live = *live & less(to_floats(entry >> THRONG_WALL_BITS), reach * (float)THRONG_WALL_STEPS);
    if (!any(*live)) return false;
    *cursor = pick_int(*live, *cursor + 1, *cursor);

    ints start[4], course[4], quad = (entry & THRONG_WALL_MASK) * 2;
    gather_quads(grid->walls, quad, start);
    gather_quads(grid->walls, quad + 1, course);
    vec from_start = times(offset_to(start, w->x, w->y), splat(-1));
    vec direction = {from_bits(course[0]), from_bits(course[1])};
    vec before = {from_bits(course[2]), from_bits(course[3])};
    floats along = dot(from_start, direction), length = from_bits(start[2]);
    vec offset = minus(from_start, times(direction, least(most(along, splat(0)), length)));
    floats distance = length_of(offset);
    contact->away =
        pick_vec(less(distance, splat(1e-3F)), left_of(direction), times(offset, 1.0F / distance));
    contact->gap = distance - (1 - GIVE) * w->radius;

    mask beside = less(along, length + 1e-3F) & less(splat(-1e-3F), cross(direction, from_start));
    mask at_start = less(splat(-1e-3F), dot(from_start, before));
    *dips = (positive(along) & beside) | without(at_start, positive(along));
    *dips = *dips & *live & less(distance, reach);
    return true;
}

// Finds the walls that leave a gap of less than `within`.
KERNEL void find_walls(const throng_step *step, walkers *w, floats within, near_walls *out) {
    const throng_wall_grid *grid = &step->walls;
    ints cursor = out->first_entry = gather(grid->cells, throng_wall_cell(grid, w->x, w->y));
    mask live = less_int(splat_int(0), cursor), dips;
    out->count = 0;
    if (!any(live)) return;

    for (int k = 0; k < MAX_WALL_LINES; k++)
        out->at[k] = (wall_contact){{splat(1), splat(0)}, splat(THRONG_WALL_REACH)};
    floats reach = least(w->radius + within, splat(THRONG_WALL_REACH));
    for (wall_contact found; next_wall(grid, w, reach, &cursor, &live, &found, &dips);) {
        if (!any(dips)) continue;
        found.gap = pick(dips, found.gap, splat(THRONG_WALL_REACH));
        UNROLLED for (int k = 0; k < MAX_WALL_LINES; k++) {
            wall_contact held = out->at[k];
            mask nearer = less(found.gap, held.gap);
            out->at[k] =
                (wall_contact){pick_vec(nearer, found.away, held.away), least(found.gap, held.gap)};
            found =
                (wall_contact){pick_vec(nearer, held.away, found.away), most(found.gap, held.gap)};
        }
    }
    while (out->count < MAX_WALL_LINES &&
           any(less(out->at[out->count].gap, splat(THRONG_WALL_REACH))))
        out->count++;
    w->at_wall =
        less(out->at[0].gap, splat(0.3F)) & less(dot(out->at[0].away, w->wish), splat(-0.3F));
}

// Starts the lines with the walls: nobody may reach one in less than `seconds`.
KERNEL void limit_by_walls(const throng_step *step, const near_walls *walls, float seconds,
                           lines *out) {
    for (int32_t k = 0; k < walls->count; k++) {
        floats gap = walls->at[k].gap;
        floats bound = pick(negative(gap), least(gap * (-1 / step->time_step), splat(EMERGING)),
                            gap * (-1 / seconds));
        out->at[k] = (line){walls->at[k].away,
                            pick(less(gap, splat(THRONG_WALL_REACH)), bound, splat(NO_BOUND))};
    }
    out->count = out->walls = walls->count;
}

// The lines heed only a few walls. This checks the stride against all, and shortens it if need be.
KERNEL vec stop_at_walls(const throng_step *step, const walkers *w, const near_walls *walls,
                         vec velocity) {
    if (!walls->count) return velocity;
    vec stride = times(velocity, splat(step->time_step));
    floats length = length_of(stride), part = splat(1);
    mask live = less(walls->at[0].gap, length), dips;
    if (!any(live)) return velocity;
    ints cursor = walls->first_entry;
    for (wall_contact found;
         next_wall(&step->walls, w, w->radius + length, &cursor, &live, &found, &dips);) {
        floats inwards = -dot(stride, found.away);
        floats room = most(found.gap + GIVE * w->radius, splat(0));
        mask too_far = live & less(room + 1e-5F, inwards);
        part = pick(too_far, least(part, room / most(inwards, splat(TINY))), part);
    }
    return times(velocity, part);
}

#endif
