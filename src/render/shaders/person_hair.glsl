// Hair, beards and head cloths. The words are the hair with a variant; the skin with baldness; the
// cloth with its print and the parting; and the print's colour with the share of white hairs. The
// first mark is the distance from an edge, and the second a distance across the strands.

const uint CURLY = 2u, PLAITED = 4u, WHISKERS = 5u, CLOTH = 6u; // Trims, as in hairstyle.h.
const uint SPOTS = 1u, FLOWERS = 2u, BORDER = 3u;               // As in coiffure.h.

float balding() { return trim == WHISKERS ? 0.0 : float(setting(1)) / 255.0; }

#ifdef FINE
#define OWN_MAIN

vec3 printed_cloth(vec3 p, float hem, float folds) {
    uint kind = setting(2) >> 1;
    // Motifs lie on a staggered grid that is seen from the front or from the side.
    vec2 flat_place = vec2(p.y + 0.6 * sign(p.y) * min(abs(p.y), 90.0), p.z - 0.75 * abs(p.x + 10.0));
    flat_place = mix(flat_place, vec2(1.2 * p.x, p.z), step(abs(p.x + 10.0) + 15.0, abs(p.y)) * step(-70.0, p.z));
    float size = kind == SPOTS ? 13.0 : 27.0;
    vec2 q = (fract(vec2(flat_place.x + flat_place.y, flat_place.x - flat_place.y) / (1.41 * size)) - 0.5) * size;
    float from_middle = length(q), c = q.x / max(from_middle, 0.01), cc = c * c;
    float petals = c * (5.0 + cc * (16.0 * cc - 20.0)); // The cosine of five times the angle.
    float spots = mix(0.1, inside(from_middle - 2.4), visible(5.0));
    float flowers = mix(0.2, inside(from_middle - 7.0 - 2.2 * petals) - inside(from_middle - 2.0), visible(7.0));
    float border = line(hem - 16.0, 6.0) + line(hem - 29.0, 1.5);
    float inked = kind == SPOTS ? spots : kind == FLOWERS ? flowers : kind == BORDER ? border : 0.0;
    return mix(dye(2), dye(3), 0.85 * inked) * (1.0 + 0.1 * folds);
}

// Kajiya and Kay's highlight: a strand mirrors light into a cone round itself.
float strand_glint(vec3 tangent, vec3 halfway, float sharpness) {
    float along = dot(tangent, halfway);
    float lobe = 1.0 / (1.0 + sharpness * along * along);
    return lobe * lobe;
}

