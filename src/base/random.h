// Random numbers as pure functions of a key, so that order and threads never matter.
#ifndef THRONG_BASE_RANDOM_H
#define THRONG_BASE_RANDOM_H

#include <stdint.h>

// Each use has a stream of its own, so that changing one leaves the others alone.
typedef enum throng_stream {
    THRONG_STREAM_BODY = 1, // Sex, age, height and build.
    THRONG_STREAM_LOOK = 2,
    THRONG_STREAM_GAIT = 3,
    THRONG_STREAM_SPAWN = 4,
    THRONG_STREAM_SPEED = 5,
    THRONG_STREAM_WANDER = 6,
    THRONG_STREAM_MANNER = 7, // How a person takes corners.
    THRONG_STREAM_SCENERY = 8,
    THRONG_STREAM_PLAY = 9,     // Styles, and choices among motions.
    THRONG_STREAM_COMPANY = 10, // Who speaks, and which way people turn in a door.
    THRONG_STREAM_CUE = 11,     // Who joins in with an event, and when.
    THRONG_STREAM_SPECTATOR = 12,
    THRONG_STREAM_MACHINE = 20, // The key of a state machine's own, narrower numbers.
    THRONG_STREAM_SWARM = 30,
    THRONG_STREAM_VARIETY = 40, // Of pictures for training.
} throng_stream;

// The SplitMix64 step (Steele, Lea and Flood 2014): every input bit reaches every output bit.
static inline uint64_t throng_mix(uint64_t key) {
    key += 0x9e3779b97f4a7c15U;
    key = (key ^ key >> 30) * 0xbf58476d1ce4e5b9U;
    key = (key ^ key >> 27) * 0x94d049bb133111ebU;
    return key ^ key >> 31;
}

// The `index`th number of a person's stream.
static inline uint64_t throng_random(uint64_t seed, throng_stream stream, uint32_t serial,
                                     uint32_t index) {
    return throng_mix(throng_mix(throng_mix(seed) + stream) ^ ((uint64_t)serial << 32 | index));
}

// In [0, 1).
static inline double throng_uniform(uint64_t bits) { return (double)(bits >> 11) * 0x1p-53; }

// Close to a standard normal, within 6 sd: a sum of twelve uniforms, which needs no libm.
static inline double throng_normal(uint64_t bits) {
    uint32_t sum = 0;
    for (int word = 0; word < 3; word++) {
        bits = throng_mix(bits);
        for (int part = 0; part < 4; part++) sum += (uint32_t)(bits >> 16 * part) & 0xffffU;
    }
    return (sum + 6) / 65536.0 - 6;
}

#endif
