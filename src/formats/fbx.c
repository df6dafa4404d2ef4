// Reads FBX through Assimp. That library is large, so it is loaded only when a file needs it.
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/take.h"
#include "formats/text.h"

#define ASSIMP_CALLS(X)                                                                            \
    X(aiCreatePropertyStore)                                                                       \
    X(aiSetImportPropertyInteger)                                                                  \
    X(aiReleasePropertyStore)                                                                      \
    X(aiImportFileFromMemoryWithProperties)                                                        \
    X(aiReleaseImport) X(aiGetErrorString) X(aiGetMaterialColor) X(aiGetMaterialString)
#define DECLARE_CALL(name) __typeof__(name) *(name);
#define LIST_CALL(name) {#name, offsetof(reader, name)},

enum { TRIAL_SECONDS = 120, VERDICT_BYTES = 320 };

typedef struct reader {
    ASSIMP_CALLS(DECLARE_CALL)
    throng_rigged *model;
    const struct aiScene *scene;
    const struct aiNode **nodes; // For each of the model's.
    uint32_t *pieces;            // For each material, 0 or 1 more than its piece.
    throng_rigged_vertex *vertices;
} reader;

// It is never unloaded: a C++ library leaves destructors behind.
static throng_status load_assimp(reader *r) {
    static const struct {
        const char *name;
        size_t offset;
    } calls[] = {ASSIMP_CALLS(LIST_CALL)};
    void *library = dlopen(THRONG_ASSIMP_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        void *address = library ? dlsym(library, calls[i].name) : NULL;
        if (!address)
            return throng_fail_at(r->model->err, THRONG_UNSUPPORTED, r->model->path, 0,
                                  "reading FBX needs Assimp (%s), which cannot be loaded; install "
                                  "libassimp-dev, or convert the file to glTF",
                                  THRONG_ASSIMP_LIBRARY);
        memcpy((char *)r + calls[i].offset, &address, sizeof address);
    }
    return THRONG_OK;
}

static vec vec_of_ai(struct aiVector3D v) { return (vec){v.x, v.y, v.z}; }

static affine affine_of_ai(struct aiMatrix4x4 m) {
    return (affine){{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}},
                    {m.a4, m.b4, m.c4}};
}

static throng_status add_node(reader *r, const struct aiNode *node, uint32_t parent) {
    RETURN_IF_FAILED(throng_rigged_add_node(r->model, node->mName.data, parent,
                                            affine_of_ai(node->mTransformation)));
    r->nodes[r->model->node_count - 1] = node;
    return THRONG_OK;
}

// ---- Materials ----

static const char *last_part(const char *path) {
    const char *name = throng_file_name(path), *slash = strrchr(name, '\\');
    return slash ? slash + 1 : name;
}

// The path is often one on the artist's machine, so its last part is tried beside the file too.
static uint32_t read_texture(const reader *r, const char *name) {
    for (uint32_t t = 0; t < r->scene->mNumTextures; t++) {
        const struct aiTexture *inside = r->scene->mTextures[t];
        bool meant = name[0] == '*' ? strtoul(name + 1, NULL, 10) == t
                                    : !strcmp(last_part(inside->mFilename.data), last_part(name));
        if (meant && inside->mHeight == 0)
            return throng_rigged_decode_texture(r->model, (const uint8_t *)inside->pcData,
                                                inside->mWidth, last_part(name));
    }
    bool relative = name[0] != '/' && name[0] != '\\' && !strchr(name, ':');
    const char *path = relative ? throng_rigged_beside(r->model, name) : NULL;
    if (!path || access(path, R_OK) != 0) path = throng_rigged_beside(r->model, last_part(name));
    return throng_rigged_load_texture(r->model, path);
}

static bool has_holes(const throng_texture *texture) {
    for (size_t i = 3; i < throng_block_size(texture->pixels); i += 4)
        if (texture->pixels[i] < 128) return true;
    return false;
}

