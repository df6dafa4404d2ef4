#include "render/guild_overlays.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "render/escort.h"
#include "render/overlay_defaults.h"

enum {
    MARKS = THRONG_OVERLAY_TRAILS | THRONG_OVERLAY_ROUTES | THRONG_OVERLAY_VIEW |
            THRONG_OVERLAY_VELOCITY | THRONG_OVERLAY_STATES
};
enum { ROUTE_HEAD = 2 }; // A route is sent as doubles: its serial, its count of points, and those.

throng_status throng_guild_check_overlays(const throng_overlay_def *def, throng_error *err) {
    if (!(def->shown & THRONG_OVERLAY_VORONOI)) return THRONG_OK;
    return throng_fail(
        err, THRONG_BAD_ARGUMENT,
        "the voronoi overlay cannot be shared among ranks; expected other overlays, or throng run");
}

static uint32_t count_all(throng_guild *guild, const throng_frame *frame) {
    uint32_t count;
    (void)throng_frame_figures(frame, &count);
    throng_guild_sum(guild, &count, 1);
    return count;
}

// They are few enough that, taken as a crowd, they are all marked again.
static const throng_frame *excerpt_marked(throng_guild *guild, const throng_overlay_def *def,
                                          const throng_frame *frame, uint32_t whole) {
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    for (uint32_t i = 0; i < count; i++)
        if (throng_is_marked(def, figures[i].serial, whole))
            throng_guild_add_figure(guild, frame, i, false);
    return throng_guild_excerpt(guild, frame, THRONG_TO_LEADER, false);
}

const throng_frame *throng_guild_marked(throng_guild *guild, const throng_overlay_def *def,
                                        const throng_frame *frame) {
    return excerpt_marked(guild, def, frame, count_all(guild, frame));
}

static void add_floats(uint32_t *ours, const uint32_t *theirs) {
    float sums[THRONG_BLOCK_WORDS], others[THRONG_BLOCK_WORDS];
    memcpy(sums, ours, sizeof sums);
    memcpy(others, theirs, sizeof others);
    for (int i = 0; i < THRONG_BLOCK_WORDS; i++) sums[i] += others[i];
    memcpy(ours, sums, sizeof sums);
}

static void gather_density(throng_guild *guild, throng_density *grid, const throng_place *place,
                           const throng_frame *frame) {
    if (!throng_density_count(grid, place, frame)) {
        throng_guild_lack_memory(guild);
        return;
    }
    size_t bytes =
        sizeof *grid->cells * (size_t)grid->columns * (size_t)grid->rows * (size_t)grid->storeys;
    throng_guild_fold(guild, (void *)grid->cells, bytes / sizeof(uint32_t), add_floats,
                      THRONG_TO_LEADER);
    if (guild->leads) throng_density_smooth(grid);
}

// A host may give routes and badges for ghosts too, and the leader keeps those that it gathered.
static bool is_ours(const throng_overlay_def *def, const throng_frame *frame, uint32_t serial,
                    uint32_t whole) {
    return throng_is_marked(def, serial, whole) && throng_figure_with(frame, serial);
}

static void gather_badges(throng_guild *guild, throng_overlays *overlays, const throng_frame *frame,
                          uint32_t whole) {
    for (uint32_t i = 0; i < overlays->badge_count; i++)
        if (is_ours(&overlays->def, frame, (uint32_t)(overlays->badges[i] >> 32), whole))
            throng_guild_add(guild, &overlays->badges[i], sizeof *overlays->badges);
    size_t count;
    const uint64_t *all = throng_guild_pool(guild, THRONG_TO_LEADER, sizeof *all, &count);
    if (!count) return;
    if (!throng_reserve(NULL, overlays->badges, count)) {
        throng_guild_lack_memory(guild);
        return;
    }
    throng_sort_keys(memcpy(overlays->badges, all, count * sizeof *all), count);
    overlays->badge_count = (uint32_t)count;
}

static void gather_routes(throng_guild *guild, throng_overlays *overlays, const throng_frame *frame,
                          uint32_t whole) {
    for (uint32_t i = 0; i < overlays->route_count; i++) {
        const throng_shown_route *route = &overlays->routes[i];
        if (!is_ours(&overlays->def, frame, route->serial, whole)) continue;
        const double head[ROUTE_HEAD] = {route->serial, route->point_count};
        throng_guild_add(guild, head, sizeof head);
        throng_guild_add(guild, route->points, sizeof *route->points * 3 * route->point_count);
    }
    size_t length;
    const double *all = throng_guild_pool(guild, THRONG_TO_LEADER, sizeof *all, &length);
    if (!length) return;
    throng_shown_route *routes = throng_allocate(NULL, length / ROUTE_HEAD, sizeof *routes);
    uint32_t count = 0;
    for (size_t at = 0; routes && at < length; at += ROUTE_HEAD + 3 * (size_t)all[at + 1])
        routes[count++] =
            (throng_shown_route){(uint32_t)all[at], (uint32_t)all[at + 1], all + at + ROUTE_HEAD};
    // Each rank has checked its own, so only memory can be lacking.
    if (!routes || throng_overlays_set_routes(overlays, routes, count, sizeof *routes, NULL))
        throng_guild_lack_memory(guild);
    throng_release(NULL, routes);
}

const throng_frame *throng_guild_gather_overlays(throng_guild *guild, throng_overlays *overlays,
                                                 const throng_place *place,
                                                 const throng_frame *frame) {
    uint32_t shown = overlays->def.shown;
    if (shown & THRONG_OVERLAY_DENSITY) gather_density(guild, &overlays->density, place, frame);
    if (!(shown & MARKS)) return frame;
    uint32_t whole = count_all(guild, frame);
    if (shown & THRONG_OVERLAY_ROUTES) gather_routes(guild, overlays, frame, whole);
    if (shown & THRONG_OVERLAY_STATES) gather_badges(guild, overlays, frame, whole);
    return excerpt_marked(guild, &overlays->def, frame, whole);
}

const throng_frame *throng_guild_riders(throng_guild *guild, const throng_place *place,
                                        const throng_frame *frame) {
    bool seen[THRONG_MAX_LINKS] = {0};
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    for (uint32_t i = 0; i < count; i++) {
        throng_link_def link;
        uint32_t index = figures[i].carrier - 1;
        if (!figures[i].carrier || !throng_place_link(place, index, &link, sizeof link) ||
            seen[index])
            continue;
        seen[index] = true;
        if (link.kind == THRONG_LIFT) throng_guild_add_figure(guild, frame, i, false);
    }
    return throng_guild_excerpt(guild, frame, THRONG_TO_LEADER, false);
}
