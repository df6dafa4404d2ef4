#include "render/guild_layers.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"

// As in lift_samples.comp and lay_samples.frag. A sample is two words: its nearness and its colour.
enum { UNIFORM_WINDOW = 1, UNIT_PASSING = 13, GROUP_WIDTH = 16, SAMPLE_WORDS = 2 };
enum { SHADOW_UNIT = 0 }; // As in light.glsl.

// ---- Shadows ----

// Each word is two texels.
static void keep_nearer_shadows(uint32_t *ours, const uint32_t *theirs) {
    for (int i = 0; i < THRONG_BLOCK_WORDS; i++) {
        uint32_t high = ours[i] > theirs[i] ? ours[i] : theirs[i];
        uint32_t low = (uint16_t)ours[i] > (uint16_t)theirs[i] ? ours[i] : theirs[i];
        ours[i] = (high & 0xffff0000U) | (low & 0xffffU);
    }
}

// So that where nobody stands is zero, and the nearer is the greater.
static void invert(uint32_t *words, size_t count) {
    for (size_t at = 0; at < count; at += THRONG_BLOCK_WORDS)
        for (size_t i = 0; i < THRONG_BLOCK_WORDS; i++) words[at + i] = ~words[at + i];
}

void throng_guild_join_shadows(throng_guild *guild, const throng_shadow_map *map) {
    size_t count = (size_t)map->size * map->size / 2;
    if (!throng_reserve(NULL, guild->words, count)) {
        throng_guild_lack_memory(guild);
        return;
    }
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, guild->words);
    invert(guild->words, count);
    throng_guild_fold(guild, guild->words, count, keep_nearer_shadows, THRONG_TO_ALL);
    invert(guild->words, count);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, map->size, map->size, GL_DEPTH_COMPONENT,
                    GL_UNSIGNED_SHORT, guild->words);
    glActiveTexture(GL_TEXTURE8);
}

// ---- People ----

// A part of the picture. Its sides are at multiples of GROUP_WIDTH, so its rows are whole blocks.
typedef struct window {
    int left, bottom, width, height;
} window;

static int whole_groups(int pixels) {
    return (pixels + GROUP_WIDTH - 1) / GROUP_WIDTH * GROUP_WIDTH;
}

static size_t words_in(const throng_canvas *canvas, int pixels) {
    return (size_t)pixels * SAMPLE_WORDS * (canvas->fast ? 1 : 4);
}

// Blocks are numbered over the whole picture, by rows from the bottom.
static size_t block_at(const throng_canvas *canvas, int x, int y) {
    return (words_in(canvas, whole_groups(canvas->width)) * (size_t)y + words_in(canvas, x)) /
           THRONG_BLOCK_WORDS;
}

static int tile_edge(int tile, int pixels) { return tile * pixels / THRONG_TILES_ACROSS; }

static void keep_nearer_samples(uint32_t *ours, const uint32_t *theirs) {
    for (int i = 0; i < THRONG_BLOCK_WORDS; i += SAMPLE_WORDS)
        if (theirs[i] > ours[i]) memcpy(ours + i, theirs + i, SAMPLE_WORDS * sizeof *ours);
}

static throng_status make_room(throng_guild *guild, const throng_canvas *canvas,
                               throng_error *err) {
    const char *defines = canvas->fast ? "#define FAST\n" : NULL;
    if (guild->leads && !guild->lay)
        RETURN_IF_FAILED(
            throng_gl_program("screen.vert", "lay_samples.frag", defines, &guild->lay, err));
    if (!guild->leads && !guild->lift)
        RETURN_IF_FAILED(
            throng_gl_compute_program("lift_samples.comp", defines, &guild->lift, err));
    size_t words =
        words_in(canvas, whole_groups(canvas->width) * (canvas->height / THRONG_TILES_ACROSS + 1));
    if (!throng_reserve(NULL, guild->words, words)) return throng_fail_memory(err);
    return throng_store_reserve(&guild->samples, GL_R32UI, words, "the people's samples", err);
}

// Round the touched tiles of one row.
static window window_round(const throng_canvas *canvas, const throng_tiles *touched, int row) {
    // A row of pixels that two rows of tiles share is taken with the upper.
    uint32_t tiles = touched->rows[row] | (row ? touched->rows[row - 1] : 0);
    if (canvas->height < THRONG_TILES_ACROSS) tiles = UINT32_MAX;
    if (!tiles) return (window){0};
    int first = 0, end = THRONG_TILES_ACROSS, bottom = tile_edge(row, canvas->height);
    while (!(tiles >> first & 1)) first++;
    while (!(tiles >> (end - 1) & 1)) end--;
    int left = tile_edge(first, canvas->width) / GROUP_WIDTH * GROUP_WIDTH;
    int right = (end * canvas->width + THRONG_TILES_ACROSS - 1) / THRONG_TILES_ACROSS;
    return (window){left, bottom, whole_groups(right) - left,
                    tile_edge(row + 1, canvas->height) - bottom};
}

