// A plan from an image, in which dark is wall and two colours mark exits and starts.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/image.h"
#include "formats/ink.h"
#include "formats/outlines.h"

#define MOST_CELLS 3000.0 // Along the longer side. Finer pixels are merged,
#define FINEST 0.01       // as are those of fewer metres than this.
#define COARSEST 1.0
#define SMALLEST_MARK 0.04 // Square metres. Less is a fringe of colour, as JPEG leaves.

#define refuse(ink, ...)                                                                           \
    throng_fail_at((ink)->err, THRONG_BAD_INPUT, (ink)->plan->file, 0, __VA_ARGS__)

// ---- Pixels to cells ----

static throng_mark_hue hue_of(const int rgb[3], int least, int range) {
    static const throng_mark_hue by_channels[] = {
        THRONG_MARK_NONE, THRONG_MARK_RED,     THRONG_MARK_GREEN, THRONG_MARK_YELLOW,
        THRONG_MARK_BLUE, THRONG_MARK_MAGENTA, THRONG_MARK_CYAN,  THRONG_MARK_NONE};
    int channels = 0;
    for (int c = 0; c < 3; c++) channels |= (4 * (rgb[c] - least) >= 3 * range) << c;
    return by_channels[channels];
}

static uint8_t kind_of(const uint8_t *pixel, const throng_image_options *options) {
    int rgb[3], least = 255, most = 0, paper = options->invert ? 0 : 255;
    for (int c = 0; c < 3; c++) {
        rgb[c] = (pixel[c] * pixel[3] + paper * (255 - pixel[3])) / 255;
        if (rgb[c] < least) least = rgb[c];
        if (rgb[c] > most) most = rgb[c];
    }
    if (most - least >= 64 && most >= 110) { // Navy and bottle green are ink.
        throng_mark_hue hue = hue_of(rgb, least, most - least);
        if (hue == options->exits) return INK_EXIT;
        if (hue == options->starts) return INK_START;
    }
    double brightness = (299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2]) / 255000.0;
    return (brightness < options->dark) != options->invert ? INK_WALL : INK_PAPER;
}

static throng_status find_scale(const throng_ink *ink, const throng_texture *image,
                                const throng_plan_options *options, double *metres) {
    if (options->unit > 0 && options->image.width > 0)
        return refuse(ink, "the image has two scales; expected only one of place.image.width and "
                           "place.scale");
    *metres = options->unit > 0 ? options->unit : options->image.width / image->width;
    if (*metres == 0)
        return refuse(ink,
                      "an image does not say how large it is; expected the metres across all of "
                      "its %u pixels, as in --set place.image.width=40, or the metres in one "
                      "pixel, as in --set place.scale=0.05",
                      image->width);
    double across = *metres * fmax(image->width, image->height);
    if (*metres <= COARSEST && across >= 1) return THRONG_OK;
    return refuse(ink,
                  "the scale makes a pixel %.3g m and the image %.3g m across; expected metres to "
                  "a pixel, at most %g, and an image at least 1 m across",
                  *metres, across, COARSEST);
}

static throng_status lay_out(throng_ink *ink, const throng_texture *image, double metres,
                             throng_image_options *options) {
    double longer = fmax(image->width, image->height);
    uint32_t merged = (uint32_t)fmax(ceil(longer / MOST_CELLS), floor(FINEST / metres));
    ink->side = metres * merged;
    // A disc half as wide as the largest picture is as good as any larger.
    options->widest_door = fmin(options->widest_door, MOST_CELLS / 2 * ink->side);
    uint32_t margin = (uint32_t)(options->widest_door / ink->side / 2) + 4;
    ink->columns = (image->width + merged - 1) / merged + 2 * margin;
    ink->rows = (image->height + merged - 1) / merged + 2 * margin;
    ink->size = ink->columns * ink->rows;
    ink->corner = (throng_point){-(margin * ink->side), -(margin * ink->side)};
    ink->cells = throng_allocate(NULL, ink->size, 1);
    ink->marks = throng_allocate(NULL, ink->size, sizeof *ink->marks);
    ink->queue = throng_allocate(NULL, ink->size, sizeof *ink->queue);
    if (!ink->cells || !ink->marks || !ink->queue) return throng_fail_memory(ink->err);
    for (size_t y = 0; y < image->height; y++) {
        const uint8_t *pixel = image->pixels + 4 * (image->height - 1 - y) * image->width;
        uint8_t *row = ink->cells + (y / merged + margin) * ink->columns + margin;
        for (uint32_t x = 0; x < image->width; x++, pixel += 4) {
            uint8_t kind = kind_of(pixel, options), *cell = &row[x / merged];
            if (kind != INK_PAPER && *cell != INK_WALL) *cell = kind;
        }
    }
    memset(ink->cells, INK_EDGE, ink->columns);
    memset(ink->cells + ink->size - ink->columns, INK_EDGE, ink->columns);
    for (uint32_t i = ink->columns; i < ink->size; i += ink->columns)
        ink->cells[i - 1] = ink->cells[i] = INK_EDGE;
    return THRONG_OK;
}

