// What a renderer holds.
#ifndef THRONG_RENDER_RENDERER_H
#define THRONG_RENDER_RENDERER_H

#include "motion/frame_part.h"
#include "render/backdrop.h"
#include "render/camera.h"
#include "render/effects.h"
#include "render/guild.h"
#include "render/labeller.h"
#include "render/occluders.h"
#include "render/overlays.h"

struct throng_renderer {
    throng_occluders occluders;
    throng_backdrop backdrop;
    throng_lighting lighting;
    throng_renderer_def def;
    throng_gl *gl;
    throng_canvas canvas;
    throng_lights lights;
    throng_effects effects;
    throng_overlays overlays;
    double top_storey; // Its height; those above it are cut away.
    throng_frame_part uncut;
    throng_crowd_drawer *crowd;
    throng_ladder ladder;
    throng_operator crew;
    throng_warp warp;
    throng_labeller labeller;
    throng_guild *guild; // NULL unless it shares its pictures.
    GLuint lens_block, car_program, fabrics;
};

// Takes `guild`, with which it draws from then on.
void throng_renderer_join(throng_renderer *renderer, throng_guild *guild);
// If it fails, the canvas stays as it was.
throng_status throng_renderer_fit_canvas(throng_renderer *renderer, uint32_t width, uint32_t height,
                                         throng_error *err);

#endif
