// One pass of a merge sort, by distance and then by index. Each item finds how many of the other run
// come before it, so no invocation waits for another.
layout(local_size_x = GROUP) in;
layout(binding = 13) uniform usamplerBuffer items;
layout(std430, binding = 1) writeonly buffer Merged { uvec4 merged[]; };
layout(location = 0) uniform int count;
layout(location = 1) uniform int run; // A power of two. Runs of this length are in order.

void main() {
    int index = int(gl_GlobalInvocationID.y * gl_NumWorkGroups.x * uint(GROUP) + gl_GlobalInvocationID.x);
    if (index >= count) return;
    uvec4 own = texelFetch(items, index);
    int other = (index & -run) ^ run, size = clamp(count - other, 0, run), before = 0, stride = run;
    do {
        uvec2 key = texelFetch(items, min(other + before + stride, count) - 1).xy;
        bool is_before = key.x < own.x || (key.x == own.x && key.y < own.y);
        if (before + stride <= size && is_before) before += stride;
        stride >>= 1;
    } while (stride > 0);
    merged[(index & ~run) + before] = own;
}
