// Trajectories as text. Columns are found by their names, or else by what is in them.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "formats/petrack.h"
#include "formats/recording.h"
#include "formats/recording_preamble.h"
#include "formats/table.h"
#include "formats/text.h"

enum { ID, FRAME, TIME, X, Y, Z, HEADING, VX, VY, ROLES };
enum { ABSENT = -1 };

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define AXIS(a)                                                                                    \
    NAMES(a, a "/m", a "/cm", a "/mm", a "_m", a "_cm", a "_mm", "pos_" a, "position_" a, "pos" a, \
          a "_pos", "world_" a, a "_px", a "/px")
static const char *const *const names_of[Z + 1] = {
    [ID] = NAMES("id", "persid", "pers_id", "person", "person_id", "personid", "pedestrian",
                 "pedestrian_id", "pedestrianid", "ped", "ped_id", "pid", "agent", "agent_id",
                 "agentid", "track_id", "trackid", "track", "particle", "name"),
    [FRAME] = NAMES("frame", "fr", "frame_id", "frameid", "frame_number", "frame_no", "frames"),
    [TIME] = NAMES("time", "t", "time/s", "t/s", "time_s", "t_s", "seconds", "timestamp", "time_ms",
                   "t_ms", "timestamp_ms", "time/ms", "t/ms", "time_us", "timestamp_us", "time_ns",
                   "timestamp_ns", "datetime", "date_time"),
    [X] = AXIS("x"),
    [Y] = AXIS("y"),
    [Z] = AXIS("z")};
static const char *const role_names[ROLES] = {"id", "frame",   "time", "x", "y",
                                              "z",  "heading", "vx",   "vy"};

typedef struct reader {
    throng_recording *recording;
    const char *text;
    throng_error *err;
    throng_table table;
    throng_row row;
    int columns[ROLES];
    bool is_bare; // Whether the id and the frame may be the other way round.
    char mark;    // The decimal one.
    uint32_t blanks, blank_line;
    double heights;
    throng_point earliest, latest; // A time and its frame.
} reader;

#define refuse(r, line, ...) throng_recording_refuse((r)->recording, (r)->err, (line), __VA_ARGS__)

// ---- Finding the columns ----

static bool find_header(const char *text, throng_table *table) {
    for (int i = 0; names_of[X][i]; i++)
        if (throng_table_find_header(text, NAMES(names_of[X][i], names_of[Y][i]), table))
            return true;
    return false;
}

// Between spaces, "x [m]" has come apart.
static void join_units(throng_row *header) {
    uint32_t kept = 1;
    for (uint32_t i = 1; i < header->count; i++) {
        throng_cell cell = header->cells[i], *last = &header->cells[kept - 1];
        if (cell.length && strchr("[(", *cell.text))
            last->length = (size_t)(cell.text + cell.length - last->text);
        else header->cells[kept++] = cell;
    }
    header->count = kept;
}

static bool has_columns(const throng_row *header, const char *one, const char *other) {
    return throng_table_column(header, one) >= 0 && throng_table_column(header, other) >= 0;
}

// False if it names neither people nor times, and so is only a remark on x and y.
static bool take_header(reader *r) {
    throng_row *header = &r->table.header;
    if (r->table.separator == ' ') join_units(header);
    r->table.width = header->count;
    for (int role = 0; role <= Z; role++)
        for (const char *const *name = names_of[role]; *name && r->columns[role] == ABSENT; name++)
            r->columns[role] = throng_table_column(header, *name);
    if (r->columns[X] == ABSENT || r->columns[Y] == ABSENT) return false; // A bracket is open.
    if (r->columns[TIME] != ABSENT && r->recording->time_unit == 0) {
        throng_cell name = header->cells[r->columns[TIME]];
        r->recording->time_unit = throng_recording_time_unit(name.text, name.length);
    }
    r->recording->layout = "a table";
    if (has_columns(header, "visible", "size")) r->recording->unit = THRONG_IN_PIXELS; // heads.csv
    if (has_columns(header, "radius", "action")) {
        r->recording->is_exact = true;
        if (r->recording->time_unit == 0) r->recording->time_unit = 1;
        r->recording->layout = "throng's CSV";
        r->recording->unit = 1;
        r->columns[HEADING] = throng_table_column(header, "heading");
    }
    return r->columns[ID] != ABSENT || r->columns[FRAME] != ABSENT || r->columns[TIME] != ABSENT;
}

static bool is_zero(const throng_row *row, uint32_t column) {
    double value;
    char mark;
    return throng_cell_number(row->cells[column], &value, &mark) && value == 0;
}

