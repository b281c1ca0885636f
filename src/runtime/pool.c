#include "runtime/pool.h"

#include "runtime/choice.h"
#include "runtime/clock.h"
#include "runtime/cost.h"
#include "runtime/ending.h"
#include "runtime/entries.h"
#include "runtime/frames.h"
#include "runtime/labels.h"
#include "runtime/workers.h"

/* More real threads than this would not compute the model's results any sooner. */
#define MOST_WORKERS_FOR_MODEL 16
/* Two jobs race when their ends are closer than this fraction of the time that the first took. */
#define COMPLETION_RACE_FRACTION 10

/* One job's way through the pool. */
struct trip {
    struct pool *pool;
    struct job *job;
    int64_t id;
    int thread;
    int64_t started_at;
    bool has_raced;
    struct batch *batch;
    struct alarm start; /* Real clock only. */
    struct alarm end;
    struct completion completion;
};

/* What a pool thread reports on the real clock. */
struct notice {
    struct alarm *alarm;
    int64_t time;
};

struct pool {
    struct runtime *runtime;
    struct clock *clock;
    int thread_count; /* 0 until the first job. */
    int64_t last_id;
    int undelivered;
    struct description description; /* Of the next job's task. */

    /* The model, on the virtual clock. */
    struct trip **threads;
    GQueue queue;
    GQueue lookups; /* They wait apart, since other jobs may overtake them. */
    int running_lookups;
    struct batch *effects; /* File jobs that have ended in the model but have not really run. */

    GAsyncQueue *notices;

    /* While jobs on the loop are being joined into one span: how deeply, and the first of them. */
    int join_depth;
    const char *joined_api;
    int64_t joined_start;
};

struct pool *pool_new(struct runtime *runtime)
{
    struct pool *pool = g_new0(struct pool, 1);

    pool->runtime = runtime;
    pool->clock = runtime->run->clock;
    return pool;
}

bool pool_is_busy(const struct pool *pool)
{
    return pool->undelivered > 0;
}

/* What both clocks share. */

static void record_start(void *owner)
{
    struct trip *trip = owner;

    trip->started_at = clock_now(trip->pool->clock);
    RECORD(trip->pool->runtime, EVENT_WORK_START, INTEGER("id", trip->id),
           INTEGER("thread", trip->thread));
}

static void record_end(void *owner)
{
    struct trip *trip = owner;

    RECORD(trip->pool->runtime, EVENT_WORK_END, INTEGER("id", trip->id));
    loop_complete(trip->pool->runtime->loop, &trip->completion);
}

/* Really runs the file jobs that have ended. A trip to a thread is dear, so they share one. */
static void run_effects(struct pool *pool)
{
    struct batch *batch = g_steal_pointer(&pool->effects);

    if (!batch)
        return;
    batch_submit(batch, pool->runtime, NULL, NULL);
    batch_wait(batch, pool->runtime);
    batch_unref(batch);
}

static void deliver(void *owner)
{
    struct trip *trip = owner;
    struct pool *pool = trip->pool;
    struct runtime *runtime = pool->runtime;
    JSContextRef context = runtime->context;
    JSValueRef error = NULL;

    if (trip->batch == pool->effects)
        run_effects(pool);
    batch_wait(trip->batch, runtime);
    batch_unref(trip->batch);

    JSValueRef result = trip->job->type->finish(trip->job, context, &error);
    JSValueRef arguments[] = {
        JSValueMakeNumber(context, (double)trip->completion.task),
        error ? error : JSValueMakeNull(context),
        result ? result : JSValueMakeUndefined(context),
    };
    trip->job->type->free(trip->job);
    g_free(trip);
    pool->undelivered--;
    loop_hold(runtime->loop, -1);
    entries_call(runtime, ENTRY_JOB, G_N_ELEMENTS(arguments), arguments);
}

/* The real clock. */

static void on_worker_news(void *owner, int thread, bool has_ended)
{
    struct trip *trip = owner;
    struct pool *pool = trip->pool;
    struct notice *notice = g_new(struct notice, 1);

    if (!has_ended) {
        trip->thread = thread;
        trip->job->ended_at = g_get_real_time() * MICROSECOND;
    }
    *notice = (struct notice){has_ended ? &trip->end : &trip->start, clock_read_real(pool->clock)};
    g_async_queue_push(pool->notices, notice);
    loop_interrupt(pool->runtime->loop);
}

