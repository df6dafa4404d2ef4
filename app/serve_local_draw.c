// One renderer draws for every viewer, and finds whom they have clicked.
#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "cluster/shared_renderer.h"
#include "flow_feed.h"
#include "neighbour_feed.h"
#include "render/camera_path.h"
#include "render/renderer.h"
#include "scene_renderer.h"
#include "serve_camera.h"
#include "serve_local.h"
#include "view_facts.h"

#define COVER_SIDE 400.0 // Pixels, for finding what hides people from a click.
#define LONGEST_LAG 3.0  // Seconds. Nobody can be traced further back along a straight line.

static throng_status feed(serve_local *l, const serve_view *view, throng_error *err) {
    throng_world *world = throng_run_world(l->run);
    const throng_overlay_def *overlays = l->about.overlays;
    uint32_t cut = view_style_cut(&(view_style){.cuts = view->cuts}, &l->about);
    RETURN_IF_FAILED(throng_renderer_cut_above(l->renderer, cut, err));
    RETURN_IF_FAILED(script_feed_send(&l->script, l->run, overlays, l->renderer, err));
    RETURN_IF_FAILED(flow_feed_send(world, overlays, l->renderer, err));
    RETURN_IF_FAILED(neighbour_feed_send(world, overlays, l->renderer, err));
    RETURN_IF_FAILED(route_feed_send(&l->routes, world, overlays, l->renderer, err));
    return scene_renderer_show_barriers(l->renderer, l->run, &l->obstacles, 0, err);
}

static throng_status draw(serve_stage *stage, const serve_view *view, uint8_t *pixels,
                          serve_camera *seen, throng_error *err) {
    serve_local *l = (serve_local *)stage;
    throng_camera_def camera = view->camera.kind == SERVE_SCENE_CAMERA
                                   ? *l->about.cameras[view->camera.number]
                                   : serve_camera_def(&view->camera);
    RETURN_IF_FAILED(feed(l, view, err));
    RETURN_IF_FAILED(throng_renderer_resize(l->renderer, view->width, view->height, err));
    throng_operator *crew = &l->crews[view->viewer];
    if (!crew->framing.place) *crew = l->renderer->crew;
    if (crew->framing.aspect != view->aspect) throng_framing_reshape(&crew->framing, view->aspect);
    l->renderer->crew = *crew;
    throng_frame_seek(l->frame, view->time);
    RETURN_IF_FAILED(throng_renderer_draw(l->renderer, l->frame, &camera, pixels, err));
    *crew = l->renderer->crew;
    *seen = serve_camera_fixed(&crew->aimed);
    return THRONG_OK;
}

// Where each stood when the viewer saw them.
static void mark_people(const serve_local *l, const serve_pick *pick, view_mark *marks,
                        uint32_t count) {
    double lag = fmin(fmax(pick->view.time - pick->seen_at, 0), LONGEST_LAG);
    for (uint32_t i = 0; i < count; i++) {
        throng_figure figure = throng_frame_figure(l->frame, i);
        throng_progress going = throng_frame_progress(l->frame, i);
        marks[i] = view_mark_of(&figure);
        marks[i].x -= lag * going.vx;
        marks[i].y -= lag * going.vy;
        marks[i].z -= lag * going.vz;
    }
}

static throng_status pick_behind(const serve_local *l, const serve_pick *pick, view_cover cover,
                                 serve_hit *hit, throng_error *err) {
    const serve_view *view = &pick->view;
    uint32_t count = 0;
    (void)throng_frame_figures(l->frame, &count);
    view_mark *marks = throng_allocate(NULL, count, sizeof *marks);
    if (!marks) return throng_fail_memory(err);
    mark_people(l, pick, marks, count);
    view_lens lens = serve_camera_lens(view, &l->about);
    *hit = (serve_hit){.serial = view_lens_pick(&lens, marks, count, cover, pick->pixel)};
    for (const view_mark *m = marks; m < marks + count; m++)
        if (m->serial == hit->serial)
            hit->distance = throng_distance_between(lens.eye, (double[]){m->x, m->y, m->z});
    throng_release(NULL, marks);
    return THRONG_OK;
}

// Clicks are rare, so the view is drawn again, rather than every viewer's depths kept.
static throng_status pick_person(serve_stage *stage, const serve_pick *pick, serve_hit *hit,
                                 throng_error *err) {
    serve_local *l = (serve_local *)stage;
    serve_view small = pick->view;
    double share = fmin(COVER_SIDE / fmax(small.width, small.height), 1);
    small.width = (uint32_t)ceil(small.width * share);
    small.height = (uint32_t)ceil(small.height * share);
    float *depths = throng_allocate(NULL, (size_t)small.width * small.height, sizeof *depths);
    if (!depths) return throng_fail_memory(err);
    serve_camera seen;
    throng_status status = draw(stage, &small, (uint8_t *)depths, &seen, err);
    if (status == THRONG_OK) status = throng_renderer_read_depths(l->renderer, depths, err);
    if (status == THRONG_OK)
        status = pick_behind(l, pick, (view_cover){depths, small.width, small.height}, hit, err);
    throng_release(NULL, depths);
    return status;
}

throng_status serve_local_equip(serve_local *l, int quality, throng_error *err) {
    l->stage.draw = draw;
    l->stage.pick = pick_person;
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.quality = view_style_quality(&(view_style){.quality = quality}, &l->about);
    RETURN_IF_FAILED(scene_renderer_create(&l->about, def, &l->renderer, err));
    return throng_renderer_share(l->renderer, l->peers, err);
}
