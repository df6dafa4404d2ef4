#include "formats/grid_map.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <throng/policy.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/number.h"

#define SPACES " \t"
#define OPEN ".GS"     // Ground, and swamp.
#define BLOCKED "@OTW" // Out of bounds, trees and water.

// One line at a time, without the spaces round it.
typedef struct grid_lines {
    const char *rest, *at;
    size_t length;
    throng_origin origin;
} grid_lines;

#define fail_in(lines, err, ...)                                                                   \
    throng_fail_at((err), THRONG_BAD_INPUT, (lines)->origin.file, (lines)->origin.line, __VA_ARGS__)

static grid_lines lines_of(const char *text, throng_origin origin) {
    origin.line = 0;
    return (grid_lines){text, text, 0, origin};
}

// Skips blank lines. At the end it gives false, and an empty line.
static bool next_line(grid_lines *l) {
    for (l->length = 0; !l->length && *l->rest; l->origin.line++) {
        l->at = l->rest + strspn(l->rest, SPACES);
        l->length = strcspn(l->at, "\n");
        l->rest = l->at + l->length + (l->at[l->length] == '\n');
        while (l->length && strchr(SPACES, l->at[l->length - 1])) l->length--;
    }
    return l->length;
}

static int shown(const grid_lines *l) { return l->length < 40 ? (int)l->length : 40; }

// Takes the word from the start of the line, if it is there.
static bool take_word(grid_lines *l, const char *word) {
    size_t length = strlen(word);
    if (l->length < length || strncasecmp(l->at, word, length) != 0 ||
        (l->length > length && !strchr(SPACES, l->at[length])))
        return false;
    if (l->length > length) length += strspn(l->at + length, SPACES);
    l->at += length;
    l->length -= length;
    return true;
}

bool throng_grid_map_recognise(const char *text) {
    grid_lines l = lines_of(text, (throng_origin){0});
    return next_line(&l) && take_word(&l, "type") && take_word(&l, "octile");
}

static throng_status read_side(const grid_lines *l, const char *name, uint32_t *side,
                               throng_error *err) {
    double number;
    if (!throng_parse_number(l->at, l->length, &number) ||
        !(number >= 1 && number <= THRONG_MAX_POLICY_SIDE) || number != floor(number))
        return fail_in(l, err, "%s is '%.*s'; expected a whole number from 1 to %d", name, shown(l),
                       l->at, THRONG_MAX_POLICY_SIDE);
    *side = (uint32_t)number;
    return THRONG_OK;
}

static throng_status read_header(grid_lines *l, throng_grid_map *map, throng_error *err) {
    if (!throng_grid_map_recognise(l->rest))
        return throng_fail_at(err, THRONG_BAD_INPUT, l->origin.file, 1,
                              "this is not a Moving AI map; expected 'type octile'");
    (void)next_line(l);
    while (!map->rows || !map->columns) {
        (void)next_line(l);
        if (!map->rows && take_word(l, "height"))
            RETURN_IF_FAILED(read_side(l, "height", &map->rows, err));
        else if (!map->columns && take_word(l, "width"))
            RETURN_IF_FAILED(read_side(l, "width", &map->columns, err));
        else
            return fail_in(l, err, "found '%.*s'; expected '%s' and a number", shown(l), l->at,
                           map->rows ? "width" : "height");
    }
    if (next_line(l) && take_word(l, "map") && !l->length) return THRONG_OK;
    return fail_in(l, err, "found '%.*s'; expected 'map' on a line of its own", shown(l), l->at);
}

static throng_status read_row(const grid_lines *l, uint32_t columns, float *costs,
                              throng_error *err) {
    size_t known = strspn(l->at, OPEN BLOCKED);
    if (known < l->length)
        return fail_in(
            l, err,
            "cell %zu of the row is unknown; expected one of %s for ground, or of %s for "
            "a wall",
            known + 1, OPEN, BLOCKED);
    if (l->length != columns)
        return fail_in(l, err, "the row has %zu cells; expected the map's width, %u", l->length,
                       columns);
    for (uint32_t x = 0; x < columns; x++) costs[x] = strchr(OPEN, l->at[x]) ? 1 : INFINITY;
    return THRONG_OK;
}

