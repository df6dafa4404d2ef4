// The key `maps`. They are read before the place is built, since obstacle maps shape it.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/image.h"
#include "scene/map_draft.h"

enum { OBSTACLES = THRONG_MAP_PAINT + 1 }; // The last word of `kind`.

throng_status throng_add_map(throng_scene_reader *r, const throng_node *name, throng_map **out) {
    throng_scene *scene = r->scene;
    throng_script *script = &scene->script;
    if (!script->maps) {
        script->maps = throng_arena_take(&scene->arena, THRONG_MAX_MAPS, sizeof *script->maps);
        script->map_origins =
            throng_arena_take(&scene->arena, THRONG_MAX_MAPS, sizeof(throng_origin));
        script->cycles = throng_arena_take(&scene->arena, THRONG_MAX_MAPS, sizeof *script->cycles);
    }
    if (!script->maps || !script->map_origins || !script->cycles) return throng_fail_memory(r->err);
    if (script->map_count == THRONG_MAX_MAPS)
        return throng_fail_on(r->err, name,
                              "there are too many maps and signals; expected at most %d",
                              THRONG_MAX_MAPS);
    for (uint32_t i = 0; i < script->map_count; i++)
        if (strcmp(script->maps[i].name, name->text) == 0)
            return throng_fail_on(r->err, name, "'%.60s' is also a map; expected a name of its own",
                                  name->text);
    script->map_origins[script->map_count] = name->origin;
    *out = &script->maps[script->map_count++];
    (*out)->name = throng_arena_text(&scene->arena, name->text, name->count);
    return (*out)->name ? THRONG_OK : throng_fail_memory(r->err);
}

// Refuses keys that the kind has no use for, and a kind without those that it needs.
static throng_status check_keys(const throng_map_draft *d, int kind) {
    static const char *const forms[] = {"labels, each with its areas or its colour in an image",
                                        "areas, or an image and its range", "areas or an image",
                                        "only box, cell and storey", "areas or an image"};
    bool image = throng_key_value(d->keys, KEY_MAP_IMAGE),
         areas = throng_key_value(d->keys, KEY_MAP_AREAS);
    bool labels = throng_key_value(d->keys, KEY_MAP_LABELS),
         range = throng_key_value(d->keys, KEY_MAP_RANGE);
    bool fits = kind == THRONG_MAP_LABELS  ? labels && !areas
                : kind == THRONG_MAP_PAINT ? !labels && !areas && !image
                                           : !labels && areas != image;
    if (fits && (!range || (image && kind == THRONG_MAP_HEIGHT))) return THRONG_OK;
    return throng_fail_on(d->reader->err, d->keys,
                          "the keys of '%.60s' do not suit kind: %s; expected %s, or another kind",
                          d->map->name, throng_key_word_at(KEY_MAP_KIND, kind), forms[kind]);
}

static throng_status name_labels(const throng_map_draft *d) {
    static const char *const solidity[] = {"none", "solid", NULL};
    throng_scene_reader *r = d->reader;
    const throng_node *given = throng_key_value(d->keys, KEY_MAP_LABELS);
    if (d->solid) d->map->labels = solidity;
    if (!given) return THRONG_OK;
    const char **names;
    uint32_t count;
    RETURN_IF_FAILED(
        throng_read_names(r, given, KEY_MAP_LABELS, THRONG_MAX_LABELS, &names, &count));
    if (throng_word_index(names, "none") >= 0)
        return throng_fail_on(r->err, given,
                              "'none' is what a cell with no label has; expected another");
    const char **labels = throng_arena_take(&r->scene->arena, count + 2, sizeof *labels);
    if (!labels) return throng_fail_memory(r->err);
    labels[0] = "none";
    for (uint32_t i = 0; i < count; i++) labels[i + 1] = names[i];
    d->map->labels = labels;
    return THRONG_OK;
}

static throng_box bounds_of(const throng_shape *ground) {
    throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const throng_ring *ring = ground->rings; ring < ground->rings + ground->ring_count; ring++)
        for (uint32_t i = 0; ring->kind == THRONG_OUTLINE && i < ring->count; i++)
            box = (throng_box){fmin(box.x0, ring->points[i].x), fmin(box.y0, ring->points[i].y),
                               fmax(box.x1, ring->points[i].x), fmax(box.y1, ring->points[i].y)};
    return box;
}

