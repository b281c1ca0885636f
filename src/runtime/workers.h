/*
 * libuv's own pool threads, which do the work of every job. On the real clock they also decide when
 * a job starts and ends; on the virtual clock runtime/pool.c does, and waits for them.
 */
#ifndef RUNTIME_WORKERS_H
#define RUNTIME_WORKERS_H

#include "runtime/job.h"
#include "runtime/runtime.h"

/* One or more jobs that a single thread runs in order. */
struct batch;

/* Called on the pool thread, which is numbered from 1, before and after a batch. */
typedef void (*batch_observer)(void *owner, int thread, bool has_ended);

/* Sets how many threads libuv will start. Only the first batch of the process can heed it. */
void workers_set_count(int count);

/* The caller holds one reference. */
struct batch *batch_new(void);
struct batch *batch_ref(struct batch *batch);
void batch_unref(struct batch *batch);
void batch_add(struct batch *batch, struct job *job);

/* `observer` may be NULL. */
void batch_submit(struct batch *batch, struct runtime *runtime, batch_observer observer,
                  void *owner);
/* Blocks until it has run, but still heeds a request to stop. */
void batch_wait(struct batch *batch, struct runtime *runtime);

#endif
