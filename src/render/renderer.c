// Making a renderer, and telling it what to show. picture.c draws.
#include "render/renderer.h"

#include "base/def.h"
#include "base/memory.h"
#include "render/cars.h"
#include "render/fabrics.h"
#include "render/models.h"

#define MAX_COORDINATE 2e9
#define OBSTACLES_IN_PART 16

static const throng_renderer_def renderer_defaults = {.width = 1280, .height = 720};

void throng_renderer_def_init_sized(throng_renderer_def *def, size_t size) {
    throng_def_init(def, size, &renderer_defaults, sizeof renderer_defaults);
}

// ---- Making one ----

static throng_status check_size(uint32_t width, uint32_t height, throng_error *err) {
    if (width < 1 || width > THRONG_MAX_PICTURE_SIDE || height < 1 ||
        height > THRONG_MAX_PICTURE_SIDE || width * height > THRONG_MAX_PIXELS)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the picture's size is %u x %u; expected sides from 1 to %d, and at "
                           "most %d pixels in all",
                           width, height, THRONG_MAX_PICTURE_SIDE, THRONG_MAX_PIXELS);
    return THRONG_OK;
}

static throng_status read_renderer_def(throng_renderer_def *def, const throng_renderer_def *theirs,
                                       throng_error *err) {
    *def = renderer_defaults;
    throng_status status =
        throng_def_read(def, sizeof *def, sizeof *def, theirs, "throng_renderer_def", err);
    if (status != THRONG_OK) return status;
    if (!def->place)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "place is NULL; expected the place to draw");
    if (def->detail != THRONG_DETAIL_AUTO && def->detail != THRONG_DETAIL_FULL)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "detail is %d; expected THRONG_DETAIL_AUTO or THRONG_DETAIL_FULL",
                           (int)def->detail);
    if (def->quality != THRONG_QUALITY_BEST && def->quality != THRONG_QUALITY_FAST)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "quality is %d; expected THRONG_QUALITY_BEST or THRONG_QUALITY_FAST",
                           (int)def->quality);
    if (def->anatomy && (def->anatomy_width < 1 || def->anatomy_width > THRONG_MAX_PICTURE_SIDE ||
                         def->anatomy_height < 1 || def->anatomy_height > THRONG_MAX_PICTURE_SIDE))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the anatomy image is %u x %u; expected sides from 1 to %d",
                           def->anatomy_width, def->anatomy_height, THRONG_MAX_PICTURE_SIDE);
    return check_size(def->width, def->height, err);
}

static throng_status set_up(throng_renderer *renderer, throng_error *err) {
    const throng_renderer_def *def = &renderer->def;
    throng_operator_init(&renderer->crew, def->place, def->scenery,
                         (double)def->width / def->height);
    glGenBuffers(1, &renderer->lens_block);
    renderer->top_storey = INFINITY;
    throng_lights_init(&renderer->lights, def->scenery ? def->scenery->hour : 0);

    uint32_t pixels = def->width * def->height;
    int crowd_map = pixels <= 640 * 480 ? 1024 : pixels <= 1600 * 1000 ? 2048 : 4096;
    int scenery_map = def->scenery && crowd_map < 4096 ? 2 * crowd_map : crowd_map;
    renderer->ladder.quality = def->quality;
    if (def->quality == THRONG_QUALITY_FAST) crowd_map /= 2;
    throng_status status = throng_lighting_init(&renderer->lighting, crowd_map, scenery_map, err);
    if (status == THRONG_OK)
        status = throng_canvas_init(&renderer->canvas, (int)def->width, (int)def->height,
                                    def->quality, err);
    if (status == THRONG_OK)
        status =
            throng_backdrop_init(&renderer->backdrop, def->place, def->scenery, def->studio, err);
    if (status == THRONG_OK) status = throng_effects_init(&renderer->effects, def->scenery, err);
    if (status == THRONG_OK) status = throng_cars_init(&renderer->car_program, def->place, err);
    if (status == THRONG_OK) status = throng_fabrics_upload(&renderer->fabrics, NULL, 0, 0, err);
    glActiveTexture(GL_TEXTURE8); // The units below are ours; see shaders/light.glsl.
    return status == THRONG_OK ? throng_crowd_drawer_create(def, &renderer->crowd, err) : status;
}

throng_status throng_renderer_create(const throng_renderer_def *def, throng_renderer **out,
                                     throng_error *err) {
    if (!out)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "out is NULL; expected somewhere to put the renderer");
    *out = NULL;
    throng_renderer *renderer = throng_allocate(NULL, 1, sizeof *renderer);
    if (!renderer) return throng_fail_memory(err);
    throng_status status = read_renderer_def(&renderer->def, def, err);
    if (status == THRONG_OK) status = throng_gl_create(&renderer->gl, err);
    if (status == THRONG_OK) status = set_up(renderer, err);
    if (status != THRONG_OK) {
        throng_renderer_destroy(renderer);
        return status;
    }
    throng_gl_leave(renderer->gl);
    *out = renderer;
    return THRONG_OK;
}

