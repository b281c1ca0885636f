/*
 * A function, that of `task`, awaited `count` independent calls in turn, the last at `other_place`.
 * Together they took `time`, and the cost is what overlapping them would save.
 */
#include <string.h>

#include "replay/findings/dependence.h"
#include "replay/findings/detector.h"

#define LONG_AWAIT MILLISECONDS(5)
/* Of functions that are paused at once. Any more are the same few functions over again. */
#define FOLLOWED 64

struct series {
    int64_t first, next; /* Tasks. */
    struct place start, place;
    size_t step;
    int64_t count, total, longest;
    struct dependence dependence;
};

struct memory {
    struct series paused[FOLLOWED];
    struct series running; /* It has no count unless the running task carries one on. */
    /* For a line, the function that last paused there. */
    unsigned last_colour[FOLLOWED];
};

static struct series *slot_for(struct memory *memory, unsigned colour)
{
    return &memory->paused[colour % FOLLOWED];
}

/* Empty for a minified line, of which nothing can be told. */
static const char *line_at(const struct watch *watch, struct place place)
{
    const char *line =
        source_file_line(recording_source(watch->state->recording, place.source), place.line);

    return strnlen(line, LONGEST_LINE_READ) < LONGEST_LINE_READ ? line : "";
}

static bool was_work(const struct watch *watch, const struct task *task)
{
    const struct promise *promise = state_promise(watch->loop, task->promise);
    const char *line = line_at(watch, task->place);

    /* What follows a failure is a retry or a fallback. */
    return task->waits_for && *line && !(promise && promise->state == PROMISE_REJECTED) &&
           dependence_is_work(line, task->waits_for);
}

static void note_resumption(const struct watch *watch, struct memory *memory)
{
    const struct task *task = &watch->loop->current.task;
    struct series *series = &memory->running;
    int64_t waited = task->since - task->lineage.made;

    series->count = 0;
    if (task->kind != TASK_AWAIT || waited < LONG_AWAIT || !was_work(watch, task))
        return;

    /* Several functions that each go round one line share the work out already. */
    const struct series *paused = slot_for(memory, task->colour);
    bool is_shared = place_equals(paused->place, task->place) &&
                     memory->last_colour[task->place.line % FOLLOWED] != task->colour;
    if (paused->next == task->id && !is_shared)
        *series = *paused;
    else
        *series = (struct series){
            .first = task->id, .start = task->place, .step = task->lineage.made_step};
    series->place = task->place;
    series->count++;
    series->total += waited;
    series->longest = MAX(series->longest, waited);
    dependence_add_result(&series->dependence, line_at(watch, task->place), task->waits_for);
    if (series->total - series->longest < LONG_DELAY)
        return;
    watch_raise(watch, series->first,
                &(struct finding){
                    .place = series->start,
                    .step = series->step,
                    .cost = series->total - series->longest,
                    .time = series->total,
                    .count = series->count,
                    .task = *task,
                    .other_place = task->place,
                });
}

static void note_pause(const struct watch *watch, struct memory *memory)
{
    const struct task *task = state_task(watch->loop, watch->event->number.id);
    struct series *series = &memory->running;

    memory->last_colour[task->place.line % FOLLOWED] = task->colour;
    if (series->count == 0 || task->colour != watch->loop->current.task.colour || !task->waits_for)
        return;
    if (!dependence_holds(&series->dependence, task->waits_for,
                          place_equals(task->place, series->place))) {
        series->next = task->id;
        *slot_for(memory, task->colour) = *series;
    }
    series->count = 0;
}

static void note(const struct watch *watch)
{
    const struct trace_event *event = watch->event;
    struct memory *memory = watch->memory;

    if (event->kind == EVENT_RUN)
        note_resumption(watch, memory);
    else if (event->kind == EVENT_WAIT && event->number.task_kind == TASK_AWAIT)
        note_pause(watch, memory);
    else if (event->kind == EVENT_LINE && memory->running.count > 0 && watch->loop->depth == 1)
        dependence_add_line(&memory->running.dependence, line_at(watch, watch->state->place));
}

static void describe(GString *text, const struct finding *finding,
                     const struct recording *recording)
{
    prose_say(text, "%s awaited %s one after another, at %s", prose_task(&finding->task).text,
              label_count((uint64_t)finding->count, "call").text,
              prose_line(recording, finding->place).text);
    if (!place_equals(finding->place, finding->other_place))
        g_string_append_printf(text, " up to line %d", finding->other_place.line);
    g_string_append_printf(text, ", which took %s.", label_duration(finding->time).text);
    prose_say(text, "If they are independent, overlapping them could save %s.",
              label_duration(finding->cost).text);
}

const struct detector serial_awaits_detector = {
    .name = "serial-awaits",
    .remedy = "Start the calls first, and await them together with Promise.all; if there are many, "
              "limit how many run at once.",
    .events = ON(EVENT_RUN) | ON(EVENT_WAIT) | ON(EVENT_LINE),
    .memory_size = sizeof(struct memory),
    .note = note,
    .describe = describe,
};
