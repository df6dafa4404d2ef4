// Where people were, coarsely enough to go inside a report however long or large the run.
#ifndef THRONG_APP_PLAYBACK_H
#define THRONG_APP_PLAYBACK_H

#include <stdio.h>
#include <throng/scene.h>

#define PLAYBACK_UNIT 0.05 // Metres.
enum { PLAYBACK_MOST_FRAMES = 400, PLAYBACK_MOST_PEOPLE = 3000 };

typedef struct playback_spot {
    int32_t x, y;    // In units from the origin.
    uint32_t storey; // One more than it, or 0 for somebody who is not there.
} playback_spot;

typedef struct playback {
    throng_point origin;
    uint32_t stride; // One person in so many is kept, by id.
    uint32_t people, frames;
    uint64_t ticks, period; // Seen so far, and between two frames.
    double time_step;
    playback_spot *spots; // For each frame, for each person.
} playback;

throng_status playback_start(playback *p, const throng_scene *scene, uint32_t most_people,
                             throng_error *err);
void playback_clear(playback *p);
// Once at time 0, and then after every step.
void playback_add(playback *p, const throng_person *people, uint32_t count);

static inline double playback_interval(const playback *p) {
    return (double)p->period * p->time_step;
}
// As app/report/report.js reads it.
void playback_write(const playback *p, FILE *to);

#endif
