// Which of a level's footholds count, and which of those are the floors of storeys.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/level.h"

#define LEAST_FLOOR 0.7 // Metres each way. Anything narrower is a tread or a ledge.
#define EVEN 0.03F      // How far a floor's height may wander.

static const throng_level_sieve everything = {-INFINITY, INFINITY, false};

void throng_level_clear_marks(throng_level *level) {
    for (uint32_t i = 0; i < level->hold_count; i++) level->holds[i].mark = 0;
}

uint32_t throng_level_flood(throng_level *level, uint32_t seed, throng_level_sieve sieve) {
    uint32_t count = 1;
    level->queue[0] = seed;
    level->holds[seed].mark = seed + 1;
    for (uint32_t done = 0; done < count; done++)
        for (int side = 0; side < 4; side++) {
            uint32_t index = level->holds[level->queue[done]].next[side];
            if (index == LEVEL_NONE) continue;
            throng_foothold *next = &level->holds[index];
            if (next->mark || next->storey != LEVEL_NONE || next->is_dropped ||
                next->z < sieve.lowest || next->z > sieve.highest ||
                (sieve.only_flat && !next->is_flat))
                continue;
            next->mark = seed + 1;
            level->queue[count++] = index;
        }
    return count;
}

throng_point throng_level_point(const throng_level *level, const throng_foothold *hold) {
    uint32_t row = hold->column / level->columns;
    return (throng_point){level->corner.x +
                              (hold->column % level->columns + 0.5) * level->options.cell,
                          level->corner.y + (row + 0.5) * level->options.cell};
}

// Whether those in the queue have room for a square of the least floor.
static bool is_broad(const throng_level *level, uint32_t count) {
    int reach = (int)fmax(ceil((LEAST_FLOOR / level->options.cell - 1) / 2 - 1e-6), 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t mark = level->holds[level->queue[i]].mark;
        bool fits = true;
        // Out along each arm of a cross, and then to the left, which reaches the square's corner.
        for (int side = 0; side < 4 && fits; side++) {
            uint32_t at = level->queue[i];
            for (int step = 0; step < 2 * reach && fits; step++) {
                at = level->holds[at].next[(side + (step >= reach)) % 4];
                fits = at != LEVEL_NONE && level->holds[at].mark == mark;
            }
        }
        if (fits) return true;
    }
    return false;
}

// ---- Islands ----

typedef struct piece {
    uint32_t seed, count;
    float z;
} piece;

static int largest_first(const void *a, const void *b) {
    const piece *first = a, *second = b;
    if (first->count != second->count) return first->count > second->count ? -1 : 1;
    return first->seed < second->seed ? -1 : 1;
}

// The broad ones, largest first. Floors are even, and islands are whatever is joined.
static throng_status list_pieces(throng_level *level, bool floors, piece **out, uint32_t *count) {
    *out = NULL;
    *count = 0;
    throng_level_clear_marks(level);
    for (uint32_t i = 0; i < level->hold_count; i++) {
        const throng_foothold *hold = &level->holds[i];
        if (hold->mark || hold->is_dropped || (floors && !hold->is_flat)) continue;
        throng_level_sieve even = {hold->z - EVEN, hold->z + EVEN, true};
        uint32_t size = throng_level_flood(level, i, floors ? even : everything);
        if (!is_broad(level, size)) continue;
        if (!throng_reserve(NULL, *out, *count + 1)) return throng_fail_memory(level->err);
        piece *p = &(*out)[(*count)++];
        *p = (piece){i, size, level->holds[level->queue[size / 2]].z};
        for (uint32_t k = 0; k < size && !floors; k++)
            p->z = fminf(p->z, level->holds[level->queue[k]].z);
    }
    if (*count) qsort(*out, *count, sizeof **out, largest_first);
    throng_level_clear_marks(level);
    return THRONG_OK;
}

static throng_status refuse_for_no_floor(const throng_level *level) {
    return throng_level_refuse(level,
                               "the level has no floor; expected level ground %g m square with %g "
                               "m of headroom, so check place.unit, and whether place.level.up "
                               "should be %s",
                               LEAST_FLOOR, level->options.headroom,
                               level->options.z_up ? "y" : "z");
}

