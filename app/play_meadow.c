// A meadow at night, with fireflies, daisies and a glass jar.
#include <math.h>

#include "play_nature.h"

static void paint_sky(const play_pen *pen, throng_box view) {
    paint_band(pen, view, 0x0a0f33ff, 0, 0x1e2c66ff, 100);
    paint_band(pen, view, 0x1e2c66ff, 100, 0x4f7f9cff, HORIZON + 8);
    int stars = (int)((view.x1 - view.x0) * (170 - view.y0) / 600);
    for (int i = 0; i < stars; i++) {
        double y = chance(i, 2, view.y0, 170), bright = pow(chance(i, 3, 0, 1), 3);
        pen_oval(
            pen,
            ink_flat(colour_faded(0xe4ecffff, (0.3 + bright) * clamped((190 - y) / 110, 0, 1))),
            chance(i, 1, view.x0, view.x1), y, 0.6 + 0.8 * bright, 0.6 + 0.8 * bright);
    }
    play_pen moon = pen_at(pen, 268, 118, 1);
    pen_glow(&moon, 0x8fb0ff90, 0, 0, 330, 260);
    pen_glow(&moon, 0xfff4d0c0, 0, 0, 105, 105);
    pen_oval(&moon, ink_halo(0xfffdf0ff, 8, -8, 0xf0e4bcff, 44), 0, 0, 33, 33);
    static const double seas[][3] = {{-11, -9, 9}, {7, -15, 5},  {-3, 9, 6},
                                     {14, 2, 7},   {-17, 10, 4}, {9, 20, 3}};
    for (int i = 0; i < 6; i++)
        pen_oval(&moon, ink_soft(0xbdb49c48, 2), seas[i][0], seas[i][1], seas[i][2],
                 0.9 * seas[i][2]);
    for (int i = -3; i < 4; i++) {
        play_pen at = pen_stretched(pen, 340 + 330 * i, i % 2 ? 92 : 166, 1.3, 0.42);
        paint_cloud(&at, i + 4, (play_shades){0x3a508810, 0x9db4e024});
    }
}

static void paint_mushroom(const play_pen *pen) {
    pen_glow(pen, 0x50e8ff70, 0, -9, 44, 34);
    pen_stroke(pen, ink_down(0xc8f4f0ff, -12, 0x3f7f84ff, 0), 4.5, 3, CURVE(0, 0, -2, -7, 0, -14));
    pen_blob(pen, ink_down(0xb4fbffff, -23, 0x38a8d0ff, -11),
             POINTS(-11, -11, -11, -11, -8, -23, 8, -23, 11, -11, 11, -11, 0, -9));
    pen_oval(pen, ink_flat(0xffffffc0), -3, -17, 1.6, 1.2);
    pen_oval(pen, ink_flat(0xffffffc0), 4, -15, 1.3, 1);
}

static void paint_cottage(const play_pen *pen) {
    pen_polygon(pen, ink_flat(0x142a48ff),
                POINTS(-17, 8, -17, -12, -21, -12, -9, -27, 6, -27, 6, -33, 11, -33, 11, -26, 22,
                       -12, 18, -12, 18, 8));
    for (int i = -1; i <= 1; i += 2) {
        pen_glow(pen, 0xffb050a0, 8 * i, -6, 20, 18);
        pen_box(pen, ink_flat(0xffd98aff), (throng_box){8 * i - 2.5, -9, 8 * i + 2.5, -3}, 1);
    }
    pen_stroke(pen, ink_soft(0xa8c0e040, 3), 2, 10, CURVE(8, -34, 6, -54, 32, -64));
}

