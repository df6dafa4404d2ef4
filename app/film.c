#include "film.h"

#include <math.h>
#include <string.h>

#include "base/lens.h"
#include "base/memory.h"
#include "base/try.h"
#include "cluster/shared_renderer.h"
#include "commands.h"
#include "flow_feed.h"
#include "formats/mp4.h"
#include "formats/png.h"
#include "interrupt.h"
#include "neighbour_feed.h"
#include "outputs.h"
#include "route_feed.h"
#include "scene/clock.h"
#include "scene_renderer.h"
#include "script_feed.h"

struct film {
    film_settings settings;
    const char *scene_file, *camera_name; // The second is NULL for a scene's only one.
    const throng_camera_def *camera;
    const throng_overlay_def *overlays;
    route_feed routes;
    script_feed script;
    throng_run *run;
    throng_shown_obstacle *closed; // Its barriers.
    throng_frame *frame;
    throng_renderer *renderer;
    throng_mp4 *mp4;
    label_log *labels;
    throng_output *files[2]; // Its video and its image, if it has opened them itself.
    film *next;              // Of the next camera.
    uint8_t *pixels;         // The latest picture.
    double time;             // Of the latest tick.
    uint64_t skipped, frames;
    double seconds;
};

static bool leads(const film_settings *s) { return !s->peers || s->peers->rank == 0; }
static bool has_video(const film_settings *s) { return s->video || s->video_name; }
static bool moves(const film_settings *s) { return has_video(s) || s->labels.folder; }
static bool names_cameras(const char *name) { return name && strstr(name, "%s"); }

// Ranks are interrupted at different moments, and must draw the same pictures.
static bool is_interrupted(const film *f) { return !f->settings.peers && interrupt_noted(); }

throng_status film_name_file(const char **name, const throng_scene_info *scene, uint32_t camera,
                             char room[FILM_NAME_ROOM], throng_error *err) {
    if (!names_cameras(*name)) return THRONG_OK;
    const char *mark = strstr(*name, "%s"), *own = scene->camera_names[camera];
    int length = snprintf(room, FILM_NAME_ROOM, "%.*s%s%s", (int)(mark - *name), *name,
                          own ? own : "camera", mark + 2);
    if (length >= FILM_NAME_ROOM)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "%.40s...: the name is too long; expected under %d bytes", *name,
                           FILM_NAME_ROOM);
    *name = room;
    return THRONG_OK;
}

static throng_status name_the_output(const film *f, throng_status status, throng_error *err) {
    if (status == THRONG_OK) return status;
    const throng_output *output = f->settings.video ? f->settings.video : f->settings.image;
    if (!output) return status;
    return throng_fail_at(err, status, throng_output_path(output), 0, "%s", err->message);
}

static void choose_size(const film_settings *settings, const throng_scene_info *scene,
                        uint32_t *width, uint32_t *height) {
    const throng_calibration *own = scene->cameras[settings->camera]->calibration;
    *width = settings->width;
    *height = settings->height;
    if (!settings->prefers_own_size || !own) return;
    // Unless it says, it is for a picture that has its principal point in the middle.
    double wide = own->width ? own->width : 2 * round(own->cx + 0.25);
    double high = own->width ? own->height : 2 * round(own->cy + 0.25);
    if (fmin(wide, high) < (own->width ? 1 : 16) || fmax(wide, high) > THRONG_MAX_PICTURE_SIDE ||
        wide * high > THRONG_MAX_PIXELS)
        return;
    *width = (uint32_t)wide;
    *height = (uint32_t)high;
}

// A calibration that states no size is taken to be for the one that was asked for, if it can be.
static void doubt_size(const film_settings *settings, const throng_scene_info *scene) {
    const throng_calibration *c = scene->cameras[settings->camera]->calibration;
    if (!c || c->width || !leads(settings)) return;
    uint32_t width, height;
    choose_size(settings, scene, &width, &height);
    if (settings->prefers_own_size)
        warn(scene->files[0],
             "the calibration has no image_width and image_height, so pictures are %ux%u, a guess "
             "from its principal point; give it those, or --size",
             width, height);
    else if (fabs(c->cx / width - 0.5) > 0.15 || fabs(c->cy / height - 0.5) > 0.15)
        warn(scene->files[0],
             "the calibration is taken to be for %ux%u, but its principal point (%.0f, %.0f) is "
             "far from the middle; to have it stretched, give it image_width and image_height",
             width, height, c->cx, c->cy);
}