const char *throng_renderer_driver(const throng_renderer *renderer) {
    return renderer ? throng_gl_name(renderer->gl) : "";
}

void throng_renderer_destroy(throng_renderer *renderer) {
    if (!renderer) return;
    if (renderer->crowd && throng_gl_enter(renderer->gl, NULL) == THRONG_OK)
        throng_crowd_drawer_destroy(renderer->crowd);
    throng_guild_destroy(renderer->guild);
    throng_labeller_release(&renderer->labeller);
    throng_warp_release(&renderer->warp);
    throng_overlays_release(&renderer->overlays);
    throng_frame_part_release(&renderer->uncut);
    throng_effects_release(&renderer->effects);
    throng_backdrop_release(&renderer->backdrop);
    throng_gl_destroy(renderer->gl);
    throng_lighting_release(&renderer->lighting);
    throng_release(NULL, renderer);
}

void throng_renderer_join(throng_renderer *renderer, throng_guild *guild) {
    throng_guild_destroy(renderer->guild);
    renderer->guild = renderer->crew.framing.guild = renderer->overlays.guild = guild;
    renderer->backdrop.depth_only = !guild->leads;
}

throng_status throng_renderer_set_fabrics(throng_renderer *renderer, const throng_fabric *fabrics,
                                          uint32_t count, size_t size, throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    throng_status status = throng_fabrics_check(fabrics, count, size, err);
    if (status == THRONG_OK) status = throng_gl_enter(renderer->gl, err);
    if (status != THRONG_OK) return status;
    status = throng_fabrics_upload(&renderer->fabrics, fabrics, count, size, err);
    throng_gl_leave(renderer->gl);
    return status;
}

throng_status throng_renderer_set_ladder(throng_renderer *renderer, const throng_ladder_def *def,
                                         throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    return throng_ladder_set(&renderer->ladder, def, err);
}

void throng_renderer_head_counts(const throng_renderer *renderer, throng_head_counts *counts,
                                 size_t size) {
    const throng_head_counts none = {0};
    if (counts)
        throng_copy_sized(counts, size,
                          renderer ? &throng_crowd_listed(renderer->crowd)->counts : &none,
                          sizeof none);
}

throng_status throng_renderer_resize(throng_renderer *renderer, uint32_t width, uint32_t height,
                                     throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    throng_renderer_def *def = &renderer->def;
    if (width == def->width && height == def->height) return THRONG_OK;
    throng_status status = check_size(width, height, err);
    if (status == THRONG_OK) status = throng_gl_enter(renderer->gl, err);
    if (status != THRONG_OK) return status;
    status = throng_renderer_fit_canvas(renderer, width, height, err);
    if (status == THRONG_OK) {
        def->width = width;
        def->height = height;
        throng_framing_reshape(&renderer->crew.framing, (double)width / height);
    }
    renderer->backdrop.drawn = false;
    throng_gl_leave(renderer->gl);
    return status;
}

void throng_renderer_camera(const throng_renderer *renderer, throng_camera_def *camera,
                            size_t size) {
    throng_def_init(camera, size, &renderer->crew.aimed, sizeof *camera);
}

throng_status throng_renderer_read_depths(throng_renderer *renderer, float *depths,
                                          throng_error *err) {
    if (!renderer || !depths || !renderer->backdrop.drawn)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "there are no depths to read; expected a renderer that has just drawn a "
                           "picture, and room for them");
    throng_status status = throng_gl_enter(renderer->gl, err);
    if (status != THRONG_OK) return status;
    const throng_warp *warp = &renderer->warp;
    float *plate = warp->active ? (void *)warp->pixels : depths; // Its colours are done with.
    throng_backdrop_read_depths(&renderer->backdrop, &renderer->canvas, plate);
    for (uint32_t i = 0; warp->active && i < renderer->def.width * renderer->def.height; i++) {
        ptrdiff_t at = throng_warp_index(warp, warp->spots[i]);
        depths[i] = at < 0 ? INFINITY : plate[at];
    }
    status = throng_gl_check("reading the scenery's depth", err);
    throng_gl_leave(renderer->gl);
    return status;
}

void throng_renderer_set_people_only(throng_renderer *renderer, bool on) {
    if (renderer) renderer->canvas.people_only = on;
}

throng_status throng_renderer_set_light(throng_renderer *renderer, const throng_light_def *def,
                                        throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    return throng_lights_set(&renderer->lights, def, err);
}

throng_status throng_renderer_set_overlays(throng_renderer *renderer, const throng_overlay_def *def,
                                           throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    return throng_overlays_set(&renderer->overlays, def, err);
}

