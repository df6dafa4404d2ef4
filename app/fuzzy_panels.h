// The panels of throng fuzzy plot. Each takes a cell of the figure, from its top left corner.
#ifndef THRONG_APP_FUZZY_PANELS_H
#define THRONG_APP_FUZZY_PANELS_H

#include "figure.h"
#include "fuzzy.h"

enum { PANEL_WIDTH = 340, CHART_HEIGHT = 170 };
#define INK 0x22262effU
#define FAINT_INK 0x6b7280ffU
#define RULING 0xe1e4e9ffU
#define TITLE ((view_type){11, true, INK})
#define LABEL ((view_type){9, false, INK})
#define NOTE ((view_type){8.5, false, FAINT_INK})

typedef struct fuzzy_panel {
    figure *figure;
    throng_point corner;
    double width; // A surface is square, and may be larger than a chart.
    const throng_fuzzy *system;
    fuzzy_case *c; // Where the inputs are held that do not vary.
    uint32_t variable;
    uint32_t across[2]; // The inputs that do. A curve has only the first.
} fuzzy_panel;

// Round numbers along a range.
typedef struct ticks {
    double values[12];
    fuzzy_numeral labels[12];
    uint32_t count;
} ticks;
ticks ticks_of(const throng_fuzzy_variable *variable);

// Writes the panel's title, and beside it a note that is cut to fit.
void panel_write_title(const fuzzy_panel *p, const char *note);
// The same, with a note of the inputs that are held.
void panel_write_held(const fuzzy_panel *p);
// The output where the varying inputs are these shares along their ranges, as a share of its own
// range. NaN where no rule fires.
throng_status panel_sample(const fuzzy_panel *p, double u, double v, double *out,
                           throng_error *err);

// A variable's sets. With `marked`, the case's value too, and for an output what its rules
// conclude.
void panel_draw_sets(const fuzzy_panel *p, bool marked);
// An output against one input, and against two.
throng_status panel_draw_curve(const fuzzy_panel *p, throng_error *err);
throng_status panel_draw_surface(const fuzzy_panel *p, throng_error *err);

#endif
