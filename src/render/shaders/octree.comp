// Splats one limb of somebody who is posed, as points from an octree. impostor.h gives its layout.
//
// The root is the limb's box, turned about its axis to face the eye. A cell is split while it is
// more than CELL pixels long, and the children that would lie side by side within less than that
// stay merged. Of the cells behind each other, only the one on the near surface gives a point.
#include "splats.glsl"

layout(binding = 13) uniform usamplerBuffer limbs;

const float CELL = 3.0;
const float DEEPEST = 3.0;
const float FILLED = 1.1; // Limbs that share a pixel overlap less than chance would have it.

// How far an ellipse reaches in a direction, if it reaches `depth` forwards and 1 sideways.
float reach(vec3 direction, vec3 front, float depth) {
    float ahead = dot(direction, front);
    return sqrt(1.0 + ahead * ahead * (depth * depth - 1.0));
}

float cells_along(float pixels) { return exp2(clamp(ceil(log2(pixels / CELL + 1e-6)), 0.0, DEEPEST)); }

// How much of a limb is not hidden by the rest of its owner.
float share_shown(uint marks, float facing) {
    uint side = marks >> 2 & 3u;
    float turned = side == 0u ? 1.0 : smoothstep(-0.7, 0.7, side == 1u ? facing : -facing);
    return turned * (1.0 - float(marks >> 4) / 15.0);
}

void main() {
    if (!has_item()) return;
    uvec4 first = texelFetch(limbs, int(2u * own_item())), second = texelFetch(limbs, int(2u * own_item() + 1u));
    vec3 from = uintBitsToFloat(first.xyz), to = uintBitsToFloat(second.xyz), middle = 0.5 * (from + to);
    vec4 sizes = unpackUnorm4x8(second.w) * (255.0 * vec4(0.0025, 0.0025, 1.0 / 64.0, 6.2831853 / 256.0));
    vec3 front = vec3(cos(sizes.w), sin(sizes.w), 0.0), towards = normalize(eye - middle);
    vec3 axis = normalize(to - from + 1e-5);
    vec3 across = normalize(cross(axis, towards) + 0.01 * vec3(-front.y, front.x, 0.3));
    vec3 outwards = cross(towards, across);
    // Seen end on, a limb has no length, and it is its section that shows.
    float end_on = abs(dot(axis, towards)), radius = 0.5 * (sizes.x + sizes.y);
    vec3 run = to - from + 2.0 * radius * (0.08 + 0.7 * end_on * end_on) * reach(outwards, front, sizes.z) * outwards;
    across *= 2.0 * reach(across, front, sizes.z);

    Spot spot = spot_at(middle);
    if (spot.seen.z <= near || first.w >> 28 == 15u) return;
    vec2 lengthwise = step_from(spot, mat3(to_eye) * run), sideways = step_from(spot, mat3(to_eye) * across);
    vec2 cells = vec2(cells_along(radius * length(sideways)), cells_along(length(lengthwise)));
    // Only a forced rung is so large that points hide each other by their depths.
    bool solid = sharing > 0;
    float shown = solid ? 1.0 : FILLED * share_shown(first.w >> 24, dot(front, towards));
    vec3 colour = unpackUnorm4x8(first.w).rgb;
    vec2 cell = vec2(0.5);
    do {
        vec2 at = cell / cells - 0.5;
        float girth = mix(sizes.x, sizes.y, at.y + 0.5), rise = sqrt(1.0 - 4.0 * at.x * at.x);
        vec2 a = girth / cells.x * sideways, b = lengthwise / cells.y;
        // A box with the cell's own spread each way, and filled so as to have its area.
        vec2 size = (solid ? abs(a) + abs(b) : sqrt(a * a + b * b)) + 1e-4;
        float cover = solid ? 1.0 : shown * abs(a.x * b.y - a.y * b.x) / (size.x * size.y);
        float depth = spot.seen.z + at.y * (mat3(to_eye) * run).z - rise * girth * reach(towards, front, sizes.z);
        // The sheet is lit as if flat, so the rim of a wide limb is darkened here.
        splat_body(Box(spot.pixel + at.x * girth * sideways + at.y * lengthwise, 0.5 * size, max(depth, near), cover, 1.0,
                       int(first.w >> 24 & 3u), (0.7 + 0.3 * rise) * colour),
                   0.5);
        cell = cell.x + 1.0 < cells.x ? vec2(cell.x + 1.0, cell.y) : vec2(0.5, cell.y + 1.0);
    } while (cell.y < cells.y);
}
