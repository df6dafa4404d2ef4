#include "clip_preview.h"

#include "base/try.h"
#include "formats/poses_csv.h"
#include "motion/frame.h"
#include "studio.h"

#define TICK (1.0 / 30)
enum { SERIAL = 1, RUN_UP_TICKS = 12, COLUMNS = 8 }; // Cloth settles in the ticks before a picture.

typedef struct stage {
    const clip_preview *preview;
    throng_frame *frame;
    throng_posture posture;
    throng_person person;
    double heading; // Of the start.
    double leg, clock;
} stage;

static throng_status record(stage *s, throng_error *err) {
    return throng_frame_record(s->frame, s->clock += TICK, &s->person, 1, sizeof s->person, err);
}

// Destroy its frame whether or not this succeeds.
static throng_status set_stage(const clip_preview *preview, double heading, stage *s,
                               throng_error *err) {
    *s = (stage){.preview = preview,
                 .person = {.serial = SERIAL, .status = THRONG_WAITING, .radius = 0.2F},
                 .heading = heading};
    throng_person_skeleton skeleton;
    RETURN_IF_FAILED(throng_frame_create(1, NULL, &s->frame, err));
    throng_frame_set_cast(s->frame, preview->cast);
    RETURN_IF_FAILED(record(s, err));
    RETURN_IF_FAILED(throng_frame_read_skeleton(s->frame, SERIAL, &skeleton, sizeof skeleton, err));
    s->leg = skeleton.joints[THRONG_LEFT_HIP][2] - skeleton.joints[THRONG_LEFT_ANKLE][2];
    return THRONG_OK;
}

// The person keeps one heading, since a frame's would trail behind, and the posture does the
// turning.
static throng_status act(stage *s, double time, throng_error *err) {
    vec root;
    s->posture = throng_clip_play(s->preview->clip, (float)time, &root);
    root = rotate(yaw((float)s->heading), root);
    s->person.x = s->leg * root.x;
    s->person.y = s->leg * root.y;
    throng_frame_impose(s->frame, &s->posture);
    return record(s, err);
}

// Somebody new, who faces the right way from the start.
static throng_status enter(stage *s, throng_error *err) {
    s->person.heading = (float)remainder(s->heading, 360 * RADIANS);
    return throng_frame_record(s->frame, s->clock += TICK, NULL, 0, sizeof s->person, err);
}

static throng_status write_frames(stage *s, throng_poser *poser, throng_poses_csv *csv,
                                  throng_error *err) {
    double fps = s->preview->fps;
    uint64_t last = (uint64_t)(throng_clip_seconds(s->preview->clip) * fps + 0.01);
    for (uint64_t frame = 0; frame <= last; frame++) {
        throng_person_pose pose;
        RETURN_IF_FAILED(enter(s, err));
        RETURN_IF_FAILED(act(s, (double)frame / fps, err));
        RETURN_IF_FAILED(throng_poser_read(poser, s->frame, NULL, &pose, 1, sizeof pose, err));
        RETURN_IF_FAILED(throng_poses_csv_add(csv, frame, (double)frame / fps, &pose, 1, err));
    }
    return throng_poses_csv_flush(csv, err);
}

throng_status clip_write_poses(const clip_preview *preview, throng_output *output,
                               throng_error *err) {
    stage s;
    throng_poser *poser = NULL;
    throng_poses_csv *csv = NULL;
    throng_status status = set_stage(preview, 0, &s, err);
    if (status == THRONG_OK) status = throng_poser_create(NULL, &poser, err);
    if (status == THRONG_OK) status = throng_poses_csv_create(output, &csv, err);
    if (status == THRONG_OK) status = write_frames(&s, poser, csv, err);
    throng_poses_csv_destroy(csv);
    throng_poser_destroy(poser);
    throng_frame_destroy(s.frame);
    return status;
}

// Metres that the pictures must hold from top to bottom, and that the floor must reach.
static void measure(const stage *s, double *span, double *reach) {
    const throng_clip *clip = s->preview->clip;
    double highest = 0;
    *reach = 0;
    for (uint32_t i = clip->whole.first; i <= clip->whole.last; i++) {
        const float *shift = clip->rows[i].posture.legs.shift;
        highest = fmax(highest, shift[2]);
        *reach = fmax(*reach, length2d(shift[0], shift[1]));
    }
    *span = s->leg * (2.85 + fmin(highest, 3));
    *reach = fmin(s->leg * *reach + 8, 1000);
}

static throng_status draw_cells(stage *s, throng_renderer *renderer, const picture_grid *grid,
                                double span, throng_error *err) {
    const throng_clip *clip = s->preview->clip;
    uint32_t count = s->preview->pictures;
    // The end of a cycle is its start again.
    double step = throng_clip_seconds(clip) / fmax(clip->whole.first ? count : count - 1, 1);
    for (uint32_t i = 0; i < count; i++) {
        RETURN_IF_FAILED(enter(s, err));
        for (int tick = -RUN_UP_TICKS; tick <= 0; tick++)
            RETURN_IF_FAILED(act(s, i * step + tick * TICK, err));
        const studio_shot shot = {
            {s->person.x, s->person.y, 0.45 * span}, span, 7, 0.45, CAMERA_BEARING};
        throng_camera_def camera = studio_camera(&shot);
        RETURN_IF_FAILED(throng_renderer_draw(renderer, s->frame, &camera, grid->cell, err));
        grid_paste(grid, i);
    }
    // The top corner of a cell is bare ground or sky.
    for (size_t i = 4; i < 4 * (size_t)grid->width * grid->height; i++)
        grid->cell[i] = grid->cell[i % 4];
    for (uint32_t i = count; i < grid->columns * grid->rows; i++) grid_paste(grid, i);
    return THRONG_OK;
}

throng_status clip_write_sheet(const clip_preview *preview, throng_output *output,
                               throng_error *err) {
    stage s;
    uint32_t rows = (preview->pictures + COLUMNS - 1) / COLUMNS;
    picture_grid grid = {.width = preview->cell * 2 / 3,
                         .height = preview->cell,
                         .columns = (preview->pictures + rows - 1) / rows,
                         .rows = rows};
    throng_place *place = NULL;
    throng_renderer *renderer = NULL;
    double span, reach;
    throng_status status = set_stage(preview, CAMERA_BEARING + preview->turn * RADIANS, &s, err);
    measure(&s, &span, &reach);
    if (status == THRONG_OK) status = grid_allocate(&grid, err);
    if (status == THRONG_OK) status = studio_floor(reach, &place, err);
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.place = place;
    def.studio = 1;
    def.width = grid.width;
    def.height = grid.height;
    if (status == THRONG_OK) status = throng_renderer_create(&def, &renderer, err);
    if (status == THRONG_OK) status = draw_cells(&s, renderer, &grid, span, err);
    if (status == THRONG_OK) status = grid_write(&grid, output, err);
    throng_renderer_destroy(renderer);
    if (place) throng_place_destroy(place);
    grid_release(&grid);
    throng_frame_destroy(s.frame);
    return status;
}
