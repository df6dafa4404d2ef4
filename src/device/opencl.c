// The OpenCL back end: buffers, copies and launches on one queue, which keeps them in order.
#include "device/opencl.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

enum { ARGUMENTS_PLACE = 1 }; // Among a kernel's parameters: after the world, before the others.

static throng_status finish(throng_backend *self, throng_error *err) {
    throng_opencl *cl = (throng_opencl *)self;
    int32_t code = cl->api.clFinish(cl->queue);
    if (!code) cl->staging.used = 0;
    return throng_opencl_check(code, "clFinish", err);
}

static int32_t bind_buffers(const throng_opencl *cl, throng_opencl_kernel *kernel) {
    for (uint32_t i = 0; i < THRONG_BUFFER_COUNT; i++) {
        if (kernel->bound[i]) continue;
        const ocl_memory *memory = cl->buffers[i].memory ? &cl->buffers[i].memory : NULL;
        int32_t code = cl->api.clSetKernelArg(kernel->kernel, i + (i >= ARGUMENTS_PLACE),
                                              sizeof(ocl_memory), memory);
        if (code) return code;
        kernel->bound[i] = true;
    }
    return OCL_SUCCESS;
}

static void empty_buffer(throng_opencl *cl, throng_buffer buffer) {
    if (cl->buffers[buffer].memory) cl->api.clReleaseMemObject(cl->buffers[buffer].memory);
    cl->buffers[buffer] = (throng_opencl_buffer){0};
    for (int entry = 0; entry < THRONG_ALL_ENTRIES; entry++)
        cl->entries[entry].bound[buffer] = false;
    cl->locate.bound[buffer] = false;
}

// Drivers put off finding the memory until it is used. Filling it, and then running a kernel that
// takes every buffer, makes a shortage show here.
static int32_t fill_and_locate(throng_opencl *cl, throng_buffer buffer, size_t bytes,
                               uint64_t *addresses) {
    const throng_opencl_api *api = &cl->api;
    int32_t code;
    ocl_memory memory = api->clCreateBuffer(cl->context, OCL_MEM_READ_WRITE, bytes, NULL, &code);
    if (code) return code;
    cl->buffers[buffer] = (throng_opencl_buffer){.memory = memory, .size = bytes};
    const uint32_t zero = 0;
    const size_t one = 1, pattern = bytes % sizeof zero ? 1 : sizeof zero;
    code = api->clEnqueueFillBuffer(cl->queue, memory, &zero, pattern, 0, bytes, 0, NULL, NULL);
    if (!code) code = bind_buffers(cl, &cl->locate);
    if (!code)
        code = api->clEnqueueNDRangeKernel(cl->queue, cl->locate.kernel, 1, NULL, &one, &one, 0,
                                           NULL, NULL);
    if (!code)
        code = api->clEnqueueReadBuffer(cl->queue, cl->addresses, OCL_TRUE, 0,
                                        THRONG_BUFFER_COUNT * sizeof *addresses, addresses, 0, NULL,
                                        NULL);
    return code;
}

static bool means_no_memory(int32_t code) {
    return code == OCL_MEM_OBJECT_ALLOCATION_FAILURE || code == OCL_OUT_OF_RESOURCES ||
           code == OCL_OUT_OF_HOST_MEMORY || code == OCL_INVALID_BUFFER_SIZE;
}

// OpenCL 1.2 lets a driver move a buffer between launches, and the pointers that we keep on the
// device would then be wrong.
static throng_status check_unmoved(const throng_opencl *cl, const uint64_t *addresses,
                                   throng_error *err) {
    for (int i = 0; i < THRONG_BUFFER_COUNT; i++)
        if (cl->buffers[i].memory && cl->buffers[i].address != addresses[i])
            return throng_fail(err, THRONG_UNSUPPORTED,
                               "the OpenCL driver of %s moved buffer %s; throng needs buffers to "
                               "keep their addresses",
                               cl->backend.info.name, throng_buffer_name((throng_buffer)i));
    return THRONG_OK;
}

static throng_status allocate(throng_backend *self, throng_buffer buffer, size_t bytes,
                              uint64_t *address, throng_error *err) {
    throng_opencl *cl = (throng_opencl *)self;
    *address = 0;
    // Kernels in the queue may use the old buffer, and their faults are no lack of memory.
    throng_status status = finish(self, err);
    if (status) return status;
    empty_buffer(cl, buffer);
    if (!bytes) bytes = 1;
    uint64_t held = 0, addresses[THRONG_BUFFER_COUNT] = {0};
    for (int i = 0; i < THRONG_BUFFER_COUNT; i++) held += cl->buffers[i].size;
    // A driver for the CPU would take more than it offers, until the system killed the process.
    bool fits = bytes <= self->largest_buffer && held + bytes <= self->info.memory;
    int32_t code = fits ? fill_and_locate(cl, buffer, bytes, addresses) : OCL_INVALID_BUFFER_SIZE;
    if (code) empty_buffer(cl, buffer);
    if (means_no_memory(code)) {
        throng_report_device_memory(self, buffer, bytes, held, err);
        return THRONG_NO_MEMORY;
    }
    if (code) return throng_opencl_check(code, "making a buffer", err);
    *address = cl->buffers[buffer].address = addresses[buffer];
    return check_unmoved(cl, addresses, err);
}

