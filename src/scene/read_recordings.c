// The files of crowds that are `recorded`. They are read before the place, since a scene may leave
// its ground, duration and step to them.
#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/path.h"
#include "scene/read.h"

#define MOST_COLUMNS 64
#define LONGEST_WAIT 3600.0 // Seconds. A file that starts later has the time of day, or a date.
#define MARGIN 4.0          // Metres of open ground round the tracks.

static throng_status read_unit(const throng_node *map, double *metres, throng_error *err) {
    static const char *const names[] = {"m", "cm", "mm", NULL};
    static const double lengths[] = {1, 0.01, 0.001};
    const throng_node *node = throng_key_value(map, KEY_UNIT);
    if (!node) return THRONG_OK;
    int index = node->kind == THRONG_NODE_TEXT ? throng_word_index(names, node->text) : -1;
    if (index >= 0) *metres = lengths[index];
    else RETURN_IF_FAILED(throng_key_number(map, KEY_UNIT, metres, err));
    return *metres >= 1e-6 && *metres <= 1e3 ? THRONG_OK : throng_key_fail(node, KEY_UNIT, err);
}

// `names` starts zeroed, with room for MOST_COLUMNS and a NULL.
static throng_status read_columns(const throng_node *list, const char **names, throng_error *err) {
    if (list->kind != THRONG_NODE_LIST || list->count > MOST_COLUMNS)
        return throng_key_fail(list, KEY_COLUMNS, err);
    for (uint32_t i = 0; i < list->count; i++)
        names[i] = list->items[i]->kind == THRONG_NODE_TEXT ? list->items[i]->text : "";
    const char *const needed[] = {"id", throng_word_index(names, "time") < 0 ? "frame" : "time",
                                  "x", "y"};
    for (int i = 0; i < 4; i++)
        if (throng_word_index(names, needed[i]) < 0)
            return throng_fail_on(err, list,
                                  "columns has no '%s'; expected id, frame or time, x and y in the "
                                  "file's order, with any other word for a column to leave out",
                                  needed[i]);
    return THRONG_OK;
}

static throng_status read_file(throng_scene_reader *r, const throng_node *map,
                               throng_recording *out) {
    const throng_node *file = throng_key_value(map, KEY_RECORDED);
    const throng_node *columns = throng_key_value(map, KEY_COLUMNS);
    const char *names[MOST_COLUMNS + 1] = {0}, *path = r->scene->origin.file;
    throng_recording_def def = {NAN, NAN, NAN, NAN, columns ? names : NULL, NAN};
    int time_unit = -1;
    RETURN_IF_FAILED(throng_key_word(map, KEY_TIME_UNIT, &time_unit, r->err));
    if (time_unit >= 0) def.time_unit = (const double[]){1, 1e-3, 1e-6, 1e-9}[time_unit];
    RETURN_IF_FAILED(throng_key_number(map, KEY_FRAME_RATE, &def.frame_rate, r->err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_SMOOTH, &def.smooth, r->err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_BRIDGE, &def.bridge, r->err));
    RETURN_IF_FAILED(read_unit(map, &def.unit, r->err));
    if (columns) RETURN_IF_FAILED(read_columns(columns, names, r->err));
    bool is_the_scene = r->scene->is_recording && file->origin.file == path;
    if (!is_the_scene) RETURN_IF_FAILED(throng_read_path(r, file, "the recording", &path));
    RETURN_IF_FAILED(
        throng_recording_read(path, is_the_scene ? r->recording : NULL, &def, out, r->err));
    for (uint32_t i = 0; i < out->note_count; i++)
        RETURN_IF_FAILED(throng_scene_add_warning(r->scene, out->notes[i].message, r->err));
    return THRONG_OK;
}

static throng_status read_skip(throng_scene_reader *r, const throng_node *map, throng_reel *p) {
    const throng_recording *file = &p->recording;
    const throng_node *given = throng_key_value(map, KEY_SKIP);
    const throng_origin whole = {.file = file->file};
    RETURN_IF_FAILED(throng_key_number(map, KEY_SKIP, &p->skip, r->err));
    if (given && p->skip > file->end)
        return throng_fail_on(r->err, given,
                              "skip is %.12g; expected at most %.12g, when %.200s ends", p->skip,
                              file->end, file->file);
    if (!given && (file->start < 0 || file->start > LONGEST_WAIT)) {
        p->skip = file->start;
        RETURN_IF_FAILED(throng_scene_warn(r->scene, whole, r->err,
                                           "the first row is at %.12g s, which becomes time 0; to "
                                           "choose another, use the crowd's key skip",
                                           p->skip));
    }
    if (file->end - p->skip <= THRONG_MAX_TIME) return THRONG_OK;
    return throng_recording_refuse(file, r->err, 0,
                                   "the last row comes after %.3g s; expected at most %g s, with "
                                   "times in seconds or the crowd's key time_unit",
                                   file->end - p->skip, THRONG_MAX_TIME);
}

