/* Says in plain words which races a run took the rarer side of. */
#ifndef CLI_EXPLORE_REASONS_H
#define CLI_EXPLORE_REASONS_H

/* A line of safe text for each of the trace's first `count` flipped races. The caller frees it. */
char *reasons_for_flips(int trace, unsigned count);

#endif
