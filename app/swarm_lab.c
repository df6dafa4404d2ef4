#include "swarm_lab.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"
#include "interrupt.h"
#include "outputs.h"
#include "run_request.h"
#include "swarm_chart.h"
#include "swarm_film.h"

enum { MOST_SEEDS = 10000 };

static const char *const file_options[LAB_FILE_COUNT] = {
    "--summary", "--history", "--table", "--runs", "--plot", "--image", "--video"};

throng_status lab_parse(lab *l, command_syntax own, char **arguments, command_line *line,
                        throng_error *err) {
    static const char *const views[] = {"map", "surface", NULL};
    l->results.goal = l->video_seconds = NAN;
    l->fps = 30;
    const option shared[] = {
        {"--seeds", "N",
         l->results.seeds > 1 ? "Runs of each, from --seed up. Default 30"
                              : "Runs, from --seed up. Default 1",
         .whole = &l->results.seeds, .low = 1, .high = MOST_SEEDS},
        {"--success", "COST", "A best cost that counts as one. Default --target, or 0.001",
         .number = &l->results.goal, .low = -FLT_MAX, .high = FLT_MAX},
        {"--usual-bounds", NULL, "Give each named function the bounds that papers do",
         .flag = &l->has_usual_bounds},
        {"--history", "F.csv", "The best and average costs after each iteration",
         .text = &l->paths[LAB_HISTORY]},
        {"--table", "F.csv", "Medians, quartiles and rates of success",
         .text = &l->paths[LAB_TABLE]},
        {"--runs", "F.csv", "A row for each run", .text = &l->paths[LAB_RUNS]},
        {"--plot", "F.png|.svg", "Plot how the costs fall", .text = &l->paths[LAB_PLOT]},
        {"--image", "F.png", "Draw the first run on its landscape", .text = &l->paths[LAB_IMAGE]},
        {"--at", "A,B", "The image's iterations, or evaluations. Default four of them",
         .text = &l->moments_text},
        {"--video", "F.mp4", "Film the first run; needs ffmpeg", .text = &l->paths[LAB_VIDEO]},
        {"--video-seconds", "S", "Its length. Default up to 12", .number = &l->video_seconds,
         .low = 0.1, .high = 3600},
        {"--fps", "N", "Frames a second. Default 30", .number = &l->fps, .low = 1, .high = 240},
        {"--view", NULL, "Of the landscape. Default map", .word = &l->view, .words = views},
        {"--axes", "I,J", "The two dimensions that it shows. Default 1,2", .text = &l->axes_text},
        {"--size", "WxH", "Of the image and video. A video's default is 1280x720",
         .text = &l->size},
        {0},
    };
    option both[SWARM_OPTION_ROOM], table[SWARM_OPTION_ROOM];
    size_t count = 0;
    for (; own.options[count].name; count++) both[count] = own.options[count];
    memcpy(both + count, shared, sizeof shared);
    swarm_options_table(&l->options, both, table);
    own.name = l->command;
    own.options = table;
    return options_parse(&own, arguments, line, err);
}

// ---- Before the runs ----

// How many whole numbers there are, or 0 if there is anything else or over `most`.
static uint32_t read_wholes(const char *text, uint32_t most, double *out) {
    for (uint32_t count = 0; count < most; text++) {
        text += strspn(text, " ");
        size_t length = strcspn(text, ",");
        double *number = &out[count++];
        if (!throng_parse_number(text, length, number) || !(*number >= 0 && *number <= 1e15) ||
            *number != floor(*number))
            return 0;
        text += length;
        if (!*text) return count;
    }
    return 0;
}

