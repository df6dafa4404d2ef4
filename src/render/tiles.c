#include "render/tiles.h"

#include <string.h>

#include "motion/frame.h"
#include "motion/motes.h"
#include "people/bones.h"
#include "render/scenery.h"

#define MOST_PEOPLE 50000 // More would take longer to mark than the tiles take to compose.
#define REACH 0.55F       // Of a person's height: how far limbs and shade get from their axis.
#define CHAIR_REACH 0.85F // Metres, however small its owner.
#define BLUR 0.01F        // In clip space: room for a shadow's soft edge.
#define SPRAY_RADIUS 4.6F

static int tile_at(float clip) {
    return (int)glm_clamp((clip + 1) * THRONG_TILES_ACROSS / 2, 0, THRONG_TILES_ACROSS - 1);
}

// Marks all that lies within `radius` of the hull of some points.
static void mark(throng_tiles *tiles, const throng_shot *shot, const vec3s *points, int count,
                 float radius) {
    vec3s low = glms_vec3_broadcast(FLT_MAX), high = glms_vec3_broadcast(-FLT_MAX);
    float top = -FLT_MAX;
    for (int i = 0; i < count; i++) {
        top = fmaxf(top, points[i].z + radius);
        vec3s seen = throng_shot_see(shot, points[i]);
        low = glms_vec3_minv(low, glms_vec3_subs(seen, radius));
        high = glms_vec3_maxv(high, glms_vec3_adds(seen, radius));
    }
    if (!(high.z > shot->near)) return;
    float near = fmaxf(low.z, shot->near);
    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        float slope = glms_vec3_norm(axis ? shot->up : shot->right);
        float from = fminf(low.raw[axis] / near, low.raw[axis] / high.z) / slope - BLUR;
        float to = fmaxf(high.raw[axis] / near, high.raw[axis] / high.z) / slope + BLUR;
        // Whatever is lower than the eye is below the horizon, however near it comes.
        if (axis && top < shot->view.eye[2] && shot->up.z > 0)
            to = fminf(to, -shot->forward.z / shot->up.z + BLUR);
        if (!(from <= to)) return;
        if (!(from < 1 && to > -1)) return;
        first[axis] = tile_at(from);
        last[axis] = tile_at(to);
    }
    uint32_t run = (uint32_t)((2ULL << last[0]) - (1ULL << first[0]));
    for (int row = first[1]; row <= last[1]; row++) tiles->rows[row] |= run;
}

void throng_tiles_mark_ball(throng_tiles *tiles, const throng_shot *shot, vec3s centre,
                            float radius) {
    mark(tiles, shot, &centre, 1, radius);
}

void throng_tiles_mark(throng_tiles *tiles, const throng_shot *shot, const throng_frame *frame,
                       const throng_scenery *scenery) {
    uint32_t count = throng_frame_motes(frame)->whole_count;
    // A forced tile of the quadtree spreads far beyond its people.
    const throng_ladder *ladder = &shot->view.ladder;
    bool marks_all = count > MOST_PEOPLE || (ladder->forced && ladder->rung == THRONG_LEVEL_TILE);
    memset(tiles, marks_all ? 0xff : 0, sizeof *tiles);
    if (marks_all) return;

    const throng_figure *figures = throng_frame_figures(frame, &count);
    const float *sun = shot->view.sun;
    for (const throng_figure *figure = figures; figure < figures + count; figure++) {
        vec3s feet = throng_shot_locate(shot, figure->x, figure->y, figure->z), head = feet;
        head.z += figure->traits.height;
        float reach =
            (REACH + throng_reach_of(figure->look) - THRONG_REACH) * figure->traits.height;
        if (figure->has_seat || figure->has_fixed_seat) reach = fmaxf(reach, CHAIR_REACH);
        vec3s tip = {{head.x - head.z * sun[0] / sun[2], head.y - head.z * sun[1] / sun[2], 0}};
        mark(tiles, shot, (vec3s[]){feet, head, tip}, 3, reach + figure->stray);
    }
    for (uint32_t i = 0; scenery && i < scenery->prop_count; i++) {
        const throng_prop *prop = &scenery->props[i];
        vec3s middle = throng_shot_locate(shot, prop->spot.x, prop->spot.y, 2);
        if (prop->kind == THRONG_FOUNTAIN) mark(tiles, shot, &middle, 1, SPRAY_RADIUS);
    }
}