void main() {
    SKIP_UNCOVERED;
    vec3 position = surface.position.xyz, normal = normalize(surface.normal.xyz);
    vec3 p = surface.rest.xyz - vec3(0.0, 0.0, 1600.0), view = normalize(eye - position);
    pixel = pixel_at_a_metre * distance(eye, position);
    bool cloth = trim == CLOTH, inner = !gl_FrontFacing;
    float variant = float(setting(0)), edge = surface.rest.w, salt = float(setting(3)) / 255.0;

    // Curly strands follow the contours of noise, unless they are already modelled as a curl.
    float swirl = noise(p / cut.y), curl = trim == CURLY && surface.position.w > 350.0 ? 0.06 : cut.x;
    float across = surface.position.w * (1.0 - curl) + 1.1 * cut.y * curl * swirl;
    float along = (p.z - 0.7 * length(p.xy) + 0.3 * p.y) / cut.z + variant;
    across += 1.6 * noise(vec2(across / 11.0, 1.7 * along));
    vec2 slope = vec2(dFdx(across), dFdy(across));
    float spacing = max(length(slope), 0.5 * pixel);
    float clumps = noise(vec2(across / 6.5, 0.5 * along)) * saturate(6.5 / spacing - 0.7);
    float strands = noise(vec2(across / 2.1, along + 40.0)) * saturate(2.4 / spacing - 0.6);
    float hairs = noise(vec2(across / 0.8, 1.5 * along + 80.0)) * saturate(1.1 / spacing - 0.5);
    if (trim == PLAITED) clumps = (1.0 - 0.55 * repeat(across, 10.0)) * saturate(5.0 / spacing - 0.7);

    // Hair thins out at its edges and its outline, by covering fewer of the pixel's samples.
    float ragged = 1.1 * clumps + 1.7 * strands + 1.3 * hairs, facing = abs(dot(normal, view));
    float cover = min(ramp(-0.6, 2.2, edge - 1.2 + ragged + 0.3 * pixel),
                      ramp(-6.0, 14.0, hair_left(p, balding()) + 5.5 * ragged));
    cover = min(cover, 1.0 + 5.0 * (facing - cut.w * (1.0 - 0.5 * ragged)));
#ifndef FAST
    gl_SampleMask[0] = cover < 1.0 && !cloth ? (1 << int(4.0 * max(cover, 0.0) + 0.4)) - 1 : -1;
#endif

    // The strand's direction is the one in which `across` does not change.
    vec3 right = dFdx(position), up = dFdy(position);
    vec3 sideways = normalize(cross(normal, slope.y * right - slope.x * up) + 1e-9);
    vec3 tangent = cross(normal, sideways);
    // Light comes through the back of a lock on top of the head, but not into the hair by the neck.
    float within = inner ? ramp(90.0, 40.0, p.z) : 0.0;
    float openness = clamp(surface.normal.w, 0.1, 1.0) * (1.0 - 0.36 * within);
    float sunlight = sunlight_on_person(position, normal) * (1.0 - 0.85 * within);

    // Roots and the depths between clumps are darker, and the sun bleaches long ends.
    float tone = 0.2 * clumps + 0.26 * strands + 0.24 * hairs + 0.35 * curl * swirl;
    vec3 albedo = dye(0) * (1.0 + tone) * mix(0.32, 0.8, openness);
    albedo *= 1.0 + vec3(0.5, 0.4, 0.25) * fract(0.37 * variant) * ramp(60.0, -160.0, p.z) * (1.0 - salt);
    albedo = mix(albedo, vec3(0.4), salt * (0.05 + (0.3 - 0.2 * cut.x) * ramp(0.1, 0.9, hairs + 0.5 * strands))) * (1.0 - 0.15 * salt);
    float gloss = (1.0 - 0.65 * curl) * (trim == WHISKERS ? 0.35 : 1.0) * saturate(0.3 + cut.z / 30.0);
    gloss *= openness * max(1.0 + 2.2 * tone, 0.0) * ramp(0.0, 0.3, facing);
    if (cloth) {
        albedo = printed_cloth(p, edge, clumps);
        gloss = 0.1;
    }

    vec3 light = light_person(albedo, normalize(normal + (cloth ? 0.16 : 0.3) * clumps * sideways), sunlight, openness);
    // One highlight is white, from the surface of each hair. A broader one has been through it.
    vec3 tilted = normalize(tangent + (0.1 * clumps + 0.09 * strands) * normal);
    vec3 to_sun = normalize(view + sun), to_sky = normalize(view + vec3(0.0, 0.0, 1.0));
    vec3 sheen = 0.022 + 0.1 * sqrt(albedo);
    light += gloss * SUN_LIGHT * (sunlight * ramp(0.0, 0.6, dot(normal, sun))) *
             (sheen * strand_glint(tilted, to_sun, 45.0) + 0.22 * albedo * strand_glint(tilted, to_sun, 9.0));
    light += gloss * SKY_LIGHT * sheen * (0.1 + strand_glint(tilted, to_sky, 22.0) * ramp(-0.4, 0.5, normal.z));
    colour = finish(light, position);
#ifdef FAST
    if (cover < 0.4 && !cloth) discard; // A pixel has only one sample.
#endif
}
#else
Finish paint(vec3 p, vec2 marks) {
    float left = ramp(-6.0, 14.0, hair_left(p - vec3(0.0, 0.0, 1600.0), balding()));
    return Finish(trim == CLOTH ? dye(2) : mix(dye(1), 0.72 * dye(0) + 0.004, left), 0.0, 1.0, 0.0);
}
#endif
