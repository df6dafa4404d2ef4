// The lines, curves and filled shapes of a DXF file, as strokes in metres.
#include "base/memory.h"
#include "formats/dxf_entity.h"

#define TOLERANCE 0.003       // Metres from a curve to its straight pieces,
#define SKETCH_TOLERANCE 0.02 // and the same on a layer that is ignored.
#define SAME_POINT 1e-6

// ---- Paths ----

static void begin(entity *e, frame f) {
    e->frame = f;
    e->d->path_count = 0;
    e->d->tolerance =
        (e->layer->role == THRONG_NO_ROLE ? SKETCH_TOLERANCE : TOLERANCE) / scale_of(&f);
}

static void begin_flat(entity *e, int elevation_code) {
    begin(e,
          own_frame(e->d, e->item, &e->frame, throng_dxf_number(e->d, e->item, elevation_code, 0)));
}

static bool is_same(throng_point a, throng_point b) {
    return fabs(a.x - b.x) <= SAME_POINT && fabs(a.y - b.y) <= SAME_POINT;
}

// Moves the path into the plan's coordinates, without its repeated points.
static void place_path(entity *e) {
    throng_dxf *d = e->d;
    uint32_t count = 0;
    for (uint32_t i = 0; i < d->path_count; i++) {
        throng_point at = placed(&e->frame, (vector){d->path[i].x, d->path[i].y, 0});
        if (fabs(at.x) <= THRONG_MAX_COORDINATE && fabs(at.y) <= THRONG_MAX_COORDINATE) {
            if (!count || !is_same(at, d->path[count - 1])) d->path[count++] = at;
        } else if (e->layer->role != THRONG_NO_ROLE) {
            throng_dxf_fail(d, e->item->line,
                            "this %.20s has a point at (%g, %g); expected metres from -1e9 to 1e9",
                            e->item->value, at.x, at.y);
        }
    }
    d->path_count = count;
}

static void finish(entity *e) {
    throng_dxf *d = e->d;
    throng_cad *cad = &d->cad;
    if (e->fill && d->path_count) throng_dxf_add(d, d->path[0]);
    place_path(e);
    uint32_t count = d->path_count;
    d->path_count = 0;
    if (count < 2 || d->status != THRONG_OK) return;
    e->layer->shapes++;
    if (e->layer->role == THRONG_NO_ROLE || e->layer->role == THRONG_LAYER_LABELS) {
        if (!e->layer->is_hidden)
            d->status = throng_floor_plan_sketch(cad->plan, 0, d->path, count, cad->err);
        return;
    }
    bool is_closed = is_same(d->path[0], d->path[count - 1]);
    if (is_closed) d->path[count - 1] = d->path[0];
    if (count > THRONG_MAX_CAD_POINTS - cad->point_count) {
        throng_dxf_fail(d, e->item->line,
                        "the layers that are read have too many points; expected at most %d, so "
                        "name fewer in place.layers",
                        THRONG_MAX_CAD_POINTS);
    } else if (throng_reserve(NULL, cad->points, cad->point_count + count) &&
               throng_reserve(NULL, cad->strokes, cad->stroke_count + 1)) {
        memcpy(cad->points + cad->point_count, d->path, count * sizeof *d->path);
        cad->strokes[cad->stroke_count++] =
            (throng_stroke){cad->point_count,
                            count,
                            e->layer->role,
                            e->item->line,
                            is_closed ? e->fill : 0,
                            fmin(fabs(e->width) * scale_of(&e->frame), 100),
                            is_closed,
                            e->layer->name};
        cad->point_count += count;
    } else {
        d->status = throng_fail_memory(cad->err);
    }
}

// ---- Lines and curves ----

static void read_line(entity *e) {
    begin(e, e->frame);
    throng_dxf_add(e->d, throng_dxf_point(e->d, e->item, 10));
    throng_dxf_add(e->d, throng_dxf_point(e->d, e->item, 11));
    finish(e);
}

static void read_arc(entity *e) {
    throng_dxf *d = e->d;
    begin_flat(e, 30);
    double radius = throng_dxf_number(d, e->item, 40, 0);
    double start = throng_dxf_number(d, e->item, 50, 0) * DEGREE;
    double sweep = throng_dxf_sweep(start, throng_dxf_number(d, e->item, 51, 0) * DEGREE);
    throng_dxf_add_arc(
        d,
        (throng_dxf_arc){throng_dxf_point(d, e->item, 10), {radius, 0}, {0, radius}, start, sweep});
    finish(e);
}

static void read_ellipse(entity *e) {
    throng_dxf *d = e->d;
    begin(e, e->frame);
    vector major = vector_at(d, e->item, 11, 0);
    vector minor = cross(unit(vector_at(d, e->item, 210, 1)), major);
    double ratio = throng_dxf_number(d, e->item, 40, 1),
           start = throng_dxf_number(d, e->item, 41, 0);
    double end = throng_dxf_number(d, e->item, 42, THRONG_DXF_TURN);
    // A whole turn is often written to few places.
    bool is_whole = fabs(end - start - THRONG_DXF_TURN) < 1e-4;
    throng_dxf_add_arc(d,
                       (throng_dxf_arc){throng_dxf_point(d, e->item, 10),
                                        {major.x, major.y},
                                        {minor.x * ratio, minor.y * ratio},
                                        start,
                                        is_whole ? THRONG_DXF_TURN : throng_dxf_sweep(start, end)});
    finish(e);
}

