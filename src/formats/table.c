#include "formats/table.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"

// In the order of trust: decimal commas may stand among the first two, and spaces among all three.
static const char separators[] = "\t;, ";

// ---- Rows and cells ----

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

static size_t comment_mark(const char *at) {
    return *at == '#' || *at == '%' ? 1 : at[0] == '/' && at[1] == '/' ? 2 : 0;
}

static void skip_line(throng_table_cursor *cursor) {
    cursor->at += strcspn(cursor->at, "\n");
    if (*cursor->at) cursor->at++, cursor->line++;
}

// A quote that is never closed is an ordinary character.
static const char *after_quotes(const char *at, uint32_t *line) {
    if (*at != '"') return at;
    const char *end = strchr(at + 1, '"');
    while (end && end[1] == '"') end = strchr(end + 2, '"');
    if (!end) return at;
    for (; at < end; at++) *line += *at == '\n';
    return end + 1;
}

static void split(throng_table_cursor *cursor, char separator, throng_row *row) {
    const char *at = cursor->at;
    row->line = cursor->line;
    row->count = 0;
    for (;; at++) {
        while (is_blank(*at) && (separator != '\t' || *at != '\t')) at++;
        bool remark = at[0] == '#' && at > cursor->at && is_blank(at[-1]) && is_blank(at[1]);
        if (remark || (separator == ' ' && (!*at || *at == '\n'))) break;
        const char *start = at;
        at = after_quotes(at, &cursor->line);
        while (*at && *at != '\n' && *at != separator && !(separator == ' ' && *at == '\t') &&
               !(at[0] == ' ' && at[1] == '#' && is_blank(at[2])))
            at++;
        const char *end = at;
        while (end > start && is_blank(end[-1])) end--;
        if (row->count < THRONG_MAX_TABLE_COLUMNS)
            row->cells[row->count++] = (throng_cell){start, (size_t)(end - start)};
        if (!*at || *at == '\n') break;
    }
    cursor->at = at;
    skip_line(cursor);
    while (row->count && !row->cells[row->count - 1].length) row->count--;
}

// Passes comments, and lines that are blank or only a ruled line.
static bool find_content(throng_table_cursor *cursor) {
    for (; *cursor->at; skip_line(cursor)) {
        const char *first = cursor->at + strspn(cursor->at, " \t,;-=|+:");
        if (*first && *first != '\n' && !comment_mark(cursor->at + strspn(cursor->at, " \t")))
            return true;
    }
    return false;
}

bool throng_table_next(throng_table_cursor *cursor, char separator, throng_row *out) {
    if (!find_content(cursor)) return false;
    split(cursor, separator, out);
    return true;
}

throng_cell throng_cell_unquoted(throng_cell cell) {
    if (cell.length >= 2 && (*cell.text == '"' || *cell.text == '\'') &&
        cell.text[cell.length - 1] == *cell.text)
        cell = (throng_cell){cell.text + 1, cell.length - 2};
    while (cell.length && is_blank(*cell.text)) cell.text++, cell.length--;
    while (cell.length && is_blank(cell.text[cell.length - 1])) cell.length--;
    return cell;
}

static throng_excerpt quoted(throng_cell cell) {
    cell = throng_cell_unquoted(cell);
    return throng_excerpt_of(cell.text, cell.length);
}

static bool says(throng_cell cell, const char *word) {
    return strlen(word) == cell.length && strncasecmp(cell.text, word, cell.length) == 0;
}

bool throng_cell_number(throng_cell cell, double *out, char *mark) {
    char plain[128];
    cell = throng_cell_unquoted(cell);
    if (!cell.length || cell.length >= sizeof plain) return false;
    for (size_t i = 0; i < cell.length; i++) {
        char c = cell.text[i];
        if (c == ',' || c == '.') *mark = c;
        plain[i] = c == ',' ? '.' : c;
    }
    if (throng_parse_number(plain, cell.length, out) && fabs(*out) <= FLT_MAX) return true;
    *out = NAN;
    return says(cell, "nan") || says(cell, "na");
}

static bool is_number(const throng_row *row, uint32_t column) {
    double value;
    char mark;
    return column < row->count && throng_cell_number(row->cells[column], &value, &mark);
}

static uint32_t leading_numbers(const throng_row *row) {
    uint32_t count = 0;
    while (is_number(row, count)) count++;
    return count;
}

// ---- Names ----

