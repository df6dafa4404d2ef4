// The parts that buildings are made of. A wall lies in its pen's plane y = 0, and faces -y.
#ifndef THRONG_RENDER_FACADE_H
#define THRONG_RENDER_FACADE_H

#include "render/geometry.h"

#define THRONG_REVEAL 0.22F // How far behind the wall its glass and doors are.
#define THRONG_IRON 0x2b3033
#define THRONG_GOLD 0xe8c060

typedef struct throng_rect {
    float x0, x1, z0, z1;
} throng_rect;

// How one building's windows are dressed.
typedef struct throng_dressing {
    uint32_t trim;
    uint32_t shutters; // 0 for none.
    float flowers;     // The share of windows with a box of them.
    bool hoods;        // Whether there is a moulding over each.
} throng_dressing;

// Fills `cell` with wall, all but `hole`, whose top is a semicircle if it is `arched`.
void throng_add_opening(throng_pen wall, throng_rect cell, throng_rect hole, bool arched,
                        float depth);
// Glass at depth y, with a frame and bars in the pen's colour.
void throng_add_glazing(throng_pen frame, throng_rect hole, float y, int columns, int rows,
                        uint64_t *dice);
// A whole cell of an upper storey.
void throng_add_window(throng_pen wall, throng_rect cell, throng_rect hole,
                       const throng_dressing *dressing, uint64_t *dice);
// A window laid on a wall with no hole cut for it: for gables, dormers and backs.
void throng_add_flat_window(throng_pen trim, throng_rect hole, uint64_t *dice);
// With a cell's door in it.
void throng_add_doorway(throng_pen wall, throng_rect cell, float width, uint32_t trim,
                        uint64_t *dice);
void throng_add_shop(throng_pen wall, throng_rect cell, uint64_t *dice);
void throng_add_railing(throng_pen pen, float x0, float x1, float y, float z);
// Striped cloth from the line y0, z0 to the line y1, z1, with a fringe hanging from that.
void throng_add_awning(throng_pen cloth, uint32_t stripe, throng_rect span, float y0, float y1);

// Capitals and spaces, centred on the pen, as thick strokes.
void throng_add_lettering(throng_pen pen, const char *text, float height);

// A roof over the box from -half_width to half_width and 0 to depth, at the pen's height. Its sides
// lean in by the given distances; one that does not lean is a gable, and made of `wall`.
typedef struct throng_roof {
    float half_width, depth, rise;
    float lean_left, lean_right, lean_front;
} throng_roof;

void throng_add_roof(throng_pen tiles, throng_pen wall, throng_roof roof);
void throng_add_dormer(throng_pen tiles, uint32_t trim, uint64_t *dice);
// A stepped moulding along a wall, whose top is at z, with the shade that it casts.
void throng_add_cornice(throng_pen trim, float x0, float x1, float z, float reach);

// Pairs of digits, each a point on a grid 4 wide and 6 high; a space lifts the brush. It has
// capitals, digits and the full stop.
const char *throng_letter_strokes(char letter);

#endif
