// GEOS reads each polygon. The walk through the text around them is ours, because GEOS gives no
// line numbers, sets no limit on nesting, and silently drops whatever follows the first geometry.
#include "formats/wkt.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/geos.h"
#include "formats/number.h"
#include "formats/text.h"

// ---- Tokens ----

// A bracket, a separator, or a run of anything else. It is empty at the end of the text.
typedef struct token {
    const char *text;
    size_t length;
    uint32_t line; // Counted from 0.
} token;

#define SPACES " \t\n\r\f\v"
#define SIGNS "(),;\"'"

static token token_at(const char *at, uint32_t line) {
    uint32_t last_line = line;
    while (*at) {
        if (*at == '#' || (at[0] == '-' && at[1] == '-')) at += strcspn(at, "\n");
        else if (strchr(SPACES, *at)) line += *at++ == '\n';
        else return (token){at, strchr(SIGNS, *at) ? 1 : strcspn(at, SPACES SIGNS), line};
    }
    return (token){at, 0, last_line};
}

static token token_after(token now) { return token_at(now.text + now.length, now.line); }

static bool starts_with(token word, const char *start) {
    return word.length >= strlen(start) && strncasecmp(word.text, start, strlen(start)) == 0;
}

static bool is(token word, const char *text) {
    return word.length == strlen(text) && starts_with(word, text);
}

static bool is_dimension(token word) { return is(word, "Z") || is(word, "M") || is(word, "ZM"); }

// Quotes and commas come with geometries that were copied from a table or a query.
static token skip_separators(token now) {
    while (now.length == 1 && strchr(",;\"'", now.text[0])) now = token_after(now);
    return now;
}

typedef enum geometry { UNKNOWN, POLYGON, POLYGONS, COLLECTION, NO_AREA, CURVED } geometry;

static geometry geometry_named(token word) {
    static const struct {
        const char *name;
        geometry type;
    } types[] = {
        {"POLYGON", POLYGON},       {"TRIANGLE", POLYGON},
        {"MULTIPOLYGON", POLYGONS}, {"TIN", POLYGONS},
        {"POINT", NO_AREA},         {"GEOMETRYCOLLECTION", COLLECTION},
        {"MULTIPOINT", NO_AREA},    {"POLYHEDRALSURFACE", POLYGONS},
        {"LINESTRING", NO_AREA},    {"MULTILINESTRING", NO_AREA},
        {"LINEARRING", NO_AREA},    {"CURVEPOLYGON", CURVED},
        {"MULTISURFACE", CURVED},   {"CIRCULARSTRING", CURVED},
        {"COMPOUNDCURVE", CURVED},  {"MULTICURVE", CURVED},
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (!starts_with(word, types[i].name)) continue;
        size_t length = strlen(types[i].name);
        token suffix = {word.text + length, word.length - length, word.line};
        if (suffix.length == 0 || is_dimension(suffix)) return types[i].type;
    }
    return UNKNOWN;
}

bool throng_wkt_recognise(const char *text) {
    token first = skip_separators(token_at(text, 0)), second = token_after(first);
    if (starts_with(first, "SRID=")) return true;
    return geometry_named(first) != UNKNOWN &&
           (is(second, "(") || is(second, "EMPTY") || is_dimension(second));
}

// ---- The reader ----

typedef struct reader {
    token now;
    throng_origin origin;
    throng_geos *geos;
    throng_shape *shape;
    throng_error *err;
    uint32_t polygons; // How many have begun.
    // The polygon in hand: its text in two dimensions, and the line of each of its rings.
    char *plain;
    size_t plain_length;
    uint32_t *ring_lines;
    uint32_t rings, points;
} reader;

#define fail_on(r, at, ...)                                                                        \
    throng_fail_at((r)->err, THRONG_BAD_INPUT, (r)->origin.file,                                   \
                   (r)->origin.line + ((r)->origin.keeps_lines ? (at) : 0), __VA_ARGS__)

static throng_status fail_expecting(const reader *r, const char *expected) {
    if (r->now.length == 0)
        return fail_on(r, r->now.line, "the WKT ends too soon; expected %s", expected);
    throng_excerpt found = throng_excerpt_of(r->now.text, r->now.length);
    return fail_on(r, r->now.line, "found '%s' in the WKT; expected %s", found.text, expected);
}

