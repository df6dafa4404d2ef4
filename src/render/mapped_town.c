// A town from a map. Its walkable ground is paved, and what is left of the map is street, water or
// lawn.
#include "base/random.h"
#include "render/models.h"

// Of the whole mesh. Buildings come nearest first, so it is the far ones that go without.
enum { FULL_DETAIL_TRIANGLES = 450000, WINDOW_TRIANGLES = 1200000, MOST_PROPS = 600 };

// A kerb just outside an area, or inside it if the breadth is negative. With none, only its face.
static void add_rim(throng_pen pen, const throng_area *area, float top, float breadth) {
    throng_point origin = pen.mesh->origin;
    uint32_t count = 0, edges = 0;
    const throng_ring *rings = throng_area_rings(area, &count);
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++) {
            throng_point a = ring->points[last], b = ring->points[i];
            float length = (float)hypot(b.x - a.x, b.y - a.y);
            throng_pen side =
                throng_pen_moved(pen, (float)(a.x - origin.x), (float)(a.y - origin.y), 0);
            side.cos = (float)(b.x - a.x) / length;
            side.sin = (float)(b.y - a.y) / length;
            if (breadth != 0)
                throng_add_box(side, 0, length, fminf(-breadth, 0), fmaxf(-breadth, 0), 0, top);
            else throng_add_panel(side, 0, length, 0, 0, top);
            if (++edges % 256 == 0) throng_geometry_end_part(pen.mesh);
        }
    throng_geometry_end_part(pen.mesh);
}

static void add_surface(throng_pen pen, const throng_area *area, float z) {
    if (!area) return;
    throng_add_area(throng_pen_moved(pen, 0, 0, z), area, pen.mesh->origin);
    throng_geometry_end_part(pen.mesh);
}

void throng_model_mapped_town(throng_geometry *mesh, const throng_area *ground,
                              const throng_mapped_town *town) {
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(ground, &count);
    for (uint32_t i = 0; i < count; i++) throng_geometry_add_floor(mesh, &rings[i]);
    throng_pen pen = throng_pen_for(mesh), stone = throng_pen_with(pen, 0xb8b0a2, THRONG_PLASTER);
    add_rim(stone, ground, 0.08F, 0.25F);
    add_surface(throng_pen_with(pen, 0x6e6d6c, THRONG_PLASTER), town->streets, 0);
    add_surface(throng_pen_with(pen, 0x3c5c60, THRONG_WATER), town->water, 0);
    if (town->water) add_rim(stone, town->water, 0.6F, -0.4F);
    add_surface(stone, town->walls, THRONG_WALL_HEIGHT);
    if (town->walls) add_rim(stone, town->walls, THRONG_WALL_HEIGHT, 0);
    for (uint32_t i = 0; i < town->building_count; i++) {
        uint32_t triangles = mesh->index_count / 3;
        throng_model_mapped_building(mesh, &town->buildings[i],
                                     (triangles < FULL_DETAIL_TRIANGLES) +
                                         (triangles < WINDOW_TRIANGLES));
        throng_geometry_end_part(mesh);
    }
    for (uint32_t i = 0; i < town->prop_count && i < MOST_PROPS; i++) {
        const throng_mapped_prop *prop = &town->props[i];
        throng_model_prop(throng_pen_moved(pen, (float)(prop->at.x - mesh->origin.x),
                                           (float)(prop->at.y - mesh->origin.y), 0),
                          &(throng_prop){.kind = prop->kind, .size = prop->size},
                          throng_random(0, THRONG_STREAM_SCENERY, i, 0));
        throng_geometry_end_part(mesh);
    }
}
