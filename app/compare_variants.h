// The versions of a scene that `throng compare` and `throng study` run.
#ifndef THRONG_APP_COMPARE_VARIANTS_H
#define THRONG_APP_COMPARE_VARIANTS_H

#include <throng/scene.h>

#include "formats/arena.h"
#include "options.h"

enum { MOST_VARIANTS = 16, MOST_VARIED_KEYS = 4, MOST_CHANGES = 64, VARIANT_TEXT_ROOM = 256 };

typedef struct variant {
    char name[VARIANT_TEXT_ROOM];
    const char *settings[MOST_CHANGES + MOST_VARIED_KEYS]; // Each is "key.path=value".
    uint32_t setting_count;
} variant;

typedef struct variants {
    const char *command; // For messages.
    const char *path;
    option_texts common; // Settings for all of them.
    variant items[MOST_VARIANTS];
    uint32_t count, varied_keys;
    throng_arena texts;
} variants;

void variants_clear(variants *all);

// Multiplies the variants by `values`, which has commas between them. `option_name` is for
// messages.
throng_status variants_vary(variants *all, const char *option_name, const char *key,
                            size_t key_length, const char *values, throng_error *err);
// The same for each KEY=A,B of --vary.
throng_status variants_vary_each(variants *all, const option_texts *texts, throng_error *err);
// `seed` may be NULL, for the scene's own.
throng_status variants_load(const variants *all, uint32_t index, const uint64_t *seed,
                            throng_scene **out, throng_error *err);

// Prints the warnings of that scene that no earlier one has.
void variants_warn(throng_scene *const *scenes, uint32_t index);

#endif
