// Asks a world whether spots in one start are free. On a GPU or in a shared run each question is a
// round trip, so after the first it reads everybody near a small start at once and answers from
// that. The answers are the same.
#ifndef THRONG_SCENE_SURVEY_H
#define THRONG_SCENE_SURVEY_H

#include "world/sharing.h"

#define THRONG_SURVEY_ROOM 512 // People. A start with more near it is asked spot by spot.

typedef struct throng_start_survey {
    const throng_world *world;
    throng_sharing *sharing; // Or NULL. The next two are for its first failure.
    throng_status status;
    throng_error *err;
    uint32_t storey;
    throng_point centre;
    double range; // Within which it knows everybody, once it has read them; otherwise negative.
    const throng_box *start;
    uint32_t asked, count;
    throng_person people[THRONG_SURVEY_ROOM];
} throng_start_survey;

// It holds until the world changes. `start` bounds the spots to come, or is NULL if nothing does.
void throng_start_survey_begin(throng_start_survey *survey, const throng_world *world,
                               const throng_box *start);
// Whether throng_world_read_near would find anybody.
bool throng_start_survey_finds(throng_start_survey *survey, uint32_t storey, throng_point spot,
                               double reach);

#endif
