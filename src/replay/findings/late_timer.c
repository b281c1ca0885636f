/*
 * A timer, `task`, ran long after it was due. Either `other` blocked the loop at `other_place` for
 * `time`, or that is 0 and many shorter callbacks ran in between.
 */
#include "replay/findings/detector.h"

struct memory {
    struct place blocker_place; /* Where loop->blocker spent its time. */
};

static void note_start(const struct watch *watch, const struct memory *memory)
{
    const struct task_run *run = &watch->loop->current, *blocker = &watch->loop->blocker;
    int64_t due = task_due(&run->task);

    if (run->task.queue != QUEUE_TIMERS || run->start - due < LONG_DELAY)
        return;

    struct finding finding = {
        .place = task_origin(&run->task),
        .step = watch->state->index,
        .cost = run->start - due,
        .task = run->task,
    };
    if (state_is_late_for_blocker(watch->loop)) {
        finding.other = blocker->task;
        finding.other_place = memory->blocker_place;
        finding.time = blocker->end - blocker->start;
    }
    /* A library's own timers, such as those of idle sockets, are none of the program's concern. */
    if (finding.place.line > 0)
        watch_raise(watch, run->task.id, &finding);
}

static void note(const struct watch *watch)
{
    const struct loop_state *loop = watch->loop;
    struct memory *memory = watch->memory;

    if (watch->event->kind == EVENT_RUN)
        note_start(watch, memory);
    else if (loop->blocker.task.id == loop->current.task.id)
        memory->blocker_place = hot_spots_worst(watch->hot_spots, &loop->current.task).place;
}

static void describe(GString *text, const struct finding *finding,
                     const struct recording *recording)
{
    prose_say(text, "%s ran %s late because ", prose_task(&finding->task).text,
              label_duration(finding->cost).text);
    if (finding->time == 0)
        g_string_append(text, "a long run of shorter callbacks kept the loop from its timers.");
    else
        g_string_append_printf(text, "%s blocked the loop.",
                               finding->other_place.line > 0
                                   ? prose_line(recording, finding->other_place).text
                                   : prose_task(&finding->other).text);
    if (finding->task.delay >= 0)
        prose_say(text, "Its delay was %.10g ms.", finding->task.delay);
}

const struct detector late_timer_detector = {
    .name = "late-timer",
    .remedy = "A delay is only a minimum. Shorten what runs ahead of the timer, or move it off the "
              "loop; to know the time, read the clock.",
    .events = ON(EVENT_RUN) | ON(EVENT_DONE),
    .memory_size = sizeof(struct memory),
    .note = note,
    .describe = describe,
};
