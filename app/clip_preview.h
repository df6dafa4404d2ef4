// A whole clip, with its root motion, on the first person of a cast.
#ifndef THRONG_APP_CLIP_PREVIEW_H
#define THRONG_APP_CLIP_PREVIEW_H

#include <throng/look.h>

#include "formats/clip.h"

typedef struct clip_preview {
    const throng_clip *clip;
    throng_cast *cast;
    double fps;        // Of poses.
    uint32_t pictures; // On a sheet,
    uint32_t cell;     // and the height of each in pixels.
    double turn;       // Degrees to their left from facing the camera, as they start.
} clip_preview;

throng_status clip_write_poses(const clip_preview *preview, throng_output *output,
                               throng_error *err);
throng_status clip_write_sheet(const clip_preview *preview, throng_output *output,
                               throng_error *err);

#endif
