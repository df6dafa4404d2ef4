// The options that `throng run` and `throng study` share for a report.
#ifndef THRONG_APP_REPORT_OPTIONS_H
#define THRONG_APP_REPORT_OPTIONS_H

// Each text may be NULL.
typedef struct report_cover {
    const char *title, *project, *author, *revision;
    double limit; // The required time to clear, in seconds, or 0.
} report_cover;

// clang-format off
#define REPORT_OPTIONS(cover)                                                                      \
    {"--title", "TEXT", "Of the report. Default: the scene's name", .text = &(cover)->title},      \
    {"--project", "TEXT", "For the report's first page", .text = &(cover)->project},               \
    {"--author", "TEXT", "Likewise", .text = &(cover)->author},                                    \
    {"--revision", "TEXT", "Likewise", .text = &(cover)->revision},                                \
    {"--limit", "SECONDS", "The required time to clear, to pass or fail",                          \
     .number = &(cover)->limit, .low = 1, .high = 1e6}
// clang-format on

#endif