// A roof may be larger than the floor under it, so the lowest of the large pieces is the one.
static throng_status choose_islands(throng_level *level, const piece *pieces, uint32_t count) {
    if (!count) return refuse_for_no_floor(level);
    const piece *chosen = pieces;
    for (const piece *p = pieces; p < pieces + count; p++)
        if (p->count > pieces->count / 3 && p->z < chosen->z - level->options.step) chosen = p;
    for (const piece *p = pieces; p < pieces + count; p++) {
        double size = throng_level_size(level, p->count);
        if (p == chosen || (level->islands > 0 && size >= level->islands)) {
            throng_level_flood(level, p->seed, everything);
            continue;
        }
        throng_note note = {
            p->count > chosen->count / 4 ? THRONG_NOTE_WARNING : THRONG_NOTE_IGNORED,
            .has_place = true, .at = throng_level_point(level, &level->holds[p->seed])};
        if (size >= 2)
            RETURN_IF_FAILED(throng_floor_plan_note(
                level->plan, note, level->err,
                "nobody can get to %.0f m² at (%.1f, %.1f, %.2f); if it is no roof or inside of a "
                "solid, place.islands keeps it",
                size, note.at.x, note.at.y, p->z));
    }
    for (uint32_t i = 0; i < level->hold_count; i++)
        level->holds[i].is_dropped = !level->holds[i].mark;
    return THRONG_OK;
}

throng_status throng_level_drop_islands(throng_level *level) {
    piece *pieces;
    uint32_t count;
    throng_status status = list_pieces(level, false, &pieces, &count);
    if (status == THRONG_OK) status = choose_islands(level, pieces, count);
    throng_release(NULL, pieces);
    return status;
}

// ---- Storeys ----

// Floors within a step of one another are one storey, at the height of the largest.
static uint32_t storey_for(const throng_level *level, double z) {
    uint32_t i = 0;
    while (i < level->storey_count &&
           fmax(level->storeys[i].highest, z) - fmin(level->storeys[i].lowest, z) >
               level->options.step + 1e-3)
        i++;
    return i;
}

static int lowest_first(const void *a, const void *b) {
    double first = ((const throng_level_storey *)a)->z,
           second = ((const throng_level_storey *)b)->z;
    return (first > second) - (first < second);
}

static throng_status group_floors(throng_level *level, const piece *floors, uint32_t count) {
    if (!count) return refuse_for_no_floor(level);
    for (const piece *p = floors; p < floors + count; p++) {
        uint32_t i = storey_for(level, p->z);
        if (i == THRONG_MAX_STOREYS)
            return throng_level_refuse(level, "the level has too many storeys; expected at most %d",
                                       THRONG_MAX_STOREYS);
        throng_level_storey *storey = &level->storeys[i];
        if (i == level->storey_count) {
            *storey = (throng_level_storey){round(p->z * 1e3) / 1e3, p->z, p->z};
            level->storey_count++;
        }
        storey->lowest = fmin(storey->lowest, p->z);
        storey->highest = fmax(storey->highest, p->z);
    }
    qsort(level->storeys, level->storey_count, sizeof *level->storeys, lowest_first);
    for (const piece *p = floors; p < floors + count; p++) {
        uint32_t storey = 0;
        while (p->z < level->storeys[storey].lowest || p->z > level->storeys[storey].highest)
            storey++;
        float z = level->holds[p->seed].z;
        if (level->holds[p->seed].mark) continue;
        uint32_t size =
            throng_level_flood(level, p->seed, (throng_level_sieve){z - EVEN, z + EVEN, true});
        for (uint32_t k = 0; k < size; k++) level->holds[level->queue[k]].storey = storey;
    }
    return THRONG_OK;
}

// Where two storeys meet at a step, its edge is given up, so that a short flight can join them.
static void part_storeys(throng_level *level) {
    throng_level_clear_marks(level);
    for (throng_foothold *hold = level->holds; hold < level->holds + level->hold_count; hold++)
        for (int side = 0; side < 4 && hold->storey != LEVEL_NONE; side++) {
            uint32_t other =
                hold->next[side] == LEVEL_NONE ? LEVEL_NONE : level->holds[hold->next[side]].storey;
            hold->mark |= other != LEVEL_NONE && other != hold->storey;
        }
    for (uint32_t i = 0; i < level->hold_count; i++)
        if (level->holds[i].mark) level->holds[i].storey = LEVEL_NONE;
}

throng_status throng_level_find_storeys(throng_level *level) {
    piece *floors;
    uint32_t count;
    throng_status status = list_pieces(level, true, &floors, &count);
    if (status == THRONG_OK) status = group_floors(level, floors, count);
    throng_release(NULL, floors);
    part_storeys(level);
    return status;
}
