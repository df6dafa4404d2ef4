#include "formats/ink.h"

#include <math.h>
#include <string.h>

#include "base/try.h"

#define FAR 0x3fffU // Cells. Twice its square fits a mark.

static bool is_of(const throng_ink *ink, uint32_t cell, uint32_t kinds) {
    return kinds >> ink->cells[cell] & 1;
}

static uint32_t beside(const throng_ink *ink, uint32_t cell, int side) {
    uint32_t step = side < 2 ? 1 : ink->columns;
    return side % 2 ? cell + step : cell - step;
}

void throng_ink_clear_marks(throng_ink *ink) {
    memset(ink->marks, 0, ink->size * sizeof *ink->marks);
}

throng_blot throng_ink_flood(throng_ink *ink, uint32_t seed, uint32_t kinds, uint32_t mark) {
    throng_blot blot = {.count = 1, .x0 = UINT32_MAX, .y0 = UINT32_MAX};
    ink->queue[0] = seed;
    ink->marks[seed] = mark;
    for (uint32_t done = 0; done < blot.count && ink->columns; done++) {
        uint32_t cell = ink->queue[done], x = cell % ink->columns, y = cell / ink->columns;
        if (x < blot.x0) blot.x0 = x;
        if (y < blot.y0) blot.y0 = y;
        if (x >= blot.x1) blot.x1 = x + 1;
        if (y >= blot.y1) blot.y1 = y + 1;
        blot.kinds |= INK_BIT(ink->cells[cell]);
        for (int side = 0; side < 4; side++) {
            uint32_t next = beside(ink, cell, side);
            if (!is_of(ink, next, kinds)) {
                blot.perimeter++;
                blot.touches |= INK_BIT(ink->cells[next]);
            } else if (!ink->marks[next]) {
                ink->marks[next] = mark;
                ink->queue[blot.count++] = next;
            }
        }
    }
    return blot;
}

void throng_ink_paint(throng_ink *ink, throng_blot blot, uint8_t kind) {
    for (uint32_t i = 0; i < blot.count; i++) ink->cells[ink->queue[i]] = kind;
}

throng_point throng_ink_point(const throng_ink *ink, uint32_t cell) {
    uint32_t row = cell / ink->columns;
    return (throng_point){ink->corner.x + (cell % ink->columns + 0.5) * ink->side,
                          ink->corner.y + (row + 0.5) * ink->side};
}

// ---- Distances, after Meijster, Roerdink and Hesselink: down the columns, then along rows ----

static void measure_row(uint32_t *row, int64_t count, uint32_t *room) {
    uint32_t *heights = room, *owners = room + count, *starts = room + 2 * count;
    memcpy(heights, row, (size_t)count * sizeof *row);
#define REACH(x, i) (((int64_t)(x) - (i)) * ((int64_t)(x) - (i)) + (int64_t)heights[i] * heights[i])
    int64_t top = -1;
    for (int64_t u = 0; u < count; u++) {
        while (top >= 0 && REACH(starts[top], owners[top]) > REACH(starts[top], u)) top--;
        int64_t start =
            top < 0 ? 0 : 1 + (REACH(0, u) - REACH(0, owners[top])) / (2 * (u - owners[top]));
        if (start >= count) continue;
        owners[++top] = (uint32_t)u;
        starts[top] = (uint32_t)start;
    }
    for (int64_t u = count - 1; u >= 0 && top >= 0; u--) {
        row[u] = (uint32_t)REACH(u, owners[top]);
        if (u == starts[top]) top--;
    }
#undef REACH
}

void throng_ink_measure(throng_ink *ink, uint32_t kinds) {
    uint32_t *marks = ink->marks, columns = ink->columns;
    for (uint32_t i = 0; i < ink->size; i++) {
        uint32_t below = i < columns ? FAR : marks[i - columns];
        marks[i] = is_of(ink, i, kinds) ? 0 : below + (below < FAR);
    }
    for (uint32_t i = ink->size - columns; i-- > 0;)
        if (marks[i + columns] < marks[i]) marks[i] = marks[i + columns] + 1;
    for (size_t row = 0; row < ink->rows; row++)
        measure_row(marks + row * columns, columns, ink->queue);
}

// The mark beyond which a disc of this width fits.
static uint32_t room_for(const throng_ink *ink, double width) {
    double radius = fmin(width / ink->side / 2 + 0.5, FAR - 1);
    return (uint32_t)(radius * radius);
}

// ---- What is not wall ----

