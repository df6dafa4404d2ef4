#include "scene/crowd.h"

#include <math.h>

#include "base/random.h"
#include "people/traits.h"

#define PI 3.14159265358979323846

// Where each quantity's numbers start in a person's stream. Lower ones belong to their traits.
enum { DRAWS = 64, SPEED_DRAWS = DRAWS, RADIUS_DRAWS = 2 * DRAWS, HEADING_DRAW = 3 * DRAWS };

// Draws again rather than clamping, which would heap people up on the two limits.
static double draw(throng_spread spread, uint64_t seed, uint32_t serial, uint32_t first) {
    for (uint32_t i = 0; spread.sd > 0 && i < DRAWS; i++) {
        uint64_t bits = throng_random(seed, THRONG_STREAM_SPEED, serial, first + i);
        double value = spread.mean + spread.sd * throng_normal(bits);
        if (value >= spread.low && value <= spread.high) return value;
    }
    return spread.mean;
}

double throng_crowd_radius(const throng_crowd *crowd, uint64_t seed, uint32_t index) {
    uint32_t serial = crowd->first_serial + index;
    if (crowd->radius.mean > 0) return draw(crowd->radius, seed, serial, RADIUS_DRAWS);
    return throng_traits_radius(throng_traits_draw(seed, serial));
}

static double speed_of(const throng_crowd *crowd, const throng_world_def *world, uint32_t serial) {
    if (crowd->speed.mean > 0) return draw(crowd->speed, world->seed, serial, SPEED_DRAWS);
    double own = throng_traits_speed(throng_traits_draw(world->seed, serial), world->seed, serial);
    return fmin(own, 0.999 * THRONG_MAX_STRIDE / world->time_step);
}

// atan2, which differs between C libraries. Adding its length to x halves a vector's angle, and
// five halvings leave one small enough for a short series.
static double angle_of(double x, double y) {
    if (fabs(y) < 1e-9) return x < 0 ? PI : 0;
    for (int i = 0; i < 5; i++) x += sqrt(x * x + y * y);
    double slope = y / x, square = slope * slope;
    return 32 * slope * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square / 7)));
}

static double heading_of(const throng_crowd *crowd, uint64_t seed, uint32_t serial,
                         throng_point spot) {
    if (crowd->facing == THRONG_FACE_HEADING) return crowd->heading;
    if (crowd->facing == THRONG_FACE_POINT)
        return angle_of(crowd->face.x - spot.x, crowd->face.y - spot.y);
    if (crowd->goals || crowd->stop_count) return NAN;
    uint64_t bits = throng_random(seed, THRONG_STREAM_SPEED, serial, HEADING_DRAW);
    return (2 * throng_uniform(bits) - 1) * PI;
}

throng_person_def throng_crowd_person(const throng_crowd *crowd, const throng_world_def *world,
                                      uint32_t index, throng_point spot) {
    throng_person_def person;
    throng_person_def_init(&person);
    person.serial = crowd->first_serial + index;
    person.position = spot;
    person.radius = throng_crowd_radius(crowd, world->seed, index);
    person.speed = speed_of(crowd, world, person.serial);
    person.heading = heading_of(crowd, world->seed, person.serial, spot);
    return person;
}

uint32_t throng_crowd_due(const throng_crowd *crowd, double time) {
    if (crowd->rate == 0) return crowd->count;
    double due = time * crowd->rate + (1 + 1e-6); // The first is due at time 0.
    return due < crowd->count ? (uint32_t)due : crowd->count;
}
