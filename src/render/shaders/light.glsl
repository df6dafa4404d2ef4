// Light, shared by everything that is drawn. Positions are metres from the view's origin, and
// colours are linear until finish(). A fragment shader ends with something like
//
//     colour = finish(light_surface(albedo, normal, sunlight_at(position, normal), 1.0), position);
//
// Lamps shine on the point that was last looked up in a shadow map, so do that first.
// Uniform blocks 0 and 7 and texture units 0 to 7 belong to the renderer; see lighting.h.

// The values of LIGHTING; see variants.h.
#define BROAD_DAY 0
#define ANY_HOUR 1
#define CLASSIC 2

const int MOST_LIT = 48;

layout(std140, binding = 0) uniform View {
    mat4 to_clip;
    mat4 to_shadow;         // Clip space of the crowd's shadow map.
    mat4 to_scenery_shadow; // And of the scenery's.
    vec3 eye;
    float haze; // Optical depth of a metre of air.
    vec3 sun;   // Unit vector towards it, or the moon. Zero under the classic models.
    float time;
    float crowd_texel; // Metres across one texel of each shadow map.
    float scenery_texel;
    float studio; // 1 in a studio, and otherwise 0.
    // The rest is a throng_light_block.
    vec3 SUN_LIGHT, SKY_LIGHT;
    vec3 BOUNCED_LIGHT; // From the ground.
    vec3 HAZE_COLOUR, ZENITH_COLOUR, GLOW_COLOUR, CLOUD_COLOUR, CLOUD_SHADE;
    vec3 true_sun; // Even when it has set.
    float stars;
    vec3 specular_colour;
    float shininess;
    float lamps_on; // From 0 to 1, like `stars`.
    float diffuse_on;
    int light_count;
    vec4 light_places[MOST_LIT], light_colours[MOST_LIT]; // The colours are divided by pi.
};

layout(binding = 0) uniform sampler2DShadow crowd_shadow_map;
layout(binding = 1) uniform sampler2DShadow scenery_shadow_map;

const vec3 STUDIO_GROUND = vec3(0.30, 0.325, 0.37);

vec3 lit_point = vec3(0.0);
vec3 highlight = vec3(0.0); // The classic models' specular term, which finish() adds.

// For what is lit at its vertices. Both shaders say HIGHLIGHT_VARYING(out) or (in) at the top.
#if LIGHTING == CLASSIC
#define HIGHLIGHT_VARYING(way) way vec3 vertex_highlight;
#define SEND_HIGHLIGHT vertex_highlight = highlight
#define TAKE_HIGHLIGHT highlight = max(vertex_highlight, 0.0)
#else
#define HIGHLIGHT_VARYING(way)
#define SEND_HIGHLIGHT
#define TAKE_HIGHLIGHT
#endif

vec3 from_srgb(vec3 colour) { return colour * colour * (0.3 * colour + 0.7); }

// Where to look a surface up in a shadow map: a little off it, so that it does not shade itself.
vec3 shadow_place(mat4 to_map, vec3 position, vec3 normal, float texel) {
    lit_point = position;
    return (to_map * vec4(position + (1.5 * normal + sun) * texel, 1.0)).xyz * 0.5 + 0.5;
}

// How much of the sun reaches a point, from 0 to 1. Each half costs one texture look-up, and the
// scenery's is smooth enough to be taken at vertices.
float sunlight_past_crowd(vec3 position, vec3 normal) {
    return texture(crowd_shadow_map, shadow_place(to_shadow, position, normal, crowd_texel));
}
float sunlight_past_scenery(vec3 position, vec3 normal) {
    return texture(scenery_shadow_map,
                   shadow_place(to_scenery_shadow, position, normal, scenery_texel));
}
float sunlight_at(vec3 position, vec3 normal) {
    return sunlight_past_crowd(position, normal) * sunlight_past_scenery(position, normal);
}

// What reaches the lit point from one light, and from which way.
vec3 light_arriving(int light, out vec3 direction) {
    vec3 way = light_places[light].xyz - light_places[light].w * lit_point;
    float squared = dot(way, way) + 1e-8;
    direction = way * inversesqrt(squared);
    float spread = 1.0 + squared * light_colours[light].w;
    return light_colours[light].rgb / (spread * spread);
}

