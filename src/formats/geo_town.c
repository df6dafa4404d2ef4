// A map that is out of doors: which of its ground may be walked on, and what lies round that.
#include <math.h>

#include "base/memory.h"
#include "formats/geo.h"

#define VERGE 25.0 // Metres of street that are drawn round the map.

#define ROLE(name) (1U << THRONG_GEO_##name)
typedef enum sieve { ALL, AREAS, LINES, PASSAGES } sieve;

static const throng_area *cover_of(throng_geo *geo, uint32_t roles, sieve wanted) {
    throng_shape shape = {0};
    for (uint32_t i = 0; i < geo->features.count; i++) {
        bool is_area = geo->features.items[i].kind == THRONG_AREA_FEATURE;
        bool passes = wanted == PASSAGES ? geo->meanings[i].is_passage && !is_area
                                         : wanted == ALL || is_area == (wanted == AREAS);
        if (passes && roles >> geo->meanings[i].role & 1) throng_geo_cover(geo, i, &shape);
    }
    return throng_region_of(geo->regions, &shape);
}

static throng_map_walk choose_walk(const throng_geo *geo) {
    const uint32_t *census = geo->census;
    if (geo->options->map.walk != THRONG_WALK_UNSAID) return geo->options->map.walk;
    if (census[THRONG_GEO_SQUARE] + census[THRONG_GEO_PATH] + census[THRONG_GEO_FLOOR])
        return THRONG_WALK_PATHS;
    return THRONG_WALK_OPEN;
}

static const throng_area *add_buildings(throng_geo *geo, const throng_area *passages) {
    throng_shape solid = {0};
    uint32_t guesses = 0, raised = 0;
    for (uint32_t i = 0; i < geo->features.count; i++) {
        throng_geo_role role = geo->meanings[i].role;
        if (role != THRONG_GEO_BUILDING && role != THRONG_GEO_CANOPY) continue;
        uint32_t before = geo->plan->building_count;
        const throng_area *taken = throng_geo_add_building(geo, i, passages);
        throng_region_add(geo->regions, &solid, taken);
        if (geo->plan->building_count == before) continue;
        guesses += geo->meanings[i].is_guess;
        raised += !taken;
    }
    if (raised)
        throng_geo_note(geo, THRONG_NOTE_IGNORED,
                        "roofs and raised buildings, which are drawn but walked under: %u", raised);
    if (guesses)
        throng_geo_note(geo, THRONG_NOTE_IGNORED,
                        "buildings with no height or levels, whose height is a guess: %u", guesses);
    return throng_region_of(geo->regions, &solid);
}

static void add_props(throng_geo *geo, const throng_area *built) {
    throng_district *district = geo->district;
    for (uint32_t i = 0; i < geo->features.count; i++) {
        const throng_feature *feature = &geo->features.items[i];
        throng_geo_role role = geo->meanings[i].role;
        if (role != THRONG_GEO_TREE && role != THRONG_GEO_LAMP) continue;
        for (uint32_t k = 0; k < feature->part_count; k++) {
            throng_point at = geo->features.parts[feature->first_part + k].points[0];
            if (!throng_boxes_meet(geo->frame, (throng_box){at.x, at.y, at.x, at.y}) ||
                (built && throng_area_contains(built, at)))
                continue;
            if (!throng_reserve(NULL, district->props, district->town.prop_count + 1)) {
                throng_geo_try(geo, throng_fail_memory(geo->err));
                return;
            }
            district->props[district->town.prop_count++] =
                (throng_mapped_prop){role == THRONG_GEO_TREE ? THRONG_TREE : THRONG_LAMP, at,
                                     (float)geo->meanings[i].top};
        }
    }
}

