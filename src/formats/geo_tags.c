// What OpenStreetMap's tags, and our own properties, mean for the ground.
#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "formats/geo.h"

#define HIGHEST 1000.0 // Metres.
#define WIDEST 100.0
#define LANE 3.25
#define CANOPY_HEIGHT 4.0

// Moves past the number.
static bool take_number(const char **text, double *out) {
    char digits[32];
    *text += strspn(*text, " ");
    size_t length = strspn(*text, "+-0123456789.,");
    if (length >= sizeof digits) return false;
    for (size_t i = 0; i < length; i++) digits[i] = (char)((*text)[i] == ',' ? '.' : (*text)[i]);
    *text += length;
    *text += strspn(*text, " ");
    return throng_parse_number(digits, length, out);
}

double throng_geo_number(throng_tags tags, const char *key, double most, double otherwise) {
    const char *text = throng_tag_value(tags, key);
    double value, inches;
    if (!take_number(&text, &value)) return otherwise;
    if (*text == 'f') value *= 0.3048;
    else if (strncmp(text, "cm", 2) == 0) value /= 100;
    else if (*text++ == '\'')
        value = 0.3048 * value + (take_number(&text, &inches) ? 0.0254 * inches : 0);
    return fabs(value) <= most ? value : otherwise;
}

static double size_of(throng_tags tags, const char *key, double most, double otherwise) {
    double size = throng_geo_number(tags, key, most, 0);
    return size > 0 ? size : otherwise;
}

// ---- Plans that were drawn for us ----

// As in "type": "exit", or "exit": true.
static bool is_marked(throng_tags tags, const char *word) {
    return throng_tag_is(tags, "type", word) || throng_tag_is(tags, "kind", word) ||
           throng_tag_is(tags, "role", word) || throng_tag_is(tags, word, "yes true 1");
}

static bool find_own_role(const throng_feature *feature, throng_geo_meaning *out) {
    static const struct {
        const char *word;
        throng_geo_meaning meaning;
    } words[] = {
        {"exit", {THRONG_GEO_EXIT, .width = 2}},
        {"start", {THRONG_GEO_START, .width = 2}},
        {"waypoint", {THRONG_GEO_WAYPOINT, .width = 2}},
        {"floor", {THRONG_GEO_FLOOR, .width = 2}},
        {"walkable", {THRONG_GEO_FLOOR, .width = 2}},
        {"obstacle", {THRONG_GEO_OBSTACLE, .width = 0.5}},
        {"wall", {THRONG_GEO_OBSTACLE, .width = 0.2}},
        {"stair", {THRONG_GEO_LINK, .width = 1.2, .link = THRONG_STAIR}},
        {"ramp", {THRONG_GEO_LINK, .width = 1.5, .link = THRONG_RAMP}},
        {"escalator", {THRONG_GEO_LINK, .width = 1, .link = THRONG_ESCALATOR}},
        {"lift", {THRONG_GEO_LINK, .width = 1.1, .link = THRONG_LIFT}},
    };
    // OpenStreetMap uses some of these words to say more of a road, a door or a building.
    static const char *const theirs[] = {"highway", "building", "barrier", "entrance", "railway"};
    for (size_t i = 0; i < sizeof theirs / sizeof *theirs; i++)
        if (throng_tag_is_set(feature->tags, theirs[i])) return false;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (!is_marked(feature->tags, words[i].word)) continue;
        *out = words[i].meaning;
        out->width = size_of(feature->tags, "width", WIDEST, out->width);
        return true;
    }
    return false;
}

// ---- OpenStreetMap ----

static throng_geo_meaning building_meaning(throng_tags tags, const throng_map_options *options) {
    throng_geo_meaning m = {THRONG_GEO_BUILDING,
                            .levels = size_of(tags, "building:levels", 200, 0)};
    double level = options->level_height;
    m.base =
        size_of(tags, "min_height", HIGHEST, level * size_of(tags, "building:min_level", 200, 0));
    // A ground floor is higher than the rest, and a roof adds to them.
    m.top = size_of(tags, "height", HIGHEST,
                    m.levels > 0 ? level * m.levels + (m.levels > 1 ? 3.5 : 1) : 0);
    m.is_guess = m.top <= m.base;
    if (m.is_guess && throng_geo_number(tags, "layer", 10, 0) < 0) m.role = THRONG_GEO_ELSEWHERE;
    else if (throng_tag_is(tags, "building", "roof canopy carport")) m.role = THRONG_GEO_CANOPY;
    else if (throng_tag_is(tags, "building", "bridge") && m.base == 0) m.base = 1.5 * level;
    if (m.top > m.base) return m;
    bool is_small = throng_tag_is(tags, "building",
                                  "kiosk shed hut garage garages service toilets "
                                  "cabin container greenhouse bridge");
    m.top = m.base + (m.role == THRONG_GEO_CANOPY ? CANOPY_HEIGHT
                      : is_small                  ? level
                                                  : options->building_height);
    return m;
}

static bool is_closed_to_walkers(throng_tags tags) {
    return throng_tag_is(tags, "foot", "no private") ||
           (throng_tag_is(tags, "access", "no private") && !throng_tag_is_set(tags, "foot"));
}

