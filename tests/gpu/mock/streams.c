// The mock's memory, modules and streams. Work is put off until it is waited for, which is the
// latest that a driver may do it, so a caller who reuses memory too soon gets wrong results.
#include <stdlib.h>
#include <string.h>

#include "grid.h"
#include "state.h"

typedef enum work_kind { FILL, COPY, LAUNCH } work_kind;

typedef struct work {
    struct work *next;
    work_kind kind;
    cuda_context context;
    cuda_stream stream;
    void *to; // Or the world.
    const void *from;
    size_t size; // Or the number of blocks.
    int value;   // Or the entry.
    throng_arguments arguments;
} work;

static work *first_work, **last_link = &first_work;

static void *pointer_to(cuda_address address) {
    return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr): the API's own form.
}

static cuda_result add_work(cuda_stream stream, work next) {
    find_object(STREAM, stream, 1);
    next.context = current_context();
    next.stream = stream;
    *last_link = malloc(sizeof next);
    require(*last_link, "the host is out of memory");
    **last_link = next;
    last_link = &(*last_link)->next;
    return end_call(NV_CUDA_SUCCESS);
}

static void run_work(const work *w) {
    if (w->kind == FILL) memset(w->to, w->value, w->size);
    else if (w->kind == COPY) memcpy(w->to, w->from, w->size);
    else if (!settings.kernel) run_grid((throng_entry)w->value, w->size, w->to, w->arguments);
    else
        for (uint32_t thread = 0; thread < w->size * THRONG_GROUP_SIZE; thread++)
            settings.kernel(w->to, w->arguments, thread);
}

// A stream of NULL is every stream of the context.
static void take_work(cuda_context context, cuda_stream stream, bool run) {
    for (last_link = &first_work; *last_link;) {
        work *w = *last_link;
        if (w->context != context || (stream && w->stream != stream)) {
            last_link = &w->next;
            continue;
        }
        if (run) run_work(w);
        *last_link = w->next;
        free(w);
    }
}

void drop_work(cuda_context context) { take_work(context, NULL, false); }

static bool holds(const object *block, const void *pointer) {
    return (uintptr_t)pointer - (uintptr_t)block->bytes < block->size;
}

static cuda_result free_memory(const char *call, object_kind kind, void *pointer) {
    cuda_result result = begin_call(call, CONTEXT);
    const object *block = find_object(kind, pointer, 1);
    for (const work *w = first_work; w; w = w->next)
        require(!holds(block, w->to) && !holds(block, w->from), "a stream has yet to use it");
    free_object(kind, pointer);
    return end_call(result);
}

cuda_result cuMemAlloc_v2(cuda_address *address, size_t size) {
    BEGIN(CONTEXT);
    require(size, "the size must not be 0");
    *address = (uintptr_t)make_object(DEVICE_MEMORY, size);
    return end_call(*address ? NV_CUDA_SUCCESS : NV_CUDA_ERROR_OUT_OF_MEMORY);
}

cuda_result cuMemFree_v2(cuda_address address) {
    return free_memory(__func__, DEVICE_MEMORY, pointer_to(address));
}

cuda_result cuMemAllocHost_v2(void **pointer, size_t size) {
    BEGIN(CONTEXT);
    *pointer = make_object(HOST_MEMORY, size);
    return end_call(NV_CUDA_SUCCESS);
}

cuda_result cuMemFreeHost(void *pointer) { return free_memory(__func__, HOST_MEMORY, pointer); }

cuda_result cuMemsetD8Async(cuda_address to, unsigned char value, size_t size, cuda_stream stream) {
    BEGIN(CONTEXT);
    find_object(DEVICE_MEMORY, pointer_to(to), size);
    return add_work(stream,
                    (work){.kind = FILL, .to = pointer_to(to), .value = value, .size = size});
}

