// throng fuzzy eval: a table of inputs, printed back with the outputs.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/table.h"
#include "formats/text.h"
#include "fuzzy.h"

enum { BATCH = 4096, ROOM = 1 << 16 };

// A column that is worked out: an output, or a membership.
typedef struct result {
    uint32_t variable, set; // The set is THRONG_FUZZY_NONE for an output.
    int column;             // The table's own column of that name, which it replaces; or -1.
    int decimals;
} result;

typedef struct evaluation {
    const throng_fuzzy *system;
    const char *names[THRONG_FUZZY_MAX_VARIABLES + 1]; // Of the inputs.
    uint32_t inputs[THRONG_FUZZY_MAX_VARIABLES], input_count;
    char *text;
    throng_table table;
    throng_row row;
    char separator; // For printing.
    result *results;
    uint32_t result_count;
    const result *replacements[THRONG_MAX_TABLE_COLUMNS];
    throng_minds *minds; // NULL if each row must follow the one before.
    float *batch;        // BATCH values of each variable.
    float latest[THRONG_FUZZY_MAX_VARIABLES];
    char pending[ROOM];
    size_t pending_length;
} evaluation;

// ---- Printing ----

static void flush(evaluation *e) {
    (void)fwrite(e->pending, 1, e->pending_length, stdout);
    e->pending_length = 0;
}

static void put(evaluation *e, const char *text, size_t length) {
    if (e->pending_length + length > ROOM) flush(e);
    if (length > ROOM) (void)fwrite(text, 1, length, stdout);
    else if (length) {
        memcpy(e->pending + e->pending_length, text, length);
        e->pending_length += length;
    }
}

static void put_separator(evaluation *e, uint32_t column) {
    if (column) put(e, &e->separator, 1);
}

static void put_name(evaluation *e, const char *name) {
    bool quoted = strpbrk(name, "\"\n") || strchr(name, e->separator);
    if (quoted) put(e, "\"", 1);
    for (; *name; name++) put(e, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    if (quoted) put(e, "\"", 1);
}

typedef struct heading {
    char text[520];
} heading;

static heading heading_of(const throng_fuzzy *system, const result *r) {
    heading h;
    bool is_set = r->set != THRONG_FUZZY_NONE;
    (void)snprintf(h.text, sizeof h.text, "%s%s%s", system->variables[r->variable].name,
                   is_set ? "." : "", is_set ? system->sets[r->set].name : "");
    return h;
}

static void put_header(evaluation *e) {
    const throng_row *header = &e->table.header;
    for (uint32_t i = 0; i < e->table.width; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "column%u", i + 1);
        put_separator(e, i);
        if (e->replacements[i]) put_name(e, heading_of(e->system, e->replacements[i]).text);
        else if (header->count) put(e, header->cells[i].text, header->cells[i].length);
        else put_name(e, i < e->input_count ? e->names[i] : name);
    }
    for (const result *r = e->results; r < e->results + e->result_count; r++) {
        if (r->column >= 0) continue;
        put_separator(e, 1);
        put_name(e, heading_of(e->system, r).text);
    }
    put(e, "\n", 1);
}

static void put_result(evaluation *e, const result *r, uint32_t row) {
    double value = e->batch[(size_t)r->variable * BATCH + row];
    if (r->set != THRONG_FUZZY_NONE) value = throng_fuzzy_degree(e->system, r->set, (float)value);
    // Rules would go on without a missing input, and give a number that looks as good as any.
    for (uint32_t i = 0; i < e->input_count; i++)
        if (isnan(e->batch[(size_t)e->inputs[i] * BATCH + row])) value = NAN;
    fuzzy_numeral numeral;
    size_t length = (size_t)(fuzzy_put_value(numeral.text, value, r->decimals) - numeral.text);
    bool commas = e->table.decimal_commas && e->separator != ',';
    char *point = commas ? memchr(numeral.text, '.', length) : NULL;
    if (point) *point = ',';
    put(e, numeral.text, length);
}

