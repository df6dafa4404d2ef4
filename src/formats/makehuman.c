// Gathers a MakeHuman folder's meshes into one character.
#include "formats/makehuman.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/image.h"
#include "formats/makehuman_kit.h"
#include "people/repose.h"
#include "people/welder.h"

#define MOST_POINTS 600000
#define SKIN_SHADE 0.68F // Its skins are painted as they look when lit.
#define SHOE_TOP 0.45    // Decimetres above the ankle, past which it is a sock.

static throng_status load_base(mh_kit *kit) {
    throng_path path = throng_path_join(kit->folder, "base.obj");
    if (!throng_is_file(path.text)) path = throng_path_join(kit->folder, "3dobjs/base.obj");
    if (!throng_is_file(path.text))
        return throng_fail_at(kit->err, THRONG_BAD_INPUT, kit->folder, 0,
                              "this folder has no base.obj; expected MakeHuman's data, or a "
                              "character's own file, such as body.obj");
    RETURN_IF_FAILED(throng_obj_load(path.text, &kit->base, kit->err));
    kit->point_count = kit->base.mesh.vertex_count;
    kit->in_body = throng_allocate(NULL, kit->base.mesh.triangle_count, sizeof(bool));
    if (!kit->in_body) return throng_fail_memory(kit->err);
    bool any = false;
    for (uint32_t i = 0; i < kit->base.group_count; i++) {
        const throng_obj_group *g = &kit->base.groups[i];
        for (uint32_t t = 0; strcmp(g->name, "body") == 0 && t < g->triangle_count; t++)
            any = kit->in_body[g->first_triangle + t] = true;
    }
    return any ? THRONG_OK
               : throng_fail_at(kit->err, THRONG_BAD_INPUT, path.text, 0,
                                "there is no group 'body'; expected MakeHuman's base mesh");
}

static throng_status add_asset(mh_kit *kit, const char *path, mh_kind kind) {
    if (kit->asset_count == MH_MOST_ASSETS)
        return throng_fail_at(kit->err, THRONG_BAD_INPUT, kit->folder, 0,
                              "there are too many clothes and hair styles; expected at most %d",
                              MH_MOST_ASSETS);
    mh_asset *asset = &kit->assets[kit->asset_count++];
    RETURN_IF_FAILED(mh_asset_load(path, kit->base.mesh.vertex_count, asset, kit->err));
    if (asset->tags & MH_HAT) { // Nothing would keep the hair under it.
        mh_asset_release(&kit->assets[--kit->asset_count]);
        return THRONG_OK;
    }
    kit->kinds[kit->asset_count - 1] = asset->tags & MH_SHOES ? MH_FOOTWEAR : kind;
    kit->first_points[kit->asset_count - 1] = kit->point_count;
    kit->point_count += asset->obj.mesh.vertex_count;
    return THRONG_OK;
}

static throng_status load_assets(mh_kit *kit) {
    static const char *const folders[] = {
        [MH_OUTFIT] = "clothes", [MH_HAIR] = "hair", [MH_BROWS] = "eyebrows", [MH_EYES] = "eyes"};
    for (mh_kind kind = MH_OUTFIT; kind <= MH_EYES; kind++) {
        if (!folders[kind]) continue;
        throng_path *paths;
        uint32_t count;
        throng_status status = throng_list_files(throng_path_join(kit->folder, folders[kind]).text,
                                                 ".mhclo", &paths, &count)
                                   ? THRONG_OK
                                   : throng_fail_memory(kit->err);
        // Of the eyes, only the last: the low-poly ones, which have no clear shell.
        for (uint32_t i = kind == MH_EYES && count ? count - 1 : 0;
             i < count && status == THRONG_OK; i++)
            status = add_asset(kit, paths[i].text, kind);
        throng_release(NULL, paths);
        RETURN_IF_FAILED(status);
    }
    if (kit->point_count > MOST_POINTS)
        return throng_fail_at(kit->err, THRONG_BAD_INPUT, kit->folder, 0,
                              "its meshes have %u vertices; expected at most %d", kit->point_count,
                              MOST_POINTS);
    for (uint32_t a = 0; a < kit->asset_count; a++)
        if (kit->kinds[a] == MH_OUTFIT) return THRONG_OK;
    return throng_fail_at(
        kit->err, THRONG_BAD_INPUT, kit->folder, 0,
        "there is nothing to wear; expected an outfit's .mhclo file under clothes/");
}

