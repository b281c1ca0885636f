/* The parts of a state and of a recording that grow. Views go through state.h and recording.h. */
#ifndef REPLAY_STORE_H
#define REPLAY_STORE_H

#include "replay/recording.h"
#include "replay/table.h"
#include "trace/decode.h"

/* The lists of a loop: one for each queue, then these. */
enum {
    LIST_WAITING = NO_QUEUE,
    LIST_POOL_QUEUE,
    LIST_COUNT,
};

struct loop_store {
    struct table tasks; /* Those that wait or are queued. */
    struct table jobs;  /* Those that are queued or running. */
    GArray *lists, *frames, *variables, *lanes;
    GArray *promises; /* A ring of PROMISE_HISTORY. */
};

void state_init(struct state *state, struct recording *recording);
void state_clear(struct state *state);
/* Adds every array that the state leads to. Their bytes and the state's own are all that it is. */
void state_list_arrays(const struct state *state, GPtrArray *arrays);
struct table_list *state_list(const struct loop_state *loop, unsigned list);

struct recording *recording_new(const char *name, bool real_clock);
void recording_free(struct recording *recording);
/* A copy that lasts as long as the recording, cut if it is very long. NULL stays NULL. */
const char *recording_intern(struct recording *recording, const char *text);
/* The first path that is given names the run. Accepts NULL. */
void recording_set_program(struct recording *recording, const char *path);
/* Does nothing if an earlier pass has added it. */
void recording_add_source(struct recording *recording, int id, const char *path, const char *text);
/* To be told of each event once, with the state that it led to. */
void recording_note(struct recording *recording, const struct trace_event *event,
                    const struct state *state);

#endif
