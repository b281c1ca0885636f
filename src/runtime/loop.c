#include "runtime/loop.h"

#include "runtime/choice.h"
#include "runtime/clock.h"
#include "runtime/cost.h"
#include "runtime/ending.h"
#include "runtime/entries.h"
#include "runtime/journal.h"
#include "runtime/pool.h"
#include "runtime/strand.h"
#include "runtime/supervision.h"
#include "runtime/timers.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* A job that ends this close to a poll, on either side, may or may not make it on real Node. */
#define POLL_RACE_WINDOW (250 * MICROSECOND)
/* Places in the poll queue from here on are those of descriptors that poll has yet to register. */
#define UNREGISTERED (UINT64_C(1) << 62)

/*
 * libuv's versions go round the same cycle, but ask whether the loop is alive at different points
 * of it. So `delivery` keeps libuv's loop alive for good, and the prepare hook asks where Node 20
 * does: after the timers.
 */
struct loop {
    struct runtime *runtime;
    struct clock *clock;
    const int32_t *slots;
    uv_loop_t uv;
    uv_timer_t timer;
    uv_idle_t no_sleep;
    uv_prepare_t prepare;
    uv_async_t delivery;
    uv_check_t check;
    uv_signal_t stop_request;
    /*
     * Virtual clock only, where poll never blocks: a descriptor that is always readable. It gets
     * into poll as `delivery` does, without the two system calls that signalling costs each turn.
     */
    int always_ready;
    uv_poll_t every_poll;
    bool wants_delivery;

    GQueue pending;    /* The pending queue. */
    GQueue ready;      /* The poll queue, in the order of its numbers. */
    GQueue closing;    /* The close queue. */
    guint closing_now; /* How many at its head this close phase still has to run. */
    uint64_t completion_count;
    uint64_t poll_count;
    int holds;
    int jobs;

    enum phase phase;
    int64_t turn;
    int64_t turn_of_phase;
    bool turn_is_over;
    bool may_stop;
    bool is_stopping;
    bool is_asleep;
    int64_t asleep_since;
    int64_t time_asleep;
};

static _Thread_local struct loop *own_loop;

void loop_adopt_thread(struct loop *loop)
{
    own_loop = loop;
}

uv_loop_t *loop_of_this_thread(void)
{
    return &own_loop->uv;
}

uv_loop_t *loop_uv(struct loop *loop)
{
    return &loop->uv;
}

void loop_hold(struct loop *loop, int change)
{
    loop->holds += change;
}

void loop_add_jobs(struct loop *loop, int change)
{
    loop->jobs += change;
}

/* An immediate, or a drain that a throw has put off. */
static bool needs_check_phase(const struct loop *loop)
{
    return loop->slots[SLOT_IMMEDIATE_REFS] > 0 || loop->slots[SLOT_DRAIN_NEEDED];
}

static bool has_own_work(const struct loop *loop)
{
    return loop->slots[SLOT_TIMER_REFS] > 0 || needs_check_phase(loop) || loop->jobs > 0 ||
           loop->closing.length > 0;
}

bool loop_is_alive(const struct loop *loop)
{
    return !loop->runtime->has_ended && (has_own_work(loop) || loop->holds > 0);
}

bool loop_expects_work(const struct loop *loop)
{
    return has_own_work(loop) || loop->ready.length > 0;
}

bool loop_is_asleep(const struct loop *loop)
{
    return loop->is_asleep;
}

int64_t loop_time_asleep(const struct loop *loop)
{
    return loop->time_asleep;
}

static void wake(struct loop *loop)
{
    if (!loop->is_asleep)
        return;
    loop->is_asleep = false;
    loop->time_asleep += clock_now(loop->clock) - loop->asleep_since;
    RECORD(loop->runtime, EVENT_WAKE, NO_FIELDS);
}

void loop_enter_phase(struct loop *loop, enum phase phase)
{
    bool is_in_loop = phase != PHASE_MAIN && phase != PHASE_EXIT;

    if (phase == loop->phase && loop->turn == loop->turn_of_phase)
        return;
    wake(loop);
    loop->phase = phase;
    loop->turn_of_phase = loop->turn;
    RECORD(loop->runtime, EVENT_PHASE, STRING("name", phase_names[phase]),
           INTEGER_IF(is_in_loop, "turn", loop->turn));
}

