#include <sys/stat.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/yaml.h"

throng_status throng_yaml_load(const char *path, throng_arena *arena, const throng_node **out,
                               throng_error *err) {
    char *text;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    throng_status status = throng_yaml_read(text, (throng_origin){path, 1, true}, arena, out, err);
    throng_release(NULL, text);
    return status;
}

static bool has(const throng_node *map, const char *key) {
    return map->kind == THRONG_NODE_MAP && throng_node_index(map, key) < map->count;
}

bool throng_yaml_file_is_marked(const char *path, const char *const *keys) {
    struct stat facts;
    // A large file is a scene or a plan, which is not worth reading twice.
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > 1 << 20) return false;
    throng_arena arena = {0};
    const throng_node *root;
    bool marked = false;
    if (throng_yaml_load(path, &arena, &root, NULL) == THRONG_OK && !has(root, "place"))
        for (; *keys; keys++) marked |= has(root, *keys);
    throng_arena_clear(&arena);
    return marked;
}
