// The text of minds that nvcc compiles, compiled for the CPU.
#include "builtins.h"

#include "mind/program.h"

int find_mind_kernel(const char *symbol) {
#define FIND(name)                                                                                 \
    if (strcmp(symbol, "throng_mind_" #name "_kernel") == 0)                                       \
        return int{THRONG_FIRST_MIND_ENTRY} + THRONG_MIND_##name;
    THRONG_MIND_ENTRIES(FIND)
    return -1;
}

void run_mind_thread(throng_entry entry, void *stage, throng_arguments arguments) {
#define ADDRESS(name) throng_mind_##name##_kernel,
    static void (*const kernels[])(throng_mind_stage *,
                                   throng_arguments) = {THRONG_MIND_ENTRIES(ADDRESS)};
    kernels[entry - THRONG_FIRST_MIND_ENTRY](static_cast<throng_mind_stage *>(stage), arguments);
}
