// One level of the pyramid, from the scenery's depths or from the level below.
#include "occluders.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 0) writeonly buffer Pyramid { float squares[]; };
// Columns, rows, and the index of the first square, which is -1 for the pixels.
layout(location = 0) uniform ivec3 below;
layout(location = 1) uniform ivec3 level;

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(square, level.xy))) return;
    int shift = below.z < 0 ? 2 : 1;
    float least = DEPTH_STEPS;
    for (int i = 0; i < 1 << 2 * shift; i++) {
        ivec2 at = min((square << shift) + ivec2(i & (1 << shift) - 1, i >> shift), below.xy - 1);
        least = min(least, below.z < 0 ? scenery_nearness(at)
                                       : texelFetch(pyramid, below.z + at.y * below.x + at.x).r);
    }
    squares[level.z + square.y * level.x + square.x] = least;
}
