// What `throng swarm run` and `compare` share: runs over seeds, and all that is made from them.
#ifndef THRONG_APP_SWARM_LAB_H
#define THRONG_APP_SWARM_LAB_H

#include "progress.h"
#include "swarm_board.h"
#include "swarm_options.h"

typedef enum lab_file {
    LAB_SUMMARY, // The command writes this one itself.
    LAB_HISTORY,
    LAB_TABLE,
    LAB_RUNS,
    LAB_PLOT,
    LAB_IMAGE,
    LAB_VIDEO,
    LAB_FILE_COUNT
} lab_file;

typedef struct lab {
    const char *command;
    swarm_options options;
    // The command fills these, and counts them in `results`.
    const char *algorithm_names[LAB_MOST_ALGORITHMS + 1];
    const char *functions[LAB_MOST_FUNCTIONS];

    // The other options, as given.
    const char *paths[LAB_FILE_COUNT], *size, *moments_text, *axes_text;
    bool has_usual_bounds;
    int view;
    double video_seconds, fps;

    throng_algorithm *algorithms[LAB_MOST_ALGORITHMS];
    throng_output *outputs[LAB_FILE_COUNT];
    lab_results results;
    landscape lands[LAB_MOST_FUNCTIONS];
    uint32_t axes[2];
    board_def still, video;
    double moments[BOARD_MOST_STAGES];
    double *positions;
    progress bar;

    // The run that found the lowest cost.
    throng_swarm *winner;
    const lab_run *winning_run;
} lab;

// As options_parse, with the lab's options after the command's own. `l` starts zeroed but for its
// command and the default count of seeds.
throng_status lab_parse(lab *l, command_syntax own, char **arguments, command_line *line,
                        throng_error *err);
// Checks the options, opens the files and makes every run. An interrupt leaves fewer seeds, or cuts
// the only run short.
throng_status lab_work(lab *l, throng_error *err);
// Writes and publishes the files.
throng_status lab_finish(lab *l, throng_error *err);
// Whether standard output is free for words.
bool lab_may_speak(const lab *l);
// Names the files, and fails if there was an interrupt.
throng_status lab_sign_off(const lab *l, throng_error *err);
void lab_release(lab *l);

// In swarm_runs.c.
throng_status lab_make_runs(lab *l, throng_error *err);

#endif
