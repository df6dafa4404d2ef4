// throng view: a scene in a window. This thread takes events and paints the panels over the latest
// picture, while another steps the scene and draws the next.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "formats/text.h"
#include "interrupt.h"
#include "ladder_options.h"
#include "recording_options.h"
#include "render/camera_path.h"
#include "run_request.h"
#include "scene/clock.h"
#include "view_files.h"
#include "view_pace.h"
#include "view_state.h"
#include "view_worker.h"

#define SHORTEST_FRAME (1.0 / 60)
#define LONGEST_FRAME 0.5 // After a slower picture, the scene falls behind rather than leaps.
#define STILL_AFTER 0.4   // Seconds without a move, after which the camera is at rest.

typedef struct viewer {
    command_line line;
    recording_options recording;
    view_source source;
    const char *folder; // For screenshots.
    bool sharp;
    view_window *window;
    view_font *font;
    view_session *session;
    view_worker worker;
    view_state state;
    view_watch watch;
    view_pace pace;
    view_image stretched, painted;
    double painted_at;
    // Of the last order.
    bool busy, played;
    view_need need;
    view_shot shot;
    uint32_t cuts;
    double sent_at;
} viewer;

static void viewer_destroy(viewer *v) {
    view_window_destroy(v->window); // First, so that it goes without waiting for a picture.
    view_worker_stop(&v->worker);
    view_session_destroy(v->session);
    view_font_destroy(v->font);
    view_still_release(&v->state.still);
    throng_release(NULL, v->stretched.pixels);
    throng_release(NULL, v->painted.pixels);
    throng_release(NULL, v->source.settings.items);
}

// ---- Painting ----

static throng_status stretch(viewer *v, throng_error *err) {
    const view_state *s = &v->state;
    if (!view_image_size(&v->stretched, s->width, s->height) ||
        !view_image_size(&v->painted, s->width, s->height))
        return throng_fail_memory(err);
    view_image_stretch(&v->stretched, &s->still.picture);
    return THRONG_OK;
}

static void guess_picture(const view_state *s, view_image *image) {
    const view_still *still = &s->still;
    view_lens lens = view_lens_shown(s);
    view_lens before = view_lens_of(&still->camera, lens.place, lens.ceiling, still->picture.width,
                                    still->picture.height);
    view_lens_warp(&lens, image, &before, &still->picture,
                   throng_distance_between(s->order.camera.from, s->order.camera.to));
}

static throng_status paint(viewer *v, throng_error *err) {
    view_state *s = &v->state;
    if (view_is_ahead(s)) guess_picture(s, &v->painted);
    else view_image_stretch(&v->painted, &v->stretched);
    view_paint_marks(s, &v->painted);
    view_paint_panels(s, v->font, &v->painted);
    char title[300];
    if (s->paused)
        (void)snprintf(title, sizeof title, "%.200s, paused at %.2f s - throng", s->name,
                       s->still.time);
    else (void)snprintf(title, sizeof title, "%.200s, at %gx - throng", s->name, s->speed);
    s->wants_paint = false;
    return view_window_show(v->window, &v->painted, title, err);
}

// ---- Orders and stills ----

// On the terminal too, where coordinates and file names can be copied.
static void announce(view_state *s, const char *verb, const char *text) {
    view_notify(s, "%s%s", verb, text);
    printf("%s%s\n", verb, text);
    (void)fflush(stdout);
}

static void complain(view_state *s, const throng_error *err, bool of_the_file) {
    s->trouble = *err;
    s->trouble_is_the_file = of_the_file;
    s->notice[0] = '\0';
    print_message(err->message);
}

static throng_status save_screenshot(viewer *v, throng_error *err) {
    view_state *s = &v->state;
    if (v->shot == SHOT_WINDOW) RETURN_IF_FAILED(paint(v, err));
    view_path path;
    throng_error why;
    if (view_save_screenshot(v->shot == SHOT_WINDOW ? &v->painted : &s->still.picture, v->folder,
                             v->source.path, &path, &why) == THRONG_OK)
        announce(s, "Wrote ", path.text);
    else complain(s, &why, false);
    return THRONG_OK;
}

static void take_news(viewer *v, const view_still *still) {
    view_state *s = &v->state;
    if (still->loaded) {
        s->trouble.status = THRONG_OK;
        s->has_goal = false;
        view_watch_follow(&v->watch, s->still.scene.files, still->scene.files);
    }
    if (still->news[0]) announce(s, "", still->news);
    if (still->load_error.status) complain(s, &still->load_error, true);
    if (still->error.status) complain(s, &still->error, false);
    s->paused |= still->ended || still->error.status;
}

