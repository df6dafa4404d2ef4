// A labelled frame's picture, mask and depth. There are thousands, so they are packed lightly.
#include <png.h>
#include <stb_image_write.h>
#include <string.h>

#include "base/memory.h"
#include "label_page.h"

#define JPEG_QUALITY 95
#define DEPTH_STEPS 256 // In a metre, as KITTI has it.

static size_t pixel_count(const label_page *page) { return (size_t)page->width * page->height; }

// Frees `values`.
static bool write_png(const label_page *page, png_uint_32 format, void *values, FILE *file) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = page->width,
                       .height = page->height,
                       .format = format,
                       .flags = PNG_IMAGE_FLAG_FAST};
    bool written = values && png_image_write_to_stdio(&image, file, 0, values, 0, NULL);
    throng_release(NULL, values);
    return written || ferror(file);
}

static void put_bytes(void *file, void *bytes, int size) {
    (void)fwrite(bytes, 1, (size_t)size, file);
}

bool label_write_picture(const label_page *page, bool jpeg, FILE *file) {
    if (jpeg)
        return stbi_write_jpg_to_func(put_bytes, file, (int)page->width, (int)page->height, 4,
                                      page->pixels, JPEG_QUALITY);
    uint8_t *colours = throng_allocate(NULL, pixel_count(page), 3);
    for (size_t i = 0; colours && i < pixel_count(page); i++)
        memcpy(colours + 3 * i, page->pixels + 4 * i, 3);
    return write_png(page, PNG_FORMAT_RGB, colours, file);
}

bool label_write_mask(const label_page *page, uint32_t most_id, FILE *file) {
    if (most_id <= UINT16_MAX) {
        uint16_t *greys = throng_allocate(NULL, pixel_count(page), sizeof *greys);
        for (size_t i = 0; greys && i < pixel_count(page); i++) greys[i] = (uint16_t)page->ids[i];
        return write_png(page, PNG_FORMAT_LINEAR_Y, greys, file);
    }
    uint8_t *colours = throng_allocate(NULL, pixel_count(page), 3);
    for (size_t i = 0; colours && i < 3 * pixel_count(page); i++)
        colours[i] = (uint8_t)(page->ids[i / 3] >> 8 * (i % 3));
    return write_png(page, PNG_FORMAT_RGB, colours, file);
}

bool label_write_depth(const label_page *page, FILE *file) {
    uint16_t *greys = throng_allocate(NULL, pixel_count(page), sizeof *greys);
    for (size_t i = 0; greys && i < pixel_count(page); i++) {
        float steps = page->depths[i] * DEPTH_STEPS + 0.5F;
        greys[i] = steps < UINT16_MAX + 1 ? (uint16_t)steps : 0;
    }
    return write_png(page, PNG_FORMAT_LINEAR_Y, greys, file);
}
