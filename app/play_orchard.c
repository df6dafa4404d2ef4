// An orchard on a summer morning, with bees, sunflowers and a straw hive.
#include <math.h>

#include "play_nature.h"

static const play_shades apple_leaves = {0x1c5428ff, 0xa8dc58ff};

static void paint_apple(const play_pen *pen, double x, double y, double r) {
    pen_oval(pen, ink_halo(0xff7848ff, x + 0.3 * r, y - 0.4 * r, 0xb81820ff, 1.4 * r), x, y, r,
             0.94 * r);
    pen_oval(pen, ink_flat(0xffffffa0), x + 0.35 * r, y - 0.4 * r, 0.22 * r, 0.16 * r);
    pen_stroke(pen, ink_flat(0x503018ff), 0.2 * r, 0.14 * r,
               CURVE(x, y - 0.7 * r, x, y - 1.1 * r, x + 0.2 * r, y - 1.3 * r));
}

static void paint_apple_tree(const play_pen *pen, int seed, double haze) {
    const view_colour air = 0xb0d8b8ff;
    paint_tree(pen, seed,
               (play_shades){colour_mix(0x483020ff, air, haze), colour_mix(0xb08858ff, air, haze)},
               (play_shades){colour_mix(apple_leaves.dark, air, haze),
                             colour_mix(apple_leaves.light, air, haze)});
    for (int i = 0; i < 22; i++) {
        double far = sqrt((i + 0.5) / 22), angle = 2.4 * i + chance(seed, i, 0, 0.6);
        paint_apple(pen, 150 * far * cos(angle), -280 + 100 * far * sin(angle), 9.5);
    }
}

static void paint_fence(const play_pen *pen, throng_box view) {
    for (int rail = 0; rail < 2; rail++)
        pen_box(pen, ink_flat(0xd8d8c4ff),
                (throng_box){view.x0, 203 + 10 * rail, view.x1, 206 + 10 * rail}, 0);
    for (int i = (int)(view.x0 / 13) - 1; i <= view.x1 / 13; i++) {
        double x = 13 * i, top = 194 + chance(i, 1, 0, 2);
        pen_polygon(pen, ink_down(0xfffff4ff, 200, 0xd8e0c0ff, 226),
                    POINTS(x, 224, x, top + 4, x + 3, top, x + 6, top + 4, x + 6, 224));
    }
}

static void paint_poppy(const play_pen *pen, int seed) {
    double lean = chance(seed, 2, -7, 7), tall = chance(seed, 3, 26, 42);
    view_colour petal = seed % 3 ? 0xf04030ff : 0xfffff8ff;
    pen_stroke(pen, ink_flat(0x3c8030ff), 1.8, 1.2, CURVE(0, 0, 0, -tall / 2, lean, -tall));
    for (int i = 0; i < 5; i++)
        pen_oval(pen, ink_flat(colour_mix(petal, 0x802040ff, 0.12 - 0.12 * sin(TURN * i / 5))),
                 lean + 4.4 * cos(TURN * i / 5), -tall + 3.2 * sin(TURN * i / 5), 4.4, 3.6);
    pen_oval(pen, ink_flat(seed % 3 ? 0x301820ff : 0xffc020ff), lean, -tall, 2.3, 1.9);
}

static void paint_land(const play_pen *pen, throng_box view) {
    paint_band(pen, view, 0x4c9ce8ff, 0, 0xd8f0f4ff, HORIZON + 8);
    pen_glow(pen, 0xffe070e0, 262, 104, 300, 260);
    pen_oval(pen, ink_soft(0xfff4a880, 9), 262, 104, 46, 46);
    pen_oval(pen, ink_soft(0xfffffaff, 3), 262, 104, 33, 33);
    for (int i = -4; i < 5; i++) {
        play_pen at =
            pen_at(pen, 290 * i + 70, i % 2 ? 112 : 138 + view.y0 / 2, chance(i, 4, 0.6, 1));
        paint_cloud(&at, i + 30, (play_shades){0xc8dcf0ff, 0xffffffff});
    }
    const play_hills far = {2, 172, 52, 0x88b8c0ff, 0xb8dcc0ff},
                     near = {6, 192, 38, 0x90c868ff, 0xb8d870ff};
    paint_hills(pen, view, &far);
    paint_hills(pen, view, &near);
    for (int i = (int)(view.x0 / 58) - 1; i <= view.x1 / 58; i++) {
        double x = 58 * i + chance(i, 5, -12, 12);
        play_pen at = pen_at(pen, x, hill_top(&near, x) + 9, chance(i, 6, 0.085, 0.125));
        if (i % 4) paint_apple_tree(&at, i, 0.3);
    }
    paint_band(pen, view, 0xa8d060ff, HORIZON, 0x6cb040ff, 380);
    paint_band(pen, view, 0x6cb040ff, 380, 0x388030ff, 800);
    paint_fence(pen, view);
    paint_sward(pen, view, (play_shades){0x80b848ff, 0xc8e478ff},
                (play_shades){0x2c7028ff, 0x80c048ff});
    play_pen left = pen_at(pen, -525, 372, 0.92), right = pen_at(pen, 530, 330, 0.68);
    paint_apple_tree(&right, 7, 0.06);
    paint_apple_tree(&left, 4, 0);
    for (int i = 0; i < 6; i++)
        paint_apple(pen, chance(i, 7, -590, -440), chance(i, 8, 388, 420), 7.5);
    int count = (int)((view.x1 - view.x0) / 5);
    for (int i = count / 16; i < count; i++) {
        play_pen at;
        if (!verge_place(pen, view, i, count, &at)) continue;
        if (i % 4 == 0) paint_spire(&at, i, 0x3c8030ff, (play_shades){0x5848b8ff, 0xd0b8ffff});
        else if (i % 4 < 3) paint_poppy(&at, i);
        paint_tuft(&at, i, 30, (play_shades){0x347828ff, 0xa8d858ff});
    }
}