static void paint_land(const play_pen *pen, throng_box view) {
    paint_sky(pen, view);
    const play_hills far = {3, 196, 74, 0x2f4a80ff, 0x46729aff},
                     near = {8, 214, 46, 0x1b365cff, 0x2a5872ff};
    paint_hills(pen, view, &far);
    for (int i = (int)(view.x0 / 9); i < view.x1 / 9; i++) {
        play_pen at = pen_at(pen, 9 * i + chance(i, 4, -4, 4), hill_top(&near, 9 * i) + 4,
                             chance(i, 5, 0.18, 0.42));
        if (sin(i / 7.0) + sin(i / 17.0 + 2) > 0.1)
            paint_pine(&at, i, (play_shades){0x1b365cff, 0x24446cff});
    }
    paint_hills(pen, view, &near);
    play_pen cottage = pen_at(pen, -236, hill_top(&near, -236) + 2, 0.9);
    paint_cottage(&cottage);
    paint_band(pen, view, 0x25566aff, HORIZON, 0x143c40ff, 380);
    paint_band(pen, view, 0x143c40ff, 380, 0x071c22ff, 800);
    paint_sward(pen, view, (play_shades){0x1a4654ff, 0x3a7c80ff},
                (play_shades){0x061a20ff, 0x1c5648ff});
    for (int i = (int)(view.x0 / 150) - 1; i < view.x1 / 150 + 1; i++)
        pen_shade(pen, 0x86b4cc48, 150 * i, HORIZON + chance(i, 6, -8, 8), 210, 24);
    for (int i = 0; i < 5; i++) {
        play_pen at =
            pen_at(pen, 452 + 47 * i, 258 + 22 * (i % 2) + 9 * i, 1.15 + 0.27 * i - 0.3 * (i % 2));
        pen_shade(&at, 0x02101880, -4, 5, 36, 7);
        paint_pine(&at, i, (play_shades){0x091e30ff, 0x1f4c60ff});
    }
    play_pen oak = pen_at(pen, -520, 372, 0.92);
    paint_tree(&oak, 2, (play_shades){0x07131eff, 0x27455aff},
               (play_shades){0x06161fff, 0x2c6670ff});
    int count = (int)((view.x1 - view.x0) / 7);
    for (int i = 0; i < count; i++) {
        play_pen at;
        if (!verge_place(pen, view, i, count, &at)) continue;
        if (i % 7 == 0) paint_mushroom(&at);
        else if (i % 7 < 4) paint_spire(&at, i, 0x1c5048ff, (play_shades){0x2e2f78ff, 0x9a8ce0ff});
        else if (i % 21 == 5) paint_stone(&at, i, (play_shades){0x10242eff, 0x4c7084ff});
        paint_tuft(&at, i, i % 7 ? 40 : 11, (play_shades){0x0a262aff, 0x37806cff});
    }
}

static void paint_board(const play_pen *pen) {
    paint_lawn(pen, 0x0b2a2ef0, (play_shades){0x123c3eff, 0x2f7464ff},
               (play_shades){0x0d2e36ff, 0x225854ff});
    pen_glow(pen, 0x80a8e030, 130, 300, 460, 220);
}

static void paint_front(const play_pen *pen, throng_box view) {
    paint_near_grass(pen, view, (play_shades){0x020a10ff, 0x0a2428ff});
    pen_vignette(pen, 0x02051490);
}

static void paint_air(const play_pen *pen, throng_box view, double time) {
    for (int i = 0; i < 12; i++) {
        play_pen star =
            pen_at(pen, chance(i, 11, fmax(view.x0, -340), 200), chance(i, 12, view.y0, 110), 1);
        star.opacity = 0.5 + 0.5 * sin(time * chance(i, 13, 0.7, 1.8) + i);
        pen_star(&star, ink_flat(0xeaf2ffff), 4, 5.5, 0.9);
    }
    double fall = fmod(time + 9, 13) / 0.9; // A shooting star, now and then.
    if (fall < 1) {
        play_pen at = pen_turned(pen, -250 + 330 * fall, 20 + 80 * fall, 0.24);
        at.opacity = sin(fall * TURN / 2);
        pen_stroke(&at, ink_fade(0xc8dcff00, -90, 0, 0xffffffff, 0, 0), 0.4, 2,
                   CURVE(-90, 0, -45, 0, 0, 0));
    }
    // Fireflies too far off to catch.
    for (int i = 0; i < 36; i++) {
        double x = chance(i, 14, view.x0, view.x1) + 16 * sin(0.3 * time + i);
        double y = (fabs(x) > 470 ? chance(i, 15, 200, 620) : chance(i, 15, 186, 218)) +
                   6 * sin(0.5 * time + 2 * i);
        double glow = clamped(sin(time * chance(i, 16, 0.5, 1.1) + 3 * i), 0, 1), size = y / 36;
        pen_glow(pen, colour_faded(0xe0ff80ff, glow), x, y, size, size);
    }
}

