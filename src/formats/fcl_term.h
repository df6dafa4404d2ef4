// A TERM of FCL: points, a singleton, or a shape by fuzzylite's or jFuzzyLogic's name for it.
#ifndef THRONG_FORMATS_FCL_TERM_H
#define THRONG_FORMATS_FCL_TERM_H

#include "formats/rule_text.h"

// Reads what follows the word TERM, and adds the set.
throng_status throng_fcl_term_read(throng_tokens *t, uint32_t variable, throng_fuzzy *system);

#endif
