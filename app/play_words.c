// Titles, advice, counters, buttons and panels.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "play_painter.h"

typedef struct page {
    const play_game *game;
    const play_theme *theme;
    view_font *font;
    play_pen pen;
} page;

typedef struct line {
    char text[200];
} line;
#define format(out, ...) ((void)snprintf((out).text, sizeof(out).text, __VA_ARGS__), (out).text)

static double width_of(const page *p, view_type type, const char *text) {
    return view_font_width(p->font, type, text, strlen(text));
}

// Centred on `x`, with its baseline at `y`.
static void write_at(const page *p, view_type type, double x, double y, const char *text) {
    throng_point at = pen_pixel(&p->pen, x - width_of(p, type, text) / 2, y);
    type.size *= pen_scale(&p->pen);
    type.colour = colour_faded(type.colour, p->pen.opacity);
    view_font_write(p->font, &p->pen.canvas->image, type, at, text, strlen(text));
}

static throng_box grown(throng_box box, double by, double down) {
    return (throng_box){box.x0 - by, box.y0 - by + down, box.x1 + by, box.y1 + by + down};
}

static void paint_plate(const page *p, throng_box box, double radius, double opacity) {
    pen_box(&p->pen, ink_flat(colour_faded(p->theme->edge, 0.45)), grown(box, 1.5, 0),
            radius + 1.5);
    pen_box(&p->pen, ink_flat(colour_faded(p->theme->panel, opacity)), box, radius);
}

static void paint_star(const page *p, double x, double y, double radius, bool won) {
    play_pen at = pen_at(&p->pen, x, y, radius / 10);
    if (won) pen_glow(&at, 0xffc84070, 0, 0, 20, 20);
    pen_star(&at, ink_flat(won ? 0xc87c18ff : p->theme->edge), 5, 10.9, 5.6);
    pen_star(&at,
             won ? ink_down(0xfff4a8ff, -8, 0xffb428ff, 8)
                 : ink_flat(colour_mix(p->theme->panel, p->theme->edge, 0.25)),
             5, 10, 5);
}

static void paint_button(const page *p, const play_button *b, bool lit) {
    const play_theme *t = p->theme;
    page q = *p;
    q.pen = pen_at(&p->pen, 0, p->game->pressed == b->action && lit ? 3 : 0, 1);

    pen_box(&p->pen, ink_flat(colour_faded(0x08041060, q.pen.opacity)), grown(b->box, 1, 4), 28);
    if (lit)
        pen_box(&q.pen, ink_flat(b->chief ? 0xffffffff : t->accent), grown(b->box, 3.5, 0), 31);
    bool bright = b->chief && !b->disabled;
    if (bright)
        pen_box(&q.pen,
                ink_down(colour_mix(t->accent, 0xffffffff, 0.45), b->box.y0,
                         colour_mix(t->accent, 0xe06020ff, 0.18), b->box.y1),
                b->box, 27);
    else paint_plate(&q, b->box, 27, 0.95);
    q.pen.opacity *= b->disabled ? 0.35 : 1;
    view_type type = {b->chief ? 25 : 21, b->chief, bright ? t->on_accent : t->text};
    double x = (b->box.x0 + b->box.x1) / 2, y = (b->box.y0 + b->box.y1) / 2;
    line label;
    if (b->action == ACTION_EARLIER || b->action == ACTION_LATER) {
        play_pen arrow = pen_turned(&q.pen, x, y, b->action == ACTION_LATER ? 0 : TURN / 2);
        pen_polygon(&arrow, ink_flat(t->text),
                    POINTS(-3, -11, 9, 0, -3, 11, -6, 8, 2.5, 0, -6, -8));
    } else
        write_at(&q, type, x, y + 0.35 * type.size,
                 b->action == ACTION_PLAY ? format(label, "%s %u", b->label, p->game->chosen)
                                          : b->label);
}

