#include "vision/patterns.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

// A pixel's eight neighbours are each above their mean or not. Where those above form one arc, the
// pattern is described by the arc's length and angle. While votes are cast, a cell's bins are:
enum {
    SHORT_ARCS = 0, // Eight angles each.
    LONG_ARCS = 8,
    HALF_ARCS = 16,
    BROKEN_ARCS = 24,
    ENERGY = 25,
    SHADE = 26,
    OUTLINE = 27,
    QUARTERS = 28, // The foreground in each quarter of the cell.
    // Afterwards, the half arcs are shared out among the others, and their place is taken by
    // directions that ignore which side is the brighter.
    EDGES = HALF_ARCS,
};
enum { STRIP_ROWS = THRONG_CELL + 2, CLIP = 3 };
#define QUIET_ENERGY 500.0F // A cell with less contrast than this is not raised to full strength.

// ---- The whole frame ----

// No grey may have more than CLIP times its share, or flat ground would be stretched into noise.
static void equalise(throng_plane grey, uint8_t *out) {
    uint32_t counts[256] = {0}, area = (uint32_t)grey.width * grey.height, spare = 0;
    for (uint32_t i = 0; i < area; i++) counts[grey.pixels[i]]++;
    const uint32_t most = CLIP * area / 256 + 1;
    for (int i = 0; i < 256; i++) spare += counts[i] > most ? counts[i] - most : 0;
    double below = 0;
    for (int i = 0; i < 256; i++) {
        // Half of the old scale is kept, since people are often in greys that are rare.
        double share =
            0.5 * ((counts[i] > most ? most : counts[i]) + spare / 256.0) / area + 0.5 / 256;
        out[i] = (uint8_t)(255.99 * (below + share / 2));
        below += share;
    }
}

throng_sight throng_sight_of(const throng_pyramid *grey, const throng_pyramid *foreground,
                             uint32_t *totals) {
    throng_sight sight = {.grey = grey, .foreground = foreground, .totals = totals};
    equalise(grey->octaves[1], sight.equalised);
    if (!foreground) return sight;
    throng_plane mask = foreground->octaves[0];
    size_t stride = (size_t)mask.width + 1;
    memset(totals, 0, stride * sizeof *totals);
    for (int y = 0; y < mask.height; y++) {
        const uint8_t *row = throng_plane_row(&mask, y);
        uint32_t *line = totals + (y + 1) * stride, sum = line[0] = 0;
        const uint32_t *above = line - stride;
        for (int x = 0; x < mask.width; x++) line[x + 1] = above[x + 1] + (sum += row[x] > 48);
    }
    return sight;
}

// ---- Which cells to keep ----

static uint32_t number_cells(throng_patterns *p, const throng_sight *sight, float first,
                             float last) {
    throng_plane frame = sight->grey->octaves[0];
    const float side = p->step * THRONG_CELL, margin = 2 * p->step;
    const size_t stride = (size_t)frame.width + 1;
    uint32_t count = 1;
    for (int row = 0; row < p->rows; row++) {
        if ((row + 1) * side < first || row * side > last) continue;
        uint32_t *slots = throng_patterns_slot(p, 0, row);
        size_t top = stride * throng_between((int)(row * side - margin), 0, frame.height);
        size_t foot = stride * throng_between((int)((row + 1) * side + margin), 0, frame.height);
        const uint32_t *t = sight->foreground ? sight->totals : NULL;
        for (int column = 0; column < p->columns; column++) {
            int left = throng_between((int)(column * side - margin), 0, frame.width);
            int right = throng_between((int)((column + 1) * side + margin), 0, frame.width);
            if (!t || t[foot + right] - t[foot + left] != t[top + right] - t[top + left])
                slots[column] = count++;
        }
    }
    return count;
}

// ---- Votes ----

// A run of kept cells in one row, at this scale, with a pixel to spare all round.
typedef struct strip {
    uint8_t bin_of[256];
    int octave, room;
    float step;       // In that octave.
    int32_t *sources; // For each column of the scale: the octave's column, in 256ths.
    uint8_t *grey, *mask, *codes;
    uint16_t *votes;
} strip;

static uint8_t bin_of_pattern(unsigned code) {
    int length = 0, starts = 0, start = 0;
    for (int i = 0; i < 8; i++) {
        bool here = code >> i & 1, before = code >> (i + 7) % 8 & 1;
        length += here;
        starts += here && !before;
        if (here && !before) start = i;
    }
    if (starts != 1) return BROKEN_ARCS;
    int angle = (start + (length - 1) / 2) % 8;
    return angle + (length < 4 ? SHORT_ARCS : length > 4 ? LONG_ARCS : HALF_ARCS);
}

static int32_t source_of(int at, float step, int size) {
    return throng_between((int)((((float)at + 0.5F) * step - 0.5F) * 256), 0, (size - 1) * 256);
}

