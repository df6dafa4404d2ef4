#include "play_nature.h"

#include <math.h>

#define VERGE_TOP 405 // In front of the trees.

static view_colour shade_of(play_shades shades, double light) {
    return colour_mix(shades.dark, shades.light, light);
}

void paint_band(const play_pen *pen, throng_box view, view_colour top, double y0,
                view_colour bottom, double y1) {
    double from = y0 <= 0 ? view.y0 : y0 - 2, to = y1 >= 800 ? view.y1 : y1;
    pen_polygon(pen, ink_down(top, y0 <= 0 ? from / 2 : y0, bottom, y1),
                POINTS(view.x0, from, view.x1, from, view.x1, to, view.x0, to));
}

void paint_cloud(const play_pen *pen, int seed, play_shades shades) {
    for (int i = 0; i < 16; i++) {
        int id = 20 * seed + i;
        double x = chance(id, 1, -80, 80), tall = 1 - fabs(x) / 105;
        double radius = chance(id, 2, 16, 30) * tall + 4, y = -radius * chance(id, 3, 0.5, 1.1);
        play_ink ink = ink_down(shades.light, -30, shades.dark, 6);
        ink.soft = 2.5F;
        pen_oval(pen, ink, x, y, 1.5 * radius, radius * 0.8);
    }
}

double hill_top(const play_hills *h, double x) {
    double phase = chance(h->seed, 1, 0, TURN);
    return h->y - h->height * (0.5 + 0.3 * sin(x / 190 + phase) + 0.15 * sin(x / 83 + 3 * phase) +
                               0.04 * sin(x / 31 + 5 * phase));
}

void paint_hills(const play_pen *pen, throng_box view, const play_hills *h) {
    enum { STEPS = 160 };
    double xy[2 * (STEPS + 3)] = {view.x1, HORIZON + 8, view.x0, HORIZON + 8};
    for (size_t i = 0; i <= STEPS; i++) {
        xy[2 * i + 4] = view.x0 + (view.x1 - view.x0) * (double)i / STEPS;
        xy[2 * i + 5] = hill_top(h, xy[2 * i + 4]);
    }
    pen_polygon(pen, ink_down(h->top, h->y - h->height, h->foot, HORIZON), xy, STEPS + 3);
}

void paint_pine(const play_pen *pen, int seed, play_shades shades) {
    pen_polygon(pen, ink_flat(shades.dark), POINTS(-2, -20, 2, -20, 2.6, 6, -2.6, 6));
    for (int tier = 8; tier >= 0; tier--) {
        double top = -100 + 9 * tier, w = (5 + 2.9 * tier) * chance(seed, tier, 0.85, 1.15),
               y = top + 21;
        pen_polygon(pen, ink_fade(shades.dark, -0.2 * w, top + 12, shades.light, w, top + 4),
                    POINTS(0, top - tier, 0.45 * w, y - 9, w, y, 0.6 * w, y - 1, 0.5 * w, y + 3,
                           0.2 * w, y, 0, y + 4, -0.25 * w, y, -0.55 * w, y + 3, -0.6 * w, y - 1,
                           -w, y + 1, -0.45 * w, y - 9));
    }
}

void paint_foliage(const play_pen *pen, int seed, int clumps, play_shades leaves) {
    int each = pen_scale(pen) > 0.4 ? 70 : 0;
    pen_oval(pen, ink_flat(shade_of(leaves, 0.15)), 0, 0, 84, 58);
    for (int i = 0; i < clumps; i++) {
        int id = 100 * seed + i;
        // From the rim inwards, so that the middle bulges towards the eye.
        double out = sqrt(1 - (i + 0.5) / clumps), angle = 2.4 * i + chance(id, 1, 0, 0.7);
        double x = 82 * out * cos(angle), y = 56 * out * sin(angle), size = chance(id, 2, 19, 27);
        double light = 0.36 + 0.0022 * x - 0.0045 * y;
        pen_oval(pen,
                 ink_down(shade_of(leaves, light + 0.1), y - size, shade_of(leaves, light - 0.3),
                          y + size),
                 x, y, size, 0.8 * size);
        for (int j = 0; j < each; j++) {
            int leaf = 100 * id + j;
            double round = chance(leaf, 3, 0, TURN), far = sqrt(chance(leaf, 4, 0, 1));
            double u = far * cos(round), v = far * sin(round);
            play_pen at =
                pen_turned(pen, x + size * u, y + 0.8 * size * v, round + chance(leaf, 5, -1, 1));
            pen_petal(&at,
                      ink_flat(shade_of(leaves, light + 0.12 * u - 0.26 * v +
                                                    chance(leaf, 6, -0.08, 0.14))),
                      chance(leaf, 7, 5, 8), 4.2, true);
        }
    }
}

