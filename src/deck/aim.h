/* One condition of a fix-it goal, such as "p99 under 50 ms", and whether a run meets it. */
#ifndef DECK_AIM_H
#define DECK_AIM_H

#include "replay/findings/findings.h"

enum aim_kind {
    AIM_CLEAN_END, /* Part of every goal, or a crash would be the quickest fix. */
    AIM_LATENCY,
    AIM_RATE,
    AIM_ERRORS,
    AIM_DURATION,
    AIM_NO_FINDING,
    AIM_OUTPUT,
};

struct aim {
    enum aim_kind kind;
    char *wording;
    char *subject; /* The load's method and path, or NULL for every load; or the expected output. */
    int64_t bound; /* Microseconds or a count. */
    unsigned percentile;
    enum finding_kind finding;
};

struct aim_result {
    bool is_met;
    struct label seen; /* Such as "1,002 ms". Safe, and perhaps empty. */
};

/* NULL if the line is no condition. */
struct aim *aim_parse(const char *line);
struct aim *aim_for_output(const char *expected);
struct aim *aim_for_clean_end(void);
void aim_free(void *aim);

/* A struct aim_result for each aim, for the caller to unref. `end` is the last step of a run. */
GArray *aims_check(const GPtrArray *aims, const struct state *end);
bool aims_are_met(const GArray *results);

#endif
