#include "formats/jupedsim.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "formats/ground_wkt.h"
#include "formats/sqlite_output.h"

// Rows come in the index's order, so both grow at their ends and only a few pages are in memory.
static const char schema[] =
    "BEGIN;"
    "CREATE TABLE trajectory_data (frame INTEGER NOT NULL, id INTEGER NOT NULL,"
    " pos_x REAL NOT NULL, pos_y REAL NOT NULL, ori_x REAL NOT NULL, ori_y REAL NOT NULL);"
    "CREATE TABLE metadata (key TEXT NOT NULL UNIQUE PRIMARY KEY, value TEXT NOT NULL);"
    "CREATE TABLE geometry (hash INTEGER NOT NULL, wkt TEXT NOT NULL);"
    "CREATE TABLE frame_data (frame INTEGER NOT NULL, geometry_hash INTEGER NOT NULL);"
    "CREATE UNIQUE INDEX geometry_hash ON geometry (hash);"
    "CREATE INDEX frame_id_idx ON trajectory_data (frame, id);"
    "INSERT INTO metadata VALUES ('version', '2'), ('generator', 'throng');";

typedef enum table { TRAJECTORY_DATA, FRAME_DATA, METADATA, GEOMETRY, TABLE_COUNT } table;

struct throng_jupedsim {
    throng_sqlite_output file;
    sqlite3_stmt *inserts[TABLE_COUNT];
};

static throng_status check(const throng_jupedsim *j, int code, throng_error *err) {
    return throng_sqlite_output_check(&j->file, code, err);
}

// A value that could not be bound is NULL, which every column refuses.
static throng_status insert(throng_jupedsim *j, table which, throng_error *err) {
    int code = sqlite3_step(j->inserts[which]);
    sqlite3_reset(j->inserts[which]);
    return check(j, code, err);
}

static throng_status make_tables(throng_jupedsim *j, throng_error *err) {
    static const char *const inserts[TABLE_COUNT] = {
        "INSERT INTO trajectory_data VALUES (?, ?, ?, ?, ?, ?)",
        "INSERT INTO frame_data VALUES (?, ?)", "INSERT INTO metadata VALUES (?, ?)",
        "INSERT INTO geometry VALUES (?, ?)"};
    int code = sqlite3_exec(j->file.base, schema, NULL, NULL, NULL);
    for (table t = 0; code == SQLITE_OK && t < TABLE_COUNT; t++)
        code = sqlite3_prepare_v2(j->file.base, inserts[t], -1, &j->inserts[t], NULL);
    return check(j, code, err);
}

static throng_status note(throng_jupedsim *j, const char *key, double value, throng_error *err) {
    sqlite3_bind_text(j->inserts[METADATA], 1, key, -1, SQLITE_STATIC);
    sqlite3_bind_double(j->inserts[METADATA], 2, value);
    return insert(j, METADATA, err);
}

static throng_status add_geometry(throng_jupedsim *j, const throng_place *place, uint32_t storey,
                                  throng_error *err) {
    char *wkt;
    throng_box bounds;
    RETURN_IF_FAILED(throng_ground_wkt(place, storey, &wkt, &bounds, err));
    uint64_t digest = 0;
    for (const char *at = wkt; *at; at++) digest = throng_mix(digest ^ (unsigned char)*at);
    const sqlite3_int64 hash = (sqlite3_int64)(digest >> 1);
    sqlite3_bind_int64(j->inserts[FRAME_DATA], 2, hash);
    sqlite3_bind_int64(j->inserts[GEOMETRY], 1, hash);
    sqlite3_bind_text(j->inserts[GEOMETRY], 2, wkt, -1, SQLITE_STATIC);
    throng_status status = insert(j, GEOMETRY, err);
    sqlite3_clear_bindings(j->inserts[GEOMETRY]);
    throng_release(NULL, wkt);
    RETURN_IF_FAILED(status);
    RETURN_IF_FAILED(note(j, "xmin", bounds.x0, err));
    RETURN_IF_FAILED(note(j, "xmax", bounds.x1, err));
    RETURN_IF_FAILED(note(j, "ymin", bounds.y0, err));
    return note(j, "ymax", bounds.y1, err);
}

throng_status throng_jupedsim_create(throng_output *output, const throng_place *place,
                                     uint32_t storey, double frame_rate, throng_jupedsim **out,
                                     throng_error *err) {
    throng_jupedsim *j = *out = throng_allocate(NULL, 1, sizeof *j);
    if (!j) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_sqlite_output_open(&j->file, output, err));
    RETURN_IF_FAILED(make_tables(j, err));
    RETURN_IF_FAILED(note(j, "fps", frame_rate, err));
    return add_geometry(j, place, storey, err);
}

void throng_jupedsim_destroy(throng_jupedsim *j) {
    if (!j) return;
    for (table t = 0; t < TABLE_COUNT; t++) sqlite3_finalize(j->inserts[t]);
    throng_sqlite_output_close(&j->file);
    throng_release(NULL, j);
}

throng_status throng_jupedsim_begin_frame(throng_jupedsim *j, uint64_t frame, throng_error *err) {
    sqlite3_bind_int64(j->inserts[TRAJECTORY_DATA], 1, (sqlite3_int64)frame);
    sqlite3_bind_int64(j->inserts[FRAME_DATA], 1, (sqlite3_int64)frame);
    return insert(j, FRAME_DATA, err);
}

throng_status throng_jupedsim_add(throng_jupedsim *j, const throng_person *person,
                                  throng_error *err) {
    sqlite3_stmt *row = j->inserts[TRAJECTORY_DATA];
    sqlite3_bind_int64(row, 2, person->serial);
    sqlite3_bind_double(row, 3, person->x);
    sqlite3_bind_double(row, 4, person->y);
    sqlite3_bind_double(row, 5, cos((double)person->heading));
    sqlite3_bind_double(row, 6, sin((double)person->heading));
    return insert(j, TRAJECTORY_DATA, err);
}

throng_status throng_jupedsim_finish(throng_jupedsim *j, throng_error *err) {
    return check(j, sqlite3_exec(j->file.base, "COMMIT", NULL, NULL, NULL), err);
}
