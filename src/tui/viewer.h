/* Steps through a trace on the terminal, until the user quits. */
#ifndef TUI_VIEWER_H
#define TUI_VIEWER_H

#include "tui/feed.h"

/* Whether there is a terminal to do it on. */
bool viewer_is_possible(void);

/* `name` is what messages call the trace. `signal` receives the one that ended it, or 0. */
bool viewer_run(struct producer producer, const char *name, int *signal, GError **error);
/* The same on a terminal that another screen has open. `q`, or Esc at last, goes back to that. */
bool viewer_visit(struct producer producer, const char *name, int *signal, GError **error);

#endif
