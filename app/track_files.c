#include "track_files.h"

#include <math.h>
#include <stdio.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "formats/csv.h"
#include "formats/table.h"
#include "formats/text.h"
#include "formats/typist.h"

#define FURTHEST 5e4  // Metres. A table's floats still hold 4 mm there.
#define SMOOTHING 0.5 // Seconds either way: a stride, over which a head bobs and sways.
#define POOR_FIT 3.0  // Pixels.

// ---- Ground points ----

typedef struct ground_list {
    throng_ground_point *points;
    uint32_t count;
    throng_footage_info info;
} ground_list;

static throng_status add_point(ground_list *list, throng_ground_point p, const char *name,
                               uint32_t line, throng_error *err) {
    const double width = list->info.width, height = list->info.height;
    if (!(fabs(p.u - width / 2) <= width && fabs(p.v - height / 2) <= height &&
          fabs(p.x) <= FURTHEST && fabs(p.y) <= FURTHEST))
        return throng_fail_at(err, THRONG_BAD_INPUT, name, line,
                              "a ground point is %g,%g,%g,%g; expected --ground to give u,v in or "
                              "near the %g x %g picture, then x,y within %g m of 0",
                              p.u, p.v, p.x, p.y, width, height, FURTHEST);
    if (!throng_reserve(NULL, list->points, list->count + 1)) return throng_fail_memory(err);
    list->points[list->count++] = p;
    return THRONG_OK;
}

static throng_status add_table(ground_list *list, const char *path, throng_error *err) {
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    throng_table table = {0};
    throng_status status =
        throng_table_read(text, path, (const char *const[]){"u", "v", "x", "y", NULL}, &table, err);
    throng_row row = {0};
    for (uint32_t i = 0; i < table.row_count && status == THRONG_OK; i++) {
        const float *v = table.values + 4 * (size_t)i;
        (void)throng_table_next(&table.body, table.separator, &row);
        status =
            add_point(list, (throng_ground_point){v[0], v[1], v[2], v[3]}, path, row.line, err);
    }
    throng_release(NULL, table.values);
    throng_release(NULL, text);
    return status;
}

static bool is_point(const char *given) {
    return strchr(given, ',') && !given[strspn(given, "0123456789+-., ")];
}

static throng_status add_given(ground_list *list, const char *given, throng_error *err) {
    if (!is_point(given)) return add_table(list, given, err);
    double v[4];
    const char *at = given;
    for (int i = 0; i < 4; i++) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ", ");
        bool good = throng_parse_number(at, length, &v[i]);
        at += length + strspn(at + length, " ");
        if (!good || *at != (i < 3 ? ',' : '\0'))
            return options_refuse("track", "--ground", given, "u,v,x,y or a table of those", err);
        at++;
    }
    return add_point(list, (throng_ground_point){v[0], v[1], v[2], v[3]}, "throng track", 0, err);
}

throng_status track_fit_camera(const option_texts *given, throng_footage_info info, double fov,
                               throng_ground_camera *out, throng_error *err) {
    ground_list list = {.info = info};
    const char *name =
        given->count == 1 && !is_point(given->items[0]) ? given->items[0] : "throng track";
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < given->count && status == THRONG_OK; i++)
        status = add_given(&list, given->items[i], err);
    if (status == THRONG_OK)
        status = throng_ground_fit(list.points, list.count, info.width, info.height, fov, name, out,
                                   err);
    throng_release(NULL, list.points);
    RETURN_IF_FAILED(status);
    if (out->misfit > POOR_FIT)
        warn(name, "the best camera misses the ground points by %.1f pixels; check them",
             out->misfit);
    if (out->fov_guessed)
        warn(name, "%s", "the ground points hardly tell the field of view; --fov settles it");
    return THRONG_OK;
}

// ---- Tables ----