static void begin_turn(struct loop *loop)
{
    if (!loop->turn_is_over)
        return;
    loop->turn_is_over = false;
    loop->turn++;
    runtime_spend(loop->runtime, COST_TURN);
}

/* Timers */

/* Whether an immediate or a job could come before the next timer, if that were not yet due. */
static bool has_rival_for_timer(const struct loop *loop)
{
    int64_t end = CLOCK_NEVER;

    if (loop->slots[SLOT_IMMEDIATES] > 0 || (loop->jobs > 0 && loop->ready.length > 0))
        return true;
    return loop->jobs > 0 && pool_next_to_end(loop->runtime, &end) &&
           end - POLL_RACE_WINDOW <= timers_next_expiry(loop->runtime->timers);
}

static void wait_for_completion(struct loop *loop)
{
    while (loop->ready.length == 0 && strand_idle(loop->runtime->strand, CLOCK_NEVER))
        continue;
}

static void on_timer(uv_timer_t *handle)
{
    struct loop *loop = handle->data;

    if (loop->is_asleep)
        return;
    begin_turn(loop);
    if (clock_is_real(loop->clock) || !has_rival_for_timer(loop) ||
        timers_settle_race(loop->runtime->timers))
        timers_run(loop->runtime->timers);
    else if (loop->slots[SLOT_IMMEDIATES] == 0)
        wait_for_completion(loop);
}

/* Has libuv call on_timer() in its next timers phase, which then sees what is due by our clock. */
static void arm_timer(struct loop *loop)
{
    if (timers_next_expiry(loop->runtime->timers) != CLOCK_NEVER)
        uv_timer_start(&loop->timer, on_timer, 0, 0);
}

/* Pending */

void loop_pend(struct loop *loop, struct completion *completion)
{
    completion->is_pending = true;
    completion->link.data = completion;
    g_queue_push_tail_link(&loop->pending, &completion->link);
    record_ready(loop->runtime, completion->task, QUEUE_PENDING, NULL, 0);
}

static void leave_queue(struct loop *loop, struct completion *completion)
{
    if (completion->link.data)
        g_queue_unlink(completion->is_pending ? &loop->pending : &loop->ready, &completion->link);
    completion->link.data = NULL;
    completion->is_pending = false;
}

void loop_run_pending(struct loop *loop, struct completion *completion)
{
    begin_turn(loop);
    /* On the real clock, an event on the same descriptor can bring it forward. */
    if (completion->link.prev)
        RECORD(loop->runtime, EVENT_MOVE, INTEGER("id", completion->task));
    leave_queue(loop, completion);
    loop_enter_phase(loop, PHASE_PENDING);
    completion->deliver(completion->owner);
}

/* Prepare */

static struct completion *completion_at(const GList *link)
{
    return link->data;
}

static void register_descriptors(struct loop *loop)
{
    const GList *first = NULL;

    loop->poll_count++;
    for (const GList *link = loop->ready.tail; link && completion_at(link)->number >= UNREGISTERED;
         link = link->prev)
        first = link;
    for (const GList *link = first; link; link = link->next)
        completion_at(link)->number = ++loop->completion_count;
}

static bool has_work_now(const struct loop *loop)
{
    return needs_check_phase(loop) || loop->closing.length > 0 || loop->ready.length > 0 ||
           loop->pending.length > 0 ||
           timers_next_expiry(loop->runtime->timers) <= clock_now(loop->clock);
}

static void fall_asleep(struct loop *loop, int64_t until)
{
    if (loop->is_asleep)
        return;
    loop_enter_phase(loop, PHASE_POLL);
    loop->is_asleep = true;
    loop->asleep_since = clock_now(loop->clock);
    RECORD(loop->runtime, EVENT_SLEEP,
           INTEGER_IF(until != CLOCK_NEVER, "timeout",
                      until / MICROSECOND - clock_now(loop->clock) / MICROSECOND));
}

static void skip_sleep(struct loop *loop, int64_t until)
{
    while (!has_work_now(loop) && strand_idle(loop->runtime->strand, until))
        continue;
    wake(loop);
}