// Clothes move as the vertices that they are tied to. Weights in the files need not add up to 1.
static bool spread_weights(mh_kit *kit) {
    size_t bones = kit->rig.count;
    kit->weights = throng_allocate(NULL, kit->point_count * bones, sizeof(float));
    if (!kit->weights) return false;
    memcpy(kit->weights, kit->rig.weights, kit->base.mesh.vertex_count * bones * sizeof(float));
    for (uint32_t a = 0; a < kit->asset_count; a++)
        for (uint32_t v = 0; v < kit->assets[a].obj.mesh.vertex_count; v++) {
            const mh_tie *tie = &kit->assets[a].ties[v];
            for (size_t i = 0; i < 3 * bones; i++)
                kit->weights[(kit->first_points[a] + v) * bones + i / 3] +=
                    (float)saturate(tie->weights[i % 3]) *
                    kit->rig.weights[tie->vertices[i % 3] * bones + i / 3];
        }
    for (float *own = kit->weights; own < kit->weights + kit->point_count * bones; own += bones) {
        float total = 1e-9F;
        for (size_t b = 0; b < bones; b++) total += own[b];
        for (size_t b = 0; b < bones; b++) own[b] /= total;
    }
    return true;
}

// A bone that is none of our joints goes with the nearest above it that is.
static void bind_vertices(const mh_kit *kit) {
    int joints[MH_MOST_BONES];
    for (uint32_t b = 0; b < kit->rig.count; b++) {
        const mh_bone *bone = &kit->rig.bones[b];
        joints[b] = bone->joint >= 0    ? bone->joint
                    : bone->parent >= 0 ? joints[bone->parent]
                                        : THRONG_HIPS;
    }
    for (uint32_t v = 0; v < kit->character->vertex_count; v++) {
        float weights[THRONG_JOINT_COUNT] = {0};
        for (uint32_t b = 0; b < kit->rig.count; b++)
            weights[joints[b]] += kit->weights[(size_t)kit->sources[v] * kit->rig.count + b];
        throng_keep_heaviest(weights, kit->character->vertices[v].joints,
                             kit->character->vertices[v].weights);
    }
}

// A material or a texture that cannot be read is only a warning.
static throng_status load_material(mh_kit *kit, const char *path, mh_material *material,
                                   uint32_t *texture) {
    throng_character *c = kit->character;
    throng_error why;
    *texture = THRONG_NO_TEXTURE;
    *material = (mh_material){.colour = {1, 1, 1}};
    if (!throng_reserve(NULL, c->textures, c->texture_count + 1))
        return throng_fail_memory(kit->err);
    throng_status status = *path ? mh_material_load(path, material, &why) : THRONG_OK;
    if (status == THRONG_OK && material->texture.text[0])
        status = throng_image_load(material->texture.text, &c->textures[c->texture_count], &why);
    if (status == THRONG_NO_MEMORY) return throng_fail_memory(kit->err);
    if (status == THRONG_OK && material->texture.text[0]) *texture = c->texture_count++;
    if (status != THRONG_OK)
        throng_character_warn(c, path, "it is drawn with no texture: %s", why.message);
    return THRONG_OK;
}

static bool is_hidden(const mh_kit *kit, uint32_t outfit, uint32_t vertex) {
    // Everybody has shoes, but only what every pair hides can be left out.
    bool shod = false;
    for (uint32_t a = 0; a < kit->asset_count; a++) {
        if (kit->kinds[a] != MH_FOOTWEAR) continue;
        shod = kit->assets[a].hides[vertex];
        if (!shod) break;
    }
    return shod || kit->assets[outfit].hides[vertex];
}

