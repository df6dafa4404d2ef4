// The text of a DXF file: its code page, and the escapes in its names and words.
#include <ctype.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/bytes.h"
#include "formats/dxf_file.h"
#include "formats/path.h"

// Free it with throng_release. NULL if the bytes are not in that encoding, or it is unknown.
static char *converted(const char *encoding, char *bytes, size_t *size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return NULL;
    size_t left = *size, whole = 3 * left, room = whole;
    char *text = throng_allocate(NULL, whole + 1, 1), *end = text;
    bool is_done = text && iconv(converter, &bytes, &left, &end, &room) != (size_t)-1;
    iconv_close(converter);
    if (is_done) *size = whole - room;
    else throng_release(NULL, text);
    return is_done ? text : NULL;
}

// Files before 2007 are in the code page that they name. Later ones name one too but are in UTF-8,
// as are many older ones that other programs wrote.
static char *from_code_page(char *bytes, size_t *size) {
    char *text = converted("UTF-8", bytes, size);
    const char *key = text ? NULL : strstr(bytes, "$DWGCODEPAGE");
    if (!key) return text;
    for (int line = 0; line < 2; line++) {
        key += strcspn(key, "\r\n");
        key += strspn(key, "\r\n");
    }
    char encoding[24];
    (void)snprintf(encoding, sizeof encoding, "CP%lu",
                   strtoul(key + strcspn(key, "0123456789\r\n"), NULL, 10) % 100000);
    return converted(encoding, bytes, size);
}

static throng_status decode(throng_dxf *d, char *bytes, size_t size) {
    if (strncmp(bytes, "AutoCAD Binary DXF", 18) == 0)
        return throng_cad_fail(&d->cad, 0,
                               "this is binary DXF; expected text, so save it again and choose "
                               "ASCII among the DXF options");
    if (strncmp(bytes, "AC10", 4) == 0)
        return throng_cad_fail(&d->cad, 0,
                               "this is a DWG file under another name; expected the drawing saved "
                               "as text (ASCII) DXF, by SAVEAS in a CAD program or by LibreDWG's "
                               "dwg2dxf");
    if (size > THRONG_MAX_TEXT_BYTES)
        return throng_cad_fail(&d->cad, 0,
                               "the file is too large; expected at most %zu MB, so save only the "
                               "layers that are needed",
                               THRONG_MAX_TEXT_BYTES >> 20);
    char *text = from_code_page(bytes, &size);
    throng_status status =
        throng_text_decode(text ? text : bytes, size, d->cad.plan->file, &d->text, d->cad.err);
    throng_release(NULL, text);
    return status;
}

throng_status throng_dxf_load(throng_dxf *d, const throng_plan_source *source) {
    const char *path = source->origin.file;
    if (source->text) {
        d->text = throng_text_join("", 0, source->text);
        return d->text ? THRONG_OK : throng_fail_memory(d->cad.err);
    }
    if (!throng_is_file(path)) return throng_text_load(path, &d->text, d->cad.err);
    uint8_t *bytes;
    size_t size;
    RETURN_IF_FAILED(throng_bytes_load(path, &bytes, &size, d->cad.err));
    throng_status status = decode(d, (char *)bytes, size);
    throng_release(NULL, bytes);
    return status;
}

// ---- Escapes ----

// Of an escape \U+XXXX, or else 0.
static unsigned escaped_code(const char *at) {
    if (at[0] != '\\' || toupper((unsigned char)at[1]) != 'U' || at[2] != '+') return 0;
    char digits[5] = {0};
    for (int i = 0; i < 4; i++)
        if (!isxdigit((unsigned char)(digits[i] = at[3 + i]))) return 0;
    unsigned code = (unsigned)strtoul(digits, NULL, 16);
    return code < ' ' || code >> 11 == 0x1b ? '?' : code; // Halves of a pair stand for nothing.
}

static char *put_code(char *out, unsigned code) {
    int more = (code >= 0x80) + (code >= 0x800);
    *out++ = (char)((more ? 0xff80U >> more : 0) | code >> 6 * more);
    while (more-- > 0) *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

// `at` is after a backslash. Gives what follows the command.
static const char *take_command(const char *at, char **out) {
    if (strchr("fFHWQTACcp", *at)) {
        at += strcspn(at, ";");
        return at + (*at != 0);
    }
    if (*at == 'P' || *at == 'N') *(*out)++ = '\n';
    else if (*at == '~') *(*out)++ = ' ';
    else if (!strchr("LlOoKkS", *at)) *(*out)++ = *at;
    return at + 1;
}

void throng_dxf_unescape(char *text, bool is_formatted) {
    char *out = text;
    for (const char *at = text; *at;) {
        unsigned code = escaped_code(at);
        if (code) {
            out = put_code(out, code);
            at += 7;
        } else if (is_formatted && *at == '\\' && at[1]) {
            at = take_command(at + 1, &out);
        } else if (is_formatted && (*at == '{' || *at == '}')) {
            at++;
        } else {
            *out++ = (char)((unsigned char)*at < ' ' ? ' ' : *at);
            at++;
        }
    }
    *out = '\0';
}