static void paint_daisy(const play_pen *pen, const play_sprite *s) {
    static const play_flower daisy = {.petals = 15,
                                      .heart = 8.5,
                                      .petal = {0x7f93c0ff, 0xffffffff},
                                      .seeds = {0xe89a18ff, 0xffe866ff},
                                      .leaf = {0x123e30ff, 0x4fa064ff},
                                      .rim = 0xb8741cff,
                                      .shadow = 0x020c14a0};
    pen_glow(pen, 0xb0c8ff40, 0, -22 - s->height, 62, 52);
    paint_flower(pen, &daisy, s);
}

static void paint_lamp(const play_pen *pen, double x, double y, double pulse) {
    pen_glow(pen, colour_faded(0xd0f038ff, 0.4 + 0.4 * pulse), x, y, 36 + 14 * pulse,
             36 + 14 * pulse);
    pen_glow(pen, 0xfff890ff, x, y, 14 + 4 * pulse, 14 + 4 * pulse);
}

static void paint_firefly(const play_pen *pen, const play_sprite *s) {
    double pulse = 0.5 + 0.5 * sin(s->time * chance(s->which, 21, 2, 3.2) + s->which);
    if (s->height > 0) pen_glow(pen, colour_faded(0xb0e04048, 0.5 + 0.5 * pulse), 0, 0, 44, 22);
    play_pen body = pen_turned(pen, 0, -s->height, s->heading);
    throng_point tail = {-4 * cos(s->heading), -s->height - 4 * sin(s->heading)};
    paint_lamp(pen, tail.x, tail.y, pulse);
    for (int side = -1; side <= 1; side += 2) {
        play_pen wing = pen_turned(&body, 3, 0, side * (2.1 + 0.3 * sin(47 * s->time + s->which)));
        pen_petal(&wing, ink_fade(0xffffffb0, 0, 0, 0xd8f0ff60, 12, 0), 12, 6, false);
        pen_stroke(&body, ink_flat(0xc8c890c0), 0.8, 0.4, CURVE(8, 0, 12, side, 13, 4 * side));
    }
    pen_oval(&body, ink_halo(0xffffffff, -4, 0, 0xf4ff70ff, 5), -4, 0, 5, 3.5);
    pen_oval(&body, ink_flat(0x4a3420ff), 2.4, 0, 3.4, 2.8);
    pen_oval(&body, ink_flat(0xe0683aff), 6.4, 0, 2.2, 2.3);
}

static void paint_glass(const play_pen *pen, play_ink ink) {
    pen_blob(pen, ink,
             POINTS(-18, -68, -18, -68, -18, -58, -28, -54, -28, -36, -28, -6, -28, 9, 0, 13, 28, 9,
                    28, -6, 28, -36, 28, -54, 18, -58, 18, -68, 18, -68, 0, -74));
}

