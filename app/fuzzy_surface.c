// The control surface: an output over two inputs, as a landscape in a box. It has holes where no
// rule fires.
#include <math.h>

#include "base/try.h"
#include "fuzzy_panels.h"

enum { CELLS = 60, RULED_EVERY = 3 };

typedef struct surface {
    const fuzzy_panel *panel;
    double heights[CELLS + 1][CELLS + 1];
    bool flips[2]; // An input runs towards the viewer, so that high ground hides nothing.
} surface;

// From the box's near corner, `u` runs away to the right, `v` away to the left and `w` up.
static throng_point project(const surface *s, double u, double v, double w) {
    throng_point corner = s->panel->corner;
    double zoom = (s->panel->width - 68) / 266;
    return (throng_point){corner.x + 44 + zoom * (116 + 150 * u - 116 * v),
                          corner.y + s->panel->width - 36 - zoom * (52 * u + 68 * v + 142 * w)};
}

// From deep violet through teal to yellow. It lightens all the way, so it prints in grey too.
static view_colour colour_of(double height, double light) {
    static const double stops[][3] = {
        {70, 35, 115}, {55, 95, 150}, {35, 150, 145}, {105, 200, 105}, {248, 228, 70}};
    double along = fmin(height * 4, 3.9999);
    view_colour colour = 0;
    for (int i = 0, stop = (int)along; i < 3; i++) {
        double value = stops[stop][i] + (stops[stop + 1][i] - stops[stop][i]) * (along - stop);
        colour = colour << 8 | (view_colour)fmin(value * light, 255);
    }
    return colour << 8 | 255;
}

static void draw_input_axis(const surface *s, int axis) {
    const fuzzy_panel *p = s->panel;
    const throng_fuzzy_variable *v = &p->system->variables[p->across[axis]];
    double side = axis ? -1 : 1;
    ticks t = ticks_of(v);
    for (uint32_t i = 0; i < t.count; i++) {
        double share = (t.values[i] - v->low) / (v->high - v->low);
        if (s->flips[axis]) share = 1 - share;
        throng_point foot = axis ? project(s, 0, share, 0) : project(s, share, 0, 0);
        throng_point back = axis ? project(s, 1, share, 0) : project(s, share, 1, 0);
        throng_point top = axis ? project(s, 1, share, 1) : project(s, share, 1, 1);
        figure_stroke(p->figure, (throng_point[]){foot, back, top}, 3, 0.6, RULING);
        figure_line(p->figure, foot, (throng_point){foot.x + 3.5 * side, foot.y + 2}, 0.7,
                    FAINT_INK);
        figure_write(p->figure, (throng_point){foot.x + 4 * side, foot.y + 12}, axis, NOTE,
                     t.labels[i].text);
    }
    figure_line(p->figure, project(s, 0, 0, 0), project(s, !axis, axis, 0), 0.7, FAINT_INK);
    throng_point middle = project(s, axis ? 0 : 0.5, axis ? 0.5 : 0, 0);
    throng_excerpt name = fuzzy_name_of(v->name);
    // A long name moves outwards and down, clear of the numbers.
    double half = figure_width_of(LABEL, name.text) / 2, out = fmax(26, half - 10);
    throng_point at = {fmax(middle.x + out * side, p->corner.x + 4 + half),
                       middle.y + (axis ? 42 : 37) + (half > 36 ? 8 : 0)};
    figure_write(p->figure, at, 0.5, LABEL, name.text);
}

static void draw_box(const surface *s) {
    const fuzzy_panel *p = s->panel;
    const throng_fuzzy_variable *v = &p->system->variables[p->variable];
    const throng_point outline[] = {project(s, 0, 0, 0), project(s, 1, 0, 0), project(s, 1, 0, 1),
                                    project(s, 1, 1, 1), project(s, 0, 1, 1), project(s, 0, 1, 0)};
    figure_fill(p->figure, outline, 6, 0xf8f9fbff);
    ticks t = ticks_of(v);
    for (uint32_t i = 0; i < t.count; i++) {
        double w = (t.values[i] - v->low) / (v->high - v->low);
        throng_point left = project(s, 0, 1, w);
        figure_stroke(p->figure, (throng_point[]){left, project(s, 1, 1, w), project(s, 1, 0, w)},
                      3, 0.6, RULING);
        figure_line(p->figure, left, (throng_point){left.x - 3.5, left.y}, 0.7, FAINT_INK);
        figure_write(p->figure, (throng_point){left.x - 6, left.y + 1}, 1, NOTE, t.labels[i].text);
    }
    draw_input_axis(s, 0);
    draw_input_axis(s, 1);
    figure_line(p->figure, project(s, 0, 1, 0), project(s, 0, 1, 1), 0.7, FAINT_INK);
}

static double height_at(const surface *s, int i, int j) {
    return s->heights[s->flips[0] ? CELLS - i : i][s->flips[1] ? CELLS - j : j];
}

static void draw_cell(const surface *s, int i, int j) {
    static const int steps[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    throng_point corners[4];
    double h[4];
    for (int k = 0; k < 4; k++) {
        h[k] = height_at(s, i + steps[k][0], j + steps[k][1]);
        if (isnan(h[k])) return;
        corners[k] =
            project(s, (double)(i + steps[k][0]) / CELLS, (double)(j + steps[k][1]) / CELLS, h[k]);
    }
    double du = (h[1] + h[2] - h[0] - h[3]) * CELLS / 2,
           dv = (h[2] + h[3] - h[0] - h[1]) * CELLS / 2;
    double light = 0.8 + 0.22 * (1 + 0.7 * du - 0.2 * dv) / sqrt(1 + du * du + dv * dv);
    double mean = (h[0] + h[1] + h[2] + h[3]) / 4;
    figure *f = s->panel->figure;
    figure_fill(f, corners, 4, colour_of(mean, light));
    // A cell rules its far edges, since the nearer cells are drawn over its near ones.
    view_colour ruling = colour_of(mean, 0.7 * light);
    if ((i + 1) % RULED_EVERY == 0) figure_line(f, corners[1], corners[2], 0.4, ruling);
    if ((j + 1) % RULED_EVERY == 0) figure_line(f, corners[3], corners[2], 0.4, ruling);
    if (i == 0) figure_line(f, corners[0], corners[3], 0.4, ruling);
    if (j == 0) figure_line(f, corners[0], corners[1], 0.4, ruling);
}

throng_status panel_draw_surface(const fuzzy_panel *p, throng_error *err) {
    surface s = {.panel = p};
    double sums[2][2] = {{0}}, counts[2][2] = {{0}}; // For each input, over each half of its range.
    for (int i = 0; i <= CELLS; i++)
        for (int j = 0; j <= CELLS; j++) {
            double *height = &s.heights[i][j];
            RETURN_IF_FAILED(panel_sample(p, (double)i / CELLS, (double)j / CELLS, height, err));
            for (int axis = 0; axis < 2 && !isnan(*height); axis++) {
                int half = 2 * (axis ? j : i) > CELLS;
                sums[axis][half] += *height;
                counts[axis][half]++;
            }
        }
    for (int axis = 0; axis < 2; axis++)
        s.flips[axis] = sums[axis][0] * counts[axis][1] > 1.05 * sums[axis][1] * counts[axis][0];
    draw_box(&s);
    for (int i = CELLS; i-- > 0;)
        for (int j = CELLS; j-- > 0;) draw_cell(&s, i, j);
    panel_write_held(p);
    return THRONG_OK;
}
