// The one file that the rule editor may write.
#ifndef THRONG_APP_SERVE_RULES_FILE_H
#define THRONG_APP_SERVE_RULES_FILE_H

#include "formats/json.h"
#include "mind/fuzzy.h"

// What is at a path, at one moment. Zeroed, there is nothing.
typedef struct rules_file {
    char *text;           // NULL if there is no file, or an empty one.
    throng_fuzzy *system; // NULL if the text holds no sound rules, and then `fault` says why.
    throng_error fault;
    bool is_sbml;
} rules_file;

// Only the text, as rules_file_read would have it. Release `*text`.
throng_status rules_file_text(const char *path, char **text, throng_error *err);
// It fails only if the path cannot be read. Clear `*out` even then.
throng_status rules_file_read(const char *path, rules_file *out, throng_error *err);
void rules_file_clear(rules_file *file);

// Refuses to put SBML where something else is, or is meant to be.
throng_status rules_file_check_fit(const char *path, const rules_file *file, throng_error *err);
// A list of what an SBML file has that a system does not keep, in words.
json_t *rules_file_losses(const rules_file *file);
// Whole or not at all.
throng_status rules_file_write(const char *path, const char *text, throng_error *err);

// Release `*text`.
throng_status rules_as_sbml(const throng_fuzzy *system, char **text, throng_error *err);

#endif
