/* Which events make one step: one change that a learner can name. */
#ifndef REPLAY_GROUPING_H
#define REPLAY_GROUPING_H

#include "replay/state.h"
#include "trace/decode.h"

/* Whether `event` belongs to the step that `state` is in the middle of. */
bool grouping_takes(const struct state *state, const struct trace_event *event);
/* Whether the step is whole, whatever follows. A live run may be silent for long after these. */
bool grouping_is_whole(const struct step *step);

#endif
