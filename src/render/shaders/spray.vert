// A fountain's water, as one thin triangle for each drop in flight. The heights and radii match the
// stonework in props.c.
#include "canvas.glsl"
#include "pattern.glsl"

layout(location = 0) uniform vec2 centre;

out vec4 tint;

struct Source {
    float radius, height; // Where drops start.
    vec2 velocity;        // Outwards and up.
    float life, jets, scatter;
};

const Source SOURCES[] = {
    Source(3.55, 0.6, vec2(-1.9, 5.3), 1.05, 12.0, 0.07), // Arcs from the rim of the basin.
    Source(3.55, 0.6, vec2(-1.9, 5.3), 1.05, 12.0, 0.13),
    Source(1.85, 2.45, vec2(0.35, 0.0), 0.63, 40.0, 0.1), // Spills from the lower bowl.
    Source(1.0, 3.85, vec2(0.35, 0.0), 0.53, 24.0, 0.1),  // And from the upper.
    Source(0.0, 4.9, vec2(0.45, 4.2), 1.06, 200.0, 0.45), // The plume.
};

void main() {
    int drop = gl_VertexID / 3, corner = gl_VertexID % 3;
    Source source = SOURCES[drop % SOURCES.length()];
    float id = float(drop), cycles = time / source.life + hash(vec2(id, 0.0));
    float age = fract(cycles) * source.life - (corner == 2 ? 0.06 : 0.0);
    float angle = 6.2832 * mod(float(drop / SOURCES.length()), source.jets) / source.jets;
    vec3 outwards = vec3(cos(angle), sin(angle), 0.0);
    vec3 scatter = vec3(hash(vec2(id, 1.0)), hash(vec2(id, 2.0)), hash(vec2(id, 3.0)));
    vec3 velocity = source.velocity.x * outwards + vec3(0.0, 0.0, source.velocity.y) +
                    2.0 * source.scatter * scatter;
    vec3 position = vec3(centre, source.height - 4.9 * age * age) + source.radius * outwards +
                    age * velocity;

    // Far drops stay about a pixel wide and grow fainter instead.
    vec3 flight = velocity - vec3(0.0, 0.0, 9.8 * age), view = position - eye;
    float half_width = max(0.016, 0.6 * length(view) / pixels_per_metre);
    if (corner < 2) position += (corner == 0 ? half_width : -half_width) * normalize(cross(flight, view));
    tint = vec4(vec3(0.95, 0.97, 1.0) * (1.0 - 0.3 * lamps_on), 1.0) * (0.6 * 0.016 / half_width);
    gl_Position = to_clip * vec4(position, 1.0);
}
