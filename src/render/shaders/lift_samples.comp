// Copies a window of the crowd's layer for guild_layers.c. A sample that nobody covers is zero.
layout(local_size_x = 16) in;

#ifdef FAST
const int SAMPLES = 1;
layout(binding = 5) uniform sampler2D colours;
layout(binding = 13) uniform sampler2D depths;
#define SIZE textureSize(colours, 0)
#else
const int SAMPLES = 4;
layout(binding = 5) uniform sampler2DMS colours;
layout(binding = 13) uniform sampler2DMS depths;
#define SIZE textureSize(colours)
#endif
layout(std430, binding = 0) writeonly buffer Samples { uvec2 samples[]; };
layout(location = 1) uniform ivec3 window; // Its left, its bottom and its width.

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), pixel = min(window.xy + at, SIZE - 1);
    for (int i = 0; i < SAMPLES; i++) {
        uint colour = packUnorm4x8(texelFetch(colours, pixel, i));
        uint nearness = ~floatBitsToUint(texelFetch(depths, pixel, i).r);
        samples[SAMPLES * (at.y * window.z + at.x) + i] = colour == 0u ? uvec2(0u) : uvec2(nearness, colour);
    }
}