static int plain_letter(char c) {
    return c == ' ' || c == '-' ? '_' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool is_loosely(throng_cell cell, const char *name) {
    size_t i = 0;
    for (; name[i]; i++)
        if (i == cell.length || plain_letter(cell.text[i]) != plain_letter(name[i])) return false;
    if (i == cell.length) return true;
    if (cell.text[i] == ' ') i++;
    const char *closing = cell.text[i] == '(' ? ")" : cell.text[i] == '[' ? "]" : NULL;
    return closing &&
           memchr(cell.text + i, *closing, cell.length - i) == cell.text + cell.length - 1;
}

int throng_table_column(const throng_row *header, const char *name) {
    int loose = -1;
    for (uint32_t i = 0; i < header->count; i++) {
        throng_cell cell = throng_cell_unquoted(header->cells[i]);
        if (cell.length == strlen(name) && memcmp(cell.text, name, cell.length) == 0) return (int)i;
        if (loose < 0 && is_loosely(cell, name)) loose = (int)i;
    }
    return loose;
}

// ---- Finding the layout ----

typedef struct reader {
    const char *text, *file;
    const char *const *names;
    uint32_t wanted, columns[THRONG_MAX_TABLE_COLUMNS];
    throng_table *table;
    throng_row row;
    throng_error *err;
} reader;

#define refuse(r, line, ...)                                                                       \
    throng_fail_at((r)->err, THRONG_BAD_INPUT, (r)->file, (line), __VA_ARGS__)

// How many of the wanted columns a row names.
static uint32_t find_columns(reader *r, const throng_row *header) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < r->wanted; i++) {
        int column = throng_table_column(header, r->names[i]);
        found += column >= 0;
        r->columns[i] = (uint32_t)column;
    }
    return found;
}

static bool is_units(const throng_row *row) {
    for (uint32_t i = 0; i < row->count; i++) {
        throng_cell cell = throng_cell_unquoted(row->cells[i]);
        if (cell.length && *cell.text != '(' && *cell.text != '[') return false;
    }
    return true;
}

// Whether the first row of the body, if there is one, fits the header.
static bool body_fits(reader *r, char separator) {
    throng_table_cursor cursor = r->table->body;
    if (!throng_table_next(&cursor, separator, &r->row)) return true;
    for (uint32_t i = 0; i < r->wanted; i++)
        if (!is_number(&r->row, r->columns[i])) return false;
    return r->row.count <= r->table->header.count;
}

static bool take_header(reader *r, throng_table_cursor cursor, char separator) {
    throng_table *table = r->table;
    split(&cursor, separator, &table->header);
    if (find_columns(r, &table->header) < r->wanted) return false;
    table->separator = separator;
    table->width = table->header.count;
    table->body = cursor;
    if (throng_table_next(&cursor, separator, &r->row) && is_units(&r->row)) table->body = cursor;
    return true;
}

// A header may be a comment, as NumPy writes it. A title may name the columns too, so the line
// wanted is the last that does so before a row that fits it.
static bool find_header(reader *r) {
    throng_table_cursor cursor = {r->text, 1}, best = {0};
    char best_separator = 0, rows_separator = 0;
    for (uint32_t titles = 0; *cursor.at && titles < THRONG_MAX_TABLE_TITLES; skip_line(&cursor)) {
        const char *first = cursor.at + strspn(cursor.at, " \t");
        size_t mark = comment_mark(first);
        if (rows_separator && !mark && *first != '\n') break;
        titles += !mark && *first != '\n';
        throng_table_cursor line = {mark ? first + mark : cursor.at, cursor.line};
        if (mark && line.at[0] != ' ' && strchr(separators, line.at[0])) line.at = first; // "#,a,b"
        for (const char *s = separators; *s; s++) {
            if (!take_header(r, line, *s)) continue;
            const char *fitting = body_fits(r, *s) ? s : separators;
            while (*fitting && !body_fits(r, *fitting)) fitting++;
            if (*fitting || (!best.at && !mark)) {
                best = line;
                best_separator = *s;
                rows_separator = *fitting;
            }
            if (*fitting) break;
        }
        if (rows_separator && !mark) break;
    }
    if (!best.at || !take_header(r, best, best_separator)) return false;
    if (rows_separator) r->table->separator = rows_separator;
    return true;
}

// The separator that finds the most numbers at the start of a line, or 0 if none finds any.
static char separator_of_numbers(reader *r, throng_table_cursor line) {
    char best = 0;
    uint32_t best_score = 0;
    for (const char *s = separators; *s; s++) {
        throng_table_cursor cursor = line;
        split(&cursor, *s, &r->row);
        uint32_t numbers = leading_numbers(&r->row);
        uint32_t score = numbers ? 2 * numbers + (numbers == r->row.count) : 0;
        // Tabs among spaces only line the columns up.
        if (*s == ' ' && best == '\t' && numbers > 1 && line.at[strcspn(line.at, " \n")] == ' ')
            score++;
        if (score > best_score) best = *s, best_score = score;
    }
    return best;
}

static throng_status refuse_header(reader *r, const throng_row *header) {
    const char *const *name = r->names;
    while (name[1] && throng_table_column(header, *name) >= 0) name++;
    for (uint32_t i = 0; i < header->count; i++) {
        throng_excerpt found = quoted(header->cells[i]);
        if (throng_word_index(r->names, found.text) < 0 &&
            throng_word_meant((const char *const[]){*name, NULL}, found.text))
            return refuse(r, header->line, "no column is named '%s'; is '%s' meant to be it?",
                          *name, found.text);
    }
    return refuse(r, header->line,
                  "no column is named '%s'; expected a header that names each of %s, or no header",
                  *name, throng_words_listed(r->names).text);
}

