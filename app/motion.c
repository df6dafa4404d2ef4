// throng motion: lists styles and actions, draws them, and writes the controller out.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "catalogue.h"
#include "commands.h"
#include "formats/controller_file.h"
#include "formats/text.h"
#include "motion/names.h"
#include "strip.h"

enum { SHEET, VIDEO, CONTROLLER, OUTPUT_COUNT };
enum { MOST_REHEARSALS = 500 };

typedef struct job {
    const char *names, *controller_path;
    const char *paths[OUTPUT_COUNT];
    uint32_t person;
    double turn, speed; // NAN for what suits each motion.
    strip_request strip;

    throng_controller *controller;
    rehearsal *rehearsals;
    throng_output *outputs[OUTPUT_COUNT];
    FILE *report; // Standard output, unless a file is going there.
} job;

// ---- What to rehearse ----

static throng_status add(job *j, const char *name, size_t length, throng_error *err) {
    if (j->strip.count == MOST_REHEARSALS)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng motion: there are too many motions; expected at most %d",
                           MOST_REHEARSALS);
    if (!throng_reserve(NULL, j->rehearsals, j->strip.count + 1)) return throng_fail_memory(err);
    rehearsal *r = &j->rehearsals[j->strip.count++];
    j->strip.rehearsals = j->rehearsals;
    RETURN_IF_FAILED(rehearsal_plan(j->controller, name, length, r, err));
    if (j->person) r->serial = j->person;
    if (!isnan(j->turn)) r->turn = j->turn;
    if (!isnan(j->speed)) r->speed = j->speed;
    return THRONG_OK;
}

// With no captions on a sheet, its reader needs the order.
static throng_status add_and_tell(job *j, const char *name, throng_error *err) {
    (void)fprintf(j->report, "%2u %s\n", j->strip.count + 1, name);
    return add(j, name, strlen(name), err);
}

static throng_status add_all(job *j, throng_error *err) {
    for (uint32_t i = 0; i < throng_style_count(j->controller); i++)
        RETURN_IF_FAILED(add_and_tell(j, throng_controller_style_name(j->controller, i), err));
    for (const char *const *name = exercise_names; *name; name++)
        RETURN_IF_FAILED(add_and_tell(j, *name, err));
    for (uint32_t i = 1; i <= throng_action_count(j->controller); i++)
        RETURN_IF_FAILED(add_and_tell(j, throng_controller_action_name(j->controller, i), err));
    return THRONG_OK;
}

static throng_status add_named(job *j, throng_error *err) {
    if (strcmp(j->names, "all") == 0) return add_all(j, err);
    for (const char *name = j->names;; name++) {
        size_t length = strcspn(name, ",");
        RETURN_IF_FAILED(add(j, name, length, err));
        name += length;
        if (!*name) return THRONG_OK;
    }
}

// ---- Outputs ----

static throng_status check_request(const job *j, throng_error *err) {
    const char *sheet = j->paths[SHEET], *video = j->paths[VIDEO];
    if (sheet && strchr(throng_file_name(sheet), '.') && !throng_has_extension(sheet, ".png"))
        return options_refuse("motion", "--sheet", sheet, "a name that ends in .png", err);
    if (video && strchr(throng_file_name(video), '.') && !throng_has_extension(video, ".mp4"))
        return options_refuse("motion", "--video", video, "a name that ends in .mp4", err);
    if (j->controller_path && j->paths[CONTROLLER])
        return options_refuse("motion", "--controller", j->controller_path,
                              "none with --write-controller, which writes the built-in one", err);
    if (j->names && !sheet && !video)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng motion: there is nowhere to draw; expected --sheet F.png or "
                           "--video F.mp4");
    if (!j->names && (sheet || video))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng motion: there is nothing to draw; expected names such as "
                           "walk,wave, or all");
    return THRONG_OK;
}

static throng_status refuse_as_output(void *context, const char *input, throng_error *err) {
    const job *j = context;
    for (int i = 0; i < OUTPUT_COUNT; i++)
        if (j->outputs[i] && throng_output_is(j->outputs[i], input))
            return options_refuse("motion", "the file", j->paths[i], "one that is no input", err);
    return THRONG_OK;
}

static throng_status open_outputs(job *j, throng_error *err) {
    j->report = stdout;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (!j->paths[i]) continue;
        for (int earlier = 0; earlier < i; earlier++)
            if (j->outputs[earlier] && throng_output_is(j->outputs[earlier], j->paths[i]))
                return options_refuse("motion", "the file", j->paths[i], "one for each output",
                                      err);
        RETURN_IF_FAILED((i == CONTROLLER ? throng_output_open_new
                                          : throng_output_open)(j->paths[i], &j->outputs[i], err));
        if (throng_output_is(j->outputs[i], "-")) j->report = stderr;
    }
    return j->controller_path ? refuse_as_output(j, j->controller_path, err) : THRONG_OK;
}

