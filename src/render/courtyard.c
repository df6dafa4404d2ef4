// The Great Mosque round its courtyard: a domed portico, two storeys of arcades behind that, and
// minarets in pairs.
#include "render/models.h"

#define IVORY 0xdfcfae
#define WHITE 0xf6f3ec
#define GREY 0x868d8c
#define SAND 0xc9a878
#define SHADE 0xc2a67e
#define GOLD 0xd9ac46
#define PORTICO_DEPTH 6.0F
#define PORTICO_HEIGHT 8.0F
#define HALL_DEPTH 26.0F
#define HALL_STOREY 8.0F
#define HALL_TOP (PORTICO_HEIGHT + 2 * HALL_STOREY)

// One side of the courtyard. Its pen stands in the middle of its foot.
typedef struct range {
    throng_pen pen;
    float half;
    float flare; // How much longer it is at each end for each metre back.
} range;

static float end_at(range r, int side, float depth) {
    return (side ? 1.0F : -1.0F) * (r.half + r.flare * depth);
}

static void add_band(range r, throng_pen pen, float near, float near_z, float far, float far_z) {
    throng_add_quad(pen, throng_xyz(end_at(r, 0, near), near, near_z),
                    throng_xyz(end_at(r, 1, near), near, near_z),
                    throng_xyz(end_at(r, 1, far), far, far_z),
                    throng_xyz(end_at(r, 0, far), far, far_z));
}

// On a pointed arch of half span 1, from its left foot at 0 to its right foot at 1.
static vec3s on_arch(float along, float radius) {
    const float offset = 0.35F, sweep = acosf(offset / (1 + offset));
    float angle = sweep * (1 - fabsf(2 * along - 1)), x = (radius + offset) * cosf(angle) - offset;
    return throng_xyz(copysignf(fmaxf(x, 0), along - 0.5F), 0, (radius + offset) * sinf(angle));
}

// A wall from the springing up to `top`, pierced by an arch of banded stones, and the column to its
// left. The pen stands in the middle of the opening.
static void add_bay(throng_pen pen, float width, float top, uint32_t band) {
    enum { STONES = 10 };
    const float half = width / 2 - 0.35F, spring = top - 1.3F * half - 1.1F, thick = 0.7F;
    const vec3s scale = {{half, 0, half}}, foot = {{0, 0, spring}}, inside = {{0, thick, 0}};
    throng_pen wall = throng_pen_with(pen, IVORY, THRONG_STONE);
    for (int i = 0; i < STONES; i++) {
        vec3s edge[2], rim[2];
        for (int k = 0; k < 2; k++) {
            edge[k] = glms_vec3_muladd(on_arch((float)(i + k) / STONES, 1), scale, foot);
            rim[k] =
                glms_vec3_muladd(on_arch((float)(i + k) / STONES, 1 + 0.35F / half), scale, foot);
        }
        throng_pen stone =
            throng_pen_with(pen, (i + (2 * i >= STONES)) % 2 ? WHITE : band, THRONG_PAINT);
        throng_add_quad(stone, edge[0], edge[1], rim[1], rim[0]);
        throng_add_quad(throng_pen_dimmed(stone, 0.7F), edge[0], edge[1],
                        glms_vec3_add(edge[1], inside), glms_vec3_add(edge[0], inside));
        throng_add_quad(wall, rim[0], rim[1], throng_xyz(rim[1].x, 0, top),
                        throng_xyz(rim[0].x, 0, top));
    }
    const float column[][2] = {
        {0.34F, 0}, {0.34F, 0.5F}, {0.24F, 0.6F}, {0.22F, spring - 0.6F}, {0.36F, spring}};
    throng_add_turned(throng_pen_with(throng_pen_moved(pen, -width / 2, thick / 2 + 0.1F, 0), WHITE,
                                      THRONG_PAINT),
                      column, 6);
}

// Returns the number of bays.
static int add_arcade(range r, float depth, float z, float height, float bay, uint32_t band) {
    float left = end_at(r, 0, depth), length = end_at(r, 1, depth) - left;
    int bays = (int)roundf(length / bay);
    bay = length / (float)bays;
    for (int i = 0; i < bays; i++)
        add_bay(throng_pen_moved(r.pen, left + bay * ((float)i + 0.5F), depth, z), bay, height,
                band);
    float back = depth + PORTICO_DEPTH, top = z + height;
    throng_pen dim = throng_pen_dimmed(throng_pen_with(r.pen, SHADE, THRONG_PLASTER), 0.8F);
    add_band(r, dim, back, z, back, top);
    add_band(r, throng_pen_with(dim, 0x3f7a62, THRONG_PAINT), back - 0.05F, z + 1.2F, back - 0.05F,
             z + 1.9F);
    add_band(r, dim, depth, top - 0.4F, back, top - 0.4F);
    // A cornice, and the parapet of whatever is above.
    throng_pen trim = throng_pen_with(r.pen, band, THRONG_PAINT);
    add_band(r, throng_pen_dimmed(trim, 0.8F), depth, top - 0.35F, depth - 0.35F, top);
    throng_pen white = throng_pen_with(r.pen, WHITE, THRONG_PLASTER);
    add_band(r, white, depth - 0.35F, top, back, top);
    add_band(r, white, depth - 0.2F, top, depth - 0.2F, top + 0.7F);
    return bays;
}