static throng_status read_moments(lab *l, throng_error *err) {
    if (!l->moments_text) return THRONG_OK;
    if (!l->paths[LAB_IMAGE])
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng %s: --at has no still to take; expected --image F.png too",
                           l->command);
    const throng_swarm_def *def = &l->options.def;
    double last = l->results.by_evaluations ? (double)def->evaluations : def->iterations;
    l->still.stages = read_wholes(l->moments_text, BOARD_MOST_STAGES, l->moments);
    bool is_sound = l->still.stages;
    for (uint32_t i = 0; i < l->still.stages; i++) is_sound &= l->moments[i] <= last;
    if (is_sound) return THRONG_OK;
    char expected[128];
    (void)snprintf(expected, sizeof expected, "up to %d %s from 0 to %.0f, with commas between",
                   BOARD_MOST_STAGES,
                   l->results.by_evaluations ? "counts of evaluations" : "iterations", last);
    return options_refuse(l->command, "--at", l->moments_text, expected, err);
}

static throng_status read_axes(lab *l, throng_error *err) {
    uint32_t dimensions = l->results.dimensions;
    if (dimensions < 2 && (l->paths[LAB_IMAGE] || l->paths[LAB_VIDEO]))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng %s: a landscape needs 2 dimensions or more; expected --plot "
                           "instead of --image and --video",
                           l->command);
    double axes[2] = {1, 2};
    if (l->axes_text && (read_wholes(l->axes_text, 2, axes) != 2 || axes[0] == axes[1] ||
                         fmin(axes[0], axes[1]) < 1 || fmax(axes[0], axes[1]) > dimensions)) {
        char expected[80];
        (void)snprintf(expected, sizeof expected,
                       "two different dimensions from 1 to %u, such as 1,2", dimensions);
        return options_refuse(l->command, "--axes", l->axes_text, expected, err);
    }
    for (int i = 0; i < 2; i++) l->axes[i] = (uint32_t)axes[i] - 1;
    return THRONG_OK;
}

static throng_status read_pictures(lab *l, throng_error *err) {
    l->still = (board_def){.results = &l->results, .lands = l->lands, .is_surface = l->view};
    l->still.attractors = l->options.def.attractors;
    l->still.attractor_count = l->options.def.attractor_count;
    l->video = l->still;
    l->still.stages = LAB_USUAL_STAGES;
    l->video.stages = 1;
    l->video.has_charts = l->results.functions == 1;
    RETURN_IF_FAILED(read_picture_size(l->command, l->size ? l->size : "1280x720", &l->video.width,
                                       &l->video.height, err));
    if (l->size) {
        l->still.width = l->video.width;
        l->still.height = l->video.height;
    }
    RETURN_IF_FAILED(read_moments(l, err));
    if (l->paths[LAB_IMAGE]) RETURN_IF_FAILED(board_check(&l->still, err));
    if (l->paths[LAB_VIDEO]) RETURN_IF_FAILED(board_check(&l->video, err));
    return read_axes(l, err);
}

static throng_status open_outputs(lab *l, throng_error *err) {
    static const char *const extensions[LAB_FILE_COUNT] = {".json", ".csv", ".csv", ".csv",
                                                           ".png",  ".png", ".mp4"};
    for (int i = 0; i < LAB_FILE_COUNT; i++) {
        const char *path = l->paths[i];
        if (!path) continue;
        if (i != LAB_PLOT || !throng_has_extension(path, ".svg"))
            RETURN_IF_FAILED(outputs_check_name(l->command, file_options[i], path, extensions[i],
                                                i == LAB_PLOT ? " or .svg" : "", err));
        RETURN_IF_FAILED(throng_output_open(path, &l->outputs[i], err));
        RETURN_IF_FAILED(
            outputs_refuse_clash(l->outputs, file_options, i, l->algorithm_names, err));
    }
    return THRONG_OK;
}

// Edited copies of a built-in algorithm often keep its name, and then their paths tell them apart.
static const char *label_of(const lab *l, uint32_t index) {
    const char *name = throng_algorithm_name(l->algorithms[index]);
    for (uint32_t i = 0; i < l->results.algorithms; i++)
        if (i != index && strcmp(throng_algorithm_name(l->algorithms[i]), name) == 0)
            return l->algorithm_names[index];
    return name;
}

