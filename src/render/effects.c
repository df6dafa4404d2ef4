#include "render/effects.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "render/guild.h"
#include "render/scenery.h"

#define DROPS 2400

// Pixels to a metre, below which the shade at people's feet has faded away.
static float smallest_footing(const throng_shot *shot) {
    return shot->view.ladder.quality == THRONG_QUALITY_FAST ? 60 : 4;
}

throng_status throng_effects_init(throng_effects *effects, const throng_scenery *scenery,
                                  throng_error *err) {
    *effects = (throng_effects){.scenery = scenery};
    glGenBuffers(1, &effects->spot_buffer);
    glGenVertexArrays(1, &effects->spot_array);
    glBindVertexArray(effects->spot_array);
    glBindBuffer(GL_ARRAY_BUFFER, effects->spot_buffer);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glVertexAttribDivisor(0, 1);
    throng_status status =
        throng_gl_program("footing.vert", "footing.frag", NULL, &effects->footing, err);
    if (status != THRONG_OK || !scenery) return status;
    return throng_gl_program("spray.vert", "spray.frag", NULL, &effects->spray, err);
}

void throng_effects_release(throng_effects *effects) {
    throng_release(NULL, effects->spots);
    effects->spots = NULL;
}

static bool footing_shows(const throng_shot *shot, vec3s feet) {
    vec3s seen = throng_shot_see(shot, feet);
    float depth = seen.z + 1; // Its radius is less than a metre.
    return depth > 0 && shot->view.pixels_per_metre > smallest_footing(shot) * (depth - 2) &&
           fabsf(seen.x) - 1 < depth * glms_vec3_norm(shot->right) &&
           fabsf(seen.y) - 1 < depth * glms_vec3_norm(shot->up);
}

static vec3s feet_of(const throng_standing *standing) {
    return (vec3s){{standing->feet[0], standing->feet[1], standing->feet[2]}};
}

static int compare_distances(const void *left, const void *right) {
    const throng_standing *a = left, *b = right;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

// Blending rounds at each step, so the leader draws everybody's, in the usual order.
static const throng_standing *gather(throng_guild *guild, const throng_crowd_list *list,
                                     const throng_shot *shot, size_t *count) {
    for (uint32_t i = 0; i < list->standing_count; i++)
        if (footing_shows(shot, feet_of(&list->standings[i])))
            throng_guild_add(guild, &list->standings[i], sizeof *list->standings);
    throng_standing *all = throng_guild_pool(guild, THRONG_TO_LEADER, sizeof *all, count);
    if (*count) qsort(all, *count, sizeof *all, compare_distances);
    return all;
}

throng_status throng_effects_draw_footing(throng_effects *effects, const throng_crowd_list *list,
                                          const throng_shot *shot, throng_error *err) {
    size_t count = list->standing_count, shown = 0;
    const throng_standing *standings =
        shot->view.guild ? gather(shot->view.guild, list, shot, &count) : list->standings;
    for (size_t i = 0; i < count; i++) {
        vec3s at = feet_of(&standings[i]);
        if (!footing_shows(shot, at)) continue;
        if (!throng_reserve(NULL, effects->spots, shown + 1)) return throng_fail_memory(err);
        glm_vec4(at.raw, 0.42F * standings[i].height, effects->spots[shown++]);
    }
    if (shown == 0) return THRONG_OK;
    glBindBuffer(GL_ARRAY_BUFFER, effects->spot_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shown * sizeof(vec4)), effects->spots,
                 GL_STREAM_DRAW);
    glBindVertexArray(effects->spot_array);
    glUseProgram(effects->footing);
    glUniform1f(0, smallest_footing(shot));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)shown);
    glDisable(GL_BLEND);
    return THRONG_OK;
}

void throng_effects_draw_spray(const throng_effects *effects, const throng_shot *shot) {
    const throng_scenery *scenery = effects->scenery;
    if (!scenery) return;
    glBindVertexArray(effects->spot_array);
    glDisableVertexAttribArray(0);
    glUseProgram(effects->spray);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (uint32_t i = 0; i < scenery->prop_count; i++) {
        const throng_prop *prop = &scenery->props[i];
        if (prop->kind != THRONG_FOUNTAIN) continue;
        glUniform2fv(0, 1, throng_shot_locate(shot, prop->spot.x, prop->spot.y, 0).raw);
        glDrawArrays(GL_TRIANGLES, 0, 3 * DROPS);
    }
    glDisable(GL_BLEND);
    glEnableVertexAttribArray(0);
}