throng_status film_choose_range(film_settings *settings, const char *command,
                                const throng_scene_info *scene, throng_error *err) {
    if (isnan(settings->start)) settings->start = scene->video_start;
    if (isnan(settings->end)) settings->end = scene->video_end;
    if (!moves(settings)) return THRONG_OK;
    if (settings->end < settings->start)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng %s: the video would end at %g s, before it starts at %g s; "
                           "expected another --video-start or --video-end",
                           command, settings->end, settings->start);
    if (settings->start > 0 && settings->start > (double)scene->steps * scene->time_step - 1e-7) {
        if (leads(settings))
            warn(scene->files[0], "the run ends by video.start (%g s), so the video starts at 0",
                 settings->start);
        settings->start = 0;
    }
    uint32_t width, height;
    choose_size(settings, scene, &width, &height);
    if (settings->video && (width % 2 || height % 2))
        warn(throng_output_path(settings->video), "players need even sizes, so the video is %ux%u",
             width + width % 2, height + height % 2);
    return THRONG_OK;
}

static throng_status start_renderer(film *f, const throng_scene_info *scene, throng_error *err) {
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = f->settings.width;
    def.height = f->settings.height;
    def.detail = f->settings.detail;
    def.quality = f->settings.quality;
    RETURN_IF_FAILED(name_the_output(f, scene_renderer_create(scene, def, &f->renderer, err), err));
    throng_renderer_set_people_only(f->renderer, f->settings.footage != NULL);
    RETURN_IF_FAILED(throng_renderer_share(f->renderer, f->settings.peers, err));
    return throng_renderer_set_ladder(f->renderer, &f->settings.ladder, err);
}

static throng_status check_settings(const film_settings *s, const throng_scene_info *scene,
                                    throng_error *err) {
    if (s->footage && scene->camera_count > 1 &&
        (names_cameras(s->video_name) || names_cameras(s->image_name)))
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "footage is of one camera, and %%s asks for %u; expected a name without it",
            scene->camera_count);
    return THRONG_OK;
}

static throng_status open_own_files(film *f, const throng_scene_info *scene, throng_error *err) {
    static const char *const options[] = {"--video", "--image"};
    film_settings *s = &f->settings;
    const char *names[] = {s->video_name, s->image_name};
    for (int i = 0; i < 2; i++) {
        char room[FILM_NAME_ROOM];
        if (!names[i]) continue;
        RETURN_IF_FAILED(film_name_file(&names[i], scene, s->camera, room, err));
        RETURN_IF_FAILED(throng_output_open(names[i], &f->files[i], err));
        RETURN_IF_FAILED(outputs_refuse_clash(f->files, options, i, scene->files, err));
    }
    s->video = f->files[0];
    s->image = f->files[1];
    return THRONG_OK;
}

