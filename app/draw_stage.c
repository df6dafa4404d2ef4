#include "draw_stage.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/try.h"

enum { PICTURES_A_STEP = 3, STREET_WARM_UP = 15, PLAZA_WARM_UP = 2 };

static throng_status take_step(draw_stage *stage, throng_error *err) {
    RETURN_IF_FAILED(throng_world_step(stage->world, err));
    uint32_t count =
        throng_world_read(stage->world, stage->people, stage->count, sizeof *stage->people);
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

throng_status draw_stage_set(draw_stage *stage, uint32_t people, bool street, throng_error *err) {
    bench_settings settings = {.people = people, .model = THRONG_WALK};
    if (street) {
        RETURN_IF_FAILED(throng_city_create(&stage->city, err));
        RETURN_IF_FAILED(throng_place_create(stage->city->rings, stage->city->ring_count, NULL,
                                             &stage->place, err));
        settings.plan = stage->place;
        settings.plan_path = "the city";
        settings.wander = true;
    }
    stage->count = people;
    stage->camera = camera_for(people, street);
    stage->people = throng_allocate(NULL, people, sizeof *stage->people);
    if (!stage->people) return throng_fail_memory(err);
    RETURN_IF_FAILED(bench_world_create(&settings, &stage->place, &stage->world, err));
    RETURN_IF_FAILED(throng_frame_create(0, NULL, &stage->frame, err));
    while (stage->steps < (street ? STREET_WARM_UP : PLAZA_WARM_UP))
        RETURN_IF_FAILED(take_step(stage, err));
    stage->pictures = (stage->steps - 1) * PICTURES_A_STEP;
    return THRONG_OK;
}

throng_status draw_stage_advance(draw_stage *stage, double *time, throng_error *err) {
    *time = ++stage->pictures * BENCH_TIME_STEP / PICTURES_A_STEP;
    return stage->pictures > stage->steps * PICTURES_A_STEP ? take_step(stage, err) : THRONG_OK;
}

void draw_stage_release(draw_stage *stage) {
    throng_frame_destroy(stage->frame);
    throng_world_destroy(stage->world);
    throng_place_destroy(stage->place);
    if (stage->city) throng_preset_destroy(stage->city);
    throng_release(NULL, stage->people);
}
