#include "scene/scene.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "scene/reach.h"
#include "scene/read.h"
#include "scene/setting.h"
#include "scene/spawn.h"

uint64_t throng_scene_ticks(const throng_scene *scene, double seconds) {
    // 0.7 / 0.1 is a hair off 7, and must not become 8.
    return (uint64_t)(seconds / scene->world.time_step + (1 - 1e-5));
}

static int compare_serial_to_crowd(const void *serial, const void *item) {
    const throng_crowd *crowd = item;
    uint32_t wanted = *(const uint32_t *)serial;
    return wanted < crowd->first_serial ? -1 : wanted - crowd->first_serial >= crowd->count;
}

const throng_crowd *throng_scene_crowd_of(const throng_scene *scene, uint32_t serial) {
    if (!scene->crowd_count) return NULL;
    return bsearch(&serial, scene->crowds, scene->crowd_count, sizeof *scene->crowds,
                   compare_serial_to_crowd);
}

double throng_scene_ground_size(const throng_scene *scene) {
    double size = 0;
    for (uint32_t i = 0; i < scene->storey_count; i++)
        size += throng_area_size(throng_place_ground(scene->place, i));
    return size;
}

throng_box throng_scene_bounds(const throng_scene *scene) {
    throng_box all = throng_area_bounds(throng_place_ground(scene->place, 0));
    for (uint32_t i = 1; i < scene->storey_count; i++) {
        throng_box box = throng_area_bounds(throng_place_ground(scene->place, i));
        all = (throng_box){fmin(all.x0, box.x0), fmin(all.y0, box.y0), fmax(all.x1, box.x1),
                           fmax(all.y1, box.y1)};
    }
    return all;
}

// ---- Notes that a scene keeps ----

static throng_status add_text(throng_scene *scene, throng_texts *texts, const char *text,
                              throng_error *err) {
    const char *copy = throng_arena_text(&scene->arena, text, strlen(text));
    if (!copy || !throng_reserve(NULL, texts->items, texts->count + 2))
        return throng_fail_memory(err);
    texts->items[texts->count++] = copy;
    return THRONG_OK;
}

throng_status throng_scene_add_file(throng_scene *scene, const char *path, throng_error *err) {
    return add_text(scene, &scene->files, path, err);
}

throng_status throng_scene_add_warning(throng_scene *scene, const char *text, throng_error *err) {
    return add_text(scene, &scene->warnings, text, err);
}

throng_status throng_scene_warn(throng_scene *scene, throng_origin origin, throng_error *err,
                                const char *format, ...) {
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    throng_error located;
    throng_report(&located, THRONG_OK, origin.file, origin.line, "warning: %s", text);
    return add_text(scene, &scene->warnings, located.message, err);
}

throng_status throng_blame(throng_origin origin, const char *thing, throng_status status,
                           throng_error *err) {
    if (status != THRONG_BAD_ARGUMENT && status != THRONG_BAD_INPUT && status != THRONG_FULL)
        return status;
    return throng_fail_at(err, THRONG_BAD_INPUT, origin.file, origin.line, "%s: %s", thing,
                          err ? err->message : "");
}

// ---- Loading ----

// `text` is NULL for a database, and for a plan that is known by its name.
static throng_status read_text(throng_scene *scene, const throng_scene_def *def, const char *text,
                               throng_arena *tree, throng_error *err) {
    static const char plan_scene[] = "{duration: 15, crowds: [{route: wander}]}";
    static const char recording_scene[] = "{crowds: [{recorded: itself}]}";
    scene->is_plan = throng_plan_format_of(def->path, text);
    scene->is_recording = !scene->is_plan && (!text || throng_recording_recognise(def->path, text));
    const char *yaml = scene->is_plan ? plan_scene : scene->is_recording ? recording_scene : text;
    throng_origin origin = {scene->origin.file, yaml == text, yaml == text};
    const throng_node *root;
    RETURN_IF_FAILED(throng_yaml_read(yaml, origin, tree, &root, err));
    throng_description found = throng_node_describe(root);
    if (root->kind != THRONG_NODE_MAP)
        return throng_fail_on(err, root,
                              "the file is %s; expected a scene, with keys such as place and "
                              "crowds, or a plan",
                              found.text);
    for (uint32_t i = 0; i < def->setting_count; i++)
        RETURN_IF_FAILED(
            throng_setting_apply(def->settings[i], origin.file, &scene->arena, &root, err));
    return throng_scene_read(scene, root, text, err);
}

static throng_status load(throng_scene *scene, const throng_scene_def *def, const char *given,
                          throng_error *err) {
    RETURN_IF_FAILED(throng_scene_add_file(scene, def->path, err));
    if (!throng_reserve(NULL, scene->warnings.items, 1)) return throng_fail_memory(err);
    scene->origin = (throng_origin){.file = scene->files.items[0]};
    char *text = NULL;
    if (!given && !throng_plan_format_of(def->path, NULL) && !throng_is_sqlite(def->path))
        RETURN_IF_FAILED(throng_text_load(def->path, &text, err));
    throng_arena tree = {0};
    throng_status status = read_text(scene, def, given ? given : text, &tree, err);
    throng_arena_clear(&tree);
    throng_release(NULL, text);
    if (status == THRONG_OK) status = throng_spawn_prepare(scene, err);
    if (status == THRONG_OK) status = throng_scene_check_alternatives(scene, err);
    return status == THRONG_OK ? throng_scene_check_groups(scene, err) : status;
}

