/* The panes. A new one is a file, a row in PANES and a place in layout.c. */
#ifndef TUI_PANE_H
#define TUI_PANE_H

#include "tui/canvas.h"

struct pane {
    /* Whether the run has anything to show in it. NULL if every run has. */
    bool (*is_needed)(const struct recording *recording);
    void (*draw)(struct canvas *canvas);
};

/* In the order in which Tab visits them. */
#define PANES(X)                      \
    X(PANE_SOURCE, source_pane)       \
    X(PANE_STACK, stack_pane)         \
    X(PANE_VARIABLES, variables_pane) \
    X(PANE_WAITING, waiting_pane)     \
    X(PANE_READY, ready_pane)         \
    X(PANE_POOL, pool_pane)           \
    X(PANE_PROMISES, promises_pane)   \
    X(PANE_CONSOLE, console_pane)

enum pane_id {
    PANE_NONE,
    PANES(AS_CONSTANT) PANE_COUNT
};

#define DECLARE_PANE(id, name) extern const struct pane name;
PANES(DECLARE_PANE)

bool pane_is_needed(enum pane_id id, const struct recording *recording);
/* Draws the pane, border and all. */
void pane_draw(enum pane_id id, struct canvas *canvas);

#endif
