// The CUDA back end: buffers, copies and launches on one stream, which keeps them in order.
//
// It shares the card's primary context with a host that uses CUDA itself. Which context is current
// belongs to the calling thread, so each call pushes ours and pops it again.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "device/cuda_devices.h"
#include "device/staging.h"

typedef struct cuda_buffer {
    cuda_address address;
    size_t size;
} cuda_buffer;

typedef struct cuda_backend {
    throng_backend backend; // First, so that a pointer to one is a pointer to the other.
    throng_allocator allocator;
    throng_cuda_api api;
    int device;
    cuda_context context;
    cuda_module module;
    cuda_stream stream;
    cuda_function entries[THRONG_ALL_ENTRIES];
    cuda_buffer buffers[THRONG_BUFFER_COUNT];
    throng_staging staging; // Page-locked: a copy from other memory may make the host wait.
} cuda_backend;

#define CALL(cu, err, function, ...)                                                               \
    throng_cuda_check(&(cu)->api, (cu)->api.function(__VA_ARGS__), #function, (err))

static throng_status enter(const cuda_backend *cu, throng_error *err) {
    return CALL(cu, err, cuCtxPushCurrent_v2, cu->context);
}

// Yields `status`, unless that is THRONG_OK and leaving fails.
static throng_status leave(const cuda_backend *cu, throng_status status, throng_error *err) {
    cuda_context ours;
    throng_status left = CALL(cu, status ? NULL : err, cuCtxPopCurrent_v2, &ours);
    return status ? status : left;
}

static throng_status drain(cuda_backend *cu, throng_error *err) {
    throng_status status = CALL(cu, err, cuStreamSynchronize, cu->stream);
    if (!status) cu->staging.used = 0;
    return status;
}

static throng_status finish(throng_backend *self, throng_error *err) {
    cuda_backend *cu = (cuda_backend *)self;
    throng_status status = enter(cu, err);
    return status ? status : leave(cu, drain(cu, err), err);
}

static throng_status empty_buffer(cuda_backend *cu, throng_buffer buffer, throng_error *err) {
    cuda_address address = cu->buffers[buffer].address;
    cu->buffers[buffer] = (cuda_buffer){0};
    return address ? CALL(cu, err, cuMemFree_v2, address) : THRONG_OK;
}

static throng_status replace_buffer(cuda_backend *cu, throng_buffer buffer, size_t bytes,
                                    throng_error *err) {
    throng_status status = drain(cu, err); // Freeing need not wait for kernels that use it.
    if (!status) status = empty_buffer(cu, buffer, err);
    if (status) return status;
    cuda_address address = 0;
    status = CALL(cu, err, cuMemAlloc_v2, &address, bytes);
    if (status == THRONG_NO_MEMORY) {
        uint64_t held = 0;
        for (int i = 0; i < THRONG_BUFFER_COUNT; i++) held += cu->buffers[i].size;
        throng_report_device_memory(&cu->backend, buffer, bytes, held, err);
    }
    if (status) return status;
    cu->buffers[buffer] = (cuda_buffer){address, bytes};
    status = CALL(cu, err, cuMemsetD8Async, address, 0, bytes, cu->stream);
    if (status) empty_buffer(cu, buffer, NULL);
    return status;
}

static throng_status allocate(throng_backend *self, throng_buffer buffer, size_t bytes,
                              uint64_t *address, throng_error *err) {
    cuda_backend *cu = (cuda_backend *)self;
    throng_status status = enter(cu, err);
    if (!status) status = leave(cu, replace_buffer(cu, buffer, bytes ? bytes : 1, err), err);
    *address = status ? 0 : cu->buffers[buffer].address;
    return status;
}

static throng_status write_buffer(throng_backend *self, throng_buffer buffer, size_t offset,
                                  const void *from, size_t bytes, throng_error *err) {
    cuda_backend *cu = (cuda_backend *)self;
    throng_status status = throng_check_copy(buffer, cu->buffers[buffer].size, offset, bytes, err);
    if (status || !bytes) return status;
    status = enter(cu, err);
    if (status) return status;
    void *staged = throng_staging_take(&cu->staging, bytes);
    if (staged) from = memcpy(staged, from, bytes);
    status = CALL(cu, err, cuMemcpyHtoDAsync_v2, cu->buffers[buffer].address + offset, from, bytes,
                  cu->stream);
    if (!status && !staged) status = drain(cu, err);
    return leave(cu, status, err);
}

static throng_status read_buffer(throng_backend *self, throng_buffer buffer, size_t offset,
                                 void *to, size_t bytes, throng_error *err) {
    cuda_backend *cu = (cuda_backend *)self;
    throng_status status = throng_check_copy(buffer, cu->buffers[buffer].size, offset, bytes, err);
    if (status) return status;
    if (!bytes) return finish(self, err);
    status = enter(cu, err);
    if (status) return status;
    void *staged = throng_staging_take(&cu->staging, bytes);
    status = CALL(cu, err, cuMemcpyDtoHAsync_v2, staged ? staged : to,
                  cu->buffers[buffer].address + offset, bytes, cu->stream);
    if (!status) status = drain(cu, err);
    if (!status && staged) memcpy(to, staged, bytes);
    return leave(cu, status, err);
}

static throng_status launch(throng_backend *self, throng_entry entry, uint32_t groups,
                            throng_arguments arguments, throng_error *err) {
    cuda_backend *cu = (cuda_backend *)self;
    throng_status status = enter(cu, err);
    if (status) return status;
    void *parameters[] = {&cu->buffers[THRONG_BUFFER_WORLD].address, &arguments};
    cuda_result result = cu->api.cuLaunchKernel(cu->entries[entry], groups, 1, 1, THRONG_GROUP_SIZE,
                                                1, 1, 0, cu->stream, parameters, NULL);
    return leave(cu, throng_cuda_check(&cu->api, result, throng_entry_symbol(entry), err), err);
}

static void close_backend(throng_backend *self) {
    cuda_backend *cu = (cuda_backend *)self;
    if (cu->context && !enter(cu, NULL)) {
        if (cu->stream) drain(cu, NULL);
        for (int i = 0; i < THRONG_BUFFER_COUNT; i++) empty_buffer(cu, (throng_buffer)i, NULL);
        if (cu->staging.bytes) cu->api.cuMemFreeHost(cu->staging.bytes);
        if (cu->stream) cu->api.cuStreamDestroy_v2(cu->stream);
        if (cu->module) cu->api.cuModuleUnload(cu->module);
        leave(cu, THRONG_OK, NULL);
    }
    if (cu->context) cu->api.cuDevicePrimaryCtxRelease_v2(cu->device);
    throng_allocator allocator = cu->allocator;
    throng_release(&allocator, cu);
}

static throng_status find_entry(cuda_backend *cu, throng_entry entry, throng_error *err) {
    const char *symbol = throng_entry_symbol(entry);
    cuda_result result = cu->api.cuModuleGetFunction(&cu->entries[entry], cu->module, symbol);
    if (result == NV_CUDA_ERROR_NOT_FOUND)
        return throng_fail(err, THRONG_UNSUPPORTED, "the CUDA program lacks %s", symbol);
    int threads = 0;
    throng_status status = throng_cuda_check(&cu->api, result, "cuModuleGetFunction", err);
    if (!status)
        status = CALL(cu, err, cuFuncGetAttribute, &threads,
                      NV_CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, cu->entries[entry]);
    if (status || threads >= THRONG_GROUP_SIZE) return status;
    return throng_fail(err, THRONG_UNSUPPORTED, "%s runs %s in blocks of at most %d; expected %d",
                       cu->backend.info.name, symbol, threads, THRONG_GROUP_SIZE);
}

// A call that fails promises nothing of its result, so each handle is kept only on success.
static throng_status fill_context(cuda_backend *cu, const throng_driver *driver,
                                  throng_error *err) {
    cuda_module module;
    throng_error cause;
    throng_status status =
        CALL(cu, &cause, cuModuleLoadData, &module, throng_driver_program(driver).bytes);
    if (status) {
        if (status != THRONG_NO_MEMORY) status = THRONG_UNSUPPORTED;
        return throng_fail(err, status, "the kernels do not load on %s: %s", cu->backend.info.name,
                           cause.message);
    }
    cu->module = module;
    for (int entry = throng_driver_first_entry(driver);
         !status && entry < throng_driver_end_entry(driver); entry++)
        status = find_entry(cu, (throng_entry)entry, err);

    // Our work and the host's own, on the default stream, need not wait for each other.
    cuda_stream stream;
    if (!status) status = CALL(cu, err, cuStreamCreate, &stream, NV_CU_STREAM_NON_BLOCKING);
    if (status) return status;
    cu->stream = stream;

    void *staging;
    status = CALL(cu, err, cuMemAllocHost_v2, &staging, THRONG_STAGING_BYTES);
    if (!status) cu->staging.bytes = staging;
    return status;
}

static throng_status start(cuda_backend *cu, const throng_driver *driver, throng_error *err) {
    cuda_context context;
    throng_status status = throng_cuda_load(driver, &cu->api, err);
    if (!status) status = CALL(cu, err, cuDeviceGet, &cu->device, (int)cu->backend.info.number - 1);
    if (!status) status = CALL(cu, err, cuDevicePrimaryCtxRetain, &context, cu->device);
    if (status) return status;
    cu->context = context;
    status = enter(cu, err);
    return status ? status : leave(cu, fill_context(cu, driver, err), err);
}

static throng_status open_backend(const throng_driver *driver, const throng_offer *offer,
                                  const throng_allocator *allocator, throng_backend **out,
                                  throng_error *err) {
    cuda_backend *cu = throng_allocate(allocator, 1, sizeof *cu);
    if (!cu) return throng_fail_memory(err);
    if (allocator) cu->allocator = *allocator;
    cu->backend = (throng_backend){.allocate = allocate,
                                   .write = write_buffer,
                                   .read = read_buffer,
                                   .launch = launch,
                                   .wait = finish,
                                   .close = close_backend};
    throng_backend_describe(&cu->backend, offer);
    throng_status status = start(cu, driver, err);
    if (status) close_backend(&cu->backend);
    else *out = &cu->backend;
    return status;
}

throng_driver throng_cuda_driver(void) {
    return (throng_driver){
        .device = THRONG_DEVICE_CUDA,
        .title = "CUDA",
#ifdef _WIN32
        .library = "nvcuda.dll",
#else
        .library = "libcuda.so.1",
#endif
#ifdef THRONG_CUDA
        .program = throng_cuda_program,
        .minds = throng_cuda_minds,
#endif
        .list = throng_cuda_list,
        .open = open_backend,
    };
}
