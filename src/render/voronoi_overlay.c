#include "render/voronoi_overlay.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "motion/frame.h"

#define TEXELS_UNIT 6 // As in shaders/voronoi.frag, and so is the next.
#define TEXELS_IN_LINE 2048
#define MOST_SIDE 2048
#define MOST_SEEDS (1 << 24) // A float counts them.

enum { MARKED = 0x8a35e8, HEEDED = 0x12b886, IGNORED = 0xdfe4ee };
static const uint32_t palette[] = {0x74d6b0, 0x12b2b8, 0x3fb0ec, 0x1a6cc8, 0x6670e0,
                                   0xb08ce6, 0xf596b4, 0xf06c5c, 0xfa9f50, 0xfad460};

throng_status throng_voronoi_overlay_pick(throng_voronoi_overlay *overlay, const uint32_t *serials,
                                          uint32_t count, throng_error *err) {
    if (count > THRONG_MAX_NEIGHBOURS || (count && !serials))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "serials is NULL or count is %u; expected 0 to %d serials", count,
                           THRONG_MAX_NEIGHBOURS);
    if (count) memcpy(overlay->picked, serials, count * sizeof *serials);
    overlay->picked_count = count;
    return THRONG_OK;
}

// Somewhere between two hues that follow each other, so that neighbours seldom match.
static uint32_t own_colour(uint32_t serial) {
    uint64_t dice = throng_mix(serial);
    const uint32_t *hues = palette + (dice >> 8) % (sizeof palette / sizeof *palette - 1);
    uint32_t share = dice & 255, colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |=
            ((hues[0] >> shift & 255) * (255 - share) + (hues[1] >> shift & 255) * share) / 255
            << shift;
    return colour;
}

static uint32_t colour_of(const throng_voronoi_overlay *overlay, uint32_t marked, uint32_t serial) {
    if (!marked) return own_colour(serial);
    for (uint32_t i = 0; i < overlay->picked_count; i++)
        if (overlay->picked[i] == serial) return HEEDED;
    return serial == marked ? MARKED : IGNORED;
}

// The grid wraps round, so its size follows the crowd and not the place.
static uint32_t bucket_of(vec3s at, float width, uint32_t side) {
    uint32_t x = (uint32_t)(int64_t)floorf(at.x / width),
             y = (uint32_t)(int64_t)floorf(at.y / width);
    return (y & (side - 1)) * side + (x & (side - 1));
}

// A counting sort of the people into buckets.
static void sort_seeds(throng_voronoi_overlay *overlay, uint32_t marked,
                       const throng_figure *figures, uint32_t count, const throng_shot *shot,
                       float width, uint32_t side) {
    vec4s *buckets = overlay->texels, *seeds = buckets + (size_t)side * side;
    memset(buckets, 0, (size_t)side * side * sizeof *buckets);
    for (const throng_figure *f = figures; f < figures + count; f++)
        buckets[bucket_of(throng_shot_locate(shot, f->x, f->y, f->z), width, side)].y++;
    float first = 0;
    for (vec4s *bucket = buckets; bucket < seeds; bucket++) {
        float held = bucket->y;
        bucket->x = bucket->y = first;
        first += held;
    }
    for (const throng_figure *f = figures; f < figures + count; f++) {
        vec3s at = throng_shot_locate(shot, f->x, f->y, f->z);
        seeds[(uint32_t)buckets[bucket_of(at, width, side)].y++] =
            (vec4s){{at.x, at.y, at.z, (float)colour_of(overlay, marked, f->serial)}};
    }
}

throng_status throng_voronoi_overlay_draw(throng_voronoi_overlay *overlay,
                                          const throng_overlay_def *def, const throng_frame *frame,
                                          const throng_shot *shot, const throng_canvas *canvas,
                                          throng_error *err) {
    uint32_t count = 0, side = 16;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    if (!count) return THRONG_OK;
    if (count > MOST_SEEDS) count = MOST_SEEDS;
    while (side * side < 2 * count && side < MOST_SIDE) side *= 2;
    size_t lines = ((size_t)side * side + count - 1) / TEXELS_IN_LINE + 1;
    if (!throng_reserve(NULL, overlay->texels, lines * TEXELS_IN_LINE))
        return throng_fail_memory(err);
    if (!overlay->program) {
        RETURN_IF_FAILED(
            throng_gl_program("screen.vert", "voronoi.frag", NULL, &overlay->program, err));
        glGenTextures(1, &overlay->texture);
    }
    // Four buckets then hold everybody who could own a point, or border on its owner close by.
    float width = (float)(2 * (def->voronoi_radius + 0.2));
    sort_seeds(overlay, def->serial, figures, count, shot, width, side);

    glActiveTexture(GL_TEXTURE0 + TEXELS_UNIT);
    glBindTexture(GL_TEXTURE_2D, overlay->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, TEXELS_IN_LINE, (GLsizei)lines, 0, GL_RGBA, GL_FLOAT,
                 overlay->texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE8);
    double cell = def->voronoi_cell, pitch = cell ? cell : 1;
    vec3s origin = throng_shot_locate(shot, floor(figures->x / pitch) * pitch,
                                      floor(figures->y / pitch) * pitch, 0);
    glUseProgram(overlay->program);
    glUniform3f(1, origin.x, origin.y, (float)cell);
    glUniform1f(2, (float)def->voronoi_radius);
    glUniform1f(3, width);
    glUniform1i(4, (GLint)side);
    glDisable(GL_DEPTH_TEST);
    throng_canvas_cover(canvas, -1, 1);
    glEnable(GL_DEPTH_TEST);
    return THRONG_OK;
}
