// Swarm algorithms as YAML files. docs/swarm/algorithms.md gives the format.
#ifndef THRONG_FORMATS_ALGORITHM_FILE_H
#define THRONG_FORMATS_ALGORITHM_FILE_H

#include <throng/swarm.h>

// The files of src/swarm/algorithms, which the build embeds. A NULL name ends them.
typedef struct throng_algorithm_text {
    const char *name, *text; // The name has its extension.
} throng_algorithm_text;
extern const throng_algorithm_text throng_algorithm_texts[];

extern const char *const throng_algorithm_names[]; // Those, without it. NULL ends them.

// The file of a built-in algorithm, or NULL.
const char *throng_algorithm_source(const char *name);

bool throng_algorithm_file_recognise(const char *path);

#endif
