// One person's place in a controller's state machines, and the posture that it gives them.
#ifndef THRONG_MOTION_PLAY_H
#define THRONG_MOTION_PLAY_H

#include "motion/control.h"

// A stay in one state.
typedef struct throng_spell {
    float age; // Seconds.
    uint16_t state;
    uint8_t style, dice;
} throng_spell;

typedef struct throng_play {
    throng_spell now, before;
    float faded;   // Seconds since the fade from the one to the other began; below 0 until it does.
    float lasts;   // Seconds that the present state's motion takes, or 0 if it has no end.
    float stray;   // As in throng_table, for either state.
    bool sits;     // The present state has a motion that needs a seat.
    uint8_t heard; // An action that is done once, and was asked for during the fade; or 0.
} throng_play;

// A person at one moment, as the controller sees them.
typedef struct throng_player {
    float inputs[THRONG_INPUT_COUNT];
    uint32_t dice;
    float since;                       // Seconds since their plays were stepped.
    float phase;                       // As in throng_gait.
    float foot_times[2];               // As THRONG_BY_STRIDE has them, from 0 to 1.
    double travelled;                  // Metres forwards.
    float swings[THRONG_MOVING_PARTS]; // Their own, against a motion's.
} throng_player;

// Starts every layer in the state that it would have come to by now.
void throng_plays_begin(const throng_controller *controller, throng_player *player,
                        throng_play *plays);
// Ages every layer by `player->since`, which it sets to 0, and takes any transition that is due.
// Returns whether a state has begun that needed the action that is asked for.
bool throng_plays_step(const throng_controller *controller, throng_player *player,
                       throng_play *plays);

// ---- blend.c ----

// Sets `lasts` and `stray` from the play's spells.
void throng_play_measure(const throng_controller *controller, const throng_player *player,
                         throng_play *play);
void throng_blend_posture(const throng_controller *controller, const throng_player *player,
                          const throng_play *plays, throng_posture *out);
// The same, but only for how the steps are taken.
void throng_blend_steps(const throng_controller *controller, const throng_player *player,
                        const throng_play *plays, throng_posture *out);

#endif
