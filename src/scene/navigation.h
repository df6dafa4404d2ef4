// Crowds that navigate by a Markov decision process: their key, and their navigators in a run.
#ifndef THRONG_SCENE_NAVIGATION_H
#define THRONG_SCENE_NAVIGATION_H

#include "base/codec.h"
#include "scene/read.h"
#include "scene/run.h"

// After the crowd's route and bodies.
throng_status throng_read_navigation(throng_scene_reader *r, const throng_node *map,
                                     throng_crowd *crowd);
// `overlays` is the value of that key, or NULL.
throng_status throng_read_shown_policy(throng_scene_reader *r, const throng_node *overlays);

// With no such crowd, these do nothing. A run's crowds must have their routes.
throng_status throng_run_start_navigators(throng_run *run, throng_error *err);
throng_status throng_run_step_navigators(throng_run *run, throng_error *err);
void throng_run_end_navigators(throng_run *run);
uint64_t throng_run_hash_navigators(const throng_run *run);
void throng_run_save_navigators(const throng_run *run, throng_codec *c);
throng_status throng_run_load_navigators(throng_run *run, throng_codec *c, throng_error *err);

#endif
