// The plans that a report draws on: floor, walls, links, exits, names and a scale.
#include <math.h>
#include <string.h>

#include "base/codec.h"
#include "place/flight.h"
#include "report_page.h"

#define TALLEST 470.0 // Pixels, which leaves room for more on a printed page.
enum { MOST_LABELS = 40 };

static double width_of(throng_box b) { return b.x1 - b.x0; }
static double depth_of(throng_box b) { return b.y1 - b.y0; }
static throng_point middle_of(throng_box b) {
    return (throng_point){(b.x0 + b.x1) / 2, (b.y0 + b.y1) / 2};
}

void plan_choose_box(page *p) {
    throng_box box = throng_scene_bounds(p->f->items->scene);
    EACH_FINDING(one, p) {
        throng_box own = throng_scene_bounds(one->scene);
        box = (throng_box){fmin(box.x0, own.x0), fmin(box.y0, own.y0), fmax(box.x1, own.x1),
                           fmax(box.y1, own.y1)};
    }
    // A sliver would have no room for its scale.
    double wider = fmax(depth_of(box) / 2.5 - width_of(box), 0) / 2;
    double deeper = fmax(width_of(box) / 25 - depth_of(box), 0) / 2;
    p->box = (throng_box){box.x0 - wider, box.y0 - deeper, box.x1 + wider, box.y1 + deeper};
}

uint32_t plan_storeys(const finding *one) {
    return (uint32_t)fmin(one->scene->storey_count, MOST_DRAWN_STOREYS);
}

// ---- Shapes, in metres ----

// Corners too close together to tell apart are left out, which bounds the size of a detailed plan.
static void put_ring(page *p, const throng_point *points, uint32_t count) {
    double finest = fmax(width_of(p->box), depth_of(p->box)) / 3000;
    throng_point last = {INFINITY, 0};
    for (uint32_t i = 0; i < count; i++) {
        throng_point at = plan_point(p, points[i]);
        if (fabs(at.x - last.x) < finest && fabs(at.y - last.y) < finest) continue;
        put(p, "%s%.2f %.2f", i ? " " : "M", at.x, at.y);
        last = at;
    }
    put(p, "Z");
}

static void put_rings(page *p, const throng_area *area, bool with_holes) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    for (uint32_t i = 0; i < count; i++)
        if (with_holes || rings[i].kind == THRONG_OUTLINE)
            put_ring(p, rings[i].points, rings[i].count);
}

void put_area_path(page *p, const throng_area *area, const char *style) {
    put(p, "<path class=\"%s\" d=\"", style);
    put_rings(p, area, true);
    put(p, "\"/>");
}

static void put_link(page *p, const throng_link_def *link, uint32_t storey) {
    if (link->kind >= THRONG_LIFT) {
        for (int end = 0; end < 2; end++) {
            throng_point at = plan_point(p, end ? link->to : link->from);
            if ((end ? link->to_storey : link->from_storey) == storey)
                put(p, "<rect class=\"link\" x=\"%.2f\" y=\"%.2f\" width=\".6\" height=\".6\"/>",
                    at.x - 0.3, at.y - 0.3);
        }
        return;
    }
    throng_mouth mouth = throng_mouth_of(link, 0);
    uint32_t treads = link->kind == THRONG_RAMP ? 1 : (uint32_t)fmin(ceil(mouth.length / 0.5), 60);
    put(p, "<path class=\"link\" d=\"");
    for (uint32_t i = 0; i < treads; i++) {
        throng_point corners[4];
        throng_mouth_strip(&mouth, mouth.length * i / treads, mouth.length * (i + 1) / treads, 0,
                           corners);
        put_ring(p, corners, 4);
    }
    put(p, "\"/>");
}

static bool is_link_on(const throng_link_def *link, uint32_t storey) {
    return link->from_storey == storey || link->to_storey == storey;
}

static void put_links(page *p, const panel *at) {
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(at->one->scene->place, i, &link, sizeof link); i++)
        if (is_link_on(&link, at->storey)) put_link(p, &link, at->storey);
}

// Returns a digest of the storey's flights, and with a page writes their outlines too.
static uint64_t trace_flights(page *p, const panel *at) {
    uint64_t shape = 0;
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(at->one->scene->place, i, &link, sizeof link); i++) {
        if (link.kind >= THRONG_LIFT || !is_link_on(&link, at->storey)) continue;
        shape = THRONG_DIGEST(shape, link.from.x, link.from.y, link.to.x, link.to.y, link.width);
        throng_mouth mouth = throng_mouth_of(&link, 0);
        throng_point corners[4];
        throng_mouth_strip(&mouth, 0, mouth.length, 0, corners);
        if (p) put_ring(p, corners, 4);
    }
    return shape;
}

