// The trajectories of throng track: from heads in pixels to steady paths in metres.
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "commands.h"
#include "formats/csv.h"
#include "track_files.h"

#define SMOOTHING 0.5 // Seconds either way: a stride, over which a head bobs and sways.
// What is usual, and so how the three are weighed against each other along a line of sight.
#define BOB 0.02         // Metres by which a head seems too high or too low.
#define SPEED 3.0        // Metres a second.
#define ACCELERATION 1.2 // Metres a second squared.

#define SIZE_SLACK 1.7       // Heads that are this many times too large or small are remarked on.
#define TOO_FAST 4.0         // Metres a second, for the middle one of a crowd.
#define SHORTER 0.1          // Metres.
#define NOTABLE_SHIFT 0.04   // The share of their distance by which that moves somebody.
enum { FEWEST_JUDGED = 20 }; // Points.

// One for each point of the tracks.
typedef struct spot {
    bool placed;
    throng_point at, velocity; // From the ground under the camera.
    double band[3], range;     // A row of the equations for the range, from its diagonal on.
} spot;

typedef struct placing {
    const track_result *result;
    const throng_ground_camera *camera;
    double eye[3], z;
    spot *spots;
} placing;

// Fits a straight line in time to the track about this point, with more weight on the nearer ones.
static spot place(const placing *p, size_t index) {
    const track_result *r = p->result;
    const throng_track_point *points = r->tracks.points;
    const ptrdiff_t reach = (ptrdiff_t)fmax(SMOOTHING * r->fps, 1);
    double n = 0, t = 0, tt = 0, x = 0, y = 0, tx = 0, ty = 0;
    for (ptrdiff_t step = -reach; step <= reach; step++) {
        size_t at = index + step;
        if (at >= r->tracks.count || points[at].id != points[index].id) continue;
        throng_point q;
        if (!throng_ground_locate(p->camera, points[at].x, points[at].y, p->z, &q)) {
            if (!step) return (spot){0};
            continue;
        }
        q = (throng_point){q.x - p->eye[0], q.y - p->eye[1]};
        double time = (double)step / r->fps, w = (double)reach + 1 - fabs((double)step);
        n += w, t += w * time, tt += w * time * time;
        x += w * q.x, y += w * q.y, tx += w * time * q.x, ty += w * time * q.y;
    }
    double spread = n * tt - t * t;
    double vx = spread > 0 ? (n * tx - t * x) / spread : 0;
    double vy = spread > 0 ? (n * ty - t * y) / spread : 0;
    return (spot){.placed = true, .at = {(x - vx * t) / n, (y - vy * t) / n}, .velocity = {vx, vy}};
}

// ---- Steadying the range ----

static void penalise(spot *s, const double *difference, int length, double weight) {
    for (int i = 0; i < length; i++)
        for (int j = i; j < length; j++) s[i].band[j - i] += weight * difference[i] * difference[j];
}

// The equations are symmetric and positive definite, with two bands beside the diagonal.
static void solve_ranges(spot *s, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t down = 1; down < 3 && i + down < count; down++) {
            const double share = s[i].band[down] / s[i].band[0];
            for (size_t j = down; j < 3; j++) s[i + down].band[j - down] -= share * s[i].band[j];
            s[i + down].range -= share * s[i].range;
        }
    for (size_t i = count; i--;) {
        for (size_t j = 1; j < 3 && i + j < count; j++) s[i].range -= s[i].band[j] * s[i + j].range;
        s[i].range /= s[i].band[0];
    }
}

// A flat ray turns a bob of the head into metres of range, while the bearing stays good. So the
// range is a least-squares fit that trusts each point as far as its ray is steep.
static void steady(spot *s, size_t count, double drop, double fps) {
    for (size_t i = 0; i < count; i++) {
        const double range = hypot(s[i].at.x, s[i].at.y);
        const double trust = pow(drop / (BOB * fmax(range, 0.01)), 2);
        s[i].band[0] += trust;
        s[i].range = trust * range;
        if (i + 1 < count) penalise(s + i, (const double[]){-1, 1}, 2, pow(fps / SPEED, 2));
        if (i + 2 < count)
            penalise(s + i, (const double[]){1, -2, 1}, 3, pow(fps * fps / ACCELERATION, 2));
    }
    solve_ranges(s, count);
    for (size_t i = 0; i < count && count > 1; i++) {
        const double range = hypot(s[i].at.x, s[i].at.y);
        if (range < drop) continue; // The ray is steep, and the bearing may swing right round.
        const size_t from = i - (i > 0), to = i + (i + 1 < count);
        const throng_point out = {s[i].at.x / range, s[i].at.y / range};
        const double along = (s[to].range - s[from].range) * fps / (double)(to - from);
        const double across =
            (s[i].velocity.y * out.x - s[i].velocity.x * out.y) * s[i].range / range;
        s[i].at = (throng_point){out.x * s[i].range, out.y * s[i].range};
        s[i].velocity =
            (throng_point){along * out.x - across * out.y, along * out.y + across * out.x};
    }
}

static void place_all(const placing *p) {
    const throng_watched *tracks = &p->result->tracks;
    for (size_t i = 0; i < tracks->count; i++) p->spots[i] = place(p, i);
    for (size_t first = 0, end; first < tracks->count; first = end) {
        end = first + 1;
        if (!p->spots[first].placed) continue;
        while (end < tracks->count && p->spots[end].placed &&
               tracks->points[end].id == tracks->points[first].id)
            end++;
        steady(p->spots + first, end - first, p->eye[2] - p->z, p->result->fps);
    }
}

