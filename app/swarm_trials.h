// The trials of `throng swarm fit`: a scene run with some of its values changed, and how far its
// summary then is from the targets.
#ifndef THRONG_APP_SWARM_TRIALS_H
#define THRONG_APP_SWARM_TRIALS_H

#include <throng/scene.h>

#include "formats/output.h"
#include "options.h"

enum { FIT_MOST_KEYS = 16, FIT_MOST_TARGETS = 8, FIT_NAME_ROOM = 160, FIT_SETTING_ROOM = 200 };

typedef struct fit_key {
    char path[FIT_NAME_ROOM];
    double low, high;
    double step; // Values are multiples of it, so that they are short to print.
    bool is_whole;
} fit_key;

typedef struct fit_target {
    char field[FIT_NAME_ROOM];
    double value;
} fit_target;

typedef struct fit_trial {
    double values[FIT_MOST_KEYS];
    double results[FIT_MOST_TARGETS]; // Means over the seeds.
    double miss;                      // The root mean square of the relative errors.
    char *refusal;                    // The scene's message, or NULL.
} fit_trial;

typedef struct fit_trials {
    const char *path;
    option_texts settings; // For every trial.
    throng_world_def host;
    uint32_t seeds;
    fit_key keys[FIT_MOST_KEYS];
    fit_target targets[FIT_MOST_TARGETS];
    uint32_t key_count, target_count;

    throng_scene *scene; // With nothing varied.
    fit_trial *items;
    uint32_t count;
} fit_trials;

// Each takes the text of its option.
throng_status fit_add_key(fit_trials *all, const char *text, throng_error *err);
throng_status fit_add_target(fit_trials *all, const char *text, throng_error *err);
// Loads the scene, checks the targets against its summary, and finds which keys must be whole.
throng_status fit_prepare(fit_trials *all, throng_error *err);
void fit_release(fit_trials *all);

// Tries values that are `shares` of the way along their ranges, unless they have been tried. A
// scene that refuses them is no failure. `*out` lasts until the next call, and is NULL if an
// interrupt cut the trial short.
throng_status fit_try(fit_trials *all, const double *shares, const fit_trial **out,
                      throng_error *err);
// NULL if every trial was refused.
const fit_trial *fit_best(const fit_trials *all);

// "key.path=value", as the trial gave it to the scene.
void fit_spell(const fit_key *key, double value, char out[FIT_SETTING_ROOM]);
throng_status fit_write_table(const fit_trials *all, throng_output *output, throng_error *err);

#endif
