// throng fuzzy plot: chooses the panels, and lays them out.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"
#include "fuzzy_panels.h"

enum { MOST_PANELS = 64, MOST_PIXELS = 1 << 25 };
typedef enum shown { BOTH, SETS, SURFACES } shown;

typedef struct plot {
    int show;
    option_texts only;
    const char *axes[2];
    double scale;
    fuzzy_case *c;
    figure *figure;
    fuzzy_panel panels[MOST_PANELS];
    uint32_t count;
    double width, height;
} plot;

static bool is_sets(const fuzzy_panel *panel) { return panel->across[0] == THRONG_FUZZY_NONE; }
static bool is_surface(const fuzzy_panel *panel) { return panel->across[1] != THRONG_FUZZY_NONE; }

static throng_status add_panel(plot *p, fuzzy_panel panel, throng_error *err) {
    if (p->count == MOST_PANELS)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng fuzzy plot: there are too many panels; expected at most %d, "
                           "which --only can choose",
                           MOST_PANELS);
    p->panels[p->count++] = panel;
    return THRONG_OK;
}

// How far an output moves, as a share of its range, while one input crosses its own.
static throng_status measure_swing(fuzzy_panel panel, uint32_t input, double *out,
                                   throng_error *err) {
    enum { STEPS = 8 };
    double low = 1, high = 0;
    panel.across[0] = input;
    panel.across[1] = THRONG_FUZZY_NONE;
    for (int i = 0; i <= STEPS; i++) {
        double height;
        RETURN_IF_FAILED(panel_sample(&panel, (double)i / STEPS, 0, &height, err));
        low = fmin(low, height);
        high = fmax(high, height);
    }
    *out = fmax(high - low, 0);
    return THRONG_OK;
}

// Those asked for, and then the inputs that move the output most. Inputs that were given a value
// come last, since they were probably meant to be held.
static throng_status choose_axes(fuzzy_panel *panel, throng_error *err) {
    const throng_fuzzy *system = panel->system;
    bool causes[THRONG_FUZZY_MAX_VARIABLES];
    uint32_t *across = panel->across, best[2] = {THRONG_FUZZY_NONE, THRONG_FUZZY_NONE};
    double scores[2] = {-1, -1};
    fuzzy_mark_causes(system, panel->variable, causes);
    for (uint32_t i = 0; i < system->variable_count; i++) {
        if (!causes[i] || system->variables[i].is_output || i == across[0] || i == across[1])
            continue;
        double score;
        RETURN_IF_FAILED(measure_swing(*panel, i, &score, err));
        if (!panel->c->given[i]) score += 2;
        if (score > scores[1]) scores[1] = score, best[1] = i;
        if (score > scores[0])
            scores[1] = scores[0], best[1] = best[0], scores[0] = score, best[0] = i;
    }
    if (across[0] == across[1]) { // Neither was asked for, so they keep the file's order.
        across[0] = best[best[1] < best[0]];
        across[1] = best[best[1] >= best[0]];
    } else if (across[1] == THRONG_FUZZY_NONE) across[1] = best[0];
    else if (across[0] == THRONG_FUZZY_NONE) across[0] = best[0];
    if (across[0] == THRONG_FUZZY_NONE) across[0] = across[1], across[1] = THRONG_FUZZY_NONE;
    return THRONG_OK;
}

static throng_status choose_panels(plot *p, const throng_fuzzy *system, throng_error *err) {
    bool wanted[THRONG_FUZZY_MAX_VARIABLES];
    memset(wanted, !p->only.count, sizeof wanted);
    for (uint32_t i = 0, variable; i < p->only.count; i++) {
        RETURN_IF_FAILED(throng_fuzzy_need_variable(system, p->only.items[i], 0, &variable, err));
        wanted[variable] = true;
    }
    fuzzy_panel panel = {
        .system = system, .c = p->c, .across = {THRONG_FUZZY_NONE, THRONG_FUZZY_NONE}};
    for (; p->show != SURFACES && panel.variable < system->variable_count; panel.variable++)
        if (wanted[panel.variable]) RETURN_IF_FAILED(add_panel(p, panel, err));
    for (int i = 0; i < 2; i++) {
        if (!p->axes[i]) continue;
        RETURN_IF_FAILED(throng_fuzzy_need_variable(system, p->axes[i], 0, &panel.across[i], err));
        if (system->variables[panel.across[i]].is_output || panel.across[0] == panel.across[1])
            return options_refuse("fuzzy plot", i ? "--y" : "--x", p->axes[i],
                                  "an input, and another for each axis", err);
    }
    for (uint32_t i = 0; p->show != SETS && i < system->output_count; i++) {
        fuzzy_panel own = panel;
        own.variable = system->order[i];
        if (!wanted[own.variable]) continue;
        RETURN_IF_FAILED(choose_axes(&own, err));
        if (!is_sets(&own)) RETURN_IF_FAILED(add_panel(p, own, err));
    }
    return p->count ? THRONG_OK
                    : throng_fail(err, THRONG_BAD_ARGUMENT,
                                  "throng fuzzy plot: there is no surface to draw; expected an "
                                  "output that depends on an input");
}

