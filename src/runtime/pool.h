/* The threadpool as the program and the trace see it. runtime/job.h is the way in. */
#ifndef RUNTIME_POOL_H
#define RUNTIME_POOL_H

#include "runtime/loop.h"

struct pool *pool_new(struct runtime *runtime);

/* Whether any job has yet to be delivered. */
bool pool_is_busy(const struct pool *pool);
/* Virtual clock only: the running job that ends first and when it does, or NULL. */
struct completion *pool_next_to_end(const struct pool *pool, int64_t *end);

/* Lets the file jobs that are under way have their effect, as Node does when it exits. */
void pool_finish_effects(struct pool *pool);

#endif
