// The entities of a DXF file, through any blocks, as strokes and labels in metres.
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "formats/dxf.h"
#include "formats/dxf_file.h"

#define TOLERANCE 0.003       // Metres from a curve to its straight pieces,
#define SKETCH_TOLERANCE 0.02 // and the same on a layer that is ignored.
#define SAME_POINT 1e-6
#define DEGREE (THRONG_DXF_TURN / 360)

// ---- Frames ----

typedef struct vector {
    double x, y, z;
} vector;

// Where the axes and the origin of some coordinates are, seen from above.
typedef struct frame {
    throng_point x, y, z, origin;
} frame;

static throng_point turned(const frame *f, vector v) {
    return (throng_point){f->x.x * v.x + f->y.x * v.y + f->z.x * v.z,
                          f->x.y * v.x + f->y.y * v.y + f->z.y * v.z};
}

static throng_point placed(const frame *f, vector v) {
    throng_point offset = turned(f, v);
    return (throng_point){f->origin.x + offset.x, f->origin.y + offset.y};
}

static double scale_of(const frame *f) {
    return fmax(hypot(f->x.x, f->x.y), hypot(f->y.x, f->y.y));
}

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vector unit(vector v) {
    double length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    return length > 0 ? (vector){v.x / length, v.y / length, v.z / length} : (vector){0, 0, 1};
}

static vector vector_at(throng_dxf *d, throng_dxf_item item, int code, double usual_z) {
    throng_point flat = throng_dxf_point(d, item, code);
    return (vector){flat.x, flat.y, throng_dxf_number(d, item, code + 20, usual_z)};
}

// A flat entity's own coordinates, by the format's "arbitrary axis" rule. Mirroring one in a CAD
// program often just turns it over, so that its extrusion points down.
static frame own_frame(throng_dxf *d, throng_dxf_item item, const frame *outer, double elevation) {
    vector z = unit(vector_at(d, item, 210, 1));
    bool is_upright = fabs(z.x) < 1.0 / 64 && fabs(z.y) < 1.0 / 64;
    vector x = unit(cross(is_upright ? (vector){0, 1, 0} : (vector){0, 0, 1}, z));
    frame f = {turned(outer, x), turned(outer, cross(z, x)), turned(outer, z), outer->origin};
    f.origin = placed(&f, (vector){0, 0, elevation});
    return f;
}

// ---- What has been found ----

enum { MOST_KINDS = 32 };

typedef struct walk {
    throng_dxf *d;
    uint32_t fills;
    throng_dxf_item open_blocks[THRONG_MAX_DXF_NESTING];
    int depth;
    // Things that are passed over, by kind.
    struct passed {
        const char *name, *why;
        throng_note_kind kind;
        uint32_t count, line;
    } passed[MOST_KINDS];
} walk;

// An entity where it is used.
typedef struct entity {
    walk *w;
    throng_dxf *d;
    throng_dxf_item item;
    throng_cad_layer *layer;
    frame frame;
    uint32_t fill;
    double width;
} entity;

static void pass_over(entity *e, throng_note_kind kind, const char *name, const char *why) {
    struct passed *p = e->w->passed;
    while (p < e->w->passed + MOST_KINDS - 1 && p->name &&
           (p->why != why || strcmp(p->name, name) != 0))
        p++;
    if (!p->name) *p = (struct passed){name, why, kind, 0, e->item->line};
    p->count++;
}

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
                            is_closed};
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

static void read_other(entity *e);

static void read_polyline(entity *e) {
    enum { CLOSED = 1, IN_SPACE = 8, MESH = 16 | 64, SPLINE_FRAME = 16 };
    throng_dxf *d = e->d;
    int flags = throng_dxf_whole(d, e->item, 70);
    if (flags & MESH) {
        read_other(e);
        return;
    }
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
    e->fill = ++e->w->fills;
    const int corners[] = {10, 11, is_face ? 12 : 13, is_face ? 13 : 12}; // A SOLID's zigzag.
    for (int i = 0; i < 4; i++)
        if (throng_dxf_find(e->item, corners[i]))
            throng_dxf_add(e->d, throng_dxf_point(e->d, e->item, corners[i]));
    finish(e);
}

static void read_hatch(entity *e) {
    enum { TEXT_BOX = 8 };
    begin_flat(e, 30);
    e->fill = ++e->w->fills;
    const throng_dxf_group *from = throng_dxf_find(e->item, 91); // Earlier 92s are of its proxy.
    while (from && (from = throng_dxf_find(from, 92)) && e->d->status == THRONG_OK) {
        if (throng_dxf_whole(e->d, from - 1, 92) & TEXT_BOX) continue;
        throng_dxf_add_boundary(e->d, from);
        finish(e);
    }
}

// ---- Words ----

