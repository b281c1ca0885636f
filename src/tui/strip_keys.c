#include "tui/strips.h"

struct hint {
    const char *keys, *action;
};

static int measure(const struct pen *pen, struct hint hint)
{
    return pen_measure(pen, hint.keys) + pen_measure(pen, hint.action) + 3;
}

static void draw_hint(struct pen *pen, struct hint hint)
{
    pen_printf(pen, STYLE_BOLD, " %s", hint.keys);
    pen_printf(pen, ROLE_FAINT, " %s ", hint.action);
}

void strip_keys(struct pen pen, const struct view *view)
{
    const struct player *player = &view->player;
    const struct hint step = {"←→", "step"};
    const struct hint help = {"?", "help"};
    const struct hint quit = {"q", "quit"};
    const struct hint paused[] = {
        step, {"↑↓", "callback"}, {"Space", "play"}, {"g/G", "start/end"}, {"Tab", "pane"}, {0},
    };
    const struct hint moving[] = {{"Space", "pause"}, {"+/-", "speed"}, step, {0}};
    const struct hint focused[] = {
        step, {"j/k", "scroll"}, {"z", "zoom"}, {"Tab", "pane"}, {"Esc", "back"}, {0},
    };
    const struct hint *hint = view->focus == PANE_NONE ? paused : focused;

    if (player->notice) {
        pen_printf(&pen, ROLE_WARNING | STYLE_BOLD, " %s", player->notice);
        return;
    }
    if (player->mode != PLAYER_PAUSED)
        hint = moving;

    int reserved = measure(&pen, help) + measure(&pen, quit) - 1;
    for (; hint->keys && measure(&pen, *hint) + reserved <= pen_room(&pen); hint++)
        draw_hint(&pen, *hint);
    draw_hint(&pen, help);
    draw_hint(&pen, quit);
}
