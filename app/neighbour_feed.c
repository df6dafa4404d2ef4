#include "neighbour_feed.h"

#include <throng/search.h>

#include "base/error.h"
#include "base/memory.h"

throng_status neighbour_feed_send(throng_world *world, const throng_overlay_def *overlays,
                                  throng_renderer *renderer, throng_error *err) {
    if (!(overlays->shown & THRONG_OVERLAY_VORONOI) || !overlays->serial) return THRONG_OK;
    throng_world_info info;
    throng_world_describe(world, &info, sizeof info);
    throng_person *people = throng_allocate(NULL, info.count, sizeof *people);
    if (!people) return throng_fail_memory(err);
    uint32_t serials[THRONG_MAX_NEIGHBOURS], count = 0;
    throng_status status = THRONG_OK;
    for (uint32_t i = throng_world_read(world, people, info.count, sizeof *people); i-- > 0;)
        if (people[i].serial == overlays->serial)
            status = throng_person_read_neighbours(world, people[i].id, serials, &count, err);
    throng_release(NULL, people);
    // The default search keeps no record, and then only the marked person stands out.
    if (status != THRONG_OK && status != THRONG_UNSUPPORTED) return status;
    return throng_renderer_set_neighbours(renderer, serials, count, err);
}
