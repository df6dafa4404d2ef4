#include "people/seat.h"

#include "motion/posture.h"
#include "people/proportions.h"
#include "people/vector.h"

#define HIPS_BEHIND 0.42 // Legs from where somebody stood to where they sit.
#define FEET_AHEAD 0.45  // Legs from a wheelchair's axle to its user's ankles.
#define BASE_LEG 0.835   // Metres.
#define SOLID_DEPTH 0.16 // Metres under the surface. No step of cloth gets through so much.

throng_seat_plan throng_seat_plan_of(throng_seat_kind kind) {
    return kind != THRONG_WHEELCHAIR ? (throng_seat_plan){-0.12, -0.51, 0.21}
                                     : (throng_seat_plan){0.26, -0.155, 0.215};
}

// In metres at the base height, with room for clothes.
typedef struct sitter {
    double leg;
    double behind, aside; // From the middle of the hips.
} sitter;

static sitter measure(throng_traits traits) {
    throng_skeleton skeleton;
    throng_skeleton_of(traits, &skeleton);
    throng_proportions own = throng_proportions_of(traits);
    double fat = fmax(throng_fat_of(traits), 0);
    double leg = skeleton.rest[THRONG_LEFT_HIP][2] - skeleton.rest[THRONG_LEFT_ANKLE][2];
    return (sitter){leg * THRONG_BASE_HEIGHT / traits.height, (0.15 + 0.06 * fat) * own.hips.depth,
                    ((traits.female ? 0.205 : 0.195) + 0.075 * fat) * own.hips.width};
}

// Chairs are of one size, so that they make even rows, unless somebody needs more.
static throng_seat chair_for(const throng_figure *figure) {
    throng_traits traits = figure->traits;
    int bag = figure->look->gear.bag;
    throng_seat_plan plan = throng_seat_plan_of(THRONG_CHAIR);
    sitter body = measure(traits);
    double size = traits.height / THRONG_BASE_HEIGHT;
    return (throng_seat){
        .front = (float)fmax(-plan.front * (1 - size), 0), // A child's thighs need it nearer.
        .back = (float)fmax(size * (HIPS_BEHIND * body.leg + body.behind) + plan.back, -0.04),
        .side = (float)fmax(0.9 * size * body.aside - plan.side, 0),
        .scale = 1,
        .facing = figure->heading,
        .kind =
            bag == THRONG_BAG_BACKPACK || bag == THRONG_BAG_RUCKSACK ? THRONG_STOOL : THRONG_CHAIR};
}

static throng_seat wheelchair_for(throng_traits traits, float heading, const throng_pose *pose) {
    throng_seat_plan plan = throng_seat_plan_of(THRONG_WHEELCHAIR);
    sitter body = measure(traits);
    throng_seat seat = {.front = (float)(FEET_AHEAD * (body.leg - BASE_LEG)),
                        .back = (float)fmax(body.behind + plan.back, 0),
                        .side = (float)fmax(body.aside - plan.side, 0),
                        .scale = traits.height / THRONG_BASE_HEIGHT,
                        .facing = pose ? pose->facing : heading,
                        .pitch = pose ? pose->pitch : 0,
                        .kind = THRONG_WHEELCHAIR};
    for (int side = 0; pose && side < 2; side++)
        seat.turned[side] = pose->rolled[side] / (THRONG_WHEEL_RADIUS * seat.scale);
    return seat;
}

throng_seat throng_seat_of(const throng_figure *figure, const throng_pose *pose) {
    return figure->wheelchair ? wheelchair_for(figure->traits, figure->heading, pose)
                              : chair_for(figure);
}

void throng_seat_repel(const throng_seat *seat, double margin, vec3 *points, uint32_t count) {
    throng_seat_plan plan = throng_seat_plan_of(seat->kind);
    double facing = seat->facing, pitch = seat->pitch, scale = seat->scale;
    const vec3 left = {-sin(facing), cos(facing), 0};
    const vec3 ahead = {cos(facing) * cos(pitch), sin(facing) * cos(pitch), -sin(pitch)};
    const vec3 up = vec3_cross(ahead, left);
    double front = scale * (plan.front + seat->front) + margin;
    double back = scale * (plan.back - seat->back) - margin;
    double side = scale * (plan.side + seat->side) + margin;
    double top = scale * THRONG_SEAT_HEIGHT + margin;
    bool guarded = seat->kind == THRONG_WHEELCHAIR;
    for (vec3 *p = points; p < points + count; p++) {
        double x = vec3_dot(*p, ahead), y = vec3_dot(*p, left), under = top - vec3_dot(*p, up);
        if (x > front || x < back || under > SOLID_DEPTH) continue;
        double within = side - fabs(y);
        // Side guards keep cloth out of the wheels.
        if (guarded && within < 0) *p = vec3_step(*p, left, y > 0 ? within : -within);
        if (under < 0 || (within < 0 && !guarded)) continue;
        if (!guarded && within < fmin(under, front - x))
            *p = vec3_step(*p, left, copysign(within, y));
        else *p = under < front - x ? vec3_step(*p, up, under) : vec3_step(*p, ahead, front - x);
    }
}
