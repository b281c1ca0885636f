#include "runtime/workers.h"

#include "runtime/ending.h"
#include "runtime/loop.h"

#include <stdatomic.h>

#define WAIT_SLICE (10 * G_TIME_SPAN_MILLISECOND)

struct batch {
    uv_work_t request;
    GPtrArray *jobs;
    batch_observer observer;
    void *owner;
    GMutex mutex;
    GCond ended;
    bool has_ended;
};

void workers_set_count(int count)
{
    g_autofree char *text = g_strdup_printf("%d", count);

    g_setenv("UV_THREADPOOL_SIZE", text, TRUE);
}

struct batch *batch_new(void)
{
    struct batch *batch = g_rc_box_new0(struct batch);

    batch->request.data = batch;
    batch->jobs = g_ptr_array_new();
    g_mutex_init(&batch->mutex);
    g_cond_init(&batch->ended);
    return batch;
}

struct batch *batch_ref(struct batch *batch)
{
    return g_rc_box_acquire(batch);
}

static void clear_batch(void *data)
{
    struct batch *batch = data;

    g_ptr_array_unref(batch->jobs);
    g_mutex_clear(&batch->mutex);
    g_cond_clear(&batch->ended);
}

void batch_unref(struct batch *batch)
{
    g_rc_box_release_full(batch, clear_batch);
}

void batch_add(struct batch *batch, struct job *job)
{
    g_ptr_array_add(batch->jobs, job);
}

/* libuv does not tell its threads apart, so they are numbered as they first take work. */
static int thread_number(void)
{
    static atomic_int last_number;
    static _Thread_local int number;

    if (number == 0)
        number = ++last_number;
    return number;
}

static void on_work(uv_work_t *request)
{
    struct batch *batch = request->data;

    if (batch->observer)
        batch->observer(batch->owner, thread_number(), false);
    for (guint index = 0; index < batch->jobs->len; index++) {
        struct job *job = batch->jobs->pdata[index];

        job->type->run(job);
    }
    g_mutex_lock(&batch->mutex);
    batch->has_ended = true;
    g_cond_signal(&batch->ended);
    g_mutex_unlock(&batch->mutex);
    if (batch->observer)
        batch->observer(batch->owner, thread_number(), true);
}

static void on_work_done(uv_work_t *request, int status)
{
    (void)status;
    batch_unref(request->data);
}

void batch_submit(struct batch *batch, struct runtime *runtime, batch_observer observer,
                  void *owner)
{
    batch->observer = observer;
    batch->owner = owner;
    uv_queue_work(loop_uv(runtime->loop), &batch_ref(batch)->request, on_work, on_work_done);
}

void batch_wait(struct batch *batch, struct runtime *runtime)
{
    g_mutex_lock(&batch->mutex);
    while (!batch->has_ended) {
        if (!g_cond_wait_until(&batch->ended, &batch->mutex, g_get_monotonic_time() + WAIT_SLICE))
            ending_keep_in_touch(runtime);
    }
    g_mutex_unlock(&batch->mutex);
}
