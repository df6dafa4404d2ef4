#include "serve_jpeg.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

#define JPEG_BLOCK ((size_t)64 << 10)

typedef struct jpeg {
    serve_call *call;
    size_t room;
    bool failed;
} jpeg;

static void put_bytes(void *context, void *bytes, int count) {
    jpeg *out = context;
    serve_call *call = out->call;
    if (!out->failed && call->size + (size_t)count > out->room) {
        out->room = 2 * out->room + (size_t)count + JPEG_BLOCK;
        void *grown = realloc(call->bytes, out->room);
        if (grown) call->bytes = grown;
        else out->failed = true;
    }
    if (out->failed || count <= 0) return;
    memcpy((char *)call->bytes + call->size, bytes, (size_t)count);
    call->size += (size_t)count;
}

// Above 90, stb keeps colour at full resolution.
static throng_status encode(const view_image *image, view_need need, serve_call *call,
                            throng_error *err) {
    static const int qualities[NEED_COUNT] = {
        [NEED_DETAIL] = 92, [NEED_MOTION] = 86, [NEED_RESPONSE] = 78};
    jpeg out = {.call = call};
    call->type = "image/jpeg";
    int written = stbi_write_jpg_to_func(put_bytes, &out, (int)image->width, (int)image->height, 4,
                                         image->pixels, qualities[need]);
    return written && !out.failed ? THRONG_OK : throng_fail_memory(err);
}

throng_status serve_jpeg(const view_image *image, uint32_t width, view_need need, serve_call *call,
                         throng_error *err) {
    if (width == image->width) return encode(image, need, call, err);
    view_image middle = {0};
    if (!view_image_size(&middle, width, image->height)) return throng_fail_memory(err);
    for (size_t y = 0; y < image->height; y++)
        memcpy(middle.pixels + 4 * y * width,
               image->pixels + 4 * (y * image->width + (image->width - width) / 2),
               4 * (size_t)width);
    throng_status status = encode(&middle, need, call, err);
    throng_release(NULL, middle.pixels);
    return status;
}