// Pixels are square, so an image must have its box's shape, to within one.
static throng_status size_up(const throng_map_draft *d, throng_box box) {
    throng_map *map = d->map;
    const throng_texture *image = &d->image;
    double width = box.x1 - box.x0, height = box.y1 - box.y0;
    map->corner = (throng_point){box.x0, box.y0};
    map->cell = image->pixels ? width / image->width : map->labels ? 0.25 : 0.5;
    RETURN_IF_FAILED(throng_key_number(d->keys, KEY_MAP_CELL, &map->cell, d->reader->err));
    double columns = fmax(ceil(width / map->cell - 1e-6), 1),
           rows = fmax(ceil(height / map->cell - 1e-6), 1);
    if (image->pixels && (fabs(width / map->cell - image->width) > 1 ||
                          fabs(height / map->cell - image->height) > 1))
        return throng_fail_on(
            d->reader->err, throng_key_value(d->keys, KEY_MAP_IMAGE),
            "the map '%.60s' is %u x %u pixels, the wrong size for its %.6g x %.6g m; "
            "expected %.0f x %.0f at %.4g m a pixel, or a box of the image's shape",
            map->name, image->width, image->height, width, height, columns, rows, map->cell);
    double cells = columns * rows;
    const throng_script *script = &d->reader->scene->script;
    for (const throng_map *other = script->maps; other < map; other++)
        cells += (double)other->columns * other->rows;
    if (!(cells <= THRONG_MAX_MAP_CELLS - THRONG_MAX_MAPS))
        return throng_fail_on(
            d->reader->err, d->keys,
            "with '%.60s', at %.0f x %.0f, the maps have over %d cells; expected a "
            "larger cell or a smaller box",
            map->name, columns, rows, THRONG_MAX_MAP_CELLS - THRONG_MAX_MAPS);
    map->columns = image->pixels ? image->width : (uint32_t)columns;
    map->rows = image->pixels ? image->height : (uint32_t)rows;
    return THRONG_OK;
}

static throng_status load_image(throng_map_draft *d) {
    throng_scene_reader *r = d->reader;
    const throng_node *file = throng_key_value(d->keys, KEY_MAP_IMAGE);
    if (!file) return THRONG_OK;
    const char *path;
    RETURN_IF_FAILED(throng_read_path(r, file, "the map", &path));
    return throng_blame(file->origin, "the map", throng_image_load(path, &d->image, r->err),
                        r->err);
}

static throng_status read_map(throng_map_draft *d, throng_shape *const *grounds) {
    throng_scene_reader *r = d->reader;
    throng_map *map = d->map;
    int kind = THRONG_MAP_LABELS;
    RETURN_IF_FAILED(throng_key_check(d->keys, KEY_MAPS, r->err));
    RETURN_IF_FAILED(throng_key_word(d->keys, KEY_MAP_KIND, &kind, r->err));
    RETURN_IF_FAILED(check_keys(d, kind));
    RETURN_IF_FAILED(throng_read_storey(r, d->keys, &map->storey));
    const throng_node *box = throng_key_value(d->keys, KEY_MAP_BOX);
    const throng_area *extent = NULL;
    if (box) RETURN_IF_FAILED(throng_read_area(r, box, KEY_MAP_BOX, &extent, &map->storey));
    map->kind = kind == OBSTACLES ? THRONG_MAP_LABELS : (throng_map_kind)kind;
    d->solid = kind == OBSTACLES ? grounds[map->storey] : NULL;
    RETURN_IF_FAILED(name_labels(d));
    RETURN_IF_FAILED(load_image(d));
    RETURN_IF_FAILED(
        size_up(d, extent ? throng_area_bounds(extent) : bounds_of(grounds[map->storey])));
    if (kind == THRONG_MAP_PAINT) return THRONG_OK;
    map->value_count = (uint64_t)map->columns * map->rows * (kind == THRONG_MAP_GRADIENT ? 2 : 1);
    map->values = d->values = throng_arena_take(&r->scene->arena, map->value_count, sizeof(float));
    if (!d->values) return throng_fail_memory(r->err);
    return d->image.pixels ? throng_fill_map_from_image(d) : throng_fill_map_from_areas(d);
}

throng_status throng_read_maps(throng_scene_reader *r, const throng_node *root,
                               throng_shape *const *grounds) {
    const throng_node *all = throng_key_value(root, KEY_MAPS);
    if (all && all->kind != THRONG_NODE_MAP) return throng_key_fail(all, KEY_MAPS, r->err);
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; all && i < all->count && status == THRONG_OK; i++) {
        throng_map_draft draft = {.reader = r, .keys = all->entries[i].value};
        status = throng_add_map(r, all->entries[i].key, &draft.map);
        if (status == THRONG_OK) status = read_map(&draft, grounds);
        throng_release(NULL, draft.image.pixels);
    }
    return status;
}
