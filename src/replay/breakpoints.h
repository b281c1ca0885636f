/* A set of lines, held in a GArray of struct place. */
#ifndef REPLAY_BREAKPOINTS_H
#define REPLAY_BREAKPOINTS_H

#include "replay/state.h"

GArray *breakpoints_new(void);
bool breakpoints_have(const GArray *breakpoints, struct place place);
/* Returns whether the line has one now. */
bool breakpoints_toggle(GArray *breakpoints, struct place place);

#endif