void throng_scene_def_init_sized(throng_scene_def *def, size_t size) {
    throng_def_init(def, size, &(throng_scene_def){0}, sizeof *def);
}

throng_status throng_scene_load(const throng_scene_def *def, throng_scene **out,
                                throng_error *err) {
    throng_scene_def ours = {0};
    RETURN_IF_FAILED(
        throng_def_read(&ours, sizeof ours, sizeof ours, def, "throng_scene_def", err));
    if (!out || !ours.path || !ours.path[0] || (ours.setting_count && !ours.settings))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "a scene needs a path, its settings and somewhere to go");
    return throng_scene_load_text(&ours, NULL, out, err);
}

static throng_status create(const throng_scene_def *def, const char *text, bool defers_strips,
                            throng_scene **out, throng_error *err) {
    *out = NULL;
    throng_scene *scene = throng_allocate(NULL, 1, sizeof *scene);
    if (!scene) return throng_fail_memory(err);
    scene->defers_strips = defers_strips;
    throng_status status = load(scene, def, text, err);
    if (status == THRONG_OK) *out = scene;
    else throng_scene_destroy(scene);
    return status;
}

throng_status throng_scene_load_text(const throng_scene_def *def, const char *text,
                                     throng_scene **out, throng_error *err) {
    return create(def, text, false, out, err);
}

throng_status throng_scene_load_part(const throng_scene_def *def, throng_scene **out,
                                     throng_error *err) {
    return create(def, NULL, true, out, err);
}

void throng_scene_destroy(throng_scene *scene) {
    if (!scene) return;
    for (uint32_t i = 0; i < scene->crowd_count; i++) throng_spans_clear(&scene->crowds[i].doorway);
    throng_replay_clear(&scene->replay);
    throng_script_clear(&scene->script);
    throng_floor_plan_clear(&scene->plan);
    throng_area_set_clear(&scene->areas);
    if (scene->place) throng_place_destroy(scene->place);
    if (scene->preset) throng_preset_destroy(scene->preset);
    throng_cast_destroy(scene->cast);
    for (uint32_t i = 0; i < scene->dress_code_count; i++)
        throng_dress_code_destroy(scene->dress_codes[i]);
    throng_release(NULL, scene->makeovers);
    throng_controller_destroy(scene->controller);
    throng_release(NULL, scene->cues);
    throng_match_clear(&scene->match);
    throng_release(NULL, scene->changes);
    for (uint32_t i = 0; i < scene->family_count; i++) throng_character_destroy(scene->families[i]);
    for (uint32_t i = 0; i < scene->fixture_file_count; i++)
        throng_fixture_destroy(scene->fixture_files[i]);
    throng_fabric_files_release(&scene->fabrics);
    throng_release(NULL, scene->anatomy.pixels);
    throng_release(NULL, scene->garment.pixels);
    throng_release(NULL, scene->files.items);
    throng_release(NULL, scene->warnings.items);
    throng_arena_clear(&scene->arena);
    throng_release(NULL, scene);
}

void throng_scene_describe(const throng_scene *scene, throng_scene_info *info, size_t size) {
    throng_scene_info ours = {
        .place = scene->place,
        .scenery = scene->preset ? scene->preset->scenery : NULL,
        .camera = &scene->camera,
        .cameras = scene->cameras,
        .camera_names = scene->camera_names,
        .camera_count = scene->camera_count,
        .files = scene->files.items,
        .warnings = scene->warnings.items,
        .seed = scene->world.seed,
        .steps = scene->steps,
        .time_step = scene->world.time_step,
        .video_start = scene->video_start,
        .quality = (throng_quality)scene->quality,
        .video_end = scene->video_end,
        .people = scene->people,
        .crowds = scene->crowd_count,
        .storey_names = scene->storey_names,
        .link_names = scene->link_names,
        .fabrics = scene->fabrics.items,
        .fabric_count = scene->fabrics.count,
        .family_count = scene->family_count,
        .families = (const throng_character *const *)scene->families,
        .controller = scene->controller,
        .light = &scene->light,
        .overlays = &scene->overlays,
        .cut_above = scene->cut_above,
        .fixture_count = scene->fixture_count,
        .fixtures = scene->fixtures,
        .garment = scene->garment.pixels,
        .garment_width = scene->garment.width,
        .garment_height = scene->garment.height,
        .anatomy = scene->anatomy.pixels,
        .anatomy_width = scene->anatomy.width,
        .anatomy_height = scene->anatomy.height,
    };
    throng_copy_sized(info, size, &ours, sizeof ours);
}
