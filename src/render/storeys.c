// Raising a place, as an architect's model: each storey's floor and walls, then the links.
#include <string.h>

#include "base/memory.h"
#include "render/models.h"
#include "render/openings.h"

// Floors above the ground take these in turn, so that one reads against the next.
static const uint32_t floor_colours[] = {0xc2b49c, 0x9fa9ae, 0xb5a69c};

// The ground of a storey together with the lanes of its turnstiles, which cut through whatever
// they cross. NULL if it has none, or if there is no room for them.
static throng_area *with_lanes(const throng_place *place, uint32_t storey) {
    uint32_t own = 0, lanes = 0;
    const throng_ring *border = throng_area_rings(throng_place_ground(place, storey), &own);
    throng_point(*corners)[4] = throng_allocate(NULL, THRONG_MAX_LINKS, sizeof *corners);
    throng_ring *rings = throng_allocate(NULL, own + THRONG_MAX_LINKS, sizeof *rings);
    throng_link_def link;
    for (uint32_t i = 0; corners && rings && throng_place_link(place, i, &link, sizeof link); i++) {
        if (link.kind != THRONG_TURNSTILE ||
            (link.from_storey != storey && link.to_storey != storey))
            continue;
        throng_strip lane = throng_strip_of(&link, 0);
        double half = lane.half + THRONG_TURNSTILE_SIDE;
        for (int k = 0; k < 4; k++)
            corners[lanes][k] =
                throng_strip_point(lane, k % 3 ? fmax(lane.far, 0.01) : 0, k < 2 ? -half : half);
        rings[own + lanes] = (throng_ring){corners[lanes], 4, THRONG_OUTLINE};
        lanes++;
    }
    throng_area *floor = NULL;
    if (lanes) {
        memcpy(rings, border, own * sizeof *rings);
        if (throng_area_create(rings, own + lanes, NULL, &floor, NULL) != THRONG_OK) floor = NULL;
    }
    throng_release(NULL, corners);
    throng_release(NULL, rings);
    return floor;
}

static void add_paving(throng_geometry *mesh, const throng_area *floor) {
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(floor, &count);
    for (uint32_t i = 0; i < count; i++) throng_geometry_add_floor(mesh, &rings[i]);
}

// Storeys at one height share a colour.
static uint32_t colour_at(const throng_place *place, double z) {
    uint32_t below = 0;
    for (uint32_t i = 0; throng_place_ground(place, i); i++)
        below += throng_place_height(place, i) < z;
    return below ? floor_colours[(below - 1) % THRONG_COUNT(floor_colours)] : THRONG_FLOOR_COLOUR;
}

static void add_slab(throng_geometry *mesh, const throng_area *floor, double z, uint32_t colour) {
    throng_pen pen = throng_pen_moved(throng_pen_for(mesh), 0, 0, (float)(z - mesh->base));
    throng_add_area(throng_pen_with(pen, colour, THRONG_FLOOR), floor, mesh->origin);
    if (throng_is_grounded(z - mesh->base)) {
        throng_geometry_end_part(mesh);
        return;
    }
    throng_add_area(throng_pen_with(throng_pen_moved(pen, 0, 0, -THRONG_SLAB_THICKNESS),
                                    THRONG_WALL_COLOUR, THRONG_PAINT),
                    floor, mesh->origin);
    throng_geometry_end_ceiling(mesh);
}

void throng_model_place(throng_geometry *mesh, const throng_place *place,
                        const throng_scenery *town) {
    if (town && town->unmodelled) return;
    // Paving is the cheapest floor, but only one storey can have it.
    bool paved = town != NULL;
    if (town) throng_model_scenery(mesh, throng_place_ground(place, 0), town);
    for (uint32_t storey = town ? 1 : 0; throng_place_ground(place, storey); storey++) {
        throng_area *widened = with_lanes(place, storey);
        const throng_area *floor = widened ? widened : throng_place_ground(place, storey);
        double z = throng_place_height(place, storey);
        mesh->level = (float)(z - mesh->base);
        if (!paved && z == mesh->base) {
            add_paving(mesh, floor);
            paved = true;
        } else {
            add_slab(mesh, floor, z, colour_at(place, z));
        }
        throng_model_walls(mesh, place, storey, floor);
        throng_area_destroy(widened);
    }
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(place, i, &link, sizeof link); i++) {
        mesh->level = (float)(fmin(throng_place_height(place, link.from_storey),
                                   throng_place_height(place, link.to_storey)) -
                              mesh->base);
        throng_model_link(mesh, place, &link);
        throng_geometry_end_part(mesh);
    }
    mesh->level = 0;
}
