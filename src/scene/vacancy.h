// Whether there is room for a body, or for a group, in a start.
#ifndef THRONG_SCENE_VACANCY_H
#define THRONG_SCENE_VACANCY_H

#include <throng/scene.h>

#include "scene/crowd.h"
#include "scene/discs.h"
#include "scene/survey.h"

#define THRONG_LEAST_GAP 0.002 // Between bodies. More than positions are ever rounded by.

// All that may be in the way on one storey.
typedef struct throng_vacancy {
    uint32_t storey;
    const throng_spans *start;
    const throng_barrier *barriers; // Only the closed ones on this storey count.
    uint32_t barrier_count;
    throng_discs *discs;        // Bodies that are in no world.
    throng_start_survey *world; // Those who are in one. May be NULL.
    double south, north;        // Lines that count as walls, unless they are the same.
} throng_vacancy;

// The closed barrier that holds `spot`, or NULL. It needs no start.
const throng_barrier *throng_vacancy_barrier_at(const throng_vacancy *v, throng_point spot);
// Whether no other body comes within `reach`. It needs no start.
bool throng_vacancy_is_empty(const throng_vacancy *v, throng_point spot, double reach);
// The distance to the nearest wall or closed barrier, up to `reach`; 0 inside one.
double throng_vacancy_clearance(const throng_vacancy *v, throng_point spot, double reach);
// Whether a body has its centre in the start, and is clear of walls and closed barriers.
bool throng_vacancy_admits(const throng_vacancy *v, throng_point spot, double radius);

// The last disc is the crowd's person `first`, who leads a group. Adds a disc beside it for each
// other member; or, failing that, takes the leader's away. `key` seeds the tries.
bool throng_vacancy_gather(const throng_vacancy *v, const throng_crowd *crowd, uint64_t seed,
                           uint32_t first, uint64_t key);

#endif
