#include "tui/keys.h"

#include "tui/loop_menu.h"

static void next_step(struct view *view)
{
    player_forward(&view->player, LANDMARK_STEP);
}

static void previous_step(struct view *view)
{
    player_back(&view->player, LANDMARK_STEP);
}

static void next_callback(struct view *view)
{
    player_forward(&view->player, LANDMARK_CALLBACK);
}

static void previous_callback(struct view *view)
{
    player_back(&view->player, LANDMARK_CALLBACK);
}

static void next_output(struct view *view)
{
    player_forward(&view->player, LANDMARK_OUTPUT);
}

static void to_start(struct view *view)
{
    player_to_start(&view->player);
}

static void to_end(struct view *view)
{
    player_to_end(&view->player);
}

static void play_or_pause(struct view *view)
{
    player_toggle(&view->player);
}

static void faster(struct view *view)
{
    player_change_speed(&view->player, 1);
}

static void slower(struct view *view)
{
    player_change_speed(&view->player, -1);
}

static void next_pane(struct view *view)
{
    view_cycle_focus(view, 1);
}

static void previous_pane(struct view *view)
{
    view_cycle_focus(view, -1);
}

static void row_down(struct view *view)
{
    view_scroll(view, 1);
}

static void row_up(struct view *view)
{
    view_scroll(view, -1);
}

static void page_down(struct view *view)
{
    view_scroll(view, view_half_page(view));
}

static void page_up(struct view *view)
{
    view_scroll(view, -view_half_page(view));
}

static void open_help(struct view *view)
{
    player_pause(&view->player);
    view->shows_help = true;
    view->help_scroll = 0;
}

static void repaint(struct view *view)
{
    view->wants_repaint = true;
}

static void quit(struct view *view)
{
    view->wants_to_quit = true;
}

const struct key_binding key_bindings[] = {
    {{"Right", "PgDn"}, "Next step", next_step, page_down},
    {{"Left", "PgUp"}, "Previous step", previous_step, page_up},
    {{"Down"}, "Next callback", next_callback, row_down},
    {{"Up"}, "Previous callback", previous_callback, row_up},
    {{"o"}, "Next output", next_output, NULL},
    {{"f"}, "Next finding", finding_view_next, NULL},
    {{"F"}, "Previous finding", finding_view_previous, NULL},
    {{"w"}, "Why this, why now?", why_view_open, view_back_out},
    {{"l"}, "Choose a loop", loop_menu_open, NULL},
    {{"g", "Home"}, "Start", to_start, NULL},
    {{"G", "End"}, "End, or follow a run", to_end, NULL},
    {{"Space"}, "Play or pause", play_or_pause, page_down},
    {{"+", "="}, "Play faster", faster, NULL},
    {{"-"}, "Play slower", slower, NULL},
    {{"Tab"}, "Next pane", next_pane, NULL},
    {{"Shift-Tab"}, "Previous pane", previous_pane, NULL},
    {{"j"}, "Scroll the pane down", row_down, row_down},
    {{"k"}, "Scroll it up", row_up, row_up},
    {{"Ctrl-D"}, "Half a page down", page_down, page_down},
    {{"Ctrl-U"}, "Half a page up", page_up, page_up},
    {{"z"}, "Zoom the pane", view_toggle_zoom, NULL},
    {{"Enter"}, "Open the chosen row", view_choose, view_choose},
    {{"Esc"}, "Cancel, or go back", view_back_out, view_back_out},
    {{"?", "F1"}, "Help", open_help, view_back_out},
    {{"Ctrl-L"}, "Repaint", repaint, repaint},
    {{"Ctrl-Z"}, "Suspend", NULL, NULL},
    {{"q", "Ctrl-C"}, "Quit", quit, view_back_out},
};

const size_t key_binding_count = G_N_ELEMENTS(key_bindings);

void keys_dispatch(struct view *view, const char *key)
{
    view->player.notice = NULL;
    if (prompt_is_open(&view->prompt)) {
        prompt_type(&view->prompt, key);
        return;
    }
    for (size_t i = 0; i < key_binding_count; i++) {
        const struct key_binding *binding = &key_bindings[i];
        void (*act)(struct view *) =
            view_has_overlay(view) ? binding->act_in_overlay : binding->act;

        if (act && g_strv_contains(binding->keys, key))
            act(view);
    }
}
