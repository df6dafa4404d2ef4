// A D2Q9 lattice with two relaxation times, a cell to a lane. It follows mind/lanes.h.
//
// There is one copy of the populations. An even step collides them and puts each back in the place
// of its opposite. An odd step takes them from the neighbours, collides them and puts them in the
// neighbours. Either way a cell writes just the nine words that it has read, so cells may go in any
// order, and a population that meets a wall turns round by staying where it is.
#ifndef THRONG_KERNELS_LATTICE_H
#define THRONG_KERNELS_LATTICE_H

#ifndef THRONG_ON_DEVICE
#include <stdatomic.h>
#endif

#include "kernels/lattice_layout.h"

#define lattice_weight(d) ((d) < 4 ? 1.0F / 9 : (d) < 8 ? 1.0F / 36 : 4.0F / 9)

// The cells in the lanes.
typedef struct cell_run {
    GLOBAL int32_t *populations;
    GLOBAL const int32_t *links;
    int32_t first;
    int32_t block; // Its word.
    bool odd;
} cell_run;

typedef struct fluid {
    floats f[9];
    floats excess; // Of the density over 1, which is three times the pressure.
    vec momentum;
} fluid;

KERNEL cell_run cells_at(const throng_mind_call *call, uint32_t first) {
    cell_run cells;
    cells.populations = MIND_BUFFER(int32_t, THRONG_LATTICE_POPULATIONS);
    cells.links = MIND_BUFFER(const int32_t, THRONG_LATTICE_LINKS) + first;
    cells.first = (int32_t)first;
    cells.block = MIND_BUFFER(const int32_t, THRONG_LATTICE_BLOCKS)[first / THRONG_LATTICE_BLOCK];
    cells.odd = call->words.at[0] & 1;
    return cells;
}

// Where the first lane puts what leaves in direction d, and finds what comes from there, if no lane
// has a wall or an edge that way.
KERNEL int32_t plain_place(const throng_lattice_shape *s, const cell_run *cells, int d) {
    int32_t next = d * s->plane + throng_lattice_dx(d) + throng_lattice_dy(d) * s->pitch;
    return cells->first + (cells->odd ? next : (d ^ 1) * s->plane);
}

KERNEL ints odd_places(const throng_lattice_shape *s, const cell_run *cells, int d) {
    const int32_t dx = throng_lattice_dx(d), dy = throng_lattice_dy(d);
    ints links = load_ints(cells->links), edges = links >> THRONG_LATTICE_EDGE_SHIFT;
    ints next = lane_numbers() + plain_place(s, cells, d);
    next = pick_int(has(edges, dx > 0 ? 1 : 2), next - dx * s->width, next);
    next = pick_int(has(edges, dy > 0 ? 4 : 8), next - dy * s->height * s->pitch, next);
    return pick_int(has(links, 1 << d), lane_numbers() + (cells->first + (d ^ 1) * s->plane), next);
}

KERNEL void take_fluid(const throng_lattice_shape *s, const cell_run *cells, fluid *out) {
    floats *f = out->f;
    UNROLLED for (int d = 0; d < 8; d++) f[d ^ 1] =
        from_bits(cells->odd && cells->block >> d & 1
                      ? gather(cells->populations, odd_places(s, cells, d))
                      : load_ints(cells->populations + plain_place(s, cells, d)));
    f[8] = from_bits(load_ints(cells->populations + (8 * s->plane + cells->first)));
    out->excess = f[8] + ((f[0] + f[1]) + (f[2] + f[3])) + ((f[4] + f[5]) + (f[6] + f[7]));
    out->momentum = (vec){(f[0] - f[1]) + ((f[4] - f[5]) - (f[6] - f[7])),
                          (f[2] - f[3]) + ((f[4] - f[5]) + (f[6] - f[7]))};
}

KERNEL void scatter_ints(GLOBAL int32_t *table, ints places, ints values) {
#if LANES == 1
    table[places] = values;
#else
    int32_t at[LANES], each[LANES];
    store_ints(at, places);
    store_ints(each, values);
    for (int i = 0; i < LANES; i++) table[at[i]] = each[i];
#endif
}

KERNEL void put_fluid(const throng_lattice_shape *s, const cell_run *cells, const floats f[9]) {
    UNROLLED for (int d = 0; d < 8; d++) {
        if (cells->odd && cells->block >> d & 1)
            scatter_ints(cells->populations, odd_places(s, cells, d), to_bits(f[d]));
        else store_ints(cells->populations + plain_place(s, cells, d), to_bits(f[d]));
    }
    store_ints(cells->populations + (8 * s->plane + cells->first), to_bits(f[8]));
}

