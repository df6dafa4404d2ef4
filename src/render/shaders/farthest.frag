// The scenery's depth at the farthest sample of each pixel: what is behind that is wholly hidden.
#include "canvas.glsl"

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    gl_FragDepth = max(stored_depth(pixel), max(texelFetch(scenery_depth_layer, pixel, 1).r,
                                                texelFetch(scenery_depth_layer, pixel, 2).r));
}
