/* The pieces that the reports of `explore` and `check` share. All go to stdout, as safe text. */
#ifndef CLI_EXPLORE_REPORT_H
#define CLI_EXPLORE_REPORT_H

#include "cli/explore/exploration.h"

/* The words that, after `loopscope run FILE`, give the outcome. The caller frees them. */
char **report_options(const struct invocation *invocation, const struct outcome *outcome);
/* The races that decide the outcome, and the command that gives it. */
void report_way(const struct invocation *invocation, const struct outcome *outcome);
/* A sentence on whether the search was complete, and if not why. */
void report_extent(const struct exploration *exploration);

/* The first line in which two outputs differ, from 0. */
size_t report_first_difference(GBytes *first, GBytes *second);
/* At most `most` lines from line `from`, and how many there are on either side. */
void report_lines(GBytes *output, size_t from, size_t most);

#endif
