// The keys `place` and `areas`.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "formats/geos.h"
#include "scene/read.h"

// A storey while it is being read.
typedef struct draft {
    const throng_node *keys; // Its own, or those of the place if that is the only storey.
    throng_origin origin;
    throng_shape ground;
} draft;

// ---- Names, which everything else may use ----

static throng_status list_areas(throng_scene_reader *r, const throng_node *root) {
    const throng_node *map = r->area_map = throng_key_value(root, KEY_AREAS);
    if (map && map->kind != THRONG_NODE_MAP) return throng_key_fail(map, KEY_AREAS, r->err);
    const throng_preset *preset = r->scene->preset;
    const throng_floor_plan *plan = &r->scene->plan;
    uint32_t own = map ? map->count : 0;
    uint32_t count = own + (preset ? preset->area_count : plan->zone_count);
    r->names = throng_arena_take(&r->scratch, count + 1, sizeof *r->names);
    r->named_areas = throng_arena_take(&r->scratch, count, sizeof(throng_area *));
    if (!r->names || !r->named_areas) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < own; i++) r->names[i] = map->entries[i].key->text;
    for (uint32_t i = own; i < count; i++)
        r->names[i] = preset ? preset->areas[i - own].name : plan->zones[i - own].name;
    return THRONG_OK;
}

static throng_status read_height(const throng_entry *storey, bool is_first, double *z,
                                 throng_error *err) {
    RETURN_IF_FAILED(throng_key_check(storey->value, KEY_STOREYS, err));
    if (!throng_key_value(storey->value, KEY_WALKABLE))
        return throng_fail_on(err, storey->key,
                              "the storey '%.60s' has no ground; expected walkable: PLAN",
                              storey->key->text);
    if (!is_first && !throng_key_value(storey->value, KEY_Z))
        return throng_fail_on(err, storey->key,
                              "the storey '%.60s' has no height; expected z, in metres",
                              storey->key->text);
    return throng_key_number(storey->value, KEY_Z, z, err);
}

static throng_status list_storeys(throng_scene_reader *r, const throng_node *place,
                                  draft **drafts) {
    throng_scene *scene = r->scene;
    const throng_node *map = throng_key_value(place, KEY_STOREYS);
    if (map) {
        RETURN_IF_FAILED(throng_read_names(r, map, KEY_STOREYS, THRONG_MAX_STOREYS,
                                           &scene->storey_names, &scene->storey_count));
        if (!map->count)
            return throng_fail_on(r->err, map, "there are no storeys; expected at least one");
    } else {
        // With room for those of its plan.
        scene->storey_names =
            throng_arena_take(&scene->arena, THRONG_MAX_STOREYS + 1, sizeof *scene->storey_names);
        if (!scene->storey_names) return throng_fail_memory(r->err);
        scene->storey_names[scene->storey_count++] = "ground";
    }
    r->heights = throng_arena_take(&r->scratch, THRONG_MAX_STOREYS, sizeof *r->heights);
    *drafts = throng_arena_take(&r->scratch, THRONG_MAX_STOREYS, sizeof **drafts);
    if (!r->heights || !*drafts) return throng_fail_memory(r->err);
    (*drafts)[0].keys = place;
    for (uint32_t i = 0; map && i < map->count; i++) {
        (*drafts)[i].keys = map->entries[i].value;
        RETURN_IF_FAILED(read_height(&map->entries[i], i == 0, &r->heights[i], r->err));
    }
    return THRONG_OK;
}

// ---- The ground ----

// `storey` is the one under whose keys it stands, or THRONG_NO_STOREY.
static throng_status read_obstacle(throng_scene_reader *r, const throng_node *node, uint32_t storey,
                                   draft *drafts) {
    throng_site site;
    RETURN_IF_FAILED(throng_find_site(r, node, KEY_OBSTACLES, KEY_SITE, &site));
    if (storey == THRONG_NO_STOREY) storey = site.storey == THRONG_NO_STOREY ? 0 : site.storey;
    if (site.storey != THRONG_NO_STOREY && site.storey != storey)
        return throng_fail_on(r->err, node,
                              "this area is on '%.60s'; expected one on '%.60s', or on no storey",
                              r->scene->storey_names[site.storey], r->scene->storey_names[storey]);
    throng_shape obstacle = {0};
    throng_status status = throng_site_shape(r, site, &obstacle);
    if (status == THRONG_OK)
        status = throng_blame(node->origin, "the obstacle",
                              throng_shape_add_obstacles(&drafts[storey].ground, &obstacle, r->err),
                              r->err);
    throng_shape_clear(&obstacle);
    return status;
}

