#include "tui/pane.h"

#define AS_ROW(id, name) [id] = &(name),

static const struct pane *const panes[PANE_COUNT] = {PANES(AS_ROW)};

bool pane_is_needed(enum pane_id id, const struct recording *recording)
{
    return id != PANE_NONE && (!panes[id]->is_needed || panes[id]->is_needed(recording));
}

void pane_draw(enum pane_id id, struct canvas *canvas)
{
    canvas_border(canvas);
    panes[id]->draw(canvas);
}
