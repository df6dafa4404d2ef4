// The window's cards: figures on the left, the picked person on the right, messages at the foot and
// the keys in the middle. Sizes are in pixels at the usual scale.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "render/ladder.h"
#include "view_state.h"

#define CARD 0x151a23eeU
#define INK 0xf1f3f6ffU
#define FAINT 0xa3adbcffU
#define RULE 0xffffff20U
#define BAR 0x79b8f3ffU

enum { MARGIN = 14, PADDING = 14, ROW = 19, GAP = 15, CORNER = 9, SIZE = 13, WIDTH = 240 };
enum { BAR_START = 84, BAR_LENGTH = 58 };

// A column of rows. Each card is laid out twice: first with no image, to find its height.
typedef struct pen {
    view_font *font;
    view_image *image;
    double scale;
    double left, right, y;
} pen;

typedef void layout_fn(pen *p, const view_state *s);

static view_type type_of(const pen *p, bool bold, view_colour colour) {
    return (view_type){round(SIZE * p->scale), bold, colour};
}

static double width_of(const pen *p, view_type type, const char *text) {
    return view_font_width(p->font, type, text, strlen(text));
}

static void put(const pen *p, view_type type, double x, const char *text, size_t length) {
    if (p->image)
        view_font_write(p->font, p->image, type, (throng_point){x, p->y + 14 * p->scale}, text,
                        length);
}

// Cut short if it would pass `right`.
static void put_within(const pen *p, view_type type, double x, double right, const char *text) {
    size_t length = strlen(text);
    if (x + width_of(p, type, text) > right + 0.5) {
        length = view_font_fit(p->font, type, text, right - x - width_of(p, type, "…"));
        put(p, type, x + view_font_width(p->font, type, text, length), "…", strlen("…"));
    }
    put(p, type, x, text, length);
}

static void line(pen *p, bool bold, view_colour colour, const char *text) {
    put_within(p, type_of(p, bold, colour), p->left, p->right, text);
    p->y += ROW * p->scale;
}

static void paragraph(pen *p, view_colour colour, const char *text) {
    view_type type = type_of(p, false, colour);
    while (*text) {
        size_t most = view_font_fit(p->font, type, text, p->right - p->left), length = most;
        while (length && text[length] && text[length] != ' ') length--;
        if (!length) length = most;
        put(p, type, p->left, text, length);
        p->y += ROW * p->scale;
        text += length + strspn(text + length, " ");
    }
}

THRONG_PRINTF(4, 5)
static void row(pen *p, const char *name, view_colour colour, const char *format, ...) {
    char value[96];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    view_type label = type_of(p, false, FAINT), figure = type_of(p, false, colour);
    double free_from = p->left + width_of(p, label, name) + 8 * p->scale;
    put(p, label, p->left, name, strlen(name));
    put_within(p, figure, fmax(p->right - width_of(p, figure, value), free_from), p->right, value);
    p->y += ROW * p->scale;
}

static void rule(pen *p) {
    double y = round(p->y + GAP * p->scale / 2);
    if (p->image) view_paint_box(p->image, (throng_box){p->left, y, p->right, y + 1}, 0, RULE);
    p->y += GAP * p->scale;
}

static double height_of(pen p, const view_state *s, double width, layout_fn *layout) {
    p.image = NULL;
    p.left = p.y = 0;
    p.right = width - 2 * PADDING * p.scale;
    layout(&p, s);
    return p.y + (2 * PADDING - 6) * p.scale;
}

// `anchor` is where in the window it goes, from 0 to 1 across and down.
static void card(pen p, const view_state *s, throng_point anchor, double width, layout_fn *layout) {
    double margin = MARGIN * p.scale;
    width = fmin(width, s->width - 2 * margin);
    double height = height_of(p, s, width, layout);
    double x = round(margin + anchor.x * (s->width - 2 * margin - width));
    double y = round(margin + anchor.y * fmax(s->height - 2 * margin - height, 0));
    view_paint_box(p.image, (throng_box){x, y, x + width, y + height}, CORNER * p.scale, CARD);
    p.left = x + PADDING * p.scale;
    p.right = x + width - PADDING * p.scale;
    p.y = y + (PADDING - 3) * p.scale;
    layout(&p, s);
}