static void prepare_real_sleep(struct loop *loop, int64_t until)
{
    int64_t time = MIN(until, clock_next_alarm(loop->clock));

    trace_flush(loop->runtime->run->trace);
    uv_idle_stop(&loop->no_sleep);
    if (time == CLOCK_NEVER)
        return;
    uv_update_time(&loop->uv);
    int64_t wait = MAX(0, time - clock_read_real(loop->clock));
    uv_timer_start(&loop->timer, on_timer, (uint64_t)((wait + MILLISECOND - 1) / MILLISECOND), 0);
}

static bool may_race_immediate(const struct loop *loop)
{
    return loop->slots[SLOT_IMMEDIATE_REFS] > 0 && !clock_is_real(loop->clock);
}

/* The head of the poll queue or else the next job to end, and when it does; or NULL. */
static struct completion *nearest_completion(struct loop *loop, int64_t *end)
{
    struct completion *head = g_queue_peek_head(&loop->ready);

    if (!head)
        return pool_next_to_end(loop->runtime, end);
    *end = head->ready_at;
    return head;
}

static bool can_race_poll(const struct completion *completion, int64_t end, int64_t poll_time)
{
    return !completion->has_raced && ABS(end - poll_time) <= POLL_RACE_WINDOW;
}

/* Returns whether it makes this poll, in which case the queue is not empty. */
static bool race_for_poll(struct loop *loop, struct completion *completion, bool usual)
{
    completion->has_raced = true;
    if (!choice_make(loop->runtime, RACE_POLL, usual, completion->task, 0))
        return false;
    wait_for_completion(loop);
    return !loop->runtime->has_ended;
}

/* With an immediate waiting, it matters whether a job makes this poll. Returns whether any does. */
static bool settle_poll_race(struct loop *loop)
{
    int64_t end = CLOCK_NEVER;
    struct completion *nearest = nearest_completion(loop, &end);
    bool has_ended = loop->ready.length > 0;

    if (!nearest || !can_race_poll(nearest, end, clock_now(loop->clock)))
        return has_ended;
    return race_for_poll(loop, nearest, has_ended);
}

static void on_idle(uv_idle_t *handle)
{
    (void)handle;
}

static void on_prepare(uv_prepare_t *handle)
{
    struct loop *loop = handle->data;
    bool is_real = clock_is_real(loop->clock);

    begin_turn(loop);
    ending_keep_in_touch(loop->runtime);
    if (loop->runtime->has_ended || (loop->may_stop && !loop_is_alive(loop))) {
        loop->is_stopping = true;
        uv_stop(&loop->uv);
        return;
    }
    loop->may_stop = true;
    register_descriptors(loop);
    /* While an idle handle is active, poll does not block. */
    uv_idle_start(&loop->no_sleep, on_idle);
    if (!has_work_now(loop) && loop_is_alive(loop)) {
        int64_t until = timers_next_expiry(loop->runtime->timers);

        fall_asleep(loop, until);
        run_check_quiet(loop->runtime->run);
        if (is_real)
            prepare_real_sleep(loop, until);
        else
            skip_sleep(loop, until);
    }
    if (may_race_immediate(loop) ? settle_poll_race(loop) : loop->ready.length > 0) {
        if (is_real)
            loop_interrupt(loop);
        else
            loop->wants_delivery = true;
    }
    strand_let_go(loop->runtime->strand);
}

/* Poll */

static bool has_place(const struct loop *loop, const struct completion *completion)
{
    return completion->place != 0 && completion->poll_of_place == loop->poll_count;
}

static void give_place(const struct loop *loop, struct completion *completion, uint64_t place)
{
    completion->place = place;
    completion->poll_of_place = loop->poll_count;
}

void loop_watch(struct loop *loop, struct completion *completion)
{
    if (!has_place(loop, completion))
        give_place(loop, completion, UNREGISTERED + ++loop->completion_count);
}

static void record_in_poll(struct loop *loop, const struct completion *completion,
                           const GList *behind)
{
    record_ready_from(loop->runtime, completion->task, QUEUE_POLL, completion->description,
                      behind ? completion_at(behind)->task : 0, completion->cause);
}

