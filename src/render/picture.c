// The order in which a picture is made, and then its labels.
#include "base/def.h"
#include "base/try.h"
#include "render/cars.h"
#include "render/guild_layers.h"
#include "render/guild_overlays.h"
#include "render/models.h"
#include "render/renderer.h"

#define HEADROOM 2.4   // Metres of a fixture that a cut-away leaves above its storey, at most.
#define UNDERFOOT 0.01 // Metres below a storey at which somebody is not yet on it.
#define TIME_WRAP 3600 // Shaders get the time as a float.

throng_status throng_renderer_fit_canvas(throng_renderer *renderer, uint32_t width, uint32_t height,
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

static bool finishes(const throng_renderer *renderer) {
    return !renderer->guild || renderer->guild->leads;
}

static throng_status draw_solid_people(throng_renderer *renderer, const throng_frame *frame,
                                       const throng_shot *shot, throng_tiles *touched,
                                       throng_error *err) {
    throng_guild *guild = renderer->guild;
    throng_crowd_draw(renderer->crowd);
    throng_tiles_mark(touched, shot, frame, renderer->def.scenery);
    if (guild) {
        static const throng_tiles none;
        bool has_any = throng_crowd_listed(renderer->crowd)->sighted_count > 0;
        RETURN_IF_FAILED(
            throng_guild_join_crowds(guild, &renderer->canvas, has_any ? touched : &none, err));
        throng_guild_join_tiles(guild, touched);
        if (renderer->car_program) frame = throng_guild_riders(guild, renderer->def.place, frame);
    }
    glBindVertexArray(renderer->canvas.no_vertices);
    throng_cars_draw(renderer->car_program, renderer->def.place, frame, shot, touched);
    return THRONG_OK;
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
    if (renderer->guild) throng_guild_join_shadows(renderer->guild, &renderer->lighting.crowd);
    throng_canvas_begin_ground_shade(canvas);
    status = throng_effects_draw_footing(&renderer->effects, throng_crowd_listed(renderer->crowd),
                                         shot, err);
    if (status != THRONG_OK) return status;

    throng_canvas_begin_crowd(canvas);
    status =
        throng_overlays_draw(&renderer->overlays, renderer->def.place, frame, shot, canvas, err);
    if (status != THRONG_OK) return status;
    throng_tiles touched;
    RETURN_IF_FAILED(draw_solid_people(renderer, frame, shot, &touched, err));
    RETURN_IF_FAILED(throng_crowd_draw_specks(renderer->crowd, canvas, err));
    RETURN_IF_FAILED(throng_guild_check(renderer->guild, err));
    if (!finishes(renderer)) return throng_gl_check("drawing", err);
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
    if (status == THRONG_OK)
        status = throng_renderer_fit_canvas(renderer, plate->width, plate->height, err);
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
    shot->view.guild = renderer->guild;
    shot->see_through = crew->sees_through;
    return THRONG_OK;
}

// `ids` and `depths` are NULL for a picture with no labels.
static throng_status draw(throng_renderer *renderer, const throng_frame *frame,
                          const throng_camera_def *camera, uint8_t *pixels, uint32_t *ids,
                          float *depths, throng_error *err) {
    if (!renderer || !frame || (!pixels && finishes(renderer)))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "%s is NULL; expected a renderer, a frame and room for the pixels",
                           !renderer ? "renderer"
                           : !frame  ? "frame"
                                     : "pixels");
    if (renderer->guild && ids)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "labels need the whole crowd in one process; expected a picture without "
                           "them, or one rank");
    if (renderer->guild)
        RETURN_IF_FAILED(throng_guild_check_overlays(&renderer->overlays.def, err));
    renderer->labeller.count = 0;
    throng_status status = throng_operator_aim(&renderer->crew, camera, frame, err);
    if (status == THRONG_OK) status = throng_guild_check(renderer->guild, err);
    if (status == THRONG_OK) status = throng_gl_enter(renderer->gl, err);
    if (status != THRONG_OK) return status;
    throng_shot shot;
    status = compose_shot(renderer, &shot, err);
    // Those whom scenery hides have labels too.
    if (ids) shot.view.labelled = shot.view.ladder.sees_all = true;
    if (status == THRONG_OK) status = throng_overlays_note(&renderer->overlays, frame, err);
    if (status == THRONG_OK) status = cut_shot(renderer, &shot, &frame, err);
    if (status == THRONG_OK) status = light_shot(renderer, &shot, throng_frame_time(frame), err);
    if (status == THRONG_OK) status = draw_shot(renderer, frame, &shot, pixels, err);
    if (status == THRONG_OK && ids) {
        const throng_drawing drawing = {&shot,
                                        frame,
                                        renderer->def.place,
                                        &renderer->canvas,
                                        &renderer->backdrop,
                                        &renderer->lighting,
                                        renderer->crowd,
                                        renderer->car_program};
        status =
            throng_labeller_run(&renderer->labeller, &drawing, &renderer->warp, ids, depths, err);
    }
    throng_gl_leave(renderer->gl);
    return status;
}

throng_status throng_renderer_draw(throng_renderer *renderer, const throng_frame *frame,
                                   const throng_camera_def *camera, uint8_t *pixels,
                                   throng_error *err) {
    return draw(renderer, frame, camera, pixels, NULL, NULL, err);
}

// ---- Labels ----

throng_status throng_renderer_draw_labelled(throng_renderer *renderer, const throng_frame *frame,
                                            const throng_camera_def *camera, uint8_t *pixels,
                                            uint32_t *ids, float *depths, throng_error *err) {
    if (!ids || !depths)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "%s is NULL; expected room for a value at each pixel",
                           ids ? "depths" : "ids");
    return draw(renderer, frame, camera, pixels, ids, depths, err);
}

uint32_t throng_renderer_read_labels(const throng_renderer *renderer, throng_person_label *labels,
                                     uint32_t capacity, size_t size) {
    if (!renderer) return 0;
    const throng_labeller *ours = &renderer->labeller;
    for (uint32_t i = 0; labels && i < capacity && i < ours->count; i++)
        throng_copy_sized((char *)labels + i * size, size, &ours->labels[i], sizeof *labels);
    return ours->count;
}

void throng_renderer_calibration(const throng_renderer *renderer, throng_calibration *calibration,
                                 size_t size) {
    if (renderer && calibration)
        throng_def_init(calibration, size, &renderer->warp.lens.is, sizeof *calibration);
}
