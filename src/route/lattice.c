// The host's side of a lattice: its walls, and moving fluid to and from the device.
#include "route/lattice.h"

#include <math.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"

// The product of the two relaxation times, each less a half. With this one, a straight wall lies
// exactly halfway between two cells whatever the viscosity.
#define WALL_PRODUCT (3.0 / 16)
#define MOST_FORCE 0.01
// Planes start this many words further into a page each, or their nine streams would compete for
// the same sets of the cache.
enum { PAGE_WORDS = 1024, STAGGER = 7 * THRONG_LATTICE_BLOCK };
enum { CHUNK = 1024 }; // Cells that cross the bus together.

static const throng_lattice_def defaults = {.relaxation_time = 0.6, .inflow = 0.05, .threads = 1};

void throng_lattice_def_init_sized(throng_lattice_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

static throng_status check_def(const throng_lattice_def *def, throng_error *err) {
    const throng_limit limits[] = {{"width", def->width, 1, THRONG_MAX_LATTICE_SIDE},
                                   {"height", def->height, 1, THRONG_MAX_LATTICE_SIDE},
                                   {"relaxation_time", def->relaxation_time,
                                    THRONG_MIN_RELAXATION_TIME, THRONG_MAX_RELAXATION_TIME},
                                   {"inflow", def->inflow, 0, THRONG_MAX_LATTICE_SPEED},
                                   {"force.x", def->force.x, -MOST_FORCE, MOST_FORCE},
                                   {"force.y", def->force.y, -MOST_FORCE, MOST_FORCE}};
    return throng_check_limits(limits, sizeof limits / sizeof *limits, err);
}

static uint32_t round_up(uint32_t count, uint32_t unit) { return (count + unit - 1) / unit * unit; }

static throng_lattice_shape shape_for(const throng_lattice_def *def) {
    uint32_t pitch = round_up(def->width, THRONG_LATTICE_BLOCK);
    return (throng_lattice_shape){
        .width = (int32_t)def->width,
        .height = (int32_t)def->height,
        .pitch = (int32_t)pitch,
        .plane = (int32_t)round_up(pitch * def->height, PAGE_WORDS) + STAGGER,
        .even_rate = (float)(1 / def->relaxation_time),
        .odd_rate = (float)(1 / (0.5 + WALL_PRODUCT / (def->relaxation_time - 0.5))),
        .inflow = (float)def->inflow,
        .force_x = (float)def->force.x,
        .force_y = (float)def->force.y};
}

// ---- Walls ----

// The cell in direction d, or -1 beyond an edge that is a wall.
static int32_t neighbour(const throng_lattice *lattice, int32_t x, int32_t y, int d) {
    const throng_lattice_shape *s = &lattice->shape;
    x += throng_lattice_dx(d);
    y += throng_lattice_dy(d);
    if (x < 0 || x == s->width) x = lattice->def.wrap_x ? (x + s->width) % s->width : -1;
    if (y < 0 || y == s->height) y = lattice->def.wrap_y ? (y + s->height) % s->height : -1;
    return x < 0 || y < 0 ? -1 : y * s->pitch + x;
}

static int32_t finish_links(const throng_lattice *lattice, int32_t x, int32_t y) {
    const throng_lattice_shape *s = &lattice->shape;
    int32_t links = lattice->links[y * s->pitch + x];
    if (x >= s->width || links & THRONG_LATTICE_SOLID)
        return THRONG_LATTICE_SOLID | THRONG_LATTICE_WALLED;
    for (int d = 0; d < 8; d++) {
        int32_t next = neighbour(lattice, x, y, d);
        if (next < 0 || lattice->links[next] & (THRONG_LATTICE_SOLID | 1 << (d ^ 1)))
            links |= 1 << d;
    }
    int32_t edges = (x == s->width - 1) | (x == 0) << 1 | (y == s->height - 1) << 2 | (y == 0) << 3;
    return links | edges << THRONG_LATTICE_EDGE_SHIFT;
}

static int32_t block_word(const int32_t *links) {
    static const int32_t over_edge[4] = {0x91, 0x62, 0x54, 0xa8}; // The directions that cross each.
    int32_t some = 0, all = -1;
    for (int i = 0; i < THRONG_LATTICE_BLOCK; i++) {
        some |= links[i];
        all &= links[i];
    }
    for (int edge = 0; edge < 4; edge++)
        if (some >> (THRONG_LATTICE_EDGE_SHIFT + edge) & 1) some |= over_edge[edge];
    return (some & (THRONG_LATTICE_SOLID - 1)) | (all & THRONG_LATTICE_SOLID);
}

throng_status throng_lattice_send_links(throng_lattice *lattice, throng_error *err) {
    const throng_lattice_shape *s = &lattice->shape;
    int32_t *links = lattice->links, *blocks = links + lattice->cells;
    uint32_t block_count = lattice->cells / THRONG_LATTICE_BLOCK;
    for (int32_t y = 0; y < s->height; y++)
        for (int32_t x = 0; x < s->pitch; x++)
            links[y * s->pitch + x] = finish_links(lattice, x, y);
    for (size_t i = 0; i < block_count; i++)
        blocks[i] = block_word(links + i * THRONG_LATTICE_BLOCK);
    RETURN_IF_FAILED(throng_engine_write(lattice->engine, THRONG_LATTICE_LINKS, 0, links,
                                         lattice->cells * sizeof *links, err));
    return throng_engine_write(lattice->engine, THRONG_LATTICE_BLOCKS, 0, blocks,
                               block_count * sizeof *blocks, err);
}

// Each side of an inlet feeds the cell before it through all three links that cross that side, so
// that it gives exactly `inflow`. A slanting link that passes the inlet's end feeds nothing.
static void feed_from(throng_lattice *lattice, const uint8_t *kinds, int32_t x, int32_t y) {
    static const int slants[4][2] = {{4, 7}, {5, 6}, {4, 6}, {5, 7}};
    const throng_lattice_shape *s = &lattice->shape;
    int32_t *links = &lattice->links[y * s->pitch + x];
    for (int d = 0; d < 4; d++) {
        int32_t next = neighbour(lattice, x, y, d);
        if (next < 0 || kinds[next / s->pitch * s->width + next % s->pitch] != THRONG_CELL_INLET)
            continue;
        *links |= 1 << (THRONG_LATTICE_FED_SHIFT + d);
        for (int i = 0; i < 2; i++) {
            next = neighbour(lattice, x, y, slants[d][i]);
            if (next < 0 || lattice->links[next] & THRONG_LATTICE_SOLID)
                *links |= 1 << (THRONG_LATTICE_FED_SHIFT + slants[d][i]);
        }
    }
}

throng_status throng_lattice_set_cells(throng_lattice *lattice, const uint8_t *kinds,
                                       throng_error *err) {
    static const int32_t words[] = {0, THRONG_LATTICE_SOLID, THRONG_LATTICE_SOLID,
                                    THRONG_LATTICE_OUTLET};
    if (!lattice || !kinds)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the lattice or its cells are NULL");
    const throng_lattice_shape *s = &lattice->shape;
    bool has_inlet = false;
    for (int32_t i = 0; i < s->width * s->height; i++) {
        if (kinds[i] > THRONG_CELL_OUTLET)
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "cell (%d, %d) is of kind %d; expected 0 to %d", i % s->width,
                               i / s->width, kinds[i], THRONG_CELL_OUTLET);
        has_inlet |= kinds[i] == THRONG_CELL_INLET;
    }
    for (int32_t y = 0; y < s->height; y++)
        for (int32_t x = 0; x < s->width; x++)
            lattice->links[y * s->pitch + x] = words[kinds[y * s->width + x]];
    for (int32_t y = 0; has_inlet && y < s->height; y++)
        for (int32_t x = 0; x < s->width; x++) feed_from(lattice, kinds, x, y);
    return throng_lattice_send_links(lattice, err);
}

