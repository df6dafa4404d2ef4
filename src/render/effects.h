// Small things that change in every picture: the shade at people's feet, and a fountain's spray.
#ifndef THRONG_RENDER_EFFECTS_H
#define THRONG_RENDER_EFFECTS_H

#include "render/crowd_list.h"
#include "render/gl.h"
#include "render/shot.h"

typedef struct throng_effects {
    GLuint footing, spray; // Programs.
    GLuint spot_array, spot_buffer;
    vec4 *spots;
    const throng_scenery *scenery;
} throng_effects;

// `scenery` may be NULL. Release the effects even if this fails.
throng_status throng_effects_init(throng_effects *effects, const throng_scenery *scenery,
                                  throng_error *err);
void throng_effects_release(throng_effects *effects);

// Into the canvas's ground shade. It keeps people on the ground where there is no sun.
throng_status throng_effects_draw_footing(throng_effects *effects, const throng_crowd_list *list,
                                          const throng_shot *shot, throng_error *err);
// Over the crowd.
void throng_effects_draw_spray(const throng_effects *effects, const throng_shot *shot);

#endif
