// A lattice that stands for a crowd. It follows lattice.h.
//
// The fluid drives itself, as people do. It has pressure only where there are enough of them to
// press on each other, and never less than none, since people push but do not pull.
#ifndef THRONG_KERNELS_LATTICE_CROWD_H
#define THRONG_KERNELS_LATTICE_CROWD_H

#define CROWDING_MEMORY 0.5F // The part of the last count that stays in the next.
#define LEAST_VENT 0.01F     // Of an empty cell's, so that a shut-in crowd's pressure has a limit.
#define MOST_EXCESS 1.0F     // Any more would blow the lattice up when a barrier opens.
#define CREEP 0.25F          // Of their speed, at which people edge on where they are just packed.

// Blurs the count of heads over the cells that each can reach.
MIND_KERNEL(lattice_count) {
    const throng_lattice_shape s = shape_of(call);
    GLOBAL const int32_t *heads =
        MIND_BUFFER(const int32_t, THRONG_LATTICE_HEADS) + throng_lattice_margin(s.pitch);
    GLOBAL float *crowding = MIND_BUFFER(float, THRONG_LATTICE_CROWDING);
    FOR_LANES(first) {
        ints links = load_ints(MIND_BUFFER(const int32_t, THRONG_LATTICE_LINKS) + first);
        floats sum = 4.0F * to_floats(load_ints(heads + first)), weights = splat(4);
        UNROLLED for (int d = 0; d < 8; d++) {
            int32_t next = (int32_t)first + throng_lattice_dx(d) + throng_lattice_dy(d) * s.pitch;
            floats weight = pick(has(links, 1 << d), splat(0), splat(d < 4 ? 2 : 1));
            sum += weight * to_floats(load_ints(heads + next));
            weights += weight;
        }
        // Without a floor, an empty cell's would fade into denormals, which are slow.
        floats now = most(sum / weights * s.head_weight, splat(1e-3F));
        store_floats(crowding + first,
                     now + (load_floats(crowding + first) - now) * CROWDING_MEMORY);
    }
}

// Takes the velocity in cells a step. Fluid clings to walls, which people with `room` do not. The
// clamps turn even a NaN into a number.
KERNEL ints current_of(const throng_lattice_shape *s, vec velocity, ints drive, floats room) {
    vec way = unpack(drive & ~THRONG_CURRENT_FLAGS, THRONG_UNIT_LENGTH);
    floats wanted = clamp(CREEP + 1.2F * room, 0, 1) * s->speed;
    velocity = plus(velocity, times(way, most(wanted - dot(velocity, way), splat(0))));
    velocity = (vec){clamp(velocity.x, -s->top_speed, s->top_speed),
                     clamp(velocity.y, -s->top_speed, s->top_speed)};
    ints flags = drive & THRONG_CURRENT_FLAGS;
    return pick_int(has(drive, THRONG_CURRENT_OPEN),
                    and_or(pack(velocity, s->speed_units), ~THRONG_CURRENT_FLAGS, flags),
                    splat_int(0));
}

// The second word is not 0 on a tick's last step, which writes the current.
MIND_KERNEL(lattice_carry) {
    const throng_lattice_shape s = shape_of(call);
    GLOBAL int32_t *current = MIND_BUFFER(int32_t, THRONG_LATTICE_CURRENT);
    FOR_LANES(first) {
        cell_run cells = cells_at(call, first);
        if (cells.block & THRONG_LATTICE_SOLID) {
            if (call->words.at[1]) store_ints(current + first, splat_int(0));
            continue;
        }
        fluid here;
        take_fluid(&s, &cells, &here);
        watch_for_runaway(call, &here);
        ints drive = load_ints(MIND_BUFFER(const int32_t, THRONG_LATTICE_DRIVE) + first);
        vec wanted =
            times(unpack(drive & ~THRONG_CURRENT_FLAGS, THRONG_UNIT_LENGTH), splat(s.speed));
        vec velocity = velocity_under(&here, times(minus(wanted, here.momentum), splat(s.pull)));
        // A liquid would shoot through a gap. People cannot, so a gap holds back all behind it.
        velocity = times(velocity, s.top_speed / most(length_of(velocity), splat(s.top_speed)));
        collide_fluid(&s, &here, times(minus(velocity, here.momentum), splat(2)));

        floats over = load_floats(MIND_BUFFER(const float, THRONG_LATTICE_CROWDING) + first) - 1.0F;
        floats kept = most(1.0F - s.vent * most(-over, splat(LEAST_VENT)), splat(0));
        floats excess = least(most(here.excess, splat(0)) * kept + s.swell * clamp(over, 0, 1),
                              splat(MOST_EXCESS));
        mask is_outlet = has(drive, THRONG_CURRENT_OUTLET);
        add_mass(&here, has(drive, THRONG_CURRENT_OPEN),
                 pick(is_outlet, splat(0), excess) - here.excess);
        put_fluid(&s, &cells, here.f);
        if (call->words.at[1])
            store_ints(current + first,
                       current_of(&s, velocity, drive, pick(is_outlet, splat(1), -over)));
    }
}

#endif
