#include "replay/label.h"
#include "replay/notes.h"
#include "tui/branch_view.h"
#include "tui/strips.h"

static int measure(const struct pen *pen, struct hint hint)
{
    return pen_measure(pen, hint.keys) + pen_measure(pen, hint.action) + 3;
}

void strip_hint(struct pen *pen, struct hint hint)
{
    pen_printf(pen, STYLE_BOLD, " %s", hint.keys);
    pen_printf(pen, ROLE_FAINT, " %s ", hint.action);
}

void strip_keys(struct pen pen, const struct view *view)
{
    const struct player *player = &view->player;
    const struct hint step = {"←→", "step"};
    const struct hint loop = {"l", "loop"};
    const struct hint help = {"?", "help"};
    const struct hint quit = {"q", view->is_visit ? "back" : "quit"};
    const struct hint why = {"w", "why"};
    size_t count = findings_count(replay_recording(player->replay)->findings);
    struct label findings = count > 0 ? label_count(count, "finding") : label_format("no findings");
    const struct hint paused[] = {
        step,
        {"↑↓", "callback"},
        {"Space", "play"},
        why,
        {"f", findings.text},
        {"Tab", "pane"},
        {"t", "timeline"},
        {"/", "search"},
        {"b", "break"},
        {"s", "over"},
        {"g/G", "start/end"},
        {0},
    };
    const struct hint moving[] = {{"Space", "pause"}, {"+/-", "speed"}, step, {0}};
    const struct hint focused[] = {
        step, {"j/k", "scroll"}, why, {"z", "zoom"}, {"Tab", "pane"}, {"Esc", "back"}, {0},
    };
    const struct hint in_source[] = {
        {"j/k", "line"},
        {"b", "breakpoint"},
        {"c", "continue"},
        {"B", "files"},
        {"Tab", "pane"},
        {"Esc", "back"},
        {0},
    };
    const struct hint in_stack[] = {
        step, {"j/k", "frame"}, {"v", "variables"}, why, {"Tab", "pane"}, {"Esc", "back"}, {0},
    };
    const struct hint in_timeline[] = {
        {",/.", "seek"},
        {"+/-", "zoom"},
        {"[/]", "pan"},
        step,
        {"j/k", "lanes"},
        {"Esc", "back"},
        {0},
    };
    const struct hint *const in_pane[PANE_COUNT] = {
        [PANE_NONE] = paused,
        [PANE_SOURCE] = in_source,
        [PANE_STACK] = in_stack,
        [PANE_TIMELINE] = in_timeline,
    };
    const struct hint at_finding[] = {{"f/F", "next/previous"}, why, step, {"Esc", "close"}, {0}};
    const struct hint at_verdict[] = {step, {"Space", "play"}, why, {"Esc", "close"}, {0}};
    const struct hint at_link[] = {{"Esc", "back to the answer"}, why, step, {0}};
    const struct hint *hint = in_pane[view->focus] ? in_pane[view->focus] : focused;

    if (player->notice) {
        pen_printf(&pen, ROLE_WARNING | STYLE_BOLD, " %s", player->notice);
        return;
    }
    if (player->mode != PLAYER_PAUSED)
        hint = moving;
    else if (prediction_is_telling(view))
        hint = at_verdict;
    else if (finding_view_is_open(view))
        hint = at_finding;
    else if (why_view_can_return(view))
        hint = at_link;

    bool has_loops = replay_recording(player->replay)->loops->len > 1;
    if (view->producer.branch.race)
        strip_hint(&pen, (struct hint){"r", "first branch"});
    else if (player->mode == PLAYER_PAUSED && branch_view_is_offered(view))
        strip_hint(&pen, (struct hint){"r", "other branch"});
    if (hint == paused && notes_exist(replay_recording(player->replay)->notes)) {
        strip_hint(&pen, *hint++);
        strip_hint(&pen, (struct hint){"i", "next note"});
    }
    int reserved = measure(&pen, help) + measure(&pen, quit) - 1;
    if (has_loops)
        reserved += measure(&pen, loop);
    for (; hint->keys && measure(&pen, *hint) + reserved <= pen_room(&pen); hint++)
        strip_hint(&pen, *hint);
    if (has_loops)
        strip_hint(&pen, loop);
    strip_hint(&pen, help);
    strip_hint(&pen, quit);
}
