// What the files that make a plan of a map share.
#ifndef THRONG_FORMATS_GEO_H
#define THRONG_FORMATS_GEO_H

#include "formats/features.h"
#include "formats/plan.h"
#include "formats/regions.h"
#include "render/scenery.h"

#define THRONG_WIDEST_MAP 10000.0 // Metres.

// ---- What a feature is to somebody on foot ----

typedef enum throng_geo_role {
    THRONG_GEO_OTHER,
    THRONG_GEO_ELSEWHERE, // Underground, or upstairs.
    THRONG_GEO_SQUARE,    // These three are in the order of throng_map_walk.
    THRONG_GEO_PATH,
    THRONG_GEO_STREET,
    THRONG_GEO_BUILDING,
    THRONG_GEO_CANOPY,
    THRONG_GEO_WATER,
    THRONG_GEO_BED, // Grass or flowers, which are not for walking on.
    THRONG_GEO_PARK,
    THRONG_GEO_BARRIER,
    THRONG_GEO_TREE,
    THRONG_GEO_FOUNTAIN,
    THRONG_GEO_LAMP,
    // Those of a plan that was drawn for us.
    THRONG_GEO_FLOOR,
    THRONG_GEO_OBSTACLE,
    THRONG_GEO_LINK,
    THRONG_GEO_EXIT, // These three are in the order of throng_zone_kind.
    THRONG_GEO_START,
    THRONG_GEO_WAYPOINT,
    THRONG_GEO_ROLES
} throng_geo_role;

typedef struct throng_geo_meaning {
    throng_geo_role role;
    double width;     // Of a line, or of a point's disc.
    double base, top; // Heights.
    double levels;    // 0 if they are not given.
    bool is_passage;  // Through a building.
    bool is_guess;    // Its height.
    throng_link_kind link;
} throng_geo_meaning;

throng_geo_meaning throng_geo_meaning_of(const throng_feature *feature,
                                         const throng_map_options *options);
// Reads "12", "12.5 m", "12,5", "40 ft" and "7'6\"". `otherwise` if it is absent or beyond `most`.
double throng_geo_number(throng_tags tags, const char *key, double most, double otherwise);

// ---- A map while it is being read ----

// The scenery of a map, and the owner of its areas.
typedef struct throng_district {
    throng_scenery scenery;
    throng_mapped_town town;
    throng_mapped_building *buildings;
    throng_mapped_prop *props;
    throng_regions regions;
} throng_district;

typedef struct throng_geo {
    const throng_plan_options *options;
    throng_features features; // In metres, once they are framed.
    throng_geo_meaning *meanings;
    uint32_t census[THRONG_GEO_ROLES];
    throng_box frame; // What lies outside is cut off.
    bool is_cut;      // Whether that is less than everything.
    throng_district *district;
    throng_regions *regions; // The district's.
    throng_floor_plan *plan;
    throng_error *err;
} throng_geo;

// Brings the features to metres, and sets the frame and the plan's coordinates.
throng_status throng_geo_frame(throng_geo *geo);

// Appends what a feature covers: its area, strips along its lines, or discs on its points.
void throng_geo_cover(throng_geo *geo, uint32_t index, throng_shape *shape);
// Adds a feature that is an exit, a start or a waypoint to the plan. Returns what it covers.
const throng_area *throng_geo_add_zone(throng_geo *geo, uint32_t index, uint32_t storey);

typedef struct throng_geo_level {
    const throng_area *floor, *walls; // The second may be NULL.
} throng_geo_level;
// Moves an exit beyond its door, if its feature is a point or a line at the floor's border.
throng_status throng_geo_open_door(throng_geo *geo, uint32_t index, throng_geo_level level,
                                   throng_zone *zone);

// The two kinds of map. Each leaves any failure in the regions' status.
void throng_geo_make_town(throng_geo *geo);
void throng_geo_make_floors(throng_geo *geo);

// Adds a building to the district and the plan. Returns the ground that it takes.
const throng_area *throng_geo_add_building(throng_geo *geo, uint32_t index,
                                           const throng_area *passages);
// Puts the buildings in order and roofs them. The town's other parts must be set.
void throng_geo_finish_district(throng_geo *geo, const throng_area *ground);

// Makes a call that returns a status, unless something has failed already.
#define throng_geo_try(geo, call)                                                                  \
    ((geo)->regions->status = (geo)->regions->status == THRONG_OK ? (call) : (geo)->regions->status)
#define throng_geo_note(geo, note_kind, ...)                                                       \
    throng_geo_try(geo, throng_floor_plan_note((geo)->plan, (throng_note){.kind = (note_kind)},    \
                                               (geo)->err, __VA_ARGS__))
#define throng_geo_refuse(geo, ...)                                                                \
    throng_fail_at((geo)->err, THRONG_BAD_INPUT, (geo)->plan->file, 0, __VA_ARGS__)

#endif
