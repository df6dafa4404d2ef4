// A cost function over two of its dimensions, painted as a map in relief or as a surface in a box.
#ifndef THRONG_APP_SWARM_LANDSCAPE_H
#define THRONG_APP_SWARM_LANDSCAPE_H

#include "view_paint.h"

enum { LANDSCAPE_CELLS = 384, LANDSCAPE_SIDE = LANDSCAPE_CELLS + 1 };

typedef struct landscape {
    throng_box bounds;
    uint32_t axes[2]; // Which dimensions these are.
    // LANDSCAPE_SIDE squared, row by row from the lowest y. They are costs until landscape_level
    // makes them heights from 0 to 1.
    double *heights;
    double low, high; // Costs.
    double knee; // Above it, height goes with the logarithm of cost. INFINITY if it never does.
} landscape;

// False if there is no memory.
bool landscape_level(landscape *land);
double landscape_height_of(const landscape *land, double cost);
double landscape_cost_of(const landscape *land, double height);
view_colour landscape_colour(double height);

// Where a landscape lies in a square picture.
typedef struct landscape_view {
    const landscape *land;
    bool is_surface;
    uint32_t side;   // Pixels.
    uint8_t *pixels; // Red, green, blue and cover, the first three times the last.
    float *depths;   // For a surface: how far away what each pixel shows is.
} landscape_view;

// Set the first three fields. False if there is no memory; release it either way.
bool landscape_view_paint(landscape_view *view);
void landscape_view_release(landscape_view *view);
// Lays it over `image`, which must have room for it.
void landscape_view_lay(const landscape_view *view, view_image *image, uint32_t left, uint32_t top);

// In pixels. `u`, `v` and `height` are from 0 to 1.
throng_point landscape_project(const landscape_view *view, double u, double v, double height);
// The same for the ground at a point of the function, and whether a hill hides it.
throng_point landscape_place(const landscape_view *view, throng_point point, bool *is_hidden);

#endif
