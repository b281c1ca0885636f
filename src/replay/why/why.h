/* Answers why a task runs when it does, and why the process is still alive. */
#ifndef REPLAY_WHY_WHY_H
#define REPLAY_WHY_WHY_H

#include "replay/label.h"

enum why_role {
    WHY_HEADING,
    WHY_REMARK,
    WHY_LINK, /* It tells of something that can be seen at `step`. */
};

struct why_row {
    enum why_role role;
    char *text; /* Safe to send to a terminal. */
    size_t step;
};

/* The task that a step is about: the one that it moved, or else the one that runs. Or NULL. */
const struct task *why_subject(const struct state *state);

/*
 * The answer as an array of why_row, for the caller to unref. `task` is one of state->loop's that
 * waits, is queued, runs or has just run or been cancelled. With NULL, only the process is told of.
 */
GArray *why_answer(const struct state *state, const struct task *task);

/* The rule by which `ahead` runs before `task`, when both are ready. */
struct label why_rule(const struct task *ahead, const struct task *task);

#endif
