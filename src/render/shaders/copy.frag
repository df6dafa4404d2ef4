// What compose.frag would give where there is nobody.
#include "canvas.glsl"

out vec4 colour;

void main() { colour = vec4(texelFetch(backdrop_layer, upside_down(gl_FragCoord.xy), 0).rgb, 1.0); }
