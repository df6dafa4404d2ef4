#include "render/camera.h"

#include <math.h>

#include "base/def.h"
#include "base/lens.h"
#include "render/camera_path.h"
#include "render/guild.h"
#include "render/scenery.h"

#define PI 3.14159265358979323846
#define FIXED_FOV 45
#define AUTOMATIC_FOV 28 // A longer lens keeps far people nearly as large as near ones.
#define EYES_FOV 60
#define MAX_COORDINATE 2e9
#define MAX_DISTANCE 1e7 // From the place.
#define GROUND_ROOM 0.15 // That a moving camera keeps, so that the near plane clears the ground.
#define ORBIT_PITCH (35 * PI / 180)

static const throng_camera_def defaults = THRONG_CAMERA_DEFAULTS;

void throng_camera_def_init_sized(throng_camera_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

void throng_operator_init(throng_operator *crew, const throng_place *place,
                          const throng_scenery *scenery, double aspect) {
    *crew = (throng_operator){.aimed = defaults};
    throng_framing_init(&crew->framing, place, scenery, aspect);
}

// ---- Checks ----

static throng_status check_fov(double fov, throng_error *err) {
    if (isnan(fov) || (fov >= THRONG_MIN_FOV && fov <= THRONG_MAX_FOV)) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "the camera's fov is %g; expected degrees from %g to %g", fov,
                       THRONG_MIN_FOV, THRONG_MAX_FOV);
}

static throng_status check_aim(const double from[3], const double to[3],
                               const throng_place_bounds *bounds, throng_error *err) {
    throng_point place = {(bounds->plan.x0 + bounds->plan.x1) / 2,
                          (bounds->plan.y0 + bounds->plan.y1) / 2};
    for (int i = 0; i < 3; i++)
        if (!(fabs(from[i]) <= MAX_COORDINATE && fabs(to[i]) <= MAX_COORDINATE))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "the camera looks from (%g, %g, %g) to (%g, %g, %g); expected "
                               "coordinates within %g of 0",
                               from[0], from[1], from[2], to[0], to[1], to[2], MAX_COORDINATE);
    if (from[2] <= bounds->lowest)
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "the camera's height is %g; expected it above the ground, which is at %g", from[2],
            bounds->lowest);
    if (throng_distance_between(from, to) < 1e-6)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the camera's `from` and `to` are the same point; expected two");
    if (hypot(hypot(from[0] - place.x, from[1] - place.y), from[2]) > MAX_DISTANCE)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the camera is at (%g, %g, %g); expected it within %g km of the place, "
                           "which is at (%g, %g)",
                           from[0], from[1], from[2], MAX_DISTANCE / 1000, place.x, place.y);
    return THRONG_OK;
}

static throng_status check_path(const throng_camera_def *camera, const throng_place_bounds *bounds,
                                throng_error *err) {
    if (!camera->keys || !camera->key_count)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the camera's path has no keys; expected at least one");
    if (camera->key_size < sizeof(throng_camera_key))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the camera's key_size is %u; expected sizeof(throng_camera_key)",
                           camera->key_size);
    double before = -INFINITY;
    for (uint32_t i = 0; i < camera->key_count; i++) {
        throng_camera_key key = throng_camera_key_at(camera, i);
        throng_error why;
        if (!(isfinite(key.time) && key.time > before))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "camera key %u has the time %g; expected finite times that rise", i,
                               key.time);
        if (check_fov(key.fov, &why) != THRONG_OK ||
            check_aim(key.from, key.to, bounds, &why) != THRONG_OK)
            return throng_fail(err, THRONG_BAD_ARGUMENT, "camera key %u: %s", i, why.message);
        before = key.time;
    }
    return THRONG_OK;
}

static throng_status check_escort(const throng_camera_def *camera, throng_error *err) {
    const double *offset = camera->offset;
    if (!camera->person)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the camera's person is 0; expected a serial, which counts from 1");
    if (camera->kind == THRONG_CAMERA_FIRST_PERSON || throng_camera_offset_is_good(offset))
        return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "the camera's offset is (%g, %g, %g); expected " THRONG_GOOD_OFFSET,
                       offset[0], offset[1], offset[2]);
}

static bool has_area(const throng_camera_def *camera) {
    throng_box box = camera->area;
    return box.x0 != 0 || box.y0 != 0 || box.x1 != 0 || box.y1 != 0;
}

