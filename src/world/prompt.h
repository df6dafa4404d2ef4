// Reading people out of a world while giving each an action, as a scene does.
#ifndef THRONG_WORLD_PROMPT_H
#define THRONG_WORLD_PROMPT_H

#include <throng/world.h>

// Why somebody is not on their way, and for how long.
typedef struct throng_pause {
    bool stands;         // They follow no way, though they may be making for a spot near by.
    uint32_t route;      // One more than its slot, if they rest or stay at a stop of one; else 0.
    uint32_t stop;       // Its index.
    uint32_t ticks_left; // Until they go on, or UINT32_MAX if that is not settled.
} throng_pause;

typedef struct throng_prompter {
    uint32_t (*ask)(const void *context, const throng_person *person, throng_pause pause);
    const void *context;
    bool needs_stops; // Or else `route` is left 0, which spares fetching a GPU's plans.
} throng_prompter;

// As throng_world_read. `prompter` may be NULL.
uint32_t throng_world_read_prompted(const throng_world *world, const throng_prompter *prompter,
                                    throng_person *people, uint32_t capacity, size_t size);

#endif
