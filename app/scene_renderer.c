#include "scene_renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"

throng_status scene_renderer_create(const throng_scene_info *scene, throng_renderer_def def,
                                    throng_renderer **out, throng_error *err) {
    def.place = scene->place;
    def.scenery = scene->scenery;
    def.families = scene->families;
    def.family_count = scene->family_count;
    def.garment = scene->garment;
    def.garment_width = scene->garment_width;
    def.garment_height = scene->garment_height;
    def.anatomy = scene->anatomy;
    def.anatomy_width = scene->anatomy_width;
    def.anatomy_height = scene->anatomy_height;
    RETURN_IF_FAILED(throng_renderer_create(&def, out, err));
    RETURN_IF_FAILED(throng_renderer_set_light(*out, scene->light, err));
    RETURN_IF_FAILED(throng_renderer_set_overlays(*out, scene->overlays, err));
    RETURN_IF_FAILED(throng_renderer_cut_above(*out, scene->cut_above, err));
    RETURN_IF_FAILED(throng_renderer_set_fixtures(*out, scene->fixtures, scene->fixture_count,
                                                  sizeof *scene->fixtures, err));
    return throng_renderer_set_fabrics(*out, scene->fabrics, scene->fabric_count,
                                       sizeof *scene->fabrics, err);
}

throng_status scene_renderer_show_barriers(throng_renderer *renderer, const throng_run *run,
                                           throng_shown_obstacle **list, uint32_t count,
                                           throng_error *err) {
    throng_barrier barrier;
    for (uint32_t i = 0; throng_run_barrier(run, i, &barrier, sizeof barrier); i++) {
        if (!barrier.closed) continue;
        if (!throng_reserve(NULL, *list, count + 1)) return throng_fail_memory(err);
        (*list)[count++] = (throng_shown_obstacle){.shape = barrier.area, .storey = barrier.storey};
    }
    return throng_renderer_set_obstacles(renderer, *list, count, sizeof **list, err);
}
