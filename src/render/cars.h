// The floors of lift cars. A frame knows only people, so a car is drawn while it has riders.
#ifndef THRONG_RENDER_CARS_H
#define THRONG_RENDER_CARS_H

#include "render/gl.h"
#include "render/tiles.h"

// Makes the program, or leaves it 0 if the place has no lift. The context owns it.
throng_status throng_cars_init(GLuint *program, const throng_place *place, throng_error *err);
// Into the canvas's crowd layer, with an empty vertex array bound. It marks the tiles that it
// touches.
void throng_cars_draw(GLuint program, const throng_place *place, const throng_frame *frame,
                      const throng_shot *shot, throng_tiles *touched);

#endif
