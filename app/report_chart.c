// The frames and axes of a report's charts.
#include <math.h>

#include "report_page.h"

axis axis_over(double low, double high, int ticks) {
    if (!(high > low)) high = low + 1;
    double rough = (high - low) / ticks, step = pow(10, floor(log10(rough)));
    step *= rough > 5 * step ? 10 : rough > 2 * step ? 5 : rough > step ? 2 : 1;
    return (axis){floor(low / step + 1e-9) * step, ceil(high / step - 1e-9) * step, step};
}

static int steps_of(axis a) { return a.step > 0 ? (int)round((a.high - a.low) / a.step) : -1; }

static phrase tick_phrase(axis a, int index) {
    double value = a.low + index * a.step;
    return a.step >= 1 ? count_phrase(value) : phrase_of("%.6g", value);
}

void chart_open(page *p, const chart *c, const char *description) {
    put(p, "<div class=\"chart%s\"><svg height=\"%u\" role=\"img\" aria-label=\"%s\">",
        c->y.step > 0 ? "" : " bare", c->height, description);
    int columns = steps_of(c->x), rows = steps_of(c->y);
    for (int i = 0; i <= rows; i++) {
        double y = 100 - 100.0 * i / rows;
        put(p, "<line class=\"grid\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>", y, y);
        put(p, "<text class=\"end\" x=\"-7\" y=\"%.2f%%\" dy=\"4\">%s</text>", y,
            tick_phrase(c->y, i).text);
    }
    for (int i = 0; i <= columns; i++) {
        double x = 100.0 * i / columns;
        put(p, "<line class=\"%s\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%u\" y2=\"%u\"/>", "axis", x, x,
            c->height, c->height + 4);
        put(p, "<text class=\"middle\" x=\"%.2f%%\" y=\"100%%\" dy=\"17\">%s</text>", x,
            tick_phrase(c->x, i).text);
    }
    put(p, "<line class=\"axis\" x2=\"100%%\" y1=\"100%%\" y2=\"100%%\"/>");
    put(p, "<text class=\"middle title\" x=\"50%%\" y=\"100%%\" dy=\"34\">%s</text>", c->x_title);
    if (c->y_title) put(p, "<text class=\"title\" x=\"-26\" y=\"-12\">%s</text>", c->y_title);
}

void chart_open_lines(page *p) {
    put(p, "<svg class=\"lines\" viewBox=\"0 0 1000 1000\" preserveAspectRatio=\"none\">");
}

void chart_close_lines(page *p) { put(p, "</svg>"); }

void chart_point(page *p, const chart *c, bool is_first, double x, double y) {
    put(p, "%s%.1f %.1f", is_first ? "M" : "L", 1000 * axis_share(c->x, x),
        1000 - 1000 * axis_share(c->y, y));
}

void chart_close(page *p) { put(p, "</svg></div>\n"); }

void put_variant_legend(page *p) {
    if (p->f->count == 1) return;
    put(p, "<p class=\"legend\">");
    EACH_FINDING(one, p) put_variant(p, one);
    put(p, "</p>");
}
