// Gives the ground at each pixel the colour of the nearest person who stands at about its height.
#include "canvas.glsl"

in vec2 clip;
out vec4 colour;

// First the buckets, each the start and end of its seeds; then the seeds, each a position and 0xRRGGBB.
layout(binding = 6) uniform sampler2D texels;
layout(location = 1) uniform vec3 cells; // A corner of one, and their side, or 0.
layout(location = 2) uniform float radius;
layout(location = 3) uniform float width; // Of a bucket.
layout(location = 4) uniform int side;    // In buckets.

const int MOST_IN_BUCKET = 512; // So that a heap on one spot cannot stall the picture.

vec4 texel(int index) { return texelFetch(texels, ivec2(index & 2047, index >> 11), 0); }

// Metres from `at` to the line halfway between two seeds.
float to_border(vec2 at, vec2 own, vec2 other) {
    return dot(0.5 * (own + other) - at, other - own) / max(distance(own, other), 1e-6);
}

// The least of two, with the corner rounded off.
float soft_min(float a, float b, float over) {
    float near = max(over - abs(a - b), 0.0);
    return min(a, b) - near * near / (4.0 * over);
}

void main() {
    vec3 ray = ray_through(clip);
    vec3 position = eye + ray * depth_of_backdrop(stored_depth(ivec2(gl_FragCoord.xy)), ray);
    vec3 facing = cross(dFdx(position), dFdy(position));
    bool is_wall = abs(facing.z) < 0.1 * length(facing.xy) && abs(position.z) > 0.05;
    float pixel = max(sqrt(abs(facing.z)), 1e-4);
    vec2 at = position.xy, in_cells = (at - cells.xy) / max(cells.z, 1e-6);
    if (cells.z > 0.0) at = cells.xy + (floor(in_cells) + 0.5) * cells.z;

    // The four nearest, of which the others give the owner's borders.
    vec4 far = vec4(at + 1e3, 0.0, 0.0), seeds[4] = {far, far, far, far}, squares = vec4(1e6);
    ivec2 first = ivec2(floor(clamp(at / width - 0.5, -1e9, 1e9)));
    for (int i = 0; i < 4; i++) {
        ivec2 bucket = (first + ivec2(i & 1, i >> 1)) & (side - 1);
        ivec2 held = ivec2(texel(bucket.y * side + bucket.x).xy);
        for (int k = held.x; k < min(held.y, held.x + MOST_IN_BUCKET); k++) {
            vec4 seed = texel(side * side + k);
            float square = abs(seed.z - position.z) < 0.75 ? dot(seed.xy - at, seed.xy - at) : 1e7;
            for (int place = 0; place < 4; place++) {
                bool nearer = square < squares[place];
                vec4 other = seeds[place];
                float others = squares[place];
                seeds[place] = nearer ? seed : other;
                squares[place] = nearer ? square : others;
                seed = nearer ? other : seed;
                square = nearer ? others : square;
            }
        }
    }

    float reach = sqrt(squares[0]), inside = radius - reach;
    vec3 paint = vec3(ivec3(seeds[0].w) >> ivec3(16, 8, 0) & 255) / 255.0;
    // Paler and thinner towards the seed: the map is made of distances, and feet need their shadows.
    float outer = smoothstep(0.0, 0.9, reach / radius), cover = mix(0.56, 0.76, outer);
    vec3 fill = mix(paint, vec3(1.0), mix(0.3, 0.05, outer));
    float detail = 1.0 - smoothstep(0.06, 0.2, pixel / radius), alpha;
    if (cells.z > 0.0) {
        vec2 edge = (0.5 - abs(fract(in_cells) - 0.5)) * cells.z;
        float line = clamp(1.0 - min(edge.x, edge.y) / pixel, 0.0, 1.0);
        fill *= 1.0 - 0.3 * line * (1.0 - smoothstep(0.1, 0.3, pixel / cells.z));
        alpha = cover * step(0.0, inside);
    } else {
        float rim = inside;
        for (int i = 1; i < 4; i++) rim = soft_min(rim, to_border(at, seeds[0].xy, seeds[i].xy), 0.1 * radius);
        // A joint parts the tiles, and each has a darker edge, until they are too small to see.
        rim -= 0.014 * radius;
        float edge = clamp(1.0 - (rim - 0.014 * radius) / pixel, 0.0, 1.0) * detail;
        fill = mix(fill, 0.7 * paint, edge);
        alpha = mix(cover, 0.9, edge) * clamp(0.5 + mix(inside, rim, detail) / pixel, 0.0, 1.0) * step(-0.1, inside);
    }
    if (is_wall) alpha = 0.0;
    colour = vec4(fill * alpha, alpha);
}
