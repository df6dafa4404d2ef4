// One labelled frame, and the forms in which it is written. A failed write shows in ferror.
#ifndef THRONG_APP_LABEL_PAGE_H
#define THRONG_APP_LABEL_PAGE_H

#include <stdio.h>
#include <throng/labels.h>

typedef struct label_page {
    uint32_t number;  // From 1.
    uint64_t skipped; // The frames before a snapshot, which that does not count.
    double time;
    uint32_t width, height;
    uint8_t *pixels;
    uint32_t *ids;
    float *depths;
    throng_person_label *people;
    uint32_t count;
    throng_calibration camera;
} label_page;

// ---- label_tables.c. Each writes its file's header before the first page. ----

void label_write_mot(const label_page *page, FILE *file);
void label_write_heads(const label_page *page, FILE *file);
void label_write_boxes(const label_page *page, FILE *file);
void label_write_joints(const label_page *page, FILE *file);
// End the file with LABEL_JSON_END.
void label_write_camera(const label_page *page, FILE *file);
#define LABEL_JSON_END "\n]}\n"

// ---- label_coco.c ----

// `*written` counts the annotations.
void label_write_coco(const label_page *page, uint64_t *written, FILE *file);
// After the last page, whose images' names end in `extension`.
void label_end_coco(const label_page *last, const char *extension, FILE *file);

// ---- label_images.c. False if there was no memory. ----

bool label_write_picture(const label_page *page, bool jpeg, FILE *file);
// `most_id` is the highest that any frame is known to have.
bool label_write_mask(const label_page *page, uint32_t most_id, FILE *file);
bool label_write_depth(const label_page *page, FILE *file);

#endif
