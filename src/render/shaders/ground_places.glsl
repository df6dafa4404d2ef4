// The ground of a stadium, the mosque or an open field, for ground.frag.
layout(location = 2) uniform vec2 centre;

// How much of a pixel lies on a line, given its signed distance from the line's middle.
float on_line(float away, float width, float blur) {
    return clamp((0.5 * width - abs(away)) / blur + 0.5, 0.0, min(width / blur, 1.0));
}

#if defined(PITCH)
// `at` is in one quarter of the pitch, which the others mirror.
float markings(vec2 at, vec2 across, vec2 down) {
    const float WIDTH = 0.14;
    const vec2 CORNER = vec2(52.5, 34.0), SPOT = vec2(41.5, 0.0);
    vec2 blur = abs(across) + abs(down) + 1e-4;
    vec3 ends = vec3(0.0, 36.0, 47.0), sides = vec3(34.0, 20.16, 9.16);
    float paint = on_line(at.x - CORNER.x, WIDTH, blur.x);
    for (int i = 0; i < 3; i++) {
        paint = max(paint, on_line(at.x - ends[i], WIDTH, blur.x) * step(at.y, sides[i]));
        paint = max(paint, on_line(at.y - sides[i], WIDTH, blur.y) * step(ends[i], at.x));
    }
    // Only the nearest of the circles matters.
    bool cornered = at.y > 25.0;
    vec2 from = at - (cornered ? CORNER : at.x < 20.0 ? vec2(0.0) : SPOT);
    float radius = length(from), soft = dot(abs(from), blur) / max(radius, 1e-3) + 1e-4;
    paint = max(paint, on_line(radius - (cornered ? 1.0 : 9.15), WIDTH, soft) * float(cornered || at.x < 36.0));
    paint = max(paint, on_line(radius, 0.3, soft) * float(!cornered));
    return paint * float(all(lessThan(at, CORNER + 0.5 * WIDTH + blur)));
}

vec3 albedo_at(vec2 at, vec2 across, vec2 down) {
    at -= centre;
    vec2 blur = abs(across) + abs(down), beyond = abs(at) - vec2(57.0, 38.0);
    vec2 mown = lines(at / 10.5, vec2(0.5), blur / 10.5);
    vec3 grass = vec3(0.075, 0.19, 0.04) * (1.0 + 0.26 * mown.x + 0.06 * mown.y);
    grass *= 1.0 + 0.1 * noise(at * 0.3) + 0.25 * faded_noise(at * 22.0, 22.0 * length(blur));
    grass = mix(grass, vec3(0.75), markings(abs(at), across, down));
    float apron = clamp(max(beyond.x / blur.x, beyond.y / blur.y) + 0.5, 0.0, 1.0);
    vec3 forecourt = vec3(0.3, 0.29, 0.27) * floor_tiles(at / 3.0, blur / 3.0);
    return max(beyond.x, beyond.y) > 20.0 ? forecourt : mix(grass, vec3(0.04, 0.075, 0.17), apron);
}

#elif defined(MARBLE)
// White slabs in rings, with a grey line between each row of worshippers and the next.
vec3 albedo_at(vec2 at, vec2 across, vec2 down) {
    const float ROW = 1.2;
    at -= centre;
    float radius = max(length(at), 0.1);
    vec2 outwards = at / radius, sideways = vec2(-outwards.y, outwards.x);
    vec2 blur = vec2(abs(dot(across, sideways)) + abs(dot(down, sideways)),
                     abs(dot(across, outwards)) + abs(dot(down, outwards)));
    float slabs = round(6.2832 * (floor(radius / ROW) + 0.5) * ROW / 0.6);
    vec2 laid = vec2(atan(at.y, at.x) / 6.2832 * slabs, radius / ROW), size = vec2(0.6, ROW);
    vec3 slab = blocks(laid, 0.0, vec2(0.008, 0.025) / size, blur / size);
    float ring = lines(vec2(radius / (5.0 * ROW)), vec2(0.025), blur.yy / (5.0 * ROW)).x;
    float veins = faded_noise(at * vec2(1.3, 3.1), 3.0 * blur.y);
    return vec3(0.41, 0.415, 0.425) * (1.0 + 0.07 * slab.x + 0.05 * veins) * (1.0 - 0.3 * slab.z - 0.4 * ring);
}

#else
// Mown grass, worn to earth in patches.
vec3 albedo_at(vec2 at, vec2 across, vec2 down) {
    at -= centre;
    float blur = length(abs(across) + abs(down));
    float mown = lines(at / 12.0, vec2(0.5), (abs(across) + abs(down)) / 12.0).x;
    at = mat2(0.8, 0.6, -0.6, 0.8) * at;
    float tufts = 0.16 * faded_noise(at.yx * 3.0, blur * 3.0) + 0.3 * faded_noise(at * 26.0, blur * 26.0);
    float wear = faded_noise(at * 0.03, blur * 0.03) + 0.5 * faded_noise(at.yx * 0.21, blur * 0.21);
    vec3 grass = vec3(0.15, 0.205, 0.07) * (1.0 + 0.1 * mown);
    return mix(grass, vec3(0.27, 0.235, 0.13), 0.7 * smoothstep(-0.1, 0.7, wear + tufts)) * (1.0 + tufts);
}
#endif
