#include "place/obstacles.h"

#include <stdlib.h>

#include "base/angle.h"
#include "base/memory.h"

#define WIDEST (2 * THRONG_MAX_RADIUS) // Any body fits a wider gap.
#define STRETCH (2.0 * THRONG_METRE)   // Of a side, searched for corners from its middle.

typedef struct builder {
    const throng_place *place;
    const throng_allocator *allocator;
    throng_footprint on;
    bool failed;
} builder;

static throng_spot put_point(const builder *b, const throng_obstacle *obstacle, throng_siting pose,
                             throng_point turn, throng_point p) {
    throng_box box = throng_area_bounds(obstacle->shape);
    double x = p.x - (box.x0 + box.x1) / 2, y = p.y - (box.y0 + box.y1) / 2;
    p.x += pose.offset.x + (x * turn.x - y * turn.y - x);
    p.y += pose.offset.y + (x * turn.y + y * turn.x - y);
    return throng_place_to_spot(b->place, obstacle->storey, p);
}

// The rings are walked backwards, since a wall has the ground on its left.
static void put_vertices(builder *b, const throng_obstacle *obstacle, throng_siting pose) {
    const throng_area *shape = obstacle->shape;
    throng_point turn = throng_direction_of(pose.angle);
    for (const throng_ring *ring = shape->rings; ring < shape->rings + shape->border.count;
         ring++) {
        throng_vertex_of *first = b->on.vertices + b->on.vertex_count;
        uint32_t count = 0;
        for (uint32_t i = ring->count; i-- > 0;) {
            throng_spot at = put_point(b, obstacle, pose, turn, ring->points[i]);
            if (!count || !throng_spot_equal(at, first[count - 1].corner.at))
                first[count++].corner.at = at;
        }
        while (count > 1 && throng_spot_equal(first->corner.at, first[count - 1].corner.at))
            count--;
        if (count < 3) continue; // It has left the sheet.
        for (uint32_t i = 0; i < count; i++) {
            throng_corner *corner = &first[i].corner;
            corner->before = first[(i + count - 1) % count].corner.at;
            corner->after = first[(i + 1) % count].corner.at;
            corner->room = WIDEST;
            first[i].triangle = throng_turn(corner->before, corner->at, corner->after) < 0
                                    ? throng_area_locate(b->place->ground, throng_tip_of(corner))
                                    : THRONG_NONE;
        }
        b->on.vertex_count += count;
    }
}

static void add_gap(builder *b, throng_spot from, throng_spot to) {
    float width = throng_metres(from, to);
    if (width >= WIDEST) return;
    b->failed = b->failed || !throng_reserve(b->allocator, b->on.gaps, b->on.gap_count + 1);
    if (!b->failed) b->on.gaps[b->on.gap_count++] = (throng_gap){from, to, width};
}

static const int32_t *entries_at(const throng_wall_grid *grid, throng_spot p) {
    return grid->entries + grid->cells[throng_wall_cell(grid, p.x, p.y)];
}

static void find_gaps_to_walls(builder *b, throng_corner *corner) {
    const throng_wall_grid *grid = &b->place->walls;
    for (const int32_t *entry = entries_at(grid, corner->at); *entry != THRONG_WALL_END; entry++) {
        throng_spot foot = throng_wall_nearest(&grid->walls[*entry & THRONG_WALL_MASK], corner->at);
        add_gap(b, corner->at, foot);
        if (throng_along(corner->at, foot, corner->before) <= 0 &&
            throng_along(corner->at, foot, corner->after) <= 0)
            corner->room = fminf(corner->room, throng_metres(corner->at, foot));
    }
}

static void find_gaps_to_corners(builder *b, throng_spot from, throng_spot to) {
    const throng_wall_grid *grid = &b->place->walls;
    uint32_t parts = (uint32_t)(throng_distance(from, to) / STRETCH) + 1;
    for (uint32_t part = 0; part < parts; part++) {
        throng_spot middle = throng_between(from, to, (part + 0.5) / parts);
        for (const int32_t *entry = entries_at(grid, middle); *entry != THRONG_WALL_END; entry++) {
            const throng_wall *wall = &grid->walls[*entry & THRONG_WALL_MASK];
            throng_spot start = {wall->x, wall->y};
            double along = throng_project(from, to, start);
            if (along * parts >= part && along * parts < part + 1)
                add_gap(b, throng_between(from, to, along), start);
        }
    }
}

