// Fills a map's cells from areas. A cell belongs to an area if its middle does.
#include "base/angle.h"
#include "base/try.h"
#include "formats/geos.h"
#include "place/spot.h"
#include "scene/map_draft.h"

typedef struct patch {
    const throng_area *area;
    float values[2];
    double fade; // Metres outside it over which a height falls to nothing.
} patch;

static double distance_to(const throng_area *area, throng_point p) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    double least = INFINITY;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0; i < ring->count; i++) {
            throng_point a = ring->points[i], b = ring->points[(i + 1) % ring->count];
            double dx = b.x - a.x, dy = b.y - a.y, x = p.x - a.x, y = p.y - a.y;
            double along = throng_clamp((x * dx + y * dy) / (dx * dx + dy * dy + 1e-30), 0, 1);
            x -= along * dx;
            y -= along * dy;
            least = fmin(least, x * x + y * y);
        }
    return sqrt(least);
}

static uint32_t index_at(double metres, const throng_map *map, uint32_t count) {
    return (uint32_t)throng_clamp(metres / map->cell, 0, count);
}

// Heights add up. Otherwise a later area covers an earlier one. Returns whether it reached a cell.
static bool lay(const throng_map_draft *d, patch p) {
    const throng_map *map = d->map;
    throng_box box = throng_area_bounds(p.area);
    double more = p.fade + map->cell;
    uint32_t left = index_at(box.x0 - p.fade - map->corner.x, map, map->columns);
    uint32_t right = index_at(box.x1 + more - map->corner.x, map, map->columns);
    uint32_t top = index_at(box.y1 + more - map->corner.y, map, map->rows);
    bool reached = false;
    for (uint32_t row = index_at(box.y0 - p.fade - map->corner.y, map, map->rows); row < top; row++)
        for (uint32_t column = left; column < right; column++) {
            throng_point at = {map->corner.x + (column + 0.5) * map->cell,
                               map->corner.y + (row + 0.5) * map->cell};
            double part = throng_area_contains(p.area, at);
            if (part == 0 && p.fade > 0) part = 1 - distance_to(p.area, at) / p.fade;
            if (part <= 0) continue;
            size_t cell = (size_t)row * map->columns + column;
            reached = true;
            if (map->kind == THRONG_MAP_HEIGHT) d->values[cell] += (float)(part * p.values[0]);
            else if (map->kind == THRONG_MAP_LABELS) d->values[cell] = p.values[0];
            else
                for (int i = 0; i < 2; i++) d->values[2 * cell + i] = p.values[i];
        }
    return reached;
}

static throng_status cut_out(const throng_map_draft *d, const throng_area *area) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    throng_shape shape = {0};
    throng_status status = throng_shape_add_rings(&shape, rings, count, d->reader->err);
    if (status == THRONG_OK) status = throng_shape_add_obstacles(d->solid, &shape, d->reader->err);
    throng_shape_clear(&shape);
    return status;
}

static throng_status lay_area(const throng_map_draft *d, const throng_node *node, patch p) {
    throng_scene_reader *r = d->reader;
    uint32_t storey = d->map->storey;
    RETURN_IF_FAILED(throng_read_area(r, node, KEY_PATCH_AREA, &p.area, &storey));
    if (storey != d->map->storey)
        return throng_fail_on(
            r->err, node, "this area is on '%.60s'; expected one on '%.60s', as its map is",
            r->scene->storey_names[storey], r->scene->storey_names[d->map->storey]);
    bool reached = lay(d, p);
    if (d->solid) return throng_blame(node->origin, "the obstacle", cut_out(d, p.area), r->err);
    if (reached) return THRONG_OK;
    return throng_scene_warn(r->scene, node->origin, r->err,
                             "this area covers no cell of the map '%.60s'; it is outside the map's "
                             "box, or thinner than its cell of %g m",
                             d->map->name, d->map->cell);
}

static throng_status lay_label(const throng_map_draft *d, const throng_node *list, uint32_t label) {
    uint32_t count;
    const throng_node *const *items = throng_items_of(&list, &count);
    for (uint32_t i = 0; i < count; i++)
        RETURN_IF_FAILED(lay_area(d, items[i], (patch){.values = {(float)label}}));
    return THRONG_OK;
}

static throng_status lay_patch(const throng_map_draft *d, const throng_node *item) {
    throng_error *err = d->reader->err;
    bool is_height = d->map->kind == THRONG_MAP_HEIGHT;
    double value = 1, degrees = 0;
    patch p = {0};
    RETURN_IF_FAILED(throng_key_check(item, KEY_MAP_AREAS, err));
    RETURN_IF_FAILED(throng_key_number(item, KEY_PATCH_VALUE, &value, err));
    RETURN_IF_FAILED(throng_key_number(item, KEY_PATCH_FADE, &p.fade, err));
    RETURN_IF_FAILED(throng_key_number(item, KEY_PATCH_HEADING, &degrees, err));
    const throng_node *area = throng_key_value(item, KEY_PATCH_AREA);
    bool has_heading = throng_key_value(item, KEY_PATCH_HEADING);
    if (!area || has_heading == is_height || (!is_height && (p.fade > 0 || fabs(value) > 1)))
        return throng_fail_on(err, item, "this does not suit a %s",
                              is_height
                                  ? "height map; expected {area: AREA, value: V, fade: METRES}"
                                  : "gradient map; expected {area: AREA, heading: DEGREES}, and "
                                    "any value from -1 to 1");
    throng_point way = throng_direction_of(degrees * THRONG_DEGREE);
    for (int i = 0; i < 2; i++)
        p.values[i] = (float)(value * throng_clamp(i ? way.y : way.x, -1, 1));
    return lay_area(d, area, p);
}

throng_status throng_fill_map_from_areas(const throng_map_draft *d) {
    const throng_node *labels = throng_key_value(d->keys, KEY_MAP_LABELS);
    const throng_node *areas = throng_key_value(d->keys, KEY_MAP_AREAS);
    for (uint32_t i = 0; labels && i < labels->count; i++)
        RETURN_IF_FAILED(lay_label(d, labels->entries[i].value, i + 1));
    if (!areas) return THRONG_OK;
    if (d->solid) return lay_label(d, areas, 1);
    uint32_t count;
    const throng_node *const *items = throng_items_of(&areas, &count);
    for (uint32_t i = 0; i < count; i++) RETURN_IF_FAILED(lay_patch(d, items[i]));
    return THRONG_OK;
}
