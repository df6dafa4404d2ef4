// Hands a renderer those whom the marked person heeded, for the overlay `voronoi`.
#ifndef THRONG_APP_NEIGHBOUR_FEED_H
#define THRONG_APP_NEIGHBOUR_FEED_H

#include <throng/overlay.h>
#include <throng/world.h>

throng_status neighbour_feed_send(throng_world *world, const throng_overlay_def *overlays,
                                  throng_renderer *renderer, throng_error *err);

#endif
