// `preset: city`. The square is open to a river on the south, which lets in both the sun and a
// camera; a street leaves each of its other sides, and a quay runs along the water.
#include "base/angle.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "render/scenery.h"
#include "scene/preset.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MAX_BUILDINGS 256
#define DEPTH 11.0F // Of every house.
#define ROUND_SIDES 12

static const throng_point outline[] = {
    {-66, -34}, {66, -34}, {66, -26}, {30, -26}, {30, -2},   {66, -2},   {66, 6},
    {30, 6},    {30, 28},  {20, 28},  {20, 76},  {10, 76},   {10, 28},   {-30, 28},
    {-30, 16},  {-66, 16}, {-66, 8},  {-30, 8},  {-30, -26}, {-66, -26},
};

static const throng_named_box areas[] = {
    {"square", {-30, -26, 30, 28}, false},    {"north_street", {10, 70, 20, 76}, false},
    {"east_street", {60, -2, 66, 6}, false},  {"west_street", {-66, 8, -60, 16}, false},
    {"east_quay", {60, -34, 66, -26}, false}, {"west_quay", {-66, -34, -60, -26}, false},
    {"fountain", {-5, -3, 9, 11}, false},     {"market", {-22, -6, -10, 16}, false},
    {"town_hall", {-14, 22, 2, 28}, false},
};

static const throng_prop props[] = {
    {THRONG_FOUNTAIN, {2, 4, 0}, 0, 0},
    {THRONG_QUAY, {0, -34, 0}, 180, 0},

    {THRONG_TREE, {-24, -20, 0}, 9.0F, 0},
    {THRONG_TREE, {-24, -10, 70}, 8.5F, 0},
    {THRONG_TREE, {-24, 1, 150}, 9.5F, 0},
    {THRONG_TREE, {-24, 20.5F, 220}, 8.5F, 0},
    {THRONG_TREE, {22, -20, 40}, 9.0F, 0},
    {THRONG_TREE, {22, -9, 110}, 8.5F, 0},
    {THRONG_TREE, {21, 9, 300}, 8.0F, 0},
    {THRONG_TREE, {-14, 21.5F, 10}, 7.0F, 0},

    {THRONG_BENCH, {-24, -15, 90}, 0, 0},
    {THRONG_BENCH, {-24, -4.5F, 90}, 0, 0},
    {THRONG_BENCH, {22, -14.5F, -90}, 0, 0},
    {THRONG_BENCH, {22, -5, -90}, 0, 0},
    {THRONG_BENCH, {-18, -33.5F, 180}, 0, 0},
    {THRONG_BENCH, {18, -33.5F, 180}, 0, 0},

    {THRONG_LAMP, {-8.5F, -6.5F, 0}, 0, 0},
    {THRONG_LAMP, {12.5F, -6.5F, 0}, 0, 0},
    {THRONG_LAMP, {-8.5F, 14.5F, 0}, 0, 0},
    {THRONG_LAMP, {12.5F, 14.5F, 0}, 0, 0},
    {THRONG_LAMP, {11, 40, 90}, 0, 0},
    {THRONG_LAMP, {19, 56, 90}, 0, 0},
    {THRONG_LAMP, {-42, 15, 0}, 0, 0},
    {THRONG_LAMP, {42, 5, 0}, 0, 0},
    {THRONG_LAMP, {-30, -33.6F, 0}, 0, 0},
    {THRONG_LAMP, {30, -33.6F, 0}, 0, 0},

    {THRONG_STALL, {-17, 1, 65}, 0, 0xc2403a},
    {THRONG_STALL, {-16, 6.5F, 65}, 0, 0x2f7a5a},
    {THRONG_STALL, {-15, 12, 65}, 0, 0xe0a030},

    {THRONG_CAFE_TABLE, {27.5F, 10, 10}, 0, 0xf3ead6},
    {THRONG_CAFE_TABLE, {27.5F, 13.5F, 40}, 0, 0xf3ead6},
    {THRONG_CAFE_TABLE, {27.5F, 17, 25}, 0, 0xf3ead6},
    {THRONG_CAFE_TABLE, {24, 15.2F, 70}, 0, 0xf3ead6},
    {THRONG_CAFE_TABLE, {23.5F, 25, 0}, 0, 0xb23a34},
    {THRONG_CAFE_TABLE, {27, 24.5F, 35}, 0, 0xb23a34},
    {THRONG_CAFE_TABLE, {-27, 25.5F, 15}, 0, 0xf3ead6},
    {THRONG_CAFE_TABLE, {-17.5F, 25.5F, 50}, 0, 0xf3ead6},

    {THRONG_PLANTER, {-12, 25.5F, 0}, 0, 0xd83a4a},
    {THRONG_PLANTER, {0, 25.5F, 0}, 0, 0xd83a4a},
    {THRONG_PLANTER, {-7.3F, -7.6F, 0}, 0, 0xe0507a},
    {THRONG_PLANTER, {11.3F, -7.6F, 0}, 0, 0xe8b030},
    {THRONG_POSTER_COLUMN, {17, 1, 0}, 0, 0},

    {THRONG_BUNTING, {15, 30, 0}, 10.5F, 0},
    {THRONG_BUNTING, {15, 38, 0}, 10.5F, 0},
    {THRONG_BUNTING, {15, 48, 0}, 10.5F, 0},
    {THRONG_BUNTING, {-33, 12, 90}, 8.5F, 0},
    {THRONG_BUNTING, {33, 2, 90}, 8.5F, 0},
};

