// Cameras as JSON. A viewer keeps their own, and sends it with whatever moves they have made since.
#ifndef THRONG_APP_SERVE_CAMERA_H
#define THRONG_APP_SERVE_CAMERA_H

#include "serve_routes.h"
#include "serve_stage.h"

// NULL is the scene's first.
throng_status serve_camera_read(const json_t *given, const throng_scene_info *scene,
                                serve_camera *out, throng_error *err);
json_t *serve_camera_json(const serve_camera *camera);
// Applies a list of moves, which may be NULL, to the view's camera.
throng_status serve_camera_move(serve_view *view, const json_t *moves,
                                const throng_scene_info *scene, throng_error *err);
// For a view whose camera is fixed.
view_lens serve_camera_lens(const serve_view *view, const throng_scene_info *scene);

#endif