// ---- Figures ----

typedef struct numeral {
    char text[16];
} numeral;

static numeral grouped(uint32_t n) {
    char digits[12];
    numeral out = {""};
    int count = snprintf(digits, sizeof digits, "%u", n);
    for (int i = 0, at = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0) out.text[at++] = ',';
        out.text[at++] = digits[i];
    }
    return out;
}

// Its bar is a share of everybody.
static void count_row(pen *p, const char *name, uint32_t count, uint32_t all, view_colour bar) {
    double room = BAR_LENGTH * p->scale, x = p->left + BAR_START * p->scale;
    throng_box box = {x, round(p->y + 7 * p->scale), x + room, round(p->y + 12 * p->scale)};
    if (p->image && count) {
        view_paint_box(p->image, box, 2 * p->scale, RULE);
        box.x1 = x + fmax(room * count / all, 3 * p->scale);
        view_paint_box(p->image, box, 2 * p->scale, bar);
    }
    char label[40];
    (void)snprintf(label, sizeof label, "%s", name);
    if (label[0] >= 'a' && label[0] <= 'z') label[0] -= 'a' - 'A';
    row(p, label, count ? INK : FAINT, "%s", count ? grouped(count).text : "–");
}

static const char *camera_name(const view_order *order) {
    if (order->scene_camera) return "the scene's";
    switch (order->camera.kind) {
    case THRONG_CAMERA_FOLLOW: return "following";
    case THRONG_CAMERA_FIRST_PERSON: return "first-person";
    case THRONG_CAMERA_OVERHEAD: return "overhead";
    default: return "free";
    }
}

static void lay_out_brief(pen *p, const view_state *s) {
    line(p, true, INK, s->name);
    char state[32];
    (void)snprintf(state, sizeof state, "Playing at %g×", s->speed);
    row(p, s->paused ? "Paused" : state, s->paused ? VIEW_ACCENT : INK, "%.1f s", s->still.time);
    row(p, "Frame", INK, "%.0f ms", 1000 * s->frame_seconds);
}

static void lay_out_figures(pen *p, const view_state *s) {
    const view_still *still = &s->still;
    const throng_head_counts *heads = &still->heads;
    uint32_t all = still->mark_count;
    lay_out_brief(p, s);
    row(p, "Step", INK, "%.1f ms", 1000 * still->step_seconds);
    row(p, "Picture", INK, "%u × %u%s", still->picture.width, still->picture.height,
        still->quality == THRONG_QUALITY_FAST ? ", fast" : "");
    row(p, "Camera", INK, "%s", camera_name(&s->order));
    rule(p);
    put(p, type_of(p, true, INK), p->left, "People", strlen("People"));
    row(p, "", INK, "%s", grouped(all).text);
    for (uint32_t place = 0; place < THRONG_RUNG_COUNT; place++) {
        uint32_t rung = view_style_rung(place);
        count_row(p, throng_rung_name(rung), heads->rungs[rung], all,
                  s->order.style.ladder.coloured ? throng_rung_colour(rung) << 8 | 255 : BAR);
    }
    count_row(p, "Hidden", heads->hidden, all, FAINT);
    count_row(p, "Out of view", heads->outside, all, FAINT);
    if (isfinite(still->ceiling)) count_row(p, "Cut away", all - heads->people, all, FAINT);
    rule(p);
    count_row(p, "Posed", heads->posed, all, BAR);
    rule(p);
    line(p, false, FAINT, "H lists the keys");
}

static void lay_out_small(pen *p, const view_state *s) {
    lay_out_brief(p, s);
    row(p, "People", INK, "%s", grouped(s->still.mark_count).text);
    line(p, false, FAINT, "H lists the keys");
}

static void lay_out_person(pen *p, const view_state *s) {
    char title[32];
    (void)snprintf(title, sizeof title, "Person %u", s->still.portrait.mark.serial);
    line(p, true, VIEW_ACCENT, title);
    for (uint32_t i = 0; i < s->still.portrait.fact_count; i++)
        row(p, s->still.portrait.facts[i].name, INK, "%s", s->still.portrait.facts[i].value);
    rule(p);
    line(p, false, FAINT, "F follow    E eyes    G goal");
}

