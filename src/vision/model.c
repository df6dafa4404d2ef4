// The file is words and whole numbers: "throng-heads", the version, then each view, and last "end".
// A view is its name and the SVM's weights, and perhaps "critic", a bias and each unit's weights.
// Weights are a bias and a line for each cell. The SVM's are in 4096ths and the critic's in 512ths.
#include "vision/model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"
#include "formats/typist.h"

enum { VERSION = 1, SVM_UNIT = 4096, CRITIC_UNIT = 512, LARGEST = 1000 * SVM_UNIT };
static const char *const view_names[THRONG_VIEW_KINDS] = {"whole", "foreground"};

typedef struct reader {
    const char *at, *file;
    uint32_t line;
    throng_error *err;
} reader;

static void skip_space(reader *r) {
    for (; *r->at && strchr(" \t\n#", *r->at); r->at++) {
        if (*r->at == '#') r->at += strcspn(r->at, "\n") - 1;
        r->line += *r->at == '\n';
    }
}

static bool take_word(reader *r, const char *word) {
    skip_space(r);
    size_t length = strcspn(r->at, " \t\n");
    if (length != strlen(word) || strncmp(r->at, word, length) != 0) return false;
    r->at += length;
    return true;
}

static throng_status take_number(reader *r, float unit, float *out) {
    skip_space(r);
    char *end;
    long number = strtol(r->at, &end, 10);
    if (end == r->at || number < -LARGEST || number > LARGEST)
        return throng_fail_at(r->err, THRONG_BAD_INPUT, r->file, r->line,
                              "the model is %s; expected a whole number within %d of 0",
                              *r->at ? "damaged" : "cut off", LARGEST);
    r->at = end;
    *out = (float)number / unit;
    return THRONG_OK;
}

static throng_status take_weights(reader *r, float unit, throng_weights *out) {
    RETURN_IF_FAILED(take_number(r, unit, &out->bias));
    for (int i = 0; i < THRONG_WINDOW_CELLS; i++)
        for (int bin = 0; bin < THRONG_CELL_BINS; bin++)
            RETURN_IF_FAILED(take_number(r, unit, &out->cells[i].bins[bin]));
    return THRONG_OK;
}

static throng_status parse(reader *r, throng_head_model *out) {
    if (!take_word(r, "throng-heads"))
        return throng_fail_at(r->err, THRONG_BAD_INPUT, r->file, r->line,
                              "this is no head detector; expected a file from throng train");
    float version;
    RETURN_IF_FAILED(take_number(r, 1, &version));
    if (version != VERSION)
        return throng_fail_at(r->err, THRONG_BAD_INPUT, r->file, r->line,
                              "the model's version is %g; expected %d, so update throng or train "
                              "it again",
                              version, VERSION);
    memset(out, 0, sizeof *out);
    for (int kind = 0; kind < THRONG_VIEW_KINDS; kind++) {
        throng_judge *view = &out->views[kind];
        if (!(view->trained = take_word(r, view_names[kind]))) break;
        RETURN_IF_FAILED(take_weights(r, SVM_UNIT, &view->svm));
        if (!(view->has_critic = take_word(r, "critic"))) continue;
        RETURN_IF_FAILED(take_number(r, CRITIC_UNIT, &view->critic.bias));
        for (int i = 0; i < THRONG_CRITIC_UNITS; i++)
            RETURN_IF_FAILED(take_weights(r, CRITIC_UNIT, &view->critic.units[i]));
    }
    if (out->views[0].trained && take_word(r, "end")) return THRONG_OK;
    return throng_fail_at(r->err, THRONG_BAD_INPUT, r->file, r->line,
                          "the model is cut off or damaged; expected '%s'",
                          out->views[0].trained ? "end" : view_names[0]);
}

throng_status throng_head_model_load(const char *path, throng_head_model *out, throng_error *err) {
    if (!path) return parse(&(reader){throng_model_texts[0].text, "built-in model", 1, err}, out);
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    throng_status status = parse(&(reader){text, path, 1, err}, out);
    throng_release(NULL, text);
    return status;
}

static void type_number(throng_typist *w, float value, char after) {
    char text[32];
    (void)snprintf(text, sizeof text, "%ld%c", lroundf(value), after);
    throng_type(w, text);
}

static void type_weights(throng_typist *w, float unit, const throng_weights *weights) {
    type_number(w, weights->bias * unit, '\n');
    for (int i = 0; i < THRONG_WINDOW_CELLS; i++)
        for (int bin = 0; bin < THRONG_CELL_BINS; bin++)
            type_number(w, weights->cells[i].bins[bin] * unit,
                        bin + 1 < THRONG_CELL_BINS ? ' ' : '\n');
}

throng_status throng_head_model_write(const throng_head_model *model, throng_output *output,
                                      throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    throng_type(&w, "throng-heads ");
    type_number(&w, VERSION, '\n');
    for (int kind = 0; kind < THRONG_VIEW_KINDS && model->views[kind].trained; kind++) {
        const throng_judge *view = &model->views[kind];
        throng_type(&w, view_names[kind]);
        throng_type(&w, " ");
        type_weights(&w, SVM_UNIT, &view->svm);
        if (!view->has_critic) continue;
        throng_type(&w, "critic ");
        type_number(&w, view->critic.bias * CRITIC_UNIT, '\n');
        for (int i = 0; i < THRONG_CRITIC_UNITS; i++)
            type_weights(&w, CRITIC_UNIT, &view->critic.units[i]);
    }
    throng_type(&w, "end\n");
    return w.status;
}