static void put_row(evaluation *e, uint32_t row) {
    for (uint32_t i = 0; i < e->table.width; i++) {
        put_separator(e, i);
        if (e->replacements[i]) put_result(e, e->replacements[i], row);
        else if (i < e->row.count) put(e, e->row.cells[i].text, e->row.cells[i].length);
    }
    for (const result *r = e->results; r < e->results + e->result_count; r++) {
        if (r->column >= 0) continue;
        put_separator(e, 1);
        put_result(e, r, row);
    }
    put(e, "\n", 1);
}

// ---- Inferring ----

static throng_status infer_in_turn(evaluation *e, uint32_t count, throng_error *err) {
    const throng_fuzzy *system = e->system;
    for (uint32_t row = 0; row < count; row++) {
        for (uint32_t i = 0; i < e->input_count; i++)
            e->latest[e->inputs[i]] = e->batch[(size_t)e->inputs[i] * BATCH + row];
        RETURN_IF_FAILED(throng_fuzzy_evaluate(system, e->latest, err));
        for (uint32_t i = 0; i < system->output_count; i++)
            e->batch[(size_t)system->order[i] * BATCH + row] = e->latest[system->order[i]];
    }
    return THRONG_OK;
}

static throng_status infer(evaluation *e, uint32_t first, uint32_t count, throng_error *err) {
    for (uint32_t i = 0; i < e->input_count; i++) {
        float *column = e->batch + (size_t)e->inputs[i] * BATCH;
        for (uint32_t row = 0; row < count; row++)
            column[row] = e->table.values[(size_t)(first + row) * e->input_count + i];
        if (e->minds)
            RETURN_IF_FAILED(throng_minds_write(e->minds, e->inputs[i], 0, count, column, err));
    }
    if (!e->minds) return infer_in_turn(e, count, err);
    RETURN_IF_FAILED(throng_minds_infer(e->minds, NULL, 0, err));
    for (const uint32_t *v = e->system->order; v < e->system->order + e->system->output_count; v++)
        RETURN_IF_FAILED(
            throng_minds_read(e->minds, *v, 0, count, e->batch + (size_t)*v * BATCH, err));
    return THRONG_OK;
}

static throng_status prepare_inference(evaluation *e, throng_error *err) {
    bool remembers = false;
    for (uint32_t i = 0; i < e->system->variable_count; i++) {
        remembers |= e->system->variables[i].keeps;
        e->latest[i] = (float)e->system->variables[i].fallback;
    }
    e->batch = throng_allocate(NULL, e->system->variable_count, BATCH * sizeof *e->batch);
    if (!e->batch) return throng_fail_memory(err);
    if (remembers || !e->table.row_count) return THRONG_OK;
    throng_minds_def def;
    throng_minds_def_init(&def);
    def.system = e->system;
    def.count = e->table.row_count < BATCH ? e->table.row_count : BATCH;
    return throng_minds_create(&def, &e->minds, err);
}

// ---- The table ----

static bool is_input_column(const evaluation *e, int column) {
    for (uint32_t i = 0; i < e->input_count; i++)
        if (throng_table_column(&e->table.header, e->names[i]) == column) return true;
    return false;
}

static void add_result(evaluation *e, result r) {
    r.column = throng_table_column(&e->table.header, heading_of(e->system, &r).text);
    if (r.column >= 0 && (e->replacements[r.column] || is_input_column(e, r.column))) r.column = -1;
    if (r.column >= 0) e->replacements[r.column] = &e->results[e->result_count];
    e->results[e->result_count++] = r;
}

static throng_status list_results(evaluation *e, bool memberships, throng_error *err) {
    const throng_fuzzy *system = e->system;
    e->results = throng_allocate(NULL, system->output_count + system->set_count, sizeof(result));
    if (!e->results) return throng_fail_memory(err);
    for (uint32_t i = 0; (memberships || !system->output_count) && i < system->set_count; i++)
        if (!system->variables[system->sets[i].variable].is_output)
            add_result(e, (result){system->sets[i].variable, i, .decimals = 6});
    for (uint32_t i = 0; i < system->variable_count; i++)
        if (system->variables[i].is_output)
            add_result(e, (result){i, THRONG_FUZZY_NONE,
                                   .decimals = fuzzy_decimals(&system->variables[i])});
    return THRONG_OK;
}

