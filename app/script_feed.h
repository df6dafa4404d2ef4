// Hands a renderer what follows from a run's signals and machines: scenery, states and a map.
#ifndef THRONG_APP_SCRIPT_FEED_H
#define THRONG_APP_SCRIPT_FEED_H

#include <throng/scene.h>

// Start with it zeroed, and release it whenever the renderer is replaced.
typedef struct script_feed {
    throng_shown_fixture *fixtures;
    throng_shown_badge *badges;
    uint8_t *map_colours;
    uint64_t lit; // A digest of the lamps that the renderer has; 0 for none.
} script_feed;

throng_status script_feed_send(script_feed *feed, throng_run *run,
                               const throng_overlay_def *overlays, throng_renderer *renderer,
                               throng_error *err);
void script_feed_release(script_feed *feed);

#endif
