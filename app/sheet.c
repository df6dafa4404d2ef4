#include "sheet.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/try.h"
#include "motion/frame.h"
#include "studio.h"

#define TICK 0.05
#define RUN_UP_TICKS 24 // Cloth and bags take this long to settle into a stride.

typedef struct studio {
    const sheet_request *request;
    throng_frame *frame;
    throng_renderer *renderer;
    picture_grid grid;
    double time;
} studio;

static double speed_of(const sheet_request *request, uint32_t serial) {
    if (request->pose == SHEET_RUN) return 3.2;
    bool walks = request->pose == SHEET_MIXED ? request->crop == SHEET_WHOLE && serial % 3 != 1
                                              : request->pose == SHEET_WALK;
    return walks ? 1.25 : 0;
}

static double heading_of(const sheet_request *request, uint32_t serial, uint32_t view) {
    static const double turns[] = {-22, 18, -32, -8, 28, -16, 8};
    double turn =
        isnan(request->turn) ? turns[serial % (sizeof turns / sizeof *turns)] : request->turn;
    return CAMERA_BEARING + (turn + 360.0 * view / request->views) * RADIANS;
}

// Walks somebody up to the origin. Their stride is at the same point whichever way they face.
static throng_status bring_on(studio *s, uint32_t serial, uint32_t view, uint32_t moment,
                              throng_error *err) {
    double speed = speed_of(s->request, serial), heading = heading_of(s->request, serial, view);
    double stride_ticks = (speed > 2 ? 0.7 : 1.1) / TICK;
    int ticks = RUN_UP_TICKS + (int)lround(stride_ticks * moment / s->request->moments);
    RETURN_IF_FAILED(
        throng_frame_record(s->frame, s->time += TICK, NULL, 0, sizeof(throng_person), err));
    for (int tick = -ticks; tick <= 0; tick++) {
        throng_person person = {.serial = serial,
                                .status = speed > 0 ? THRONG_WALKING : THRONG_WAITING,
                                .x = tick * TICK * speed * cos(heading),
                                .y = tick * TICK * speed * sin(heading),
                                .vx = (float)(speed * cos(heading)),
                                .vy = (float)(speed * sin(heading)),
                                .heading = (float)remainder(heading, 360 * RADIANS),
                                .radius = 0.2F};
        RETURN_IF_FAILED(
            throng_frame_record(s->frame, s->time += TICK, &person, 1, sizeof person, err));
    }
    return THRONG_OK;
}

// Whole people share one scale, so that their heights can be compared.
static throng_camera_def aim_at(const studio *s) {
    double span = s->request->has_flags ? 2.6 : 2.2;
    double to[3] = {0, 0, span / 2 - 0.11}, distance = 7, above = 0.45, bearing = CAMERA_BEARING;
    if (s->request->crop != SHEET_WHOLE) {
        uint32_t count;
        const throng_figure *figure = throng_frame_figures(s->frame, &count);
        double height = figure->traits.height;
        throng_pose pose;
        throng_frame_pose(s->frame, 0, &pose);
        bool face = s->request->crop == SHEET_FACE;
        span = face ? 0.33 + 0.035 * height : 0.12 + 0.62 * height;
        distance = face ? 1.8 : 4;
        above = face ? 0.03 : 0.3;
        for (int c = 0; c < 3; c++) to[c] = pose.joints[THRONG_HEAD][c][3];
        to[2] += face ? 0.035 : 0.25 - span / 2;
        // People look about, and the camera goes round to meet them.
        double gaze = atan2f(pose.joints[THRONG_HEAD][1][0], pose.joints[THRONG_HEAD][0][0]);
        if (face) bearing += remainder(gaze - figure->heading, 360 * RADIANS);
    }
    return studio_camera(&(studio_shot){{to[0], to[1], to[2]}, span, distance, above, bearing});
}

static throng_status draw_cells(studio *s, uint32_t cells, throng_error *err) {
    const sheet_request *request = s->request;
    picture_grid *g = &s->grid;
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t moment = i % request->moments, view = i / request->moments % request->views;
        RETURN_IF_FAILED(
            bring_on(s, request->first + i / request->moments / request->views, view, moment, err));
        throng_camera_def camera = aim_at(s);
        RETURN_IF_FAILED(throng_renderer_draw(s->renderer, s->frame, &camera, g->cell, err));
        grid_paste(g, i);
    }
    // The top corner of a cell is bare ground or sky.
    for (size_t i = 1; i < (size_t)g->width * g->height; i++) memcpy(g->cell + 4 * i, g->cell, 4);
    for (uint32_t i = cells; i < g->columns * g->rows; i++) grid_paste(g, i);
    return THRONG_OK;
}

static throng_status lay_out(studio *s, uint32_t cells, throng_error *err) {
    const sheet_request *request = s->request;
    picture_grid *g = &s->grid;
    double aspect = request->crop != SHEET_WHOLE                       ? 0.82
                    : request->pose == SHEET_RUN || request->has_flags ? 0.62
                                                                       : 0.48;
    g->columns = request->columns;
    if (!g->columns) {
        uint32_t rows = (uint32_t)fmax(1, round(sqrt(cells * aspect / 1.6))),
                 each = request->views * request->moments;
        g->columns = ((cells + rows - 1) / rows + each - 1) / each * each;
    }
    if (g->columns > cells) g->columns = cells;
    g->rows = (cells + g->columns - 1) / g->columns;
    g->height =
        request->cell ? request->cell : (uint32_t)fmax(240, fmin(900, 2300 / aspect / g->columns));
    g->width = (uint32_t)lround(aspect * g->height);
    return grid_allocate(g, err);
}

throng_status sheet_write(const sheet_request *request, throng_frame *frame,
                          throng_renderer_def def, throng_output *output, throng_error *err) {
    uint64_t cells = (uint64_t)request->count * request->views * request->moments;
    if (cells < 1 || cells > SHEET_MOST_PEOPLE)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the sheet would have %.0f pictures; expected 1 to %d", (double)cells,
                           SHEET_MOST_PEOPLE);
    throng_place *place = NULL;
    studio s = {.request = request, .frame = frame};
    throng_status status = lay_out(&s, (uint32_t)cells, err);
    if (status == THRONG_OK) status = studio_floor(8, &place, err);
    def.place = place;
    def.studio = 1;
    def.detail = request->detail;
    def.width = s.grid.width;
    def.height = s.grid.height;
    if (status == THRONG_OK) status = throng_renderer_create(&def, &s.renderer, err);
    if (status == THRONG_OK)
        status = throng_renderer_set_fabrics(s.renderer, request->fabrics.items,
                                             request->fabrics.count, sizeof(throng_fabric), err);
    if (status == THRONG_OK) status = draw_cells(&s, (uint32_t)cells, err);
    if (status == THRONG_OK) status = grid_write(&s.grid, output, err);
    throng_renderer_destroy(s.renderer);
    if (place) throng_place_destroy(place);
    grid_release(&s.grid);
    return status;
}
