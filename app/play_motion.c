// Easing and flutter. Nothing here reaches the algorithm or the outcome.
#include <math.h>

#include "play_game.h"

#define FLUTTER 0.3 // Tiles.
#define TRAIL_SECONDS 0.05
#define ENTRY_SECONDS 0.6 // For one that is caught to get into the jar.
#define QUEUE_SECONDS 0.1 // They go in one after another.

static double share_in(double seconds, double lag) { return 1 - exp(-seconds / lag); }

static void approach(throng_point *at, throng_point goal, double share) {
    at->x += share * (goal.x - at->x);
    at->y += share * (goal.y - at->y);
}

static throng_point middle_of(throng_tile tile) { return (throng_point){tile.x, tile.y}; }

static throng_point goal_of(const play_game *g, uint32_t i) {
    if (g->screen != SCREEN_ARRANGE) return g->attempt.at[i];
    return throng_level_place(&g->level, &g->level.start, i);
}

// Each loops round its place, at a rate of its own.
static throng_point fluttering(const play_game *g, uint32_t i) {
    double angle = (i % 2 ? 1 : -1) * (0.9 + 0.11 * (i % 7)) * g->time + 2.4 * i;
    // They spread out when the swarm is tight, so that each can still be seen.
    double spread = g->screen == SCREEN_ARRANGE
                        ? 0.1
                        : 0.45 * g->attempt.iteration / THRONG_PUZZLE_ITERATIONS + 0.1;
    double radius = FLUTTER * (1 + 0.25 * sin(0.7 * g->time + i) + spread * (i % 5));
    throng_point base = g->creatures[i].base;
    return (throng_point){base.x + radius * cos(angle), base.y + radius * sin(angle)};
}

void play_place_all(play_game *g) {
    for (uint32_t i = 0; i < g->level.creatures; i++) {
        play_creature *c = &g->creatures[i];
        *c = (play_creature){.base = goal_of(g, i)};
        c->at = fluttering(g, i);
        for (int k = 0; k < PLAY_TRAIL; k++) c->trail[k] = c->at;
    }
    for (uint32_t i = 0; i < g->layout.count; i++)
        g->daisies[i] = (play_daisy){middle_of(g->layout.daisies[i]), .lift = 2 + 0.6 * i};
    g->fullness = g->inside = 0;
}

static void move_creature(play_game *g, uint32_t i, double seconds, bool marks_trail) {
    play_creature *c = &g->creatures[i];
    throng_point before = c->at;
    approach(&c->base, goal_of(g, i), share_in(seconds, 0.2));
    approach(&c->at, fluttering(g, i), share_in(seconds, 0.12));
    double dx = (c->at.x - before.x) * TILE_ACROSS, dy = (c->at.y - before.y) * TILE_DOWN;
    double turn = atan2(dy, dx) - c->heading;
    c->heading += share_in(seconds, 0.08) * atan2(sin(turn), cos(turn));
    c->effort += share_in(seconds, 0.2) * (fmin(hypot(dx, dy) / seconds / 160, 1) - c->effort);
    bool enters = g->attempt.in_jar[i] && (c->entered > 0 || g->entry_time < g->time);
    if (enters && c->entered == 0)
        g->entry_time = fmax(g->entry_time, g->time - seconds) + QUEUE_SECONDS;
    c->entered = fmin(fmax(c->entered + (enters ? 1 : -2) * seconds / ENTRY_SECONDS, 0), 1);
    g->inside += c->entered == 1;
    for (int k = PLAY_TRAIL - 1; marks_trail && k > 0; k--) c->trail[k] = c->trail[k - 1];
    c->trail[0] = c->at;
}

static void move_daisy(play_game *g, int i, double seconds) {
    play_daisy *d = &g->daisies[i];
    throng_point goal = middle_of(g->layout.daisies[i]);
    if (i == g->held && g->dragging) goal = stage_to_board(g->pointer);
    if (i == g->held && g->keyboard) goal = middle_of(g->cursor);
    approach(&d->at, goal, share_in(seconds, i == g->held ? 0.03 : 0.07));
    bool offered = g->screen == SCREEN_ARRANGE && g->held < 0 && play_daisy_aimed_at(g) == i;
    d->lift += share_in(seconds, 0.09) * ((i == g->held ? 1 : offered ? 0.25 : 0) - d->lift);
}

void play_move_all(play_game *g, double seconds) {
    if (seconds <= 0) return;
    bool marks_trail = g->time >= g->trail_time + TRAIL_SECONDS;
    if (marks_trail) g->trail_time = g->time;
    g->inside = 0;
    for (uint32_t i = 0; i < g->level.creatures; i++) move_creature(g, i, seconds, marks_trail);
    for (int i = 0; i < (int)g->layout.count; i++) move_daisy(g, i, seconds);
    g->fullness += share_in(seconds, 0.25) * ((double)g->inside / g->level.creatures - g->fullness);
}