// ---- Messages ----

static const char *message_of(const view_state *s) {
    if (s->notice[0]) return s->notice;
    if (s->tool == TOOL_BARRIER) return "Drag to draw a barrier, or click to drop a short one";
    if (s->tool != TOOL_GOAL) return "";
    return s->order.person ? "Click where this person should go"
                           : "Click where everybody should go";
}

static void lay_out_message(pen *p, const view_state *s) { paragraph(p, INK, message_of(s)); }

static void lay_out_trouble(pen *p, const view_state *s) {
    line(p, true, VIEW_DANGER,
         s->trouble_is_the_file ? "The file has an error, so this is the scene as it was"
                                : "That did not work; Esc closes this");
    paragraph(p, INK, s->trouble.message);
    if (!*message_of(s)) return;
    rule(p);
    lay_out_message(p, s);
}

// ---- Keys ----

enum { KEY_COLUMN = 96, KEYS_WIDTH = 330 };

// The second column starts at the heading nearest the middle.
static const view_binding *middle_heading(void) {
    int count = 0, best = 0;
    while (view_bindings[count].does) count++;
    for (int i = 0; i < count; i++)
        if (!view_bindings[i].keys && fabs(i - count / 2.0) < fabs(best - count / 2.0)) best = i;
    return &view_bindings[best];
}

static void lay_out_keys(pen *p, const view_state *s) {
    (void)s;
    const view_binding *middle = middle_heading();
    double top = p->y + 4 * p->scale, half = (p->right - p->left) / 2;
    pen column = *p;
    for (const view_binding *b = view_bindings; b->does; b++) {
        if (b == view_bindings || b == middle) {
            column.left = p->left + (b == middle ? half : 0) + 6 * p->scale;
            column.y = top;
        } else if (!b->keys) {
            column.y += 10 * p->scale;
        }
        view_type type = type_of(p, !b->keys, b->keys ? INK : FAINT);
        double indent = b->keys ? KEY_COLUMN * p->scale : 0;
        if (b->keys)
            put(&column, type_of(p, false, VIEW_ACCENT), column.left, b->keys, strlen(b->keys));
        put(&column, type, column.left + indent, b->does, strlen(b->does));
        column.y += (ROW + 2) * p->scale;
        p->y = fmax(p->y, column.y + 2 * p->scale);
    }
}

static void paint_keys(pen p, const view_state *s) {
    double width = 2 * (KEYS_WIDTH + PADDING) * p.scale, margins = 2 * MARGIN * p.scale;
    double shrink = fmin(fmin(s->width / (width + margins), 1),
                         s->height / (height_of(p, s, width, lay_out_keys) + margins));
    view_paint_box(p.image, (throng_box){-1, -1, s->width + 1, s->height + 1}, 0, 0x10141c70);
    p.scale *= shrink;
    card(p, s, (throng_point){0.5, 0.5}, width * shrink, lay_out_keys);
}

void view_paint_panels(const view_state *s, view_font *font, view_image *image) {
    const pen p = {.font = font, .image = image, .scale = view_scale(s)};
    if (s->shows_keys) {
        paint_keys(p, s);
        return;
    }
    double width = WIDTH * p.scale, margins = 2 * MARGIN * p.scale;
    bool has_person = view_has_portrait(s);
    bool fits = height_of(p, s, width, lay_out_figures) + margins <= s->height;
    if (s->shows_panel && (!has_person || s->width > 2 * width + 1.5 * margins))
        card(p, s, (throng_point){0, 0}, width, fits ? lay_out_figures : lay_out_small);
    if (s->shows_panel && has_person) card(p, s, (throng_point){1, 0}, width, lay_out_person);
    const throng_point foot = {0.5, 1};
    double text = width_of(&p, type_of(&p, false, INK), message_of(s));
    if (s->trouble.status) card(p, s, foot, 720 * p.scale, lay_out_trouble);
    else if (text > 0) card(p, s, foot, text + 2 * PADDING * p.scale + 1, lay_out_message);
}
