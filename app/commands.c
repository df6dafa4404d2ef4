#include "commands.h"

#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "formats/algorithm_file.h"
#include "formats/controller_file.h"
#include "formats/dress_file.h"
#include "formats/json.h"
#include "formats/machine_file.h"
#include "formats/rule_file.h"
#include "snapshot_file.h"
#include "study_variants.h"

static bool is_silent;

void silence_messages(bool silent) { is_silent = silent; }

void print_message(const char *message) {
    if (is_silent) return;
    char line[sizeof(throng_error)];
    (void)snprintf(line, sizeof line, "%s", message);
    for (char *at = line; *at; at++)
        if (((unsigned char)*at < ' ' && *at != '\n') || *at == 0x7f) *at = ' ';
    (void)fprintf(stderr, "%s\n", line);
}

throng_status print_json(json_t *value, throng_error *err) {
    throng_output *output = NULL;
    throng_status status = throng_output_open("/dev/stdout", &output, err);
    if (status == THRONG_OK) status = throng_json_write(value, output, err);
    else json_decref(value);
    throng_output_close(output);
    return status;
}

throng_status define_scene(const char *path, const option_texts *settings, throng_scene_def *def,
                           throng_error *err) {
    if (snapshot_file_recognise(path))
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "this is a snapshot; expected its scene, with this file after --resume");
    if (throng_dress_file_recognise(path))
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "this is a dress code; expected a scene, which may name it as its dress_code");
    if (throng_controller_file_recognise(path))
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "this is a controller; expected a scene, which may name it as its motion");
    if (throng_machine_file_recognise(path))
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "this is a state machine; expected a scene, which may name it as a crowd's machine");
    if (throng_rule_file_recognise(path))
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "these are fuzzy rules; expected a scene, or the command throng fuzzy");
    if (throng_algorithm_file_recognise(path))
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "this is a swarm algorithm; expected a scene, or the command throng swarm");
    if (variant_file_recognise(path))
        return throng_fail_at(
            err, THRONG_BAD_INPUT, path, 0,
            "these are variants; expected throng study with a scene, and this after --variants");
    throng_scene_def_init(def);
    def->path = strcmp(path, "-") == 0 ? "/dev/stdin" : path;
    def->settings = settings->items;
    def->setting_count = settings->count;
    return THRONG_OK;
}

throng_status load_scene(const char *path, const option_texts *settings, throng_scene **out,
                         throng_error *err) {
    throng_scene_def def;
    RETURN_IF_FAILED(define_scene(path, settings, &def, err));
    return throng_scene_load(&def, out, err);
}
