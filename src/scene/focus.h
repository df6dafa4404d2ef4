// A scene's focus, away from which people do not avoid each other.
#ifndef THRONG_SCENE_FOCUS_H
#define THRONG_SCENE_FOCUS_H

#include "scene/read.h"
#include "scene/run.h"

// After the crowds.
throng_status throng_read_focus(throng_scene_reader *r, const throng_node *root);
// Before each step. There is no focus until its person has come, and it stays where they leave.
throng_status throng_run_focus(throng_run *run, throng_error *err);

#endif
