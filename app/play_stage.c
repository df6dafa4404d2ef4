#include "play_stage.h"

#include <math.h>

#define BOARD_MIDDLE 436.0
#define PERSPECTIVE 0.03

play_stage stage_of(uint32_t width, uint32_t height) {
    double scale = fmin(width / 900.0, height / 800.0);
    double across = width / scale / 2, down = height / scale / 2;
    return (play_stage){width, height, scale, {-across, 400 - down, across, 400 + down}};
}

throng_point stage_from_pixel(const play_stage *s, throng_point pixel) {
    return (throng_point){s->view.x0 + pixel.x / s->scale, s->view.y0 + pixel.y / s->scale};
}

throng_point stage_to_pixel(const play_stage *s, throng_point at) {
    return (throng_point){(at.x - s->view.x0) * s->scale, (at.y - s->view.y0) * s->scale};
}

double stage_nearness(double y) { return 1 / (1 - PERSPECTIVE * fmin(y, 12)); }

throng_point stage_from_board(double x, double y) {
    double size = stage_nearness(y);
    return (throng_point){TILE_ACROSS * x * size, BOARD_MIDDLE + TILE_DOWN * y * size};
}

throng_point stage_to_board(throng_point at) {
    double rows = fmax((at.y - BOARD_MIDDLE) / TILE_DOWN, -15), size = 1 + PERSPECTIVE * rows;
    return (throng_point){at.x / (TILE_ACROSS * size), rows / size};
}
