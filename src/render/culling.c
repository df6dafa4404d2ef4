#include "render/culling.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "render/guild.h"

// As in cull.comp and sort.comp.
enum { TO_TALLIES, TO_LISTED, TO_SPECKS };
enum { UNIFORM_ROOM = 0, UNIFORM_FIRST_SPECKS = 1 };
enum { UNIFORM_COUNT = 0, UNIFORM_RUN = 1, UNIT_UNSORTED = 13 };

typedef struct tallies {
    uint32_t listed_count, speck_counts[THRONG_SPECK_KINDS];
    uint32_t sets[THRONG_TALLY_SETS][THRONG_TALLIES];
} tallies;

_Static_assert(sizeof(throng_sighted) == 16, "one texel");

// Returns the room for all the lists.
static size_t lay_out_specks(throng_culler *culler, const throng_sieve_block *block) {
    bool forced = block->forced_rung != THRONG_NOT_DRAWN;
    uint32_t tiles = block->tree.tile_count, total = 0;
    const uint32_t rooms[THRONG_SPECK_KINDS] = {block->people, block->people, tiles,
                                                forced ? block->people + tiles : 0};
    for (int kind = 0; kind < THRONG_SPECK_KINDS; total += rooms[kind++])
        culler->first_specks[kind] = total;
    return total;
}

static throng_status judge(throng_culler *culler, const throng_sieve *sieve, uint32_t room,
                           throng_error *err) {
    uint32_t people = sieve->block.people, tiles = sieve->block.tree.tile_count;
    throng_status status = throng_store_reserve(
        &culler->tallies, GL_R32UI, sizeof(tallies) / sizeof(uint32_t), "the head counts", err);
    if (!status)
        status =
            throng_store_reserve(&culler->listed[0], GL_RGBA32UI, room, "the posed people", err);
    if (!status)
        status = throng_store_reserve(&culler->specks, GL_R32UI,
                                      lay_out_specks(culler, &sieve->block), "the specks", err);
    if (status) return status;
    throng_store_clear(&culler->tallies, sizeof(tallies));
    throng_store_bind_to_write(&culler->tallies, TO_TALLIES);
    throng_store_bind_to_write(&culler->listed[0], TO_LISTED);
    throng_store_bind_to_write(&culler->specks, TO_SPECKS);
    if (!sieve->all_in_tiles) {
        status = throng_sieve_use(sieve, "cull.comp", "", &culler->of_people, err);
        if (status) return status;
        glUniform1ui(UNIFORM_ROOM, room);
        glUniform1uiv(UNIFORM_FIRST_SPECKS, THRONG_SPECK_KINDS, culler->first_specks);
        throng_dispatch(people);
    }
    if (tiles == 0 || (sieve->guild && !sieve->guild->leads)) return THRONG_OK;
    status = throng_sieve_use(sieve, "cull.comp", "#define TILES\n", &culler->of_tiles, err);
    if (status) return status;
    glUniform1uiv(UNIFORM_FIRST_SPECKS, THRONG_SPECK_KINDS, culler->first_specks);
    throng_dispatch(tiles);
    return THRONG_OK;
}

// Returns how many were listed.
static uint32_t count_heads(throng_culler *culler, throng_head_counts *counts) {
    tallies read = {0};
    throng_store_get(&culler->tallies, &read, sizeof read);
    for (int i = 0; i < THRONG_TALLY_SETS; i++) {
        const uint32_t *set = read.sets[i];
        for (int rung = 0; rung < THRONG_RUNG_COUNT; rung++) counts->rungs[rung] += set[rung];
        counts->outside += set[THRONG_TALLY_OUTSIDE];
        counts->hidden += set[THRONG_TALLY_HIDDEN];
        for (int axis = 0; axis < 2; axis++)
            culler->speck_extent[axis] |= set[THRONG_TALLY_EXTENT + axis];
    }
    counts->people = counts->outside + counts->hidden;
    for (int rung = 0; rung < THRONG_RUNG_COUNT; rung++) counts->people += counts->rungs[rung];
    memcpy(culler->speck_counts, read.speck_counts, sizeof read.speck_counts);
    return read.listed_count;
}

// Near before far, so that less is painted only to be covered.
static throng_status fetch_in_order(throng_culler *culler, const throng_sieve *sieve,
                                    throng_sighted *out, uint32_t count, throng_error *err) {
    throng_status status =
        throng_store_reserve(&culler->listed[1], GL_RGBA32UI, count, "the posed people", err);
    if (!status && count > 1) status = throng_sieve_use(sieve, "sort.comp", "", &culler->sort, err);
    if (status) return status;
    int from = 0;
    for (uint32_t run = 1; run < count; run *= 2, from = !from) {
        throng_store_bind_to_read(&culler->listed[from], UNIT_UNSORTED);
        throng_store_bind_to_write(&culler->listed[!from], TO_LISTED);
        glUniform1i(UNIFORM_COUNT, (GLint)count);
        glUniform1i(UNIFORM_RUN, (GLint)run);
        throng_dispatch(count);
    }
    throng_store_get(&culler->listed[from], out, count * sizeof *out);
    return throng_gl_check("culling the crowd", err);
}

throng_status throng_cull(throng_culler *culler, const throng_sieve *sieve, uint32_t most_listed,
                          throng_crowd_list *list, throng_error *err) {
    uint32_t people = sieve->block.people;
    list->counts = (throng_head_counts){0};
    list->sighted_count = culler->speck_extent[0] = culler->speck_extent[1] = 0;
    memset(culler->speck_counts, 0, sizeof culler->speck_counts);
    if (people == 0 && sieve->block.tree.tile_count == 0) return THRONG_OK;
    throng_status status = judge(culler, sieve, people < most_listed ? people : most_listed, err);
    if (status != THRONG_OK) return status;
    uint32_t count = count_heads(culler, &list->counts);
    if (count > most_listed)
        return throng_fail(err, THRONG_FULL,
                           "more than %u people need a pose in this picture, which is all that "
                           "can be drawn; use automatic detail, a smaller picture or fewer people",
                           most_listed);
    if (!throng_reserve(NULL, list->sighted, count + 1)) return throng_fail_memory(err);
    status = fetch_in_order(culler, sieve, list->sighted, count, err);
    if (status == THRONG_OK) list->sighted_count = count;
    return status;
}