// Its columns are frame, id, x, z, y, vx, vz and vy, of which z and vz are unused.
static bool is_ucy(reader *r) {
    throng_table_cursor cursor = r->table.body;
    for (int i = 0; i < 100 && throng_table_next(&cursor, r->table.separator, &r->row); i++)
        if (r->row.count != 8 || !is_zero(&r->row, 3) || !is_zero(&r->row, 6)) return false;
    return true;
}

static throng_status check_columns(reader *r) {
    const int *columns = r->columns;
    const char *lacks = NULL;
    if (columns[FRAME] == ABSENT && columns[TIME] == ABSENT) lacks = "'frame' or 'time'";
    if (columns[ID] == ABSENT) lacks = "'id'";
    if (columns[Y] == ABSENT) lacks = "'y'";
    if (columns[X] == ABSENT) lacks = columns[Y] == ABSENT ? "'x' or 'y'" : "'x'";
    if (!lacks) return THRONG_OK;
    return refuse(r, r->table.header.line,
                  "no column is named %s; expected one, or the crowd's key columns with each in "
                  "the file's order, as in --set 'crowds.0.columns=[id,%s,x,y]'",
                  lacks, columns[TIME] == ABSENT ? "frame" : "time");
}

// For a table that has been refused: a header with any name that we know tells best what it lacks.
static bool take_any_header(reader *r) {
    for (int role = 0; role <= Y; role++) r->columns[role] = ABSENT;
    for (int role = 0; role <= Y; role++)
        for (const char *const *name = names_of[role]; *name; name++)
            if (throng_table_find_header(r->text, NAMES(*name), &r->table) &&
                r->table.header.count > 1) {
                take_header(r);
                return true;
            }
    return false;
}

static throng_status take_bare_rows(reader *r) {
    static const int petrack[ROLES] = {0, 1, ABSENT, 2, 3, 4, ABSENT, ABSENT, ABSENT};
    static const int ucy[ROLES] = {1, 0, ABSENT, 2, 4, ABSENT, ABSENT, 5, 7};
    throng_status status = throng_table_find_rows(
        r->text, r->recording->file, NAMES("id", "frame", "x", "y"), &r->table, r->err);
    bool has_rows = r->table.width;
    if (status != THRONG_OK && take_any_header(r)) RETURN_IF_FAILED(check_columns(r));
    if (status != THRONG_OK && has_rows && r->err)
        return throng_fail(r->err, status, "%s, or the crowd's key columns", r->err->message);
    RETURN_IF_FAILED(status);
    if (r->table.width < 4)
        return refuse(r, r->table.body.line, "the row has %u column%s; expected id, frame, x and y",
                      r->table.width, r->table.width == 1 ? "" : "s");
    r->is_bare = !is_ucy(r);
    memcpy(r->columns, r->is_bare ? petrack : ucy, sizeof r->columns);
    r->recording->layout = r->is_bare ? "columns of id, frame, x and y" : "the UCY layout";
    r->recording->unit = r->is_bare ? 0 : 1;
    return THRONG_OK;
}

static throng_status take_given_columns(reader *r, const char *const *columns) {
    r->recording->layout = "a table";
    for (int i = 0; columns[i]; i++)
        for (int role = 0; role <= Y; role++)
            if (strcmp(columns[i], role_names[role]) == 0) r->columns[role] = i;
    return throng_table_find_rows(r->text, r->recording->file, (const char *const[]){NULL},
                                  &r->table, r->err);
}

static throng_status find_columns(reader *r, const char *const *given) {
    for (int role = 0; role < ROLES; role++) r->columns[role] = ABSENT;
    if (given) return take_given_columns(r, given);
    if (!find_header(r->text, &r->table) || !take_header(r)) {
        r->table.width = 0;
        return take_bare_rows(r);
    }
    return check_columns(r);
}

// ---- The rows ----

static throng_cell cell_of(const reader *r, int role) {
    bool is_there = r->columns[role] != ABSENT && (uint32_t)r->columns[role] < r->row.count;
    return is_there ? throng_cell_unquoted(r->row.cells[r->columns[role]]) : (throng_cell){"", 0};
}

static double number_for_name(throng_cell name) {
    uint64_t digest = 0;
    for (size_t i = 0; i < name.length; i++)
        digest = throng_mix(digest + (unsigned char)name.text[i]);
    return (double)(digest >> 12);
}

