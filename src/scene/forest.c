// `preset: forest`: paths and clearings among wooded hills.
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "render/scenery.h"
#include "scene/preset.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LOWEST 2.0      // Metres, of the ground away from the edges,
#define EDGE 30.0       // and over which it falls to 0 at them.
#define FIRST_HILL 1000 // Keeps the hills' random numbers apart from those of the town.

enum { MOST_KNOTS = 10, STEPS = 4, MOST_POINTS = 2 * ((MOST_KNOTS - 1) * STEPS + 1), SIDES = 16 };

// It winds through its knots.
typedef struct path {
    double width;
    int count;
    throng_point knots[MOST_KNOTS];
} path;

static const path paths[] = {
    {3.6,
     9,
     {{-70, -6}, {-52, 4}, {-36, -4}, {-19, -9}, {0, 0}, {18, 7}, {35, 1}, {52, -7}, {70, 2}}},
    {2.8, 7, {{-8, -50}, {2, -36}, {-4, -19}, {0, 0}, {-6, 17}, {3, 33}, {-3, 50}}},
    {2.4, 7, {{-36, -4}, {-38, 13}, {-25, 28}, {3, 33}, {24, 30}, {38, 19}, {35, 1}}},
    {2.4, 4, {{2, -36}, {22, -33}, {40, -25}, {52, -7}}},
};

// The clearings are the round ones.
static const throng_named_box areas[] = {
    {"clearing", {-11, -9, 11, 9}, true},     {"glade", {17, 24, 31, 36}, true},
    {"west_end", {-73, -9, -67, -3}, true},   {"east_end", {67, -1, 73, 5}, true},
    {"south_end", {-11, -53, -5, -47}, true}, {"north_end", {-6, 47, 0, 53}, true},
    {"forest", {-73, -53, 73, 53}, false},
};

static const throng_viewpoint view = {{-14, -8, 13}, {4, 2, 7}, 55};

typedef struct forest {
    throng_preset preset; // First, so that it names the whole.
    throng_scenery scenery;
    throng_terrain terrain;
    throng_hills hills;
    throng_point sides[COUNT(paths)][MOST_POINTS], clearings[COUNT(areas)][SIDES];
    throng_ring rings[COUNT(paths) + COUNT(areas)];
} forest;

// ---- Hills. Only sums, products and quotients go into them, which every machine rounds alike ----

static double ease(double part) {
    part = fmin(fmax(part, 0), 1);
    return part * part * (3 - 2 * part);
}

static double knot_height(uint32_t octave, double x, double y) {
    return throng_uniform(
        throng_random(FIRST_HILL + octave, THRONG_STREAM_SCENERY, (uint32_t)x, (uint32_t)y));
}

// From 0 to 1. Neither coordinate is negative.
static double swell(uint32_t octave, double x, double y) {
    double left = floor(x), low = floor(y), across = ease(x - left), up = ease(y - low);
    double near = knot_height(octave, left, low), far = knot_height(octave, left, low + 1);
    near += across * (knot_height(octave, left + 1, low) - near);
    far += across * (knot_height(octave, left + 1, low + 1) - far);
    return near + up * (far - near);
}

static void raise_hills(forest *f) {
    static const double octaves[][2] = {{47, 6.5}, {19, 1.7}, {6.5, 0.3}}; // Breadth and height.
    for (int y = 0; y <= THRONG_HILLS_Y; y++)
        for (int x = 0; x <= THRONG_HILLS_X; x++) {
            double z = LOWEST;
            for (uint32_t i = 0; i < COUNT(octaves); i++)
                z += octaves[i][1] * swell(i, x / octaves[i][0], y / octaves[i][0]);
            z *=
                ease(fmin(x, THRONG_HILLS_X - x) / EDGE) * ease(fmin(y, THRONG_HILLS_Y - y) / EDGE);
            f->hills.heights[y][x] = (float)z;
            f->terrain.highest = fmax(f->terrain.highest, f->hills.heights[y][x]);
        }
}

static double height_at(const void *hills, throng_point point) {
    return throng_hills_height(hills, point.x, point.y);
}

// ---- Paths ----

static double spline(double before, double from, double to, double after, double t) {
    double bend = 2 * before - 5 * from + 4 * to - after, twist = 3 * (from - to) + after - before;
    return from + t * (to - before + t * (bend + t * twist)) / 2;
}

// `along` counts knots.
static throng_point point_on(const path *way, double along) {
    int i = (int)fmin(fmax(along, 0), way->count - 2);
    throng_point a = way->knots[i ? i - 1 : 0], b = way->knots[i], c = way->knots[i + 1];
    throng_point d = way->knots[i + 2 < way->count ? i + 2 : i + 1];
    return (throng_point){spline(a.x, b.x, c.x, d.x, along - i),
                          spline(a.y, b.y, c.y, d.y, along - i)};
}

static throng_ring trace_path(const path *way, throng_point *points) {
    int count = (way->count - 1) * STEPS + 1;
    for (int i = 0; i < count; i++) {
        throng_point at = point_on(way, (double)i / STEPS);
        throng_point next = point_on(way, (double)i / STEPS + 0.01);
        double x = next.x - at.x, y = next.y - at.y, scale = way->width / 2 / sqrt(x * x + y * y);
        points[i] = (throng_point){at.x + scale * y, at.y - scale * x};
        points[2 * count - 1 - i] = (throng_point){at.x - scale * y, at.y + scale * x};
    }
    return (throng_ring){points, 2 * (uint32_t)count, THRONG_OUTLINE};
}

throng_status throng_forest_create(throng_preset **out, throng_error *err) {
    forest *f = throng_allocate(NULL, 1, sizeof *f);
    *out = f ? &f->preset : NULL;
    if (!f) return throng_fail_memory(err);
    f->terrain = (throng_terrain){.height = height_at, .context = &f->hills};
    raise_hills(f);
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT(paths); i++)
        f->rings[count++] = trace_path(&paths[i], f->sides[i]);
    for (size_t i = 0; i < COUNT(areas) && areas[i].round; i++) {
        throng_trace_ellipse(areas[i].box, SIDES, f->clearings[i]);
        f->rings[count++] = (throng_ring){f->clearings[i], SIDES, THRONG_OUTLINE};
    }
    f->scenery = (throng_scenery){.landscape = THRONG_FOREST, .hills = &f->hills};
    f->preset = (throng_preset){.rings = f->rings,
                                .ring_count = count,
                                .areas = areas,
                                .area_count = COUNT(areas),
                                .scenery = &f->scenery,
                                .dress_code = "hiking",
                                .view = &view,
                                .terrain = &f->terrain};
    return THRONG_OK;
}
