// The Kaaba, the Hijr and the Station of Abraham. The real covering is embroidered with verses of
// the Quran. Nothing here imitates writing: gold is laid only in borders, lozenges and rosettes.
#include "render/models.h"

#define BLACK 0x17161a
#define GOLD 0xe0b040
#define MARBLE 0xf3f0e8
#define HEIGHT 13.1F
#define BELT 9.3F   // The height of its middle.
#define LAYER 0.03F // Between the cloth and what is sewn on it, so that they do not flicker.

static throng_pen gilded(throng_pen pen) { return throng_pen_with(pen, GOLD, THRONG_GILT); }

static void add_lozenge(throng_pen pen, float x, float z, float half_width, float half_height) {
    throng_add_quad(pen, throng_xyz(x - half_width, 0, z), throng_xyz(x, 0, z - half_height),
                    throng_xyz(x + half_width, 0, z), throng_xyz(x, 0, z + half_height));
}

static void add_border(throng_pen pen, float x0, float x1, float z0, float z1, float width) {
    throng_add_panel(pen, x0, x1, 0, z0, z0 + width);
    throng_add_panel(pen, x0, x1, 0, z1 - width, z1);
    throng_add_panel(pen, x0, x0 + width, 0, z0 + width, z1 - width);
    throng_add_panel(pen, x1 - width, x1, 0, z0 + width, z1 - width);
}

// Eight petals in a ring.
static void add_rosette(throng_pen pen, float x, float z, float radius) {
    vec3s centre = {{x, 0, z}};
    throng_add_arc(pen, centre, 0.84F * radius, radius, 0, 360);
    for (int i = 0; i < 8; i++) {
        vec3s points[3];
        for (int k = 0; k < 3; k++) {
            float angle = glm_rad(45.0F * (float)i + 18.0F * (float)(k - 1));
            points[k] = glms_vec3_muladds(throng_xyz(cosf(angle), 0, sinf(angle)),
                                          radius * (k == 1 ? 0.8F : 0.48F), centre);
        }
        throng_add_quad(pen, centre, points[0], points[1], points[2]);
    }
}

// A border, filled with rows of lozenges.
static void add_lattice(throng_pen pen, float x0, float x1, float z0, float z1, int rows) {
    const float width = 0.06F, margin = 0.1F;
    add_border(pen, x0, x1, z0, z1, width);
    float height = (z1 - z0 - 2 * margin) / (float)rows;
    int columns = (int)fmaxf((x1 - x0 - 2 * margin) / height, 1);
    float step = (x1 - x0 - 2 * margin) / (float)columns;
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < columns; i++)
            add_lozenge(pen, x0 + margin + step * ((float)i + 0.5F),
                        z0 + margin + height * ((float)row + 0.5F), step / 2, height / 2);
}

// The pen stands at the middle of the wall's foot.
static void add_wall(throng_pen pen, float half) {
    enum { PANELS = 4, FOLDS = 24 };
    // The cloth hangs in faint folds.
    throng_pen cloth = throng_pen_with(pen, BLACK, THRONG_PAINT);
    for (uint32_t i = 0; i <= FOLDS; i++) {
        float x = half * (2 * (float)i / FOLDS - 1), lean = i % 2 ? 0.2F : -0.2F;
        uint32_t at = throng_add_vertex(cloth, throng_xyz(x, 0, 0.4F), throng_xyz(lean, -1, 0));
        throng_add_vertex(cloth, throng_xyz(x, 0, HEIGHT), throng_xyz(0.3F * lean, -1, 0));
        if (i == 0) continue;
        throng_add_indices(pen.mesh, at - 2, at, at + 1);
        throng_add_indices(pen.mesh, at - 2, at + 1, at - 1);
    }
    throng_pen gold = gilded(throng_pen_moved(pen, 0, -LAYER, 0));
    throng_add_panel(gold, -half - LAYER, half + LAYER, 0, BELT + 0.42F, BELT + 0.54F);
    throng_add_panel(gold, -half - LAYER, half + LAYER, 0, BELT - 0.54F, BELT - 0.42F);
    float step = 2 * half / PANELS;
    for (int i = 0; i < PANELS; i++) {
        float x = step * (float)i - half;
        add_lattice(gold, x + 0.05F, x + step - 0.05F, BELT - 0.38F, BELT + 0.38F, 2);
        if (i > 0) add_rosette(gold, x, BELT - 1.25F, 0.36F);
    }
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * (half - 0.65F);
        add_border(gold, x - 0.45F, x + 0.45F, BELT - 1.7F, BELT - 0.8F, 0.06F);
        add_rosette(gold, x, BELT - 1.25F, 0.36F);
    }
    const float out = THRONG_KAABA_BASE;
    throng_pen marble = throng_pen_with(pen, MARBLE, THRONG_PLASTER);
    vec3s left = {{-half - out, -out, 0.15F}}, right = {{half + out, -out, 0.15F}};
    throng_add_quad(marble, left, right, throng_xyz(half, 0, 0.6F), throng_xyz(-half, 0, 0.6F));
    throng_add_panel(marble, left.x, right.x, -out, 0, 0.15F);
    throng_add_shade_strip(pen, (vec3s[]){left, right, {{half + 4, -4, 0}}, {{-half - 4, -4, 0}}},
                           0.3F);
}

