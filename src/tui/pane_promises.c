/* The latest promises and their states. */
#include "replay/label.h"
#include "tui/pane.h"

static const style styles[] = {
    [PROMISE_PENDING] = ROLE_PLAIN,
    [PROMISE_FULFILLED] = ROLE_GOOD,
    [PROMISE_REJECTED] = ROLE_ERROR,
};

static bool is_needed(const struct recording *recording)
{
    return recording->has_promises;
}

static void draw(struct canvas *canvas)
{
    const struct promise *promises[PROMISE_HISTORY];
    size_t count = state_promises(&canvas->state->loop, promises, PROMISE_HISTORY);
    size_t first = canvas_scroll_list(canvas, count);

    canvas_title(canvas, "Latest promises");
    if (count == 0)
        canvas_say_empty(canvas, "(none yet)");
    for (size_t i = first; i < count; i++) {
        struct pen pen = canvas_row(canvas, (int)(i - first));

        pen_printf(&pen, styles[promises[i]->state], " %s", label_promise(promises[i]).text);
        if (promises[i]->origin.line > 0)
            canvas_aside(&pen, "line %d", promises[i]->origin.line);
    }
}

const struct pane promises_pane = {.is_needed = is_needed, .draw = draw};
