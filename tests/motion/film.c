#include "film.h"

#include <math.h>

#include "check.h"

#define TOUCHING 0.005 // Metres above the ground.

cue steady(double time, double speed) {
    (void)time;
    return (cue){.speed = speed};
}

static void place_point(double out[3], const throng_figure *figure, const float joint[3][4],
                        double ahead, double up) {
    const double origin[3] = {figure->x, figure->y, figure->z};
    for (int axis = 0; axis < 3; axis++)
        out[axis] = origin[axis] + joint[axis][3] + joint[axis][0] * ahead + joint[axis][2] * up;
}

static void take_shot(const throng_frame *frame, film *take) {
    uint32_t count;
    const throng_figure *figure = throng_frame_figures(frame, &count);
    assert_int_equal(count, 1);
    take->traits = figure->traits;
    const throng_gear *gear = &figure->look->gear;
    take->unladen =
        !gear->left_hand && !gear->right_hand && !gear->bag && gear->scarf != THRONG_SCARF_LONG;
    throng_skeleton_of(figure->traits, &take->skeleton);
    shot *moment = &take->shots[take->count++];
    throng_frame_pose(frame, 0, &moment->pose);
    const throng_pose *pose = &moment->pose;
    for (int joint = 0; joint < THRONG_JOINT_COUNT; joint++)
        place_point(moment->at[joint], figure, pose->joints[joint], 0, 0);
    for (int side = 0; side < 2; side++) {
        int ankle = side ? THRONG_RIGHT_ANKLE : THRONG_LEFT_ANKLE, ball = ankle + 1;
        place_point(moment->at[LEFT_HEEL + 2 * side], figure, pose->joints[ankle],
                    -take->skeleton.heel, -take->skeleton.rest[ankle][2]);
        place_point(moment->at[LEFT_TOE + 2 * side], figure, pose->joints[ball], take->skeleton.toe,
                    -take->skeleton.rest[ball][2]);
    }
}

double terrain_height(terrain ground, double x) {
    return ground.rise * fmin(fmax((x - ground.start) / ground.length, 0), 1);
}

double terrain_surface(terrain ground, double x) {
    if (ground.known != KNOWN_STAIR) return terrain_height(ground, x);
    double risers = round(fabs(ground.rise) / 0.17);
    return round(terrain_height(ground, x) / ground.rise * risers) * ground.rise / risers;
}

static throng_place *build_place(terrain ground) {
    if (ground.known == UNKNOWN_FLIGHT) return NULL;
    double end = ground.start + ground.length;
    const throng_point west[] = {{-40, -40}, {ground.start, -40}, {ground.start, 40}, {-40, 40}};
    const throng_point east[] = {{end, -40}, {end + 40, -40}, {end + 40, 40}, {end, 40}};
    const throng_ring rings[] = {{west, 4, THRONG_OUTLINE}, {east, 4, THRONG_OUTLINE}};
    const throng_storey_def storeys[] = {{sizeof *storeys, 1, &rings[0], 0},
                                         {sizeof *storeys, 1, &rings[1], ground.rise}};
    throng_link_def link;
    throng_link_def_init(&link);
    link.kind = ground.carries               ? THRONG_ESCALATOR
                : ground.known == KNOWN_RAMP ? THRONG_RAMP
                                             : THRONG_STAIR;
    link.to_storey = 1;
    link.from.x = ground.start;
    link.to.x = end;
    link.width = 70;
    throng_place_def def = {
        .size = sizeof def, .storey_count = 2, .storeys = storeys, .links = &link, .link_count = 1};
    throng_place *place = NULL;
    assert_ok(throng_place_build(&def, &place, &err));
    return place;
}

static void put_on_ground(throng_person *person, terrain ground) {
    double share = (person->x - ground.start) / ground.length;
    bool on_flight = share >= 0 && share < 1;
    person->z = terrain_height(ground, person->x);
    person->vz = on_flight ? (float)(person->vx * ground.rise / ground.length) : 0;
    person->carried = ground.carries && on_flight;
    person->link = ground.known && on_flight;
    person->storey = ground.known && share >= 0.5;
}

