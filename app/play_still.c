#include "play_still.h"

#include "base/try.h"

#define FRAME_SECONDS (1 / 30.0)

const char *const play_still_words[] = {"menu", "level", "hint",    "swarm",
                                        "won",  "lost",  "trapped", NULL};

static throng_status let_pass(play_game *g, double seconds, throng_error *err) {
    for (double end = g->time + seconds; g->time < end;)
        RETURN_IF_FAILED(play_advance(g, FRAME_SECONDS, err));
    return THRONG_OK;
}

static void rearrange(play_game *g, throng_layout to) {
    uint32_t daisy;
    throng_tile tile;
    while (throng_layout_next_move(&g->layout, &to, &daisy, &tile)) {
        g->held = (int)daisy;
        play_drop(g, tile);
    }
}

throng_status play_up_to(play_game *g, play_still still, throng_error *err) {
    if (still == STILL_MENU) return THRONG_OK;
    RETURN_IF_FAILED(play_act(g, ACTION_PLAY, err));
    if (still == STILL_HINT) RETURN_IF_FAILED(play_act(g, ACTION_HINT, err));
    if (still == STILL_SWARM || still == STILL_WON) rearrange(g, g->level.solution);
    if (still == STILL_TRAPPED) rearrange(g, throng_level_trap(&g->level));
    RETURN_IF_FAILED(let_pass(g, 2, err));
    if (still == STILL_LEVEL || still == STILL_HINT) return THRONG_OK;
    RETURN_IF_FAILED(play_act(g, ACTION_SIMULATE, err));
    while (g->screen == SCREEN_SIMULATE &&
           !(still == STILL_SWARM && 3 * g->inside >= g->level.creatures))
        RETURN_IF_FAILED(play_advance(g, FRAME_SECONDS, err));
    return still == STILL_SWARM ? THRONG_OK : let_pass(g, 1.4, err);
}
