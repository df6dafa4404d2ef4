// What the two halves of the FML reader share.
#ifndef THRONG_FORMATS_FML_H
#define THRONG_FORMATS_FML_H

#include "formats/rule_file.h"

// Labels for what the standard has no word for start with this, as it asks. A dot joins hedges.
#define THRONG_FML_CUSTOM "custom_"
#define THRONG_FML_MAX_HEDGES 15

// An attribute that is not there leaves `*out` alone, unless it is `needed`.
throng_status throng_fml_number(const throng_xml *element, const char *attribute, bool needed,
                                double *out, throng_error *err);
throng_status throng_fml_choice(const throng_xml *element, const char *attribute,
                                throng_rule_choice choice, int *out, throng_error *err);
bool throng_fml_is_true(const throng_xml *element, const char *attribute);

// Adds the variables and their sets. Terms that are made of others are left for the rules to find.
throng_status throng_fml_read_knowledge(const throng_xml *base, throng_fuzzy *system,
                                        throng_error *err);

#endif
