// A crowd that a swarm leads: each person is a particle, and walks to where the algorithm sends it.
//
// The swarm never hears from the people, so its state follows from the scene and the tick. It runs
// on the CPU whatever the world's device, and a snapshot holds nothing for it.
#ifndef THRONG_SCENE_QUEST_H
#define THRONG_SCENE_QUEST_H

#include "scene/read.h"
#include "scene/run.h"
#include "swarm/algorithm.h"

typedef struct throng_quest_def {
    throng_origin origin; // Of the function.
    throng_algorithm algorithm;
    const char *function;
    throng_point offset; // The cost at p is the function's at (p - offset) / scale.
    double scale, pace;
    const throng_area *area, *ground; // Only what is in both has a finite cost.
    uint64_t period;                  // Ticks.
    uint32_t iterations, storey;
    bool leaves; // At the best point, after the last iteration.
} throng_quest_def;

// After the crowd's start, goals and rank.
throng_status throng_read_quest(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd);
uint64_t throng_quest_digest(const throng_quest_def *def, uint64_t digest);
// A swarm of one, which is only for throng_swarm_evaluate. It finds a bad formula.
throng_status throng_quest_make_judge(const throng_quest_def *def, throng_swarm **out,
                                      throng_error *err);

// Brings each swarm to where it is at the world's tick. With `directs`, people are told of an
// iteration that is due on this one; those from a snapshot already know.
throng_status throng_run_lead(throng_run *run, bool directs, throng_error *err);
void throng_run_end_quests(throng_run *run);
// Gives somebody their goal. `index` counts within the crowd.
throng_status throng_quest_send(const throng_quest *quest, throng_world *world, throng_person_id id,
                                uint32_t index, throng_error *err);

// Infinity off the ground that is searched.
double throng_quest_cost(const throng_quest *quest, throng_point point);

#endif
