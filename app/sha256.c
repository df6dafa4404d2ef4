#include "sha256.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "formats/path.h"

static uint32_t fraction_of(double root) { return (uint32_t)((root - floor(root)) * 0x1p32); }

// FIPS 180-4 takes its constants from the roots of the first primes.
sha256 sha256_begin(void) {
    sha256 s = {.size = 0};
    for (uint32_t number = 2, found = 0; found < 64; number++) {
        uint32_t factor = 2;
        while (number % factor) factor++;
        if (factor < number) continue;
        if (found < 8) s.state[found] = fraction_of(sqrt(number));
        s.rounds[found++] = fraction_of(cbrt(number));
    }
    return s;
}

static uint32_t turn(uint32_t word, int bits) { return word >> bits | word << (32 - bits); }

static void absorb(sha256 *s) {
    uint32_t w[64], v[8];
    for (int i = 0; i < 16; i++) {
        const uint8_t *b = s->block + 4 * i;
        w[i] = (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
    }
    for (int i = 16; i < 64; i++)
        w[i] = w[i - 16] + (turn(w[i - 15], 7) ^ turn(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] +
               (turn(w[i - 2], 17) ^ turn(w[i - 2], 19) ^ w[i - 2] >> 10);
    for (int i = 0; i < 8; i++) v[i] = s->state[i];
    for (int i = 0; i < 64; i++) {
        uint32_t one = v[7] + (turn(v[4], 6) ^ turn(v[4], 11) ^ turn(v[4], 25)) +
                       ((v[4] & v[5]) ^ (~v[4] & v[6])) + s->rounds[i] + w[i];
        uint32_t two = (turn(v[0], 2) ^ turn(v[0], 13) ^ turn(v[0], 22)) +
                       ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        for (int j = 7; j > 0; j--) v[j] = v[j - 1];
        v[4] += one;
        v[0] = one + two;
    }
    for (int i = 0; i < 8; i++) s->state[i] += v[i];
}

void sha256_add(sha256 *s, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        s->block[s->size++ % 64] = ((const uint8_t *)data)[i];
        if (s->size % 64 == 0) absorb(s);
    }
}

digest sha256_end(sha256 *s) {
    uint64_t bits = 8 * s->size;
    sha256_add(s, "\x80", 1);
    while (s->size % 64 != 56) sha256_add(s, "", 1);
    for (int shift = 56; shift >= 0; shift -= 8)
        sha256_add(s, &(uint8_t){(uint8_t)(bits >> shift)}, 1);
    digest out;
    for (int i = 0; i < 8; i++) (void)snprintf(out.hex + 8 * i, 9, "%08" PRIx32, s->state[i]);
    return out;
}

digest digest_of_file(const char *path) {
    FILE *file = throng_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file) return (digest){""};
    sha256 s = sha256_begin();
    char bytes[16384];
    while (!feof(file) && !ferror(file)) sha256_add(&s, bytes, fread(bytes, 1, sizeof bytes, file));
    digest out = ferror(file) ? (digest){""} : sha256_end(&s);
    (void)fclose(file);
    return out;
}
