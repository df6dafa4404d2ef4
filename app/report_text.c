// The words and tables of a report.
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "formats/csv_cells.h"
#include "report_files.h"
#include "report_page.h"

static void put_escaped(FILE *to, const char *text) {
    for (; *text; text++)
        if (strchr("<>&\"'", *text)) (void)fprintf(to, "&#%d;", *text);
        else (void)fputc((unsigned char)*text < ' ' && !strchr("\n\t", *text) ? ' ' : *text, to);
}

void put(page *p, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (const char *at = format; *at; at++) {
        if (*at != '%' || *++at == '%') {
            (void)fputc(*at, p->to);
            continue;
        }
        int digits = 6;
        if (*at == '.') {
            digits = at[1] == '*' ? va_arg(values, int) : at[1] - '0';
            at += 2;
        }
        if (*at == 's') put_escaped(p->to, va_arg(values, const char *));
        else if (*at == 'u') (void)fprintf(p->to, "%u", va_arg(values, unsigned));
        else (void)fprintf(p->to, *at == 'f' ? "%.*f" : "%.*g", digits, va_arg(values, double));
    }
    va_end(values);
}

void put_file(page *p, const char *name) {
    for (const report_file *file = report_files; file->name; file++)
        if (strcmp(file->name, name) == 0) (void)fputs(file->text, p->to);
}

// ---- Phrases ----

phrase phrase_of(const char *format, ...) {
    phrase out;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(out.text, sizeof out.text, format, values);
    va_end(values);
    return out;
}

phrase count_phrase(double count) {
    double whole = round(count);
    if (!(whole >= 1000)) return phrase_of("%.0f", whole);
    return phrase_of("%.100s,%03.0f", count_phrase(floor(whole / 1000)).text, fmod(whole, 1000));
}

phrase people_phrase(double count) {
    return phrase_of("%.100s %s", count_phrase(count).text,
                     round(count) == 1 ? "person" : "people");
}

#define TIE "\xc2\xa0" // A space at which no line breaks.

double as_printed(double value) { return strtod(phrase_of("%.1f", value).text, NULL); }

phrase time_phrase(double seconds) {
    double shown = as_printed(seconds);
    int decimals = shown != floor(shown);
    if (shown < 60) return phrase_of("%.*f" TIE "s", decimals, shown);
    return phrase_of("%.0f" TIE "min" TIE "%0*.*f" TIE "s", floor(shown / 60), 2 + 2 * decimals,
                     decimals, fmod(shown, 60));
}

phrase seed_phrase(uint64_t seed) { return phrase_of("%" PRIu64, seed); }

phrase point_phrase(throng_point at) { return phrase_of("%.1f," TIE "%.1f", at.x, at.y); }

void put_variant(page *p, const finding *one) {
    put(p,
        "<span class=\"variant\"><svg class=\"sample v%u\" aria-hidden=\"true\"><line x2=\"100%%\" "
        "y1=\"50%%\" y2=\"50%%\"/></svg><bdi>%s</bdi></span>",
        style_of(p, one), one->variant->name);
}

void caption_open(page *p) { put(p, "<figcaption><b>Figure %u.</b> ", ++p->figures); }

// ---- Tables ----

static void csv_text(FILE *to, const char *text) {
    (void)fputs(csv_looks_like_formula(text) ? "\"'" : "\"", to);
    for (; *text; text++) (void)fprintf(to, *text == '"' ? "\"%c" : "%c", *text);
    (void)fputc('"', to);
}

