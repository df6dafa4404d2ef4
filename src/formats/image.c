#include "formats/image.h"

#include <png.h>
#include <stb_image.h>
#include <string.h>
#include <webp/decode.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/bytes.h"

typedef struct encoded {
    const uint8_t *bytes;
    size_t size;
    const char *name;
    throng_error *err;
} encoded;

static throng_status damaged(const encoded *e, const char *format, const char *why) {
    return throng_fail_at(e->err, THRONG_BAD_INPUT, e->name, 0, "the %s image is damaged: %s",
                          format, why);
}

static throng_status make_room(const encoded *e, uint32_t width, uint32_t height,
                               throng_texture *out) {
    if (!width || !height || width > THRONG_MAX_TEXTURE_SIDE || height > THRONG_MAX_TEXTURE_SIDE)
        return throng_fail_at(e->err, THRONG_BAD_INPUT, e->name, 0,
                              "the image is %u x %u pixels; expected sides from 1 to %d", width,
                              height, THRONG_MAX_TEXTURE_SIDE);
    *out = (throng_texture){width, height, throng_allocate(NULL, (size_t)width * height, 4)};
    return out->pixels ? THRONG_OK : throng_fail_memory(e->err);
}

static throng_status decode_png(const encoded *e, throng_texture *out) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, e->bytes, e->size))
        return damaged(e, "PNG", image.message);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // As editors mean it, where the file does not say.
    throng_status status = make_room(e, image.width, image.height, out);
    if (status == THRONG_OK && !png_image_finish_read(&image, NULL, out->pixels, 0, NULL))
        status = damaged(e, "PNG", image.message);
    png_image_free(&image);
    return status;
}

static throng_status decode_jpeg(const encoded *e, throng_texture *out) {
    int width, height, channels;
    if (e->size > INT32_MAX ||
        !stbi_info_from_memory(e->bytes, (int)e->size, &width, &height, &channels))
        return damaged(e, "JPEG", "its header cannot be read");
    RETURN_IF_FAILED(make_room(e, (uint32_t)width, (uint32_t)height, out));
    uint8_t *pixels = stbi_load_from_memory(e->bytes, (int)e->size, &width, &height, &channels, 4);
    if (!pixels) return damaged(e, "JPEG", stbi_failure_reason());
    memcpy(out->pixels, pixels, throng_block_size(out->pixels));
    stbi_image_free(pixels);
    return THRONG_OK;
}

static throng_status decode_webp(const encoded *e, throng_texture *out) {
    int width, height;
    if (!WebPGetInfo(e->bytes, e->size, &width, &height))
        return damaged(e, "WebP", "its header cannot be read");
    RETURN_IF_FAILED(make_room(e, (uint32_t)width, (uint32_t)height, out));
    if (WebPDecodeRGBAInto(e->bytes, e->size, out->pixels, throng_block_size(out->pixels),
                           4 * width))
        return THRONG_OK;
    return damaged(e, "WebP", "its pixels cannot be read");
}

throng_status throng_image_decode(const uint8_t *bytes, size_t size, const char *name,
                                  throng_texture *out, throng_error *err) {
    const encoded e = {bytes, size, name, err};
    *out = (throng_texture){0};
    throng_status status;
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) status = decode_png(&e, out);
    else if (size >= 2 && bytes[0] == 0xff && bytes[1] == 0xd8) status = decode_jpeg(&e, out);
    else if (size >= 12 && memcmp(bytes + 8, "WEBP", 4) == 0) status = decode_webp(&e, out);
    else
        status = throng_fail_at(err, THRONG_BAD_INPUT, name, 0,
                                "this is no image that throng reads; expected PNG, JPEG or WebP");
    if (status == THRONG_OK) return status;
    throng_release(NULL, out->pixels);
    *out = (throng_texture){0};
    return status;
}

throng_status throng_image_load(const char *path, throng_texture *out, throng_error *err) {
    uint8_t *bytes;
    size_t size;
    *out = (throng_texture){0};
    RETURN_IF_FAILED(throng_bytes_load(path, &bytes, &size, err));
    throng_status status = throng_image_decode(bytes, size, path, out, err);
    throng_release(NULL, bytes);
    return status;
}