// Gives a line to a failure that has none.
static throng_status locate(const reader *r, uint32_t line, throng_status status) {
    if (status != THRONG_BAD_INPUT || !r->err) return status;
    return fail_on(r, line, "polygon %u: %s", r->polygons, r->err->message);
}

static bool accept(reader *r, const char *text) {
    if (!is(r->now, text)) return false;
    r->now = token_after(r->now);
    return true;
}

static throng_status expect(reader *r, const char *text, const char *expected) {
    return accept(r, text) ? THRONG_OK : fail_expecting(r, expected);
}

static throng_status emit(reader *r, const char *text, size_t length) {
    if (!throng_reserve(NULL, r->plain, r->plain_length + length + 2))
        return throng_fail_memory(r->err);
    for (size_t i = 0; i < length; i++)
        if (text[i] != '_') r->plain[r->plain_length++] = text[i];
    r->plain[r->plain_length++] = ' ';
    r->plain[r->plain_length] = '\0';
    return THRONG_OK;
}

static throng_status read_coordinate(reader *r, double *out) {
    if (!throng_parse_number(r->now.text, r->now.length, out))
        return fail_expecting(r, "a finite number, as in POLYGON ((0 0, 8.5 0, 8.5 4, 0 0))");
    if (fabs(*out) > THRONG_MAX_COORDINATE) return fail_expecting(r, "metres from -1e9 to 1e9");
    RETURN_IF_FAILED(emit(r, r->now.text, r->now.length));
    r->now = token_after(r->now);
    return THRONG_OK;
}

// `extras` counts heights and measures. PostGIS writes NaN for those that it lacks.
static throng_status read_point(reader *r, throng_point *point, int *extras) {
    if (++r->points > 2 * THRONG_MAX_VERTICES) // Closing points do not count towards the limit.
        return fail_on(r, r->now.line, "too many points; expected at most %d in all",
                       THRONG_MAX_VERTICES);
    RETURN_IF_FAILED(read_coordinate(r, &point->x));
    RETURN_IF_FAILED(read_coordinate(r, &point->y));
    double unused;
    for (*extras = 0; *extras < 2; ++*extras) {
        if (!throng_parse_number(r->now.text, r->now.length, &unused) && !is(r->now, "NaN")) break;
        r->now = token_after(r->now);
    }
    return THRONG_OK;
}

static throng_status read_ring(reader *r) {
    uint32_t line = r->now.line, count = 1;
    if (!throng_reserve(NULL, r->ring_lines, r->rings + 1)) return throng_fail_memory(r->err);
    r->ring_lines[r->rings++] = line;
    RETURN_IF_FAILED(expect(r, "(", "'(' and a ring of points, as in POLYGON ((0 0, ...))"));
    RETURN_IF_FAILED(emit(r, "(", 1));
    throng_point first;
    int first_extras;
    RETURN_IF_FAILED(read_point(r, &first, &first_extras));
    throng_point last = first;
    for (int extras; accept(r, ","); count++) {
        uint32_t point_line = r->now.line;
        RETURN_IF_FAILED(emit(r, ",", 1));
        RETURN_IF_FAILED(read_point(r, &last, &extras));
        // A lost comma would otherwise turn a corner into a height and a measure.
        if (extras != first_extras)
            return fail_on(r, point_line,
                           "point %u of a ring of polygon %u has %d numbers; expected %d, like the "
                           "first, with commas only between points",
                           count + 1, r->polygons, 2 + extras, 2 + first_extras);
    }
    RETURN_IF_FAILED(expect(r, ")", "',' or ')' after a point"));
    if (first.x != last.x || first.y != last.y)
        return fail_on(r, line,
                       "a ring of polygon %u is not closed; expected it to end at its first point, "
                       "(%.12g, %.12g)",
                       r->polygons, first.x, first.y);
    if (count < 4)
        return fail_on(r, line, "a ring of polygon %u has %u points; expected at least 4",
                       r->polygons, count);
    return emit(r, ")", 1);
}

static throng_status refuse_crossings(reader *r, const throng_ring *rings) {
    for (uint32_t i = 0; i < r->rings; i++) {
        bool crosses = false;
        throng_point at = {0};
        uint32_t line = r->ring_lines[i];
        RETURN_IF_FAILED(
            locate(r, line, throng_geos_find_crossing(r->geos, &rings[i], &crosses, &at, r->err)));
        if (!crosses) continue;
        if (i == 0)
            return fail_on(r, line,
                           "polygon %u crosses itself at (%.12g, %.12g); expected an outline with "
                           "no self-intersection",
                           r->polygons, at.x, at.y);
        return fail_on(r, line,
                       "hole %u of polygon %u crosses itself at (%.12g, %.12g); expected a ring "
                       "with no self-intersection",
                       i, r->polygons, at.x, at.y);
    }
    return THRONG_OK;
}

