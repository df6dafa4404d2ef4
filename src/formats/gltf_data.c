// glTF's buffers, views and accessors. Nothing is read until its bounds have been checked.
#include <ctype.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/bytes.h"
#include "formats/gltf.h"
#include "formats/text.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };
enum { MOST_ELEMENTS = 4 * THRONG_MOST_VERTICES, MOST_STRIDE = 256 };

throng_status throng_gltf_whole(const gltf *g, const json_t *value, const char *name, size_t limit,
                                uint32_t *out) {
    if (!value) return THRONG_OK;
    double number = json_number_value(value);
    if (!json_is_number(value))
        return throng_rigged_fail(g->model, "%s is not a number; expected a whole one", name);
    if (!(number >= 0 && number < (double)limit && number == floor(number)))
        return throng_rigged_fail(g->model, "%s is %.10g; expected a whole number below %zu", name,
                                  number, limit);
    *out = (uint32_t)number;
    return THRONG_OK;
}

static throng_status field(const gltf *g, const json_t *object, const char *key, size_t limit,
                           uint32_t *out) {
    *out = 0;
    return throng_gltf_whole(g, json_object_get(object, key), key, limit, out);
}

throng_status throng_gltf_index(const gltf *g, const json_t *object, const char *key,
                                const char *list, uint32_t *out) {
    *out = GLTF_ABSENT;
    size_t count = json_array_size(gltf_list(g, list));
    RETURN_IF_FAILED(throng_gltf_whole(g, json_object_get(object, key), key, GLTF_ABSENT, out));
    if (*out == GLTF_ABSENT || *out < count) return THRONG_OK;
    return throng_rigged_fail(g->model, "%s is %u, but the file has %zu %s; expected one of them",
                              key, *out, count, list);
}

throng_status throng_gltf_numbers(const gltf *g, const json_t *object, const char *key,
                                  size_t count, float *out) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; list && i < count; i++) {
        const json_t *item = count == 1 ? list : json_array_get(list, i);
        if (!json_is_number(item) || fabs(json_number_value(item)) > 1e30)
            return throng_rigged_fail(g->model, "a %s is wrong; expected %zu finite number%s", key,
                                      count, count == 1 ? "" : "s");
        out[i] = (float)json_number_value(item);
    }
    return THRONG_OK;
}

// ---- URIs ----

static throng_status decode_base64(const gltf *g, const char *uri, gltf_bytes *out,
                                   throng_error *err) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = strstr(uri, ";base64,");
    if (!text)
        return throng_fail_at(err, THRONG_BAD_INPUT, g->model->path, 0,
                              "a data URI is not in base64; expected ';base64,' in it");
    out->start = out->owned = throng_allocate(NULL, strlen(text), 1);
    if (!out->owned) return throng_fail_memory(err);
    uint32_t bits = 0, held = 0;
    for (text += strlen(";base64,"); *text && *text != '='; text++) {
        if (isspace((unsigned char)*text)) continue;
        const char *digit = strchr(digits, *text);
        if (!digit)
            return throng_fail_at(err, THRONG_BAD_INPUT, g->model->path, 0,
                                  "a data URI is damaged; expected only the digits of base64");
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held >= 8) out->owned[out->size++] = (uint8_t)(bits >> (held -= 8));
    }
    return THRONG_OK;
}

throng_status throng_gltf_fetch(gltf *g, const char *uri, gltf_bytes *out, throng_error *err) {
    *out = (gltf_bytes){0};
    if (strncmp(uri, "data:", 5) == 0) return decode_base64(g, uri, out, err);
    char name[1024];
    size_t used = 0;
    const char *at = uri;
    for (; *at && used + 1 < sizeof name; at++) {
        bool escaped = *at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
        name[used++] = (char)(escaped ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += 2 * escaped;
    }
    name[used] = '\0';
    if (*at || name[0] == '/' || name[0] == '\\' || uri[strcspn(uri, ":/")] == ':')
        return throng_fail_at(err, THRONG_BAD_INPUT, g->model->path, 0,
                              "it names '%s', which throng will not fetch; expected a relative "
                              "path or a data URI",
                              throng_excerpt_of(uri, strlen(uri)).text);
    const char *path = throng_rigged_beside(g->model, name);
    if (!path) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_bytes_load(path, &out->owned, &out->size, err));
    out->start = out->owned;
    return THRONG_OK;
}

// ---- Views ----

static throng_status hold(gltf *g, size_t bytes) {
    g->held_bytes += bytes;
    if (g->held_bytes <= THRONG_MAX_FILE_BYTES) return THRONG_OK;
    return throng_rigged_fail(g->model, "its buffers take over %zu bytes; expected at most that",
                              THRONG_MAX_FILE_BYTES);
}

