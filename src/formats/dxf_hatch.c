// The boundaries of a hatch: each a polyline, or a list of edges.
#include <math.h>

#include "formats/dxf_file.h"

enum { IS_POLYLINE = 2 };
enum { LINE = 1, ARC, ELLIPSE, SPLINE };

// The next boundary, or the hatch's own style and pattern.
static bool ends_boundary(const throng_dxf_group *group) {
    return group->code == 0 || group->code == 92 || group->code == 75;
}

static void add_round_edge(throng_dxf *d, const throng_dxf_group *edge, bool is_ellipse) {
    double size = throng_dxf_number(d, edge, 40, 0), ratio = is_ellipse ? size : 1;
    double start = throng_dxf_number(d, edge, 50, 0) * THRONG_DXF_TURN / 360;
    double end = throng_dxf_number(d, edge, 51, 360) * THRONG_DXF_TURN / 360;
    // An elliptic edge has true angles where an ELLIPSE has parameters.
    start = atan2(sin(start), ratio * cos(start));
    end = atan2(sin(end), ratio * cos(end));
    // The angles of a clockwise edge are measured clockwise.
    double across = throng_dxf_number(d, edge, 73, 1) == 0 ? -ratio : ratio;
    throng_point major = is_ellipse ? throng_dxf_point(d, edge, 11) : (throng_point){size, 0};
    throng_dxf_add_arc(d, (throng_dxf_arc){throng_dxf_point(d, edge, 10),
                                           major,
                                           {-major.y * across, major.x * across},
                                           start,
                                           throng_dxf_sweep(start, end)});
}

static void add_edge(throng_dxf *d, const throng_dxf_group *edge) {
    double kind = throng_dxf_value(d, edge);
    if (kind == LINE) {
        throng_dxf_add(d, throng_dxf_point(d, edge, 10));
        throng_dxf_add(d, throng_dxf_point(d, edge, 11));
    } else if (kind == ARC || kind == ELLIPSE) {
        add_round_edge(d, edge, kind == ELLIPSE);
    } else if (kind == SPLINE) {
        const throng_dxf_group *end = edge + 1;
        while (!ends_boundary(end) && end->code != 72) end++;
        throng_dxf_add_spline(d, edge, end, throng_dxf_whole(d, edge, 94), 42);
    }
}

void throng_dxf_add_boundary(throng_dxf *d, const throng_dxf_group *from) {
    const throng_dxf_group *end = from + 1;
    while (!ends_boundary(end)) end++;
    if (throng_dxf_whole(d, from - 1, 92) & IS_POLYLINE) {
        throng_dxf_add_vertices(d, from, end, true);
        return;
    }
    for (const throng_dxf_group *group = from; group < end && d->status == THRONG_OK; group++)
        if (group->code == 72) add_edge(d, group);
}
