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

// ---- Places ----

#define THRONG_MAX_STOREYS 256
#define THRONG_MAX_LINKS 2000

// Walkable ground with its walls and the tables that routes need, for bodies of every radius.
// Constant once made; many worlds may share one. Storeys and links count from 0.
typedef struct throng_place throng_place;

typedef struct throng_storey_def {
    uint32_t size;
    uint32_t ring_count;
    const throng_ring *rings; // As for throng_area_create.
    double z;
} throng_storey_def;

typedef enum throng_link_kind {
    // Flights: straight strips that people walk or ride along. Each is cut out of both its storeys.
    THRONG_STAIR = 0,
    THRONG_RAMP = 1,
    THRONG_ESCALATOR = 2, // Always one way. People stand on it.
    // Services: they take a few people at a time from one point to another.
    THRONG_LIFT = 3,      // A car: it fills, travels, empties, and goes back when it is called.
    THRONG_TURNSTILE = 4, // Each person goes as soon as there is a place.
    THRONG_LADDER = 5,    // The same, but not for wheelchairs.
} throng_link_kind;

// A way from one storey to another, or to another part of the same one.
typedef struct throng_link_def {
    uint32_t size;
    throng_link_kind kind; // Default THRONG_STAIR.
    uint32_t from_storey, to_storey;
    throng_point from, to; // The middle of each end of a flight; where a service is boarded.
    double width;          // No wider body uses it. From 0.3 to 100 m. Default 1.2.
    // Flights: metres a second along the slope, going up (or level) and going down. Default 0: each
    // person slows as real people do, and an escalator runs at 0.5.
    double up_speed, down_speed;
    double seconds;    // Services: for one trip, up to 3600. Default 5.
    uint32_t capacity; // Services: people at once, up to 1000. Default 1.
    uint32_t one_way;  // If not 0, only from `from` to `to`.
} throng_link_def;

typedef struct throng_place_def {
    uint32_t size;
    uint32_t storey_count;
    const throng_storey_def *storeys;
    const throng_link_def *links;
    uint32_t link_count;
    uint32_t unused;
    uint32_t *faulty_link; // If not NULL, gets the link that an error is about, or UINT32_MAX.
    throng_allocator allocator;
} throng_place_def;

#define throng_storey_def_init(def) throng_storey_def_init_sized((def), sizeof *(def))
#define throng_link_def_init(def) throng_link_def_init_sized((def), sizeof *(def))
#define throng_place_def_init(def) throng_place_def_init_sized((def), sizeof *(def))
THRONG_API void throng_storey_def_init_sized(throng_storey_def *def, size_t size);
THRONG_API void throng_link_def_init_sized(throng_link_def *def, size_t size);
THRONG_API void throng_place_def_init_sized(throng_place_def *def, size_t size);

THRONG_API throng_status throng_place_build(const throng_place_def *def, throng_place **out,
                                            throng_error *err);
// The short way to a place of one storey, at z = 0. Takes what throng_area_create takes.
THRONG_API throng_status throng_place_create(const throng_ring *rings, uint32_t ring_count,
                                             const throng_allocator *allocator, throng_place **out,
                                             throng_error *err);
THRONG_API void throng_place_destroy(throng_place *place);

// A storey's walkable ground, without its flights; NULL past the last storey. It lives as long as
// the place.
THRONG_API const throng_area *throng_place_ground(const throng_place *place, uint32_t storey);
// NAN past the last storey.
THRONG_API double throng_place_height(const throng_place *place, uint32_t storey);
// Fills `link`, which is `size` bytes. False past the last link.
THRONG_API bool throng_place_link(const throng_place *place, uint32_t index, throng_link_def *link,
                                  size_t size);
// The distance to the nearest wall, up to 4 m, or -1 off the walkable ground.
THRONG_API double throng_place_clearance(const throng_place *place, uint32_t storey,
                                         throng_point point);

#ifdef __cplusplus
}
#endif
#endif
