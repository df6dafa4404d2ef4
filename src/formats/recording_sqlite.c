// JuPedSim's trajectory database. Versions 1 to 3 agree in all that is read here.
#include <math.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/path.h"
#include "formats/recording.h"
#include "formats/text.h"

bool throng_is_sqlite(const char *path) {
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = {0};
    FILE *file =
        throng_is_file(path) && throng_descriptor_named(path) < 0 ? fopen(path, "rb") : NULL;
    if (!file) return false;
    size_t count = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    return count == sizeof start && memcmp(start, magic, sizeof magic) == 0;
}

static throng_status refuse(throng_recording *r, sqlite3 *base, throng_error *err) {
    return throng_recording_refuse(r, err, 0,
                                   "%.200s; expected a whole JuPedSim database, with id, frame, "
                                   "pos_x and pos_y in trajectory_data",
                                   sqlite3_errmsg(base));
}

static throng_status read_row(throng_recording *r, sqlite3_stmt *query, throng_error *err) {
    double cells[4];
    for (int i = 0; i < 4; i++) {
        int type = sqlite3_column_type(query, i);
        cells[i] = sqlite3_column_double(query, i);
        if ((type != SQLITE_INTEGER && type != SQLITE_FLOAT) || !(fabs(cells[i]) < 1e30))
            return throng_recording_refuse(r, err, 0,
                                           "row %u of trajectory_data has no %s; expected a number",
                                           r->fix_count + 1, sqlite3_column_name(query, i));
    }
    return throng_recording_add(
        r, (throng_fix){cells[0], cells[1], cells[2], cells[3], 0, r->fix_count + 1}, err);
}

static throng_status read_fixes(throng_recording *r, sqlite3 *base, throng_error *err) {
    sqlite3_stmt *query = NULL;
    int state = sqlite3_prepare_v2(base, "SELECT id, frame, pos_x, pos_y FROM trajectory_data", -1,
                                   &query, NULL);
    throng_status status = THRONG_OK;
    while (query && status == THRONG_OK && (state = sqlite3_step(query)) == SQLITE_ROW)
        status = read_row(r, query, err);
    if (status == THRONG_OK && state != SQLITE_DONE) status = refuse(r, base, err);
    sqlite3_finalize(query);
    return status;
}

// NULL if the database has no answer. Free it with throng_release.
static char *ask(sqlite3 *base, const char *question) {
    sqlite3_stmt *query = NULL;
    const char *answer = NULL;
    if (sqlite3_prepare_v2(base, question, -1, &query, NULL) == SQLITE_OK &&
        sqlite3_step(query) == SQLITE_ROW)
        answer = (const char *)sqlite3_column_text(query, 0);
    char *copy = answer ? throng_text_join("", 0, answer) : NULL;
    sqlite3_finalize(query);
    return copy;
}

// Where the geometry changes during the run, the plan is all that is ever walkable.
static void read_facts(throng_recording *r, sqlite3 *base) {
    char *text = ask(base, "SELECT value FROM metadata WHERE key = 'fps'");
    double rate;
    if (text && throng_parse_number(text, strlen(text), &rate) && rate >= THRONG_LEAST_FRAME_RATE &&
        rate <= THRONG_MOST_FRAME_RATE)
        r->frame_rate = rate;
    throng_release(NULL, text);
    text = ask(base, "SELECT value FROM metadata WHERE key = 'generator'");
    r->is_exact = text && strcmp(text, "throng") == 0;
    throng_release(NULL, text);
    r->plan =
        ask(base, "SELECT 'GEOMETRYCOLLECTION (' || group_concat(wkt, ', ') || ')' FROM geometry");
}

throng_status throng_recording_read_sqlite(throng_recording *r, throng_error *err) {
    r->layout = "JuPedSim SQLite";
    r->unit = 1;
    r->counts_frames = true;
    sqlite3 *base = NULL;
    throng_status status = THRONG_OK;
    if (sqlite3_open_v2(r->file, &base, SQLITE_OPEN_READONLY, NULL) != SQLITE_OK)
        status = refuse(r, base, err);
    // A view is a program, and may never end.
    else sqlite3_db_config(base, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    if (status == THRONG_OK) status = read_fixes(r, base, err);
    if (status == THRONG_OK) read_facts(r, base);
    sqlite3_close(base);
    return status;
}
