// Raising a ready-made place. A town has its paving, then each prop and building as a part of its
// own.
#include "base/random.h"
#include "render/models.h"

static throng_pen pen_at(throng_geometry *mesh, throng_site spot) {
    return throng_pen_turned(throng_pen_moved(throng_pen_for(mesh), spot.x - (float)mesh->origin.x,
                                              spot.y - (float)mesh->origin.y, 0),
                             spot.turn);
}

void throng_model_scenery(throng_geometry *mesh, const throng_area *ground,
                          const throng_scenery *scenery) {
    throng_pen pen = pen_at(mesh, (throng_site){0, 0, 0});
    switch (scenery->landscape) {
    case THRONG_TOWN: throng_model_town(mesh, ground, scenery); break;
    case THRONG_STADIUM: throng_model_stadium(pen, scenery); break;
    case THRONG_MOSQUE: throng_model_mosque(pen, scenery); break;
    // It may lie anywhere, and the mesh's origin is in its middle.
    case THRONG_OPEN_GROUND: throng_model_open_ground(throng_pen_for(mesh), scenery); break;
    case THRONG_FOREST: throng_model_forest(pen, ground, scenery->hills); break;
    }
}

void throng_model_town(throng_geometry *mesh, const throng_area *ground,
                       const throng_scenery *town) {
    if (town->mapped) {
        throng_model_mapped_town(mesh, ground, town->mapped);
        return;
    }
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(ground, &count);
    for (uint32_t i = 0; i < count && rings[i].kind == THRONG_OUTLINE; i++)
        throng_geometry_add_floor(mesh, &rings[i]);
    for (uint32_t i = 0; i < town->prop_count; i++) {
        throng_model_prop(pen_at(mesh, town->props[i].spot), &town->props[i],
                          throng_random(0, THRONG_STREAM_SCENERY, i, 0));
        throng_geometry_end_part(mesh);
    }
    for (uint32_t i = 0; i < town->building_count; i++) {
        const throng_building *building = &town->buildings[i];
        throng_pen pen = pen_at(mesh, building->spot);
        if (building->style == THRONG_TOWN_HALL) throng_model_town_hall(pen, building);
        else if (building->style == THRONG_CHURCH) throng_model_church(pen, building);
        else throng_model_house(pen, building);
        throng_geometry_end_part(mesh);
    }
}
