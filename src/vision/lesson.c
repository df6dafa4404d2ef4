#include "vision/lesson.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "formats/path.h"
#include "formats/table.h"
#include "formats/text.h"
#include "vision/background.h"

static int by_frame(const void *a, const void *b) {
    const throng_label *p = a, *q = b;
    if (p->frame != q->frame) return p->frame < q->frame ? -1 : 1;
    return memcmp(a, b, sizeof *p); // Any order will do that does not depend on qsort.
}

static throng_status take_rows(const throng_table *table, int width, uint32_t frames,
                               const char *path, throng_lesson *out, throng_error *err) {
    out->labels = throng_allocate(NULL, table->row_count, sizeof *out->labels);
    if (!out->labels) return throng_fail_memory(err);
    throng_table_cursor cursor = table->body;
    throng_row row = {0};
    for (const float *v = table->values; out->label_count < table->row_count; v += width) {
        (void)throng_table_next(&cursor, table->separator, &row);
        if (!(v[0] >= 1 && v[0] <= (float)frames && v[0] == floorf(v[0])))
            return throng_fail_at(err, THRONG_BAD_INPUT, path, row.line,
                                  "frame is %g; expected a whole number from 1 to %u, as there "
                                  "are so many pictures",
                                  v[0], frames);
        float visible = width > 4 ? v[4] : 1;
        if (!(fabsf(v[1]) < 1e9F && fabsf(v[2]) < 1e9F && v[3] >= 0 && v[3] < 1e9F &&
              visible >= 0 && visible <= 1))
            return throng_fail_at(err, THRONG_BAD_INPUT, path, row.line,
                                  "x, y, size and visible are %g, %g, %g and %g; expected pixels, "
                                  "and a share from 0 to 1",
                                  v[1], v[2], v[3], visible);
        out->labels[out->label_count++] =
            (throng_label){(uint32_t)v[0], v[1] + 0.5F, v[2] + 0.5F, v[3], visible};
    }
    qsort(out->labels, out->label_count, sizeof *out->labels, by_frame);
    for (size_t i = 0; i < out->label_count; i++)
        out->frame_count += !i || out->labels[i].frame != out->labels[i - 1].frame;
    return THRONG_OK;
}

static throng_status read_labels(const char *text, uint32_t frames, const char *path,
                                 throng_lesson *out, throng_error *err) {
    const char *names[] = {"frame", "x", "y", "size", NULL, NULL};
    throng_table *table = throng_allocate(NULL, 1, sizeof *table);
    if (!table) return throng_fail_memory(err);
    throng_status status = throng_table_read(text, path, names, table, err);
    if (status == THRONG_OK && !table->header.count && table->width != 4)
        status = throng_fail_at(err, THRONG_BAD_INPUT, path, 1,
                                "there is no header; expected one that names frame, x, y and size");
    if (status == THRONG_OK && throng_table_column(&table->header, "visible") >= 0) {
        names[4] = "visible";
        throng_release(NULL, table->values);
        memset(table, 0, sizeof *table);
        status = throng_table_read(text, path, names, table, err);
    }
    if (status == THRONG_OK) status = take_rows(table, names[4] ? 5 : 4, frames, path, out, err);
    throng_release(NULL, table->values);
    throng_release(NULL, table);
    return status;
}

throng_status throng_lesson_load(const char *folder, throng_lesson *out, throng_error *err) {
    out->folder = folder;
    const throng_path path = throng_path_join(folder, "heads.csv");
    if (!throng_is_file(path.text))
        return throng_fail_at(err, THRONG_BAD_INPUT, folder, 0,
                              "there is no heads.csv in it; expected a folder as throng run "
                              "--labels writes");
    throng_footage *footage;
    RETURN_IF_FAILED(throng_footage_open(&(throng_footage_def){.path = folder}, &footage, err));
    out->info = throng_footage_about(footage);
    throng_background background = {0};
    throng_status status = throng_background_learn(&background, footage, UINT32_MAX, err);
    throng_footage_close(footage);
    uint32_t frames = background.seen;
    out->background = background.median;
    background.median = NULL;
    throng_background_release(&background);
    char *text = NULL;
    if (status == THRONG_OK) status = throng_text_load(path.text, &text, err);
    if (status == THRONG_OK) status = read_labels(text, frames, path.text, out, err);
    throng_release(NULL, text);
    return status;
}

void throng_lesson_release(throng_lesson *lesson) {
    throng_release(NULL, lesson->labels);
    throng_release(NULL, lesson->background);
    *lesson = (throng_lesson){0};
}

// ---- Wear ----

// Averaging with the next and then with the one before is 1, 2, 1, and needs no copy.
static void blur(uint8_t *bytes, size_t count, size_t step) {
    if (count <= step) return;
    for (size_t i = 0; i < count - step; i++) bytes[i] = (bytes[i] + bytes[i + step] + 1) / 2;
    for (size_t i = count - 1; i >= step; i--) bytes[i] = (bytes[i] + bytes[i - step]) / 2;
}

void throng_wear_apply(throng_wear wear, uint64_t seed, int width, int height, uint8_t *pixels) {
    const size_t line = (size_t)width * 4, size = line * height;
    for (uint8_t *row = pixels; wear.mirrored && row < pixels + size; row += line)
        for (uint8_t *a = row, *b = row + line - 4, spare[4]; a < b; a += 4, b -= 4) {
            memcpy(spare, a, 4);
            memcpy(a, b, 4);
            memcpy(b, spare, 4);
        }
    for (int pass = 0; pass < wear.blurs; pass++) {
        for (uint8_t *row = pixels; row < pixels + size; row += line) blur(row, line, 4);
        blur(pixels, size, line);
    }
    const int gain = (int)(256 * wear.contrast), noise = (int)(2 * wear.noise);
    for (size_t i = 0; i < size; i += 4) {
        int grain = noise * ((int)(throng_mix(seed + i) & 255) - 128);
        for (int c = 0; c < 3; c++)
            pixels[i + c] =
                throng_between((128 * 256 + gain * (pixels[i + c] - 128) + grain) / 256, 0, 255);
    }
}
