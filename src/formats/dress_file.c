#include "formats/dress_file.h"

#include <string.h>
#include <throng/scene.h>

#include "formats/try.h"
#include "formats/yaml.h"

enum { WIDTH = 100 };

bool throng_names_a_dress_file(const char *text) { return strpbrk(text, "./\\"); }

bool throng_dress_file_recognise(const char *path) {
    return throng_yaml_file_is_marked(path, (const char *const[]){"rules", "base", NULL});
}

throng_status throng_dress_code_load(const char *path, throng_dress_code **out, throng_error *err) {
    if (!path || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", path ? "out" : "path");
    *out = NULL;
    throng_arena arena = {0};
    const throng_node *root;
    throng_status status = throng_yaml_load(path, &arena, &root, err);
    if (status == THRONG_OK) status = throng_dress_code_compile(root, NULL, out, err);
    throng_arena_clear(&arena);
    return status;
}

// ---- Writing ----

typedef struct writer {
    throng_output *output;
    throng_status status;
    throng_error *err;
    size_t column;
} writer;

static void put_part(writer *w, const char *text, size_t length) {
    if (w->status == THRONG_OK) w->status = throng_output_write(w->output, text, length, w->err);
    for (size_t i = 0; i < length; i++) w->column = text[i] == '\n' ? 0 : w->column + 1;
}

static void put(writer *w, const char *text) { put_part(w, text, strlen(text)); }

// Each of the outermost entries gets a line, and a long one goes on over more.
static void put_entries(writer *w, const char *text, const char *start) {
    put(w, *text == '#' ? "  " : start);
    for (int depth = 0; *text;) {
        size_t length = *text == '#' ? strlen(text) : strcspn(text, ",");
        for (size_t i = 0; i < length; i++)
            depth += (strchr("[{", text[i]) != NULL) - (strchr("]}", text[i]) != NULL);
        put_part(w, text, length);
        text += length + strspn(text + length, ", ");
        if (!*text) break;
        if (depth == 0) put(w, "\n    ");
        else put(w, w->column + strcspn(text, ",") + 3 > WIDTH ? ",\n      " : ", ");
    }
    put(w, "\n");
}

throng_status throng_dress_file_write(const throng_dress_source *source, throng_output *output,
                                      throng_error *err) {
    writer w = {.output = output, .err = err};
    put(&w, "# ");
    put(&w, source->about);
    put(&w,
        "\n# For each feature, the first rule that holds and names it gives its value. The numbers"
        "\n# after values are shares. `throng people --features` lists features and colours."
        "\nversion: 1\n\ncolours:\n");
    for (const throng_dress_source *s = source; s; s = s->base)
        for (const char *const *text = s->colours; *text; text++) put_entries(&w, *text, "  ");
    put(&w, "\nrules:\n");
    for (const throng_dress_source *s = source; s; s = s->base)
        for (const char *const *text = s->rules; *text; text++) put_entries(&w, *text, "  - ");
    return w.status;
}
