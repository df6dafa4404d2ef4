#include "people/repose.h"

#include <string.h>

#include "people/shapes.h"

bool throng_stand_figure(vec3 *points, uint32_t count, const uint32_t *corners,
                         uint32_t corner_count, uint32_t bare,
                         const vec3 joints[THRONG_JOINT_COUNT], throng_skeleton *out) {
    vec3 ankle = joints[THRONG_LEFT_ANKLE];
    double sole = INFINITY, crown = -INFINITY, heel = ankle.x, toe = joints[THRONG_LEFT_BALL].x;
    for (uint32_t c = 0; c < corner_count; c++) {
        vec3 p = points[corners[c]];
        sole = fmin(sole, p.z);
        if (c < bare) crown = fmax(crown, p.z);
        if (p.z < ankle.z) heel = fmin(heel, p.x);
        if (p.z < ankle.z) toe = fmax(toe, p.x);
    }
    double scale = THRONG_BASE_HEIGHT / (crown - sole),
           hips = (joints[THRONG_LEFT_HIP].z - sole) / (crown - sole);
    vec3 origin = {ankle.x, (ankle.y + joints[THRONG_RIGHT_ANKLE].y) / 2, sole};
    if (!(hips > 0.2 && hips < 0.8)) return false;
    for (uint32_t p = 0; p < count; p++) {
        points[p] = vec3_scale(vec3_sub(points[p], origin), scale);
        if (!(vec3_length(points[p]) < 1e6)) return false;
    }
    for (int j = 0; j < THRONG_JOINT_COUNT; j++)
        throng_put_vec3(out->rest[j], vec3_scale(vec3_sub(joints[j], origin), scale));
    out->heel = (float)(scale * (ankle.x - heel));
    out->toe = (float)(scale * (toe - joints[THRONG_LEFT_BALL].x));
    return true;
}

void throng_keep_heaviest(const float weights[THRONG_JOINT_COUNT], uint8_t joints[4],
                          uint8_t shares[4]) {
    float left[THRONG_JOINT_COUNT], kept[4], total = 1e-9F;
    memcpy(left, weights, sizeof left);
    for (int i = 0; i < 4; i++) {
        joints[i] = 0;
        for (int j = 1; j < THRONG_JOINT_COUNT; j++)
            if (left[j] > left[joints[i]]) joints[i] = (uint8_t)j;
        total += kept[i] = fmaxf(left[joints[i]], 0);
        left[joints[i]] = 0;
    }
    shares[0] = 255;
    for (int i = 1; i < 4; i++) shares[0] -= shares[i] = (uint8_t)(255 * kept[i] / total);
}

void throng_find_normals(const vec3 *positions, uint32_t count, const uint32_t *corners,
                         uint32_t triangles, vec3 *out) {
    memset(out, 0, count * sizeof *out);
    for (const uint32_t *c = corners; c < corners + 3 * (size_t)triangles; c += 3) {
        vec3 area = vec3_cross(vec3_sub(positions[c[1]], positions[c[0]]),
                               vec3_sub(positions[c[2]], positions[c[0]]));
        for (int k = 0; k < 3; k++) out[c[k]] = vec3_add(out[c[k]], area);
    }
    for (uint32_t v = 0; v < count; v++) out[v] = vec3_unit(out[v]);
}
