/* How far each load has got. The supervisor reads this, so it is told however the run ends. */
#ifndef RUNTIME_LOAD_TALLY_H
#define RUNTIME_LOAD_TALLY_H

#include "runtime/load/plan.h"

enum load_stage {
    LOAD_AWAITS_LISTEN,
    LOAD_AWAITS_TIME,
    LOAD_STARTED,
};

struct load_tally {
    char request[64]; /* The start of its method and path. */
    int64_t port;
    int64_t count;

    enum load_stage stage;
    int64_t start;
    int64_t last_end;
    _Atomic int64_t ended;
    int64_t failed;   /* Without an answer, or with a 5xx status. */
    int64_t refusals; /* With a 4xx status. */
    char first_error[48];
};

struct tallies {
    _Atomic int count;
    struct load_tally each[MOST_LOADS];
};

struct load_tally *tallies_add(struct tallies *tallies, const struct load_plan *plan);

/* "120 of 500 requests (24%)", for the caller to g_free, or NULL if no load is under way. */
char *tallies_describe_progress(const struct tallies *tallies);
/* Appends a line for stderr about each load. */
void tallies_report(const struct tallies *tallies, bool omits_figures, GString *lines);

#endif
