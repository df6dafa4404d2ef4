// A start with very many people is filled in strips from west to east, each apart from the rest.
// That keeps the work in the cache, and lets each process of a shared run fill only its own. All
// such starts have the same strips, so that they may overlap.
#ifndef THRONG_SCENE_STRIPS_H
#define THRONG_SCENE_STRIPS_H

#include "scene/scene.h"

#define THRONG_STRIP_PEOPLE 262144 // A start with more has strips, of about this many at most.

// Cuts the strips and shares out the people, for the crowds that have a doorway and no inflow.
throng_status throng_strips_plan(throng_scene *scene, throng_error *err);
// The spans that are in one. Clear them afterwards.
throng_status throng_strip_spans(const throng_scene *scene, uint32_t strip,
                                 const throng_spans *whole, throng_spans *out, throng_error *err);

#endif
