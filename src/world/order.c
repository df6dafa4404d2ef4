// Keeps the rows in order of band, x and serial. A step moves nobody far, so each band is put right
// by insertion and merged with the few who come in. No grid is stored, so empty ground is free.
#include <string.h>

#include "base/memory.h"
#include "base/sort.h"
#include "world/world.h"

#define LEAST_HEIGHT ((int32_t)(THRONG_MAX_STRIDE * 1.1 * THRONG_METRE)) // Nobody skips a band.
#define FEW_NEWCOMERS 256
#define ROWS_IN_ITEM 4096

uint32_t throng_band_count(const throng_world *world) {
    return throng_band_of(world, world->place->ground->bounds.high.y) + 1 + THRONG_BAND_MARGIN;
}

bool throng_order_create(throng_world *world) {
    throng_order *order = &world->order;
    const throng_allocator *allocator = &world->def.allocator;
    world->smallest = (int32_t)(THRONG_MAX_RADIUS * THRONG_METRE);
    world->range = throng_round(world->def.range * THRONG_METRE);
    order->height = world->range > LEAST_HEIGHT ? world->range : LEAST_HEIGHT;
    size_t bands = throng_band_count(world);
    order->bands = throng_allocate(allocator, bands, sizeof *order->bands);
    order->next_bands = throng_allocate(allocator, bands, sizeof *order->next_bands);
    order->splits = throng_allocate(allocator, bands, sizeof *order->splits);
    order->keys = throng_allocate(allocator, world->row_capacity, sizeof *order->keys);
    return order->bands && order->next_bands && order->splits && order->keys;
}

void throng_order_release(throng_world *world) {
    throng_release(&world->def.allocator, world->order.bands);
    throng_release(&world->def.allocator, world->order.next_bands);
    throng_release(&world->def.allocator, world->order.splits);
    throng_release(&world->def.allocator, world->order.keys);
}

size_t throng_order_bytes(const throng_order *order) {
    return 2 * throng_block_size(order->bands) + throng_block_size(order->splits) +
           throng_block_size(order->keys);
}

void throng_order_admit(throng_world *world, int32_t radius, int32_t speed) {
    if (radius < world->smallest) world->smallest = radius;
    if (radius > world->largest) world->largest = radius;
    if (speed > world->fastest) world->fastest = speed;
    double stride = world->fastest / THRONG_SPEED_UNITS * world->time_step * THRONG_METRE;
    int32_t needed = 2 * (world->largest + throng_round(stride));
    // It depends only on the extremes, and not on the order in which they came.
    if (needed <= throng_round(world->def.range * THRONG_METRE) || needed < world->range) return;
    world->range = (needed / THRONG_METRE + 1) * THRONG_METRE;
    if (world->range <= world->order.height) return;
    world->order.height = world->range;
    world->order.sorted = world->order.low = world->order.high = 0;
}

bool throng_order_restore(throng_world *world, int32_t range, int32_t smallest, int32_t largest,
                          int32_t fastest) {
    if (range < world->range || (range > world->range && range > 8 * THRONG_METRE) ||
        smallest < THRONG_THINNEST || smallest > world->smallest || largest < 0 ||
        largest > world->smallest || fastest < 0 ||
        fastest > throng_top_speed(world) * THRONG_SPEED_UNITS + 1)
        return false;
    world->range = range;
    world->smallest = smallest;
    world->largest = largest;
    world->fastest = fastest;
    if (range > world->order.height) world->order.height = range;
    return true;
}

// ---- Keys: x, then the row ----

static uint64_t key_of(int32_t x, uint32_t row) {
    return (uint64_t)((uint32_t)x ^ 0x80000000U) << 32 | row;
}

static bool precedes(const throng_self *selves, uint64_t a, uint64_t b) {
    if ((a ^ b) >> 32) return a < b;
    uint32_t first = selves[(uint32_t)a].serial, second = selves[(uint32_t)b].serial;
    return first != second ? first < second : a < b;
}

static void sort_from_scratch(const throng_self *selves, uint64_t *keys, size_t count) {
    throng_sort_keys(keys, count);
    for (size_t begin = 0, end; begin < count; begin = end) {
        uint64_t x = keys[begin] >> 32;
        for (end = begin + 1; end < count && keys[end] >> 32 == x;) end++;
        if (end - begin == 1) continue;
        for (size_t i = begin; i < end; i++)
            keys[i] = (uint64_t)selves[(uint32_t)keys[i]].serial << 32 | (uint32_t)keys[i];
        throng_sort_keys(keys + begin, end - begin);
        for (size_t i = begin; i < end; i++) keys[i] = x << 32 | (uint32_t)keys[i];
    }
}

