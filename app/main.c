// The throng command: picks the subcommand, and turns its result into an exit status.
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "commands.h"
#include "formats/text.h"
#include "program.h"

static const struct command {
    const char *name, *operand, *about;
    command_fn *run;
} commands[] = {
    {"run", "SCENE", "Simulate a scene or a plan; write tracks, a summary, pictures", command_run},
    {"view", "SCENE", "Show a scene in a window, and fly among its people", command_view},
    {"serve", "SCENE", "Show a scene on a web page, to several viewers at once", command_serve},
    {"compare", "SCENE", "Run a scene with several models; give a table and pictures",
     command_compare},
    {"study", "SCENE", "Run variants of a scene over many seeds; give statistics and a report",
     command_study},
    {"check", "FILE", "Validate and describe a scene, a plan or any other file that it reads",
     command_check},
    {"schema", "", "Print a JSON Schema for scenes, for editors to complete and check them",
     command_schema},
    {"init", "PLAN", "Write a first scene for a plan, with comments", command_init},
    {"people", "", "Generate people; write a table of their looks, or a contact sheet",
     command_people},
    {"motion", "", "List styles and actions, or draw them; write the controller", command_motion},
    {"clip", "FILE", "Retarget a BVH, glTF or FBX clip; write its poses, or a sheet", command_clip},
    {"rig", "", "Write the images that rig a body, or apply them to a mesh", command_rig},
    {"glsl", "FILE", "Print a state machine as a compute shader", command_glsl},
    {"fuzzy", "", "Evaluate, explain, plot or convert fuzzy rules", command_fuzzy},
    {"swarm", "", "Run, compare and apply swarm algorithms", command_swarm},
    {"play", "GAME", "Play a puzzle that a swarm algorithm decides", command_play},
    {"track", "VIDEO", "Find and follow heads; write them, a marked video, trajectories",
     command_track},
    {"train", "FOLDER", "Train the head detector on labelled frames", command_train},
    {"bench", "", "Time the steps of a standard crowd", command_bench},
    {"devices", "", "List the GPUs, and why any cannot be used", command_devices},
};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_help(FILE *to) {
    (void)fputs("throng simulates, animates and draws crowds in which no two people are alike.\n\n"
                "Usage: throng COMMAND [OPTIONS]\n\nCommands:\n",
                to);
    for (const struct command *c = commands; c < commands + COMMAND_COUNT; c++)
        (void)fprintf(to, "  %-7s %-6s %s\n", c->name, c->operand, c->about);
    (void)fputs("\nOptions:\n"
                "  --help         This page. After a command, that command's options\n"
                "  --version      The version\n\n"
                "Examples:\n"
                "  throng run examples/city.yaml --video city.mp4\n"
                "  throng run my_plan.wkt --video my_plan.mp4\n"
                "  throng run hall.yaml --set crowds.0.count=50 --trajectories hall.csv\n"
                "  throng view hall.yaml\n"
                "  throng check hall.yaml\n\n"
                "Exit status: 0 done, 2 bad input or usage, 1 anything else.\n",
                to);
}

static throng_status fail_unknown(const char *name, throng_error *err) {
    const char *known[COMMAND_COUNT + 1] = {0};
    for (size_t i = 0; i < COMMAND_COUNT; i++) known[i] = commands[i].name;
    throng_word_list all = throng_words_listed(known);
    throng_excerpt found = throng_excerpt_of(name, strlen(name));
    if (name[0] == '-')
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng: unknown option '%s'; expected --help, --version, or first a "
                           "command: %s",
                           found.text, all.text);
    if (strchr(name, '.'))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng: unknown command '%s'; did you mean 'throng run %s'?",
                           found.text, found.text);
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "throng: unknown command '%s'; did you mean '%s'? Expected %s", found.text,
                       throng_word_nearest(known, name), all.text);
}

static throng_status run_named(const char *name, char **arguments, throng_error *err) {
    for (const struct command *c = commands; c < commands + COMMAND_COUNT; c++)
        if (strcmp(c->name, name) == 0) return c->run(arguments, err);
    return fail_unknown(name, err);
}

static throng_status dispatch(char **arguments, throng_error *err) {
    const char *name = arguments[0];
    if (strcmp(name, "--version") == 0) printf("throng %s\n", throng_version());
    else if (!is_help_word(name)) return run_named(name, arguments + 1, err);
    else if (arguments[1]) return run_named(arguments[1], (char *[]){"--help", NULL}, err);
    else print_help(stdout);
    return THRONG_OK;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return 2;
    }
    prepare_process();
    throng_error err = {THRONG_OK, ""};
    throng_status status = flush_output(dispatch(argv + 1, &err), &err);
    if (status != THRONG_OK) print_message(err.message);
    return exit_status_for(status);
}
