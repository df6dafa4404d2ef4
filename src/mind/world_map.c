// Turns a host's maps and signals into grids of whole numbers.
#include <stdio.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/random.h"
#include "mind/troupe_world.h"

#define WIDEST 50000.0 // Metres. Differences between spots must fit in 32 bits.
#define SLOPE_REACH 0.5

throng_map throng_map_in(const throng_troupe_def *def, uint32_t index) {
    throng_map map;
    throng_copy_sized(&map, sizeof map, (const char *)def->maps + (size_t)index * def->map_size,
                      def->map_size);
    return map;
}

static uint64_t cells_in(const throng_map *map) {
    return map->kind == THRONG_MAP_SIGNAL ? 1 : (uint64_t)map->columns * map->rows;
}

static uint32_t labels_in(const throng_map *map) {
    uint32_t count = 0;
    bool may_have = map->kind == THRONG_MAP_LABELS || map->kind == THRONG_MAP_SIGNAL;
    while (may_have && map->labels && map->labels[count]) count++;
    return count;
}

static throng_status check_extent(const throng_map *map, const throng_place *place,
                                  throng_error *err) {
    double width = map->cell * map->columns, height = map->cell * map->rows;
    const throng_limit limits[] = {
        {"its storey", map->storey, 0, place->storey_count - 1},
        {"its cell", map->cell, 0.01, 1000},
        {"its number of cells", (double)cells_in(map), 1, THRONG_MAX_MAP_CELLS},
        {"its longer side, in metres,", fmax(width, height), 0, WIDEST}};
    throng_status status = throng_check_limits(limits, sizeof limits / sizeof *limits, err);
    if (status != THRONG_OK) return status;
    throng_box ground = throng_area_bounds(place->sheets[map->storey].ground);
    if (map->corner.x <= ground.x1 && map->corner.x + width >= ground.x0 &&
        map->corner.y <= ground.y1 && map->corner.y + height >= ground.y0)
        return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "it is off the ground; expected it to overlap [%.10g, %.10g, %.10g, %.10g]",
                       ground.x0, ground.y0, ground.x1, ground.y1);
}

static throng_status check_values(const throng_map *map, throng_error *err) {
    uint64_t needed = map->kind == THRONG_MAP_PAINT      ? 0
                      : map->kind == THRONG_MAP_GRADIENT ? 2 * cells_in(map)
                                                         : cells_in(map);
    if ((map->values ? map->value_count : 0) != needed)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "it has %llu values; expected %llu",
                           (unsigned long long)(map->values ? map->value_count : 0),
                           (unsigned long long)needed);
    uint32_t labels = labels_in(map);
    if (map->kind == THRONG_MAP_LABELS && !labels)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "it has no labels; expected at least one");
    double most = map->kind == THRONG_MAP_GRADIENT ? 1 : THRONG_MAX_MAP_NUMBER;
    throng_limit limit = {"a value", 0, labels ? 0 : -most, labels ? labels - 1 : most};
    for (uint64_t i = 0; i < needed; i++) {
        limit.value = map->values[i];
        throng_status status = throng_check_limits(&limit, 1, err);
        if (status != THRONG_OK) return status;
    }
    return THRONG_OK;
}

throng_status throng_check_map(const throng_map *map, const throng_place *place,
                               throng_error *err) {
    if (!map->name || strlen(map->name) >= THRONG_NAME_ROOM)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "a map's name is missing or too long; expected up to %d bytes",
                           THRONG_NAME_ROOM - 1);
    const throng_limit kind = {"its kind", map->kind, THRONG_MAP_LABELS, THRONG_MAP_SIGNAL};
    throng_error cause;
    throng_status status = throng_check_limits(&kind, 1, &cause);
    if (status == THRONG_OK && map->kind != THRONG_MAP_SIGNAL)
        status = check_extent(map, place, &cause);
    if (status == THRONG_OK) status = check_values(map, &cause);
    if (status == THRONG_OK) return status;
    return throng_fail(err, status, "in the map '%s', %.300s", map->name, cause.message);
}

