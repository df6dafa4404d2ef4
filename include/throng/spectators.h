// A stadium's spectators, for a game that has its own match, bodies and renderer. It needs no
// world.
//
// Each spectator has a mood, a temper and a personality, which stay on the device. The game says
// what is happening when it likes, and reads what everybody is doing when it likes. Fuzzy rules
// decide the rest; docs/minds/spectators.md has the names by which they are bound to the engine.
//
// The same calls give the same bits on every device. One thread at a time may call into an engine.
#ifndef THRONG_SPECTATORS_H
#define THRONG_SPECTATORS_H

#include <throng/fuzzy.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_SPECTATOR_TICK 0.1 // Seconds.
#define THRONG_MAX_WAVE_STARTERS 1000

typedef struct throng_spectators throng_spectators;

typedef enum throng_team {
    THRONG_HOME = 0,
    THRONG_AWAY = 1,
    THRONG_BOTH_TEAMS = 2, // Only for throng_spectators_set.
} throng_team;

// Somebody in their seat. Later fields will leave things as they are when zeroed.
typedef struct throng_spectator_seat {
    float x, y;        // Metres from the middle of the pitch. From above, y is to the left of x.
    throng_team team;  // That they support.
    float personality; // Added to their own, which is drawn from the seed: -100 to 100.
} throng_spectator_seat;

typedef struct throng_spectators_def {
    uint32_t size;  // Set by throng_spectators_def_init.
    uint32_t count; // 1 to THRONG_MAX_PEOPLE.
    const throng_spectator_seat
        *seats;                // They are copied. A spectator's number is their index here.
    size_t seat_size;          // Set by throng_spectators_def_init.
    const throng_fuzzy *rules; // They must outlast the engine. NULL for football.
    uint64_t seed;
    throng_device device; // These four are as in throng_world_def.
    uint32_t device_number;
    throng_simd simd;
    uint32_t unused;
    throng_allocator allocator;
} throng_spectators_def;

typedef enum throng_spectator_action {
    THRONG_SPECTATOR_SIT = 0,
    THRONG_SPECTATOR_STAND_UP = 1,
    THRONG_SPECTATOR_STAND = 2,
    THRONG_SPECTATOR_SIT_DOWN = 3,
    THRONG_SPECTATOR_APPLAUD = 4,
    THRONG_SPECTATOR_CHEER = 5,
    THRONG_SPECTATOR_PROTEST = 6,
    THRONG_SPECTATOR_JUMP = 7,
    THRONG_SPECTATOR_WAVE = 8, // Their part in a Mexican wave.
} throng_spectator_action;

typedef struct throng_spectator {
    uint8_t action;       // A throng_spectator_action.
    uint8_t standing;     // 1 or 0. A wave lifts those who sit without changing this.
    uint8_t strength;     // Of applause, a cheer, a protest, a jump or a wave: 0 to 100.
    uint8_t mood, temper; // 0 to 100: from bored to elated, and from calm to angry.
    uint8_t unused[3];
} throng_spectator;

#define throng_spectators_def_init(def)                                                            \
    throng_spectators_def_init_sized((def), sizeof *(def), sizeof(throng_spectator_seat))
THRONG_API void throng_spectators_def_init_sized(throng_spectators_def *def, size_t size,
                                                 size_t seat_size);

// Everybody starts seated.
THRONG_API throng_status throng_spectators_create(const throng_spectators_def *def,
                                                  throng_spectators **out, throng_error *err);
THRONG_API void throng_spectators_destroy(throng_spectators *spectators);

// Gives an input of the rules, such as "Game_Importance", a lasting value for one team's supporters
// or for all. "Mood", "Temper" and "Personality" take the mean, about which people differ.
THRONG_API throng_status throng_spectators_set(throng_spectators *spectators, throng_team team,
                                               const char *input, double value, throng_error *err);
// Says that something, such as a "Goal", has just happened, by or for a team. `strength` is from 0
// to 1. Each spectator notices it once, after a delay of their own.
THRONG_API throng_status throng_spectators_tell(throng_spectators *spectators, throng_team team,
                                                const char *event, double strength,
                                                throng_error *err);
// Has the `count` people nearest to a point leap up with their arms raised. Whether that grows into
// a wave is up to the others.
THRONG_API throng_status throng_spectators_start_wave(throng_spectators *spectators,
                                                      throng_point near, uint32_t count,
                                                      throng_error *err);

// Runs the ticks that fit in `seconds`, and keeps the remainder. On a GPU it does not wait.
THRONG_API throng_status throng_spectators_advance(throng_spectators *spectators, double seconds,
                                                   throng_error *err);
// Fills `out` for the first `count` spectators, each `size` bytes. Four bytes each cross the bus.
THRONG_API throng_status throng_spectators_read(throng_spectators *spectators,
                                                throng_spectator *out, uint32_t count, size_t size,
                                                throng_error *err);

// Writes a snapshot if it fits in `capacity` bytes, and returns how many it takes; 0 if the device
// has failed. `data` may be NULL.
THRONG_API size_t throng_spectators_save(throng_spectators *spectators, void *data,
                                         size_t capacity);
// Takes an engine back or forwards to a snapshot. That may be from another device, but other seats,
// rules or seed are THRONG_BAD_INPUT, as is damaged data. The engine is then as it was.
THRONG_API throng_status throng_spectators_restore(throng_spectators *spectators, const void *data,
                                                   size_t size, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