static throng_status read_polygon(reader *r) {
    uint32_t line = r->now.line, first_ring = r->shape->ring_count;
    r->polygons++;
    if (accept(r, "EMPTY")) return THRONG_OK;
    r->plain_length = r->rings = r->points = 0;
    RETURN_IF_FAILED(expect(r, "(", "'(' and the rings of a polygon"));
    RETURN_IF_FAILED(emit(r, "POLYGON (", strlen("POLYGON (")));
    RETURN_IF_FAILED(read_ring(r));
    while (accept(r, ",")) {
        if (accept(r, "EMPTY")) continue;
        RETURN_IF_FAILED(emit(r, ",", 1));
        RETURN_IF_FAILED(read_ring(r));
    }
    RETURN_IF_FAILED(expect(r, ")", "',' or ')' after a ring"));
    RETURN_IF_FAILED(emit(r, ")", 1));
    RETURN_IF_FAILED(
        locate(r, line, throng_geos_read_polygon(r->geos, r->plain, r->shape, r->err)));
    return refuse_crossings(r, r->shape->rings + first_ring);
}

static throng_status skip_points(reader *r) {
    if (accept(r, "EMPTY")) return THRONG_OK;
    RETURN_IF_FAILED(expect(r, "(", "'(' and points"));
    for (size_t depth = 1; depth > 0; r->now = token_after(r->now)) {
        if (r->now.length == 0 || geometry_named(r->now) != UNKNOWN)
            return fail_expecting(r, "')'");
        depth += (size_t)(is(r->now, "(") - is(r->now, ")"));
    }
    r->shape->ignored++;
    return THRONG_OK;
}

static throng_status read_geometry(reader *r, int depth);

static throng_status read_members(reader *r, geometry type, int depth) {
    if (accept(r, "EMPTY")) return THRONG_OK;
    if (depth >= THRONG_MAX_WKT_DEPTH)
        return fail_on(r, r->now.line, "collections are nested too deeply; expected at most %d",
                       THRONG_MAX_WKT_DEPTH);
    RETURN_IF_FAILED(expect(r, "(", "'(' or EMPTY"));
    do {
        RETURN_IF_FAILED(type == POLYGONS ? read_polygon(r) : read_geometry(r, depth + 1));
    } while (accept(r, ","));
    return expect(r, ")", "',' or ')' after a member of a collection");
}

static throng_status read_geometry(reader *r, int depth) {
    if (starts_with(r->now, "SRID=")) {
        r->now = token_after(r->now);
        RETURN_IF_FAILED(expect(r, ";", "';' after the SRID"));
    }
    geometry type = geometry_named(r->now);
    if (type == UNKNOWN) return fail_expecting(r, "POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION");
    if (type == CURVED) return fail_expecting(r, "straight edges: export curves as segments");
    r->now = token_after(r->now);
    if (is_dimension(r->now)) r->now = token_after(r->now);
    if (type == NO_AREA) return skip_points(r);
    return type == POLYGON ? read_polygon(r) : read_members(r, type, depth);
}

static throng_status read_geometries(reader *r) {
    uint32_t rings_before = r->shape->ring_count;
    for (r->now = skip_separators(r->now); r->now.length; r->now = skip_separators(r->now))
        RETURN_IF_FAILED(read_geometry(r, 0));
    if (r->shape->ring_count > rings_before) return THRONG_OK;
    return fail_on(r, 0, "the WKT %s; expected a POLYGON, as in POLYGON ((0 0, 8 0, 8 4, 0 0))",
                   r->shape->ignored ? "has only points and lines" : "is empty");
}

throng_status throng_wkt_read(const char *text, throng_origin origin, throng_shape *shape,
                              throng_error *err) {
    reader r = {.now = token_at(text, 0), .origin = origin, .shape = shape, .err = err};
    RETURN_IF_FAILED(throng_geos_create(&r.geos, err));
    throng_status status = read_geometries(&r);
    throng_geos_destroy(r.geos);
    throng_release(NULL, r.plain);
    throng_release(NULL, r.ring_lines);
    return status;
}