static throng_status load_buffer(gltf *g, uint32_t index) {
    gltf_bytes *buffer = &g->buffers[index];
    const char *uri = gltf_text(json_array_get(gltf_list(g, "buffers"), index), "uri");
    if (buffer->start) return THRONG_OK;
    if (*uri) {
        throng_error why;
        throng_status status = throng_gltf_fetch(g, uri, buffer, &why);
        if (status == THRONG_OK) return hold(g, buffer->size);
        size_t own = strlen(g->model->path);
        bool named = strncmp(why.message, g->model->path, own) == 0 && why.message[own] == ':';
        return throng_fail_at(g->model->err, status, g->model->path, 0, "buffer %u: %s", index,
                              why.message + (named ? own + 2 : 0));
    }
    if (index == 0) *buffer = g->binary;
    if (buffer->start) return THRONG_OK;
    return throng_rigged_fail(g->model, "buffer %u has no data; expected a uri, or a GLB's chunk",
                              index);
}

static throng_status slice(gltf *g, const json_t *view, gltf_bytes *out) {
    uint32_t index, offset, size;
    RETURN_IF_FAILED(throng_gltf_index(g, view, "buffer", "buffers", &index));
    if (index == GLTF_ABSENT) return throng_rigged_fail(g->model, "a buffer view names no buffer");
    RETURN_IF_FAILED(field(g, view, "byteOffset", UINT32_MAX, &offset));
    RETURN_IF_FAILED(field(g, view, "byteLength", UINT32_MAX, &size));
    RETURN_IF_FAILED(load_buffer(g, index));
    if ((uint64_t)offset + size > g->buffers[index].size)
        return throng_rigged_fail(
            g->model, "buffer %u is cut short: it has %zu bytes; expected at least %.0f", index,
            g->buffers[index].size, (double)offset + size);
    *out = (gltf_bytes){g->buffers[index].start + offset, size, NULL};
    return THRONG_OK;
}

// meshoptimizer checks the data, but only asserts that these fit together.
static bool is_decodable(int mode, int filter, uint32_t count, uint32_t stride) {
    if (mode > 0) return (stride == 2 || stride == 4) && !filter && (mode == 2 || count % 3 == 0);
    return mode == 0 && filter >= 0 && stride > 0 && stride % 4 == 0 &&
           (filter != 1 || stride <= 8) && (filter != 2 || stride == 8);
}

static throng_status decompress(gltf *g, const json_t *packing, gltf_bytes *out) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    gltf_bytes packed;
    uint32_t count, stride;
    RETURN_IF_FAILED(slice(g, packing, &packed));
    RETURN_IF_FAILED(field(g, packing, "count", MOST_ELEMENTS, &count));
    RETURN_IF_FAILED(field(g, packing, "byteStride", MOST_STRIDE + 1, &stride));
    const char *filter_name = gltf_text(packing, "filter");
    int mode = throng_word_index(modes, gltf_text(packing, "mode"));
    int filter = *filter_name ? throng_word_index(filters, filter_name) : 0;
    if (!is_decodable(mode, filter, count, stride))
        return throng_rigged_fail(g->model, "a compressed view's mode, filter, count and stride do "
                                            "not go together as EXT_meshopt_compression says");
    size_t size = (size_t)count * stride;
    RETURN_IF_FAILED(hold(g, size));
    uint8_t *bytes = throng_allocate(NULL, size, 1);
    if (!bytes) return throng_fail_memory(g->model->err);
    *out = (gltf_bytes){bytes, size, bytes};
    if ((mode == 0 ? meshopt_decodeVertexBuffer
         : mode == 1
             ? meshopt_decodeIndexBuffer
             : meshopt_decodeIndexSequence)(bytes, count, stride, packed.start, packed.size))
        return throng_rigged_fail(g->model, "a view that meshoptimizer compressed is damaged");
    if (filter == 1) meshopt_decodeFilterOct(bytes, count, stride);
    if (filter == 2) meshopt_decodeFilterQuat(bytes, count, stride);
    if (filter == 3) meshopt_decodeFilterExp(bytes, count, stride);
    return THRONG_OK;
}

static throng_status open_view(gltf *g, const json_t *object, gltf_bytes *out, uint32_t *stride) {
    uint32_t index;
    RETURN_IF_FAILED(throng_gltf_index(g, object, "bufferView", "bufferViews", &index));
    if (index == GLTF_ABSENT) return throng_rigged_fail(g->model, "a bufferView is missing");
    const json_t *view = json_array_get(gltf_list(g, "bufferViews"), index);
    const json_t *packing = gltf_extension(view, "EXT_meshopt_compression");
    if (!g->views[index].start)
        RETURN_IF_FAILED(packing ? decompress(g, packing, &g->views[index])
                                 : slice(g, view, &g->views[index]));
    *out = g->views[index];
    return field(g, view, "byteStride", MOST_STRIDE + 1, stride);
}

throng_status throng_gltf_view(gltf *g, const json_t *object, gltf_bytes *out) {
    return open_view(g, object, out, &(uint32_t){0});
}

