// Building the kernels for an OpenCL device.
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "device/opencl.h"

#define PARAMETER(name) ", __global char *buffer_" #name
#define LOCATE(name) "    *out++ = (ulong)buffer_" #name ";\n"
// The back end's own kernels. They come first, out of reach of the program's macros.
// clang-format off
static const char own_kernels[] =
    "__kernel void throng_locate(__global char *buffer_WORLD, __global ulong *out"
    THRONG_OTHER_BUFFERS(PARAMETER) ") {\n"
    LOCATE(WORLD) THRONG_OTHER_BUFFERS(LOCATE)
    "}\n"
    "__kernel void throng_rounding(__global float *pairs) {\n"
    "    __global float *pair = pairs + 2 * get_global_id(0);\n"
    "    float a = pair[0], b = pair[1];\n"
    "    pair[0] = a / b;\n"
    "    pair[1] = sqrt(a);\n"
    "}\n";
// clang-format on

// Warnings may fill the message before the cause is reached.
static const char *first_error(const char *log) {
    const char *error = strstr(log, "error");
    if (!error) return log + strspn(log, " \r\n");
    while (error > log && error[-1] != '\n') error--;
    return error;
}

static int length_of_lines(const char *text, int lines) {
    size_t length = 0;
    for (int i = 0; i < lines && text[length]; i++) length += 1 + strcspn(text + length + 1, "\n");
    while (length && text[length - 1] == '\n') length--;
    return (int)length;
}

static throng_status fail_build(const throng_opencl *cl, int32_t code, throng_error *err) {
    throng_error cause;
    throng_status status = throng_opencl_check(code, "clBuildProgram", &cause);
    if (status != THRONG_NO_MEMORY) status = THRONG_UNSUPPORTED;
    const char *detail = cause.message;
    char *log = NULL;
    size_t size = 0;
    if (!cl->api.clGetProgramBuildInfo(cl->program, cl->device, OCL_PROGRAM_BUILD_LOG, 0, NULL,
                                       &size))
        log = throng_allocate(&cl->allocator, size + 1, 1);
    if (log &&
        !cl->api.clGetProgramBuildInfo(cl->program, cl->device, OCL_PROGRAM_BUILD_LOG, size, log,
                                       NULL) &&
        *first_error(log))
        detail = first_error(log);
    throng_report(err, status, NULL, 0, "the OpenCL kernels do not build for %s: %.*s",
                  cl->backend.info.name, length_of_lines(detail, 6), detail);
    throng_release(&cl->allocator, log);
    return status;
}

static throng_status make_kernel(const throng_opencl *cl, const char *symbol, ocl_kernel *out,
                                 throng_error *err) {
    int32_t code;
    *out = cl->api.clCreateKernel(cl->program, symbol, &code);
    if (code == OCL_INVALID_KERNEL_NAME)
        return throng_fail(err, THRONG_UNSUPPORTED, "the OpenCL program lacks %s", symbol);
    return throng_opencl_check(code, "clCreateKernel", err);
}

static throng_status make_entry(throng_opencl *cl, throng_entry entry, throng_error *err) {
    const char *symbol = throng_entry_symbol(entry);
    throng_status status = make_kernel(cl, symbol, &cl->entries[entry].kernel, err);
    if (status) return status;
    ocl_kernel kernel = cl->entries[entry].kernel;
    size_t threads = 0;
    uint64_t needed = 0;
    int32_t code = cl->api.clGetKernelWorkGroupInfo(kernel, cl->device, OCL_KERNEL_WORK_GROUP_SIZE,
                                                    sizeof threads, &threads, NULL);
    if (!code)
        code = cl->api.clGetKernelWorkGroupInfo(kernel, cl->device, OCL_KERNEL_LOCAL_MEM_SIZE,
                                                sizeof needed, &needed, NULL);
    if (code) return throng_opencl_check(code, "clGetKernelWorkGroupInfo", err);
    if (threads < THRONG_GROUP_SIZE)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "%s runs %s in work groups of at most %zu; expected %d",
                           cl->backend.info.name, symbol, threads, THRONG_GROUP_SIZE);
    uint64_t offered =
        throng_opencl_number(&cl->api, cl->device, OCL_DEVICE_LOCAL_MEM_SIZE, sizeof offered);
    if (needed > offered)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "%s has %zu bytes of local memory, and %s needs %zu",
                           cl->backend.info.name, (size_t)offered, symbol, (size_t)needed);
    return THRONG_OK;
}

