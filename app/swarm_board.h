// The parts of a picture of swarms that never move: landscapes, axes, colour bars and charts.
#ifndef THRONG_APP_SWARM_BOARD_H
#define THRONG_APP_SWARM_BOARD_H

#include "swarm_landscape.h"
#include "swarm_results.h"

enum { BOARD_MOST_STAGES = 8, BOARD_MOST_PANELS = 64 };

typedef struct board_def {
    const lab_results *results;
    const landscape *lands;   // One for each function.
    const double *attractors; // As in a swarm's def.
    uint32_t attractor_count;
    bool is_surface, has_charts;
    // With several stages, each entry has a row of so many panels. With one, each function has a
    // row of its algorithms.
    uint32_t stages;
    uint32_t width, height; // Pixels, or 0 for what suits the panels.
} board_def;

typedef struct board_panel {
    const lab_entry *entry;
    const landscape_view *view;
    uint32_t function, stage;
    uint32_t left, top; // Pixels.
} board_panel;

typedef struct board {
    view_image image;
    double scale; // Pixels to a point.
    landscape_view views[LAB_MOST_FUNCTIONS];
    board_panel panels[BOARD_MOST_PANELS];
    uint32_t panel_count, chart_count;
    throng_box charts[2]; // Pixels.
} board;

// Whether the panels fit. It needs only the counts of the results.
throng_status board_check(const board_def *def, throng_error *err);
// `out` starts zeroed. Release it even if this fails.
throng_status board_paint(const board_def *def, board *out, throng_error *err);
void board_release(board *b);

#endif
