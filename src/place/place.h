// The inside of a place.
//
// Storeys and links are laid out one above another on a single plane, the atlas, far enough apart
// that nobody on one sheet sees anybody on the next. Everything below the API works on that plane,
// so steering knows nothing of storeys. A sheet is only ever shifted in y.
#ifndef THRONG_PLACE_PLACE_H
#define THRONG_PLACE_PLACE_H

#include "place/area.h"
#include "place/walls.h"
#include "route/gates.h"

// The storeys' sheets come first, then one for each link. A flight's holds the flight. A service's
// is a small room in which its riders are kept.
typedef struct throng_sheet {
    throng_bounds bounds; // With a margin.
    int32_t shift;        // In length units, a whole number of metres.
    uint32_t first_gate;  // That is entered from here, or THRONG_NONE.
    throng_area *ground;  // A storey's, unshifted.
    double z;
} throng_sheet;

struct throng_place {
    throng_area *ground; // The atlas.
    throng_bounds reach; // Of all the sheets, with their margins.
    throng_wall_grid walls;
    throng_graph graph;
    GLOBAL throng_sheet *sheets;
    GLOBAL throng_link_def *links;
    uint32_t storey_count, link_count;
    throng_gates gates;
#ifndef THRONG_ON_DEVICE
    throng_allocator allocator;
    const struct throng_terrain *terrain; // Or NULL.
#endif
};

static inline bool throng_is_flight(GLOBAL const throng_link_def *link) {
    return link->kind <= THRONG_ESCALATOR;
}

// Whether people on a sheet stand while it moves them.
static inline bool throng_link_carries(const throng_place *place, uint32_t sheet) {
    if (sheet < place->storey_count) return false;
    throng_link_kind kind = place->links[sheet - place->storey_count].kind;
    return kind == THRONG_ESCALATOR || kind == THRONG_LIFT;
}

PORTABLE uint32_t throng_sheet_at(const throng_place *place, int32_t y);
// Points far beyond the sheet, and NaN, become spots on its margin.
PORTABLE throng_spot throng_place_to_spot(const throng_place *place, uint32_t sheet,
                                          throng_point point);

// Undoes the shift, so that spots on different sheets can be compared.
static inline throng_spot throng_flatten(const throng_place *place, throng_spot p) {
    return (throng_spot){p.x, p.y - place->sheets[throng_sheet_at(place, p.y)].shift};
}

static inline throng_point throng_place_to_point(const throng_place *place, uint32_t sheet,
                                                 throng_spot p) {
    return throng_area_to_point(place->ground,
                                (throng_spot){p.x, p.y - place->sheets[sheet].shift});
}

#endif