static const throng_area *without_islands(throng_geo *geo, const throng_area *ground) {
    throng_shape zones = {0};
    for (uint32_t i = 0; i < geo->features.count; i++)
        if (geo->meanings[i].role >= THRONG_GEO_EXIT)
            throng_region_add(geo->regions, &zones, throng_geo_add_zone(geo, i, 0));
    throng_islands islands = {.least = geo->options->islands,
                              .marked = throng_region_of(geo->regions, &zones)};
    ground = throng_region_mainland(geo->regions, ground, &islands);
    if (!ground || !islands.count) return ground;
    bool is_much = islands.size > 0.25 * throng_area_size(ground);
    throng_note note = {is_much ? THRONG_NOTE_WARNING : THRONG_NOTE_IGNORED, .has_place = true,
                        .at = islands.at, .lost_floor = islands.size};
    throng_geo_try(geo, throng_floor_plan_note(
                            geo->plan, note, geo->err,
                            "pieces of ground that are cut off, such as courtyards, are left out: "
                            "%u, of %.0f m² in all, the largest at (%.1f, %.1f); place.islands "
                            "keeps them, and a wider place.map.walk may join them",
                            islands.count, islands.size, islands.at.x, islands.at.y));
    return ground;
}

// Each kind of surface is drawn only where those before it are not.
static void lay_surfaces(throng_geo *geo, const throng_area *ground, const throng_area *water,
                         const throng_area *walls) {
    throng_regions *set = geo->regions;
    throng_mapped_town *town = &geo->district->town;
    throng_box box = geo->frame;
    const throng_area *rest = throng_region_box(
        set, (throng_box){box.x0 - VERGE, box.y0 - VERGE, box.x1 + VERGE, box.y1 + VERGE});
    rest = throng_region_less(set, rest, ground);
    town->walls = throng_region_common(set, rest, walls);
    town->water = throng_region_common(set, rest, water);
    const throng_area *green = throng_region_less(set, cover_of(geo, ROLE(BED) | ROLE(PARK), ALL),
                                                  cover_of(geo, ROLE(PATH) | ROLE(STREET), ALL));
    town->streets = throng_region_less(set, throng_region_less(set, rest, water), green);
}

void throng_geo_make_town(throng_geo *geo) {
    static const char *const walks[] = {
        "", "squares and pedestrian areas (squares)", "squares, paths and lanes (paths)",
        "squares, paths and all streets (streets)", "all that is not built on or water (open)"};
    throng_regions *set = geo->regions;
    throng_map_walk walk = choose_walk(geo);
    uint32_t roles = ROLE(FLOOR) | ROLE(SQUARE) | (walk >= THRONG_WALK_PATHS ? ROLE(PATH) : 0) |
                     (walk >= THRONG_WALK_STREETS ? ROLE(STREET) : 0);
    const throng_area *frame = throng_region_box(set, geo->frame);
    const throng_area *passages = cover_of(geo, roles, PASSAGES);
    const throng_area *built = add_buildings(geo, passages);
    const throng_area *water = cover_of(geo, ROLE(WATER) | ROLE(FOUNTAIN), ALL);
    const throng_area *fences = cover_of(geo, ROLE(BARRIER), ALL);
    const throng_area *obstacles = cover_of(geo, ROLE(OBSTACLE), ALL);

    const throng_area *ground =
        walk == THRONG_WALK_OPEN
            ? frame
            : throng_region_less(set, cover_of(geo, roles, AREAS), cover_of(geo, ROLE(BED), ALL));
    ground = throng_region_less(set, throng_region_less(set, ground, water), fences);
    // A way that crosses water is a bridge, and one that crosses a fence has a gate.
    ground = throng_region_sum(set, ground, cover_of(geo, roles, LINES));
    ground = throng_region_less(set, throng_region_less(set, ground, built), obstacles);
    ground = throng_region_less(set, ground, cover_of(geo, ROLE(TREE) | ROLE(LAMP), ALL));
    if (geo->is_cut) ground = throng_region_common(set, ground, frame);

    throng_plan_storey *storey = NULL;
    throng_geo_try(geo, throng_floor_plan_add_storey(geo->plan, "ground", 0, &storey, geo->err));
    ground = without_islands(geo, ground);
    if (!ground)
        throng_geo_try(geo, throng_geo_refuse(geo,
                                              "the map has no %s; expected some, or "
                                              "place.map.walk set to paths, streets or open",
                                              walks[walk]));
    if (set->status != THRONG_OK || !storey || !ground) return;
    throng_region_add(set, &storey->ground, ground);
    geo->plan->setting.walkable = walks[walk];
    add_props(geo, built);
    lay_surfaces(geo, ground, water, throng_region_sum(set, fences, obstacles));
    throng_geo_finish_district(geo, ground);
}