static void paint_board(const play_pen *pen) {
    paint_lawn(pen, 0x4c8c30f0, (play_shades){0x68ac40ff, 0xb4dc68ff},
               (play_shades){0x549838ff, 0x94c854ff});
}

static void paint_front(const play_pen *pen, throng_box view) {
    for (int i = 0; i < 4; i++) { // Sunbeams.
        play_pen beam = pen_turned(pen, 262, 104, 1.75 + 0.27 * i);
        play_ink ink = ink_fade(0xfff8c830, 60, 0, 0xfff8c800, 520, 0);
        ink.soft = 10;
        pen_polygon(&beam, ink, POINTS(30, 0, 520, -24 - 14 * (i % 2), 520, 30));
    }
    paint_near_grass(pen, view, (play_shades){0x184c1cff, 0x3c8830ff});
    pen_vignette(pen, 0x18401048);
}

static void paint_air(const play_pen *pen, throng_box view, double time) {
    for (int i = 0; i < 24; i++) { // Pollen in the sun.
        double x = chance(i, 11, view.x0, view.x1) + 30 * sin(0.21 * time + i);
        double y = chance(i, 12, 120, 700) + 20 * sin(0.33 * time + 2 * i);
        pen_glow(pen, colour_faded(0xfffff0ff, sin(0.6 * time + i)), x, y, 6, 6);
    }
    for (int i = 0; i < 2; i++) { // Butterflies.
        double x = (i ? 505 : -490) + 44 * sin(0.37 * time + i),
               y = 470 - 40 * i + 50 * sin(0.53 * time) + 5 * sin(5 * time);
        play_pen at = pen_turned(pen, x, y, 0.5 * cos(0.37 * time + i));
        for (int side = -1; side <= 1; side += 2) {
            play_pen wing = pen_stretched(&at, 0, 0, side * (0.65 + 0.35 * sin(11 * time + i)), 1);
            pen_blob(&wing, ink_halo(0xffffffff, 0, 0, i ? 0x58a8ffff : 0xff9030ff, 11),
                     POINTS(0, 0, 0, 0, 6, -14, 18, -12, 12, 0, 7, 1, 13, 6, 5, 13));
        }
        pen_oval(&at, ink_flat(0x382818ff), 0, 0, 1.2, 6);
    }
}

static void paint_sunflower(const play_pen *pen, const play_sprite *s) {
    static const play_flower sunflower = {.petals = 12,
                                          .pointed = true,
                                          .heart = 12.5,
                                          .petal = {0xe06c08ff, 0xffe030ff},
                                          .seeds = {0x3c1c0cff, 0x986028ff},
                                          .leaf = {0x185020ff, 0x3c9034ff},
                                          .rim = 0x40200cff,
                                          .shadow = 0x143c1090};
    play_pen larger = pen_at(pen, 0, 0, 1.06);
    paint_flower(&larger, &sunflower, s);
}

// From the side, so it turns round and never flies upside down.
static void paint_bee(const play_pen *pen, const play_sprite *s) {
    if (s->height > 0) pen_shade(pen, 0x143c1060, -2, 0, 13, 6);
    double facing = cos(s->heading) < 0 ? -1 : 1, beat = sin(53 * s->time + s->which);
    play_pen side = pen_stretched(pen, 0, -s->height,
                                  facing * clamped(0.6 + 2 * fabs(cos(s->heading)), 0, 1), 1);
    play_pen bee = pen_turned(&side, 0, 0, 0.35 * sin(s->heading));
    for (int i = 0; i < 2; i++) {
        play_pen wing = pen_turned(&bee, 1, -4, -1.55 - 0.7 * i + 0.25 * beat);
        pen_petal(&wing, ink_flat(0x6888a890), 15, 10.4, false);
        pen_petal(&wing, ink_fade(0xffffffe8, 0, 0, 0xe0f4ffd8, 14, 0), 14, 8.6, false);
    }
    pen_polygon(&bee, ink_flat(0x302010ff), POINTS(-9, -1.6, -13.5, 0.6, -9, 2));
    pen_oval(&bee, ink_flat(0x50300cff), 0, 0, 10.8, 8);
    pen_oval(&bee, ink_down(0xffe858ff, -5, 0xf8a010ff, 7), 0, 0, 10, 7.2);
    pen_stroke(&bee, ink_flat(0x38220cff), 2.8, 2.8, CURVE(0.5, -7.3, -2, 0, 0.5, 7.3));
    pen_stroke(&bee, ink_flat(0x38220cff), 2.6, 2.6, CURVE(-5, -6.2, -7.4, 0, -5, 6.2));
    pen_stroke(&bee, ink_flat(0x38220cff), 1, 0.8, CURVE(6, -5, 7, -11, 11, -11));
    pen_oval(&bee, ink_flat(0x281808ff), 6.2, -1.4, 1.5, 1.8);
    pen_oval(&bee, ink_flat(0xff7050a0), 5, 2.4, 1.9, 1.3);
}

