#include "studio.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/png.h"

#define MOST_PIXELS 268435456.0

throng_status studio_floor(double half, throng_place **out, throng_error *err) {
    const throng_point corners[] = {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
    return throng_place_create(&(throng_ring){corners, 4, THRONG_OUTLINE}, 1, NULL, out, err);
}

throng_camera_def studio_camera(const studio_shot *shot) {
    throng_camera_def camera;
    throng_camera_def_init(&camera);
    camera.automatic = 0;
    camera.fov = 2 * atan(shot->span / 2 / shot->distance) / RADIANS;
    memcpy(camera.to, shot->to, sizeof camera.to);
    camera.from[0] = shot->to[0] + shot->distance * cos(shot->bearing);
    camera.from[1] = shot->to[1] + shot->distance * sin(shot->bearing);
    camera.from[2] = shot->to[2] + shot->above;
    return camera;
}

throng_status grid_allocate(picture_grid *g, throng_error *err) {
    if ((double)g->width * g->height * g->columns * g->rows > MOST_PIXELS)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the sheet would be %u x %u pixels; expected at most %.0f in all",
                           g->width * g->columns, g->height * g->rows, MOST_PIXELS);
    g->cell = throng_allocate(NULL, (size_t)g->width * g->height, 4);
    g->pixels = throng_allocate(NULL, (size_t)g->width * g->height * g->columns * g->rows, 4);
    return g->cell && g->pixels ? THRONG_OK : throng_fail_memory(err);
}

void grid_release(picture_grid *g) {
    throng_release(NULL, g->cell);
    throng_release(NULL, g->pixels);
}

void grid_paste(const picture_grid *g, uint32_t index) {
    size_t row_bytes = 4 * (size_t)g->width, stride = row_bytes * g->columns;
    uint8_t *corner =
        g->pixels + index / g->columns * stride * g->height + index % g->columns * row_bytes;
    for (uint32_t y = 0; y < g->height; y++)
        memcpy(corner + y * stride, g->cell + y * row_bytes, row_bytes);
}

throng_status grid_write(const picture_grid *g, throng_output *output, throng_error *err) {
    return throng_png_write(g->pixels, g->width * g->columns, g->height * g->rows, output, err);
}
