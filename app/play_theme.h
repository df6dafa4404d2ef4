// A game's looks and words. The rules are the same in all.
#ifndef THRONG_APP_PLAY_THEME_H
#define THRONG_APP_PLAY_THEME_H

#include "play_pen.h"
#include "play_stage.h"

typedef struct play_sprite {
    int which; // Each has looks of its own.
    double time;
    double heading, effort; // On the stage, and from 0 to 1.
    double height;          // Above the pen's origin, which is on the ground.
} play_sprite;

typedef struct play_catch {
    int count;
    double share; // Of the whole swarm. It follows the count smoothly.
    double time;
} play_catch;

typedef struct play_theme {
    const char *title, *creatures, *daisy, *daisies, *jar;
    view_colour accent, on_accent, panel, edge, text, heading, outline, spark;
    double flight, mouth; // The height of the creatures, and of the way into the jar.

    // These are still, and are painted once for each size of window.
    void (*paint_land)(const play_pen *pen, throng_box view);
    void (*paint_board)(const play_pen *pen);
    void (*paint_front)(const play_pen *pen, throng_box view);

    void (*paint_air)(const play_pen *pen, throng_box view, double time);
    void (*paint_daisy)(const play_pen *pen, const play_sprite *daisy);
    void (*paint_jar)(const play_pen *pen, const play_catch *caught);
    void (*paint_creature)(const play_pen *pen, const play_sprite *creature);
} play_theme;

extern const play_theme meadow_theme, pond_theme, orchard_theme;

#endif