static throng_status read_material(const reader *r, uint32_t index) {
    if (r->pieces[index]) return THRONG_OK;
    const struct aiMaterial *material = r->scene->mMaterials[index];
    struct aiColor4D colour = {1, 1, 1, 1};
    struct aiString text = {0};
    throng_piece piece = {.texture = THRONG_NO_TEXTURE};
    if (r->aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &text) == aiReturn_SUCCESS)
        piece.texture = read_texture(r, text.data);
    // In FBX a texture takes the place of the colour.
    if (piece.texture == THRONG_NO_TEXTURE)
        r->aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour);
    else if (r->aiGetMaterialString(material, AI_MATKEY_TEXTURE_OPACITY(0), &text) ==
             aiReturn_SUCCESS)
        piece.cut_out = piece.two_sided = has_holes(&r->model->character->textures[piece.texture]);
    memcpy(piece.colour, (const float[]){colour.r, colour.g, colour.b, 1}, sizeof piece.colour);
    if (r->aiGetMaterialString(material, AI_MATKEY_NAME, &text) != aiReturn_SUCCESS)
        text.data[0] = '\0';
    r->pieces[index] = r->model->character->piece_count + 1;
    return throng_rigged_add_piece(r->model, text.data, piece);
}

// ---- Meshes ----

static void add_influence(throng_rigged_vertex *vertex, uint32_t binding, float weight) {
    int lightest = 0;
    for (int k = 1; k < THRONG_MOST_INFLUENCES; k++)
        if (vertex->weights[k] < vertex->weights[lightest]) lightest = k;
    if (!(weight > vertex->weights[lightest])) return;
    vertex->bindings[lightest] = (uint16_t)binding;
    vertex->weights[lightest] = weight;
}

// The node count if there is none.
static uint32_t node_named(const reader *r, const struct aiString *name) {
    uint32_t node = 0;
    while (node < r->model->node_count && strcmp(r->nodes[node]->mName.data, name->data) != 0)
        node++;
    return node;
}

static throng_status read_bone(const reader *r, const struct aiMesh *mesh,
                               const struct aiBone *bone, uint32_t skin) {
    throng_rigged *model = r->model;
    uint32_t node = node_named(r, &bone->mName);
    if (node == model->node_count)
        return throng_rigged_fail(
            model, "a mesh follows the bone '%.80s', which is not in the file", bone->mName.data);
    for (uint32_t w = 0; w < bone->mNumWeights; w++)
        if (bone->mWeights[w].mVertexId < mesh->mNumVertices)
            add_influence(&r->vertices[bone->mWeights[w].mVertexId], model->binding_count,
                          bone->mWeights[w].mWeight);
    return throng_rigged_add_binding(
        model, (throng_binding){node, skin, affine_of_ai(bone->mOffsetMatrix)});
}

static throng_rigged_vertex vertex_of(const struct aiMesh *mesh, uint32_t v, uint32_t binding) {
    struct aiColor4D c = mesh->mColors[0] ? mesh->mColors[0][v] : (struct aiColor4D){1, 1, 1, 1};
    vec uv = mesh->mTextureCoords[0] ? vec_of_ai(mesh->mTextureCoords[0][v]) : (vec){0};
    return (throng_rigged_vertex){.position = vec_of_ai(mesh->mVertices[v]),
                                  .normal =
                                      mesh->mNormals ? vec_of_ai(mesh->mNormals[v]) : (vec){0},
                                  .uv = {uv.x, 1 - uv.y},
                                  .colour = {c.r, c.g, c.b, 1},
                                  .bindings = {(uint16_t)binding}};
}

static throng_status read_mesh(reader *r, const struct aiMesh *mesh, uint32_t node) {
    throng_rigged *model = r->model;
    uint32_t first_binding = model->binding_count, first = model->vertex_count;
    if (!throng_reserve(NULL, r->vertices, (size_t)mesh->mNumVertices + 1))
        return throng_fail_memory(model->err);
    for (uint32_t v = 0; v < mesh->mNumVertices; v++)
        r->vertices[v] = vertex_of(mesh, v, first_binding);
    for (uint32_t b = 0; b < mesh->mNumBones; b++)
        RETURN_IF_FAILED(read_bone(r, mesh, mesh->mBones[b], first_binding));
    if (mesh->mNumBones == 0)
        RETURN_IF_FAILED(throng_rigged_add_binding(
            model, (throng_binding){node, THRONG_NO_NODE, AFFINE_IDENTITY}));
    for (uint32_t v = 0; v < mesh->mNumVertices; v++)
        RETURN_IF_FAILED(throng_rigged_add_vertex(model, &r->vertices[v]));
    RETURN_IF_FAILED(read_material(r, mesh->mMaterialIndex));
    for (uint32_t f = 0; f < mesh->mNumFaces; f++) {
        const unsigned *at = mesh->mFaces[f].mIndices;
        if (mesh->mFaces[f].mNumIndices != 3) continue;
        RETURN_IF_FAILED(throng_rigged_add_triangle(
            model, (throng_rigged_triangle){{first + at[0], first + at[1], first + at[2]},
                                            r->pieces[mesh->mMaterialIndex] - 1}));
    }
    return THRONG_OK;
}