throng_status lab_work(lab *l, throng_error *err) {
    lab_results *r = &l->results;
    const throng_swarm_def *def = &l->options.def;
    RETURN_IF_FAILED(swarm_options_read(l->command, &l->options, err));
    r->dimensions = def->dimensions;
    r->by_evaluations = def->evaluations;
    if (isnan(r->goal)) r->goal = isfinite(def->target) ? def->target : 0.001;
    RETURN_IF_FAILED(read_pictures(l, err));
    for (uint32_t i = 0; i < r->algorithms; i++)
        RETURN_IF_FAILED(throng_algorithm_load(l->algorithm_names[i], &l->algorithms[i], err));
    for (uint32_t i = 0; i < lab_entry_count(r); i++) {
        r->entries[i].algorithm = label_of(l, i % r->algorithms);
        r->entries[i].function = l->functions[i / r->algorithms];
    }
    RETURN_IF_FAILED(open_outputs(l, err));
    interrupt_catch();
    throng_status status = lab_make_runs(l, err);
    progress_end(&l->bar);
    return status;
}

// ---- After them ----

throng_status lab_finish(lab *l, throng_error *err) {
    const lab_results *r = &l->results;
    throng_output **to = l->outputs;
    (void)fflush(stdout); // The words need not wait for a film.
    if (to[LAB_TABLE]) RETURN_IF_FAILED(lab_write_table(r, to[LAB_TABLE], err));
    if (to[LAB_RUNS]) RETURN_IF_FAILED(lab_write_runs(r, to[LAB_RUNS], err));
    if (to[LAB_PLOT]) RETURN_IF_FAILED(lab_write_plot(r, to[LAB_PLOT], err));
    for (uint32_t i = 0; i < r->functions; i++)
        if (l->lands[i].heights && !landscape_level(&l->lands[i])) return throng_fail_memory(err);
    if (to[LAB_IMAGE])
        RETURN_IF_FAILED(
            lab_write_still(l->still, l->moments_text ? l->moments : NULL, to[LAB_IMAGE], err));
    if (to[LAB_VIDEO])
        RETURN_IF_FAILED(lab_write_video(l->video, l->video_seconds, l->fps, to[LAB_VIDEO], err));
    return outputs_publish(to, LAB_FILE_COUNT, err);
}

bool lab_may_speak(const lab *l) { return !outputs_use_standard(l->outputs, LAB_FILE_COUNT); }

throng_status lab_sign_off(const lab *l, throng_error *err) {
    for (int i = 0; i < LAB_FILE_COUNT && lab_may_speak(l); i++)
        if (l->outputs[i]) printf("Wrote %s\n", l->paths[i]);
    if (!interrupt_noted()) return THRONG_OK;
    throng_swarm_info info;
    throng_swarm_describe(l->winner, &info);
    if (!info.stop)
        return throng_fail(err, THRONG_SYSTEM_ERROR,
                           "throng %s: interrupted; the outputs end at iteration %u", l->command,
                           info.iterations);
    return throng_fail(
        err, THRONG_SYSTEM_ERROR, "throng %s: interrupted; the outputs hold %u of the seeds%s",
        l->command, l->results.seeds, l->outputs[LAB_VIDEO] ? ", and the video stops short" : "");
}

void lab_release(lab *l) {
    for (int i = 0; i < LAB_FILE_COUNT; i++) throng_output_close(l->outputs[i]);
    throng_swarm_destroy(l->winner);
    for (int i = 0; i < LAB_MOST_ALGORITHMS; i++) throng_algorithm_destroy(l->algorithms[i]);
    for (int i = 0; i < LAB_MOST_FUNCTIONS; i++) throng_release(NULL, l->lands[i].heights);
    lab_results_release(&l->results);
    throng_release(NULL, l->positions);
    swarm_options_free(&l->options);
}
