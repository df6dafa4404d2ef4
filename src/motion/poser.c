// Poses in bulk, for hosts.
#include <throng/pose.h>

#include <math.h>
#include <string.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "motion/solve.h"
#include "motion/track.h"

enum { ITEM = 256 };   // People who are one task.
#define NEAR_RATE 30.0 // Poses a second at the near distance.

_Static_assert(THRONG_POSE_JOINTS == THRONG_JOINT_COUNT, "hosts see every joint");

struct throng_poser {
    throng_allocator allocator;
    throng_tasks *tasks;
    throng_solve_fn *solve;
};

static const throng_poser_def poser_defaults = {.threads = 1};
static const throng_pose_detail detail_defaults = {.near_distance = 30, .far_distance = INFINITY};

void throng_poser_def_init_sized(throng_poser_def *def, size_t size) {
    throng_def_init(def, size, &poser_defaults, sizeof poser_defaults);
}

void throng_pose_detail_init_sized(throng_pose_detail *detail, size_t size) {
    throng_def_init(detail, size, &detail_defaults, sizeof detail_defaults);
}

throng_status throng_poser_create(const throng_poser_def *theirs, throng_poser **out,
                                  throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "out is NULL");
    *out = NULL;
    throng_poser_def def = poser_defaults;
    throng_status status =
        theirs ? throng_def_read(&def, sizeof def, sizeof def, theirs, "throng_poser_def", err)
               : THRONG_OK;
    const throng_limit threads = {"threads", def.threads, 0, THRONG_MAX_THREADS};
    if (status == THRONG_OK) status = throng_check_limits(&threads, 1, err);
    if (status != THRONG_OK) return status;
    if (!throng_solver(def.simd))
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "simd is %s, which this build or this processor lacks",
                           throng_simd_name(def.simd) ? throng_simd_name(def.simd) : "unknown");
    throng_poser *poser = throng_allocate(&def.allocator, 1, sizeof *poser);
    if (!poser) return throng_fail_memory(err);
    *poser = (throng_poser){.allocator = def.allocator, .solve = throng_solver(def.simd)};
    status = throng_tasks_create(def.threads ? def.threads : throng_core_count(), def.scheduler,
                                 def.scheduler_context, &def.allocator, &poser->tasks, err);
    if (status == THRONG_OK) *out = poser;
    else throng_release(&def.allocator, poser);
    return status;
}

void throng_poser_destroy(throng_poser *poser) {
    if (!poser) return;
    throng_allocator allocator = poser->allocator;
    throng_tasks_destroy(poser->tasks, &allocator);
    throng_release(&allocator, poser);
}

// ---- The host's array ----

typedef struct job {
    const throng_frame *frame;
    throng_solve_fn *solve;
    throng_pose_detail detail;
    bool has_detail;
    char *poses;
    size_t size;
} job;

static throng_person_pose *pose_at(const job *j, uint32_t index) {
    return (throng_person_pose *)(void *)(j->poses + index * j->size);
}

static uint32_t serial_at(const throng_frame *frame, uint32_t figure) {
    return (uint32_t)(frame->motes.wearers[frame->figure_tracks[figure]] >> 32);
}

static bool is_in_frame(const throng_frame *frame, uint32_t *next, uint32_t serial) {
    while (*next < frame->figure_count && serial_at(frame, *next) < serial) ++*next;
    return *next < frame->figure_count && serial_at(frame, *next) == serial;
}

// Moves each kept pose to where its person now is in the order, and marks the others as never made.
static void line_up(const job *j) {
    const throng_frame *frame = j->frame;
    uint32_t kept = 0, next = 0;
    for (uint32_t i = 0; i < j->detail.kept; i++) {
        if (!is_in_frame(frame, &next, pose_at(j, i)->serial)) continue;
        next++;
        if (kept != i) memcpy(pose_at(j, kept), pose_at(j, i), j->size);
        kept++;
    }
    for (uint32_t i = frame->figure_count; i > kept;) {
        throng_person_pose *pose = pose_at(j, --i);
        if (kept && pose_at(j, kept - 1)->serial == serial_at(frame, i))
            memcpy(pose, pose_at(j, --kept), j->size);
        else pose->time = NAN;
    }
}

static bool is_due(const job *j, const throng_figure *figure, double posed) {
    const double *from = j->detail.viewpoint, now = j->frame->time;
    double x = figure->x - from[0], y = figure->y - from[1], z = figure->z - from[2];
    double distance = sqrt(x * x + y * y + z * z);
    if (distance > j->detail.far_distance) return false;
    if (distance <= j->detail.near_distance || isnan(posed)) return true;
    // Each person has a beat of their own, so that the work is spread over the calls.
    double rate = NEAR_RATE * j->detail.near_distance / distance;
    double offset = (double)(figure->serial * 0x9e3779b9U) * 0x1p-32, beats = now * rate + offset;
    return now < posed || (now - posed) * rate > beats - floor(beats);
}

static void find_soles(const throng_cue *cue, throng_person_pose *pose) {
    for (int side = 0; side < 2; side++)
        for (int end = 0; end < 2; end++) {
            int joint = (side ? THRONG_RIGHT_ANKLE : THRONG_LEFT_ANKLE) + end;
            float ahead = end ? cue->toe : -cue->heel, down = cue->rest[joint][2];
            for (int r = 0; r < 3; r++) {
                const float *row = pose->joints[joint][r];
                pose->soles[side][end][r] = row[3] + row[0] * ahead - row[2] * down;
            }
        }
}

