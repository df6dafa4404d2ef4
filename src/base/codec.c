#include "base/codec.h"

#include <string.h>

#include "base/error.h"
#include "base/random.h"

#define HEADER 24
#define LENGTH_AT 16
#define CHECKSUM 8

uint32_t throng_code(throng_codec *c, uint32_t value) {
    size_t at = c->at;
    c->at += 4;
    if (c->at > c->size) return c->in ? 0 : value;
    if (c->in)
        return c->in[at] | (uint32_t)c->in[at + 1] << 8 | (uint32_t)c->in[at + 2] << 16 |
               (uint32_t)c->in[at + 3] << 24;
    for (int i = 0; c->out && i < 4; i++) c->out[at + i] = (uint8_t)(value >> 8 * i);
    return value;
}

// Writing leaves `*value` alone, so it may belong to something constant.
static void code_word(throng_codec *c, void *value) {
    uint32_t word;
    memcpy(&word, value, sizeof word);
    word = throng_code(c, word);
    if (c->in) memcpy(value, &word, sizeof word);
}

static void code_long_word(throng_codec *c, void *value) {
    uint64_t word;
    memcpy(&word, value, sizeof word);
    uint64_t low = throng_code(c, (uint32_t)word);
    word = low | (uint64_t)throng_code(c, (uint32_t)(word >> 32)) << 32;
    if (c->in) memcpy(value, &word, sizeof word);
}

void throng_code_u32(throng_codec *c, uint32_t *value) { code_word(c, value); }
void throng_code_i32(throng_codec *c, int32_t *value) { code_word(c, value); }
void throng_code_float(throng_codec *c, float *value) { code_word(c, value); }
void throng_code_u64(throng_codec *c, uint64_t *value) { code_long_word(c, value); }
void throng_code_double(throng_codec *c, double *value) { code_long_word(c, value); }

static uint64_t checksum_of(const uint8_t *bytes, size_t size) {
    throng_codec c = {.in = bytes, .size = size};
    uint64_t sum = size;
    while (c.at < size) sum = throng_mix(sum ^ throng_code(&c, 0));
    return sum;
}

void throng_seal_begin(throng_codec *c, const char kind[8], uint32_t version) {
    if (c->out && c->size >= 8) memcpy(c->out, kind, 8);
    c->at = 8;
    throng_code(c, version);
    throng_code(c, 0);
    c->at = HEADER;
}

size_t throng_seal_end(throng_codec *c) {
    uint64_t length = c->at + CHECKSUM;
    if (!c->out || length > c->size) return (size_t)length;
    throng_code_u64(&(throng_codec){.out = c->out, .size = c->size, .at = LENGTH_AT}, &length);
    uint64_t sum = checksum_of(c->out, c->at);
    throng_code_u64(c, &sum);
    return (size_t)length;
}

throng_status throng_seal_open(throng_codec *c, const void *data, size_t size, const char kind[8],
                               uint32_t newest, const char *noun, throng_error *err) {
    if (!data || !size || memcmp(data, kind, size < 8 ? size : 8) != 0)
        return throng_fail(err, THRONG_BAD_INPUT, "this is not a %s", noun);
    *c = (throng_codec){.in = data, .size = size, .at = 8};
    uint32_t version = c->version = throng_code(c, 0);
    uint64_t length = 0, sum = 0;
    c->at = LENGTH_AT;
    throng_code_u64(c, &length);
    if (size < HEADER + CHECKSUM || size < length)
        return throng_fail(err, THRONG_BAD_INPUT, "the %s is cut off after %zu bytes", noun, size);
    c->size = size - CHECKSUM;
    throng_code_u64(&(throng_codec){.in = data, .size = size, .at = c->size}, &sum);
    if (length != size || size % 4 || sum != checksum_of(data, c->size))
        return throng_fail(err, THRONG_BAD_INPUT, "the %s is damaged: its checksum is wrong", noun);
    if (version < 1 || version > newest)
        return throng_fail(err, THRONG_BAD_INPUT,
                           "the %s has format version %u; this throng reads up to %u", noun,
                           version, newest);
    return THRONG_OK;
}

uint64_t throng_digest_number(uint64_t digest, double number) {
    uint64_t bits;
    number += 0.0; // No minus zero.
    memcpy(&bits, &number, sizeof bits);
    return throng_mix(digest ^ bits);
}

uint64_t throng_digest_numbers(uint64_t digest, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) digest = throng_digest_number(digest, numbers[i]);
    return digest;
}
