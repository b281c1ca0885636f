/* A whole run as one timeline: what its loops and pool threads did, all taken together. */
#ifndef COMPARE_PROFILE_H
#define COMPARE_PROFILE_H

#include "compare/figures.h"

/* Where lanes differ, the last of these counts. */
enum doing {
    DOING_NOTHING, /* The run, or what was recorded of it, is over. */
    DOING_SLEEP,
    DOING_LITTLE, /* Asleep for the most part. */
    DOING_POOL_WORK,
    DOING_JAVASCRIPT,
    DOING_BLOCK,
    DOING_COUNT,
};

/* Divides the time from 0 to `scale` into `count` equal parts, and says what took most of each. */
void profile_measure(const struct figures *figures, int64_t scale, enum doing *doings, int count);

/* One word, such as "asleep". */
const char *doing_name(enum doing doing);

#endif
