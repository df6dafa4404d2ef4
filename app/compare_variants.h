// The versions of a scene that `throng compare` runs: one for each choice of the varied keys.
#ifndef THRONG_APP_COMPARE_VARIANTS_H
#define THRONG_APP_COMPARE_VARIANTS_H

#include <throng/scene.h>

#include "options.h"

enum { MOST_VARIANTS = 16, MOST_VARIED_KEYS = 4, VARIANT_TEXT_ROOM = 256 };

typedef struct variant {
    char name[VARIANT_TEXT_ROOM];
    char settings[MOST_VARIED_KEYS][VARIANT_TEXT_ROOM]; // Each is "key.path=value".
    uint32_t setting_count;
} variant;

typedef struct variants {
    const char *path;
    option_texts common; // Settings for all of them.
    variant items[MOST_VARIANTS];
    uint32_t count;
} variants;

// Multiplies the variants by `values`, which has commas between them. `option_name` is for
// messages.
throng_status variants_vary(variants *all, const char *option_name, const char *key,
                            size_t key_length, const char *values, throng_error *err);
// `seed` may be NULL, for the scene's own.
throng_status variants_load(const variants *all, uint32_t index, const uint64_t *seed,
                            throng_scene **out, throng_error *err);

#endif