static throng_geo_meaning way_meaning(const throng_feature *feature,
                                      const throng_map_options *options) {
    static const struct {
        const char *highways;
        throng_geo_role role;
        double width; // 0 for that of a path.
    } kinds[] = {
        {"footway path steps cycleway bridleway track platform", THRONG_GEO_PATH, 0},
        {"pedestrian living_street residential unclassified road", THRONG_GEO_PATH, 6},
        {"service", THRONG_GEO_PATH, 4},
        {"tertiary tertiary_link secondary_link primary_link busway", THRONG_GEO_STREET, 8},
        {"secondary primary trunk", THRONG_GEO_STREET, 11},
    };
    throng_tags tags = feature->tags;
    throng_geo_meaning m = {0};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (throng_tag_is(tags, "highway", kinds[i].highways))
            m = (throng_geo_meaning){kinds[i].role, .width = kinds[i].width};
    if (m.role == THRONG_GEO_OTHER) return m;
    double usual =
        m.width > 0 ? fmax(m.width, LANE * size_of(tags, "lanes", 12, 0)) : options->path_width;
    m.width = size_of(tags, "width", WIDEST, size_of(tags, "est_width", WIDEST, usual));
    m.is_passage = throng_tag_is(tags, "tunnel", "building_passage") ||
                   throng_tag_is(tags, "covered", "yes arcade colonnade");
    if (is_closed_to_walkers(tags)) m.role = THRONG_GEO_STREET;
    else if (feature->kind == THRONG_AREA_FEATURE && m.role == THRONG_GEO_PATH)
        m.role = THRONG_GEO_SQUARE;
    return m;
}

static bool is_elsewhere(throng_tags tags) {
    if (throng_tag_is(tags, "location", "underground roof rooftop indoor")) return true;
    if (throng_tag_is_set(tags, "building") || throng_tag_is(tags, "tunnel", "building_passage"))
        return false;
    bool is_way = throng_tag_is_set(tags, "highway");
    return throng_tag_is_set(tags, "tunnel") || (is_way && throng_tag_is_set(tags, "indoor")) ||
           (is_way && throng_geo_number(tags, "level", 200, 0) != 0 &&
            !throng_tag_is_set(tags, "bridge"));
}

static throng_geo_meaning point_meaning(throng_tags tags) {
    if (throng_tag_is(tags, "natural", "tree"))
        return (throng_geo_meaning){THRONG_GEO_TREE, .width = 1.9,
                                    .top = fmax(size_of(tags, "height", 40, 9), 5)};
    if (throng_tag_is(tags, "highway", "street_lamp"))
        return (throng_geo_meaning){THRONG_GEO_LAMP, .width = 0.5};
    if (throng_tag_is(tags, "amenity", "fountain"))
        return (throng_geo_meaning){THRONG_GEO_FOUNTAIN, .width = 3};
    return (throng_geo_meaning){0};
}

static throng_geo_role role_of_area(throng_tags tags) {
    if (throng_tag_is(tags, "place", "square") || throng_tag_is(tags, "amenity", "marketplace") ||
        throng_tag_is(tags, "area:highway", "footway pedestrian path steps") ||
        throng_tag_is(tags, "railway", "platform") || throng_tag_is(tags, "man_made", "pier"))
        return THRONG_GEO_SQUARE;
    if (throng_tag_is(tags, "natural", "water bay wetland") ||
        throng_tag_is(tags, "waterway", "riverbank dock") ||
        throng_tag_is(tags, "landuse", "basin reservoir") ||
        throng_tag_is(tags, "amenity", "fountain") ||
        throng_tag_is(tags, "leisure", "swimming_pool"))
        return THRONG_GEO_WATER;
    if (throng_tag_is(tags, "landuse", "grass flowerbed") ||
        throng_tag_is(tags, "natural", "scrub shrubbery"))
        return THRONG_GEO_BED;
    if (throng_tag_is(tags, "leisure", "park garden pitch") ||
        throng_tag_is(tags, "natural", "wood grassland") ||
        throng_tag_is(tags, "landuse", "forest meadow village_green recreation_ground cemetery"))
        return THRONG_GEO_PARK;
    return THRONG_GEO_OTHER;
}

static throng_geo_meaning line_meaning(throng_tags tags) {
    if (throng_tag_is(tags, "waterway", "river canal stream")) {
        double usual = throng_tag_is(tags, "waterway", "stream") ? 2 : 10;
        return (throng_geo_meaning){THRONG_GEO_WATER, .width = size_of(tags, "width", 500, usual)};
    }
    if (throng_tag_is(tags, "barrier", "wall fence hedge city_wall retaining_wall guard_rail"))
        return (throng_geo_meaning){THRONG_GEO_BARRIER, .width = size_of(tags, "width", 10, 0.3)};
    return (throng_geo_meaning){0};
}

throng_geo_meaning throng_geo_meaning_of(const throng_feature *feature,
                                         const throng_map_options *options) {
    throng_tags tags = feature->tags;
    throng_geo_meaning m = {0};
    if (find_own_role(feature, &m)) return m;
    if (is_elsewhere(tags)) return (throng_geo_meaning){.role = THRONG_GEO_ELSEWHERE};
    if (feature->kind == THRONG_POINT_FEATURE) return point_meaning(tags);
    bool is_area = feature->kind == THRONG_AREA_FEATURE;
    if (is_area && throng_tag_is_set(tags, "building")) return building_meaning(tags, options);
    if (throng_tag_is_set(tags, "highway")) return way_meaning(feature, options);
    return is_area ? (throng_geo_meaning){.role = role_of_area(tags)} : line_meaning(tags);
}
