// throng init: writes a first scene for a plan, having made sure that it runs.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for realpath.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "formats/output.h"
#include "formats/path.h"
#include "init_scene.h"
#include "recording_options.h"
#include "scene/keys.h"
#include "scene/reach.h"
#include "scene/setting.h"

enum { MOST_HALVINGS = 8, MOST_STEPS_UP = 3 };

typedef struct job {
    init_request request;
    const char *plan_file, *scene_file;
    option_texts settings;
    throng_arena arena;
    throng_scene *plan, *scene; // The second is what `text` gives.
    throng_output *output;
    char *text;
    throng_path default_name, plan_path;
} job;

// ---- Paths ----

static const char *default_name(job *j) {
    const char *name = throng_file_name(j->plan_file), *dot = strrchr(name, '.');
    int length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    (void)snprintf(j->default_name.text, sizeof j->default_name.text, "%.*s.yaml", length, name);
    return j->default_name.text;
}

// Relative, so that the two can be moved together, unless they are far apart.
static void name_plan_from_scene(job *j) {
    char *out = j->plan_path.text, from[PATH_MAX + 1], to[PATH_MAX + 1];
    (void)snprintf(out, sizeof j->plan_path.text, "%s", j->plan_file);
    if (!realpath(throng_path_beside(j->scene_file, ".").text, from) ||
        !realpath(throng_path_beside(j->plan_file, ".").text, to))
        return;
    if (from[1]) memcpy(from + strlen(from), "/", 2);
    if (to[1]) memcpy(to + strlen(to), "/", 2);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/') shared = i + 1;
    int steps = 0;
    for (const char *at = from + shared; *at; at++) steps += *at == '/';
    if (steps > MOST_STEPS_UP || shared == 1) shared = (size_t)(steps = 0);
    (void)snprintf(out, sizeof j->plan_path.text, "%.*s%.1700s%.255s", 3 * steps, "../../../",
                   to + shared, throng_file_name(j->plan_file));
}

// ---- The plan ----

static throng_status read_place_keys(job *j, throng_error *err) {
    static const throng_node nothing = {.kind = THRONG_NODE_MAP};
    const throng_node *root = &nothing;
    for (uint32_t i = 0; i < j->settings.count; i++) {
        const char *setting = j->settings.items[i];
        if (strncmp(setting, "place.", 6) != 0 || strncmp(setting, "place.walkable", 14) == 0)
            return options_refuse("init", "--set", setting,
                                  "a key of place that says how to read the plan, such as "
                                  "place.layers.walls=NAME",
                                  err);
        RETURN_IF_FAILED(throng_setting_apply(setting, j->plan_file, &j->arena, &root, err));
    }
    j->request.keys = throng_key_value(root, KEY_PLACE);
    return THRONG_OK;
}

static throng_status load_plan(job *j, throng_error *err) {
    RETURN_IF_FAILED(read_place_keys(j, err));
    if (!throng_reserve(NULL, j->settings.items, j->settings.count + 1))
        return throng_fail_memory(err);
    j->settings.items[j->settings.count++] = "crowds=[]";
    RETURN_IF_FAILED(load_scene(j->plan_file, &j->settings, &j->plan, err));
    if (j->plan->is_plan && throng_is_file(j->plan_file)) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, j->plan_file, 0,
                          "this is %s; expected the file of a plan, such as DXF or WKT",
                          j->plan->is_plan ? "a pipe" : "a scene already");
}

// ---- Trying scenes ----

static throng_status try_scene(job *j, throng_error *err) {
    free(j->text);
    throng_scene_destroy(j->scene);
    j->text = NULL;
    j->scene = NULL;
    size_t length;
    FILE *stream = open_memstream(&j->text, &length);
    if (!stream) return throng_fail_memory(err);
    init_scene_write(&j->request, stream);
    if (fclose(stream)) return throng_fail_memory(err);
    throng_scene_def def;
    throng_scene_def_init(&def);
    def.path = j->scene_file;
    RETURN_IF_FAILED(throng_scene_load_text(&def, j->text, &j->scene, err));
    return throng_scene_warn_of_unreachable(j->scene, err);
}

