// glTF's animations. Those of morph weights and of materials are left out.
#include <string.h>

#include "base/try.h"
#include "formats/gltf.h"
#include "formats/take.h"

static const char *const paths[] = {"translation", "rotation", "scale", NULL};

static throng_status read_channel(gltf *g, const json_t *channel, const json_t *samplers,
                                  const uint32_t *numbers) {
    static const char *const curves[] = {"STEP", "LINEAR", "CUBICSPLINE", NULL};
    const json_t *target = json_object_get(channel, "target");
    int path = throng_word_index(paths, gltf_text(target, "path"));
    uint32_t node, index = GLTF_ABSENT;
    RETURN_IF_FAILED(throng_gltf_index(g, target, "node", "nodes", &node));
    if (path < 0 || node == GLTF_ABSENT) return THRONG_OK;
    RETURN_IF_FAILED(throng_gltf_whole(g, json_object_get(channel, "sampler"),
                                       "a channel's sampler", json_array_size(samplers), &index));
    const json_t *sampler = json_array_get(samplers, index);
    const char *name = gltf_text(sampler, "interpolation");
    int curve = *name ? throng_word_index(curves, name) : THRONG_LINEAR;
    if (curve < 0)
        return throng_rigged_fail(g->model, "an interpolation is '%.40s'; expected %s", name,
                                  throng_words_listed(curves).text);
    uint32_t width = throng_channel_width(path), each = curve == THRONG_CUBIC ? 3 : 1;
    gltf_accessor times, values;
    RETURN_IF_FAILED(throng_gltf_accessor(g, sampler, "input", 1, 1, &times));
    RETURN_IF_FAILED(throng_gltf_accessor(g, sampler, "output", width, width, &values));
    if (times.count == 0 || values.count != each * times.count)
        return throng_rigged_fail(g->model,
                                  "the %s of node %u has %u times and %u values; expected some "
                                  "times, and %s for each",
                                  paths[path], node, times.count, values.count,
                                  each == 1 ? "a value" : "three values");
    throng_take *take = g->model->take;
    RETURN_IF_FAILED(throng_take_add_keys(take, numbers[node], path, curve, times.count, NULL));
    const throng_track *track = &take->nodes[numbers[node]].tracks[path];
    for (uint32_t k = 0; k < times.count; k++) throng_gltf_element(&times, k, track->times + k);
    for (uint32_t k = 0; k < values.count; k++)
        throng_gltf_element(&values, k, track->values + (size_t)k * width);
    return THRONG_OK;
}

static throng_status read_bind_pose(gltf *g, const uint32_t *numbers) {
    const json_t *skins = gltf_list(g, "skins"), *skin = NULL;
    for (size_t s = 0; s < json_array_size(skins); s++)
        if (json_array_size(json_object_get(json_array_get(skins, s), "joints")) >
            json_array_size(json_object_get(skin, "joints")))
            skin = json_array_get(skins, s);
    const json_t *joints = json_object_get(skin, "joints");
    gltf_accessor matrices;
    RETURN_IF_FAILED(throng_gltf_accessor(g, skin, "inverseBindMatrices", 16, 16, &matrices));
    for (uint32_t j = 0; j < json_array_size(joints) && j < matrices.count; j++) {
        uint32_t node = 0;
        float m[16] = {0};
        RETURN_IF_FAILED(throng_gltf_whole(g, json_array_get(joints, j), "a skin's joint",
                                           g->model->node_count, &node));
        throng_gltf_element(&matrices, j, m);
        throng_take_bind(g->model->take, numbers[node], affine_of_columns(m));
    }
    return THRONG_OK;
}

// A matrix does not show which of its scales is negative, so the file's own parts are kept.
static throng_status keep_resting_parts(const gltf *g, const uint32_t *numbers) {
    static const float plain[THRONG_CHANNEL_COUNT][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    for (uint32_t n = 0; n < g->model->node_count; n++) {
        const json_t *node = json_array_get(gltf_list(g, "nodes"), n);
        for (int c = 0; c < THRONG_CHANNEL_COUNT && !json_object_get(node, "matrix"); c++) {
            float *rest = g->model->take->nodes[numbers[n]].tracks[c].rest;
            memcpy(rest, plain[c], sizeof plain[c]);
            RETURN_IF_FAILED(throng_gltf_numbers(g, node, paths[c], throng_channel_width(c), rest));
        }
    }
    return THRONG_OK;
}

throng_status throng_gltf_animation(gltf *g, const uint32_t *numbers) {
    throng_take *take = g->model->take;
    const json_t *animations = gltf_list(g, "animations");
    RETURN_IF_FAILED(throng_take_list(take, json_array_size(animations)));
    for (size_t a = 0; a < json_array_size(animations); a++) {
        const char *name = gltf_text(json_array_get(animations, a), "name");
        take->animations[a] = throng_arena_text(&g->model->names, name, strnlen(name, 255));
        if (!take->animations[a]) return throng_fail_memory(g->model->err);
    }
    RETURN_IF_FAILED(throng_take_choose(take));
    RETURN_IF_FAILED(throng_take_begin(take));
    RETURN_IF_FAILED(keep_resting_parts(g, numbers));
    RETURN_IF_FAILED(read_bind_pose(g, numbers));
    const json_t *chosen = json_array_get(animations, take->animation);
    const json_t *channels = json_object_get(chosen, "channels");
    for (size_t c = 0; c < json_array_size(channels); c++)
        RETURN_IF_FAILED(read_channel(g, json_array_get(channels, c),
                                      json_object_get(chosen, "samplers"), numbers));
    return THRONG_OK;
}
