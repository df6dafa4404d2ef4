// A finished system, loaded into an engine and bound to columns of floats in its user's buffers.
// Launch it between kernels of your own: one to prepare inputs, say, and one to act on outputs.
#ifndef THRONG_MIND_INFERENCE_H
#define THRONG_MIND_INFERENCE_H

#include "mind/code.h"
#include "mind/engine.h"
#include "mind/fuzzy.h"

// It holds nothing to free. The engine and the system must outlast it.
typedef struct throng_inference {
    throng_engine *engine;
    const throng_fuzzy *system;
    uint32_t buffer; // Holds the columns, and then the code.
} throng_inference;

// `columns` has one for each variable; mind/code.h describes them. An output may have the column of
// an input, and so update it. Outputs that are inferred later then read the new value.
throng_status throng_inference_load(throng_engine *engine, const throng_fuzzy *system,
                                    const throng_column *columns, throng_inference *out,
                                    throng_error *err);
// Loads another system into the same buffer.
throng_status throng_inference_replace(throng_inference *inference, const throng_fuzzy *system,
                                       const throng_column *columns, throng_error *err);
throng_status throng_inference_bind(const throng_inference *inference, uint32_t variable,
                                    throng_column column, throng_error *err);
// As throng_minds_infer, for rows 0 to `rows` - 1. The rest of a column's padding may be written.
throng_status throng_inference_run(const throng_inference *inference, uint32_t rows,
                                   const uint32_t *outputs, uint32_t count, throng_error *err);

#endif
