// Trajectory files: where people were, as throng, PeTrack, JuPedSim, UCY or a spreadsheet has it.
// docs/vision/recorded.md describes the layouts. A file gives the same bits on every machine.
#ifndef THRONG_FORMATS_RECORDING_H
#define THRONG_FORMATS_RECORDING_H

#include <throng/place.h>

#include "base/error.h"

#define THRONG_MAX_RECORDING_NOTES 12
#define THRONG_MAX_FIXES 20000000
#define THRONG_LEAST_FRAME_RATE 0.01
#define THRONG_MOST_FRAME_RATE 1e6

// One row of a file.
typedef struct throng_fix {
    double id, time, x, y;
    float heading;
    uint32_t line;
} throng_fix;

// A run of fixes for which somebody is there without a break.
typedef struct throng_stint {
    uint32_t first, count;
    uint32_t person; // Counts from 0, in order of id.
} throng_stint;

// What the user has said. NAN or NULL leaves a thing to the file.
typedef struct throng_recording_def {
    double frame_rate;
    double unit;                // Its length in metres.
    double smooth;              // Seconds to each side.
    double bridge;              // The longest gap, in seconds, that is walked across.
    const char *const *columns; // A name for each, ending with NULL.
    double time_unit;           // Its length in seconds.
} throng_recording_def;

// Starts zeroed. Once read, it is in metres and seconds, and in order of id and time.
typedef struct throng_recording {
    const char *file, *layout;
    throng_fix *fixes;
    throng_stint *spells;
    uint32_t fix_count, spell_count, people;
    double frame_rate, unit; // 0 until they are known.
    double start, end;
    throng_box bounds;
    char *plan; // WKT that came with it, or NULL.
    // What was inferred or mended, as "file:line: warning: ...".
    throng_error notes[THRONG_MAX_RECORDING_NOTES];
    uint32_t note_count;

    // For the stages of reading.
    bool counts_frames; // Whether each `time` is still a frame.
    bool has_names;     // Whether any id was no number.
    bool has_headings;
    bool is_exact;    // Whether throng wrote it, so that what looks like jitter is meant.
    double time_unit; // Of a column of times, in seconds. 0 until it is known.
    double height;    // The mean of a column z, or 0.
} throng_recording;

// By its first bytes. False for a pipe, which they would be taken from.
bool throng_is_sqlite(const char *path);
// Whether a text that is no plan is meant as trajectories, and not as a scene.
bool throng_recording_recognise(const char *path, const char *text);

// Unless `text` is NULL, it stands in for the file. `path` must outlive `out`, which is to be
// cleared even if this fails.
throng_status throng_recording_read(const char *path, const char *text,
                                    const throng_recording_def *def, throng_recording *out,
                                    throng_error *err);
void throng_recording_clear(throng_recording *recording);

// Between two fixes, people go straight. Outside a spell, they are at its nearer end.
throng_fix throng_recording_at(const throng_recording *recording, throng_stint spell, double time);

// ---- Between the stages ----

// Each of these two leaves the fixes as the file has them.
throng_status throng_recording_read_table(throng_recording *r, const char *text,
                                          const char *const *columns, throng_error *err);
throng_status throng_recording_read_sqlite(throng_recording *r, throng_error *err);
// The seconds in the unit that the name of a column of times states, or 0.
double throng_recording_time_unit(const char *name, size_t length);
// ISO 8601, such as 2024-05-01T10:00:00.2+02:00, as seconds since 1970.
bool throng_recording_date(const char *text, size_t length, double *seconds);
// Settles `time_unit`, for times that are still as the file has them.
throng_status throng_recording_infer_time_unit(throng_recording *r, throng_error *err);
// Finds the spells, and gives their fixes steady positions and headings.
throng_status throng_recording_tidy(throng_recording *r, const throng_recording_def *def,
                                    throng_error *err);

throng_status throng_recording_add(throng_recording *r, throng_fix fix, throng_error *err);
void throng_recording_sort(throng_recording *r);
void throng_recording_note(throng_recording *r, uint32_t line, const char *format, ...)
    THRONG_PRINTF(3, 4);
#define throng_recording_refuse(r, err, line, ...)                                                 \
    throng_fail_at((err), THRONG_BAD_INPUT, (r)->file, (line), __VA_ARGS__)

// Something about a fix and the `later` ones of the same person that follow it, or NAN.
typedef double throng_fix_measure(const throng_fix *fix, uint32_t later);
// The value below which that share of a sample of the sorted fixes lie. NAN if none has one.
double throng_recording_quantile(const throng_recording *r, throng_fix_measure *measure,
                                 double share);
double throng_fix_distance(const throng_fix *a, const throng_fix *b);
// To the next fix.
double throng_fix_interval(const throng_fix *fix, uint32_t later);

#endif
