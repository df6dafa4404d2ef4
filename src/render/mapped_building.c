// A building of any outline: the presets' shops and windows along each wall, and a roof.
#include "base/random.h"
#include "place/area.h"
#include "render/facade.h"
#include "render/models.h"

#define GROUND_STOREY 4.1F
#define STOREY 3.2F
#define NARROWEST 2.4F // Of a wall with a window.

typedef struct design {
    const throng_mapped_building *plan;
    throng_pen wall;
    throng_dressing dressing;
    float first_floor, eaves, bay;
    int storeys; // Above the first floor's height.
    int detail;
    uint32_t roof;
    uint64_t dice;
} design;

static design design_of(throng_geometry *mesh, const throng_mapped_building *plan, int detail) {
    // Walls and roofs are taken in turn, so that neighbours seldom match.
    static const uint32_t plaster[] = {0xd9b98a, 0xe8d9bd, 0xbc7c68, 0xa9bcc9, 0xd6bc8c,
                                       0xb5c4a0, 0xdcac96, 0xefe3cc, 0xc9a48c};
    static const uint32_t stone[] = {0xcdbfa6, 0xc4ab98, 0xd6ccb8};
    static const uint32_t roofs[] = {0x9c6450, 0x626b7a, 0x8e5848, 0x565c64, 0x7c564c};
    static const uint32_t shutters[] = {0x4f7a62, 0x5f8098, 0x7a4636};
    design d = {plan, .detail = detail,
                .dice = throng_random(0, THRONG_STREAM_SCENERY, plan->seed, 2)};
    bool is_hall = plan->style == THRONG_MAPPED_HALL;
    float height = plan->top - plan->base;
    d.wall = throng_pen_with(throng_pen_for(mesh),
                             is_hall ? throng_pick(&d.dice, stone)
                                     : plaster[plan->rank % THRONG_COUNT(plaster)],
                             is_hall ? THRONG_STONE : THRONG_PLASTER);
    d.roof = is_hall ? 0x6c8f82 : roofs[plan->rank % THRONG_COUNT(roofs)];
    d.dressing.trim = throng_colour_mix(0xf6f0e2, d.wall.colour, 0.12F);
    if (height < 15 && throng_roll(&d.dice, 0, 1) < 0.5F)
        d.dressing.shutters = throng_pick(&d.dice, shutters);
    d.dressing.hoods = !d.dressing.shutters;
    d.bay = is_hall ? 4.4F : throng_roll(&d.dice, 2.6F, 3.3F);
    d.eaves = plan->top - fminf(fminf(0.7F * plan->run, 2.6F), 0.25F * height);
    d.first_floor = plan->ground_floor ? GROUND_STOREY : plan->base;
    if (d.eaves < d.first_floor + 2.2F && plan->ground_floor) d.first_floor = d.eaves;
    float upper = d.eaves - d.first_floor;
    d.storeys = (int)fmaxf(roundf(upper / (is_hall ? 5.5F : STOREY)), upper > 2);
    int given = (int)plan->levels - 1;
    if (!is_hall && given > 0 && upper > 2.4F * (float)given) d.storeys = given;
    return d;
}

// ---- Walls. The pen stands at the left end of each, as it is seen from outside ----

static void add_arched_window(design *d, throng_pen wall, throng_rect cell, throng_rect hole) {
    throng_pen trim = throng_pen_with(wall, d->dressing.trim, THRONG_PAINT);
    float half = (hole.x1 - hole.x0) / 2;
    throng_add_opening(wall, cell, hole, true, THRONG_REVEAL);
    throng_add_glazing(trim, hole, THRONG_REVEAL, 2, 3, &d->dice);
    throng_add_arc(trim, throng_xyz(hole.x0 + half, -0.04F, hole.z1 - half), half, half + 0.25F, 0,
                   180);
    throng_add_box(trim, cell.x0, cell.x0 + 0.3F, -0.14F, 0, cell.z0, cell.z1);
    throng_add_box(trim, cell.x1 - 0.3F, cell.x1, -0.14F, 0, cell.z0, cell.z1);
}

static void add_windows(design *d, throng_pen wall, throng_rect storey) {
    float width = storey.x1, height = storey.z1 - storey.z0;
    bool is_hall = d->plan->style == THRONG_MAPPED_HALL && height > 3.5F;
    int bays = width < NARROWEST || height < 2 || !d->detail ? 0 : (int)fmaxf(width / d->bay, 1);
    if (!bays || d->detail < 2) throng_add_panel(wall, 0, width, 0, storey.z0, storey.z1);
    for (int i = 0; i < bays; i++) {
        float bay = width / (float)bays, x = bay * ((float)i + 0.5F),
              half = is_hall ? 0.85F : 0.58F;
        throng_rect cell = {x - bay / 2, x + bay / 2, storey.z0, storey.z1};
        throng_rect hole = {x - half, x + half, cell.z0 + 0.8F,
                            fminf(cell.z1 - (is_hall ? 0.9F : 0.6F), cell.z0 + 5)};
        if (d->detail < 2)
            throng_add_panel(throng_pen_with(wall, 0x38424c, THRONG_GLASS), hole.x0, hole.x1,
                             -0.08F, hole.z0, hole.z1);
        else if (is_hall) add_arched_window(d, wall, cell, hole);
        else throng_add_window(wall, cell, hole, &d->dressing, &d->dice);
    }
}

