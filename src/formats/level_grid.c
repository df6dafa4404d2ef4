// Slices a level's triangles into columns, as navigation meshes are made, and finds the footholds.
#include <math.h>

#include "base/angle.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/level.h"
#include "render/fixture_mesh.h"

#define USUAL_COLUMNS 2e6 // Cells grow from 5 cm to keep to this many,
#define COARSEST 0.3      // but to no more than these metres.
#define MOST_COLUMNS 16e6
#define MOST_SPANS 24000000
#define MOST_SLICES 400000000 // A triangle in a column. It bounds the time.
#define FLUSH 0.02F           // Metres. Tops that are closer are one surface.
#define FLAT_COSINE 0.9994    // Of 2 degrees.

typedef enum footing { STEEP, SLOPING, FLAT } footing;

// A solid stretch of a column. Each column's are in a list, from the lowest. 0 ends it.
typedef struct span {
    float low, high;
    uint32_t above;
    footing top;
} span;

typedef struct slicer {
    throng_level *level;
    uint32_t *firsts; // For each column: its first span, and later its first foothold.
    span *spans;
    uint32_t span_count, spare, slices;
} slicer;

// x and y are in cells.
typedef struct polygon {
    double at[8][3];
    int count;
} polygon;

// ---- Slicing ----

static throng_status add_span(slicer *s, size_t column, span added) {
    if (++s->slices > MOST_SLICES || s->span_count == MOST_SPANS)
        return throng_level_refuse(s->level,
                                   "the level has too many surfaces for cells of %g m; "
                                   "expected a larger place.level.cell, or a simpler mesh",
                                   s->level->options.cell);
    if (!s->spare && !throng_reserve(NULL, s->spans, s->span_count + 1))
        return throng_fail_memory(s->level->err);
    uint32_t *link = &s->firsts[column];
    while (*link && s->spans[*link].low <= added.high + FLUSH) {
        uint32_t index = *link;
        span *old = &s->spans[index];
        if (old->high < added.low - FLUSH) {
            link = &old->above;
            continue;
        }
        if (old->high > added.high + FLUSH ||
            (old->high >= added.high - FLUSH && old->top > added.top))
            added.top = old->top;
        added.low = fminf(added.low, old->low);
        added.high = fmaxf(added.high, old->high);
        *link = old->above;
        old->above = s->spare;
        s->spare = index;
    }
    uint32_t index = s->spare ? s->spare : s->span_count++;
    if (s->spare) s->spare = s->spans[index].above;
    added.above = *link;
    s->spans[ *link = index] = added;
    return THRONG_OK;
}

static void add_corner(polygon *p, const double at[3]) {
    if (p->count == sizeof p->at / sizeof *p->at) return; // Only rounding could bring more.
    for (int k = 0; k < 3; k++) p->at[p->count][k] = at[k];
    p->count++;
}

// Returns what is before the line, and leaves the rest.
static polygon cut_off(polygon *whole, int axis, double line) {
    polygon before = {.count = 0}, after = {.count = 0};
    for (int i = 0; i < whole->count; i++) {
        const double *a = whole->at[i], *b = whole->at[(i + 1) % whole->count];
        add_corner(a[axis] < line ? &before : &after, a);
        if ((a[axis] < line) == (b[axis] < line)) continue;
        double share = (line - a[axis]) / (b[axis] - a[axis]), crossing[3];
        for (int k = 0; k < 3; k++) crossing[k] = a[k] + share * (b[k] - a[k]);
        crossing[axis] = line;
        add_corner(&before, crossing);
        add_corner(&after, crossing);
    }
    *whole = after;
    return before;
}

static double least_of(const polygon *p, int axis, double sign) {
    double least = INFINITY;
    for (int i = 0; i < p->count; i++)
        if (sign * p->at[i][axis] < least) least = sign * p->at[i][axis];
    return sign * least;
}

static throng_status slice(slicer *s, polygon rest, footing top) {
    for (uint32_t y = (uint32_t)least_of(&rest, 1, 1); rest.count; y++) {
        polygon row = cut_off(&rest, 1, y + 1);
        for (uint32_t x = row.count ? (uint32_t)least_of(&row, 0, 1) : 0; row.count; x++) {
            polygon cell = cut_off(&row, 0, x + 1);
            if (!cell.count) continue;
            span solid = {(float)least_of(&cell, 2, 1), (float)least_of(&cell, 2, -1), 0, top};
            RETURN_IF_FAILED(add_span(s, (size_t)y * s->level->columns + x, solid));
        }
    }
    return THRONG_OK;
}

// Either side of a triangle may be up, since levels are often wound carelessly.
static throng_status add_triangle(slicer *s, const uint32_t *corners, double steepest) {
    throng_level *level = s->level;
    polygon triangle = {.count = 3};
    double edges[2][3];
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++) {
            triangle.at[i][k] = level->mesh->vertices[corners[i]].position[k] * level->unit;
            if (i) edges[i - 1][k] = triangle.at[i][k] - triangle.at[0][k];
        }
    double normal[3], size = 0;
    for (int k = 0; k < 3; k++) {
        normal[k] = edges[0][(k + 1) % 3] * edges[1][(k + 2) % 3] -
                    edges[0][(k + 2) % 3] * edges[1][(k + 1) % 3];
        size += normal[k] * normal[k];
    }
    if (size == 0) return THRONG_OK;
    double upright = fabs(normal[2]) / sqrt(size);
    if (upright < steepest && upright > 0.2) level->steep += fabs(normal[2]) / 2;
    for (int i = 0; i < 3; i++) {
        triangle.at[i][0] = (triangle.at[i][0] - level->corner.x) / level->options.cell;
        triangle.at[i][1] = (triangle.at[i][1] - level->corner.y) / level->options.cell;
    }
    return slice(s, triangle,
                 upright >= FLAT_COSINE ? FLAT
                 : upright >= steepest  ? SLOPING
                                        : STEEP);
}

