// What commands print about the looks and motions that are to be had.
#ifndef THRONG_APP_CATALOGUE_H
#define THRONG_APP_CATALOGUE_H

#include <stdio.h>
#include <throng/motion.h>

#include "people/combinations.h"

// A row of a table. `words` ends with NULL.
void catalogue_print_words(FILE *stream, const char *name, const char *const *words);
// Two such rows: the styles and the actions.
void catalogue_print_motions(FILE *stream, const throng_controller *controller);
// Every feature with its values, and the names of colours and dress codes.
void catalogue_print_features(FILE *stream);
// The thesis's counts of combinations. `family` is what to call it.
void catalogue_print_counts(FILE *stream, const char *family, throng_stock stock);

#endif
