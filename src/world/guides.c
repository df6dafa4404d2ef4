// The host's table of guides.
#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

#define ROWS_IN_ITEM 2048

throng_status throng_guide_add(throng_world *world, const throng_guide *def, uint32_t *index,
                               throng_error *err) {
    const throng_allocator *allocator = &world->def.allocator;
    uint32_t slot = 0;
    while (slot < world->guide_count && world->guides[slot].cells) slot++;
    if (!throng_reserve(allocator, world->guides, slot + 1)) return throng_fail_memory(err);
    throng_guide guide = *def;
    guide.cells = throng_allocate(allocator, throng_raster_size(def->raster), sizeof *guide.cells);
    if (!guide.cells) return throng_fail_memory(err);
    guide.first_changed = guide.end_changed = 0;
    world->guides[ *index = slot] = guide;
    world->guide_count += slot == world->guide_count;
    world->guide_version++;
    return THRONG_OK;
}

void throng_guide_remove(throng_world *world, uint32_t index) {
    for (uint32_t slot = 0; slot < world->route_count; slot++)
        for (uint32_t i = 0; i < world->routes[slot].stop_count; i++)
            if (world->routes[slot].stops[i].guide == index + 1)
                world->routes[slot].stops[i].guide = 0;
    throng_release(&world->def.allocator, world->guides[index].cells);
    world->guides[index] = (throng_guide){.cells = NULL};
    while (world->guide_count && !world->guides[world->guide_count - 1].cells) world->guide_count--;
    world->guide_version++;
    world->route_version++;
}

throng_status throng_guide_attach(throng_world *world, uint32_t index, throng_route_id route,
                                  uint32_t stop, throng_error *err) {
    throng_route *found = throng_find_route(world, route);
    if (!found)
        return throng_fail(err, THRONG_STALE_ID, "that route was removed, or was never added");
    for (uint32_t i = 0; i < found->stop_count; i++)
        if (stop == THRONG_NONE || stop == i) found->stops[i].guide = index + 1;
    world->route_version++;
    return THRONG_OK;
}

int32_t *throng_guide_edit(throng_world *world, uint32_t index, int32_t first, int32_t end) {
    throng_guide *guide = &world->guides[index];
    if (first >= end) return guide->cells;
    bool is_clean = guide->first_changed == guide->end_changed;
    if (is_clean || first < guide->first_changed) guide->first_changed = first;
    if (is_clean || end > guide->end_changed) guide->end_changed = end;
    return guide->cells;
}

void throng_guides_release(throng_world *world) {
    for (uint32_t i = 0; i < world->guide_count; i++)
        throng_release(&world->def.allocator, world->guides[i].cells);
    throng_release(&world->def.allocator, world->guides);
}

static void guide_item(void *context, uint32_t item, uint32_t worker) {
    throng_world *world = context;
    (void)worker;
    for (uint32_t row = item * ROWS_IN_ITEM;
         row < (item + 1) * ROWS_IN_ITEM && row < world->row_count; row++)
        throng_guide_row(world, row);
}

void throng_guide_rows(throng_world *world) {
    if (world->guide_count)
        throng_tasks_run(world->tasks, guide_item, world,
                         (world->row_count + ROWS_IN_ITEM - 1) / ROWS_IN_ITEM);
}
