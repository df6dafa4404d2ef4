// The walk through a DXF file's model space and its blocks, and the words that it finds.
#include <stdio.h>

#include "base/memory.h"
#include "formats/dxf.h"
#include "formats/dxf_entity.h"

enum { MOST_KINDS = 32 };

typedef struct walk {
    throng_dxf *d;
    throng_dxf_item open_blocks[THRONG_MAX_DXF_NESTING];
    int depth;
    // Things that are passed over, by kind.
    struct passed {
        const char *name, *why;
        throng_note_kind kind;
        uint32_t count, line;
    } passed[MOST_KINDS];
} walk;

static void pass_over(entity *e, throng_note_kind kind, const char *name, const char *why) {
    struct passed *p = e->w->passed;
    while (p < e->w->passed + MOST_KINDS - 1 && p->name &&
           (p->why != why || strcmp(p->name, name) != 0))
        p++;
    if (!p->name) *p = (struct passed){name, why, kind, 0, e->item->line};
    p->count++;
}

// ---- Words ----

// A long MTEXT is in pieces. NULL if there is no memory.
static char *words_of(entity *e, bool is_formatted) {
    enum { LONGEST = 1000 };
    char text[LONGEST] = "";
    for (const throng_dxf_group *g = e->item + 1; g->code != 0 && g->code != 101; g++)
        if (g->code == 1 || (g->code == 3 && is_formatted)) {
            size_t used = strlen(text);
            (void)snprintf(text + used, sizeof text - used, "%s", g->value);
        }
    throng_dxf_unescape(text, is_formatted);
    return throng_arena_text(&e->d->cad.arena, text, strlen(text));
}

static void read_text(entity *e) {
    throng_dxf *d = e->d;
    throng_cad *cad = &d->cad;
    throng_layer_role role = e->layer->role;
    e->layer->others++;
    if (role < THRONG_LAYER_EXITS || role == THRONG_LAYER_JOURNEYS || role == THRONG_NO_ROLE)
        return;
    bool is_formatted = throng_dxf_is(e->item, "MTEXT");
    if (!is_formatted) e->frame = own_frame(d, e->item, &e->frame, 0);
    bool is_aligned =
        !is_formatted && throng_dxf_whole(d, e->item, 72) && throng_dxf_find(e->item, 11);
    throng_point at = throng_dxf_point(d, e->item, is_aligned ? 11 : 10);
    const char *text = words_of(e, is_formatted);
    if (cad->label_count == THRONG_MAX_CAD_LABELS)
        throng_dxf_fail(d, e->item->line,
                        "the layers that are read have too many texts; expected at most %d",
                        THRONG_MAX_CAD_LABELS);
    else if (text && throng_reserve(NULL, cad->labels, cad->label_count + 1))
        cad->labels[cad->label_count++] = (throng_cad_label){
            placed(&e->frame, (vector){at.x, at.y, 0}), text, role, e->item->line};
    else d->status = throng_fail_memory(cad->err);
}

static void read_other(entity *e) {
    static const char *const notes[] = {
        "DIMENSION", "LEADER", "MULTILEADER", "MLEADER",   "POINT",      "IMAGE",         "WIPEOUT",
        "XLINE",     "RAY",    "VIEWPORT",    "TOLERANCE", "ACAD_TABLE", "ARC_DIMENSION", NULL};
    e->layer->others++;
    if (e->layer->role >= THRONG_LAYER_LABELS) return;
    if (throng_word_index(notes, e->item->value) >= 0)
        pass_over(e, THRONG_NOTE_IGNORED, e->item->value, "has no outline");
    else
        pass_over(e, THRONG_NOTE_WARNING, e->item->value,
                  "cannot be read, so is ignored; explode it into lines");
}

// ---- Blocks ----

static void read_entities(walk *w, throng_dxf_item item, const frame *f,
                          throng_cad_layer *inherited);

static void read_block(entity *e, throng_dxf_item block) {
    throng_dxf *d = e->d;
    throng_dxf_item item = e->item;
    frame outer = own_frame(d, item, &e->frame, 0);
    vector at = vector_at(d, item, 10, 0), base = vector_at(d, block, 10, 0);
    double angle = throng_dxf_number(d, item, 50, 0) * DEGREE, c = cos(angle), s = sin(angle);
    double sx = throng_dxf_number(d, item, 41, 1), sy = throng_dxf_number(d, item, 42, 1);
    frame f = {.x = turned(&outer, (vector){c * sx, s * sx, 0}),
               .y = turned(&outer, (vector){-s * sy, c * sy, 0}),
               .z = turned(&outer, (vector){0, 0, throng_dxf_number(d, item, 43, 1)})};
    int64_t columns = (int64_t)fmax(throng_dxf_whole(d, item, 70), 1);
    int64_t rows = (int64_t)fmax(throng_dxf_whole(d, item, 71), 1);
    double across = throng_dxf_number(d, item, 44, 0), up = throng_dxf_number(d, item, 45, 0);
    for (int64_t row = 0; row < rows && d->status == THRONG_OK; row++)
        for (int64_t column = 0; column < columns && d->status == THRONG_OK; column++) {
            double u = across * (double)column, v = up * (double)row; // Turned, but not scaled.
            f.origin = placed(&outer, (vector){at.x + c * u - s * v, at.y + s * u + c * v, at.z});
            f.origin = placed(&f, (vector){-base.x, -base.y, -base.z});
            read_entities(e->w, block, &f, e->layer);
        }
}

