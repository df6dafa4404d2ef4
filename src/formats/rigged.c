#include "formats/rigged.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "formats/image.h"
#include "formats/text.h"

#define MOST_TEXTURE_BYTES ((size_t)1 << 30)

static throng_status too_many(const throng_rigged *model, int most, const char *what) {
    return throng_rigged_fail(model, "it has more than %d %s; expected at most that many", most,
                              what);
}

throng_status throng_rigged_add_node(throng_rigged *model, const char *name, uint32_t parent,
                                     affine local) {
    if (model->node_count == THRONG_MOST_NODES) return too_many(model, THRONG_MOST_NODES, "nodes");
    name = throng_arena_text(&model->names, name, strnlen(name, 255));
    if (!name || !throng_reserve(NULL, model->nodes, model->node_count + 1) ||
        !throng_reserve(NULL, model->locals, model->node_count + 1))
        return throng_fail_memory(model->err);
    model->locals[model->node_count] = local;
    model->nodes[model->node_count++] = (throng_rig_node){.name = name, .parent = parent};
    return THRONG_OK;
}

throng_status throng_rigged_add_binding(throng_rigged *model, throng_binding binding) {
    if (model->binding_count == THRONG_MOST_BINDINGS)
        return too_many(model, THRONG_MOST_BINDINGS, "joints in all its skins");
    if (!throng_reserve(NULL, model->bindings, model->binding_count + 1))
        return throng_fail_memory(model->err);
    model->bindings[model->binding_count++] = binding;
    return THRONG_OK;
}

throng_status throng_rigged_add_vertex(throng_rigged *model, const throng_rigged_vertex *vertex) {
    if (model->vertex_count == THRONG_MOST_VERTICES)
        return too_many(model, THRONG_MOST_VERTICES, "vertices");
    if (!throng_reserve(NULL, model->vertices, model->vertex_count + 1))
        return throng_fail_memory(model->err);
    float total = 0;
    for (int k = 0; k < THRONG_MOST_INFLUENCES; k++)
        total += vertex->weights[k] < 0 ? NAN : vertex->weights[k];
    if (!isfinite(length(vertex->position)) || !isfinite(total))
        return throng_rigged_fail(model, "a vertex has a %s; expected finite numbers",
                                  isfinite(total) ? "position that is infinite or not a number"
                                                  : "weight that is negative or not a number");
    throng_rigged_vertex *new = &model->vertices[model->vertex_count++];
    *new = *vertex;
    for (int k = 0; k < THRONG_MOST_INFLUENCES; k++)
        new->weights[k] = total > 1e-9F ? new->weights[k] / total : (float)(k == 0);
    for (int c = 0; c < 2; c++)
        if (!(fabsf(new->uv[c]) < 1e6F)) new->uv[c] = 0;
    return THRONG_OK;
}

throng_status throng_rigged_add_triangle(throng_rigged *model, throng_rigged_triangle triangle) {
    if (model->triangle_count == THRONG_MOST_TRIANGLES)
        return too_many(model, THRONG_MOST_TRIANGLES, "triangles");
    if (!throng_reserve(NULL, model->triangles, model->triangle_count + 1))
        return throng_fail_memory(model->err);
    model->triangles[model->triangle_count++] = triangle;
    return THRONG_OK;
}

// "Body" says nothing: it is as often the whole figure, clothes and all, as it is the skin.
static throng_piece_role role_of(const char *name) {
    static const struct {
        const char *word;
        throng_piece_role role;
    } roles[] = {{"eye", THRONG_ROLE_FIXED},      {"teeth", THRONG_ROLE_FIXED},
                 {"mouth", THRONG_ROLE_FIXED},    {"hair", THRONG_ROLE_HAIR},
                 {"shoe", THRONG_ROLE_SHOES},     {"boot", THRONG_ROLE_SHOES},
                 {"footwear", THRONG_ROLE_SHOES}, {"shirt", THRONG_ROLE_CLOTHES},
                 {"pants", THRONG_ROLE_CLOTHES},  {"trouser", THRONG_ROLE_CLOTHES},
                 {"jacket", THRONG_ROLE_CLOTHES}, {"outfit", THRONG_ROLE_CLOTHES},
                 {"_cloth", THRONG_ROLE_CLOTHES}, {"skin", THRONG_ROLE_SKIN}};
    char lower[128] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    for (size_t r = 0; r < sizeof roles / sizeof *roles; r++)
        if (strstr(lower, roles[r].word)) return roles[r].role;
    return THRONG_ROLE_WHOLE;
}

throng_status throng_rigged_add_piece(throng_rigged *model, const char *name, throng_piece piece) {
    throng_character *character = model->character;
    int most = model->is_scenery ? THRONG_MOST_IN_CHARACTER : THRONG_MOST_PIECES;
    if (character->piece_count == (uint32_t)most) return too_many(model, most, "materials");
    if (!throng_reserve(NULL, character->pieces, character->piece_count + 1))
        return throng_fail_memory(model->err);
    for (int c = 0; c < 4; c++) piece.colour[c] = clamp(piece.colour[c], 0, 1);
    piece.role = role_of(name);
    character->pieces[character->piece_count++] = piece;
    return THRONG_OK;
}

static uint32_t keep_texture(throng_rigged *model, throng_texture texture, const char *fault) {
    throng_character *character = model->character;
    model->texture_bytes += throng_block_size(texture.pixels);
    if (texture.pixels && model->texture_bytes <= MOST_TEXTURE_BYTES &&
        throng_reserve(NULL, character->textures, character->texture_count + 1)) {
        character->textures[character->texture_count] = texture;
        return character->texture_count++;
    }
    throng_character_warn(character, model->path, "a texture is left out: %s",
                          texture.pixels ? "the textures would take over a gigabyte" : fault);
    throng_release(NULL, texture.pixels);
    return THRONG_NO_TEXTURE;
}

uint32_t throng_rigged_decode_texture(throng_rigged *model, const uint8_t *bytes, size_t size,
                                      const char *name) {
    throng_texture texture;
    throng_error err = {0};
    (void)throng_image_decode(bytes, size, name, &texture, &err);
    return keep_texture(model, texture, err.message);
}

uint32_t throng_rigged_load_texture(throng_rigged *model, const char *path) {
    throng_texture texture = {0};
    throng_error err = {.message = "out of memory"};
    if (path) (void)throng_image_load(path, &texture, &err);
    return keep_texture(model, texture, err.message);
}

const char *throng_rigged_beside(throng_rigged *model, const char *name) {
    size_t folder = (size_t)(throng_file_name(model->path) - model->path), more = strlen(name);
    char *path = throng_arena_take(&model->names, folder + more + 1, 1);
    if (!path) return NULL;
    memcpy(path, model->path, folder);
    memcpy(path + folder, name, more + 1);
    for (char *at = path + folder; *at; at++)
        if (*at == '\\') *at = '/'; // Written on Windows.
    return path;
}

void throng_rigged_release(throng_rigged *model) {
    throng_arena_clear(&model->names);
    throng_release(NULL, model->nodes);
    throng_release(NULL, model->locals);
    throng_release(NULL, model->bindings);
    throng_release(NULL, model->vertices);
    throng_release(NULL, model->triangles);
}
