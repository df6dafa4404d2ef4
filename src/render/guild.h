// The renderers that share a picture, each of which draws its own people. See
// docs/cluster/pictures.md. src/cluster/shared_renderer.c carries their messages.
//
// Every member must make each pool or merge, in the same order. After a failure they all do nothing
// and give nothing, so a caller may go on and look at `failure` later.
#ifndef THRONG_RENDER_GUILD_H
#define THRONG_RENDER_GUILD_H

#include "motion/frame_part.h"
#include "render/sparse.h"
#include "render/store.h"

typedef enum throng_audience { THRONG_TO_LEADER, THRONG_TO_ALL } throng_audience;

typedef struct throng_guild throng_guild;
struct throng_guild {
    bool leads; // Only the leader shades the scenery, and finishes the picture.
    // Replaces `bytes` with everybody's: joined in order, or with a `fold` merged as in sparse.h.
    // Those who are not in the audience are left with none.
    throng_status (*exchange)(throng_guild *guild, throng_fold_fn *fold, throng_audience audience,
                              throng_error *err);
    void *transport;
    uint8_t *bytes; // The message that is being written, or else the last result.
    size_t size;
    throng_error failure;
    // Working memory.
    struct throng_track *tracks;
    throng_frame_part excerpt;
    uint32_t *words;
    throng_store samples;
    GLuint lift, lay; // Programs, which the context owns.
};

void throng_guild_destroy(throng_guild *guild); // It may be NULL.
void throng_guild_lack_memory(throng_guild *guild);
// THRONG_OK for a `guild` of NULL.
throng_status throng_guild_check(const throng_guild *guild, throng_error *err);

// ---- Lists ----

// Returns where the bytes are in the message, or NULL. `data` may be NULL, to fill them in.
void *throng_guild_add(throng_guild *guild, const void *data, size_t size);
// Sends what was added. The result, of `*count` items, lasts until the next use of the guild.
void *throng_guild_pool(throng_guild *guild, throng_audience audience, size_t item_size,
                        size_t *count);
// These give all the result. With a `guild` of NULL they leave the values alone.
void throng_guild_sum(throng_guild *guild, uint32_t *values, size_t count);
void throng_guild_most(throng_guild *guild, double *values, size_t count);

// Adds one of the frame's figures, in full or with too little to be posed.
void throng_guild_add_figure(throng_guild *guild, const throng_frame *frame, uint32_t figure,
                             bool with_pose);
// A frame of all that were added, which lasts until the next. It is `frame` after a failure.
const throng_frame *throng_guild_excerpt(throng_guild *guild, const throng_frame *frame,
                                         throng_audience audience, bool with_pose);

// ---- Arrays that are mostly zero ----

// Adds those blocks of `words` that hold anything. They count from `first_block`, and must rise.
void throng_guild_pack(throng_guild *guild, size_t first_block, const uint32_t *words,
                       size_t count);
// Merges what was packed. The result is read with sparse.h, and lasts as above.
throng_sparse throng_guild_merge(throng_guild *guild, throng_fold_fn *fold,
                                 throng_audience audience);
// Folds everybody's words into those of the audience.
void throng_guild_fold(throng_guild *guild, uint32_t *words, size_t count, throng_fold_fn *fold,
                       throng_audience audience);
// The same for the first words of a store, into the leader's.
void throng_guild_fold_store(throng_guild *guild, const throng_store *store, size_t count,
                             throng_fold_fn *fold);

#endif
