// The keys `place` and `areas`, and areas wherever else they stand.
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "formats/geos.h"
#include "formats/try.h"
#include "formats/wkt.h"
#include "scene/read.h"

// ---- Plan files ----

throng_status throng_refuse_other_formats(const char *path, throng_error *err) {
    static const char *const plans[] = {".dxf", ".dwg", ".ifc", ".geojson", ".shp",
                                        ".svg", ".pdf", ".png", ".jpg"};
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++)
        if (throng_has_extension(path, plans[i]))
            return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                                  "%s files are not supported yet; expected a plan in WKT",
                                  plans[i]);
    return THRONG_OK;
}

static throng_status read_wkt(throng_scene_reader *r, const char *text, throng_origin origin,
                              throng_shape *shape) {
    RETURN_IF_FAILED(throng_wkt_read(text, origin, shape, r->err));
    if (!shape->ignored) return THRONG_OK;
    return throng_scene_warn(r->scene, origin, r->err,
                             "points and lines have no area, so are ignored (the WKT has %u); draw "
                             "walls as polygons",
                             shape->ignored);
}

// Paths are relative to the scene. One from a setting may also be relative to where it was typed.
static char *resolve_path(const throng_scene *scene, const throng_node *node) {
    const char *base = scene->origin.file;
    bool beside =
        node->text[0] != '/' && throng_descriptor_named(base) < 0; // A pipe has no folder.
    size_t folder = beside ? (size_t)(throng_file_name(base) - base) : 0;
    char *path = throng_text_join(base, folder, node->text);
    if (!path || access(path, F_OK) == 0) return path;
    for (char *at = path + folder; *at; at++)
        if (*at == '\\') *at = '/'; // As Windows writes them.
    if (node->origin.file != base && access(node->text, F_OK) == 0)
        memcpy(path, node->text, node->count + 1);
    return path;
}

static throng_status read_plan_at(throng_scene_reader *r, const throng_node *node, const char *path,
                                  throng_shape *shape) {
    if (access(path, R_OK))
        return throng_fail_on(r->err, node,
                              "cannot open the plan %.300s: %s; expected a WKT file, relative to "
                              "the scene, or WKT text",
                              path, strerror(errno));
    RETURN_IF_FAILED(throng_scene_add_file(r->scene, path, r->err));
    char *text = NULL;
    throng_status status = throng_refuse_other_formats(path, r->err);
    if (status == THRONG_OK) status = throng_text_load(path, &text, r->err);
    if (status != THRONG_OK) return throng_blame(node->origin, "the plan", status, r->err);
    status = read_wkt(r, text, (throng_origin){path, 1, true}, shape);
    throng_release(NULL, text);
    return status;
}

static throng_status read_plan_file(throng_scene_reader *r, const throng_node *node,
                                    throng_shape *shape) {
    char *path = resolve_path(r->scene, node);
    throng_status status = path ? read_plan_at(r, node, path, shape) : throng_fail_memory(r->err);
    throng_release(NULL, path);
    return status;
}

// ---- Shapes ----

// A start or a goal may be "everything east of here". The core holds nothing so large, and only
// the part on the ground matters.
static throng_box trim_to_ground(const throng_scene *scene, throng_box box) {
    if (!scene->place || fmax(box.x1 - box.x0, box.y1 - box.y0) <= THRONG_MAX_EXTENT) return box;
    throng_box ground = throng_area_bounds(throng_place_ground(scene->place, 0));
    throng_box part = {fmax(box.x0, ground.x0), fmax(box.y0, ground.y0), fmin(box.x1, ground.x1),
                       fmin(box.y1, ground.y1)};
    return part.x0 < part.x1 && part.y0 < part.y1 ? part : box;
}

static throng_status read_box(throng_scene_reader *r, const throng_node *node, throng_key key,
                              throng_shape *shape) {
    double v[4];
    RETURN_IF_FAILED(throng_key_coordinates(node, key, 4, v, r->err));
    if (!(v[0] < v[2] && v[1] < v[3]))
        return throng_fail_on(r->err, node,
                              "the box [%.12g, %.12g, %.12g, %.12g] has nothing in it; expected "
                              "[x0, y0, x1, y1] with x0 < x1 and y0 < y1",
                              v[0], v[1], v[2], v[3]);
    throng_box box = trim_to_ground(r->scene, (throng_box){v[0], v[1], v[2], v[3]});
    return throng_shape_add_box(shape, box, r->err);
}

