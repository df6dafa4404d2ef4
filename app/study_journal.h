// The finished runs of a study, a line of JSON each, so that it can go on after being stopped.
#ifndef THRONG_APP_STUDY_JOURNAL_H
#define THRONG_APP_STUDY_JOURNAL_H

#include "findings.h"

// Zeroed, it keeps nothing.
typedef struct journal {
    const char *path;
    FILE *file;
    uint32_t reused;  // Trials that it filled in.
    uint32_t stale;   // Lines of another scene, variant or version of throng.
    uint32_t damaged; // Lines that could not be read.
} journal;

// Makes the file if there is none, and fills in the trials that it has. It refuses a file that is
// no journal, or that another study has open.
throng_status journal_open(journal *j, const char *path, findings *f, throng_error *err);
// `run` is from trial_json, and gains the key.
throng_status journal_add(journal *j, const digest *key, json_t *run, throng_error *err);
void journal_close(journal *j);

#endif
