// Areas and points, wherever in a scene they stand.
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/wkt.h"
#include "scene/read.h"

// ---- Files ----

// Paths are relative to the scene. One from a setting may also be relative to where it was typed.
char *throng_resolve_path(const throng_scene *scene, const throng_node *node) {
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

throng_status throng_read_path(throng_scene_reader *r, const throng_node *node, const char *noun,
                               const char **path) {
    if (node->kind != THRONG_NODE_TEXT || !node->count) {
        throng_description found = throng_node_describe(node);
        return throng_fail_on(r->err, node, "%s is %s; expected a file", noun, found.text);
    }
    char *resolved = throng_resolve_path(r->scene, node);
    if (!resolved) return throng_fail_memory(r->err);
    throng_status status =
        access(resolved, R_OK)
            ? throng_fail_on(r->err, node,
                             "cannot open %s %.300s: %s; expected a path relative to the scene",
                             noun, resolved, strerror(errno))
            : throng_scene_add_file(r->scene, resolved, r->err);
    throng_release(NULL, resolved);
    if (status == THRONG_OK) *path = r->scene->files.items[r->scene->files.count - 1];
    return status;
}

// ---- Shapes ----

// A start or a goal may be "everything east of here". The core holds nothing so large, and only
// the part on the ground matters.
static throng_box trim_to_ground(const throng_scene *scene, throng_box box) {
    if (!scene->place || fmax(box.x1 - box.x0, box.y1 - box.y0) <= THRONG_MAX_EXTENT) return box;
    throng_box ground = throng_scene_bounds(scene);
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

static bool is_cut_at_a_comma(const char *text) {
    return strstr(text, "((") && !strpbrk(text, ",)");
}

static bool is_wkt(const char *text) { return throng_wkt_recognise(text) || strstr(text, "(("); }

bool throng_site_is_file(throng_site site) {
    if (!site.node || site.node->kind != THRONG_NODE_TEXT || !site.node->count) return false;
    const char *text = site.node->text;
    return throng_plan_format_of(text, NULL) || (site.key == KEY_WALKABLE && !is_wkt(text));
}

// Of a name that is not the scene's own.
static uint32_t index_after_own(const throng_scene_reader *r, int name) {
    return (uint32_t)name - (r->area_map ? r->area_map->count : 0);
}

throng_status throng_site_shape(throng_scene_reader *r, throng_site site, throng_shape *shape) {
    const throng_node *node = site.node;
    if (!node) {
        uint32_t index = index_after_own(r, site.name);
        if (r->scene->preset)
            return throng_add_preset_area(&r->scene->preset->areas[index], shape, r->err);
        const throng_shape *zone = &r->scene->plan.zones[index].shape;
        return throng_shape_add_rings(shape, zone->rings, zone->ring_count, r->err);
    }
    if (node->kind != THRONG_NODE_TEXT) return read_box(r, node, site.key, shape);
    if (node->count == 0) return throng_key_fail(node, site.key, r->err);
    if (is_cut_at_a_comma(node->text))
        return throng_fail_on(r->err, node,
                              "the WKT ends too soon; inside {} or [], expected it in quotes, "
                              "because a comma ends a value there");
    if (throng_site_is_file(site)) {
        throng_origin file;
        RETURN_IF_FAILED(throng_find_plan_file(r, node, &file));
        return throng_read_plan_shape(r, NULL, file, shape);
    }
    if (!is_wkt(node->text)) return fail_unknown_area(r, node);
    return throng_read_plan_shape(r, node->text, node->origin, shape);
}

// ---- Following names and mappings ----

throng_status throng_read_storey(throng_scene_reader *r, const throng_node *map, uint32_t *storey) {
    const throng_node *name = throng_key_value(map, KEY_STOREY);
    return name ? throng_find_name(r->scene->storey_names, name, "storey", storey, r->err)
                : THRONG_OK;
}

// The outermost storey wins, so that one named area can serve on several.
static throng_status unwrap(throng_scene_reader *r, throng_key mapping, throng_site *site) {
    const throng_node *map = site->node;
    uint32_t storey = THRONG_NO_STOREY;
    RETURN_IF_FAILED(throng_key_check(map, mapping, r->err));
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_AREA, KEY_POINT, r->err));
    RETURN_IF_FAILED(throng_read_storey(r, map, &storey));
    if (site->storey == THRONG_NO_STOREY) site->storey = storey;
    site->key = throng_key_value(map, KEY_POINT) ? KEY_POINT : KEY_AREA;
    site->node = throng_key_value(map, site->key);
    if (site->node) return THRONG_OK;
    return throng_fail_on(r->err, map, "this does not say where; expected the key area%s",
                          mapping == KEY_BARRIERS || mapping == KEY_MEASURE_AREAS ? ""
                                                                                  : " or point");
}

