#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for nftw.
#include "sandbox.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int sandbox_enter(void **state) {
    char *folder = *state = strdup(THRONG_BUILD_DIR "/sandbox-XXXXXX");
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

int sandbox_leave(void **state) {
    bool failed = chdir(THRONG_BUILD_DIR) || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed ? -1 : 0;
}

// ---- Files ----

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) fail_now("cannot write %s\n", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

char *read_file(const char *path, size_t *size) {
    struct stat facts;
    FILE *file = stat(path, &facts) ? NULL : fopen(path, "rb");
    char *bytes = file ? calloc((size_t)facts.st_size + 1, 1) : NULL;
    if (!bytes) fail_now("cannot read %s\n", path);
    size_t got = fread(bytes, 1, (size_t)facts.st_size, file);
    assert_int_equal(fclose(file), 0);
    if (size) *size = got;
    return bytes;
}

void assert_files(const char *names) {
    struct dirent **entries;
    int count = scandir(".", &entries, NULL, alphasort);
    if (count < 0) fail_now("cannot list the folder\n");
    char found[2048] = "";
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        size_t used = strlen(found);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            (void)snprintf(found + used, sizeof found - used, "%s%s", used ? " " : "", name);
        free(entries[i]);
    }
    free(entries);
    assert_string_equal(found, names);
}

// ---- Messages ----

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_now("\"%s\" does not contain \"%s\"\n", text, part);
}

void assert_located(const char *message, const char *place, const char *part) {
    if (strncmp(message, place, strlen(place)) != 0)
        fail_now("\"%s\" does not start with \"%s\"\n", message, place);
    assert_contains(message, part);
}

// ---- Scenes ----

throng_status try_scene(const char *path, const char *const *settings, throng_scene **out,
                        throng_error *err) {
    throng_scene_def def;
    throng_scene_def_init(&def);
    def.path = path;
    def.settings = settings;
    while (settings && settings[def.setting_count]) def.setting_count++;
    return throng_scene_load(&def, out, err);
}

throng_scene *load_file(const char *path, const char *const *settings) {
    throng_scene *scene;
    assert_ok(try_scene(path, settings, &scene, &err));
    return scene;
}

throng_scene *load_text(const char *text, const char *const *settings) {
    write_text("scene.yaml", text);
    return load_file("scene.yaml", settings);
}

void assert_refused(const char *path, const char *const *settings, const char *place,
                    const char *part) {
    throng_scene *scene;
    throng_error err;
    throng_status status = try_scene(path, settings, &scene, &err);
    if (status == THRONG_OK) fail_now("%s was accepted; expected \"%s\"\n", path, part);
    assert_located(err.message, place, part);
    assert_int_equal(status, THRONG_BAD_INPUT);
    assert_null(scene);
    // A host need not ask for the message.
    assert_int_equal(try_scene(path, settings, &scene, NULL), THRONG_BAD_INPUT);
}

throng_scene_info info_of(const throng_scene *scene) {
    throng_scene_info info;
    throng_scene_describe(scene, &info, sizeof info);
    return info;
}

double area_of(const char *path, const char *const *settings) {
    throng_scene *scene = load_file(path, settings);
    double area = throng_area_size(throng_place_ground(info_of(scene).place, 0));
    throng_scene_destroy(scene);
    return area;
}
