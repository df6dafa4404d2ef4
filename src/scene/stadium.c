// `preset: stadium`: two tiers of seats round a football pitch.
//
// Every row is a polygon with the same twenty faces, at some distance from one rectangle, the core.
// So rows are straight within a block, and a point's row follows from its distance alone.
#include "base/angle.h"
#include "base/error.h"
#include "base/memory.h"
#include "render/scenery.h"
#include "scene/preset.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CORE_X 46.0 // Half its length.
#define CORE_Y 28.0
#define FACE_DEGREES 18
#define WALL 0.3 // Between the field and the stands.

enum { FACES = 20, QUARTER = FACES / 4, SIDE_BLOCKS = 8, END_BLOCKS = 5 };
enum { BLOCKS = FACES - 4 + 2 * (SIDE_BLOCKS + END_BLOCKS), TIERS = 2, MOST_ROWS = 36 };

const throng_stadium_plan throng_usual_stadium = {
    THRONG_MOST_SEATS, THRONG_SEAT_PITCH, THRONG_ROW_DEPTH, {0.36, 0.52}};

// With seats of the usual size.
static const throng_tier largest[TIERS] = {{.front = 15, .z = 1.2, .rows = 34},
                                           {.front = 48.6, .z = 17.6, .rows = 36}};
static const char *const tier_names[] = {"lower", "upper", NULL};
static const char *const stand_names[] = {"north", "east", "south", "west", NULL};

static const throng_named_box areas[] = {
    {"pitch", {-52.5, -34, 52.5, 34}, false},
    {"west_half", {-52.5, -34, 0, 34}, false},
    {"east_half", {0, -34, 52.5, 34}, false},
    {"centre_circle", {-9.15, -9.15, 9.15, 9.15}, true},
    {"west_box", {-52.5, -20.16, -36, 20.16}, false},
    {"east_box", {36, -20.16, 52.5, 20.16}, false},
    {"dugouts", {-12, -40, 12, -37}, false},
};

static const throng_viewpoint view = {{-72, -50, 27}, {10, 12, 6}, 58};

typedef struct stadium {
    throng_preset preset; // First, so that it names the whole.
    throng_scenery scenery;
    throng_terrain terrain;
    throng_seating seating;
    throng_tier tiers[TIERS];
    throng_point normals[FACES]; // Clockwise from north.
    throng_block blocks[BLOCKS];
    throng_point outlines[3][FACES], goals[2][4];
    throng_ring rings[5];
    uint32_t row_starts[TIERS][BLOCKS][MOST_ROWS];
    throng_fixed_seat seats[THRONG_MOST_SEATS];
} stadium;

static double height_at(const void *context, throng_point point) {
    const stadium *s = context;
    double x = fabs(point.x) - CORE_X, y = fabs(point.y) - CORE_Y, distance = y;
    for (int face = 1; face <= QUARTER; face++)
        distance = fmax(distance, x * s->normals[face].x + y * s->normals[face].y);
    if (!(distance >= s->tiers[0].front - WALL / 2)) return 0;
    const throng_tier *tier = &s->tiers[distance >= s->tiers[1].front];
    double row = floor((distance - tier->front) / tier->row_depth);
    return tier->z + tier->riser * fmin(fmax(row, 0), tier->rows - 1);
}

// The corner of the core between a face and the next.
static throng_point corner_after(int face) {
    int quarter = face / QUARTER;
    return (throng_point){quarter < 2 ? CORE_X : -CORE_X, quarter % 3 ? -CORE_Y : CORE_Y};
}

static double flare(void) {
    throng_point half = throng_direction_of(FACE_DEGREES * THRONG_DEGREE / 2);
    return half.y / half.x;
}

// Blocks go clockwise, from the one with which the north stand starts.
static void lay_out_blocks(stadium *s) {
    throng_block *block = s->blocks;
    for (int i = 0; i < FACES; i++) {
        int face = (i + FACES - QUARTER / 2) % FACES;
        throng_point from = corner_after((face + FACES - 1) % FACES), to = corner_after(face);
        double length = fabs(to.x - from.x) + fabs(to.y - from.y);
        int count = face % QUARTER ? 1 : face % (2 * QUARTER) ? END_BLOCKS : SIDE_BLOCKS;
        for (int k = 0; k < count; k++)
            *block++ = (throng_block){.origin = from,
                                      .outwards = s->normals[face],
                                      .bearing = FACE_DEGREES * face,
                                      .sides = {length * k / count, length * (k + 1) / count},
                                      .flares = {k ? 0 : -flare(), k + 1 < count ? 0 : flare()},
                                      .stand = (uint32_t)i / QUARTER};
    }
}

// Rows are left off the back of the upper tier, once there are enough seats. What the last row
// brings over that number is shared out, a seat to a row, so that no row has a gap in it.
static void size_tiers(stadium *s, const throng_stadium_plan *plan) {
    uint32_t seats = 0, wanted = plan->seats;
    for (uint32_t i = 0; i < TIERS; i++) {
        throng_tier *tier = &s->tiers[i];
        *tier = largest[i];
        tier->riser = plan->rises[i];
        tier->row_depth = plan->row_depth;
        tier->seat_pitch = plan->seat_pitch;
        if (i) {
            tier->rows_below = s->tiers[0].rows;
            tier->front += (plan->row_depth - THRONG_ROW_DEPTH) * tier->rows_below;
            tier->z += (plan->rises[0] - throng_usual_stadium.rises[0]) * (tier->rows_below - 1);
        }
        for (tier->rows = 0; tier->rows < largest[i].rows && seats < wanted; tier->rows++)
            for (uint32_t index = 0; index < BLOCKS; index++)
                seats += throng_seat_row_of(&s->blocks[index], tier, tier->rows).count;
    }
    for (uint32_t spare = wanted; spare < seats; spare++) s->blocks[spare % BLOCKS].short_rows++;
}

