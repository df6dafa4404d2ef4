// The searches that read a raster: painting the Voronoi map, with a cell to a lane, and finding
// neighbours, with a person to a lane. Candidates may come in any order, since they are kept by the
// distance and row that neighbours.h sorts by.
#ifndef THRONG_KERNELS_SEARCHES_H
#define THRONG_KERNELS_SEARCHES_H

#include "kernels/mosaic_layout.h"
#include "kernels/neighbours.h"

#define LONGEST_SIDE 32767 // Units: two such squares still add up within 31 bits.
#define SAMPLES_AT_ONCE (LANES == 1 ? 1 : 12)

KERNEL ints word_at(GLOBAL const uint32_t *table, ints index) {
    return gather((GLOBAL const int32_t *)table, index);
}

// The same along a chain, where each load waits for the last, and plain ones come back sooner.
KERNEL ints next_node(GLOBAL const uint32_t *table, ints index) {
#if LANES == 1
    return (ints)table[index];
#else
    spilled at;
    ints words = index;
    memcpy(at.at, &index, sizeof index);
    keep_in_memory(&at);
    UNROLLED for (int lane = 0; lane < LANES; lane++) words[lane] = (int32_t)table[at.at[lane]];
    return words;
#endif
}

KERNEL void store_words(GLOBAL uint32_t *to, ints words, uint32_t count) {
#if LANES == 1
    if (count) *to = (uint32_t)words;
#else
    if (count == LANES) memcpy(to, &words, sizeof words);
    else memcpy(to, &words, count * sizeof *to);
#endif
}

// By measure, and then by row.
KERNEL mask comes_first(ints measure, ints row, ints other_measure, ints other_row) {
    return less_int(measure + ((row - other_row) >> 31), other_measure);
}

// ---- The Voronoi map ----

// Each person of the tile's bin paints the cells to which they are nearer than any so far, as a
// depth test would have it. `first` counts cells through all tiles.
KERNEL void paint_cells(const throng_step *step, const throng_mosaic *r, uint32_t first) {
    uint32_t tile = first / THRONG_TILE_CELLS;
    int32_t page = (int32_t)r->owners[tile] - 1, side = 1 << r->shift;
    ints cell = lane_numbers() + (int32_t)(first % THRONG_TILE_CELLS);
    ints x = ((cell & (THRONG_TILE_SIDE - 1)) + page % r->width * THRONG_TILE_SIDE) * side;
    ints y = ((cell >> THRONG_TILE_BITS) + page / r->width * THRONG_TILE_SIDE) * side;
    x += r->x + side / 2;
    y += r->y + side / 2;
    ints nearest = splat_int(r->reach * r->reach + 1), owner = splat_int(0);
    for (uint32_t node = r->bins[tile]; node; node = r->binned[node]) {
        int32_t who = (int32_t)(node >> r->bin_bits);
        ints dx = clamp_int(x - step->bodies[who - 1].x, -LONGEST_SIDE, LONGEST_SIDE);
        ints dy = clamp_int(y - step->bodies[who - 1].y, -LONGEST_SIDE, LONGEST_SIDE);
        ints squared = dx * dx + dy * dy;
        mask wins = comes_first(squared, splat_int(who), nearest, owner);
        nearest = pick_int(wins, squared, nearest);
        owner = pick_int(wins, splat_int(who), owner);
    }
    store_words(r->cells + first, owner, LANES);
}

KERNEL void paint_tiles(const throng_step *step, const throng_mosaic *r, uint32_t begin,
                        uint32_t end) {
    for (uint32_t cell = begin * THRONG_TILE_CELLS; cell < end * THRONG_TILE_CELLS; cell += LANES)
        paint_cells(step, r, cell);
}

// ---- Keeping the nearest ----

typedef struct seekers {
    ints row, x, y; // From the raster's corner.
    // Nearest first. A place that is free has the key of the range, and the row -1.
    ints keys[THRONG_MAX_NEIGHBOURS], rows[THRONG_MAX_NEIGHBOURS];
    mask heeding;
    int32_t keep, count; // No lane has more than `count`.
} seekers;

KERNEL ints key_at(ints dx, ints dy) {
    floats x = to_floats(dx), y = to_floats(dy);
    return to_bits(x * x + y * y) & ~INDEX_MASK;
}

