// Renderers on several ranks that make one picture. docs/cluster/pictures.md tells how.
#ifndef THRONG_CLUSTER_SHARED_RENDERER_H
#define THRONG_CLUSTER_SHARED_RENDERER_H

#include <throng/render.h>

#include "cluster/peers.h"

// Call it before the first picture. From then on every rank must make each call of
// throng_renderer_draw and throng_renderer_extend_trails, in the same order, with its own part of a
// shared frame (shared_frame.h) sought to the same time. All must have the same camera and
// settings, but each gives routes and badges only for its own people, and only rank 0 needs a map
// or a field. Rank 0 gets the picture, and the others may pass NULL for the pixels.
//
// `peers` must outlive the renderer. If it is NULL or there is one rank, nothing changes.
throng_status throng_renderer_share(throng_renderer *renderer, throng_peers *peers,
                                    throng_error *err);

#endif
