// Picks the reader for a character by what is in the file.
#include "formats/character_file.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "formats/bytes.h"
#include "formats/makehuman.h"
#include "formats/obj_family.h"
#include "formats/rigged.h"
#include "formats/text.h"

#define GLB_MARK "glTF"
#define FBX_MARK "Kaydara FBX Binary"
enum { MOST_SKINS = 32 };

static bool starts_with(const void *text, const char *mark) {
    return strncmp(text, mark, strlen(mark)) == 0;
}

bool throng_character_recognise(const char *path) {
    static const char *const extensions[] = {".gltf", ".glb", ".vrm", ".fbx", ".obj"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (throng_has_extension(path, extensions[i])) return true;
    struct stat about;
    if (stat(path, &about) != 0) return false;
    if (S_ISDIR(about.st_mode)) return true;
    char start[32] = "";
    FILE *file = S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL; // A pipe can be read only once.
    if (!file) return false;
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    (void)fclose(file);
    return starts_with(start, GLB_MARK "\2") || starts_with(start, FBX_MARK);
}

static throng_status read_text(throng_rigged *model, const char **format) {
    char *text;
    RETURN_IF_FAILED(throng_text_load(model->path, &text, model->err));
    bool json = text[strspn(text, " \t\n")] == '{';
    *format = json ? "glTF" : "FBX";
    throng_status status = json ? throng_gltf_read(model, (const uint8_t *)text, strlen(text))
                                : throng_fbx_read(model, (const uint8_t *)text, strlen(text));
    throng_release(NULL, text);
    return status;
}

// JSON in any encoding that an editor saves.
static bool is_json(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    while (at < size && (bytes[at] <= ' ' || (at < 3 && bytes[at] >= 0xbb))) at++;
    return bytes[at] == '{';
}

throng_status throng_rigged_read(throng_rigged *model, const char **format) {
    uint8_t *bytes;
    size_t size;
    RETURN_IF_FAILED(throng_bytes_load(model->path, &bytes, &size, model->err));
    throng_status status;
    *format = starts_with(bytes, GLB_MARK) ? "GLB" : "FBX";
    if (starts_with(bytes, GLB_MARK)) status = throng_gltf_read(model, bytes, size);
    else if (starts_with(bytes, FBX_MARK)) status = throng_fbx_read(model, bytes, size);
    else if (is_json(bytes, size) || strstr((const char *)bytes, "FBXHeaderExtension"))
        status = read_text(model, format);
    else
        status = throng_rigged_fail(model, "this is %s; expected glTF, GLB, VRM or FBX",
                                    size == 0 ? "an empty file"
                                    : starts_with(bytes, "version https://git-lfs")
                                        ? "a Git LFS pointer, whose file has not been fetched"
                                    : model->take ? "no clip that throng reads"
                                                  : "no character that throng reads");
    throng_release(NULL, bytes);
    if (model->has_map) *format = "VRM";
    return status;
}

// ---- Skins beside the file ----

static void wear_a_skin(const throng_character *self, const throng_look *look,
                        throng_assembly *out) {
    uint32_t skin = (uint32_t)(throng_mix(look->variant) % self->texture_count);
    for (out->piece_count = 0; out->piece_count < self->piece_count; out->piece_count++) {
        out->pieces[out->piece_count] = out->piece_count;
        out->textures[out->piece_count] = skin;
    }
}

static bool is_skin_of(const char *name, const char *model_name) {
    const char *dot = strrchr(model_name, '.');
    size_t stem = dot ? (size_t)(dot - model_name) : strlen(model_name);
    return strncmp(name, model_name, stem) == 0 && name[stem] == '_' &&
           (throng_has_extension(name, ".png") || throng_has_extension(name, ".jpg") ||
            throng_has_extension(name, ".jpeg") || throng_has_extension(name, ".webp"));
}

// Packs often ship one bare mesh, and several images for it with names that start as its does.
static void find_skins(throng_rigged *model) {
    throng_character *character = model->character;
    bool mapped = false;
    for (uint32_t v = 1; v < character->vertex_count; v++)
        mapped |= character->vertices[v].uv[0] != character->vertices[0].uv[0];
    const char *folder = throng_rigged_beside(model, ".");
    if (character->texture_count || character->warning_count || character->piece_count > 1 ||
        !mapped || !folder)
        return;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (character->texture_count < MOST_SKINS &&
            is_skin_of(name, throng_file_name(model->path)))
            throng_rigged_load_texture(model, throng_rigged_beside(model, name));
        free(entries[i]);
    }
    free(entries);
    if (character->texture_count == 0) return;
    character->assemble = wear_a_skin;
    for (int c = 0; c < 3; c++) character->pieces[0].colour[c] = 1;
}

static void report_rig(const throng_rigged *model, throng_rig_report *report) {
    report->method = model->humanoid.method;
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        uint32_t node = model->humanoid.nodes[j];
        if (node == THRONG_NO_NODE) continue;
        const char *name = model->nodes[node].name;
        (void)snprintf(report->nodes[j], sizeof report->nodes[j], "%s",
                       *name ? throng_excerpt_of(name, strlen(name)).text : "(unnamed)");
    }
}

throng_status throng_character_read(const char *path, throng_character **out,
                                    throng_rig_report *report, throng_error *err) {
    if (!path || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", path ? "out" : "path");
    *out = NULL;
    throng_rig_report ignored;
    if (!report) report = &ignored;
    *report = (throng_rig_report){.format = "MakeHuman"};
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return throng_makehuman_load(path, out, err);
    report->format = "OBJ";
    if (throng_has_extension(path, ".obj")) return throng_rigged_obj_load(path, out, err);
    throng_rigged model = {
        .path = path, .err = err, .character = throng_allocate(NULL, 1, sizeof(throng_character))};
    if (!model.character) return throng_fail_memory(err);
    throng_status status = throng_rigged_read(&model, &report->format);
    report->has_no_mesh = status == THRONG_OK && model.binding_count == 0;
    if (status == THRONG_OK) status = throng_rigged_rebind(&model);
    if (status == THRONG_OK) {
        find_skins(&model);
        report_rig(&model, report);
        *out = model.character;
    } else throng_character_destroy(model.character);
    throng_rigged_release(&model);
    return status;
}

throng_status throng_character_load(const char *path, throng_character **out, throng_error *err) {
    return throng_character_read(path, out, NULL, err);
}
