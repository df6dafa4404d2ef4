// All six steering models in one world, and rays among them.
#include <throng/rays.h>

#include "checks.h"
#include "script.h"

static void add_each_model(trial *t, uint32_t count, throng_route_id wander) {
    for (uint32_t i = 0; i < count; i++) {
        throng_point at = somewhere_in(t, 0, (throng_box){9, 12, 13, 15});
        // Some boids roam, and some people have only their radius to go by.
        throng_person_def def = newcomer(t, 0, at, i % 12 == THRONG_BOIDS ? NO_ROUTE : wander);
        def.model = (throng_model)(i % 6);
        def.mass = i % 5 ? roll(t, 20, 120) : 0;
        add(t, def);
    }
}

static void compare_rays(trial *t, role with) {
    enum { ROOM = 8 };
    throng_gaze gaze;
    throng_gaze_init(&gaze);
    gaze.from = (throng_point){11, 13.5};
    uint32_t seen = 0;
    for (int i = 0; i < 3 && !t->check->failed; i++) {
        throng_hit hits[2];
        throng_person people[2][ROOM];
        uint32_t counts[2] = {0, 0};
        throng_error err;
        gaze.heading = 2.1 * i;
        for (int k = 0; k < 2; k++) {
            const throng_world *world = t->replicas[k ? with : REFERENCE].world;
            if (throng_world_cast_ray(world, &gaze, &hits[k], sizeof *hits, &err) == THRONG_OK &&
                throng_world_read_visible(world, &gaze, people[k], ROOM, sizeof **people,
                                          &counts[k], &err) == THRONG_OK)
                continue;
            fail_in(t, with, "%s", err.message);
            return;
        }
        bool alike = hits[0].serial == hits[1].serial && hits[0].distance == hits[1].distance &&
                     counts[0] == counts[1];
        for (uint32_t k = 0; alike && k < counts[0] && k < ROOM; k++)
            alike = people[0][k].serial == people[1][k].serial;
        if (!alike) fail_in(t, with, "gaze %d saw other things than on the CPU", i);
        seen += counts[0];
    }
    expect(t->check, seen > 0);
}

void check_models(check *c) {
    if (c->model != THRONG_WALK) return;
    bool tiny = c->effort == TINY;
    uint32_t each = tiny ? 6 : by_effort(c, 43, 403), ticks = tiny ? 2 : by_effort(c, 25, 200);
    trial t;
    trial_prepare(&t, c, build_house(c, 20), 2 * each + HOUSE_LINKS);
    t.def.model = THRONG_ELASTIC;
    t.def.time_step = 0.25;
    t.unwatched = tiny;
    trial_start(&t);
    throng_route_id wander = add_wandering(&t, 0);
    add_each_model(&t, each, wander);
    if (!tiny) add_obstacle(&t, 0, (throng_box){6.5, 12.5, 7.5, 13.5});
    for (uint32_t link = 0; link < HOUSE_LINKS && !tiny; link++)
        send_through(&t, link, THRONG_LEAVE);
    trial_run_to(&t, 2);
    compare_rays(&t, tiny ? UNREAD : WATCHED);
    if (!tiny) {
        trial_run_to(&t, ticks);
        must(&t, (call){STEER, .person = anybody(&t).id, .point = {0.5, 0}});
        must(&t, (call){REMOVE, .person = anybody(&t).id});
        add_each_model(&t, each, wander);
        trial_reload(&t, REFERENCE, c->device);
        trial_run_to(&t, 2 * ticks);
        for (uint32_t link = 0; link < HOUSE_LINKS; link++) expect(c, t.seen.on_link[link] > 0);
    }
    trial_end(&t);
}