// ---- Animations ----

static throng_status read_vectors(const reader *r, uint32_t node, throng_channel channel,
                                  const struct aiVectorKey *keys, uint32_t count, double ticks) {
    throng_take *take = r->model->take;
    RETURN_IF_FAILED(throng_take_add_keys(take, node, channel, THRONG_LINEAR, count, NULL));
    const throng_track *track = &take->nodes[node].tracks[channel];
    for (size_t k = 0; k < count; k++) {
        track->times[k] = (float)(keys[k].mTime / ticks);
        vec_put(track->values + 3 * k, vec_of_ai(keys[k].mValue));
    }
    return THRONG_OK;
}

static throng_status read_keys(const reader *r, const struct aiNodeAnim *keys, double ticks) {
    throng_take *take = r->model->take;
    uint32_t node = node_named(r, &keys->mNodeName);
    if (node == r->model->node_count) return THRONG_OK;
    RETURN_IF_FAILED(throng_take_add_keys(take, node, THRONG_ROTATION, THRONG_LINEAR,
                                          keys->mNumRotationKeys, NULL));
    const throng_track *track = &take->nodes[node].tracks[THRONG_ROTATION];
    for (size_t k = 0; k < track->count; k++) {
        struct aiQuaternion q = keys->mRotationKeys[k].mValue;
        track->times[k] = (float)(keys->mRotationKeys[k].mTime / ticks);
        memcpy(track->values + 4 * k, (const float[]){q.x, q.y, q.z, q.w}, 4 * sizeof(float));
    }
    RETURN_IF_FAILED(
        read_vectors(r, node, THRONG_POSITION, keys->mPositionKeys, keys->mNumPositionKeys, ticks));
    return read_vectors(r, node, THRONG_SCALE, keys->mScalingKeys, keys->mNumScalingKeys, ticks);
}

static void read_bind_pose(const reader *r) {
    const struct aiMesh *largest = NULL;
    for (uint32_t m = 0; m < r->scene->mNumMeshes; m++)
        if (!largest || r->scene->mMeshes[m]->mNumBones > largest->mNumBones)
            largest = r->scene->mMeshes[m];
    for (uint32_t b = 0; largest && b < largest->mNumBones; b++) {
        uint32_t node = node_named(r, &largest->mBones[b]->mName);
        if (node < r->model->node_count)
            throng_take_bind(r->model->take, node, affine_of_ai(largest->mBones[b]->mOffsetMatrix));
    }
}

static throng_status read_animation(const reader *r) {
    throng_take *take = r->model->take;
    RETURN_IF_FAILED(throng_take_list(take, r->scene->mNumAnimations));
    for (uint32_t a = 0; a < r->scene->mNumAnimations; a++) {
        const char *name = r->scene->mAnimations[a]->mName.data;
        take->animations[a] = throng_arena_text(&r->model->names, name, strnlen(name, 255));
        if (!take->animations[a]) return throng_fail_memory(r->model->err);
    }
    RETURN_IF_FAILED(throng_take_choose(take));
    RETURN_IF_FAILED(throng_take_begin(take));
    read_bind_pose(r);
    const struct aiAnimation *chosen = r->scene->mAnimations[take->animation];
    for (uint32_t c = 0; c < chosen->mNumChannels; c++)
        RETURN_IF_FAILED(read_keys(r, chosen->mChannels[c],
                                   chosen->mTicksPerSecond > 0 ? chosen->mTicksPerSecond : 25));
    return THRONG_OK;
}

// ---- The file ----