// A long MTEXT is in pieces. NULL if there is no memory.
static char *words_of(entity *e, bool is_formatted) {
    enum { LONGEST = 1000 };
    char text[LONGEST] = "";
    for (const throng_dxf_group *g = e->item + 1; g->code != 0 && g->code != 101; g++)
        if (g->code == 1 || (g->code == 3 && is_formatted)) {
            size_t used = strlen(text);
            (void)snprintf(text + used, sizeof text - used, "%s", g->value);
        }
    throng_dxf_unescape(text, is_formatted);
    return throng_arena_text(&e->d->cad.arena, text, strlen(text));
}

static void read_text(entity *e) {
    throng_dxf *d = e->d;
    throng_cad *cad = &d->cad;
    throng_layer_role role = e->layer->role;
    e->layer->others++;
    if (role < THRONG_LAYER_EXITS || role == THRONG_LAYER_JOURNEYS || role == THRONG_NO_ROLE)
        return;
    bool is_formatted = throng_dxf_is(e->item, "MTEXT");
    if (!is_formatted) begin_flat(e, 30);
    bool is_aligned =
        !is_formatted && throng_dxf_whole(d, e->item, 72) && throng_dxf_find(e->item, 11);
    throng_point at = throng_dxf_point(d, e->item, is_aligned ? 11 : 10);
    const char *text = words_of(e, is_formatted);
    if (cad->label_count == THRONG_MAX_CAD_LABELS)
        throng_dxf_fail(d, e->item->line,
                        "the layers that are read have too many texts; expected at most %d",
                        THRONG_MAX_CAD_LABELS);
    else if (text && throng_reserve(NULL, cad->labels, cad->label_count + 1))
        cad->labels[cad->label_count++] = (throng_cad_label){
            placed(&e->frame, (vector){at.x, at.y, 0}), text, role, e->item->line};
    else d->status = throng_fail_memory(cad->err);
}

static void read_other(entity *e) {
    static const char *const notes[] = {
        "DIMENSION", "LEADER", "MULTILEADER", "MLEADER",   "POINT",      "IMAGE",         "WIPEOUT",
        "XLINE",     "RAY",    "VIEWPORT",    "TOLERANCE", "ACAD_TABLE", "ARC_DIMENSION", NULL};
    e->layer->others++;
    if (e->layer->role >= THRONG_LAYER_LABELS) return;
    if (throng_word_index(notes, e->item->value) >= 0)
        pass_over(e, THRONG_NOTE_IGNORED, e->item->value, "has no outline");
    else
        pass_over(e, THRONG_NOTE_WARNING, e->item->value,
                  "cannot be read, so is ignored; explode it into lines");
}

// ---- Blocks ----

static void read_entities(walk *w, throng_dxf_item item, const frame *f,
                          throng_cad_layer *inherited);

static void read_block(entity *e, throng_dxf_item block) {
    throng_dxf *d = e->d;
    throng_dxf_item item = e->item;
    frame outer = own_frame(d, item, &e->frame, 0);
    vector at = vector_at(d, item, 10, 0), base = vector_at(d, block, 10, 0);
    double angle = throng_dxf_number(d, item, 50, 0) * DEGREE, c = cos(angle), s = sin(angle);
    double sx = throng_dxf_number(d, item, 41, 1), sy = throng_dxf_number(d, item, 42, 1);
    frame f = {.x = turned(&outer, (vector){c * sx, s * sx, 0}),
               .y = turned(&outer, (vector){-s * sy, c * sy, 0}),
               .z = turned(&outer, (vector){0, 0, throng_dxf_number(d, item, 43, 1)})};
    int64_t columns = (int64_t)fmax(throng_dxf_whole(d, item, 70), 1);
    int64_t rows = (int64_t)fmax(throng_dxf_whole(d, item, 71), 1);
    double across = throng_dxf_number(d, item, 44, 0), up = throng_dxf_number(d, item, 45, 0);
    for (int64_t row = 0; row < rows && d->status == THRONG_OK; row++)
        for (int64_t column = 0; column < columns && d->status == THRONG_OK; column++) {
            double u = across * (double)column, v = up * (double)row; // Turned, but not scaled.
            f.origin = placed(&outer, (vector){at.x + c * u - s * v, at.y + s * u + c * v, at.z});
            f.origin = placed(&f, (vector){-base.x, -base.y, -base.z});
            read_entities(e->w, block, &f, e->layer);
        }
}