static void join_poll_queue(struct loop *loop, struct completion *completion)
{
    GList *ahead = loop->ready.tail;

    completion->number = has_place(loop, completion) ? completion->place : ++loop->completion_count;
    while (ahead && completion_at(ahead)->number > completion->number)
        ahead = ahead->prev;
    completion->link.data = completion;
    g_queue_insert_after_link(&loop->ready, ahead, &completion->link);
    record_in_poll(loop, completion, completion->link.next);
}

void loop_cut_in(struct loop *loop, const struct completion *completion)
{
    record_in_poll(loop, completion, loop->ready.head);
    wake(loop);
    loop_enter_phase(loop, PHASE_POLL);
}

void loop_complete(struct loop *loop, struct completion *completion)
{
    if (loop->runtime->has_ended) {
        completion->discard(completion->owner);
        return;
    }
    completion->ready_at = clock_now(loop->clock);
    join_poll_queue(loop, completion);
    if (clock_is_real(loop->clock))
        loop_interrupt(loop);
    else
        strand_wake(loop->runtime->strand);
}

static struct completion *take_ready(struct loop *loop)
{
    struct completion *completion = g_queue_pop_head_link(&loop->ready)->data;

    completion->link.data = NULL;
    return completion;
}

void loop_withdraw(struct loop *loop, struct completion *completion)
{
    leave_queue(loop, completion);
    RECORD(loop->runtime, EVENT_CANCEL, INTEGER("id", completion->task));
}

void loop_discard_ready(struct loop *loop)
{
    while (loop->ready.length > 0) {
        struct completion *completion = take_ready(loop);

        completion->discard(completion->owner);
    }
}

void loop_interrupt(struct loop *loop)
{
    uv_async_send(&loop->delivery);
}

/*
 * Whether the head of the queue runs in the poll that began at `began`, when `last` was the last
 * completion. With an immediate waiting, that is a race for each job that was under way by then.
 */
static bool makes_poll(struct loop *loop, int64_t began, uint64_t last)
{
    const struct completion *head = g_queue_peek_head(&loop->ready);
    bool is_in_time = head && head->number <= last;
    int64_t end = CLOCK_NEVER;

    if (!may_race_immediate(loop))
        return is_in_time;
    struct completion *nearest = nearest_completion(loop, &end);
    if (!nearest || !nearest->is_job || nearest->started_at >= began ||
        !can_race_poll(nearest, end, began))
        return is_in_time;
    return race_for_poll(loop, nearest, is_in_time);
}

/* Runs what is ready on entry; what ends meanwhile waits for the next poll. */
static void on_delivery(uv_async_t *handle)
{
    struct loop *loop = handle->data;

    strand_take_back(loop->runtime->strand);
    uint64_t last = loop->completion_count;
    uint64_t place = last;
    int64_t began = clock_now(loop->clock);
    /* The next numbers are kept for descriptors of this poll that become ready again. */
    loop->completion_count += loop->ready.length;
    while (!loop->runtime->has_ended && makes_poll(loop, began, last)) {
        struct completion *completion = take_ready(loop);

        if (completion->place != 0)
            give_place(loop, completion, ++place);
        wake(loop);
        loop_enter_phase(loop, PHASE_POLL);
        completion->deliver(completion->owner);
    }
}

static void on_every_poll(uv_poll_t *handle, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events)
{
    struct loop *loop = handle->data;

    if (!loop->wants_delivery)
        return;
    loop->wants_delivery = false;
    on_delivery(&loop->delivery);
}

static void start_every_poll(struct loop *loop)
{
    loop->always_ready = eventfd(1, EFD_CLOEXEC);
    if (loop->always_ready < 0)
        g_error("cannot start an event loop: %s", g_strerror(errno));
    uv_poll_init(&loop->uv, &loop->every_poll, loop->always_ready);
    loop->every_poll.data = loop;
    uv_poll_start(&loop->every_poll, UV_READABLE, on_every_poll);
}

static void on_stop_request(uv_signal_t *handle, int signal)
{
    struct loop *loop = handle->data;

    (void)signal;
    strand_take_back(loop->runtime->strand);
    ending_keep_in_touch(loop->runtime);
}

