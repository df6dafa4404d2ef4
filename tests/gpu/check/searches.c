// The Voronoi, scatter and gather searches: hashes, and what a researcher reads of them.
#include <string.h>
#include <throng/search.h>

#include "checks.h"
#include "script.h"

#define SPOT ((throng_point){14, 14})
enum { SIDE = 48 }; // Cells of the map that are compared, round the spot.

typedef struct findings {
    uint32_t serials[THRONG_MAX_NEIGHBOURS], count;
} findings;

// Returns how many neighbours there are in all.
static uint32_t compare_neighbours(trial *t, role with) {
    uint32_t total = 0;
    for (const throng_person *p = t->people; p < t->people + t->count && !t->check->failed; p++) {
        findings ours = {{0}, 0}, theirs = {{0}, 0};
        throng_error err;
        if (throng_person_read_neighbours(t->replicas[REFERENCE].world, p->id, ours.serials,
                                          &ours.count, &err) ||
            throng_person_read_neighbours(t->replicas[with].world, p->id, theirs.serials,
                                          &theirs.count, &err))
            fail_in(t, with, "throng_person_read_neighbours: %s", err.message);
        if (memcmp(&ours, &theirs, sizeof ours) != 0)
            fail_in(t, with, "person %u heeded other people than on the CPU", p->serial);
        total += ours.count;
    }
    return total;
}

static void compare_maps(trial *t, role with) {
    uint32_t ours[SIDE * SIDE], theirs[SIDE * SIDE], painted = 0;
    const throng_point corner = {SPOT.x - 6, SPOT.y - 6};
    throng_error err;
    if (throng_world_read_voronoi(t->replicas[REFERENCE].world, 0, corner, SIDE, SIDE, ours,
                                  &err) ||
        throng_world_read_voronoi(t->replicas[with].world, 0, corner, SIDE, SIDE, theirs, &err)) {
        fail_in(t, with, "throng_world_read_voronoi: %s", err.message);
        return;
    }
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        painted += ours[i] != 0;
        if (ours[i] != theirs[i]) fail_in(t, with, "cell %u of the Voronoi map differs", i);
    }
    expect(t->check, painted > 0);
}

static void compare_findings(trial *t) {
    role with = t->unwatched ? UNREAD : WATCHED;
    if (t->check->failed) return;
    expect(t->check, compare_neighbours(t, with) > 0);
    if (t->def.search == THRONG_SEARCH_VORONOI) compare_maps(t, with);
}

// Storeys, a heap, a focus, a body that widens the range, and a snapshot.
static void search_house(check *c, throng_search_kind search) {
    bool tiny = c->effort == TINY;
    uint32_t each = tiny ? 3 : by_effort(c, 41, 401), ticks = tiny ? 2 : by_effort(c, 6, 60);
    trial t;
    trial_prepare(&t, c, tiny ? build_square(c, 16) : build_house(c, 20),
                  3 * each + HOUSE_LINKS + 1);
    t.def.search = search;
    t.def.time_step = 0.25;
    t.unwatched = tiny;
    trial_start(&t);
    throng_route_id wander = add_wandering(&t, 0);
    for (uint32_t i = 0; i < each; i++) add(&t, newcomer(&t, 0, SPOT, wander));
    for (uint32_t storey = 0; storey < (tiny ? 1U : 2U); storey++)
        scatter(&t, each, storey, wander);
    for (uint32_t link = 0; link < HOUSE_LINKS && !tiny; link++)
        send_through(&t, link, THRONG_LEAVE);
    trial_run_to(&t, ticks);
    compare_findings(&t);
    if (!tiny) {
        throng_person_def giant = newcomer(&t, 0, (throng_point){10, 14}, wander);
        giant.radius = THRONG_MAX_RADIUS;
        add(&t, giant);
        must(&t, (call){SET_FOCUS, .point = SPOT, .amount = 4});
        trial_run_to(&t, 2 * ticks);
        trial_reload(&t, REFERENCE, c->device);
        trial_run_to(&t, 3 * ticks);
        compare_findings(&t);
        expect(c, t.seen.on_link[STAIR] > 0);
    }
    trial_end(&t);
}

void check_searches(check *c) {
    if (c->effort != FULL && c->model != THRONG_WALK) return; // A search never reads the model.
    search_house(c, THRONG_SEARCH_VORONOI);
    search_house(c, THRONG_SEARCH_SCATTER);
    search_house(c, THRONG_SEARCH_GATHER);
}