static throng_status read_table(evaluation *e, const char *path, throng_error *err) {
    for (uint32_t i = 0; i < e->system->variable_count; i++) {
        if (e->system->variables[i].is_output) continue;
        e->names[e->input_count] = e->system->variables[i].name;
        e->inputs[e->input_count++] = i;
    }
    if (!e->input_count || e->input_count >= THRONG_MAX_TABLE_COLUMNS)
        return throng_fail_at(err, THRONG_BAD_INPUT, e->system->file, 0,
                              "the rules have %u inputs; expected 1 to %d for a table",
                              e->input_count, THRONG_MAX_TABLE_COLUMNS - 1);
    RETURN_IF_FAILED(throng_text_load(path, &e->text, err));
    RETURN_IF_FAILED(throng_table_read(e->text, path, e->names, &e->table, err));
    // One column shows no separator, so the file's name picks it.
    if (e->table.width == 1 && e->table.separator == '\t' && !throng_has_extension(path, ".tsv"))
        e->separator = throng_has_extension(path, ".fld") ? ' '
                       : e->table.decimal_commas          ? ';'
                                                          : ',';
    else e->separator = e->table.separator;
    return THRONG_OK;
}

static throng_status evaluate(evaluation *e, const char *path, bool memberships,
                              throng_error *err) {
    RETURN_IF_FAILED(read_table(e, path, err));
    RETURN_IF_FAILED(list_results(e, memberships, err));
    RETURN_IF_FAILED(prepare_inference(e, err));
    put_header(e);
    throng_table_cursor cursor = e->table.body;
    for (uint32_t first = 0; first < e->table.row_count && !ferror(stdout); first += BATCH) {
        uint32_t count = e->table.row_count - first < BATCH ? e->table.row_count - first : BATCH;
        RETURN_IF_FAILED(infer(e, first, count, err));
        for (uint32_t row = 0; row < count; row++)
            if (throng_table_next(&cursor, e->table.separator, &e->row)) put_row(e, row);
    }
    flush(e);
    return ferror(stdout) ? throng_fail(err, THRONG_SYSTEM_ERROR,
                                        "throng: cannot write standard output: %s", strerror(errno))
                          : THRONG_OK;
}

throng_status fuzzy_eval(char **arguments, fuzzy_request *request, throng_error *err) {
    bool memberships = false;
    const option options[] = {
        {"--memberships", NULL, "Add a column for each set of each input", .flag = &memberships},
        {0},
    };
    const command_syntax syntax = {
        .name = "fuzzy eval",
        .more = "TABLE",
        .about = "Prints the table with a named column for each output. Its columns may be parted\n"
                 "by commas, semicolons, tabs or spaces. A header names the inputs, in any order;\n"
                 "with none, they come first, in the order of the rule file. - is standard input.",
        .examples = "  throng fuzzy eval stairs.fcl stairs.csv > results.csv\n"
                    "  echo 25 7.5 | throng fuzzy eval stairs.fcl -\n",
        .options = options,
    };
    RETURN_IF_FAILED(fuzzy_begin(syntax, arguments, 1, 1, request, err));
    if (!request->system) return THRONG_OK;
    const char *path = request->rest.items[0];
    evaluation *e = throng_allocate(NULL, 1, sizeof *e);
    if (!e) return throng_fail_memory(err);
    e->system = request->system;
    throng_status status =
        evaluate(e, strcmp(path, "-") == 0 ? "/dev/stdin" : path, memberships, err);
    throng_minds_destroy(e->minds);
    void *blocks[] = {e->text, e->table.values, e->results, e->batch, e};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) throng_release(NULL, blocks[i]);
    return status;
}