// The door is well above the ground, behind a curtain that reaches up to the belt.
static void add_curtain(throng_pen wall) {
    const float half = 1.65F, low = 2.2F, high = BELT - 0.65F;
    throng_pen backing = throng_pen_with(wall, 0x3a2c14, THRONG_PAINT);
    throng_add_box(backing, -half, half, -3 * LAYER, 0, low, high);
    throng_pen gold = gilded(throng_pen_moved(wall, 0, -4 * LAYER, 0));
    add_border(gold, -half, half, low, high, 0.16F);
    const float inner = half - 0.22F;
    add_lattice(gold, -inner, inner, high - 1.1F, high - 0.22F, 2);
    for (int i = -1; i <= 1; i++) add_rosette(gold, 0.95F * (float)i, high - 1.65F, 0.45F);
    add_lattice(gold, -inner, inner, high - 3, high - 2.2F, 2);
    add_lattice(gold, -inner, -0.04F, low + 0.22F, high - 3.08F, 9);
    add_lattice(gold, 0.04F, inner, low + 0.22F, high - 3.08F, 9);
}

// In its silver frame, at the corner to the left of the door. The pen faces out of that corner.
static void add_black_stone(throng_pen corner) {
    vec3s centre = {{0, -0.05F, 1.5F}};
    throng_add_arc(throng_pen_with(corner, 0xd5d8dc, THRONG_GILT), centre, 0.15F, 0.33F, 0, 360);
    throng_add_arc(throng_pen_with(corner, BLACK, THRONG_PAINT), centre, 0, 0.15F, 0, 360);
}

static void add_house(throng_pen pen) {
    const float x = THRONG_KAABA_LENGTH / 2, y = THRONG_KAABA_WIDTH / 2;
    for (int side = 0; side < 4; side++)
        add_wall(
            throng_pen_moved(throng_pen_turned(pen, 90.0F * (float)side), 0, side % 2 ? -x : -y, 0),
            side % 2 ? y : x);
    throng_add_box(throng_pen_with(pen, 0xcfcabe, THRONG_STONE), 0.3F - x, x - 0.3F, 0.3F - y,
                   y - 0.3F, HEIGHT - 1, HEIGHT - 0.5F);
    add_curtain(throng_pen_moved(pen, 3.1F - x, -y, 0));
    add_black_stone(throng_pen_turned(throng_pen_moved(pen, -x, -y, 0), -45));
    // The spout that drains the roof into the Hijr.
    throng_add_box(gilded(pen), x - 0.3F, x + 1.9F, -0.14F, 0.14F, HEIGHT - 0.65F, HEIGHT - 0.4F);
}