void paint_tree(const play_pen *pen, int seed, play_shades bark, play_shades leaves) {
    play_ink wood = ink_fade(bark.dark, -8, 0, bark.light, 34, 0);
    pen_shade(pen, 0x02100870, -14, 6, 190, 38);
    pen_blob(pen, wood,
             POINTS(-52, 8, -52, 8, -18, -12, -14, -90, -26, -170, -6, -240, 14, -180, 20, -90, 18,
                    -14, 50, 6, 50, 6, 14, 4, 2, 14, -12, 4));
    pen_stroke(pen, ink_flat(shade_of(bark, 0.4)), 20, 6, CURVE(6, -120, 40, -190, 112, -222));
    pen_stroke(pen, ink_flat(bark.dark), 18, 6, CURVE(-8, -140, -40, -190, -104, -216));
    for (int i = 0; i < 12; i++) {
        double x = chance(seed, i, -11, 14), y = chance(seed, 20 + i, -120, -4);
        pen_stroke(pen, ink_flat(colour_faded(bark.dark, 0.6)), 2.2, 0.3,
                   CURVE(x, y, x + 3, y - 18, x, y - 40));
    }
    play_pen crown = pen_at(pen, 0, -290, 1.75);
    paint_foliage(&crown, seed, 38, leaves);
}

static void paint_blade(const play_pen *pen, play_ink ink, double x, double height, double lean) {
    pen_stroke(pen, ink, 1.1 + height / 24, 0.1,
               CURVE(x, 0, x + 0.15 * lean * height, -0.65 * height, x + lean * height, -height));
}

void paint_tuft(const play_pen *pen, int seed, double height, play_shades shades) {
    for (int i = 0; i < 6; i++) {
        double tall = height * chance(seed, 10 + i, 0.5, 1);
        paint_blade(
            pen, ink_down(shade_of(shades, chance(seed, 20 + i, 0.45, 1)), -tall, shades.dark, 0),
            (i - 2.5) * 1.6, tall, 0.17 * (i - 2.5) + chance(seed, 30 + i, -0.2, 0.3));
    }
}

void paint_spire(const play_pen *pen, int seed, view_colour stem, play_shades bloom) {
    play_pen up = pen_turned(pen, 0, 0, chance(seed, 41, -0.16, 0.16));
    double tall = chance(seed, 42, 58, 86);
    pen_stroke(&up, ink_flat(stem), 2.4, 1, CURVE(0, 0, -4, -tall / 2, 0, -tall));
    for (int i = 0; i < 34; i++) {
        double share = i / 33.0, side = sin(2.4 * i), half = 6.5 * (1.05 - share);
        pen_oval(&up, ink_flat(shade_of(bloom, 0.15 + 0.55 * share + 0.3 * side)),
                 half * side - 1.5 * (1 - share), -tall * (0.45 + 0.57 * share), 3.4 - 1.9 * share,
                 2.6 - share);
    }
}

void paint_stone(const play_pen *pen, int seed, play_shades shades) {
    double xy[28], light = chance(seed, 70, 0.55, 1), tall = chance(seed, 71, 4, 10);
    for (size_t i = 0; i < 14; i++) { // In pairs, which make blunt corners.
        int corner = (int)i / 2;
        double angle =
            TURN * (corner + chance(seed, 50 + corner, -0.3, 0.3) + 0.4 * (int)(i % 2)) / 7;
        double far = chance(seed, 60 + corner, 0.8, 1.15);
        xy[2 * i] = 23 * far * cos(angle);
        xy[2 * i + 1] = 12 * far * sin(angle);
    }
    pen_shade(pen, 0x04101890, -2, 6, 33, 15);
    for (int layer = 0; layer < 3; layer++) {
        play_pen at = pen_at(pen, 0.4 * layer, -tall * layer / 2, 1 - 0.035 * layer * layer);
        double lit = light * (layer < 2 ? 0.2 + 0.15 * layer : 0.8);
        pen_blob(
            &at,
            ink_fade(shade_of(shades, lit - 0.18), -20, 6, shade_of(shades, lit + 0.2), 18, -6), xy,
            14);
    }
}

// Of a thing that stands at `y` on the stage.
static double size_at(double y) { return clamped(0.35 + (y - HORIZON) / 480, 0.3, 1.9); }

