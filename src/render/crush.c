#include "render/crush.h"

#include <string.h>

#include "motion/space.h"

enum { COLUMNS = 64 * THRONG_CRUSH_WORDS };

// In cells.
typedef struct patch {
    float left, right, bottom, top;
} patch;

// Where a joint is in the picture, in cells, and how many cells a metre spans there.
typedef struct sighting {
    float x, y, across, up;
} sighting;

static sighting sight(const throng_view *view, const throng_pose *pose, const float feet[3],
                      int joint, const float zoom[2]) {
    const float *m = view->to_clip;
    float clip[4] = {m[12], m[13], m[14], m[15]};
    for (int c = 0; c < 3; c++)
        for (int r = 0; r < 4; r++) clip[r] += m[4 * c + r] * (feet[c] + pose->joints[joint][c][3]);
    float shrink = 0.5F / most(clip[3], 0.01F);
    return (sighting){COLUMNS * (0.5F + shrink * clip[0]),
                      THRONG_CRUSH_ROWS * (0.5F + shrink * clip[1]), COLUMNS * shrink * zoom[0],
                      THRONG_CRUSH_ROWS * shrink * zoom[1]};
}

// Round two joints, by so many metres.
static patch round_both(sighting a, sighting b, float aside, float above) {
    return (patch){least(a.x, b.x) - aside * a.across, most(a.x, b.x) + aside * a.across,
                   least(a.y, b.y) - above * a.up, most(a.y, b.y) + above * a.up};
}

static int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

// Whole cells. Those at `right` and `top` are outside it.
typedef struct block {
    int left, right, bottom, top;
} block;

// False for a patch that is smaller than a cell, or out of the picture. That counts as free, since
// an arm may reach in from it.
static bool find_cells(patch p, block *b) {
    *b = (block){(int)(clamp(p.left, 0, COLUMNS) + 0.5F), (int)(clamp(p.right, 0, COLUMNS) + 0.5F),
                 (int)(clamp(p.bottom, 0, THRONG_CRUSH_ROWS) + 0.5F),
                 (int)(clamp(p.top, 0, THRONG_CRUSH_ROWS) + 0.5F)};
    return !(p.right - p.left < 1 || p.top - p.bottom < 1 || b->left >= b->right ||
             b->bottom >= b->top);
}

static float share_of(int cells, block b) {
    return (float)cells / (float)((b.right - b.left) * (b.top - b.bottom));
}

// Returns how much of the patch was free, and then covers it if asked.
static float visit(throng_crush *crush, patch p, bool cover) {
    block b;
    if (!find_cells(p, &b)) return 1;
    int uncovered = 0;
    for (int word = b.left / 64; 64 * word < b.right; word++) {
        int first = b.left > 64 * word ? b.left % 64 : 0, end = b.right - 64 * word;
        uint64_t run = (end < 64 ? (1ULL << end) - 1 : ~0ULL) & ~0ULL << first;
        for (int row = b.bottom; row < b.top; row++) {
            uncovered += count_bits(run & ~crush->rows[row][word]);
            if (cover) crush->rows[row][word] |= run;
        }
    }
    return share_of(uncovered, b);
}

typedef struct outline {
    patch head, trunk, legs;
    patch covers[2];
} outline;

// False for somebody who is almost at the eye, whose patches would mean nothing.
static bool find_outline(const throng_view *view, const throng_figure *figure,
                         const throng_pose *pose, const float feet[3], outline *out) {
    const float *m = view->to_clip, size = figure->traits.height / THRONG_BASE_HEIGHT;
    const float zoom[2] = {size * length((vec){m[0], m[4], m[8]}),
                           size * length((vec){m[1], m[5], m[9]})};
    sighting head = sight(view, pose, feet, THRONG_HEAD, zoom);
    sighting neck = sight(view, pose, feet, THRONG_NECK, zoom);
    sighting hips = sight(view, pose, feet, THRONG_HIPS, zoom);
    if (head.up > THRONG_CRUSH_ROWS || hips.up > THRONG_CRUSH_ROWS) return false;
    sighting left = sight(view, pose, feet, THRONG_LEFT_ANKLE, zoom);
    sighting right = sight(view, pose, feet, THRONG_RIGHT_ANKLE, zoom);
    patch legs = round_both(left, right, 0.1F, 0.08F), seat = round_both(hips, hips, 0.15F, 0);
    legs = (patch){least(legs.left, seat.left), most(legs.right, seat.right),
                   least(legs.bottom, seat.bottom), most(legs.top, seat.top)};
    sighting brow = {head.x, head.y + 0.05F * head.up, head.across, head.up};
    sighting thighs = {hips.x, hips.y - 0.2F * (hips.y - least(left.y, right.y)), hips.across,
                       hips.up};
    *out = (outline){round_both(brow, brow, 0.1F, 0.13F),
                     round_both(neck, hips, 0.2F, 0.02F),
                     legs,
                     {round_both(neck, thighs, 0.145F, 0), round_both(brow, brow, 0.075F, 0.11F)}};
    return true;
}

throng_exposure throng_crush_add(throng_crush *crush, const throng_view *view,
                                 const throng_figure *figure, const throng_pose *pose,
                                 const float feet[3], bool covers) {
    outline o;
    if (!find_outline(view, figure, pose, feet, &o)) return (throng_exposure){1, 1, 1};
    throng_exposure exposure = {visit(crush, o.head, false), visit(crush, o.trunk, false),
                                visit(crush, o.legs, false)};
    for (int i = 0; covers && i < 2; i++) (void)visit(crush, o.covers[i], true);
    return exposure;
}

// ---- In any order ----

static uint32_t nearness_of(float distance) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return ~bits;
}

void throng_crush_cover(throng_crush_depths *depths, const throng_view *view,
                        const throng_figure *figure, const throng_pose *pose, const float feet[3],
                        float distance) {
    outline o;
    if (!find_outline(view, figure, pose, feet, &o)) return;
    uint32_t nearness = nearness_of(distance);
    for (int i = 0; i < 2; i++) {
        block b;
        if (!find_cells(o.covers[i], &b)) continue;
        for (int row = b.bottom; row < b.top; row++)
            for (int at = row * COLUMNS + b.left; at < row * COLUMNS + b.right; at++)
                if (depths->cells[at] < nearness) depths->cells[at] = nearness;
    }
}

static float free_share(const throng_crush_depths *depths, patch p, uint32_t nearness) {
    block b;
    if (!find_cells(p, &b)) return 1;
    int uncovered = 0;
    for (int row = b.bottom; row < b.top; row++)
        for (int at = row * COLUMNS + b.left; at < row * COLUMNS + b.right; at++)
            uncovered += depths->cells[at] <= nearness;
    return share_of(uncovered, b);
}

throng_exposure throng_crush_expose(const throng_crush_depths *depths, const throng_view *view,
                                    const throng_figure *figure, const throng_pose *pose,
                                    const float feet[3], float distance) {
    outline o;
    if (!find_outline(view, figure, pose, feet, &o)) return (throng_exposure){1, 1, 1};
    uint32_t nearness = nearness_of(distance);
    return (throng_exposure){free_share(depths, o.head, nearness),
                             free_share(depths, o.trunk, nearness),
                             free_share(depths, o.legs, nearness)};
}
