// MOTChallenge's gt.txt, the CSV files and camera.json.
#include <math.h>

#include "formats/calibration_file.h"
#include "label_page.h"

static const char *const face_names[THRONG_FACE_POINTS] = {"nose", "left_eye", "right_eye",
                                                           "left_ear", "right_ear"};

// Its pixels count from 1. Everybody is a scored pedestrian.
void label_write_mot(const label_page *page, FILE *file) {
    for (const throng_person_label *p = page->people; p < page->people + page->count; p++)
        (void)fprintf(file, "%u,%u,%d,%d,%d,%d,1,1,%.5g\n", page->number, p->serial,
                      p->full_box.left + 1, p->full_box.top + 1, p->full_box.width,
                      p->full_box.height, p->visible);
}

void label_write_heads(const label_page *page, FILE *file) {
    if (page->number == 1) (void)fputs("frame,id,x,y,visible,size\n", file);
    for (const throng_person_label *p = page->people; p < page->people + page->count; p++)
        if (p->head.sight != THRONG_SIGHT_OUTSIDE)
            (void)fprintf(file, "%u,%u,%.2f,%.2f,%.3f,%.2f\n", page->number, p->serial, p->head.x,
                          p->head.y, p->head_visible, p->head_size);
}

void label_write_boxes(const label_page *page, FILE *file) {
    if (page->number == 1)
        (void)fputs("frame,id,left,top,width,height,visible_left,visible_top,visible_width,"
                    "visible_height,pixels,visible_pixels,visible,speck\n",
                    file);
    for (const throng_person_label *p = page->people; p < page->people + page->count; p++) {
        throng_pixel_box full = p->full_box, shown = p->visible_box;
        (void)fprintf(file, "%u,%u,%d,%d,%d,%d,%d,%d,%d,%d,%u,%u,%.5g,%u\n", page->number,
                      p->serial, full.left, full.top, full.width, full.height, shown.left,
                      shown.top, shown.width, shown.height, p->full_pixels, p->visible_pixels,
                      p->visible, p->speck);
    }
}

static void write_joint(const label_page *page, uint32_t id, const char *name,
                        const throng_label_point *point, FILE *file) {
    (void)fprintf(file, "%u,%u,%s,%.5f,%.5f,%.5f,", page->number, id, name, point->position[0],
                  point->position[1], point->position[2]);
    if (isnan(point->x)) (void)fprintf(file, ",,%d\n", (int)point->sight);
    else (void)fprintf(file, "%.2f,%.2f,%d\n", point->x, point->y, (int)point->sight);
}

void label_write_joints(const label_page *page, FILE *file) {
    if (page->number == 1) (void)fputs("frame,id,joint,x,y,z,u,v,sight\n", file);
    for (const throng_person_label *p = page->people; p < page->people + page->count; p++) {
        for (uint32_t j = 0; j < THRONG_POSE_JOINTS; j++)
            write_joint(page, p->serial, throng_pose_joint_name(j), &p->joints[j], file);
        for (uint32_t j = 0; j < THRONG_FACE_POINTS; j++)
            write_joint(page, p->serial, face_names[j], &p->face[j], file);
    }
}

static void write_list(const char *before, const double *values, int count, FILE *file) {
    (void)fputs(before, file);
    for (int i = 0; i < count; i++) (void)fprintf(file, "%s%.15g", i ? ", " : "[", values[i] + 0.0);
    (void)fputc(']', file);
}

void label_write_camera(const label_page *page, FILE *file) {
    const throng_calibration *c = &page->camera;
    (void)fprintf(file,
                  "%s\n{\"frame\": %u, \"time\": %.10g, \"image_width\": %u, \"image_height\": %u",
                  page->number == 1 ? "{\"version\": 1, \"frames\": [" : ",", page->number,
                  page->time, page->width, page->height);
    write_list(", \"camera_matrix\": [", (double[]){c->fx, c->skew, c->cx}, 3, file);
    write_list(", ", (double[]){0, c->fy, c->cy}, 3, file);
    write_list(", [0, 0, 1]], \"distortion_coefficients\": ", c->distortion,
               THRONG_DISTORTION_TERMS, file);
    double rvec[3];
    throng_calibration_rvec(c, rvec);
    write_list(", \"rvec\": ", rvec, 3, file);
    write_list(", \"tvec\": ", c->translation, 3, file);
    (void)fputc('}', file);
}
