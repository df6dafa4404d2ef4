// What the scenery hides. Nearness is in steps of the depth buffer, from the far plane.
// Include this before any other sampler, or llvmpipe compiles a program anew after each other one.
layout(binding = 10) uniform sampler2D scenery_depths; // At the farthest sample of each pixel.
layout(binding = 11) uniform samplerBuffer pyramid;    // The least nearness in each square.

const float DEPTH_STEPS = 16777215.0;

// Less four steps, which is more than rounding takes from anything that is drawn.
float scenery_nearness(ivec2 pixel) {
    return (1.0 - texelFetch(scenery_depths, pixel, 0).r) * DEPTH_STEPS - 4.0;
}

float nearness_of(float depth, float near, float far) {
    return max((far / max(depth, near) - 1.0) * (DEPTH_STEPS * near / (far - near)), 0.0);
}
