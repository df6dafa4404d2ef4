// A wall grid that walls can join and leave one at a time. Its cells hold linked lists.
#ifndef THRONG_PLACE_LOOSE_WALLS_H
#define THRONG_PLACE_LOOSE_WALLS_H

#include "place/walls.h"

typedef struct throng_loose_walls {
    throng_wall_grid grid;
    int32_t free_entry, free_wall; // 0 if there is none: entry 0 ends every list.
    int32_t entry_count;
} throng_loose_walls;

// Makes sure that `count` walls, `metres` long in all, can then be added. False without memory.
bool throng_loose_reserve(throng_loose_walls *walls, uint32_t count, double metres,
                          const throng_allocator *allocator);
// Returns the wall's index. The order of each list does not depend on the order of the calls.
int32_t throng_loose_add(throng_loose_walls *walls, throng_wall wall);
void throng_loose_remove(throng_loose_walls *walls, int32_t index);

#endif
