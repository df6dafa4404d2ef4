// What the files of the OpenCL back end share.
#ifndef THRONG_DEVICE_OPENCL_H
#define THRONG_DEVICE_OPENCL_H

#include "device/drivers.h"
#include "device/opencl_api.h"
#include "device/staging.h"

typedef struct throng_opencl_buffer {
    ocl_memory memory;
    size_t size;
    uint64_t address;
} throng_opencl_buffer;

typedef struct throng_opencl_kernel {
    ocl_kernel kernel;
    bool bound[THRONG_BUFFER_COUNT]; // Whether that argument is the buffer as it is now.
} throng_opencl_kernel;

typedef struct throng_opencl {
    throng_backend backend; // First, so that a pointer to one is a pointer to the other.
    throng_allocator allocator;
    throng_opencl_api api;
    ocl_platform platform;
    ocl_device device;
    ocl_context context;
    ocl_queue queue;
    ocl_program program;
    throng_opencl_kernel entries[THRONG_ALL_ENTRIES];
    // It takes the buffers as an entry does, and writes where they are to `addresses`, which it
    // takes in place of the throng_arguments.
    throng_opencl_kernel locate;
    ocl_memory addresses;
    throng_opencl_buffer buffers[THRONG_BUFFER_COUNT];
    throng_staging staging;
} throng_opencl;

// opencl_devices.c

throng_status throng_opencl_list(const throng_driver *driver, throng_offer *offers, uint32_t *count,
                                 throng_error *err);
// Fills `api`, `platform` and `device`.
throng_status throng_opencl_find(throng_opencl *cl, const throng_driver *driver, uint32_t number,
                                 throng_error *err);
// A property that is a number of `size` bytes, or 0 if the driver does not give it.
uint64_t throng_opencl_number(const throng_opencl_api *api, ocl_device device, uint32_t property,
                              size_t size);
// THRONG_OK for a code of 0. Otherwise reports that `call` failed.
throng_status throng_opencl_check(int32_t code, const char *call, throng_error *err);

// opencl_program.c

// Fills `program`, `entries` and `locate`, and checks that the device can run them.
throng_status throng_opencl_build(throng_opencl *cl, const throng_driver *driver,
                                  throng_error *err);

#endif
