#include "formats/makehuman_files.h"

#include <stdio.h>
#include <strings.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/words.h"

enum { MOST_TEXT = 64 << 20, CHUNK = 1 << 16 };

throng_status mh_text_load(const char *path, char **out, throng_error *err) {
    *out = NULL;
    if (!throng_has_extension(path, ".gz")) return throng_text_load(path, out, err);
    gzFile file = throng_is_file(path) ? gzopen(path, "rb") : NULL;
    if (!file) return throng_fail_at(err, THRONG_BAD_INPUT, path, 0, "cannot read it");
    size_t size = 0;
    int got = 1, fault = Z_OK;
    bool roomy = true;
    while (got > 0 && size <= MOST_TEXT && (roomy = throng_reserve(NULL, *out, size + CHUNK + 1)))
        if ((got = gzread(file, *out + size, CHUNK)) > 0) size += (size_t)got;
    gzerror(file, &fault);
    gzclose(file);
    if (roomy && fault == Z_OK && size <= MOST_TEXT) return THRONG_OK;
    throng_release(NULL, *out);
    *out = NULL;
    if (!roomy) return throng_fail_memory(err);
    if (fault != Z_OK)
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "the gzip file is cut off or damaged");
    return throng_fail_at(err, THRONG_BAD_INPUT, path, 0, "it unpacks to over %d MB; expected less",
                          MOST_TEXT >> 20);
}

// The latest word.
static throng_status take_vertex(const throng_words *w, uint32_t count, uint32_t *out) {
    double number;
    if (!throng_parse_number(w->word, w->length, &number) || !(number >= 0 && number < count) ||
        number != floor(number))
        return throng_refuse_word(w, "the number of a vertex of base.obj");
    *out = (uint32_t)number;
    return THRONG_OK;
}

static throng_status next_vertex(throng_words *w, uint32_t count, uint32_t *out) {
    throng_next_word(w);
    return take_vertex(w, count, out);
}

// ---- Targets ----

static throng_path zipped(const char *path) {
    throng_path own;
    (void)snprintf(own.text, sizeof own.text, "%.2040s.gz", path);
    return own;
}

bool mh_has_target(const char *path) {
    return throng_is_file(path) || throng_is_file(zipped(path).text);
}

static throng_status add_lines(throng_words *w, double weight, vec3 *vertices, uint32_t count) {
    while (throng_next_line(w)) {
        uint32_t v;
        double by[3];
        RETURN_IF_FAILED(take_vertex(w, count, &v));
        RETURN_IF_FAILED(throng_read_numbers(w, by, 3));
        vertices[v] = vec3_step(vertices[v], (vec3){by[0], by[1], by[2]}, weight);
    }
    return THRONG_OK;
}

throng_status mh_add_target(const char *path, double weight, vec3 *vertices, uint32_t count,
                            throng_error *err) {
    throng_path packed = zipped(path);
    if (throng_is_file(packed.text)) path = packed.text;
    char *text;
    RETURN_IF_FAILED(mh_text_load(path, &text, err));
    throng_status status =
        add_lines(&(throng_words){.path = path, .next = text, .err = err}, weight, vertices, count);
    throng_release(NULL, text);
    return status;
}

// ---- Materials ----

static uint32_t read_tag(throng_words *w) {
    static const char *const names[] = {"male",  "female",  "old",   "african", "asian",
                                        "shoes", "elegant", "sport", "afro",    "hats"};
    char tag[32];
    throng_read_rest(w, tag, sizeof tag);
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(tag, names[i]) == 0) return 1U << i;
    return strcasecmp(tag, "hat") == 0 ? MH_HAT : 0;
}

static throng_path read_path(throng_words *w) {
    char name[300];
    throng_read_rest(w, name, sizeof name);
    return throng_path_beside(w->path, name);
}

throng_status mh_material_load(const char *path, mh_material *out, throng_error *err) {
    *out = (mh_material){.colour = {1, 1, 1}};
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    throng_status status = THRONG_OK;
    for (throng_words w = {.path = path, .next = text, .err = err};
         status == THRONG_OK && throng_next_line(&w);) {
        if (throng_word_is(&w, "diffuseTexture")) out->texture = read_path(&w);
        else if (throng_word_is(&w, "diffuseColor"))
            status = throng_read_numbers(&w, out->colour, 3);
        else if (throng_word_is(&w, "tag")) out->tags |= read_tag(&w);
        else if (throng_word_is(&w, "transparent"))
            out->transparent = throng_next_word(&w) && strchr("Tt1", w.word[0]);
    }
    throng_release(NULL, text);
    return status;
}

// ---- Clothes and hair ----

typedef struct asset_reader {
    throng_words words;
    mh_asset *asset;
    uint32_t base_count, tie_count;
    uint32_t last_hidden;
    bool deleting, in_range;
    throng_path obj;
} asset_reader;