static throng_status fail_unknown_area(throng_scene_reader *r, const throng_node *node) {
    throng_description found = throng_node_describe(node);
    if (!r->names[0])
        return throng_fail_on(
            r->err, node,
            "unknown area %s; expected a box [x0, y0, x1, y1], WKT text or a name "
            "from areas, which has none",
            found.text);
    throng_word_list names = throng_words_listed(r->names);
    return throng_fail_on(r->err, node, "unknown area %s; did you mean '%.60s'? Expected %s",
                          found.text, throng_word_nearest(r->names, node->text), names.text);
}

static int name_index(const throng_scene_reader *r, const throng_node *node) {
    return node->kind == THRONG_NODE_TEXT ? throng_word_index(r->names, node->text) : -1;
}

static throng_status add_preset_area(throng_scene_reader *r, uint32_t index, throng_shape *shape) {
    const throng_preset *preset = r->scene->preset;
    return preset ? throng_shape_add_box(shape, preset->areas[index].box, r->err) : THRONG_OK;
}

static bool is_cut_at_a_comma(const char *text) {
    return strstr(text, "((") && !strpbrk(text, ",)");
}

// `shape` starts empty.
static throng_status read_shape(throng_scene_reader *r, const throng_node *node, throng_key key,
                                throng_shape *shape) {
    enum { MOST_HOPS = 16 };
    uint32_t own_names = r->area_map ? r->area_map->count : 0;
    for (int name, hops = 0; (name = name_index(r, node)) >= 0; hops++) {
        if ((uint32_t)name >= own_names) return add_preset_area(r, name - own_names, shape);
        if (hops == MOST_HOPS)
            return throng_fail_on(r->err, node,
                                  "these areas only name each other; expected a box or WKT text");
        node = r->area_map->entries[name].value;
    }
    if (node->kind != THRONG_NODE_TEXT) return read_box(r, node, key, shape);
    if (node->count == 0) return throng_key_fail(node, key, r->err);
    if (is_cut_at_a_comma(node->text))
        return throng_fail_on(r->err, node,
                              "the WKT ends too soon; inside {} or [], expected it in quotes, "
                              "because a comma ends a value there");
    if (throng_has_extension(node->text, ".wkt")) return read_plan_file(r, node, shape);
    if (throng_wkt_recognise(node->text) || strstr(node->text, "(("))
        return read_wkt(r, node->text, node->origin, shape);
    return key == KEY_WALKABLE ? read_plan_file(r, node, shape) : fail_unknown_area(r, node);
}

static throng_status make_area(throng_scene_reader *r, const throng_node *node,
                               const throng_shape *shape, const throng_area **out) {
    throng_scene *scene = r->scene;
    if (!throng_reserve_items(NULL, &scene->areas, scene->area_count + 1, sizeof(throng_area *)))
        return throng_fail_memory(r->err);
    throng_area *area = NULL;
    throng_status status = throng_area_create(shape->rings, shape->ring_count, NULL, &area, r->err);
    if (status == THRONG_OK) *out = scene->areas[scene->area_count++] = area;
    return throng_blame(node->origin, "the area", status, r->err);
}

throng_status throng_read_area(throng_scene_reader *r, const throng_node *node, throng_key key,
                               const throng_area **out) {
    int name = name_index(r, node);
    *out = name >= 0 ? r->named_areas[name] : NULL;
    if (*out) return THRONG_OK;
    throng_shape shape = {0};
    throng_status status = read_shape(r, node, key, &shape);
    if (status == THRONG_OK) status = make_area(r, node, &shape, out);
    throng_shape_clear(&shape);
    if (name >= 0) r->named_areas[name] = *out;
    return status;
}

// ---- The place ----

static throng_status list_names(throng_scene_reader *r, const throng_node *root) {
    const throng_node *map = r->area_map = throng_key_value(root, KEY_AREAS);
    if (map && map->kind != THRONG_NODE_MAP) return throng_key_fail(map, KEY_AREAS, r->err);
    const throng_preset *preset = r->scene->preset;
    uint32_t own = map ? map->count : 0, count = own + (preset ? preset->area_count : 0);
    r->names = throng_arena_take(&r->scratch, count + 1, sizeof *r->names);
    r->named_areas = throng_arena_take(&r->scratch, count, sizeof(throng_area *));
    if (!r->names || !r->named_areas) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < own; i++) r->names[i] = map->entries[i].key->text;
    for (uint32_t i = own; i < count; i++) r->names[i] = preset->areas[i - own].name;
    return THRONG_OK;
}

