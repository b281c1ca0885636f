/* Runs side by side. It fills up as their traces are read. */
#ifndef COMPARE_COMPARISON_H
#define COMPARE_COMPARISON_H

#include "compare/difference.h"
#include "compare/figures.h"

#include <stdio.h>

enum measure {
    MEASURE_DURATION,
    MEASURE_LOOP_DELAY,
    MEASURE_RATE, /* From here on they are a load's. */
    MEASURE_P50,
    MEASURE_P99,
    MEASURE_ERRORS,
    MEASURE_COUNT,
};

/* Its text is untrusted. */
struct compared_run {
    char *label;
    char *file;
    GPtrArray *settings; /* What was varied: a name, its value, the next name and so on. */
    char *series;        /* In a sweep, its label less the swept setting. Otherwise NULL. */
    double position;     /* In a sweep, the swept setting's value. */
    bool is_started;
    struct figures *figures; /* NULL until it is over. */
};

/* The loads of different runs that belong in one table. */
struct load_group {
    const char *request; /* NULL if each run has one load at most, and they differ. */
    unsigned repeat;     /* How many earlier loads of a run have the same request. */
};

struct comparison {
    char *title;
    char *swept;     /* The name of the numeric setting along which a curve runs, or NULL. */
    GPtrArray *runs; /* Of struct compared_run. */
    GArray *loads;   /* Of struct load_group. */
    unsigned measured;
    struct difference *difference; /* NULL until all are measured. */
};

struct comparison *comparison_new(void);
void comparison_free(struct comparison *comparison);
/* The caller fills it in, and the comparison frees what it holds. */
struct compared_run *comparison_add(struct comparison *comparison);
/* Reads some more of a trace. Returns false if none is waiting to be read. */
bool comparison_read(struct comparison *comparison, int64_t microseconds);
bool comparison_is_whole(const struct comparison *comparison);

struct compared_run *comparison_run(const struct comparison *comparison, unsigned index);
/* NULL until they are whole. */
const struct figures *run_figures(const struct compared_run *run);

/* Microseconds, requests a second or a count; NAN if it has none. `group` is for a load's. */
double run_measure(const struct compared_run *run, enum measure measure,
                   const struct load_group *group);
/*
 * Whether the figures of a run can be held against the others. If it broke off they cannot,
 * unless no run did better.
 */
bool comparison_trusts(const struct comparison *comparison, const struct compared_run *run);
/* The largest figure that it trusts, or 0. */
double comparison_peak(const struct comparison *comparison, enum measure measure,
                       const struct load_group *group);

/* Prints it as docs/compare.md describes. It must be whole. */
void comparison_print_json(const struct comparison *comparison, FILE *out);

#endif