throng_status film_create(const film_settings *settings, const throng_scene_info *scene, film **out,
                          throng_error *err) {
    film *f = *out = throng_allocate(NULL, 1, sizeof *f);
    if (!f) return throng_fail_memory(err);
    film_settings *s = &f->settings;
    *s = *settings;
    if (s->peers && s->peers->count == 1) s->peers = NULL;
    RETURN_IF_FAILED(check_settings(s, scene, err));
    if (leads(s) && !s->video && !s->image) RETURN_IF_FAILED(open_own_files(f, scene, err));
    choose_size(settings, scene, &s->width, &s->height);
    f->camera = scene->cameras[s->camera];
    f->scene_file = scene->files[0];
    f->camera_name = scene->camera_count > 1 ? scene->camera_names[s->camera] : NULL;
    f->overlays = scene->overlays;
    if (s->video)
        RETURN_IF_FAILED(throng_mp4_create(s->video, s->width, s->height, s->fps, &f->mp4, err));
    f->pixels = throng_allocate(NULL, leads(s) ? (size_t)s->width * s->height : 0, 4);
    if (!f->pixels) return throng_fail_memory(err);
    if (s->labels.folder)
        RETURN_IF_FAILED(
            label_log_create(&s->labels, scene, s->camera, s->width, s->height, &f->labels, err));
    RETURN_IF_FAILED(start_renderer(f, scene, err));
    doubt_size(settings, scene);
    film_settings next = *settings;
    next.video = next.image = NULL;
    if (!names_cameras(next.video_name)) next.video_name = NULL;
    if (!names_cameras(next.image_name)) next.image_name = NULL;
    if (!f->labels && !next.video_name && !next.image_name) return THRONG_OK;
    return ++next.camera < scene->camera_count ? film_create(&next, scene, &f->next, err)
                                               : THRONG_OK;
}

void film_destroy(film *f) {
    if (!f) return;
    film_destroy(f->next);
    label_log_destroy(f->labels);
    throng_mp4_destroy(f->mp4);
    for (int i = 0; i < 2; i++) throng_output_close(f->files[i]);
    if (f->renderer) throng_renderer_destroy(f->renderer);
    route_feed_release(&f->routes);
    script_feed_release(&f->script);
    throng_release(NULL, f->closed);
    throng_release(NULL, f->pixels);
    throng_release(NULL, f);
}

static throng_status draw(film *f, double time, throng_error *err) {
    if (f->labels)
        return label_log_draw(f->labels, f->renderer, f->frame, f->camera, f->pixels, err);
    holdout *h = f->settings.holdout;
    const throng_frame *shown = h ? holdout_frame(h, time) : f->frame;
    RETURN_IF_FAILED(throng_renderer_draw(f->renderer, shown, f->camera, f->pixels, err));
    return h ? holdout_cut(h, f->frame, f->pixels, err) : THRONG_OK;
}

static throng_status shoot(film *f, double time, throng_error *err) {
    double start = throng_wall_clock();
    throng_frame_seek(f->frame, time);
    throng_status status = scene_renderer_show_barriers(f->renderer, f->run, &f->closed, 0, err);
    if (status == THRONG_OK)
        status =
            route_feed_send(&f->routes, throng_run_world(f->run), f->overlays, f->renderer, err);
    if (status == THRONG_OK)
        status = flow_feed_send(throng_run_world(f->run), f->overlays, f->renderer, err);
    if (status == THRONG_OK)
        status = neighbour_feed_send(throng_run_world(f->run), f->overlays, f->renderer, err);
    if (status == THRONG_OK)
        status = script_feed_send(&f->script, f->run, f->overlays, f->renderer, err);
    if (status == THRONG_OK) status = draw(f, time, err);
    f->seconds += throng_wall_clock() - start;
    RETURN_IF_FAILED(name_the_output(f, status, err));
    if (f->settings.footage)
        RETURN_IF_FAILED(underlay_lay(f->settings.footage, time, f->pixels, err));
    f->frames++;
    if (f->labels) RETURN_IF_FAILED(label_log_add(f->labels, time, err));
    if (f->mp4) RETURN_IF_FAILED(throng_mp4_add(f->mp4, f->pixels, err));
    return f->next ? shoot(f->next, time, err) : THRONG_OK;
}

throng_status film_draw(film *f, double time, const uint8_t **pixels, throng_error *err) {
    *pixels = f->pixels;
    return shoot(f, time, err);
}

static double next_frame_time(const film *f) {
    return f->settings.start + (double)(f->skipped + f->frames) / f->settings.fps;
}

void film_skip(film *f, double time) {
    if (time > f->settings.start)
        f->skipped = (uint64_t)((time - f->settings.start) * f->settings.fps);
    while (next_frame_time(f) <= time + 1e-7) f->skipped++;
    for (film *each = f; each && each->labels; each = each->next)
        label_log_skip(each->labels, f->skipped);
}

