// Fits and places a chair or a wheelchair. seat.h and seat_meshes.h give the meanings.
#include "light.glsl"

layout(location = 0) in vec3 base_position;
layout(location = 1) in vec3 base_normal;
layout(location = 2) in vec3 gives;
layout(location = 3) in ivec2 material_and_wheel;
layout(location = 4) in vec3 axle;
layout(location = 5) in vec3 origin;
layout(location = 6) in vec4 enamel;
layout(location = 7) in vec4 fit;     // Front, back, side and scale.
layout(location = 8) in vec4 bearing; // Facing, pitch, and the turn of each wheel.

#ifndef SHADOW
out vec3 position, normal, modelled;
flat out vec4 paint; // Albedo and gloss.
flat out float grain;

const vec4 MATERIALS[6] = vec4[](vec4(0.0, 0.0, 0.0, 0.7), vec4(0.022, 0.024, 0.029, 0.06),
                                 vec4(0.017, 0.017, 0.018, 0.12), vec4(0.42, 0.44, 0.47, 1.0),
                                 vec4(0.028, 0.03, 0.034, 0.45), vec4(0.42, 0.235, 0.1, 0.2));
const int ENAMEL = 0, WOOD = 5;
#endif

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void main() {
    vec3 at = base_position, facing = base_normal;
    // A caster is a sixth of the size of a big wheel.
    float turned = (axle.y > 0.0 ? bearing.z : bearing.w) * vec3(0.0, 1.0, 6.0)[material_and_wheel.y];
    mat2 rolling = turn(-turned), tipping = turn(-bearing.y), heading = turn(bearing.x);
    at.xz = rolling * at.xz;
    at += axle + vec3(dot(gives.xy, fit.xy), gives.z * fit.z, 0.0);
    at.xz = tipping * at.xz;
    at.xy = heading * at.xy;
    at = origin + fit.w * at;
#ifdef SHADOW
    gl_Position = to_shadow * vec4(at, 1.0);
#else
    gl_Position = to_clip * vec4(at, 1.0);
    facing.xz = tipping * (rolling * facing.xz);
    position = at;
    normal = vec3(heading * facing.xy, facing.z);
    modelled = base_position + axle;
    paint = MATERIALS[material_and_wheel.x];
    if (material_and_wheel.x == ENAMEL) paint.rgb = from_srgb(enamel.rgb);
    grain = material_and_wheel.x == WOOD ? 1.0 + 40.0 * enamel.a : 0.0;
#endif
}