static throng_status work(job *j, throng_error *err) {
    RETURN_IF_FAILED(check_request(j, err));
    RETURN_IF_FAILED(open_outputs(j, err));
    throng_clip_listener listener = {.has_read = refuse_as_output, .context = j};
    RETURN_IF_FAILED(
        j->controller_path
            ? throng_controller_file_read(j->controller_path, &listener, &j->controller, err)
            : throng_controller_create(NULL, NULL, &j->controller, err));
    j->strip.controller = j->controller;
    if (j->names) RETURN_IF_FAILED(add_named(j, err));
    if (j->outputs[SHEET]) RETURN_IF_FAILED(strip_write_sheet(&j->strip, j->outputs[SHEET], err));
    if (j->outputs[VIDEO]) RETURN_IF_FAILED(strip_write_video(&j->strip, j->outputs[VIDEO], err));
    if (j->outputs[CONTROLLER])
        RETURN_IF_FAILED(throng_controller_file_write(j->outputs[CONTROLLER], err));
    for (int i = 0; i < OUTPUT_COUNT; i++)
        if (j->outputs[i]) RETURN_IF_FAILED(throng_output_finish(j->outputs[i], err));
    for (int i = 0; i < OUTPUT_COUNT; i++)
        if (j->outputs[i]) RETURN_IF_FAILED(throng_output_publish(j->outputs[i], err));
    if (j->names || j->outputs[CONTROLLER]) return THRONG_OK;
    catalogue_print_motions(stdout, j->controller);
    catalogue_print_words(stdout, "From movement:", exercise_names);
    return THRONG_OK;
}

throng_status command_motion(char **arguments, throng_error *err) {
    job j = {.turn = NAN, .speed = NAN, .strip = {.frames = 8}};
    const option options[] = {
        {"--sheet", "F.png", "Draw a strip of frames for each name", .text = &j.paths[SHEET]},
        {"--video", "F.mp4", "Film one after another; needs ffmpeg", .text = &j.paths[VIDEO]},
        {"--controller", "F.yaml", "Lay this file over the built-in controller",
         .text = &j.controller_path},
        {"--write-controller", "F.yaml", "Write the built-in controller out, to be edited",
         .text = &j.paths[CONTROLLER]},
        {"--person", "ID", "Who does it. By default each name has somebody", .whole = &j.person,
         .low = 1, .high = THRONG_MAX_PEOPLE},
        {"--seed", "N", "Default 0", .whole = &j.strip.seed, .high = UINT32_MAX},
        {"--set", "FEATURE=VALUE", "Pin a feature of their look", .texts = &j.strip.settings},
        {"--turn", "DEGREES", "To their left, from facing the camera", .number = &j.turn,
         .low = -360, .high = 360},
        {"--speed", "N", "Metres a second, of those who move", .number = &j.speed, .low = 0.05,
         .high = THRONG_MAX_SPEED},
        {"--frames", "N", "In a strip. Default 8", .whole = &j.strip.frames, .low = 1, .high = 240},
        {"--seconds", "S", "That a strip or a video shows of each", .number = &j.strip.seconds,
         .low = 0.01, .high = 120},
        {"--cell", "PIXELS", "The height of one picture", .whole = &j.strip.cell, .low = 16,
         .high = 4096},
        {0}};
    const command_syntax syntax = {
        .name = "motion",
        .operand = "[NAME,...]",
        .about = "Lists the styles and actions, or draws those that are named, or all. Names that\n"
                 "are joined by + are done together, as in sit+applaud or older+stairs_up.",
        .examples = "  throng motion\n"
                    "  throng motion walk,catwalk,jump --sheet strips.png\n"
                    "  throng motion salsa --controller mine.yaml --set age=9 --video salsa.mp4\n"
                    "  throng motion --write-controller mine.yaml\n",
        .options = options};
    command_line line;
    throng_status status = options_parse(&syntax, arguments, &line, err);
    j.names = line.operand;
    if (status == THRONG_OK && !line.helped) status = work(&j, err);
    for (int i = 0; i < OUTPUT_COUNT; i++) throng_output_close(j.outputs[i]);
    throng_controller_destroy(j.controller);
    throng_release(NULL, j.rehearsals);
    throng_release(NULL, j.strip.settings.items);
    return status;
}