// `*out` is NAN for a cell that is empty, or that nothing depends on and is no number.
static throng_status read_cell(reader *r, int role, double *out) {
    throng_cell cell = cell_of(r, role);
    char mark = r->mark;
    *out = NAN;
    if (!cell.length) return THRONG_OK;
    if (role == TIME && throng_recording_date(cell.text, cell.length, out)) {
        r->recording->time_unit = 1;
        return THRONG_OK;
    }
    bool is_number = throng_cell_number(cell, out, &mark);
    if (is_number && (!r->mark || mark == r->mark)) {
        r->mark = mark;
        return THRONG_OK;
    }
    // A word under a column of numbers is more likely "Total" than a name.
    bool is_name =
        role == ID && !is_number && (r->recording->has_names || !r->recording->fix_count);
    *out = is_name ? number_for_name(cell) : NAN;
    r->recording->has_names |= is_name;
    if (role > Y || is_name) return THRONG_OK;
    // Of two marks, one would be between thousands, and there is no telling which.
    return refuse(
        r, r->row.line, "%s is '%s'; expected %s", role_names[role],
        throng_excerpt_of(cell.text, cell.length).text,
        !is_number ? (role == TIME ? "a number, or a date as in 2024-05-01T10:00:00.2" : "a number")
        : r->mark == ',' ? "a decimal comma, as before"
                         : "a decimal point, as before");
}

// As where two files have been joined.
static bool repeats_the_header(const reader *r) {
    if (!r->table.header.count) return false;
    throng_cell name = throng_cell_unquoted(r->table.header.cells[r->columns[X]]),
                x = cell_of(r, X);
    return name.length == x.length && memcmp(name.text, x.text, x.length) == 0;
}

static throng_status read_row(reader *r) {
    throng_recording *recording = r->recording;
    uint32_t count = r->row.count, width = r->table.width;
    // Between spaces, there is no telling which cell of a short row is missing.
    if (count > width || (count < width && r->table.separator == ' '))
        return refuse(r, r->row.line,
                      "the row has %u column%s; expected %u, as those before it have", count,
                      count == 1 ? "" : "s", width);
    double v[ROLES];
    for (int role = 0; role < ROLES; role++) RETURN_IF_FAILED(read_cell(r, role, &v[role]));
    int clock = recording->counts_frames ? FRAME : TIME;
    if (isnan(v[ID]) || isnan(v[clock]))
        return refuse(r, r->row.line, "the row has no %s; expected one in column %d",
                      role_names[isnan(v[ID]) ? ID : clock],
                      r->columns[isnan(v[ID]) ? ID : clock] + 1);
    if (isnan(v[X]) || isnan(v[Y])) {
        if (!r->blanks++) r->blank_line = r->row.line;
        return THRONG_OK;
    }
    if (v[TIME] < r->earliest.x) r->earliest = (throng_point){v[TIME], v[FRAME]};
    if (v[TIME] > r->latest.x) r->latest = (throng_point){v[TIME], v[FRAME]};
    r->heights += isnan(v[Z]) ? 0 : v[Z];
    recording->has_headings &= !isnan(v[HEADING]);
    // Until headings are found, the UCY layout keeps its speeds there.
    double heading =
        isnan(v[VX] + v[VY]) ? v[HEADING] : fmin(sqrt(v[VX] * v[VX] + v[VY] * v[VY]), 1e9);
    throng_fix fix = {v[ID],      v[clock], v[X], v[Y], isnan(heading) ? 0 : (float)heading,
                      r->row.line};
    return throng_recording_add(recording, fix, r->err);
}

static throng_status read_rows(reader *r) {
    throng_table_cursor cursor = r->table.body;
    for (bool is_first = true; throng_table_next(&cursor, r->table.separator, &r->row);
         is_first = false) {
        // A header may name columns that the rows leave out, and with none, the first row may.
        if (is_first && r->row.count < r->table.width && r->table.separator == ' ')
            r->table.width = r->row.count;
        if (!repeats_the_header(r)) RETURN_IF_FAILED(read_row(r));
    }
    if (r->blanks)
        throng_recording_note(r->recording, r->blank_line,
                              "this row has no position, and is left out (%u in all)", r->blanks);
    if (r->recording->fix_count) r->recording->height = r->heights / r->recording->fix_count;
    return THRONG_OK;
}

// ---- What the numbers tell ----

static double step_from(const throng_fix *fix, uint32_t later) {
    return later ? throng_fix_distance(fix, fix + 1) : NAN;
}

static double usual_step(throng_recording *recording) {
    throng_recording_sort(recording);
    double step = throng_recording_quantile(recording, step_from, 0.5);
    return isnan(step) ? INFINITY : step;
}

static void swap_ids_and_frames(throng_recording *recording) {
    for (throng_fix *fix = recording->fixes; fix < recording->fixes + recording->fix_count; fix++)
        *fix = (throng_fix){fix->time, fix->id, fix->x, fix->y, fix->heading, fix->line};
}

