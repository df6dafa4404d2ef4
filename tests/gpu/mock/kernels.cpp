// The text that nvcc compiles, compiled for the CPU.
#include "builtins.h"

#include "kernels/program.h"

int find_kernel(const char *symbol) {
#define FIND(name)                                                                                 \
    if (strcmp(symbol, "throng_" #name "_kernel") == 0) return THRONG_ENTRY_##name;
    THRONG_ENTRIES(FIND)
    return find_mind_kernel(symbol);
}

void run_thread(throng_entry entry, void *world, throng_arguments arguments) {
#define ADDRESS(name) throng_##name##_kernel,
    static void (*const kernels[])(throng_stage *, throng_arguments) = {THRONG_ENTRIES(ADDRESS)};
    if (entry >= THRONG_FIRST_MIND_ENTRY) run_mind_thread(entry, world, arguments);
    else kernels[entry](static_cast<throng_stage *>(world), arguments);
}
