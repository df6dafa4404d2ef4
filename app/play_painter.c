#include "play_painter.h"

#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "play_nature.h"

#define DANGER 0xff5870ffU

static play_pen pen_standing(const play_pen *pen, throng_point tile) {
    throng_point at = stage_from_board(tile.x, tile.y);
    return pen_at(pen, at.x, at.y, stage_nearness(tile.y));
}

static play_pen pen_on_tile(const play_pen *pen, throng_tile tile) {
    return pen_standing(pen, (throng_point){tile.x, tile.y});
}

// ---- Marks on the ground ----

static void mark_tile(const play_pen *pen, throng_tile tile, view_colour colour) {
    if (!throng_tile_is_on_board(tile)) return;
    paint_patch(pen, ink_flat(colour_faded(colour, 0.3)), tile.x, tile.y, 0.47, 0.16);
    for (int side = 0; side < 4; side++) {
        double x = side % 2 ? 0.46 : -0.46, y = side / 2 ? 0.46 : -0.46;
        throng_point a = stage_from_board(tile.x + 0.4 * x, tile.y + y);
        throng_point b = stage_from_board(tile.x + x, tile.y + y);
        throng_point c = stage_from_board(tile.x + x, tile.y + 0.4 * y);
        pen_stroke(pen, ink_flat(colour), 2.6, 2.6, CURVE(a.x, a.y, b.x, b.y, c.x, c.y));
    }
}

// Threads run from every daisy to the point where they balance, which is the swarm's goal.
static void paint_balance(const play_theme *theme, const play_pen *pen, const play_game *g) {
    throng_point mean = {0, 0};
    for (uint32_t i = 0; i < g->layout.count; i++) {
        mean.x += g->daisies[i].at.x / g->layout.count;
        mean.y += g->daisies[i].at.y / g->layout.count;
    }
    for (uint32_t i = 0; g->screen == SCREEN_ARRANGE && i < g->layout.count; i++) {
        throng_point from = g->daisies[i].at;
        double length = hypot(mean.x - from.x, mean.y - from.y);
        for (int dot = 0; dot < 5 * length - 2; dot++) {
            double share = (dot + fmod(1.5 * g->time, 1)) / (5 * length);
            play_pen at = pen_standing(pen, (throng_point){from.x + share * (mean.x - from.x),
                                                           from.y + share * (mean.y - from.y)});
            pen_oval(&at, ink_flat(0x10280838), 0, 1, 3, 2.3);
            pen_oval(&at, ink_flat(colour_faded(theme->spark, 0.5 + 0.5 * share)), 0, 0, 2.2, 1.7);
        }
    }
    play_pen at = pen_standing(pen, mean), flat = pen_stretched(&at, 0, 0, 1, 0.64);
    double pulse = sin(3 * g->time);
    pen_oval(&flat, ink_flat(0x10280840), 0, 1, 30, 30);
    pen_glow(&at, colour_faded(theme->spark, 0.6), 0, 0, 56, 36);
    pen_ring(&flat, ink_flat(colour_faded(theme->spark, 0.9)), 0, 0, 27 + pulse, 27 + pulse, 2.4);
    play_pen star = pen_turned(&flat, 0, 0, 0.5 * g->time);
    pen_star(&star, ink_flat(0xffffffff), 4, 21, 4.5);
}

static void paint_marks(const play_theme *theme, const play_pen *pen, const play_game *g) {
    bool arranging = g->screen == SCREEN_ARRANGE;
    for (uint32_t i = 0; i < g->layout.count; i++) {
        throng_tile tile = g->layout.daisies[i];
        if (throng_layout_cluster(&g->layout, i) >= THRONG_TRAP_DAISIES)
            paint_patch(pen, ink_flat(colour_faded(DANGER, 0.5 + 0.12 * sin(4 * g->time))), tile.x,
                        tile.y, 0.47, 0.16);
    }
    if (arranging && (g->keyboard || (g->held >= 0 && g->hovering))) {
        throng_tile aim = play_aim(g);
        bool fits = g->held < 0 || throng_tile_is_free(&g->level, &g->layout, aim) ||
                    throng_layout_find(&g->layout, aim) == g->held;
        mark_tile(pen, aim, fits ? 0xffffffff : DANGER);
    }
    if (arranging ? g->level.number <= PLAY_LAST_GUIDED || g->hinting : !g->attempt.won)
        paint_balance(theme, pen, g);
}

