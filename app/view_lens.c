#include "view_lens.h"

#include <math.h>
#include <string.h>

#include "render/camera_path.h"
#include "render/escort.h"

#define PI 3.14159265358979323846
#define STEEPEST (0.497 * PI)
#define LOWEST_EYE 0.2 // Metres above the floor.
#define CHEST 1.2
#define NEAREST 0.5
#define FARTHEST 4e5
#define FARTHEST_FOLLOWER 2000
#define BODY_RADIUS 0.22
#define NEAR_MISS 10 // Pixels.

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

// The way that the camera faces, anticlockwise from +x. Looking straight down, north is at the top.
static double bearing_of(const throng_camera_def *camera) {
    double x = camera->to[0] - camera->from[0], y = camera->to[1] - camera->from[1];
    return hypot(x, y) > 1e-6 * fabs(camera->to[2] - camera->from[2]) ? atan2(y, x) : PI / 2;
}

static double dip_of(const throng_camera_def *camera) {
    return atan2(camera->from[2] - camera->to[2],
                 hypot(camera->to[0] - camera->from[0], camera->to[1] - camera->from[1]));
}

view_lens view_lens_of(const throng_camera_def *camera, const throng_place *place, double ceiling,
                       uint32_t width, uint32_t height) {
    double x = cos(bearing_of(camera)), y = sin(bearing_of(camera)), dip = dip_of(camera);
    return (view_lens){.place = place,
                       .ceiling = ceiling,
                       .eye = {camera->from[0], camera->from[1], camera->from[2]},
                       .right = {y, -x, 0},
                       .up = {x * sin(dip), y * sin(dip), cos(dip)},
                       .forward = {x * cos(dip), y * cos(dip), -sin(dip)},
                       .middle = {width / 2.0, height / 2.0},
                       .focus = height / 2.0 / tan(camera->fov * PI / 360)};
}

double view_lens_project(const view_lens *lens, double x, double y, double z, throng_point *pixel) {
    const double gap[3] = {x - lens->eye[0], y - lens->eye[1], z - lens->eye[2]};
    double depth = dot(gap, lens->forward), scale = depth > 0.1 ? lens->focus / depth : 0;
    *pixel = (throng_point){lens->middle.x + scale * dot(gap, lens->right),
                            lens->middle.y - scale * dot(gap, lens->up)};
    return scale;
}

static void point_on_ray(const view_lens *lens, throng_point pixel, double depth, double point[3]) {
    double x = (pixel.x - lens->middle.x) / lens->focus;
    double y = (lens->middle.y - pixel.y) / lens->focus;
    for (int i = 0; i < 3; i++)
        point[i] = lens->eye[i] + depth * (lens->forward[i] + x * lens->right[i] + y * lens->up[i]);
}

// The depth at which a pixel's ray meets a storey, or what lies `lift` above it; or INFINITY.
static double cast(const view_lens *lens, throng_point pixel, uint32_t storey, double lift) {
    const throng_terrain *terrain = throng_place_terrain(lens->place, storey);
    double z = throng_place_height(lens->place, storey) + lift, at[3];
    point_on_ray(lens, pixel, 1, at);
    double fall = lens->eye[2] - at[2];
    double level = fall > 1e-4 && z < lens->eye[2] ? (lens->eye[2] - z) / fall : INFINITY;
    if (!terrain) return level;
    // The steps grow with the depth, and stay about the size of a pixel.
    double depth = fall > 0 ? fmax((lens->eye[2] - z - terrain->highest) / fall, 0.1) : 0.1;
    while (depth < fmin(level, FARTHEST)) {
        point_on_ray(lens, pixel, depth, at);
        if (at[2] <= z + throng_terrain_height(terrain, at[0], at[1])) return depth;
        depth *= 1.002;
    }
    return level;
}

bool view_lens_level(const view_lens *lens, throng_point pixel, view_spot *spot) {
    double depth = cast(lens, pixel, spot->storey, 0), at[3];
    if (isinf(depth)) return false;
    point_on_ray(lens, pixel, depth, at);
    const throng_area *ground = throng_place_ground(lens->place, spot->storey);
    *spot = (view_spot){at[0], at[1], at[2], spot->storey,
                        throng_area_contains(ground, (throng_point){at[0], at[1]})};
    return true;
}