void table_open(page *p, const char *name, const char *caption, const char *const *columns) {
    struct open_table *t = &p->table;
    *t = (struct open_table){.name = name};
    for (int count = 0; *columns && count < MOST_COLUMNS; columns++)
        if (**columns != '@' || p->f->count > 1) t->columns[count++] = *columns;
    t->csv = open_memstream(&t->text, &t->size);
    p->failed |= !t->csv;
    put(p, "<div class=\"table\" id=\"table-%s\"><p class=\"caption\"><b>Table %u.</b> %s</p>",
        name, ++p->tables, caption);
    put(p, "<div class=\"scroll\"><table>\n<thead><tr>");
    for (const char *const *column = t->columns; *column; column++) {
        const char *title = *column + (strchr("#~@", **column) != NULL);
        put(p, "<th%s>%s</th>", strchr("#~", **column) ? " class=n" : "", title);
        if (!t->csv) continue;
        if (**column == '~') (void)fprintf(t->csv, "\"%s: from\",\"%s: to\"", title, title);
        else csv_text(t->csv, title);
        (void)fputc(column[1] ? ',' : '\n', t->csv);
    }
    put(p, "</tr></thead>\n<tbody>");
}

static void cell_open(page *p, bool is_number) {
    if (!p->table.column) put(p, "<tr>");
    put(p, "<td%s>", is_number ? " class=n" : "");
}

static void cell_close(page *p) {
    struct open_table *t = &p->table;
    if (!t->columns[++t->column]) t->column = 0;
    put(p, t->column ? "</td>" : "</td></tr>\n");
    if (t->csv) (void)fputc(t->column ? ',' : '\n', t->csv);
}

void cell_text(page *p, const char *text) {
    cell_open(p, p->table.columns[p->table.column][0] == '#');
    put(p, "%s", text);
    if (p->table.csv) csv_text(p->table.csv, text);
    cell_close(p);
}

void cell_variant(page *p, const finding *one) {
    if (p->f->count == 1) return;
    cell_open(p, false);
    put_variant(p, one);
    if (p->table.csv) csv_text(p->table.csv, one->variant->name);
    cell_close(p);
}

static void put_value(page *p, double value, int decimals) {
    bool is_negative = round(value * pow(10, decimals)) < 0;
    if (isnan(value)) put(p, "&ndash;");
    else if (isinf(value)) put(p, "not reached");
    else if (decimals) put(p, is_negative ? "&minus;%.*f" : "%.*f", decimals, fabs(value));
    else put(p, is_negative ? "&minus;%s" : "%s", count_phrase(fabs(value)).text);
}

static void csv_value(page *p, double value, const char *after) {
    if (!p->table.csv) return;
    if (isfinite(value)) (void)fprintf(p->table.csv, "%.10g", value);
    (void)fprintf(p->table.csv, "%s%s", isinf(value) ? "not reached" : "", after);
}

void cell_rounded(page *p, double shown, double exact, int decimals) {
    cell_open(p, true);
    put_value(p, shown, decimals);
    csv_value(p, exact, "");
    cell_close(p);
}

void cell_number(page *p, double value, int decimals) { cell_rounded(p, value, value, decimals); }

void cell_range(page *p, double low, double high, int decimals) {
    cell_open(p, true);
    put_value(p, low, decimals);
    if (!isnan(low)) put(p, " to ");
    if (!isnan(low)) put_value(p, high, decimals);
    csv_value(p, low, ",");
    csv_value(p, high, "");
    cell_close(p);
}

void cell_mean(page *p, const estimate *e, int decimals) {
    if (!e->unfinished) cell_number(p, e->mean, decimals);
    else cell_text(p, e->unfinished == e->count ? "not reached" : "not in every run");
}

void table_close(page *p) {
    struct open_table *t = &p->table;
    put(p, "</tbody></table></div>");
    if (!t->csv) return;
    bool is_whole = fclose(t->csv) == 0;
    p->failed |= !is_whole;
    // With the byte-order mark, spreadsheets take it for UTF-8.
    put(p, "<a class=\"csv\" download=\"%s.csv\" href=\"data:text/csv;charset=utf-8,%%EF%%BB%%BF",
        t->name);
    for (size_t i = 0; is_whole && i < t->size; i++) {
        unsigned char c = (unsigned char)t->text[i];
        bool is_plain = (c >= ',' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
        (void)fprintf(p->to, is_plain ? "%c" : "%%%02X", c);
    }
    put(p, "\">CSV</a></div>\n");
    free(t->text);
}