// An arrow hops from a daisy to where it should go.
static void paint_hint(const play_theme *theme, const play_pen *pen, const play_game *g) {
    uint32_t daisy;
    throng_tile to;
    if (g->screen != SCREEN_ARRANGE || !play_hint(g, &daisy, &to)) return;
    mark_tile(pen, to, theme->accent);
    play_pen foot = pen_standing(pen, g->daisies[daisy].at);
    pen_ring(&foot, ink_flat(theme->accent), 0, -12, 41, 38, 2.6 + sin(5 * g->time));
    throng_point a = stage_from_board(g->daisies[daisy].at.x, g->daisies[daisy].at.y);
    throng_point b = stage_from_board(to.x, to.y);
    double hop = 60 + 0.15 * fabs(b.x - a.x), bob = 3 * sin(5 * g->time);
    throng_point top = {(a.x + b.x) / 2 + (fabs(b.x - a.x) < 60 ? 90 : 0),
                        fmin(a.y, b.y) - 40 - hop};
    for (int layer = 0; layer < 2; layer++) {
        play_ink ink = ink_flat(layer ? theme->accent : 0x20100870);
        play_pen at = pen_at(pen, 0, bob + 2 - 2 * layer, 1);
        pen_stroke(&at, ink, 2, 7.5, CURVE(a.x, a.y - 50, top.x, top.y, b.x, b.y - 22));
        play_pen head = pen_turned(&at, b.x, b.y - 22, atan2(b.y - 22 - top.y, b.x - top.x));
        pen_polygon(&head, ink, POINTS(16, 0, -6, 11, -2, 0, -6, -11));
    }
}

// ---- What stands and flies ----

static void paint_daisy(const play_theme *theme, const play_pen *pen, const play_game *g, int i) {
    const play_daisy *d = &g->daisies[i];
    play_pen foot = pen_standing(pen, d->at), at = pen_at(&foot, 0, 0, 1 + 0.14 * fmin(d->lift, 1));
    theme->paint_daisy(&at, &(play_sprite){.which = i, .time = g->time, .height = 14 * d->lift});
}

static void paint_standing(const play_theme *theme, const play_pen *pen, const play_game *g) {
    for (int row = -THRONG_BOARD_HALF; row <= THRONG_BOARD_HALF; row++) {
        for (int i = 0; i < (int)g->layout.count; i++)
            if (i != g->held &&
                row == lround(clamped(g->daisies[i].at.y, -THRONG_BOARD_HALF, THRONG_BOARD_HALF)))
                paint_daisy(theme, pen, g, i);
        if (row != g->level.jar.y) continue;
        play_pen at = pen_on_tile(pen, g->level.jar);
        theme->paint_jar(&at, &(play_catch){(int)g->inside, g->fullness, g->time});
    }
}

static void paint_creature(const play_theme *theme, const play_pen *pen, const play_game *g,
                           int i) {
    const play_creature *c = &g->creatures[i];
    if (c->entered >= 1) return;
    double height = theme->flight * (1 + 0.25 * sin(1.7 * g->time + 2 * i));
    for (int k = 1; k < PLAY_TRAIL; k++) {
        play_pen at = pen_standing(pen, c->trail[k]);
        double fresh = 1 - (double)k / PLAY_TRAIL;
        at.opacity = fresh * (0.3 + 0.6 * c->effort) * (1 - c->entered);
        pen_oval(&at, ink_flat(theme->spark), 0, -height, 0.6 + 1.2 * fresh, 0.6 + 1.2 * fresh);
    }
    // One that is caught loops up and in.
    double in = eased(c->entered);
    play_pen foot = pen_standing(pen, (throng_point){c->at.x + in * (g->level.jar.x - c->at.x),
                                                     c->at.y + in * (g->level.jar.y - c->at.y)});
    height += in * (theme->mouth - height) + 1.6 * theme->mouth * in * (1 - in);
    double size = 1 - 0.5 * in;
    play_pen at = pen_at(&foot, 0, 0, size);
    at.opacity = clamped(6 * (1 - c->entered), 0, 1);
    theme->paint_creature(&at, &(play_sprite){i, g->time, c->heading, c->effort, height / size});
}