static void add_lantern(throng_pen pen) {
    static const float stem[][2] = {{0.2F, 0}, {0.07F, 0.2F}, {0.07F, 0.5F}, {0.2F, 0.6F}};
    static const float glass[][2] = {{0.17F, 0.6F}, {0.26F, 1.15F}};
    static const float cap[][2] = {{0.3F, 1.15F}, {0.16F, 1.35F}, {0, 1.6F}};
    throng_add_turned(gilded(pen), stem, 6);
    throng_add_turned(throng_pen_with(pen, 0xf6efd8, THRONG_PAINT), glass, 6);
    throng_add_turned(gilded(pen), cap, 6);
}

// A half circle whose ends run on towards the Kaaba, and stop short of it. Low gates close the two
// gaps. The pen stands at its centre.
static void add_hijr(throng_pen pen) {
    enum { STEPS = 24 };
    const float outer = THRONG_HIJR_RADIUS, inner = outer - 1.3F, top = 1.3F, run = 2.1F;
    const float section[][2] = {{outer, 0}, {outer, top}, {inner, top}, {inner, 0}};
    throng_pen marble = throng_pen_with(pen, MARBLE, THRONG_PLASTER);
    for (int i = 0; i < STEPS; i++) {
        float a = GLM_PIf * ((float)i / STEPS - 0.5F), b = a + GLM_PIf / STEPS;
        for (size_t k = 0; k + 1 < THRONG_COUNT(section); k++) {
            const float *p = section[k], *q = section[k + 1];
            throng_add_quad(marble, throng_xyz(p[0] * cosf(a), p[0] * sinf(a), p[1]),
                            throng_xyz(p[0] * cosf(b), p[0] * sinf(b), p[1]),
                            throng_xyz(q[0] * cosf(b), q[0] * sinf(b), q[1]),
                            throng_xyz(q[0] * cosf(a), q[0] * sinf(a), q[1]));
        }
    }
    const float middle = (inner + outer) / 2;
    const float wall = THRONG_KAABA_X + THRONG_KAABA_LENGTH / 2 - THRONG_HIJR_X;
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i, y = side * (THRONG_KAABA_WIDTH / 2 - 0.05F);
        throng_add_box(marble, -run, 0, side * middle - 0.65F, side * middle + 0.65F, 0, top);
        add_lantern(throng_pen_moved(pen, 0.6F - run, side * middle, top));
        throng_add_box(throng_pen_with(pen, 0xcdbf9c, THRONG_PAINT), wall, -run, y - 0.04F,
                       y + 0.04F, 0.1F, 1);
    }
    add_lantern(throng_pen_moved(pen, middle, 0, top));
}

// A small gilded cage with a dome, on a marble foot.
static void add_maqam(throng_pen pen) {
    const float r = THRONG_MAQAM_RADIUS;
    const float foot[][2] = {{r, 0}, {r, 0.6F}, {0.7F, 0.75F}, {0, 0.75F}};
    static const float glass[][2] = {{0.58F, 0.75F}, {0.58F, 2.1F}};
    static const float dome[][2] = {{0.72F, 2.1F}, {0.72F, 2.25F}, {0.6F, 2.3F},  {0.52F, 2.6F},
                                    {0.3F, 2.85F}, {0.06F, 2.98F}, {0.1F, 3.15F}, {0, 3.5F}};
    throng_add_turned(throng_pen_with(pen, MARBLE, THRONG_PLASTER), foot, 12);
    throng_add_turned(throng_pen_with(pen, 0x6b5a2c, THRONG_GLASS), glass, 12);
    throng_add_turned(gilded(pen), dome, 12);
    for (int i = 0; i < 16; i++)
        throng_add_rod(gilded(throng_pen_turned(pen, 22.5F * (float)i)),
                       throng_xyz(0.64F, 0, 0.75F), throng_xyz(0.64F, 0, 2.1F),
                       i % 2 ? 0.025F : 0.06F, i % 2 ? 0.025F : 0.06F);
}

void throng_model_kaaba(throng_pen pen) {
    add_house(throng_pen_moved(pen, THRONG_KAABA_X, 0, 0));
    add_hijr(throng_pen_moved(pen, THRONG_HIJR_X, 0, 0));
    throng_geometry_end_part(pen.mesh);
    add_maqam(throng_pen_moved(pen, THRONG_MAQAM_X, THRONG_MAQAM_Y, 0));
    throng_geometry_end_part(pen.mesh);
}
