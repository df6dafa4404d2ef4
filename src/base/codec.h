// Reads or writes little-endian words, so that one function can describe a format for both.
#ifndef THRONG_BASE_CODEC_H
#define THRONG_BASE_CODEC_H

#include <throng/base.h>

typedef struct throng_codec {
    uint8_t *out;      // For writing. May be NULL, to measure.
    const uint8_t *in; // For reading.
    size_t size, at;   // Past `size`, nothing is written and zeros are read.
    uint32_t version;  // Of the sealed block that is being read.
} throng_codec;

void throng_code_u32(throng_codec *c, uint32_t *value);
void throng_code_i32(throng_codec *c, int32_t *value);
void throng_code_u64(throng_codec *c, uint64_t *value);
void throng_code_float(throng_codec *c, float *value);
void throng_code_double(throng_codec *c, double *value);
// For narrower fields: writes `value`, or returns what is read.
uint32_t throng_code(throng_codec *c, uint32_t value);

// Whether `count` items of `words` each can still be read.
static inline bool throng_codec_holds(const throng_codec *c, uint32_t count, uint32_t words) {
    return c->at <= c->size && count <= (c->size - c->at) / 4 / words;
}

// A sealed block is 8 bytes that name its kind, a version, a zero, its whole length in 64 bits, its
// contents, and a 64-bit checksum of all before it.
void throng_seal_begin(throng_codec *c, const char kind[8], uint32_t version);
// Returns the block's length. It is whole only if that is within `size`.
size_t throng_seal_end(throng_codec *c);
// Checks a block, and leaves `c` reading its contents. `noun` names the kind in messages.
throng_status throng_seal_open(throng_codec *c, const void *data, size_t size, const char kind[8],
                               uint32_t newest, const char *noun, throng_error *err);

// Stirs a number into a digest of what a snapshot must be loaded with.
uint64_t throng_digest_number(uint64_t digest, double number);
uint64_t throng_digest_numbers(uint64_t digest, const double *numbers, size_t count);
#define THRONG_DIGEST(digest, ...)                                                                 \
    throng_digest_numbers((digest), (const double[]){__VA_ARGS__},                                 \
                          sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

#endif
