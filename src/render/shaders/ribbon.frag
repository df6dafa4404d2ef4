// Overlays are not lit, so that their colours are those of the legend at any hour.
in vec2 place;
in vec4 tint;
out vec4 colour;

const int SECTOR = 0, DASHED = 1, OUTLINED = 3; // As in ribbons.h.
layout(location = 0) uniform int style;

// 1 within about a pixel of where `inside` falls to 0.
float border(float inside) { return clamp(1.6 - inside / (fwidth(inside) + 1e-6), 0.0, 1.0); }

void main() {
    vec4 paint = clamp(tint, 0.0, 1.0);
    float outline = max(border(place.y - abs(place.x)), border(1.0 - place.y));
    float dash = abs(fract(place.y / 0.5) - 0.3), blur = 2.0 * fwidth(place.y) + 1e-4;
    float edge = smoothstep(0.55, 0.9, abs(place.x));
    if (style == SECTOR) paint.a = mix(mix(0.42, 0.1, min(place.y, 1.0)), 0.7, outline);
    if (style == DASHED) paint.a *= mix(0.3, 1.0, mix(clamp((0.3 - dash) / blur + 0.5, 0.0, 1.0), 0.6, min(blur, 1.0)));
    if (style == OUTLINED) paint.rgb *= 1.0 - 0.6 * edge;
    colour = vec4(paint.rgb * paint.a, paint.a);
}
