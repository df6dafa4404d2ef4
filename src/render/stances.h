// The limbs of far people, kept from one picture of a video to the next. They are relative to the
// feet, so somebody glides on smoothly while their pose is held.
#ifndef THRONG_RENDER_STANCES_H
#define THRONG_RENDER_STANCES_H

#include "render/impostor.h"

typedef struct throng_stance {
    uint64_t wearer;      // Changes with who they are, and with their look.
    double time, x, y, z; // At which they were posed,
    float heading;        // like this.
    uint32_t count, casting;
    throng_limb limbs[THRONG_MOST_LIMBS];
} throng_stance;

// Starts zeroed.
typedef struct throng_stances {
    throng_stance *now, *before; // Of this picture and of the last.
    uint32_t count;
    uint32_t *table; // Finds those in `before`: an index plus one, or 0.
    uint32_t table_size;
    double time;
} throng_stances;

// Before a guild's picture: the stances of those who have changed owner go to their new one.
struct throng_guild;
void throng_stances_hand_over(throng_stances *stances, struct throng_guild *guild,
                              const throng_frame *frame);
// Once a picture. Unless it follows the last closely in time, all are forgotten, so that a still
// never depends on what was drawn before. False if there is no memory.
bool throng_stances_begin(throng_stances *stances, double time);
// For how many seconds a pose may be held by somebody so many pixels tall. It may be 0.
float throng_stance_life(float pixels);
// NULL if they were not kept in the last picture, or if it is their turn to be posed.
const throng_stance *throng_stances_find(const throng_stances *stances, uint64_t wearer,
                                         const throng_figure *figure, float pixels);
// For the next picture. False if there is no memory.
bool throng_stances_keep(throng_stances *stances, const throng_stance *stance);
void throng_stances_release(throng_stances *stances);

#endif
