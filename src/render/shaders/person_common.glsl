// What the vertex and fragment shaders of a person share.

// The kinds of part, as in parts.h.
#define FACE 0
#define LIMB 1
#define TOP 2
#define BOTTOM 3
#define SHOES 4
#define HAIR 5
#define GEAR 6

const int HAIR_SHAPES = 4; // The last of the shapes, as in shapes.h.

// `rest` is the place on the base man, in millimetres, and the vertex's first mark. `position` and
// `normal` end in its second mark and its openness, and `light` in its distance from the eye.
#if defined(FINE) && KIND == FACE // `own_sun` points to the sun, in the same space as `rest`.
#define SURFACE_MEMBERS vec4 rest; flat uvec4 paint; flat uvec4 more; vec4 position; vec4 normal; vec3 own_sun;
#elif defined(FINE)
#define SURFACE_MEMBERS vec4 rest; flat uvec4 paint; flat uvec4 more; vec4 position; vec4 normal;
#else
#define SURFACE_MEMBERS vec4 rest; flat uvec4 paint; vec4 light;
#endif

// Looked up from well off the surface, because shadows are cast by a coarser mesh.
float sunlight_on_person(vec3 position, vec3 normal) {
    return sunlight_at(position + 0.05 * sun + 0.01 * normal, normal);
}

// How much of what is being lit is skin. A shader that paints skin on something else can set it.
#if defined(KIND) && (KIND == FACE || KIND == LIMB)
float flesh = 1.0;
#else
float flesh = 0.0;
#endif

// Even light from all round would flatten people in the shade, so more of it comes from one quarter:
// high up, and aside from where the sunlit walls are.
vec3 fill_direction() { return normalize(vec3(0.9 * vec2(sun.y, -sun.x) - 0.6 * sun.xy, 0.65)); }

// Skin and cloth scatter light a little way round into the shade. In skin, red goes furthest.
vec3 light_person(vec3 albedo, vec3 normal, float sunlight, float openness) {
#if LIGHTING == CLASSIC
    return light_surface(albedo, normal, sunlight, openness);
#endif
    float facing = dot(normal, sun), sunlit = sunlight * min(1.4 * openness, 1.0);
    vec3 reach = mix(vec3(0.27), vec3(0.62, 0.42, 0.36), flesh);
    vec3 near_edge = max(reach - abs(facing), 0.0);
    vec3 direct = max(facing, 0.0) + near_edge * near_edge / (4.0 * reach);
    // Light that is caught in a hollow of the skin comes out warmer, and makes up for some of the sky.
    vec3 open = mix(vec3(openness), vec3(1.36, 1.25, 1.16) * (openness + vec3(0.3, 0.06, 0.0) * openness * (1.0 - openness)), flesh);
    open *= 1.03 + (0.24 + 0.2 * flesh) * dot(normal, fill_direction());
    return albedo * (ambient_light(normal) * open + SUN_LIGHT * direct * (sunlit * (1.0 - 0.16 * flesh)));
}
