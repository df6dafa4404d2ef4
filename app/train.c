// throng train: makes a head detector from labelled frames.
#include <stdio.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "formats/path.h"
#include "outputs.h"
#include "progress.h"
#include "vision/svm.h"
#include "vision/trainer.h"

static void report(void *context, double share) { progress_note(context, share, "training"); }

static throng_status load_lessons(const char *first, const option_texts *rest,
                                  throng_output *output, throng_lesson *lessons,
                                  throng_error *err) {
    for (uint32_t i = 0; i <= rest->count; i++) {
        const char *folder = i ? rest->items[i - 1] : first;
        const throng_path labels = throng_path_join(folder, "heads.csv");
        RETURN_IF_FAILED(outputs_refuse_clash(&output, (const char *const[]){"--model"}, 0,
                                              (const char *const[]){labels.text, NULL}, err));
        RETURN_IF_FAILED(throng_lesson_load(folder, &lessons[i], err));
    }
    return THRONG_OK;
}

static throng_status train(throng_training def, uint32_t threads, throng_output *output,
                           throng_error *err) {
    RETURN_IF_FAILED(throng_tasks_create(threads ? threads : throng_core_count(), NULL, NULL, NULL,
                                         &def.tasks, err));
    progress bar = progress_begin(1);
    def.report = report;
    def.context = &bar;
    throng_head_model model;
    size_t heads;
    throng_status status = throng_train(&def, &model, &heads, err);
    progress_end(&bar);
    throng_tasks_destroy(def.tasks, NULL);
    RETURN_IF_FAILED(status);
    RETURN_IF_FAILED(throng_head_model_write(&model, output, err));
    RETURN_IF_FAILED(outputs_publish(&output, 1, err));
    if (!outputs_use_standard(&output, 1))
        printf("Trained on %zu heads, %s\n", heads,
               model.views[THRONG_FOREGROUND_VIEW].trained
                   ? "with and without a background"
                   : "without a background, since no folder has five frames from a fixed camera");
    return THRONG_OK;
}

throng_status command_train(char **arguments, throng_error *err) {
    const char *path = NULL;
    uint32_t threads = 0;
    option_texts rest = {0};
    throng_training def = {.rounds = 5, .seed = 1, .cost = 0.005};
    const option options[] = {
        {"--model", "FILE", "Where to write the detector", .text = &path},
        {"--rounds", "N", "Each after the first adds hard negatives. Default 5",
         .whole = &def.rounds, .low = 1, .high = 12},
        {"--cost", "C", "The SVM's. Higher fits the frames more closely. Default 0.005",
         .number = &def.cost, .low = 1e-5, .high = 10},
        {"--seed", "N", "Default 1", .whole = &def.seed, .high = UINT32_MAX},
        {"--threads", "N", "Default 0: one a core. Never changes the result", .whole = &threads,
         .high = THRONG_MAX_THREADS},
        {0}};
    const command_syntax syntax = {
        .name = "train",
        .operand = "FOLDER",
        .about = "Makes a head detector for throng track. Each folder has img1/000001.png and so "
                 "on, and\nheads.csv with frame,x,y,size, as throng run --labels writes them.",
        .examples = "  throng run examples/city.yaml --labels city --fps 1\n"
                    "  throng train city my_frames --model heads.model\n",
        .options = options,
        .more = "FOLDER",
        .rest = &rest};
    command_line line = {0};
    throng_status status = options_parse(&syntax, arguments, &line, err);
    throng_lesson *lessons = throng_allocate(NULL, rest.count + 1, sizeof *lessons);
    throng_output *output = NULL;
    if (status == THRONG_OK && !line.helped) {
        if (!lessons) status = throng_fail_memory(err);
        else if (!path)
            status = throng_fail(err, THRONG_BAD_ARGUMENT,
                                 "throng train: there is nothing to write; expected --model FILE");
        if (status == THRONG_OK) status = throng_svm_check(err);
        if (status == THRONG_OK) status = throng_output_open(path, &output, err);
        if (status == THRONG_OK) status = load_lessons(line.operand, &rest, output, lessons, err);
        def.lessons = lessons;
        def.lesson_count = rest.count + 1;
        if (status == THRONG_OK) status = train(def, threads, output, err);
    }
    throng_output_close(output);
    for (uint32_t i = 0; lessons && i <= rest.count; i++) throng_lesson_release(&lessons[i]);
    throng_release(NULL, lessons);
    throng_release(NULL, rest.items);
    return status;
}
