// A floor-plan image as cells, and the steps that make rooms of it.
#ifndef THRONG_FORMATS_INK_H
#define THRONG_FORMATS_INK_H

#include "formats/plan.h"

enum { INK_PAPER, INK_WALL, INK_EXIT, INK_START, INK_OUTSIDE, INK_EDGE };
#define INK_BIT(kind) (1U << (kind))
#define INK_FLOOR (INK_BIT(INK_PAPER) | INK_BIT(INK_EXIT) | INK_BIT(INK_START))

// Rows go from the lowest y. There is a margin of paper round the picture, and round that one cell
// of INK_EDGE, so that no step needs to look out for the end of the grid.
typedef struct throng_ink {
    uint8_t *cells;
    uint32_t *marks, *queue; // Room for each step to work in, with one for each cell.
    uint32_t columns, rows, size;
    throng_point corner;
    double side;
    throng_floor_plan *plan;
    throng_error *err;
} throng_ink;

// Cells that are joined side to side, which are the first `count` of the queue.
typedef struct throng_blot {
    uint32_t count, perimeter;
    uint32_t x0, y0, x1, y1; // The last two are just beyond it.
    uint32_t kinds, touches; // The INK_BIT of each kind in it, and of each beside it.
} throng_blot;

void throng_ink_clear_marks(throng_ink *ink);
// Spreads over unmarked cells of these kinds, and gives them `mark`.
throng_blot throng_ink_flood(throng_ink *ink, uint32_t seed, uint32_t kinds, uint32_t mark);
void throng_ink_paint(throng_ink *ink, throng_blot blot, uint8_t kind);
throng_point throng_ink_point(const throng_ink *ink, uint32_t cell);
// Marks each cell with the square of its distance, in cells, from the nearest of these kinds.
void throng_ink_measure(throng_ink *ink, uint32_t kinds);

// The steps, in order. Lengths are in metres, and each notes what it changed.
throng_status throng_ink_erase_lines(throng_ink *ink, double thinnest);
throng_status throng_ink_erase_lettering(throng_ink *ink, double height);
throng_status throng_ink_close_gaps(throng_ink *ink, double widest);
void throng_ink_find_outside(throng_ink *ink, double widest_door);
// Once the ground and the marks are in the plan. It spoils the cells.
throng_status throng_ink_open_doors(throng_ink *ink);

#endif
