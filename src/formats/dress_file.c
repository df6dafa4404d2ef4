#include "formats/dress_file.h"

#include <string.h>
#include <throng/scene.h>

#include "base/try.h"
#include "formats/typist.h"
#include "formats/yaml.h"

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

// Each of the outermost entries gets a line, and a long one goes on over more.
static void put_entries(throng_typist *w, const char *text, const char *start) {
    throng_type(w, *text == '#' ? "  " : start);
    for (int depth = 0; *text;) {
        size_t length = *text == '#' ? strlen(text) : strcspn(text, ",");
        for (size_t i = 0; i < length; i++)
            depth += (strchr("[{", text[i]) != NULL) - (strchr("]}", text[i]) != NULL);
        throng_type_part(w, text, length);
        text += length + strspn(text + length, ", ");
        if (!*text) break;
        if (depth == 0) throng_type(w, "\n    ");
        else
            throng_type(w, w->column + strcspn(text, ",") + 3 > THRONG_LINE_WIDTH ? ",\n      "
                                                                                  : ", ");
    }
    throng_type(w, "\n");
}

throng_status throng_dress_file_write(const throng_dress_source *source, throng_output *output,
                                      throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    throng_type(&w, "# ");
    throng_type(&w, source->about);
    throng_type(
        &w,
        "\n# For each feature, the first rule that holds and names it gives its value. The numbers"
        "\n# after values are shares. `throng people --features` lists features and colours."
        "\nversion: 1\n\ncolours:\n");
    for (const throng_dress_source *s = source; s; s = s->base)
        for (const char *const *text = s->colours; *text; text++) put_entries(&w, *text, "  ");
    throng_type(&w, "\nrules:\n");
    for (const throng_dress_source *s = source; s; s = s->base)
        for (const char *const *text = s->rules; *text; text++) put_entries(&w, *text, "  - ");
    return w.status;
}
