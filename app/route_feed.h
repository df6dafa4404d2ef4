// Hands a renderer the ways that a world's people mean to take, since it never reads a world.
#ifndef THRONG_APP_ROUTE_FEED_H
#define THRONG_APP_ROUTE_FEED_H

#include <throng/overlay.h>

// Start with it zeroed.
typedef struct route_feed {
    throng_person *people;
    throng_shown_route *routes;
    double *points;
} route_feed;

// Does nothing unless `overlays` shows routes.
throng_status route_feed_send(route_feed *feed, throng_world *world,
                              const throng_overlay_def *overlays, throng_renderer *renderer,
                              throng_error *err);
void route_feed_release(route_feed *feed);

#endif
