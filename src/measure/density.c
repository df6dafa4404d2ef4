#include "measure/density.h"

#include "base/memory.h"
#include "base/sort.h"
#include "place/flight.h"
#include "place/place.h"

#define PROBES 8 // Along each side of a window, to find how much of it is ground.
// Of a window. One head in a sliver of ground would otherwise be a crush.
#define LEAST_GROUND 0.5

char throng_level_of_service(double density) {
    // Fruin gives the square feet that each person has.
    static const double room[] = {35, 25, 15, 10, 5};
    const double square_foot = 0.3048 * 0.3048;
    char level = 'A';
    for (size_t i = 0; i < sizeof room / sizeof *room; i++)
        if (density * room[i] * square_foot > 1) level++;
    return level;
}

bool throng_density_start(throng_measurer *m) {
    throng_density_grid *grid = m->grid = throng_allocate(NULL, 1, sizeof *grid);
    if (!grid) return false;
    // The place is in the middle of the keys, and far smaller than they reach.
    const throng_box bounds = throng_scene_bounds(m->scene);
    const int64_t half = (int64_t)(THRONG_KEY_ROW / 2);
    grid->first_column = (int64_t)floor(bounds.x0 / m->gauges->cell) - half;
    grid->first_row = (int64_t)floor(bounds.y0 / m->gauges->cell) - half;
    grid->table_bits = 10;
    grid->table = throng_allocate(NULL, (size_t)1 << grid->table_bits, sizeof *grid->table);
    return grid->table != NULL;
}

void throng_density_end(throng_measurer *m) {
    if (!m->grid) return;
    throng_release(NULL, m->grid->cells);
    throng_release(NULL, m->grid->table);
    throng_release(NULL, m->grid->touched);
    throng_release(NULL, m->grid->homes);
    throng_release(NULL, m->grid);
}

// ---- Cells ----

static int64_t column_of(const throng_density_grid *grid, uint64_t key) {
    return grid->first_column + (int64_t)(key % THRONG_KEY_ROW);
}

static int64_t row_of(const throng_density_grid *grid, uint64_t key) {
    return grid->first_row + (int64_t)(key / THRONG_KEY_ROW % THRONG_KEY_ROW);
}

throng_box throng_cell_bounds(const throng_measurer *m, uint64_t key) {
    double side = m->gauges->cell, x = (double)column_of(m->grid, key),
           y = (double)row_of(m->grid, key);
    return (throng_box){x * side, y * side, (x + 1) * side, (y + 1) * side};
}

// Where the key is in the table, or where it would go.
static inline uint32_t *slot_for(const throng_density_grid *grid, uint64_t key) {
    const size_t mask = ((size_t)1 << grid->table_bits) - 1;
    size_t at = (size_t)(key * 0x9e3779b97f4a7c15U >> (64 - grid->table_bits));
    while (grid->table[at] && grid->cells[grid->table[at] - 1].key != key) at = (at + 1) & mask;
    return &grid->table[at];
}

uint32_t throng_density_find(const throng_density_grid *grid, uint64_t key) {
    return *slot_for(grid, key) - 1;
}

static bool is_on_flight(const throng_link_def *link, throng_point p) {
    throng_mouth mouth = throng_mouth_of(link, 0);
    double dx = p.x - mouth.at.x, dy = p.y - mouth.at.y;
    double depth = dx * mouth.inwards.x + dy * mouth.inwards.y;
    return depth >= 0 && depth <= mouth.length &&
           fabs(dy * mouth.inwards.x - dx * mouth.inwards.y) <= mouth.half;
}

static throng_point probe_at(throng_box cell, uint32_t probe) {
    const double side = cell.x1 - cell.x0, step = 2 * side / PROBES;
    const uint32_t column = probe % PROBES, row = probe / PROBES;
    return (throng_point){cell.x0 - side / 2 + (column + 0.5) * step,
                          cell.y0 - side / 2 + (row + 0.5) * step};
}