bool view_lens_ground(const view_lens *lens, throng_point pixel, view_spot *spot) {
    *spot = (view_spot){.z = INFINITY};
    for (uint32_t storey = 0; throng_place_ground(lens->place, storey); storey++) {
        view_spot at = {.storey = storey};
        if (throng_place_height(lens->place, storey) >= lens->ceiling ||
            !view_lens_level(lens, pixel, &at))
            continue;
        if (at.walkable ? !spot->walkable || at.z > spot->z : !spot->walkable && at.z < spot->z)
            *spot = at;
    }
    return isfinite(spot->z);
}

static bool hides(const view_lens *lens, view_cover cover, throng_point pixel, double depth) {
    if (!cover.depths) return false;
    size_t x = (size_t)clamp(pixel.x * cover.width / (2 * lens->middle.x), 0, cover.width - 1);
    size_t y = (size_t)clamp(pixel.y * cover.height / (2 * lens->middle.y), 0, cover.height - 1);
    return cover.depths[y * cover.width + x] < depth - BODY_RADIUS;
}

uint32_t view_lens_pick(const view_lens *lens, const view_mark *marks, uint32_t count,
                        view_cover cover, throng_point pixel) {
    uint32_t best = 0;
    double least_miss = NEAR_MISS, best_scale = 0;
    for (const view_mark *m = marks; m < marks + count; m++) {
        if (m->z >= lens->ceiling) continue;
        throng_point knees, head;
        double scale = view_lens_project(lens, m->x, m->y, m->z + m->height - 0.1, &head);
        double low_scale = view_lens_project(lens, m->x, m->y, m->z + 0.2, &knees);
        if (scale == 0 || low_scale == 0) continue;
        double miss = fmax(view_distance_to_line(pixel, knees, head) - BODY_RADIUS * scale, 0);
        if (miss > least_miss || (miss == least_miss && scale <= best_scale)) continue;
        // After a near miss, it is the nearest part of them that must show.
        double share = view_share_of_line(pixel, knees, head);
        throng_point nearest = {knees.x + share * (head.x - knees.x),
                                knees.y + share * (head.y - knees.y)};
        if (hides(lens, cover, miss > 0 ? nearest : pixel, lens->focus / fmax(scale, low_scale)))
            continue;
        best = m->serial;
        least_miss = miss;
        best_scale = scale;
    }
    return best;
}

static void fill_block(view_image *image, uint32_t x, uint32_t y, const uint8_t colour[4]) {
    for (uint32_t row = y; row < y + 2 && row < image->height; row++)
        for (uint32_t column = x; column < x + 2 && column < image->width; column++)
            memcpy(image->pixels + 4 * ((size_t)row * image->width + column), colour, 4);
}

// The old picture is taken to lie on a plane: the ground if it is seen from high up, and otherwise
// one that faces us, since laying people and houses flat would smear them. The camera never rolls,
// so a row of pixels meets that plane at one depth. Blocks of four are fine enough for a guess.
void view_lens_warp(const view_lens *lens, view_image *to, const view_lens *before,
                    const view_image *picture, double distance) {
    double steepness = -lens->forward[2], flatness = clamp(4 * steepness - 2, 0, 1);
    const double *axes[3] = {before->right, before->up, before->forward};
    for (uint32_t y = 0; y < to->height; y += 2) {
        double ray[3], start[3], step[3];
        point_on_ray(lens, (throng_point){1, y + 1.0}, 1, ray);
        double on_ground = fmax(lens->eye[2] - ray[2], 0) / fmax(steepness, 0.5);
        double nearness = (1 + flatness * (on_ground - 1)) / distance;
        for (int i = 0; i < 3; i++)
            ray[i] += nearness * (lens->eye[i] - before->eye[i]) - lens->eye[i];
        for (int i = 0; i < 3; i++) {
            start[i] = dot(ray, axes[i]);
            step[i] = dot(lens->right, axes[i]) / lens->focus;
        }
        for (uint32_t x = 0; x < to->width; x += 2) {
            double depth = start[2] + x * step[2], scale = before->focus / depth;
            throng_point at = {before->middle.x + scale * (start[0] + x * step[0]),
                               before->middle.y - scale * (start[1] + x * step[1])};
            uint8_t colour[4] = {0x4a, 0x52, 0x5e, 0xff}; // For what has not been seen.
            if (depth > 1e-6) (void)view_image_sample(picture, at, colour);
            fill_block(to, x, y, colour);
        }
    }
}