// Columns are taken in order only if nothing above the numbers could be a header with a slip in it.
static throng_status find_numbers(reader *r) {
    throng_table *table = r->table;
    throng_table_cursor cursor = {r->text, 1}, title = {0};
    table->separator = 0;
    for (uint32_t titles = 0; titles < THRONG_MAX_TABLE_TITLES && find_content(&cursor); titles++) {
        table->separator = separator_of_numbers(r, cursor);
        if (table->separator) break;
        for (const char *s = separators; *s != ' '; s++) {
            throng_table_cursor line = cursor;
            split(&line, *s, &r->row);
            if (find_columns(r, &r->row)) return refuse_header(r, &r->row);
        }
        title = cursor;
        skip_line(&cursor);
    }
    if (!table->separator)
        return refuse(r, title.line,
                      "the table has no header or rows; expected a column for each of %s",
                      throng_words_listed(r->names).text);
    table->body = cursor;
    split(&cursor, table->separator, &r->row);
    table->width = r->row.count;
    if (title.at && r->wanted) {
        split(&title, table->width > 1 ? table->separator : ' ', &r->row);
        if (r->row.count == table->width) return refuse_header(r, &r->row);
    }
    table->header.count = 0;
    for (uint32_t i = 0; i < r->wanted; i++) r->columns[i] = i;
    return THRONG_OK;
}

// ---- The body ----

static throng_status read_row(reader *r, float *values, char *table_mark) {
    const throng_row *row = &r->row;
    // Between spaces, there is no telling which cell of a short row is missing.
    if (row->count > r->table->width ||
        (row->count < r->table->width && r->table->separator == ' '))
        return refuse(r, row->line, "the row has %u column%s; expected %u, as the %s has",
                      row->count, row->count == 1 ? "" : "s", r->table->width,
                      r->table->header.count ? "header" : "first row");
    for (uint32_t i = 0; i < r->wanted; i++) {
        if (r->columns[i] >= row->count || !row->cells[r->columns[i]].length)
            return refuse(r, row->line, "the row has no %s; expected a number in column %u",
                          r->names[i], r->columns[i] + 1);
        throng_cell cell = row->cells[r->columns[i]];
        char mark = *table_mark;
        double value;
        if (!throng_cell_number(cell, &value, &mark))
            return refuse(r, row->line, "%s is '%s'; expected a number", r->names[i],
                          quoted(cell).text);
        // One of the two would be a mark between thousands, and there is no telling which.
        if (*table_mark && mark != *table_mark)
            return refuse(r, row->line, "%s is '%s'; expected a decimal %s, as before", r->names[i],
                          quoted(cell).text, *table_mark == ',' ? "comma" : "point");
        *table_mark = mark;
        values[i] = (float)value;
    }
    return THRONG_OK;
}

static throng_status read_table(reader *r) {
    throng_table *table = r->table;
    if (!find_header(r)) RETURN_IF_FAILED(find_numbers(r));
    if (table->width == THRONG_MAX_TABLE_COLUMNS)
        return refuse(r, table->header.count ? table->header.line : table->body.line,
                      "the table is too wide; expected fewer than %d columns",
                      THRONG_MAX_TABLE_COLUMNS);
    char mark = 0;
    throng_table_cursor cursor = table->body;
    for (; throng_table_next(&cursor, table->separator, &r->row); table->row_count++) {
        size_t first = (size_t)table->row_count * r->wanted;
        if (!throng_reserve(NULL, table->values, first + r->wanted))
            return throng_fail_memory(r->err);
        RETURN_IF_FAILED(read_row(r, table->values + first, &mark));
    }
    table->decimal_commas = mark == ',';
    return THRONG_OK;
}

static uint32_t count_names(const char *const *names) {
    uint32_t count = 0;
    while (names[count] && count < THRONG_MAX_TABLE_COLUMNS) count++;
    return count;
}

bool throng_table_find_header(const char *text, const char *const *names, throng_table *out) {
    reader r = {.text = text, .names = names, .wanted = count_names(names), .table = out};
    return find_header(&r);
}

throng_status throng_table_find_rows(const char *text, const char *file, const char *const *names,
                                     throng_table *out, throng_error *err) {
    reader r = {.text = text, .file = file, .names = names, .table = out, .err = err};
    r.wanted = count_names(names);
    return find_numbers(&r);
}

throng_status throng_table_read(const char *text, const char *file, const char *const *names,
                                throng_table *out, throng_error *err) {
    reader r = {.text = text, .file = file, .names = names, .table = out, .err = err};
    r.wanted = count_names(names);
    return read_table(&r);
}