// A bit for each probe that is on the storey's ground or on one of its flights.
static uint64_t probe_window(const throng_place *place, uint32_t storey, throng_box cell) {
    const double side = cell.x1 - cell.x0;
    const throng_point middle = {cell.x0 + side / 2, cell.y0 + side / 2};
    if (throng_place_clearance(place, storey, middle) > 1.42 * side) return UINT64_MAX;
    const throng_area *ground = throng_place_ground(place, storey);
    uint64_t hits = 0;
    for (uint32_t i = 0; i < PROBES * PROBES; i++)
        hits |= (uint64_t)throng_area_contains(ground, probe_at(cell, i)) << i;
    for (uint32_t l = 0; l < place->link_count; l++) {
        const throng_link_def *link = &place->links[l];
        const throng_point a = link->from, b = link->to;
        const throng_box axis = {fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
        if (!throng_is_flight(link) || (link->from_storey != storey && link->to_storey != storey) ||
            throng_box_distance(axis, middle) > link->width + 2 * side)
            continue;
        for (uint32_t i = 0; i < PROBES * PROBES; i++)
            hits |= (uint64_t)is_on_flight(link, probe_at(cell, i)) << i;
    }
    return hits;
}

static throng_density_cell survey_cell(const throng_measurer *m, uint64_t key) {
    const uint64_t own = 0x00003c3c3c3c0000; // The probes in the middle four rows and columns.
    const uint64_t hits =
        probe_window(m->scene->place, throng_cell_storey(key), throng_cell_bounds(m, key));
    double share = 0;
    for (uint64_t rest = hits; rest; rest &= rest - 1) share += 1.0 / (PROBES * PROBES);
    const double window = 4 * m->gauges->cell * m->gauges->cell;
    return (throng_density_cell){.key = key,
                                 .ground = (float)(window * fmax(share, LEAST_GROUND)),
                                 .has_ground = (hits & own) != 0};
}

static bool grow_table(throng_density_grid *grid) {
    uint32_t *table = throng_allocate(NULL, (size_t)2 << grid->table_bits, sizeof *table);
    if (!table) return false;
    throng_release(NULL, grid->table);
    grid->table = table;
    grid->table_bits++;
    for (uint32_t i = 0; i < grid->count; i++) *slot_for(grid, grid->cells[i].key) = i + 1;
    return true;
}

static uint32_t add_cell(throng_measurer *m, uint64_t key) {
    throng_density_grid *grid = m->grid;
    const size_t count = (size_t)grid->count + 1;
    if (count == THRONG_NO_CELL || !throng_reserve(NULL, grid->cells, count) ||
        !throng_reserve(NULL, grid->touched, count) ||
        ((4 * count) >> grid->table_bits && !grow_table(grid)))
        return THRONG_NO_CELL;
    grid->cells[grid->count] = survey_cell(m, key);
    *slot_for(grid, key) = ++grid->count;
    return grid->count - 1;
}

// ---- Samples ----

// Those in a lift, a turnstile or on a ladder have no place of their own.
static bool is_afoot(const throng_measurer *m, const throng_person *person) {
    return !person->link || throng_is_flight(&m->scene->place->links[person->link - 1]);
}

// Adds a head to the four windows that hold it.
static bool add_head(throng_measurer *m, const throng_person *person, uint32_t *home) {
    throng_density_grid *grid = m->grid;
    // In half cells, from the middle of the first. Both are positive, so that the cast rounds down.
    const double scale = 2 / m->gauges->cell;
    const uint64_t x =
        (uint64_t)(int64_t)(person->x * scale - (double)(2 * grid->first_column + 1));
    const uint64_t y = (uint64_t)(int64_t)(person->y * scale - (double)(2 * grid->first_row + 1));
    const uint64_t corner = (person->storey * THRONG_KEY_ROW + y / 2) * THRONG_KEY_ROW + x / 2;
    uint32_t indexes[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint64_t key = corner + i / 2 * THRONG_KEY_ROW + i % 2;
        uint32_t index = *slot_for(grid, key) - 1;
        if (index == THRONG_NO_CELL) index = add_cell(m, key);
        if (index == THRONG_NO_CELL) return false;
        throng_density_cell *cell = &grid->cells[index];
        if (cell->sample != m->sample) {
            cell->sample = m->sample;
            cell->heads = 0;
            grid->touched[grid->touched_count++] = index;
        }
        cell->heads++;
        indexes[i] = index;
    }
    *home = indexes[y % 2 * 2 + x % 2];
    return true;
}

static void expose(throng_measurer *m, const throng_person *person, throng_density_cell *cell) {
    throng_density_grid *grid = m->grid;
    const double density = throng_cell_density(cell);
    cell->has_ground = true; // The probes may have missed it.
    m->traces[person->serial].samples_above += density > m->gauges->density_limit;
    if (density < grid->peak ||
        (density == grid->peak && (grid->peak_tick != m->tick || person->serial > grid->peak_id)))
        return;
    grid->peak = density;
    grid->peak_id = person->serial;
    grid->peak_tick = m->tick;
    grid->peak_storey = person->storey;
    grid->peak_at = (throng_point){person->x, person->y};
}

bool throng_density_add(throng_measurer *m, const throng_person *people, uint32_t count) {
    throng_density_grid *grid = m->grid;
    if (!throng_reserve(NULL, grid->homes, count)) return false;
    grid->touched_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        grid->homes[i] = THRONG_NO_CELL;
        if (throng_trace_of(m, &people[i]) && is_afoot(m, &people[i]) &&
            !add_head(m, &people[i], &grid->homes[i]))
            return false;
    }
    for (uint32_t i = 0; i < grid->touched_count; i++) {
        throng_density_cell *cell = &grid->cells[grid->touched[i]];
        cell->samples_used++;
        cell->head_sum += cell->heads;
        cell->samples_above += throng_cell_density(cell) > m->gauges->density_limit;
        if (cell->heads > cell->peak_heads) cell->peak_heads = cell->heads;
    }
    for (uint32_t i = 0; i < count; i++)
        if (grid->homes[i] != THRONG_NO_CELL) expose(m, &people[i], &grid->cells[grid->homes[i]]);
    return true;
}