static void pose_batch(const job *j, const throng_track *const *tracks,
                       throng_person_pose *const *poses, uint32_t count) {
    throng_cue cues[THRONG_CUE_BATCH];
    throng_pose rests[THRONG_CUE_BATCH];
    float *joints[THRONG_CUE_BATCH] = {0};
    for (uint32_t i = 0; i < count; i++) joints[i] = &poses[i]->joints[0][0][0];
    throng_tracks_cue(j->frame, tracks, count, NULL, cues, rests, joints);
    j->solve(cues, count, joints);
    for (uint32_t i = 0; i < count; i++) {
        poses[i]->time = j->frame->time;
        find_soles(&cues[i], poses[i]);
        memcpy(poses[i]->fists, rests[i].fists, sizeof poses[i]->fists);
        if (j->size > sizeof **poses) memset(poses[i] + 1, 0, j->size - sizeof **poses);
    }
}

static void pose_item(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const job *j = context;
    const throng_frame *frame = j->frame;
    uint32_t end =
        frame->figure_count - item * ITEM < ITEM ? frame->figure_count : (item + 1) * ITEM;
    const throng_track *tracks[THRONG_CUE_BATCH];
    throng_person_pose *poses[THRONG_CUE_BATCH];
    for (uint32_t i = item * ITEM, count = 0; i < end; i++) {
        if (i + 8 < end)
            throng_fetch_ahead(&frame->tracks[frame->figure_tracks[i + 8]],
                               offsetof(throng_track, look));
        const throng_figure figure = throng_frame_figure(frame, i);
        throng_person_pose *pose = pose_at(j, i);
        pose->serial = figure.serial;
        pose->style = figure.style;
        pose->x = figure.x;
        pose->y = figure.y;
        pose->z = figure.z;
        if (!j->has_detail || is_due(j, &figure, pose->time)) {
            tracks[count] = &frame->tracks[frame->figure_tracks[i]];
            poses[count++] = pose;
        }
        if (!count || (count < THRONG_CUE_BATCH && i + 1 < end)) continue;
        pose_batch(j, tracks, poses, count);
        count = 0;
    }
}

static throng_status read_detail(const throng_pose_detail *theirs, uint32_t capacity,
                                 throng_pose_detail *detail, throng_error *err) {
    throng_status status =
        throng_def_read(detail, sizeof *detail, sizeof *detail, theirs, "throng_pose_detail", err);
    const throng_limit limits[] = {{"kept", detail->kept, 0, capacity},
                                   {"viewpoint[0]", detail->viewpoint[0], -1e12, 1e12},
                                   {"viewpoint[1]", detail->viewpoint[1], -1e12, 1e12},
                                   {"viewpoint[2]", detail->viewpoint[2], -1e12, 1e12},
                                   {"near_distance", detail->near_distance, 0.01, INFINITY},
                                   {"far_distance", detail->far_distance, 0, INFINITY}};
    return status == THRONG_OK ? throng_check_limits(limits, sizeof limits / sizeof *limits, err)
                               : status;
}

throng_status throng_poser_read(throng_poser *poser, const throng_frame *frame,
                                const throng_pose_detail *detail, throng_person_pose *poses,
                                uint32_t capacity, size_t size, throng_error *err) {
    if (!poser || !frame || (capacity && !poses))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL",
                           !poser   ? "poser"
                           : !frame ? "frame"
                                    : "poses");
    if (size < sizeof *poses || size % _Alignof(throng_person_pose))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "size is %zu; expected sizeof(throng_person_pose)", size);
    if (capacity < frame->figure_count)
        return throng_fail(err, THRONG_FULL,
                           "capacity is %u; expected room for the %u people in the frame",
                           (unsigned)capacity, (unsigned)frame->figure_count);
    job j = {frame, poser->solve, detail_defaults, detail != NULL, (char *)poses, size};
    if (detail) {
        throng_status status = read_detail(detail, capacity, &j.detail, err);
        if (status != THRONG_OK) return status;
        line_up(&j);
    }
    throng_tasks_run(poser->tasks, pose_item, &j, (frame->figure_count + ITEM - 1) / ITEM);
    return THRONG_OK;
}

// ---- Skeletons ----

const char *throng_pose_joint_name(uint32_t joint) {
    return joint < THRONG_JOINT_COUNT ? throng_joint_name((throng_joint)joint) : NULL;
}

int32_t throng_pose_joint_parent(uint32_t joint) {
    if (joint == THRONG_LEFT_SHOULDER || joint == THRONG_RIGHT_SHOULDER) return THRONG_CHEST;
    if (joint == THRONG_LEFT_HIP || joint == THRONG_RIGHT_HIP) return THRONG_HIPS;
    return joint < THRONG_JOINT_COUNT ? (int32_t)joint - 1 : -1;
}

uint32_t throng_frame_count(const throng_frame *frame) { return frame ? frame->figure_count : 0; }

throng_status throng_frame_read_skeleton(const throng_frame *frame, uint32_t serial,
                                         throng_person_skeleton *skeleton, size_t size,
                                         throng_error *err) {
    if (!frame || !skeleton)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", frame ? "skeleton" : "frame");
    const throng_track *track = throng_frame_find(frame, serial);
    if (!track)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "nobody has the serial %u; expected somebody in the frame",
                           (unsigned)serial);
    throng_skeleton ours;
    throng_skeleton_from(&track->measures, &ours);
    throng_person_skeleton found = {
        .heel = ours.heel, .toe = ours.toe, .height = track->traits.height};
    memcpy(found.joints, ours.rest, sizeof found.joints);
    throng_copy_sized(skeleton, size, &found, sizeof found);
    return THRONG_OK;
}
