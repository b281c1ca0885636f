/* The libuv loop and the hooks that tell its phases. */
#ifndef RUNTIME_LOOP_H
#define RUNTIME_LOOP_H

#include "runtime/record.h"

#include <uv.h>

/* A waiting task that the poll phase will run. Embedded in its owner, zeroed but for the first
 * three. */
struct completion {
    int64_t task;
    void (*deliver)(void *owner);
    void *owner;
    int64_t ready_at;
    bool has_raced;
    GList link;
};

struct loop *loop_new(struct runtime *runtime);
uv_loop_t *loop_uv(struct loop *loop);

/* Whether anything is left that keeps the process alive. */
bool loop_is_alive(const struct loop *loop);
/* Turns the loop until nothing is. */
void loop_run(struct loop *loop);

int64_t loop_time_asleep(const struct loop *loop);

/* Call before running a task. Records the phase unless the trace is already in it. */
void loop_enter_phase(struct loop *loop, enum phase phase);

/* Counts what keeps the loop alive, besides timers and immediates. */
void loop_hold(struct loop *loop, int change);

/* Puts a task at the back of the poll queue. */
void loop_complete(struct loop *loop, struct completion *completion);
/* Has the next poll look for completions. Any thread may call it. */
void loop_interrupt(struct loop *loop);

/* Closes a handle, and delivers the new task `completion` in the close phase. */
void loop_close_handle(struct loop *loop, uv_handle_t *handle, struct completion *completion,
                       const struct description *description);

#endif
