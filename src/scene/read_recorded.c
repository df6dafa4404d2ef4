// A crowd that is `recorded`: its ids, and the ticks on which its people come and go.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "scene/read.h"

#define HIGHEST_KEPT_ID 1000000 // Some tables are as long as the highest serial.
#define ON_A_TICK 0.02          // Of a step. Files round their times.
#define STRAYING 0.25           // Metres beyond the place's bounds that pass without remark.

static const char *const own_keys[] = {"frame_rate", "unit",   "time_unit", "columns",
                                       "smooth",     "bridge", "skip",      NULL};

throng_status throng_refuse_recording_keys(const throng_node *map, throng_error *err) {
    for (uint32_t i = 0; i < map->count; i++)
        if (throng_word_index(own_keys, map->entries[i].key->text) >= 0)
            return throng_fail_on(err, map->entries[i].key,
                                  "'%s' is for a recorded crowd; expected it beside recorded: FILE",
                                  map->entries[i].key->text);
    return THRONG_OK;
}

static throng_status refuse_other_keys(const throng_node *map, throng_error *err) {
    static const char *const shared[] = {"recorded",   "name", "storey", "radius",
                                         "dress_code", "look", "styles", NULL};
    for (const throng_entry *e = map->entries; e < map->entries + map->count; e++)
        if (e->value->kind != THRONG_NODE_NULL && throng_word_index(own_keys, e->key->text) < 0 &&
            throng_word_index(shared, e->key->text) < 0)
            return throng_fail_on(err, e->key,
                                  "a recorded crowd follows its file, and has no use for '%s'; "
                                  "expected it left out, or in another crowd",
                                  e->key->text);
    return THRONG_OK;
}

// ---- Ids ----

static double id_of(const throng_recording *file, throng_stint spell) {
    return file->fixes[spell.first].id;
}

// What is added to the file's ids to make serials from `first` on. NAN if they must be counted off.
static double shift_for_ids(const throng_recording *file, uint32_t first) {
    for (uint32_t i = 0; i < file->spell_count; i++)
        if (id_of(file, file->spells[i]) != floor(id_of(file, file->spells[i]))) return NAN;
    double shift = fmax(first - id_of(file, file->spells[0]), 0);
    double highest = file->fixes[file->fix_count - 1].id + shift;
    return file->has_names || highest > fmax(HIGHEST_KEPT_ID, first + 2.0 * file->people) ? NAN
                                                                                          : shift;
}

static throng_status number_people(throng_scene_reader *r, throng_crowd *crowd, double *shift) {
    throng_scene *scene = r->scene;
    const throng_recording *file = &crowd->playback->recording;
    uint32_t first = crowd->first_serial = scene->people + 1;
    *shift = shift_for_ids(file, first);
    double count =
        isnan(*shift) ? file->people : file->fixes[file->fix_count - 1].id + *shift - scene->people;
    if (count > THRONG_MAX_PEOPLE - scene->people)
        return throng_fail_on(r->err, crowd,
                              "this crowd makes %.0f people in all; expected at most %d",
                              count + scene->people, THRONG_MAX_PEOPLE);
    scene->people += crowd->count = (uint32_t)count;
    scene->replay.unused_ids += crowd->count - file->people;
    const throng_origin whole = {.file = file->file};
    if (isnan(*shift))
        return throng_scene_warn(scene, whole, r->err,
                                 "the ids are not all whole numbers up to %d, so the people are "
                                 "numbered from %u, in order of %s",
                                 HIGHEST_KEPT_ID, first,
                                 file->has_names ? "their first rows" : "id");
    if (*shift == 0) return THRONG_OK;
    return throng_scene_warn(
        scene, whole, r->err, "%.0f is added to every id, as %s", *shift,
        first == 1 ? "throng's count from 1"
                   : "earlier crowds have the lower ones; to keep them, list this crowd first");
}

// ---- Ticks ----

// Whoever is there only between two ticks gets the nearer. False if they get none of their own.
static bool find_ticks(const throng_scene *scene, const throng_appearance *before,
                       throng_appearance *a) {
    const throng_fix *fixes = a->playback->recording.fixes + a->spell.first;
    double from = (fixes->time - a->playback->skip) / scene->world.time_step;
    double to = (fixes[a->spell.count - 1].time - a->playback->skip) / scene->world.time_step;
    double first = ceil(from - ON_A_TICK), last = floor(to + ON_A_TICK);
    if (first > last) first = last = round(from);
    first = fmax(first, before && before->serial == a->serial ? (double)before->last + 1 : 0);
    if (first > last) return false;
    a->first = (uint64_t)first;
    a->last = (uint64_t)last;
    return true;
}

static throng_status list_appearances(throng_scene_reader *r, const throng_crowd *crowd,
                                      double shift) {
    throng_replay *replay = &r->scene->replay;
    const throng_recording *file = &crowd->playback->recording;
    if (!throng_reserve(NULL, replay->appearances,
                        (size_t)replay->appearance_count + file->spell_count))
        return throng_fail_memory(r->err);
    for (const throng_stint *s = file->spells; s < file->spells + file->spell_count; s++) {
        throng_appearance *a = &replay->appearances[replay->appearance_count];
        uint32_t serial =
            isnan(shift) ? crowd->first_serial + s->person : (uint32_t)(id_of(file, *s) + shift);
        *a = (throng_appearance){crowd->playback, *s, serial, 0, 0};
        replay->appearance_count +=
            find_ticks(r->scene, replay->appearance_count ? a - 1 : NULL, a);
    }
    return THRONG_OK;
}