static throng_status run_rounding(const throng_opencl *cl, float *pairs, size_t count,
                                  throng_error *err) {
    const throng_opencl_api *api = &cl->api;
    ocl_kernel kernel;
    throng_status status = make_kernel(cl, "throng_rounding", &kernel, err);
    if (status) return status;
    size_t size = 2 * count * sizeof *pairs;
    int32_t code;
    ocl_memory memory = api->clCreateBuffer(cl->context, OCL_MEM_READ_WRITE, size, NULL, &code);
    if (!code)
        code =
            api->clEnqueueWriteBuffer(cl->queue, memory, OCL_TRUE, 0, size, pairs, 0, NULL, NULL);
    if (!code) code = api->clSetKernelArg(kernel, 0, sizeof(ocl_memory), &memory);
    if (!code)
        code = api->clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
    if (!code)
        code = api->clEnqueueReadBuffer(cl->queue, memory, OCL_TRUE, 0, size, pairs, 0, NULL, NULL);
    if (memory) api->clReleaseMemObject(memory);
    api->clReleaseKernel(kernel);
    return throng_opencl_check(code, "the test of rounding", err);
}

// From 1 to 4, so that square roots meet both odd and even exponents.
static float operand(uint32_t i) { return 1 + (float)(i * 0x9E3779B1u >> 8) * (3.0f / (1 << 24)); }

// A driver that multiplies by a reciprocal, or refines an estimate, gets many of these wrong.
static throng_status check_rounding(const throng_opencl *cl, throng_error *err) {
    enum { PAIRS = 1024 };
    float pairs[2 * PAIRS];
    for (uint32_t i = 0; i < 2 * PAIRS; i++) pairs[i] = operand(i);
    throng_status status = run_rounding(cl, pairs, PAIRS, err);
    for (uint32_t i = 0; !status && i < 2 * PAIRS; i += 2)
        if (pairs[i] != operand(i) / operand(i + 1) || pairs[i + 1] != sqrtf(operand(i)))
            status = throng_fail(err, THRONG_UNSUPPORTED,
                                 "%s does not round division and square roots correctly, so its "
                                 "results would differ from the CPU's",
                                 cl->backend.info.name);
    return status;
}

throng_status throng_opencl_build(throng_opencl *cl, const throng_driver *driver,
                                  throng_error *err) {
    const throng_program_bytes text = throng_driver_program(driver);
    const char *texts[] = {own_kernels, text.bytes};
    const size_t sizes[] = {sizeof own_kernels - 1, text.size};
    int32_t code;
    cl->program = cl->api.clCreateProgramWithSource(cl->context, 2, texts, sizes, &code);
    if (code) return throng_opencl_check(code, "clCreateProgramWithSource", err);

    // The option is an error on a device that does not offer it. With -w, a driver that shares our
    // stderr has no count of warnings to print there.
    bool promises_rounding =
        throng_opencl_number(&cl->api, cl->device, OCL_DEVICE_SINGLE_FP_CONFIG, sizeof(uint64_t)) &
        OCL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    const char *options = promises_rounding
                              ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
                              : "-cl-std=CL1.2 -w";
    code = cl->api.clBuildProgram(cl->program, 1, &cl->device, options, NULL, NULL);
    if (code) return fail_build(cl, code, err);

    throng_status status = make_kernel(cl, "throng_locate", &cl->locate.kernel, err);
    for (int entry = throng_driver_first_entry(driver);
         !status && entry < throng_driver_end_entry(driver); entry++)
        status = make_entry(cl, (throng_entry)entry, err);
    return status || promises_rounding ? status : check_rounding(cl, err);
}