// ---- Accessors ----

static uint32_t size_of(uint32_t type) {
    if (type == UNSIGNED_INT || type == FLOAT) return 4;
    return type < BYTE || type > UNSIGNED_SHORT ? 0 : type < SHORT ? 1 : 2;
}

// `stride` is NULL for elements that are always packed.
static throng_status locate(gltf *g, const json_t *object, const char *key, uint32_t count,
                            uint32_t size, const uint8_t **start, uint32_t *stride) {
    gltf_bytes view;
    uint32_t offset, step;
    RETURN_IF_FAILED(open_view(g, object, &view, &step));
    RETURN_IF_FAILED(field(g, object, "byteOffset", UINT32_MAX, &offset));
    if (!stride || !step) step = size;
    if (offset + (uint64_t)(count - 1) * step + size > view.size)
        return throng_rigged_fail(g->model,
                                  "the %u elements of %s run past the end of their view, which has "
                                  "%zu bytes",
                                  count, key, view.size);
    *start = view.start + offset;
    if (stride) *stride = step;
    return THRONG_OK;
}

throng_status throng_gltf_accessor(gltf *g, const json_t *object, const char *key, uint32_t least,
                                   uint32_t most, gltf_accessor *out) {
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    uint32_t index;
    *out = (gltf_accessor){0};
    RETURN_IF_FAILED(throng_gltf_index(g, object, key, "accessors", &index));
    if (index == GLTF_ABSENT) return THRONG_OK;
    const json_t *accessor = json_array_get(gltf_list(g, "accessors"), index);
    int shape = throng_word_index(shapes, gltf_text(accessor, "type"));
    out->width = shape == 4 ? 16 : (uint32_t)(shape + 1);
    out->normalised = json_is_true(json_object_get(accessor, "normalized"));
    RETURN_IF_FAILED(field(g, accessor, "componentType", UINT32_MAX, &out->type));
    RETURN_IF_FAILED(field(g, accessor, "count", MOST_ELEMENTS, &out->count));
    uint32_t size = out->width * size_of(out->type);
    if (!size || !out->count || out->width < least || out->width > most)
        return throng_rigged_fail(g->model,
                                  "accessor %u does not suit %s; expected a count, a known "
                                  "componentType, and a type with %u components",
                                  index, key, most);
    if (json_object_get(accessor, "bufferView"))
        RETURN_IF_FAILED(locate(g, accessor, key, out->count, size, &out->start, &out->stride));
    const json_t *sparse = json_object_get(accessor, "sparse");
    const json_t *indices = json_object_get(sparse, "indices");
    RETURN_IF_FAILED(field(g, sparse, "count", out->count + 1, &out->sparse_count));
    if (!out->sparse_count) return THRONG_OK;
    RETURN_IF_FAILED(field(g, indices, "componentType", FLOAT, &out->sparse_type));
    if (!size_of(out->sparse_type))
        return throng_rigged_fail(g->model, "accessor %u has sparse indices of no known type",
                                  index);
    RETURN_IF_FAILED(locate(g, indices, key, out->sparse_count, size_of(out->sparse_type),
                            &out->sparse_indices, NULL));
    return locate(g, json_object_get(sparse, "values"), key, out->sparse_count, size,
                  &out->sparse_values, NULL);
}

// A float holds every index that is in range exactly.
static float component(const uint8_t *at, uint32_t type, bool normalised) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < size_of(type); i++) bits |= (uint32_t)at[i] << 8 * i;
    float value;
    switch (type) {
    case BYTE: return normalised ? most((float)(int8_t)bits / 127, -1) : (float)(int8_t)bits;
    case SHORT: return normalised ? most((float)(int16_t)bits / 32767, -1) : (float)(int16_t)bits;
    case UNSIGNED_BYTE: return (float)bits / (normalised ? 255.0F : 1);
    case UNSIGNED_SHORT: return (float)bits / (normalised ? 65535.0F : 1);
    case UNSIGNED_INT: return (float)bits;
    default: memcpy(&value, &bits, sizeof value); return value;
    }
}

void throng_gltf_element(const gltf_accessor *accessor, uint32_t index, float *out) {
    size_t size = size_of(accessor->type);
    const uint8_t *at = accessor->start ? accessor->start + (size_t)index * accessor->stride : NULL;
    for (size_t low = 0, high = accessor->sparse_count; low < high;) {
        size_t middle = (low + high) / 2;
        float found = component(accessor->sparse_indices + middle * size_of(accessor->sparse_type),
                                accessor->sparse_type, false);
        if (found == (float)index) at = accessor->sparse_values + middle * size * accessor->width;
        if (found < (float)index) low = middle + 1;
        else high = middle;
    }
    for (uint32_t c = 0; c < accessor->width; c++)
        out[c] = at ? component(at + c * size, accessor->type, accessor->normalised) : 0;
}
