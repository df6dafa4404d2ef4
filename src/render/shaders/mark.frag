// Squaring lets the shade fade out with no visible edge.
in float root_of_shade;
out vec4 shade;

void main() { shade = vec4(root_of_shade * root_of_shade); }
