/* The signals that matter to a full-screen program. */
#ifndef TUI_SIGNALS_H
#define TUI_SIGNALS_H

#include <poll.h>

/* Starts to note resize, suspend and requests to end. When the process crashes, `on_crash` is
 * called first; it must be safe in a signal handler. */
void signals_catch(void (*on_crash)(void));
void signals_release(void);

/* Takes the most urgent signal that has been noted, or 0. */
int signals_take(void);

/* poll(), which also returns when a signal has been noted, even before the call. */
void signals_poll(struct pollfd *descriptors, nfds_t count, int timeout_ms);

/* Calls `before`, then stops the process as Ctrl-Z does. Returns when it is continued. */
void signals_stop(void (*before)(void));

#endif
