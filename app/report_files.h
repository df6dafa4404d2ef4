// The files of app/report, which the build embeds.
#ifndef THRONG_APP_REPORT_FILES_H
#define THRONG_APP_REPORT_FILES_H

typedef struct report_file {
    const char *name, *text;
} report_file;

extern const report_file report_files[]; // The last has no name.

#endif
