// The host's loops over seams and services.
#include "base/try.h"
#include "world/guests.h"

#define MOST_DENSE 8 // People in a square metre, for whose images there is room.

uint32_t throng_seam_rows(const throng_place *place, uint32_t capacity) {
    double rows = 0;
    for (const throng_link_def *l = place->links; l < place->links + place->link_count; l++)
        rows += throng_is_flight(l)
                    ? 4 * THRONG_SEAM_SIGHT * (l->width + 2 * THRONG_SEAM_SIDE) * MOST_DENSE
                    : l->capacity;
    return (uint32_t)fmin(rows, 4.0 * capacity);
}

bool throng_has_services(const throng_place *place) {
    for (uint32_t i = 0; i < place->link_count; i++)
        if (!throng_is_flight(&place->links[i])) return true;
    return false;
}

static void visit_seams(throng_world *world, bool crossing) {
    const throng_gates *gates = &world->place->gates;
    throng_make_room(world);
    uint32_t end = world->row_count;
    for (uint32_t i = 0; i < gates->count; i++) {
        const throng_gate *gate = &gates->at[i];
        if (!gate->area) continue;
        throng_nearby nearby =
            throng_rows_near(world, gate->entry.at, throng_seam_reach(gate), end);
        while (throng_next_near(world, &nearby)) {
            if (!crossing) throng_mirror_if_near(world, i, nearby.row);
            else if (throng_has_crossed(world, i, nearby.row))
                throng_cross_seam(world, i, nearby.row);
        }
    }
}

void throng_mirror_links(throng_world *world) {
    const throng_gates *gates = &world->place->gates;
    if (!gates->count) return;
    visit_seams(world, false);
    for (uint32_t gate = 0; gate < gates->count; gate += 2) {
        if (gates->at[gate].area) continue;
        for (throng_nearby rider = throng_riders_of(world, gate); throng_next_near(world, &rider);)
            throng_mirror_rider(world, rider.row);
    }
}

throng_status throng_run_links(throng_world *world, throng_error *err) {
    const throng_gates *gates = &world->place->gates;
    if (!gates->count) return THRONG_OK;
    visit_seams(world, true);
    RETURN_IF_FAILED(throng_invite_visitors(world, err));
    for (uint32_t gate = 0; gate < gates->count; gate += 2) {
        if (gates->at[gate].area) continue;
        throng_make_room(world);
        throng_run_service(world, gate, throng_find_custom(world, gate));
    }
    return throng_dismiss_visitors(world, err);
}
