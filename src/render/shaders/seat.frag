#include "light.glsl"

in vec3 position, normal, modelled;
flat in vec4 paint;
flat in float grain; // 0, or which piece of wood this is.
out vec4 colour;

void main() {
    vec3 outwards = normalize(normal), view = normalize(eye - position), albedo = paint.rgb;
    float across = 150.0 * (modelled.x + modelled.z) + 2.5 * sin(7.0 * modelled.y + grain) + grain;
    float figure = sin(across + 2.0 * sin(0.37 * across)) / (1.0 + fwidth(across));
    albedo *= 1.0 + 0.07 * min(grain, 1.0) * figure;
    // The sitter and the seat hide some of the sky from what is below them.
    float openness = mix(0.7, 1.0, smoothstep(0.2, 0.5, modelled.z));
    float sunlight = sunlight_at(position + 0.02 * sun, outwards);
    float glancing = 1.0 - abs(dot(outwards, view));
    float sky = smoothstep(-0.2, 0.5, reflect(-view, outwards).z);
    vec3 light = light_surface(albedo, outwards, sunlight, openness) +
                 SKY_LIGHT * (paint.a * sky * (0.06 + 0.3 * glancing * glancing) * openness) +
                 0.6 * paint.a * sun_glint(position, outwards, sunlight, 8.0 + 40.0 * paint.a);
    colour = finish(light, position);
}
