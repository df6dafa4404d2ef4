// What the drivers of each kind of GPU have in common, behind throng_backend_open.
#ifndef THRONG_DEVICE_DRIVERS_H
#define THRONG_DEVICE_DRIVERS_H

#include "device/backend.h"
#include "mind/entries.h"

enum { THRONG_MAX_OFFERS = 32 }; // Devices of one kind.

typedef struct throng_program_bytes {
    const void *bytes;
    size_t size;
    // CUDA only: the toolkit that made it, as 13000 for 13.0, and the compute capabilities that it
    // has machine code for, as 75 for 7.5.
    int toolkit, oldest_card, newest_card;
} throng_program_bytes;

// The build generates these, and then defines THRONG_OPENCL or THRONG_CUDA.
extern const throng_program_bytes throng_opencl_program, throng_opencl_minds; // OpenCL C texts.
extern const throng_program_bytes throng_cuda_program, throng_cuda_minds;     // Fatbins.

// A device as its driver describes it, before any kernel is built for it.
typedef struct throng_offer {
    throng_device_info info;
    uint64_t largest_buffer;
    uint32_t processors;
    bool is_cpu;
    bool shares_memory; // With the host, as the GPU inside a laptop's processor does.
} throng_offer;

typedef struct throng_driver throng_driver;

struct throng_driver {
    throng_device device;
    const char *title;   // As its makers spell it.
    const char *library; // The file to load.
    // Whether to take the process's own functions if it has them all, as a program that was linked
    // with the library would. That is how Oclgrind puts itself in a driver's place.
    bool may_be_preloaded;
    throng_program_bytes program, minds; // The world's kernels, and those of minds.
    bool for_minds;                      // Which of them `open` builds.
    // Fills from 1 to THRONG_MAX_OFFERS zeroed offers, but for their kind and number. Finding none
    // is an error, which says what is missing.
    throng_status (*list)(const throng_driver *self, throng_offer *offers, uint32_t *count,
                          throng_error *err);
    // The offer is one that `list` gave, numbered, and it has no problem.
    throng_status (*open)(const throng_driver *self, const throng_offer *offer,
                          const throng_allocator *allocator, throng_backend **out,
                          throng_error *err);
};

static inline throng_program_bytes throng_driver_program(const throng_driver *driver) {
    return driver->for_minds ? driver->minds : driver->program;
}
static inline int throng_driver_first_entry(const throng_driver *driver) {
    return driver->for_minds ? THRONG_FIRST_MIND_ENTRY : 0;
}
static inline int throng_driver_end_entry(const throng_driver *driver) {
    return THRONG_ENTRY_COUNT + (driver->for_minds ? (int)THRONG_MIND_ENTRY_COUNT : 0);
}

// The driver as this build has it. Its program is empty if the build has none.
throng_driver throng_opencl_driver(void);
throng_driver throng_cuda_driver(void);

// As throng_backend_open.
throng_status throng_driver_open(const throng_driver *driver, uint32_t number,
                                 const throng_allocator *allocator, throng_backend **out,
                                 throng_error *err);

// Fills the fields of `backend` that describe the device.
void throng_backend_describe(throng_backend *backend, const throng_offer *offer);
// "throng_NAME_kernel".
const char *throng_entry_symbol(throng_entry entry);
const char *throng_buffer_name(throng_buffer buffer);
// Refuses a copy that reaches past the `held` bytes of a buffer.
throng_status throng_check_copy(throng_buffer buffer, size_t held, size_t offset, size_t bytes,
                                throng_error *err);
// Reports THRONG_NO_MEMORY, for a device on which the other buffers take `held` bytes.
void throng_report_device_memory(const throng_backend *backend, throng_buffer buffer, size_t bytes,
                                 uint64_t held, throng_error *err);

#endif
