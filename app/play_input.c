// The buttons of each screen, and what the mouse, a finger and the keys do.
#include <math.h>
#include <string.h>

#include "play_game.h"

#define TAP_SLACK 12 // On the stage. A press that moves less is a tap.
#define HEAD_HEIGHT 24

throng_box play_panel(const play_game *g) {
    double y = 0;
    for (uint32_t i = 0; i < g->level.creatures; i++) y += g->attempt.at[i].y;
    y /= g->level.creatures;
    // After a miss, the player needs to see both the swarm and the jar.
    if (!throng_layout_has_trap(&g->layout)) y = (y + g->level.jar.y) / 2;
    double top = y > 0.4 ? 110 : 536;
    return (throng_box){-290, top, 290, top + 244};
}

static play_button button(play_action action, const char *label, double x, double y, double width) {
    return (play_button){label, {x - width / 2, y - 27, x + width / 2, y + 27}, .action = action};
}

// The chief one comes first.
int play_buttons(const play_game *g, play_button out[PLAY_BUTTONS]) {
    int n = 0;
    double y = fmin(g->stage.view.y1 - 44, 800);
    bool arranging = g->screen == SCREEN_ARRANGE;
    if (g->screen == SCREEN_MENU) {
        out[n++] = button(ACTION_PLAY, "Play level", 0, 676, 280);
        out[n++] = button(ACTION_EARLIER, "Earlier", -180, 676, 54);
        out[n++] = button(ACTION_LATER, "Later", 180, 676, 54);
        out[n++] = button(ACTION_QUIT, "Quit", 0, 750, 130);
        out[1].disabled = g->chosen <= 1;
        out[2].disabled = g->chosen >= play_progress_next(&g->progress);
    } else if (arranging || g->screen == SCREEN_SIMULATE) {
        out[n++] = button(arranging ? ACTION_SIMULATE : ACTION_SKIP,
                          arranging ? "Simulate" : "Skip", 0, y, 230);
        out[n++] = button(ACTION_MENU, "Menu", -346, y, 132);
        out[n++] = button(ACTION_RESTART, "Restart", -200, y, 132);
        out[n++] = button(ACTION_UNDO, "Undo", 200, y, 132);
        out[n++] = button(ACTION_HINT, "Hint", 346, y, 132);
        out[0].disabled = g->attempt.over;
        out[3].disabled = !arranging || !g->undo_count;
        out[4].disabled = !arranging;
    } else {
        bool won = g->screen == SCREEN_WON;
        y = play_panel(g).y1 - 52;
        out[n++] =
            button(won ? ACTION_NEXT : ACTION_RETRY, won ? "Next level" : "Try again", 0, y, 210);
        out[n++] = button(ACTION_RESTART, "Restart", 186, y, 132);
        out[n++] = button(ACTION_MENU, "Menu", -186, y, 132);
    }
    out[0].chief = true;
    return n;
}

const play_button *play_button_at(const play_button *buttons, int count, throng_point at) {
    for (const play_button *b = buttons; b < buttons + count; b++)
        if (!b->disabled && at.x >= b->box.x0 && at.x <= b->box.x1 && at.y >= b->box.y0 &&
            at.y <= b->box.y1)
            return b;
    return NULL;
}

// Only if the screen offers it.
static throng_status offer(play_game *g, play_action action, throng_error *err) {
    play_button buttons[PLAY_BUTTONS];
    for (int i = play_buttons(g, buttons) - 1; i >= 0; i--)
        if (buttons[i].action == action && !buttons[i].disabled) return play_act(g, action, err);
    return THRONG_OK;
}

throng_tile play_aim(const play_game *g) {
    if (g->keyboard) return g->cursor;
    throng_point at = stage_to_board(g->pointer);
    return (throng_tile){(int)lround(at.x), (int)lround(at.y)};
}

// A daisy is taken by its tile, or by its head, which hides a part of the tile behind.
int play_daisy_aimed_at(const play_game *g) {
    if (!g->keyboard && !g->hovering) return -1;
    int found = throng_layout_find(&g->layout, play_aim(g));
    for (uint32_t i = 0; found < 0 && !g->keyboard && i < g->layout.count; i++) {
        throng_tile tile = g->layout.daisies[i];
        throng_point at = stage_from_board(tile.x, tile.y);
        double size = stage_nearness(tile.y);
        if (hypot((g->pointer.x - at.x) / 32, (g->pointer.y - at.y + HEAD_HEIGHT * size) / 23) <
            size)
            found = (int)i;
    }
    return found;
}

// ---- The pointer ----

static play_action action_aimed_at(const play_game *g) {
    play_button buttons[PLAY_BUTTONS];
    const play_button *b = play_button_at(buttons, play_buttons(g, buttons), g->pointer);
    return b ? b->action : ACTION_NONE;
}