static void add_dome(throng_pen pen, float r) {
    const float shell[][2] = {{r, 0},
                              {r, 0.35F * r},
                              {0.9F * r, 0.75F * r},
                              {0.64F * r, 1.1F * r},
                              {0.3F * r, 1.3F * r},
                              {0, 1.38F * r}};
    throng_add_turned(throng_pen_with(pen, WHITE, THRONG_PAINT), shell, 10);
    throng_add_rod(throng_pen_with(pen, GOLD, THRONG_GILT), throng_xyz(0, 0, 1.35F * r),
                   throng_xyz(0, 0, 1.8F * r), 0.08F, 0.01F);
}

static void add_cresting(range r, float depth, float z) {
    float left = end_at(r, 0, depth), length = end_at(r, 1, depth) - left;
    int count = (int)(length / 1.2F);
    float step = length / (float)count;
    for (int i = 0; i < count; i++) {
        float x = left + step * (float)i;
        throng_add_triangle(throng_pen_with(r.pen, WHITE, THRONG_PAINT), throng_xyz(x, depth, z),
                            throng_xyz(x + step, depth, z),
                            throng_xyz(x + step / 2, depth, z + 0.8F));
    }
}

static void add_range(range r) {
    int bays = add_arcade(r, 0, 0, PORTICO_HEIGHT, 4.8F, SAND);
    for (int i = 0; i < bays; i++)
        add_dome(throng_pen_moved(r.pen, r.half * ((2 * (float)i + 1) / (float)bays - 1),
                                  PORTICO_DEPTH / 2 - 0.2F, PORTICO_HEIGHT),
                 2.1F);
    for (int i = 0; i < 2; i++)
        add_arcade(r, PORTICO_DEPTH, PORTICO_HEIGHT + HALL_STOREY * (float)i, HALL_STOREY, 5.6F,
                   GREY);
    add_band(r, throng_pen_with(r.pen, IVORY, THRONG_PAINT), PORTICO_DEPTH, PORTICO_HEIGHT,
             2 * PORTICO_DEPTH, PORTICO_HEIGHT);
    add_cresting(r, PORTICO_DEPTH - 0.2F, HALL_TOP + 0.7F);
    add_band(r, throng_pen_with(r.pen, 0xb9a888, THRONG_STONE), 2 * PORTICO_DEPTH, HALL_TOP,
             HALL_DEPTH, HALL_TOP);
    for (int i = 0, domes = (int)(r.half / 7); i < domes; i++)
        add_dome(throng_pen_moved(r.pen, 0.7F * r.half * ((2 * (float)i + 1) / (float)domes - 1),
                                  PORTICO_DEPTH + HALL_DEPTH / 2, HALL_TOP),
                 3.6F);
    vec3s left = {{-r.half, 0, 0}}, right = {{r.half, 0, 0}};
    throng_add_shade_strip(r.pen, (vec3s[]){left, right, {{r.half, -5, 0}}, {{-r.half, -5, 0}}},
                           0.35F);
    throng_add_shade_strip(
        r.pen, (vec3s[]){left, right, {{end_at(r, 1, 30), 30, 0}}, {{end_at(r, 0, 30), 30, 0}}},
        0.55F);
    throng_geometry_end_part(r.pen.mesh);

    // The outer front is the same, seen from the other side.
    float depth = HALL_DEPTH + PORTICO_DEPTH;
    range outer = {throng_pen_turned(throng_pen_moved(r.pen, 0, depth, 0), 180),
                   end_at(r, 1, depth), -r.flare};
    for (int i = 0; i < 2; i++)
        add_arcade(outer, 0, HALL_TOP / 2 * (float)i, HALL_TOP / 2, 8, GREY);
    throng_geometry_end_part(r.pen.mesh);
}

