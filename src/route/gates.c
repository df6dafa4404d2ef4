#include "route/gates.h"

#include "base/error.h"
#include "base/memory.h"
#include "place/flight.h"
#include "place/place.h"

#define CLIMBING 1.6   // How much longer a stair seems than it takes, going up
#define DESCENDING 1.3 // and down. That is why people go out of their way for an escalator.
#define PAST_SEAM 0.05 // Metres at which a way counts as across.
#define AIM_PAST 0.3   // People aim further, so as not to slow down before they are.

static throng_gate *add_gate(throng_place *place, uint32_t link, uint32_t end, uint32_t sheet,
                             throng_point entry) {
    throng_gate *gate = &place->gates.at[place->gates.count];
    throng_spot at = throng_place_to_spot(place, sheet, entry);
    *gate = (throng_gate){.entry = throng_stand_clear(place, at, 4 * THRONG_THINNEST),
                          .link = link,
                          .sheet = sheet,
                          .next = place->sheets[sheet].first_gate,
                          .end = end,
                          .width = (float)place->links[link].width};
    gate->goal = throng_goal_at(gate->entry, sheet);
    place->sheets[sheet].first_gate = place->gates.count++;
    return gate;
}

static void add_service(throng_place *place, uint32_t index) {
    const throng_link_def *link = &place->links[index];
    double dx = link->to.x - link->from.x, dy = link->to.y - link->from.y;
    // A lift is as likely as not to be at its other end.
    double seconds = link->kind == THRONG_LIFT ? 1.5 * link->seconds + 4 : link->seconds;
    for (uint32_t end = 0; end < 2; end++) {
        throng_gate *gate = add_gate(place, index, end, end ? link->to_storey : link->from_storey,
                                     end ? link->to : link->from);
        gate->cost = (float)fmax(sqrt(dx * dx + dy * dy), seconds * THRONG_USUAL_SPEED);
        gate->open = !(end && link->one_way);
        gate->has_steps = link->kind == THRONG_LADDER;
    }
}

// The gate into a flight at one end, then the gate out of it there.
static throng_status add_mouth(throng_place *place, uint32_t index, uint32_t end,
                               throng_error *err) {
    const throng_link_def *link = &place->links[index];
    throng_mouth mouth = throng_mouth_of(link, end);
    double rise =
        place->sheets[throng_mouth_of(link, !end).storey].z - place->sheets[mouth.storey].z;
    double slowness = THRONG_USUAL_SPEED / throng_flight_speed(link, rise, THRONG_USUAL_SPEED);
    if (link->kind == THRONG_STAIR) slowness *= rise > 0 ? CLIMBING : DESCENDING;
    for (uint32_t leaving = 0; leaving < 2; leaving++) {
        double sign = leaving ? -1 : 1;
        uint32_t sheet = leaving ? place->storey_count + index : mouth.storey;
        throng_gate *gate =
            add_gate(place, index, end, sheet, throng_mouth_point(&mouth, sign * PAST_SEAM, 0));
        gate->cost = (float)(leaving ? 0 : mouth.length * fmax(slowness - 1, 0));
        gate->open = !link->one_way || end == leaving;
        gate->has_steps = !leaving && link->kind != THRONG_RAMP;
        throng_point corners[4];
        throng_mouth_strip(&mouth, sign * AIM_PAST, sign * THRONG_STUB, 0, corners);
        throng_status status = throng_area_create(&(throng_ring){corners, 4, THRONG_OUTLINE}, 1,
                                                  &place->allocator, &gate->area, err);
        if (status != THRONG_OK) return status;
        if (!throng_goal_in(&gate->goal, place, sheet, gate->area, &place->allocator))
            return throng_fail_memory(err);
    }
    return THRONG_OK;
}

// ---- Links ----

typedef struct found_link {
    uint32_t from;
    throng_link link;
} found_link;

typedef struct linker {
    const throng_place *place;
    found_link *found;
    uint32_t count, gate;
    bool failed;
} linker;

static uint32_t node_of(const throng_place *place, uint32_t gate) {
    return 2 * place->graph.corner_count + gate;
}

static void add_link(linker *l, uint32_t from, uint32_t to, throng_spot there, float width) {
    float length = throng_metres(l->place->gates.at[l->gate].entry.at, there);
    l->failed = l->failed || !throng_reserve(&l->place->allocator, l->found, l->count + 1);
    if (!l->failed) l->found[l->count++] = (found_link){from, {to, length, width}};
}

