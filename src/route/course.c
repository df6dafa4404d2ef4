#include "route/course.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "kernels/lattice_layout.h"
#include "kernels/layout.h"

// The cost of a cell under an obstacle. Those whom obstacles shut in make for the thinnest of them,
// and wait there.
#define BLOCKED_COST 2000.0F
// Those who circle lean inwards, besides what it takes to turn, which keeps the ring packed. They
// lean more within some metres of the centre, and so fill the hollows of whatever stands there.
#define INWARD_LEAN 0.01
#define MOST_LEAN 0.6
#define HUB 7.0
#define USUAL_RADIUS 0.2
#define HAIRLINE 1e-6F // Metres. A line of sight needs some width, since a wall is a gap of none.
#define SAMPLES 6      // Each way from the middle of a cell, to look for an outlet.
#define REACHED THRONG_NONE // As a place in the heap. 0 is for a cell that has yet to be seen.

// Half a cell keeps thin walls shut. Fine cells must not lead people into gaps that no body fits.
static double clearance_of(throng_raster raster) {
    return fmax(0.5 * raster.cell / THRONG_METRE, USUAL_RADIUS);
}

bool throng_course_create(throng_course *course, const throng_place *place, throng_raster raster,
                          throng_point centre, double speed, const throng_allocator *allocator) {
    size_t cells = throng_raster_size(raster);
    *course = (throng_course){.place = place,
                              .raster = raster,
                              .centre = centre,
                              .speed = speed,
                              .ground = throng_allocate(allocator, cells, 1),
                              .open = throng_allocate(allocator, cells, 1),
                              .exits = throng_allocate(allocator, cells, sizeof(int32_t)),
                              .drive = throng_allocate(allocator, cells, sizeof(int32_t)),
                              .distances = throng_allocate(allocator, cells, sizeof(float)),
                              .heap = throng_allocate(allocator, cells + 1, sizeof(uint32_t)),
                              .places = throng_allocate(allocator, cells, sizeof(uint32_t))};
    if (!course->ground || !course->open || !course->exits || !course->drive ||
        !course->distances || !course->heap || !course->places)
        return false;
    throng_raster_ground(raster, place, clearance_of(raster), course->ground);
    return true;
}

void throng_course_release(throng_course *course, const throng_allocator *allocator) {
    void *const blocks[] = {course->ground,    course->open, course->exits, course->drive,
                            course->distances, course->heap, course->places};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        throng_release(allocator, blocks[i]);
}

uint64_t throng_course_bytes(const throng_course *course) {
    return throng_raster_size(course->raster) * (2 + 5 * sizeof(int32_t));
}

static int32_t pack_way(double x, double y, int32_t flags) {
    double scale = THRONG_UNIT_LENGTH / (sqrt(x * x + y * y) + 1e-9);
    int32_t word = (throng_round(x * scale) & 0xffff) | throng_round(y * scale) * 0x10000;
    return (word & ~THRONG_CURRENT_FLAGS) | THRONG_CURRENT_OPEN | flags;
}

static throng_point middle_of(const throng_course *course, int32_t column, int32_t row) {
    return throng_place_to_point(course->place, 0,
                                 throng_raster_middle(course->raster, column, row));
}

// ---- Outlets ----

static bool is_in_sight(const throng_place *place, throng_point from, throng_point to) {
    throng_stand stand = throng_stand_clear(place, throng_place_to_spot(place, 0, from), 0);
    return stand.triangle != THRONG_NONE &&
           throng_see_spot(&place->graph, stand, throng_place_to_spot(place, 0, to), HAIRLINE) !=
               THRONG_NONE;
}

// An outlet may be a sliver along a wall, where no cell is open. So it takes the cells that see it
// within `reach` too, and those lead into it.
static int32_t way_into(const throng_place *place, const throng_area *area, throng_point middle,
                        double reach) {
    bool is_inside = throng_area_contains(area, middle);
    int32_t found = 0, x = 0, y = 0;
    for (int32_t i = -SAMPLES; i <= SAMPLES; i++)
        for (int32_t k = -SAMPLES; k <= SAMPLES; k++) {
            throng_point at = {middle.x + i * reach / SAMPLES, middle.y + k * reach / SAMPLES};
            if (!throng_area_contains(area, at) || !(is_inside || is_in_sight(place, middle, at)))
                continue;
            found++;
            x += i;
            y += k;
        }
    return found ? pack_way(x, y, THRONG_CURRENT_OUTLET) : 0;
}

throng_status throng_course_add_outlet(throng_course *course, const throng_area *area,
                                       throng_error *err) {
    throng_raster r = course->raster;
    throng_box box = throng_area_bounds(area);
    double cell = (double)r.cell / THRONG_METRE, reach = cell + clearance_of(r);
    bool found = false;
    for (int32_t row = 0; row < r.rows; row++)
        for (int32_t column = 0; column < r.columns; column++) {
            throng_point at = middle_of(course, column, row);
            size_t index = (size_t)row * r.columns + column;
            if (!course->ground[index] || at.x < box.x0 - reach || at.x > box.x1 + reach ||
                at.y < box.y0 - reach || at.y > box.y1 + reach)
                continue;
            int32_t way = way_into(course->place, area, at, reach);
            if (way) course->exits[index] = way;
            found |= way != 0;
        }
    course->has_outlets = true;
    if (found) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "the outlet at (%.6g, %.6g) is by no open cell; expected an area on the "
                       "walkable ground, or a cell under %g m",
                       (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2, cell);
}

// ---- Distances, by fast marching ----

