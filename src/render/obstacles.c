// Barriers and other obstacles. Their stripes tell them from walls at any distance.
#include "render/models.h"

#define STRIPE_COLOUR 0xdc2a20
#define TOP_COLOUR 0xb01e18

void throng_model_obstacle(throng_geometry *mesh, const throng_shown_obstacle *obstacle, double z,
                           const throng_terrain *terrain) {
    throng_box box = throng_area_bounds(obstacle->shape);
    throng_point pivot = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
    throng_pen pen = throng_pen_moved(
        throng_pen_for(mesh), (float)(pivot.x + obstacle->offset.x - mesh->origin.x),
        (float)(pivot.y + obstacle->offset.y - mesh->origin.y), (float)(z - mesh->base));
    pen = throng_pen_turned(pen, glm_deg((float)remainder(obstacle->angle, 2 * GLM_PI)));
    pen = throng_pen_with(pen, STRIPE_COLOUR, THRONG_HAZARD);
    // On a hill it reaches down to the storey, so that no side hangs in the air.
    float height = THRONG_OBSTACLE_HEIGHT;
    if (terrain)
        height += (float)throng_terrain_height(terrain, pivot.x + obstacle->offset.x,
                                               pivot.y + obstacle->offset.y);
    throng_pen top = throng_pen_with(pen, TOP_COLOUR, THRONG_PAINT);
    throng_add_area(throng_pen_moved(top, 0, 0, height), obstacle->shape, pivot);

    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(obstacle->shape, &count);
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t edge = 0; edge < ring->count; edge++) {
            vec3s side[4];
            for (uint32_t end = 0; end < 2; end++) {
                throng_point at = ring->points[(edge + end) % ring->count];
                side[end] = throng_xyz((float)(at.x - pivot.x), (float)(at.y - pivot.y), 0);
                side[3 - end] = throng_xyz(side[end].x, side[end].y, height);
            }
            throng_add_graded_quad(pen, side, 0.8F, 1);
        }
}