static void lift(throng_guild *guild, const throng_canvas *canvas, const throng_tiles *touched) {
    GLenum target = canvas->fast ? GL_TEXTURE_2D : GL_TEXTURE_2D_MULTISAMPLE;
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->picture.framebuffer); // Not the one that is read.
    glActiveTexture(GL_TEXTURE0 + UNIT_PASSING);
    glBindTexture(target, canvas->crowd.depth);
    glUseProgram(guild->lift);
    throng_store_bind_to_write(&guild->samples, 0);
    for (int row = 0; row < THRONG_TILES_ACROSS; row++) {
        window w = window_round(canvas, touched, row);
        if (!w.height) continue;
        size_t line = words_in(canvas, w.width);
        glUniform3i(UNIFORM_WINDOW, w.left, w.bottom, w.width);
        glDispatchCompute((GLuint)(w.width / GROUP_WIDTH), (GLuint)w.height, 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        throng_store_get(&guild->samples, guild->words,
                         line * (size_t)w.height * sizeof *guild->words);
        for (int y = 0; y < w.height; y++)
            throng_guild_pack(guild, block_at(canvas, w.left, w.bottom + y),
                              guild->words + line * (size_t)y, line);
    }
    glBindTexture(target, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->crowd.framebuffer);
}

// Unpacks the blocks of one row of tiles into the guild's words. Returns the pixels round them.
static window unpack_row(throng_guild *guild, const throng_canvas *canvas, throng_sparse *from,
                         int row) {
    int bottom = tile_edge(row, canvas->height), top = tile_edge(row + 1, canvas->height);
    size_t first = block_at(canvas, 0, bottom), end = block_at(canvas, 0, top);
    size_t line = block_at(canvas, 0, 1), left = line, right = 0;
    if (!from->count || *from->words >= end) return (window){0};
    memset(guild->words, 0, (end - first) * THRONG_BLOCK_WORDS * sizeof *guild->words);
    while (from->count && *from->words < end) {
        size_t column = *from->words % line;
        if (column < left) left = column;
        if (column >= right) right = column + 1;
        throng_sparse_take(from, guild->words + (*from->words - first) * THRONG_BLOCK_WORDS);
    }
    size_t pixels = THRONG_BLOCK_WORDS / words_in(canvas, 1);
    return (window){(int)(left * pixels), bottom, (int)((right - left) * pixels), top - bottom};
}

static void lay(throng_guild *guild, const throng_canvas *canvas, throng_sparse samples) {
    int width = whole_groups(canvas->width);
    glUseProgram(guild->lay);
    glDisable(GL_CULL_FACE);
    glEnable(GL_SCISSOR_TEST);
    for (int row = 0; row < THRONG_TILES_ACROSS; row++) {
        window w = unpack_row(guild, canvas, &samples, row);
        if (!w.height) continue;
        throng_store_put(&guild->samples, guild->words,
                         words_in(canvas, width * w.height) * sizeof *guild->words);
        throng_store_bind_to_read(&guild->samples, UNIT_PASSING);
        glUniform3i(UNIFORM_WINDOW, 0, w.bottom, width);
        glScissor(w.left, w.bottom, w.width, w.height);
        throng_canvas_cover(canvas, -1, 1);
    }
    glDisable(GL_SCISSOR_TEST);
}

throng_status throng_guild_join_crowds(throng_guild *guild, const throng_canvas *canvas,
                                       const throng_tiles *touched, throng_error *err) {
    RETURN_IF_FAILED(make_room(guild, canvas, err));
    if (!guild->leads) lift(guild, canvas, touched);
    throng_sparse samples = throng_guild_merge(guild, keep_nearer_samples, THRONG_TO_LEADER);
    if (guild->leads) lay(guild, canvas, samples);
    return throng_guild_check(guild, err);
}

static void keep_any_bit(uint32_t *ours, const uint32_t *theirs) {
    for (int i = 0; i < THRONG_BLOCK_WORDS; i++) ours[i] |= theirs[i];
}

void throng_guild_join_tiles(throng_guild *guild, throng_tiles *touched) {
    throng_guild_fold(guild, touched->rows, THRONG_TILES_ACROSS, keep_any_bit, THRONG_TO_LEADER);
}