static throng_status write_buffer(throng_backend *self, throng_buffer buffer, size_t offset,
                                  const void *from, size_t bytes, throng_error *err) {
    throng_opencl *cl = (throng_opencl *)self;
    throng_status status = throng_check_copy(buffer, cl->buffers[buffer].size, offset, bytes, err);
    if (status || !bytes) return status;
    void *staged = throng_staging_take(&cl->staging, bytes);
    if (staged) from = memcpy(staged, from, bytes);
    int32_t code = cl->api.clEnqueueWriteBuffer(cl->queue, cl->buffers[buffer].memory,
                                                staged ? OCL_FALSE : OCL_TRUE, offset, bytes, from,
                                                0, NULL, NULL);
    if (code) return throng_opencl_check(code, "clEnqueueWriteBuffer", err);
    // A blocking write frees our memory, but need not have waited for the staged ones before it.
    return staged ? THRONG_OK : finish(self, err);
}

static throng_status read_buffer(throng_backend *self, throng_buffer buffer, size_t offset,
                                 void *to, size_t bytes, throng_error *err) {
    throng_opencl *cl = (throng_opencl *)self;
    throng_status status = throng_check_copy(buffer, cl->buffers[buffer].size, offset, bytes, err);
    if (status) return status;
    if (!bytes) return finish(self, err);
    int32_t code = cl->api.clEnqueueReadBuffer(cl->queue, cl->buffers[buffer].memory, OCL_TRUE,
                                               offset, bytes, to, 0, NULL, NULL);
    if (!code) cl->staging.used = 0;
    return throng_opencl_check(code, "clEnqueueReadBuffer", err);
}

static throng_status launch(throng_backend *self, throng_entry entry, uint32_t groups,
                            throng_arguments arguments, throng_error *err) {
    throng_opencl *cl = (throng_opencl *)self;
    const throng_opencl_api *api = &cl->api;
    ocl_kernel kernel = cl->entries[entry].kernel;
    const size_t group = THRONG_GROUP_SIZE, threads = groups * group;
    int32_t code = bind_buffers(cl, &cl->entries[entry]);
    if (!code) code = api->clSetKernelArg(kernel, ARGUMENTS_PLACE, sizeof arguments, &arguments);
    if (!code)
        code = api->clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &threads, &group, 0, NULL,
                                           NULL);
    if (!code) code = api->clFlush(cl->queue);
    return throng_opencl_check(code, throng_entry_symbol(entry), err);
}

static void close_backend(throng_backend *self) {
    throng_opencl *cl = (throng_opencl *)self;
    const throng_opencl_api *api = &cl->api;
    if (cl->queue) api->clFinish(cl->queue);
    for (int entry = 0; entry < THRONG_ALL_ENTRIES; entry++)
        if (cl->entries[entry].kernel) api->clReleaseKernel(cl->entries[entry].kernel);
    if (cl->locate.kernel) api->clReleaseKernel(cl->locate.kernel);
    for (int i = 0; i < THRONG_BUFFER_COUNT; i++) empty_buffer(cl, (throng_buffer)i);
    if (cl->addresses) api->clReleaseMemObject(cl->addresses);
    if (cl->program) api->clReleaseProgram(cl->program);
    if (cl->queue) api->clReleaseCommandQueue(cl->queue);
    if (cl->context) api->clReleaseContext(cl->context);
    throng_allocator allocator = cl->allocator;
    throng_release(&allocator, cl->staging.bytes);
    throng_release(&allocator, cl);
}

static throng_status start(throng_opencl *cl, const throng_driver *driver, throng_error *err) {
    const throng_opencl_api *api = &cl->api;
    cl->staging.bytes = throng_allocate(&cl->allocator, THRONG_STAGING_BYTES, 1);
    if (!cl->staging.bytes) return throng_fail_memory(err);
    throng_status status = throng_opencl_find(cl, driver, cl->backend.info.number, err);
    if (status) return status;

    const intptr_t properties[] = {OCL_CONTEXT_PLATFORM, (intptr_t)cl->platform, 0};
    int32_t code;
    cl->context = api->clCreateContext(properties, 1, &cl->device, NULL, NULL, &code);
    if (code) return throng_opencl_check(code, "clCreateContext", err);
    cl->queue = api->clCreateCommandQueue(cl->context, cl->device, 0, &code);
    if (code) return throng_opencl_check(code, "clCreateCommandQueue", err);
    status = throng_opencl_build(cl, driver, err);
    if (status) return status;

    cl->addresses = api->clCreateBuffer(cl->context, OCL_MEM_READ_WRITE,
                                        THRONG_BUFFER_COUNT * sizeof(uint64_t), NULL, &code);
    if (code) return throng_opencl_check(code, "clCreateBuffer", err);
    code =
        api->clSetKernelArg(cl->locate.kernel, ARGUMENTS_PLACE, sizeof(ocl_memory), &cl->addresses);
    return throng_opencl_check(code, "clSetKernelArg", err);
}

static throng_status open_backend(const throng_driver *driver, const throng_offer *offer,
                                  const throng_allocator *allocator, throng_backend **out,
                                  throng_error *err) {
    throng_opencl *cl = throng_allocate(allocator, 1, sizeof *cl);
    if (!cl) return throng_fail_memory(err);
    if (allocator) cl->allocator = *allocator;
    cl->backend = (throng_backend){.allocate = allocate,
                                   .write = write_buffer,
                                   .read = read_buffer,
                                   .launch = launch,
                                   .wait = finish,
                                   .close = close_backend};
    throng_backend_describe(&cl->backend, offer);
    throng_status status = start(cl, driver, err);
    if (status) close_backend(&cl->backend);
    else *out = &cl->backend;
    return status;
}

throng_driver throng_opencl_driver(void) {
    return (throng_driver){
        .device = THRONG_DEVICE_OPENCL,
        .title = "OpenCL",
#ifdef _WIN32
        .library = "OpenCL.dll",
#else
        .library = "libOpenCL.so.1",
#endif
        .may_be_preloaded = true,
#ifdef THRONG_OPENCL
        .program = throng_opencl_program,
        .minds = throng_opencl_minds,
#endif
        .list = throng_opencl_list,
        .open = open_backend,
    };
}
