#include "draw_stage.h"

#include <math.h>
#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "scene/scene.h"

enum { PICTURES_A_STEP = 3, STREET_WARM_UP = 15, PLAZA_WARM_UP = 2 };

const char *const draw_view_words[] = {"street", "wide",   "lane",    "field",
                                       "forest", "mosque", "stadium", NULL};

static throng_status take_step(draw_stage *stage, throng_error *err) {
    RETURN_IF_FAILED(stage->run ? throng_run_step(stage->run, err)
                                : throng_world_step(stage->world, err));
    uint32_t count =
        stage->run
            ? throng_run_read(stage->run, stage->people, stage->count, sizeof *stage->people)
            : throng_world_read(stage->world, stage->people, stage->count, sizeof *stage->people);
    return throng_frame_record(stage->frame, ++stage->steps * BENCH_TIME_STEP, stage->people, count,
                               sizeof *stage->people, err);
}

static throng_camera_def camera_for(uint32_t people, bool street) {
    // From the south of the square, just over people's heads, so that none of them fills the
    // picture.
    static const double places[2][3] = {{-3.5, -22.5, 3}, {4, 10, 1.4}};
    static const double shares[2][3] = {{0.5, -0.3, 0.62}, {0.5, 0.37, 0}}; // Of the plaza's side.
    throng_camera_def camera;
    throng_camera_def_init(&camera);
    camera.automatic = 0;
    camera.fov = street ? 45 : 50;
    for (int c = 0; c < 3; c++) {
        camera.from[c] = street ? places[0][c] : shares[0][c] * sqrt(people) + (c == 2 ? 2 : 0);
        camera.to[c] = street ? places[1][c] : shares[1][c] * sqrt(people);
    }
    return camera;
}

static throng_status set_walkers(draw_stage *stage, throng_error *err) {
    uint32_t people = stage->count;
    bool street = stage->view == DRAW_STREET;
    bench_settings settings = {.people = people, .model = THRONG_WALK};
    if (street) {
        RETURN_IF_FAILED(throng_city_create(&stage->city, err));
        RETURN_IF_FAILED(throng_place_create(stage->city->rings, stage->city->ring_count, NULL,
                                             &stage->place, err));
        settings.plan = stage->place;
        settings.plan_path = "the city";
        settings.wander = true;
    }
    stage->camera = camera_for(people, street);
    RETURN_IF_FAILED(bench_world_create(&settings, &stage->place, &stage->world, err));
    return throng_frame_create(0, NULL, &stage->frame, err);
}

// Each has two square metres, and the camera stands back until it sees them all.
static void describe_field(uint32_t people, char *text, size_t size) {
    double half = sqrt(people / 2.0), back = half + 2;
    (void)snprintf(text, size,
                   "place: {preset: open, size: %.0f}\nareas: {crowd: [%.1f, %.1f, %.1f, %.1f]}\n"
                   "camera: {from: [0, %.1f, %.1f], to: [0, %.1f, 0.9]}\n"
                   "crowds: [{start: crowd, route: {wander: crowd}}]",
                   2 * half + 40, -half, -half, half, half, -2.2 * back, 1.1 * back, -0.25 * half);
}

static throng_status set_scene(draw_stage *stage, throng_error *err) {
    static const char *const scenes[] = {
        [DRAW_LANE] = ("place: {preset: city}\ncamera: {from: [17, 54, 3], to: [8, 0, 1.4]}\n"
                       "crowds: [{route: wander}]"),
        [DRAW_FOREST] = "place: {preset: forest}\ncrowds: [{start: clearing, route: wander}]",
        [DRAW_MOSQUE] = "place: {preset: mosque}\ncrowds: [{route: {circle: kaaba}, speed: 0.8}]",
        [DRAW_STADIUM] = "place: {preset: stadium}\ncrowds: [{seats: all}]",
    };
    char field[400], count[40], name[40];
    describe_field(stage->count, field, sizeof field);
    (void)snprintf(count, sizeof count, "crowds.0.count=%u", stage->count);
    (void)snprintf(name, sizeof name, "--view %s", draw_view_words[stage->view]);
    const char *settings[] = {count, "duration=1e6"};
    const throng_scene_def def = {.path = name, .settings = settings, .setting_count = 2};
    RETURN_IF_FAILED(throng_scene_load_text(
        &def, stage->view == DRAW_FIELD ? field : scenes[stage->view], &stage->scene, err));
    stage->camera = stage->scene->camera;
    RETURN_IF_FAILED(throng_run_create(stage->scene, NULL, &stage->run, err));
    return throng_run_make_frame(stage->run, NULL, &stage->frame, err);
}

throng_status draw_stage_set(draw_stage *stage, uint32_t people, draw_view view,
                             throng_error *err) {
    stage->view = view;
    stage->count = people;
    stage->people = throng_allocate(NULL, people, sizeof *stage->people);
    if (!stage->people) return throng_fail_memory(err);
    RETURN_IF_FAILED(view <= DRAW_WIDE ? set_walkers(stage, err) : set_scene(stage, err));
    while (stage->steps < (view == DRAW_WIDE ? PLAZA_WARM_UP : STREET_WARM_UP))
        RETURN_IF_FAILED(take_step(stage, err));
    stage->pictures = (stage->steps - 1) * PICTURES_A_STEP;
    return THRONG_OK;
}

throng_renderer_def draw_stage_dress(const draw_stage *stage, throng_renderer_def def) {
    const throng_preset *preset = stage->scene ? stage->scene->preset : stage->city;
    def.place = stage->scene ? stage->scene->place : stage->place;
    def.scenery = preset ? preset->scenery : NULL;
    return def;
}

throng_status draw_stage_advance(draw_stage *stage, double *time, throng_error *err) {
    *time = ++stage->pictures * BENCH_TIME_STEP / PICTURES_A_STEP;
    return stage->pictures > stage->steps * PICTURES_A_STEP ? take_step(stage, err) : THRONG_OK;
}

void draw_stage_release(draw_stage *stage) {
    throng_frame_destroy(stage->frame);
    throng_run_destroy(stage->run);
    throng_scene_destroy(stage->scene);
    throng_world_destroy(stage->world);
    throng_place_destroy(stage->place);
    if (stage->city) throng_preset_destroy(stage->city);
    throng_release(NULL, stage->people);
}