// ---- Whether to believe it ----

typedef enum measure { HEAD_METRES, PACE, DISTANCE } measure;

static double median(const placing *p, measure what, uint64_t *keys) {
    size_t count = 0;
    for (size_t i = 0; i < p->result->tracks.count; i++) {
        const spot *s = &p->spots[i];
        if (!s->placed) continue;
        const throng_point at = {p->eye[0] + s->at.x, p->eye[1] + s->at.y};
        const double values[] = {p->result->tracks.points[i].size *
                                     throng_ground_depth(p->camera, at, p->z) / p->camera->focal,
                                 hypot(s->velocity.x, s->velocity.y), hypot(s->at.x, s->at.y)};
        keys[count++] = (uint64_t)(1000 * fmin(fmax(values[what], 0), 1e9));
    }
    throng_sort_keys(keys, count);
    const uint64_t middle = count ? keys[count / 2] : 0;
    return (double)middle / 1000;
}

// These are only warnings, since by now the whole video has been tracked.
static void remark(const placing *p, const char *name, uint64_t *keys) {
    const size_t count = p->result->tracks.count;
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) placed += p->spots[i].placed;
    if (count - placed > count / 10)
        warn(name,
             "%.0f%% of the heads are above the camera's horizon, and are left out; check "
             "--ground and --head-height",
             100 * (double)(count - placed) / (double)count);
    if (!placed) return;
    const double size = median(p, HEAD_METRES, keys), pace = median(p, PACE, keys);
    const double ratio = size / TRACK_HEAD_SIZE, shift = SHORTER / (p->eye[2] - p->z + SHORTER);
    if (placed >= FEWEST_JUDGED && (ratio > SIZE_SLACK || ratio < 1 / SIZE_SLACK))
        warn(name,
             "the ground points make heads %.2f m tall and people go at %.1f m/s; expected heads "
             "of about %g m, so check that --ground has this video's pixels, and metres or a "
             "header such as u,v,x [ft],y [ft]",
             size, pace, TRACK_HEAD_SIZE);
    else if (placed >= FEWEST_JUDGED && pace > TOO_FAST)
        warn(name,
             "people go at %.1f m/s, at %g frames a second; expected about 1.3 m/s of walkers, so "
             "give --fps the rate at which it was shot",
             pace, p->result->fps);
    if (shift < NOTABLE_SHIFT) return;
    const double distance = median(p, DISTANCE, keys);
    warn(name,
         "the camera is only %.1f m above the heads, so somebody 10 cm shorter than --head-height "
         "allows for is put %.0f%% too near, which is %.1f m at their usual %.0f m; a higher "
         "camera does better",
         p->eye[2] - p->z, 100 * shift, shift * distance, distance);
}

// ---- Writing ----

static throng_status write_rows(const placing *p, throng_output *output, throng_error *err) {
    const track_result *result = p->result;
    const throng_watched *tracks = &result->tracks;
    throng_csv *csv = NULL;
    // Somebody who stands keeps facing the way that they came.
    float *headings = throng_allocate(NULL, tracks->count + 1, sizeof *headings);
    throng_status status =
        headings ? throng_csv_create(output, NULL, NULL, &csv, err) : throng_fail_memory(err);
    for (size_t i = 0; i < tracks->count && status == THRONG_OK; i++) {
        const throng_track_point *point = &tracks->points[result->order[i]];
        const spot *s = &p->spots[result->order[i]];
        if (!s->placed) continue;
        float *heading = &headings[point->id];
        if (!*heading || hypot(s->velocity.x, s->velocity.y) > 0.25)
            *heading = (float)atan2(s->velocity.y, s->velocity.x);
        const throng_person person = {.serial = point->id,
                                      .x = p->eye[0] + s->at.x,
                                      .y = p->eye[1] + s->at.y,
                                      .vx = (float)s->velocity.x,
                                      .vy = (float)s->velocity.y,
                                      .heading = *heading,
                                      .radius = 0.2F};
        throng_csv_begin_frame(csv, point->frame - 1, (point->frame - 1) / result->fps);
        status = throng_csv_add(csv, &person, err);
    }
    if (status == THRONG_OK) status = throng_csv_flush(csv, err);
    throng_csv_destroy(csv);
    throng_release(NULL, headings);
    return status;
}

throng_status track_write_trajectories(const track_result *result,
                                       const throng_ground_camera *camera, double head_height,
                                       throng_output *output, throng_error *err) {
    placing p = {.result = result, .camera = camera, .z = head_height};
    throng_ground_eye(camera, p.eye);
    p.spots = throng_allocate(NULL, result->tracks.count, sizeof *p.spots);
    uint64_t *keys = throng_allocate(NULL, result->tracks.count, sizeof *keys);
    throng_status status = p.spots && keys ? THRONG_OK : throng_fail_memory(err);
    if (status == THRONG_OK) {
        place_all(&p);
        remark(&p, throng_output_path(output), keys);
        status = write_rows(&p, output, err);
    }
    throng_release(NULL, keys);
    throng_release(NULL, p.spots);
    return status;
}
