#include "play_game.h"

#include <math.h>
#include <string.h>

#include "base/try.h"

#define EASE_SECONDS 0.9   // The swarm moves to the new minimum before it iterates.
#define FIRST_RATE 4       // Iterations a second. Most happens early, so it starts slowly.
#define RUN_SECONDS 7.5    // By then it has run them all.
#define LINGER_SECONDS 0.9 // Before a panel covers the outcome.

static void show(play_game *g, play_screen screen) {
    g->screen = screen;
    g->screen_time = g->time;
    g->held = -1;
    g->dragging = false;
    g->pressed = ACTION_NONE;
    g->focus = 0;
}

void play_begin(play_game *g) {
    g->chosen = play_progress_next(&g->progress);
    show(g, SCREEN_MENU);
}

void play_end(play_game *g) { throng_attempt_end(&g->attempt); }

static void arrange(play_game *g) {
    throng_attempt_end(&g->attempt);
    g->attempt = (throng_attempt){0};
    show(g, SCREEN_ARRANGE);
}

static void restart(play_game *g) {
    g->layout = g->level.start;
    g->undo_count = 0;
    g->hinting = g->level.number == 1; // The first level shows the way.
    g->plan = g->hinting ? g->level.solution : (throng_layout){0};
    arrange(g);
}

static throng_status enter_level(play_game *g, uint32_t number, throng_error *err) {
    RETURN_IF_FAILED(throng_level_make(&g->puzzle, number, &g->level, err));
    g->chosen = number;
    g->hinted = g->save_set_aside = false;
    g->cursor = g->level.start.daisies[0];
    restart(g);
    play_place_all(g);
    return THRONG_OK;
}

uint32_t play_moves(const play_game *g) { return throng_layout_moves(&g->level.start, &g->layout); }

bool play_hint(const play_game *g, uint32_t *daisy, throng_tile *to) {
    return g->hinting && throng_layout_next_move(&g->layout, &g->plan, daisy, to);
}

// The plan holds for as long as the player follows it, so that hints never go round in circles.
static void change_layout(play_game *g, const throng_layout *layout) {
    bool follows = g->plan.count && throng_layout_moves(layout, &g->plan) <
                                        throng_layout_moves(&g->layout, &g->plan);
    g->layout = *layout;
    if (g->level.number == 1) { // Its hint stays, until the player has found any answer.
        bool solved =
            throng_layout_balances(layout, g->level.jar) && !throng_layout_has_trap(layout);
        g->plan = solved ? *layout : g->level.solution;
        return;
    }
    g->hinting = false;
    if (!follows) g->plan.count = 0;
}

void play_drop(play_game *g, throng_tile tile) {
    if (g->held >= 0 && throng_tile_is_free(&g->level, &g->layout, tile)) {
        if (g->undo_count == PLAY_UNDOS)
            memmove(g->undos, g->undos + 1, --g->undo_count * sizeof *g->undos);
        g->undos[g->undo_count++] = g->layout;
        throng_layout moved = g->layout;
        moved.daisies[g->held] = tile;
        change_layout(g, &moved);
    }
    g->held = -1;
    g->dragging = false;
}

static throng_status give_hint(play_game *g, throng_error *err) {
    if (!g->plan.count)
        RETURN_IF_FAILED(throng_level_solve(&g->puzzle, &g->level, &g->layout, &g->plan, err));
    if (!g->plan.count) g->plan = g->level.solution;
    g->hinting = true;
    g->hinted = g->level.number > 1;
    return THRONG_OK;
}

// A win counts at once, even if the player leaves before its panel shows.
static void note_outcome(play_game *g) {
    if (!g->attempt.won) return;
    g->stars = 1 + !g->hinted + (play_moves(g) <= g->level.moves);
    uint8_t *best = &g->progress.stars[g->level.number - 1];
    if (*best >= g->stars) return;
    *best = (uint8_t)g->stars;
    g->unsaved = true;
}

static throng_status iterate_to(play_game *g, double iteration, throng_error *err) {
    while (!g->attempt.over && g->attempt.iteration < iteration) {
        RETURN_IF_FAILED(throng_attempt_step(&g->attempt, err));
        if (g->attempt.over) note_outcome(g);
    }
    return THRONG_OK;
}

throng_status play_act(play_game *g, play_action action, throng_error *err) {
    g->held = -1;
    g->dragging = false;
    switch (action) {
    case ACTION_NONE: break;
    case ACTION_PLAY: return enter_level(g, g->chosen, err);
    case ACTION_NEXT: return enter_level(g, g->level.number % THRONG_LAST_LEVEL + 1, err);
    case ACTION_EARLIER: g->chosen--; break;
    case ACTION_LATER: g->chosen++; break;
    case ACTION_QUIT: g->quit = true; break;
    case ACTION_MENU:
        if (g->attempt.won && g->chosen < THRONG_LAST_LEVEL) g->chosen++;
        show(g, SCREEN_MENU);
        break;
    case ACTION_UNDO: change_layout(g, &g->undos[--g->undo_count]); break;
    case ACTION_HINT: return give_hint(g, err);
    case ACTION_RESTART: restart(g); break;
    case ACTION_RETRY: arrange(g); break;
    case ACTION_SIMULATE:
        show(g, SCREEN_SIMULATE);
        g->over_time = g->time;
        return throng_attempt_begin(&g->puzzle, &g->level, &g->layout, &g->attempt, err);
    case ACTION_SKIP: return iterate_to(g, THRONG_PUZZLE_ITERATIONS, err);
    }
    return THRONG_OK;
}

throng_status play_advance(play_game *g, double seconds, throng_error *err) {
    g->time += seconds;
    if (g->screen == SCREEN_SIMULATE) {
        double running = fmax(g->time - g->screen_time - EASE_SECONDS, 0);
        double due =
            FIRST_RATE * running + THRONG_PUZZLE_ITERATIONS * pow(running / RUN_SECONDS, 4);
        RETURN_IF_FAILED(iterate_to(g, due, err));
        if (!g->attempt.over || g->inside < g->attempt.caught) g->over_time = g->time;
        else if (g->time > g->over_time + LINGER_SECONDS)
            show(g, g->attempt.won ? SCREEN_WON : SCREEN_LOST);
    }
    if (g->screen != SCREEN_MENU) play_move_all(g, seconds);
    return THRONG_OK;
}
