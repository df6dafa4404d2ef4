// The annotated video of throng track.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/mp4.h"
#include "track_files.h"
#include "view_font.h"

#define TRAIL 1.5     // Seconds.
#define STEADYING 0.2 // Seconds either way, over which a trail is averaged.
#define INK 0x101418ffU
#define EDGE 0x101418b4U // Round every line, so that it shows on any ground.
enum { RING_SIDES = 24, TRAIL_PARTS = 12, SIDES = 4 };

typedef struct painter {
    const track_result *result;
    view_image image;
    view_font *font;     // NULL if there is none. Colours will do then.
    double line;         // Its width.
    const size_t *heads; // Of this frame, as indexes into the points.
    size_t count;
    throng_box *tags; // That are in this frame so far.
    size_t tag_count;
    uint8_t *sides; // Where each id last had its number.
} painter;

static view_colour colour_of(const throng_track_point *p) {
    static const view_colour colours[] = {0xffd400ff, 0x00dcffff, 0xff5fa8ff, 0x6cf03cff,
                                          0xff8c1aff, 0xb98cffff, 0x6ea8ffff};
    return colours[p->id % (sizeof colours / sizeof *colours)];
}

static double radius_of(const throng_track_point *p) { return 0.7 * p->size + 1; }

// ---- Trails and rings ----

static void draw_lines(painter *a, const throng_point *points, int count, int step, double taper,
                       view_colour colour) {
    for (int edge = 1; edge >= 0; edge--)
        for (int i = 0; i + 1 < count; i += step)
            view_paint_line(&a->image, points[i], points[i + 1],
                            a->line * (1 + taper * (1 - (double)i / count) + 0.9 * edge),
                            edge ? EDGE : colour);
}

static void draw_ring(painter *a, const throng_track_point *p) {
    const double radius = radius_of(p), turn = 6.283185307179586 / RING_SIDES;
    throng_point points[RING_SIDES + 1];
    for (int i = 0; i <= RING_SIDES; i++)
        points[i] = (throng_point){p->x + radius * cos(turn * i), p->y + radius * sin(turn * i)};
    draw_lines(a, points, RING_SIDES + 1, p->hidden ? 3 : 1, 0, colour_of(p));
}

// It starts at the ring, and grows thinner with age.
static void draw_trail(painter *a, const throng_track_point *p) {
    const track_result *r = a->result;
    const ptrdiff_t length = (ptrdiff_t)fmax(TRAIL * r->fps, 1);
    const ptrdiff_t reach = (ptrdiff_t)(STEADYING * r->fps);
    ptrdiff_t age = 0;
    while (age < length && p - age > r->tracks.points && p[-age - 1].id == p->id) age++;
    throng_point points[TRAIL_PARTS + 1];
    int count = 0;
    for (int part = 1; part <= TRAIL_PARTS; part++) {
        const ptrdiff_t back = age * part / TRAIL_PARTS;
        const ptrdiff_t span =
            (ptrdiff_t)fmin((double)reach, fmin((double)back, (double)(age - back)));
        throng_point at = {0};
        for (const throng_track_point *q = p - back - span; q <= p - back + span; q++)
            at = (throng_point){at.x + q->x / (double)(2 * span + 1),
                                at.y + q->y / (double)(2 * span + 1)};
        const double share = radius_of(p) / fmax(hypot(at.x - p->x, at.y - p->y), 1e-3);
        if (share >= 1) continue;
        if (!count)
            points[count++] =
                (throng_point){p->x + share * (at.x - p->x), p->y + share * (at.y - p->y)};
        points[count++] = at;
    }
    draw_lines(a, points, count, 1, 0.9, colour_of(p));
}

// ---- Numbers ----

// Above, to the right, to the left or below, and touching the ring.
static throng_box tag_at(const painter *a, const throng_track_point *p, int side,
                         throng_point half) {
    static const throng_point ways[SIDES] = {{0, -1}, {1, 0}, {-1, 0}, {0, 1}};
    throng_point at = {p->x + ways[side].x * (radius_of(p) + half.x),
                       p->y + ways[side].y * (radius_of(p) + half.y)};
    at.x = round(fmax(fmin(at.x, a->image.width - half.x), half.x) - half.x);
    at.y = round(fmax(fmin(at.y, a->image.height - half.y), half.y) - half.y);
    return (throng_box){at.x, at.y, at.x + 2 * half.x, at.y + 2 * half.y};
}

