// A tick of the spectator engine. `notice` queues the few who have something to think about,
// `perceive` gives the rules their inputs, and after those are inferred `react` acts on the result.
//
// These kernels share totals through throng_tally, so on the CPU their engine has one thread. No
// result depends on the order of the queue.
#ifndef THRONG_MIND_STANDS_KERNELS_H
#define THRONG_MIND_STANDS_KERNELS_H

#ifndef THRONG_ON_DEVICE
#include <math.h>
#endif

#include "base/random.h"
#include "mind/lanes.h"
#include "mind/stands_layout.h"

// Ticks.
enum {
    STANDS_RISING = 5,    // After which the arms are free for a gesture.
    STANDS_UPRIGHT = 15,  // And the legs for a jump. Until then they cheer.
    STANDS_SINKING = 18,  // Nothing interrupts it.
    STANDS_REACTION = 4,  // The least from seeing a wave to joining it,
    STANDS_DITHERING = 3, // and how many lengths of time it may take.
    STANDS_BREATHER = 25, // From leaving a wave to being ready for another.
};

static inline bool stands_within(uint32_t tick, uint32_t from, uint32_t ticks) {
    return tick - from < ticks;
}

static inline bool stands_is_up(GLOBAL const stands_mind *mind, uint32_t tick) {
    return stands_within(tick, mind->stand_from, mind->stand_until - mind->stand_from);
}

static inline uint32_t stands_action(GLOBAL const stands_mind *mind, uint32_t tick) {
    bool is_up = stands_is_up(mind, tick);
    if (stands_within(tick, mind->wave_from, mind->wave_ticks)) return STANDS_WAVES;
    if (stands_within(tick, mind->stand_from, STANDS_RISING)) return STANDS_RISES;
    if (stands_within(tick, mind->stand_until, STANDS_SINKING)) return STANDS_SINKS;
    // They are to get up, once they have sat right down or have had their part in a wave.
    if (tick < mind->stand_from) return tick < mind->wave_from ? STANDS_SITS : STANDS_SINKS;
    bool is_too_soon =
        mind->gesture == STANDS_JUMPS && stands_within(tick, mind->stand_from, STANDS_UPRIGHT);
    if (tick < mind->gesture_until) return is_too_soon ? (uint32_t)STANDS_CHEERS : mind->gesture;
    return is_up ? STANDS_STANDS : STANDS_SITS;
}

static inline bool stands_can_wave(GLOBAL const stands_mind *mind, uint32_t tick) {
    return tick >= mind->wave_from + mind->wave_ticks + STANDS_BREATHER;
}

// NaN becomes 0.
static inline float stands_percent(float value) {
    return value > 0 ? value < 100 ? value : 100 : 0;
}

// ---- Noticing ----

static inline void stands_sense(const throng_mind_call *call, uint32_t row,
                                float sensed[STANDS_INPUTS]) {
    GLOBAL const stands_seat *seat = MIND_BUFFER(const stands_seat, STANDS_SEATS) + row;
    GLOBAL const stands_mind *minds = MIND_BUFFER(const stands_mind, STANDS_MINDS);
    uint32_t standing = 0, waving = MIND_BUFFER(const stands_senses, STANDS_SENSES)[row].waving;
    for (int i = 0; i < STANDS_NEIGHBOURS; i++)
        standing += (seat->neighbours[i] != row) &
                    stands_is_up(&minds[seat->neighbours[i]], call->words.at[0]);
    for (int i = 0; i < STANDS_ATTRIBUTES; i++) sensed[i] = minds[row].attributes[i];
    sensed[STANDS_STANDING_NEARBY] = (float)standing * (100.0F / STANDS_NEIGHBOURS);
    sensed[STANDS_WAVE_IN_SIGHT] = 100 * (float)waving / (float)seat->in_sight;
}

