#include "render/guild.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "motion/track.h"

void throng_guild_destroy(throng_guild *guild) {
    if (!guild) return;
    throng_frame_part_release(&guild->excerpt);
    throng_release(NULL, guild->bytes);
    throng_release(NULL, guild->tracks);
    throng_release(NULL, guild->words);
    throng_release(NULL, guild);
}

void throng_guild_lack_memory(throng_guild *guild) {
    if (!guild->failure.status) guild->failure.status = throng_fail_memory(&guild->failure);
}

throng_status throng_guild_check(const throng_guild *guild, throng_error *err) {
    if (!guild || !guild->failure.status) return THRONG_OK;
    if (err) *err = guild->failure;
    return guild->failure.status;
}

// Returns the size of the result.
static size_t exchange(throng_guild *guild, throng_fold_fn *fold, throng_audience audience) {
    if (!guild->failure.status)
        guild->failure.status = guild->exchange(guild, fold, audience, &guild->failure);
    size_t size = guild->failure.status ? 0 : guild->size;
    guild->size = 0;
    return size;
}

// ---- Lists ----

void *throng_guild_add(throng_guild *guild, const void *data, size_t size) {
    if (!throng_reserve(NULL, guild->bytes, guild->size + size + 1))
        throng_guild_lack_memory(guild);
    if (guild->failure.status) return NULL;
    uint8_t *end = guild->bytes + guild->size;
    if (data && size) memcpy(end, data, size);
    guild->size += size;
    return end;
}

void *throng_guild_pool(throng_guild *guild, throng_audience audience, size_t item_size,
                        size_t *count) {
    *count = exchange(guild, NULL, audience) / item_size;
    return guild->bytes;
}

void throng_guild_sum(throng_guild *guild, uint32_t *values, size_t count) {
    if (!guild) return;
    size_t total;
    throng_guild_add(guild, values, count * sizeof *values);
    const uint32_t *all = throng_guild_pool(guild, THRONG_TO_ALL, sizeof *all, &total);
    if (total) memset(values, 0, count * sizeof *values);
    for (size_t first = 0; first < total; first += count)
        for (size_t i = 0; i < count; i++) values[i] += all[first + i];
}

void throng_guild_most(throng_guild *guild, double *values, size_t count) {
    if (!guild) return;
    size_t total;
    throng_guild_add(guild, values, count * sizeof *values);
    const double *all = throng_guild_pool(guild, THRONG_TO_ALL, sizeof *all, &total);
    for (size_t first = 0; first < total; first += count)
        for (size_t i = 0; i < count; i++)
            if (all[first + i] > values[i]) values[i] = all[first + i];
}

static size_t track_bytes(bool with_pose) {
    return with_pose ? sizeof(throng_track) : offsetof(throng_track, traits);
}

void throng_guild_add_figure(throng_guild *guild, const throng_frame *frame, uint32_t figure,
                             bool with_pose) {
    throng_guild_add(guild, &frame->tracks[frame->figure_tracks[figure]], track_bytes(with_pose));
}

static int compare_serials(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

const throng_frame *throng_guild_excerpt(throng_guild *guild, const throng_frame *frame,
                                         throng_audience audience, bool with_pose) {
    _Static_assert(offsetof(throng_track, serial) == 0, "tracks are sorted by their first word");
    size_t size = track_bytes(with_pose), count;
    uint8_t *all = throng_guild_pool(guild, audience, size, &count);
    if (count) qsort(all, count, size, compare_serials);
    const throng_frame *excerpt = NULL;
    if (throng_reserve(NULL, guild->tracks, count + 1)) {
        memset(guild->tracks, 0, count * sizeof *guild->tracks);
        for (size_t i = 0; i < count; i++) memcpy(&guild->tracks[i], all + i * size, size);
        excerpt = throng_frame_of_tracks(frame, guild->tracks, (uint32_t)count, &guild->excerpt);
    }
    if (!excerpt) throng_guild_lack_memory(guild);
    return guild->failure.status ? frame : excerpt;
}

// ---- Arrays that are mostly zero ----

void throng_guild_pack(throng_guild *guild, size_t first_block, const uint32_t *words,
                       size_t count) {
    static const uint32_t empty[THRONG_BLOCK_WORDS];
    for (size_t at = 0; at < count; at += THRONG_BLOCK_WORDS) {
        const uint32_t *block = words + at;
        uint32_t last[THRONG_BLOCK_WORDS];
        if (count - at < THRONG_BLOCK_WORDS) {
            memset(last, 0, sizeof last);
            block = memcpy(last, block, (count - at) * sizeof *last);
        }
        if (memcmp(block, empty, sizeof empty) == 0) continue;
        uint32_t packed[THRONG_LONGEST_PACKED];
        size_t length =
            throng_sparse_pack((uint32_t)(first_block + at / THRONG_BLOCK_WORDS), block, packed);
        throng_guild_add(guild, packed, length * sizeof *packed);
    }
}

throng_sparse throng_guild_merge(throng_guild *guild, throng_fold_fn *fold,
                                 throng_audience audience) {
    size_t size = exchange(guild, fold, audience);
    return throng_sparse_of(guild->bytes, size);
}

void throng_guild_fold(throng_guild *guild, uint32_t *words, size_t count, throng_fold_fn *fold,
                       throng_audience audience) {
    // A leader who is the only one to hear need not pack its own.
    bool keeps_own = guild->leads && audience == THRONG_TO_LEADER;
    if (!keeps_own) throng_guild_pack(guild, 0, words, count);
    for (throng_sparse all = throng_guild_merge(guild, fold, audience); all.count;) {
        size_t at = (size_t)*all.words * THRONG_BLOCK_WORDS;
        if (at >= count) break;
        size_t bytes =
            sizeof *words * (count - at < THRONG_BLOCK_WORDS ? count - at : THRONG_BLOCK_WORDS);
        uint32_t theirs[THRONG_BLOCK_WORDS], ours[THRONG_BLOCK_WORDS] = {0};
        throng_sparse_take(&all, theirs);
        if (keeps_own) fold(memcpy(ours, words + at, bytes), theirs);
        memcpy(words + at, keeps_own ? ours : theirs, bytes);
    }
}

void throng_guild_fold_store(throng_guild *guild, const throng_store *store, size_t count,
                             throng_fold_fn *fold) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, store->buffer);
    uint32_t *words = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)(count * sizeof *words),
                                       GL_MAP_READ_BIT | (guild->leads ? GL_MAP_WRITE_BIT : 0));
    if (!words) {
        throng_guild_lack_memory(guild);
        return;
    }
    throng_guild_fold(guild, words, count, fold, THRONG_TO_LEADER);
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
}