static double size_of(const throng_ink *ink, throng_blot blot) {
    return blot.count * ink->side * ink->side;
}

static void erase_fringes(throng_ink *ink) {
    throng_ink_clear_marks(ink);
    for (uint32_t i = 0; i < ink->size; i++) {
        if (ink->marks[i] || (ink->cells[i] != INK_EXIT && ink->cells[i] != INK_START)) continue;
        throng_blot blot = throng_ink_flood(ink, i, INK_BIT(ink->cells[i]), 1);
        if (size_of(ink, blot) < SMALLEST_MARK) throng_ink_paint(ink, blot, INK_PAPER);
    }
}

// The pale edges of letters, and noise, leave holes in a mark.
static void fill_pinholes(throng_ink *ink) {
    throng_ink_clear_marks(ink);
    for (uint32_t i = 0; i < ink->size; i++) {
        if (ink->marks[i] || ink->cells[i] != INK_PAPER) continue;
        throng_blot blot = throng_ink_flood(ink, i, INK_BIT(INK_PAPER), 1);
        for (int kind = INK_EXIT; kind <= INK_START && size_of(ink, blot) < 1; kind++)
            if (blot.touches == INK_BIT(kind)) throng_ink_paint(ink, blot, (uint8_t)kind);
    }
}

// ---- Tracing ----

// Those of the blot, or with none, of all the floor.
static throng_status trace(const throng_ink *ink, const throng_blot *blot, throng_shape *shape) {
    throng_blot box = blot ? *blot : (throng_blot){.x0 = 1, 1, ink->columns - 1, ink->rows - 1};
    throng_mask mask = {
        NULL,
        box.x1 - box.x0 + 2,
        box.y1 - box.y0 + 2,
        {ink->corner.x + (box.x0 - 1) * ink->side, ink->corner.y + (box.y0 - 1) * ink->side},
        ink->side};
    mask.cells = throng_allocate(NULL, mask.columns, mask.rows);
    if (!mask.cells) return throng_fail_memory(ink->err);
    for (uint32_t i = 0; !blot && i < ink->size; i++)
        mask.cells[i] = INK_FLOOR >> ink->cells[i] & 1;
    for (uint32_t i = 0; blot && i < blot->count; i++) {
        uint32_t x = ink->queue[i] % ink->columns, y = ink->queue[i] / ink->columns;
        mask.cells[(y - box.y0 + 1) * mask.columns + x - box.x0 + 1] = 1;
    }
    throng_status status = throng_trace_outlines(&mask, shape, ink->err);
    throng_release(NULL, mask.cells);
    if (status == THRONG_OK || status == THRONG_NO_MEMORY) return status;
    return refuse(ink, "the image is too intricate; expected a drawing of walls, not a photograph");
}

// ---- Rooms ----

// The disc that finds the outside leaves scraps in corners, which are marked by nothing.
static throng_status drop_room(throng_ink *ink, throng_blot room, uint32_t floor_cells,
                               double widest_door) {
    double size = size_of(ink, room);
    bool is_scrap =
        size < 1 || (room.touches & INK_BIT(INK_OUTSIDE) && size < 0.5 * widest_door * widest_door);
    throng_ink_paint(ink, room, INK_WALL);
    if (is_scrap) return THRONG_OK;
    RETURN_IF_FAILED(trace(ink, &room, &ink->plan->storeys[0].cut_off));
    throng_note note = {THRONG_NOTE_WARNING, .has_place = true,
                        .at = throng_ink_point(ink, ink->queue[room.count / 2]),
                        .lost_floor = size};
    return throng_floor_plan_note(
        ink->plan, note, ink->err,
        "left out %.1f m² at (%.1f, %.1f), %.0f%% of the floor, as no door leads there; if a door "
        "is drawn shut, erase it, or erase all thin lines with --set place.image.thinnest=0.1",
        size, note.at.x, note.at.y, 100.0 * room.count / floor_cells);
}

