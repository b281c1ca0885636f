/* Reads a trace for the races whose other side could change what the program does. */
#ifndef CLI_EXPLORE_SURVEY_H
#define CLI_EXPLORE_SURVEY_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct branch_point {
    int64_t race;
    /* Equal in two runs that reach the same question by ways that the program cannot tell apart. */
    uint64_t situation;
};

struct survey {
    GArray *branch_points; /* In the order of the run. The caller frees it. */
    bool is_whole;         /* No limit cut the run or its trace short. */
    bool has_load;
};

/* Gives up early, with a survey that is not whole, once rerunner_signal() is set. */
bool survey_trace(int descriptor, struct survey *survey, GError **error);

#endif