static throng_grid grid_of(const throng_map *map, const throng_place *place, uint32_t first) {
    if (map->kind == THRONG_MAP_SIGNAL) return (throng_grid){.kind = map->kind, .first = first};
    throng_point origin = place->ground->origin;
    int32_t reach = (int32_t)fmax(1, SLOPE_REACH / map->cell);
    return (throng_grid){.kind = map->kind,
                         .sheet = (int32_t)map->storey,
                         .x = throng_round((map->corner.x - origin.x) * THRONG_METRE),
                         .y = throng_round((map->corner.y - origin.y) * THRONG_METRE),
                         .cell = throng_round(map->cell * THRONG_METRE),
                         .columns = (int32_t)map->columns,
                         .rows = (int32_t)map->rows,
                         .first = (int32_t)first,
                         .reach = reach,
                         .span = throng_round(2000 * reach * map->cell)};
}

static void fill_cells(const throng_map *map, uint32_t *cells) {
    bool labelled = labels_in(map) > 0;
    for (size_t i = 0, count = cells_in(map); map->kind != THRONG_MAP_PAINT && i < count; i++)
        if (map->kind == THRONG_MAP_GRADIENT)
            cells[i] =
                (uint32_t)throng_pack(1000.0 * map->values[2 * i], 1000.0 * map->values[2 * i + 1]);
        else
            cells[i] = (uint32_t)(labelled ? throng_round(map->values[i])
                                           : throng_thousandths(map->values[i]));
}

static void digest_maps(throng_troupe *troupe) {
    for (const throng_grid *g = troupe->grids; g < troupe->grids + troupe->map_count; g++) {
        const int32_t words[] = {g->kind, g->sheet, g->x, g->y, g->cell, g->columns, g->rows};
        for (size_t i = 0; i < sizeof words / sizeof *words; i++)
            troupe->digest = throng_mix(troupe->digest ^ (uint32_t)words[i]);
    }
    for (uint32_t i = troupe->signal_count + troupe->paint_count; i < troupe->cell_count; i++)
        troupe->digest = throng_mix(troupe->digest ^ troupe->board.cells[i]);
}

static throng_status count_cells(throng_troupe *troupe, const throng_troupe_def *def,
                                 throng_error *err) {
    for (uint32_t i = 0; i < def->map_count; i++) {
        throng_map map = throng_map_in(def, i);
        throng_status status = throng_check_map(&map, def->world->place, err);
        if (status != THRONG_OK) return status;
        for (uint32_t k = 0; k < i; k++)
            if (strcmp(throng_map_in(def, k).name, map.name) == 0)
                return throng_fail(err, THRONG_BAD_ARGUMENT,
                                   "two maps are named '%s'; expected a name each", map.name);
        troupe->cell_count += (uint32_t)cells_in(&map);
        troupe->signal_count += map.kind == THRONG_MAP_SIGNAL;
        if (map.kind == THRONG_MAP_PAINT) troupe->paint_count += (uint32_t)cells_in(&map);
        if (troupe->cell_count > THRONG_MAX_MAP_CELLS)
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "with '%s' the maps have %u cells; expected at most %d", map.name,
                               troupe->cell_count, THRONG_MAX_MAP_CELLS);
    }
    return THRONG_OK;
}

throng_status throng_lay_maps(throng_troupe *troupe, const throng_troupe_def *def,
                              throng_error *err) {
    throng_status status = count_cells(troupe, def, err);
    if (status != THRONG_OK) return status;
    const throng_allocator *allocator = &troupe->allocator;
    troupe->map_count = def->map_count;
    troupe->map_names = throng_allocate(allocator, def->map_count, sizeof *troupe->map_names);
    troupe->board.grids = troupe->grids =
        throng_allocate(allocator, def->map_count, sizeof *troupe->grids);
    troupe->board.cells = throng_allocate(allocator, troupe->cell_count, sizeof(uint32_t));
    if (!troupe->map_names || !troupe->grids || !troupe->board.cells)
        return throng_fail_memory(err);
    uint32_t signals = 0, paint = troupe->signal_count, fixed = paint + troupe->paint_count;
    for (uint32_t i = 0; i < def->map_count; i++) {
        throng_map map = throng_map_in(def, i);
        uint32_t *next = map.kind == THRONG_MAP_SIGNAL  ? &signals
                         : map.kind == THRONG_MAP_PAINT ? &paint
                                                        : &fixed;
        (void)snprintf(troupe->map_names[i].name.text, THRONG_NAME_ROOM, "%s", map.name);
        troupe->map_names[i].label_count = labels_in(&map);
        troupe->grids[i] = grid_of(&map, def->world->place, *next);
        fill_cells(&map, troupe->board.cells + *next);
        *next += (uint32_t)cells_in(&map);
    }
    digest_maps(troupe);
    return THRONG_OK;
}