static void gather_notices(void *owner)
{
    struct pool *pool = owner;
    struct notice *notice;

    while ((notice = g_async_queue_try_pop(pool->notices))) {
        clock_set_alarm(pool->clock, notice->alarm, notice->time);
        g_free(notice);
    }
}

static void submit_for_real(struct pool *pool, struct trip *trip)
{
    trip->start = (struct alarm){.ring = record_start, .owner = trip};
    trip->end = (struct alarm){.ring = record_end, .owner = trip};
    trip->batch = batch_new();
    batch_add(trip->batch, trip->job);
    batch_submit(trip->batch, pool->runtime, on_worker_news, trip);
}

/* The virtual clock. */

static struct trip *take_next_trip(struct pool *pool)
{
    const struct trip *other = g_queue_peek_head(&pool->queue);
    const struct trip *lookup = g_queue_peek_head(&pool->lookups);
    bool has_room = pool->running_lookups < (pool->thread_count + 1) / 2;

    if (!lookup || !has_room || (other && other->id < lookup->id))
        return g_queue_pop_head(&pool->queue);
    pool->running_lookups++;
    return g_queue_pop_head(&pool->lookups);
}

static void start_in_model(struct pool *pool, struct trip *trip, int thread)
{
    int64_t cost = COST_POOL_HANDOFF + trip->job->cost;

    trip->thread = thread;
    pool->threads[thread - 1] = trip;
    record_start(trip);
    if (trip->job->type->class != JOB_FILE) {
        trip->batch = batch_new();
        batch_add(trip->batch, trip->job);
        batch_submit(trip->batch, pool->runtime, NULL, NULL);
    }
    if (trip->job->type->class == JOB_COMPUTE)
        clock_set_alarm_after_work(pool->clock, &trip->end, cost);
    else
        clock_set_alarm(pool->clock, &trip->end, clock_now(pool->clock) + cost);
}

static void fill_threads(struct pool *pool)
{
    for (int index = 0; index < pool->thread_count; index++) {
        if (pool->threads[index])
            continue;
        struct trip *trip = take_next_trip(pool);
        if (!trip)
            return;
        start_in_model(pool, trip, index + 1);
    }
}

/* Of the trips whose end has yet to ring. */
static struct trip *next_to_end(const struct pool *pool)
{
    struct trip *next = NULL;

    for (int index = 0; pool->threads && index < pool->thread_count; index++) {
        struct trip *trip = pool->threads[index];

        if (trip && trip->end.position && (!next || trip->end.time < next->end.time))
            next = trip;
    }
    return next;
}

struct completion *pool_next_to_end(const struct pool *pool, int64_t *end)
{
    struct trip *trip = next_to_end(pool);

    if (!trip)
        return NULL;
    *end = trip->end.time;
    return &trip->completion;
}

/* Returns whether a rival that is about to end gets in first, so that `trip` ends behind it. */
static bool is_overtaken(struct pool *pool, struct trip *trip)
{
    int64_t now = clock_now(pool->clock);
    int64_t window = MAX(COST_POOL_HANDOFF, (now - trip->started_at) / COMPLETION_RACE_FRACTION);
    const struct trip *rival = next_to_end(pool);

    if (trip->has_raced || !rival || rival->end.time - now > window)
        return false;
    trip->has_raced = true;
    if (choice_make(pool->runtime, RACE_COMPLETION, true, trip->completion.task,
                    rival->completion.task))
        return false;
    clock_set_alarm(pool->clock, &trip->end, rival->end.time + MICROSECOND);
    return true;
}

static void add_effect(struct pool *pool, struct trip *trip)
{
    if (!pool->effects)
        pool->effects = batch_new();
    trip->job->ended_at = runtime_unix_time(pool->runtime);
    trip->batch = batch_ref(pool->effects);
    batch_add(trip->batch, trip->job);
}

static void end_in_model(void *owner)
{
    struct trip *trip = owner;
    struct pool *pool = trip->pool;

    if (is_overtaken(pool, trip))
        return;
    if (trip->job->type->class == JOB_FILE)
        add_effect(pool, trip);
    if (trip->job->type->class == JOB_LOOKUP)
        pool->running_lookups--;
    pool->threads[trip->thread - 1] = NULL;
    record_end(trip);
    fill_threads(pool);
}

static void submit_to_model(struct pool *pool, struct trip *trip)
{
    trip->end = (struct alarm){.ring = end_in_model, .owner = trip};
    g_queue_push_tail(trip->job->type->class == JOB_LOOKUP ? &pool->lookups : &pool->queue, trip);
    fill_threads(pool);
}