static void resample(const strip *s, const throng_plane *from, int left, int top, int width,
                     uint8_t *out) {
    for (int y = 0; y < STRIP_ROWS; y++, out += s->room) {
        int32_t at = source_of(top + y - 1, s->step, from->height), down = at & 255;
        const uint8_t *a = throng_plane_row(from, at >> 8);
        const uint8_t *b = throng_plane_row(from, (at >> 8) + 1);
        for (int x = 0; x < width + 2; x++) {
            int32_t i = s->sources[left + x] >> 8, across = s->sources[left + x] & 255;
            int32_t j = i + (across > 0);
            int32_t upper = 256 * a[i] + (a[j] - a[i]) * across;
            int32_t lower = 256 * b[i] + (b[j] - b[i]) * across;
            out[x] = (256 * upper + (lower - upper) * down + 32768) >> 16;
        }
    }
}

// A pattern's vote is its contrast, so that noise on flat ground counts for little.
static void code_row(const uint8_t *row, ptrdiff_t room, int width, uint8_t *restrict codes,
                     uint16_t *restrict votes) {
    for (int x = 0; x < width; x++) {
        const uint8_t *p = row + x;
        const int16_t ring[8] = {p[1],  p[room + 1],  p[room],  p[room - 1],
                                 p[-1], p[-room - 1], p[-room], p[1 - room]};
        int16_t sum = 0, code = 0, contrast = 0;
        for (int i = 0; i < 8; i++) sum += ring[i];
        for (int i = 0; i < 8; i++) {
            int16_t over = 8 * ring[i] - sum;
            code |= over > 0 ? 1 << i : 0;
            contrast += over > 0 ? over : 0;
        }
        codes[x] = (uint8_t)code;
        votes[x] = contrast;
    }
}

static inline uint8_t larger(uint8_t a, uint8_t b) { return a > b ? a : b; }

// Patterns of the background are left out, so a model does not depend on the place.
static void mask_row(const uint8_t *mask, ptrdiff_t room, int width, uint16_t *restrict votes) {
    for (int x = 0; x < width; x++) {
        const uint8_t *p = mask + x;
        uint8_t most = larger(larger(p[-1], p[1]), larger(p[-room], p[room]));
        votes[x] = (uint32_t)votes[x] * (uint16_t)(most * 257) >> 16;
    }
}

// Each is shared among the four nearest cells, so that a small shift makes a small change.
static void cast_votes(throng_patterns *p, const strip *s, int first, int count, int row, int y) {
    static const float own[THRONG_CELL] = {0.625F, 0.875F, 0.875F, 0.625F};
    const uint32_t *here = throng_patterns_slot(p, first, row);
    const uint32_t *other = throng_patterns_slot(p, first, row + (y < 2 ? -1 : 1));
    for (int c = 0; c < count; c++)
        for (int x = 0; x < THRONG_CELL; x++) {
            int at = c * THRONG_CELL + x, beside = c + (x < 2 ? -1 : 1);
            if (!s->votes[at]) continue;
            int bin = s->bin_of[s->codes[at]];
            float vote = s->votes[at] * 0.125F, near = vote * own[y], far = vote - near;
            p->cells[here[c]].bins[bin] += near * own[x];
            p->cells[here[beside]].bins[bin] += near * (1 - own[x]);
            p->cells[other[c]].bins[bin] += far * own[x];
            p->cells[other[beside]].bins[bin] += far * (1 - own[x]);
        }
}

static void note_shape(float *bins, const uint8_t *grey, const uint8_t *mask, ptrdiff_t room) {
    int quarters[4] = {0}, shade = 0;
    for (int y = 0; y < THRONG_CELL; y++)
        for (int x = 0; x < THRONG_CELL; x++) {
            int weight = mask ? mask[y * room + x] : 255;
            quarters[y / 2 * 2 + x / 2] += weight;
            shade += weight * grey[y * room + x];
        }
    bins[SHADE] = (float)shade / (16 * 255 * 255);
    if (!mask) return;
    float sum = 0;
    for (int i = 0; i < 4; i++) sum += bins[QUARTERS + i] = (float)quarters[i] / (8 * 255);
    bins[OUTLINE] = 0.7F * sum * (2 - sum);
}

static void count_run(throng_patterns *p, const throng_sight *sight, const strip *s, int first,
                      int count, int row) {
    const int left = first * THRONG_CELL, top = row * THRONG_CELL, width = count * THRONG_CELL;
    const ptrdiff_t room = s->room;
    resample(s, &sight->grey->octaves[s->octave], left, top, width, s->grey);
    for (int y = 0; y < STRIP_ROWS; y++)
        for (uint8_t *at = s->grey + y * room, *end = at + width + 2; at < end; at++)
            *at = sight->equalised[*at];
    const uint8_t *grey = s->grey + room + 1, *mask = sight->foreground ? s->mask + room + 1 : NULL;
    if (mask) resample(s, &sight->foreground->octaves[s->octave], left, top, width, s->mask);
    for (int y = 0; y < THRONG_CELL; y++) {
        code_row(grey + y * room, room, width, s->codes, s->votes);
        if (mask) mask_row(mask + y * room, room, width, s->votes);
        cast_votes(p, s, first, count, row, y);
    }
    const uint32_t *slots = throng_patterns_slot(p, first, row);
    for (int c = 0, x = 0; c < count; c++, x += THRONG_CELL)
        note_shape(p->cells[slots[c]].bins, grey + x, mask ? mask + x : NULL, room);
}

