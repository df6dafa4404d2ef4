// A DXF file as a plan: its unit, and the steps from text to ground.
#include "formats/dxf.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/dxf_file.h"

// Metres across a floor.
#define SMALLEST 2.0
#define LARGE 1000.0
#define LARGEST 3000.0

bool throng_dxf_recognise(const char *text) {
    static const char spaces[] = " \t\n";
    for (text += strspn(text, spaces); strncmp(text, "999\n", 4) == 0; text += strspn(text, spaces))
        text += 4 + strcspn(text + 4, "\n");
    return text[0] == '0' && strncmp(text + 1 + strspn(text + 1, spaces), "SECTION", 7) == 0;
}

// In metres, or 0 if it states none.
static double stated_unit(throng_dxf *d) {
    static const double units[] = {
        [1] = 0.0254, [2] = 0.3048, [3] = 1609.344,      [4] = 0.001, [5] = 0.01,
        [6] = 1,      [7] = 1000,   [10] = 0.9144,       [13] = 1e-6, [14] = 0.1,
        [15] = 10,    [16] = 100,   [21] = 1200.0 / 3937};
    const throng_dxf_group *name = d->header;
    while (name && (name = throng_dxf_find(name, 9)) && strcmp(name->value, "$INSUNITS") != 0) {
    }
    size_t code = name ? (size_t)throng_dxf_whole(d, name, 70) : 0;
    return code < sizeof units / sizeof *units ? units[code] : 0;
}

// Of the outline and the walls. Negative if there are none.
static double size_of(const throng_cad *cad) {
    throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < cad->stroke_count; i++) {
        const throng_stroke *stroke = &cad->strokes[i];
        for (uint32_t k = 0; stroke->role <= THRONG_LAYER_WALLS && k < stroke->count; k++) {
            throng_point at = cad->points[stroke->first + k];
            box = (throng_box){fmin(box.x0, at.x), fmin(box.y0, at.y), fmax(box.x1, at.x),
                               fmax(box.y1, at.y)};
        }
    }
    return fmax(box.x1 - box.x0, box.y1 - box.y0);
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Without a few points that are far from the rest: a stray line is often left at the origin of a
// drawing in map coordinates. Otherwise it is `whole`.
static double size_of_most(throng_cad *cad, double whole) {
    double *values = throng_arena_take(&cad->arena, cad->point_count, sizeof *values), size = 0;
    for (int axis = 0; axis < 2 && values; axis++) {
        uint32_t count = 0;
        for (const throng_stroke *s = cad->strokes; s < cad->strokes + cad->stroke_count; s++)
            for (uint32_t k = s->first; s->role <= THRONG_LAYER_WALLS && k < s->first + s->count;
                 k++)
                values[count++] = axis ? cad->points[k].y : cad->points[k].x;
        qsort(values, count, sizeof *values, compare_numbers);
        uint32_t low = 0, high = count - 1;
        while (values[count / 2] - values[low] > whole / 100) low++;
        while (values[high] - values[count / 2] > whole / 100) high--;
        if (high - low + 1 < 0.7 * count) return whole;
        size = fmax(size, values[high] - values[low]);
    }
    return size >= SMALLEST && size <= LARGE && whole > 100 * size ? size : whole;
}

static const char *likely_unit(double units_across) {
    return units_across > 4000 ? "mm" : units_across > 700 ? "cm" : "m";
}

static throng_status check_size(throng_cad *cad, bool is_stated) {
    double size = size_of(cad), unit = cad->plan->unit;
    if (size > LARGEST) size = size_of_most(cad, size);
    bool is_given = cad->options->unit > 0;
    const char *name = throng_unit_name(unit), *likely = likely_unit(size / unit);
    char cause[120], remedy[160];
    (void)snprintf(cause, sizeof cause, "the floor is %.5g m across in %s, %s", size,
                   name ? name : "this unit",
                   is_given    ? "the unit given"
                   : is_stated ? "the unit that its header states"
                               : "as which it was read since it states no unit");
    (void)snprintf(remedy, sizeof remedy,
                   "--unit %s, or unit: %s under place in a scene, which would make it %.5g m",
                   likely, likely, size / unit * throng_unit_named(likely));
    bool is_absurd = is_given ? size < SMALLEST / 10 : size < SMALLEST || size > LARGEST;
    if (is_absurd && throng_unit_named(likely) == unit)
        return throng_cad_fail(cad, 0,
                               "%s; expected from %g to %g m, so look for a stray line, or give "
                               "the unit with --unit or place.unit",
                               cause, SMALLEST, LARGEST);
    if (is_absurd)
        return throng_cad_fail(cad, 0, "%s; expected its true unit, such as %s", cause, remedy);
    if (is_given || (is_stated && size <= LARGE)) return THRONG_OK;
    return throng_cad_note(cad, THRONG_NOTE_WARNING, 0,
                           "%s; confirm or change that with --unit or place.unit", cause);
}

static void forget_entities(throng_dxf *d) {
    throng_cad *cad = &d->cad;
    cad->stroke_count = cad->point_count = cad->label_count = cad->plan->note_count = 0;
    memset(cad->plan->noted, 0, sizeof cad->plan->noted);
    throng_shape_clear(&cad->plan->storeys[0].sketch);
    for (uint32_t i = 0; i < cad->layer_count; i++)
        cad->layers[i].shapes = cad->layers[i].others = 0;
    d->work = 0;
}

static throng_status read_drawing(throng_dxf *d, const throng_plan_source *source) {
    throng_cad *cad = &d->cad;
    throng_plan_storey *storey;
    RETURN_IF_FAILED(throng_floor_plan_add_storey(cad->plan, "ground", 0, &storey, cad->err));
    RETURN_IF_FAILED(throng_dxf_load(d, source));
    RETURN_IF_FAILED(throng_dxf_parse(d));
    double stated = stated_unit(d);
    cad->plan->unit = source->options.unit > 0 ? source->options.unit : stated > 0 ? stated : 1;
    RETURN_IF_FAILED(throng_cad_assign_roles(cad));
    RETURN_IF_FAILED(throng_dxf_expand(d));
    if (size_of(cad) < 0) {
        RETURN_IF_FAILED(throng_cad_guess_walls(cad));
        forget_entities(d);
        RETURN_IF_FAILED(throng_dxf_expand(d));
    }
    RETURN_IF_FAILED(throng_cad_check_storeys(cad));
    RETURN_IF_FAILED(check_size(cad, stated > 0));
    RETURN_IF_FAILED(throng_cad_make_plan(cad));
    return throng_cad_note_layers(cad);
}

throng_status throng_dxf_read(const throng_plan_source *source, throng_floor_plan *plan,
                              throng_error *err) {
    throng_dxf d = {.cad = {.plan = plan, .options = &source->options, .err = err}};
    throng_status status = read_drawing(&d, source);
    void *blocks[] = {d.text, d.groups,      d.blocks,     d.layers,
                      d.path, d.cad.strokes, d.cad.points, d.cad.labels};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) throng_release(NULL, blocks[i]);
    throng_arena_clear(&d.cad.arena);
    return status;
}
