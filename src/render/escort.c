#include "render/escort.h"

#include <stdlib.h>
#include <string.h>

#define PI 3.14159265358979323846
#define LONGEST_GLIDE 2 // Seconds between pictures, beyond which the camera cuts.
// The stiffness of springs, in radians a second. A walker sways at about 6 and bobs at about 12.
#define FOLLOW_MOVE 5.0
#define FOLLOW_TURN 1.6
#define EYES_MOVE 4.0
#define EYES_TURN 3.0
#define EYES_ABOVE_JOINT 0.07
#define EYES_AHEAD 0.16 // Of the head's joint. With the near plane, this clears nose, hair and hat.
#define EYES_DIP 0.1    // People look a little down as they walk.
#define CHEST 0.78      // Of the eyes' height.
#define WALL_ROOM 0.5
#define SHORTEST_REACH 0.3 // Metres.
#define ROOF_HEIGHT 15

static int compare_serials(const void *serial, const void *figure) {
    uint32_t a = *(const uint32_t *)serial, b = ((const throng_figure *)figure)->serial;
    return (a > b) - (a < b);
}

const throng_figure *throng_figure_with(const throng_frame *frame, uint32_t serial) {
    uint32_t count = 0;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    return count ? bsearch(&serial, figures, count, sizeof *figures, compare_serials) : NULL;
}

// Critically damped, and exact for any step. After infinite time it is simply there.
static double pull(throng_spring *spring, double goal, double stiffness, double seconds) {
    if (isinf(seconds)) {
        *spring = (throng_spring){goal, 0};
        return goal;
    }
    double gap = spring->at - goal, drift = (spring->speed + stiffness * gap) * seconds;
    double decay = exp(-stiffness * seconds);
    *spring =
        (throng_spring){goal + (gap + drift) * decay, (spring->speed - stiffness * drift) * decay};
    return spring->at;
}

static double turn(throng_spring *heading, double goal, double stiffness, double seconds) {
    return pull(heading, heading->at + remainder(goal - heading->at, 2 * PI), stiffness, seconds);
}

// The share of `boom` that stays inside the place's outline. Houses stand outside it, while its
// holes are mostly things as slight as lamps, which are not worth a swerve.
static double room_along(const throng_place *place, throng_point start, throng_point boom) {
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(throng_place_ground(place, 0), &count);
    double length = hypot(boom.x, boom.y), room = INFINITY;
    for (const throng_ring *r = rings; r < rings + count && r->kind == THRONG_OUTLINE; r++)
        for (uint32_t i = 0; i < r->count; i++) {
            throng_point a = r->points[i], b = r->points[(i + 1) % r->count];
            throng_point wall = {b.x - a.x, b.y - a.y}, gap = {a.x - start.x, a.y - start.y};
            double outwards = boom.x * wall.y - boom.y * wall.x;
            if (outwards <= 0) continue;
            double share = (gap.x * wall.y - gap.y * wall.x) / outwards;
            double on_wall = (gap.x * boom.y - gap.y * boom.x) / outwards;
            if (share >= 0 && on_wall >= 0 && on_wall <= 1) room = fmin(room, share * length);
        }
    return fmin(fmax(room - WALL_ROOM, SHORTEST_REACH) / length, 1);
}

static void follow(throng_escort *e, const throng_framing *framing, const throng_figure *figure,
                   const double head[3], const double offset[3], double seconds) {
    double heading = turn(&e->heading, figure->heading, FOLLOW_TURN, seconds);
    const double goal[3] = {figure->x, figure->y, figure->z + CHEST * (head[2] - figure->z)};
    for (int i = 0; i < 3; i++) e->to[i] = pull(&e->head[i], goal[i], FOLLOW_MOVE, seconds);
    throng_point boom = {offset[0] * cos(heading) - offset[1] * sin(heading),
                         offset[0] * sin(heading) + offset[1] * cos(heading)};
    // Only a town has houses. A plan's own walls are too low to be in the way.
    double room = framing->scenery && offset[2] < ROOF_HEIGHT
                      ? room_along(framing->place, (throng_point){e->to[0], e->to[1]}, boom)
                      : 1;
    if (pull(&e->reach, room, FOLLOW_TURN, seconds) > room) e->reach = (throng_spring){room, 0};
    e->from[0] = e->to[0] + e->reach.at * boom.x;
    e->from[1] = e->to[1] + e->reach.at * boom.y;
    double ground =
        throng_ground_under(framing->place, framing->bounds.lowest, e->from[0], e->from[1]);
    e->from[2] = pull(&e->floor, fmax(figure->z, ground), FOLLOW_MOVE, seconds) + offset[2];
}

// Sway, bob and jostling are smoothed away. Only along the view, where the eye hardly notices them,
// does the camera move as the head does, and so it is always just in front of the face.
static void look_out(throng_escort *e, const throng_figure *figure, const double head[3],
                     double seconds) {
    double heading = turn(&e->heading, figure->heading, EYES_TURN, seconds);
    const double ahead[3] = {cos(heading), sin(heading), 0};
    double lag = 0;
    for (int i = 0; i < 3; i++)
        lag += ahead[i] * (head[i] - pull(&e->head[i], head[i], EYES_MOVE, seconds));
    for (int i = 0; i < 3; i++) {
        e->head[i].at += lag * ahead[i];
        e->from[i] = e->head[i].at + EYES_AHEAD * ahead[i];
        e->to[i] = e->from[i] + 5 * ahead[i];
    }
    e->to[2] -= 5 * EYES_DIP;
}

bool throng_escort_aim(throng_escort *e, const throng_framing *framing, const throng_frame *frame,
                       throng_camera_def *camera) {
    const throng_figure *figure = throng_figure_with(frame, camera->person);
    double time = throng_frame_time(frame), seconds = time - e->time;
    bool goes_on = e->person == camera->person && e->kind == camera->kind && seconds >= 0;
    if (!figure && !goes_on) return false;
    if (figure) {
        uint32_t count = 0;
        throng_pose pose;
        throng_frame_pose(frame, (uint32_t)(figure - throng_frame_figures(frame, &count)), &pose);
        const double head[3] = {figure->x + pose.joints[THRONG_HEAD][0][3],
                                figure->y + pose.joints[THRONG_HEAD][1][3],
                                figure->z + pose.joints[THRONG_HEAD][2][3] + EYES_ABOVE_JOINT};
        if (!goes_on || seconds > LONGEST_GLIDE) seconds = INFINITY;
        if (camera->kind == THRONG_CAMERA_FIRST_PERSON) look_out(e, figure, head, seconds);
        else follow(e, framing, figure, head, camera->offset, seconds);
        e->person = camera->person;
        e->kind = camera->kind;
        e->time = time;
    }
    memcpy(camera->from, e->from, sizeof e->from);
    memcpy(camera->to, e->to, sizeof e->to);
    return true;
}
