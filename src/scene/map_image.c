// Fills a map's cells from an image, a pixel to a cell. Its top is north. Values are taken as they
// are stored, with no gamma, and a pixel that is mostly transparent holds nothing.
#include <math.h>

#include "base/try.h"
#include "people/colours.h"
#include "scene/map_draft.h"

#define TOLERANCE 40 // Between a pixel's colour and a label's, as a distance in RGB.

static const uint8_t *pixel_of(const throng_map_draft *d, size_t cell) {
    size_t width = d->image.width;
    return d->image.pixels + 4 * ((d->image.height - 1 - cell / width) * width + cell % width);
}

static double grey_of(const uint8_t *pixel) { return (pixel[0] + pixel[1] + pixel[2]) / 765.0; }

static uint32_t nearest_label(const uint8_t *pixel, const uint32_t *colours, uint32_t count) {
    uint32_t label = 0;
    int least = TOLERANCE * TOLERANCE + 1;
    for (uint32_t i = 0; i < count && pixel[3] >= 128; i++) {
        int red = pixel[0] - (int)(colours[i] >> 16),
            green = pixel[1] - (int)(colours[i] >> 8 & 255);
        int blue = pixel[2] - (int)(colours[i] & 255),
            far = red * red + green * green + blue * blue;
        if (far >= least) continue;
        least = far;
        label = i + 1;
    }
    return label;
}

static throng_status fill_labels(const throng_map_draft *d, size_t cells) {
    throng_scene_reader *r = d->reader;
    const throng_node *labels = throng_key_value(d->keys, KEY_MAP_LABELS);
    uint32_t colours[THRONG_MAX_LABELS] = {0};
    bool seen[THRONG_MAX_LABELS + 1] = {false};
    for (uint32_t i = 0; i < labels->count; i++) {
        const throng_node *colour = labels->entries[i].value;
        if (colour->kind != THRONG_NODE_TEXT || !throng_colour_parse(colour->text, &colours[i]))
            return throng_fail_on(r->err, labels->entries[i].key,
                                  "the label '%.60s' is %s; expected its colour in the image, in "
                                  "quotes, as in '#ff0000'",
                                  d->map->labels[i + 1], throng_node_describe(colour).text);
    }
    for (size_t cell = 0; cell < cells; cell++) {
        uint32_t label = nearest_label(pixel_of(d, cell), colours, labels->count);
        d->values[cell] = (float)label;
        seen[label] = true;
    }
    for (uint32_t i = 0; i < labels->count; i++)
        if (!seen[i + 1])
            RETURN_IF_FAILED(throng_scene_warn(r->scene, labels->entries[i].key->origin, r->err,
                                               "no pixel has the colour #%06x of the label '%.60s'",
                                               colours[i], d->map->labels[i + 1]));
    return THRONG_OK;
}

static throng_status fill_heights(const throng_map_draft *d, size_t cells) {
    double range[2] = {0, 1};
    const throng_node *given = throng_key_value(d->keys, KEY_MAP_RANGE);
    if (given)
        RETURN_IF_FAILED(throng_key_coordinates(given, KEY_MAP_RANGE, 2, range, d->reader->err));
    for (size_t cell = 0; cell < cells; cell++) {
        const uint8_t *pixel = pixel_of(d, cell);
        d->values[cell] =
            pixel[3] < 128 ? 0 : (float)(range[0] + (range[1] - range[0]) * grey_of(pixel));
    }
    return THRONG_OK;
}

// As in a flow map: red is x and green is y, with 128 for none.
static void fill_directions(const throng_map_draft *d, size_t cells) {
    for (size_t i = 0; i < 2 * cells; i++) {
        const uint8_t *pixel = pixel_of(d, i / 2);
        d->values[i] = pixel[3] < 128 ? 0 : fmaxf((float)(pixel[i % 2] - 128) / 127, -1);
    }
}

// ---- Obstacles ----

static throng_status fill_obstacles(const throng_map_draft *d, size_t cells) {
    for (size_t cell = 0; cell < cells; cell++)
        d->values[cell] = pixel_of(d, cell)[3] >= 128 && grey_of(pixel_of(d, cell)) < 0.5 ? 1 : 0;
    const throng_map *map = d->map;
    const throng_cell_grid grid = {d->values, map->columns, map->rows, map->corner, map->cell};
    throng_status status = throng_shape_add_cells(d->solid, THRONG_OBSTACLE, &grid, d->reader->err);
    if (status != THRONG_FULL) return status;
    return throng_fail_on(d->reader->err, d->keys,
                          "the obstacles of '%.60s' have over %d corners; expected a plainer image",
                          map->name, THRONG_MAX_VERTICES);
}

throng_status throng_fill_map_from_image(const throng_map_draft *d) {
    size_t cells = (size_t)d->map->columns * d->map->rows;
    if (d->solid) return fill_obstacles(d, cells);
    if (d->map->kind == THRONG_MAP_LABELS) return fill_labels(d, cells);
    if (d->map->kind == THRONG_MAP_HEIGHT) return fill_heights(d, cells);
    fill_directions(d, cells);
    return THRONG_OK;
}
