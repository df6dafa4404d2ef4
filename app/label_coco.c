// COCO's JSON, written as the frames come, so that a long run needs no more memory than a short
// one.
#include <inttypes.h>

#include "label_page.h"
#include "motion/skeleton.h"

// After the face, in COCO's order.
static const throng_joint limb_joints[] = {
    THRONG_LEFT_SHOULDER, THRONG_RIGHT_SHOULDER, THRONG_LEFT_ELBOW, THRONG_RIGHT_ELBOW,
    THRONG_LEFT_HAND,     THRONG_RIGHT_HAND,     THRONG_LEFT_HIP,   THRONG_RIGHT_HIP,
    THRONG_LEFT_KNEE,     THRONG_RIGHT_KNEE,     THRONG_LEFT_ANKLE, THRONG_RIGHT_ANKLE};
enum { KEYPOINTS = THRONG_FACE_POINTS + sizeof limb_joints / sizeof *limb_joints };

static const char opening[] =
    "{\"info\": {\"description\": \"A crowd drawn by throng\", \"version\": \"1\"}, "
    "\"licenses\": [],\n"
    "\"categories\": [{\"id\": 1, \"name\": \"person\", \"supercategory\": \"person\", "
    "\"keypoints\": [\"nose\", \"left_eye\", \"right_eye\", \"left_ear\", \"right_ear\", "
    "\"left_shoulder\", \"right_shoulder\", \"left_elbow\", \"right_elbow\", \"left_wrist\", "
    "\"right_wrist\", \"left_hip\", \"right_hip\", \"left_knee\", \"right_knee\", \"left_ankle\", "
    "\"right_ankle\"], \"skeleton\": [[1, 2], [1, 3], [2, 4], [3, 5], [6, 7], [6, 8], [8, 10], "
    "[7, 9], [9, 11], [6, 12], [7, 13], [12, 13], [12, 14], [14, 16], [13, 15], [15, 17]]}],\n"
    "\"annotations\": [";

// Runs go down the columns, off and on by turns.
typedef struct runs {
    FILE *file;
    uint32_t count;
    int64_t before[2]; // The last two lengths.
    int64_t end;       // Of the last.
} runs;

// From the fourth on, a length is given less the one before last. It takes five bits a letter, with
// a sixth for whether more follow.
static void end_run(runs *r, int64_t at) {
    int64_t length = at - r->end, rest = length - (r->count > 2 ? r->before[r->count % 2] : 0);
    r->before[r->count++ % 2] = length;
    r->end = at;
    for (bool more = true; more;) {
        int bits = (int)(rest & 31);
        rest = (rest - bits) / 32;
        more = rest != (bits & 16 ? -1 : 0);
        int letter = '0' + bits + 32 * more;
        if (letter == '\\') (void)fputc('\\', r->file);
        (void)fputc(letter, r->file);
    }
}

// A speck's mask is its box.
static void write_mask(const label_page *page, const throng_person_label *p, FILE *file) {
    (void)fprintf(file, ", \"segmentation\": {\"size\": [%u, %u], \"counts\": \"", page->height,
                  page->width);
    throng_pixel_box box = p->visible_box;
    runs r = {.file = file};
    int64_t open_until = -1; // One past the last pixel of theirs.
    for (int64_t x = box.left; x < box.left + box.width; x++)
        for (int64_t y = box.top; y < box.top + box.height; y++) {
            if (!p->speck && page->ids[y * page->width + x] != p->serial) continue;
            int64_t at = x * page->height + y;
            if (at != open_until && open_until >= 0) end_run(&r, open_until);
            if (at != open_until) end_run(&r, at);
            open_until = at + 1;
        }
    end_run(&r, open_until);
    if (open_until < (int64_t)page->width * page->height)
        end_run(&r, (int64_t)page->width * page->height);
    (void)fputs("\"}", file);
}

static void write_keypoints(const throng_person_label *p, FILE *file) {
    int count = 0;
    for (int i = 0; i < KEYPOINTS; i++) {
        const throng_label_point *point =
            i < THRONG_FACE_POINTS ? &p->face[i] : &p->joints[limb_joints[i - THRONG_FACE_POINTS]];
        bool known = !p->speck && point->sight != THRONG_SIGHT_OUTSIDE;
        (void)fputs(i ? ", " : ", \"keypoints\": [", file);
        if (known) (void)fprintf(file, "%.2f, %.2f, %d", point->x, point->y, (int)point->sight);
        else (void)fputs("0, 0, 0", file);
        count += known;
    }
    (void)fprintf(file, "], \"num_keypoints\": %d", count);
}

static void write_box(const char *name, throng_pixel_box box, FILE *file) {
    (void)fprintf(file, ", \"%s\": [%d, %d, %d, %d]", name, box.left, box.top, box.width,
                  box.height);
}

void label_write_coco(const label_page *page, uint64_t *written, FILE *file) {
    if (page->number == 1) (void)fputs(opening, file);
    for (const throng_person_label *p = page->people; p < page->people + page->count; p++) {
        if (p->visible_box.width == 0) continue;
        uint32_t area =
            p->speck ? (uint32_t)(p->visible_box.width * p->visible_box.height) : p->visible_pixels;
        (void)fprintf(file,
                      "%s\n{\"id\": %" PRIu64 ", \"image_id\": %u, \"category_id\": 1, "
                      "\"track_id\": %u, \"iscrowd\": %u, \"area\": %u, \"visibility\": %.5g",
                      *written ? "," : "", *written + 1, page->number, p->serial, p->speck, area,
                      p->visible);
        ++*written;
        write_box("bbox", p->visible_box, file);
        write_box("full_bbox", p->full_box, file);
        write_keypoints(p, file);
        write_mask(page, p, file);
        (void)fputc('}', file);
    }
}

void label_end_coco(const label_page *last, const char *extension, FILE *file) {
    (void)fputs("\n], \"images\": [", file);
    for (uint32_t i = 1; i <= last->number; i++)
        (void)fprintf(file,
                      "%s\n{\"id\": %u, \"file_name\": \"img1/%06u%s\", \"width\": %u, "
                      "\"height\": %u}",
                      i > 1 ? "," : "", i, i, extension, last->width, last->height);
    (void)fputs(LABEL_JSON_END, file);
}