static film shoot(film_def def, terrain ground, direction how) {
    double tick = def.tick > 0 ? def.tick : 0.1;
    int shots = (int)(def.seconds * FILM_RATE);
    film take = {.shots = calloc((size_t)shots, sizeof(shot)), .ground = ground};
    throng_frame *frame = NULL;
    if (!take.shots) fail_now("out of memory\n");
    assert_ok(throng_frame_create(FILM_SEED, NULL, &frame, &err));
    throng_place *place = build_place(ground);
    throng_frame_set_place(frame, place);
    throng_frame_set_controller(frame, how.controller);
    if (how.styles) assert_ok(throng_frame_set_styles(frame, def.serial, 1, how.styles, &err));
    const call *next = how.calls;
    throng_person person = {.serial = def.serial};
    for (int ticks = 0; take.count < shots; ticks++) {
        double time = ticks * tick;
        cue now = def.script(time, def.speed);
        person.vx = (float)(now.speed * cos(now.course));
        person.vy = (float)(now.speed * sin(now.course));
        person.heading = (float)now.heading;
        person.x += ticks ? person.vx * tick : 0;
        person.y += ticks ? person.vy * tick : 0;
        put_on_ground(&person, ground);
        assert_ok(throng_frame_record(frame, time, &person, 1, sizeof person, &err));
        for (; next->time > 0 && next->time <= time; next++)
            assert_ok(throng_frame_act(frame, def.serial, next->action, next->seconds, &err));
        while (take.count < shots && (double)take.count / FILM_RATE <= time) {
            throng_frame_seek(frame, (double)take.count / FILM_RATE);
            take_shot(frame, &take);
        }
    }
    throng_frame_destroy(frame);
    throng_place_destroy(place);
    return take;
}

film film_direct(film_def def, direction how) { return shoot(def, (terrain){.length = 1}, how); }
film film_shoot(film_def def) { return film_direct(def, (direction){0}); }
film film_shoot_on(film_def def, terrain ground) { return shoot(def, ground, (direction){0}); }

static double fastest_spin(const film *take) {
    double least_trace = 3;
    for (int i = 1; i < take->count; i++)
        for (int joint = 0; joint < THRONG_JOINT_COUNT; joint++) {
            double trace = 0;
            for (int n = 0; n < 9; n++)
                trace += take->shots[i].pose.joints[joint][n / 3][n % 3] *
                         take->shots[i - 1].pose.joints[joint][n / 3][n % 3];
            least_trace = fmin(least_trace, trace);
        }
    return acos((least_trace - 1) / 2) * FILM_RATE;
}

static void measure_contacts(const film *take, int point, double touching, footwork *result) {
    const double *landed = NULL;
    double slip = 0;
    for (int i = 0; i <= take->count; i++) {
        const double *at = i < take->count ? take->shots[i].at[point] : NULL;
        double height = at ? at[2] - terrain_surface(take->ground, at[0]) : INFINITY;
        result->lowest = fmin(result->lowest, height);
        if (at && height < touching) {
            if (!landed) landed = at;
            slip = fmax(slip, hypot(at[0] - landed[0], at[1] - landed[1]));
        } else if (landed) {
            result->contacts++;
            result->slides += slip > 0.02;
            result->slip = fmax(result->slip, slip);
            landed = NULL;
            slip = 0;
        }
    }
}

footwork film_footwork(const film *take) { return film_footwork_within(take, TOUCHING); }

footwork film_footwork_within(const film *take, double touching) {
    footwork result = {.lowest = INFINITY, .spin = fastest_spin(take)};
    for (int point = LEFT_HEEL; point < POINT_COUNT; point++)
        measure_contacts(take, point, touching, &result);
    for (int i = 2; i < take->count; i++)
        for (int point = 0; point < POINT_COUNT; point++)
            for (int axis = 0; axis < 3; axis++) {
                const shot *last = &take->shots[i];
                double change = last[0].at[point][axis] - 2 * last[-1].at[point][axis] +
                                last[-2].at[point][axis];
                if (!isfinite(change)) fail_now("point %d is not a number in shot %d\n", point, i);
                result.jolt = fmax(result.jolt, fabs(change) * FILM_RATE);
            }
    return result;
}

static uint32_t with_longest_legs(float sign) {
    uint32_t best = 0;
    float longest = -INFINITY;
    for (uint32_t serial = 1; serial <= 1000; serial++) {
        throng_skeleton skeleton;
        throng_skeleton_of(throng_traits_draw(FILM_SEED, serial), &skeleton);
        if (sign * skeleton.rest[THRONG_LEFT_HIP][2] <= longest) continue;
        longest = sign * skeleton.rest[THRONG_LEFT_HIP][2];
        best = serial;
    }
    return best;
}

uint32_t film_shortest(void) { return with_longest_legs(-1); }

uint32_t film_tallest(void) { return with_longest_legs(1); }

double film_distance(const shot *moment, int from, int to) {
    const double *a = moment->at[from], *b = moment->at[to];
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

double film_swing(const shot *moment, int from, int to) {
    const double *a = moment->at[from], *b = moment->at[to];
    return atan2(b[0] - a[0], a[2] - b[2]) * 45 / atan(1);
}

double film_correlation(const double *a, const double *b, int count) {
    double sa = 0, sb = 0, saa = 0, sbb = 0, sab = 0;
    for (int i = 0; i < count; i++) {
        sa += a[i];
        sb += b[i];
        saa += a[i] * a[i];
        sbb += b[i] * b[i];
        sab += a[i] * b[i];
    }
    return (count * sab - sa * sb) / sqrt((count * saa - sa * sa) * (count * sbb - sb * sb));
}
