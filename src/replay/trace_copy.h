/* Writes out the trace that a replay reads, a piece at a time. */
#ifndef REPLAY_TRACE_COPY_H
#define REPLAY_TRACE_COPY_H

#include "replay/replay.h"

struct trace_copy {
    struct trace_input *input;
    int descriptor;
    uint64_t written, length;
    bool is_partial; /* More was still to come, so it ends after the events indexed. */
};

/* It borrows the replay and the descriptor. */
struct trace_copy trace_copy_begin(const struct replay *replay, int descriptor);
/* Call it until `written` reaches `length`. On failure it returns false, with errno set. */
bool trace_copy_continue(struct trace_copy *copy);

#endif
