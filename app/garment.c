#include "garment.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/image.h"
#include "formats/png.h"
#include "people/sewing.h"

enum { SIDE = 1024 };

throng_status garment_write_template(const char *path, throng_error *err) {
    throng_texture image = {SIDE, SIDE, throng_allocate(NULL, (size_t)SIDE * SIDE, 4)};
    if (!image.pixels) return throng_fail_memory(err);
    throng_sewing_template(&image);
    throng_status status = throng_png_save_new(image.pixels, SIDE, SIDE, path, err);
    throng_release(NULL, image.pixels);
    return status;
}

throng_status garment_load(const char *path, throng_renderer_def *def, uint8_t **pixels,
                           throng_error *err) {
    if (!path) return THRONG_OK;
    throng_texture image;
    RETURN_IF_FAILED(throng_image_load(path, &image, err));
    def->garment = *pixels = image.pixels;
    def->garment_width = image.width;
    def->garment_height = image.height;
    return throng_sewing_check(&image, path, err);
}
