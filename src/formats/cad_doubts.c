// Signs that a drawing's layers do not mean what their names suggest.
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/try.h"
#include "formats/cad.h"

#define FURTHEST_EXIT 1.5 // Metres from the border of the floor.
#define LARGEST_SYMBOL 0.5
#define HALF_A_WINDOW 0.5
enum { MOST_EXAMINED = 2000 };

// ---- Storeys ----

static const char digits[] = "0123456789";

// How much of `text` names a storey, as L0, Level 2, 1F or EG do. It may be a bare number.
static size_t storey_tag(const char *text) {
    static const char *const before[] = {"level", "lvl", "l", "floor", "fl", "f", "storey", "og"};
    static const char *const alone[] = {"gf", "ff", "eg", "og", "ug", "ground", "first", "second"};
    size_t number = strspn(text, digits), word = 0;
    while (isalpha((unsigned char)text[number + word])) word++;
    if (number && !word) return number;
    for (size_t i = 0; i < sizeof before / sizeof *before; i++) {
        if (strlen(before[i]) != word || strncasecmp(text + number, before[i], word) != 0) continue;
        if (number) return number + word;
        size_t gap = word > 2 && text[word] && strchr(" _-", text[word]);
        size_t after = strspn(text + word + gap, digits);
        if (after) return word + gap + after;
    }
    for (size_t i = 0; i < sizeof alone / sizeof *alone && !number; i++)
        if (strlen(alone[i]) == word && strncasecmp(text, alone[i], word) == 0) return word;
    return 0;
}

typedef struct storey_name {
    const char *layer;
    char pattern[48]; // For all the layers of its storey. Empty if it names none.
    const char *rest; // What follows a bare number, or NULL.
} storey_name;

static storey_name storey_of(const char *layer) {
    storey_name found = {.layer = layer};
    for (const char *at = layer; *at; at++) {
        size_t length = at == layer || !isalnum((unsigned char)at[-1]) ? storey_tag(at) : 0;
        if (!length || length > 20 || isalnum((unsigned char)at[length])) continue;
        bool is_bare = strspn(at, digits) == length;
        if (is_bare && (at != layer || length > 2)) continue; // As likely a thickness.
        if (is_bare) found.rest = at + length;
        (void)snprintf(found.pattern, sizeof found.pattern, "%s%.*s%s", at == layer ? "" : "*",
                       (int)length + (at[length] != 0), at, at[length] ? "*" : "");
        break;
    }
    return found;
}

static bool are_different_storeys(const storey_name *a, const storey_name *b) {
    const char *one = a->pattern + (a->pattern[0] == '*');
    const char *other = b->pattern + (b->pattern[0] == '*');
    size_t length = storey_tag(one);
    if (length == storey_tag(other) && strncasecmp(one, other, length) == 0) return false;
    return a->rest && b->rest ? strcasecmp(a->rest, b->rest) == 0 : !a->rest && !b->rest;
}

throng_status throng_cad_check_storeys(throng_cad *cad) {
    storey_name first = {0};
    for (uint32_t i = 0; i < cad->layer_count && !cad->options->only; i++) {
        const throng_cad_layer *layer = &cad->layers[i];
        if (layer->role > THRONG_LAYER_WALLS || !layer->shapes) continue;
        storey_name next = storey_of(layer->name);
        if (!next.pattern[0]) continue;
        if (!first.layer) first = next;
        if (!are_different_storeys(&first, &next)) continue;
        return throng_cad_fail(
            cad, 0,
            "the layers '%.40s' and '%.40s' seem to be different storeys; expected one of them, "
            "as in --set 'place.layers.only=[\"%s\"]', or each under place.storeys in a scene, as "
            "in upper: {walkable: FILE, layers: {only: \"%s\"}, z: 3}. If they are one floor, set "
            "only to \"*\"",
            first.layer, next.layer, first.pattern, next.pattern);
    }
    return THRONG_OK;
}

// ---- Exits ----

// JuPedSim's exits may be anywhere, and so may those of a layer that is called nothing else.
static bool is_plainly_exits(const char *layer) {
    return strncasecmp(layer, "jps-", 4) == 0 || strcasecmp(layer, "exits") == 0 ||
           strcasecmp(layer, "exit") == 0;
}

throng_status throng_cad_doubt_exits(throng_cad *cad, throng_geometry footprint) {
    if (cad->options->layers[THRONG_LAYER_EXITS]) return THRONG_OK;
    throng_planar *p = cad->planar;
    throng_geometry border = throng_planar_border(p, footprint);
    const char *doubted = NULL;
    for (uint32_t i = 0, examined = 0; i < cad->stroke_count && examined < MOST_EXAMINED; i++) {
        const throng_stroke *s = &cad->strokes[i];
        if (s->role != THRONG_LAYER_EXITS || s->layer == doubted || is_plainly_exits(s->layer))
            continue;
        examined++;
        throng_geometry line = throng_planar_line(p, cad->points + s->first, s->count);
        throng_box box = throng_planar_box(p, line);
        bool is_small = s->is_closed && fmax(box.x1 - box.x0, box.y1 - box.y0) < LARGEST_SYMBOL;
        if (!is_small && throng_planar_distance(p, line, border) <= FURTHEST_EXIT) continue;
        doubted = s->layer;
        throng_point at = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
        RETURN_IF_FAILED(throng_cad_mark(
            cad, THRONG_NOTE_WARNING, s->line, at,
            "the layer '%.60s' is taken for exits, but its shape at (%.2f, %.2f) is %s; if that is "
            "a sign, name the true layers in place.layers.exits",
            s->layer, at.x, at.y, is_small ? "smaller than a door" : "far from the outer wall"));
    }
    return THRONG_OK;
}

// A door's leaf and swing meet an opening only at its ends, but a window's lines run along it.
bool throng_cad_is_spanned(const throng_cad *cad, const throng_point ends[2]) {
    const throng_shape *sketch = &cad->plan->storeys[0].sketch;
    double dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y, width = hypot(dx, dy);
    for (uint32_t i = 0; i < sketch->ring_count; i++)
        for (uint32_t k = 1; k < sketch->rings[i].count; k++) {
            double along[2], aside = 0;
            for (uint32_t end = 0; end < 2; end++) {
                throng_point at = sketch->rings[i].points[k - end];
                double x = at.x - ends[0].x, y = at.y - ends[0].y;
                along[end] = fmax(0, fmin((x * dx + y * dy) / width, width));
                aside = fmax(aside, fabs(x * dy - y * dx) / width);
            }
            if (aside < HALF_A_WINDOW && fabs(along[1] - along[0]) > 0.8 * width) return true;
        }
    return false;
}
