// The renderer's public face, and the order in which a picture is made.
#include <throng/render.h>

#include "base/def.h"
#include "base/memory.h"
#include "motion/frame_part.h"
#include "render/backdrop.h"
#include "render/camera.h"
#include "render/cars.h"
#include "render/crowd_list.h"
#include "render/effects.h"
#include "render/fabrics.h"
#include "render/models.h"
#include "render/occluders.h"
#include "render/overlays.h"
#include "render/warp.h"

#define MAX_COORDINATE 2e9
#define OBSTACLES_IN_PART 16
#define HEADROOM 2.4   // Metres of a fixture that a cut-away leaves above its storey, at most.
#define UNDERFOOT 0.01 // Metres below a storey at which somebody is not yet on it.
#define TIME_WRAP 3600 // Shaders get the time as a float.

struct throng_renderer {
    throng_occluders occluders;
    throng_backdrop backdrop;
    throng_lighting lighting;
    throng_renderer_def def;
    throng_gl *gl;
    throng_canvas canvas;
    throng_lights lights;
    throng_effects effects;
    throng_overlays overlays;
    double top_storey; // Its height; those above it are cut away.
    throng_frame_part uncut;
    throng_crowd_drawer *crowd;
    throng_ladder ladder;
    throng_operator crew;
    throng_warp warp;
    GLuint lens_block, car_program, fabrics;
};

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
    throng_warp_release(&renderer->warp);
    throng_overlays_release(&renderer->overlays);
    throng_frame_part_release(&renderer->uncut);
    throng_effects_release(&renderer->effects);
    throng_backdrop_release(&renderer->backdrop);
    throng_gl_destroy(renderer->gl);
    throng_lighting_release(&renderer->lighting);
    throng_release(NULL, renderer);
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

// If it fails, the canvas stays as it was.
static throng_status fit_canvas(throng_renderer *renderer, uint32_t width, uint32_t height,
                                throng_error *err) {
    throng_canvas *canvas = &renderer->canvas;
    int old_width = canvas->width, old_height = canvas->height;
    if ((int)width == old_width && (int)height == old_height) return THRONG_OK;
    throng_status status = throng_canvas_resize(canvas, (int)width, (int)height, err);
    if (status != THRONG_OK) (void)throng_canvas_resize(canvas, old_width, old_height, NULL);
    glActiveTexture(GL_TEXTURE8);
    renderer->backdrop.drawn = false;
    return status;
}