static throng_status choose_rooms(throng_ink *ink, const throng_plan_options *options) {
    uint32_t most = 0, largest = 0, all = 0;
    throng_ink_clear_marks(ink);
    for (uint32_t i = 0; i < ink->size; i++) {
        if (ink->marks[i] || !(INK_FLOOR >> ink->cells[i] & 1)) continue;
        uint32_t count = throng_ink_flood(ink, i, INK_FLOOR, 1).count;
        if (count > most) most = count, largest = i;
        all += count;
    }
    if (most * ink->side * ink->side < 1)
        return refuse(ink,
                      "the image has no room in it; expected dark walls round a light floor, with "
                      "no opening over %g m (see place.image.widest_door, dark and invert)",
                      options->image.widest_door);
    throng_ink_clear_marks(ink);
    for (uint32_t i = 0; i < ink->size; i++) {
        if (ink->marks[i] || !(INK_FLOOR >> ink->cells[i] & 1)) continue;
        throng_blot room = throng_ink_flood(ink, i, INK_FLOOR, 1);
        // A swatch in a legend has no wall beside it.
        bool is_marked = room.kinds != INK_BIT(INK_PAPER) && room.touches & INK_BIT(INK_WALL) &&
                         size_of(ink, room) >= 2;
        if (i != largest && !is_marked &&
            !(options->islands > 0 && size_of(ink, room) >= options->islands))
            RETURN_IF_FAILED(drop_room(ink, room, all, options->image.widest_door));
    }
    return THRONG_OK;
}

// Walls that reach well beyond the floor mean that the outside has got in.
static throng_status warn_of_leak(throng_ink *ink, double widest_door) {
    throng_blot walls = {0};
    uint32_t inside = 0;
    throng_ink_clear_marks(ink);
    for (uint32_t i = 0; i < ink->size; i++) {
        inside += ink->cells[i] < INK_OUTSIDE;
        if (ink->marks[i] || ink->cells[i] != INK_WALL) continue;
        throng_blot blot = throng_ink_flood(ink, i, INK_BIT(INK_WALL), 1);
        if (blot.count > walls.count) walls = blot;
    }
    double share = inside / fmax((double)(walls.x1 - walls.x0) * (walls.y1 - walls.y0), 1);
    if (share > 0.4) return THRONG_OK;
    return throng_floor_plan_note(ink->plan, (throng_note){THRONG_NOTE_WARNING, .line = 0},
                                  ink->err,
                                  "only %.0f%% of the box round the walls is inside them; if an "
                                  "opening is over %g m wide, raise place.image.widest_door",
                                  100 * share, widest_door);
}

// ---- The whole ----

static throng_status add_zones(throng_ink *ink) {
    throng_ink_clear_marks(ink);
    for (uint32_t i = 0; i < ink->size; i++) {
        uint8_t kind = ink->cells[i];
        if (ink->marks[i] || (kind != INK_EXIT && kind != INK_START)) continue;
        throng_blot blot = throng_ink_flood(ink, i, INK_BIT(kind), 1);
        if (size_of(ink, blot) < SMALLEST_MARK) continue;
        throng_zone *zone;
        RETURN_IF_FAILED(throng_floor_plan_add_zone(
            ink->plan, kind == INK_EXIT ? THRONG_ZONE_EXIT : THRONG_ZONE_START, NULL, 0, &zone,
            ink->err));
        RETURN_IF_FAILED(trace(ink, &blot, &zone->shape));
    }
    return THRONG_OK;
}

static throng_status read_ink(throng_ink *ink, const throng_texture *image,
                              throng_plan_options options) {
    throng_image_options *own = &options.image;
    if (own->dark == 0) own->dark = 0.5;
    if (own->widest_door == 0) own->widest_door = 3;
    if (own->exits == THRONG_MARK_UNSAID) own->exits = THRONG_MARK_GREEN;
    if (own->starts == THRONG_MARK_UNSAID) own->starts = THRONG_MARK_BLUE;
    throng_plan_storey *storey;
    RETURN_IF_FAILED(find_scale(ink, image, &options, &ink->plan->unit));
    RETURN_IF_FAILED(lay_out(ink, image, ink->plan->unit, own));
    RETURN_IF_FAILED(throng_floor_plan_add_storey(ink->plan, "ground", 0, &storey, ink->err));
    erase_fringes(ink);
    RETURN_IF_FAILED(throng_ink_erase_lines(ink, own->thinnest));
    RETURN_IF_FAILED(throng_ink_erase_lettering(ink, own->has_lettering ? own->lettering : 0.8));
    fill_pinholes(ink);
    RETURN_IF_FAILED(throng_ink_close_gaps(ink, options.has_gap ? options.gap : 0.25));
    throng_ink_find_outside(ink, own->widest_door);
    RETURN_IF_FAILED(choose_rooms(ink, &options));
    RETURN_IF_FAILED(warn_of_leak(ink, own->widest_door));
    RETURN_IF_FAILED(trace(ink, NULL, &storey->ground));
    RETURN_IF_FAILED(add_zones(ink));
    return throng_ink_open_doors(ink);
}

throng_status throng_image_read_plan(const throng_plan_source *source, throng_floor_plan *plan,
                                     throng_error *err) {
    throng_texture image = {0};
    RETURN_IF_FAILED(throng_image_load(plan->file, &image, err));
    throng_ink ink = {.plan = plan, .err = err};
    throng_status status = read_ink(&ink, &image, source->options);
    void *blocks[] = {image.pixels, ink.cells, ink.marks, ink.queue};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) throng_release(NULL, blocks[i]);
    return status;
}