static throng_status check_area(const throng_camera_def *camera, throng_error *err) {
    throng_box box = camera->area;
    if (!has_area(camera) || (box.x1 > box.x0 && box.y1 > box.y0 && box.x0 > -MAX_COORDINATE &&
                              box.y0 > -MAX_COORDINATE && fmax(box.x1, box.y1) < MAX_COORDINATE))
        return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "the camera's area is (%g, %g, %g, %g); expected x0 < x1 and y0 < y1 within "
                       "%g of 0, or all zero",
                       box.x0, box.y0, box.x1, box.y1, MAX_COORDINATE);
}

static throng_status check(const throng_camera_def *camera, const throng_place_bounds *bounds,
                           throng_error *err) {
    throng_status status = check_fov(camera->fov, err);
    if (status != THRONG_OK) return status;
    switch (camera->kind) {
    case THRONG_CAMERA_PLAIN: break;
    case THRONG_CAMERA_ORBIT:
        if (fabs(camera->period) >= THRONG_SHORTEST_ORBIT && isfinite(camera->period)) break;
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the camera's period is %g; expected at least %g s for a turn, and a "
                           "minus sign to go clockwise",
                           camera->period, THRONG_SHORTEST_ORBIT);
    case THRONG_CAMERA_FOLLOW:
    case THRONG_CAMERA_FIRST_PERSON: return check_escort(camera, err);
    case THRONG_CAMERA_OVERHEAD: return check_area(camera, err);
    case THRONG_CAMERA_PATH: return check_path(camera, bounds, err);
    default:
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the camera's kind is %d; expected a throng_camera_kind",
                           (int)camera->kind);
    }
    return camera->automatic ? THRONG_OK : check_aim(camera->from, camera->to, bounds, err);
}

// ---- Aiming ----

static throng_status aim_calibrated(throng_operator *crew, const throng_calibration *theirs,
                                    throng_error *err) {
    throng_calibration calibration;
    throng_camera_def aimed = crew->aimed;
    throng_status status = throng_calibration_read(&calibration, theirs, err);
    if (status != THRONG_OK) return status;
    throng_calibration_eye(&calibration, aimed.from);
    for (int i = 0; i < 3; i++) aimed.to[i] = aimed.from[i] + 10 * calibration.rotation[2][i];
    status = check_aim(aimed.from, aimed.to, &crew->framing.bounds, err);
    if (status != THRONG_OK) return status;
    aimed.automatic = 0;
    crew->aimed = aimed;
    crew->calibration = calibration;
    crew->calibrated = true;
    crew->sees_through = false;
    return THRONG_OK;
}

static double usual_fov(const throng_camera_def *camera) {
    if (camera->kind == THRONG_CAMERA_FIRST_PERSON) return EYES_FOV;
    bool frames = camera->kind == THRONG_CAMERA_OVERHEAD ||
                  (camera->kind == THRONG_CAMERA_PLAIN && camera->automatic);
    return frames ? AUTOMATIC_FOV : FIXED_FOV;
}

// From the south, and far enough off that the place stays in the picture all the way round.
static void stand_off(const throng_framing *framing, throng_camera_def *camera) {
    throng_box box = framing->scenery ? framing->scenery->square : framing->bounds.plan;
    double radius = hypot(box.x1 - box.x0, box.y1 - box.y0) / 2 + 1;
    double half_height = (framing->bounds.highest - framing->bounds.lowest) / 2 + 1;
    double up = tan(camera->fov * PI / 360), across = up * framing->aspect;
    double level = cos(ORBIT_PITCH), rise = sin(ORBIT_PITCH);
    double for_width = radius * hypot(1 / across, level) + half_height * rise;
    double for_depth = radius * (rise / up + level) + half_height * (level / up + rise);
    double distance = fmax(for_width, for_depth);
    camera->from[0] = camera->to[0] = (box.x0 + box.x1) / 2;
    camera->to[1] = (box.y0 + box.y1) / 2;
    camera->to[2] = framing->bounds.lowest + half_height;
    camera->from[1] = camera->to[1] - distance * level;
    camera->from[2] = camera->to[2] + distance * rise;
}