static throng_point point_in(const throng_block *block, double across, double distance) {
    throng_point out = block->outwards;
    return (throng_point){block->origin.x + across * out.y + distance * out.x,
                          block->origin.y - across * out.x + distance * out.y};
}

static void add_row(stadium *s, uint32_t tier, uint32_t index, uint32_t row) {
    const throng_block *block = &s->blocks[index];
    throng_seat_row seats = throng_seat_row_of(block, &s->tiers[tier], row);
    s->row_starts[tier][index][row] = s->seating.count;
    for (uint32_t i = 0; i < seats.count && s->seating.count < THRONG_MOST_SEATS; i++)
        s->seats[s->seating.count++] = (throng_fixed_seat){
            .spot = point_in(block, seats.first + s->tiers[tier].seat_pitch * i, seats.distance),
            .z = seats.z,
            .heading = remainder(-90 - block->bearing, 360) * THRONG_DEGREE,
            .block = (uint16_t)(100 * (tier + 1) + index + 1),
            .row = (uint16_t)(row + 1),
            .number = (uint16_t)(i + 1),
            .stand = (uint16_t)block->stand};
}

// The seat of a row that is nearest to `across`. Rows past the tier's ends have none.
static uint32_t seat_near(const stadium *s, uint32_t tier, uint32_t index, uint32_t row,
                          double across) {
    if (row >= s->tiers[tier].rows) return THRONG_NO_SEAT;
    throng_seat_row seats = throng_seat_row_of(&s->blocks[index], &s->tiers[tier], row);
    double number = floor((across - seats.first) / s->tiers[tier].seat_pitch + 0.5);
    return s->row_starts[tier][index][row] + (uint32_t)fmin(fmax(number, 0), seats.count - 1);
}

static void join_row(stadium *s, uint32_t tier, uint32_t index, uint32_t row) {
    throng_seat_row seats = throng_seat_row_of(&s->blocks[index], &s->tiers[tier], row);
    for (uint32_t i = 0, at = s->row_starts[tier][index][row]; i < seats.count; i++, at++) {
        throng_fixed_seat *seat = &s->seats[at];
        double across = seats.first + s->tiers[tier].seat_pitch * i;
        seat->left = i + 1 < seats.count ? at + 1 : s->row_starts[tier][(index + 1) % BLOCKS][row];
        seat->right = i ? at - 1 : seat_near(s, tier, (index + BLOCKS - 1) % BLOCKS, row, INFINITY);
        seat->in_front = seat_near(s, tier, index, row - 1, across);
        seat->behind = seat_near(s, tier, index, row + 1, across);
    }
}

static void for_each_row(stadium *s, void (*visit)(stadium *, uint32_t, uint32_t, uint32_t)) {
    for (uint32_t tier = 0; tier < TIERS; tier++)
        for (uint32_t index = 0; index < BLOCKS; index++)
            for (uint32_t row = 0; row < s->tiers[tier].rows; row++) visit(s, tier, index, row);
}

// The stands are an island round the field, so that nobody walks from the one to the other.
static void trace_ground(stadium *s) {
    const double distances[] = {throng_tier_back(&s->tiers[1]), s->tiers[0].front,
                                s->tiers[0].front - WALL};
    for (int i = 0; i < 3; i++) {
        for (int face = 0; face < FACES; face++) {
            throng_block corner = {.origin = corner_after(face), .outwards = s->normals[face]};
            s->outlines[i][face] = point_in(&corner, flare() * distances[i], distances[i]);
        }
        s->rings[i] = (throng_ring){s->outlines[i], FACES, i == 1 ? THRONG_HOLE : THRONG_OUTLINE};
    }
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i < 4; i++)
            s->goals[end][i] = (throng_point){
                (end ? 1 : -1) * (THRONG_GOAL_LINE + (i < 2 ? -0.1 : THRONG_GOAL_DEPTH + 0.1)),
                (i % 3 ? 1 : -1) * (THRONG_GOAL_POST + 0.1)};
        s->rings[3 + end] = (throng_ring){s->goals[end], 4, THRONG_OBSTACLE};
    }
}

throng_status throng_stadium_create(const throng_stadium_plan *plan, throng_preset **out,
                                    throng_error *err) {
    stadium *s = throng_allocate(NULL, 1, sizeof *s);
    *out = s ? &s->preset : NULL;
    if (!s) return throng_fail_memory(err);
    for (int face = 0; face < FACES; face++)
        s->normals[face] = throng_direction_of((90 - FACE_DEGREES * face) * THRONG_DEGREE);
    lay_out_blocks(s);
    size_tiers(s, plan);
    s->seating = (throng_seating){.seats = s->seats, .stands = stand_names, .tiers = tier_names};
    for_each_row(s, add_row);
    for_each_row(s, join_row);
    trace_ground(s);
    s->terrain = (throng_terrain){height_at, s, height_at(s, (throng_point){1000, 0}), true};
    s->scenery = (throng_scenery){
        .landscape = THRONG_STADIUM, .blocks = s->blocks, .block_count = BLOCKS, .tiers = s->tiers};
    s->preset = (throng_preset){.rings = s->rings,
                                .ring_count = COUNT(s->rings),
                                .areas = areas,
                                .area_count = COUNT(areas),
                                .scenery = &s->scenery,
                                .dress_code = "fans",
                                .start = "pitch",
                                .view = &view,
                                .terrain = &s->terrain,
                                .seating = &s->seating};
    return THRONG_OK;
}
