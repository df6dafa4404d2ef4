// Fuzzy systems from rule files, and back. Link with libthrong-io. docs/minds/rules.md has more.
#ifndef THRONG_RULES_H
#define THRONG_RULES_H

#include <throng/fuzzy.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum throng_rules_format {
    THRONG_RULES_SBML = 0,      // It holds any system.
    THRONG_RULES_FCL = 1,       // IEC 61131-7, or a dialect where the standard has no words.
    THRONG_RULES_FUZZYLITE = 2, // FCL, always in fuzzylite's dialect.
    THRONG_RULES_FML = 3,       // IEEE 1855.
} throng_rules_format;

// Reads SBML, FCL or FML, which it tells apart by their content. Free the system with
// throng_fuzzy_destroy.
THRONG_API throng_status throng_fuzzy_load(const char *path, throng_fuzzy **out, throng_error *err);
// The same from a file's bytes. `name` stands for the file in messages, and may be NULL.
THRONG_API throng_status throng_fuzzy_read(const void *bytes, size_t size, const char *name,
                                           throng_fuzzy **out, throng_error *err);

// The file appears whole or not at all; "-" is standard output. Anything that the format cannot
// hold is THRONG_BAD_INPUT, and is named.
THRONG_API throng_status throng_fuzzy_save(const throng_fuzzy *system, throng_rules_format format,
                                           const char *path, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