// A floor is written once, however many plans show it.
static uint32_t define_ground(page *p, const panel *at) {
    const throng_area *ground = throng_place_ground(at->one->scene->place, at->storey);
    uint64_t shape = throng_area_digest(ground) + trace_flights(NULL, at);
    for (uint32_t i = 0; i < p->ground_count; i++)
        if (p->grounds[i] == shape) return i;
    uint32_t id = p->ground_count++;
    p->grounds[id] = shape;
    put(p, "<defs><path id=\"outline%u\" d=\"", id);
    put_rings(p, ground, false);
    put(p, "\"/><path id=\"floor%u\" vector-effect=\"non-scaling-stroke\" d=\"", id);
    put_rings(p, ground, true);
    put(p, "\"/><path id=\"flights%u\" d=\"", id);
    trace_flights(p, at);
    put(p,
        "\"/><clipPath id=\"clip%u\"><use href=\"#floor%u\"/><use href=\"#flights%u\"/>"
        "</clipPath></defs>",
        id, id, id);
    return id;
}

static bool is_exit_on(const throng_exit_result *exit, uint32_t storey) {
    return exit->storey == storey && !isnan(exit->bounds.x0);
}

static void put_exits_and_barriers(page *p, const panel *at) {
    const throng_scene *scene = at->one->scene;
    const throng_measurements *m = at->one->detail.results;
    put(p, "<g clip-path=\"url(#clip%u)\">", at->ground);
    for (const throng_exit_result *exit = m->exits; exit < m->exits + m->exit_count; exit++) {
        if (!is_exit_on(exit, at->storey)) continue;
        const throng_area *area = shape_of_exit(scene, exit);
        throng_point centre = plan_point(p, middle_of(exit->bounds));
        if (area) put_area_path(p, area, "exit");
        else
            put(p, "<circle class=\"exit\" cx=\"%.2f\" cy=\"%.2f\" r=\".3\"/>", centre.x, centre.y);
    }
    put(p, "</g>");
    for (const throng_barrier *b = scene->barriers; b < scene->barriers + scene->barrier_count; b++)
        if (b->storey == at->storey) put_area_path(p, b->area, b->closed ? "shut" : "barrier");
}

// ---- Words, in pixels ----

void plan_anchor(page *p, throng_point at) {
    throng_point from = plan_point(p, at);
    put(p, "<svg x=\"%.2f%%\" y=\"%.2f%%\">", 100 * from.x / width_of(p->box),
        100 * from.y / depth_of(p->box));
}

// What is near an edge of the plan is named outside that edge, where the name hides nothing.
void plan_label(page *p, throng_box beside, const char *style, const char *text) {
    throng_box b = p->box;
    const double gaps[] = {b.y1 - beside.y1, beside.y0 - b.y0, beside.x0 - b.x0, b.x1 - beside.x1};
    enum { NORTH, SOUTH, WEST, EAST } side = NORTH;
    bool is_upright = depth_of(beside) > 0.6 * depth_of(b) && width_of(beside) < depth_of(beside);
    for (int i = side = is_upright ? WEST : NORTH; i <= EAST; i++)
        if (gaps[i] < gaps[side]) side = i;
    if (gaps[side] > 0.12 * fmax(width_of(b), depth_of(b))) side = NORTH;
    throng_point at = middle_of(beside);
    if (side <= SOUTH) at.y = side == NORTH ? beside.y1 : beside.y0;
    else at.x = side == WEST ? beside.x0 : beside.x1;
    at = (throng_point){fmin(fmax(at.x, b.x0), b.x1), fmin(fmax(at.y, b.y0), b.y1)};
    plan_anchor(p, at);
    put(p, "<text class=\"name %s\" y=\"%s\" transform=\"rotate(%s)\">%s</text></svg>", style,
        side == SOUTH ? "16" : "-8",
        side == WEST   ? "-90"
        : side == EAST ? "90"
                       : "0",
        text);
}

static void put_names(page *p, const panel *at) {
    const throng_scene *scene = at->one->scene;
    const throng_measurements *m = at->one->detail.results;
    for (uint32_t i = 0; i < m->exit_count && m->exit_count <= MOST_LABELS; i++)
        if (is_exit_on(&m->exits[i], at->storey))
            plan_label(p, m->exits[i].bounds, "of-exit", m->exits[i].name);
    for (uint32_t i = 0; i < scene->barrier_count && scene->barrier_count <= MOST_LABELS; i++) {
        const throng_barrier *b = &scene->barriers[i];
        bool is_repeat = i && b[-1].name == b->name && b[-1].storey == b->storey;
        if (b->closed && b->storey == at->storey && !is_repeat)
            plan_label(p, throng_area_bounds(b->area), "of-shut",
                       phrase_of("%.120s (shut)", b->name).text);
    }
}

static void put_scale(page *p) {
    double length = axis_over(0, width_of(p->box), 9).step, share = 100 * length / width_of(p->box);
    put(p,
        "<g class=\"scale\" transform=\"translate(0 26)\"><rect y=\"100%%\" width=\"%.3f%%\" "
        "height=\"4\"/><rect class=\"half\" y=\"100%%\" width=\"%.3f%%\" height=\"4\"/><text "
        "x=\"%.3f%%\" y=\"100%%\" dx=\"6\" dy=\"6\">%g m</text></g>",
        share, share / 2, share, length);
}