static void read_spline(entity *e) {
    throng_dxf *d = e->d;
    begin(e, e->frame);
    throng_dxf_add_spline(d, e->item, throng_dxf_next(e->item), throng_dxf_whole(d, e->item, 71),
                          41);
    if (d->path_count && (throng_dxf_whole(d, e->item, 70) & 1)) throng_dxf_add(d, d->path[0]);
    finish(e);
}

static void read_light_polyline(entity *e) {
    throng_dxf *d = e->d;
    begin_flat(e, 38);
    e->width = fmax(throng_dxf_number(d, e->item, 43, 0), throng_dxf_number(d, e->item, 40, 0));
    throng_dxf_add_vertices(d, e->item, throng_dxf_next(e->item),
                            throng_dxf_whole(d, e->item, 70) & 1);
    finish(e);
}

static void read_polyline(entity *e) {
    enum { CLOSED = 1, IN_SPACE = 8, SPLINE_FRAME = 16 };
    throng_dxf *d = e->d;
    int flags = throng_dxf_whole(d, e->item, 70);
    if (flags & IN_SPACE) begin(e, e->frame);
    else begin_flat(e, 30);
    e->width = throng_dxf_number(d, e->item, 40, 0);
    double bulge = 0;
    for (throng_dxf_item v = throng_dxf_next(e->item); throng_dxf_is(v, "VERTEX");
         v = throng_dxf_next(v)) {
        if (throng_dxf_whole(d, v, 70) & SPLINE_FRAME) continue;
        throng_dxf_add_bulge(d, bulge, throng_dxf_point(d, v, 10));
        bulge = throng_dxf_number(d, v, 42, 0);
    }
    if ((flags & CLOSED) && d->path_count) throng_dxf_add_bulge(d, bulge, d->path[0]);
    finish(e);
}

// Parallel lines. At each vertex, each is some way along the mitre: the first of its parameters.
static void read_multiline(entity *e) {
    enum { CLOSED = 2, MOST_LINES = 16 };
    throng_dxf *d = e->d;
    begin(e, e->frame);
    int lines = throng_dxf_whole(d, e->item, 73);
    for (int line = 0; line < lines && line < MOST_LINES; line++) {
        for (const throng_dxf_group *v = throng_dxf_find(e->item, 11); v;
             v = throng_dxf_find(v, 11)) {
            const throng_dxf_group *parameters = v;
            for (int i = 0; i <= line && parameters; i++)
                parameters = throng_dxf_find(parameters, 74);
            if (!parameters) break;
            double offset = throng_dxf_number(d, parameters, 41, 0);
            throng_point at = throng_dxf_point(d, v - 1, 11), mitre = throng_dxf_point(d, v, 13);
            throng_dxf_add(d, (throng_point){at.x + offset * mitre.x, at.y + offset * mitre.y});
        }
        if (d->path_count && (throng_dxf_whole(d, e->item, 71) & CLOSED))
            throng_dxf_add(d, d->path[0]);
        finish(e);
    }
}

// ---- Filled shapes ----

static void read_solid(entity *e) {
    bool is_face = throng_dxf_is(e->item, "3DFACE");
    if (is_face) begin(e, e->frame);
    else begin_flat(e, 30);
    e->fill = ++e->d->fills;
    const int corners[] = {10, 11, is_face ? 12 : 13, is_face ? 13 : 12}; // A SOLID's zigzag.
    for (int i = 0; i < 4; i++)
        if (throng_dxf_find(e->item, corners[i]))
            throng_dxf_add(e->d, throng_dxf_point(e->d, e->item, corners[i]));
    finish(e);
}

static void read_hatch(entity *e) {
    enum { TEXT_BOX = 8 };
    begin_flat(e, 30);
    e->fill = ++e->d->fills;
    const throng_dxf_group *from = throng_dxf_find(e->item, 91); // Earlier 92s are of its proxy.
    while (from && (from = throng_dxf_find(from, 92)) && e->d->status == THRONG_OK) {
        if (throng_dxf_whole(e->d, from - 1, 92) & TEXT_BOX) continue;
        throng_dxf_add_boundary(e->d, from);
        finish(e);
    }
}

bool throng_dxf_read_shape(entity *e) {
    enum { MESH = 16 | 64 };
    static const struct {
        const char *type;
        void (*read)(entity *e);
    } readers[] = {
        {"LINE", read_line},         {"LWPOLYLINE", read_light_polyline},
        {"ARC", read_arc},           {"CIRCLE", read_arc},
        {"POLYLINE", read_polyline}, {"ELLIPSE", read_ellipse},
        {"SPLINE", read_spline},     {"MLINE", read_multiline},
        {"HATCH", read_hatch},       {"SOLID", read_solid},
        {"TRACE", read_solid},       {"3DFACE", read_solid},
    };
    if (throng_dxf_is(e->item, "POLYLINE") && (throng_dxf_whole(e->d, e->item, 70) & MESH))
        return false;
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        if (!throng_dxf_is(e->item, readers[i].type)) continue;
        readers[i].read(e);
        return true;
    }
    return false;
}