static throng_status take_still(viewer *v, throng_error *err) {
    view_state *s = &v->state;
    view_still fresh = v->worker.still;
    take_news(v, &fresh);
    s->still.scene = fresh.scene;
    s->still.portrait = fresh.portrait;
    v->busy = false;
    s->wants_paint = true;
    if (fresh.drawn) {
        v->worker.still = s->still;
        s->still = fresh;
        if (v->cuts > s->cuts_shown) s->cuts_shown = v->cuts;
        bool alike = v->played && fresh.picture.width == v->worker.still.picture.width;
        s->frame_seconds += (fresh.draw_seconds - s->frame_seconds) * (alike ? 0.3 : 1);
        view_pace_note(&v->pace, v->need, fresh.draw_seconds);
        RETURN_IF_FAILED(stretch(v, err));
    }
    uint32_t person = v->worker.order.person;
    if (person && person == s->order.person && !view_has_portrait(s)) {
        view_let_go(s);
        if (!fresh.loaded) view_notify(s, "Person %u has left", person);
    }
    return fresh.drawn && v->shot ? save_screenshot(v, err) : THRONG_OK;
}

static view_need need_of(const viewer *v, double now) {
    const view_state *s = &v->state;
    if (s->wants_shot || v->sharp) return NEED_DETAIL;
    if (now < s->moved_at + STILL_AFTER || s->grip == GRIP_ORBIT || s->grip == GRIP_PAN)
        return NEED_RESPONSE;
    return s->paused ? NEED_DETAIL : NEED_MOTION;
}

static void size_order(viewer *v, view_need need) {
    view_state *s = &v->state;
    double share = view_pace_share(&v->pace, need);
    s->order.width = (uint32_t)ceil(s->width * share);
    s->order.height = (uint32_t)ceil(s->height * share);
    s->order.whole_width = s->width;
    s->order.whole_height = s->height;
    v->need = need;
}

static void send_order(viewer *v, double now) {
    view_state *s = &v->state;
    view_need need = need_of(v, now);
    // Overlays mark only the picked person, if there is one.
    s->wants_picture |= s->order.person != v->worker.order.person &&
                        view_style_overlays(&s->order.style, &s->still.scene, 0).shown;
    bool draws = !s->paused || s->wants_picture || (need == NEED_DETAIL && v->need != need);
    if ((!draws && !s->wants_portrait) || now < v->sent_at + SHORTEST_FRAME) return;
    if (draws) size_order(v, need);
    s->order.only_tells = !draws;
    s->order.seconds =
        v->played && !s->paused ? fmin(now - v->sent_at, LONGEST_FRAME) * s->speed : 0;
    view_worker_send(&v->worker, &s->order);
    v->busy = true;
    v->played = !s->paused;
    v->cuts = s->cuts;
    v->shot = s->wants_shot;
    v->sent_at = now;
    s->order.task_count = 0;
    s->wants_picture = s->wants_portrait = false;
    s->wants_shot = SHOT_NONE;
}

// ---- The loop ----

static throng_status follow_size(viewer *v, double now, throng_error *err) {
    view_state *s = &v->state;
    uint32_t width, height;
    view_window_size(v->window, &width, &height);
    if (width == s->width && height == s->height) return THRONG_OK;
    s->width = width;
    s->height = height;
    s->moved_at = now;
    s->wants_picture = s->wants_paint = true;
    return stretch(v, err);
}

static throng_status turn(viewer *v, throng_error *err) {
    view_state *s = &v->state;
    bool resting = s->paused && !v->busy && !s->wants_picture && !s->wants_paint;
    view_event event;
    for (double wait = resting ? 0.05 : 0.004; view_window_wait(v->window, wait, &event); wait = 0)
        view_handle(s, &event);
    double now = throng_wall_clock();
    RETURN_IF_FAILED(follow_size(v, now, err));
    if (view_watch_changed(&v->watch, s->still.scene.files, now))
        view_ask(s, (view_task){.kind = TASK_LOAD});
    if (s->notice[0] && now > s->notice_until) {
        s->notice[0] = '\0';
        s->wants_paint = true;
    }
    if (v->busy && view_worker_collect(&v->worker)) RETURN_IF_FAILED(take_still(v, err));
    if (!v->busy) send_order(v, now);
    if (!s->wants_paint || now < v->painted_at + SHORTEST_FRAME) return THRONG_OK;
    v->painted_at = now;
    return paint(v, err);
}

