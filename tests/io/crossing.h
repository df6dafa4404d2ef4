// What the tests of maps, images and levels share.
#ifndef THRONG_TESTS_IO_CROSSING_H
#define THRONG_TESTS_IO_CROSSING_H

#include "sandbox.h"

// Runs the scene, and destroys it. Everybody must leave. Returns the greatest height reached.
double assert_everybody_crosses(throng_scene *scene);
// That a note of the plan's, of any kind, has this in it.
void assert_noted(const throng_scene *scene, const char *part);
bool is_walkable(const throng_scene *scene, double x, double y);

#endif