/* Check */

static void on_check(uv_check_t *handle)
{
    struct loop *loop = handle->data;

    strand_take_back(loop->runtime->strand);
    if (loop->is_stopping)
        return;
    /* On the real clock, poll also ends for alarms that bring this loop nothing. That is no turn.
     */
    if (loop->is_asleep && !has_work_now(loop))
        return;
    wake(loop);
    while (loop->slots[SLOT_DRAIN_NEEDED] && !loop->runtime->has_ended) {
        loop_enter_phase(loop, PHASE_CHECK);
        entries_call(loop->runtime, ENTRY_DRAIN, 0, NULL);
    }
    if (loop->slots[SLOT_IMMEDIATES] > 0) {
        loop_enter_phase(loop, PHASE_CHECK);
        entries_call(loop->runtime, ENTRY_IMMEDIATES, 0, NULL);
    }
    loop->closing_now = loop->closing.length;
    loop->turn_is_over = true;
    arm_timer(loop);
}

/* Close */

static void on_closed(uv_handle_t *handle)
{
    struct loop *loop = handle->loop->data;
    struct completion *completion = g_queue_pop_head(&loop->closing);

    g_assert(completion == handle->data);
    if (loop->runtime->has_ended) {
        completion->discard(completion->owner);
        return;
    }
    loop->closing_now--;
    loop_enter_phase(loop, PHASE_CLOSE);
    completion->deliver(completion->owner);
    arm_timer(loop);
}

/* libuv runs the last to be closed first; one closed during that phase waits for the next. */
void loop_close_handle(struct loop *loop, uv_handle_t *handle, struct completion *completion,
                       const struct description *description)
{
    const struct completion *behind = g_queue_peek_nth(&loop->closing, loop->closing_now);

    g_queue_push_nth(&loop->closing, completion, (int)loop->closing_now);
    record_ready(loop->runtime, completion->task, QUEUE_CLOSE, description,
                 behind ? behind->task : 0);
    handle->data = completion;
    uv_close(handle, on_closed);
}

void loop_run(struct loop *loop)
{
    if (loop->turn == 0)
        runtime_spend(loop->runtime, COST_LOOP_START);
    loop->turn_is_over = true;
    loop->may_stop = false;
    loop->is_stopping = false;
    arm_timer(loop);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
}

static void close_if_open(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void loop_close(struct loop *loop)
{
    uv_walk(&loop->uv, close_if_open, NULL);
    /* This waits for the pool work that went through this loop. */
    while (uv_run(&loop->uv, UV_RUN_DEFAULT) != 0)
        continue;
    uv_loop_close(&loop->uv);
    if (loop->always_ready > 0)
        close(loop->always_ready);
}

struct loop *loop_new(struct runtime *runtime)
{
    struct loop *loop = g_new0(struct loop, 1);
    int status = uv_loop_init(&loop->uv);

    if (status < 0)
        g_error("cannot start an event loop: %s", uv_strerror(status));
    loop->runtime = runtime;
    loop->clock = runtime->run->clock;
    loop->slots = journal_slots(runtime->journal);
    loop->phase = PHASE_COUNT;
    /* It has not been busy before it existed. */
    loop->time_asleep = clock_now(loop->clock);

    uv_timer_init(&loop->uv, &loop->timer);
    uv_idle_init(&loop->uv, &loop->no_sleep);
    uv_prepare_init(&loop->uv, &loop->prepare);
    uv_async_init(&loop->uv, &loop->delivery, on_delivery);
    uv_check_init(&loop->uv, &loop->check);
    uv_signal_init(&loop->uv, &loop->stop_request);
    loop->uv.data = loop->timer.data = loop->prepare.data = loop->delivery.data = loop;
    loop->check.data = loop->stop_request.data = loop;

    if (!clock_is_real(loop->clock))
        start_every_poll(loop);
    uv_prepare_start(&loop->prepare, on_prepare);
    uv_check_start(&loop->check, on_check);
    uv_signal_start(&loop->stop_request, on_stop_request, STOP_SIGNAL);
    return loop;
}
