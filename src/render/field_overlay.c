#include "render/field_overlay.h"

#include <ctype.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"

#define FARTHEST 2e9
#define FIELD_UNIT 6 // As in shaders/field.frag.

static throng_status check_field(const throng_shown_field *field, size_t size, throng_error *err) {
    if (size < sizeof *field || !field->values)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the field has no values or size is too small; expected one for each "
                           "cell, and sizeof(throng_shown_field)");
    const throng_limit limits[] = {{"x", field->x, -FARTHEST, FARTHEST},
                                   {"y", field->y, -FARTHEST, FARTHEST},
                                   {"z", field->z, -FARTHEST, FARTHEST},
                                   {"cell", field->cell, 0.001, 1e6},
                                   {"columns", field->columns, 1, THRONG_MAX_SHOWN_MAP_SIDE},
                                   {"rows", field->rows, 1, THRONG_MAX_SHOWN_MAP_SIDE},
                                   {"top", field->top, 1e-9, 1e30},
                                   {"spacing", field->spacing, 0.001, 1e6}};
    return throng_check_limits(limits, sizeof limits / sizeof *limits, err);
}

static vec4s cell_of(const throng_shown_field *field, size_t index) {
    if (!isfinite(field->values[index])) return GLMS_VEC4_ZERO;
    vec4s cell = {{(float)fmax(fmin(field->values[index] / field->top, 1), 0), 0, 0, 1}};
    for (size_t axis = 0; field->arrows && axis < 2; axis++)
        if (isfinite(field->arrows[2 * index + axis]))
            cell.raw[1 + axis] = glm_clamp(field->arrows[2 * index + axis], -1, 1);
    return cell;
}

throng_status throng_field_overlay_set(throng_field_overlay *overlay,
                                       const throng_shown_field *field, size_t size,
                                       throng_error *err) {
    if (!field) {
        overlay->shown = (throng_shown_field){0};
        return THRONG_OK;
    }
    RETURN_IF_FAILED(check_field(field, size, err));
    size_t count = (size_t)field->columns * field->rows;
    if (!throng_reserve(NULL, overlay->cells, count)) return throng_fail_memory(err);
    for (size_t i = 0; i < count; i++) overlay->cells[i] = cell_of(field, i);
    overlay->shown = *field;
    overlay->sent = false;
    memset(overlay->title, 0, sizeof overlay->title);
    for (size_t i = 0; field->title && field->title[i] && i < THRONG_MAX_FIELD_TITLE; i++)
        overlay->title[i] = (char)toupper((unsigned char)field->title[i]);
    return THRONG_OK;
}

static void cover_with_field(const throng_canvas *canvas, float veil) {
    glUniform1f(8, veil);
    glDisable(GL_DEPTH_TEST);
    throng_canvas_cover(canvas, -1, 1);
    glEnable(GL_DEPTH_TEST);
}

throng_status throng_field_overlay_draw(throng_field_overlay *overlay, const throng_shot *shot,
                                        const throng_canvas *canvas, throng_error *err) {
    const throng_shown_field *field = &overlay->shown;
    if (!field->columns) return THRONG_OK;
    if (!overlay->program) {
        RETURN_IF_FAILED(
            throng_gl_program("screen.vert", "field.frag", NULL, &overlay->program, err));
        glGenTextures(1, &overlay->texture);
    }
    glActiveTexture(GL_TEXTURE0 + FIELD_UNIT);
    glBindTexture(GL_TEXTURE_2D, overlay->texture);
    if (!overlay->sent)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, (GLsizei)field->columns, (GLsizei)field->rows, 0,
                     GL_RGBA, GL_FLOAT, overlay->cells);
    overlay->sent = true;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glActiveTexture(GL_TEXTURE8);
    vec3s corner = throng_shot_locate(shot, field->x, field->y, field->z);
    glUseProgram(overlay->program);
    glUniform4f(1, corner.x, corner.y, corner.z, (float)field->cell);
    glUniform1f(2, (float)field->spacing);
    glUniform3fv(3, THRONG_SCALE_STOPS, (const float *)throng_speed_scale.stops);
    cover_with_field(canvas, 0.72F);
    return THRONG_OK;
}

void throng_field_overlay_draw_over(const throng_field_overlay *overlay,
                                    const throng_canvas *canvas) {
    if (!overlay->shown.columns) return;
    glActiveTexture(GL_TEXTURE0 + FIELD_UNIT);
    glBindTexture(GL_TEXTURE_2D, overlay->texture);
    glActiveTexture(GL_TEXTURE8);
    glUseProgram(overlay->program);
    cover_with_field(canvas, 0.5F);
}

void throng_field_overlay_paint_legend(const throng_field_overlay *overlay,
                                       const throng_canvas *canvas, uint8_t *pixels, int below) {
    if (!overlay->shown.columns || !overlay->title[0]) return;
    throng_scale scale = throng_speed_scale;
    scale.title = overlay->title;
    throng_paint_legend(pixels, canvas->width, canvas->height, &scale, overlay->shown.top, below);
}
