// What a run measured. docs/measurements.md defines each figure.
//
// Units are metres and seconds. A figure that does not exist, such as the flow of nobody, is NAN.
// Names are the user's own text, so escape them. Results own all that they point to, and may
// outlive their scene.
#ifndef THRONG_MEASURE_RESULTS_H
#define THRONG_MEASURE_RESULTS_H

#include <jansson.h>
#include <throng/place.h>

#include "formats/arena.h"
#include "formats/output.h"

// When people crossed a line or arrived, each once.
typedef struct throng_passage {
    uint32_t count;
    const double *times; // Rising, so they are also the cumulative curve.
    const uint32_t *ids; // For each time.
    double first, median, p95, last;
    double t10, t90, flow; // People a second between those two.
} throng_passage;

// Every series has the results' `bin_count` values. Bin i ends at (i + 1) * interval.

typedef struct throng_line_result {
    const char *name;
    throng_point from, to;
    uint32_t storey;
    double width, specific_flow;
    throng_passage passage;
    uint32_t to_left, to_right; // By their first crossing, looking from `from` to `to`.
    uint64_t repeats;           // Later crossings by the same people.
    const double *flows;        // A series, in people a second.
} throng_line_result;

typedef struct throng_area_result {
    const char *name;
    throng_box bounds;
    uint32_t storey;
    double size;
    double from, to; // The span that the two means are taken over.
    double mean_density, mean_speed;
    double peak_density, peak_time, seconds_above; // These are of the whole run.
    const double *densities, *speeds;              // Series.
} throng_area_result;

// The last stop of some crowd, or where a machine has people leave.
// "elsewhere" has whoever arrived at none, and bounds of NAN.
typedef struct throng_exit_result {
    const char *name;
    throng_box bounds; // Of no size, for a point.
    uint32_t storey;
    throng_passage passage;
    const double *flows; // A series, in people a second.
} throng_exit_result;

typedef struct throng_crowd_result {
    const char *name;
    uint32_t people;
    uint32_t overdue; // Those who should have arrived, and have not.
    throng_passage passage;
    double clearing_time; // The last arrival, or NAN if anybody is overdue.
} throng_crowd_result;

// Time that people spent above the results' `density_limit`.
typedef struct throng_exposure {
    uint32_t count; // Those who spent any.
    const uint32_t *ids;
    const double *seconds; // For each id.
    double person_seconds, longest;
    double peak_density, peak_time; // The highest local density that anybody stood in,
    throng_point peak_at;           // and where.
    uint32_t peak_storey;
} throng_exposure;

// It covers [column * cell, (column + 1) * cell] in x, and likewise by its row in y.
typedef struct throng_map_cell {
    int64_t column, row;
    float mean, peak; // Local density. The mean is over `seconds_used`.
    float seconds_used, seconds_above;
    char level, peak_level; // Fruin's level of service for walkways, 'A' to 'F', of those two.
} throng_map_cell;

// Only the cells that somebody came near, by row and then by column. Some overlap walls.
typedef struct throng_density_map {
    const throng_map_cell *cells;
    uint32_t count;
} throng_density_map;

typedef struct throng_jam {
    uint32_t storey;
    throng_point centre; // When it was largest.
    throng_box bounds;   // Of all the ground that it ever took.
    double from, to, peak_time;
    uint32_t most_people;
    double person_seconds;
    const char *near; // The nearest exit or line on its storey, or NULL.
    double distance;  // From `centre` to that.
} throng_jam;

typedef enum throng_reason {
    THRONG_NO_WAY,
    THRONG_SHUT_IN,
    THRONG_NOT_ENTERED,
    THRONG_JAMMED,
    THRONG_ON_THE_WAY,
    THRONG_NO_END, // They stand, wander or go round for ever. They are not overdue.
    THRONG_REASON_COUNT
} throng_reason;
// As a key, such as "shut_in", and as words, such as "shut in".
const char *throng_reason_key(throng_reason reason);
const char *throng_reason_words(throng_reason reason);

typedef struct throng_straggler {
    uint32_t id, crowd;
    throng_reason reason;
    uint32_t storey;
    throng_point at;     // NAN if they have not entered.
    const char *barrier; // That shuts them in, or NULL.
} throng_straggler;

// One number for a study to compare. `kind`, `name` and `quantity` together identify it.
typedef struct throng_figure {
    const char *kind;     // "all", "exit", "crowd", "line" or "area".
    const char *name;     // The user's; "" for "all".
    const char *quantity; // Such as "clearing_time" or "flow".
    const char *unit;     // "s", "people", "1/s", "1/(m s)", "1/m2", "m/s", "person s" or "".
    double value;
} throng_figure;

typedef struct throng_measurements {
    double seconds; // The time of the last tick.
    double interval, density_limit, cell;
    uint32_t bin_count;
    const char *const *storey_names;
    uint32_t storey_count;

    throng_crowd_result all; // Its name is "".
    // The clearing curve: two series, as each bin ends. `inside` have entered and not arrived.
    const double *inside, *arrived;
    throng_exposure exposure;

    const throng_exit_result *exits;
    const throng_crowd_result *crowds; // In the scene's order, like lines and areas.
    const throng_line_result *lines;
    const throng_area_result *areas;
    uint32_t exit_count, crowd_count, line_count, area_count;

    const throng_density_map *maps;     // One for each storey, or NULL unless asked for.
    const throng_jam *jams;             // In order of their start.
    const throng_straggler *stragglers; // Everybody who never arrived, in order of id.
    uint32_t jam_count, straggler_count;
    uint32_t reason_counts[THRONG_REASON_COUNT];
    bool has_more_jams; // Than there was room to list.

    // The same scene gives the same list, whatever its seed, but for the exit "elsewhere".
    const throng_figure *figures;
    uint32_t figure_count;

    throng_arena arena;
} throng_measurements;

void throng_measurements_destroy(throng_measurements *results);

// Fruin's level of service for walkways, from 'A' to 'F'.
char throng_level_of_service(double density);

// NULL if there is no memory. NAN becomes null.
json_t *throng_measurements_json(const throng_measurements *results);
// One long table: kind,name,quantity,value,unit,time,id,x,y,storey.
throng_status throng_measurements_write_csv(const throng_measurements *results,
                                            throng_output *output, throng_error *err);

#endif
