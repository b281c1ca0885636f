#include "runtime/workers.h"

#include "runtime/ending.h"
#include "runtime/loop.h"

#define WAIT_SLICE (10 * G_TIME_SPAN_MILLISECOND)

struct errand {
    uv_work_t request;
    void (*function)(void *data);
    void *data;
};

struct batch {
    GPtrArray *jobs;
    GMutex mutex;
    GCond ended;
    bool has_ended;
};

void workers_set_count(int count)
{
    static bool is_set;
    g_autofree char *text = g_strdup_printf("%d", count);

    if (!is_set)
        g_setenv("UV_THREADPOOL_SIZE", text, TRUE);
    is_set = true;
}

static void on_work(uv_work_t *request)
{
    struct errand *errand = request->data;

    errand->function(errand->data);
}

static void on_work_done(uv_work_t *request, int status)
{
    (void)status;
    g_free(request->data);
}

void workers_run(void (*function)(void *data), void *data)
{
    struct errand *errand = g_new(struct errand, 1);

    *errand = (struct errand){.request.data = errand, .function = function, .data = data};
    uv_queue_work(loop_of_this_thread(), &errand->request, on_work, on_work_done);
}

struct batch *batch_new(void)
{
    struct batch *batch = g_atomic_rc_box_new0(struct batch);

    batch->jobs = g_ptr_array_new();
    g_mutex_init(&batch->mutex);
    g_cond_init(&batch->ended);
    return batch;
}

struct batch *batch_ref(struct batch *batch)
{
    return g_atomic_rc_box_acquire(batch);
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
    g_atomic_rc_box_release_full(batch, clear_batch);
}

void batch_add(struct batch *batch, struct job *job)
{
    g_ptr_array_add(batch->jobs, job);
}

static void run_batch(void *data)
{
    struct batch *batch = data;

    for (guint index = 0; index < batch->jobs->len; index++) {
        struct job *job = batch->jobs->pdata[index];

        job->type->run(job);
    }
    g_mutex_lock(&batch->mutex);
    batch->has_ended = true;
    g_cond_signal(&batch->ended);
    g_mutex_unlock(&batch->mutex);
    batch_unref(batch);
}

void batch_submit(struct batch *batch)
{
    workers_run(run_batch, batch_ref(batch));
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