// Steps then fall on frames, or frames on steps.
static double step_for(double frame_rate) {
    const double finest = 60, coarsest = 10;
    if (frame_rate > finest) return ceil(frame_rate / finest - 1e-3) / frame_rate;
    return 1 / (frame_rate * ceil(coarsest / frame_rate - 1e-3));
}

static void set_clock(throng_scene *scene, const throng_node *root) {
    const throng_replay *replay = &scene->replay;
    double end = 0;
    for (const throng_reel *p = replay->playbacks; p < replay->playbacks + replay->playback_count;
         p++)
        end = fmax(end, p->recording.end - p->skip);
    if (scene->has_duration) (void)throng_key_number(root, KEY_DURATION, &end, NULL);
    if (scene->is_recording && !throng_key_value(root, KEY_DT))
        scene->world.time_step = step_for(replay->playbacks->recording.frame_rate);
    scene->steps = throng_scene_ticks(scene, end);
}

throng_status throng_read_recordings(throng_scene_reader *r, const throng_node *root) {
    throng_replay *replay = &r->scene->replay;
    const throng_node *list = throng_key_value(root, KEY_CROWDS);
    uint32_t crowds = list && list->kind == THRONG_NODE_LIST ? list->count : 0, count = 0;
    for (uint32_t i = 0; i < crowds; i++)
        count += list->items[i]->kind == THRONG_NODE_MAP &&
                 throng_key_value(list->items[i], KEY_RECORDED);
    if (!count) return THRONG_OK;
    replay->playbacks = throng_arena_take(&r->scene->arena, count, sizeof *replay->playbacks);
    if (!replay->playbacks) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < crowds; i++) {
        const throng_node *map = list->items[i];
        RETURN_IF_FAILED(throng_key_check(map, KEY_CROWDS, r->err));
        if (!throng_key_value(map, KEY_RECORDED)) continue;
        throng_reel *playback = &replay->playbacks[replay->playback_count++];
        playback->crowd = i;
        RETURN_IF_FAILED(read_file(r, map, &playback->recording));
        RETURN_IF_FAILED(read_skip(r, map, playback));
    }
    set_clock(r->scene, root);
    return THRONG_OK;
}

// ---- Ground for a scene that names none ----

static throng_status fit_open_ground(throng_scene_reader *r) {
    const throng_replay *replay = &r->scene->replay;
    throng_box all = replay->playbacks->recording.bounds;
    for (uint32_t i = 1; i < replay->playback_count; i++) {
        throng_box box = replay->playbacks[i].recording.bounds;
        all = (throng_box){fmin(all.x0, box.x0), fmin(all.y0, box.y0), fmax(all.x1, box.x1),
                           fmax(all.y1, box.y1)};
    }
    all = (throng_box){floor(all.x0 - MARGIN), floor(all.y0 - MARGIN), ceil(all.x1 + MARGIN),
                       ceil(all.y1 + MARGIN)};
    double side = fmax(all.x1 - all.x0, all.y1 - all.y0);
    if (side <= THRONG_MOST_OPEN_GROUND)
        return throng_open_ground_over(all, true, &r->scene->preset, r->err);
    return throng_recording_refuse(&replay->playbacks->recording, r->err, 0,
                                   "the tracks are %.0f km across; expected at most %.0f km, or "
                                   "another unit",
                                   side / 1000, THRONG_MOST_OPEN_GROUND / 1000);
}

throng_status throng_find_ground_for_recordings(throng_scene_reader *r) {
    throng_scene *scene = r->scene;
    const throng_recording *first = &scene->replay.playbacks->recording;
    const char *dot = strrchr(throng_file_name(first->file), '.');
    char *path = throng_text_join(first->file,
                                  dot ? (size_t)(dot - first->file) : strlen(first->file), ".wkt");
    if (!path) return throng_fail_memory(r->err);
    char *text = NULL;
    throng_status status = THRONG_OK;
    r->found_origin = (throng_origin){.file = first->file};
    if (throng_is_file(path)) {
        status = throng_scene_add_file(scene, path, r->err);
        if (status == THRONG_OK) status = throng_text_load(path, &text, r->err);
        r->found_origin = (throng_origin){scene->files.items[scene->files.count - 1], 1, true};
    }
    const char *plan = text ? text : first->plan;
    if (plan) r->found_plan = throng_arena_text(&r->scratch, plan, strlen(plan));
    if (plan && !r->found_plan) status = throng_fail_memory(r->err);
    throng_release(NULL, text);
    throng_release(NULL, path);
    return status == THRONG_OK && !r->found_plan ? fit_open_ground(r) : status;
}