static void paint_jar(const play_pen *pen, const play_catch *c) {
    double light = sqrt(c->share) * (0.94 + 0.06 * sin(2.6 * c->time));
    pen_shade(pen, 0x020c14a0, -4, 8, 44, 17);
    pen_glow(pen, colour_faded(0xffd860e0, 0.2 + 0.8 * light), 0, 6, 60 + 80 * light,
             28 + 40 * light);
    paint_glass(pen, ink_halo(0xa8d8f018, 0, -28, colour_faded(0xc0e8ff78, 1 - 0.6 * light), 44));
    // The light rises from the bottom as the jar fills.
    paint_glass(pen,
                ink_down(0xffb02000, -20 - 60 * light, colour_faded(0xffb830c8, 1.2 * light), 10));
    pen_glow(pen, colour_faded(0xffffb0ff, 1.2 * light), 0, -8 - 14 * light, 38, 30 + 26 * light);
    pen_ring(pen, ink_flat(0xd8f4ff50), 0, 2, 24, 7, 1.4);
    for (int i = 0; i < c->count; i++) {
        double x = 20 * sin(c->time * chance(i, 22, 0.6, 1.4) + 2 * i);
        double y = -23 + 24 * sin(c->time * chance(i, 23, 0.5, 1.2) + 5 * i);
        pen_glow(pen, 0xfff8a0e0, x, y, 11, 11);
        pen_oval(pen, ink_flat(0xfffff0ff), x, y, 1.7, 1.7);
    }
    play_ink edge = ink_flat(0xdcf4ffa8);
    for (int side = -1; side <= 1; side += 2) {
        pen_stroke(pen, edge, 1.3, 1.3, CURVE(23 * side, -56, 28 * side, -54, 28 * side, -45));
        pen_stroke(pen, edge, 1.3, 1.6, CURVE(28 * side, -45, 28 * side, -20, 28 * side, 1.5));
        pen_stroke(pen, edge, 1.6, 2.4, CURVE(28 * side, 1.5, 27 * side, 11, 0, 11.5));
        pen_stroke(pen, edge, 1.3, 1.3, CURVE(23 * side, -56, 18 * side, -58, 18 * side, -67));
    }
    pen_stroke(pen, ink_down(0xffffffd0, -48, 0xffffff18, 0), 4.6, 2.4,
               CURVE(19.5, -47, 22.5, -28, 20.5, 0));
    pen_stroke(pen, ink_flat(0xffffff50), 2, 1, CURVE(-21, -46, -23, -36, -22.5, -22));
    pen_oval(pen, ink_flat(0x0c283440), 0, -68, 18, 5);
    pen_ring(pen, ink_fade(0xa8d0e8e0, -20, 0, 0xffffffff, 16, 0), 0, -68, 19.5, 5.5, 2.8);
    // Twine round the neck, tied in a bow.
    play_ink twine = ink_flat(0xd8a868ff);
    pen_arc(pen, ink_flat(0xa87840ff), (throng_box){-19, -64, 19, -53}, 0, TURN / 2, 2);
    pen_arc(pen, twine, (throng_box){-18.5, -66, 18.5, -55}, 0, TURN / 2, 2);
    for (int side = -1; side <= 1; side += 2) {
        play_pen bow = pen_turned(pen, -8, -55, 0.35 * side);
        pen_ring(&bow, twine, 6 * side, 0, 5.5, 2.6, 1.4);
        pen_stroke(pen, twine, 1.5, 1.1, CURVE(-8, -55, -8 + side, -48, -8 + 5 * side, -42 + side));
    }
    pen_glow(pen, colour_faded(0xffb83090, light), 0, -26, 130, 130);
}

const play_theme meadow_theme = {
    .title = "Firefly Meadow",
    .creatures = "fireflies",
    .daisy = "daisy",
    .daisies = "daisies",
    .jar = "jar",
    .accent = 0xffd766ff,
    .on_accent = 0x3a2808ff,
    .panel = 0x0e1a38ff,
    .edge = 0x8fa8e0ff,
    .text = 0xe8eeffff,
    .heading = 0xffeeb0ff,
    .outline = 0x101830ff,
    .spark = 0xf0ff90ff,
    .flight = 26,
    .mouth = 72,
    .paint_land = paint_land,
    .paint_board = paint_board,
    .paint_front = paint_front,
    .paint_air = paint_air,
    .paint_daisy = paint_daisy,
    .paint_jar = paint_jar,
    .paint_creature = paint_firefly,
};