// ---- Making one ----

throng_status throng_lattice_send_shape(throng_lattice *lattice, throng_error *err) {
    return throng_engine_write(lattice->engine, THRONG_LATTICE_SHAPE, 0, &lattice->shape,
                               sizeof lattice->shape, err);
}

static throng_status start(throng_lattice *lattice, throng_error *err) {
    const throng_lattice_def *def = &lattice->def;
    const throng_engine_def engine = {def->device,   def->device_number, def->threads,
                                      def->simd,     def->scheduler,     def->scheduler_context,
                                      def->allocator};
    RETURN_IF_FAILED(throng_engine_open(&engine, &lattice->engine, err));
    size_t cells = lattice->cells, blocks = cells / THRONG_LATTICE_BLOCK;
    lattice->links = throng_allocate(&def->allocator, cells + blocks, sizeof *lattice->links);
    if (!lattice->links) return throng_fail_memory(err);
    const size_t words[THRONG_LATTICE_BUFFERS] = {
        [THRONG_LATTICE_SHAPE] = sizeof lattice->shape / 4,
        [THRONG_LATTICE_RUNAWAYS] = 1,
        [THRONG_LATTICE_POPULATIONS] = 9 * (size_t)lattice->shape.plane,
        [THRONG_LATTICE_LINKS] = cells,
        [THRONG_LATTICE_BLOCKS] = blocks};
    for (uint32_t i = 0, buffer; i < THRONG_LATTICE_BUFFERS; i++)
        RETURN_IF_FAILED(throng_engine_add(lattice->engine, 4 * words[i], &buffer, err));
    RETURN_IF_FAILED(throng_lattice_send_shape(lattice, err));
    return throng_lattice_send_links(lattice, err);
}