static void paint_hive(const play_pen *pen, const play_catch *c) {
    pen_shade(pen, 0x143c10a0, -8, 10, 52, 19);
    pen_glow(pen, colour_faded(0xffd848ff, c->share), 0, -20, 120, 105);
    pen_box(pen, ink_fade(0x583418ff, -34, 0, 0x986434ff, 34, 0), (throng_box){-35, -2, 35, 16},
            11);
    pen_oval(pen, ink_flat(0xd8b078ff), 0, 2, 35, 10);
    pen_ring(pen, ink_flat(0xa87028ff), 0, -65, 5, 5.5, 2.4);
    static const double coils[] = {30, 31, 30, 27.5, 23.5, 17.5, 9.5};
    for (int i = 0; i < 7; i++) {
        double half = coils[i], y = -4 - 8.8 * i, down = 4 + 0.2 * half;
        pen_oval(pen, ink_flat(0x80501cff), 0, y + 1.3, half, down);
        pen_oval(pen, ink_halo(0xffe498ff, 0.4 * half, y - 2, 0xc08430ff, 1.35 * half), 0, y, half,
                 down);
        for (int j = 0; j < 7; j++) {
            double u = -0.86 + 0.26 * j + 0.13 * (i % 2), v = y + down * sqrt(1 - u * u);
            pen_stroke(pen, ink_flat(0x8c581c90), 1, 0.7,
                       CURVE(half * u, v, half * u + 1.2, v - 3, half * u + 0.6, v - 6.5));
        }
    }
    // The fuller it is, the further the honey runs.
    for (int i = 0; c->share > 0.01 && i < 5; i++) {
        double x = 7.5 * (i - 2), top = -55 + 0.02 * x * x,
               end = top + c->share * chance(i, 21, 12, 34);
        play_ink honey = ink_down(0xffb818ff, top, 0xe87c08ff, end + 4);
        pen_oval(pen, honey, 0.8 * x, top, 7 * sqrt(c->share), 5 * sqrt(c->share));
        pen_stroke(pen, honey, 7 * sqrt(c->share), 3.4,
                   CURVE(0.9 * x, top, 1.2 * x, (top + end) / 2, 1.2 * x, end));
        pen_oval(pen, honey, 1.2 * x, end, 2.6, 3.2);
        pen_oval(pen, ink_flat(0xfff8d8d0), 1.2 * x + 0.8, end - 0.6, 0.7, 1.2);
    }
    pen_blob(pen, ink_halo(colour_mix(0x201004ff, 0xffe070ff, c->share), 0, 3, 0x48240cff, 19),
             POINTS(-9, 6, -9, 6, -9, -13, 9, -13, 9, 6, 9, 6, 0, 7.5));
    for (int i = 0; i < c->count; i += 2) {
        double angle = c->time * chance(i, 22, 1, 1.8) + 2.4 * i;
        play_pen at = pen_at(pen, 42 * cos(angle), chance(i, 23, -56, -12) + 10 * sin(angle), 0.45);
        if (sin(angle) > 0 || fabs(cos(angle)) > 0.7)
            paint_bee(&at,
                      &(play_sprite){.which = i, .time = c->time, .heading = angle + TURN / 4});
    }
}

const play_theme orchard_theme = {
    .title = "Bee Orchard",
    .creatures = "bees",
    .daisy = "sunflower",
    .daisies = "sunflowers",
    .jar = "hive",
    .accent = 0xffb828ff,
    .on_accent = 0x482808ff,
    .panel = 0xfff8e4ff,
    .edge = 0xa87838ff,
    .text = 0x50341cff,
    .heading = 0x8c4410ff,
    .outline = 0x68340cff,
    .spark = 0xfffff0ff,
    .flight = 28,
    .mouth = 4,
    .paint_land = paint_land,
    .paint_board = paint_board,
    .paint_front = paint_front,
    .paint_air = paint_air,
    .paint_daisy = paint_sunflower,
    .paint_jar = paint_hive,
    .paint_creature = paint_bee,
};