size_t *track_order(const throng_watched *tracks) {
    size_t *order = throng_allocate(NULL, tracks->count + tracks->frames + 2, sizeof *order);
    if (!order) return NULL;
    size_t *starts = order + tracks->count;
    for (size_t i = 0; i < tracks->count; i++) starts[tracks->points[i].frame + 1]++;
    for (uint32_t frame = 1; frame <= tracks->frames; frame++) starts[frame] += starts[frame - 1];
    for (size_t i = 0; i < tracks->count; i++) order[starts[tracks->points[i].frame]++] = i;
    return order;
}

throng_status track_write_heads(const track_result *result, throng_output *output,
                                throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    char rows[1 << 14] = "frame,id,x,y\n";
    size_t used = strlen(rows);
    for (size_t i = 0; i < result->tracks.count; i++) {
        const throng_track_point *p = &result->tracks.points[result->order[i]];
        if (p->hidden) continue;
        used += snprintf(rows + used, 128, "%u,%u,%.2f,%.2f\n", p->frame, p->id, p->x, p->y);
        if (used + 128 < sizeof rows) continue;
        throng_type_part(&w, rows, used);
        used = 0;
    }
    throng_type_part(&w, rows, used);
    return w.status;
}

// Fits a straight line in time to the track about this point, with more weight on the nearer ones.
static bool place_person(const track_result *r, const throng_ground_camera *camera, double z,
                         size_t index, throng_person *out) {
    const throng_track_point *points = r->tracks.points;
    const ptrdiff_t reach = (ptrdiff_t)fmax(SMOOTHING * r->fps, 1);
    double n = 0, t = 0, tt = 0, x = 0, y = 0, tx = 0, ty = 0;
    for (ptrdiff_t step = -reach; step <= reach; step++) {
        size_t at = index + step;
        if (at >= r->tracks.count || points[at].id != points[index].id) continue;
        throng_point p;
        if (!throng_ground_locate(camera, points[at].x, points[at].y, z, &p)) {
            if (!step) return false;
            continue;
        }
        double time = (double)step / r->fps, w = (double)reach + 1 - fabs((double)step);
        n += w, t += w * time, tt += w * time * time;
        x += w * p.x, y += w * p.y, tx += w * time * p.x, ty += w * time * p.y;
    }
    double spread = n * tt - t * t;
    double vx = spread > 0 ? (n * tx - t * x) / spread : 0;
    double vy = spread > 0 ? (n * ty - t * y) / spread : 0;
    *out = (throng_person){.serial = points[index].id,
                           .x = (x - vx * t) / n,
                           .y = (y - vy * t) / n,
                           .vx = (float)vx,
                           .vy = (float)vy,
                           .heading = (float)atan2(vy, vx),
                           .radius = 0.2F};
    return true;
}

throng_status track_write_trajectories(const track_result *result,
                                       const throng_ground_camera *camera, double head_height,
                                       throng_output *output, throng_error *err) {
    const throng_watched *tracks = &result->tracks;
    throng_csv *csv = NULL;
    // Somebody who stands keeps facing the way that they came.
    float *headings = throng_allocate(NULL, tracks->count + 1, sizeof *headings);
    throng_status status =
        headings ? throng_csv_create(output, NULL, NULL, &csv, err) : throng_fail_memory(err);
    for (size_t i = 0; i < tracks->count && status == THRONG_OK; i++) {
        throng_person person;
        if (!place_person(result, camera, head_height, result->order[i], &person)) continue;
        float *heading = &headings[person.serial];
        if (!*heading || hypotf(person.vx, person.vy) > 0.25F) *heading = person.heading;
        person.heading = *heading;
        uint32_t frame = tracks->points[result->order[i]].frame - 1;
        throng_csv_begin_frame(csv, frame, frame / result->fps);
        status = throng_csv_add(csv, &person, err);
    }
    if (status == THRONG_OK) status = throng_csv_flush(csv, err);
    throng_csv_destroy(csv);
    throng_release(NULL, headings);
    return status;
}