// ---- Histograms ----

static void finish_cell(float *bins, float energy, float around) {
    float half[8];
    memcpy(half, bins + HALF_ARCS, sizeof half);
    for (int i = 0; i < 4; i++) {
        bins[EDGES + i] = bins[SHORT_ARCS + i] + bins[SHORT_ARCS + i + 4] + bins[LONG_ARCS + i] +
                          bins[LONG_ARCS + i + 4];
        bins[EDGES + 4 + i] = half[i] + half[i + 4];
    }
    for (int i = 0; i < 8; i++) {
        float share = 0.25F * (half[i] + half[(i + 7) % 8]);
        bins[SHORT_ARCS + i] += share;
        bins[LONG_ARCS + i] += share;
    }
    const float scale = 1 / (energy + around + QUIET_ENERGY);
    for (int i = 0; i <= BROKEN_ARCS; i++) bins[i] = sqrtf(bins[i] * scale);
    bins[ENERGY] = energy / (energy + 2 * QUIET_ENERGY);
}

static void normalise(throng_patterns *p, uint32_t count) {
    p->cells[0] = (throng_cell_bins){{0}}; // It took the votes for cells that are not kept.
    for (uint32_t i = 0; i < count; i++) {
        float sum = 0;
        for (int bin = 0; bin <= BROKEN_ARCS; bin++) sum += p->cells[i].bins[bin];
        p->energies[i] = sum;
    }
    for (int row = 0; row < p->rows; row++)
        for (int column = 0; column < p->columns; column++) {
            uint32_t slot = *throng_patterns_slot(p, column, row);
            if (!slot) continue;
            float around = 0;
            for (int y = -1; y <= 1; y++) {
                const uint32_t *slots = throng_patterns_slot(p, column, row + y);
                around += p->energies[slots[-1]] + p->energies[slots[0]] + p->energies[slots[1]];
            }
            finish_cell(p->cells[slot].bins, p->energies[slot], around / 9);
        }
}

static bool begin_strip(throng_patterns *p, const throng_sight *sight, strip *s) {
    *s = (strip){.step = p->step, .room = p->columns * THRONG_CELL + 2};
    for (; s->step >= 2 && s->octave + 1 < THRONG_OCTAVES; s->octave++) s->step /= 2;
    size_t room = s->room;
    if (!throng_reserve_items(NULL, &p->scratch, room, 4 + 2 + 1 + 2 * STRIP_ROWS)) return false;
    s->sources = p->scratch;
    s->votes = (uint16_t *)(s->sources + room);
    s->codes = (uint8_t *)(s->votes + room);
    s->grey = s->codes + room;
    s->mask = s->grey + STRIP_ROWS * room;
    for (unsigned code = 0; code < 256; code++) s->bin_of[code] = bin_of_pattern(code);
    for (int x = 0; x < s->room; x++)
        s->sources[x] = source_of(x - 1, s->step, sight->grey->octaves[s->octave].width);
    return true;
}

bool throng_patterns_find(throng_patterns *patterns, const throng_sight *sight, float step,
                          float top, float bottom) {
    throng_patterns *p = patterns;
    p->step = step;
    p->columns = (int)ceilf((float)sight->grey->octaves[0].width / (step * THRONG_CELL));
    p->rows = (int)ceilf((float)sight->grey->octaves[0].height / (step * THRONG_CELL));
    size_t slots =
        (size_t)(p->columns + 2 * THRONG_CELL_BORDER) * (p->rows + 2 * THRONG_CELL_BORDER);
    strip s;
    if (!throng_reserve(NULL, p->slots, slots) || !begin_strip(p, sight, &s)) return false;
    memset(p->slots, 0, slots * sizeof *p->slots);
    uint32_t count = number_cells(p, sight, top, bottom);
    if (!throng_reserve(NULL, p->cells, count) || !throng_reserve(NULL, p->energies, count))
        return false;
    memset(p->cells, 0, count * sizeof *p->cells);
    for (int row = 0; row < p->rows; row++) {
        const uint32_t *kept = throng_patterns_slot(p, 0, row);
        for (int first = 0, end = 0; first < p->columns; first = ++end) {
            while (kept[end]) end++;
            if (end > first) count_run(p, sight, &s, first, end - first, row);
        }
    }
    normalise(p, count);
    return true;
}

void throng_patterns_release(throng_patterns *patterns) {
    throng_release(NULL, patterns->slots);
    throng_release(NULL, patterns->cells);
    throng_release(NULL, patterns->energies);
    throng_release(NULL, patterns->scratch);
    *patterns = (throng_patterns){0};
}