// ---- Moves ----

static double ground_under(const view_lens *lens, const double point[3]) {
    return throng_ground_under(lens->place, throng_place_bounds_of(lens->place).lowest, point[0],
                               point[1]);
}

static void keep_above_ground(throng_camera_def *camera, const view_lens *lens) {
    camera->from[2] = fmax(camera->from[2], ground_under(lens, camera->from) + LOWEST_EYE);
}

void view_camera_orbit(throng_camera_def *camera, const view_lens *lens, double turn, double tilt) {
    double floor = ground_under(lens, camera->from);
    double distance = throng_distance_between(camera->from, camera->to);
    double lowest = asin(clamp((floor + LOWEST_EYE - camera->to[2]) / distance, -0.9, 1));
    double bearing = bearing_of(camera) + turn;
    double dip = fmin(fmax(dip_of(camera) + tilt, lowest), STEEPEST);
    camera->from[0] = camera->to[0] - distance * cos(dip) * cos(bearing);
    camera->from[1] = camera->to[1] - distance * cos(dip) * sin(bearing);
    camera->from[2] = camera->to[2] + distance * sin(dip);
    keep_above_ground(camera, lens);
}

void view_camera_pan(throng_camera_def *camera, const view_lens *lens, throng_point pixels) {
    double metres = throng_distance_between(camera->from, camera->to) / lens->focus;
    // The ground is foreshortened, but near the horizon a true grip on it would be too wild.
    double left = pixels.x * metres, ahead = pixels.y * metres / fmax(-lens->forward[2], 0.35);
    const double shift[2] = {-left * lens->right[0] - ahead * lens->right[1],
                             -left * lens->right[1] + ahead * lens->right[0]};
    for (int i = 0; i < 2; i++) {
        camera->from[i] += shift[i];
        camera->to[i] += shift[i];
    }
    keep_above_ground(camera, lens);
}

void view_camera_zoom(throng_camera_def *camera, const view_lens *lens, throng_point pixel,
                      double factor) {
    double distance = throng_distance_between(camera->from, camera->to), pivot[3];
    factor = clamp(factor, fmin(NEAREST / distance, 1), fmax(FARTHEST / distance, 1));
    view_spot under;
    double depth =
        view_lens_ground(lens, pixel, &under) ? cast(lens, pixel, under.storey, CHEST) : INFINITY;
    if (depth > NEAREST / 2 && depth < 4 * distance) point_on_ray(lens, pixel, depth, pivot);
    else memcpy(pivot, camera->to, sizeof pivot);
    for (int i = 0; i < 3; i++) {
        camera->from[i] = pivot[i] + (camera->from[i] - pivot[i]) * factor;
        camera->to[i] = pivot[i] + (camera->to[i] - pivot[i]) * factor;
    }
    keep_above_ground(camera, lens);
}

void view_camera_swing(throng_camera_def *camera, double turn, double tilt, double factor) {
    double *offset = camera->offset, level = hypot(offset[0], offset[1]);
    double distance = clamp(hypot(level, offset[2] - CHEST) * factor, 1.2, FARTHEST_FOLLOWER);
    double bearing = atan2(offset[1], offset[0]) + turn;
    double dip = clamp(atan2(offset[2] - CHEST, level) + tilt, asin(-0.9 / distance), 1.3);
    offset[0] = distance * cos(dip) * cos(bearing);
    offset[1] = distance * cos(dip) * sin(bearing);
    offset[2] = CHEST + distance * sin(dip);
}