throng_status throng_lattice_create(const throng_lattice_def *def, throng_lattice **out,
                                    throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_lattice_def own = defaults;
    RETURN_IF_FAILED(throng_def_read(&own, sizeof own, sizeof own, def, "throng_lattice_def", err));
    RETURN_IF_FAILED(check_def(&own, err));
    throng_lattice *lattice = throng_allocate(&own.allocator, 1, sizeof *lattice);
    if (!lattice) return throng_fail_memory(err);
    lattice->def = own;
    lattice->shape = shape_for(&own);
    lattice->cells = (uint32_t)lattice->shape.pitch * own.height;
    throng_status status = start(lattice, err);
    if (status == THRONG_OK) *out = lattice;
    else throng_lattice_destroy(lattice);
    return status;
}

void throng_lattice_destroy(throng_lattice *lattice) {
    if (!lattice) return;
    throng_allocator allocator = lattice->def.allocator;
    throng_engine_close(lattice->engine);
    throng_release(&allocator, lattice->links);
    throng_release(&allocator, lattice);
}

// ---- Running ----

throng_status throng_lattice_launch(throng_lattice *lattice, throng_mind_entry entry, uint32_t word,
                                    throng_error *err) {
    const throng_mind_words words = {{(uint32_t)lattice->steps, word, 0}};
    return throng_engine_launch(lattice->engine, entry, lattice->cells, words, err);
}

throng_status throng_lattice_check(throng_lattice *lattice, throng_error *err) {
    uint32_t runaways;
    RETURN_IF_FAILED(throng_engine_read(lattice->engine, THRONG_LATTICE_RUNAWAYS, 0, &runaways,
                                        sizeof runaways, err));
    if (!runaways) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_INPUT,
                       "the lattice has blown up by step %.0f; expected a flow that stays under %g "
                       "cells a step, or a relaxation_time above %g and up to %g",
                       (double)lattice->steps, THRONG_MAX_LATTICE_SPEED,
                       lattice->def.relaxation_time, THRONG_MAX_RELAXATION_TIME);
}

throng_status throng_lattice_step(throng_lattice *lattice, uint32_t steps, throng_error *err) {
    enum { STEPS_A_CHECK = 256 };
    if (!lattice) return throng_fail(err, THRONG_BAD_ARGUMENT, "the lattice is NULL");
    do {
        uint32_t part = steps < STEPS_A_CHECK ? steps : STEPS_A_CHECK;
        RETURN_IF_FAILED(throng_lattice_advance(lattice, part, err));
        RETURN_IF_FAILED(throng_lattice_check(lattice, err));
        steps -= part;
    } while (steps);
    return THRONG_OK;
}

// ---- Writing and reading ----

typedef struct fluid_arrays {
    const float *density, *vx, *vy;
} fluid_arrays;

static float entry_or(const float *array, size_t index, float otherwise) {
    return array ? array[index] : otherwise;
}

