/* Goes forwards through a trace, a step at a time. */
#ifndef REPLAY_STEPPER_H
#define REPLAY_STEPPER_H

#include "replay/state.h"
#include "trace/reader.h"

/* Told of each event once it has been applied. */
typedef void stepper_observer(void *context, const struct trace_event *event,
                              const struct state *state);

struct stepper {
    struct trace_reader *reader;
    struct state state;
    stepper_observer *observer; /* May be NULL. */
    void *context;
    bool started, mid_step;
    unsigned step_events;
};

enum stepper_status {
    STEPPER_STEPPED,
    STEPPER_STARVED, /* The state may be in the middle of a step: ask again. */
    STEPPER_FINISHED,
};

/* Takes over `reader`, which must be at the start. The state is before the first step. */
void stepper_init(struct stepper *stepper, struct trace_reader *reader,
                  struct recording *recording);
void stepper_clear(struct stepper *stepper);
enum stepper_status stepper_next(struct stepper *stepper, bool wait);

#endif