throng_status throng_find_site(throng_scene_reader *r, const throng_node *node, throng_key key,
                               throng_key mapping, throng_site *out) {
    enum { MOST_HOPS = 64 };
    *out = (throng_site){node, key, -1, THRONG_NO_STOREY, false};
    for (int hops = 0; hops < MOST_HOPS; hops++, mapping = KEY_SITE) {
        node = out->node;
        if (node->kind == THRONG_NODE_MAP) {
            RETURN_IF_FAILED(unwrap(r, mapping, out));
            continue;
        }
        int name = node->kind == THRONG_NODE_TEXT ? throng_word_index(r->names, node->text) : -1;
        if (name < 0) {
            out->is_point = out->key == KEY_POINT || (node->kind == THRONG_NODE_LIST &&
                                                      (node->count == 2 || node->count == 3));
            return THRONG_OK;
        }
        out->name = name;
        bool own = r->area_map && (uint32_t)name < r->area_map->count;
        out->node = own ? r->area_map->entries[name].value : NULL;
        if (own) continue;
        if (!r->scene->preset && out->storey == THRONG_NO_STOREY && r->scene->storey_count > 1)
            out->storey = r->scene->plan.zones[index_after_own(r, name)].storey;
        return THRONG_OK;
    }
    return throng_fail_on(r->err, node,
                          "these areas only name each other; expected a box or WKT text");
}

// ---- Areas ----

static throng_status make_area(throng_scene_reader *r, throng_site site, const throng_shape *shape,
                               const throng_area **out) {
    throng_area *area = NULL;
    throng_status status = throng_area_create(shape->rings, shape->ring_count, NULL, &area, r->err);
    if (status != THRONG_OK)
        return throng_blame(site.node ? site.node->origin : r->scene->origin, "the area", status,
                            r->err);
    *out = throng_area_set_add(&r->scene->areas, area);
    return *out ? THRONG_OK : throng_fail_memory(r->err);
}

throng_status throng_site_area(throng_scene_reader *r, throng_site site, const throng_area **out,
                               uint32_t *storey) {
    if (site.storey != THRONG_NO_STOREY) *storey = site.storey;
    *out = site.name >= 0 ? r->named_areas[site.name] : NULL;
    if (*out) return THRONG_OK;
    throng_shape shape = {0};
    throng_status status = throng_site_shape(r, site, &shape);
    if (status == THRONG_OK) status = make_area(r, site, &shape, out);
    throng_shape_clear(&shape);
    if (site.name >= 0) r->named_areas[site.name] = *out;
    return status;
}

throng_status throng_read_area(throng_scene_reader *r, const throng_node *node, throng_key key,
                               const throng_area **out, uint32_t *storey) {
    throng_site site;
    RETURN_IF_FAILED(throng_find_site(r, node, key, KEY_SITE, &site));
    return throng_site_area(r, site, out, storey);
}

// ---- Points ----

static bool is_level_with(const throng_scene_reader *r, uint32_t storey, double z) {
    return fabs(r->heights[storey] - z) <= 0.01;
}

static throng_status find_storey_at(throng_scene_reader *r, const throng_node *node, double z,
                                    uint32_t *storey) {
    const char **names = r->scene->storey_names;
    uint32_t nearest = 0;
    for (uint32_t i = 1; names[i]; i++) {
        if (is_level_with(r, i, z) && is_level_with(r, nearest, z))
            return throng_fail_on(r->err, node,
                                  "the storeys '%.60s' and '%.60s' are both at z = %.10g; expected "
                                  "{point: [x, y], storey: NAME}",
                                  names[nearest], names[i], z);
        if (fabs(r->heights[i] - z) < fabs(r->heights[nearest] - z)) nearest = i;
    }
    *storey = nearest;
    if (is_level_with(r, nearest, z)) return THRONG_OK;
    return throng_fail_on(r->err, node,
                          "no storey is at z = %.10g; expected a point [x, y, z] at the height of "
                          "one, such as %.10g for '%.60s'",
                          z, r->heights[nearest], names[nearest]);
}

throng_status throng_site_point(throng_scene_reader *r, throng_site site, throng_point *out,
                                uint32_t *storey) {
    if (site.node->kind == THRONG_NODE_TEXT && r->names[0]) {
        throng_description found = throng_node_describe(site.node);
        return throng_fail_on(
            r->err, site.node,
            "found %s in %s; expected a point [x, y] or [x, y, z], or the name of "
            "one; did you mean '%.60s'?",
            found.text, throng_key_name(site.key), throng_word_nearest(r->names, site.node->text));
    }
    double v[3];
    uint32_t count = site.node->kind == THRONG_NODE_LIST && site.node->count == 3 ? 3 : 2;
    RETURN_IF_FAILED(throng_key_coordinates(site.node, site.key, count, v, r->err));
    *out = (throng_point){v[0], v[1]};
    if (site.storey == THRONG_NO_STOREY)
        return count == 3 ? find_storey_at(r, site.node, v[2], storey) : THRONG_OK;
    *storey = site.storey;
    if (count == 2 || is_level_with(r, site.storey, v[2])) return THRONG_OK;
    return throng_fail_on(r->err, site.node, "z is %.10g; expected %.10g, the height of '%.60s'",
                          v[2], r->heights[site.storey], r->scene->storey_names[site.storey]);
}

throng_status throng_read_point(throng_scene_reader *r, const throng_node *node, throng_key key,
                                throng_point *out, uint32_t *storey) {
    throng_site site;
    RETURN_IF_FAILED(throng_find_site(r, node, key, KEY_SITE, &site));
    return site.node ? throng_site_point(r, site, out, storey) : throng_key_fail(node, key, r->err);
}