throng_status throng_ink_erase_lines(throng_ink *ink, double thinnest) {
    enum { CORE = INK_OUTSIDE }; // Which is not yet in use.
    if (thinnest <= ink->side) return THRONG_OK;
    throng_ink_measure(ink, ~INK_BIT(INK_WALL));
    uint32_t room = room_for(ink, thinnest - ink->side), erased = 0;
    for (uint32_t i = 0; i < ink->size; i++)
        if (ink->marks[i] > room) ink->cells[i] = CORE;
    throng_ink_measure(ink, INK_BIT(CORE));
    for (uint32_t i = 0; i < ink->size; i++) {
        // Twice, so that square corners stay.
        bool stays = ink->marks[i] <= 2 * room;
        erased += ink->cells[i] == INK_WALL && !stays;
        if (ink->cells[i] == INK_WALL || ink->cells[i] == CORE)
            ink->cells[i] = stays ? INK_WALL : INK_PAPER;
    }
    if (!erased) return THRONG_OK;
    return throng_floor_plan_note(ink->plan, (throng_note){THRONG_NOTE_IGNORED, .line = 0},
                                  ink->err, "lines thinner than %g m, which cover %.1f m²",
                                  thinnest, erased * ink->side * ink->side);
}

// A column is solid, and a free wall is long and plain. Letters are neither, even when they touch.
static bool is_lettering(const throng_ink *ink, throng_blot blot, double height) {
    double width = (blot.x1 - blot.x0) * ink->side, depth = (blot.y1 - blot.y0) * ink->side;
    double longer = fmax(width, depth), shorter = fmin(width, depth);
    double stroke = 2 * blot.count * ink->side / blot.perimeter;
    if (stroke >= 0.07 && stroke >= 0.22 * longer) return false;
    if (longer <= height) return stroke < 0.2 * height;
    return shorter <= height && longer <= 8 * height && stroke < 0.2 * height &&
           blot.perimeter * ink->side > 3.2 * (longer + shorter);
}

// Lines drawn one cell thick go from corner to corner, and a flood must follow them.
static void join_diagonals(throng_ink *ink) {
    uint8_t *c = ink->cells;
    for (uint32_t i = ink->columns; i < ink->size - ink->columns; i++)
        for (int side = 0; side < 2 && c[i] == INK_WALL; side++) {
            uint32_t next = beside(ink, i, side), above = i + ink->columns;
            if (c[next + ink->columns] == INK_WALL && c[next] != INK_WALL && c[above] != INK_WALL)
                c[above] = INK_WALL;
        }
}

// What was written on a coloured area takes its colour.
static uint8_t ground_under(throng_blot blot) {
    if (blot.touches & INK_BIT(INK_EXIT)) return INK_EXIT;
    return blot.touches & INK_BIT(INK_START) ? INK_START : INK_PAPER;
}

throng_status throng_ink_erase_lettering(throng_ink *ink, double height) {
    join_diagonals(ink);
    throng_ink_clear_marks(ink);
    uint32_t erased = 0;
    throng_note note = {THRONG_NOTE_REPAIR, .has_place = true};
    for (uint32_t i = 0; i < ink->size && height > 0; i++) {
        if (ink->cells[i] != INK_WALL || ink->marks[i]) continue;
        throng_blot blot = throng_ink_flood(ink, i, INK_BIT(INK_WALL), 1);
        if (!is_lettering(ink, blot, height)) continue;
        throng_ink_paint(ink, blot, ground_under(blot));
        if (!erased++) note.at = throng_ink_point(ink, i);
        double x0 = ink->corner.x + blot.x0 * ink->side, x1 = ink->corner.x + blot.x1 * ink->side;
        double y0 = ink->corner.y + blot.y0 * ink->side, y1 = ink->corner.y + blot.y1 * ink->side;
        throng_point box[] = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}, {x0, y0}};
        RETURN_IF_FAILED(throng_floor_plan_sketch(ink->plan, 0, box, 5, ink->err));
    }
    if (!erased) return THRONG_OK;
    return throng_floor_plan_note(ink->plan, note, ink->err,
                                  "removed %u specks and letters, the first at (%.2f, %.2f); "
                                  "place.image.lettering: 0 keeps them",
                                  erased, note.at.x, note.at.y);
}

// ---- Gaps ----

#define SPACE (1U << 31) // In the mark of a cell where the disc fits, with the number of its space.

