// Where things are. The stage has x = 0 in the middle and y from 0 to 800 downwards, and a window
// shows at least 900 x 800 of it. The board lies on it in perspective, and is measured in tiles.
#ifndef THRONG_APP_PLAY_STAGE_H
#define THRONG_APP_PLAY_STAGE_H

#include <throng/place.h>

#define HORIZON 212.0
#define TILE_ACROSS 80.0 // On the stage, at the board's middle.
#define TILE_DOWN 51.0

typedef struct play_stage {
    uint32_t width, height; // Pixels.
    double scale;           // Pixels to a unit.
    throng_box view;        // What shows.
} play_stage;

play_stage stage_of(uint32_t width, uint32_t height);
throng_point stage_from_pixel(const play_stage *stage, throng_point pixel);
throng_point stage_to_pixel(const play_stage *stage, throng_point at);

throng_point stage_from_board(double x, double y);
throng_point stage_to_board(throng_point at);
// How large things look in the board's row `y`.
double stage_nearness(double y);

#endif
