// A troupe with the inside of its world, which scenes and the command do not see.
#ifndef THRONG_MIND_TROUPE_WORLD_H
#define THRONG_MIND_TROUPE_WORLD_H

#include "mind/troupe.h"
#include "world/world.h"

// NULL unless whoever has the slot now has a machine.
static inline throng_mind *throng_living_mind(const throng_troupe *troupe, uint32_t slot) {
    throng_mind *mind = throng_mind_at(troupe, slot);
    return mind->machine && mind->generation == troupe->world->slots[slot].generation ? mind : NULL;
}

#endif