static throng_status read_obstacles(throng_scene_reader *r, const throng_node *place,
                                    throng_shape *ground) {
    const throng_node *list = throng_key_value(place, KEY_OBSTACLES);
    if (!list) return THRONG_OK;
    uint32_t count;
    const throng_node *const *items = throng_items_of(&list, &count);
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        throng_shape obstacle = {0};
        status = read_shape(r, items[i], KEY_OBSTACLES, &obstacle);
        if (status == THRONG_OK)
            status = throng_blame(items[i]->origin, "the obstacle",
                                  throng_shape_add_obstacles(ground, &obstacle, r->err), r->err);
        throng_shape_clear(&obstacle);
        // Many may share a line.
        if (status == THRONG_BAD_INPUT && r->err)
            return throng_fail(r->err, status, "%s (obstacle %u of %u)", r->err->message, i + 1,
                               count);
    }
    return status;
}

// WKT does not say what its units are, so a plan of an unlikely size is the only sign.
static throng_status scale_to_metres(throng_scene_reader *r, const throng_node *place,
                                     throng_origin origin, throng_shape *ground) {
    double scale = 1, reach = 0;
    RETURN_IF_FAILED(throng_key_number(place, KEY_SCALE, &scale, r->err));
    throng_point *points = ground->points;
    for (uint32_t i = 0; i < ground->point_count; i++) {
        points[i] = (throng_point){points[i].x * scale, points[i].y * scale};
        reach = fmax(reach, fmax(fabs(points[i].x - points[0].x), fabs(points[i].y - points[0].y)));
    }
    if (reach < 0.2)
        return throng_fail_at(r->err, THRONG_BAD_INPUT, origin.file, origin.line,
                              "the plan is only about %.2g m across; expected metres, so project "
                              "longitude and latitude first",
                              reach);
    if (reach < 3000 || !r->plan || throng_key_value(place, KEY_SCALE)) return THRONG_OK;
    return throng_scene_warn(r->scene, origin, r->err,
                             "the plan is about %.0f km across; if it is drawn in millimetres, add "
                             "--set place.scale=0.001",
                             reach / 1000);
}

static throng_status make_place(throng_scene_reader *r, const throng_node *root,
                                const throng_node *place, throng_shape *ground) {
    throng_scene *scene = r->scene;
    const throng_node *walkable = throng_key_value(place, KEY_WALKABLE);
    throng_origin origin = walkable ? walkable->origin : place ? place->origin : root->origin;
    if (scene->preset) {
        RETURN_IF_FAILED(throng_shape_add_rings(ground, scene->preset->rings,
                                                scene->preset->ring_count, r->err));
    } else if (walkable) {
        RETURN_IF_FAILED(read_shape(r, walkable, KEY_WALKABLE, ground));
    } else if (r->plan) {
        origin = (throng_origin){scene->origin.file, 1, true};
        RETURN_IF_FAILED(read_wkt(r, r->plan, origin, ground));
    } else {
        return throng_fail_on(r->err, place ? place : root,
                              "the scene has no ground; expected place: {walkable: PLAN} or "
                              "place: {preset: city}");
    }
    RETURN_IF_FAILED(scale_to_metres(r, place, origin, ground));
    RETURN_IF_FAILED(read_obstacles(r, place, ground));
    return throng_blame(
        origin, "the walkable ground",
        throng_place_create(ground->rings, ground->ring_count, NULL, &scene->place, r->err),
        r->err);
}

throng_status throng_read_place(throng_scene_reader *r, const throng_node *root) {
    const throng_node *place;
    int preset = -1;
    RETURN_IF_FAILED(throng_key_map(root, KEY_PLACE, &place, r->err));
    RETURN_IF_FAILED(throng_key_exclude(place, KEY_WALKABLE, KEY_PRESET, r->err));
    RETURN_IF_FAILED(throng_key_exclude(place, KEY_PRESET, KEY_SCALE, r->err));
    RETURN_IF_FAILED(throng_key_word(place, KEY_PRESET, &preset, r->err));
    if (preset >= 0) RETURN_IF_FAILED(throng_city_create(&r->scene->preset, r->err));
    RETURN_IF_FAILED(list_names(r, root));

    throng_shape ground = {0};
    throng_status status = make_place(r, root, place, &ground);
    throng_shape_clear(&ground);

    // A fault in an area shows now, and not on the day that somebody first uses it.
    for (uint32_t i = 0; r->area_map && i < r->area_map->count && status == THRONG_OK; i++) {
        const throng_area *area;
        status = throng_read_area(r, r->area_map->entries[i].key, KEY_AREAS, &area);
    }
    return status;
}
