/* The variables of the chosen frame, those that it uses of enclosing scopes, and its callers'. */
#include "replay/label.h"
#include "tui/pane.h"

/* A stack may be thousands of frames deep. Choosing a lower frame shows the rest. */
#define MOST_CALLERS 64

struct row {
    const struct variable *variable;
    enum {
        ROW_VARIABLE,
        ROW_FRAME, /* The heading of the frame `index`. */
        ROW_SCOPE, /* The heading of the variable's scope. */
    } kind;
    size_t index;
};

static bool is_needed(const struct recording *recording)
{
    return recording->has_variables;
}

/* A caller's copy is as it was at the call, so it gives way to one that is up to date. */
static bool is_listed(const GArray *rows, const char *scope, const char *name)
{
    for (guint i = 0; i < rows->len; i++) {
        const struct row *row = &g_array_index(rows, struct row, i);

        if (row->kind == ROW_VARIABLE && row->variable->scope == scope &&
            row->variable->name == name)
            return true;
    }
    return false;
}

/* Adds the frame's variables that belong to `scope`, under `heading` if there are any. */
static void add_scope(GArray *rows, const struct loop_state *loop, const char *scope,
                      struct row heading, bool has_heading)
{
    const struct frame *frame = state_frame(loop, heading.index);
    const struct variable *variables = state_variables(loop, frame);

    for (unsigned i = 0; i < frame->variable_count; i++) {
        struct row row = {&variables[i], ROW_VARIABLE, heading.index};

        if (variables[i].scope != scope ||
            is_listed(rows, scope ? scope : frame->name, variables[i].name))
            continue;
        if (has_heading)
            g_array_append_val(rows, heading);
        has_heading = false;
        g_array_append_val(rows, row);
    }
}

static GArray *list_rows(const struct loop_state *loop, size_t chosen)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(struct row));
    const struct frame *frame = state_frame(loop, chosen);
    const struct variable *variables = state_variables(loop, frame);

    add_scope(rows, loop, NULL, (struct row){NULL, ROW_FRAME, chosen}, false);
    for (unsigned i = 0; i < frame->variable_count; i++)
        if (variables[i].scope)
            add_scope(rows, loop, variables[i].scope,
                      (struct row){&variables[i], ROW_SCOPE, chosen}, true);
    for (size_t up = 1; up <= MIN(chosen, MOST_CALLERS); up++)
        add_scope(rows, loop, NULL, (struct row){NULL, ROW_FRAME, chosen - up}, true);
    return rows;
}

static void draw_variable(struct pen *pen, const struct variable *variable, bool has_changed)
{
    canvas_gutter(pen, has_changed);
    pen_write(pen, has_changed ? STYLE_BOLD : ROLE_PLAIN, variable->name);
    pen_write(pen, ROLE_FAINT, " = ");
    pen_write(pen, ROLE_CONSTANT | (has_changed ? STYLE_BOLD : 0), variable->value);
}

static void draw_row(struct pen pen, const struct state *state, const struct row *row)
{
    if (row->kind == ROW_FRAME)
        pen_printf(&pen, ROLE_FAINT, " caller %s:", label_frame(&state->loop, row->index).text);
    else if (row->kind == ROW_SCOPE)
        pen_printf(&pen, ROLE_FAINT, " from %s%s:", row->variable->scope,
                   *row->variable->scope == '(' ? "" : "()");
    else
        draw_variable(&pen, row->variable, row->variable->changed_at == state->index);
}

static void draw(struct canvas *canvas)
{
    const struct loop_state *loop = &canvas->state->loop;

    if (loop->folded || loop->depth == 0) {
        canvas_title(canvas, "Variables");
        canvas_say_empty(canvas, loop->folded ? "(unknown: folded)" : "(no code is running)");
        return;
    }

    size_t chosen = loop->depth - 1 - canvas->inspection->frames_up;
    g_autoptr(GArray) rows = list_rows(loop, chosen);
    size_t first = canvas_scroll_list(canvas, rows->len);

    canvas_title(canvas, "Variables: %s", label_frame(loop, chosen).text);
    if (rows->len == 0)
        canvas_say_empty(canvas, "(none)");
    for (size_t i = first; i < MIN(rows->len, first + (size_t)canvas_rows(canvas)); i++)
        draw_row(canvas_row(canvas, (int)(i - first)), canvas->state,
                 &g_array_index(rows, struct row, i));
}

const struct pane variables_pane = {.is_needed = is_needed, .draw = draw};