static throng_status read_tie(asset_reader *r) {
    throng_words *w = &r->words;
    mh_tie tie = {.weights = {1, 0, 0}};
    RETURN_IF_FAILED(take_vertex(w, r->base_count, &tie.vertices[0]));
    if (throng_next_word(w)) {
        double offset[3];
        RETURN_IF_FAILED(take_vertex(w, r->base_count, &tie.vertices[1]));
        RETURN_IF_FAILED(next_vertex(w, r->base_count, &tie.vertices[2]));
        RETURN_IF_FAILED(throng_read_numbers(w, tie.weights, 3));
        RETURN_IF_FAILED(throng_read_numbers(w, offset, 3));
        tie.offset = (vec3){offset[0], offset[1], offset[2]};
    }
    if (!throng_reserve(NULL, r->asset->ties, r->tie_count + 1)) return throng_fail_memory(w->err);
    r->asset->ties[r->tie_count++] = tie;
    return THRONG_OK;
}

// Numbers, and ranges such as "12 - 40", which may run on from one line to the next.
static throng_status read_hidden(asset_reader *r) {
    do {
        if (throng_word_is(&r->words, "-")) {
            r->in_range = true;
            continue;
        }
        uint32_t v;
        RETURN_IF_FAILED(take_vertex(&r->words, r->base_count, &v));
        for (uint32_t i = r->in_range ? r->last_hidden : v; i <= v; i++) r->asset->hides[i] = true;
        r->last_hidden = v;
        r->in_range = false;
    } while (throng_next_word(&r->words));
    return THRONG_OK;
}

static throng_status read_asset_line(asset_reader *r) {
    throng_words *w = &r->words;
    if (strchr("-0123456789", w->word[0])) return r->deleting ? read_hidden(r) : read_tie(r);
    if (w->length == 7 && strchr("xyz", w->word[0]) && memcmp(w->word + 1, "_scale", 6) == 0) {
        int axis = w->word[0] - 'x';
        for (int i = 0; i < 2; i++)
            RETURN_IF_FAILED(next_vertex(w, r->base_count, &r->asset->scales[axis].vertices[i]));
        return throng_read_numbers(w, &r->asset->scales[axis].length, 1);
    }
    if (throng_word_is(w, "obj_file")) r->obj = read_path(w);
    else if (throng_word_is(w, "material")) r->asset->material = read_path(w);
    else if (throng_word_is(w, "tag")) r->asset->tags |= read_tag(w);
    else if (throng_word_is(w, "delete_verts")) r->deleting = true;
    else if (throng_word_is(w, "verts")) r->deleting = false;
    return THRONG_OK;
}

throng_status mh_asset_load(const char *path, uint32_t base_count, mh_asset *out,
                            throng_error *err) {
    *out = (mh_asset){.hides = throng_allocate(NULL, base_count, sizeof(bool))};
    if (!out->hides) return throng_fail_memory(err);
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    asset_reader r = {
        .words = {.path = path, .next = text, .err = err}, .asset = out, .base_count = base_count};
    throng_status status = THRONG_OK;
    while (status == THRONG_OK && throng_next_line(&r.words)) status = read_asset_line(&r);
    throng_release(NULL, text);
    RETURN_IF_FAILED(status);
    if (!r.obj.text[0])
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "it names no mesh; expected an obj_file line");
    RETURN_IF_FAILED(throng_obj_load(r.obj.text, &out->obj, err));
    if (r.tie_count == out->obj.mesh.vertex_count) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                          "it ties %u vertices to the body; expected the %u of %s", r.tie_count,
                          out->obj.mesh.vertex_count, throng_file_name(r.obj.text));
}

void mh_asset_release(mh_asset *asset) {
    throng_obj_release(&asset->obj);
    throng_release(NULL, asset->ties);
    throng_release(NULL, asset->hides);
}

void mh_asset_fit(const mh_asset *asset, const vec3 *base, vec3 *out) {
    double scales[3];
    for (int axis = 0; axis < 3; axis++) {
        vec3 span =
            vec3_sub(base[asset->scales[axis].vertices[0]], base[asset->scales[axis].vertices[1]]);
        double length = asset->scales[axis].length;
        scales[axis] = length > 1e-6 ? fabs(axis == 0   ? span.x
                                            : axis == 1 ? span.y
                                                        : span.z) /
                                           length
                                     : 1;
    }
    for (uint32_t v = 0; v < asset->obj.mesh.vertex_count; v++) {
        const mh_tie *tie = &asset->ties[v];
        out[v] =
            (vec3){tie->offset.x * scales[0], tie->offset.y * scales[1], tie->offset.z * scales[2]};
        for (int k = 0; k < 3; k++)
            out[v] = vec3_step(out[v], base[tie->vertices[k]], tie->weights[k]);
    }
}