static throng_status read_obstacles(throng_scene_reader *r, const throng_node *map, uint32_t storey,
                                    draft *drafts) {
    const throng_node *list = throng_key_value(map, KEY_OBSTACLES);
    if (!list) return THRONG_OK;
    uint32_t count;
    const throng_node *const *items = throng_items_of(&list, &count);
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        status = read_obstacle(r, items[i], storey, drafts);
        // Many may share a line.
        if (status == THRONG_BAD_INPUT && r->err)
            return throng_fail(r->err, status, "%s (obstacle %u of %u)", r->err->message, i + 1,
                               count);
    }
    return status;
}

// WKT does not say what its units are, so a plan of an unlikely size is the only sign.
static throng_status check_size(throng_scene_reader *r, const draft *storey, bool has_unit) {
    const throng_point *points = storey->ground.points;
    double reach = 0;
    for (uint32_t i = 0; i < storey->ground.point_count; i++)
        reach = fmax(reach, fmax(fabs(points[i].x - points[0].x), fabs(points[i].y - points[0].y)));
    if (reach < 0.2)
        return throng_fail_on(r->err, storey,
                              "the plan is only about %.2g m across; expected metres, so project "
                              "longitude and latitude first",
                              reach);
    if (reach < 3000 || !r->scene->is_plan || has_unit) return THRONG_OK;
    return throng_scene_warn(r->scene, storey->origin, r->err,
                             "the plan is about %.0f km across; if it is drawn in millimetres, add "
                             "--set place.scale=0.001",
                             reach / 1000);
}

// For a preset, a box or WKT text.
static throng_status plan_from_site(throng_scene_reader *r, const throng_site *site, double unit,
                                    throng_floor_plan *plan) {
    const throng_preset *preset = r->scene->preset;
    throng_plan_storey *only;
    plan->file = r->scene->origin.file;
    RETURN_IF_FAILED(throng_floor_plan_add_storey(plan, "ground", 0, &only, r->err));
    if (!site)
        return throng_shape_add_rings(&only->ground, preset->rings, preset->ring_count, r->err);
    RETURN_IF_FAILED(throng_site_shape(r, *site, &only->ground));
    if (unit > 0) throng_shape_scale(&only->ground, unit);
    return THRONG_OK;
}

static throng_status find_plan(throng_scene_reader *r, const throng_node *root, draft *storey,
                               throng_plan_options options, throng_floor_plan *plan) {
    const throng_node *walkable = throng_key_value(storey->keys, KEY_WALKABLE);
    storey->origin = (walkable ? walkable : storey->keys ? storey->keys : root)->origin;
    if (r->scene->preset) return plan_from_site(r, NULL, 0, plan);
    throng_plan_source source = {.options = options};
    if (walkable) {
        throng_site site;
        RETURN_IF_FAILED(throng_find_site(r, walkable, KEY_WALKABLE, KEY_SITE, &site));
        if (!throng_site_is_file(site)) return plan_from_site(r, &site, options.unit, plan);
        RETURN_IF_FAILED(throng_find_plan_file(r, site.node, &source.origin));
    } else if (r->found_plan) {
        source.text = r->found_plan;
        storey->origin = source.origin = r->found_origin;
    } else if (r->scene->is_plan) {
        source.text = r->plan;
        storey->origin = source.origin = (throng_origin){r->scene->origin.file, 1, true};
    } else {
        return throng_fail_on(r->err, storey,
                              "the scene has no ground; expected place: {walkable: PLAN} or "
                              "place: {preset: city}");
    }
    return throng_read_plan(r, &source, plan);
}

