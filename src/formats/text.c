#include "formats/text.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/number.h"

// ---- Loading ----

typedef struct bytes {
    const unsigned char *data;
    size_t count;
} bytes;

typedef struct buffer {
    unsigned char *data;
    size_t count;
} buffer;

static throng_status read_all(FILE *file, const char *path, buffer *raw, throng_error *err) {
    enum { CHUNK = 1 << 16 };
    for (size_t got = CHUNK; got == CHUNK; raw->count += got) {
        if (raw->count > THRONG_MAX_TEXT_BYTES) break;
        if (!throng_reserve(NULL, raw->data, raw->count + CHUNK)) return throng_fail_memory(err);
        got = fread(raw->data + raw->count, 1, CHUNK, file);
        if (ferror(file))
            return throng_fail_at(err, THRONG_BAD_INPUT, path, 0, "cannot read it: %s",
                                  strerror(errno));
    }
    if (raw->count > THRONG_MAX_TEXT_BYTES)
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "the file is too large; expected at most %zu MB",
                              THRONG_MAX_TEXT_BYTES >> 20);
    return THRONG_OK;
}

typedef enum encoding { UTF_8, LATIN_1, UTF_16_LITTLE, UTF_16_BIG } encoding;

static bool is_utf8(bytes raw) {
    for (size_t i = 0; i < raw.count;) {
        unsigned lead = raw.data[i++];
        if (lead < 0x80) continue;
        if (lead < 0xc2 || lead > 0xf4) return false;
        for (int more = 1 + (lead >= 0xe0) + (lead >= 0xf0); more > 0; more--)
            if (i == raw.count || (raw.data[i++] & 0xc0) != 0x80) return false;
    }
    return true;
}

// Our files start with an ASCII letter or sign, so a zero beside it gives UTF-16 away.
static encoding detect_encoding(bytes raw) {
    if (raw.count >= 2) {
        unsigned first = raw.data[0], second = raw.data[1];
        if ((first == 0xff && second == 0xfe) || (first && !second)) return UTF_16_LITTLE;
        if ((first == 0xfe && second == 0xff) || (!first && second)) return UTF_16_BIG;
    }
    return is_utf8(raw) ? UTF_8 : LATIN_1;
}

static uint32_t next_utf16_unit(bytes raw, bool big, size_t *at) {
    uint32_t first = raw.data[(*at)++];
    if (*at == raw.count) return 0;
    uint32_t second = raw.data[(*at)++];
    return big ? first << 8 | second : second << 8 | first;
}

static uint32_t next_character(bytes raw, encoding from, size_t *at) {
    if (from == UTF_16_LITTLE || from == UTF_16_BIG) {
        uint32_t unit = next_utf16_unit(raw, from == UTF_16_BIG, at);
        if (unit >> 10 != 0x36 || *at == raw.count) return unit;
        uint32_t low = next_utf16_unit(raw, from == UTF_16_BIG, at);
        return 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
    }
    uint32_t code = raw.data[(*at)++];
    if (from == LATIN_1 || code < 0x80) return code;
    int more = 1 + (code >= 0xe0) + (code >= 0xf0);
    for (code &= 0x3fU >> more; more > 0; more--) code = code << 6 | (raw.data[(*at)++] & 0x3f);
    return code;
}

static char *put_utf8(char *out, uint32_t code) {
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more-- > 0) *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

// `out` is zeroed, and has room for twice the bytes.
static throng_status decode(bytes raw, const char *path, char *out, throng_error *err) {
    enum { END_OF_FILE_MARK = 0x1a, NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff };
    encoding from = detect_encoding(raw);
    uint32_t line = 1, previous = 0;
    for (size_t at = 0; at < raw.count;) {
        uint32_t code = next_character(raw, from, &at);
        bool second_half = previous == '\r' && code == '\n';
        previous = code;
        if (code == 0)
            return throng_fail_at(err, THRONG_BAD_INPUT, path, line,
                                  "the file holds a zero byte; expected text in UTF-8 or UTF-16");
        if (second_half || code == BYTE_ORDER_MARK) continue;
        if (code == END_OF_FILE_MARK && at == raw.count) continue;
        if (code == '\r') code = '\n';
        if (code == NO_BREAK_SPACE) code = ' '; // Text pasted from a web page has them.
        line += code == '\n';
        out = put_utf8(out, code);
    }
    return THRONG_OK;
}

throng_status throng_text_decode(const void *data, size_t size, const char *name, char **out,
                                 throng_error *err) {
    *out = NULL;
    char *text = throng_allocate(NULL, size + 1, 2);
    if (!text) return throng_fail_memory(err);
    throng_status status = decode((bytes){data, size}, name, text, err);
    if (status == THRONG_OK) *out = text;
    else throng_release(NULL, text);
    return status;
}

throng_status throng_text_load(const char *path, char **out, throng_error *err) {
    *out = NULL;
    FILE *file = fopen(path, "rb");
    if (!file)
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0, "cannot open it: %s",
                              strerror(errno));
    buffer raw = {0};
    throng_status status = read_all(file, path, &raw, err);
    (void)fclose(file);
    if (status == THRONG_OK) status = throng_text_decode(raw.data, raw.count, path, out, err);
    throng_release(NULL, raw.data);
    return status;
}

// ---- Names ----

char *throng_text_join(const char *head, size_t head_length, const char *tail) {
    size_t tail_size = strlen(tail) + 1;
    char *joined = throng_allocate(NULL, head_length + tail_size, 1);
    if (!joined) return NULL;
    memcpy(joined, head, head_length);
    memcpy(joined + head_length, tail, tail_size);
    return joined;
}

bool throng_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *throng_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int throng_descriptor_named(const char *path) {
    static const char *const streams[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr", NULL};
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        size_t length = strlen(folders[i]);
        uint64_t number;
        if (strncmp(path, folders[i], length) == 0 && throng_parse_whole(path + length, &number) &&
            number <= INT_MAX)
            return (int)number;
    }
    return throng_word_index(streams, path);
}
