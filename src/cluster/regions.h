// The ground of each rank. The plane is cut in two, and each side again, until there is a rectangle
// for every rank. Storeys lie one above another in it. Regions only keep messages small: no result
// depends on them.
#ifndef THRONG_CLUSTER_REGIONS_H
#define THRONG_CLUSTER_REGIONS_H

#include "place/spot.h"

typedef struct throng_divide {
    int32_t at;   // The higher ranks have this coordinate and all above.
    bool upright; // It parts west from east.
} throng_divide;

typedef struct throng_regions {
    throng_divide *cuts; // Each is at the index of the first rank above it.
    uint32_t count;
    bool is_cut; // Until then, rank 0 owns all ground, and every rank may be anywhere.
} throng_regions;

// Shares out a sample of flattened spots equally, and leaves it in another order.
void throng_regions_cut(throng_regions *regions, throng_spot *sample, uint32_t size);
uint32_t throng_regions_owner(const throng_regions *regions, throng_spot spot);
throng_bounds throng_regions_bounds(const throng_regions *regions, uint32_t rank);

#endif