throng_status throng_grid_map_read(const char *text, throng_origin origin, throng_grid_map *out,
                                   throng_error *err) {
    grid_lines l = lines_of(text, origin);
    *out = (throng_grid_map){0};
    RETURN_IF_FAILED(read_header(&l, out, err));
    out->costs = throng_allocate(NULL, (size_t)out->columns * out->rows, sizeof *out->costs);
    if (!out->costs) return throng_fail_memory(err);
    for (uint32_t row = 0; row < out->rows; row++) {
        if (!next_line(&l))
            return fail_in(&l, err, "the map ends after %u rows; expected its height, %u", row,
                           out->rows);
        RETURN_IF_FAILED(read_row(&l, out->columns,
                                  out->costs + (size_t)(out->rows - 1 - row) * out->columns, err));
    }
    if (!next_line(&l)) return THRONG_OK;
    return fail_in(&l, err, "the map goes on; expected only its height, %u rows", out->rows);
}

throng_status throng_grid_map_read_shape(const char *text, throng_origin origin,
                                         throng_shape *shape, throng_error *err) {
    throng_grid_map map;
    throng_status status = throng_grid_map_read(text, origin, &map, err);
    const throng_cell_grid grid = {map.costs, map.columns, map.rows, {0, 0}, 1};
    if (status == THRONG_OK) status = throng_shape_add_cells(shape, THRONG_OUTLINE, &grid, err);
    throng_release(NULL, map.costs);
    if (status != THRONG_FULL && (status != THRONG_OK || shape->ring_count)) return status;
    return throng_fail_at(err, THRONG_BAD_INPUT, origin.file, 1,
                          "the map has %s; expected ground with 4 to %d corners",
                          status ? "too many corners" : "only walls", THRONG_MAX_VERTICES);
}

// ---- Problems ----

// They are taken from the end, since the map's name before them may have spaces.
static bool take_last_numbers(grid_lines l, double *numbers, int count) {
    while (count--) {
        size_t end = l.length;
        while (l.length && !strchr(SPACES, l.at[l.length - 1])) l.length--;
        if (!throng_parse_number(l.at + l.length, end - l.length, &numbers[count])) return false;
        while (l.length && strchr(SPACES, l.at[l.length - 1])) l.length--;
    }
    return true;
}

static throng_status read_problem(const grid_lines *l, const throng_grid_map *map,
                                  throng_grid_problem *out, throng_error *err) {
    double n[7];
    if (!take_last_numbers(*l, n, 7))
        return fail_in(l, err,
                       "found '%.*s'; expected a bucket, a map, its width and height, x and y for "
                       "the start and the goal, and a length",
                       shown(l), l->at);
    if (n[0] != map->columns || n[1] != map->rows)
        return fail_in(l, err, "the problem is for a map of %g x %g; expected %u x %u", n[0], n[1],
                       map->columns, map->rows);
    for (int end = 0; end < 2; end++) {
        double x = n[2 + 2 * end], y = n[3 + 2 * end];
        uint32_t *cell = end ? out->to : out->from;
        bool inside = x >= 0 && x < n[0] && y >= 0 && y < n[1] && x == floor(x) && y == floor(y);
        cell[0] = inside ? (uint32_t)x : 0;
        cell[1] = inside ? map->rows - 1 - (uint32_t)y : 0;
        if (!inside || map->costs[(size_t)cell[1] * map->columns + cell[0]] == INFINITY)
            return fail_in(l, err, "the %s is (%g, %g); expected an open cell of the map",
                           end ? "goal" : "start", x, y);
    }
    out->length = n[6];
    return THRONG_OK;
}

throng_status throng_grid_problems_read(const char *text, throng_origin origin,
                                        const throng_grid_map *map, throng_grid_problem **out,
                                        uint32_t *count, throng_error *err) {
    grid_lines l = lines_of(text, origin);
    *out = NULL;
    *count = 0;
    if (!next_line(&l) || !take_word(&l, "version"))
        return fail_in(&l, err, "this is not a Moving AI scenario; expected 'version 1'");
    for (; next_line(&l); ++*count) {
        if (!throng_reserve(NULL, *out, (size_t)*count + 1)) return throng_fail_memory(err);
        RETURN_IF_FAILED(read_problem(&l, map, *out + *count, err));
    }
    return *count ? THRONG_OK : fail_in(&l, err, "there are no problems; expected one to a line");
}
