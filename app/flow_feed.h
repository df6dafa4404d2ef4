// Hands a renderer the world's flow, for the overlay `flow`.
#ifndef THRONG_APP_FLOW_FEED_H
#define THRONG_APP_FLOW_FEED_H

#include <throng/overlay.h>
#include <throng/world.h>

throng_status flow_feed_send(const throng_world *world, const throng_overlay_def *overlays,
                             throng_renderer *renderer, throng_error *err);

#endif