static int compare_appearances(const void *left, const void *right) {
    const throng_appearance *a = left, *b = right;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

// ---- The crowd ----

static throng_status check_bounds(throng_scene_reader *r, const throng_crowd *crowd) {
    const throng_recording *file = &crowd->playback->recording;
    throng_box ground = throng_area_bounds(throng_place_ground(r->scene->place, crowd->storey));
    throng_box tracks = file->bounds;
    double beyond = fmax(fmax(ground.x0 - tracks.x0, tracks.x1 - ground.x1),
                         fmax(ground.y0 - tracks.y0, tracks.y1 - ground.y1));
    if (beyond <= STRAYING) return THRONG_OK;
    return throng_scene_warn(r->scene, (throng_origin){.file = file->file}, r->err,
                             "the tracks span [%.1f, %.1f, %.1f, %.1f] but the ground only [%.1f, "
                             "%.1f, %.1f, %.1f], so people are held at its edge; is it the right "
                             "plan, and in metres?",
                             tracks.x0, tracks.y0, tracks.x1, tracks.y1, ground.x0, ground.y0,
                             ground.x1, ground.y1);
}

throng_status throng_read_recorded(throng_scene_reader *r, const throng_node *map,
                                   throng_crowd *crowd) {
    throng_scene *scene = r->scene;
    throng_replay *replay = &scene->replay;
    crowd->playback = replay->playbacks;
    while (crowd->playback->crowd != crowd - scene->crowds) crowd->playback++;
    crowd->origin = throng_key_value(map, KEY_RECORDED)->origin;
    crowd->smallest_group = crowd->largest_group = 1;
    double shift;
    RETURN_IF_FAILED(refuse_other_keys(map, r->err));
    RETURN_IF_FAILED(throng_read_storey(r, map, &crowd->storey));
    RETURN_IF_FAILED(throng_read_bodies(map, scene->world.time_step, crowd, r->err));
    RETURN_IF_FAILED(throng_read_crowd_model(scene, map, crowd, r->err));
    RETURN_IF_FAILED(throng_read_crowd_motion(r, map, crowd));
    RETURN_IF_FAILED(number_people(r, crowd, &shift));
    RETURN_IF_FAILED(list_appearances(r, crowd, shift));
    if (crowd->playback == replay->playbacks + replay->playback_count - 1)
        qsort(replay->appearances, replay->appearance_count, sizeof *replay->appearances,
              compare_appearances);
    return check_bounds(r, crowd);
}

// ---- Pictures ----

static throng_status dye(throng_scene_reader *r, const throng_crowd *crowd) {
    static const char *const changes[][3] = {
        // Blue and orange stay apart under every common kind of colour blindness.
        {"top_colour", "#ff8a14", "#1e78ff"},    {"inner_colour", "#ff8a14", "#1e78ff"},
        {"accent_colour", "#ff8a14", "#1e78ff"}, {"gear_colour", "#ff8a14", "#1e78ff"},
        {"bottom_colour", "#6e3208", "#122c6e"}, {"top_pattern", "plain", "plain"},
        {"bottom_pattern", "plain", "plain"}};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        RETURN_IF_FAILED(throng_cast_change(r->scene->cast, crowd->first_serial, crowd->count,
                                            changes[i][0], changes[i][crowd->playback ? 2 : 1],
                                            r->err));
    return THRONG_OK;
}

throng_status throng_read_recorded_pictures(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *video = throng_key_value(root, KEY_VIDEO),
                      *over = throng_key_value(video, KEY_OVER);
    if (over) RETURN_IF_FAILED(throng_read_path(r, over, "the footage", &scene->footage));
    // A file's frames may count from long before anybody comes.
    if (scene->is_recording && scene->crowd_count == 1 && scene->replay.appearance_count && !over &&
        !throng_key_value(video, KEY_VIDEO_START) && !throng_key_value(video, KEY_VIDEO_END))
        scene->video_start = (double)scene->replay.appearances->first * scene->world.time_step;
    bool tells_apart = false;
    RETURN_IF_FAILED(
        throng_key_flag(throng_key_value(root, KEY_PEOPLE), KEY_TELL_APART, &tells_apart, r->err));
    bool doubles = tells_apart || scene->crowd_count == scene->replay.playback_count;
    RETURN_IF_FAILED(throng_key_flag(video, KEY_DOUBLES, &doubles, r->err));
    scene->hides_recorded = over && scene->replay.playback_count && !doubles;
    for (uint32_t i = 0; tells_apart && i < scene->crowd_count; i++)
        if (scene->crowds[i].count) RETURN_IF_FAILED(dye(r, &scene->crowds[i]));
    return THRONG_OK;
}
