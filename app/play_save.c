#include "play_save.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/try.h"
#include "formats/output.h"
#include "formats/yaml.h"

#define SAVE_VERSION 1
#define MOST_SET_ASIDE 1000

throng_status play_save_path(const char *game, throng_path *out, throng_error *err) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && *data != '/') data = NULL; // The XDG rule for a path that is empty or relative.
    if (!data && !(home && *home))
        return throng_fail(err, THRONG_SYSTEM_ERROR,
                           "throng play: neither XDG_DATA_HOME nor HOME is set; use --save FILE");
    (void)snprintf(out->text, sizeof out->text, "%s%s/throng/%s.save", data ? data : home,
                   data ? "" : "/.local/share", game);
    return THRONG_OK;
}

static const throng_node *value_of(const throng_node *map, const char *key) {
    if (map->kind != THRONG_NODE_MAP) return NULL;
    uint32_t index = throng_node_index(map, key);
    return index < map->count ? map->entries[index].value : NULL;
}

// -1 if it is not a whole number.
static long whole_of(const throng_node *node) {
    if (!node || node->kind != THRONG_NODE_TEXT || !node->count || node->count > 9) return -1;
    return node->text[strspn(node->text, "0123456789")] ? -1 : strtol(node->text, NULL, 10);
}

static throng_status read_tree(const throng_node *root, const char *path, play_progress *out,
                               bool *newer, throng_error *err) {
    long version = whole_of(value_of(root, "throng_save"));
    *newer = version > SAVE_VERSION;
    if (*newer)
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "the save has version %ld, and this throng reads version %d", version,
                              SAVE_VERSION);
    const throng_node *stars = value_of(root, "stars");
    if (version < 1 || !stars || stars->kind != THRONG_NODE_LIST ||
        stars->count > THRONG_LAST_LEVEL || root->count != 2)
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "expected 'throng_save: %d' and a list of 'stars'", SAVE_VERSION);
    for (uint32_t i = 0; i < stars->count; i++) {
        long won = whole_of(stars->items[i]);
        if (won < 0 || won > 3)
            return throng_fail_on(err, stars->items[i], "stars has %s; expected 0 to 3",
                                  throng_node_describe(stars->items[i]).text);
        out->stars[i] = (uint8_t)won;
    }
    return THRONG_OK;
}

static throng_status set_aside(const char *path, const char *kind, const throng_error *why,
                               throng_error *note, throng_error *err) {
    throng_path aside;
    struct stat facts;
    for (int n = 1; n <= MOST_SET_ASIDE; n++) {
        (void)snprintf(aside.text, sizeof aside.text, "%s.%s-%d", path, kind, n);
        if (lstat(aside.text, &facts) == 0) continue;
        if (rename(path, aside.text)) break;
        throng_report(note, THRONG_BAD_INPUT, NULL, 0, "warning: %s. It is set aside as %s",
                      why->message, aside.text);
        return THRONG_OK;
    }
    return throng_fail(err, THRONG_SYSTEM_ERROR, "%s. It cannot be set aside", why->message);
}

throng_status play_save_read(const char *path, play_progress *progress, throng_error *note,
                             throng_error *err) {
    struct stat facts;
    note->status = THRONG_OK;
    bool there = stat(path, &facts) == 0;
    if (!there && errno == ENOENT) return THRONG_OK;
    if (!there || access(path, R_OK))
        return throng_fail_at(err, THRONG_SYSTEM_ERROR, path, 0, "cannot read the save: %s",
                              strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0, "a save must be a plain file");
    throng_arena arena = {0};
    throng_error why;
    const throng_node *root;
    play_progress found = {0};
    bool newer = false;
    throng_status status = throng_yaml_load(path, &arena, &root, &why);
    if (status == THRONG_OK) status = read_tree(root, path, &found, &newer, &why);
    throng_arena_clear(&arena);
    if (status == THRONG_NO_MEMORY) return throng_fail_memory(err);
    if (status != THRONG_OK) return set_aside(path, newer ? "newer" : "damaged", &why, note, err);
    for (size_t i = 0; i < THRONG_LAST_LEVEL; i++)
        if (found.stars[i] > progress->stars[i]) progress->stars[i] = found.stars[i];
    return THRONG_OK;
}

// If one cannot be made, opening the file says so.
static void make_folders(const char *path) {
    throng_path part;
    (void)snprintf(part.text, sizeof part.text, "%s", path);
    for (char *slash = strchr(part.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(part.text, 0700);
        *slash = '/';
    }
}

throng_status play_save_write(const char *path, play_progress *progress, throng_error *note,
                              throng_error *err) {
    RETURN_IF_FAILED(play_save_read(path, progress, note, err));
    char text[64 + 3 * THRONG_LAST_LEVEL];
    size_t size = (size_t)snprintf(text, sizeof text, "throng_save: %d\nstars: [", SAVE_VERSION);
    uint32_t count = play_progress_next(progress) - !progress->stars[THRONG_LAST_LEVEL - 1];
    for (uint32_t i = 0; i < count; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%s%d", i ? ", " : "",
                                 progress->stars[i]);
    size += (size_t)snprintf(text + size, sizeof text - size, "]\n");
    make_folders(path);
    throng_output *output;
    RETURN_IF_FAILED(throng_output_open(path, &output, err));
    throng_status status = throng_output_write(output, text, size, err);
    if (status == THRONG_OK) status = throng_output_finish(output, err);
    if (status == THRONG_OK) status = throng_output_publish(output, err);
    throng_output_close(output);
    return status;
}
