// A small run in this process, watched at every step.
#ifndef THRONG_TESTS_IO_TRIAL_H
#define THRONG_TESTS_IO_TRIAL_H

#include "sandbox.h"

enum { MOST_PEOPLE = 600 };

// A run, with its people by serial. Those who are not there have a serial of 0.
typedef struct trial {
    throng_scene *scene;
    throng_run *run;
    throng_run_info state;
    throng_world_info world;
    throng_person people[MOST_PEOPLE + 1];
} trial;

// Takes the scene, which `end` destroys.
void begin(trial *t, throng_scene *scene);
// Stops early if the run is over. Checks at each step that nobody is lost.
void advance(trial *t, uint64_t ticks);
void end(trial *t);

// After a few steps.
uint64_t hash_of(const char *text, const char *const *settings);
double distance(throng_person person, double x, double y);
void assert_everybody_has_room(const trial *t);

#endif
