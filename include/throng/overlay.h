// Marks that explain a crowd, drawn on the ground under it. docs/drawing/overlays.md describes
// them. Link with libthrong-render.
#ifndef THRONG_OVERLAY_H
#define THRONG_OVERLAY_H

#include <throng/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum throng_overlay {
    THRONG_OVERLAY_TRAILS = 1,
    THRONG_OVERLAY_ROUTES = 2, // Those given to throng_renderer_set_routes.
    THRONG_OVERLAY_DENSITY = 4,
    THRONG_OVERLAY_VIEW = 8, // Each person's field of view.
    THRONG_OVERLAY_VELOCITY = 16,
    THRONG_OVERLAY_STATES = 32,      // The badges given to throng_renderer_set_badges.
    THRONG_OVERLAY_MAP = 64,         // The grid given to throng_renderer_set_map.
    THRONG_OVERLAY_POLICY = 128,     // The field given to throng_renderer_set_field.
    THRONG_OVERLAY_VORONOI = 256,    // The ground nearest to each person.
    THRONG_OVERLAY_FLOW = 512,       // The same field as for a policy.
    THRONG_OVERLAY_LANDSCAPE = 1024, // Likewise.
} throng_overlay;

typedef struct throng_overlay_def {
    uint32_t size;
    uint32_t shown;        // A sum of throng_overlay. Default 0.
    uint32_t serial;       // If not 0, only this person is marked. Density still counts everybody.
    uint32_t legend;       // Default 1.
    double trail_seconds;  // Default 6.
    double top_speed;      // Where the scale of colours ends. Default 2 m/s.
    double top_density;    // Likewise. Default 4 people a square metre.
    double view_angle;     // Degrees from side to side. Default 120.
    double view_range;     // Metres. Default 2.
    double voronoi_radius; // Metres, up to 3. Default 1.
    double voronoi_cell;   // If not 0, the diagram is drawn in cells of so many metres, up to 1.
} throng_overlay_def;

// Where somebody means to go, as throng_person_read_way gives it. It is drawn from wherever the
// frame has them.
typedef struct throng_shown_route {
    uint32_t serial;
    uint32_t point_count;
    const double *points; // x, y and z for each.
} throng_shown_route;

// A ring of colour round somebody's feet, such as that of their state.
typedef struct throng_shown_badge {
    uint32_t serial;
    uint32_t colour; // sRGB, as 0xRRGGBB.
} throng_shown_badge;

#define THRONG_MAX_SHOWN_MAP_SIDE 2048

// A grid of colours, laid on the ground that is within about 0.5 m of `z`.
typedef struct throng_shown_map {
    double x, y, z; // Its corner with the lowest x and y.
    double cell;    // Metres along a side.
    uint32_t columns, rows;
    const uint8_t *colours; // sRGB and opacity, four bytes a cell, row by row from the lowest y.
} throng_shown_map;

#define THRONG_MAX_FIELD_TITLE 24

// A number for each cell of a grid, drawn in colour under a lattice of arrows. It is laid as a map
// is, and has the same limit on its sides.
typedef struct throng_shown_field {
    double x, y, z;
    double cell;
    uint32_t columns, rows;
    const float *values; // From 0 to `top`. A cell that is not finite is clear.
    const float *arrows; // x and y for each cell, of a length up to 1. May be NULL.
    double top;
    double spacing;    // Metres between arrows. It doubles if they would be too small to see.
    const char *title; // Of the legend: letters, digits and spaces. NULL for no legend.
} throng_shown_field;

#define throng_overlay_def_init(def) throng_overlay_def_init_sized((def), sizeof *(def))
THRONG_API void throng_overlay_def_init_sized(throng_overlay_def *def, size_t size);

// For the pictures that follow. NULL shows none. Like the next, it may be called for every picture,
// and a call with a bad argument changes nothing.
THRONG_API throng_status throng_renderer_set_overlays(throng_renderer *renderer,
                                                      const throng_overlay_def *def,
                                                      throng_error *err);
// In place of any before. Each is `size` bytes (sizeof(throng_shown_route)), and is copied.
THRONG_API throng_status throng_renderer_set_routes(throng_renderer *renderer,
                                                    const throng_shown_route *routes,
                                                    uint32_t count, size_t size, throng_error *err);
// Likewise, with sizeof(throng_shown_badge).
THRONG_API throng_status throng_renderer_set_badges(throng_renderer *renderer,
                                                    const throng_shown_badge *badges,
                                                    uint32_t count, size_t size, throng_error *err);
// Likewise, with sizeof(throng_shown_map). NULL shows none.
THRONG_API throng_status throng_renderer_set_map(throng_renderer *renderer,
                                                 const throng_shown_map *map, size_t size,
                                                 throng_error *err);
// Likewise, with sizeof(throng_shown_field).
THRONG_API throng_status throng_renderer_set_field(throng_renderer *renderer,
                                                   const throng_shown_field *field, size_t size,
                                                   throng_error *err);
// Up to THRONG_MAX_NEIGHBOURS people, whom the Voronoi overlay picks out while it marks one person.
THRONG_API throng_status throng_renderer_set_neighbours(throng_renderer *renderer,
                                                        const uint32_t *serials, uint32_t count,
                                                        throng_error *err);
// While trails are shown, they grow with every frame that is drawn. This adds one that is not, as
// on the way to a still. They start again if time goes back.
THRONG_API throng_status throng_renderer_extend_trails(throng_renderer *renderer,
                                                       const throng_frame *frame,
                                                       throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
