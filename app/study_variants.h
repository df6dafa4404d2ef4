// The named variants of a study, from its command line and from a file.
#ifndef THRONG_APP_STUDY_VARIANTS_H
#define THRONG_APP_STUDY_VARIANTS_H

#include "compare_variants.h"

enum { MOST_STUDY_SEEDS = 1000 };

typedef struct variant_request {
    const char *file;                 // --variants, or NULL.
    option_texts named, shut, varied; // --variant, --shut and --vary.
} variant_request;

// Leaves at least one. `*seeds` is set only if the file gives a number.
throng_status study_variants_list(const variant_request *request, variants *all, uint32_t *seeds,
                                  throng_error *err);

bool variant_file_recognise(const char *path);
// For throng check. Its keys and values can be judged only with a scene.
throng_status check_variant_file(const char *path, bool as_json, throng_error *err);

#endif
