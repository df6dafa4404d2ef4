// A renderer that shows what a scene and its run ask for. The film and the window share it.
#ifndef THRONG_APP_SCENE_RENDERER_H
#define THRONG_APP_SCENE_RENDERER_H

#include <throng/scene.h>

// `def` gives the size and whatever else the scene does not. Destroy `*out` even if this fails.
throng_status scene_renderer_create(const throng_scene_info *scene, throng_renderer_def def,
                                    throng_renderer **out, throng_error *err);

// Shows the run's closed barriers, after `count` obstacles of the caller's own. `*list` holds those
// and is grown to take the rest; release it in the end.
throng_status scene_renderer_show_barriers(throng_renderer *renderer, const throng_run *run,
                                           throng_shown_obstacle **list, uint32_t count,
                                           throng_error *err);

#endif