enum { OPEN_LEFT = 1, OPEN_RIGHT = 2, DISTANT = 4 };
typedef enum facing { SOUTH, EAST, NORTH, WEST } facing;

// A terrace of houses, from its left end as seen from the street. Where a street leaves the square,
// the corner house belongs to the square's row, so the street's row starts one house further on.
typedef struct row {
    float x, y;
    facing facing;
    float length;
    uint32_t houses;
    unsigned flags;
} row;

static const row rows[] = {
    {-41, 28, SOUTH, 26, 4, 0},
    {3, 28, SOUTH, 7, 1, OPEN_RIGHT},
    {20, 28, SOUTH, 21, 3, OPEN_LEFT},
    {30, 28, WEST, 22, 3, OPEN_RIGHT},
    {30, -2, WEST, 24, 3, OPEN_LEFT | OPEN_RIGHT},
    {-30, -26, EAST, 34, 4, OPEN_LEFT | OPEN_RIGHT},
    {-30, 16, EAST, 12, 2, OPEN_LEFT},
    // The three streets, each with the house that closes it.
    {10, 39, EAST, 37, 4, 0},
    {20, 76, WEST, 37, 4, 0},
    {41, 6, SOUTH, 25, 3, 0},
    {66, -2, NORTH, 25, 3, 0},
    {66, 8, WEST, 12, 1, 0},
    {-66, 16, SOUTH, 25, 3, 0},
    {-41, 8, NORTH, 25, 3, 0},
    {-66, 6, EAST, 12, 1, 0},
    // The quay, and the far bank.
    {41, -26, SOUTH, 25, 3, 0},
    {66, -24, WEST, 10, 1, OPEN_RIGHT},
    {-66, -26, SOUTH, 25, 3, 0},
    {-66, -34, EAST, 10, 1, OPEN_LEFT},
    {80, -76, NORTH, 160, 16, OPEN_LEFT | OPEN_RIGHT},
    // The rest of the town, where nobody walks.
    {-90, 46, SOUTH, 88, 9, DISTANT},
    {-90, 66, SOUTH, 88, 9, DISTANT},
    {-90, 88, SOUTH, 96, 10, DISTANT},
    {32, 46, SOUTH, 66, 7, DISTANT},
    {32, 66, SOUTH, 66, 7, DISTANT},
    {24, 88, SOUTH, 78, 8, DISTANT},
    {-90, 112, SOUTH, 200, 20, DISTANT},
    {-90, 138, SOUTH, 200, 20, DISTANT},
    {48, 24, SOUTH, 48, 5, DISTANT},
    {-92, 30, SOUTH, 48, 5, DISTANT},
};

static const throng_building landmarks[] = {
    {{-6, 28 + THRONG_FACADE_RELIEF, 0},
     18,
     13,
     THRONG_TOWN_HALL,
     2,
     0xe6d5b4,
     false,
     false,
     false,
     1},
    {{15, 76 + THRONG_FACADE_RELIEF, 0},
     16,
     24,
     THRONG_CHURCH,
     3,
     0xeadcc0,
     false,
     false,
     false,
     2},
};

// Both lists are taken in turn. Their lengths share no factor, so no pairing comes round soon.
static const uint32_t wall_colours[] = {0xd9b98a, 0xe8d9bd, 0xbc7c68, 0x9db8c4, 0xe0bc74, 0xb5c4a0,
                                        0xdcac96, 0xefe3cc, 0xac7058, 0xe8c784, 0xa9bcc9};
static const throng_building_style styles[] = {
    THRONG_EAVES, THRONG_MANSARD, THRONG_STEPPED_GABLE, THRONG_CURVED_GABLE,
    THRONG_EAVES, THRONG_MANSARD, THRONG_CURVED_GABLE,
};

typedef struct city {
    throng_preset preset; // First, so that it names the whole.
    throng_scenery scenery;
    throng_building buildings[MAX_BUILDINGS];
    throng_ring rings[1 + COUNT(props)];
    throng_point corners[COUNT(props)][ROUND_SIDES];
} city;

static float chance(uint32_t house, uint32_t index) {
    return (float)throng_uniform(throng_random(1, THRONG_STREAM_SCENERY, house, index));
}

// How far along its row the `i`th party wall stands.
static float party_wall(const row *terrace, uint32_t first, uint32_t i) {
    if (i == 0) return terrace->flags & OPEN_LEFT ? THRONG_FACADE_RELIEF : 0;
    if (i == terrace->houses)
        return terrace->length - (terrace->flags & OPEN_RIGHT ? THRONG_FACADE_RELIEF : 0);
    float shift = 0.2F * (chance(first + i, 0) - 0.5F);
    return terrace->length * ((float)i + shift) / (float)terrace->houses;
}

