#include "runtime/ending.h"

#include "runtime/clock.h"
#include "runtime/cost.h"
#include "runtime/entries.h"
#include "runtime/frames.h"
#include "runtime/labels.h"
#include "runtime/pool.h"
#include "runtime/supervision.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#define FLUSH_INTERVAL (50 * MILLISECOND)
/* Past these, a callback counts as endless and a drain as starving the loop. */
#define ENDLESS_STEPS 10000
#define STARVING_TASKS 10000

/* _exit, since exit() would wait for every job on libuv's pool. */
static _Noreturn void finish(struct runtime *runtime, const struct trace_ending *ending)
{
    struct run *run = runtime->run;

    frames_reveal(runtime->frames);
    trace_finish(run->trace, clock_now(run->clock) / MICROSECOND, ending);
    run->supervision->has_ended = true;
    _exit(ending->code);
}

void ending_exit(struct runtime *runtime, const struct trace_ending *ending)
{
    pool_finish_effects(runtime->pool);
    finish(runtime, ending);
}

/* Ends with "WHAT at FILE:LINE: WHY." */
static _Noreturn void stop_saying(struct runtime *runtime, enum exit_reason reason,
                                  const char *what, const char *why)
{
    struct trace_place place = frames_place(runtime->frames);
    GString *message = g_string_new(what);

    if (place.line > 0)
        g_string_append_printf(message, " at %s:%d",
                               labels_source_path(runtime->run->labels, place.source), place.line);
    g_string_append_printf(message, ": %s.", why);
    runtime_notice(runtime, message->str);
    finish(runtime,
           &(struct trace_ending){supervision_exit_code(reason), reason, message->str, place});
}

static const char *diagnose(struct runtime *runtime)
{
    if (frames_folded_steps(runtime->frames) > ENDLESS_STEPS)
        return "this code was still running, perhaps in an endless loop, and blocked the event "
               "loop";
    if (entries_tasks_in_call(runtime) > STARVING_TASKS)
        return "ticks or microtasks kept queueing more, which starved the event loop";
    return "the program had not finished";
}

void ending_stop(struct runtime *runtime, enum exit_reason reason)
{
    stop_saying(runtime, reason, supervision_describe_stop(runtime->run->options, reason),
                diagnose(runtime));
}

void ending_wait_for_ever(struct runtime *runtime)
{
    stop_saying(runtime, REASON_WAITS_FOR_EVER, "Stopped",
                "the program waits for something that can never happen");
}

void ending_output_failed(struct runtime *runtime)
{
    /* A reader that has seen enough, such as `head`, is no cause for complaint. */
    bool is_quiet = errno == EPIPE;
    char *message = g_strdup_printf("Cannot write the program's output: %s.", g_strerror(errno));

    if (!is_quiet)
        runtime_notice(runtime, message);
    finish(runtime,
           &(struct trace_ending){1, REASON_INTERRUPT, message, frames_place(runtime->frames)});
}

static void report_place(struct runtime *runtime)
{
    struct supervision *supervision = runtime->run->supervision;
    struct trace_place place = frames_place(runtime->frames);

    if (place.source != supervision->place.source || supervision->place.line == 0)
        g_strlcpy(supervision->place_path, labels_source_path(runtime->run->labels, place.source),
                  sizeof supervision->place_path);
    supervision->place = place;
}

static void flush_when_due(struct run *run)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    int64_t now = time.tv_sec * SECOND + time.tv_nsec;
    if (now - run->last_flush < FLUSH_INTERVAL)
        return;
    run->last_flush = now;
    trace_flush(run->trace);
    /* The supervisor reports it. */
    if (trace_write_error(run->trace))
        _exit(1);
}

void ending_keep_in_touch(struct runtime *runtime)
{
    enum exit_reason reason = runtime->run->supervision->stop_reason;

    if (reason != REASON_DONE)
        ending_stop(runtime, reason);
    report_place(runtime);
    flush_when_due(runtime->run);
}
