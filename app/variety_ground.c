// Backgrounds with much in them that is not a person: edges, grain, and blobs the size of heads.
#include "base/lens.h"
#include "variety_paint.h"

#define TURN 6.283185307179586

typedef struct colour {
    double at[3]; // sRGB, from 0 to 1.
} colour;

typedef struct style {
    uint64_t key;
    colour base, patch, line, sky;
    double cosine, sine;
    double tile[2], joint, tint;  // Paving: metres, a share of a tile, and a share of the colour.
    double patch_size, patch_bar; // Other ground shows where noise of that size passes the bar.
    double line_gap, line_width;
    double litter, grain;
    double houses, house_height; // How many go round the horizon, and their greatest slope.
} style;

static colour roll_colour(uint64_t *key, double darkest, double lightest, double vividness) {
    double grey = roll(key, darkest, lightest), spread = vividness * roll(key, 0, 1);
    colour c;
    for (int i = 0; i < 3; i++) c.at[i] = grey * (1 + spread * roll(key, -1, i == 2 ? 0.4 : 1));
    return c;
}

// Stone, earth, brick or grass, and so never purple.
static colour roll_ground(uint64_t *key, double darkest, double lightest, double vividness) {
    colour c = roll_colour(key, darkest, lightest, vividness);
    c.at[2] = fmin(c.at[2], c.at[1] + fmax(c.at[1] - c.at[0], 0));
    return c;
}

static style roll_style(uint64_t key) {
    style s = {.key = key};
    s.base = roll_ground(&key, 0.27, 0.7, 0.25);
    s.patch = roll_ground(&key, 0.22, 0.65, 0.4);
    s.line = roll_colour(&key, 0.1, 0.95, 0.4);
    s.sky = roll_colour(&key, 0.6, 0.9, 0.15);
    double angle = roll(&key, 0, TURN);
    s.cosine = cos(angle);
    s.sine = sin(angle);
    s.tile[0] = roll_scale(&key, 0.15, 2.5);
    s.tile[1] = s.tile[0] * roll(&key, 0.4, 1);
    s.joint = fmax(roll(&key, -0.06, 0.1), 0);
    s.tint = s.joint > 0 ? roll(&key, 0.03, 0.25) : 0;
    s.patch_size = roll_scale(&key, 2, 15);
    s.patch_bar = roll(&key, 0, 0.9);
    s.line_gap = roll_scale(&key, 2.5, 20);
    s.line_width = fmax(roll(&key, -0.15, 0.4), 0);
    s.litter = fmax(roll(&key, -0.1, 0.35), 0);
    s.grain = roll(&key, 0.02, 0.16);
    s.houses = floor(roll(&key, 25, 120));
    s.house_height = roll(&key, 0.05, 0.6);
    return s;
}

static uint64_t cell_key(uint64_t key, double x, double y) {
    return throng_mix(key + (uint64_t)(int64_t)floor(x) * 0x9e3779b1U +
                      ((uint64_t)(int64_t)floor(y) << 32));
}

static double cell_value(uint64_t key, double x, double y) {
    return 2 * throng_uniform(cell_key(key, x, y)) - 1;
}

static double saturate(double value) { return value < 0 ? 0 : value > 1 ? 1 : value; }

static double noise(uint64_t key, double x, double y) {
    double u = x - floor(x), v = y - floor(y);
    u *= u * (3 - 2 * u);
    v *= v * (3 - 2 * v);
    return (1 - v) * ((1 - u) * cell_value(key, x, y) + u * cell_value(key, x + 1, y)) +
           v * ((1 - u) * cell_value(key, x, y + 1) + u * cell_value(key, x + 1, y + 1));
}

// How much of a pixel, `blur` wide, is covered by lines `width` wide at the whole numbers.
static double lines(double at, double width, double blur) {
    double near =
        saturate((width / 2 - fabs(at - floor(at + 0.5))) / blur + 0.5) * saturate(width / blur);
    return near + (width - near) * saturate(2 * blur - 0.5);
}

static void blend(colour *c, colour other, double share) {
    for (int i = 0; i < 3; i++) c->at[i] += share * (other.at[i] - c->at[i]);
}

static void scale(colour *c, double gain) {
    for (int i = 0; i < 3; i++) c->at[i] *= gain;
}