static void go_round(throng_camera_def *camera, double time) {
    double angle = 2 * PI * fmod(time / camera->period, 1);
    double x = camera->from[0] - camera->to[0], y = camera->from[1] - camera->to[1];
    camera->from[0] = camera->to[0] + x * cos(angle) - y * sin(angle);
    camera->from[1] = camera->to[1] + x * sin(angle) + y * cos(angle);
}

static void hang_over(const throng_framing *framing, throng_camera_def *camera) {
    throng_box box = camera->area;
    double span = fmax(box.y1 - box.y0, (box.x1 - box.x0) / framing->aspect);
    camera->from[0] = camera->to[0] = (box.x0 + box.x1) / 2;
    camera->from[1] = camera->to[1] = (box.y0 + box.y1) / 2;
    camera->to[2] = framing->bounds.lowest;
    camera->from[2] = framing->bounds.highest + span / 2 / tan(camera->fov * PI / 360);
}

static void frame_crowd(throng_operator *crew, const throng_frame *frame,
                        throng_camera_def *camera) {
    uint32_t count = 0;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    throng_framing_aim(&crew->framing, figures, count, throng_frame_time(frame), camera);
}

// Gives every member of a guild the one person whom a camera goes with.
static const throng_frame *frame_with(throng_guild *guild, const throng_frame *frame,
                                      uint32_t serial) {
    if (!guild) return frame;
    uint32_t count = 0;
    const throng_figure *figures = throng_frame_figures(frame, &count),
                        *own = throng_figure_with(frame, serial);
    if (own) throng_guild_add_figure(guild, frame, (uint32_t)(own - figures), true);
    return throng_guild_excerpt(guild, frame, THRONG_TO_ALL, true);
}

// Returns whether the camera has chosen its own view of the place.
static bool aim(throng_operator *crew, const throng_frame *frame, throng_camera_def *camera) {
    switch (camera->kind) {
    case THRONG_CAMERA_PLAIN:
        if (camera->automatic) frame_crowd(crew, frame, camera);
        return camera->automatic;
    case THRONG_CAMERA_ORBIT:
        if (camera->automatic) stand_off(&crew->framing, camera);
        go_round(camera, throng_frame_time(frame));
        return camera->automatic;
    case THRONG_CAMERA_OVERHEAD:
        if (has_area(camera)) hang_over(&crew->framing, camera);
        else frame_crowd(crew, frame, camera);
        return true;
    case THRONG_CAMERA_PATH: throng_camera_path_aim(camera, throng_frame_time(frame)); return false;
    default:
        if (throng_escort_aim(&crew->escort, &crew->framing,
                              frame_with(crew->framing.guild, frame, camera->person), camera))
            return false;
        frame_crowd(crew, frame, camera);
        return true;
    }
}

throng_status throng_operator_aim(throng_operator *crew, const throng_camera_def *theirs,
                                  const throng_frame *frame, throng_error *err) {
    throng_camera_def camera = defaults;
    throng_status status = THRONG_OK;
    if (theirs)
        status = throng_def_read(&camera, sizeof camera, offsetof(throng_camera_def, kind), theirs,
                                 "throng_camera_def", err);
    if (status == THRONG_OK && camera.kind == THRONG_CAMERA_CALIBRATED)
        return aim_calibrated(crew, camera.calibration, err);
    if (status == THRONG_OK) status = check(&camera, &crew->framing.bounds, err);
    if (status != THRONG_OK) return status;
    if (isnan(camera.fov)) camera.fov = usual_fov(&camera);
    crew->sees_through = aim(crew, frame, &camera) && throng_framing_sees_through(&crew->framing);
    // On level ground a fixed camera may be as low as it likes.
    if (camera.kind != THRONG_CAMERA_PLAIN || throng_place_terrain(crew->framing.place, 0)) {
        const throng_framing *framing = &crew->framing;
        double *eye = camera.from;
        double ground = throng_ground_under(framing->place, framing->bounds.lowest, eye[0], eye[1]);
        if (eye[2] <= ground + GROUND_ROOM) eye[2] = ground + GROUND_ROOM;
    }
    crew->calibrated = false;
    crew->aimed.automatic = 0;
    crew->aimed.fov = camera.fov;
    memcpy(crew->aimed.from, camera.from, sizeof camera.from);
    memcpy(crew->aimed.to, camera.to, sizeof camera.to);
    return THRONG_OK;
}
