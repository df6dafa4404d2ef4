// OpenStreetMap's XML. An extract is too large for formats/xml.h's tree, so it is read as it comes.
#include <expat.h>
#include <math.h>
#include <string.h>

#include "base/decimal.h"
#include "base/error.h"
#include "base/try.h"
#include "base/words.h"
#include "formats/osm.h"

typedef struct reader {
    throng_osm osm;
    XML_Parser parser;
    throng_status status;
    uint32_t depth, skipped_lines;
    int kind; // Of the element being read, or -1.
    int64_t id;
    throng_point at;
} reader;

static uint32_t line_now(const reader *r) {
    return (uint32_t)XML_GetCurrentLineNumber(r->parser) + r->skipped_lines;
}

#define refuse(r, ...)                                                                             \
    throng_fail_at((r)->osm.err, THRONG_BAD_INPUT, (r)->osm.path, line_now(r), __VA_ARGS__)

static const char *value_of(const char **pairs, const char *name) {
    for (; *pairs; pairs += 2)
        if (strcmp(pairs[0], name) == 0) return pairs[1];
    return "";
}

static throng_status read_number(const reader *r, const char **pairs, const char *name,
                                 double limit, double *out) {
    const char *text = value_of(pairs, name);
    if (throng_parse_number(text, strlen(text), out) && fabs(*out) <= limit) return THRONG_OK;
    return refuse(r, "%s is '%s'; expected a number from -%g to %g", name,
                  throng_excerpt_of(text, strlen(text)).text, limit, limit);
}

static throng_status read_id(const reader *r, const char **pairs, const char *name, int64_t *out) {
    double id;
    RETURN_IF_FAILED(read_number(r, pairs, name, 9e15, &id));
    *out = (int64_t)id;
    return THRONG_OK;
}

static throng_status read_bounds(reader *r, const char **pairs) {
    throng_box box;
    RETURN_IF_FAILED(read_number(r, pairs, "minlon", 180, &box.x0));
    RETURN_IF_FAILED(read_number(r, pairs, "minlat", 180, &box.y0));
    RETURN_IF_FAILED(read_number(r, pairs, "maxlon", 180, &box.x1));
    RETURN_IF_FAILED(read_number(r, pairs, "maxlat", 180, &box.y1));
    throng_box *all = &r->osm.out->bounds; // JOSM writes one for each download.
    if (all->x1 > all->x0)
        box = (throng_box){fmin(box.x0, all->x0), fmin(box.y0, all->y0), fmax(box.x1, all->x1),
                           fmax(box.y1, all->y1)};
    *all = box;
    return THRONG_OK;
}

static throng_status start_element(reader *r, const char *name, const char **pairs) {
    static const char *const kinds[] = {"node", "way", "relation", NULL};
    r->kind = throng_word_index(kinds, name);
    if (strcmp(name, "bounds") == 0) return read_bounds(r, pairs);
    if (strcmp(value_of(pairs, "action"), "delete") == 0 ||
        strcmp(value_of(pairs, "visible"), "false") == 0)
        r->kind = -1;
    if (r->kind < 0) return THRONG_OK;
    RETURN_IF_FAILED(read_id(r, pairs, "id", &r->id));
    if (r->kind != THRONG_OSM_NODE) return THRONG_OK;
    RETURN_IF_FAILED(read_number(r, pairs, "lon", 180, &r->at.x));
    return read_number(r, pairs, "lat", 180, &r->at.y);
}

static throng_status read_detail(reader *r, const char *name, const char **pairs) {
    if (strcmp(name, "tag") == 0) {
        const char *key = value_of(pairs, "k"), *value = value_of(pairs, "v");
        return throng_osm_add_tag(&r->osm, key, strlen(key), value, strlen(value));
    }
    bool is_way = strcmp(name, "member") == 0 && strcmp(value_of(pairs, "type"), "way") == 0;
    if (r->kind == THRONG_OSM_WAY ? strcmp(name, "nd") != 0 : !is_way) return THRONG_OK;
    int64_t id;
    RETURN_IF_FAILED(read_id(r, pairs, "ref", &id));
    return throng_osm_add_member(&r->osm, id, strcmp(value_of(pairs, "role"), "inner") == 0);
}

static void stop_if_failed(reader *r, throng_status status) {
    r->status = status;
    if (status != THRONG_OK) XML_StopParser(r->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **pairs) {
    reader *r = context;
    if (r->status != THRONG_OK) return;
    r->depth++;
    if (r->depth == 1 && strcmp(name, "osm") != 0)
        stop_if_failed(r, refuse(r, "the outermost tag is <%s>; expected <osm>",
                                 throng_excerpt_of(name, strlen(name)).text));
    else if (r->depth == 2) stop_if_failed(r, start_element(r, name, pairs));
    else if (r->depth == 3 && r->kind >= 0) stop_if_failed(r, read_detail(r, name, pairs));
}

static void on_end(void *context, const char *name) {
    (void)name;
    reader *r = context;
    if (r->status != THRONG_OK || r->depth-- != 2 || r->kind < 0) return;
    stop_if_failed(r, r->kind == THRONG_OSM_NODE
                          ? throng_osm_end_node(&r->osm, r->id, r->at)
                          : throng_osm_end_list(&r->osm, (throng_osm_kind)r->kind, r->id));
}

// With no entities, nothing can expand or reach outside the file.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_subset) {
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    reader *r = context;
    stop_if_failed(r, refuse(r, "there is a DOCTYPE; expected OpenStreetMap XML, which has none"));
}

static throng_status parse(reader *r, const char *text) {
    for (; *text == ' ' || *text == '\t' || *text == '\n'; text++)
        r->skipped_lines += *text == '\n';
    XML_SetUserData(r->parser, r);
    XML_SetElementHandler(r->parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(r->parser, on_doctype);
    if (XML_Parse(r->parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK ||
        r->status != THRONG_OK)
        return r->status;
    return refuse(r, "%s; expected whole and well-formed OpenStreetMap XML",
                  XML_ErrorString(XML_GetErrorCode(r->parser)));
}

throng_status throng_osm_xml_read(const char *text, const char *path, throng_features *out,
                                  throng_error *err) {
    *out = (throng_features){0};
    reader r = {.osm = {.path = path, .out = out, .err = err}, .parser = XML_ParserCreate("UTF-8")};
    throng_status status = r.parser ? parse(&r, text) : throng_fail_memory(err);
    if (r.parser) XML_ParserFree(r.parser);
    return throng_osm_finish(&r.osm, status);
}
