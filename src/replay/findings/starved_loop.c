/*
 * Ticks or microtasks kept queueing more. `count` of them ran, the last of the program's being
 * `task`. If `variant` is true, `other` was ready all the same.
 */
#include "replay/findings/detector.h"

/* A drain that is merely wide, as after Promise.all of thousands, ends by itself. */
#define MANY_GENERATIONS 1000
#define SOME_GENERATIONS 10
#define FEW_GENERATIONS 4 /* Enough where each is a single callback. */
#define SLACK 10 /* Microseconds between a drain's last task and the stop that cut it off. */

struct drain {
    int64_t first, start, end, count;
    int64_t generations;
    uint32_t generation_start; /* The number of the run that began the latest. */
    int64_t longest;
    size_t step; /* That at which it was first a finding. */
    struct task own;
    bool is_over;
};

/* A timer of 0 ms is meant to be next, even in the millisecond before it is due. */
static const struct task *find_victim(const struct watch *watch)
{
    const struct task *ready = prose_next_in_phases(watch->loop), *timer = NULL;

    if (ready || state_waiting(watch->loop, &timer, 1) == 0)
        return ready;
    return timer->delay == 1 ? timer : NULL;
}

static bool is_starving(const struct watch *watch, const struct drain *drain)
{
    const struct loop_state *loop = watch->loop;
    int64_t time = drain->end - drain->start;
    bool is_long = time >= LONG_DELAY && 2 * drain->longest < time;
    bool is_cut_off = watch->event->kind == EVENT_EXIT && exit_was_imposed(loop->exit.reason);
    int64_t enough = drain->count == drain->generations ? FEW_GENERATIONS : SOME_GENERATIONS;

    if (drain->generations < (is_long ? enough : MANY_GENERATIONS))
        return false;
    return find_victim(watch) || (is_long && loop->keepers[KEEPER_SERVER] > 0) || is_cut_off;
}

static void judge(const struct watch *watch, struct drain *drain)
{
    if (!is_starving(watch, drain))
        return;
    if (drain->step == 0)
        drain->step = watch->state->index - (watch->event->kind != EVENT_DONE);

    const struct task *ready = find_victim(watch);
    struct finding finding = {
        .place = task_origin(&drain->own),
        .step = drain->step,
        .cost = drain->end - drain->start,
        .count = drain->count,
        .task = drain->own,
        .variant = ready != NULL,
    };
    if (ready)
        finding.other = *ready;
    watch_raise(watch, drain->first, &finding);
}

static void add_run(struct drain *drain, const struct task_run *run)
{
    if (drain->is_over)
        *drain = (struct drain){0};
    if (drain->count++ == 0) {
        drain->first = run->task.id;
        drain->start = run->start;
        drain->own = run->task;
    }
    drain->end = run->end;
    drain->longest = MAX(drain->longest, run->end - run->start);
    if (run->task.lineage.waker >= drain->generation_start) {
        drain->generations++;
        drain->generation_start = run->number;
    }
    if (!task_is_hidden(&run->task) && task_origin(&run->task).line > 0)
        drain->own = run->task;
}

static void note(const struct watch *watch)
{
    const struct loop_state *loop = watch->loop;
    struct drain *drain = watch->memory;
    bool is_exit = watch->event->kind == EVENT_EXIT;

    /* A run that is stopped closes its last task early, so the drain may only seem to be over. */
    if (!task_is_drained(&loop->current.task) ||
        (is_exit && !watch->state->ending.cut && watch->state->time > drain->end + SLACK))
        return;
    if (!is_exit)
        add_run(drain, &loop->current);

    bool is_over = is_exit || loop->queued[QUEUE_TICK] + loop->queued[QUEUE_MICROTASK] == 0;
    /* An endless drain is never over, so it is judged now and then. */
    if (is_over || drain->count % MANY_GENERATIONS == 0)
        judge(watch, drain);
    drain->is_over = is_over;
}

static void describe(GString *text, const struct finding *finding,
                     const struct recording *recording)
{
    const char *noun = finding->task.queue == QUEUE_TICK ? "nextTick callback" : "microtask";

    prose_say(text, "%s ran in a row for %s, each queueing the next",
              label_count((uint64_t)finding->count, noun).text, label_duration(finding->cost).text);
    if (finding->place.line > 0)
        g_string_append_printf(text, " at %s", prose_line(recording, finding->place).text);
    g_string_append(text, ". The loop cannot move on until none is left");
    if (finding->variant)
        g_string_append_printf(text, ", so %s had to wait", prose_task(&finding->other).text);
    g_string_append_c(text, '.');
}

const struct detector starved_loop_detector = {
    .name = "starved-loop",
    .remedy = "Queue the next piece with setImmediate, which lets the loop turn. Neither nextTick "
              "nor awaiting a ready value does.",
    .events = ON(EVENT_DONE) | ON(EVENT_EXIT),
    .memory_size = sizeof(struct drain),
    .note = note,
    .describe = describe,
};
