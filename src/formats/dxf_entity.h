// An entity of a DXF file where it is used, between the walk through blocks and the shapes.
#ifndef THRONG_FORMATS_DXF_ENTITY_H
#define THRONG_FORMATS_DXF_ENTITY_H

#include <math.h>

#include "formats/dxf_file.h"

#define DEGREE (THRONG_DXF_TURN / 360)

typedef struct vector {
    double x, y, z;
} vector;

// Where the axes and the origin of some coordinates are, seen from above.
typedef struct frame {
    throng_point x, y, z, origin;
} frame;

static inline throng_point turned(const frame *f, vector v) {
    return (throng_point){f->x.x * v.x + f->y.x * v.y + f->z.x * v.z,
                          f->x.y * v.x + f->y.y * v.y + f->z.y * v.z};
}

static inline throng_point placed(const frame *f, vector v) {
    throng_point offset = turned(f, v);
    return (throng_point){f->origin.x + offset.x, f->origin.y + offset.y};
}

static inline double scale_of(const frame *f) {
    return fmax(hypot(f->x.x, f->x.y), hypot(f->y.x, f->y.y));
}

static inline vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vector unit(vector v) {
    double length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    return length > 0 ? (vector){v.x / length, v.y / length, v.z / length} : (vector){0, 0, 1};
}

static inline vector vector_at(throng_dxf *d, throng_dxf_item item, int code, double usual_z) {
    throng_point flat = throng_dxf_point(d, item, code);
    return (vector){flat.x, flat.y, throng_dxf_number(d, item, code + 20, usual_z)};
}

// A flat entity's own coordinates, by the format's "arbitrary axis" rule. Mirroring one in a CAD
// program often just turns it over, so that its extrusion points down.
static inline frame own_frame(throng_dxf *d, throng_dxf_item item, const frame *outer,
                              double elevation) {
    vector z = unit(vector_at(d, item, 210, 1));
    bool is_upright = fabs(z.x) < 1.0 / 64 && fabs(z.y) < 1.0 / 64;
    vector x = unit(cross(is_upright ? (vector){0, 1, 0} : (vector){0, 0, 1}, z));
    frame f = {turned(outer, x), turned(outer, cross(z, x)), turned(outer, z), outer->origin};
    f.origin = placed(&f, (vector){0, 0, elevation});
    return f;
}

typedef struct entity {
    struct walk *w;
    throng_dxf *d;
    throng_dxf_item item;
    throng_cad_layer *layer;
    frame frame;
    uint32_t fill;
    double width;
} entity;

// Adds its strokes to the cad. False if it is not a kind of shape that is read.
bool throng_dxf_read_shape(entity *e);

#endif
