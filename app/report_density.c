// The maps of density and of level of service in a report.
#include <math.h>

#include "base/memory.h"
#include "report_page.h"

enum { CLASS_COUNT = 6, MOST_CELLS_ACROSS = 200 };

typedef enum map_kind { PEAK_MAP, SERVICE_MAP } map_kind;

static int class_of(const throng_map_cell *cell, map_kind kind) {
    return kind == SERVICE_MAP ? cell->level - 'A' : (int)fmin(cell->peak, CLASS_COUNT - 1);
}

// A large plan has several cells to a square, which then shows the worst of them.
typedef struct raster {
    double side;
    throng_point corner; // The south-west one, which is a cell's too.
    uint32_t columns, rows;
    uint8_t *classes; // One more than each, or 0.
} raster;

static raster raster_of(const page *p, const throng_measurements *m, uint32_t storey,
                        map_kind kind) {
    throng_box b = p->box;
    raster r = {.side =
                    m->cell * ceil(fmax(b.x1 - b.x0, b.y1 - b.y0) / m->cell / MOST_CELLS_ACROSS),
                .corner = {floor(b.x0 / m->cell) * m->cell, floor(b.y0 / m->cell) * m->cell}};
    r.columns = (uint32_t)ceil((b.x1 - r.corner.x) / r.side);
    r.rows = (uint32_t)ceil((b.y1 - r.corner.y) / r.side);
    r.classes = throng_allocate(NULL, (size_t)r.columns * r.rows, 1);
    const throng_density_map *map = &m->maps[storey];
    for (uint32_t i = 0; r.classes && i < map->count; i++) {
        const throng_map_cell *cell = &map->cells[i];
        double column = floor((((double)cell->column + 0.5) * m->cell - r.corner.x) / r.side);
        double row = floor((((double)cell->row + 0.5) * m->cell - r.corner.y) / r.side);
        if (column < 0 || row < 0 || column >= r.columns || row >= r.rows) continue;
        uint8_t *at = &r.classes[(size_t)row * r.columns + (size_t)column];
        *at = (uint8_t)fmax(*at, class_of(cell, kind) + 1);
    }
    return r;
}

// Each class also covers those above it, so that no seam shows between two.
static void put_class(page *p, const raster *r, uint32_t least) {
    for (uint32_t row = 0; row < r->rows; row++) {
        const uint8_t *classes = r->classes + (size_t)row * r->columns;
        for (uint32_t column = 0; column < r->columns; column++) {
            uint32_t first = column;
            while (column < r->columns && classes[column] > least) column++;
            if (column > first) put(p, "M%u %uH%uv1H%uz", first, row, column, first);
        }
    }
}

static void put_map(page *p, const panel *at, const void *context) {
    map_kind kind = *(const map_kind *)context;
    raster r = raster_of(p, at->one->detail.results, at->storey, kind);
    throng_point corner = plan_point(p, r.corner);
    p->failed |= !r.classes;
    put(p, "<g clip-path=\"url(#clip%u)\"><g transform=\"translate(%.3f %.3f) scale(%g -%g)\">",
        at->ground, corner.x, corner.y, r.side, r.side);
    for (uint32_t i = 0; r.classes && i < CLASS_COUNT; i++) {
        put(p, "<path class=\"%s%u\" d=\"", kind == PEAK_MAP ? "d" : "s", i);
        put_class(p, &r, i);
        put(p, "\"/>");
    }
    put(p, "</g></g>");
    throng_release(NULL, r.classes);
}

static void put_key(page *p, map_kind kind) {
    static const char *const labels[][CLASS_COUNT] = {
        {"under 1", "1 to 2", "2 to 3", "3 to 4", "4 to 5", "5 or more"},
        {"A: under 0.31", "B: to 0.43", "C: to 0.72", "D: to 1.08", "E: to 2.15", "F: above"}};
    put(p, "<p class=\"ramp\">");
    for (uint32_t i = 0; i < CLASS_COUNT; i++)
        put(p, "<span><i class=\"%s%u\"></i>%s</span>", kind == PEAK_MAP ? "d" : "s", i,
            labels[kind][i]);
    put(p, "</p>");
}

static void put_exposure(page *p) {
    bool has_runs = p->f->seeds > 1;
    const char *columns[] = {"@Variant",
                             has_runs ? "#Mean of each run's highest" : "#Highest density",
                             "#People above the limit",
                             "#Longest time above it (s)",
                             has_runs ? "#Highest density of any run" : NULL,
                             NULL};
    phrase caption = phrase_of("Crowding, in people/m\xc2\xb2, against a limit of %g.",
                               p->f->items->detail.results->density_limit);
    if (has_runs) caption = phrase_of("%.100s Means of %u runs.", caption.text, p->f->seeds);
    table_open(p, "density", caption.text, columns);
    EACH_FINDING(one, p) {
        estimate peak = finding_estimate(one, "all", "", "peak_density");
        cell_variant(p, one);
        cell_number(p, peak.mean, 1);
        cell_number(p, finding_estimate(one, "all", "", "people_above").mean, 0);
        cell_number(p, finding_estimate(one, "all", "", "longest_above").mean, 0);
        if (has_runs) cell_number(p, peak.most, 1);
    }
    table_close(p);
}

void report_density(page *p) {
    put_exposure(p);
    for (map_kind kind = PEAK_MAP; kind <= SERVICE_MAP; kind++) {
        put(p, "<figure class=\"map\">");
        put_plans(p, true, (plan_layers){.under = put_map, .context = &kind});
        put_key(p, kind);
        caption_open(p);
        if (kind == PEAK_MAP)
            put(p,
                "The highest density at each spot, in people/m&sup2;, from the heads in a square "
                "%g&nbsp;m wide around it.",
                2 * p->f->items->detail.results->cell);
        else
            put(p,
                "Fruin's level of service for walkways, from the mean density at each spot while "
                "it is in use, in people/m&sup2;. At A people walk freely; at F they shuffle. A "
                "crowd that stands close together is at E or F even when it is safe.");
        put(p, "</figcaption></figure>\n");
    }
}
