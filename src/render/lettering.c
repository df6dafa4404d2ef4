// Sign-writing: an alphabet of straight strokes.
#include <string.h>

#include "render/facade.h"

// Each pair of digits is a point on a grid 4 wide and 6 high. A space lifts the brush.
static const char *const strokes[26] = {
    "002640 1232",               // A
    "00063645443303 3342413000", // B
    "4536160501103041",          // C
    "00062644422000",            // D
    "46060040 0333",             // E
    "460600 0333",               // F
    "45361605011030414323",      // G
    "0006 4046 0343",            // H
    "2026 1030 1636",            // I
    "4641301001",                // J
    "0006 460340",               // K
    "060040",                    // L
    "0006224640",                // M
    "00064046",                  // N
    "100105163645413010",        // O
    "00063645443303",            // P
    "100105163645413010 2240",   // Q
    "00063645443303 2340",       // R
    "453616050413334241301001",  // S
    "0646 2620",                 // T
    "060110304146",              // U
    "062046",                    // V
    "0610243046",                // W
    "0046 0640",                 // X
    "062346 2320",               // Y
    "06460040",                  // Z
};

static const char *const digit_strokes[10] = {
    "100105163645413010",          "152620 1030", "05163645440040",
    "051636454433 23334241301001", "30360242",    "460604344341301001",
    "3616050110304143341403",      "064610",      "13040516364544331302011030414233",
    "1030414536160504133344"};

const char *throng_letter_strokes(char letter) {
    if (letter >= 'A' && letter <= 'Z') return strokes[letter - 'A'];
    if (letter >= '0' && letter <= '9') return digit_strokes[letter - '0'];
    return letter == '.' || letter == ',' ? "202020" : "";
}

#define ADVANCE 6.0F
#define HALF_BRUSH 0.5F

static vec3s grid_point(const char *digits, float unit) {
    return throng_xyz(unit * (float)(digits[0] - '0'), 0, unit * (float)(digits[1] - '0'));
}

static void add_letter(throng_pen pen, const char *path, float unit) {
    while (path[0] && path[2]) {
        if (path[2] == ' ') {
            path += 3;
            continue;
        }
        vec3s a = grid_point(path, unit), b = grid_point(path + 2, unit);
        vec3s along = glms_vec3_scale_as(glms_vec3_sub(b, a), HALF_BRUSH * unit);
        vec3s aside = throng_xyz(-along.z, 0, along.x);
        a = glms_vec3_muladds(along, -0.6F, a);
        b = glms_vec3_muladds(along, 0.6F, b);
        throng_add_quad(pen, glms_vec3_sub(a, aside), glms_vec3_sub(b, aside),
                        glms_vec3_add(b, aside), glms_vec3_add(a, aside));
        path += 2;
    }
}

void throng_add_lettering(throng_pen pen, const char *text, float height) {
    float unit = height / 6, width = ((float)strlen(text) * ADVANCE - 2) * unit;
    pen = throng_pen_moved(pen, -width / 2, 0, -height / 2);
    for (; *text; text++, pen = throng_pen_moved(pen, ADVANCE * unit, 0, 0))
        if (*text >= 'A' && *text <= 'Z') add_letter(pen, strokes[*text - 'A'], unit);
}
