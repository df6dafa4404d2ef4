// SHA-256, so that anybody can check a file against a report with sha256sum.
#ifndef THRONG_APP_SHA256_H
#define THRONG_APP_SHA256_H

#include <throng/base.h>

typedef struct sha256 {
    uint32_t state[8], rounds[64];
    uint8_t block[64];
    uint64_t size;
} sha256;

typedef struct digest {
    char hex[65];
} digest;

sha256 sha256_begin(void);
void sha256_add(sha256 *s, const void *data, size_t size);
digest sha256_end(sha256 *s);

// Empty for a pipe or a folder, which cannot be read again, and for a file that cannot be read.
digest digest_of_file(const char *path);

#endif