// Light from the sky and the ground, which is brighter on the sun's side, and from lamps.
vec3 ambient_light(vec3 normal) {
    vec3 light = mix(BOUNCED_LIGHT, SKY_LIGHT, 0.5 + 0.5 * normal.z) * (1.0 + 0.15 * dot(normal, sun));
#if LIGHTING == ANY_HOUR
    // Most of the sky's light comes from where it glows.
    light += 0.085 * GLOW_COLOUR * (0.25 + max(dot(normal.xy, true_sun.xy), 0.0));
    for (int i = 0; i < light_count; i++) {
        vec3 direction, arriving = light_arriving(i, direction);
        light += arriving * max(dot(normal, direction), 0.0);
    }
#endif
    return light;
}

#if LIGHTING == CLASSIC
// Equation 3.4 of the thesis. The uniforms zero the terms that 3.1, 3.2 and 3.3 lack.
vec3 light_surface(vec3 albedo, vec3 normal, float sunlight, float openness) {
    vec3 view = normalize(eye - lit_point), matt = BOUNCED_LIGHT;
    highlight = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        vec3 direction, arriving = light_arriving(i, direction);
        arriving *= max(dot(normal, direction), 0.0);
        float mirrored = max(dot(reflect(-direction, normal), view), 1e-6);
        matt += diffuse_on * arriving;
        highlight += 3.14159265 * arriving * specular_colour * pow(mirrored, shininess);
    }
    return albedo * matt;
}
#else
// A matt surface. `openness` is how much of the sky and the ground it sees, from 0 to 1.
vec3 light_surface(vec3 albedo, vec3 normal, float sunlight, float openness) {
    return albedo *
           (ambient_light(normal) * openness + SUN_LIGHT * (sunlight * max(dot(normal, sun), 0.0)));
}
#endif

// The sun's highlight, to add to light_surface. `sharpness` is a Blinn-Phong exponent.
vec3 sun_glint(vec3 position, vec3 normal, float sunlight, float sharpness) {
    float facing = max(dot(normal, normalize(normalize(eye - position) + sun)), 0.0);
    float lobe = facing / (sharpness - sharpness * facing + facing); // Schlick's stand-in for pow.
    return SUN_LIGHT * (sunlight * lobe * lobe * max(dot(normal, sun), 0.0));
}

#if LIGHTING == CLASSIC
// The light is only encoded as sRGB, so that a pixel can be checked against the equations.
vec3 tone_map(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(12.92 * light, 1.055 * pow(light + 1e-9, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}
#else
// Film-like contrast with a soft shoulder, then the display's gamma, which a square root is near.
vec3 tone_map(vec3 light) {
    vec3 curved = light * (light + 0.12) / (light * (0.88 * light + 0.52) + 0.2);
    return sqrt(min(curved, 1.0));
}
#endif

vec3 undo_tone_map(vec3 shown) {
    vec3 curved = shown * shown, a = 1.0 - 0.88 * curved, b = 0.12 - 0.52 * curved;
    return (sqrt(b * b + 0.8 * a * curved) - b) / (2.0 * a);
}

// What a low sun adds to the sky: a band along the horizon, and a halo.
vec3 sun_glow(vec3 direction) {
    float near = 0.5 + 0.5 * dot(direction, true_sun), low = 1.0 - clamp(direction.z, 0.0, 1.0);
    near *= near * near;
    low *= low * low;
    return GLOW_COLOUR * (low * low * near * (0.3 + 0.7 * near) + 0.035 * near / (1.06 - near) * low);
}

// The colour of the air between the eye and a point, and how much of the point it hides.
vec4 veil_before(vec3 position) {
    float depth = haze * distance(eye, position);
    float veil = depth / (1.0 + depth);
#if LIGHTING == ANY_HOUR
    return vec4(HAZE_COLOUR + veil * sun_glow(normalize(position - eye)), veil);
#else
    return vec4(HAZE_COLOUR, veil);
#endif
}

// What the camera records of light that leaves `position`.
vec4 finish(vec3 light, vec3 position) {
#if LIGHTING == CLASSIC
    return vec4(tone_map(light + highlight), 1.0);
#else
    vec4 veil = veil_before(position);
    return vec4(tone_map(mix(light, veil.rgb, veil.a)), 1.0);
#endif
}
