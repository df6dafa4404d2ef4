// Footage that a film's people are laid over.
#ifndef THRONG_APP_UNDERLAY_H
#define THRONG_APP_UNDERLAY_H

#include <throng/scene.h>

typedef struct underlay underlay;

// Opens the scene's footage. A `*width` or `*fps` of 0 becomes the footage's own. Destroy `*out`
// even if this fails.
throng_status underlay_create(const throng_scene *scene, uint32_t *width, uint32_t *height,
                              double *fps, underlay **out, throng_error *err);
void underlay_destroy(underlay *u);

// Whether the footage lasts until the scene's `time`. Times must not go back.
throng_status underlay_seek(underlay *u, double time, bool *lasts, throng_error *err);
// Puts the frame of that time, or else the last, under a picture of people only.
throng_status underlay_lay(underlay *u, double time, uint8_t *pixels, throng_error *err);

#endif
