// Cloth: its patterns, weaves and folds. A `flat_place` is where a point would be with the cloth
// laid out flat. The first two words are the cloth's colour with its pattern and image, and the
// accent with the pattern's size and a variant. The fifth has the weave.

// As in outfit.h.
const uint HOOPS = 1u, STRIPES = 2u, CHECKS = 3u, SPOTS = 4u, FLOWERS = 5u, EMBLEM = 6u, BAND = 7u,
           TARTAN = 8u, PINSTRIPES = 9u, DIAMONDS = 10u, CAMOUFLAGE = 11u, ZIGZAGS = 12u,
           IMAGE = 13u, PRINT = 14u;
const uint DENIM_WEAVE = 2u, KNIT = 3u, TWEED = 4u, LINEN = 5u, LEATHER = 6u, NYLON = 7u, PILE = 8u;

// As in fabrics.c: the first layer is clear, and colours are multiplied by their alpha.
layout(binding = 15) uniform sampler2DArray fabrics;

// Where the user has given no images, patterns of our own stand in for them.
uint pattern() {
    uint kind = setting(0) & 15u;
    if (PATTERNS == 0) return 0u;
    if (IMAGES == 0 || kind < IMAGE || textureSize(fabrics, 0).z > 1) return kind;
    return kind == PRINT && KIND == TOP ? EMBLEM : FLOWERS;
}

uint seed() { return setting(1) >> 2; }
float variant() { return float(seed()) / 63.0; }
float pattern_size() { return (0.85 + 0.3 * variant()) * 14.0 * exp2(0.8 * float(setting(1) & 3u)); }

// Round the body from its front, either way.
float round_body(vec3 p) {
    float t = p.x / (abs(p.x) + 0.8 * abs(p.y) + 1.0), u = 2.0 * abs(t) - 1.0;
    return 140.0 * (1.571 - (t < 0.0 ? -1.0 : 1.0) * (0.785 + u * (0.982 - 0.196 * u * u))); // An arctangent.
}

// Down a skirt, which widens: a print that grows with it keeps its shape.
float down_skirt(float height) {
    float fallen = max(930.0 - height, 0.0);
    return height + fallen - fallen / (1.0 + 0.0006 * fallen);
}

// The user's image over `ground`. `at` is in images, each `width` millimetres wide.
vec3 with_image(vec3 ground, vec2 at, float width) {
    if (IMAGES == 0) return ground;
    ivec3 size = textureSize(fabrics, 0);
    uint count = uint(size.z) - 1u, layer = setting(0) >> 4;
    if (layer == 0u) layer = 1u + seed() % max(count, 1u);
    if (layer > count) layer = 0u;
    vec4 image = textureLod(fabrics, vec3(at.x, -at.y, float(layer)), log2(pixel * float(size.x) / width));
    return ground * (1.0 - image.a) + 0.85 * image.rgb;
}

vec3 flowered(vec3 ground, vec2 slanted, float period) {
    vec2 in_cell = (fract(slanted / period) - 0.5) * period;
    bool flowers = pattern() == FLOWERS;
    float radius = (flowers ? 0.3 : 0.19) * period;
    vec3 ink = dye(1), far = mix(ground, ink, 2.6 * radius * radius / (period * period));
#if defined(FINE) || !defined(FAST)
    if (flowers) {
        vec4 luck = hash(dot(floor(slanted / period), vec2(7.0, 113.0)) + vec4(0.0, 19.0, 41.0, 67.0));
        vec2 leaf = (fract(slanted / period + 0.5) - 0.5) * period;
        leaf = vec2(leaf.x + 0.6 * leaf.y, leaf.y - 0.6 * leaf.x);
        ground = mix(ground, 0.35 * ground + vec3(0.02, 0.07, 0.025), inside(abs(leaf.y) + leaf.x * leaf.x * 1.6 / period - 0.085 * period));
        in_cell += (luck.xy - 0.5) * 0.22 * period;
        radius *= (0.6 + 0.5 * luck.z) * (0.65 + 0.5 * abs(sin(2.5 * atan(in_cell.y, in_cell.x) + 6.0 * luck.w)));
        ink = mix(ink, vec3(0.7), 0.6 * step(0.65, luck.y)) * mix(0.65, 1.1, saturate(length(in_cell) / radius));
        ink = mix(ink, vec3(0.55, 0.36, 0.05), inside(length(in_cell) - 0.055 * period));
    }
#endif
    return mix(far, mix(ground, ink, 0.9 * inside(length(in_cell) - radius)), visible(0.5 * period));
}