// PeTrack puts the id first, and the sets for predicting trajectories put the frame first. Read the
// wrong way, a track hops from person to person.
static void settle_order(throng_recording *recording) {
    double as_it_is = usual_step(recording);
    swap_ids_and_frames(recording);
    if (!(usual_step(recording) < 0.6 * as_it_is)) {
        swap_ids_and_frames(recording);
        return;
    }
    recording->layout = "columns of frame, id, x and y";
    throng_recording_note(recording, 0,
                          "the columns are read as frame, id, x and y, which makes the smoother "
                          "tracks; to say so, give the crowd columns: [frame, id, x, y]");
}

static double rate_by_speed(const throng_fix *fix, uint32_t later) {
    double step = step_from(fix, later);
    return step > 0 && fix->heading > 0 ? fix->heading * throng_fix_interval(fix, later) / step
                                        : NAN;
}

// Rounded times and speeds leave a rate a little off the whole number that it was.
static double likely_rate(double rate, double doubt) {
    if (!(rate >= THRONG_LEAST_FRAME_RATE && rate <= THRONG_MOST_FRAME_RATE)) return 0;
    return fabs(rate - round(rate)) < doubt * rate ? round(rate) : rate;
}

static throng_status convert_to_seconds(reader *r) {
    throng_recording *recording = r->recording;
    RETURN_IF_FAILED(throng_recording_infer_time_unit(recording, r->err));
    for (uint32_t i = 0; i < recording->fix_count; i++)
        recording->fixes[i].time *= recording->time_unit;
    r->earliest.x *= recording->time_unit;
    r->latest.x *= recording->time_unit;
    return THRONG_OK;
}

static void infer_frame_rate(reader *r) {
    throng_recording *recording = r->recording;
    if (!recording->counts_frames) {
        double frames = r->latest.y - r->earliest.y;
        recording->frame_rate =
            frames > 0 ? likely_rate(frames / (r->latest.x - r->earliest.x), 1e-4) : 0;
        return;
    }
    recording->frame_rate = throng_preamble_frame_rate(r->text, r->table.body.at);
    if (recording->frame_rate > 0 || r->columns[VX] == ABSENT) return;
    throng_recording_sort(recording);
    recording->frame_rate =
        likely_rate(throng_recording_quantile(recording, rate_by_speed, 0.5), 0.02);
    if (recording->frame_rate > 0)
        throng_recording_note(recording, 0,
                              "the file is read in the UCY layout, in metres, and at the %.4g "
                              "frames a second that its velocities imply; to say so, use "
                              "--frame-rate or the crowd's key frame_rate",
                              recording->frame_rate);
}

static throng_status read_table(reader *r, const char *const *columns) {
    throng_recording *recording = r->recording;
    RETURN_IF_FAILED(find_columns(r, columns));
    double unit = throng_preamble_unit(r->text, r->table.body.at);
    if (unit != 0) recording->unit = unit;
    recording->is_exact |= !strncmp(r->text, THRONG_PETRACK_MARK, strlen(THRONG_PETRACK_MARK));
    recording->counts_frames =
        r->columns[TIME] == ABSENT || (r->columns[FRAME] != ABSENT && recording->frame_rate > 0);
    if (recording->counts_frames) r->columns[TIME] = ABSENT;
    recording->has_headings = r->columns[HEADING] != ABSENT;
    RETURN_IF_FAILED(read_rows(r));
    if (!recording->counts_frames) RETURN_IF_FAILED(convert_to_seconds(r));
    if (r->is_bare) settle_order(recording);
    if (recording->frame_rate == 0) infer_frame_rate(r);
    return THRONG_OK;
}

throng_status throng_recording_read_table(throng_recording *recording, const char *text,
                                          const char *const *columns, throng_error *err) {
    reader r = {.recording = recording,
                .text = text,
                .err = err,
                .earliest = {INFINITY, NAN},
                .latest = {-INFINITY, NAN}};
    return read_table(&r, columns);
}

bool throng_recording_recognise(const char *path, const char *text) {
    if (throng_has_extension(path, ".csv") || throng_has_extension(path, ".tsv")) return true;
    if (throng_has_extension(path, ".yaml") || throng_has_extension(path, ".yml") ||
        throng_has_extension(path, ".json"))
        return false;
    // Of a scene's first lines, far more than a table's titles have a colon or a bracket.
    throng_table_cursor cursor = {text, 1};
    throng_row row;
    uint32_t rows = 0, others = 0;
    while (rows + others < 40 && throng_table_next(&cursor, '\n', &row)) {
        const char *line = row.count ? row.cells[0].text : "";
        size_t length = strcspn(line, "\n"), digits = 0;
        for (size_t i = 0; i < length; i++) digits += line[i] >= '0' && line[i] <= '9';
        ++*(digits >= 4 && strcspn(line, ":[]{}()\n") == length ? &rows : &others);
    }
    return rows > others;
}
