// The subcommands, and what they share. Each has a file of its own and a row in main.c.
#ifndef THRONG_APP_COMMANDS_H
#define THRONG_APP_COMMANDS_H

#include <jansson.h>
#include <throng/scene.h>

#include "options.h"

// `arguments` follow the subcommand's name, and end with NULL. main prints the error and picks the
// exit status: 2 for THRONG_BAD_ARGUMENT and THRONG_BAD_INPUT, and otherwise 1.
typedef throng_status command_fn(char **arguments, throng_error *err);

command_fn command_bench, command_check, command_clip, command_compare, command_devices,
    command_fuzzy, command_glsl, command_init, command_motion, command_people, command_play,
    command_rig, command_run, command_schema, command_serve, command_study, command_swarm,
    command_track, command_train, command_view;

// A line on standard error. Control characters, which users' text may bring, are left out.
void print_message(const char *message);
void silence_messages(bool silent);

#define warn(file, format, ...)                                                                    \
    do {                                                                                           \
        throng_error warning_;                                                                     \
        throng_report(&warning_, THRONG_OK, (file), 0, "warning: " format, __VA_ARGS__);           \
        print_message(warning_.message);                                                           \
    } while (0)

// On standard output. It frees `value`; NULL means that there was no memory.
throng_status print_json(json_t *value, throng_error *err);

// Refuses a file of ours that is no scene, saying what it is. `def` borrows the arguments.
throng_status define_scene(const char *path, const option_texts *settings, throng_scene_def *def,
                           throng_error *err);
// Loads the scene that a command line names. "-" is standard input.
throng_status load_scene(const char *path, const option_texts *settings, throng_scene **out,
                         throng_error *err);

#endif
