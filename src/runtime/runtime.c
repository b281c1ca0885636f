#include "runtime/runtime.h"

#include "runtime/bindings.h"
#include "runtime/clock.h"
#include "runtime/ending.h"
#include "runtime/engine.h"
#include "runtime/entries.h"
#include "runtime/frames.h"
#include "runtime/journal.h"
#include "runtime/labels.h"
#include "runtime/loop.h"
#include "runtime/output.h"
#include "runtime/pool.h"
#include "runtime/rewriter.h"
#include "runtime/supervision.h"
#include "runtime/timers.h"

void runtime_spend(struct runtime *runtime, int64_t nanoseconds)
{
    clock_advance(runtime->run->clock, nanoseconds);
}

int64_t runtime_unix_time(struct runtime *runtime)
{
    return clock_epoch(runtime->run->clock) + clock_now(runtime->run->clock);
}

void runtime_random_bytes(struct runtime *runtime, void *bytes, size_t length)
{
    if (runtime->run->options->real_clock) {
        if (uv_random(NULL, NULL, bytes, length, 0, NULL) < 0)
            g_error("the system has no random bytes");
        return;
    }
    for (size_t index = 0; index < length; index++)
        ((uint8_t *)bytes)[index] = (uint8_t)g_rand_int(runtime->run->random);
}

void runtime_notice(struct runtime *runtime, const char *text)
{
    supervision_add_notice(runtime->run->supervision, text);
}

static char **visible_environment(const struct permissions *allow)
{
    const char *pool_size = g_getenv("UV_THREADPOOL_SIZE");

    if (allow->env)
        return g_get_environ();
    char **environment = g_new0(char *, 1);
    return pool_size ? g_environ_setenv(environment, "UV_THREADPOOL_SIZE", pool_size, TRUE)
                     : environment;
}

static void start_run(struct run *run)
{
    const struct run_options *options = run->options;

    run->environment = visible_environment(&options->allow);
    /* Where libuv has io_uring, it would let file calls bypass the pool. */
    g_setenv("UV_USE_IO_URING", "0", TRUE);
    engine_configure();
    run->rewriter = rewriter_new();
    run->clock = clock_new(options->real_clock, options->cores);
    run->labels = labels_new();
    run->random = g_rand_new_with_seed((guint32)options->seed);
}

static struct runtime *runtime_new(struct run *run, int id)
{
    struct runtime *runtime = g_new0(struct runtime, 1);

    runtime->run = run;
    runtime->id = id;
    runtime->context = JSGlobalContextCreate(NULL);
    runtime->entries = entries_new();
    runtime->journal = journal_new(runtime);
    runtime->frames = frames_new(runtime, journal_slots(runtime->journal));
    runtime->timers = timers_new(runtime);
    runtime->pool = pool_new(runtime);
    runtime->output = output_new();
    runtime->loop = loop_new(runtime);
    return runtime;
}

static void record_start(struct runtime *runtime)
{
    const struct run_options *options = runtime->run->options;
    g_autofree char *name = g_path_get_basename(options->program);

    RECORD(runtime, EVENT_START, STRING("program", name), INTEGER("seed", options->seed),
           INTEGER("cores", options->cores));
}

static void on_duration_over(void *runtime)
{
    ending_stop(runtime, REASON_FOR);
}

void runtime_main(struct run *run)
{
    start_run(run);
    struct runtime *runtime = runtime_new(run, 0);
    struct alarm duration = {.ring = on_duration_over, .owner = runtime};

    record_start(runtime);
    engine_start(runtime->context, "core/boot", bindings_lookup_function(runtime));
    if (run->options->duration)
        clock_set_alarm(run->clock, &duration, run->options->duration);

    loop_enter_phase(runtime->loop, PHASE_MAIN);
    entries_call(runtime, ENTRY_MAIN, 0, NULL);
    do {
        if (loop_is_alive(runtime->loop))
            loop_run(runtime->loop);
        loop_enter_phase(runtime->loop, PHASE_EXIT);
        entries_call(runtime, ENTRY_BEFORE_EXIT, 0, NULL);
    } while (loop_is_alive(runtime->loop));
    entries_call(runtime, ENTRY_EXIT, 0, NULL);
    g_assert_not_reached();
}