static void paint_buttons(const page *p) {
    const play_game *g = p->game;
    play_button buttons[PLAY_BUTTONS];
    int count = play_buttons(g, buttons);
    const play_button *lit =
        g->hovering && !g->dragging ? play_button_at(buttons, count, g->pointer) : NULL;
    if (g->keyboard)
        lit = g->screen == SCREEN_ARRANGE || buttons[g->focus].disabled ? NULL : &buttons[g->focus];
    for (int i = 0; i < count; i++) paint_button(p, &buttons[i], lit == &buttons[i]);
    if (g->screen != SCREEN_SIMULATE || g->attempt.over) return;
    throng_box bar = buttons[0].box;
    double done = (double)g->attempt.iteration / THRONG_PUZZLE_ITERATIONS, left = bar.x0 + 30;
    pen_box(&p->pen, ink_flat(colour_faded(p->theme->on_accent, 0.55)),
            (throng_box){left, bar.y1 - 10, left + done * (bar.x1 - 30 - left), bar.y1 - 6}, 2);
}

static void paint_note(const page *p, double y, double size, const char *first,
                       const char *second) {
    view_type type = {size, false, p->theme->text};
    double half = fmax(width_of(p, type, first), width_of(p, type, second)) / 2 + 22;
    paint_plate(p, (throng_box){-half, y - 1.35 * size, half, y + (*second ? 2 : 0.7) * size}, 18,
                0.88);
    write_at(p, type, 0, y, first);
    write_at(p, type, 0, y + 1.3 * size, second);
}

static void paint_menu(const page *p, const char *name) {
    const play_theme *t = p->theme;
    const play_game *g = p->game;
    line words;

    for (int i = 0; i < 9; i++) // An outline, and under it a shadow.
        write_at(p, (view_type){78, true, i ? t->outline : 0x10081850},
                 i ? 3 * cos(TURN * i / 8) : 0, 306 + (i ? 3 * sin(TURN * i / 8) : 9), t->title);
    write_at(p, (view_type){78, true, 0xfff2c0ff}, 0, 306, t->title);
    paint_note(p, 356, 18,
               format(words, "Lead the %s to the %s. Swarm: %.24s", t->creatures, t->jar, name),
               "");
    if (g->save_set_aside)
        paint_note(p, 44, 19, "Your saved progress could not be read, so the game starts afresh.",
                   "The old file is kept under another name.");
    int stars = g->progress.stars[g->chosen - 1];
    for (int i = 0; stars && i < 3; i++)
        paint_star(p, 40 * (i - 1), 626 - 5 * (i == 1), 17, i < stars);
    paint_buttons(p);
}

static void paint_counters(const page *p) {
    const play_game *g = p->game;
    const play_theme *t = p->theme;
    double y = g->stage.view.y0 + 16, x = fmin(g->stage.view.x1, 760) - 16;
    view_type large = {25, true, t->heading}, small = {16, false, t->text};
    line words;
    paint_plate(p, (throng_box){-x, y, -x + 176, y + 68}, 20, 0.88);
    write_at(p, large, -x + 88, y + 32, format(words, "Level %u", g->level.number));
    write_at(p, small, -x + 88, y + 55,
             format(words, "moved %u, par %u", play_moves(g), g->level.moves));
    paint_plate(p, (throng_box){x - 186, y, x, y + 68}, 20, 0.88);
    write_at(p, large, x - 68, y + 32, format(words, "%u / %u", g->inside, g->level.creatures));
    write_at(p, small, x - 68, y + 55, format(words, "need %u", g->level.needed));
    play_pen icon = pen_at(&p->pen, x - 146, y + 35, 1.1), tilted = pen_turned(&icon, 0, 0, -0.4);
    t->paint_creature(&tilted, &(play_sprite){.time = g->time});
}

static bool has_trap(const play_game *g) { return throng_layout_has_trap(&g->layout); }

