#include "render/openings.h"

#include "base/memory.h"
#include "place/flight.h"
#include "render/models.h"

#define SHORT_OF_MOUTH 0.12 // A floor may end a little before its flight starts.
#define ROUNDING 0.01

throng_strip throng_strip_of(const throng_link_def *link, uint32_t end) {
    throng_mouth mouth = throng_mouth_of(link, end);
    if (mouth.length < ROUNDING) mouth.inwards = (throng_point){1, 0};
    return (throng_strip){mouth.at, mouth.inwards, 0, mouth.length, mouth.half};
}

throng_point throng_strip_point(throng_strip strip, double along, double left) {
    return (throng_point){strip.at.x + along * strip.way.x - left * strip.way.y,
                          strip.at.y + along * strip.way.y + left * strip.way.x};
}

// Metres along the strip, and to its left.
static throng_point within(const throng_strip *strip, throng_point point) {
    double x = point.x - strip->at.x, y = point.y - strip->at.y;
    return (throng_point){x * strip->way.x + y * strip->way.y, y * strip->way.x - x * strip->way.y};
}

// A flight that is solid underneath fills its well, which then needs no wall of its own.
static throng_opening opening_of_flight(throng_strip strip, bool fills_well) {
    throng_opening opening = {strip, strip};
    opening.gap.near = -SHORT_OF_MOUTH;
    opening.gap.far = ROUNDING;
    if (fills_well) {
        opening.gap.far += fmax(strip.far, THRONG_STUB + THRONG_FLIGHT_SIDE);
        opening.gap.half += THRONG_FLIGHT_SIDE + ROUNDING;
    }
    return opening;
}

bool throng_openings_find(throng_openings *openings, const throng_place *place, uint32_t storey,
                          double base) {
    *openings = (throng_openings){0};
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(place, i / 2, &link, sizeof link); i++) {
        const uint32_t ends[] = {link.from_storey, link.to_storey};
        if (ends[i % 2] != storey || link.kind == THRONG_TURNSTILE) continue;
        throng_strip strip = throng_strip_of(&link, i % 2);
        throng_opening opening = {strip, strip};
        double z = throng_place_height(place, storey);
        bool is_foot = z <= throng_place_height(place, ends[!(i % 2)]);
        if (link.kind <= THRONG_ESCALATOR)
            opening = opening_of_flight(strip, is_foot && throng_is_grounded(z - base));
        else if (strip.far < ROUNDING) continue;
        if (!throng_reserve(NULL, openings->items, openings->count + 1)) return false;
        openings->items[openings->count++] = opening;
    }
    return true;
}

bool throng_openings_near(throng_openings openings, throng_point point, double margin) {
    for (uint32_t i = 0; i < openings.count; i++) {
        const throng_strip *path = &openings.items[i].path;
        throng_point at = within(path, point);
        if (at.x > path->near - margin && at.x < path->far + margin &&
            fabs(at.y) < path->half + margin)
            return true;
    }
    return false;
}

// Narrows `shares` to where a value that runs from `from` to `to` is between `low` and `high`.
static void narrow(double shares[2], double from, double to, double low, double high) {
    if (from == to) {
        if (from < low || from > high) shares[1] = -1;
        return;
    }
    double first = (low - from) / (to - from), second = (high - from) / (to - from);
    shares[0] = fmax(shares[0], fmin(first, second));
    shares[1] = fmin(shares[1], fmax(first, second));
}

void throng_openings_next_gap(throng_openings openings, throng_point a, throng_point b,
                              double after, double gap[2]) {
    gap[0] = gap[1] = 1;
    for (uint32_t i = 0; i < openings.count; i++) {
        const throng_strip *strip = &openings.items[i].gap;
        throng_point from = within(strip, a), to = within(strip, b);
        double shares[] = {after, 1};
        narrow(shares, from.x, to.x, strip->near, strip->far);
        narrow(shares, from.y, to.y, -strip->half, strip->half);
        if (shares[0] >= shares[1] || shares[0] >= gap[0]) continue;
        gap[0] = shares[0];
        gap[1] = shares[1];
    }
}