// Lanes that have nobody to offer give their own row.
KERNEL void keep_if_near(const throng_step *step, const throng_mosaic *r, seekers *s, ints row) {
    ints body[4];
    gather_quads(step->bodies, row, body);
    ints key = pick_int(same(row, s->row), splat_int(INT32_MAX),
                        key_at(s->x - (body[0] - r->x), s->y - (body[1] - r->y)));
    int32_t k = s->count < s->keep ? s->count : s->keep - 1;
    mask enters = comes_first(key, row, s->keys[k], s->rows[k]);
    if (!any(enters)) return;
    // From the back, each place takes the one before it, or the newcomer, or stays.
    for (int32_t at = k; at > 0; at--) {
        mask passes = comes_first(key, row, s->keys[at - 1], s->rows[at - 1]);
        s->keys[at] = pick_int(passes, s->keys[at - 1], pick_int(enters, key, s->keys[at]));
        s->rows[at] = pick_int(passes, s->rows[at - 1], pick_int(enters, row, s->rows[at]));
        enters = passes;
        if (LANES == 1 && !any(enters)) break;
    }
    s->keys[0] = pick_int(enters, key, s->keys[0]);
    s->rows[0] = pick_int(enters, row, s->rows[0]);
    if (any(differ(s->rows[k], splat_int(-1)))) s->count = k + 1;
}

// What cell (x, y) holds; 0 off the raster, and for lanes that are not `wanted`.
KERNEL ints contents_at(const throng_mosaic *r, ints x, ints y, mask wanted) {
    const int32_t within = THRONG_TILE_SIDE - 1;
    ints column = x >> THRONG_TILE_BITS, tier = y >> THRONG_TILE_BITS;
    ints outside = column | tier | (r->width - 1 - column) | (r->height - 1 - tier);
    wanted = without(wanted, less_int(outside, splat_int(0)));
    ints tile = word_at(r->pages, pick_int(wanted, 1 + tier * r->width + column, splat_int(0)));
    return word_at(r->cells,
                   tile * THRONG_TILE_CELLS + (y & within) * THRONG_TILE_SIDE + (x & within));
}

// ---- Scatter and gather ----

KERNEL ints gap_along(const throng_mosaic *r, ints at, int32_t cells) {
    int32_t side = 1 << r->shift;
    if (!cells) return splat_int(0);
    return cells > 0 ? cells * side - (at & (side - 1))
                     : (at & (side - 1)) + 1 - (cells + 1) * side;
}

// Scatter reads one list, that of the person's own cell. Gather reads those of all cells in range,
// ring by ring, but for cells that are further off than the last neighbour so far.
KERNEL void read_lists(const throng_step *step, const throng_mosaic *r, seekers *s) {
    int32_t rings = r->search == THRONG_SEARCH_GATHER ? ((step->range - 1) >> r->shift) + 1 : 0;
    for (int32_t ring = 0; ring <= rings; ring++)
        for (int32_t dy = -ring; dy <= ring; dy++)
            for (int32_t dx = -ring; dx <= ring; dx += dy == ring || dy == -ring ? 1 : 2 * ring) {
                ints gap = key_at(gap_along(r, s->x, dx), gap_along(r, s->y, dy));
                mask wanted = without(s->heeding, less_int(s->keys[s->keep - 1], gap));
                if (!any(wanted)) continue;
                ints node =
                    contents_at(r, (s->x >> r->shift) + dx, (s->y >> r->shift) + dy, wanted);
                for (mask more; any(more = differ(node, splat_int(0)));) {
                    ints row = pick_int(more, (node >> r->list_bits) - 1, s->row);
                    node = next_node(r->listed, node);
                    keep_if_near(step, r, s, row);
                }
            }
}

// ---- Ray marching ----

KERNEL vec turned_by(vec a, float x, float y) {
    return (vec){a.x * x - a.y * y, a.x * y + a.y * x};
}

