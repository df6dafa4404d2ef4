// From the rows of any layout to metres and seconds, in order.
#include "formats/recording.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"

#define FARTHEST 1e9        // Metres from the origin.
#define DEGREE 111e3        // Metres of latitude.
#define WIDEST_PICTURE 8192 // Pixels.
#define FOR_PIXELS "throng track --ground puts people on the ground"

// ---- For every stage ----

throng_status throng_recording_add(throng_recording *r, throng_fix fix, throng_error *err) {
    if (r->fix_count == THRONG_MAX_FIXES)
        return throng_recording_refuse(r, err, 0, "there are too many rows; expected at most %d",
                                       THRONG_MAX_FIXES);
    if (!throng_reserve(NULL, r->fixes, r->fix_count + 1)) return throng_fail_memory(err);
    r->fixes[r->fix_count++] = fix;
    return THRONG_OK;
}

static int compare_fixes(const void *left, const void *right) {
    const throng_fix *a = left, *b = right;
    if (a->id != b->id) return a->id < b->id ? -1 : 1;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

void throng_recording_sort(throng_recording *r) {
    uint32_t sorted = 1;
    while (sorted < r->fix_count && compare_fixes(&r->fixes[sorted - 1], &r->fixes[sorted]) <= 0)
        sorted++;
    if (sorted < r->fix_count) qsort(r->fixes, r->fix_count, sizeof *r->fixes, compare_fixes);
}

void throng_recording_note(throng_recording *r, uint32_t line, const char *format, ...) {
    if (r->note_count == THRONG_MAX_RECORDING_NOTES) return;
    char text[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    throng_report(&r->notes[r->note_count++], THRONG_OK, r->file, line, "warning: %s", text);
}

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double throng_recording_quantile(const throng_recording *r, throng_fix_measure *measure,
                                 double share) {
    enum { SAMPLE = 2048 };
    double values[SAMPLE];
    uint32_t count = 0, stride = r->fix_count / SAMPLE + 1;
    for (uint32_t i = 0, last = 0; i < r->fix_count; i += stride) {
        if (last < i) last = i;
        while (last + 1 < r->fix_count && r->fixes[last + 1].id == r->fixes[i].id) last++;
        values[count] = measure(&r->fixes[i], last - i);
        count += !isnan(values[count]);
    }
    qsort(values, count, sizeof *values, compare_numbers);
    return count ? values[(uint32_t)(share * (count - 1))] : NAN;
}

double throng_fix_distance(const throng_fix *a, const throng_fix *b) {
    return sqrt((a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y));
}

double throng_fix_interval(const throng_fix *fix, uint32_t later) {
    return later && fix[1].time > fix->time ? fix[1].time - fix->time : NAN;
}

// ---- Rows ----

// Those who have names are put in the order in which the file first has them.
static void number_names(throng_recording *r) {
    for (uint32_t first = 0, end = 0; first < r->fix_count; first = end) {
        uint32_t line = UINT32_MAX;
        for (; end < r->fix_count && r->fixes[end].id == r->fixes[first].id; end++)
            if (r->fixes[end].line < line) line = r->fixes[end].line;
        for (uint32_t i = first; i < end; i++) r->fixes[i].id = line;
    }
    throng_recording_sort(r);
}

static throng_status drop_repeats(throng_recording *r, throng_error *err) {
    uint32_t kept = 1, clashes = 0, line = 0, other = 0;
    for (uint32_t i = 1; i < r->fix_count; i++) {
        const throng_fix *last = &r->fixes[kept - 1], *fix = &r->fixes[i];
        if (fix->id != last->id || fix->time != last->time) r->fixes[kept++] = *fix;
        else if (throng_fix_distance(fix, last) > 0 && !clashes++)
            line = fix->line, other = last->line;
    }
    r->fix_count = kept;
    if (clashes > kept / 10 + 1)
        return throng_recording_refuse(
            r, err, line,
            "this has the id and %s of line %u but another position, as %u rows do; expected one "
            "run to a file, or the crowd's key columns if id and frame are other columns",
            r->counts_frames ? "frame" : "time", other, clashes);
    if (clashes)
        throng_recording_note(r, line,
                              "this has the id and time of line %u but another position; the "
                              "first is kept (%u in all)",
                              other, clashes);
    return THRONG_OK;
}

// ---- Seconds and metres ----

static throng_status convert_times(throng_recording *r, double given, throng_error *err) {
    if (!isnan(given)) r->frame_rate = given;
    if (!r->counts_frames) {
        double interval = throng_recording_quantile(r, throng_fix_interval, 0.5);
        if (r->frame_rate == 0) r->frame_rate = interval > 0 ? 1 / interval : 1;
        return THRONG_OK;
    }
    if (r->frame_rate == 0)
        return throng_recording_refuse(
            r, err, 0,
            "the frame rate cannot be told, as there is no column of times and no line such as "
            "'# framerate: 25'; give it with --frame-rate N, or in a scene with the crowd's key "
            "frame_rate");
    for (uint32_t i = 0; i < r->fix_count; i++) r->fixes[i].time /= r->frame_rate;
    r->counts_frames = false;
    return THRONG_OK;
}

// Over about a second, so that jitter does not count.
static double speed_from(const throng_fix *fix, uint32_t later) {
    uint32_t i = 0;
    while (i < later && fix[i].time < fix->time + 1) i++;
    return i ? throng_fix_distance(fix, fix + i) / (fix[i].time - fix->time) : NAN;
}

static bool lies_within(const throng_recording *r, double low, double high) {
    for (const throng_fix *fix = r->fixes; fix < r->fixes + r->fix_count; fix++)
        if (fmin(fix->x, fix->y) < low || fmax(fix->x, fix->y) > high) return false;
    return true;
}

// The brisk tenth of a crowd go at 0.15 to 4 m/s, which tells metres from the rest. Centimetres and
// millimetres are only ten times apart, so those are told only at a walk.
static throng_status infer_unit(throng_recording *r, throng_error *err) {
    static const struct {
        const char *name;
        double metres, slowest, fastest;
    } units[] = {
        {"metres", 1, 0.15, 6}, {"centimetres", 0.01, 0.25, 3}, {"millimetres", 0.001, 0.6, 3}};
    double speed = throng_recording_quantile(r, speed_from, 0.9);
    // People cross a picture at about as many pixels a second as they walk centimetres.
    bool like_pixels =
        r->height == 0 && speed > 6 && speed < 600 && lies_within(r, -1, WIDEST_PICTURE);
    const char *doubt = like_pixels ? ". If these are pixels of a video, " FOR_PIXELS : "";
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        double brisk = speed * units[i].metres, tall = r->height * units[i].metres;
        bool by_speed = brisk >= units[i].slowest && brisk <= units[i].fastest;
        bool by_height = tall > 1 && tall < 2.2 && brisk <= units[i].fastest && brisk > 0.02;
        if (!by_speed && !by_height) continue;
        r->unit = units[i].metres;
        throng_recording_note(
            r, 0,
            "the file names no unit, so it is read in %s, in which the brisker "
            "people go at %.2f m/s; to say so, use --unit or the crowd's key unit%s",
            units[i].name, brisk, doubt);
        return THRONG_OK;
    }
    if (speed * DEGREE > 0.1 && speed * DEGREE < 12 && lies_within(r, -180, 180))
        return throng_recording_refuse(r, err, 0,
                                       "the positions look like degrees of longitude and latitude; "
                                       "expected them projected to metres, such as UTM's");
    return throng_recording_refuse(
        r, err, 0,
        "the unit cannot be told: the file names none, and %.3g units a second is no walking "
        "speed in any; give it with --unit m, cm or mm, or in a scene with the crowd's key unit%s",
        isnan(speed) ? 0 : speed, doubt);
}

static throng_status convert_lengths(throng_recording *r, double given, throng_error *err) {
    if (!isnan(given)) r->unit = given;
    if (r->unit < 0)
        return throng_recording_refuse(r, err, 0,
                                       "the positions are in pixels; expected them on the ground, "
                                       "or --unit with the metres in a pixel of an overhead view. "
                                       "From a video, " FOR_PIXELS);
    if (r->unit == 0) RETURN_IF_FAILED(infer_unit(r, err));
    for (throng_fix *fix = r->fixes; fix < r->fixes + r->fix_count; fix++) {
        fix->x *= r->unit;
        fix->y *= r->unit;
        if (fabs(fix->x) > FARTHEST || fabs(fix->y) > FARTHEST)
            return throng_recording_refuse(r, err, fix->line,
                                           "the position is (%g, %g); expected it within %g m",
                                           fix->x, fix->y, FARTHEST);
    }
    return THRONG_OK;
}

// A unit that is too large shows in the speeds. One that is too small leaves everybody in a heap.
static void doubt_unit(throng_recording *r) {
    double side = fmax(r->bounds.x1 - r->bounds.x0, r->bounds.y1 - r->bounds.y0);
    if (r->people > 1 && side < fmin(0.1 * r->people, 1.5))
        throng_recording_note(r, 0,
                              "with units of %g m, all %u people stay within %.2g cm; is that the "
                              "right --unit, or crowd's key unit?",
                              r->unit, r->people, 100 * side);
}

// ---- The whole ----

static throng_status read_rows(throng_recording *r, const char *text, const char *const *columns,
                               throng_error *err) {
    if (text) return throng_recording_read_table(r, text, columns, err);
    if (throng_is_sqlite(r->file)) return throng_recording_read_sqlite(r, err);
    char *loaded;
    RETURN_IF_FAILED(throng_text_load(r->file, &loaded, err));
    throng_status status = throng_recording_read_table(r, loaded, columns, err);
    throng_release(NULL, loaded);
    return status;
}

throng_status throng_recording_read(const char *path, const char *text,
                                    const throng_recording_def *def, throng_recording *out,
                                    throng_error *err) {
    out->file = path;
    // Frames at a rate that the user gives win over the file's own times.
    out->frame_rate = isnan(def->frame_rate) ? 0 : def->frame_rate;
    out->time_unit = isnan(def->time_unit) ? 0 : def->time_unit;
    RETURN_IF_FAILED(read_rows(out, text, def->columns, err));
    if (!out->fix_count)
        return throng_recording_refuse(
            out, err, 0, "nobody has a position; expected rows of id, frame, x and y");
    throng_recording_sort(out);
    if (out->has_names) number_names(out);
    RETURN_IF_FAILED(drop_repeats(out, err));
    RETURN_IF_FAILED(convert_times(out, def->frame_rate, err));
    RETURN_IF_FAILED(convert_lengths(out, def->unit, err));
    RETURN_IF_FAILED(throng_recording_tidy(out, def, err));
    doubt_unit(out);
    return THRONG_OK;
}

void throng_recording_clear(throng_recording *recording) {
    throng_release(NULL, recording->fixes);
    throng_release(NULL, recording->spells);
    throng_release(NULL, recording->plan);
}