throng_status film_add(film *f, throng_run *run, throng_frame *frame, double time,
                       throng_error *err) {
    f->time = time;
    for (film *each = f; each; each = each->next) {
        each->run = run;
        each->frame = frame;
    }
    while (moves(&f->settings) && !is_interrupted(f)) {
        double next = next_frame_time(f);
        if (next > time + 1e-7 || next > f->settings.end + 1e-7) break;
        bool lasts = true;
        if (f->settings.footage)
            RETURN_IF_FAILED(underlay_seek(f->settings.footage, next, &lasts, err));
        if (!lasts) break;
        // Rounding must not put a frame just short of its tick, before that tick's newcomers.
        RETURN_IF_FAILED(shoot(f, next > time - 1e-7 ? time : next, err));
    }
    double still = moves(&f->settings) ? 0 : f->settings.still_time;
    if (still > 0 && !f->frames && time > still - 1e-7) RETURN_IF_FAILED(shoot(f, time, err));
    // A video adds to the trails as it is drawn; a still, or the wait for a video, does not.
    for (const film *each = f; each && !each->frames; each = each->next)
        RETURN_IF_FAILED(throng_renderer_extend_trails(each->renderer, frame, err));
    return THRONG_OK;
}

static void warn_of_no_frames(const film *f) {
    double start = f->settings.start;
    if (f->time < start)
        warn(f->scene_file,
             "the run ended at %.10g s, before the video's start at %g s, so there is only its "
             "last frame",
             f->time, start);
    else if (f->settings.footage && !f->skipped)
        warn(f->scene_file,
             "the footage ends before the video's start at %g s, so there is only its last frame",
             start);
}

static void warn_of_no_people(const film *f) {
    char hint[200] = "";
    if (f->camera->calibration) {
        double eye[3];
        throng_calibration_eye(f->camera->calibration, eye);
        (void)snprintf(hint, sizeof hint,
                       " It is at (%.1f, %.1f, %.1f) m; for a calibration in millimetres, give the "
                       "camera unit: 0.001",
                       eye[0], eye[1], eye[2]);
    }
    warn(f->scene_file,
         "no labelled frame%s%s shows anybody; does the camera face them, from near enough?%s",
         f->camera_name ? " of " : "", f->camera_name ? f->camera_name : "", hint);
}

throng_status film_finish(film *f, throng_error *err) {
    const film_settings *s = &f->settings;
    if (f->frames == 0 && moves(s) && leads(s) && !interrupt_noted()) warn_of_no_frames(f);
    if (f->frames == 0) RETURN_IF_FAILED(shoot(f, f->time, err));
    if (f->labels && !label_log_has_people(f->labels)) warn_of_no_people(f);
    if (s->image) RETURN_IF_FAILED(throng_png_write(f->pixels, s->width, s->height, s->image, err));
    if (f->labels) RETURN_IF_FAILED(label_log_finish(f->labels, s->fps, err));
    if (f->next) RETURN_IF_FAILED(film_finish(f->next, err));
    if (f->mp4) RETURN_IF_FAILED(throng_mp4_finish(f->mp4, err));
    for (int i = 0; i < 2; i++)
        if (f->files[i]) RETURN_IF_FAILED(throng_output_finish(f->files[i], err));
    return THRONG_OK;
}

throng_status film_publish(film *f, throng_error *err) {
    for (; f; f = f->next)
        for (int i = 0; i < 2; i++)
            if (f->files[i]) RETURN_IF_FAILED(throng_output_publish(f->files[i], err));
    return THRONG_OK;
}

void film_list_files(const film *f) {
    for (; f; f = f->next)
        for (int i = 0; i < 2; i++)
            if (f->files[i]) printf("Wrote %s\n", throng_output_path(f->files[i]));
}

uint64_t film_frames(const film *f) { return f ? f->frames : 0; }
double film_seconds(const film *f) { return f ? f->seconds + film_seconds(f->next) : 0; }
