#include "formats/fabric_files.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/image.h"

throng_status throng_fabric_files_add(throng_fabric_files *files, const char *path,
                                      throng_error *err) {
    if (files->count == THRONG_MAX_FABRICS)
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "this is fabric %d; expected at most %d", THRONG_MAX_FABRICS + 1,
                              THRONG_MAX_FABRICS);
    throng_texture image;
    RETURN_IF_FAILED(throng_image_load(path, &image, err));
    files->items[files->count++] = (throng_fabric){image.width, image.height, image.pixels};
    return THRONG_OK;
}

void throng_fabric_files_release(throng_fabric_files *files) {
    while (files->count > 0) throng_release(NULL, (void *)files->items[--files->count].pixels);
}
