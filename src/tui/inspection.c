#include "tui/inspection.h"

#include "replay/breakpoints.h"
#include "replay/recording.h"

void inspection_init(struct inspection *inspection)
{
    *inspection = (struct inspection){
        .breakpoints = breakpoints_new(),
        .targets = g_array_new(FALSE, FALSE, sizeof(struct target)),
    };
}

void inspection_release(struct inspection *inspection)
{
    g_array_unref(inspection->breakpoints);
    g_array_unref(inspection->targets);
}

struct place inspection_frame_place(const struct inspection *inspection, const struct state *state)
{
    const struct loop_state *loop = &state->loop;
    struct place place = state->place;

    if (inspection->frames_up > 0 && inspection->frames_up < loop->depth)
        place = state_frame(loop, loop->depth - 1 - inspection->frames_up)->place;
    place.source = MAX(place.source, 0);
    return place;
}

struct place inspection_cursor(const struct inspection *inspection, const struct state *state,
                               int *scroll)
{
    struct place place = inspection->visited.line > 0 ? inspection->visited
                                                      : inspection_frame_place(inspection, state);
    const struct source_file *file = recording_source(state->recording, place.source);

    if (!file)
        return (struct place){NO_SOURCE, 0};

    int anchor = CLAMP(place.line, 1, file->line_count);
    int line = source_file_move(file, anchor, *scroll);
    *scroll = source_file_distance(file, anchor, line);
    return (struct place){place.source, line};
}

struct window lens_window(const struct lens *lens, int64_t duration)
{
    return lens->window.length > 0 ? lens->window : (struct window){0, duration + 1};
}

void lens_show(struct lens *lens, struct window window, int64_t duration)
{
    int64_t last_start = duration + 1 - window.length;

    window.start = CLAMP(window.start, 0, last_start);
    lens->window = last_start > 0 ? window : (struct window){0};
}

void lens_follow(struct lens *lens, const struct state *state)
{
    struct window window = lens_window(lens, state->recording->duration);

    if (lens->cursor_step == state->index)
        return;
    lens->cursor_step = state->index;
    lens->cursor = state->time;
    if (lens->cursor >= window.start && lens->cursor < window.start + window.length)
        return;
    window.start = lens->cursor - window.length / 2;
    lens_show(lens, window, state->recording->duration);
}