// In the plan's own coordinates, beyond the names at its edges.
static void put_axes(page *p) {
    throng_box b = p->box;
    double step =
        axis_over(0, fmax(width_of(b), depth_of(b)), fmax(fabs(b.x0), fabs(b.y0)) < 1e4 ? 10 : 5)
            .step;
    int decimals = step != floor(step);
    put(p, "<g class=\"axes\" transform=\"translate(0 24)\"><line x2=\"100%%\" y1=\"100%%\" "
           "y2=\"100%%\"/>"
           "<text class=\"end\" y=\"100%%\" dx=\"-14\" dy=\"16\">m</text>");
    for (int i = 0; (ceil(b.x0 / step) + i) * step <= b.x1; i++) {
        double x = (ceil(b.x0 / step) + i) * step;
        put(p,
            "<svg x=\"%.2f%%\" y=\"100%%\"><line y2=\"4\"/><text class=\"middle\" "
            "y=\"16\">%.*f</text></svg>",
            100 * (x - b.x0) / width_of(b), decimals, x);
    }
    put(p, "</g><g class=\"axes\" transform=\"translate(-24 0)\"><line y2=\"100%%\"/>");
    for (int i = 0; (ceil(b.y0 / step) + i) * step <= b.y1; i++) {
        double y = (ceil(b.y0 / step) + i) * step;
        put(p,
            "<svg y=\"%.2f%%\"><line x2=\"-4\"/><text class=\"middle\" y=\"-8\" "
            "transform=\"rotate(-90)\">%.*f</text></svg>",
            100 * (b.y1 - y) / depth_of(b), decimals, y);
    }
    put(p, "</g>");
}

// ---- Panels ----

// Threes go three to a row, which leaves no hole.
static uint32_t columns_of_all(const page *p) {
    uint32_t count = p->f->count, across = count > 1 ? count : plan_storeys(p->f->items);
    if (across == 1 || width_of(p->box) > (count > 1 ? 4 : 2.4) * depth_of(p->box)) return 1;
    return across % 3 == 0 || across == 5 ? 3 : 2;
}

double plan_pixel(const page *p) {
    static const double narrowest[] = {0, 430, 270, 180}; // Pixels, on paper.
    return fmax(width_of(p->box) / narrowest[columns_of_all(p)], depth_of(p->box) / TALLEST);
}

static void put_panel(page *p, panel at, bool is_named, plan_layers layers) {
    const throng_scene *scene = at.one->scene;
    double width = width_of(p->box), depth = depth_of(p->box);
    put(p, "<div class=\"panel\"><p class=\"heading\">");
    if (is_named) put_variant(p, at.one);
    if (scene->storey_count > 1)
        put(p, "<span class=\"storey\">%s</span>", scene->storey_names[at.storey]);
    put(p,
        "</p><div class=\"plan\"><svg role=\"img\" aria-label=\"Plan of %s\" "
        "style=\"aspect-ratio:%.5g;max-width:calc(var(--tallest,%gpx)*%.5g)\"><svg viewBox=\"0 0 "
        "%.3f %.3f\">",
        scene->storey_names[at.storey], width / depth, TALLEST, width / depth, width, depth);
    at.ground = define_ground(p, &at);
    put(p, "<use class=\"masonry\" href=\"#floor%u\"/>", at.ground);
    put(p, "<use class=\"solid\" href=\"#outline%u\"/><use class=\"floor\" href=\"#floor%u\"/>",
        at.ground, at.ground);
    put(p, "<use class=\"floor\" href=\"#flights%u\"/>", at.ground);
    if (layers.under) layers.under(p, &at, layers.context);
    put_links(p, &at);
    put_exits_and_barriers(p, &at);
    put(p, "<use class=\"walls\" href=\"#floor%u\"/></svg>", at.ground);
    put_names(p, &at);
    if (layers.over) layers.over(p, &at, layers.context);
    if (layers.has_axes) put_axes(p);
    else put_scale(p);
    put(p, "</svg></div></div>\n");
}

void put_plans(page *p, bool of_all, plan_layers layers) {
    const findings *f = p->f;
    uint32_t count = of_all ? f->count : 1;
    static const char *const styles[] = {"", "", " pairs", " pairs trios"};
    put(p, "<div class=\"panels%s\">", of_all ? styles[columns_of_all(p)] : " with-axes");
    for (uint32_t storey = 0; storey < MOST_DRAWN_STOREYS; storey++)
        for (const finding *one = f->items; one < f->items + count; one++) {
            panel at = {one, storey, 0};
            if (storey < plan_storeys(one) && (!layers.is_wanted || layers.is_wanted(p, &at)))
                put_panel(p, at, count > 1, layers);
        }
    put(p, "</div>");
}