void pool_finish_effects(struct pool *pool)
{
    if (!pool->threads)
        return;
    for (int index = 0; index < pool->thread_count; index++) {
        if (pool->threads[index])
            g_queue_push_head(&pool->queue, pool->threads[index]);
    }
    for (GList *link = pool->queue.head; link; link = link->next) {
        struct trip *trip = link->data;

        if (trip->job->type->class == JOB_FILE)
            add_effect(pool, trip);
    }
    run_effects(pool);
}

/* The way in. */

static void submit(struct pool *pool, struct job *job, int64_t task)
{
    struct trip *trip = g_new0(struct trip, 1);

    trip->pool = pool;
    trip->job = job;
    trip->id = ++pool->last_id;
    trip->completion = (struct completion){.task = task, .deliver = deliver, .owner = trip};
    pool->undelivered++;
    loop_hold(pool->runtime->loop, 1);

    frames_reveal(pool->runtime->frames);
    RECORD(pool->runtime, EVENT_WORK_QUEUE, INTEGER("id", trip->id), STRING("name", job->name));
    record_wait(pool->runtime, task, &pool->description, &(struct wait_cause){.job = trip->id});
    if (clock_is_real(pool->clock))
        submit_for_real(pool, trip);
    else
        submit_to_model(pool, trip);
    runtime_spend(pool->runtime, COST_POOL_SUBMIT);
}

static void record_or_join_sync(struct pool *pool, const char *api, int64_t start)
{
    if (pool->join_depth == 0) {
        record_sync(pool->runtime, api, start);
    } else if (!pool->joined_api) {
        pool->joined_api = api;
        pool->joined_start = start;
    }
}

/* `api` is NULL for the runtime's own needs, which are neither charged nor recorded. */
static JSValueRef run_on_loop(struct call *call, struct job *job, const char *api)
{
    struct runtime *runtime = call->runtime;
    int64_t start = clock_now(runtime->run->clock);

    if (api) {
        frames_reveal(runtime->frames);
        if (job->cost >= MILLISECOND)
            trace_flush(runtime->run->trace);
        runtime_spend(runtime, job->cost);
    }
    if (job->type->class == JOB_FILE)
        run_effects(runtime->pool);
    job->ended_at = runtime_unix_time(runtime);
    job->type->run(job);
    if (api) {
        runtime_spend(runtime, 0);
        record_or_join_sync(runtime->pool, api, start);
    }

    JSValueRef result = job->type->finish(job, call->context, call->exception);
    job->type->free(job);
    return result;
}

JSValueRef job_start(struct call *call, struct job *job)
{
    int64_t task_or_label = call_integer(call, 0);

    if (task_or_label <= 0)
        return run_on_loop(call, job,
                           labels_text(call->runtime->run->labels, (int32_t)task_or_label));
    submit(call->runtime->pool, job, task_or_label);
    return NULL;
}

/* start(threadCount) comes before the first job. */
static JSValueRef on_start(struct call *call)
{
    struct pool *pool = call->runtime->pool;

    pool->thread_count = (int)call_integer(call, 0);
    if (clock_is_real(pool->clock)) {
        workers_set_count(pool->thread_count);
        pool->notices = g_async_queue_new();
        clock_set_gatherer(pool->clock, gather_notices, pool);
    } else {
        /* One is spare, so that file jobs need not wait for hashes that run ahead of the model. */
        workers_set_count(MIN(pool->thread_count, MOST_WORKERS_FOR_MODEL) + 1);
        pool->threads = g_new0(struct trip *, pool->thread_count);
    }
    RECORD(call->runtime, EVENT_POOL, INTEGER("threads", pool->thread_count));
    return NULL;
}

/* describe(kind, functionLabel, forLabel) comes before each job. */
static JSValueRef on_describe(struct call *call)
{
    call->runtime->pool->description = (struct description){
        (int)call_integer(call, 0), (int32_t)call_integer(call, 1), (int32_t)call_integer(call, 2)};
    return NULL;
}

/* The jobs that run on the loop from join(true) to join(false) are recorded as one. */
static JSValueRef on_join(struct call *call)
{
    struct pool *pool = call->runtime->pool;

    pool->join_depth += call_boolean(call, 0) ? 1 : -1;
    if (pool->join_depth == 0 && pool->joined_api)
        record_sync(call->runtime, g_steal_pointer(&pool->joined_api), pool->joined_start);
    return NULL;
}

const struct binding_function pool_binding[] = {
    {"start", on_start},
    {"describe", on_describe},
    {"join", on_join},
    {NULL, NULL},
};
