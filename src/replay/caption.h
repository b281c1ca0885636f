/* Says what happened at a step, and why. */
#ifndef REPLAY_CAPTION_H
#define REPLAY_CAPTION_H

#include "replay/state.h"

/* One paragraph of safe text, as a rule within two lines of 78 cells. The caller frees it. */
char *caption_new(const struct state *state);

#endif