// ---- Results ----

// There is a sample at each end of a run.
static double seconds_in(const throng_measurer *m, uint32_t samples,
                         const throng_measurements *out) {
    return fmin(samples * throng_sample_seconds(m), out->seconds);
}

static bool report_exposure(const throng_measurer *m, throng_measurements *out) {
    const throng_density_grid *grid = m->grid;
    throng_exposure *e = &out->exposure;
    uint32_t count = 0;
    for (uint32_t id = 1; id <= m->scene->people; id++) count += m->traces[id].samples_above > 0;
    uint32_t *ids = throng_arena_take(&out->arena, count, sizeof *ids);
    double *seconds = throng_arena_take(&out->arena, count, sizeof *seconds);
    if (!ids || !seconds) return false;
    *e = (throng_exposure){.ids = ids,
                           .seconds = seconds,
                           .peak_density = grid->peak,
                           .peak_time = grid->peak_id ? throng_time_of(m, grid->peak_tick) : NAN,
                           .peak_at = grid->peak_id ? grid->peak_at : (throng_point){NAN, NAN},
                           .peak_storey = grid->peak_storey};
    for (uint32_t id = 1; id <= m->scene->people; id++) {
        if (!m->traces[id].samples_above) continue;
        double own = seconds_in(m, m->traces[id].samples_above, out);
        ids[e->count] = id;
        seconds[e->count++] = own;
        e->person_seconds += own;
        e->longest = fmax(e->longest, own);
    }
    return true;
}

static throng_map_cell map_cell(const throng_measurer *m, const throng_density_cell *cell,
                                const throng_measurements *out) {
    double mean = (double)cell->head_sum / cell->samples_used / cell->ground;
    double peak = cell->peak_heads / (double)cell->ground;
    return (throng_map_cell){.column = column_of(m->grid, cell->key),
                             .row = row_of(m->grid, cell->key),
                             .mean = (float)mean,
                             .peak = (float)peak,
                             .seconds_used = (float)seconds_in(m, cell->samples_used, out),
                             .seconds_above = (float)seconds_in(m, cell->samples_above, out),
                             .level = throng_level_of_service(mean),
                             .peak_level = throng_level_of_service(peak)};
}

// `keys` has room for all.
static bool report_maps(const throng_measurer *m, uint64_t *keys, throng_measurements *out) {
    const throng_density_grid *grid = m->grid;
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid->count; i++)
        if (grid->cells[i].has_ground) keys[count++] = grid->cells[i].key;
    throng_sort_keys(keys, count);
    throng_map_cell *cells = throng_arena_take(&out->arena, count, sizeof *cells);
    throng_density_map *maps = throng_arena_take(&out->arena, out->storey_count, sizeof *maps);
    if (!cells || !maps) return false;
    for (uint32_t storey = 0, i = 0; storey < out->storey_count; storey++) {
        maps[storey].cells = cells + i;
        for (; i < count && throng_cell_storey(keys[i]) == storey; i++, maps[storey].count++)
            cells[i] = map_cell(m, &grid->cells[throng_density_find(grid, keys[i])], out);
    }
    out->maps = maps;
    return true;
}

bool throng_density_report(const throng_measurer *m, throng_measurements *out) {
    if (!report_exposure(m, out)) return false;
    if (!m->wants_maps) return true;
    uint64_t *keys = throng_allocate(NULL, m->grid->count, sizeof *keys);
    bool is_whole = keys && report_maps(m, keys, out);
    throng_release(NULL, keys);
    return is_whole;
}
