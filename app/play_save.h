// A player's progress in one game, and its file.
#ifndef THRONG_APP_PLAY_SAVE_H
#define THRONG_APP_PLAY_SAVE_H

#include "formats/path.h"
#include "swarm/levels.h"

typedef struct play_progress {
    uint8_t stars[THRONG_LAST_LEVEL]; // The best for each level: up to 3, and 0 if it is not won.
} play_progress;

// The level after the furthest that is won.
static inline uint32_t play_progress_next(const play_progress *progress) {
    uint32_t won = THRONG_LAST_LEVEL - 1;
    while (won && !progress->stars[won - 1]) won--;
    return won + 1;
}

// Under XDG_DATA_HOME, or else HOME.
throng_status play_save_path(const char *game, throng_path *out, throng_error *err);
// Adds what the file holds, if there is one. A damaged or newer file is set aside, and `note` then
// has a warning and a status other than THRONG_OK. If this fails, the file is still in the way.
throng_status play_save_read(const char *path, play_progress *progress, throng_error *note,
                             throng_error *err);
// It reads the file first, so that it loses nothing that another window has won.
throng_status play_save_write(const char *path, play_progress *progress, throng_error *note,
                              throng_error *err);

#endif
