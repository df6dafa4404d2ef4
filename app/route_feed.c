#include "route_feed.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/overlay_defaults.h"
#include "world/sharing.h"

throng_status route_feed_send(route_feed *feed, throng_world *world,
                              const throng_overlay_def *overlays, throng_renderer *renderer,
                              throng_error *err) {
    if (!(overlays->shown & THRONG_OVERLAY_ROUTES)) return THRONG_OK;
    throng_world_info info;
    throng_world_describe(world, &info, sizeof info);
    if (!throng_reserve(NULL, feed->people, info.count + 1)) return throng_fail_memory(err);
    uint32_t people = throng_world_read(world, feed->people, info.count, sizeof *feed->people);
    uint32_t count = 0;
    size_t used = 0;
    for (const throng_person *person = feed->people; person < feed->people + people; person++) {
        if (!throng_is_marked(overlays, person->serial, people + throng_world_elsewhere(world)))
            continue;
        if (!throng_reserve(NULL, feed->routes, count + 1) ||
            !throng_reserve(NULL, feed->points, 3 * (used + THRONG_MAX_WAY_POINTS)))
            return throng_fail_memory(err);
        uint32_t points = throng_person_read_way(world, person->id, feed->points + 3 * used,
                                                 THRONG_MAX_WAY_POINTS);
        feed->routes[count++] = (throng_shown_route){person->serial, points, NULL};
        used += points;
    }
    used = 0;
    for (uint32_t i = 0; i < count; used += feed->routes[i++].point_count)
        feed->routes[i].points = feed->points + 3 * used;
    return throng_renderer_set_routes(renderer, feed->routes, count, sizeof *feed->routes, err);
}

void route_feed_release(route_feed *feed) {
    throng_release(NULL, feed->people);
    throng_release(NULL, feed->routes);
    throng_release(NULL, feed->points);
    *feed = (route_feed){0};
}
