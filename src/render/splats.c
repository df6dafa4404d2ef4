#include "render/splats.h"

#include <stdio.h>

#include "render/guild.h"

// As in splats.glsl, the shaders that include it, and splats.frag.
enum { UNIFORM_ROWS = 0, UNIFORM_WORK = 1, UNIFORM_SHARING = 2, UNIFORM_FIRST_ROW = 1 };
enum { UNIT_ITEMS = 13, UNIT_SHEET = 13 };
enum { PIXEL_TEXELS = 2, PIXEL_WORDS = 8, TEXEL_BYTES = 16, EXTENT_BITS = 32 };

enum { POSED_LIMBS = THRONG_LARGE_SPECKS }; // A kind of item, beside those of specks.

#define LARGEST_SHEET (1U << 23) // Texels: 128 MB.
// llvmpipe ends a shader's loops after 65,535 turns in all, and a speck has up to eight boxes.
#define PIXELS_FOR_ONE 6000

typedef struct job {
    throng_splats *splats;
    const throng_sieve *sieve;
    const throng_culler *culler;
    const throng_crowd_list *list;
    const throng_canvas *canvas;
    int first_column, end_column, first_row, end_row;
} job;

// Large items are each shared among enough invocations to cover the whole band.
static throng_status splat_items(const job *j, int kind, bool large, uint32_t first, uint32_t count,
                                 throng_error *err) {
    static const char *const names[] = {"BLOCKS", "POINTS", "TILES", "POSED"};
    if (count == 0) return THRONG_OK;
    char switches[64];
    (void)snprintf(switches, sizeof switches, "#define %s\n%s", names[kind],
                   large ? "#define SHARED\n" : "");
    bool posed = kind == POSED_LIMBS;
    throng_status status = throng_sieve_use(j->sieve, posed ? "octree.comp" : "splats.comp",
                                            switches, &j->splats->programs[kind][large], err);
    if (status != THRONG_OK) return status;
    throng_store_bind_to_read(posed ? &j->splats->limbs : &j->culler->specks, UNIT_ITEMS);
    int pixels = j->canvas->width * (j->end_row - j->first_row), sharing = large ? 3 : 0;
    while (large && pixels >> sharing > PIXELS_FOR_ONE) sharing++;
    if (large) glUniform1i(UNIFORM_SHARING, sharing);
    glUniform2i(UNIFORM_ROWS, j->first_row, j->end_row);
    for (uint32_t done = 0, at_once = 1U << (30 - sharing); done < count; done += at_once) {
        uint32_t now = count - done < at_once ? count - done : at_once;
        glUniform2ui(UNIFORM_WORK, first + done, now);
        throng_dispatch((uint64_t)now << sharing);
    }
    return THRONG_OK;
}

static throng_status splat_all(const job *j, throng_error *err) {
    const throng_crowd_list *list = j->list;
    uint32_t forced = j->sieve->block.forced_rung;
    int forced_kind = forced == THRONG_LEVEL_TILE    ? THRONG_TILE_SPECKS
                      : forced == THRONG_LEVEL_POINT ? THRONG_POINT_SPECKS
                                                     : THRONG_LIMB_SPECKS;
    throng_status status = splat_items(j, POSED_LIMBS, true, 0, list->large_octrees, err);
    if (status == THRONG_OK)
        status = splat_items(j, POSED_LIMBS, false, list->large_octrees,
                             list->octree_count - list->large_octrees, err);
    for (int kind = 0; kind < THRONG_SPECK_KINDS && status == THRONG_OK; kind++) {
        bool large = kind == THRONG_LARGE_SPECKS;
        status = splat_items(j, large ? forced_kind : kind, large, j->culler->first_specks[kind],
                             j->culler->speck_counts[kind], err);
    }
    return status;
}

