// Every feature of a look, by number and by name. A value is what the look's field holds, or
// 0xRRGGBB for a colour.
#ifndef THRONG_PEOPLE_FEATURE_TABLE_H
#define THRONG_PEOPLE_FEATURE_TABLE_H

#include "base/tree.h"
#include "people/look.h"

#define THRONG_NUMBER_FEATURE(name, ...) FEATURE_##name,
typedef enum throng_feature {
    THRONG_FEATURES(THRONG_NUMBER_FEATURE, THRONG_NUMBER_FEATURE, THRONG_NUMBER_FEATURE)
        THRONG_FEATURE_COUNT
} throng_feature;

// How many features there are in one of the FEATURES macros.
#define THRONG_COUNT_FEATURE(...) +1 // NOLINT(bugprone-macro-parentheses)
#define THRONG_FEATURES_IN(LIST)                                                                   \
    (0 LIST(THRONG_COUNT_FEATURE, THRONG_COUNT_FEATURE, THRONG_COUNT_FEATURE))
// Where the features of each part of a look start.
enum {
    THRONG_FIRST_OF_FACE = THRONG_FEATURES_IN(THRONG_PHYSIQUE_FEATURES),
    THRONG_FIRST_OF_HAIR = THRONG_FIRST_OF_FACE + THRONG_FEATURES_IN(THRONG_VISAGE_FEATURES),
    THRONG_FIRST_OF_OUTFIT = THRONG_FIRST_OF_HAIR + THRONG_FEATURES_IN(THRONG_COIFFURE_FEATURES),
    THRONG_FIRST_OF_GEAR = THRONG_FIRST_OF_OUTFIT + THRONG_FEATURES_IN(THRONG_OUTFIT_FEATURES),
    THRONG_END_OF_GEAR = THRONG_FIRST_OF_GEAR + THRONG_FEATURES_IN(THRONG_GEAR_FEATURES),
};

typedef enum throng_feature_kind {
    THRONG_FEATURE_CHOICE,
    THRONG_FEATURE_NUMBER,
    THRONG_FEATURE_COLOUR,
} throng_feature_kind;

typedef struct throng_feature_info {
    throng_feature_kind kind;
    uint32_t count;           // Of a choice's words,
    const char *const *words; // which end with NULL,
    const int32_t *values;    // and the value of each.
    double low, high, units;  // Of a number.
} throng_feature_info;

// A named range of a number.
typedef struct throng_band {
    throng_feature feature;
    const char *name;
    double low, high;
} throng_band;

extern const char *const throng_feature_names[]; // Ends with NULL.
extern const throng_feature_info throng_features[];
extern const throng_band throng_bands[]; // Ends with one that has no name.

// Whether speed and radius follow from it.
static inline bool throng_feature_is_bodily(throng_feature feature) {
    return feature == FEATURE_sex || feature == FEATURE_age || feature == FEATURE_height ||
           feature == FEATURE_build;
}

throng_status throng_feature_find(const throng_node *name, throng_feature *out, throng_error *err);
// Reads one value, or for a number a range of them.
bool throng_feature_parse(throng_feature feature, const char *text, int32_t *low, int32_t *high);
// Says that `node` is no value of the feature. `others` are further words that may have been meant.
throng_status throng_feature_refuse(throng_feature feature, const throng_node *node,
                                    const char *const *others, throng_error *err);
// Writes less than THRONG_VALUE_ROOM bytes and no zero, and returns the end.
char *throng_feature_put(char *out, throng_feature feature, int32_t value);
// NULL if the feature has no bands.
const char *throng_feature_band(throng_feature feature, int32_t value);

void throng_look_get(const throng_look *look, int32_t values[THRONG_FEATURE_COUNT]);
void throng_look_put(throng_look *look, const int32_t values[THRONG_FEATURE_COUNT]);

#endif
