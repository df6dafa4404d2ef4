// Between the parts of the DXF reader. A file is a list of groups, each a code and a value.
#ifndef THRONG_FORMATS_DXF_FILE_H
#define THRONG_FORMATS_DXF_FILE_H

#include <string.h>

#include "formats/cad.h"

#define THRONG_DXF_TURN 6.283185307179586

typedef struct throng_dxf_group {
    const char *value;
    int code;
    uint32_t line; // Of its value.
} throng_dxf_group;

// An entity or a table's row: a group of code 0, and those up to the next one.
typedef const throng_dxf_group *throng_dxf_item;

typedef struct throng_dxf_name {
    const char *name;
    throng_dxf_item item;
} throng_dxf_name;

typedef struct throng_dxf {
    throng_cad cad;
    // Of the first failure. After one, calls do nothing or give 0, so that only loops need check.
    throng_status status;
    char *text;
    throng_dxf_group *groups; // They end with an EOF.
    uint32_t group_count;
    throng_dxf_item header, entities; // The first may be NULL.
    throng_dxf_name *blocks, *layers; // By name. The layers are in step with the cad's.
    uint32_t block_count;
    // The path that is being traced, in the entity's own coordinates.
    throng_point *path;
    uint32_t path_count;
    double tolerance; // How far it may stray from a curve.
    uint64_t work;
} throng_dxf;

#define throng_dxf_fail(d, line, ...)                                                              \
    ((d)->status == THRONG_OK                                                                      \
         ? (void)((d)->status = throng_cad_fail(&(d)->cad, line, __VA_ARGS__))                     \
         : (void)0)

// ---- Groups (dxf_groups.c, dxf_text.c) ----

// Sets `text`, in UTF-8.
throng_status throng_dxf_load(throng_dxf *d, const throng_plan_source *source);
// Splits the text, and finds its sections, blocks and layers.
throng_status throng_dxf_parse(throng_dxf *d);
// Undoes escapes such as \U+00E4, in place. For an MTEXT, it also takes out the formatting.
void throng_dxf_unescape(char *text, bool is_formatted);

static inline bool throng_dxf_is(throng_dxf_item item, const char *type) {
    return strcmp(item->value, type) == 0;
}
// Never past the EOF.
throng_dxf_item throng_dxf_next(throng_dxf_item item);
// The first with that code after `from` in the same item, or NULL.
const throng_dxf_group *throng_dxf_find(const throng_dxf_group *from, int code);
double throng_dxf_value(throng_dxf *d, const throng_dxf_group *group);
double throng_dxf_number(throng_dxf *d, const throng_dxf_group *from, int code, double usual);
int throng_dxf_whole(throng_dxf *d, const throng_dxf_group *from, int code);
// Of `code` and `code` + 10.
throng_point throng_dxf_point(throng_dxf *d, const throng_dxf_group *from, int code);
// NULL if there is none. Case is ignored.
const throng_dxf_name *throng_dxf_named(const throng_dxf_name *names, uint32_t count,
                                        const char *name);

// ---- Curves, each added to the path (dxf_curves.c, dxf_hatch.c) ----

void throng_dxf_add(throng_dxf *d, throng_point point);
// From the path's last point. `bulge` is the tangent of a quarter of the arc's angle.
void throng_dxf_add_bulge(throng_dxf *d, double bulge, throng_point to);
// The points centre + cos(t) major + sin(t) minor, for t from `start` through `sweep`.
typedef struct throng_dxf_arc {
    throng_point centre, major, minor;
    double start, sweep;
} throng_dxf_arc;
void throng_dxf_add_arc(throng_dxf *d, throng_dxf_arc arc);
// Anticlockwise, and a whole turn if they are the same.
double throng_dxf_sweep(double start, double end);
// The vertices (10, 20, 42) or the spline (40, 10, 20, 11, 21) in the groups up to `end`.
void throng_dxf_add_vertices(throng_dxf *d, const throng_dxf_group *from,
                             const throng_dxf_group *end, bool is_closed);
void throng_dxf_add_spline(throng_dxf *d, const throng_dxf_group *from, const throng_dxf_group *end,
                           int degree, int weight_code);
// The boundary of a hatch that starts at `from`, a group 92.
void throng_dxf_add_boundary(throng_dxf *d, const throng_dxf_group *from);

// ---- Entities (dxf_entities.c) ----

// Fills the cad with model space, its blocks expanded.
throng_status throng_dxf_expand(throng_dxf *d);

#endif