void paint_sward(const play_pen *pen, throng_box view, play_shades far, play_shades near) {
    int id = 0;
    for (int i = 0; i < 40; i++) {
        double y = chance(i, 81, HORIZON + 30, view.y1), size = size_at(y);
        pen_shade(pen, colour_faded(i % 2 ? near.dark : far.light, 0.3),
                  chance(i, 82, view.x0, view.x1), y, 170 * size, 36 * size);
    }
    // Blades under a pixel wide only cost time.
    double gap = fmax(1, 0.7 / pen_scale(pen)), y = HORIZON + 6;
    while (y < view.y1 + 20) {
        double size = size_at(y), depth = (y - HORIZON) / 560;
        play_shades here = {colour_mix(far.dark, near.dark, depth),
                            colour_mix(far.light, near.light, depth)};
        for (int n = (int)((view.x1 - view.x0) / (34 * size * gap)); n >= 0; n--, id++) {
            play_pen at =
                pen_at(pen, chance(id, 83, view.x0, view.x1), y + chance(id, 84, 0, 6), size);
            paint_tuft(&at, id, chance(id, 85, 12, 26), here);
        }
        y += 8 * size * gap;
    }
}

void paint_near_grass(const play_pen *pen, throng_box view, play_shades shades) {
    for (int i = 0; i < 44; i++) {
        double side = i % 2 ? 1 : -1, in = chance(i, 91, 0, 1),
               room = clamped(view.x1 - 400, 60, 260);
        double x = side * (view.x1 + 10 - room * in),
               tall = chance(i, 92, 0.5, 1) * (0.9 - 0.6 * in) * room;
        double lean = tall * (chance(i, 93, -0.3, 0.3) - 0.15 * side), y = view.y1 + 12;
        pen_stroke(pen, ink_soft(shade_of(shades, chance(i, 94, 0, 1)), i < 22 ? 1.5 : 4), 13, 0.5,
                   CURVE(x, y, x + 0.1 * lean, y - 0.7 * tall, x + lean, y - tall));
    }
}

bool verge_place(const play_pen *pen, throng_box view, int item, int count, play_pen *out) {
    double y = VERGE_TOP + (view.y1 - VERGE_TOP) * item / count;
    throng_point at = {chance(item, count, view.x0, view.x1), y}, tile = stage_to_board(at);
    *out = pen_at(pen, at.x, at.y, size_at(y));
    return (fabs(tile.x) > 5.2 || y > 900) && y < view.y1 - 90; // Clear of the near grass.
}

void paint_patch(const play_pen *pen, play_ink ink, double x, double y, double half,
                 double corner) {
    double xy[48], *out = xy;
    for (int side = 0; side < 4; side++)
        for (int i = 0; i < 6; i++) {
            double angle = TURN / 4 * (side + i / 5.0), in = half - corner;
            throng_point at = stage_from_board(x + (side % 3 ? -in : in) + corner * cos(angle),
                                               y + (side > 1 ? -in : in) + corner * sin(angle));
            *out++ = at.x;
            *out++ = at.y;
        }
    pen_polygon(pen, ink, xy, 24);
}

static play_pen pen_on_board(const play_pen *pen, double x, double y) {
    throng_point at = stage_from_board(x, y);
    return pen_at(pen, at.x, at.y, stage_nearness(y));
}

static void paint_clover(const play_pen *pen, view_colour colour) {
    for (int i = 0; i < 3; i++)
        pen_oval(pen, ink_flat(colour), 2.8 * sin(TURN * i / 3), 1.9 * cos(TURN * i / 3), 2.4, 1.7);
}

static void paint_turf(const play_pen *pen, int tile, play_shades shades) {
    int x = tile % 9 - 4, y = tile / 9 - 4;
    double light = 0.62 - 0.012 * (x * x + y * y) + chance(tile, 101, -0.07, 0.07);
    double middle = stage_from_board(x, y).y;
    play_ink ink = ink_down(shade_of(shades, light + 0.1), middle - 25,
                            shade_of(shades, light - 0.1), middle + 25);
    ink.soft = 1.6F;
    paint_patch(pen, ink, x, y, 0.485, 0.14);
    for (int j = (int)clamped(150 * pen_scale(pen) - 30, 0, 120); j > 0; j--) {
        int id = 200 * tile + j;
        play_pen at =
            pen_on_board(pen, x + chance(id, 102, -0.48, 0.48), y + chance(id, 103, -0.46, 0.5));
        view_colour colour = shade_of(shades, light + chance(id, 104, -0.4, 0.45));
        if (j % 40 == 1) paint_clover(&at, shade_of(shades, light + 0.35));
        else
            paint_blade(&at, ink_flat(colour), 0, chance(id, 105, 4, 10),
                        chance(id, 106, -0.4, 0.5));
    }
}

