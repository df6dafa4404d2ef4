// Patterns that fade to their average as they shrink on screen, and so never shimmer.

// From -0.5 to 0.5.
float hash(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell));
    uint bits = whole.x * 0x9e3779b1u + whole.y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float(int(bits ^ bits << 9)) * (0.5 / 2147483648.0);
}

float noise(vec2 at) {
    vec2 cell = floor(at), part = at - cell;
    part *= part * (3.0 - 2.0 * part);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), part.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), part.x), part.y);
}

// `blur` is the size of a pixel, in the same units as `at`.
float faded_noise(vec2 at, float blur) { return noise(at) * clamp(1.3 - blur, 0.0, 1.0); }

// How much of a pixel lies on lines of the given width, which start at whole numbers.
vec2 lines(vec2 at, vec2 width, vec2 blur) {
    blur = max(blur, 1e-3);
    vec2 low = fract(at) - 0.5 * blur, high = low + blur;
    vec2 covered = (floor(high) - floor(low)) * width + min(fract(high), width) -
                   min(fract(low), width);
    return covered / blur;
}

// Unit blocks in rows, each row shifted by `bond` from the last. Returns two random numbers for the
// block, and how much of the pixel is joint.
vec3 blocks(vec2 at, float bond, vec2 joint, vec2 blur) {
    at.x += bond * floor(at.y);
    vec2 on_joint = lines(at, joint, blur), cell = floor(at - 0.5 * joint);
    float tone = hash(cell), clear = clamp(1.25 - 0.6 * max(blur.x, blur.y), 0.0, 1.0);
    return vec3(vec2(tone, fract(tone * 61.0) - 0.5) * clear,
                on_joint.x + on_joint.y - on_joint.x * on_joint.y);
}

// Tiles a metre square give the eye a scale. From far off, a faint ten-metre chequer does.
float floor_tiles(vec2 at, vec2 blur) {
    vec3 tile = blocks(at, 0.0, vec2(0.022), blur);
    float field = hash(floor(at / 10.0)) * smoothstep(0.1, 0.4, blur.x) / max(0.2 * blur.x, 1.0);
    return (1.0 + 0.09 * tile.x + 0.08 * field) * (1.0 - 0.4 * tile.z);
}