static void add_bare_skin(const mh_kit *kit, uint32_t outfit, throng_welder *welder) {
    const throng_uv_mesh *mesh = &kit->base.mesh;
    throng_welder_begin(welder, (throng_piece){.texture = THRONG_NO_TEXTURE,
                                               .colour = {SKIN_SHADE, SKIN_SHADE, SKIN_SHADE, 1},
                                               .role = THRONG_ROLE_SKIN});
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c += 3) {
        const uint32_t *own = mesh->corners + c;
        if (!kit->in_body[c / 3] || is_hidden(kit, outfit, own[0]) ||
            is_hidden(kit, outfit, own[1]) || is_hidden(kit, outfit, own[2]))
            continue;
        for (uint32_t k = 0; k < 3; k++) throng_welder_add(welder, own[k], mesh->uvs[c + k]);
    }
}

static double height_of(const mh_kit *kit, throng_joint joint) {
    const mh_bone *bone = kit->rig.bones;
    while (bone->joint != (int)joint) bone++;
    return kit->base.mesh.positions[bone->anchors[0]].y;
}

// Socks would show through tight trousers, so shoes come without them too.
static void add_bare_shoes(const mh_kit *kit, uint32_t a, throng_piece piece,
                           throng_welder *welder) {
    const throng_uv_mesh *mesh = &kit->assets[a].obj.mesh;
    double top = height_of(kit, THRONG_LEFT_ANKLE) + SHOE_TOP;
    throng_welder_begin(welder, piece);
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c += 3) {
        const mh_tie *tie = &kit->assets[a].ties[mesh->corners[c]];
        for (uint32_t k = c; k < c + 3 && kit->base.mesh.positions[tie->vertices[0]].y < top; k++)
            throng_welder_add(welder, kit->first_points[a] + mesh->corners[k], mesh->uvs[k]);
    }
}

static bool reaches_ankles(const mh_kit *kit, const mh_asset *outfit) {
    double top = height_of(kit, THRONG_LEFT_ANKLE) + SHOE_TOP;
    for (uint32_t v = 0; v < outfit->obj.mesh.vertex_count; v++)
        if (kit->base.mesh.positions[outfit->ties[v].vertices[0]].y < top + SHOE_TOP) return true;
    return false;
}

static throng_status add_pieces(mh_kit *kit, throng_welder *welder) {
    static const throng_piece_role roles[] = {THRONG_ROLE_CLOTHES, THRONG_ROLE_SHOES,
                                              THRONG_ROLE_HAIR, THRONG_ROLE_HAIR,
                                              THRONG_ROLE_FIXED};
    for (uint32_t a = 0; a < kit->asset_count; a++) {
        const mh_asset *asset = &kit->assets[a];
        mh_kind kind = kit->kinds[a];
        mh_material material;
        throng_piece piece = {.role = roles[kind],
                              .two_sided = kind == MH_HAIR || kind == MH_OUTFIT,
                              .cut_out = kind == MH_HAIR || kind == MH_BROWS};
        RETURN_IF_FAILED(load_material(kit, asset->material.text, &material, &piece.texture));
        for (int i = 0; i < 4; i++)
            piece.colour[i] = i < 3 ? (float)saturate(material.colour[i]) : 1;
        mh_choice *choice = &kit->choices->all[kit->choices->count++];
        *choice = (mh_choice){kind, asset->tags, kit->character->piece_count,
                              kit->character->piece_count + 1};
        throng_welder_begin(welder, piece);
        for (uint32_t c = 0; c < 3 * asset->obj.mesh.triangle_count; c++)
            throng_welder_add(welder, kit->first_points[a] + asset->obj.mesh.corners[c],
                              asset->obj.mesh.uvs[c]);
        if (kind == MH_OUTFIT) add_bare_skin(kit, a, welder);
        if (kind == MH_OUTFIT && reaches_ankles(kit, asset)) choice->tags |= MH_TROUSERS;
        if (kind == MH_FOOTWEAR) add_bare_shoes(kit, a, piece, welder);
    }
    return welder->failed ? throng_fail_memory(kit->err) : THRONG_OK;
}

