#include "light.glsl"

in vec3 position;
flat in vec3 normal;
out vec4 colour;

void main() {
    vec3 albedo = mix(vec3(0.02, 0.11, 0.28), vec3(0.3, 0.32, 0.35), normal.z);
    colour = finish(light_surface(albedo, normal, sunlight_at(position, normal), 1.0), position);
}