static int compare_gaps(const void *first, const void *second) {
    const throng_gap *a = first, *b = second;
    return (a->width > b->width) - (a->width < b->width);
}

static void release_footprint(throng_footprint *on, const throng_allocator *allocator) {
    throng_release(allocator, on->vertices);
    throng_release(allocator, on->gaps);
    throng_release(allocator, on->walls);
    *on = (throng_footprint){0};
}

static bool measure(builder *b, throng_loose_walls *walls) {
    throng_footprint *on = &b->on;
    uint32_t wall_count = 0;
    double metres = 0;
    for (uint32_t i = 0; i < on->vertex_count; i++) {
        throng_corner *corner = &on->vertices[i].corner;
        if (!i) on->bounds = (throng_bounds){corner->at, corner->at};
        throng_bounds_add(&on->bounds, corner->at);
        find_gaps_to_walls(b, corner);
        find_gaps_to_corners(b, corner->at, corner->after);
        wall_count += throng_wall_parts(corner->at, corner->after);
        metres += throng_metres(corner->at, corner->after);
    }
    if (on->gaps) qsort(on->gaps, on->gap_count, sizeof *on->gaps, compare_gaps);
    on->walls = throng_allocate(b->allocator, wall_count, sizeof *on->walls);
    return !b->failed && on->walls && throng_loose_reserve(walls, wall_count, metres, b->allocator);
}

bool throng_obstacle_put(throng_obstacles *all, throng_obstacle *obstacle, throng_siting pose,
                         const throng_place *place, const throng_allocator *allocator) {
    builder b = {.place = place, .allocator = allocator};
    b.on.vertices =
        throng_allocate(allocator, obstacle->shape->border.spot_count, sizeof *b.on.vertices);
    if (b.on.vertices) put_vertices(&b, obstacle, pose);
    if (!b.on.vertices || !measure(&b, &all->walls)) {
        release_footprint(&b.on, allocator);
        return false;
    }
    throng_obstacle_lift(all, obstacle, allocator);
    for (uint32_t i = 0; i < b.on.vertex_count; i++) {
        const throng_corner *c = &b.on.vertices[i].corner;
        for (uint32_t part = 0; part < throng_wall_parts(c->at, c->after); part++)
            b.on.walls[b.on.wall_count++] =
                throng_loose_add(&all->walls, throng_wall_part(c->before, c->at, c->after, part));
    }
    obstacle->on = b.on;
    obstacle->pose = pose;
    return true;
}

void throng_obstacle_lift(throng_obstacles *all, throng_obstacle *obstacle,
                          const throng_allocator *allocator) {
    for (uint32_t i = 0; i < obstacle->on.wall_count; i++)
        throng_loose_remove(&all->walls, obstacle->on.walls[i]);
    release_footprint(&obstacle->on, allocator);
    all->version++;
}

void throng_obstacles_release(throng_obstacles *all, const throng_allocator *allocator) {
    for (uint32_t i = 0; i < all->count; i++) {
        release_footprint(&all->at[i].on, allocator);
        throng_area_destroy(all->at[i].shape);
    }
    throng_release(allocator, all->at);
    throng_walls_release(&all->walls.grid, allocator);
}

uint64_t throng_obstacles_bytes(const throng_obstacles *all) {
    const throng_wall_grid *grid = &all->walls.grid;
    uint64_t bytes = throng_block_size(all->at) + throng_block_size(grid->walls) +
                     throng_block_size(grid->cells) + 2 * throng_block_size(grid->entries);
    for (const throng_obstacle *o = all->at; all->at && o < all->at + all->count; o++)
        bytes += throng_block_size(o->on.vertices) + throng_block_size(o->on.gaps) +
                 throng_block_size(o->on.walls);
    return bytes;
}
