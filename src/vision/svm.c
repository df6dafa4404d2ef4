#include "vision/svm.h"

#include <dlfcn.h>
#include <linear.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"

#define BIAS_FEATURE 3.0 // The larger it is, the less the bias is held back with the weights.
#define EASY_MARGIN 1.25
enum { FAINT = 6 }; // 255ths. Fainter features are left out, which saves LIBLINEAR much time.

// Loaded when it is needed: linking it would make every command load a BLAS.
typedef struct liblinear {
    struct model *(*train)(const struct problem *, const struct parameter *);
    void (*destroy)(struct model **);
    void (*set_printer)(void (*)(const char *));
} liblinear;

static throng_status load(liblinear *out, throng_error *err) {
    static const char *const names[] = {"train", "free_and_destroy_model",
                                        "set_print_string_function"};
    void *const places[] = {&out->train, &out->destroy, &out->set_printer};
    void *library = dlopen(THRONG_LIBLINEAR_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    for (int i = 0; i < 3; i++) {
        void *function = library ? dlsym(library, names[i]) : NULL;
        if (!function)
            return throng_fail(err, THRONG_UNSUPPORTED,
                               "throng train: %s cannot be loaded; install LIBLINEAR (apt install "
                               "liblinear-dev)",
                               THRONG_LIBLINEAR_LIBRARY);
        memcpy(places[i], &function, sizeof function);
    }
    return THRONG_OK;
}

throng_status throng_svm_check(throng_error *err) { return load(&(liblinear){0}, err); }

bool throng_examples_add(throng_examples *examples, const throng_cell_bins *cells, bool head) {
    if (!throng_reserve(NULL, examples->items, examples->count + 1)) return false;
    throng_example *e = &examples->items[examples->count++];
    e->head = head;
    e->easy = false;
    for (int cell = 0, i = 0; cell < THRONG_WINDOW_CELLS; cell++)
        for (int bin = 0; bin < THRONG_CELL_BINS; bin++) {
            int value = throng_between((int)(cells[cell].bins[bin] * 255 + 0.5F), 0, 255);
            e->features[i++] = value < FAINT ? 0 : value;
        }
    return true;
}

static void say_nothing(const char *text) { (void)text; }

static void list_features(const throng_examples *examples, struct feature_node *node,
                          const struct problem *problem) {
    for (size_t i = 0, listed = 0; i < examples->count; i++) {
        const throng_example *e = &examples->items[i];
        if (e->easy) continue;
        problem->y[listed] = e->head ? 1 : -1;
        problem->x[listed++] = node;
        for (int f = 0; f < THRONG_FEATURES; f++)
            if (e->features[f]) *node++ = (struct feature_node){f + 1, e->features[f] / 255.0};
        *node++ = (struct feature_node){THRONG_FEATURES + 1, BIAS_FEATURE};
        *node++ = (struct feature_node){-1, 0};
    }
}

static void take_weights(const struct model *model, throng_examples *examples,
                         throng_weights *out) {
    const double sign = model->label[0], *w = model->w;
    out->bias = (float)(sign * w[THRONG_FEATURES] * BIAS_FEATURE);
    for (int f = 0; f < THRONG_FEATURES; f++)
        out->cells[f / THRONG_CELL_BINS].bins[f % THRONG_CELL_BINS] = (float)(sign * w[f]);
    for (size_t i = 0; i < examples->count; i++) {
        throng_example *e = &examples->items[i];
        double sum = 0;
        for (int f = 0; f < THRONG_FEATURES; f++) sum += w[f] * e->features[f];
        double margin = (e->head ? 1 : -1) * (sign * sum / 255 + out->bias);
        e->easy = margin >= EASY_MARGIN;
    }
}

throng_status throng_svm_fit(throng_examples *examples, double cost, throng_judge *out,
                             throng_error *err) {
    liblinear library;
    RETURN_IF_FAILED(load(&library, err));
    size_t count = 0, heads = 0, node_count = 2 * examples->count;
    for (size_t i = 0; i < examples->count; i++) {
        if (examples->items[i].easy) continue;
        count++;
        heads += examples->items[i].head;
        for (int f = 0; f < THRONG_FEATURES; f++) node_count += examples->items[i].features[f] > 0;
    }
    if (!heads || heads == count) return THRONG_OK;
    struct feature_node *nodes = throng_allocate(NULL, node_count, sizeof *nodes);
    const struct problem problem = {.l = (int)count,
                                    .n = THRONG_FEATURES + 1,
                                    .y = throng_allocate(NULL, count, sizeof(double)),
                                    .x = throng_allocate(NULL, count, sizeof(void *)),
                                    .bias = BIAS_FEATURE};
    bool room = nodes && problem.x && problem.y;
    if (room) {
        list_features(examples, nodes, &problem);
        const struct parameter how = {.solver_type = L2R_L2LOSS_SVC_DUAL, .eps = 0.2, .C = cost};
        library.set_printer(say_nothing);
        srand(1);
        struct model *model = library.train(&problem, &how);
        take_weights(model, examples, &out->svm);
        out->trained = true;
        library.destroy(&model);
    }
    throng_release(NULL, nodes);
    throng_release(NULL, problem.x);
    throng_release(NULL, problem.y);
    return room ? THRONG_OK : throng_fail_memory(err);
}
