// A game in progress: its screens, its moves and what is in motion. It draws nothing.
#ifndef THRONG_APP_PLAY_GAME_H
#define THRONG_APP_PLAY_GAME_H

#include "play_save.h"
#include "play_stage.h"
#include "swarm/levels.h"
#include "view_window.h"

#define PLAY_TRAIL 14
#define PLAY_UNDOS 256
#define PLAY_BUTTONS 5

#define PLAY_LAST_GUIDED 9 // After this level, the balance point shows only with a hint.

typedef enum play_screen {
    SCREEN_MENU,
    SCREEN_ARRANGE,
    SCREEN_SIMULATE,
    SCREEN_WON,
    SCREEN_LOST
} play_screen;

typedef enum play_action {
    ACTION_NONE,
    ACTION_PLAY,
    ACTION_EARLIER,
    ACTION_LATER,
    ACTION_QUIT,
    ACTION_MENU,
    ACTION_UNDO,
    ACTION_HINT,
    ACTION_RESTART,
    ACTION_SIMULATE,
    ACTION_SKIP,
    ACTION_RETRY,
    ACTION_NEXT
} play_action;

typedef struct play_button {
    const char *label;
    throng_box box; // On the stage.
    play_action action;
    bool chief, disabled;
} play_button;

// As it is shown, which trails a little behind where the algorithm has it. All is in tiles.
typedef struct play_creature {
    throng_point base, at, trail[PLAY_TRAIL];
    double heading, effort;
    double entered; // From 0, outside the jar, to 1.
} play_creature;

typedef struct play_daisy {
    throng_point at;
    double lift; // From 0 to 1.
} play_daisy;

typedef struct play_game {
    throng_puzzle puzzle;
    play_progress progress;
    play_stage stage;
    play_screen screen;
    bool quit, unsaved;
    bool save_set_aside; // The menu then says why the progress has gone.
    double time, screen_time, trail_time, entry_time;

    uint32_t chosen; // The level that the menu offers.
    throng_level level;
    throng_layout layout, undos[PLAY_UNDOS];
    uint32_t undo_count, stars;
    throng_layout plan; // What hints lead to. It is empty until one is asked for.
    bool hinting, hinted;
    throng_attempt attempt;
    double over_time; // When the attempt had ended, and the last to be caught was in the jar.

    int held; // A daisy, or -1.
    bool dragging, keyboard, hovering;
    throng_point pointer, pressed_at; // On the stage.
    play_action pressed;
    throng_tile cursor;
    int focus; // Among the buttons.

    play_creature creatures[THRONG_MOST_CREATURES];
    play_daisy daisies[THRONG_MOST_DAISIES];
    double fullness;
    uint32_t inside; // Creatures that are shown in the jar.
} play_game;

// It opens at the menu. Set `puzzle`, `progress` and `stage` first, in a game that is otherwise
// zero.
void play_begin(play_game *game);
void play_end(play_game *game);
throng_status play_act(play_game *game, play_action action, throng_error *err);
// Puts down the daisy that is held. It goes back if the tile is taken, or off the board.
void play_drop(play_game *game, throng_tile tile);
throng_status play_advance(play_game *game, double seconds, throng_error *err);
uint32_t play_moves(const play_game *game);
// False if no hint shows, or it is only to simulate.
bool play_hint(const play_game *game, uint32_t *daisy, throng_tile *to);

// play_motion.c
void play_place_all(play_game *game);
void play_move_all(play_game *game, double seconds);

// play_input.c
throng_status play_handle(play_game *game, const view_event *event, throng_error *err);
int play_buttons(const play_game *game, play_button out[PLAY_BUTTONS]);
const play_button *play_button_at(const play_button *buttons, int count, throng_point at);
// Of the panel that ends a level. It keeps clear of the swarm and the jar, where it can.
throng_box play_panel(const play_game *game);
// Under the pointer or the keyboard's cursor.
throng_tile play_aim(const play_game *game);
int play_daisy_aimed_at(const play_game *game);

#endif
