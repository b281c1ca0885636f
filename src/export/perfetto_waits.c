#include "export/perfetto_waits.h"

#include "replay/requests.h"

#define NAME_CHARACTERS 60
/* A task is named as a cause some time after it ran. */
#define PAST_RUNS 16384
#define POOL_QUEUE QUEUE_COUNT
#define COUNTERS_PER_TRACK (POOL_QUEUE + 1)

/* Requests belong to no loop, so they go with the first. */
static const struct anchor request_home = {1, 1, 0};

enum waiter {
    WAITER_TASK,
    WAITER_JOB,
    WAITER_REQUEST,
    WAITER_COUNT,
};

static const struct {
    const char *category, *id_key;
} waiters[WAITER_COUNT] = {
    [WAITER_TASK] = {"queue", "task"},
    [WAITER_JOB] = {"queue", "job"},
    [WAITER_REQUEST] = {"request", "request"},
};

static const char *const queue_titles[COUNTERS_PER_TRACK] = {
#define AS_TITLE(constant, name) name " queue",
    QUEUES(AS_TITLE) "pool queue"};

/*
 * Spans and arrows are written whole when the wait is over, so that none is left open by a task
 * that is cancelled, a loop that is killed or the window's end.
 */
struct wait {
    int64_t id;
    enum waiter waiter;
    int loop;             /* With which it ends, or NO_ID. */
    struct anchor origin; /* The slice that scheduled it. */
    struct anchor since;  /* Nowhere until it is in a queue. */
    const char *title;    /* Its queue's, or NULL for a request. */
    char *name;
};

struct counter {
    int64_t key;
    struct anchor home;
    char *owner;
    const char *title;
    size_t value;
};

struct waits {
    struct chrome_json *json;
    struct tracks *tracks;
    GHashTable *open[WAITER_COUNT];
    GHashTable *counters;
    int64_t ids_used;
    struct {
        int64_t id;
        struct anchor start;
    } runs[PAST_RUNS];
};

static void free_wait(void *wait)
{
    g_free(((struct wait *)wait)->name);
    g_free(wait);
}

static void free_counter(void *counter)
{
    g_free(((struct counter *)counter)->owner);
    g_free(counter);
}

struct waits *waits_new(struct chrome_json *json, struct tracks *tracks)
{
    struct waits *waits = g_new0(struct waits, 1);

    waits->json = json;
    waits->tracks = tracks;
    for (enum waiter waiter = 0; waiter < WAITER_COUNT; waiter++)
        waits->open[waiter] = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_wait);
    waits->counters = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_counter);
    return waits;
}

void waits_free(struct waits *waits)
{
    for (enum waiter waiter = 0; waiter < WAITER_COUNT; waiter++)
        g_hash_table_unref(waits->open[waiter]);
    g_hash_table_unref(waits->counters);
    g_free(waits);
}

static bool is_shown(const struct waits *waits)
{
    return waits->tracks->window != WINDOW_AHEAD;
}

static struct anchor now_at(struct waits *waits, struct anchor anchor)
{
    anchor.stamp = tracks_stamp(waits->tracks);
    return anchor;
}

static struct anchor home_of(const struct track *track)
{
    return (struct anchor){track->process, track->number, 0};
}

/* An arrow's end is bound to a slice for sure only at the slice's start. */
static struct anchor slice_at(const struct waits *waits, const struct track *track, int64_t start)
{
    struct anchor anchor = {track->process, track->number, start};

    return is_shown(waits) && start != NO_TIME ? anchor : (struct anchor){0};
}

/* The call that is running or, at an await, the one that has just been suspended. */
static struct anchor find_caller(const struct waits *waits, const struct state *state,
                                 const struct track *track)
{
    if (!state->loop.running)
        return (struct anchor){0};
    return slice_at(waits, track,
                    state->step.kind == STEP_SUSPEND ? track->last_closed
                                                     : track_top(track)->start);
}

static struct wait *add_wait(struct waits *waits, enum waiter waiter, int64_t id, int loop)
{
    struct wait *wait = g_new0(struct wait, 1);

    *wait = (struct wait){.id = id, .waiter = waiter, .loop = loop};
    g_hash_table_add(waits->open[waiter], wait);
    return wait;
}

