#include "anatomy.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/image.h"
#include "formats/png.h"
#include "people/anatomy_image.h"

enum { SIDE = 512 }; // About 3 mm a pixel along the torso.

throng_status anatomy_write(const char *path, throng_error *err) {
    throng_texture image = {SIDE, SIDE, throng_allocate(NULL, (size_t)SIDE * SIDE, 4)};
    if (!image.pixels) return throng_fail_memory(err);
    throng_anatomy_paint(&image);
    throng_status status = throng_png_save_new(image.pixels, SIDE, SIDE, path, err);
    throng_release(NULL, image.pixels);
    return status;
}

throng_status anatomy_load(const char *path, throng_renderer_def *def, uint8_t **pixels,
                           throng_error *err) {
    if (!path) return THRONG_OK;
    throng_texture image;
    RETURN_IF_FAILED(throng_image_load(path, &image, err));
    def->anatomy = *pixels = image.pixels;
    def->anatomy_width = image.width;
    def->anatomy_height = image.height;
    return THRONG_OK;
}
