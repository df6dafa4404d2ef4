#include "view_font.h"

#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <stb_truetype.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"

// Each glyph is kept at a few shifts within a pixel, which keeps small text evenly spaced.
enum { SHIFTS = 4, CACHED = 2 * SHIFTS * 128 * 2 };

typedef struct face {
    void *file;
    size_t size;
    stbtt_fontinfo info;
} face;

typedef struct glyph {
    int code;
    float scale;
    int left, top, width, height;
    unsigned char *cover;
} glyph;

struct view_font {
    face faces[2]; // Regular and bold.
    glyph glyphs[CACHED];
};

static void close_face(face *f) {
    if (f->file) (void)munmap(f->file, f->size);
    f->file = NULL;
}

static bool open_face(face *f, const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    struct stat facts;
    f->size = fstat(descriptor, &facts) == 0 ? (size_t)facts.st_size : 0;
    f->file = mmap(NULL, f->size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    (void)close(descriptor);
    if (f->file == MAP_FAILED) f->file = NULL;
    if (f->file && stbtt_InitFont(&f->info, f->file, 0)) return true;
    close_face(f);
    return false;
}

// Distributions sort their fonts into folders of different names and depths.
static bool find_face(face *f, const char *name) {
    static const char *const folders[] = {"/usr/share/fonts/*/*", "/usr/share/fonts/*",
                                          "/usr/local/share/fonts/*", "/usr/local/share/fonts"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders && !f->file; i++) {
        char pattern[128];
        (void)snprintf(pattern, sizeof pattern, "%s/%s.ttf", folders[i], name);
        glob_t found = {0};
        if (glob(pattern, 0, NULL, &found) == 0) (void)open_face(f, found.gl_pathv[0]);
        globfree(&found);
    }
    return f->file;
}

static throng_status create_font(bool serif, view_font **out, throng_error *err) {
    static const char *const names[][2] = {{"DejaVuSerif", "DejaVuSerif-Bold"},
                                           {"DejaVuSans", "DejaVuSans-Bold"},
                                           {"NotoSans-Regular", "NotoSans-Bold"},
                                           {"LiberationSans-Regular", "LiberationSans-Bold"}};
    view_font *font = *out = throng_allocate(NULL, 1, sizeof *font);
    if (!font) return throng_fail_memory(err);
    for (size_t i = !serif; i < sizeof names / sizeof *names; i++) {
        if (!find_face(&font->faces[0], names[i][0])) continue;
        (void)find_face(&font->faces[1], names[i][1]);
        return THRONG_OK;
    }
    return throng_fail(err, THRONG_UNSUPPORTED,
                       "throng: found no font to write in; expected DejaVu Sans, Noto Sans "
                       "or Liberation Sans in /usr/share/fonts. On Debian or Ubuntu: apt install "
                       "fonts-dejavu-core");
}

throng_status view_font_create(view_font **out, throng_error *err) {
    return create_font(false, out, err);
}

throng_status view_font_create_serif(view_font **out, throng_error *err) {
    return create_font(true, out, err);
}

void view_font_destroy(view_font *font) {
    if (!font) return;
    for (int i = 0; i < CACHED; i++) stbtt_FreeBitmap(font->glyphs[i].cover, NULL);
    for (int i = 0; i < 2; i++) close_face(&font->faces[i]);
    throng_release(NULL, font);
}

// Bytes that are not UTF-8 come out as some character or other, and never take in the closing zero.
static int next_code(const char **text) {
    int code = (unsigned char)*(*text)++;
    if (code < 0xc0) return code < ' ' ? ' ' : code;
    int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
    for (code &= 0x3f >> more; more-- && (**text & 0xc0) == 0x80; ++*text)
        code = code << 6 | (**text & 0x3f);
    return code;
}

static const stbtt_fontinfo *info_for(const view_font *font, view_type type) {
    return &font->faces[type.bold && font->faces[1].file].info;
}

static double advance_of(const view_font *font, view_type type, int code) {
    int advance;
    stbtt_GetCodepointHMetrics(info_for(font, type), code, &advance, NULL);
    return (double)advance *
           stbtt_ScaleForMappingEmToPixels(info_for(font, type), (float)type.size);
}

double view_font_width(const view_font *font, view_type type, const char *text, size_t length) {
    double width = 0;
    for (const char *end = text + length; text < end;)
        width += advance_of(font, type, next_code(&text));
    return width;
}

size_t view_font_fit(const view_font *font, view_type type, const char *text, double width) {
    const char *end = text;
    for (const char *at = text; *at; end = at) {
        width -= advance_of(font, type, next_code(&at));
        if (width < 0 && end > text) break;
    }
    return (size_t)(end - text);
}

static const glyph *glyph_of(view_font *font, view_type type, int code, int shift) {
    const stbtt_fontinfo *info = info_for(font, type);
    float scale = stbtt_ScaleForMappingEmToPixels(info, (float)type.size);
    glyph *g = &font->glyphs[(code % 256 * SHIFTS + shift) * 2 + type.bold];
    if (g->code == code && g->scale == scale) return g;
    stbtt_FreeBitmap(g->cover, NULL);
    *g = (glyph){.code = code, .scale = scale};
    g->cover = stbtt_GetCodepointBitmapSubpixel(info, scale, scale, (float)shift / SHIFTS, 0, code,
                                                &g->width, &g->height, &g->left, &g->top);
    return g;
}

void view_font_write(view_font *font, view_image *image, view_type type, throng_point at,
                     const char *text, size_t length) {
    int baseline = (int)lround(at.y);
    for (const char *end = text + length; text < end;) {
        int code = next_code(&text), left = (int)floor(at.x);
        const glyph *g = glyph_of(font, type, code, (int)((at.x - left) * SHIFTS) % SHIFTS);
        for (int y = 0; g->cover && y < g->height; y++)
            for (int x = 0; x < g->width; x++) {
                // Blending in sRGB thins light strokes on a dark ground, and this makes up for it.
                double cover = g->cover[y * g->width + x] / 255.0;
                view_paint_pixel(image, left + g->left + x, baseline + g->top + y, type.colour,
                                 cover * (1.4 - 0.4 * cover));
            }
        at.x += advance_of(font, type, code);
    }
}
