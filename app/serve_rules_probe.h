// What the editor's page asks about rules. Variables and rules go by their ids.
#ifndef THRONG_APP_SERVE_RULES_PROBE_H
#define THRONG_APP_SERVE_RULES_PROBE_H

#include "serve_rules_json.h"

// For the request's `inputs`, it adds to `answer` every variable's value, each rule's strength and
// the outputs for which none fires. With `shown`, an output, it adds the shape that is gathered
// for that. With `surface`, it adds that output over the two inputs `across`, or over the two that
// move it most.
throng_status rules_probe(const throng_fuzzy *system, const json_t *request, json_t *answer,
                          throng_error *err);

// Adds `warnings`: gaps, sets that count for nothing and, for spectators, outputs that do nothing.
throng_status rules_review(const throng_fuzzy *system, bool for_spectators, json_t *answer,
                           throng_error *err);

#endif
