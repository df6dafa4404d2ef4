// Hands a renderer what follows from a run's signals, machines and navigators: scenery, states, a
// map, a policy and a swarm's landscape.
#ifndef THRONG_APP_SCRIPT_FEED_H
#define THRONG_APP_SCRIPT_FEED_H

#include <throng/scene.h>

#include "world/navigator_calls.h"

// Start with it zeroed, and release it whenever the renderer is replaced.
typedef struct script_feed {
    throng_shown_fixture *fixtures;
    throng_shown_badge *badges;
    uint8_t *map_colours;
    uint64_t lit; // A digest of the lamps that the renderer has; 0 for none.
    throng_policy_picture policy;
    bool has_landscape; // Whether the renderer's field is that.
} script_feed;

throng_status script_feed_send(script_feed *feed, throng_run *run,
                               const throng_overlay_def *overlays, throng_renderer *renderer,
                               throng_error *err);
void script_feed_release(script_feed *feed);

#endif