static void paint_advice(const page *p) {
    const play_game *g = p->game;
    const play_theme *t = p->theme;
    line a = {""}, b = {""};
    uint32_t daisy, number = g->level.number;
    throng_tile to;
    bool leads = play_hint(g, &daisy, &to), untouched = !g->undo_count;
    if (g->hinting && !leads) {
        (void)format(a, "The %s balance round the %s.", t->daisies, t->jar);
        (void)format(b, "Now press Simulate.");
    } else if (number == 1) {
        (void)format(a, "The %s gather at the star, in the middle of all the %s.", t->creatures,
                     t->daisies);
        (void)format(b, "%s a %s along the arrow to bring the star to the %s.",
                     g->keyboard ? "Move" : "Drag", t->daisy, t->jar);
    } else if (has_trap(g)) {
        (void)format(a, "Three %s side by side lure the %s away.", t->daisies, t->creatures);
        (void)format(b, "Part them, and bring the %s to the %s.",
                     number <= PLAY_LAST_GUIDED ? "star" : "middle", t->jar);
    } else if (number == PLAY_LAST_GUIDED + 1 && untouched) {
        (void)format(a, "From here on the star hides. Judge the middle by eye.");
    } else if (number == 3 && untouched) {
        (void)format(a, "For three stars, move no more %s than par, with no hint.", t->daisies);
    }
    // Between the counters, if there is room.
    if (*a.text)
        paint_note(p, g->stage.view.x1 >= 560 ? 44 : 128 + 0.7 * g->stage.view.y0, 19, a.text,
                   b.text);
    if (g->keyboard && number <= 3)
        paint_note(
            p, 706, 15,
            format(
                a,
                "Arrows or Tab move, Space lifts and plants, Enter simulates, U undoes, H hints"),
            "");
}

static const char *reason_for_losing(const page *p, line *out) {
    const play_game *g = p->game;
    const play_theme *t = p->theme;
    if (has_trap(g)) return format(*out, "Three %s side by side lured them away.", t->daisies);
    if (throng_layout_balances(&g->layout, g->level.jar))
        return format(*out, "They lingered on the way. Try another pattern.");
    return format(*out, "The middle of the %s missed the %s.", t->daisies, t->jar);
}

static const char *reason_for_fewer_stars(const play_game *g) {
    if (g->stars == 1) return ", hinted and over par";
    if (g->stars == 2) return g->hinted ? ", with a hint" : ", but over par";
    return "";
}

static void paint_outcome(const page *still) {
    const play_game *g = still->game;
    const play_theme *t = still->theme;
    double age = g->time - g->screen_time, in = eased(age / 0.3);
    page p = *still;
    p.pen = pen_at(&still->pen, 0, 24 * (1 - in), 1);
    p.pen.opacity = in;
    throng_box box = play_panel(g);
    pen_box(&p.pen, ink_flat(0x08041050), grown(box, 3, 7), 33);
    paint_plate(&p, box, 30, 1);
    for (int i = 0; i < 4; i++) { // A posy at each upper corner.
        play_pen at = pen_at(&p.pen, (i % 2 ? 1 : -1) * (i < 2 ? 232 : 274),
                             box.y0 + (i < 2 ? 14 : 36), i < 2 ? 0.8 : 1.15);
        t->paint_daisy(&at, &(play_sprite){.which = i, .time = g->time});
    }
    line words;
    view_type plain = {20, false, t->text}, heading = {38, true, t->heading};
    bool won = g->screen == SCREEN_WON;
    static const char *const praise[] = {"Caught!", "Well caught!", "Perfect!"};
    write_at(&p, heading, 0, box.y0 + (won ? 92 : 62), won ? praise[g->stars - 1] : "Game over");
    write_at(&p, plain, 0, box.y0 + (won ? 132 : 104),
             format(words, "You caught %u of the %u %s%s.", g->attempt.caught, g->level.creatures,
                    t->creatures, won ? reason_for_fewer_stars(g) : ""));
    if (!won) write_at(&p, plain, 0, box.y0 + 134, reason_for_losing(&p, &words));
    for (uint32_t i = 0; won && i < 3; i++) {
        double pop = clamped((age - 0.25 - 0.2 * i) / 0.35, 0, 1), radius = i == 1 ? 44 : 33;
        double x = 84 * (i - 1.0), y = box.y0 + (i == 1 ? 2 : 13);
        paint_star(&p, x, y, radius, false);
        if (i < g->stars)
            paint_star(&p, x, y, radius * (eased(pop) + 0.4 * sin(pop * TURN / 2)), true);
    }
    paint_buttons(&p);
}

void play_paint_words(const play_painter *painter, const play_pen *pen, const play_game *g) {
    page p = {g, painter->theme, painter->font, *pen};
    if (g->screen == SCREEN_MENU) {
        paint_menu(&p, painter->name);
        return;
    }
    paint_counters(&p);
    if (g->screen == SCREEN_ARRANGE) paint_advice(&p);
    if (g->screen == SCREEN_WON || g->screen == SCREEN_LOST) paint_outcome(&p);
    else paint_buttons(&p);
}
