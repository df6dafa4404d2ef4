// Outlines that do not close: what they would enclose, and where they are open.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/cad.h"

#define SKIN 0.002 // Metres to each side of a line.
enum { MOST_LISTED = 3 };

// Growing shuts the openings, and shrinking by as much again brings the outer face back.
throng_geometry throng_cad_envelope(throng_cad *cad, throng_geometry solid, double span) {
    throng_planar *p = cad->planar;
    throng_geometry closed = throng_planar_filled(p, solid);
    throng_geometry shut = throng_planar_filled(p, throng_planar_grown(p, closed, span / 2));
    return throng_planar_plus(p, closed, throng_planar_grown(p, shut, -span / 2 - SKIN));
}

throng_geometry throng_cad_openings(throng_cad *cad, throng_geometry envelope,
                                    throng_geometry solid) {
    throng_planar *p = cad->planar;
    throng_geometry near = throng_planar_grown(p, solid, THRONG_OPENING_MARGIN);
    return throng_planar_merged(p, throng_planar_minus(p, throng_planar_border(p, envelope), near));
}

static throng_status fail_open(throng_cad *cad, throng_layer_role role, throng_geometry openings) {
    throng_planar *p = cad->planar;
    char list[200] = "";
    uint32_t line = 0, listed[MOST_LISTED], count = 0;
    double widest = 0;
    for (; count < MOST_LISTED && count < throng_planar_count(p, openings); count++) {
        double width = -1;
        listed[count] = 0;
        for (uint32_t i = 0; i < throng_planar_count(p, openings); i++) {
            double length = throng_planar_length(p, throng_planar_part(p, openings, i));
            for (uint32_t k = 0; k < count; k++)
                if (listed[k] == i) length = -1;
            if (length > width) listed[count] = i;
            width = fmax(width, length);
        }
        width += 2 * (THRONG_OPENING_MARGIN + SKIN);
        widest = fmax(widest, width);
        throng_point at =
            throng_planar_along(p, throng_planar_part(p, openings, listed[count]), 0.5);
        if (!count) line = throng_cad_line_near(cad, role, at);
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%.2f m at (%.2f, %.2f)",
                       count ? ", " : "", width, at.x, at.y);
    }
    if (!count)
        return throng_cad_fail(cad, 0,
                               "there is no closed outline with room inside it; expected the "
                               "floor's outline or its walls on the layers that are read");
    char remedy[80] = "";
    if (role == THRONG_LAYER_WALLS) strcpy(remedy, ", or a line across it on a layer of exits");
    else if (widest < 4.9)
        (void)snprintf(remedy, sizeof remedy, ", or --set place.gap=%g", ceil(widest * 10.2) / 10);
    return throng_cad_fail(cad, line,
                           "there is no closed outline: the %s %s; expected the lines joined%s",
                           count > 1 ? "largest gaps are" : "gap is", list, remedy);
}

throng_status throng_cad_check_outline(throng_cad *cad, throng_layer_role role,
                                       throng_geometry lines, double ground_area) {
    throng_planar *p = cad->planar;
    throng_geometry solid = throng_planar_grown(p, lines, SKIN),
                    hull = throng_planar_hull(p, solid);
    double most = throng_planar_area(p, hull), least = fmax(ground_area / 2, most / 5);
    if (ground_area > 0 && most <= least) return THRONG_OK;
    throng_box box = throng_planar_box(p, solid);
    double size = fmax(box.x1 - box.x0, box.y1 - box.y0);
    for (int step = 0; ldexp(0.25, step) < size; step++) {
        throng_geometry envelope = throng_cad_envelope(cad, solid, ldexp(0.25, step));
        if (throng_planar_area(p, envelope) <= least) continue;
        throng_geometry openings = throng_cad_openings(cad, envelope, solid);
        // Lines that merely lie side by side leave much more open than an outline does.
        if (throng_planar_length(p, openings) < throng_planar_length(p, envelope) / 4)
            return fail_open(cad, role, openings);
    }
    if (ground_area > 0) return THRONG_OK;
    return fail_open(cad, role, throng_cad_openings(cad, hull, solid));
}