static void read_insert(entity *e) {
    enum { EXTERNAL = 4 };
    throng_dxf *d = e->d;
    walk *w = e->w;
    const throng_dxf_group *name = throng_dxf_find(e->item, 2);
    const throng_dxf_name *block =
        name ? throng_dxf_named(d->blocks, d->block_count, name->value) : NULL;
    if (e->layer->is_frozen) {
        e->layer->others++;
    } else if (!block) {
        pass_over(e, THRONG_NOTE_WARNING, name ? name->value : "",
                  "is a block that the file lacks, so is ignored");
    } else if (throng_dxf_whole(d, block->item, 70) & EXTERNAL) {
        pass_over(e, THRONG_NOTE_WARNING, block->name,
                  "is another file, so is ignored; bind the reference into the drawing");
    } else if (throng_dxf_is(throng_dxf_next(block->item), "ENDBLK")) {
        pass_over(e, THRONG_NOTE_IGNORED, "INSERT", "is of an empty block");
    } else {
        for (int i = 0; i < w->depth; i++)
            if (w->open_blocks[i] == block->item)
                throng_dxf_fail(d, e->item->line,
                                "the block '%.60s' contains itself; expected the drawing repaired, "
                                "as AUDIT does",
                                block->name);
        if (w->depth == THRONG_MAX_DXF_NESTING)
            throng_dxf_fail(d, e->item->line, "blocks are nested too deeply; expected at most %d",
                            THRONG_MAX_DXF_NESTING);
        if (d->status != THRONG_OK) return;
        w->open_blocks[w->depth++] = block->item;
        read_block(e, block->item);
        w->depth--;
    }
}

static const struct {
    const char *type;
    void (*read)(entity *e); // NULL for the parts of other entities.
} readers[] = {
    {"LINE", read_line},       {"LWPOLYLINE", read_light_polyline},
    {"VERTEX", NULL},          {"SEQEND", NULL},
    {"ARC", read_arc},         {"CIRCLE", read_arc},
    {"INSERT", read_insert},   {"POLYLINE", read_polyline},
    {"ELLIPSE", read_ellipse}, {"SPLINE", read_spline},
    {"MLINE", read_multiline}, {"HATCH", read_hatch},
    {"SOLID", read_solid},     {"TRACE", read_solid},
    {"3DFACE", read_solid},    {"TEXT", read_text},
    {"MTEXT", read_text},      {"ATTRIB", read_text},
    {"ATTDEF", NULL},          {"BLOCK", NULL},
};

// In a block, what is on layer 0 takes the layer of the insert.
static throng_cad_layer *layer_of(throng_dxf *d, throng_dxf_item item,
                                  throng_cad_layer *inherited) {
    const throng_dxf_group *group = throng_dxf_find(item, 8);
    const char *name = group ? group->value : "0";
    if (inherited && strcmp(name, "0") == 0) return inherited;
    const throng_dxf_name *found = throng_dxf_named(d->layers, d->cad.layer_count, name);
    return &d->cad.layers[found ? found - d->layers : 0];
}

static void read_entity(entity *e) {
    size_t kind = 0, count = sizeof readers / sizeof *readers;
    while (kind < count && !throng_dxf_is(e->item, readers[kind].type)) kind++;
    void (*read)(entity *) = kind < count ? readers[kind].read : read_other;
    if (!read || throng_dxf_whole(e->d, e->item, 60)) return; // Or it is invisible.
    if (!e->w->depth && throng_dxf_whole(e->d, e->item, 67)) {
        pass_over(e, THRONG_NOTE_IGNORED, e->item->value, "is in paper space");
        return;
    }
    if (!e->layer->line) e->layer->line = e->item->line;
    read(e);
}

static void read_entities(walk *w, throng_dxf_item item, const frame *f,
                          throng_cad_layer *inherited) {
    throng_dxf *d = w->d;
    throng_cad_layer *of_insert = inherited; // Its attributes follow it.
    while (d->status == THRONG_OK && !throng_dxf_is(item, "ENDBLK") &&
           !throng_dxf_is(item, "ENDSEC") && !throng_dxf_is(item, "EOF")) {
        throng_dxf_item next = throng_dxf_next(item);
        if ((d->work += (uint64_t)(next - item)) > THRONG_MAX_DXF_WORK)
            throng_dxf_fail(
                d, item->line,
                "with its blocks expanded the drawing is too large; expected at most %d "
                "groups and points, so freeze the layers of blocks that are not needed",
                THRONG_MAX_DXF_WORK);
        throng_cad_layer *layer =
            layer_of(d, item, throng_dxf_is(item, "ATTRIB") ? of_insert : inherited);
        if (throng_dxf_is(item, "INSERT")) of_insert = layer;
        read_entity(&(entity){.w = w, .d = d, .item = item, .layer = layer, .frame = *f});
        item = next;
    }
}

throng_status throng_dxf_expand(throng_dxf *d) {
    walk w = {.d = d};
    double metres = d->cad.plan->unit;
    read_entities(&w, d->entities, &(frame){.x = {metres, 0}, .y = {0, metres}}, NULL);
    for (struct passed *p = w.passed; p < w.passed + MOST_KINDS && p->name && !d->status; p++) {
        char more[40] = "";
        if (p->count > 1) (void)snprintf(more, sizeof more, " (and %u more)", p->count - 1);
        d->status =
            throng_cad_note(&d->cad, p->kind, p->line, "'%.60s'%s %s", p->name, more, p->why);
    }
    return d->status;
}