static void paint_sparkles(const play_theme *theme, const play_pen *pen, double time) {
    for (int i = 0; i < 26; i++) {
        double life = time / 1.8 - i / 26.0, age = life - floor(life),
               angle = 2.4 * i + floor(life);
        double far = chance(i, 31, 70, 190) * (1 - (1 - age) * (1 - age));
        play_pen at =
            pen_turned(pen, far * cos(angle), -40 + 0.7 * far * sin(angle) - 20 * age, 2 * age);
        at.opacity = life < 0 ? 0 : clamped(3 * (1 - age), 0, 1) * clamped(8 * age, 0, 1);
        pen_glow(&at, colour_faded(theme->accent, 0.7), 0, 0, 16, 16);
        pen_star(&at, ink_flat(0xfffbe0ff), 4, chance(i, 32, 5, 10), 1.6);
    }
}

static void paint_level(const play_theme *theme, const play_pen *pen, const play_game *g) {
    paint_marks(theme, pen, g);
    // Those that swim go under the flowers, until they leap.
    for (int over = 0; over < 2; over++) {
        for (int i = 0; i < (int)g->level.creatures; i++)
            if (over == (theme->flight > 0 || g->creatures[i].entered > 0))
                paint_creature(theme, pen, g, i);
        if (!over) paint_standing(theme, pen, g);
    }
    paint_hint(theme, pen, g);
    if (g->held >= 0) paint_daisy(theme, pen, g, g->held);
    play_pen jar = pen_on_tile(pen, g->level.jar);
    if (g->attempt.won) paint_sparkles(theme, &jar, g->time - g->over_time);
}

// The menu's still life.
static void paint_cover(const play_theme *theme, const play_pen *pen, double time) {
    static const double flowers[][3] = {{-275, 455, 1.2}, {262, 445, 1.15}, {-165, 535, 1.7},
                                        {172, 548, 1.8},  {-305, 630, 2.1}, {310, 622, 1.7}};
    for (int over = 0; over < 2; over++) {
        for (int i = 0; over == (theme->flight > 0) && i < 12; i++) {
            double angle = time * chance(i, 41, 0.2, 0.36) + 2.4 * i, far = 130 + 19 * i;
            play_pen at =
                pen_at(pen, far * cos(angle), 535 + 0.3 * far * sin(angle), 1.4 + 0.3 * sin(angle));
            theme->paint_creature(&at, &(play_sprite){i, time, atan2(0.4 * cos(angle), -sin(angle)),
                                                      0, theme->flight * chance(i, 43, 0.6, 3)});
        }
        for (int i = 0; !over && i < 6; i++) {
            play_pen at = pen_at(pen, flowers[i][0], flowers[i][1], flowers[i][2]);
            theme->paint_daisy(&at, &(play_sprite){.which = i, .time = time});
        }
        play_pen jar = pen_at(pen, 0, 566, 2.45);
        if (!over) theme->paint_jar(&jar, &(play_catch){11, 0.7, time});
    }
}

static throng_status paint_backdrop(play_painter *p, const play_pen *pen, const play_game *g,
                                    throng_error *err) {
    bool board = g->screen != SCREEN_MENU;
    view_image *kept = &p->backdrops[board], *picture = &p->canvas.image;
    if (kept->width == picture->width && kept->height == picture->height) {
        view_image_stretch(picture, kept);
        return THRONG_OK;
    }
    if (!view_image_size(kept, picture->width, picture->height)) return throng_fail_memory(err);
    p->theme->paint_land(pen, g->stage.view);
    if (board) p->theme->paint_board(pen);
    p->theme->paint_front(pen, g->stage.view);
    view_image_stretch(kept, picture);
    return THRONG_OK;
}

throng_status play_paint(play_painter *p, const play_game *g, throng_error *err) {
    if (!p->font) RETURN_IF_FAILED(view_font_create_serif(&p->font, err));
    if (!play_canvas_size(&p->canvas, g->stage.width, g->stage.height))
        return throng_fail_memory(err);
    throng_point origin = stage_to_pixel(&g->stage, (throng_point){0, 0});
    play_pen pixels = pen_on(&p->canvas), pen = pen_at(&pixels, origin.x, origin.y, g->stage.scale);
    RETURN_IF_FAILED(paint_backdrop(p, &pen, g, err));
    p->theme->paint_air(&pen, g->stage.view, g->time);
    if (g->screen == SCREEN_MENU) paint_cover(p->theme, &pen, g->time);
    else paint_level(p->theme, &pen, g);
    play_paint_words(p, &pen, g);
    return THRONG_OK;
}

void play_painter_release(play_painter *p) {
    view_font_destroy(p->font);
    play_canvas_release(&p->canvas);
    for (int i = 0; i < 2; i++) throng_release(NULL, p->backdrops[i].pixels);
}