vec3 patterned(vec2 flat_place) {
    uint kind = pattern();
    vec3 ground = dye(0), ink = dye(1);
    if (kind == 0u) return ground;
    float size = pattern_size();
    vec2 slanted = vec2(flat_place.x + flat_place.y, flat_place.x - flat_place.y) * 0.707;
    if (kind == SPOTS || kind == FLOWERS) return flowered(ground, slanted, kind == FLOWERS ? size + 26.0 : 0.45 * size + 10.0);
    if (kind == IMAGE || (KIND == BOTTOM && kind == PRINT)) return with_image(ground, flat_place / (5.0 * size), 5.0 * size);
#if defined(FINE) || !defined(FAST)
    if (kind == CAMOUFLAGE) {
        vec2 at = flat_place / vec2(size + 20.0, 0.6 * size + 12.0);
        float ragged = 0.35 * noise(2.7 * at);
        ground = mix(ground, 0.6 * ground + 0.12 * ink + 0.03, inside(30.0 * (noise(at + 9.0) + ragged + 0.15)));
        return mix(ground, 0.35 * dye(0), inside(30.0 * (noise(at) - ragged + 0.3)));
    }
#endif
    // The rest are made of two sets of bands.
    if (kind == DIAMONDS) flat_place = vec2(flat_place.x + 0.6 * flat_place.y, flat_place.x - 0.6 * flat_place.y);
    if (kind == ZIGZAGS) flat_place.y += repeat(flat_place.x, size);
    float period = size * (kind == STRIPES || kind == PINSTRIPES ? 0.4 : kind == TARTAN || kind == DIAMONDS ? 1.9 : 1.0);
    if (KIND == TOP && has(KIT) > 0.0) period = kind == STRIPES ? 60.0 + size : 2.0 * period;
    float share = kind == PINSTRIPES ? 0.08 : kind == HOOPS || kind == STRIPES ? 0.25 + 0.25 * fract(7.0 * variant()) : 0.5;
    float hoops = bands(flat_place.y, period, share), stripes = bands(flat_place.x, period, share);
    float cover = kind == HOOPS || kind == ZIGZAGS ? hoops : kind == STRIPES ? 0.6 * stripes : kind == PINSTRIPES ? 0.35 * stripes
                : kind == CHECKS ? 0.1 * (hoops + stripes) + 0.5 * hoops * stripes : kind == DIAMONDS ? 0.7 * hoops * stripes : 0.0;
    if (kind == TARTAN || kind == DIAMONDS) {
        ground *= 1.0 - (kind == TARTAN ? 0.42 * (hoops + stripes) : 0.5 * (1.0 - hoops) * (1.0 - stripes));
#if defined(FINE) || !defined(FAST)
        cover += 0.3 * (bands(flat_place.x + 0.5 * period, period, 0.05) + bands(flat_place.y + 0.5 * period, period, 0.05));
        ground *= 1.0 + 0.9 * (bands(flat_place.x, period, 0.1) + bands(flat_place.y, period, 0.1)) * float(kind == TARTAN);
#endif
    }
    return mix(ground, ink, cover);
}

#ifdef FINE
uint weave() { return surface.more[0] >> 24; }

// Gives `f` the grain and the sheen of its weave.
void weave_cloth(inout Finish f, vec2 flat_place) {
    uint kind = weave();
    // The size of the threads each way, how much they show, and how much broader mottling does.
    vec4 thread = kind == DENIM_WEAVE ? vec4(1.6, 4.5, 0.2, 0.06) : kind == KNIT ? vec4(3.0, 3.0, 0.12, 0.04)
                : kind == TWEED ? vec4(2.6, 2.6, 0.3, 0.06) : kind == LINEN ? vec4(16.0, 1.8, 0.11, 0.04)
                : kind == PILE ? vec4(3.4, 3.4, 0.12, 0.05) : kind == LEATHER ? vec4(2.5, 2.5, 0.06, 0.12)
                : kind == NYLON ? vec4(2.0, 2.0, 0.0, 0.0) : vec4(1.8, 1.8, 0.05, 0.015);
    float grain = noise(flat_place / thread.xy) * visible(1.6 * min(thread.x, thread.y));
    float mottle = noise(flat_place / (kind == LINEN ? vec2(2.6, 30.0) : 5.0 * thread.xy)) * visible(9.0);
    f.albedo *= 1.0 + thread.z * grain + thread.w * mottle;
    // The ribs of a knit, and the herringbone of a tweed.
    float rib = kind == KNIT ? repeat(flat_place.x, 11.0) / 5.5 - 0.5 : kind == TWEED ? repeat(flat_place.y + repeat(flat_place.x, 24.0), 8.0) / 4.0 - 0.5 : 0.0;
    f.albedo *= 1.0 + 0.3 * rib * visible(5.0);
    f.gloss = kind == LEATHER ? 0.2 : kind == NYLON ? 0.075 : kind == PILE || kind == KNIT ? 0.003 : 0.012;
    f.sharpness = kind == LEATHER ? 22.0 : kind == NYLON ? 13.0 : 7.0;
}

// How sharply the weave creases.
float crispness() {
    uint kind = weave();
    return kind == KNIT || kind == PILE || kind == TWEED ? 0.65 : kind == LINEN || kind == NYLON ? 1.15 : 1.0;
}

// Long folds with round crests and narrow troughs, about 1 apart in y, which come and go along x.
float creases(vec2 at) {
    float wave = noise(vec2(at.x, at.y + 0.35 * sin(2.1 * at.x + 1.3 * at.y)));
    float trough = 1.0 - smoothstep(0.0, 0.55, abs(wave));
    return 0.75 * wave - 0.7 * trough * smoothstep(-0.3, 0.6, noise(vec2(at.x + 7.0, 0.8 * at.y)));
}
#endif
