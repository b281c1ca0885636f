/* A trace never says that a promise is gone, so only the latest are kept. */
#include "replay/apply.h"

static struct promise *find(const struct state *state, int64_t id)
{
    return (struct promise *)state_promise(&state->loop, id);
}

char *apply_promise(struct state *state, const struct trace_event *event)
{
    struct loop_state *loop = &state->loop;
    size_t index = loop->promises_made++ % PROMISE_HISTORY;

    if (index == loop->store->promises->len)
        g_array_set_size(loop->store->promises, index + 1);
    g_array_index(loop->store->promises, struct promise, index) = (struct promise){
        .id = event->number.id,
        .made_by = recording_intern(state->recording, event->string.by),
        .origin = apply_current_place(state),
    };
    return NULL;
}

char *apply_settle(struct state *state, const struct trace_event *event)
{
    struct promise forgotten = {.id = event->number.id, .origin.source = NO_SOURCE};
    struct promise *promise = find(state, event->number.id);

    if (!promise)
        promise = &forgotten;
    promise->state = event->number.rejected ? PROMISE_REJECTED : PROMISE_FULFILLED;
    apply_copy_value(promise->value, event->string.value);
    state->loop.settled = *promise;
    state->step.settles = true;
    return NULL;
}

char *apply_unhandled(struct state *state, const struct trace_event *event)
{
    struct promise *promise = find(state, event->number.id);

    if (promise)
        promise->unhandled = true;
    apply_name_step(state, STEP_UNHANDLED);
    state->step.promise = event->number.id;
    return NULL;
}
