#include "scene/fingerprint.h"

#include "base/random.h"
#include "scene/quest.h"
#include "world/model_settings.h"

#define WITH THRONG_DIGEST

static uint64_t with_area(uint64_t digest, const throng_area *area) {
    return throng_mix(digest ^ (area ? throng_area_digest(area) : 0));
}

static uint64_t with_spread(uint64_t digest, throng_spread spread) {
    return WITH(digest, spread.mean, spread.sd, spread.low, spread.high);
}

static uint64_t with_start(uint64_t digest, const throng_crowd *c) {
    digest = with_area(WITH(digest, c->count, c->storey, c->inflow.count), c->start);
    if (c->playback) return throng_reel_digest(c->playback, digest);
    for (uint32_t i = 0; !c->start && i < c->count; i++)
        digest = WITH(digest, c->spots[i].x, c->spots[i].y, c->storeys[i]);
    for (uint32_t i = 0; i < c->inflow.count; i++)
        digest = WITH(digest, c->inflow.points[i].time, c->inflow.points[i].rate);
    return digest;
}

static uint64_t with_goals(uint64_t digest, const throng_crowd *c) {
    digest = WITH(digest, c->stop_count, c->then, c->weighs_queues);
    if (c->navigation) digest = throng_mix(digest); // Its own snapshot knows its settings.
    if (c->quest) digest = throng_quest_digest(c->quest, digest);
    for (uint32_t i = 0; c->goals && i < c->count; i++)
        digest = WITH(digest, c->goals[i].x, c->goals[i].y, c->goal_storeys[i]);
    for (uint32_t i = 0; i < c->stop_count; i++) {
        throng_stop s = c->stops[i];
        digest = WITH(digest, s.kind, s.storey, s.point.x, s.point.y, s.wait, s.alternative);
        digest = with_area(digest, s.area);
    }
    return digest;
}

static uint64_t digest_crowds(const throng_scene *scene) {
    uint64_t digest = scene->crowd_count;
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        const throng_crowd *c = &scene->crowds[i];
        digest = with_goals(with_start(digest, c), c);
        if (c->carried) digest = WITH(digest, c->carried);
        digest = with_spread(with_spread(with_spread(digest, c->speed), c->radius), c->delay);
        digest = WITH(digest, c->smallest_group, c->largest_group, c->impaired, c->wheelchairs,
                      c->rank, c->facing, c->heading, c->face.x, c->face.y);
        if (c->model != scene->world.model || c->mass.mean > 0 || c->spacing > 0)
            digest = with_spread(WITH(digest, c->model, c->spacing), c->mass);
    }
    const throng_flow_def *f = &scene->flow;
    if (scene->first_carried)
        digest =
            WITH(digest, f->speed, f->density, f->cell, f->relaxation_time, f->push, f->substeps);
    return digest + throng_cast_digest(scene->cast);
}

static uint64_t digest_barriers(const throng_scene *scene) {
    uint64_t digest = scene->barrier_count;
    for (uint32_t i = 0; i < scene->barrier_count; i++) {
        const throng_barrier *barrier = &scene->barriers[i];
        digest = with_area(WITH(digest, barrier->storey, barrier->closed), barrier->area);
    }
    for (uint32_t i = 0; i < scene->change_count; i++) {
        const throng_change *change = &scene->changes[i];
        digest = WITH(digest, (double)change->tick, change->barrier, change->closes);
    }
    return throng_match_digest(&scene->match, digest) + throng_script_digest(scene);
}

throng_fingerprint throng_fingerprint_of(const throng_scene *scene) {
    const throng_world_def *w = &scene->world;
    uint64_t steering =
        WITH(0, w->time_step, w->model, w->neighbours, w->range, w->horizon, w->max_speed);
    if (w->search) steering = WITH(steering, w->search);
    if (w->search == THRONG_SEARCH_VORONOI)
        steering = WITH(steering, w->voronoi_cell, w->voronoi_radius, w->voronoi_rays,
                        w->voronoi_angle, w->voronoi_feelers);
    steering = throng_digest_model_settings(steering, w);
    throng_scene_focus focus = scene->focus;
    if (focus.range)
        steering = WITH(steering, focus.point.x, focus.point.y, focus.range, focus.person);
    return (throng_fingerprint){{w->seed, steering, digest_crowds(scene), digest_barriers(scene)}};
}

const char *throng_fingerprint_difference(const throng_fingerprint *a,
                                          const throng_fingerprint *b) {
    static const char *const keys[THRONG_FINGERPRINT_PARTS] = {"seed", "dt or steering", "crowds",
                                                               "barriers or events"};
    for (int i = 0; i < THRONG_FINGERPRINT_PARTS; i++)
        if (a->parts[i] != b->parts[i]) return keys[i];
    return NULL;
}
