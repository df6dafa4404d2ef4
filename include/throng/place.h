// Ground: the outline of where people may walk, or of a part of it.
#ifndef THRONG_PLACE_H
#define THRONG_PLACE_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_EXTENT 200000.0  // Metres across a place. Its coordinates may be up to 1e9.
#define THRONG_MAX_VERTICES 1000000 // In all the rings of one area.

typedef enum throng_ring_kind {
    THRONG_OUTLINE = 0,  // Adds ground.
    THRONG_HOLE = 1,     // Takes ground from the outline before it; other outlines may cover it.
    THRONG_OBSTACLE = 2, // Takes ground from every outline.
} throng_ring_kind;

// A closed line, wound either way. It may repeat points, and overlap other rings, but may not
// cross itself.
typedef struct throng_ring {
    const throng_point *points;
    uint32_t count;
    throng_ring_kind kind;
} throng_ring;

typedef struct throng_box {
    double x0, y0, x1, y1;
} throng_box;

// A part of the plane, held to 0.12 mm: a start, an exit, the ground of a place. Constant once
// made, so any number of threads may read it.
typedef struct throng_area throng_area;

// `allocator` may be NULL. The rings are copied. An area with nothing in it is an error.
THRONG_API throng_status throng_area_create(const throng_ring *rings, uint32_t ring_count,
                                            const throng_allocator *allocator, throng_area **out,
                                            throng_error *err);
THRONG_API throng_status throng_area_create_box(throng_box box, const throng_allocator *allocator,
                                                throng_area **out, throng_error *err);
THRONG_API void throng_area_destroy(throng_area *area);

THRONG_API double throng_area_size(const throng_area *area); // Square metres.
THRONG_API throng_box throng_area_bounds(const throng_area *area);
// The border counts as inside.
THRONG_API bool throng_area_contains(const throng_area *area, throng_point point);
// Spread evenly over the area. The same `key` gives the same point on every machine.
THRONG_API throng_point throng_area_random_point(const throng_area *area, uint64_t key);
// The border, with overlaps resolved: each outline anticlockwise, each hole clockwise, so that the
// inside is on the left. Outlines come first. The rings live as long as the area.
THRONG_API const throng_ring *throng_area_rings(const throng_area *area, uint32_t *count);

// Walkable ground with its walls and the tables that routes need, for bodies of every radius.
// Constant once made; many worlds may share one.
typedef struct throng_place throng_place;

// Takes what throng_area_create takes.
THRONG_API throng_status throng_place_create(const throng_ring *rings, uint32_t ring_count,
                                             const throng_allocator *allocator, throng_place **out,
                                             throng_error *err);
THRONG_API void throng_place_destroy(throng_place *place);

// The walkable ground. It lives as long as the place.
THRONG_API const throng_area *throng_place_ground(const throng_place *place);
// The distance to the nearest wall, up to 4 m, or -1 off the walkable ground.
THRONG_API double throng_place_clearance(const throng_place *place, throng_point point);

#ifdef __cplusplus
}
#endif
#endif
