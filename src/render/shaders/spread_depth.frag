// Gives every sample of a pixel the depth that a rough backdrop has there.
layout(binding = 8) uniform sampler2D depths;

void main() { gl_FragDepth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r; }
