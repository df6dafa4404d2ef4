#include "motion/ground.h"

#include "place/place.h"
#include "place/terrain.h"

#define APPROACH 2.5F      // Metres from a flight at which feet start to allow for it.
#define OFF_LINE 0.45F     // Further above or below a flight than this, somebody is not on it.
#define WIDEST_SPLAY 0.53F // Radians, to which a long shoe turns out to fit a tread.
#define TOE_GAP 0.004F     // The least that is left between a shoe and a riser,
#define EASY_GAP 0.035F    // and what is left where there is room.

// ---- Finding flights ----

bool throng_flight_of(const throng_travel *travel, float elapsed, uint32_t link,
                      throng_flight *out) {
    const throng_place *place = travel->place;
    if (link - 1 >= place->link_count || place->links[link - 1].kind > THRONG_RAMP) return false;
    const throng_link_def *def = &place->links[link - 1];
    double from = place->sheets[def->from_storey].z, to = place->sheets[def->to_storey].z;
    throng_point foot = to < from ? def->to : def->from, head = to < from ? def->from : def->to;
    vec span = {(float)(head.x - foot.x), (float)(head.y - foot.y), 0};
    out->length = length(span);
    out->rise = (float)fabs(to - from);
    if (out->rise < 0.005F || out->rise > STEEPEST * out->length) return false;
    out->uphill = scale(span, 1 / out->length);
    vec start = {(float)(travel->x - foot.x), (float)(travel->y - foot.y),
                 (float)(travel->z - (to < from ? to : from))};
    out->person = seen_along(out->uphill,
                             add(start, scale((vec){travel->vx, travel->vy, travel->vz}, elapsed)));
    out->half_width = (float)def->width / 2;
    out->treads = throng_treads_of(def->kind, out->length, out->rise);
    return fabsf(out->person.z - out->rise * ramp(0, out->length, out->person.x)) < OFF_LINE &&
           fabsf(out->person.y) < out->half_width + APPROACH &&
           fabsf(out->person.x - out->length / 2) < out->length / 2 + APPROACH;
}

// How far a step to `aim` stops short of a flight, or infinity if it does not lead there.
static float distance_from(const throng_flight *flight, vec aim) {
    vec at = add(flight->person, seen_along(flight->uphill, aim));
    float half = flight->length / 2;
    if (fabsf(flight->person.x - half) < half)
        return fabsf(flight->person.y) < flight->half_width ? -INFINITY : INFINITY;
    return fabsf(at.y) < flight->half_width + 0.1F ? fabsf(at.x - half) - half : INFINITY;
}

static bool is_within_approach(const throng_travel *travel, const throng_link_def *link) {
    double reach = link->width / 2 + APPROACH;
    return 2 * fabs(travel->x - (link->from.x + link->to.x) / 2) <
               fabs(link->to.x - link->from.x) + 2 * reach &&
           2 * fabs(travel->y - (link->from.y + link->to.y) / 2) <
               fabs(link->to.y - link->from.y) + 2 * reach;
}

uint32_t throng_flight_near(const throng_travel *travel, float elapsed, vec aim,
                            throng_flight *out) {
    const throng_place *place = travel->place;
    if (throng_flight_of(travel, elapsed, travel->link, out)) return travel->link;
    if (travel->storey >= place->storey_count) return 0;
    uint32_t nearest = 0;
    float shortest = APPROACH;
    for (uint32_t i = place->sheets[travel->storey].first_gate; i != THRONG_NONE;
         i = place->gates.at[i].next) {
        uint32_t link = place->gates.at[i].link;
        throng_flight flight;
        if (!is_within_approach(travel, &place->links[link]) ||
            !throng_flight_of(travel, elapsed, link + 1, &flight))
            continue;
        float distance = distance_from(&flight, aim);
        if (distance >= shortest) continue;
        shortest = distance;
        nearest = link + 1;
        *out = flight;
    }
    return nearest;
}

bool throng_is_level(const throng_travel *travel) {
    const throng_place *place = travel->place;
    if (travel->link - 1 < place->link_count)
        return place->links[travel->link - 1].kind > THRONG_RAMP;
    return travel->storey < place->storey_count &&
           fabs(travel->z + travel->vz * travel->seconds - place->sheets[travel->storey].z) < 1e-4;
}

// ---- Standing on them ----