static void put_arrow(struct waits *waits, struct anchor from, struct anchor to)
{
    int64_t id = ++waits->ids_used;

    chrome_begin(waits->json, 's', SLICE_CATEGORY, "schedules", from);
    chrome_id(waits->json, id);
    chrome_end(waits->json);
    chrome_begin(waits->json, 'f', SLICE_CATEGORY, "schedules", to);
    chrome_id(waits->json, id);
    chrome_member(waits->json, "\"bp\":\"e\"");
    chrome_end(waits->json);
}

/* Perfetto gives each name a track, so the waits of one queue share theirs. */
static void put_span(struct waits *waits, const struct wait *wait, const struct request *ended)
{
    struct chrome_json *json = waits->json;
    const char *category = waiters[wait->waiter].category;
    const char *name = wait->title ? wait->title : wait->name;

    if (!is_shown(waits) || !wait->since.process)
        return;
    chrome_begin(json, 'b', category, name, wait->since);
    chrome_id(json, ++waits->ids_used);
    chrome_number(json, waiters[wait->waiter].id_key, wait->id);
    chrome_text(json, "name", wait->title ? wait->name : NULL);
    if (ended) {
        chrome_number(json, "status", ended->status > 0 ? ended->status : NO_ID);
        chrome_text(json, "error", ended->error);
        chrome_number(json, "loop", ended->loop);
    }
    chrome_end(json);
    chrome_begin(json, 'e', category, name, now_at(waits, wait->since));
    chrome_id(json, waits->ids_used);
    chrome_end(json);
}

/* `runner` is the track on which it has begun to run, or NULL. */
static void end_wait(struct waits *waits, enum waiter waiter, int64_t id,
                     const struct track *runner)
{
    const struct wait *wait = g_hash_table_lookup(waits->open[waiter], &id);

    if (!wait)
        return;
    put_span(waits, wait, NULL);
    if (runner && wait->origin.process)
        put_arrow(waits, wait->origin, slice_at(waits, runner, track_top(runner)->start));
    g_hash_table_remove(waits->open[waiter], &id);
}

static void join_queue(struct waits *waits, const struct task *task, const struct state *state,
                       const struct track *track)
{
    struct wait *wait = g_hash_table_lookup(waits->open[WAITER_TASK], &task->id);
    int64_t cause = task->lineage.cause;

    if (!wait) {
        wait = add_wait(waits, WAITER_TASK, task->id, state->loop.id);
        /* What joins these queues comes from outside, whatever call is running. */
        if (task->queue != QUEUE_POLL && task->queue != QUEUE_TIMERS)
            wait->origin = find_caller(waits, state, track);
    }
    if (cause != NO_ID && waits->runs[cause % PAST_RUNS].id == cause)
        wait->origin = waits->runs[cause % PAST_RUNS].start;
    wait->since = now_at(waits, home_of(track));
    wait->title = queue_titles[task->queue];
    g_free(wait->name);
    wait->name = g_strdup(label_task(task).text);
}

static void queue_job(struct waits *waits, const struct trace_event *event,
                      const struct state *state, const struct track *track)
{
    struct wait *wait = add_wait(waits, WAITER_JOB, event->number.id, state->loop.id);

    wait->origin = find_caller(waits, state, track);
    wait->since = now_at(waits, home_of(track));
    wait->title = queue_titles[POOL_QUEUE];
    wait->name = g_strdup(event->string.name);
}

static void begin_request(struct waits *waits, const struct request *request)
{
    struct wait *wait = add_wait(waits, WAITER_REQUEST, request->id, NO_ID);

    wait->since = now_at(waits, request_home);
    wait->name = g_strdup(label_quote(request->line, NAME_CHARACTERS).text);
}

static void end_request(struct waits *waits, int64_t id, const struct state *state)
{
    const struct wait *wait = g_hash_table_lookup(waits->open[WAITER_REQUEST], &id);

    if (wait)
        put_span(waits, wait, state_request(state, id));
    g_hash_table_remove(waits->open[WAITER_REQUEST], &id);
}

/* Ends what went with the loop of `state` as it exited or, with NULL, everything. */
static void abandon(struct waits *waits, const struct state *state)
{
    for (enum waiter waiter = 0; waiter < WAITER_COUNT; waiter++) {
        GHashTableIter each;
        struct wait *wait = NULL;

        g_hash_table_iter_init(&each, waits->open[waiter]);
        while (g_hash_table_iter_next(&each, (void **)&wait, NULL)) {
            bool is_request = state && waiter == WAITER_REQUEST;
            const struct request *request = is_request ? state_request(state, wait->id) : NULL;

            if (is_request ? request && request->end == NO_TIME
                           : state && wait->loop != state->loop.id)
                continue;
            put_span(waits, wait, request);
            g_hash_table_iter_remove(&each);
        }
    }
}