static void add_ground_floor(design *d, throng_pen wall, float width, bool faces_street) {
    bool is_hall = d->plan->style == THRONG_MAPPED_HALL;
    wall = throng_pen_with(wall, throng_colour_mix(wall.colour, 0xb8ae9c, 0.6F), THRONG_STONE);
    throng_add_shade_strip(
        wall, (vec3s[]){{{0, 0, 0}}, {{width, 0, 0}}, {{width + 1, -4, 0}}, {{-1, -4, 0}}}, 0.35F);
    if (d->detail < 2 || !faces_street || width < 4.5F || d->first_floor < 3.8F) {
        add_windows(d, wall, (throng_rect){0, width, 0, d->first_floor});
        return;
    }
    int fronts = (int)fmaxf(width / (is_hall ? d->bay : 5.5F), 1);
    for (int i = 0; i < fronts; i++) {
        float front = width / (float)fronts;
        throng_rect cell = {front * (float)i, front * (float)(i + 1), 0, d->first_floor};
        float x = (cell.x0 + cell.x1) / 2;
        if (is_hall ? i == fronts / 2 : i % 3 == 1)
            throng_add_doorway(wall, cell, is_hall ? 1.9F : 1.5F, d->dressing.trim, &d->dice);
        else if (is_hall)
            add_arched_window(d, wall, cell, (throng_rect){x - 0.85F, x + 0.85F, 0.9F, 3.4F});
        else throng_add_shop(wall, cell, &d->dice);
    }
}

static void add_upper_floors(design *d, throng_pen wall, float width, bool faces_street) {
    (void)faces_street;
    throng_pen trim = throng_pen_with(wall, d->dressing.trim, THRONG_PAINT);
    int storeys = d->detail && d->storeys ? d->storeys : 1;
    float storey = (d->eaves - d->first_floor) / (float)storeys;
    for (int i = 0; i < storeys && storey > 0; i++) {
        float z = d->first_floor + storey * (float)i;
        add_windows(d, wall, (throng_rect){0, width, z, z + storey});
        if (d->detail == 2 && i == 0)
            throng_add_box(trim, 0, width, -0.16F, 0, z - 0.14F, z + 0.06F);
    }
    if (d->detail) throng_add_cornice(trim, 0, width, d->eaves + 0.02F, 0.3F);
}

static void add_fascia(design *d, throng_pen wall, float width, bool faces_street) {
    (void)faces_street;
    throng_add_panel(wall, 0, width, 0, d->plan->base, d->plan->top);
}

typedef void wall_maker(design *d, throng_pen wall, float width, bool faces_street);

static void add_walls(design *d, const throng_area *area, wall_maker *add) {
    throng_point origin = d->wall.mesh->origin;
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(area, &count);
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++) {
            throng_point a = ring->points[last], b = ring->points[i];
            float width = (float)hypot(b.x - a.x, b.y - a.y);
            throng_pen wall =
                throng_pen_moved(d->wall, (float)(a.x - origin.x), (float)(a.y - origin.y), 0);
            wall.cos = (float)(b.x - a.x) / width;
            wall.sin = (float)(b.y - a.y) / width;
            int detail = d->detail;
            // Nobody sees into a courtyard, and a wall of a thousand windows is a mistake.
            if (ring->kind == THRONG_HOLE && detail == 2) d->detail = 1;
            if (width * (float)d->storeys > 3000) d->detail = 0;
            add(d, wall, width, ring->kind == THRONG_OUTLINE);
            d->detail = detail;
        }
}

// ---- Roofs ----

static void add_level(throng_pen pen, const throng_area *area, float z) {
    throng_add_area(throng_pen_moved(pen, 0, 0, z), area, pen.mesh->origin);
}

// Each corner of the slopes is at the eaves or on the deck.
static void add_roof(const design *d) {
    const throng_mapped_building *plan = d->plan;
    const throng_area *slopes = plan->slopes;
    throng_pen tiles = throng_pen_with(d->wall, d->roof, THRONG_TILES);
    throng_pen deck =
        throng_pen_with(tiles, throng_colour_mix(d->roof, 0x70757c, 0.8F), THRONG_PLASTER);
    add_level(deck, slopes ? plan->deck : plan->footprint, slopes ? plan->top : d->eaves);
    throng_point origin = tiles.mesh->origin;
    for (uint32_t edge = 0; slopes && edge < slopes->mesh.edge_count; edge += 3) {
        if (!slopes->ground[edge / 3]) continue;
        vec3s corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            throng_point at = throng_area_to_point(slopes, throng_tail(&slopes->mesh, edge + i));
            corners[i] = throng_xyz((float)(at.x - origin.x), (float)(at.y - origin.y),
                                    throng_area_contains(plan->deck, at) ? plan->top : d->eaves);
        }
        throng_add_triangle(tiles, corners[0], corners[1], corners[2]);
    }
}

void throng_model_mapped_building(throng_geometry *mesh, const throng_mapped_building *building,
                                  int detail) {
    design d = design_of(mesh, building, detail);
    if (building->style == THRONG_MAPPED_CANOPY) {
        d.wall = throng_pen_with(d.wall, 0x8d979e, THRONG_PAINT);
        add_walls(&d, building->footprint, add_fascia);
        add_level(d.wall, building->footprint, building->top);
        return;
    }
    if (building->ground_floor) add_walls(&d, building->ground_floor, add_ground_floor);
    if (building->ground_floor != building->footprint)
        add_level(throng_pen_dimmed(d.wall, 0.5F), building->footprint, d.first_floor);
    add_walls(&d, building->footprint, add_upper_floors);
    add_roof(&d);
}