static throng_status read_scene(reader *r) {
    throng_rigged *model = r->model;
    r->nodes = throng_arena_take(&model->names, THRONG_MOST_NODES, sizeof(struct aiNode *));
    r->pieces = throng_arena_take(&model->names, r->scene->mNumMaterials + 1, sizeof *r->pieces);
    if (!r->nodes || !r->pieces) return throng_fail_memory(model->err);
    RETURN_IF_FAILED(add_node(r, r->scene->mRootNode, THRONG_NO_NODE));
    for (uint32_t n = 0; n < model->node_count; n++)
        for (uint32_t c = 0; c < r->nodes[n]->mNumChildren; c++)
            RETURN_IF_FAILED(add_node(r, r->nodes[n]->mChildren[c], n));
    if (model->take) return read_animation(r);
    for (uint32_t n = 0; n < model->node_count; n++)
        for (uint32_t m = 0; m < r->nodes[n]->mNumMeshes; m++)
            RETURN_IF_FAILED(read_mesh(r, r->scene->mMeshes[r->nodes[n]->mMeshes[m]], n));
    return THRONG_OK;
}

// NULL if Assimp refuses it. Its validation is what keeps every index above in range.
static const struct aiScene *import(const reader *r, const uint8_t *bytes, size_t size) {
    static const char *const unwanted[] = {AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS,
                                           AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                                           AI_CONFIG_IMPORT_FBX_READ_LIGHTS};
    struct aiPropertyStore *settings = r->aiCreatePropertyStore();
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        r->aiSetImportPropertyInteger(settings, unwanted[i], 0);
    r->aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
                                  r->model->take != NULL);
    const struct aiScene *scene = r->aiImportFileFromMemoryWithProperties(
        (const char *)bytes, (unsigned)size,
        aiProcess_ValidateDataStructure | aiProcess_Triangulate, "fbx", settings);
    r->aiReleasePropertyStore(settings);
    return scene;
}

// Writes "+", or "-" and Assimp's message. It dies quietly, and runs none of the host's handlers.
static _Noreturn void be_the_trial(const reader *r, const uint8_t *bytes, size_t size, int out) {
    static const int fatal[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGALRM, SIGINT, SIGTERM};
    sigset_t none;
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) (void)signal(fatal[i], SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (out != STDOUT_FILENO) close(STDOUT_FILENO);
    if (out != STDERR_FILENO) close(STDERR_FILENO);
    alarm(TRIAL_SECONDS);
    char verdict[VERDICT_BYTES] = "+";
    if (!import(r, bytes, size))
        (void)snprintf(verdict, sizeof verdict, "-%s", r->aiGetErrorString());
    _exit(write(out, verdict, strlen(verdict)) < 0);
}

// Some damaged files make Assimp abort, so a child process tries each one first.
static throng_status try_in_a_child(const reader *r, const uint8_t *bytes, size_t size) {
    int ends[2] = {-1, -1};
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) be_the_trial(r, bytes, size, ends[1]);
    int cause = errno;
    char verdict[VERDICT_BYTES] = "";
    if (child > 0) {
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        if (read(ends[0], verdict, sizeof verdict - 1) < 0) verdict[0] = '\0';
    }
    for (int k = 0; k < 2; k++)
        if (ends[k] >= 0) close(ends[k]);
    if (child < 0)
        return throng_fail_at(r->model->err, THRONG_SYSTEM_ERROR, r->model->path, 0,
                              "cannot start a process to read it: %s", strerror(cause));
    if (verdict[0] == '+') return THRONG_OK;
    verdict[strcspn(verdict, "\n")] = '\0';
    return throng_rigged_fail(r->model, "the FBX file cannot be read, and may be cut short: %s",
                              verdict[0] ? verdict + 1
                                         : "it is so damaged that Assimp crashes or hangs on it");
}

throng_status throng_fbx_read(throng_rigged *model, const uint8_t *bytes, size_t size) {
    reader r = {.model = model};
    RETURN_IF_FAILED(load_assimp(&r));
    RETURN_IF_FAILED(try_in_a_child(&r, bytes, size));
    r.scene = import(&r, bytes, size);
    if (!r.scene) return throng_fail_memory(model->err); // The same bytes have just passed.
    throng_status status = read_scene(&r);
    r.aiReleaseImport(r.scene);
    throng_release(NULL, r.vertices);
    return status;
}