// The way that a foot points: uphill, and to the left of that.
static vec way_of(const throng_flight *flight, throng_shoe shoe, const throng_footprint *print) {
    return seen_along(flight->uphill, direction(shoe.facing + print->twist));
}

static void move_on_flight(const throng_flight *flight, throng_footprint *print, float uphill,
                           float left) {
    vec by = laid_along(flight->uphill, (vec){uphill, left, 0});
    print->x += by.x;
    print->y += by.y;
}

void throng_lay_on_ramp(const throng_flight *flight, throng_shoe shoe, throng_footprint *print) {
    float along = throng_on_flight(flight, print).x, uphill = way_of(flight, shoe, print).x;
    float heel = flight->rise * ramp(0, flight->length, along - shoe.heel * uphill);
    float toe = flight->rise * ramp(0, flight->length, along + shoe.toe * uphill);
    print->tilt = (toe - heel) / (shoe.heel + shoe.toe);
    print->z = heel + print->tilt * shoe.heel - flight->person.z;
}

bool throng_is_on_hills(const throng_travel *travel) {
    const throng_terrain *terrain = travel->place->terrain;
    if (!terrain || terrain->terraced || travel->storey || travel->link) return false;
    // A host may put people at any height.
    double ground =
        travel->place->sheets[0].z + throng_terrain_height(terrain, travel->x, travel->y);
    return fabs(travel->z - ground) < OFF_LINE;
}

void throng_lay_on_hills(const throng_travel *travel, float elapsed, throng_shoe shoe,
                         throng_footprint *print) {
    const throng_terrain *terrain = travel->place->terrain;
    vec way = direction(shoe.facing + print->twist);
    double x = travel->x + travel->vx * elapsed + print->x;
    double y = travel->y + travel->vy * elapsed + print->y;
    double z = travel->z + travel->vz * elapsed - travel->place->sheets[0].z;
    double heel = throng_terrain_height(terrain, x - shoe.heel * way.x, y - shoe.heel * way.y);
    double toe = throng_terrain_height(terrain, x + shoe.toe * way.x, y + shoe.toe * way.y);
    print->tilt = (float)(toe - heel) / (shoe.heel + shoe.toe);
    print->z = (float)(heel - z) + print->tilt * shoe.heel;
}

// How far a sole reaches from its ankle, the way of which `share` of its length points.
static float reach_of(throng_shoe shoe, float share) {
    return most(most(shoe.toe * share, -shoe.heel * share), 0.16F * (shoe.heel + shoe.toe));
}

static void splay_to_fit(const throng_flight *flight, throng_shoe shoe, throng_footprint *print) {
    float room = (flight->treads.going - 2 * TOE_GAP) / (shoe.heel + shoe.toe);
    vec way = way_of(flight, shoe, print);
    if (fabsf(way.x) <= room || room < direction(WIDEST_SPLAY).x) return;
    float angle = atanf(way.y / way.x);
    float side = shoe.side * angle > -0.15F ? shoe.side : -shoe.side;
    print->twist += side * acosf(room) - angle;
}

bool throng_fit_to_tread(const throng_flight *flight, throng_shoe shoe, throng_tread_range range,
                         throng_footprint *print) {
    throng_treads treads = flight->treads;
    vec at = throng_on_flight(flight, print);
    float uphill = way_of(flight, shoe, print).x;
    int tread = throng_tread_at(treads, at.x + uphill * (shoe.toe - shoe.heel) / 2);
    tread = tread < range.lowest ? range.lowest : tread > range.highest ? range.highest : tread;
    bool is_floor = tread == 0 || tread == treads.risers;
    if (!is_floor) splay_to_fit(flight, shoe, print);

    uphill = way_of(flight, shoe, print).x;
    float above = reach_of(shoe, uphill), below = reach_of(shoe, -uphill);
    float gap = is_floor ? EASY_GAP : clamp((treads.going - above - below) / 2, TOE_GAP, EASY_GAP);
    float start = tread > 0 ? throng_tread_start(treads, tread) : -INFINITY;
    float end = tread < treads.risers ? throng_tread_start(treads, tread + 1) : INFINITY;
    // A shoe that is too long hangs over the nosing, since it cannot go into the riser.
    float along = least(most(at.x, start + below + gap), end - above - gap);
    float half = most(flight->half_width - 0.1F, 0.05F);
    move_on_flight(flight, print, along - at.x, is_floor ? 0 : clamp(at.y, -half, half) - at.y);
    print->z = treads.riser * (float)tread - flight->person.z;
    print->tilt = 0;
    return least(along - start, end - along) < shoe.toe + 2 * EASY_GAP;
}