static bool is_free(const painter *a, throng_box box) {
    for (const throng_box *tag = a->tags; tag < a->tags + a->tag_count; tag++)
        if (box.x0 < tag->x1 && tag->x0 < box.x1 && box.y0 < tag->y1 && tag->y0 < box.y1)
            return false;
    for (size_t i = 0; i < a->count; i++) {
        const throng_track_point *p = &a->result->tracks.points[a->heads[i]];
        const double x = p->x - fmin(fmax(p->x, box.x0), box.x1);
        const double y = p->y - fmin(fmax(p->y, box.y0), box.y1);
        if (!p->hidden && x * x + y * y < 0.25 * p->size * p->size) return false;
    }
    return true;
}

// It keeps its side for as long as it can, and is left out where it would cover a head or another.
static void draw_number(painter *a, const throng_track_point *p) {
    char number[16];
    const size_t digits = snprintf(number, sizeof number, "%u", p->id);
    const view_type type = {round(fmax(10, a->image.height / 48.0)), true, INK};
    const double width = view_font_width(a->font, type, number, digits);
    const throng_point half = {ceil(width + 0.4 * type.size) / 2, ceil(1.1 * type.size) / 2};
    for (int attempt = -1; attempt < SIDES; attempt++) {
        const int side = attempt < 0 ? a->sides[p->id] : attempt;
        const throng_box box = tag_at(a, p, side, half);
        if (!is_free(a, box)) continue;
        a->sides[p->id] = (uint8_t)side;
        a->tags[a->tag_count++] = box;
        const throng_box rim = {box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1};
        view_paint_box(&a->image, rim, 0.3 * type.size + 1, EDGE);
        view_paint_box(&a->image, box, 0.3 * type.size, colour_of(p));
        const throng_point at = {box.x0 + half.x - width / 2,
                                 round(box.y0 + half.y + 0.36 * type.size)};
        view_font_write(a->font, &a->image, type, at, number, digits);
        return;
    }
}

// ---- Frames ----

static void draw_heads(painter *a) {
    const throng_track_point *points = a->result->tracks.points;
    a->tag_count = 0;
    for (size_t i = 0; i < a->count; i++) draw_trail(a, &points[a->heads[i]]);
    for (size_t i = 0; i < a->count; i++) draw_ring(a, &points[a->heads[i]]);
    for (size_t i = 0; i < a->count && a->font; i++)
        if (!points[a->heads[i]].hidden) draw_number(a, &points[a->heads[i]]);
}

static throng_status draw_frames(painter *a, throng_footage *footage, throng_mp4 *mp4,
                                 throng_error *err) {
    const track_result *r = a->result;
    size_t next = 0;
    for (uint32_t frame = 1; frame <= r->tracks.frames; frame++) {
        bool got;
        RETURN_IF_FAILED(throng_footage_read(footage, a->image.pixels, &got, err));
        if (!got) break;
        a->heads = r->order + next;
        for (a->count = 0;
             next < r->tracks.count && r->tracks.points[r->order[next]].frame == frame; next++)
            a->count++;
        if (!throng_reserve(NULL, a->tags, a->count + 1)) return throng_fail_memory(err);
        draw_heads(a);
        RETURN_IF_FAILED(throng_mp4_add(mp4, a->image.pixels, err));
    }
    return throng_mp4_finish(mp4, err);
}

throng_status track_write_video(const track_result *result, const throng_footage_def *source,
                                throng_output *output, throng_error *err) {
    throng_footage *footage;
    RETURN_IF_FAILED(throng_footage_open(source, &footage, err));
    const throng_footage_info info = throng_footage_about(footage);
    view_font *font = NULL;
    painter a = {.result = result, .line = fmax(1.4, info.height / 360.0)};
    if (view_font_create(&font, NULL) == THRONG_OK) a.font = font;
    a.sides = throng_allocate(NULL, result->tracks.count + 1, sizeof *a.sides);
    throng_mp4 *mp4 = NULL;
    throng_status status =
        a.sides && view_image_size(&a.image, info.width, info.height)
            ? throng_mp4_create(output, info.width, info.height, result->fps, &mp4, err)
            : throng_fail_memory(err);
    if (status == THRONG_OK) status = draw_frames(&a, footage, mp4, err);
    throng_mp4_destroy(mp4);
    throng_release(NULL, a.image.pixels);
    throng_release(NULL, a.tags);
    throng_release(NULL, a.sides);
    view_font_destroy(font);
    throng_footage_close(footage);
    return status;
}