// The words are the tick, and a bit for each delay that brings news on it.
MIND_KERNEL(notice) {
    GLOBAL const stands_senses *senses = MIND_BUFFER(const stands_senses, STANDS_SENSES);
    GLOBAL const stands_mind *minds = MIND_BUFFER(const stands_mind, STANDS_MINDS);
    GLOBAL uint32_t *queue = MIND_BUFFER(uint32_t, STANDS_QUEUE);
    uint32_t tick = call->words.at[0], news = call->words.at[1], turn = tick % STANDS_TURN_TICKS;
    FOR_ROWS(row) {
        GLOBAL const stands_senses *own = &senses[row];
        bool has_turn = own->turn == turn, has_news = news >> own->delay & 1;
        if (!(has_turn | has_news | (own->waving | own->asked | (own->alarm == tick)))) continue;
        uint32_t reasons = has_turn * STANDS_HAS_TURN | has_news * STANDS_HAS_NEWS |
                           (own->alarm == tick) * STANDS_HAS_ALARM | own->asked * STANDS_IS_ASKED;
        if (own->waving && stands_can_wave(&minds[row], tick)) reasons |= STANDS_SEES_WAVE;
        if (reasons) queue[1 + throng_tally(queue, 1)] = row | reasons;
    }
}

// Fills the columns, for a row that is a place in the queue. Outputs are written too, so that one
// which keeps its last value never has somebody else's. The word is the tick.
MIND_KERNEL(perceive) {
    GLOBAL const stands_board *board = MIND_BUFFER(const stands_board, STANDS_BOARD);
    GLOBAL const uint32_t *queue = MIND_BUFFER(const uint32_t, STANDS_QUEUE);
    GLOBAL float *columns = MIND_BUFFER(float, STANDS_COLUMNS);
    uint32_t count = board->variable_count;
    size_t length = board->column_length;
    for (uint32_t i = 0; i < count; i++) {
        floats usual = splat(board->usual[0][i]);
        FOR_LANES(place) store_floats(columns + i * length + place, usual);
    }
    FOR_ROWS(place) {
        if (place >= queue[0]) break;
        uint32_t row = queue[1 + place] & STANDS_ROW_MASK;
        uint32_t team = MIND_BUFFER(const stands_seat, STANDS_SEATS)[row].team;
        for (uint32_t i = 0; team && i < count; i++)
            columns[i * length + place] = board->usual[team][i];
        uint32_t told =
            call->words.at[0] - MIND_BUFFER(const stands_senses, STANDS_SENSES)[row].delay;
        for (uint32_t i = 0; queue[1 + place] & STANDS_HAS_NEWS && i < count; i++) {
            float news = board->news[told % STANDS_NEWS_TICKS][team][i];
            if (!isnan(news)) columns[i * length + place] = news;
        }
        float sensed[STANDS_INPUTS];
        stands_sense(call, row, sensed);
        for (int i = 0; i < STANDS_INPUTS; i++)
            if (board->bound[i] < count) columns[board->bound[i] * length + place] = sensed[i];
    }
}

// ---- Reacting ----

// One spectator's conclusions on one tick.
typedef struct stands_thought {
    float outputs[STANDS_BINDINGS];
    float luck[4]; // From 0 to 1.
    uint32_t tick, reasons;
} stands_thought;

// An urge is the odds of acting on it. The stronger it is, the longer it lasts.
static inline uint32_t stands_lasts(float urge, float luck) {
    return (uint32_t)((16 + 0.3F * urge) * (0.6F + 0.8F * luck));
}

// Squares make the strongest urge the likeliest by far.
static inline int stands_pick_gesture(const stands_thought *t) {
    float total = 0;
    for (int i = STANDS_APPLAUD; i <= STANDS_JUMP; i++) total += t->outputs[i] * t->outputs[i];
    float left = total * t->luck[1];
    int picked = STANDS_APPLAUD;
    for (int i = STANDS_APPLAUD; i <= STANDS_JUMP && left >= 0; i++) {
        if (t->outputs[i] > 0) picked = i;
        left -= t->outputs[i] * t->outputs[i];
    }
    return picked;
}

