#include "render/canvas.h"

#include "base/error.h"

#define SAMPLES 4

// As bound in shaders/canvas.glsl.
enum {
    GROUND_SHADE_UNIT = 2,
    BACKDROP_UNIT,
    SCENERY_DEPTH_UNIT,
    CROWD_UNIT,
    SPARE_UNIT,
    DIMMING_UNIT,
    PASSING_UNIT // Anybody may rebind it.
};

static GLuint attach_texture(const throng_canvas *canvas, GLenum attachment, GLenum format,
                             int samples, int unit) {
    GLuint texture = 0;
    GLenum target = samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    if (samples > 1)
        glTexStorage2DMultisample(target, samples, format, canvas->width, canvas->height, GL_TRUE);
    else glTexStorage2D(target, 1, format, canvas->width, canvas->height);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
    return texture;
}

// In place of what it held before. A unit of 0 leaves out its colour or its depth.
static bool init_layer(const throng_canvas *canvas, throng_canvas_layer *layer, GLenum format,
                       int samples, int colour_unit, int depth_unit) {
    glDeleteFramebuffers(1, &layer->framebuffer);
    glDeleteTextures(2, (const GLuint[]){layer->colour, layer->depth});
    glGenFramebuffers(1, &layer->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, layer->framebuffer);
    if (colour_unit)
        layer->colour = attach_texture(canvas, GL_COLOR_ATTACHMENT0, format, samples, colour_unit);
    else glDrawBuffer(GL_NONE);
    if (depth_unit)
        layer->depth = attach_texture(canvas, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8,
                                      samples, depth_unit);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

throng_status throng_canvas_resize(throng_canvas *canvas, int width, int height,
                                   throng_error *err) {
    canvas->width = width;
    canvas->height = height;
    bool made =
        init_layer(canvas, &canvas->scenery, GL_RGBA8, SAMPLES, SPARE_UNIT, SCENERY_DEPTH_UNIT) &&
        init_layer(canvas, &canvas->backdrop, GL_RGBA8, 1, BACKDROP_UNIT, 0) &&
        init_layer(canvas, &canvas->ground_shade, GL_R8, 1, GROUND_SHADE_UNIT, 0) &&
        init_layer(canvas, &canvas->crowd, GL_RGBA8, canvas->fast ? 1 : SAMPLES, CROWD_UNIT,
                   SPARE_UNIT) &&
        init_layer(canvas, &canvas->farthest, GL_NONE, 1, 0, SPARE_UNIT) &&
        init_layer(canvas, &canvas->picture, GL_RGBA8, 1, SPARE_UNIT, 0);
    const throng_canvas half = {.width = (width + 1) / 2, .height = (height + 1) / 2};
    if (made && canvas->fast)
        made = init_layer(&half, &canvas->dimming, GL_RGBA8, 1, DIMMING_UNIT, 0);
    if (!made || glGetError() != GL_NO_ERROR)
        return throng_fail(err, THRONG_NO_MEMORY,
                           "the OpenGL driver has no room for a picture of %d x %d; try a smaller "
                           "size",
                           width, height);
    return THRONG_OK;
}

throng_status throng_canvas_init(throng_canvas *canvas, int width, int height,
                                 throng_quality quality, throng_error *err) {
    *canvas = (throng_canvas){.fast = quality == THRONG_QUALITY_FAST};
    glGenVertexArrays(1, &canvas->no_vertices);
    throng_status status = throng_canvas_resize(canvas, width, height, err);
    if (status != THRONG_OK) return status;
    status = throng_gl_program("screen.vert", "copy.frag", NULL, &canvas->copy, err);
    if (status != THRONG_OK) return status;
    status = throng_gl_program("screen.vert", "farthest.frag", NULL, &canvas->find_farthest, err);
    if (status != THRONG_OK) return status;
    if (canvas->fast)
        status =
            throng_gl_program("screen.vert", "spread_depth.frag", NULL, &canvas->spread_depth, err);
    if (canvas->fast && status == THRONG_OK)
        status = throng_gl_program("screen.vert", "compose.frag", "#define FAST\n#define DIMMING\n",
                                   &canvas->dim, err);
    if (status != THRONG_OK) return status;
    return throng_gl_program("screen.vert", "compose.frag", canvas->fast ? "#define FAST\n" : NULL,
                             &canvas->compose, err);
}

static void begin(const throng_canvas *canvas, const throng_canvas_layer *layer,
                  GLbitfield to_clear) {
    glBindFramebuffer(GL_FRAMEBUFFER, layer->framebuffer);
    glViewport(0, 0, canvas->width, canvas->height);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    if (to_clear) glClear(to_clear);
}

void throng_canvas_begin_ground_shade(const throng_canvas *canvas) {
    begin(canvas, &canvas->ground_shade, GL_COLOR_BUFFER_BIT);
}

// A fast canvas's crowd has one sample a pixel, and is idle until the scenery is done.
void throng_canvas_begin_scenery(const throng_canvas *canvas, bool rough) {
    begin(canvas, rough ? &canvas->crowd : &canvas->scenery,
          GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void copy_texture(const throng_canvas *canvas, GLenum target, GLuint from, GLuint to) {
    glCopyImageSubData(from, target, 0, 0, 0, 0, to, target, 0, 0, 0, 0, canvas->width,
                       canvas->height, 1);
}

static void draw_depth(const throng_canvas *canvas, const throng_canvas_layer *layer,
                       GLuint program) {
    begin(canvas, layer, 0);
    glDepthFunc(GL_ALWAYS);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glUseProgram(program);
    throng_canvas_cover(canvas, -1, 1);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthFunc(GL_LESS);
}

static void end_rough_scenery(const throng_canvas *canvas) {
    copy_texture(canvas, GL_TEXTURE_2D, canvas->crowd.colour, canvas->backdrop.colour);
    copy_texture(canvas, GL_TEXTURE_2D, canvas->crowd.depth, canvas->farthest.depth);
    glActiveTexture(GL_TEXTURE0 + PASSING_UNIT);
    glBindTexture(GL_TEXTURE_2D, canvas->farthest.depth);
    draw_depth(canvas, &canvas->scenery, canvas->spread_depth);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void throng_canvas_end_scenery(const throng_canvas *canvas, bool rough) {
    if (rough) {
        end_rough_scenery(canvas);
        return;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, canvas->backdrop.framebuffer);
    glBlitFramebuffer(0, 0, canvas->width, canvas->height, 0, 0, canvas->width, canvas->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    draw_depth(canvas, &canvas->farthest, canvas->find_farthest);
}

void throng_canvas_begin_crowd(const throng_canvas *canvas) {
    if (canvas->fast)
        copy_texture(canvas, GL_TEXTURE_2D, canvas->farthest.depth, canvas->crowd.depth);
    else
        copy_texture(canvas, GL_TEXTURE_2D_MULTISAMPLE, canvas->scenery.depth, canvas->crowd.depth);
    begin(canvas, &canvas->crowd, GL_COLOR_BUFFER_BIT);
}

void throng_canvas_cover(const throng_canvas *canvas, float bottom, float top) {
    glBindVertexArray(canvas->no_vertices);
    glUniform4f(0, -1, bottom, 1, top);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static float tile_edge(int tile) { return 2.0F * (float)tile / THRONG_TILES_ACROSS - 1; }

// Covers each run of tiles whose bit is `wanted`, with the top row at the bottom.
static void cover_tiles(GLuint program, const throng_tiles *tiles, uint32_t wanted) {
    glUseProgram(program);
    for (int row = 0; row < THRONG_TILES_ACROSS; row++)
        for (int first = 0, end = 0; first < THRONG_TILES_ACROSS; first = ++end) {
            while (end < THRONG_TILES_ACROSS && (tiles->rows[row] >> end & 1) == wanted) end++;
            if (end == first) continue;
            glUniform4f(0, tile_edge(first), -tile_edge(row), tile_edge(end), -tile_edge(row + 1));
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
}

// For the rows that hold any touched tile, and a little more.
static void find_dimming(const throng_canvas *canvas, const throng_tiles *touched) {
    int first = 0, end = THRONG_TILES_ACROSS;
    while (first < end && !touched->rows[first]) first++;
    while (first < end && !touched->rows[end - 1]) end--;
    if (first == end) return;
    int height = (canvas->height + 1) / 2;
    float margin = 4.0F / (float)height;
    begin(canvas, &canvas->dimming, 0);
    glViewport(0, 0, (canvas->width + 1) / 2, height);
    glUseProgram(canvas->dim);
    throng_canvas_cover(canvas, tile_edge(first) - margin, tile_edge(end) + margin);
}

throng_status throng_canvas_finish(throng_canvas *canvas, const throng_tiles *touched,
                                   uint8_t *pixels, throng_error *err) {
    if (canvas->people_only && !canvas->cut_out) {
        throng_status status = throng_gl_program(
            "screen.vert", "compose.frag",
            canvas->fast ? "#define FAST\n#define PEOPLE_ONLY\n" : "#define PEOPLE_ONLY\n",
            &canvas->cut_out, err);
        if (status != THRONG_OK) return status;
    }
    if (canvas->fast) find_dimming(canvas, touched);
    begin(canvas, &canvas->picture, canvas->people_only ? GL_COLOR_BUFFER_BIT : 0);
    glBindVertexArray(canvas->no_vertices);
    if (!canvas->people_only) cover_tiles(canvas->copy, touched, 0);
    cover_tiles(canvas->people_only ? canvas->cut_out : canvas->compose, touched, 1);
    glReadPixels(0, 0, canvas->width, canvas->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return THRONG_OK;
}