static void show(const job *j) {
    throng_store_bind_to_read(&j->splats->sheet, UNIT_SHEET);
    glUseProgram(j->splats->show);
    glUniform1i(UNIFORM_FIRST_ROW, j->first_row);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    // The whole picture is covered, so that a pixel's ray never depends on which rows are drawn.
    glEnable(GL_SCISSOR_TEST);
    glScissor(j->first_column, j->first_row, j->end_column - j->first_column,
              j->end_row - j->first_row);
    throng_canvas_cover(j->canvas, -1, 1);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

// As if all the boxes had been added to one sheet: see splats.glsl.
static void add_sheets(uint32_t *ours, const uint32_t *theirs) {
    const uint32_t overflowed = 0x80000000U;
    for (int left = THRONG_BLOCK_WORDS; left > 0; left -= PIXEL_WORDS) {
        if (theirs[0] > ours[0]) ours[0] = theirs[0];
        ours[1] = (ours[1] + (theirs[1] & ~overflowed)) | (theirs[1] & overflowed);
        for (int i = 2; i < PIXEL_WORDS; i++) {
            if (i % 2 && (uint64_t)ours[i] + theirs[i] >= 0xf0000000U) ours[1] |= overflowed;
            ours[i] += theirs[i];
        }
        ours += PIXEL_WORDS;
        theirs += PIXEL_WORDS;
    }
}

static throng_status draw_band(const job *j, throng_error *err) {
    throng_splats *splats = j->splats;
    size_t texels = (size_t)PIXEL_TEXELS * j->canvas->width * (j->end_row - j->first_row);
    throng_status status =
        throng_store_reserve(&splats->sheet, GL_RGBA32UI, texels, "the specks", err);
    if (status) return status;
    throng_store_clear(&splats->sheet, texels * TEXEL_BYTES);
    throng_store_bind_to_write(&splats->sheet, 0);
    status = splat_all(j, err);
    if (status) return status;
    throng_guild *guild = j->sieve->guild;
    if (guild)
        throng_guild_fold_store(guild, &splats->sheet, texels / PIXEL_TEXELS * PIXEL_WORDS,
                                add_sheets);
    if (!guild || guild->leads) show(j);
    return THRONG_OK;
}

static throng_status prepare(throng_splats *splats, const throng_crowd_list *list,
                             throng_error *err) {
    splats->limbs.is_only_read = true;
    size_t bytes = list->octree_count * sizeof(throng_limb);
    throng_status status = throng_store_reserve(&splats->limbs, GL_RGBA32UI, bytes / TEXEL_BYTES,
                                                "the far people's limbs", err);
    if (status != THRONG_OK) return status;
    throng_store_put(&splats->limbs, list->octrees, bytes);
    if (splats->show) return THRONG_OK;
    return throng_gl_program("screen.vert", "splats.frag", NULL, &splats->show, err);
}

static void find_span(uint32_t bits, int pixels, int *first, int *end) {
    int lowest = 0, highest = EXTENT_BITS - 1;
    while (!(bits >> lowest & 1)) lowest++;
    while (!(bits >> highest & 1)) highest--;
    *first = lowest * pixels / EXTENT_BITS;
    *end = ((highest + 1) * pixels + EXTENT_BITS - 1) / EXTENT_BITS;
}

// The members of a guild must cut the picture into the same bands, whatever their drivers.
static void agree(throng_guild *guild, uint32_t extent[2], uint32_t *texels) {
    size_t count;
    throng_guild_add(guild, (const uint32_t[]){extent[0], extent[1], *texels}, 3 * sizeof *extent);
    const uint32_t *each = throng_guild_pool(guild, THRONG_TO_ALL, 3 * sizeof *each, &count);
    for (; count > 0; count--, each += 3) {
        extent[0] |= each[0];
        extent[1] |= each[1];
        if (each[2] < *texels) *texels = each[2];
    }
}

throng_status throng_splats_draw(throng_splats *splats, const throng_sieve *sieve,
                                 const throng_culler *culler, const throng_crowd_list *list,
                                 const throng_canvas *canvas, throng_error *err) {
    size_t limit = throng_store_limit(GL_RGBA32UI);
    uint32_t texels = limit < LARGEST_SHEET ? (uint32_t)limit : LARGEST_SHEET;
    uint32_t extent[2] = {culler->speck_extent[0], culler->speck_extent[1]};
    if (sieve->guild) agree(sieve->guild, extent, &texels);
    if (!extent[0] || !extent[1]) return THRONG_OK;
    job j = {.splats = splats, .sieve = sieve, .culler = culler, .list = list, .canvas = canvas};
    int end;
    find_span(extent[0], canvas->width, &j.first_column, &j.end_column);
    find_span(extent[1], canvas->height, &j.first_row, &end);
    int band = (int)(texels / PIXEL_TEXELS) / canvas->width;
    throng_status status = prepare(splats, list, err);
    for (; j.first_row < end && status == THRONG_OK; j.first_row = j.end_row) {
        j.end_row = j.first_row + band < end ? j.first_row + band : end;
        status = draw_band(&j, err);
    }
    return status;
}