cuda_result cuMemcpyHtoDAsync_v2(cuda_address to, const void *from, size_t size,
                                 cuda_stream stream) {
    BEGIN(CONTEXT);
    find_object(DEVICE_MEMORY, pointer_to(to), size);
    return add_work(stream, (work){.kind = COPY, .to = pointer_to(to), .from = from, .size = size});
}

cuda_result cuMemcpyDtoHAsync_v2(void *to, cuda_address from, size_t size, cuda_stream stream) {
    BEGIN(CONTEXT);
    find_object(DEVICE_MEMORY, pointer_to(from), size);
    return add_work(stream, (work){.kind = COPY, .to = to, .from = pointer_to(from), .size = size});
}

cuda_result cuStreamCreate(cuda_stream *stream, unsigned flags) {
    BEGIN(CONTEXT);
    require(flags <= NV_CU_STREAM_NON_BLOCKING, "there is no such flag");
    *stream = make_object(STREAM, 1);
    return end_call(NV_CUDA_SUCCESS);
}

// A failure here is a fault on the card, which loses the work.
cuda_result cuStreamSynchronize(cuda_stream stream) {
    cuda_result result = begin_call(__func__, CONTEXT);
    find_object(STREAM, stream, 1);
    settings.waits++;
    take_work(current_context(), stream, !result);
    return end_call(result);
}

cuda_result cuStreamDestroy_v2(cuda_stream stream) {
    cuda_result result = begin_call(__func__, CONTEXT);
    take_work(current_context(), stream, true);
    free_object(STREAM, stream);
    return end_call(result);
}

// A module is one byte for each entry, and a function's handle is the address of its byte.
cuda_result cuModuleLoadData(cuda_module *module, const void *image) {
    BEGIN(CONTEXT);
    require((uintptr_t)image % 8 == 0, "a fatbin must be aligned to 8 bytes");
    require(*(const uint32_t *)image == MOCK_CUDA_FATBIN_MAGIC, "the image is not a fatbin");
    *module = make_object(MODULE, THRONG_ALL_ENTRIES);
    return end_call(NV_CUDA_SUCCESS);
}

cuda_result cuModuleGetFunction(cuda_function *function, cuda_module module, const char *name) {
    BEGIN(CONTEXT);
    char *bytes = find_object(MODULE, module, 1)->bytes;
    int entry = find_kernel(name);
    if (entry >= 0) *function = (cuda_function)(bytes + entry);
    return end_call(entry >= 0 ? NV_CUDA_SUCCESS : NV_CUDA_ERROR_NOT_FOUND);
}

cuda_result cuModuleUnload(cuda_module module) {
    cuda_result result = begin_call(__func__, CONTEXT);
    free_object(MODULE, module);
    return end_call(result);
}

cuda_result cuFuncGetAttribute(int *value, unsigned attribute, cuda_function function) {
    BEGIN(CONTEXT);
    find_object(MODULE, function, 1);
    require(attribute == NV_CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
            "the mock does not know that attribute");
    *value = settings.largest_block;
    return end_call(NV_CUDA_SUCCESS);
}

cuda_result cuLaunchKernel(cuda_function function, unsigned grid_x, unsigned grid_y,
                           unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z,
                           unsigned shared, cuda_stream stream, void **parameters, void **extra) {
    BEGIN(CONTEXT);
    require(grid_x >= 1 && grid_x <= INT32_MAX, "a grid has from 1 to 2^31 - 1 blocks");
    require(grid_y == 1 && grid_z == 1 && block_x == THRONG_GROUP_SIZE && block_y == 1 &&
                block_z == 1 && !shared && parameters && !extra,
            "the kernels are not written for such a launch");
    work launch = {.kind = LAUNCH, .size = grid_x};
    launch.value = (int)((char *)function - find_object(MODULE, function, 1)->bytes);
    launch.to = pointer_to(*(cuda_address *)parameters[0]);
    launch.arguments = *(throng_arguments *)parameters[1];
    find_object(DEVICE_MEMORY, launch.to, 1);
    return add_work(stream, launch);
}