// A place that lists no storeys has those of its plan.
static void take_storeys(throng_scene_reader *r, draft *drafts) {
    throng_scene *scene = r->scene;
    scene->storey_count = scene->plan.storey_count;
    for (uint32_t i = 0; i < scene->storey_count; i++) {
        scene->storey_names[i] = scene->plan.storeys[i].name;
        r->heights[i] = scene->plan.storeys[i].z;
        drafts[i] = drafts[0];
    }
}

static throng_status read_ground(throng_scene_reader *r, const throng_node *root,
                                 const throng_node *place, draft *storey) {
    throng_plan_options options = {0};
    RETURN_IF_FAILED(throng_read_plan_options(r, place, &options));
    if (storey->keys != place)
        RETURN_IF_FAILED(throng_read_plan_options(r, storey->keys, &options));
    throng_floor_plan plan = {0};
    throng_status status = find_plan(r, root, storey, options, &plan);
    if (status == THRONG_OK && storey->keys != place && plan.storey_count > 1)
        status = throng_fail_on(r->err, storey,
                                "this plan has %u storeys; expected one, or the plan as the "
                                "place's own walkable",
                                plan.storey_count);
    if (status == THRONG_OK) status = throng_floor_plan_absorb(&r->scene->plan, &plan, r->err);
    throng_floor_plan_clear(&plan);
    return status;
}

static throng_status read_grounds(throng_scene_reader *r, const throng_node *root,
                                  const throng_node *place, draft *drafts) {
    throng_scene *scene = r->scene;
    for (uint32_t i = 0; i < scene->storey_count; i++)
        RETURN_IF_FAILED(read_ground(r, root, place, &drafts[i]));
    if (drafts[0].keys == place) take_storeys(r, drafts);
    RETURN_IF_FAILED(list_areas(r, root)); // Again, now with those of the plans.
    bool has_unit = throng_key_value(place, KEY_SCALE) || throng_key_value(place, KEY_PLAN_UNIT);
    for (uint32_t i = 0; i < scene->storey_count; i++) {
        drafts[i].ground = scene->plan.storeys[i].ground;
        scene->plan.storeys[i].ground = (throng_shape){0};
        RETURN_IF_FAILED(check_size(r, &drafts[i], has_unit));
        if (drafts[i].keys != place) RETURN_IF_FAILED(read_obstacles(r, drafts[i].keys, i, drafts));
    }
    RETURN_IF_FAILED(read_obstacles(r, place, THRONG_NO_STOREY, drafts));
    throng_shape *grounds[THRONG_MAX_STOREYS];
    for (uint32_t i = 0; i < r->scene->storey_count; i++) grounds[i] = &drafts[i].ground;
    return throng_read_maps(r, root, grounds);
}

// ---- The place ----

// The core does not say which storey it refused, so each is tried alone.
static throng_origin faulty_ground(const draft *drafts, uint32_t count) {
    for (const draft *storey = drafts + 1; storey < drafts + count; storey++) {
        throng_area *area = NULL;
        throng_status status =
            throng_area_create(storey->ground.rings, storey->ground.ring_count, NULL, &area, NULL);
        throng_area_destroy(area);
        if (status != THRONG_OK) return storey->origin;
    }
    return drafts[0].origin;
}

static throng_status blame_link(throng_scene_reader *r, const throng_node *root, uint32_t index,
                                const throng_link_def *link, throng_status status) {
    const char **storeys = r->scene->storey_names;
    char thing[256];
    (void)snprintf(thing, sizeof thing, "the %s '%.60s', from '%.60s' to '%.60s'",
                   throng_key_word_at(KEY_KIND, (int)link->kind), r->scene->link_names[index],
                   storeys[link->from_storey], storeys[link->to_storey]);
    const throng_node *own = throng_key_value(root, KEY_LINKS);
    throng_origin origin = own && index < own->count ? own->entries[index].key->origin
                                                     : (throng_origin){.file = r->scene->plan.file};
    return throng_blame(origin, thing, status, r->err);
}