static inline void stands_get_up(GLOBAL stands_mind *mind, uint32_t tick, uint32_t ticks) {
    if (tick >= mind->stand_until) {
        uint32_t down = mind->stand_until + STANDS_SINKING;
        uint32_t waved = mind->wave_from + mind->wave_ticks;
        mind->stand_from = tick > down ? tick : down;
        if (mind->stand_from < waved) mind->stand_from = waved;
    }
    uint32_t risen = mind->stand_from + STANDS_RISING;
    uint32_t until = (tick > risen ? tick : risen) + ticks;
    if (mind->stand_until < until) mind->stand_until = until;
}

// Only news cuts a gesture short.
static inline void stands_act(GLOBAL stands_mind *mind, const stands_thought *t) {
    float strongest = 0, stand = t->outputs[STANDS_STAND], dare = 100 * t->luck[0];
    for (int i = STANDS_APPLAUD; i <= STANDS_JUMP; i++)
        if (strongest < t->outputs[i]) strongest = t->outputs[i];
    if (stand > dare) stands_get_up(mind, t->tick, stands_lasts(stand, t->luck[2]) + 10);
    if (strongest <= dare || (t->tick + 5 < mind->gesture_until && !(t->reasons & STANDS_HAS_NEWS)))
        return;
    int picked = stands_pick_gesture(t);
    uint32_t ticks = stands_lasts(t->outputs[picked], t->luck[2]);
    // Nobody sits down in the middle of one.
    if (picked == STANDS_JUMP || t->tick < mind->stand_until)
        stands_get_up(mind, t->tick, ticks + (picked == STANDS_JUMP ? 20 : 5));
    uint32_t risen = mind->stand_from + STANDS_RISING;
    mind->gesture = (uint8_t)(STANDS_APPLAUDS + picked - STANDS_APPLAUD);
    mind->strength = (uint8_t)t->outputs[picked];
    mind->gesture_until = (t->tick > risen ? t->tick : risen) + ticks;
}

static inline void stands_join(GLOBAL stands_mind *mind, GLOBAL stands_senses *senses,
                               const stands_thought *t) {
    bool leads = t->reasons & STANDS_IS_ASKED;
    float involvement = leads ? 100 : t->outputs[STANDS_INVOLVEMENT];
    senses->alarm = mind->wave_from =
        t->tick + (leads ? 0 : STANDS_REACTION) + (uint32_t)(STANDS_DITHERING * t->luck[3]);
    mind->wave_ticks = (uint8_t)(4.5F + 0.025F * involvement + t->luck[1]);
    mind->involvement = (uint8_t)involvement;
}

// Tells those who watch somebody that they have joined a wave, with a `sign` of 1, or have left it.
static inline void stands_show(const throng_mind_call *call, uint32_t row, uint32_t sign) {
    GLOBAL const stands_board *board = MIND_BUFFER(const stands_board, STANDS_BOARD);
    GLOBAL const stands_seat *seat = MIND_BUFFER(const stands_seat, STANDS_SEATS) + row;
    GLOBAL stands_senses *senses = MIND_BUFFER(stands_senses, STANDS_SENSES);
    int level = senses[row].level;
    uint32_t count = board->count, watcher = seat->first_watcher;
    for (uint32_t left = seat->watchers; left > 0; left--) {
        int gap = senses[watcher].level - level;
        if (gap < 0) gap = -gap;
        if (gap < STANDS_SIGHT) throng_tally(&senses[watcher].waving, sign * board->weights[gap]);
        if (++watcher == count) watcher = 0;
    }
}

static inline void stands_conclude(const throng_mind_call *call, uint32_t place, uint32_t number,
                                   stands_thought *t) {
    GLOBAL const stands_board *board = MIND_BUFFER(const stands_board, STANDS_BOARD);
    GLOBAL const float *cells = MIND_BUFFER(const float, STANDS_COLUMNS) + place;
    for (int i = STANDS_INPUTS; i < STANDS_BINDINGS; i++) {
        uint32_t variable = board->bound[i];
        float value =
            variable < board->variable_count ? cells[(size_t)variable * board->column_length] : 0;
        t->outputs[i] = i >= STANDS_APPLAUD ? stands_percent(value) : isnan(value) ? 0 : value;
    }
    uint64_t bits = throng_mix(board->seed ^ ((uint64_t)number << 32 | t->tick));
    for (int i = 0; i < 4; i++) t->luck[i] = (float)(uint32_t)(bits >> 16 * i & 0xffff) / 65536;
}

