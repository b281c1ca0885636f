/* What Perfetto shows beside the slices: waits and requests as async spans, arrows and counters. */
#ifndef EXPORT_PERFETTO_WAITS_H
#define EXPORT_PERFETTO_WAITS_H

#include "export/chrome_json.h"
#include "export/timeline.h"

struct waits;

/* Borrows both. */
struct waits *waits_new(struct chrome_json *json, struct tracks *tracks);
void waits_free(struct waits *waits);

/* Takes what a timeline_observer is told. */
void waits_observe(struct waits *waits, const struct trace_event *event, const struct state *state,
                   const struct track *track);
/* Writes the counters as they stand. */
void waits_enter_window(struct waits *waits);
/* Ends the spans that are still open. */
void waits_finish(struct waits *waits);

#endif
