/* Which requests a list of them shows, and what it says of each and of the loads. */
#ifndef REPLAY_WATERFALL_H
#define REPLAY_WATERFALL_H

#include "replay/readout.h"
#include "replay/requests.h"

#define WATERFALL_FIGURES 4
#define WATERFALL_LINE_CHARACTERS 30

/* Those that are open or have lately ended, oldest first. The caller frees the array. */
GPtrArray *waterfall_requests(const struct state *state);
/* The request that the step is about, or NO_ID. */
int64_t waterfall_featured(const struct state *state);
/* Just above the oldest open request, unless that leaves the featured one out of sight. */
size_t waterfall_first_row(const struct state *state, const GPtrArray *requests, size_t rows);

/* "2 open, 5 done". */
struct label waterfall_totals(const struct state *state);
/* "on pool", "200 10.5 ms", "ECONNRESET". */
struct readout waterfall_outcome(const struct request *request, bool is_brief);
/* "waiting for the loop". */
struct label waterfall_legend(enum request_part part);
/* "GET /slow: 2 of 4". */
struct label waterfall_load(const struct state *state, unsigned index);
/* Fills `out` with such as "3 errors" and "p99 12 ms", and returns how many there are. */
size_t waterfall_figures(const struct state *state, unsigned index,
                         struct readout out[WATERFALL_FIGURES]);

#endif
