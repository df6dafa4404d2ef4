// The groups of a DXF file, and its sections, blocks and layers.
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/dxf_file.h"
#include "formats/number.h"

enum { COMMENT = 999, LAST_CODE = 1071 };

// ---- Values ----

throng_dxf_item throng_dxf_next(throng_dxf_item item) {
    if (item->code == 0 && throng_dxf_is(item, "EOF")) return item;
    do item++;
    while (item->code != 0);
    return item;
}

const throng_dxf_group *throng_dxf_find(const throng_dxf_group *from, int code) {
    // What follows a 101 belongs to an embedded object, which uses the same codes.
    for (from++; from->code != 0 && from->code != 101; from++)
        if (from->code == code) return from;
    return NULL;
}

double throng_dxf_value(throng_dxf *d, const throng_dxf_group *group) {
    char text[64];
    size_t length = strlen(group->value);
    double value = 0;
    if (length < sizeof text) {
        memcpy(text, group->value, length + 1);
        char *comma = strchr(text, ','); // Some programs write numbers in the user's locale.
        if (comma) *comma = '.';
        if (throng_parse_number(text, length, &value)) return value;
    }
    throng_excerpt found = throng_excerpt_of(group->value, length);
    throng_dxf_fail(d, group->line, "found '%s' under group code %d; expected a finite number",
                    found.text, group->code);
    return 0;
}

double throng_dxf_number(throng_dxf *d, const throng_dxf_group *from, int code, double usual) {
    const throng_dxf_group *group = throng_dxf_find(from, code);
    return group ? throng_dxf_value(d, group) : usual;
}

int throng_dxf_whole(throng_dxf *d, const throng_dxf_group *from, int code) {
    return (int)fmax(-1e9, fmin(throng_dxf_number(d, from, code, 0), 1e9));
}

throng_point throng_dxf_point(throng_dxf *d, const throng_dxf_group *from, int code) {
    double x = throng_dxf_number(d, from, code, 0);
    return (throng_point){x, throng_dxf_number(d, from, code + 10, 0)};
}

// ---- Splitting ----

// Ends the line at `*rest`, trims it, and moves on.
static char *take_line(char **rest) {
    char *line = *rest + strspn(*rest, " \t"), *end = line + strcspn(line, "\n");
    *rest = end + (*end != 0);
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) end--;
    *end = '\0';
    return line;
}

static throng_status split(throng_dxf *d) {
    char *rest = d->text;
    uint32_t line = 0;
    for (bool is_done = false; !is_done;) {
        if (!*rest)
            return throng_cad_fail(
                &d->cad, line, "%s",
                d->group_count ? "the file ends too soon; expected EOF, so copy or save it again"
                               : "the file is empty; expected a drawing in text DXF");
        const char *code_text = take_line(&rest);
        line++;
        if (!*code_text) continue;
        char *end;
        long code = strtol(code_text, &end, 10);
        if (*end || code < -5 || code > LAST_CODE) {
            throng_excerpt found = throng_excerpt_of(code_text, strlen(code_text));
            return throng_cad_fail(&d->cad, line,
                                   "found '%s'; expected a group code of text DXF, from 0 to %d",
                                   found.text, LAST_CODE);
        }
        char *value = take_line(&rest);
        line++;
        if (code == COMMENT) continue;
        if (code == 2 || code == 8) throng_dxf_unescape(value, false);
        if (!throng_reserve(NULL, d->groups, d->group_count + 2))
            return throng_fail_memory(d->cad.err);
        d->groups[d->group_count++] = (throng_dxf_group){value, (int)code, line};
        is_done = code == 0 && strcmp(value, "EOF") == 0;
    }
    d->groups[d->group_count] = d->groups[d->group_count - 1]; // For a search from the EOF.
    return THRONG_OK;
}

// ---- Names ----

static int compare_names(const void *a, const void *b) {
    return strcasecmp(((const throng_dxf_name *)a)->name, ((const throng_dxf_name *)b)->name);
}

const throng_dxf_name *throng_dxf_named(const throng_dxf_name *names, uint32_t count,
                                        const char *name) {
    if (!count) return NULL;
    return bsearch(&(throng_dxf_name){.name = name}, names, count, sizeof *names, compare_names);
}

// `row` is in the table of layers, which need not list them all.
static throng_status add_layer(throng_dxf *d, const char *name, throng_dxf_item row) {
    uint32_t count = d->cad.layer_count, at = count;
    if (throng_dxf_named(d->layers, count, name)) return THRONG_OK;
    if (count == THRONG_MAX_CAD_LAYERS)
        return throng_cad_fail(&d->cad, 0, "there are too many layers; expected at most %d",
                               THRONG_MAX_CAD_LAYERS);
    if (!throng_reserve(NULL, d->layers, count + 1)) return throng_fail_memory(d->cad.err);
    for (; at > 0 && strcasecmp(d->layers[at - 1].name, name) > 0; at--)
        d->layers[at] = d->layers[at - 1];
    d->layers[at] = (throng_dxf_name){name, row};
    d->cad.layer_count++;
    return THRONG_OK;
}

static throng_status describe_layers(throng_dxf *d) {
    throng_cad *cad = &d->cad;
    cad->layers = throng_arena_take(&cad->arena, cad->layer_count, sizeof *cad->layers);
    if (!cad->layers) return throng_fail_memory(cad->err);
    for (uint32_t i = 0; i < cad->layer_count; i++) {
        throng_dxf_item row = d->layers[i].item;
        throng_cad_layer *layer = &cad->layers[i];
        layer->name = d->layers[i].name;
        layer->is_frozen = row && (throng_dxf_whole(d, row, 70) & 1);
        layer->is_hidden = layer->is_frozen || (row && throng_dxf_whole(d, row, 62) < 0);
    }
    return d->status;
}

static throng_status take_item(throng_dxf *d, throng_dxf_item item, const char **section) {
    const throng_dxf_group *name = throng_dxf_find(item, 2), *layer = throng_dxf_find(item, 8);
    if (throng_dxf_is(item, "SECTION") && name) {
        *section = name->value;
        if (strcmp(*section, "HEADER") == 0) d->header = item;
        if (strcmp(*section, "ENTITIES") == 0) d->entities = throng_dxf_next(item);
        return THRONG_OK;
    }
    if (throng_dxf_is(item, "LAYER") && name) return add_layer(d, name->value, item);
    if (throng_dxf_is(item, "BLOCK") && name) {
        if (!throng_reserve(NULL, d->blocks, d->block_count + 1))
            return throng_fail_memory(d->cad.err);
        d->blocks[d->block_count++] = (throng_dxf_name){name->value, item};
    }
    bool is_drawn = strcmp(*section, "ENTITIES") == 0 || strcmp(*section, "BLOCKS") == 0;
    return is_drawn && layer ? add_layer(d, layer->value, NULL) : THRONG_OK;
}

throng_status throng_dxf_parse(throng_dxf *d) {
    RETURN_IF_FAILED(split(d));
    const char *section = "";
    for (uint32_t i = 0; i < d->group_count; i++)
        if (d->groups[i].code == 0) RETURN_IF_FAILED(take_item(d, &d->groups[i], &section));
    RETURN_IF_FAILED(add_layer(d, "0", NULL));
    if (!d->entities)
        return throng_cad_fail(&d->cad, 0,
                               "there is no ENTITIES section; expected a whole drawing");
    if (d->block_count) qsort(d->blocks, d->block_count, sizeof *d->blocks, compare_names);
    return describe_layers(d);
}
