#include "render/label_points.h"

#include <math.h>

#include "motion/space.h"

// On the base man, in metres from the joint of his head: forwards, to his left and up.
#define CROWN 0.16F
#define HEAD_LENGTH 0.23
static const float head_middle[3] = {0.015F, 0, 0.045F};
static const float face_points[THRONG_FACE_POINTS][3] = {{0.118F, 0, 0.012F},
                                                         {0.085F, 0.032F, 0.045F},
                                                         {0.085F, -0.032F, 0.045F},
                                                         {0.004F, 0.08F, 0.04F},
                                                         {0.004F, -0.08F, 0.04F}};

// How far under somebody's own surface a point may lie, and still count as seen.
#define JOINT_SLACK 0.25F
#define FACE_SLACK 0.06F
#define NEAREST 1e-3    // Metres ahead of the eye.
#define FARTHEST_X 1e6F // Pixels.

_Static_assert(THRONG_POSE_JOINTS == THRONG_JOINT_COUNT, "the public joints are the skeleton's");

throng_label_point throng_label_point_at(const throng_lens *lens, const double position[3]) {
    double seen[3], pixel[2];
    throng_lens_locate(lens, position, seen);
    throng_label_point point = {
        {position[0], position[1], position[2]}, NAN, NAN, (float)seen[2], THRONG_SIGHT_OUTSIDE};
    if (!(seen[2] > NEAREST) ||
        !throng_lens_pixel(lens, (double[]){seen[0] / seen[2], seen[1] / seen[2]}, pixel) ||
        !(fabs(pixel[0]) + fabs(pixel[1]) < FARTHEST_X))
        return point;
    point.x = (float)pixel[0];
    point.y = (float)pixel[1];
    if (point.x > -0.5F && point.x < (float)lens->is.width - 0.5F && point.y > -0.5F &&
        point.y < (float)lens->is.height - 0.5F)
        point.sight = THRONG_SIGHT_HIDDEN;
    return point;
}

static throng_label_point point_beside(const throng_lens *lens, const throng_figure *figure,
                                       const float joint[3][4], const float offset[3], float size) {
    double position[3] = {figure->x, figure->y, figure->z};
    for (int r = 0; r < 3; r++)
        position[r] += joint[r][3] + size * dot(vec_of(joint[r]), vec_of(offset));
    return throng_label_point_at(lens, position);
}

// How many pixels a length spans there, if it lies down the picture.
static float span_at(const throng_lens *lens, const throng_label_point *point, double length) {
    if (isnan(point->x)) return 0;
    double seen[3], ends[2][2];
    throng_lens_locate(lens, point->position, seen);
    for (int i = 0; i < 2; i++)
        (void)throng_lens_pixel(
            lens, (double[]){seen[0] / seen[2], (seen[1] + (i - 0.5) * length) / seen[2]}, ends[i]);
    return (float)hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]);
}

void throng_label_begin(throng_person_label *label, const throng_lens *lens,
                        const throng_figure *figure, const throng_pose *pose) {
    *label = (throng_person_label){.serial = figure->serial};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        label->joints[j] = point_beside(lens, figure, pose->joints[j], head_middle, 0);
    throng_skeleton skeleton;
    throng_skeleton_of(figure->traits, &skeleton);
    float size = (figure->traits.height - skeleton.rest[THRONG_HEAD][2]) / CROWN;
    label->head = point_beside(lens, figure, pose->joints[THRONG_HEAD], head_middle, size);
    label->head_size = span_at(lens, &label->head, HEAD_LENGTH * size);
    for (int i = 0; i < THRONG_FACE_POINTS; i++)
        label->face[i] =
            point_beside(lens, figure, pose->joints[THRONG_HEAD], face_points[i], size);
}

typedef struct picture {
    uint32_t width, serial;
    const uint32_t *ids;
    const float *depths;
} picture;

static void look_for(throng_label_point *point, const picture *p, float slack) {
    if (point->sight == THRONG_SIGHT_OUTSIDE) return;
    size_t at = (size_t)lroundf(point->y) * p->width + (size_t)lroundf(point->x);
    // A thin limb may miss the middle of its pixel, and a foot's joints are all but on the ground.
    if (p->ids[at] != p->serial) slack = FACE_SLACK;
    if (p->depths[at] + slack >= point->depth) point->sight = THRONG_SIGHT_VISIBLE;
}

void throng_label_sight(throng_person_label *label, const throng_lens *lens, const uint32_t *ids,
                        const float *depths) {
    if (!label->speck && label->visible_pixels == 0) return;
    const picture p = {lens->is.width, label->serial, ids, depths};
    look_for(&label->head, &p, JOINT_SLACK);
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) look_for(&label->joints[j], &p, JOINT_SLACK);
    for (int i = 0; i < THRONG_FACE_POINTS; i++) look_for(&label->face[i], &p, FACE_SLACK);
}

// Round the points that are at least as well seen as `sight`, and `padding` pixels more.
static throng_pixel_box box_round(const throng_person_label *label, throng_sight sight,
                                  float padding, int *count) {
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    *count = 0;
    for (int j = 0; j <= THRONG_JOINT_COUNT; j++) {
        const throng_label_point *point = j < THRONG_JOINT_COUNT ? &label->joints[j] : &label->head;
        if (point->sight < sight || isnan(point->x)) continue;
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = least(low[axis], roundf((axis ? point->y : point->x) - padding));
            high[axis] = most(high[axis], roundf((axis ? point->y : point->x) + padding));
        }
        ++*count;
    }
    if (*count == 0) return (throng_pixel_box){0};
    return (throng_pixel_box){(int32_t)low[0], (int32_t)low[1], (int32_t)(high[0] - low[0]) + 1,
                              (int32_t)(high[1] - low[1]) + 1};
}

void throng_label_speck(throng_person_label *label) {
    int count;
    label->full_box = box_round(label, THRONG_SIGHT_OUTSIDE, label->head_size / 3, &count);
    label->visible_box = box_round(label, THRONG_SIGHT_VISIBLE, 0, &count);
    label->visible = (float)count / (THRONG_JOINT_COUNT + 1);
    label->head_visible = label->head.sight == THRONG_SIGHT_VISIBLE ? 1 : 0;
}