throng_status throng_renderer_resize(throng_renderer *renderer, uint32_t width, uint32_t height,
                                     throng_error *err) {
    if (!renderer) return throng_fail(err, THRONG_BAD_ARGUMENT, "renderer is NULL");
    throng_renderer_def *def = &renderer->def;
    if (width == def->width && height == def->height) return THRONG_OK;
    throng_status status = check_size(width, height, err);
    if (status == THRONG_OK) status = throng_gl_enter(renderer->gl, err);
    if (status != THRONG_OK) return status;
    status = fit_canvas(renderer, width, height, err);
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

// ---- Drawing ----

// Takes out of `*frame` those who are on the storeys that are cut away.
static throng_status cut_shot(throng_renderer *renderer, throng_shot *shot,
                              const throng_frame **frame, throng_error *err) {
    shot->top_level = (float)(renderer->top_storey - renderer->backdrop.extents.base);
    double next = throng_place_height_above(renderer->def.place, renderer->top_storey);
    shot->cut_height =
        (float)(fmin(renderer->top_storey + HEADROOM, next - 2 * THRONG_SLAB_THICKNESS) -
                renderer->backdrop.extents.base);
    if (isfinite(next)) *frame = throng_frame_below(*frame, next - UNDERFOOT, &renderer->uncut);
    return *frame ? THRONG_OK : throng_fail_memory(err);
}

static throng_status light_shot(throng_renderer *renderer, throng_shot *shot, double time,
                                throng_error *err) {
    throng_lighting *lighting = &renderer->lighting;
    throng_variant variant =
        throng_lights_shine(&renderer->lights, time, renderer->backdrop.lamps,
                            &renderer->backdrop.extents, shot, &lighting->light);
    return throng_variants_switch(&lighting->variants, variant, err);
}

// Fills the uniform blocks of shaders/light.glsl and shaders/canvas.glsl.
static void share_shot(const throng_renderer *renderer, const throng_shot *shot, double time) {
    throng_lighting_set(&renderer->lighting, &shot->view, shot->to_scenery_shadow, shot->haze,
                        (float)fmod(time, TIME_WRAP));
    const vec4s lens[] = {glms_vec4(shot->forward, shot->near), glms_vec4(shot->right, shot->far),
                          glms_vec4(shot->up, shot->view.pixels_per_metre),
                          glms_vec4(shot->offset, 0)};
    glBindBufferBase(GL_UNIFORM_BUFFER, 7, renderer->lens_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof lens, lens, GL_STREAM_DRAW);
}

static throng_status draw_shot(throng_renderer *renderer, const throng_frame *frame,
                               const throng_shot *shot, uint8_t *pixels, throng_error *err) {
    throng_canvas *canvas = &renderer->canvas;
    share_shot(renderer, shot, throng_frame_time(frame));
    throng_backdrop_draw(&renderer->backdrop, shot, canvas, &renderer->lighting);

    throng_status status = throng_occluders_build(&renderer->occluders, canvas, shot,
                                                  renderer->backdrop.revision, err);
    if (status == THRONG_OK)
        status = throng_crowd_prepare(renderer->crowd, frame, &shot->view, err);
    if (status != THRONG_OK) return status;
    throng_shadow_map_begin(&renderer->lighting.crowd);
    throng_crowd_draw_shadows(renderer->crowd);
    throng_canvas_begin_ground_shade(canvas);
    status = throng_effects_draw_footing(&renderer->effects, throng_crowd_listed(renderer->crowd),
                                         shot, err);
    if (status != THRONG_OK) return status;

    throng_canvas_begin_crowd(canvas);
    status =
        throng_overlays_draw(&renderer->overlays, renderer->def.place, frame, shot, canvas, err);
    if (status != THRONG_OK) return status;
    throng_crowd_draw(renderer->crowd);
    throng_tiles touched;
    throng_tiles_mark(&touched, shot, frame, renderer->def.scenery);
    glBindVertexArray(canvas->no_vertices);
    throng_cars_draw(renderer->car_program, renderer->def.place, frame, shot, &touched);
    status = throng_crowd_draw_specks(renderer->crowd, canvas, err);
    if (status != THRONG_OK) return status;
    if (!canvas->people_only) throng_effects_draw_spray(&renderer->effects, shot);
    throng_overlays_draw_over(&renderer->overlays, canvas, &touched);
    const throng_warp *warp = &renderer->warp;
    status = throng_canvas_finish(canvas, &touched, warp->active ? warp->pixels : pixels, err);
    if (status != THRONG_OK) return status;
    if (warp->active) throng_warp_colours(warp, canvas->people_only ? 0 : 255, pixels);
    const throng_canvas picture = {.width = (int)renderer->def.width,
                                   .height = (int)renderer->def.height};
    throng_overlays_paint_legends(&renderer->overlays, &picture, pixels);
    return throng_gl_check("drawing", err);
}

static throng_status compose_shot(throng_renderer *renderer, throng_shot *shot, throng_error *err) {
    throng_operator *crew = &renderer->crew;
    const throng_calibration *plate = &renderer->warp.plate.is;
    throng_status status =
        throng_warp_plan(&renderer->warp, crew->calibrated ? &crew->calibration : NULL,
                         &crew->aimed, renderer->def.width, renderer->def.height, err);
    if (status == THRONG_OK) status = fit_canvas(renderer, plate->width, plate->height, err);
    if (status != THRONG_OK) {
        renderer->backdrop.drawn = false;
        return status;
    }
    throng_shot_compose(shot, &crew->aimed, &renderer->backdrop.extents, plate->width,
                        plate->height);
    if (renderer->def.studio) shot->haze = 0;
    shot->view.studio = renderer->def.studio;
    shot->view.detail = renderer->def.detail;
    shot->view.ladder = renderer->ladder;
    shot->view.occluders = &renderer->occluders;
    shot->see_through = crew->sees_through;
    return THRONG_OK;
}

throng_status throng_renderer_draw(throng_renderer *renderer, const throng_frame *frame,
                                   const throng_camera_def *camera, uint8_t *pixels,
                                   throng_error *err) {
    if (!renderer || !frame || !pixels)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "%s is NULL; expected a renderer, a frame and room for the pixels",
                           !renderer ? "renderer"
                           : !frame  ? "frame"
                                     : "pixels");
    throng_status status = throng_operator_aim(&renderer->crew, camera, frame, err);
    if (status == THRONG_OK) status = throng_gl_enter(renderer->gl, err);
    if (status != THRONG_OK) return status;
    throng_shot shot;
    status = compose_shot(renderer, &shot, err);
    if (status == THRONG_OK) status = throng_overlays_note(&renderer->overlays, frame, err);
    if (status == THRONG_OK) status = cut_shot(renderer, &shot, &frame, err);
    if (status == THRONG_OK) status = light_shot(renderer, &shot, throng_frame_time(frame), err);
    if (status == THRONG_OK) status = draw_shot(renderer, frame, &shot, pixels, err);
    throng_gl_leave(renderer->gl);
    return status;
}
