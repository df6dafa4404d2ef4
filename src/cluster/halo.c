#include "cluster/halo.h"

#include <string.h>

#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"

#define MARGIN                                                                                     \
    (6 * THRONG_METRE) // For those who have crossed a border but are not handed over yet.
#define TILE_SHIFT 16  // Strays are boxed in tiles of 8 m,
#define MOST_TILES 64  // or of whatever size needs only this many.
#define CELL_SHIFT 13  // Likewise for the grid.
#define MOST_CELLS (1 << 18)
#define BIAS 0x80000000U

typedef struct owned_box {
    uint32_t rank;
    throng_bounds bounds;
} owned_box;

static const throng_bounds nothing = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};

static bool is_empty(throng_bounds box) { return box.low.x > box.high.x; }

static throng_bounds grown(throng_bounds box, int32_t by) {
    return (throng_bounds){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

static void join(throng_bounds *all, throng_bounds box) {
    throng_bounds_add(all, box.low);
    throng_bounds_add(all, box.high);
}

static throng_bounds within(throng_bounds outer, throng_bounds box) {
    return (throng_bounds){throng_bounds_nearest(outer, box.low),
                           throng_bounds_nearest(outer, box.high)};
}

void throng_halo_release(throng_halo *halo) {
    for (size_t i = 0; i < throng_block_size(halo->neighbours) / sizeof *halo->neighbours; i++)
        throng_release(NULL, halo->neighbours[i].out.bytes);
    void *const blocks[] = {halo->strays.bytes, halo->boxes.bytes,  halo->neighbours,
                            halo->wanted,       halo->letter.bytes, halo->received.bytes};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) throng_release(NULL, blocks[i]);
}

// ---- Where our things are ----

void throng_halo_begin(throng_halo *halo, throng_bounds region) {
    halo->home = grown(region, MARGIN);
    halo->held = halo->hull = nothing;
    halo->strays.size = halo->boxes.size = 0;
}

void throng_halo_note_stray(throng_halo *halo, throng_spot spot) {
    uint64_t key = (uint64_t)((uint32_t)spot.y ^ BIAS) << 32 | ((uint32_t)spot.x ^ BIAS);
    throng_bounds_add(&halo->hull, spot);
    halo->is_full |= !throng_parcel_add(&halo->strays, &key, sizeof key);
}

// Leaves the corner of each tile once, and returns how many there are.
static size_t gather_in_tiles(uint64_t *keys, size_t count, uint32_t inside) {
    for (size_t i = 0; i < count; i++) keys[i] &= ~((uint64_t)inside << 32 | inside);
    throng_sort_keys(keys, count);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (keys[i] != keys[kept - 1]) keys[kept++] = keys[i];
    return kept;
}

static throng_spot spot_of(uint64_t key, uint32_t more) {
    return (throng_spot){(int32_t)(((uint32_t)key | more) ^ BIAS),
                         (int32_t)(((uint32_t)(key >> 32) | more) ^ BIAS)};
}

static void add_box(throng_halo *halo, throng_bounds bounds) {
    const owned_box box = {halo->peers->rank, bounds};
    halo->is_full |= !throng_parcel_add(&halo->boxes, &box, sizeof box);
}

static void list_boxes(throng_halo *halo) {
    uint64_t *keys = (void *)halo->strays.bytes;
    size_t count = halo->strays.size / sizeof *keys;
    uint32_t inside = (1U << TILE_SHIFT) - 1;
    while (count && (count = gather_in_tiles(keys, count, inside)) > MOST_TILES)
        inside = 2 * inside + 1;
    for (size_t i = 0; i < count; i++)
        add_box(halo,
                within(halo->hull, (throng_bounds){spot_of(keys[i], 0), spot_of(keys[i], inside)}));
    if (is_empty(halo->held)) return;
    add_box(halo, halo->held);
    join(&halo->hull, halo->held);
}

// ---- Who wants them ----

static uint32_t cell_of(const throng_halo *halo, int32_t at, int32_t low) {
    return ((uint32_t)at - (uint32_t)low) >> halo->shift;
}

static bool clear_grid(throng_halo *halo) {
    throng_bounds hull = halo->hull;
    size_t cells;
    for (halo->shift = CELL_SHIFT;; halo->shift++) {
        halo->columns = cell_of(halo, hull.high.x, hull.low.x) + 1;
        cells = (size_t)halo->columns * (cell_of(halo, hull.high.y, hull.low.y) + 1);
        if (cells <= MOST_CELLS) break;
    }
    if (!throng_reserve(NULL, halo->wanted, cells)) return false;
    memset(halo->wanted, 0, cells);
    return true;
}

static void mark_wanted(throng_halo *halo, throng_bounds box) {
    if (!throng_bounds_near(halo->hull, box, 0)) return;
    box = within(halo->hull, box);
    throng_spot origin = halo->hull.low;
    uint32_t west = cell_of(halo, box.low.x, origin.x), east = cell_of(halo, box.high.x, origin.x);
    for (size_t row = cell_of(halo, box.low.y, origin.y);
         row <= cell_of(halo, box.high.y, origin.y); row++)
        memset(halo->wanted + row * halo->columns + west, 1, east - west + 1);
}

// Two ranks write to each other if their hulls are near, which both can tell.
static bool find_neighbours(throng_halo *halo, int32_t reach) {
    owned_box *boxes = (void *)halo->boxes.bytes;
    uint32_t count = (uint32_t)(halo->boxes.size / sizeof *boxes);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t rank = boxes[first].rank;
        throng_bounds hull = nothing;
        for (; end < count && boxes[end].rank == rank; end++) join(&hull, boxes[end].bounds);
        if (rank == halo->peers->rank || !throng_bounds_near(hull, halo->hull, reach)) continue;
        if (!throng_reserve(NULL, halo->neighbours, halo->neighbour_count + 1)) return false;
        throng_neighbour *n = &halo->neighbours[halo->neighbour_count++];
        *n = (throng_neighbour){rank, first, end, {n->out.bytes, 0}};
        for (uint32_t i = first; i < end; i++)
            mark_wanted(halo, boxes[i].bounds = grown(boxes[i].bounds, reach));
    }
    return true;
}

