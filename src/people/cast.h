// The inside of a cast, and what the rest of throng may ask of one.
#ifndef THRONG_PEOPLE_CAST_H
#define THRONG_PEOPLE_CAST_H

#include "people/dress_code.h"

typedef enum throng_setting_kind {
    THRONG_PIN,
    THRONG_PIN_IN_TURN, // Successive people take the values of a list.
    THRONG_CHANGE,
} throng_setting_kind;

// A pin or a change.
typedef struct throng_setting {
    throng_feature feature;
    throng_setting_kind kind;
    uint32_t first; // The serial from which turns count.
    throng_shares shares;
    throng_term only; // If there is one term, so that changing a value for ever takes no memory.
} throng_setting;

// The serials from `first` to the next stretch, which are all treated alike.
typedef struct throng_stretch {
    uint32_t first, setting_count;
    throng_setting *settings;
    const throng_dress_code *code;
    uint64_t revision; // Of the latest change.
} throng_stretch;

// No two people in one block of serials are dressed alike. Blocks count from serial 1.
enum { THRONG_BLOCK = 16384, THRONG_BLOCKS = 64 };

typedef struct throng_cast_block {
    uint32_t settled;   // How many have their attempt, which is decided in order of serial.
    uint32_t spent;     // On second and later attempts.
    uint16_t *attempts; // Which draw each person kept.
    uint32_t *taken;    // A hash set of impressions, until all are settled.
} throng_cast_block;

struct throng_cast {
    throng_allocator allocator;
    uint64_t seed;
    throng_dress_code *city;
    throng_terms terms;
    throng_stretch *stretches; // In order, from serial 0.
    uint32_t stretch_count;
    uint64_t revision;     // Every edit adds one.
    uint64_t recast;       // The revision of the latest pin or dress code, which can alter anybody.
    bool adults_only[256]; // For each family.
    throng_cast_block blocks[THRONG_BLOCKS];
};

// `*out` shares the dress codes that `cast` was given.
throng_status throng_cast_copy(const throng_cast *cast, throng_cast **out, throng_error *err);

// The two halves of a pin or a change. A setting is good for `cast`, and for later copies of it.
throng_status throng_setting_read(throng_cast *cast, throng_setting_kind kind, throng_entry given,
                                  throng_setting *out, throng_error *err);
throng_status throng_cast_set(throng_cast *cast, uint32_t first, uint32_t count,
                              throng_setting setting, throng_error *err);
// Both at once, from text.
throng_status throng_cast_set_text(throng_cast *cast, uint32_t first, uint32_t count,
                                   throng_setting_kind kind, const char *feature, const char *value,
                                   throng_error *err);

const throng_stretch *throng_cast_stretch(const throng_cast *cast, uint32_t serial);
// The terms of a setting: as many as its shares count.
static inline const throng_term *throng_setting_terms(const throng_cast *cast,
                                                      const throng_setting *setting) {
    return setting->shares.count == 1 ? &setting->only : cast->terms.items + setting->shares.first;
}
// The highest family that a setting can give; 0 if it is of another feature.
uint32_t throng_setting_family(const throng_cast *cast, const throng_setting *setting);
// Of the pins that speed and radius follow from. 0 if there are none.
uint64_t throng_cast_digest(const throng_cast *cast);

// ---- Looks ----

// Has the same bits on every machine, and leaves the cast alone, so threads may share it.
throng_traits throng_cast_traits(const throng_cast *cast, uint32_t serial);
// Makes sure that throng_cast_look for this serial needs no memory, until the next edit.
bool throng_cast_reserve(throng_cast *cast, uint32_t serial);
// It is quickest in order of serial.
throng_status throng_cast_look(throng_cast *cast, uint32_t serial, throng_look *out,
                               throng_error *err);
// Whether the look may have been different at that revision.
bool throng_cast_differs(const throng_cast *cast, uint32_t serial, uint64_t revision);

#endif