static throng_status check_fluid(const throng_lattice_shape *s, fluid_arrays in,
                                 throng_error *err) {
    for (int32_t i = 0; i < s->width * s->height; i++) {
        double density = entry_or(in.density, i, 1), x = entry_or(in.vx, i, 0),
               y = entry_or(in.vy, i, 0), speed = sqrt(x * x + y * y);
        if (!(density >= 0.5 && density <= 2 && speed <= (float)THRONG_MAX_LATTICE_SPEED))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "cell (%d, %d) has density %g and speed %g; expected 0.5 to 2, and "
                               "at most %g",
                               i % s->width, i / s->width, density, speed,
                               THRONG_MAX_LATTICE_SPEED);
    }
    return THRONG_OK;
}

static float equilibrium(const throng_lattice_shape *s, fluid_arrays in, uint32_t cell, int d) {
    size_t x = cell % (uint32_t)s->pitch, at = cell / (uint32_t)s->pitch * (size_t)s->width + x;
    if (x >= (size_t)s->width) return 0;
    double vx = entry_or(in.vx, at, 0), vy = entry_or(in.vy, at, 0);
    double along = throng_lattice_dx(d) * vx + throng_lattice_dy(d) * vy;
    double weight = d < 4 ? 1.0 / 9 : d < 8 ? 1.0 / 36 : 4.0 / 9;
    return (float)(weight * ((double)entry_or(in.density, at, 1) - 1 + 3 * along +
                             4.5 * along * along - 1.5 * (vx * vx + vy * vy)));
}

throng_status throng_lattice_write(throng_lattice *lattice, const float *density, const float *vx,
                                   const float *vy, throng_error *err) {
    if (!lattice) return throng_fail(err, THRONG_BAD_ARGUMENT, "the lattice is NULL");
    const throng_lattice_shape *s = &lattice->shape;
    const fluid_arrays in = {density, vx, vy};
    RETURN_IF_FAILED(check_fluid(s, in, err));
    for (int d = 0; d < 9; d++)
        for (uint32_t first = 0; first < lattice->cells; first += CHUNK) {
            float chunk[CHUNK];
            uint32_t count = lattice->cells - first < CHUNK ? lattice->cells - first : CHUNK;
            for (uint32_t i = 0; i < count; i++) chunk[i] = equilibrium(s, in, first + i, d);
            RETURN_IF_FAILED(throng_engine_write(lattice->engine, THRONG_LATTICE_POPULATIONS,
                                                 ((size_t)d * s->plane + first) * sizeof *chunk,
                                                 chunk, count * sizeof *chunk, err));
        }
    lattice->steps = 0; // Before an even step, each population is in its own place.
    const uint32_t none = 0;
    return throng_engine_write(lattice->engine, THRONG_LATTICE_RUNAWAYS, 0, &none, sizeof none,
                               err);
}

throng_status throng_lattice_read(throng_lattice *lattice, float *density, float *vx, float *vy,
                                  throng_error *err) {
    if (!lattice) return throng_fail(err, THRONG_BAD_ARGUMENT, "the lattice is NULL");
    const throng_lattice_shape *s = &lattice->shape;
    size_t plane = (size_t)s->plane * sizeof(float), width = (size_t)s->width;
    if (!lattice->has_moments)
        RETURN_IF_FAILED(
            throng_engine_resize(lattice->engine, THRONG_LATTICE_MOMENTS, 3 * plane, err));
    lattice->has_moments = true;
    RETURN_IF_FAILED(throng_lattice_launch(lattice, THRONG_MIND_lattice_read, 0, err));
    RETURN_IF_FAILED(throng_lattice_check(lattice, err));
    float *const outputs[] = {density, vx, vy};
    // Rows with no padding between them come in one piece.
    size_t pieces = s->pitch == s->width ? 1 : (size_t)s->height,
           piece = width * s->height / pieces;
    for (size_t i = 0; i < 3; i++)
        for (size_t y = 0; outputs[i] && y < pieces; y++)
            RETURN_IF_FAILED(throng_engine_read(
                lattice->engine, THRONG_LATTICE_MOMENTS, i * plane + y * s->pitch * sizeof(float),
                outputs[i] + y * width, piece * sizeof(float), err));
    for (size_t i = 0; density && i < width * s->height; i++) density[i] += 1;
    return THRONG_OK;
}
