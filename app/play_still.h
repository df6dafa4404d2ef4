// Plays a game with no window, up to the moment for a picture.
#ifndef THRONG_APP_PLAY_STILL_H
#define THRONG_APP_PLAY_STILL_H

#include "play_game.h"

typedef enum play_still {
    STILL_MENU,
    STILL_LEVEL,
    STILL_HINT,
    STILL_SWARM,
    STILL_WON,
    STILL_LOST,
    STILL_TRAPPED
} play_still;
extern const char *const play_still_words[];

// From the menu.
throng_status play_up_to(play_game *game, play_still still, throng_error *err);

#endif