static void sort_nearly_sorted(const throng_self *selves, uint64_t *keys, size_t count) {
    size_t patience = 8 * count + 64;
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        if (key >> 32 > keys[i - 1] >> 32) continue;
        size_t at = i;
        for (; at > 0 && precedes(selves, key, keys[at - 1]); at--) keys[at] = keys[at - 1];
        keys[at] = key;
        if (i - at > patience) {
            sort_from_scratch(selves, keys, count);
            return;
        }
        patience -= i - at;
    }
}

// ---- Splitting the old bands ----

// Leaves the keys of those who stay, then sink, then rise, each sorted, in the band's own rows.
static void split_band(throng_world *world, uint32_t band) {
    throng_order *order = &world->order;
    const throng_body *bodies = world->rows.bodies;
    uint32_t begin = order->bands[band], end = order->bands[band + 1];
    int32_t floor =
        world->place->ground->bounds.low.y + (int32_t)(band - THRONG_BAND_MARGIN) * order->height;
    uint64_t *keys = order->keys + begin;
    uint32_t staying = 0, back = end - begin;
    for (uint32_t row = begin; row < end; row++) {
        if (bodies[row].state & THRONG_GONE) continue;
        bool stays = (uint32_t)(bodies[row].y - floor) < (uint32_t)order->height;
        back -= !stays;
        keys[stays ? staying : back] = key_of(bodies[row].x, row);
        staying += stays;
    }

    // The movers are at the back, in reverse. Ordering them by direction and row puts them nearly
    // in order of x.
    uint32_t moving = end - begin - back, sinking = 0;
    uint64_t *movers = memmove(keys + staying, keys + back, moving * sizeof *keys);
    for (uint32_t i = 0; i < moving; i++) {
        bool sinks = bodies[(uint32_t)movers[i]].y < floor;
        movers[i] = (uint64_t)!sinks << 32 | (uint32_t)movers[i];
        sinking += sinks;
    }
    throng_sort_keys(movers, moving);
    for (uint32_t i = 0; i < moving; i++)
        movers[i] = key_of(bodies[(uint32_t)movers[i]].x, (uint32_t)movers[i]);

    sort_nearly_sorted(world->rows.selves, keys, staying);
    sort_nearly_sorted(world->rows.selves, movers, sinking);
    sort_nearly_sorted(world->rows.selves, movers + sinking, moving - sinking);
    order->splits[band] = (throng_band_split){staying, sinking, moving - sinking, 0};
}

// ---- Merging the new ones ----

typedef struct stream {
    const uint64_t *next, *end;
} stream;

static stream *earliest(const throng_self *selves, stream streams[3]) {
    stream *best = NULL;
    for (stream *s = streams; s < streams + 3; s++)
        if (s->next < s->end && (!best || precedes(selves, *s->next, *best->next))) best = s;
    return best;
}

static stream part_of(const throng_order *order, uint32_t band, uint32_t skip, uint32_t count) {
    const uint64_t *first = order->keys + (count ? order->bands[band] + skip : 0);
    return (stream){first, first + count};
}

static void merge_band(throng_world *world, uint32_t band) {
    throng_order *order = &world->order;
    const throng_rows from = world->rows, to = world->spare;
    const throng_band_split *own = &order->splits[band], *below = own - 1, *above = own + 1;
    uint64_t *newcomers = order->keys + own->first_newcomer;
    uint32_t newcomer_count = above->first_newcomer - own->first_newcomer;
    for (uint32_t i = 0; i < newcomer_count; i++)
        newcomers[i] = key_of(from.bodies[(uint32_t)newcomers[i]].x, (uint32_t)newcomers[i]);
    sort_from_scratch(from.selves, newcomers, newcomer_count);

    stream staying = part_of(order, band, 0, own->staying);
    stream incoming[3] = {part_of(order, band - 1, below->staying + below->sinking, below->rising),
                          part_of(order, band + 1, above->staying, above->sinking),
                          {newcomers, newcomers + newcomer_count}};
    uint32_t at = order->next_bands[band];
    for (stream *s; (s = earliest(from.selves, incoming));) {
        uint64_t key = *s->next++;
        while (staying.next < staying.end && precedes(from.selves, *staying.next, key))
            throng_copy_row(to, at++, from, (uint32_t)*staying.next++);
        throng_copy_row(to, at++, from, (uint32_t)key);
    }
    while (staying.next < staying.end) throng_copy_row(to, at++, from, (uint32_t)*staying.next++);
}

