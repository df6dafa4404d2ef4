// What a scene asks people to do. It follows from the scene, the time and the person's state, so a
// run keeps nothing for it.
#ifndef THRONG_SCENE_CUES_H
#define THRONG_SCENE_CUES_H

#include <throng/motion.h>

#include "world/prompt.h"

// An action, and what must be known to end it in time. Zeroed, it is none.
typedef struct throng_deed {
    uint32_t action;
    float seconds; // If it is done once; otherwise 0.
    bool sits;
} throng_deed;

// What an event asks of some people.
typedef struct throng_scene_cue {
    uint64_t tick;
    uint32_t order;        // In the file.
    uint32_t event;        // Its index, which seeds who joins in and when.
    uint32_t first, count; // Serials.
    throng_deed deed;
    double seconds; // After which they go back to what they did before. INFINITY for never.
    double spread;  // The most seconds by which somebody is late.
    double share;   // Of the people, who join in.
} throng_scene_cue;

throng_deed throng_deed_of(const throng_controller *controller, uint32_t action);
// The shortest wait in which somebody who has just arrived can stop, do it, and be ready to go.
double throng_deed_least_wait(throng_deed deed);
// A wait that shows it well.
double throng_deed_usual_wait(throng_deed deed);

// As throng_world_read for the run's world, with each person's `action` filled in.
struct throng_run;
uint32_t throng_cues_read(const struct throng_run *run, throng_person *people, uint32_t capacity,
                          size_t size);

#endif