// A row is a place in the queue. The word is the tick.
MIND_KERNEL(react) {
    GLOBAL const uint32_t *queue = MIND_BUFFER(const uint32_t, STANDS_QUEUE);
    FOR_ROWS(place) {
        if (place >= queue[0]) break;
        uint32_t row = queue[1 + place] & STANDS_ROW_MASK;
        GLOBAL stands_mind *mind = MIND_BUFFER(stands_mind, STANDS_MINDS) + row;
        GLOBAL stands_senses *senses = MIND_BUFFER(stands_senses, STANDS_SENSES) + row;
        stands_thought t;
        t.tick = call->words.at[0];
        t.reasons = queue[1 + place];
        stands_conclude(call, place, MIND_BUFFER(const stands_seat, STANDS_SEATS)[row].number, &t);
        if (t.reasons & (STANDS_HAS_TURN | STANDS_HAS_NEWS)) {
            for (int i = STANDS_MOOD; i <= STANDS_TEMPER; i++)
                mind->attributes[i] =
                    stands_percent(mind->attributes[i] + t.outputs[STANDS_MOOD_CHANGE + i]);
            stands_act(mind, &t);
        }
        uint32_t action = stands_action(mind, t.tick);
        bool is_busy = action == STANDS_RISES || action == STANDS_SINKS || action == STANDS_JUMPS;
        bool follows = t.reasons & STANDS_SEES_WAVE && t.outputs[STANDS_JOIN] > 50 && !is_busy;
        if (follows || (t.reasons & STANDS_IS_ASKED && stands_can_wave(mind, t.tick)))
            stands_join(mind, senses, &t);
        senses->asked = 0;
        if (senses->alarm != t.tick) continue;
        stands_show(call, row, t.tick == mind->wave_from ? 1 : THRONG_MINUS_ONE);
        senses->alarm = mind->wave_from + mind->wave_ticks;
    }
}

// ---- Between ticks ----

// The words are an attribute, a team or 2 for both, and the bits of the mean.
MIND_KERNEL(dispose) {
    uint32_t attribute = call->words.at[0], team = call->words.at[1];
    union {
        uint32_t bits;
        float value;
    } mean;
    mean.bits = call->words.at[2];
    FOR_ROWS(row) {
        GLOBAL const stands_seat *seat = MIND_BUFFER(const stands_seat, STANDS_SEATS) + row;
        if (team > 1 || team == seat->team) MIND_BUFFER(stands_mind, STANDS_MINDS)
        [row].attributes[attribute] = stands_percent(mean.value + seat->bents[attribute]);
    }
}

// The word is the tick. A report has the action in its low byte, and then the strength, the mood
// and the temper. The top bit of the first says whether they stand.
MIND_KERNEL(report) {
    uint32_t tick = call->words.at[0];
    FOR_ROWS(row) {
        GLOBAL const stands_mind *mind = MIND_BUFFER(const stands_mind, STANDS_MINDS) + row;
        uint32_t action = stands_action(mind, tick), strength = 0;
        if (action >= STANDS_APPLAUDS)
            strength = action == STANDS_WAVES ? mind->involvement : mind->strength;
        uint32_t number = MIND_BUFFER(const stands_seat, STANDS_SEATS)[row].number;
        MIND_BUFFER(uint32_t, STANDS_REPORTS)
        [number] = action | (uint32_t)stands_is_up(mind, tick) << 7 | strength << 8 |
                   (uint32_t)(mind->attributes[STANDS_MOOD] + 0.5F) << 16 |
                   (uint32_t)(mind->attributes[STANDS_TEMPER] + 0.5F) << 24;
    }
}

#endif
