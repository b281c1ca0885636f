/* A promise was rejected with `text` and had no handler. The line is where the rejection began. */
#include "replay/findings/detector.h"

/* Rejections are reported when the queues have drained, so only the latest are ever asked for. */
#define REMEMBERED 256

struct rejection {
    int64_t promise;
    struct place place;
    char value[VALUE_SIZE];
};

struct memory {
    struct rejection rejections[REMEMBERED];
};

static struct rejection *slot_for(const struct watch *watch, int64_t promise)
{
    return &((struct memory *)watch->memory)->rejections[(uint64_t)promise % REMEMBERED];
}

static struct place place_of_rejection(const struct watch *watch, const struct promise *promise)
{
    const struct step *step = &watch->state->step;
    const struct task *task = &watch->loop->current.task;
    const struct rejection *awaited = slot_for(watch, task->promise);

    if (awaited->promise == task->promise && g_str_equal(awaited->value, promise->value))
        return awaited->place;
    if (step->kind == STEP_RETURN && step->way == RETURN_THROW)
        return step->frame.place;
    if (watch->loop->depth > 0)
        return watch->state->place;
    return promise->origin.line > 0 ? promise->origin : task_origin(task);
}

static void note(const struct watch *watch)
{
    const struct trace_event *event = watch->event;
    struct rejection *slot = slot_for(watch, event->number.id);

    if (event->kind == EVENT_UNHANDLED) {
        struct finding finding = {.place = watch->state->place, .step = watch->state->index};

        if (slot->promise == event->number.id) {
            finding.place = slot->place;
            g_strlcpy(finding.text, slot->value, sizeof finding.text);
        }
        watch_raise(watch, event->number.id, &finding);
    } else if (event->number.rejected) {
        const struct promise *promise = &watch->loop->settled;

        slot->place = place_of_rejection(watch, promise);
        slot->promise = promise->id;
        g_strlcpy(slot->value, promise->value, sizeof slot->value);
    }
}

static void describe(GString *text, const struct finding *finding,
                     const struct recording *recording)
{
    prose_say(text, "A promise was rejected");
    if (finding->place.line > 0)
        g_string_append_printf(text, " at %s", prose_line(recording, finding->place).text);
    if (*finding->text)
        g_string_append_printf(text, " (%s)", prose_quote(finding->text).text);
    g_string_append(text, ", and had no handler when the ticks and microtasks had drained. Unless "
                          "'unhandledRejection' has a listener, that ends the process.");
}

const struct detector unhandled_rejection_detector = {
    .name = "unhandled-rejection",
    .remedy =
        "Await the promise inside try and catch, or give it a .catch() as soon as it is made.",
    .events = ON(EVENT_SETTLE) | ON(EVENT_UNHANDLED),
    .memory_size = sizeof(struct memory),
    .note = note,
    .describe = describe,
};
