#include "render/occluders.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "motion/space.h"

#define FAR_PLANE 0xffffffU // In the depth buffer.
#define SLACK 4             // Of its steps: more than rounding takes from anything that is drawn.
#define MARGIN 2.0F         // Pixels. A speck is spread over those beside it.
enum { MOST_ACROSS = 8 };   // Squares, that one question looks at.

static int side_at(int pixels, int level) { return ((pixels - 1) >> level) + 1; }

// In place: each arrives as a word of depth and stencil.
static void convert_depths(throng_occluders *o, float far) {
    float nearest = INFINITY, step = (1 - o->near / far) / FAR_PLANE, last = o->near / far;
    for (size_t i = 0, count = (size_t)o->width * o->height; i < count; i++) {
        uint32_t word;
        memcpy(&word, &o->depths[i], sizeof word);
        int32_t short_of_far = (int32_t)(FAR_PLANE - (word >> 8)) - SLACK;
        o->depths[i] = short_of_far > 0 ? o->near / (last + step * (float)short_of_far) : INFINITY;
        nearest = least(nearest, o->depths[i]);
    }
    o->nearest = nearest;
}

static void halve(throng_occluders *o, int level) {
    size_t width = side_at(o->width, level - 1), height = side_at(o->height, level - 1);
    float *out = o->depths + o->firsts[level];
    for (size_t y = 0; y < height; y += 2) {
        const float *row = o->depths + o->firsts[level - 1] + y * width;
        const float *next = y + 1 < height ? row + width : row;
        for (size_t x = 0; x < width; x += 2) {
            size_t beside = x + 1 < width ? x + 1 : x;
            *out++ = most(most(row[x], row[beside]), most(next[x], next[beside]));
        }
    }
}

throng_status throng_occluders_read(throng_occluders *o, const throng_canvas *canvas,
                                    const throng_shot *shot, uint64_t revision, throng_error *err) {
    if (o->depths && o->revision == revision) return THRONG_OK;
    size_t total = 0;
    for (int level = 0; level < THRONG_OCCLUDER_LEVELS; level++) {
        o->firsts[level] = total;
        total += (size_t)side_at(canvas->width, level) * side_at(canvas->height, level);
    }
    if (!throng_reserve(NULL, o->depths, total)) return throng_fail_memory(err);
    o->width = canvas->width;
    o->height = canvas->height;
    o->near = shot->near;
    o->to_eye = shot->to_eye;
    o->pixels_per_metre = shot->view.pixels_per_metre;
    o->revision = revision;
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->farthest.framebuffer);
    glReadPixels(0, 0, o->width, o->height, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, o->depths);
    convert_depths(o, shot->far);
    for (int level = 1; level < THRONG_OCCLUDER_LEVELS; level++) halve(o, level);
    return throng_gl_check("reading the scenery's depth", err);
}

void throng_occluders_release(throng_occluders *occluders) {
    throng_release(NULL, occluders->depths);
    occluders->depths = NULL;
}

static float seen_along(const throng_occluders *o, int axis, const float *place) {
    const vec4 *m = o->to_eye.raw;
    return m[0][axis] * place[0] + m[1][axis] * place[1] + m[2][axis] * place[2] + m[3][axis];
}

// Whether all of a block of pixels has scenery nearer than `depth`.
static bool is_covered(const throng_occluders *o, const int first[2], const int last[2],
                       float depth) {
    int level = 0;
    while ((last[0] - first[0]) >> level >= MOST_ACROSS ||
           (last[1] - first[1]) >> level >= MOST_ACROSS)
        level++;
    size_t width = side_at(o->width, level);
    for (int y = first[1] >> level; y <= last[1] >> level; y++)
        for (int x = first[0] >> level; x <= last[0] >> level; x++)
            if (o->depths[o->firsts[level] + y * width + x] >= depth) return false;
    return true;
}

bool throng_occluders_hide(const throng_occluders *o, const float from[3], const float to[3],
                           float radius) {
    const float depths[2] = {seen_along(o, 2, from), seen_along(o, 2, to)};
    float nearest = least(depths[0], depths[1]) - radius;
    if (!(nearest > o->nearest && nearest > o->near)) return false;
    // Each ball is inside a cube, and all between them is inside the hull of the two.
    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        float low = INFINITY, high = -INFINITY, size = (float)(axis ? o->height : o->width);
        for (int k = 0; k < 2; k++) {
            float aside = seen_along(o, axis, k ? to : from);
            low = least(low, (aside - radius) / (depths[k] + (aside > radius ? radius : -radius)));
            high =
                most(high, (aside + radius) / (depths[k] + (aside < -radius ? radius : -radius)));
        }
        first[axis] = (int)clamp(size / 2 + o->pixels_per_metre * low - MARGIN, 0, size - 1);
        last[axis] = (int)clamp(size / 2 + o->pixels_per_metre * high + MARGIN, 0, size - 1);
    }
    return is_covered(o, first, last, nearest);
}
