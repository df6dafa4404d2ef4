// The ground: a town's paving if TOWN is defined, a plan's floor if FLOOR is, and otherwise lawn.
// Other ready-made places have theirs in ground_places.glsl.
#include "canvas.glsl"
#include "horizon.glsl"
#include "pattern.glsl"

in vec2 clip;
out vec4 colour;

#if defined(TOWN)
layout(location = 1) uniform vec4 square;
layout(location = 2) uniform vec2 centre;

const float ROSETTE = 11.0; // Radius of the rings round the centre.
const float BAY = 5.6;      // Between the pale bands that cross the rest of the square.

vec3 albedo_at(vec2 at, vec2 across, vec2 down) {
    vec2 from_centre = at - centre, blur = abs(across) + abs(down);
    float radius = length(from_centre);
    vec2 outwards = from_centre / radius, sideways = vec2(-outwards.y, outwards.x);
    vec2 polar_blur = vec2(abs(dot(across, sideways)) + abs(dot(down, sideways)),
                           abs(dot(across, outwards)) + abs(dot(down, outwards)));
    float in_rosette = clamp((ROSETTE - radius) / polar_blur.y + 0.5, 0.0, 1.0);
    vec2 edge = min(at - square.xy, square.zw - at);
    float in_square = clamp((min(edge.x, edge.y) - 2.5) / max(blur.x, blur.y) + 0.5, 0.0, 1.0);

    vec2 grid = lines(from_centre / BAY + 0.55, vec2(0.1), blur / BAY);
    float ring = lines(vec2((ROSETTE - radius) / 2.4), vec2(0.2), polar_blur.yy / 2.4).x;
    float band = mix(max(grid.x, grid.y) * in_square, ring, in_rosette);

    // Bands are slabs; the rest is setts, in straight rows or in rings.
    vec2 size = band > 0.5 ? vec2(0.56) : vec2(0.28, 0.1867);
    vec2 laid = (from_centre + 0.55 * BAY) / size;
    if (in_rosette > 0.5) {
        size = band > 0.5 ? vec2(0.6, 0.48) : vec2(0.24, 0.16);
        float row = (ROSETTE - radius) / size.y;
        float stones = round(6.2832 * (ROSETTE - floor(row) * size.y) / size.x);
        laid = vec2(atan(outwards.y, outwards.x) / 6.2832 * stones, row);
        blur = polar_blur;
    }
    vec3 stone = blocks(laid, band > 0.5 ? 0.0 : 0.43, 0.016 / size, blur / size);

    vec3 setts = mix(vec3(0.235, 0.22, 0.205), vec3(0.29, 0.262, 0.228), in_square);
    setts = mix(setts, vec3(0.30, 0.232, 0.19), in_rosette);
    vec3 albedo = mix(setts, vec3(0.41, 0.38, 0.335), band);
    albedo *= 1.0 + stone.x * mix(0.34, 0.14, band) + stone.y * vec3(0.07, 0.0, -0.09);
    float wear = 0.16 * noise(at * 0.23) + 0.12 * faded_noise(at * 1.3, 1.3 * blur.y);
    return albedo * (1.0 + wear) * (1.0 - 0.45 * stone.z);
}

#elif defined(PITCH) || defined(MARBLE) || defined(MEADOW)
#include "ground_places.glsl"

#elif defined(STUDIO)
vec3 albedo_at(vec2 at, vec2 across, vec2 down) { return STUDIO_GROUND; }

#elif defined(FLOOR)
vec3 albedo_at(vec2 at, vec2 across, vec2 down) {
    return vec3(0.31, 0.285, 0.25) * floor_tiles(at, abs(across) + abs(down));
}

#else
#if defined(COUNTRY) && !defined(DESERT)
layout(location = 1) uniform vec4 grounds; // The box of lawn round the place.