void paint_lawn(const play_pen *pen, view_colour bed, play_shades even, play_shades odd) {
    paint_patch(pen, ink_soft(bed, 7), 0, 0, 4.56, 0.3);
    for (int i = 0; i < 81; i++) paint_turf(pen, i, i % 2 ? odd : even);
    // The mower missed the edges, and a few of the corners.
    for (int i = 0; i < 330; i++) {
        double along = chance(i, 107, -4.6, 4.6),
               out = (i % 2 ? 1 : -1) * chance(i, 108, 4.55, 4.75);
        play_pen at = i < 30      ? pen_on_board(pen, floor(0.85 * along) + 0.5,
                                                 floor(chance(i, 109, -4, 4)) + 0.55)
                      : i / 2 % 2 ? pen_on_board(pen, along, out + 0.06)
                                  : pen_on_board(pen, out, along);
        paint_tuft(&at, i, chance(i, 110, 9, i < 30 ? 13 : 22),
                   (play_shades){bed | 255, even.light});
    }
}

static void paint_head(const play_pen *pen, const play_flower *kind, int which) {
    for (int layer = 0; layer < 2; layer++)
        for (int i = 0; i < kind->petals; i++) {
            int id = (2 * which + layer) * 32 + i;
            double angle = TURN * (i + 0.5 * layer + chance(id, 111, -0.14, 0.14)) / kind->petals;
            double length = chance(id, 112, 28, 32) - 1.5 * layer, width = 112.0 / kind->petals;
            double light = (layer ? 1 : 0.55) - 0.12 * sin(angle) - chance(id, 113, 0, 0.12);
            play_pen at = pen_turned(pen, 0, 0, angle);
            pen_petal(&at,
                      ink_fade(shade_of(kind->petal, light - 0.6), kind->heart - 3, 0,
                               shade_of(kind->petal, light), 21, 0),
                      length, width, kind->pointed);
            if (layer && pen_scale(pen) > 1.2)
                pen_stroke(&at, ink_flat(colour_faded(kind->petal.dark, 0.35)), 0.7, 0.1,
                           CURVE(8, 0, 16, 0.6, length - 4, 0));
        }
    double r = kind->heart;
    pen_oval(pen, ink_flat(kind->rim), 0, 0.8, r + 0.8, r + 1);
    pen_oval(pen, ink_halo(kind->seeds.light, 0.25 * r, -0.5 * r, kind->seeds.dark, 1.5 * r), 0, -1,
             r, 1.06 * r);
    for (int i = 3; i < 40; i++) {
        double far = 0.9 * r * sqrt(i / 40.0), x = far * cos(2.39996 * i),
               y = far * sin(2.39996 * i);
        pen_oval(pen, ink_flat(colour_faded(i % 2 ? kind->rim : kind->seeds.light, 0.6)), x, y - 1,
                 r / 13, r / 13);
    }
}

void paint_flower(const play_pen *pen, const play_flower *kind, const play_sprite *s) {
    static const double leaves[] = {-2.95, -0.25, 2.6, 0.55, 1.5};
    double sway = sin(1.1 * s->time + 1.7 * s->which) + 0.4 * sin(2.3 * s->time + s->which);
    pen_shade(pen, kind->shadow, -3, 9, 38, 15);
    play_pen root = pen_at(pen, 0, 9 - s->height, 1), flat = pen_stretched(&root, 0, 0, 1, 0.6);
    for (int i = 0; i < 5; i++) {
        play_pen at = pen_turned(&flat, 0, 0, leaves[i] + chance(s->which, 120 + i, -0.2, 0.2));
        double length = i < 4 ? 27 : 17;
        pen_petal(&at, ink_fade(kind->leaf.dark, 0, 0, kind->leaf.light, length, 0), length, 13,
                  true);
        pen_stroke(&at, ink_flat(colour_faded(kind->leaf.dark, 0.7)), 1.2, 0.2,
                   CURVE(0, 0, 9, 1, length - 3, 0));
    }
    pen_stroke(&root, ink_flat(shade_of(kind->leaf, 0.8)), 3.6, 2.8,
               CURVE(0, 1, -3, -14, 2 * sway, -30));
    play_pen tilted =
        pen_turned(&root, 2 * sway, -32, 0.05 * sway + chance(s->which, 126, -0.2, 0.2));
    play_pen head = pen_stretched(&tilted, 0, 0, 1, 0.74);
    paint_head(&head, kind, s->which);
}