static void press(play_game *g) {
    g->pressed_at = g->pointer;
    g->pressed = action_aimed_at(g);
    if (g->pressed || g->screen != SCREEN_ARRANGE) return;
    // A daisy that was tapped goes to the next free tile that is tapped, and a second tap drops it.
    int daisy = play_daisy_aimed_at(g);
    if (daisy < 0 || (g->held >= 0 && throng_tile_is_free(&g->level, &g->layout, play_aim(g)))) {
        play_drop(g, play_aim(g));
        return;
    }
    g->held = daisy;
    g->dragging = true;
}

static throng_status release(play_game *g, throng_error *err) {
    play_action pressed = g->pressed;
    g->pressed = ACTION_NONE;
    double moved = hypot(g->pointer.x - g->pressed_at.x, g->pointer.y - g->pressed_at.y);
    if (g->dragging && moved > TAP_SLACK) play_drop(g, play_aim(g));
    g->dragging = false;
    return pressed && pressed == action_aimed_at(g) ? play_act(g, pressed, err) : THRONG_OK;
}

// ---- The keys ----

static int stepped(int at, int step) {
    return at + step < -THRONG_BOARD_HALF || at + step > THRONG_BOARD_HALF ? at : at + step;
}

static void handle_board_key(play_game *g, const view_event *e) {
    int daisy = throng_layout_find(&g->layout, g->cursor), count = (int)g->layout.count;
    g->cursor.x = stepped(g->cursor.x, (e->key == VIEW_RIGHT) - (e->key == VIEW_LEFT));
    g->cursor.y = stepped(g->cursor.y, (e->key == VIEW_DOWN) - (e->key == VIEW_UP));
    if (e->key == '\t' && g->held < 0)
        g->cursor = g->layout.daisies[daisy < 0 ? 0 : (daisy + (e->shift ? count - 1 : 1)) % count];
    if (e->key != ' ') return;
    if (g->held >= 0) play_drop(g, g->cursor);
    else g->held = daisy;
}

static void move_focus(play_game *g, const view_event *e, const play_button *buttons, int count) {
    bool back = e->key == VIEW_LEFT || e->key == VIEW_UP || e->shift;
    do g->focus = (g->focus + (back ? count - 1 : 1)) % count;
    while (buttons[g->focus].disabled && g->focus);
}

static throng_status handle_key(play_game *g, const view_event *e, throng_error *err) {
    static const char letters[] = "uzhrmn";
    static const play_action actions[] = {ACTION_UNDO,    ACTION_UNDO, ACTION_HINT,
                                          ACTION_RESTART, ACTION_MENU, ACTION_NEXT};
    bool moves = e->key == '\t' || (e->key >= VIEW_LEFT && e->key <= VIEW_DOWN);
    if (!e->key || g->dragging || (e->again && !moves)) return THRONG_OK;
    if (e->key == 'q') return play_act(g, ACTION_QUIT, err);
    if (e->key == VIEW_ESCAPE)
        return g->held >= 0 ? play_act(g, ACTION_NONE, err) : offer(g, ACTION_MENU, err);
    const char *letter = e->key < 128 ? strchr(letters, e->key) : NULL;
    if (letter) return offer(g, actions[letter - letters], err);
    if (!moves && e->key != ' ' && e->key != '\r') return THRONG_OK;

    if (!g->keyboard && g->held >= 0) g->cursor = g->layout.daisies[g->held];
    g->keyboard = true;
    play_button buttons[PLAY_BUTTONS];
    int count = play_buttons(g, buttons);
    if (g->screen == SCREEN_ARRANGE && g->held >= 0 && e->key == '\r') play_drop(g, g->cursor);
    else if (g->screen == SCREEN_ARRANGE && e->key != '\r') handle_board_key(g, e);
    else if (g->screen == SCREEN_MENU && (e->key == VIEW_LEFT || e->key == VIEW_RIGHT))
        return offer(g, e->key == VIEW_LEFT ? ACTION_EARLIER : ACTION_LATER, err);
    else if (!moves) return offer(g, buttons[g->focus].action, err);
    else if (g->screen != SCREEN_SIMULATE) move_focus(g, e, buttons, count);
    return THRONG_OK;
}

throng_status play_handle(play_game *g, const view_event *e, throng_error *err) {
    if (e->kind == EVENT_CLOSE) return play_act(g, ACTION_QUIT, err);
    if (e->kind == EVENT_KEY) return handle_key(g, e, err);
    bool clicks = (e->kind == EVENT_PRESS || e->kind == EVENT_RELEASE) && e->main_button;
    if (!clicks && e->kind != EVENT_MOTION) return THRONG_OK;
    g->pointer = stage_from_pixel(&g->stage, e->at);
    g->keyboard = false;
    g->hovering = !e->touch || e->kind != EVENT_RELEASE;
    if (e->kind == EVENT_PRESS) press(g);
    return e->kind == EVENT_RELEASE ? release(g, err) : THRONG_OK;
}
