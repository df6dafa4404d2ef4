// Shares work among our own threads or the host's scheduler.
#ifndef THRONG_BASE_TASKS_H
#define THRONG_BASE_TASKS_H

#include <throng/world.h>

typedef struct throng_tasks throng_tasks;

// Does one item. No two calls at once have the same `worker`, which is below the thread count.
typedef void throng_item_fn(void *context, uint32_t item, uint32_t worker);

// The cores that this process may use.
uint32_t throng_core_count(void);

// Starts `workers` - 1 threads, or none if there is a scheduler.
throng_status throng_tasks_create(uint32_t workers, throng_scheduler_fn *scheduler,
                                  void *scheduler_context, const throng_allocator *allocator,
                                  throng_tasks **out, throng_error *err);
void throng_tasks_destroy(throng_tasks *tasks, const throng_allocator *allocator);

// Does every item below `count`, and returns when all are done. They run in the default
// floating-point mode, whatever the host has set.
void throng_tasks_run(throng_tasks *tasks, throng_item_fn *function, void *context, uint32_t count);

#endif
