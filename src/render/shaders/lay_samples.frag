// Draws the samples that other renderers have lifted with lift_samples.comp, each at its own depth.
layout(binding = 13) uniform usamplerBuffer samples;
layout(location = 1) uniform ivec3 window; // Its left, its bottom and its width.

out vec4 colour;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - window.xy;
#ifdef FAST
    int index = at.y * window.z + at.x;
#else
    int index = 4 * (at.y * window.z + at.x) + gl_SampleID;
#endif
    uint nearness = texelFetch(samples, 2 * index).r;
    if (nearness == 0u) discard;
    colour = unpackUnorm4x8(texelFetch(samples, 2 * index + 1).r);
    gl_FragDepth = uintBitsToFloat(~nearness);
}
