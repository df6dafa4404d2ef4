// glTF's materials, of which throng draws the base colour and its alpha.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/gltf.h"

static throng_status read_image(gltf *g, uint32_t index, uint32_t *texture) {
    const json_t *image = json_array_get(gltf_list(g, "images"), index);
    const char *uri = gltf_text(image, "uri");
    char name[128];
    if (*uri && strncmp(uri, "data:", 5) != 0) (void)snprintf(name, sizeof name, "%s", uri);
    else (void)snprintf(name, sizeof name, "image %u", index);
    gltf_bytes bytes;
    throng_error why;
    *texture = THRONG_NO_TEXTURE;
    if (!*uri) RETURN_IF_FAILED(throng_gltf_view(g, image, &bytes));
    if (!*uri || throng_gltf_fetch(g, uri, &bytes, &why) == THRONG_OK)
        *texture = throng_rigged_decode_texture(g->model, bytes.start, bytes.size, name);
    else
        throng_character_warn(g->model->character, g->model->path, "a texture is left out: %s",
                              why.message);
    if (*uri) throng_release(NULL, bytes.owned);
    return THRONG_OK;
}

static throng_status read_texture(gltf *g, const json_t *use, uint32_t *textures, uint32_t *out) {
    uint32_t index, image;
    RETURN_IF_FAILED(throng_gltf_index(g, use, "index", "textures", &index));
    if (index == GLTF_ABSENT) return THRONG_OK;
    const json_t *texture = json_array_get(gltf_list(g, "textures"), index);
    const json_t *webp = gltf_extension(texture, "EXT_texture_webp");
    RETURN_IF_FAILED(throng_gltf_index(g, webp ? webp : texture, "source", "images", &image));
    if (image == GLTF_ABSENT) {
        throng_character_warn(g->model->character, g->model->path,
                              "texture %u is left out: it has no PNG, JPEG or WebP image", index);
        return THRONG_OK;
    }
    if (textures[image]) *out = textures[image] - 2;
    else RETURN_IF_FAILED(read_image(g, image, out));
    textures[image] = *out + 2;
    return THRONG_OK;
}

static throng_status read_layout(const gltf *g, const json_t *use, gltf_material *out) {
    const json_t *transform = gltf_extension(use, "KHR_texture_transform");
    float offset[2] = {0, 0}, size[2] = {1, 1}, angle = 0;
    RETURN_IF_FAILED(
        throng_gltf_whole(g, json_object_get(use, "texCoord"), "texCoord", 32, &out->uv_set));
    RETURN_IF_FAILED(
        throng_gltf_whole(g, json_object_get(transform, "texCoord"), "texCoord", 32, &out->uv_set));
    RETURN_IF_FAILED(throng_gltf_numbers(g, transform, "offset", 2, offset));
    RETURN_IF_FAILED(throng_gltf_numbers(g, transform, "scale", 2, size));
    RETURN_IF_FAILED(throng_gltf_numbers(g, transform, "rotation", 1, &angle));
    const float rows[2][3] = {{cosf(angle) * size[0], sinf(angle) * size[1], offset[0]},
                              {-sinf(angle) * size[0], cosf(angle) * size[1], offset[1]}};
    memcpy(out->to_texture, rows, sizeof rows);
    return THRONG_OK;
}

throng_status throng_gltf_material(gltf *g, const json_t *material, uint32_t *textures,
                                   gltf_material *out) {
    const json_t *old = gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    const json_t *surface = old ? old : json_object_get(material, "pbrMetallicRoughness");
    const json_t *use = json_object_get(surface, old ? "diffuseTexture" : "baseColorTexture");
    const char *alpha = gltf_text(material, "alphaMode");
    throng_piece piece = {.texture = THRONG_NO_TEXTURE,
                          .colour = {1, 1, 1, 1},
                          .cut_out = !strcmp(alpha, "MASK") || !strcmp(alpha, "BLEND"),
                          .two_sided = json_is_true(json_object_get(material, "doubleSided"))};
    *out = (gltf_material){.read = true, .piece = g->model->character->piece_count};
    RETURN_IF_FAILED(throng_gltf_numbers(g, surface, old ? "diffuseFactor" : "baseColorFactor", 4,
                                         piece.colour));
    RETURN_IF_FAILED(read_layout(g, use, out));
    RETURN_IF_FAILED(read_texture(g, use, textures, &piece.texture));
    return throng_rigged_add_piece(g->model, gltf_text(material, "name"), piece);
}