// `blur` is the metres in a pixel. Whatever is finer fades to its mean.
static colour ground_at(const style *s, double east, double north, double blur) {
    double x = s->cosine * east + s->sine * north, y = s->cosine * north - s->sine * east;
    double row = y / s->tile[1], column = x / s->tile[0] + 0.5 * floor(row);
    colour c = s->base;
    scale(&c, 1 + s->tint * cell_value(s->key, column, row) * saturate(s->tile[1] / blur - 1));
    scale(&c, 1 - 0.4 * fmax(lines(row, s->joint, blur / s->tile[1]),
                             lines(column, s->joint * s->tile[1] / s->tile[0], blur / s->tile[0])));
    blend(&c, s->line, lines(x / s->line_gap, s->line_width / s->line_gap, blur / s->line_gap));
    double stain = noise(s->key + 1, x / 0.7, y / 0.7) * saturate(0.7 / blur - 1);
    double patch = noise(s->key + 2, x / s->patch_size, y / s->patch_size) + 0.05 * stain;
    blend(&c, s->patch,
          saturate((patch - s->patch_bar) * s->patch_size / blur + 0.5) *
              saturate(s->patch_size / blur - 1));
    uint64_t key = cell_key(s->key + 3, x, y);
    if (roll(&key, 0, 1) < s->litter) {
        double radius = roll(&key, 0.04, 0.25);
        double across = x - floor(x) - roll(&key, 0.25, 0.75);
        double along = y - floor(y) - roll(&key, 0.25, 0.75);
        double reach = key & 1 ? hypot(across, along) : fmax(fabs(across), 2 * fabs(along));
        blend(&c, roll_colour(&key, 0.05, 0.85, 0.6),
              saturate((radius - reach) / blur + 0.5) * saturate(radius / blur - 0.3));
    }
    scale(&c, 1 + s->grain * (stain +
                              noise(s->key + 4, x / 0.08, y / 0.08) * saturate(0.12 / blur - 0.5)));
    return c;
}

static colour skyline_at(const style *s, const double ray[3], double focal) {
    double along = (atan2(ray[1], ray[0]) / TURN + 0.5) * s->houses;
    double rise = ray[2] / (hypot(ray[0], ray[1]) + 1e-9);
    uint64_t key = cell_key(s->key + 5, along, 0);
    if (rise > s->house_height * roll(&key, 0.1, 1)) return s->sky;
    colour c = roll_colour(&key, 0.15, 0.8, 0.35);
    double windows = floor(roll(&key, 2, 8)), each = windows * s->houses / TURN;
    double in_window = lines(along * windows + 0.5, roll(&key, 0.3, 0.8), each / focal) *
                       lines(0.7 * rise * each + 0.5, 0.55, 0.7 * each / focal);
    blend(&c, roll_colour(&key, 0.05, 0.5, 0.3), in_window);
    return c;
}

void paint_ground(uint64_t key, const label_page *page, double z, uint8_t *out) {
    const style s = roll_style(key);
    const throng_lens lens = throng_lens_of(&page->camera, page->width, page->height);
    const double(*axes)[3] = lens.is.rotation;
    double eye[3];
    throng_calibration_eye(&lens.is, eye);
    for (uint32_t y = 0; y < page->height; y++)
        for (uint32_t x = 0; x < page->width; x++, out += 3) {
            double slope[2], ray[3];
            colour c = {{0}};
            if (throng_lens_slope(&lens, (double[]){x, y}, slope)) {
                for (int i = 0; i < 3; i++)
                    ray[i] = slope[0] * axes[0][i] + slope[1] * axes[1][i] + axes[2][i];
                double fall = fmax(-ray[2], 1e-4), depth = (eye[2] - z) / fall;
                c = ray[2] >= 0 ? skyline_at(&s, ray, lens.is.fy)
                                : ground_at(&s, eye[0] + depth * ray[0], eye[1] + depth * ray[1],
                                            depth / lens.is.fy / sqrt(fall));
            }
            for (int i = 0; i < 3; i++) out[i] = (uint8_t)(255 * saturate(c.at[i]));
        }
}

void paint_photograph(uint64_t key, const label_page *page, const throng_texture *photograph,
                      uint8_t *out) {
    double wide = photograph->width - 1.0, high = photograph->height - 1.0;
    double step = fmin(wide / page->width, high / page->height) * roll(&key, 0.6, 1);
    double left = roll(&key, 0, wide - step * page->width);
    double top = roll(&key, 0, high - step * page->height);
    bool mirrored = roll(&key, 0, 1) < 0.5;
    size_t across = wide > 0 ? 4 : 0, down = high > 0 ? (size_t)4 * photograph->width : 0;
    for (uint32_t y = 0; y < page->height; y++)
        for (uint32_t x = 0; x < page->width; x++, out += 3) {
            double u = left + step * (mirrored ? page->width - 1 - x : x), v = top + step * y;
            const uint8_t *from = photograph->pixels + (size_t)v * down + (size_t)u * across;
            u -= floor(u);
            v -= floor(v);
            for (int i = 0; i < 3; i++)
                out[i] = (uint8_t)((1 - v) * ((1 - u) * from[i] + u * from[across + i]) +
                                   v * ((1 - u) * from[down + i] + u * from[down + across + i]));
        }
}
