// What the themes' scenery is made of. A `seed` picks one of many alike.
#ifndef THRONG_APP_PLAY_NATURE_H
#define THRONG_APP_PLAY_NATURE_H

#include "play_theme.h"

typedef struct play_shades {
    view_colour dark, light;
} play_shades;

// Across the whole view. It reaches the view's edge if `y0` or `y1` lies beyond it.
void paint_band(const play_pen *pen, throng_box view, view_colour top, double y0,
                view_colour bottom, double y1);
void paint_cloud(const play_pen *pen, int seed, play_shades shades);

typedef struct play_hills {
    int seed;
    double y, height;
    view_colour top, foot;
} play_hills;
double hill_top(const play_hills *hills, double x);
void paint_hills(const play_pen *pen, throng_box view, const play_hills *hills);

// These stand on the pen's origin. A pine is 100 high, and a tree 400.
void paint_pine(const play_pen *pen, int seed, play_shades shades);
void paint_tree(const play_pen *pen, int seed, play_shades bark, play_shades leaves);
// A mass of leaves, 200 wide, round the pen's origin and lit from the upper right.
void paint_foliage(const play_pen *pen, int seed, int clumps, play_shades leaves);
void paint_tuft(const play_pen *pen, int seed, double height, play_shades shades);
void paint_spire(const play_pen *pen, int seed, view_colour stem, play_shades bloom);
void paint_stone(const play_pen *pen, int seed, play_shades shades);

// Grass from the horizon to the bottom of the view, larger as it comes nearer.
void paint_sward(const play_pen *pen, throng_box view, play_shades far, play_shades near);
// Long blades in the bottom corners, out of focus.
void paint_near_grass(const play_pen *pen, throng_box view, play_shades shades);
// The `item`th of some places beside the board, further ones first, or false if it is on the board.
bool verge_place(const play_pen *pen, throng_box view, int item, int count, play_pen *out);

// A square of the board's plane, `half` tiles each way from its middle.
void paint_patch(const play_pen *pen, play_ink ink, double x, double y, double half, double corner);
// The board as a lawn that is mown in squares.
void paint_lawn(const play_pen *pen, view_colour bed, play_shades even, play_shades odd);

typedef struct play_flower {
    int petals;
    bool pointed;
    double heart; // Its radius, where the flower's is 31.
    play_shades petal, seeds, leaf;
    view_colour rim, shadow;
} play_flower;
void paint_flower(const play_pen *pen, const play_flower *kind, const play_sprite *sprite);

#endif
