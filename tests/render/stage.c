#include "stage.h"

#include <math.h>

throng_place *stage_hall(throng_point centre) {
    throng_point corners[] = {{-10, -6}, {10, -6}, {10, 6}, {-10, 6},
                              {3, -1},   {5, -1},  {5, 1},  {3, 1}};
    for (int i = 0; i < 8; i++)
        corners[i] = (throng_point){centre.x + corners[i].x, centre.y + corners[i].y};
    throng_ring rings[] = {{corners, 4, THRONG_OUTLINE}, {corners + 4, 4, THRONG_HOLE}};
    throng_place *place = NULL;
    assert_ok(throng_place_create(rings, 2, NULL, &place, &err));
    return place;
}

throng_renderer *stage_renderer(const throng_place *place, const throng_scenery *scenery) {
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = STAGE_WIDTH;
    def.height = STAGE_HEIGHT;
    def.place = place;
    def.scenery = scenery;
    throng_renderer *renderer = NULL;
    assert_ok(throng_renderer_create(&def, &renderer, &err));
    return renderer;
}

throng_camera_def stage_camera(const double from[3], const double to[3]) {
    throng_camera_def camera;
    throng_camera_def_init(&camera);
    camera.automatic = 0;
    camera.fov = 45;
    for (int i = 0; i < 3; i++) {
        camera.from[i] = from[i];
        camera.to[i] = to[i];
    }
    return camera;
}

stage_picture *stage_draw_people(throng_renderer *renderer, const throng_camera_def *camera,
                                 const throng_person *people, uint32_t count, double time) {
    stage_picture *picture = malloc(sizeof *picture);
    if (!picture) fail_now("out of memory\n");
    throng_frame *frame = NULL;
    assert_ok(throng_frame_create(1, NULL, &frame, &err));
    assert_ok(throng_frame_record(frame, time, people, count, sizeof *people, &err));
    throng_frame_seek(frame, time);
    assert_ok(throng_renderer_draw(renderer, frame, camera, (uint8_t *)picture, &err));
    throng_frame_destroy(frame);
    return picture;
}

stage_picture *stage_draw(throng_renderer *renderer, const throng_camera_def *camera,
                          const throng_point *spots, uint32_t count, double time) {
    throng_person *people = calloc(count + 1, sizeof *people);
    if (!people) fail_now("out of memory\n");
    for (uint32_t i = 0; i < count; i++)
        people[i] =
            (throng_person){.serial = i + 1, .x = spots[i].x, .y = spots[i].y, .radius = 0.2F};
    stage_picture *picture = stage_draw_people(renderer, camera, people, count, time);
    free(people);
    return picture;
}

void stage_project(const throng_camera_def *camera, const double point[3], double seen[3]) {
    const double *from = camera->from, *to = camera->to;
    double bearing = atan2(to[1] - from[1], to[0] - from[0]);
    double pitch = atan2(to[2] - from[2], hypot(to[0] - from[0], to[1] - from[1]));
    double x = point[0] - from[0], y = point[1] - from[1], z = point[2] - from[2];
    double ahead = x * cos(bearing) + y * sin(bearing), slope = tan(camera->fov * acos(-1) / 360);
    seen[2] = ahead * cos(pitch) + z * sin(pitch);
    seen[0] =
        (x * sin(bearing) - y * cos(bearing)) / (seen[2] * slope * STAGE_WIDTH / STAGE_HEIGHT);
    seen[1] = (z * cos(pitch) - ahead * sin(pitch)) / (seen[2] * slope);
}

stage_pixel stage_pixel_of(const throng_camera_def *camera, double x, double y, double z) {
    double seen[3];
    stage_project(camera, (double[]){x, y, z}, seen);
    assert_between(seen[0], -0.999, 0.999);
    assert_between(seen[1], -0.999, 0.999);
    return (stage_pixel){(int)((1 + seen[0]) / 2 * STAGE_WIDTH),
                         (int)((1 - seen[1]) / 2 * STAGE_HEIGHT)};
}

double stage_brightness(const stage_picture *picture, stage_pixel at) {
    const uint8_t *colour = picture->pixels[at.y][at.x];
    return (colour[0] + colour[1] + colour[2]) / 3.0;
}

int stage_difference(const stage_picture *a, const stage_picture *b, int tolerance) {
    int count = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++)
        for (int x = 0; x < STAGE_WIDTH; x++) {
            bool differs = false;
            for (int i = 0; i < 4; i++)
                differs |= abs(a->pixels[y][x][i] - b->pixels[y][x][i]) > tolerance;
            count += differs;
        }
    return count;
}
