#include "world/snapshot.h"

#include <string.h>

#include "base/random.h"
#include "world/searches.h"

static void code_spot(throng_codec *c, throng_spot *p) {
    throng_code_i32(c, &p->x);
    throng_code_i32(c, &p->y);
}

static void code_point(throng_codec *c, throng_point *p) {
    throng_code_double(c, &p->x);
    throng_code_double(c, &p->y);
}

void throng_code_settings(throng_codec *c, throng_settings *settings) {
    throng_world_def *def = &settings->def;
    throng_code_u32(c, &def->capacity);
    throng_code_u64(c, &def->seed);
    throng_code_double(c, &def->time_step);
    def->model = (throng_model)throng_code(c, def->model);
    throng_code_search(c, def);
    throng_code_double(c, &def->range);
    throng_code_double(c, &def->horizon);
    throng_code_double(c, &def->max_speed);
    throng_code_u64(c, &settings->ticks);
    throng_code_u64(c, &settings->added);
    throng_code_u64(c, &settings->left);
    throng_code_u64(c, &settings->removed);
    throng_code_double(c, &settings->remainder);
    throng_code_u32(c, &settings->highest_serial);
    throng_code_u32(c, &settings->obstacle_version);
    throng_code_i32(c, &settings->range);
    throng_code_i32(c, &settings->smallest);
    throng_code_i32(c, &settings->largest);
    throng_code_i32(c, &settings->fastest);
}

void throng_code_focus(throng_codec *c, throng_focus *focus) {
    code_point(c, &focus->point);
    throng_code_double(c, &focus->range);
}

void throng_code_stop(throng_codec *c, throng_stop *stop, uint32_t *area) {
    stop->kind = (throng_stop_kind)throng_code(c, stop->kind);
    throng_code_u32(c, &stop->storey);
    code_point(c, &stop->point);
    throng_code_u32(c, area);
    throng_code_double(c, &stop->wait);
    throng_code_u32(c, &stop->alternative);
}

void throng_code_pose(throng_codec *c, throng_obstacle *obstacle) {
    throng_code_u32(c, &obstacle->storey);
    code_point(c, &obstacle->pose.offset);
    throng_code_double(c, &obstacle->pose.angle);
}

void throng_code_car(throng_codec *c, throng_car *car) {
    car->end = throng_code(c, car->end) & 1;
    throng_code_u32(c, &car->since);
    car->travelling = throng_code(c, car->travelling);
}

void throng_code_group(throng_codec *c, throng_group *group) {
    throng_code_u32(c, &group->leader);
    throng_code_i32(c, &group->radius);
    group->wheelchair = throng_code(c, group->wheelchair);
}

// Ten words, as a way is.
static void code_ride(throng_codec *c, throng_ride *ride) {
    code_spot(c, &ride->from);
    code_spot(c, &ride->berth);
    throng_code_u32(c, &ride->gate);
    throng_code_u32(c, &ride->boarded);
    throng_code_u32(c, &ride->inside);
    throng_code_u32(c, &ride->departs);
    throng_code_u32(c, &ride->arrives);
    throng_code(c, 0);
}

static void code_way(throng_codec *c, throng_way *way) {
    code_spot(c, &way->end);
    throng_code_u32(c, &way->node);
    throng_code_u32(c, &way->next);
    uint32_t word = throng_code(c, way->gate | (uint32_t)way->hop_count << 16 |
                                       (uint32_t)way->met_obstacle << 24);
    way->gate = (uint16_t)word;
    way->hop_count = (uint8_t)(word >> 16);
    way->met_obstacle = word >> 24;
    if (throng_is_detour(way->node) || throng_is_detour(way->next)) {
        code_spot(c, &way->detour.tips[0]);
        code_spot(c, &way->detour.tips[1]);
        throng_code_float(c, &way->detour.room);
        return;
    }
    for (uint8_t *hop = way->hops; hop < way->hops + THRONG_MAX_HOPS; hop += 4) {
        word = throng_code(c, hop[0] | (uint32_t)hop[1] << 8 | (uint32_t)hop[2] << 16 |
                                  (uint32_t)hop[3] << 24);
        for (int i = 0; i < 4; i++) hop[i] = (uint8_t)(word >> 8 * i);
    }
}

static void code_quad(throng_codec *c, void *quad) {
    uint32_t words[4];
    memcpy(words, quad, sizeof words);
    for (int i = 0; i < 4; i++) throng_code_u32(c, &words[i]);
    memcpy(quad, words, sizeof words);
}

void throng_code_record(throng_codec *c, throng_record *record) {
    throng_plan *plan = &record->plan;
    code_quad(c, &record->body);
    code_quad(c, &record->aim);
    code_quad(c, &record->self);
    if (record->self.tag & THRONG_ABOARD) code_ride(c, &plan->ride);
    else code_way(c, &plan->way);
    code_spot(c, &plan->point);
    throng_code_float(c, &plan->beyond);
    throng_code_u32(c, &plan->route);
    throng_code_u32(c, &plan->group);
    throng_code_u32(c, &plan->legs);
    plan->stop = (uint16_t)throng_code(c, plan->stop);
    plan->speed = (uint16_t)throng_code(c, plan->speed);
    plan->seen = (uint16_t)throng_code(c, plan->seen);
    uint32_t bits =
        throng_code(c, (uint32_t)(plan->phase | plan->then << 3 | plan->switches << 5 |
                                  plan->wheelchair << 7 | plan->patch << 8 | plan->stuck << 14));
    plan->phase = bits & 7;
    plan->then = bits >> 3 & 3;
    plan->switches = bits >> 5 & 3;
    plan->wheelchair = bits >> 7 & 1;
    plan->patch = bits >> 8 & 63;
    plan->stuck = bits >> 14 & 3;
}

static uint64_t with_number(uint64_t digest, double number) {
    uint64_t bits;
    number += 0.0; // No minus zero.
    memcpy(&bits, &number, sizeof bits);
    return throng_mix(digest ^ bits);
}

uint64_t throng_place_digest(const throng_place *place) {
    uint64_t digest = place->storey_count;
    for (const throng_sheet *s = place->sheets; s < place->sheets + place->storey_count; s++) {
        uint64_t points = 0; // A sum, since rings may start anywhere.
        for (uint32_t i = 0; i < s->ground->border.spot_count; i++)
            points += with_number(with_number(0, s->ground->points[i].x), s->ground->points[i].y);
        digest = with_number(digest + points, s->z);
    }
    for (const throng_link_def *l = place->links; l < place->links + place->link_count; l++) {
        const double numbers[] = {l->kind,    l->from_storey, l->to_storey, l->from.x,  l->from.y,
                                  l->to.x,    l->to.y,        l->width,     l->seconds, l->capacity,
                                  l->one_way, l->up_speed,    l->down_speed};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
            digest = with_number(digest, numbers[i]);
    }
    return digest;
}

uint64_t throng_graph_digest(const throng_place *place) {
    const throng_graph *graph = &place->graph;
    uint64_t digest = graph->corner_count;
    for (const throng_corner *c = graph->corners; c < graph->corners + graph->corner_count; c++)
        digest = throng_mix(digest ^ ((uint64_t)(uint32_t)c->at.x << 32 | (uint32_t)c->at.y));
    for (uint32_t i = 0; i < graph->first_links[2 * (size_t)graph->corner_count]; i++)
        digest = throng_mix(digest ^ graph->links[i].to);
    return digest;
}
