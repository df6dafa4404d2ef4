// Listing devices and choosing one.
#include "device/drivers.h"

#include <stdio.h>

#include "base/def.h"
#include "base/tasks.h"

const char *throng_device_name(throng_device device) {
    static const char *const names[] = {"cpu", "opencl", "cuda"};
    return (size_t)device < sizeof names / sizeof *names ? names[device] : NULL;
}

const char *throng_entry_symbol(throng_entry entry) {
#define SYMBOL(name) "throng_" #name "_kernel",
#define MIND_SYMBOL(name) SYMBOL(mind_##name)
    static const char *const symbols[] = {THRONG_ENTRIES(SYMBOL) THRONG_MIND_ENTRIES(MIND_SYMBOL)};
#undef MIND_SYMBOL
#undef SYMBOL
    return symbols[entry];
}

const char *throng_buffer_name(throng_buffer buffer) {
#define NAME(name) #name,
    static const char *const names[] = {"WORLD", THRONG_OTHER_BUFFERS(NAME)};
#undef NAME
    return names[buffer];
}

void throng_backend_describe(throng_backend *backend, const throng_offer *offer) {
    backend->info = offer->info;
    backend->largest_buffer = offer->largest_buffer;
    backend->processors = offer->processors;
    backend->is_cpu = offer->is_cpu;
}

throng_status throng_check_copy(throng_buffer buffer, size_t held, size_t offset, size_t bytes,
                                throng_error *err) {
    if (offset <= held && bytes <= held - offset) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "a copy of %zu bytes at %zu is outside the %zu bytes of device buffer %s",
                       bytes, offset, held, throng_buffer_name(buffer));
}

static double mebibytes(uint64_t bytes) { return (double)bytes / (1024 * 1024); }

void throng_report_device_memory(const throng_backend *backend, throng_buffer buffer, size_t bytes,
                                 uint64_t held, throng_error *err) {
    if (bytes > backend->largest_buffer)
        throng_report(err, THRONG_NO_MEMORY, NULL, 0,
                      "too little device memory: %s allows %.1f MiB in one buffer, and %s needs "
                      "%.1f MiB",
                      backend->info.name, mebibytes(backend->largest_buffer),
                      throng_buffer_name(buffer), mebibytes(bytes));
    else
        throng_report(err, THRONG_NO_MEMORY, NULL, 0,
                      "too little device memory: %s cannot give %.1f MiB for %s; it has %.1f MiB "
                      "in all, and this world holds %.1f MiB of them",
                      backend->info.name, mebibytes(bytes), throng_buffer_name(buffer),
                      mebibytes(backend->info.memory), mebibytes(held));
}

static throng_status list_offers(const throng_driver *driver, throng_offer *offers, uint32_t *count,
                                 throng_error *err) {
    memset(offers, 0, THRONG_MAX_OFFERS * sizeof *offers);
    *count = 0;
    if (!driver->program.size)
        return throng_fail(
            err, THRONG_UNSUPPORTED, "this build has no %s kernels%s", driver->title,
            driver->device == THRONG_DEVICE_CUDA ? "; build throng where nvcc is on the PATH" : "");
    // The host lays out the structs that kernels read, pointers and all.
    if (sizeof(void *) != sizeof(uint64_t))
        return throng_fail(err, THRONG_UNSUPPORTED, "%s needs a 64-bit build of throng",
                           driver->title);
    throng_status status = driver->list(driver, offers, count, err);
    for (uint32_t i = 0; i < *count; i++) {
        offers[i].info.device = driver->device;
        offers[i].info.number = i + 1;
    }
    return status;
}

// Makers count processors differently, so memory is the better guide between two cards.
static bool is_better(const throng_offer *a, const throng_offer *b) {
    if (!a->info.problem[0] != !b->info.problem[0]) return !a->info.problem[0];
    if (a->is_cpu != b->is_cpu) return b->is_cpu;
    if (a->shares_memory != b->shares_memory) return b->shares_memory;
    if (a->info.memory != b->info.memory) return a->info.memory > b->info.memory;
    return a->processors > b->processors;
}

throng_status throng_driver_open(const throng_driver *driver, uint32_t number,
                                 const throng_allocator *allocator, throng_backend **out,
                                 throng_error *err) {
    *out = NULL;
    throng_offer offers[THRONG_MAX_OFFERS];
    uint32_t count;
    throng_status status = list_offers(driver, offers, &count, err);
    if (status) return status;
    if (number > count)
        return throng_fail(err, THRONG_UNSUPPORTED, "there is no %s device %u; this machine has %u",
                           driver->title, (unsigned)number, (unsigned)count);
    const throng_offer *chosen = &offers[number ? number - 1 : 0];
    for (uint32_t i = 1; !number && i < count; i++)
        if (is_better(&offers[i], chosen)) chosen = &offers[i];
    if (chosen->info.problem[0])
        return throng_fail(err, THRONG_UNSUPPORTED, "%s device %u, %s, cannot be used: %s",
                           driver->title, (unsigned)chosen->info.number, chosen->info.name,
                           chosen->info.problem);
    return driver->open(driver, chosen, allocator, out, err);
}

throng_status throng_backend_open(throng_device device, uint32_t number,
                                  const throng_allocator *allocator, throng_backend **out,
                                  throng_error *err) {
    *out = NULL;
    if (device != THRONG_DEVICE_OPENCL && device != THRONG_DEVICE_CUDA)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "device is %d; expected THRONG_DEVICE_OPENCL or THRONG_DEVICE_CUDA",
                           (int)device);
    throng_driver driver =
        device == THRONG_DEVICE_OPENCL ? throng_opencl_driver() : throng_cuda_driver();
    return throng_driver_open(&driver, number, allocator, out, err);
}

typedef struct listing {
    char *entries;
    size_t size;
    uint32_t capacity, count;
} listing;

static void add_entry(listing *list, const throng_device_info *info) {
    if (list->entries && list->count < list->capacity)
        throng_copy_sized(list->entries + list->count * list->size, list->size, info, sizeof *info);
    list->count++;
}

static void add_driver(listing *list, throng_driver driver) {
    throng_offer offers[THRONG_MAX_OFFERS];
    uint32_t count;
    throng_error err;
    if (list_offers(&driver, offers, &count, &err)) {
        throng_device_info none = {.device = driver.device};
        (void)snprintf(none.problem, sizeof none.problem, "%.*s", (int)sizeof none.problem - 1,
                       err.message);
        add_entry(list, &none);
        return;
    }
    for (uint32_t i = 0; i < count; i++) add_entry(list, &offers[i].info);
}

uint32_t throng_devices_list(throng_device_info *devices, uint32_t capacity, size_t size) {
    listing list = {.entries = (char *)devices, .size = size, .capacity = capacity};
    throng_device_info cpu = {.device = THRONG_DEVICE_CPU, .number = 1};
    unsigned cores = throng_core_count();
    (void)snprintf(cpu.name, sizeof cpu.name, "%u core%s", cores, cores == 1 ? "" : "s");
    add_entry(&list, &cpu);
    add_driver(&list, throng_opencl_driver());
    add_driver(&list, throng_cuda_driver());
    return list.count;
}
