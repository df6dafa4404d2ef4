// What the scenery's mesh is filled with.
#ifndef THRONG_RENDER_MODELS_H
#define THRONG_RENDER_MODELS_H

#include "render/geometry.h"
#include "render/scenery.h"

// Walls are cut off at chest height, as in an architect's model, so that they hide nobody.
#define THRONG_WALL_HEIGHT 1.15F

// The floor of a plan, and walls on all of its border.
void throng_model_plan(throng_geometry *mesh, const throng_area *ground);

// A block in red and white stripes, a little higher than a wall.
#define THRONG_OBSTACLE_HEIGHT 1.3F
void throng_model_obstacle(throng_geometry *mesh, const throng_shown_obstacle *obstacle, double z);

void throng_model_town(throng_geometry *mesh, const throng_area *ground,
                       const throng_scenery *town);

// Each takes a pen that stands on the thing's spot.
void throng_model_house(throng_pen pen, const throng_building *plan);
void throng_model_town_hall(throng_pen pen, const throng_building *hall);
void throng_model_church(throng_pen pen, const throng_building *church);
void throng_model_prop(throng_pen pen, const throng_prop *prop, uint64_t dice);
void throng_model_tree(throng_pen pen, float height, uint64_t *dice);

// The step along the foot of a street wall, which fills the gap up to the walkable ground.
void throng_model_threshold(throng_pen wall, float width);
// A clump of leaves, with `bloom` as the colour of some of them unless it is 0.
void throng_model_bush(throng_pen pen, vec3s centre, vec3s radii, uint32_t bloom, uint64_t *dice);

#endif
