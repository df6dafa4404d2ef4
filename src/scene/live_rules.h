// Changing the fuzzy rules of a run that is under way.
#ifndef THRONG_SCENE_LIVE_RULES_H
#define THRONG_SCENE_LIVE_RULES_H

#include "mind/fuzzy.h"

struct throng_scene;
struct throng_run;

// Which of a scene's rules a file is to stand in for: those that were read from it, or else the
// spectators', or else the first machine's. `path` may be NULL. NULL if the scene has no rules.
const throng_fuzzy *throng_live_rules_pick(const struct throng_scene *scene, const char *path);

// Refuses `rules` if they cannot take the place of `picked`. Spectators need the names that the
// scene's events use. Machines are laid out by their variables, which must stay the same.
throng_status throng_live_rules_check(const struct throng_scene *scene, const throng_fuzzy *picked,
                                      const throng_fuzzy *rules, throng_error *err);

// Checks, and then has all who follow `picked` follow `rules`, with nobody's state reset. They must
// last until the next swap has returned. After THRONG_BAD_INPUT nothing has changed; after any
// other failure the run can only be destroyed.
throng_status throng_live_rules_swap(struct throng_run *run, const throng_fuzzy *picked,
                                     const throng_fuzzy *rules, throng_error *err);

#endif