// The spaces grow until they meet. A cell that they grow into is marked with where that began.
static void grow_spaces(throng_ink *ink, uint32_t room) {
    enum { CORE = 8 }; // Added to a kind.
    throng_ink_measure(ink, INK_BIT(INK_WALL));
    for (uint32_t i = 0; i < ink->size; i++)
        if (is_of(ink, i, INK_FLOOR) && ink->marks[i] > room) ink->cells[i] += CORE;
    throng_ink_clear_marks(ink);
    uint32_t spaces = 0, queued = 0;
    for (uint32_t i = 0; i < ink->size; i++)
        if (ink->cells[i] >= CORE && !ink->marks[i])
            throng_ink_flood(ink, i, INK_FLOOR << CORE, SPACE | spaces++);
    for (uint32_t i = 0; i < ink->size; i++) {
        ink->cells[i] %= CORE;
        if (ink->marks[i]) ink->queue[queued++] = i;
    }
    for (uint32_t done = 0; done < queued; done++)
        for (int side = 0; side < 4; side++) {
            uint32_t cell = ink->queue[done], next = beside(ink, cell, side);
            if (ink->marks[next] || !is_of(ink, next, INK_FLOOR)) continue;
            ink->marks[next] = ink->marks[cell] & SPACE ? cell : ink->marks[cell];
            ink->queue[queued++] = next;
        }
}

// Whether two neighbours were reached from different spaces, or from one by opposite ways.
static bool are_across_a_gap(const throng_ink *ink, uint32_t a, uint32_t b) {
    if (!ink->marks[b] || ink->marks[a] & ink->marks[b] & SPACE) return false;
    uint32_t from[] = {ink->marks[a] & SPACE ? a : ink->marks[a],
                       ink->marks[b] & SPACE ? b : ink->marks[b]};
    if (ink->marks[from[0]] != ink->marks[from[1]]) return true;
    int64_t x[2], y[2], columns = ink->columns;
    for (int i = 0; i < 2; i++) {
        x[i] = 2 * (from[i] % columns) - a % columns - b % columns;
        y[i] = 2 * (from[i] / columns) - a / columns - b / columns;
    }
    double dot = (double)(x[0] * x[1] + y[0] * y[1]);
    return dot < 0 && 4 * dot * dot >
                          (double)(x[0] * x[0] + y[0] * y[0]) * (double)(x[1] * x[1] + y[1] * y[1]);
}

throng_status throng_ink_close_gaps(throng_ink *ink, double widest) {
    enum { PATCH = INK_OUTSIDE }; // Which is not yet in use.
    if (widest <= 0) return THRONG_OK;
    grow_spaces(ink, room_for(ink, widest));
    for (uint32_t i = 0; i < ink->size; i++) {
        if (!is_of(ink, i, INK_FLOOR)) continue;
        if (!ink->marks[i]) ink->cells[i] = INK_WALL; // The hollow of a wall.
        for (int side = 0; side < 4 && ink->marks[i]; side++)
            if (are_across_a_gap(ink, i, beside(ink, i, side))) ink->cells[i] = PATCH;
    }
    throng_ink_clear_marks(ink);
    for (uint32_t i = 0; i < ink->size; i++) {
        if (ink->cells[i] != PATCH) continue;
        throng_blot blot = throng_ink_flood(ink, i, INK_BIT(PATCH), 1);
        throng_ink_paint(ink, blot, INK_WALL);
        throng_note note = {THRONG_NOTE_REPAIR, .has_place = true,
                            .at = throng_ink_point(ink, ink->queue[blot.count / 2])};
        RETURN_IF_FAILED(throng_floor_plan_note(ink->plan, note, ink->err,
                                                "closed a gap of under %g m at (%.2f, %.2f)",
                                                widest, note.at.x, note.at.y));
    }
    return THRONG_OK;
}

// ---- The outside: wherever a disc that no door admits can roll to from the margin ----

void throng_ink_find_outside(throng_ink *ink, double widest_door) {
    enum { CORE = 8 };
    uint32_t room = room_for(ink, widest_door);
    throng_ink_measure(ink, INK_BIT(INK_WALL) | INK_BIT(INK_EXIT) | INK_BIT(INK_START));
    for (uint32_t i = 0; i < ink->size; i++)
        if (ink->cells[i] == INK_PAPER && ink->marks[i] > room) ink->cells[i] = CORE;
    throng_ink_clear_marks(ink);
    throng_ink_paint(ink, throng_ink_flood(ink, ink->columns + 1, INK_BIT(CORE), 1), INK_OUTSIDE);
    throng_ink_measure(ink, INK_BIT(INK_OUTSIDE));
    for (uint32_t i = 0; i < ink->size; i++)
        if (ink->cells[i] == INK_PAPER || ink->cells[i] == CORE)
            ink->cells[i] = ink->marks[i] <= room ? INK_OUTSIDE : INK_PAPER;
}
