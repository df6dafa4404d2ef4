// Paints a game in its theme. The scenery is painted once, and kept until the size changes.
#ifndef THRONG_APP_PLAY_PAINTER_H
#define THRONG_APP_PLAY_PAINTER_H

#include "play_game.h"
#include "play_theme.h"
#include "view_font.h"

// Set `theme` and `name`, and leave the rest zero.
typedef struct play_painter {
    const play_theme *theme;
    const char *name; // Of the algorithm.
    view_font *font;
    play_canvas canvas;      // The picture.
    view_image backdrops[2]; // Without the board and with it.
} play_painter;

throng_status play_paint(play_painter *painter, const play_game *game, throng_error *err);
void play_painter_release(play_painter *painter);

// The words, buttons and panels, over the rest.
void play_paint_words(const play_painter *painter, const play_pen *pen, const play_game *game);

#endif
