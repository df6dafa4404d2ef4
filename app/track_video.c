// The annotated video of throng track.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/mp4.h"
#include "track_files.h"
#include "view_font.h"

#define TRAIL 1.5 // Seconds.
enum { RING_SIDES = 20, SHADOW = 0x00000090 };

static void draw_ring(view_image *image, const throng_track_point *p, double width,
                      view_colour colour) {
    const double radius = 0.7 * p->size + 1, turn = 6.283185307179586 / RING_SIDES;
    for (int i = 0; i < RING_SIDES; i += p->hidden ? 2 : 1) {
        throng_point ends[2];
        for (int e = 0; e < 2; e++)
            ends[e] = (throng_point){p->x + radius * cos(turn * (i + e)),
                                     p->y + radius * sin(turn * (i + e))};
        view_paint_line(image, ends[0], ends[1], width, colour);
    }
}

static void draw_head(const track_result *r, size_t index, view_font *font, view_image *image) {
    static const view_colour colours[] = {0xffd400ff, 0x00e5ffff, 0xff5a8cff, 0x7dff4dff,
                                          0xff8c1aff, 0xc792ffff, 0x5cffc8ff};
    const throng_track_point *p = &r->tracks.points[index];
    const view_colour colour = colours[p->id % (sizeof colours / sizeof *colours)];
    const double width = fmax(1.4, image->height / 420.0), length = TRAIL * r->fps;
    for (size_t back = 0; back < index && (double)back < length; back++) {
        const throng_track_point *to = p - back, *from = to - 1;
        if (from->id != p->id) break;
        if (hypotf(from->x - p->x, from->y - p->y) < p->size) continue;
        view_paint_line(image, (throng_point){from->x, from->y}, (throng_point){to->x, to->y},
                        width, colour - 55 - (view_colour)(190 * (double)back / length));
    }
    draw_ring(image, p, width, colour);
    if (!font) return;
    char number[16];
    size_t digits = snprintf(number, sizeof number, "%u", p->id);
    view_type type = {fmax(11, image->height / 50.0), true, SHADOW};
    throng_point at = {p->x - view_font_width(font, type, number, digits) / 2,
                       p->y - 0.7 * p->size - 4};
    view_font_write(font, image, type, (throng_point){at.x + 1, at.y + 1}, number, digits);
    type.colour = colour;
    view_font_write(font, image, type, at, number, digits);
}

static throng_status draw_frames(const track_result *r, throng_footage *footage, view_font *font,
                                 view_image *image, throng_mp4 *mp4, throng_error *err) {
    size_t next = 0;
    for (uint32_t frame = 1; frame <= r->tracks.frames; frame++) {
        bool got;
        RETURN_IF_FAILED(throng_footage_read(footage, image->pixels, &got, err));
        if (!got) break;
        for (; next < r->tracks.count && r->tracks.points[r->order[next]].frame == frame; next++)
            draw_head(r, r->order[next], font, image);
        RETURN_IF_FAILED(throng_mp4_add(mp4, image->pixels, err));
    }
    return throng_mp4_finish(mp4, err);
}

throng_status track_write_video(const track_result *result, const throng_footage_def *source,
                                throng_output *output, throng_error *err) {
    throng_footage *footage;
    RETURN_IF_FAILED(throng_footage_open(source, &footage, err));
    const throng_footage_info info = throng_footage_about(footage);
    view_font *font = NULL;
    const bool numbered = view_font_create(&font, NULL) == THRONG_OK; // Colours will do otherwise.
    view_image image = {0};
    throng_mp4 *mp4 = NULL;
    throng_status status =
        view_image_size(&image, info.width, info.height)
            ? throng_mp4_create(output, info.width, info.height, result->fps, &mp4, err)
            : throng_fail_memory(err);
    if (status == THRONG_OK)
        status = draw_frames(result, footage, numbered ? font : NULL, &image, mp4, err);
    throng_mp4_destroy(mp4);
    throng_release(NULL, image.pixels);
    view_font_destroy(font);
    throng_footage_close(footage);
    return status;
}
