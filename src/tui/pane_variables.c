/* The variables of every frame, the one that runs first. */
#include "replay/label.h"
#include "tui/pane.h"

static bool is_needed(const struct recording *recording)
{
    return recording->has_variables;
}

/* A frame with variables takes a row for each, under a heading unless it is the top one. */
static size_t count_rows(const struct loop_state *loop, size_t index)
{
    unsigned count = state_frame(loop, index)->variable_count;

    return count + (count > 0 && index + 1 < loop->depth);
}

static void draw_frame(struct canvas *canvas, size_t index, int row)
{
    const struct state *state = canvas->state;
    const struct frame *frame = state_frame(&state->loop, index);
    const struct variable *variables = state_variables(&state->loop, frame);

    if (count_rows(&state->loop, index) > frame->variable_count) {
        struct pen pen = canvas_row(canvas, row++);

        pen_printf(&pen, ROLE_FAINT, " in %s:", label_frame(&state->loop, index).text);
    }
    for (unsigned i = 0; i < frame->variable_count; i++) {
        struct pen pen = canvas_row(canvas, row++);
        bool has_changed = variables[i].changed_at == state->index;

        canvas_gutter(&pen, has_changed);
        pen_write(&pen, has_changed ? STYLE_BOLD : ROLE_PLAIN, variables[i].name);
        pen_write(&pen, ROLE_FAINT, " = ");
        pen_write(&pen, ROLE_CONSTANT | (has_changed ? STYLE_BOLD : 0), variables[i].value);
    }
}

static void draw(struct canvas *canvas)
{
    const struct loop_state *loop = &canvas->state->loop;
    size_t total = 0;

    canvas_title(canvas, "Variables");
    if (loop->folded) {
        canvas_say_empty(canvas, "(unknown: folded)");
        return;
    }
    for (size_t i = 0; i < loop->depth; i++)
        total += count_rows(loop, i);
    if (total == 0)
        canvas_say_empty(canvas, "(none)");

    int row = -(int)canvas_scroll_list(canvas, total);
    for (size_t i = loop->depth; i > 0 && row < canvas_rows(canvas); i--) {
        draw_frame(canvas, i - 1, row);
        row += (int)count_rows(loop, i - 1);
    }
}

const struct pane variables_pane = {.is_needed = is_needed, .draw = draw};