throng_status throng_renderer_set_routes(throng_renderer *renderer,
                                         const throng_shown_route *routes, uint32_t count,
                                         size_t size, throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    return throng_overlays_set_routes(&renderer->overlays, routes, count, size, err);
}

throng_status throng_renderer_set_badges(throng_renderer *renderer,
                                         const throng_shown_badge *badges, uint32_t count,
                                         size_t size, throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    return throng_overlays_set_badges(&renderer->overlays, badges, count, size, err);
}

throng_status throng_renderer_set_map(throng_renderer *renderer, const throng_shown_map *map,
                                      size_t size, throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    return throng_map_overlay_set(&renderer->overlays.map, map, size, err);
}

throng_status throng_renderer_set_neighbours(throng_renderer *renderer, const uint32_t *serials,
                                             uint32_t count, throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    return throng_voronoi_overlay_pick(&renderer->overlays.voronoi, serials, count, err);
}

throng_status throng_renderer_set_field(throng_renderer *renderer, const throng_shown_field *field,
                                        size_t size, throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    return throng_field_overlay_set(&renderer->overlays.field, field, size, err);
}

throng_status throng_renderer_extend_trails(throng_renderer *renderer, const throng_frame *frame,
                                            throng_error *err) {
    if (!renderer || !frame)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", renderer ? "frame" : "renderer");
    return throng_overlays_note(&renderer->overlays, frame, err);
}

throng_status throng_renderer_cut_above(throng_renderer *renderer, uint32_t storey,
                                        throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    double z =
        storey == THRONG_NO_CUT ? INFINITY : throng_place_height(renderer->def.place, storey);
    if (isnan(z))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "storey is %u; expected one that the place has, or THRONG_NO_CUT",
                           storey);
    renderer->top_storey = z;
    return THRONG_OK;
}

throng_status throng_renderer_set_fixtures(throng_renderer *renderer,
                                           const throng_shown_fixture *fixtures, uint32_t count,
                                           size_t size, throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    throng_status status = throng_gl_enter(renderer->gl, err);
    if (status != THRONG_OK) return status;
    status = throng_backdrop_set_fixtures(&renderer->backdrop, fixtures, count, size, err);
    throng_gl_leave(renderer->gl);
    return status;
}

// ---- Obstacles ----

static throng_status model_obstacle(const throng_place *place, throng_geometry *mesh,
                                    const throng_shown_obstacle *obstacle, uint32_t index,
                                    throng_error *err) {
    double z = throng_place_height(place, obstacle->storey);
    if (!obstacle->shape)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "obstacle %u has no shape; expected an area",
                           index);
    if (isnan(z))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "obstacle %u is on storey %u; expected one that the place has", index,
                           obstacle->storey);
    if (!(hypot(obstacle->offset.x, obstacle->offset.y) <= MAX_COORDINATE) ||
        !isfinite(obstacle->angle))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "obstacle %u is shifted by (%g, %g) and turned by %g; expected finite "
                           "numbers, and a shift of up to %g m",
                           index, obstacle->offset.x, obstacle->offset.y, obstacle->angle,
                           MAX_COORDINATE);
    if (mesh->level != (float)(z - mesh->base)) throng_geometry_end_part(mesh);
    mesh->level = (float)(z - mesh->base);
    throng_model_obstacle(mesh, obstacle, z, throng_place_terrain(place, obstacle->storey));
    return THRONG_OK;
}

throng_status throng_renderer_set_obstacles(throng_renderer *renderer,
                                            const throng_shown_obstacle *obstacles, uint32_t count,
                                            size_t size, throng_error *err) {
    if (!renderer || (count && !obstacles))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL",
                           renderer ? "obstacles" : "renderer");
    if (size < sizeof *obstacles)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "size is %zu; expected sizeof(throng_shown_obstacle)", size);
    const throng_extents *extents = &renderer->backdrop.extents;
    throng_geometry mesh = {.origin = extents->origin, .base = extents->base};
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        throng_shown_obstacle obstacle;
        memcpy(&obstacle, (const char *)obstacles + i * size, sizeof obstacle);
        status = model_obstacle(renderer->def.place, &mesh, &obstacle, i, err);
        if ((i + 1) % OBSTACLES_IN_PART == 0 || i + 1 == count) throng_geometry_end_part(&mesh);
    }
    if (status == THRONG_OK && mesh.failed) status = throng_fail_memory(err);
    if (status == THRONG_OK) status = throng_gl_enter(renderer->gl, err);
    if (status == THRONG_OK) {
        throng_backdrop_set_obstacles(&renderer->backdrop, &mesh);
        status = throng_gl_check("uploading the obstacles", err);
        throng_gl_leave(renderer->gl);
    }
    throng_geometry_release(&mesh);
    return status;
}