// ---- The grid ----

static throng_status lay_grid(throng_level *level) {
    throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < level->mesh->vertex_count; i++) {
        const float *at = level->mesh->vertices[i].position;
        double x = at[0] * level->unit, y = at[1] * level->unit;
        box = (throng_box){fmin(box.x0, x), fmin(box.y0, y), fmax(box.x1, x), fmax(box.y1, y)};
    }
    double width = box.x1 - box.x0, depth = box.y1 - box.y0, *cell = &level->options.cell;
    if (*cell == 0)
        *cell = fmin(0.05 * ceil(sqrt(fmax(width * depth, 1) / USUAL_COLUMNS) / 0.05), COARSEST);
    double columns = width / *cell + 5, rows = depth / *cell + 5;
    if (fmax(width, depth) < 1.5 || columns * rows > MOST_COLUMNS ||
        throng_fixture_reach(level->mesh) * level->unit > 1e5)
        return throng_level_refuse(level,
                                   "the level is %.4g by %.4g m; expected from 1.5 m to about %.0f "
                                   "m square, within 100 km of its origin, so give place.unit if "
                                   "it is not in metres (Unreal's is cm)",
                                   width, depth, sqrt(MOST_COLUMNS) * *cell);
    level->columns = (uint32_t)columns;
    level->rows = (uint32_t)rows;
    // Walls are usually at round numbers, which then fall in the middle of a cell.
    level->corner = (throng_point){(floor(box.x0 / *cell) - 1.5) * *cell,
                                   (floor(box.y0 / *cell) - 1.5) * *cell};
    return THRONG_OK;
}

// ---- Footholds ----

// The edge of a tread is part of its riser, so steep ground just above gentle ground will do.
static throng_status list_column(slicer *s, uint32_t column, uint32_t first, float **ceilings) {
    throng_level *level = s->level;
    const span *below = NULL;
    for (uint32_t i = s->spans ? first : 0; i; below = &s->spans[i], i = below->above) {
        const span *solid = &s->spans[i];
        float ceiling = solid->above ? s->spans[solid->above].low : INFINITY;
        if (solid->top == STEEP &&
            !(below && below->top != STEEP && solid->high - below->high <= level->options.step))
            continue;
        if (ceiling - solid->high < level->options.headroom) {
            level->cramped += ceiling - solid->high > 1 ? throng_level_size(level, 1) : 0;
            continue;
        }
        if (!throng_reserve(NULL, level->holds, level->hold_count + 1) ||
            !throng_reserve(NULL, *ceilings, level->hold_count + 1))
            return throng_fail_memory(level->err);
        (*ceilings)[level->hold_count] = ceiling;
        level->holds[level->hold_count++] =
            (throng_foothold){solid->high, column, .storey = LEVEL_NONE,
                              .is_flat = solid->top == FLAT, .is_covered = solid->above != 0};
    }
    return THRONG_OK;
}

static void join_footholds(const slicer *s, const float *ceilings) {
    throng_level *level = s->level;
    for (uint32_t i = 0; i < level->hold_count; i++) {
        throng_foothold *hold = &level->holds[i];
        uint32_t sides[] = {hold->column + 1, hold->column + level->columns, hold->column - 1,
                            hold->column - level->columns};
        for (int side = 0; side < 4; side++) {
            hold->next[side] = LEVEL_NONE;
            for (uint32_t k = s->firsts[sides[side]]; k < s->firsts[sides[side] + 1]; k++) {
                float z = level->holds[k].z;
                if (fabsf(z - hold->z) <= level->options.step + 1e-3 &&
                    fminf(ceilings[i], ceilings[k]) - fmaxf(z, hold->z) >= level->options.headroom)
                    hold->next[side] = k;
            }
        }
    }
}

static throng_status find(slicer *s, float **ceilings) {
    throng_level *level = s->level;
    const throng_character *parts = level->mesh->parts;
    double steepest = throng_direction_of(level->options.slope * THRONG_DEGREE).x - 1e-6;
    for (uint32_t i = 0; i < parts->index_count; i += 3)
        RETURN_IF_FAILED(add_triangle(s, parts->indices + i, steepest));
    for (uint32_t column = 0; column <= level->columns * level->rows; column++) {
        uint32_t first = s->firsts[column];
        s->firsts[column] = level->hold_count;
        RETURN_IF_FAILED(list_column(s, column, first, ceilings));
    }
    if (*ceilings) join_footholds(s, *ceilings);
    level->queue = throng_allocate(NULL, level->hold_count, sizeof *level->queue);
    return level->queue ? THRONG_OK : throng_fail_memory(level->err);
}

throng_status throng_level_find_footholds(throng_level *level) {
    RETURN_IF_FAILED(lay_grid(level));
    size_t columns = (size_t)level->columns * level->rows;
    slicer s = {level, throng_allocate(NULL, columns + 1, sizeof *s.firsts), .span_count = 1};
    float *ceilings = NULL;
    throng_status status = s.firsts ? find(&s, &ceilings) : throng_fail_memory(level->err);
    throng_release(NULL, ceilings);
    throng_release(NULL, s.firsts);
    throng_release(NULL, s.spans);
    return status;
}