static void put_counter(struct waits *waits, const struct counter *counter, int64_t stamp)
{
    struct anchor anchor = {counter->home.process, counter->home.thread, stamp};

    chrome_begin(waits->json, 'C', "queue", counter->owner, anchor);
    chrome_number(waits->json, counter->title, (int64_t)counter->value);
    chrome_end(waits->json);
}

/* The pool's queue is the process's, and any other is the loop's. */
static void count(struct waits *waits, const struct track *track, unsigned queue, size_t value)
{
    unsigned owner = queue == POOL_QUEUE ? track->process : track->number;
    int64_t key = (int64_t)owner * COUNTERS_PER_TRACK + queue;
    struct counter *counter = g_hash_table_lookup(waits->counters, &key);

    if (value == (counter ? counter->value : 0))
        return;
    if (!counter) {
        counter = g_new(struct counter, 1);
        *counter =
            (struct counter){key,
                             {track->process, owner, 0},
                             g_strdup(owner == track->process ? "depth of" : track->name.text),
                             queue_titles[queue],
                             0};
        g_hash_table_add(waits->counters, counter);
    }
    counter->value = value;
    if (is_shown(waits))
        put_counter(waits, counter, tracks_stamp(waits->tracks));
}

static void count_queues(struct waits *waits, const struct loop_state *loop,
                         const struct track *track)
{
    for (enum queue queue = 0; queue < QUEUE_COUNT; queue++)
        count(waits, track, queue, loop->exit.time == NO_TIME ? loop->queued[queue] : 0);
    count(waits, track, POOL_QUEUE, loop->pool->users > 0 ? loop->pool->queued : 0);
}

void waits_enter_window(struct waits *waits)
{
    GHashTableIter each;
    struct counter *counter = NULL;

    g_hash_table_iter_init(&each, waits->counters);
    while (g_hash_table_iter_next(&each, (void **)&counter, NULL)) {
        if (counter->value > 0)
            put_counter(waits, counter, waits->tracks->from * STAMPS_PER_MICROSECOND);
    }
}

static void note_run(struct waits *waits, const struct loop_state *loop, const struct track *track)
{
    const struct task *task = &loop->current.task;

    waits->runs[task->id % PAST_RUNS].id = task->id;
    waits->runs[task->id % PAST_RUNS].start = slice_at(waits, track, track_top(track)->start);
    end_wait(waits, WAITER_TASK, task->id, track);
    count(waits, track, task->queue, loop->queued[task->queue]);
}

void waits_observe(struct waits *waits, const struct trace_event *event, const struct state *state,
                   const struct track *track)
{
    const struct loop_state *loop = &state->loop;
    int64_t id = event->number.id;

    switch (event->kind) {
    case EVENT_WAIT:
        add_wait(waits, WAITER_TASK, id, loop->id)->origin = find_caller(waits, state, track);
        break;
    case EVENT_READY:
        join_queue(waits, state_task(loop, id), state, track);
        count(waits, track, (unsigned)event->number.queue, loop->queued[event->number.queue]);
        break;
    case EVENT_RUN:
        note_run(waits, loop, track);
        break;
    case EVENT_CANCEL:
        end_wait(waits, WAITER_TASK, id, NULL);
        count_queues(waits, loop, track);
        break;
    case EVENT_WORK_QUEUE:
        queue_job(waits, event, state, track);
        count(waits, track, POOL_QUEUE, loop->pool->queued);
        break;
    case EVENT_WORK_START:
        end_wait(waits, WAITER_JOB, id, track);
        count(waits, track, POOL_QUEUE, loop->pool->queued);
        break;
    case EVENT_REQUEST:
        begin_request(waits, state_request(state, id));
        break;
    case EVENT_REQUEST_END:
        end_request(waits, id, state);
        break;
    case EVENT_EXIT:
        abandon(waits, state);
        count_queues(waits, loop, track);
        break;
    default:
        break;
    }
}

void waits_finish(struct waits *waits)
{
    abandon(waits, NULL);
}
