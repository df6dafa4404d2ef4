// A trained head detector, and its file.
#ifndef THRONG_VISION_MODEL_H
#define THRONG_VISION_MODEL_H

#include "formats/output.h"
#include "vision/patterns.h"

#define THRONG_HEAD_PIXELS 12 // A head's size at the scale that finds it.

// A window has two resolutions, in cells about the middle of the head: fine ones for the head and
// shoulders, then ones twice the size for the body. A last cell says which edges of the picture cut
// it, so that a body that is out of sight is not taken for one that is not there.
enum {
    THRONG_WINDOW_COLUMNS = 6,
    THRONG_FINE_ABOVE = 3,
    THRONG_FINE_ROWS = 7,
    THRONG_COARSE_ABOVE = 2,
    THRONG_COARSE_ROWS = 11,
    THRONG_FINE_CELLS = THRONG_WINDOW_COLUMNS * THRONG_FINE_ROWS,
    THRONG_ROWS_BELOW = 2 * (THRONG_COARSE_ROWS - THRONG_COARSE_ABOVE), // Fine ones.
    THRONG_EDGE_CELL = THRONG_FINE_CELLS + THRONG_WINDOW_COLUMNS * THRONG_COARSE_ROWS,
    THRONG_WINDOW_CELLS = THRONG_EDGE_CELL + 1,
    THRONG_FEATURES = THRONG_WINDOW_CELLS * THRONG_CELL_BINS,
    THRONG_CRITIC_UNITS = 12,
};
#define THRONG_EDGE_MARK 0.5F

// The edge cell begins with a bin for each row that may be below the picture.
static inline void throng_mark_lower_edge(throng_cell_bins *edges, int rows_inside) {
    for (int i = rows_inside; i < THRONG_ROWS_BELOW; i++) edges->bins[i] = THRONG_EDGE_MARK;
}

typedef struct throng_weights {
    float bias;
    throng_cell_bins cells[THRONG_WINDOW_CELLS];
} throng_weights;

typedef struct throng_critic {
    float bias;
    throng_weights units[THRONG_CRITIC_UNITS];
} throng_critic;

typedef struct throng_judge {
    bool trained, has_critic;
    throng_weights svm;
    throng_critic critic;
} throng_judge;

// Frames are judged by their foreground if they have a background, and otherwise as they are.
typedef enum throng_view_kind {
    THRONG_WHOLE_VIEW,
    THRONG_FOREGROUND_VIEW,
    THRONG_VIEW_KINDS
} throng_view_kind;

typedef struct throng_head_model {
    throng_judge views[THRONG_VIEW_KINDS]; // The first is always trained.
} throng_head_model;

// With no path, it is the built-in one.
throng_status throng_head_model_load(const char *path, throng_head_model *out, throng_error *err);
throng_status throng_head_model_write(const throng_head_model *model, throng_output *output,
                                      throng_error *err);

// Made by the build from heads.model.
typedef struct throng_model_text {
    const char *name, *text;
} throng_model_text;
extern const throng_model_text throng_model_texts[];

#endif