static throng_status make_place(throng_scene_reader *r, const throng_node *root,
                                const draft *drafts) {
    throng_scene *scene = r->scene;
    throng_link_def *links;
    RETURN_IF_FAILED(throng_read_links(r, root, &links));
    if (scene->link_count && scene->preset && scene->preset->terrain)
        return throng_fail_on(r->err, throng_key_value(root, KEY_LINKS),
                              "links need level ground; expected none with this preset");
    throng_storey_def storeys[THRONG_MAX_STOREYS];
    for (uint32_t i = 0; i < scene->storey_count; i++) {
        throng_storey_def_init(&storeys[i]);
        storeys[i].rings = drafts[i].ground.rings;
        storeys[i].ring_count = drafts[i].ground.ring_count;
        storeys[i].z = r->heights[i];
    }
    uint32_t faulty = UINT32_MAX;
    throng_place_def def;
    throng_place_def_init(&def);
    def.storeys = storeys;
    def.storey_count = scene->storey_count;
    def.links = links;
    def.link_count = scene->link_count;
    def.faulty_link = &faulty;
    throng_status status = throng_place_build(&def, &scene->place, r->err);
    if (status == THRONG_OK && scene->preset)
        throng_place_set_terrain(scene->place, scene->preset->terrain);
    if (status == THRONG_OK) return status;
    if (faulty < scene->link_count) return blame_link(r, root, faulty, &links[faulty], status);
    return throng_blame(faulty_ground(drafts, scene->storey_count), "the walkable ground", status,
                        r->err);
}

// A fault in an area shows now, and not on the day that somebody first uses it.
static throng_status check_areas(throng_scene_reader *r) {
    throng_scene *scene = r->scene;
    uint32_t count = r->area_map ? r->area_map->count : 0;
    scene->named_areas = throng_arena_take(&scene->arena, count, sizeof *scene->named_areas);
    if (!scene->named_areas) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < count; i++) {
        throng_site site;
        throng_point point;
        const throng_area *area = NULL;
        uint32_t storey = 0;
        RETURN_IF_FAILED(
            throng_find_site(r, r->area_map->entries[i].key, KEY_AREAS, KEY_SITE, &site));
        RETURN_IF_FAILED(site.is_point ? throng_site_point(r, site, &point, &storey)
                                       : throng_site_area(r, site, &area, &storey));
        const char *name = throng_arena_text(&scene->arena, r->names[i], strlen(r->names[i]));
        if (!name) return throng_fail_memory(r->err);
        if (area)
            scene->named_areas[scene->named_area_count++] = (throng_named_area){name, area, storey};
    }
    return THRONG_OK;
}

throng_status throng_read_place(throng_scene_reader *r, const throng_node *root) {
    const throng_node *place;
    RETURN_IF_FAILED(throng_key_map(root, KEY_PLACE, &place, r->err));
    RETURN_IF_FAILED(throng_key_exclude(place, KEY_WALKABLE, KEY_PRESET, r->err));
    RETURN_IF_FAILED(throng_key_exclude(place, KEY_WALKABLE, KEY_STOREYS, r->err));
    RETURN_IF_FAILED(throng_key_exclude(place, KEY_PRESET, KEY_STOREYS, r->err));
    for (throng_key key = KEY_SCALE; key <= KEY_LAYERS; key++)
        RETURN_IF_FAILED(throng_key_exclude(place, KEY_PRESET, key, r->err));
    RETURN_IF_FAILED(throng_read_preset(r, place));
    if (r->scene->replay.playback_count && !r->scene->is_plan && !r->scene->preset &&
        !throng_key_value(place, KEY_WALKABLE) && !throng_key_value(place, KEY_STOREYS))
        RETURN_IF_FAILED(throng_find_ground_for_recordings(r));
    draft *drafts;
    RETURN_IF_FAILED(list_areas(r, root));
    RETURN_IF_FAILED(list_storeys(r, place, &drafts));
    throng_status status = read_grounds(r, root, place, drafts);
    if (status == THRONG_OK) status = make_place(r, root, drafts);
    for (uint32_t i = 0; i < r->scene->storey_count; i++) throng_shape_clear(&drafts[i].ground);
    return status == THRONG_OK ? check_areas(r) : status;
}