// Whoever comes out of the twin can go to the node, and whoever comes the other way can go in.
static void link_corner(linker *l, uint32_t node, float width) {
    throng_spot there = throng_node_spot(&l->place->graph, node);
    add_link(l, node_of(l->place, l->gate ^ 1), node, there, width);
    add_link(l, node ^ 1, node_of(l->place, l->gate), there, width);
}

static void link_gate(linker *l, throng_survey *survey) {
    const throng_place *place = l->place;
    const throng_gate *gates = place->gates.at, *gate = &gates[l->gate];
    if (gate->entry.triangle == THRONG_NONE) return;
    for (throng_survey_all(survey, gate->entry); throng_survey_next(survey);)
        link_corner(l, survey->node, survey->width);
    for (uint32_t i = place->sheets[gate->sheet].first_gate; i != THRONG_NONE; i = gates[i].next) {
        float width = throng_narrowest(&place->graph, gate->entry, gates[i].entry.at);
        if (i != l->gate && width > 0)
            add_link(l, node_of(place, l->gate ^ 1), node_of(place, i), gates[i].entry.at, width);
    }
}

static bool list_links(throng_place *place, const linker *l) {
    throng_gates *gates = &place->gates;
    uint32_t nodes = node_of(place, gates->count);
    gates->links = throng_allocate(&place->allocator, l->count, sizeof *gates->links);
    gates->first_links = throng_allocate(&place->allocator, nodes + 2, sizeof *gates->first_links);
    if (!gates->links || !gates->first_links) return false;
    for (uint32_t i = 0; i < l->count; i++) gates->first_links[l->found[i].from + 2]++;
    for (uint32_t i = 0; i < nodes; i++) gates->first_links[i + 2] += gates->first_links[i + 1];
    for (uint32_t i = 0; i < l->count; i++)
        gates->links[gates->first_links[l->found[i].from + 1]++] = l->found[i].link;
    return true;
}

static bool make_links(throng_place *place) {
    linker l = {.place = place};
    throng_window *stack =
        throng_allocate(&place->allocator, throng_survey_size(&place->graph), sizeof *stack);
    throng_survey survey = throng_survey_of(&place->graph, stack, (float)THRONG_MIN_RADIUS);
    for (; stack && l.gate < place->gates.count; l.gate++) link_gate(&l, &survey);
    bool ok = stack && !l.failed && list_links(place, &l);
    throng_release(&place->allocator, stack);
    throng_release(&place->allocator, l.found);
    return ok;
}

// An island is named by one more than its first triangle, so the names make a union-find forest.
static uint32_t root_of(uint32_t *islands, uint32_t triangle) {
    while (islands[triangle] != triangle + 1)
        triangle = (islands[triangle] = islands[islands[triangle] - 1]) - 1;
    return triangle;
}

static void join_islands(throng_place *place) {
    uint32_t *islands = place->graph.islands;
    for (const throng_gate *g = place->gates.at; g < place->gates.at + place->gates.count; g += 2)
        if (g[0].entry.triangle != THRONG_NONE && g[1].entry.triangle != THRONG_NONE) {
            uint32_t root = root_of(islands, g[1].entry.triangle);
            islands[root_of(islands, g[0].entry.triangle)] = root + 1;
        }
    for (uint32_t i = 0; i < place->graph.triangle_count; i++) islands[i] = root_of(islands, i) + 1;
}

throng_status throng_gates_build(throng_place *place, throng_error *err) {
    if (!place->link_count) return THRONG_OK;
    place->gates.at =
        throng_allocate(&place->allocator, 4 * (size_t)place->link_count, sizeof *place->gates.at);
    if (!place->gates.at) return throng_fail_memory(err);
    for (uint32_t i = 0; i < place->link_count; i++) {
        if (!throng_is_flight(&place->links[i])) {
            add_service(place, i);
            continue;
        }
        throng_status status = add_mouth(place, i, 0, err);
        if (status == THRONG_OK) status = add_mouth(place, i, 1, err);
        if (status != THRONG_OK) return status;
    }
    join_islands(place);
    return make_links(place) ? THRONG_OK : throng_fail_memory(err);
}

void throng_gates_release(throng_gates *gates, const throng_allocator *allocator) {
    for (uint32_t i = 0; i < gates->count; i++) {
        throng_goal_release(&gates->at[i].goal, allocator);
        throng_area_destroy(gates->at[i].area);
    }
    throng_release(allocator, gates->at);
    throng_release(allocator, gates->links);
    throng_release(allocator, gates->first_links);
}