int throng_tread_under(const throng_flight *flight, const throng_footprint *print) {
    float tread = (print->z + flight->person.z) / flight->treads.riser;
    return (int)clamp(tread + 0.5F, 0, (float)flight->treads.risers);
}

void throng_keep_to_tread(const throng_flight *flight, throng_shoe shoe, const throng_foot *foot,
                          throng_footprint *aim) {
    vec at = throng_on_flight(flight, aim), now = throng_on_flight(flight, &foot->to);
    int tread = throng_tread_under(flight, &foot->to);
    bool first = tread == 0, last = tread == flight->treads.risers;
    if (foot->placed) {
        float half = first || last ? INFINITY : most(flight->half_width - 0.1F, 0.05F);
        *aim = foot->to;
        move_on_flight(flight, aim, 0, clamp(at.y, -half, half) - now.y);
        return;
    }
    // The foot may yet turn, so there must be room for it to point any way.
    float room = shoe.toe + EASY_GAP, along = at.x;
    if (!first) along = most(along, throng_tread_start(flight->treads, tread) + room);
    if (!last) along = least(along, throng_tread_start(flight->treads, tread + 1) - room);
    move_on_flight(flight, aim, along - at.x, 0);
    aim->z = foot->to.z;
    aim->tilt = 0;
}

// ---- Swinging over them ----

// The share of the time at which `ease` has gone this share of the way.
static float time_to_ease(float share) {
    return 0.5F - sinf(asinf(1 - 2 * clamp(share, 0, 1)) / 3);
}

static void clear_nosings(const throng_flight *flight, throng_shoe shoe, throng_foot *foot) {
    bool up = foot->to.z > foot->from.z;
    const throng_footprint *low = up ? &foot->from : &foot->to,
                           *high = up ? &foot->to : &foot->from;
    int first = throng_tread_under(flight, low), risers = throng_tread_under(flight, high) - first;
    if (risers == 0) return;
    foot->placed = true;
    foot->bow_z = up || risers == 1 ? 0.02F : 0.008F;

    foot->waiting = foot->dwell;
    float start = throng_on_flight(flight, low).x, run = throng_on_flight(flight, high).x - start;
    // The time is shared between rising and going on by how far each is.
    float height = high->z - low->z, way = length2d(high->x - low->x, high->y - low->y);
    foot->rising = clamp(1.4F * height / (height + 0.6F * way), 0.4F, risers == 1 ? 0.58F : 0.7F);
    float near = reach_of(shoe, way_of(flight, shoe, low).x);
    float far = reach_of(shoe, way_of(flight, shoe, high).x);
    for (int i = 1; i <= risers; i++) {
        float gap = throng_tread_start(flight->treads, first + i) - start - near;
        float over = time_to_ease(gap / most(run + far - near, 0.01F));
        float above =
            foot->rising * time_to_ease(flight->treads.riser * (float)i / (height + foot->bow_z));
        float lead = above - over * (1 - foot->dwell);
        if (lead > 0) foot->waiting = most(foot->waiting, lead / (1 - over));
    }
}

void throng_clear_flight(const throng_flight *flight, throng_shoe shoe, throng_foot *foot) {
    if (flight->treads.risers) {
        clear_nosings(flight, shoe, foot);
        if (!foot->placed) return;
        // Away from the riser, which a foot that turns as it swings would otherwise scrape.
        vec bow = seen_along(flight->uphill, (vec){foot->bow_x, foot->bow_y, 0});
        bow.x = -0.02F - shoe.toe * square(foot->to.twist - foot->from.twist) / 8;
        bow = laid_along(flight->uphill, bow);
        foot->bow_x = bow.x;
        foot->bow_y = bow.y;
        return;
    }
    float from = throng_on_flight(flight, &foot->from).x,
          to = throng_on_flight(flight, &foot->to).x;
    if (least(from, to) < flight->length + shoe.toe && most(from, to) > flight->length - shoe.toe)
        foot->bow_z = fabsf(to - from) * flight->rise / flight->length / 4;
}