static throng_status find_room(job *j, uint32_t guess, throng_error *err) {
    throng_status status = THRONG_BAD_INPUT;
    j->request.guess = guess;
    for (uint32_t i = 0; i <= MOST_HALVINGS && status == THRONG_BAD_INPUT; i++) {
        j->request.halvings = i;
        status = try_scene(j, err);
    }
    return status;
}

// The first guess with which everybody can get out, or else the first that loads.
static throng_status find_scene(job *j, throng_error *err) {
    uint32_t fallback = INIT_GUESSES;
    for (uint32_t guess = 0; guess < INIT_GUESSES && init_scene_guesses(&j->plan->plan); guess++) {
        if (find_room(j, guess, err) != THRONG_OK) continue;
        if (j->scene->warnings.count <= j->plan->warnings.count) return THRONG_OK;
        if (fallback == INIT_GUESSES) fallback = guess;
    }
    return find_room(j, fallback % INIT_GUESSES, err);
}

static throng_status write_scene(job *j, throng_error *err) {
    if (!j->scene_file) j->scene_file = default_name(j);
    if (throng_plan_format_of(j->scene_file, NULL))
        return options_refuse("init", "--output", j->scene_file, "a name that ends in .yaml", err);
    bool is_printed = strcmp(j->scene_file, "-") == 0;
    RETURN_IF_FAILED(load_plan(j, err));
    RETURN_IF_FAILED(throng_output_open_new(j->scene_file, &j->output, err));
    if (is_printed) j->scene_file = default_name(j);
    name_plan_from_scene(j);
    j->request.plan = j->plan;
    j->request.plan_path = j->plan_path.text;
    j->request.scene_path = j->scene_file;
    RETURN_IF_FAILED(find_scene(j, err));
    for (uint32_t i = 0; i < j->scene->warnings.count; i++)
        print_message(j->scene->warnings.items[i]);
    if (j->request.halvings)
        warn(j->scene_file, "the starts are small, so the crowds are cut to %u in all",
             j->scene->people);
    RETURN_IF_FAILED(throng_output_write(j->output, j->text, strlen(j->text), err));
    RETURN_IF_FAILED(throng_output_finish(j->output, err));
    RETURN_IF_FAILED(throng_output_publish(j->output, err));
    if (!is_printed)
        printf("Wrote %s, with %u %s%s.\n", j->scene_file, j->scene->people,
               j->scene->people == 1 ? "person" : "people",
               init_scene_guesses(&j->plan->plan) ? " and a guessed exit" : "");
    return THRONG_OK;
}

throng_status command_init(char **arguments, throng_error *err) {
    job j = {0};
    recording_options unit = {0};
    const option options[] = {
        {"--output", "F.yaml", "The scene; by default the plan's name, in this folder",
         .text = &j.scene_file},
        {"--unit", "m|cm|mm|in|ft", "Of the plan, whatever its file says", .text = &unit.unit},
        {"--set", "place.KEY=VALUE", "How to read the plan; the scene keeps it",
         .texts = &j.settings},
        {0},
    };
    const command_syntax syntax = {
        .name = "init",
        .operand = "PLAN",
        .about =
            "Writes a commented scene in which people leave a plan. It uses the plan's starts\n"
            "and exits, and guesses any that are missing. It never replaces a file.",
        .examples = "  throng init venue.dxf\n"
                    "  throng init floor.dxf --unit mm --set place.layers.walls=A-WALL --output "
                    "fire.yaml\n",
        .options = options,
    };
    command_line line = {0};
    throng_status status = options_parse(&syntax, arguments, &line, err);
    j.plan_file = line.operand;
    if (status == THRONG_OK)
        status = recording_options_apply(&unit, "init", line.operand, &j.settings, err);
    if (status == THRONG_OK && !line.helped) status = write_scene(&j, err);
    free(j.text);
    throng_output_close(j.output);
    throng_scene_destroy(j.scene);
    throng_scene_destroy(j.plan);
    throng_arena_clear(&j.arena);
    throng_release(NULL, j.settings.items);
    return status;
}