// Charts fill columns on the left. Surfaces are square, and fill the same height on the right.
// Returns how bad that is: it should be near the shape of a screen, with little room wasted.
static double lay_out(plot *p, uint32_t chart_rows, uint32_t surface_rows) {
    uint32_t charts = 0, surfaces = 0;
    for (uint32_t i = 0; i < p->count; i++) charts += !is_surface(&p->panels[i]);
    p->height = chart_rows * CHART_HEIGHT;
    double side = p->height / surface_rows, left = ceil((double)charts / chart_rows) * PANEL_WIDTH;
    charts = 0;
    for (fuzzy_panel *panel = p->panels; panel < p->panels + p->count; panel++) {
        bool square = is_surface(panel);
        uint32_t place = square ? surfaces++ : charts++, rows = square ? surface_rows : chart_rows;
        uint32_t column = place / rows, row = place % rows;
        panel->width = square ? side : PANEL_WIDTH;
        panel->corner = (throng_point){(square ? left : 0) + column * panel->width,
                                       row * (square ? side : CHART_HEIGHT)};
    }
    p->width = left + ceil((double)surfaces / surface_rows) * side;
    if (surfaces && (side < PANEL_WIDTH || side > 1.5 * PANEL_WIDTH)) return INFINITY;
    double filled =
        (charts * PANEL_WIDTH * CHART_HEIGHT + surfaces * side * side) / (p->width * p->height);
    return 4 * (1 - filled) + fabs(log(p->width / p->height / 1.5)) +
           (surfaces ? 0.2 * side / PANEL_WIDTH : 0);
}

static void choose_layout(plot *p) {
    enum { MOST_ROWS = 24 };
    uint32_t best[2] = {2, 1};
    double least = INFINITY;
    for (uint32_t chart_rows = 1; chart_rows <= MOST_ROWS; chart_rows++)
        for (uint32_t surface_rows = 1; surface_rows <= chart_rows; surface_rows++) {
            double cost = lay_out(p, chart_rows, surface_rows);
            if (cost < least) least = cost, best[0] = chart_rows, best[1] = surface_rows;
        }
    (void)lay_out(p, best[0], best[1]);
}

static throng_status draw(plot *p, const fuzzy_request *request, throng_error *err) {
    const char *path = request->rest.items[0];
    if (!throng_has_extension(path, ".png") && !throng_has_extension(path, ".svg") &&
        strcmp(path, "-") != 0)
        return options_refuse(request->command, "PICTURE", path, "a .png or .svg file", err);
    RETURN_IF_FAILED(fuzzy_case_create(request, 1, &p->c, err));
    RETURN_IF_FAILED(choose_panels(p, request->system, err));
    choose_layout(p);
    double scale = fmin(p->scale, sqrt(MOST_PIXELS / (p->width * p->height)));
    RETURN_IF_FAILED(figure_create(path, p->width, p->height, scale, &p->figure, err));
    RETURN_IF_FAILED(fuzzy_case_infer(request->system, p->c, err));
    for (fuzzy_panel *panel = p->panels; panel < p->panels + p->count; panel++) {
        panel->figure = p->figure;
        if (is_sets(panel)) panel_draw_sets(panel, request->rest.count > 1);
        else
            RETURN_IF_FAILED(
                (is_surface(panel) ? panel_draw_surface : panel_draw_curve)(panel, err));
    }
    return figure_save(p->figure, err);
}

throng_status fuzzy_plot(char **arguments, fuzzy_request *request, throng_error *err) {
    static const char *const shows[] = {"both", "sets", "surfaces", NULL};
    plot p = {.scale = 2};
    const option options[] = {
        {"--show", NULL, "The kinds of panel (default both)", .word = &p.show, .words = shows},
        {"--only", "VARIABLE", "Draw only this one; may be repeated", .texts = &p.only},
        {"--x", "INPUT", "The first axis of the surfaces", .text = &p.axes[0]},
        {"--y", "INPUT", "The second", .text = &p.axes[1]},
        {"--scale", "N", "A PNG's pixels to a point (default 2)", .number = &p.scale, .low = 0.5,
         .high = 8},
        {0},
    };
    const command_syntax syntax = {
        .name = "fuzzy plot",
        .more = "PICTURE [INPUT=VALUE ...]",
        .about =
            "Draws each variable's sets, and each output over two of its inputs, as PNG or SVG.\n"
            "Other inputs are held at the middle of their ranges, or at the values given. Given\n"
            "values are marked on the sets, with what the rules then conclude.",
        .examples = "  throng fuzzy plot wave.sbml wave.png\n"
                    "  throng fuzzy plot wave.sbml case.svg Wave=0.6 Mood=65 --show sets\n",
        .options = options,
    };
    throng_status status = fuzzy_begin(syntax, arguments, 1, UINT32_MAX, request, err);
    if (status == THRONG_OK && request->system) status = draw(&p, request, err);
    figure_destroy(p.figure);
    throng_release(NULL, p.c);
    throng_release(NULL, p.only.items);
    return status;
}