static void build_row(city *town, const row *terrace) {
    static const float rightwards[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const float *right = rightwards[terrace->facing];
    uint32_t first = town->scenery.building_count;
    for (uint32_t i = 0; i < terrace->houses && first + i < MAX_BUILDINGS; i++) {
        uint32_t house = town->scenery.building_count++;
        float from = party_wall(terrace, first, i), to = party_wall(terrace, first, i + 1);
        float along = (from + to) / 2, back = THRONG_FACADE_RELIEF;
        town->buildings[house] = (throng_building){
            .spot = {terrace->x + along * right[0] - back * right[1],
                     terrace->y + along * right[1] + back * right[0],
                     90.0F * (float)terrace->facing},
            .width = to - from,
            .depth = DEPTH - back,
            .style = styles[house % COUNT(styles)],
            .storeys = chance(house, 1) < 0.6F ? 3 : 4,
            .wall_colour = wall_colours[house % COUNT(wall_colours)],
            .open_left = i == 0 && (terrace->flags & OPEN_LEFT),
            .open_right = i + 1 == terrace->houses && (terrace->flags & OPEN_RIGHT),
            .distant = terrace->flags & DISTANT,
            .seed = house + 1};
    }
}

// Obstacles decide where people walk, so they must have the same bits everywhere, which libm does
// not promise. A Taylor series does, and 30 terms are plenty for a whole turn.
static throng_point direction(double degrees) {
    double angle = degrees * (3.14159265358979323846 / 180);
    throng_point sum = {0, 0}, term = {1, 0};
    for (int power = 1; power <= 30; power++) {
        sum = (throng_point){sum.x + term.x, sum.y + term.y};
        term = (throng_point){-term.y * angle / power, term.x * angle / power};
    }
    return sum;
}

static throng_ring fence_off(const throng_prop *prop, throng_point *corners) {
    static const throng_point box[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    throng_footprint footprint = throng_prop_footprint(prop->kind);
    uint32_t count = !footprint.round ? 4 : footprint.x > 1 ? ROUND_SIDES : 6;
    double spread = footprint.round ? 1 / direction(180.0 / count).x : 1; // To hold the circle.
    throng_point axis = direction(prop->spot.turn);
    for (uint32_t i = 0; i < count; i++) {
        throng_point unit = footprint.round ? direction(360.0 * i / count) : box[i];
        double x = unit.x * spread * footprint.x, y = unit.y * spread * footprint.y;
        corners[i] = (throng_point){prop->spot.x + x * axis.x - y * axis.y,
                                    prop->spot.y + x * axis.y + y * axis.x};
    }
    return (throng_ring){corners, count, THRONG_OBSTACLE};
}

throng_status throng_city_create(throng_preset **out, throng_error *err) {
    city *town = throng_allocate(NULL, 1, sizeof *town);
    *out = town ? &town->preset : NULL;
    if (!town) return throng_fail_memory(err);

    town->scenery = (throng_scenery){.buildings = town->buildings,
                                     .props = props,
                                     .prop_count = COUNT(props),
                                     .square = areas[0].box,
                                     .centre = {props[0].spot.x, props[0].spot.y}};
    for (size_t i = 0; i < COUNT(rows); i++) build_row(town, &rows[i]);
    for (size_t i = 0; i < COUNT(landmarks) && town->scenery.building_count < MAX_BUILDINGS; i++)
        town->buildings[town->scenery.building_count++] = landmarks[i];

    uint32_t ring_count = 0;
    town->rings[ring_count++] = (throng_ring){outline, COUNT(outline), THRONG_OUTLINE};
    for (size_t i = 0; i < COUNT(props); i++)
        if (throng_prop_footprint(props[i].kind).x > 0)
            town->rings[ring_count++] = fence_off(&props[i], town->corners[i]);
    town->preset = (throng_preset){.rings = town->rings,
                                   .ring_count = ring_count,
                                   .areas = areas,
                                   .area_count = COUNT(areas),
                                   .scenery = &town->scenery};
    return THRONG_OK;
}

bool throng_preset_is_indoors(const throng_preset *preset, const double point[3]) {
    const double lowest_storey = 3;
    const throng_scenery *scenery = preset->scenery;
    for (uint32_t i = 0; i < scenery->building_count; i++) {
        const throng_building *house = &scenery->buildings[i];
        double x = point[0] - house->spot.x, y = point[1] - house->spot.y;
        double turn = house->spot.turn * THRONG_DEGREE;
        double right = x * cos(turn) + y * sin(turn), back = y * cos(turn) - x * sin(turn);
        if (fabs(right) < house->width / 2 && back > 0 && back < house->depth &&
            point[2] < lowest_storey * house->storeys)
            return true;
    }
    return false;
}