static throng_status load_skins(mh_kit *kit) {
    throng_path *paths;
    uint32_t count;
    throng_status status =
        throng_list_files(throng_path_join(kit->folder, "skins").text, ".mhmat", &paths, &count)
            ? THRONG_OK
            : throng_fail_memory(kit->err);
    for (uint32_t i = 0; i < count && i < MH_MOST_SKINS && status == THRONG_OK; i++) {
        mh_material material;
        uint32_t texture;
        status = load_material(kit, paths[i].text, &material, &texture);
        if (texture != THRONG_NO_TEXTURE)
            kit->choices->all[kit->choices->count++] =
                (mh_choice){MH_SKIN, material.tags, texture, 0};
    }
    throng_release(NULL, paths);
    return status;
}

// For normals, which must not break at the edge of what is hidden.
static bool list_triangles(mh_kit *kit) {
    for (uint32_t a = 0; a <= kit->asset_count; a++) {
        const throng_uv_mesh *mesh = a ? &kit->assets[a - 1].obj.mesh : &kit->base.mesh;
        if (!throng_reserve(NULL, kit->triangles,
                            3 * ((size_t)kit->triangle_count + mesh->triangle_count)))
            return false;
        for (uint32_t t = 0; t < mesh->triangle_count; t++) {
            if (!a && !kit->in_body[t]) continue;
            for (uint32_t k = 0; k < 3; k++)
                kit->triangles[3 * kit->triangle_count + k] =
                    (a ? kit->first_points[a - 1] : 0) + mesh->corners[3 * t + k];
            kit->triangle_count++;
            kit->skin_triangles += !a;
        }
    }
    return true;
}

static throng_status build(mh_kit *kit, throng_welder *welder) {
    RETURN_IF_FAILED(load_base(kit));
    RETURN_IF_FAILED(mh_rig_load(kit->folder, &kit->base, &kit->rig, kit->err));
    RETURN_IF_FAILED(load_assets(kit));
    if (!spread_weights(kit) || !list_triangles(kit)) return throng_fail_memory(kit->err);
    *welder = throng_welder_of(kit->character, kit->point_count);
    RETURN_IF_FAILED(add_pieces(kit, welder));
    RETURN_IF_FAILED(load_skins(kit));
    kit->sources = welder->sources;
    bind_vertices(kit);
    return mh_shape(kit);
}

throng_status throng_makehuman_load(const char *folder, throng_character **out, throng_error *err) {
    *out = NULL;
    mh_kit *kit = throng_allocate(NULL, 1, sizeof *kit);
    throng_character *character = throng_allocate(NULL, 1, sizeof *character);
    if (character) character->choices = throng_allocate(NULL, 1, sizeof(mh_choices));
    if (!kit || !character || !character->choices) {
        throng_release(NULL, kit);
        throng_character_destroy(character);
        return throng_fail_memory(err);
    }
    character->assemble = mh_assemble;
    kit->folder = folder;
    kit->character = character;
    kit->choices = character->choices;
    kit->err = err;
    throng_welder welder = {0};
    throng_status status = build(kit, &welder);
    if (status == THRONG_OK) *out = character;
    else throng_character_destroy(character);

    throng_welder_release(&welder);
    for (uint32_t a = 0; a < kit->asset_count; a++) mh_asset_release(&kit->assets[a]);
    throng_obj_release(&kit->base);
    throng_release(NULL, kit->rig.weights);
    throng_release(NULL, kit->in_body);
    throng_release(NULL, kit->weights);
    throng_release(NULL, kit->triangles);
    throng_release(NULL, kit);
    return status;
}
