// Ready-made places.
#ifndef THRONG_SCENE_PRESET_H
#define THRONG_SCENE_PRESET_H

#include <throng/render.h>

#include "place/terrain.h"
#include "scene/seating.h"

#define THRONG_FEWEST_SEATS 35000 // In a stadium.
#define THRONG_MOST_SEATS 68380

typedef struct throng_named_box {
    const char *name;
    throng_box box;
    bool round; // The area is the ellipse in the box.
} throng_named_box;

typedef struct throng_viewpoint {
    double from[3], to[3], fov;
} throng_viewpoint;

// Everything in it lives until throng_preset_destroy.
typedef struct throng_preset {
    const throng_ring *rings; // The walkable ground.
    uint32_t ring_count;
    const throng_named_box *areas; // Names that a scene may use, such as the ends of the streets.
    uint32_t area_count;
    const throng_scenery *scenery;
    // Each of these may be NULL.
    const char *dress_code;
    const char *start;            // The area for a crowd that names none.
    const throng_viewpoint *view; // For a scene that has no camera.
    const throng_terrain *terrain;
    const throng_seating *seating;
    bool solemn; // People only walk and turn.
} throng_preset;

typedef struct throng_stadium_plan {
    uint32_t seats; // From THRONG_FEWEST_SEATS to THRONG_MOST_SEATS.
    double seat_pitch, row_depth;
    double rises[2]; // From row to row, in the lower tier and the upper.
} throng_stadium_plan;

extern const throng_stadium_plan throng_usual_stadium;

// In the order of the words of the key `preset`.
typedef enum throng_preset_kind {
    THRONG_PRESET_CITY,
    THRONG_PRESET_STADIUM,
    THRONG_PRESET_MOSQUE,
    THRONG_PRESET_OPEN,
    THRONG_PRESET_FOREST,
} throng_preset_kind;

throng_status throng_city_create(throng_preset **out, throng_error *err);
// It has fewer seats than the plan asks for only if no more fit.
throng_status throng_stadium_create(const throng_stadium_plan *plan, throng_preset **out,
                                    throng_error *err);
throng_status throng_mosque_create(throng_preset **out, throng_error *err);
// `width` is along x, and the middle is at 0.
throng_status throng_open_ground_create(double width, double depth, throng_preset **out,
                                        throng_error *err);
// If it is `plain`, it is paved and has nothing round it.
throng_status throng_open_ground_over(throng_box box, bool plain, throng_preset **out,
                                      throng_error *err);
throng_status throng_forest_create(throng_preset **out, throng_error *err);
void throng_preset_destroy(throng_preset *preset);

// Writes `count` points, anticlockwise round the ellipse in `box`.
void throng_trace_ellipse(throng_box box, uint32_t count, throng_point *points);

// Whether a point is inside a building. Only the city has any.
bool throng_preset_is_indoors(const throng_preset *preset, const double point[3]);

#endif