// Takes a few samples along a ray before it looks at any, so that their loads overlap. `before` is
// the owner of the one before them.
KERNEL void take_samples(const throng_step *step, const throng_mosaic *r, seekers *s, vec way,
                         int32_t first, int32_t count, ints *before) {
    ints owners[SAMPLES_AT_ONCE];
    for (int32_t i = 0; i < count; i++) {
        float length = (float)((first + i) << r->shift);
        owners[i] = contents_at(r, (s->x + rounded(way.x * length)) >> r->shift,
                                (s->y + rounded(way.y * length)) >> r->shift, s->heeding);
    }
    for (int32_t i = 0; i < count; i++) {
        ints row = owners[i] - 1;
        mask fresh = less_int(splat_int(-1), row) & differ(row, *before) & differ(row, s->row);
        *before = row;
        if (!any(fresh)) continue;
        // Negative unless the row is held already. A chain of masks would wait on each comparison.
        ints unheld = splat_int(-1);
        for (int32_t k = 0; k < s->count; k++) unheld &= (row - s->rows[k]) | (s->rows[k] - row);
        fresh &= less_int(unheld, splat_int(0));
        if (any(fresh)) keep_if_near(step, r, s, pick_int(fresh, row, s->row));
    }
}

// Rays go on through people, until they can find nobody nearer than the last neighbour so far.
KERNEL void march(const throng_step *step, const throng_mosaic *r, seekers *s, vec facing,
                  throng_rays rays) {
    vec way = turned_by(facing, rays.first_x, rays.first_y);
    for (int32_t ray = 0; ray < rays.count; ray++) {
        ints before = s->row;
        for (int32_t taken = 0; taken < rays.samples; taken += SAMPLES_AT_ONCE) {
            int32_t closest = (taken << r->shift) - r->reach, left = rays.samples - taken;
            ints key = key_at(splat_int(closest < 0 ? 0 : closest), splat_int(0));
            if (!any(without(s->heeding, less_int(s->keys[s->keep - 1], key)))) break;
            take_samples(step, r, s, way, taken + 1,
                         left < SAMPLES_AT_ONCE ? left : SAMPLES_AT_ONCE, &before);
        }
        way = turned_by(way, rays.turn_x, rays.turn_y);
    }
}

KERNEL void look_along_rays(const throng_step *step, const throng_mosaic *r, seekers *s,
                            ints poise) {
    ints packed = poise & THRONG_HEADING_MASK;
    packed = pick_int(same(packed, splat_int(0)), splat_int(1), packed);
    vec facing = unit((vec){to_floats(((packed & 0xfff) ^ 0x800) - 0x800),
                            to_floats((packed >> 12 ^ 0x800) - 0x800)});
    for (int i = 0; i < 2; i++) march(step, r, s, facing, i ? r->sight : r->feelers);
}

// ---- Any of them ----

KERNEL void find_for_lanes(const throng_step *step, const throng_mosaic *r, uint32_t first,
                           uint32_t count) {
    seekers s;
    walkers w;
    ints body[4], aim[4], self[4];
    s.row = clamp_int(lane_numbers(), 0, (int32_t)count - 1) + (int32_t)first;
    gather_quads(step->bodies, s.row, body);
    gather_quads(step->aims, s.row, aim);
    gather_quads(step->selves, s.row, self);
    w.x = body[0];
    w.y = body[1];
    w.driven = has(aim[3], THRONG_AIM_DRIVEN);
    s.x = w.x - r->x;
    s.y = w.y - r->y;
    // Under `elastic` even those who are pinned are given a partner.
    ints tag = step->models & 1U << THRONG_ELASTIC ? splat_int(0) : self[1];
    s.heeding = without(is_awake(tag, aim[3]), out_of_focus(step, &w));
    s.keep = step->neighbours;
    s.count = 0;
    for (int32_t k = 0; k < THRONG_MAX_NEIGHBOURS; k++) {
        s.keys[k] = key_at(splat_int(step->range), splat_int(0));
        s.rows[k] = splat_int(-1);
    }
    if (any(s.heeding)) {
        if (r->search == THRONG_SEARCH_VORONOI) look_along_rays(step, r, &s, self[3]);
        else read_lists(step, r, &s);
    }
    for (int32_t k = 0; k < s.keep; k++)
        store_words(r->found + (size_t)k * r->stride + first,
                    pick_int(same(s.rows[k], splat_int(-1)), s.row, s.rows[k]), count);
}

KERNEL void find_for_rows(const throng_step *step, const throng_mosaic *r, uint32_t begin,
                          uint32_t end) {
    for (uint32_t first = begin; first < end; first += LANES)
        find_for_lanes(step, r, first, end - first < LANES ? end - first : LANES);
}

#endif