// Its product with direction d, which is even.
KERNEL floats along_link(vec a, int d) {
    return d == 0 ? a.x : d == 2 ? a.y : d == 4 ? a.x + a.y : a.y - a.x;
}

KERNEL vec velocity_under(const fluid *in, vec force) {
    return plus(in->momentum, times(force, splat(0.5F)));
}

// The equilibrium is that of an incompressible fluid, which needs no division. What rests takes up
// all that the others gain, so mass is kept to rounding.
KERNEL void collide_fluid(const throng_lattice_shape *s, fluid *in, vec force) {
    vec velocity = velocity_under(in, force);
    vec drift = plus(times(in->momentum, splat(s->odd_rate)), force);
    floats still = in->excess - 1.5F * dot(velocity, velocity), *f = in->f;
    UNROLLED for (int d = 0; d < 8; d += 2) {
        floats speed = along_link(velocity, d);
        floats even = (still + 4.5F * speed * speed) * (lattice_weight(d) * s->even_rate) -
                      (f[d] + f[d + 1]) * (0.5F * s->even_rate);
        floats odd = along_link(drift, d) * (3 * lattice_weight(d)) -
                     (f[d] - f[d + 1]) * (0.5F * s->odd_rate);
        f[d] += even + odd;
        f[d + 1] += even - odd;
        f[8] -= even + even;
    }
}

KERNEL void add_mass(fluid *to, mask which, floats mass) {
    UNROLLED for (int d = 0; d < 9; d++) to->f[d] =
        pick(which, to->f[d] + mass * lattice_weight(d), to->f[d]);
}

// The test is negated, so that NaN fails it too.
KERNEL void watch_for_runaway(const throng_mind_call *call, const fluid *in) {
    mask sound = less(dot(in->momentum, in->momentum), splat(THRONG_LATTICE_RUNAWAY));
    if (lane_bits(sound) == (1U << LANES) - 1) return;
#ifdef THRONG_ON_DEVICE
    throng_exchange(MIND_BUFFER(uint32_t, THRONG_LATTICE_RUNAWAYS), 1);
#else
    atomic_store(MIND_BUFFER(atomic_uint, THRONG_LATTICE_RUNAWAYS), 1);
#endif
}

KERNEL void step_cells(const throng_mind_call *call, const throng_lattice_shape *s,
                       const cell_run *cells) {
    fluid here;
    take_fluid(s, cells, &here);
    watch_for_runaway(call, &here);
    collide_fluid(s, &here, (vec){splat(s->force_x), splat(s->force_y)});
    if (cells->block & (THRONG_LATTICE_OUTLET | THRONG_LATTICE_FED)) {
        ints links = load_ints(cells->links);
        add_mass(&here, has(links, THRONG_LATTICE_OUTLET), -here.excess);
        // An inlet is a wall that moves into the fluid.
        UNROLLED for (int d = 0; d < 8; d++) here.f[d] =
            pick(has(links, 1 << (THRONG_LATTICE_FED_SHIFT + d)),
                 here.f[d] + 6 * lattice_weight(d) * s->inflow, here.f[d]);
    }
    put_fluid(s, cells, here.f);
}

// A copy, which stores to the populations cannot be thought to change.
KERNEL throng_lattice_shape shape_of(const throng_mind_call *call) {
    return *MIND_BUFFER(const throng_lattice_shape, THRONG_LATTICE_SHAPE);
}

// In these, the first word is the number of steps so far.
MIND_KERNEL(lattice_step) {
    const throng_lattice_shape s = shape_of(call);
    FOR_LANES(first) {
        cell_run cells = cells_at(call, first);
        // Open fluid gets a copy of the text with no branches.
        if (LANES > 1 && !cells.block) {
            cells.block = 0;
            step_cells(call, &s, &cells);
        } else if (!(cells.block & THRONG_LATTICE_SOLID)) step_cells(call, &s, &cells);
    }
}

MIND_KERNEL(lattice_read) {
    const throng_lattice_shape s = shape_of(call);
    GLOBAL float *moments = MIND_BUFFER(float, THRONG_LATTICE_MOMENTS);
    FOR_LANES(first) {
        cell_run cells = cells_at(call, first);
        fluid here;
        take_fluid(&s, &cells, &here);
        watch_for_runaway(call, &here);
        vec velocity = velocity_under(&here, (vec){splat(s.force_x), splat(s.force_y)});
        mask solid = has(load_ints(cells.links), THRONG_LATTICE_SOLID);
        store_floats(moments + first, pick(solid, splat(-1), here.excess));
        store_floats(moments + (s.plane + first), pick(solid, splat(0), velocity.x));
        store_floats(moments + (2 * s.plane + first), pick(solid, splat(0), velocity.y));
    }
}

#endif
