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

#endif
