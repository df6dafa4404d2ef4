// Hands a renderer the cost that a crowd's swarm searches, as a field on the ground.
#ifndef THRONG_APP_LANDSCAPE_FEED_H
#define THRONG_APP_LANDSCAPE_FEED_H

#include <throng/scene.h>

// That of the first such crowd. It does nothing if there is none.
throng_status landscape_feed_send(const throng_run *run, throng_renderer *renderer,
                                  throng_error *err);

#endif