// The first picture is drawn before the window opens, so that any error is the command's.
static throng_status start(viewer *v, throng_error *err) {
    view_state *s = &v->state;
    const view_purpose purpose = {
        .command = "throng view",
        .instead = "use throng run SCENE --video F.mp4 or --image F.png, which need no display"};
    RETURN_IF_FAILED(view_window_connect(purpose, &v->window, err));
    RETURN_IF_FAILED(view_font_create(&v->font, err));
    RETURN_IF_FAILED(view_session_create(&v->source, &v->session, err));
    v->pace = view_pace_start();
    size_order(v, v->sharp ? NEED_DETAIL : NEED_RESPONSE);
    view_session_work(v->session, &s->order, &s->still);
    if (!s->still.drawn) {
        *err = s->still.error;
        return err->status;
    }
    s->frame_seconds = s->still.draw_seconds;
    view_watch_start(&v->watch, s->still.scene.files);
    RETURN_IF_FAILED(stretch(v, err));
    RETURN_IF_FAILED(view_worker_start(&v->worker, v->session, err));
    interrupt_catch();
    return view_window_open(v->window, s->width, s->height, err);
}

// ---- The command line ----

static throng_status check_files(const viewer *v, throng_error *err) {
    struct stat facts;
    const char *path = v->source.path;
    if (strcmp(path, "-") == 0 || (stat(path, &facts) == 0 && S_ISFIFO(facts.st_mode)))
        return options_refuse("view", "SCENE", path, "a file, which can be read again", err);
    if (v->folder && (stat(v->folder, &facts) || !S_ISDIR(facts.st_mode)))
        return options_refuse("view", "--screenshots", v->folder, "a folder that exists", err);
    return THRONG_OK;
}

static throng_status parse(viewer *v, char **arguments, throng_error *err) {
    view_state *s = &v->state;
    const char *size = "1280x720";
    ladder_options ladder;
    ladder_options_init(&ladder);
    const option options[] = {
        {"--size", "WxH", "Of the window at first. Default 1280x720", .text = &size},
        {"--paused", NULL, "Start paused", .flag = &s->paused},
        {"--sharp", NULL, "Never draw a smaller picture for speed", .flag = &v->sharp},
        quality_option(&ladder),
        {"--screenshots", "FOLDER", "Where S saves them. Default: here", .text = &v->folder},
        {"--set", "KEY.PATH=VALUE", "Change or add a key of the scene; may be repeated",
         .texts = &v->source.settings},
        RECORDING_OPTIONS(&v->recording),
        TELL_APART_OPTION(&v->recording),
        {"--threads", "N", "For steps. Default 0: one a core", .whole = &v->source.threads,
         .high = THRONG_MAX_THREADS},
        {0},
    };
    const command_syntax syntax = {
        .name = "view",
        .operand = "SCENE",
        .about = "Shows a scene or a plan in a window, and loads it again whenever it is saved.\n"
                 "Drag to orbit, scroll to zoom, click a person, and press H to list the keys.",
        .examples = "  throng view examples/city.yaml\n"
                    "  throng view my_plan.wkt --paused --set crowds.0.count=300\n",
        .options = options,
    };
    RETURN_IF_FAILED(options_parse(&syntax, arguments, &v->line, err));
    if (v->line.helped) return THRONG_OK;
    s->order.style = (view_style){.ladder = ladder_options_def(&ladder), .quality = ladder.quality};
    v->source.path = v->line.operand;
    RETURN_IF_FAILED(
        recording_options_apply(&v->recording, "view", v->source.path, &v->source.settings, err));
    s->name = throng_file_name(v->source.path);
    RETURN_IF_FAILED(read_picture_size("view", size, &s->width, &s->height, err));
    return check_files(v, err);
}

static throng_status work(viewer *v, char **arguments, throng_error *err) {
    RETURN_IF_FAILED(parse(v, arguments, err));
    if (v->line.helped) return THRONG_OK;
    RETURN_IF_FAILED(start(v, err));
    while (!v->state.quit && !interrupt_noted()) RETURN_IF_FAILED(turn(v, err));
    return THRONG_OK;
}

throng_status command_view(char **arguments, throng_error *err) {
    viewer v = {.state = {.order.scene_camera = true,
                          .speed = 1,
                          .wants_paint = true,
                          .moved_at = -INFINITY,
                          .shows_panel = true}};
    throng_status status = work(&v, arguments, err);
    viewer_destroy(&v);
    return status;
}