throng_status throng_halo_meet(throng_halo *halo, int32_t reach, throng_error *err) {
    halo->neighbour_count = 0;
    list_boxes(halo);
    if (halo->is_full) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_peers_pool(halo->peers, &halo->boxes, err));
    return is_empty(halo->hull) || (clear_grid(halo) && find_neighbours(halo, reach))
               ? THRONG_OK
               : throng_fail_memory(err);
}

void throng_halo_offer(throng_halo *halo, throng_spot spot, const void *thing, size_t size) {
    const owned_box *boxes = (const void *)halo->boxes.bytes;
    for (throng_neighbour *n = halo->neighbours; n < halo->neighbours + halo->neighbour_count;
         n++) {
        uint32_t i = n->first;
        while (i < n->end && !throng_bounds_hold(boxes[i].bounds, spot)) i++;
        if (i < n->end) halo->is_full |= !throng_parcel_add(&n->out, thing, size);
    }
}

throng_status throng_halo_send(throng_halo *halo, throng_error *err) {
    if (halo->is_full) return throng_fail_memory(err);
    for (uint32_t i = 0; i < halo->neighbour_count; i++) {
        const throng_neighbour *n = &halo->neighbours[i];
        RETURN_IF_FAILED(halo->peers->send(halo->peers, n->rank, n->out.bytes, n->out.size, err));
    }
    return THRONG_OK;
}

throng_status throng_halo_receive(throng_halo *halo, throng_error *err) {
    halo->received.size = 0;
    for (uint32_t i = 0; i < halo->neighbour_count; i++) {
        RETURN_IF_FAILED(
            halo->peers->receive(halo->peers, halo->neighbours[i].rank, &halo->letter, err));
        if (!throng_parcel_add(&halo->received, halo->letter.bytes, halo->letter.size))
            return throng_fail_memory(err);
    }
    return THRONG_OK;
}
