#include "render/cars.h"

#include "motion/frame.h"
#include "render/models.h"
#include "render/openings.h"

#define INSET 0.05F     // From the shaft's frame.
#define AT_LANDING 0.03 // Metres within which the landing serves as the car's floor.
#define CORNERS 30      // Five faces, as shaders/car.vert makes them.

throng_status throng_cars_init(GLuint *program, const throng_place *place, throng_error *err) {
    *program = 0;
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(place, i, &link, sizeof link); i++)
        if (link.kind == THRONG_LIFT)
            return throng_gl_program("car.vert", "car.frag", NULL, program, err);
    return THRONG_OK;
}

static void draw_car(const throng_place *place, const throng_link_def *lift, double z,
                     const throng_shot *shot, throng_tiles *touched) {
    double from = throng_place_height(place, lift->from_storey);
    double to = throng_place_height(place, lift->to_storey);
    if (z < fmin(from, to) + AT_LANDING || z > fmax(from, to) - AT_LANDING) return;
    throng_strip way = throng_strip_of(lift, 0);
    throng_point at = throng_strip_point(way, way.far * (z - from) / (to - from), 0);
    vec3s middle = throng_shot_locate(shot, at.x, at.y, z);
    float half = throng_lift_half_width(lift) - INSET;
    glUniform3fv(0, 1, middle.raw);
    glUniform2f(1, half * (float)way.way.x, half * (float)way.way.y);
    glDrawArrays(GL_TRIANGLES, 0, CORNERS);
    throng_tiles_mark_ball(touched, shot, middle, 1.5F * half);
}

void throng_cars_draw(GLuint program, const throng_place *place, const throng_frame *frame,
                      const throng_shot *shot, throng_tiles *touched) {
    if (!program) return;
    glUseProgram(program);
    glDisable(GL_CULL_FACE);
    bool drawn[THRONG_MAX_LINKS] = {0};
    uint32_t count = 0;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    for (const throng_figure *figure = figures; figure < figures + count; figure++) {
        throng_link_def link;
        uint32_t index = figure->carrier - 1;
        if (!figure->carrier || !throng_place_link(place, index, &link, sizeof link) ||
            link.kind != THRONG_LIFT || drawn[index])
            continue;
        drawn[index] = true;
        draw_car(place, &link, figure->z, shot, touched);
    }
}