static void read_insert(entity *e) {
    enum { EXTERNAL = 4 };
    throng_dxf *d = e->d;
    walk *w = e->w;
    const throng_dxf_group *name = throng_dxf_find(e->item, 2);
    const throng_dxf_name *block =
        name ? throng_dxf_named(d->blocks, d->block_count, name->value) : NULL;
    if (e->layer->is_frozen) {
        e->layer->others++;
    } else if (!block) {
        pass_over(e, THRONG_NOTE_WARNING, name ? name->value : "",
                  "is a block that the file lacks, so is ignored");
    } else if (throng_dxf_whole(d, block->item, 70) & EXTERNAL) {
        pass_over(e, THRONG_NOTE_WARNING, block->name,
                  "is another file, so is ignored; bind the reference into the drawing");
    } else if (throng_dxf_is(throng_dxf_next(block->item), "ENDBLK")) {
        pass_over(e, THRONG_NOTE_IGNORED, "INSERT", "is of an empty block");
    } else {
        for (int i = 0; i < w->depth; i++)
            if (w->open_blocks[i] == block->item)
                throng_dxf_fail(d, e->item->line,
                                "the block '%.60s' contains itself; expected the drawing repaired, "
                                "as AUDIT does",
                                block->name);
        if (w->depth == THRONG_MAX_DXF_NESTING)
            throng_dxf_fail(d, e->item->line, "blocks are nested too deeply; expected at most %d",
                            THRONG_MAX_DXF_NESTING);
        if (d->status != THRONG_OK) return;
        w->open_blocks[w->depth++] = block->item;
        read_block(e, block->item);
        w->depth--;
    }
}

// In a block, what is on layer 0 takes the layer of the insert.
static throng_cad_layer *layer_of(throng_dxf *d, throng_dxf_item item,
                                  throng_cad_layer *inherited) {
    const throng_dxf_group *group = throng_dxf_find(item, 8);
    const char *name = group ? group->value : "0";
    if (inherited && strcmp(name, "0") == 0) return inherited;
    const throng_dxf_name *found = throng_dxf_named(d->layers, d->cad.layer_count, name);
    return &d->cad.layers[found ? found - d->layers : 0];
}

static void read_entity(entity *e) {
    static const char *const parts[] = {"VERTEX", "SEQEND", "ATTDEF", "BLOCK", NULL};
    static const char *const texts[] = {"TEXT", "MTEXT", "ATTRIB", NULL};
    bool is_invisible = throng_dxf_whole(e->d, e->item, 60);
    if (is_invisible || throng_word_index(parts, e->item->value) >= 0) return;
    if (!e->w->depth && throng_dxf_whole(e->d, e->item, 67)) {
        pass_over(e, THRONG_NOTE_IGNORED, e->item->value, "is in paper space");
        return;
    }
    if (!e->layer->line) e->layer->line = e->item->line;
    if (throng_dxf_is(e->item, "INSERT")) read_insert(e);
    else if (throng_word_index(texts, e->item->value) >= 0) read_text(e);
    else if (!throng_dxf_read_shape(e)) read_other(e);
}

static void read_entities(walk *w, throng_dxf_item item, const frame *f,
                          throng_cad_layer *inherited) {
    throng_dxf *d = w->d;
    throng_cad_layer *of_insert = inherited; // Its attributes follow it.
    while (d->status == THRONG_OK && !throng_dxf_is(item, "ENDBLK") &&
           !throng_dxf_is(item, "ENDSEC") && !throng_dxf_is(item, "EOF")) {
        throng_dxf_item next = throng_dxf_next(item);
        if ((d->work += (uint64_t)(next - item)) > THRONG_MAX_DXF_WORK)
            throng_dxf_fail(
                d, item->line,
                "with its blocks expanded the drawing is too large; expected at most %d "
                "groups and points, so freeze the layers of blocks that are not needed",
                THRONG_MAX_DXF_WORK);
        throng_cad_layer *layer =
            layer_of(d, item, throng_dxf_is(item, "ATTRIB") ? of_insert : inherited);
        if (throng_dxf_is(item, "INSERT")) of_insert = layer;
        read_entity(&(entity){.w = w, .d = d, .item = item, .layer = layer, .frame = *f});
        item = next;
    }
}

throng_status throng_dxf_expand(throng_dxf *d) {
    walk w = {.d = d};
    double metres = d->cad.plan->unit;
    read_entities(&w, d->entities, &(frame){.x = {metres, 0}, .y = {0, metres}}, NULL);
    for (struct passed *p = w.passed; p < w.passed + MOST_KINDS && p->name && !d->status; p++) {
        char more[40] = "";
        if (p->count > 1) (void)snprintf(more, sizeof more, " (and %u more)", p->count - 1);
        d->status =
            throng_cad_note(&d->cad, p->kind, p->line, "'%.60s'%s %s", p->name, more, p->why);
    }
    return d->status;
}
