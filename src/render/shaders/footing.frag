in vec2 from_centre;
out vec4 shade;

void main() {
    float closeness = max(1.0 - dot(from_centre, from_centre), 0.0);
    shade = vec4(0.5 * closeness * closeness * closeness);
}
