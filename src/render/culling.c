#include "render/culling.h"

#include "motion/space.h"
#include "people/bones.h"
#include "render/near_cloth.h"
#include "render/occluders.h"

// A shadow on a hidden corner of a coarse triangle darkens the part of it that shows.
#define LONGEST_EDGE 1.0F
#define SHADOW_BLUR (3.0F / 512) // Of the shadow map's width: three texels of the coarsest.

static throng_frustum frustum_of(const float *to_clip) {
    throng_frustum f;
    for (int p = 0; p < 6; p++) {
        float *plane = f.planes[p];
        for (int c = 0; c < 4; c++)
            plane[c] = to_clip[4 * c + 3] + (p % 2 ? -1.0F : 1.0F) * to_clip[4 * c + p / 2];
        float size = length(vec_of(plane));
        for (int c = 0; c < 4; c++) plane[c] = size > 0 ? plane[c] / size : 0;
    }
    return f;
}

throng_culler throng_culler_of(const throng_view *view, const throng_near_cloth *cloth) {
    throng_culler culler = {.view = view,
                            .seen = frustum_of(view->to_clip),
                            .sunlit = frustum_of(view->to_shadow),
                            .sun_slant = 1 / most(view->sun[2], 0.01F),
                            .cloth = cloth};
    float(*sides)[4] = culler.sunlit.planes;
    float width = most(sides[0][3] + sides[1][3], sides[2][3] + sides[3][3]);
    culler.shadow_slack = LONGEST_EDGE + SHADOW_BLUR * width;
    return culler;
}

static inline float above(const float *plane, const float *place) {
    return plane[0] * place[0] + plane[1] * place[1] + plane[2] * place[2] + plane[3];
}

static inline bool may_hold(const throng_frustum *f, int planes, const float *centre,
                            float radius) {
    for (int p = 0; p < planes; p++)
        if (above(f->planes[p], centre) < -radius) return false;
    return true;
}

// The same for a ball that is swept along a line.
static bool may_touch(const throng_frustum *f, const float *from, const float *to, float radius) {
    for (int p = 0; p < 6; p++)
        if (above(f->planes[p], from) < -radius && above(f->planes[p], to) < -radius) return false;
    return true;
}

// Children have the same features in less room, so all count as being of the base height.
static uint32_t level_at(const throng_view *view, float distance) {
    if (view->ladder.forced) return view->ladder.rung;
    return throng_crowd_level(view->ladder.quality,
                              THRONG_BASE_HEIGHT * view->pixels_per_metre / distance);
}

throng_verdict throng_cull(const throng_culler *culler, const throng_figure *figure,
                           const float feet[3]) {
    const throng_view *view = culler->view;
    float height = figure->traits.height, middle[3] = {feet[0], feet[1], feet[2] + height / 2};
    float distance = length(subtract(vec_of(middle), vec_of(view->eye)));
    if (view->detail == THRONG_DETAIL_FULL)
        return (throng_verdict){
            {0, (uint8_t)throng_shadow_level(view->ladder.quality, 0)}, false, distance};

    uint32_t level = level_at(view, distance);
    // A speck carries nothing, which spares reading the looks of those who are culled.
    float reach = level > THRONG_LEVEL_IMPOSTOR ? THRONG_REACH : throng_reach_of(figure->look);
    float radius = reach * height + figure->stray, shadow_end[3];
    // From an upper storey, a shadow may fall all the way to the ground.
    float shadow_length = (most(feet[2], 0) + 0.6F * height) * culler->sun_slant;
    for (int c = 0; c < 3; c++) shadow_end[c] = middle[c] - view->sun[c] * shadow_length;
    float spread = radius * culler->sun_slant;
    bool seen = may_hold(&culler->seen, 6, middle, radius);
    bool casts = may_hold(&culler->sunlit, 4, middle, radius) &&
                 (seen || may_touch(&culler->seen, middle, shadow_end, spread));

    // Cloth that moves has to keep moving, or it would hang otherwise when it came into sight.
    bool tests = (seen || casts) && view->occluders &&
                 !throng_near_cloth_moves(culler->cloth, figure->look, level);
    // Even with culling off, meshes need to know: the hidden must not count in the crush.
    bool culls = tests && !view->ladder.sees_all;
    bool hidden = seen && (culls || (tests && level < THRONG_LEVEL_COUNT)) &&
                  throng_occluders_hide(view->occluders, middle, middle, radius);
    if (culls && casts && (hidden || !seen))
        casts = !throng_occluders_hide(view->occluders, middle, shadow_end,
                                       spread + culler->shadow_slack);
    return (throng_verdict){
        {seen && !(hidden && culls) ? (uint8_t)level : THRONG_NOT_DRAWN,
         casts ? (uint8_t)throng_shadow_level(view->ladder.quality, level) : THRONG_NOT_DRAWN},
        hidden,
        distance};
}
