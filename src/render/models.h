// What the scenery's mesh is filled with.
#ifndef THRONG_RENDER_MODELS_H
#define THRONG_RENDER_MODELS_H

#include "place/terrain.h"
#include "render/geometry.h"
#include "render/scenery.h"

// Walls are cut off at chest height, as in an architect's model, so that they hide nobody.
#define THRONG_WALL_HEIGHT 1.15F

// Those of upper storeys are lower still, since they also stand in front of the storeys below.
#define THRONG_PARAPET_HEIGHT 0.7F
#define THRONG_RAIL_HEIGHT 0.95F
#define THRONG_SLAB_THICKNESS 0.18F
#define THRONG_FLIGHT_SIDE 0.05F // The room that a place leaves on each side of a flight.
#define THRONG_TURNSTILE_SIDE 0.14F

#define THRONG_FLOOR_COLOUR 0xa9a299 // What shaders/ground.frag paves a plan with.
#define THRONG_WALL_COLOUR 0xf4f1ea

// Whether something this far up is solid down to the ground, since nobody could walk under it.
static inline bool throng_is_grounded(double height) { return height < 2; }

// Riders stand in a disc that grows with the root of their number, as world/rides.c places them.
static inline float throng_lift_half_width(const throng_link_def *link) {
    return fmaxf((float)link->width / 2, fminf(0.27F * sqrtf((float)link->capacity), 3) + 0.3F);
}

// Every storey and link. A town, unless it is NULL, stands in for the first storey.
void throng_model_place(throng_geometry *mesh, const throng_place *place,
                        const throng_scenery *town);
// Walls on the border of `floor`, which is that storey's, and columns under them.
void throng_model_walls(throng_geometry *mesh, const throng_place *place, uint32_t storey,
                        const throng_area *floor);
void throng_model_link(throng_geometry *mesh, const throng_place *place,
                       const throng_link_def *link);

// A block in red and white stripes, a little higher than a wall. `terrain` may be NULL.
#define THRONG_OBSTACLE_HEIGHT 1.3F
void throng_model_obstacle(throng_geometry *mesh, const throng_shown_obstacle *obstacle, double z,
                           const throng_terrain *terrain);

void throng_model_scenery(throng_geometry *mesh, const throng_area *ground,
                          const throng_scenery *scenery);
void throng_model_town(throng_geometry *mesh, const throng_area *ground,
                       const throng_scenery *town);

void throng_model_mapped_town(throng_geometry *mesh, const throng_area *ground,
                              const throng_mapped_town *town);
// `detail` is 2 for all of it, 1 for flat windows, and 0 for bare walls.
void throng_model_mapped_building(throng_geometry *mesh, const throng_mapped_building *building,
                                  int detail);

// Each takes a pen that stands on the place's origin.
void throng_model_stadium(throng_pen pen, const throng_scenery *stadium);
void throng_model_mosque(throng_pen pen, const throng_scenery *mosque);
void throng_model_kaaba(throng_pen pen);
void throng_model_open_ground(throng_pen pen, const throng_scenery *scenery);
void throng_model_forest(throng_pen pen, const throng_area *paths, const throng_hills *hills);

// Each takes a pen that stands on the thing's spot.
void throng_model_house(throng_pen pen, const throng_building *plan);
void throng_model_town_hall(throng_pen pen, const throng_building *hall);
void throng_model_church(throng_pen pen, const throng_building *church);
void throng_model_prop(throng_pen pen, const throng_prop *prop, uint64_t dice);
// The pen stands in the middle of the quay's edge, with the water towards -y.
void throng_model_boats(throng_pen pen);
void throng_model_tree(throng_pen pen, float height, uint64_t *dice);
void throng_model_fir(throng_pen pen, float height, float detail, uint64_t *dice);
void throng_model_broadleaf(throng_pen pen, float height, float detail, uint64_t *dice);
void throng_model_fern(throng_pen pen, float radius, uint64_t *dice);
void throng_model_shrub(throng_pen pen, float radius, uint64_t *dice);
void throng_model_boulder(throng_pen pen, float radius, uint64_t *dice);

vec3s throng_random_direction(uint64_t *dice);
// One triangle, which faces roughly `outwards`.
void throng_add_leaf(throng_pen pen, vec3s at, vec3s outwards, float size, uint64_t *dice);

// The step along the foot of a street wall, which fills the gap up to the walkable ground.
void throng_model_threshold(throng_pen wall, float width);
// A clump of leaves, with `bloom` as the colour of some of them unless it is 0.
void throng_model_bush(throng_pen pen, vec3s centre, vec3s radii, uint32_t bloom, uint64_t *dice);

#endif