// ---- The whole sort ----

typedef struct band_job {
    throng_world *world;
    void (*function)(throng_world *world, uint32_t band);
    uint32_t low, count, items;
} band_job;

static void do_bands(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const band_job *job = context;
    uint32_t begin = (uint32_t)((uint64_t)job->count * item / job->items);
    uint32_t end = (uint32_t)((uint64_t)job->count * (item + 1) / job->items);
    for (uint32_t i = begin; i < end; i++) job->function(job->world, job->low + i);
}

static void for_bands(throng_world *world, void (*function)(throng_world *, uint32_t), uint32_t low,
                      uint32_t high) {
    uint32_t items = world->row_count / ROWS_IN_ITEM + 1;
    band_job job = {world, function, low, high - low, items < high - low ? items : high - low};
    throng_tasks_run(world->tasks, do_bands, &job, job.items);
}

// Gives those added since the last sort keys of band and row, in order, and returns their end.
static uint32_t list_newcomers(throng_world *world) {
    throng_order *order = &world->order;
    uint32_t end = order->sorted;
    for (uint32_t row = order->sorted; row < world->row_count; row++) {
        const throng_body *body = &world->rows.bodies[row];
        if (!(body->state & THRONG_GONE))
            order->keys[end++] = (uint64_t)throng_band_of(world, body->y) << 32 | row;
    }
    throng_sort_keys(order->keys + order->sorted, end - order->sorted);
    return end;
}

// Works out where each of bands [low, high) will start, and returns the number of rows.
static uint32_t lay_out_bands(throng_order *order, uint32_t low, uint32_t high,
                              uint32_t newcomers_end) {
    for (uint32_t band = low - 1; band <= high; band++)
        if (band < order->low || band >= order->high) order->splits[band] = (throng_band_split){0};
    uint32_t rows = 0, newcomer = order->sorted;
    order->next_bands[low - 1] = 0;
    for (uint32_t band = low; band < high; band++) {
        throng_band_split *own = &order->splits[band];
        order->next_bands[band] = rows;
        own->first_newcomer = newcomer;
        while (newcomer < newcomers_end && order->keys[newcomer] >> 32 == band) newcomer++;
        rows += own[-1].rising + own->staying + own[1].sinking + newcomer - own->first_newcomer;
    }
    order->splits[high].first_newcomer = newcomer;
    order->next_bands[high] = order->next_bands[high + 1] = rows;
    return rows;
}

void throng_order_split(throng_world *world, uint32_t slice, uint32_t slices) {
    uint32_t low = world->order.low, bands = world->order.high - low;
    for_bands(world, split_band, low + bands * slice / slices, low + bands * (slice + 1) / slices);
}

void throng_order_merge(throng_world *world) {
    throng_order *order = &world->order;
    uint32_t newcomers_end = list_newcomers(world);

    uint32_t low = order->sorted ? order->low - 1 : UINT32_MAX;
    uint32_t high = order->sorted ? order->high + 1 : 0;
    if (newcomers_end > order->sorted) {
        uint32_t lowest = (uint32_t)(order->keys[order->sorted] >> 32);
        uint32_t highest = (uint32_t)(order->keys[newcomers_end - 1] >> 32);
        if (lowest < low) low = lowest;
        if (highest >= high) high = highest + 1;
    }
    if (!high) low = high = THRONG_BAND_MARGIN;
    uint32_t rows = lay_out_bands(order, low, high, newcomers_end);
    for_bands(world, merge_band, low, high);

    throng_rows sorted = world->spare;
    world->spare = world->rows;
    world->rows = sorted;
    uint32_t *bands = order->next_bands;
    order->next_bands = order->bands;
    order->bands = bands;
    while (low < high && bands[low + 1] == 0) low++;
    while (low < high && bands[high - 1] == rows) high--;
    order->low = low;
    order->high = high;
    order->sorted = world->row_count = rows;
}

void throng_order_rows(throng_world *world) {
    throng_order_split(world, 0, 1);
    throng_order_merge(world);
}

void throng_make_room(throng_world *world) {
    if (world->row_capacity - world->row_count < world->seam_rows + 2 ||
        world->row_count - world->order.sorted > world->row_count / 64 + FEW_NEWCOMERS)
        throng_order_rows(world);
}
