// What the spectator engine keeps on its device. The host and every device read this file.
//
// Rows are in clockwise order round the pitch, so those who watch somebody are one run of rows.
#ifndef THRONG_MIND_STANDS_LAYOUT_H
#define THRONG_MIND_STANDS_LAYOUT_H

#include <stdint.h>

// In the order in which they are added to the engine.
enum {
    STANDS_BOARD,   // One stands_board.
    STANDS_SEATS,   // For each row, a stands_seat,
    STANDS_SENSES,  // a stands_senses,
    STANDS_MINDS,   // a stands_mind
    STANDS_REPORTS, // and, in the game's order, a word.
    STANDS_QUEUE,   // How many think on this tick, and then a word for each: a row and its reasons.
    STANDS_COLUMNS, // For each variable, a float for each place in that queue.
    STANDS_BUFFER_COUNT
};

enum {
    STANDS_MOST_VARIABLES = 64,
    STANDS_NEIGHBOURS = 4,
    STANDS_NEWS_TICKS = 16, // For which an event is kept. Everybody has noticed it by then.
    STANDS_TURN_TICKS = 20, // From one of somebody's idle thoughts to the next.
    STANDS_FIRST_TICK = 64, // So that a time of 0 is long past.
    STANDS_SIGHT = 96,      // Half metres up or down the stand, past which nobody is watched.
};

// What the engine has for the rules, and what it takes from them.
enum {
    STANDS_MOOD,
    STANDS_TEMPER,
    STANDS_PERSONALITY,
    STANDS_ATTRIBUTES,
    STANDS_STANDING_NEARBY = STANDS_ATTRIBUTES,
    STANDS_WAVE_IN_SIGHT,
    STANDS_INPUTS,
    STANDS_MOOD_CHANGE = STANDS_INPUTS,
    STANDS_TEMPER_CHANGE,
    STANDS_APPLAUD, // These four are in the order of their actions.
    STANDS_CHEER,
    STANDS_PROTEST,
    STANDS_JUMP,
    STANDS_STAND,
    STANDS_INVOLVEMENT,
    STANDS_JOIN,
    STANDS_BINDINGS
};

// The values of throng_spectator_action.
enum {
    STANDS_SITS,
    STANDS_RISES,
    STANDS_STANDS,
    STANDS_SINKS,
    STANDS_APPLAUDS,
    STANDS_CHEERS,
    STANDS_PROTESTS,
    STANDS_JUMPS,
    STANDS_WAVES
};

// Why somebody is in the queue. The row is in the bits below.
enum {
    STANDS_ROW_MASK = (1 << 26) - 1,
    STANDS_HAS_TURN = 1 << 26,
    STANDS_HAS_NEWS = 1 << 27,
    STANDS_SEES_WAVE = 1 << 28,
    STANDS_HAS_ALARM = 1 << 29,
    STANDS_IS_ASKED = 1 << 30,
};

// What is the same for everybody.
typedef struct stands_board {
    uint64_t seed;
    uint32_t count, variable_count;
    uint32_t column_length, unused;
    uint32_t bound[STANDS_BINDINGS]; // The variables. STANDS_MOST_VARIABLES where there is none.
    uint32_t weights[STANDS_SIGHT];  // Of somebody who is that far above or below their watcher.
    float usual[2][STANDS_MOST_VARIABLES]; // For each team's supporters.
    // What takes the place of that for whoever notices the events of a tick. Otherwise NaN.
    float news[STANDS_NEWS_TICKS][2][STANDS_MOST_VARIABLES];
} stands_board;

typedef struct stands_seat {
    uint32_t number; // The game's.
    uint32_t team;
    uint32_t first_watcher, watchers;       // The run wraps round.
    uint32_t in_sight;                      // The weight of all whom they watch.
    uint32_t neighbours[STANDS_NEIGHBOURS]; // Their own row where there is nobody.
    float bents[STANDS_ATTRIBUTES];         // How they differ from the mean.
} stands_seat;

// All that is looked at for everybody on every tick.
typedef struct stands_senses {
    uint32_t waving; // The weight of those whom they watch and who are in a wave.
    uint32_t alarm;  // The tick on which they next join or leave one.
    uint32_t asked;  // To start one.
    uint8_t delay;   // Ticks that they take to notice an event.
    uint8_t turn;    // Which of each STANDS_TURN_TICKS is theirs.
    uint16_t level;  // Half metres up the stand.
} stands_senses;

// An action follows from these and the tick, so nobody need be woken to end one.
typedef struct stands_mind {
    float attributes[STANDS_ATTRIBUTES];
    uint32_t stand_from, stand_until;
    uint32_t gesture_until;
    uint32_t wave_from;
    uint8_t gesture, strength;
    uint8_t wave_ticks, involvement;
} stands_mind;

#endif