// Fields of grass, corn and ploughed earth, between hedges.
vec3 with_farmland(vec3 lawn, vec2 at, vec2 blur) {
    const vec2 FIELD = vec2(150.0, 96.0);
    vec2 bent = at + 14.0 * sin(at.yx / vec2(131.0, 173.0)) + 4.0 * sin(at.yx / vec2(37.0, 47.0));
    float width = 4.5 + 5.0 * faded_noise(at * 0.16, 0.16 * length(blur));
    vec3 field = blocks(bent / FIELD, 0.37, width / FIELD, blur / FIELD);
    vec3 crop = field.x > 0.3 ? vec3(0.3, 0.26, 0.11) : field.x < -0.4 ? vec3(0.19, 0.145, 0.09) : vec3(0.125, 0.18, 0.065);
    vec2 furrows = lines(bent / 7.0, vec2(0.5), blur / 7.0) - 0.5;
    crop *= (1.0 + field.y * vec3(0.75, 0.5, 0.2)) * (1.0 + 0.1 * (field.y > 0.0 ? furrows.x : furrows.y));
    vec2 beyond = max(grounds.xy - bent, bent - grounds.zw);
    vec2 outside = clamp(beyond / blur + 0.5, 0.0, 1.0), past = clamp((beyond - width) / blur + 0.5, 0.0, 1.0);
    const vec3 HEDGE = vec3(0.03, 0.06, 0.028);
    return mix(mix(lawn, HEDGE, max(outside.x, outside.y)), mix(crop, HEDGE, field.z), max(past.x, past.y));
}
#endif

vec3 albedo_at(vec2 at, vec2 across, vec2 down) {
    float blur = length(abs(across) + abs(down));
    vec2 unturned = at;
    at = mat2(0.8, 0.6, -0.6, 0.8) * at;
    float lush = 0.5 + 0.7 * faded_noise(at * 0.07, blur * 0.07);
    float tufts = 0.13 * faded_noise(at.yx * 4.0, blur * 4.0) +
                  0.3 * faded_noise(at * 28.0, blur * 28.0);
#ifdef DESERT
    return mix(vec3(0.36, 0.3, 0.22), vec3(0.3, 0.24, 0.18), lush) * (1.0 + 0.5 * tufts);
#else
    vec3 lawn = mix(vec3(0.135, 0.175, 0.08), vec3(0.095, 0.15, 0.07), lush);
#ifdef COUNTRY
    lawn = with_farmland(lawn, unturned, abs(across) + abs(down) + 1e-3);
#endif
    return lawn * (1.0 + tufts);
#endif
}
#endif

// As soft_shadow, but spread over the pixel's height. From eye level a far pixel spans metres of
// ground, and one point of it would show a shadow as a dashed line.
float sunlight_along(vec3 place, vec3 span) {
    vec3 arm = vec3(vec2(0.9, 0.35) / float(textureSize(scenery_shadow_map, 0).x), 0.0);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 at = place + arm + (0.25 * float(i) - 0.375) * span;
        sum += texture(scenery_shadow_map, vec3(at.xy, min(at.z, 1.0)));
        arm.xy = vec2(-arm.y, arm.x);
    }
    return 0.25 * sum;
}

void main() {
    const vec3 UP = vec3(0.0, 0.0, 1.0);
    vec3 ray = ray_through(clip), position = eye + depth_of_ground(ray) * ray;
    vec3 albedo = albedo_at(position.xy - mesh_offset.xy, dFdx(position.xy), dFdy(position.xy));
    vec3 place = shadow_place(to_scenery_shadow, position, -0.67 * sun, scenery_texel);
    // At the horizon the next pixel's ground is endlessly far, and says nothing of this one's.
    float is_steady = step(length(dFdy(position)), 0.7 * distance(position, eye));
    float sunlight = sunlight_along(place, is_steady * dFdy(place));
    float shade = texelFetch(ground_shade_layer, ivec2(gl_FragCoord.xy), 0).r;
    vec3 light = light_surface(albedo, UP, sunlight * (1.0 - 0.3 * shade), 1.0 - shade);
#ifdef COUNTRY
    position = eye + (position - eye) * min(distance_to_hills() / distance(position, eye), 1.0);
#endif
    colour = finish_backdrop(light, position, sunlight * sun.z);
}
