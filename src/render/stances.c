#include "render/stances.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "motion/motes.h"
#include "motion/space.h"
#include "render/guild.h"

#define LONGEST_LIFE 0.1F
#define FARTHEST_CARRY 0.8 // Metres, and
#define WIDEST_TURN 0.35F  // radians, past which somebody is posed out of turn.

static uint32_t first_slot(const throng_stances *stances, uint64_t wearer) {
    return (uint32_t)throng_mix(wearer) & (stances->table_size - 1);
}

static uint32_t next_slot(const throng_stances *stances, uint32_t slot) {
    return (slot + 1) & (stances->table_size - 1);
}

static bool follows(const throng_stances *stances, double time) {
    return time > stances->time && time < stances->time + LONGEST_LIFE;
}

static bool is_worn_in(const throng_frame *frame, const throng_stance *stance) {
    return throng_frame_has(frame, (uint32_t)(stance->wearer >> 32));
}

void throng_stances_hand_over(throng_stances *stances, throng_guild *guild,
                              const throng_frame *frame) {
    if (!follows(stances, throng_frame_time(frame))) return;
    for (uint32_t i = 0; i < stances->count; i++)
        if (!is_worn_in(frame, &stances->now[i]))
            throng_guild_add(guild, &stances->now[i], sizeof *stances->now);
    size_t count;
    const throng_stance *all = throng_guild_pool(guild, THRONG_TO_ALL, sizeof *all, &count);
    for (size_t i = 0; i < count; i++)
        if (is_worn_in(frame, &all[i]) && !throng_stances_keep(stances, &all[i]))
            throng_guild_lack_memory(guild);
}

bool throng_stances_begin(throng_stances *stances, double time) {
    uint32_t kept = follows(stances, time) ? stances->count : 0, size = 1;
    *stances = (throng_stances){
        .now = stances->before, .before = stances->now, .table = stances->table, .time = time};
    while (size < 2 * kept) size *= 2;
    if (!throng_reserve(NULL, stances->table, size)) return false;
    memset(stances->table, 0, size * sizeof *stances->table);
    stances->table_size = size;
    for (uint32_t i = 0; i < kept; i++) {
        uint32_t slot = first_slot(stances, stances->before[i].wearer);
        while (stances->table[slot]) slot = next_slot(stances, slot);
        stances->table[slot] = i + 1;
    }
    return true;
}

// A swinging foot gains about 1.4 heights a second on its owner, so it lags by two pixels at most,
// and by far less for most of a stride.
float throng_stance_life(float pixels) {
    return pixels < 10 ? LONGEST_LIFE : pixels < 20 ? 1 / 15.0F : 0;
}

static bool is_still_good(const throng_stance *stance, const throng_figure *figure, double time,
                          double life) {
    // Each has their turn at a moment of their own, so that the work is spread over the pictures.
    double phase = throng_uniform(throng_mix(figure->serial));
    double moved =
        fabs(figure->x - stance->x) + fabs(figure->y - stance->y) + fabs(figure->z - stance->z);
    return floor(time / life + phase) == floor(stance->time / life + phase) &&
           moved < FARTHEST_CARRY && fabsf(wrap(figure->heading - stance->heading)) < WIDEST_TURN;
}

const throng_stance *throng_stances_find(const throng_stances *stances, uint64_t wearer,
                                         const throng_figure *figure, float pixels) {
    for (uint32_t slot = first_slot(stances, wearer); stances->table[slot];
         slot = next_slot(stances, slot)) {
        const throng_stance *stance = &stances->before[stances->table[slot] - 1];
        if (stance->wearer != wearer) continue;
        return is_still_good(stance, figure, stances->time, throng_stance_life(pixels)) ? stance
                                                                                        : NULL;
    }
    return NULL;
}

bool throng_stances_keep(throng_stances *stances, const throng_stance *stance) {
    if (!throng_reserve(NULL, stances->now, stances->count + 1)) return false;
    memcpy(&stances->now[stances->count++], stance,
           offsetof(throng_stance, limbs) + stance->count * sizeof(throng_limb));
    return true;
}

void throng_stances_release(throng_stances *stances) {
    throng_release(NULL, stances->now);
    throng_release(NULL, stances->before);
    throng_release(NULL, stances->table);
}
