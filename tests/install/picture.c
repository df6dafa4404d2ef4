// Uses all three installed libraries together: loads a scene, runs it and draws it.
#include <stdio.h>
#include <string.h>

#include <throng/scene.h>

enum { WIDTH = 96, HEIGHT = 64, MOST_PEOPLE = 4096 };

static throng_status draw_run(const throng_scene *scene, throng_run *run, uint8_t *pixels,
                              throng_error *err) {
    static throng_person people[MOST_PEOPLE];
    throng_scene_info info;
    throng_scene_describe(scene, &info, sizeof info);
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = WIDTH;
    def.height = HEIGHT;
    def.place = info.place;
    def.scenery = info.scenery;
    uint32_t count = throng_run_read(run, people, MOST_PEOPLE, sizeof *people);

    throng_frame *frame = NULL;
    throng_renderer *renderer = NULL;
    throng_status status = throng_frame_create(info.seed, NULL, &frame, err);
    if (!status) status = throng_frame_record(frame, 0, people, count, sizeof *people, err);
    if (!status) status = throng_renderer_create(&def, &renderer, err);
    if (!status) status = throng_renderer_draw(renderer, frame, info.camera, pixels, err);
    throng_renderer_destroy(renderer);
    throng_frame_destroy(frame);
    return status;
}

int main(void) {
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    throng_scene_def def;
    throng_scene_def_init(&def);
    def.path = "city.yaml";
    throng_error err;
    throng_scene *scene = NULL;
    throng_run *run = NULL;
    throng_status status = throng_scene_load(&def, &scene, &err);
    if (!status) status = throng_run_create(scene, NULL, &run, &err);
    if (!status) status = throng_run_step(run, &err);
    if (!status) status = draw_run(scene, run, pixels, &err);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    bool blank = memcmp(pixels, pixels + 4, sizeof pixels - 4) == 0;
    if (status || blank)
        (void)fprintf(stderr, "%s\n", status ? err.message : "the picture is blank");
    return status || blank;
}
