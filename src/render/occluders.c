#include "render/occluders.h"

enum { UNIT_DEPTHS = 10, UNIT_PYRAMID = 11 };                  // As in occluders.glsl.
enum { UNIFORM_BELOW = 0, UNIFORM_LEVEL = 1, GROUP_SIDE = 8 }; // As in occluders.comp.

_Static_assert(8 * (4 << (THRONG_OCCLUDER_LEVELS - 1)) >= THRONG_MAX_PICTURE_SIDE,
               "cull.comp looks at a level with about eight squares across");

static int32_t squares_in(int pixels, int side) { return (pixels + side - 1) / side; }

throng_status throng_occluders_build(throng_occluders *o, const throng_canvas *canvas,
                                     const throng_shot *shot, uint64_t revision,
                                     throng_error *err) {
    if (o->depths && o->revision == revision) return THRONG_OK;
    o->depths = 0;
    int32_t total = 0;
    for (int i = 0; i < THRONG_OCCLUDER_LEVELS; i++) {
        o->levels[i][0] = squares_in(canvas->width, 4 << i);
        o->levels[i][1] = squares_in(canvas->height, 4 << i);
        o->levels[i][2] = total;
        total += o->levels[i][0] * o->levels[i][1];
    }
    throng_status status =
        throng_store_reserve(&o->pyramid, GL_R32F, (size_t)total, "the scenery's depths", err);
    if (status == THRONG_OK && !o->program)
        status = throng_gl_compute_program("occluders.comp", NULL, &o->program, err);
    if (status != THRONG_OK) return status;
    o->depths = canvas->farthest.depth;
    o->width = canvas->width;
    o->height = canvas->height;
    o->near = shot->near;
    o->far = shot->far;
    o->to_eye = shot->to_eye;
    o->revision = revision;

    glBindFramebuffer(GL_FRAMEBUFFER, canvas->backdrop.framebuffer); // Not the one that is read.
    throng_occluders_bind(o);
    throng_store_bind_to_write(&o->pyramid, 0);
    glUseProgram(o->program);
    const int32_t pixels[3] = {o->width, o->height, -1};
    for (int i = 0; i < THRONG_OCCLUDER_LEVELS; i++) {
        glUniform3iv(UNIFORM_BELOW, 1, i > 0 ? o->levels[i - 1] : pixels);
        glUniform3iv(UNIFORM_LEVEL, 1, o->levels[i]);
        glDispatchCompute((GLuint)squares_in(o->levels[i][0], GROUP_SIDE),
                          (GLuint)squares_in(o->levels[i][1], GROUP_SIDE), 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    }
    return throng_gl_check("finding what the scenery hides", err);
}

void throng_occluders_bind(const throng_occluders *occluders) {
    glActiveTexture(GL_TEXTURE0 + UNIT_DEPTHS);
    glBindTexture(GL_TEXTURE_2D, occluders->depths);
    throng_store_bind_to_read(&occluders->pyramid, UNIT_PYRAMID);
}
