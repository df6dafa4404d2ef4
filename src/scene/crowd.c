#include "scene/crowd.h"

#include <math.h>

#include "base/random.h"

#define PI 3.14159265358979323846

// Where each quantity's numbers start in a person's stream. Lower ones belong to their traits.
enum {
    DRAWS = 64,
    SPEED_DRAWS = DRAWS,
    RADIUS_DRAWS = 2 * DRAWS,
    HEADING_DRAW = 3 * DRAWS,
    GROUP_DRAW,
    MOBILITY_DRAW,
    DELAY_DRAWS = 4 * DRAWS,
    MASS_DRAWS = 5 * DRAWS
};

// RiMEA's speeds for impaired mobility, which serve for wheelchairs too.
static const throng_spread impaired_speed = {0.61, 0, 0.46, 0.76};
#define WHEELCHAIR_RADIUS 0.35 // An estimate: a chair and its user's hands are about 0.7 m wide.

// Draws again rather than clamping, which would heap people up on the two limits.
static double draw(throng_spread spread, uint64_t seed, uint32_t serial, uint32_t first) {
    if (spread.low == spread.high) return spread.mean;
    if (spread.sd == 0)
        return spread.low +
               (spread.high - spread.low) *
                   throng_uniform(throng_random(seed, THRONG_STREAM_SPEED, serial, first));
    for (uint32_t i = 0; i < DRAWS; i++) {
        uint64_t bits = throng_random(seed, THRONG_STREAM_SPEED, serial, first + i);
        double value = spread.mean + spread.sd * throng_normal(bits);
        if (value >= spread.low && value <= spread.high) return value;
    }
    return spread.mean;
}

// Steps of an irrational part of a turn, unlike random draws, give even a small crowd its shares.
static throng_mobility mobility_of(const throng_crowd *crowd, uint64_t seed, uint32_t index) {
    if (crowd->impaired + crowd->wheelchairs == 0) return THRONG_FULLY_MOBILE;
    uint64_t first = throng_random(seed, THRONG_STREAM_SPEED, crowd->first_serial, MOBILITY_DRAW);
    double part = throng_uniform(first + index * 0xbb67ae8584caa73bU); // The root of 3, less 1.
    if (part < crowd->wheelchairs) return THRONG_IN_WHEELCHAIR;
    return part < crowd->wheelchairs + crowd->impaired ? THRONG_IMPAIRED : THRONG_FULLY_MOBILE;
}

double throng_crowd_radius(const throng_crowd *crowd, uint64_t seed, uint32_t index) {
    uint32_t serial = crowd->first_serial + index;
    if (crowd->radius.mean > 0) return draw(crowd->radius, seed, serial, RADIUS_DRAWS);
    if (mobility_of(crowd, seed, index) == THRONG_IN_WHEELCHAIR) return WHEELCHAIR_RADIUS;
    return throng_cast_radius(crowd->cast, serial);
}

double throng_crowd_room(const throng_crowd *crowd, double radius) {
    return fmax(radius, crowd->spacing / 2);
}

bool throng_crowd_radii_vary(const throng_crowd *crowd) {
    return crowd->radius.mean == 0 || crowd->radius.low < crowd->radius.high;
}

double throng_crowd_delay(const throng_crowd *crowd, uint64_t seed, uint32_t index) {
    return draw(crowd->delay, seed, crowd->first_serial + index, DELAY_DRAWS);
}

uint32_t throng_crowd_storey(const throng_crowd *crowd, uint32_t index) {
    return crowd->storeys ? crowd->storeys[index] : crowd->storey;
}

uint32_t throng_crowd_group_size(const throng_crowd *crowd, uint64_t seed, uint32_t first) {
    uint32_t size = crowd->smallest_group, choices = crowd->largest_group - size + 1;
    if (choices > 1)
        size += throng_random(seed, THRONG_STREAM_SPEED, crowd->first_serial + first, GROUP_DRAW) %
                choices;
    return size < crowd->count - first ? size : crowd->count - first;
}

static double speed_of(const throng_crowd *crowd, const throng_world_def *world, uint32_t serial,
                       throng_mobility mobility) {
    if (crowd->speed.mean > 0) return draw(crowd->speed, world->seed, serial, SPEED_DRAWS);
    if (mobility != THRONG_FULLY_MOBILE)
        return draw(impaired_speed, world->seed, serial, SPEED_DRAWS);
    double own = throng_cast_speed(crowd->cast, serial);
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
    if (crowd->facing == THRONG_FACE_FROM_SEAT)
        return crowd->seats[serial - crowd->first_serial]->heading;
    if (crowd->facing == THRONG_FACE_POINT)
        return angle_of(crowd->face.x - spot.x, crowd->face.y - spot.y);
    if ((crowd->goals || crowd->stop_count || crowd->quest) && crowd->delay.high == 0) return NAN;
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
    person.storey = throng_crowd_storey(crowd, index);
    person.rank = crowd->rank;
    throng_mobility mobility = mobility_of(crowd, world->seed, index);
    person.wheelchair = mobility == THRONG_IN_WHEELCHAIR;
    person.speed = speed_of(crowd, world, person.serial, mobility);
    person.model = crowd->model;
    if (crowd->mass.mean > 0)
        person.mass = draw(crowd->mass, world->seed, person.serial, MASS_DRAWS);
    else if (crowd->is_weighed) person.mass = throng_cast_mass(crowd->cast, person.serial);
    person.heading = heading_of(crowd, world->seed, person.serial, spot);
    return person;
}

uint32_t throng_crowd_due(const throng_crowd *crowd, double time) {
    if (!crowd->inflow.points) return crowd->count;
    return (uint32_t)fmin(throng_inflow_due(&crowd->inflow, time), crowd->count);
}

uint32_t throng_crowd_first_sector(const throng_crowd *crowd, throng_point spot) {
    const uint32_t count = THRONG_SECTORS;
    for (uint32_t i = 0; i < count; i++)
        if (throng_area_contains(crowd->stops[i].area, spot)) return (i + 1) % count;
    // Sectors do not reach the very middle.
    double turns = angle_of(spot.x - crowd->centre.x, spot.y - crowd->centre.y) / (2 * PI);
    return ((uint32_t)((turns + 1) * count) + 1) % count;
}

bool throng_crowd_has_choice(const throng_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->stop_count; i++)
        if (crowd->stops[i].alternative) return true;
    return false;
}
