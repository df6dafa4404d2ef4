#include "track_points.h"

#include <stdio.h>
#include <string.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/recording_preamble.h"
#include "formats/table.h"
#include "formats/text.h"

enum { U, V, X, Y, COLUMNS };
enum { NAME_ROOM = 24, LONGEST_REMARK = 4096 };

static throng_status add_point(given_points *list, given_point point, throng_error *err) {
    if (!throng_reserve(NULL, list->items, list->count + 1)) return throng_fail_memory(err);
    list->items[list->count++] = point;
    return THRONG_OK;
}

// ---- Columns ----

typedef const char *const pair[2];
static pair pixel_names[] = {
    {"u", "v"},         {"px", "py"},     {"pixel_x", "pixel_y"}, {"image_x", "image_y"},
    {"img_x", "img_y"}, {"x_px", "y_px"}, {"x_pixel", "y_pixel"}, {"x_image", "y_image"},
    {"col", "row"},     {NULL, NULL}};
static pair ground_names[] = {{"world_x", "world_y"},  {"ground_x", "ground_y"},
                              {"x_world", "y_world"},  {"x", "y"},
                              {"easting", "northing"}, {NULL, NULL}};
static const char *const pixel_endings[] = {"", "_px", "/px", NULL};
static const char *const ground_endings[] = {"",   "_m",  "_cm", "_mm", "_ft",
                                             "/m", "/cm", "/mm", "/ft", NULL};

typedef struct sheet {
    const char *path, *text;
    char names[COLUMNS][NAME_ROOM];
    throng_table table;
    throng_row row;
} sheet;

// Names two columns as the header does, or else as `usual` does. Gives the length of the
// first name without its ending.
static size_t name_columns(sheet *s, int first, pair *names, const char *const *endings,
                           pair usual) {
    char *a = s->names[first], *b = s->names[first + 1];
    for (; (*names)[0]; names++)
        for (const char *const *ending = endings; *ending; ending++) {
            (void)snprintf(a, NAME_ROOM, "%s%s", (*names)[0], *ending);
            (void)snprintf(b, NAME_ROOM, "%s%s", (*names)[1], *ending);
            if (throng_table_find_header(s->text, (const char *const[]){a, b, NULL}, &s->table))
                return strlen((*names)[0]);
        }
    (void)snprintf(a, NAME_ROOM, "%s", usual[0]);
    (void)snprintf(b, NAME_ROOM, "%s", usual[1]);
    return 1;
}

// ---- Units ----

// That of a remark above the table. The pixels may have been remarked on too.
static double remarked_unit(const sheet *s) {
    const throng_row *header = &s->table.header;
    const char *end = header->count ? header->cells[0].text : s->table.body.at;
    if (end - s->text > LONGEST_REMARK) end = s->text + LONGEST_REMARK;
    double unit = throng_preamble_unit(s->text, end);
    while (unit < 0) unit = throng_preamble_unit(s->text, --end);
    return unit;
}

// What follows a column's name, or else stands under it in a row of units.
static throng_cell unit_cell(sheet *s, int column, size_t name_length) {
    const throng_row *header = &s->table.header;
    const throng_cell name = throng_cell_unquoted(header->cells[column]);
    if (name.length > name_length)
        return (throng_cell){name.text + name_length, name.length - name_length};
    throng_table_cursor below = {name.text + strcspn(name.text, "\n"), header->line};
    bool has_units = throng_table_next(&below, s->table.separator, &s->row) &&
                     (uint32_t)column < s->row.count && s->row.cells[0].text < s->table.body.at;
    return has_units ? s->row.cells[column] : (throng_cell){"", 0};
}

// Leaves `*unit` as it is if the column states none.
static throng_status read_unit(sheet *s, int column, size_t name_length, double *unit,
                               throng_error *err) {
    if (!s->table.header.count) return THRONG_OK;
    const throng_cell cell = unit_cell(s, column, name_length);
    if (!cell.length) return THRONG_OK;
    char said[64];
    (void)snprintf(said, sizeof said, "x %.*s", (int)cell.length, cell.text);
    *unit = throng_preamble_unit(said, said + strlen(said));
    if (*unit > 0) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, s->path, s->table.header.line,
                          "the ground's unit is '%s'; expected m, cm, mm or ft",
                          said + 1 + strspn(said + 1, " "));
}

// ---- Rows ----

static throng_status read_sheet(sheet *s, given_points *list, throng_error *err) {
    (void)name_columns(s, U, pixel_names, pixel_endings, (pair){"u", "v"});
    const size_t name_length = name_columns(s, X, ground_names, ground_endings, (pair){"x", "y"});
    const char *const names[] = {s->names[U], s->names[V], s->names[X], s->names[Y], NULL};
    memset(&s->table, 0, sizeof s->table);
    RETURN_IF_FAILED(throng_table_read(s->text, s->path, names, &s->table, err));
    int columns[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        columns[i] = s->table.header.count ? throng_table_column(&s->table.header, names[i]) : i;
    double units[COLUMNS] = {[X] = remarked_unit(s)};
    RETURN_IF_FAILED(read_unit(s, columns[X], name_length, &units[X], err));
    units[Y] = units[X];
    const size_t y_length = name_length + strlen(names[Y]) - strlen(names[X]);
    RETURN_IF_FAILED(read_unit(s, columns[Y], y_length, &units[Y], err));
    if (!units[X]) units[X] = units[Y];
    // The table's own values are floats, which would put a map's northings half a metre out.
    while (throng_table_next(&s->table.body, s->table.separator, &s->row)) {
        double v[COLUMNS];
        for (int i = 0; i < COLUMNS; i++) {
            char mark;
            (void)throng_cell_number(s->row.cells[columns[i]], &v[i], &mark);
            if (units[i]) v[i] *= units[i];
        }
        const given_point point = {{v[U], v[V], v[X], v[Y]}, units[X], s->path, s->row.line};
        RETURN_IF_FAILED(add_point(list, point, err));
    }
    return THRONG_OK;
}

static throng_status add_table(given_points *list, const char *path, throng_error *err) {
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    sheet s = {.path = path, .text = text};
    throng_status status = read_sheet(&s, list, err);
    throng_release(NULL, s.table.values);
    throng_release(NULL, text);
    return status;
}

static bool is_point(const char *given) {
    return strchr(given, ',') && !given[strspn(given, "0123456789+-., ")];
}

static throng_status add_given(given_points *list, const char *given, throng_error *err) {
    if (!is_point(given)) return add_table(list, given, err);
    double v[COLUMNS];
    const char *at = given;
    for (int i = 0; i < COLUMNS; i++) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ", ");
        bool good = throng_parse_number(at, length, &v[i]);
        at += length + strspn(at + length, " ");
        if (!good || *at != (i < Y ? ',' : '\0'))
            return options_refuse("track", "--ground", given, "u,v,x,y or a table of those", err);
        at++;
    }
    return add_point(list, (given_point){{v[U], v[V], v[X], v[Y]}, 0, "throng track", 0}, err);
}

throng_status track_read_points(const option_texts *given, given_points *out, throng_error *err) {
    out->name = given->count == 1 && !is_point(given->items[0]) ? given->items[0] : "throng track";
    for (uint32_t i = 0; i < given->count; i++)
        RETURN_IF_FAILED(add_given(out, given->items[i], err));
    return THRONG_OK;
}