// A balcony on corbels, with a canopy on posts. The pen stands on its floor.
static void add_balcony(throng_pen pen, float shaft) {
    const float r = shaft + 1.3F;
    const float corbels[][2] = {{shaft, -2.4F}, {shaft + 0.3F, -1.2F}, {r, 0}};
    const float parapet[][2] = {{r, 0}, {r, 1.2F}, {shaft, 1.2F}};
    const float canopy[][2] = {
        {shaft, 3.9F}, {r + 0.3F, 4}, {r + 0.3F, 4.3F}, {0.7F * shaft, 5.6F}};
    throng_add_turned(throng_pen_with(pen, GREY, THRONG_STONE), corbels, 8);
    throng_add_turned(throng_pen_with(pen, WHITE, THRONG_PLASTER), parapet, 8);
    throng_add_turned(throng_pen_with(pen, 0x7f978c, THRONG_PAINT), canopy, 8);
    for (int i = 0; i < 8; i++)
        throng_add_rod(
            throng_pen_with(throng_pen_turned(pen, 22.5F + 45 * (float)i), WHITE, THRONG_PAINT),
            throng_xyz(r, 0, 1.2F), throng_xyz(r, 0, 4), 0.14F, 0.14F);
}

// A square base, two eight-sided stages, and a lantern under a gilded crescent: 89 m in all.
static void add_minaret(throng_pen pen) {
    static const float base[][2] = {
        {3.5F, 0}, {3.5F, 32}, {3.9F, 32.6F}, {3.9F, 33.4F}, {2.4F, 35}};
    static const float shaft[][2] = {{2.7F, 33}, {2.7F, 53}, {2, 53},
                                     {2, 72},    {1.3F, 72}, {1.3F, 79}};
    static const float bulb[][2] = {{1.6F, 79}, {1.9F, 80.2F}, {1.4F, 81.6F}, {0.3F, 83}};
    static const float finial[][2] = {
        {0.3F, 83}, {0.7F, 83.8F}, {0.2F, 84.6F}, {0.45F, 85.2F}, {0.08F, 86.4F}};
    throng_add_turned(throng_pen_with(pen, IVORY, THRONG_STONE), base, 4);
    throng_add_turned(throng_pen_with(pen, WHITE, THRONG_STONE), shaft, 8);
    throng_add_turned(throng_pen_with(pen, WHITE, THRONG_PAINT), bulb, 10);
    throng_pen gold = throng_pen_with(pen, GOLD, THRONG_GILT);
    throng_add_turned(gold, finial, 10);
    throng_add_arc(gold, throng_xyz(0, 0, 87.7F), 1, 1.35F, 125, 415);
    add_balcony(throng_pen_moved(pen, 0, 0, 49), 2.7F);
    add_balcony(throng_pen_moved(pen, 0, 0, 68), 2);
    for (int i = 0; i < 8; i++) {
        throng_pen face =
            throng_pen_with(throng_pen_turned(pen, 45 * (float)i), GREY, THRONG_PAINT);
        throng_add_panel(face, -0.45F, 0.45F, -2.76F, 37, 45);
        throng_add_panel(face, -0.3F, 0.3F, -2.06F, 56, 64.5F);
        throng_add_panel(throng_pen_with(face, SHADE, THRONG_PAINT), -0.3F, 0.3F, -1.36F, 75, 78);
    }
    throng_geometry_end_part(pen.mesh);
}

static float bearing_of(throng_point from, throng_point to) {
    return atan2f((float)(to.y - from.y), (float)(to.x - from.x));
}

void throng_model_mosque(throng_pen pen, const throng_scenery *mosque) {
    throng_model_kaaba(pen);
    const throng_point *corners = mosque->courtyard;
    const int count = THRONG_COURTYARD_SIDES;
    const float flare = tanf(GLM_PIf / (float)count);
    for (int i = 0; i < count; i++) {
        // Seen from inside, an anticlockwise outline runs from right to left.
        throng_point right = corners[i], left = corners[(i + 1) % count];
        throng_pen middle =
            throng_pen_moved(pen, (float)(left.x + right.x) / 2, (float)(left.y + right.y) / 2, 0);
        range r = {throng_pen_turned(middle, glm_deg(bearing_of(left, right))),
                   (float)hypot(right.x - left.x, right.y - left.y) / 2, flare};
        add_range(r);
        if (i % 2)
            throng_add_lamp(throng_pen_with(r.pen, 0xfff6e4, THRONG_PAINT), throng_xyz(0, -10, 40),
                            3.4F, 65);
        for (int side = -1; i % 2 && side <= 1; side += 2)
            add_minaret(throng_pen_moved(r.pen, 13 * (float)side, HALL_DEPTH - 4, 0));
    }
    throng_pave(pen, 190, 170);
}