static float distance_at(const throng_course *course, int32_t column, int32_t row) {
    throng_raster r = course->raster;
    if (column < 0 || row < 0 || column >= r.columns || row >= r.rows) return INFINITY;
    size_t index = (size_t)row * r.columns + column;
    return course->places[index] == REACHED ? course->distances[index] : INFINITY;
}

static void put_in_heap(throng_course *course, uint32_t place, uint32_t cell) {
    course->heap[place] = cell;
    course->places[cell] = place;
}

static void rise(throng_course *course, uint32_t place, uint32_t cell) {
    for (; place > 1 && course->distances[cell] < course->distances[course->heap[place / 2]];
         place /= 2)
        put_in_heap(course, place, course->heap[place / 2]);
    put_in_heap(course, place, cell);
}

// The hole at the top sinks to the bottom, and the last cell rises from there.
static uint32_t take_nearest(throng_course *course, uint32_t *count) {
    const uint32_t *heap = course->heap;
    uint32_t nearest = heap[1], last = heap[(*count)--], hole = 1;
    for (uint32_t child = 2; child <= *count; hole = child, child *= 2) {
        child +=
            child < *count && course->distances[heap[child + 1]] < course->distances[heap[child]];
        put_in_heap(course, hole, heap[child]);
    }
    rise(course, hole, last);
    course->places[nearest] = REACHED;
    return nearest;
}

static void offer(throng_course *course, int32_t column, int32_t row, uint32_t *count) {
    throng_raster r = course->raster;
    if (column < 0 || row < 0 || column >= r.columns || row >= r.rows) return;
    uint32_t cell = (uint32_t)(row * r.columns + column);
    if (!course->ground[cell] || course->places[cell] == REACHED) return;
    float a = fminf(distance_at(course, column - 1, row), distance_at(course, column + 1, row));
    float b = fminf(distance_at(course, column, row - 1), distance_at(course, column, row + 1));
    float cost = course->open[cell] ? 1 : BLOCKED_COST, gap = fabsf(a - b);
    float distance =
        gap >= cost ? fminf(a, b) + cost : 0.5F * (a + b + sqrtf(2 * cost * cost - gap * gap));
    if (course->places[cell] && distance >= course->distances[cell]) return;
    course->distances[cell] = distance;
    rise(course, course->places[cell] ? course->places[cell] : ++*count, cell);
}

static void march(throng_course *course) {
    uint32_t cells = (uint32_t)throng_raster_size(course->raster), count = 0;
    memset(course->places, 0, cells * sizeof *course->places);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!course->exits[cell]) continue;
        course->distances[cell] = course->open[cell] ? 0 : BLOCKED_COST;
        rise(course, ++count, cell);
    }
    while (count) {
        int32_t cell = (int32_t)take_nearest(course, &count), columns = course->raster.columns;
        for (int d = 0; d < 4; d++)
            offer(course, cell % columns + throng_lattice_dx(d),
                  cell / columns + throng_lattice_dy(d), &count);
    }
}

// ---- The drive ----

static double fall_along(const throng_course *course, int32_t column, int32_t row, int32_t dx,
                         int32_t dy) {
    float here = distance_at(course, column, row);
    float before = distance_at(course, column - dx, row - dy),
          after = distance_at(course, column + dx, row + dy);
    return before < after ? fminf(before - here, 0) : fmaxf(here - after, 0);
}

static int32_t way_out(const throng_course *course, int32_t column, int32_t row) {
    if (isinf(distance_at(course, column, row))) return pack_way(0, 0, THRONG_CURRENT_LOST);
    return pack_way(fall_along(course, column, row, 1, 0), fall_along(course, column, row, 0, 1),
                    0);
}

static int32_t way_round(const throng_course *course, int32_t column, int32_t row) {
    throng_point at = middle_of(course, column, row);
    double x = at.x - course->centre.x, y = at.y - course->centre.y;
    double radius = sqrt(x * x + y * y) + 1e-3;
    double lean =
        fmin(INWARD_LEAN + (HUB * HUB / radius + THRONG_COURSE_SECONDS * course->speed) / radius,
             MOST_LEAN);
    return pack_way(-y - lean * x, x - lean * y, 0);
}

// A thin wall may pass between two open cells that share only a corner.
static int32_t slants_shut(const throng_course *course, int32_t column, int32_t row) {
    throng_raster r = course->raster;
    int32_t walls = 0;
    for (int d = 4; d < 8; d++) {
        int32_t x = column + throng_lattice_dx(d), y = row + throng_lattice_dy(d);
        if (x >= 0 && y >= 0 && x < r.columns && y < r.rows && !course->open[row * r.columns + x] &&
            !course->open[y * r.columns + column])
            walls |= 1 << d;
    }
    return walls;
}

void throng_course_chart(throng_course *course, const throng_obstacles *obstacles, int32_t *links) {
    throng_raster r = course->raster;
    memcpy(course->open, course->ground, throng_raster_size(r));
    throng_raster_obstacles(r, obstacles, clearance_of(r), course->open);
    if (course->has_outlets) march(course);
    for (int32_t row = 0, cell = 0; row < r.rows; row++)
        for (int32_t column = 0; column < r.columns; column++, cell++) {
            links[cell] =
                course->open[cell] ? slants_shut(course, column, row) : THRONG_LATTICE_SOLID;
            if (!course->open[cell]) course->drive[cell] = 0;
            else if (course->exits[cell]) course->drive[cell] = course->exits[cell];
            else
                course->drive[cell] =
                    (course->has_outlets ? way_out : way_round)(course, column, row);
        }
}
