#include "label_log.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "label_page.h"

enum { MOT, MOT_AGAIN, HEADS, BOXES, JOINTS, CAMERA, COCO, SEQUENCE, FILE_COUNT };
enum { PICTURES, MASKS, DEPTHS, IMAGE_KINDS };

// MOTChallenge's tools look for gt.txt in a folder of its own.
static const char *const file_names[FILE_COUNT] = {"gt.txt",    "gt/gt.txt",  "heads.csv",
                                                   "boxes.csv", "joints.csv", "camera.json",
                                                   "coco.json", "seqinfo.ini"};
static const char *const folder_names[] = {"img1/", "masks/", "depth/", "gt/"};

struct label_log {
    label_folder *folder;
    const char *name;
    char prefix[80]; // The camera's subfolder, if it has one.
    bool jpeg, has_people;
    FILE *files[FILE_COUNT];
    variety *variety;
    label_page page;
    uint32_t most_id;
    uint64_t annotations;
};

static throng_status add(const label_log *log, const char *name, FILE **out, throng_error *err) {
    char path[sizeof log->prefix + 40];
    (void)snprintf(path, sizeof path, "%s%s", log->prefix, name);
    return label_folder_add(log->folder, path, out, err);
}

throng_status label_log_create(const label_settings *settings, const throng_scene_info *scene,
                               uint32_t camera, uint32_t width, uint32_t height, label_log **out,
                               throng_error *err) {
    label_log *log = *out = throng_allocate(NULL, 1, sizeof *log);
    if (!log) return throng_fail_memory(err);
    *log = (label_log){.folder = settings->folder,
                       .name = label_folder_name(settings->folder),
                       .jpeg = settings->jpeg,
                       .most_id = scene->people,
                       .page = {.width = width, .height = height}};
    label_page *page = &log->page;
    page->ids = throng_allocate(NULL, (size_t)width * height, sizeof *page->ids);
    page->depths = throng_allocate(NULL, (size_t)width * height, sizeof *page->depths);
    if (!page->ids || !page->depths) return throng_fail_memory(err);
    if (scene->camera_count > 1) {
        log->name = scene->camera_names[camera];
        (void)snprintf(log->prefix, sizeof log->prefix, "%s/", log->name);
        RETURN_IF_FAILED(add(log, "", NULL, err));
    }
    for (size_t i = 0; i < sizeof folder_names / sizeof *folder_names; i++)
        RETURN_IF_FAILED(add(log, folder_names[i], NULL, err));
    for (int i = 0; i < FILE_COUNT; i++)
        RETURN_IF_FAILED(add(log, file_names[i], &log->files[i], err));
    RETURN_IF_FAILED(label_folder_refuse_clashes(log->folder, err));
    if (!settings->variety.frames) return THRONG_OK;
    return variety_create(&settings->variety, scene, camera, &log->variety, err);
}

void label_log_destroy(label_log *log) {
    if (!log) return;
    for (int i = 0; i < FILE_COUNT; i++)
        if (log->files[i]) (void)fclose(log->files[i]);
    variety_destroy(log->variety);
    throng_release(NULL, log->page.ids);
    throng_release(NULL, log->page.depths);
    throng_release(NULL, log->page.people);
    throng_release(NULL, log);
}

void label_log_skip(label_log *log, uint64_t frames) { log->page.skipped = frames; }
bool label_log_has_people(const label_log *log) { return log->has_people; }

static throng_status draw_page(label_page *page, throng_renderer *renderer,
                               const throng_frame *frame, const throng_camera_def *camera,
                               throng_error *err) {
    RETURN_IF_FAILED(throng_renderer_draw_labelled(renderer, frame, camera, page->pixels, page->ids,
                                                   page->depths, err));
    uint32_t count = throng_renderer_read_labels(renderer, NULL, 0, 0);
    if (!throng_reserve(NULL, page->people, count + 1)) return throng_fail_memory(err);
    page->count = throng_renderer_read_labels(renderer, page->people, count, sizeof *page->people);
    throng_renderer_calibration(renderer, &page->camera, sizeof page->camera);
    return THRONG_OK;
}

throng_status label_log_draw(label_log *log, throng_renderer *renderer, const throng_frame *frame,
                             const throng_camera_def *camera, uint8_t *pixels, throng_error *err) {
    label_page *page = &log->page;
    page->number++;
    page->pixels = pixels;
    if (!log->variety) return draw_page(page, renderer, frame, camera, err);
    RETURN_IF_FAILED(variety_begin(log->variety, page->skipped + page->number, renderer, err));
    do {
        const throng_camera_def *own = variety_camera(log->variety, frame);
        RETURN_IF_FAILED(draw_page(page, renderer, frame, own ? own : camera, err));
    } while (!variety_accepts(log->variety, page));
    return variety_develop(log->variety, page, err);
}

static const char *extension_of(const label_log *log, int kind) {
    return kind == PICTURES && log->jpeg ? ".jpg" : ".png";
}

static throng_status write_image(const label_log *log, int kind, throng_error *err) {
    const label_page *page = &log->page;
    char name[32];
    (void)snprintf(name, sizeof name, "%s%06u%s", folder_names[kind], page->number,
                   extension_of(log, kind));
    FILE *file;
    RETURN_IF_FAILED(add(log, name, &file, err));
    bool had_memory = kind == PICTURES ? label_write_picture(page, log->jpeg, file)
                      : kind == MASKS  ? label_write_mask(page, log->most_id, file)
                                       : label_write_depth(page, file);
    RETURN_IF_FAILED(label_folder_end_file(log->folder, &file, err));
    return had_memory ? THRONG_OK : throng_fail_memory(err);
}

throng_status label_log_add(label_log *log, double time, throng_error *err) {
    label_page *page = &log->page;
    page->time = time;
    for (uint32_t i = 0; i < page->count; i++) log->has_people |= page->people[i].visible > 0;
    if (page->count && page->people[page->count - 1].serial > log->most_id)
        log->most_id = page->people[page->count - 1].serial;
    for (int kind = 0; kind < IMAGE_KINDS; kind++) RETURN_IF_FAILED(write_image(log, kind, err));
    label_write_mot(page, log->files[MOT]);
    label_write_mot(page, log->files[MOT_AGAIN]);
    label_write_heads(page, log->files[HEADS]);
    label_write_boxes(page, log->files[BOXES]);
    label_write_joints(page, log->files[JOINTS]);
    label_write_camera(page, log->files[CAMERA]);
    label_write_coco(page, &log->annotations, log->files[COCO]);
    for (int i = 0; i < FILE_COUNT; i++)
        RETURN_IF_FAILED(label_folder_check_file(log->folder, log->files[i], err));
    return THRONG_OK;
}

throng_status label_log_finish(label_log *log, double fps, throng_error *err) {
    const label_page *page = &log->page;
    const char *extension = extension_of(log, PICTURES);
    (void)fputs(LABEL_JSON_END, log->files[CAMERA]);
    label_end_coco(page, extension, log->files[COCO]);
    (void)fprintf(log->files[SEQUENCE],
                  "[Sequence]\nname=%s\nimDir=img1\nframeRate=%.10g\nseqLength=%u\nimWidth=%u\n"
                  "imHeight=%u\nimExt=%s\n",
                  log->name, fps, page->number, page->width, page->height, extension);
    for (int i = 0; i < FILE_COUNT; i++)
        RETURN_IF_FAILED(label_folder_end_file(log->folder, &log->files[i], err));
    return THRONG_OK;
}
