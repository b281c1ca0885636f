/* loopscope FILE */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/viewer_copy.h"
#include "tui/viewer.h"

#include <stdlib.h>

#define EXIT_BY_SIGNAL 128

struct viewing {
    const struct input *input;
    struct output_file copy;
};

static void hold_run(void *viewing, bool is_held)
{
    input_hold(((struct viewing *)viewing)->input, is_held);
}

static void stop_run(void *viewing)
{
    input_interrupt(((struct viewing *)viewing)->input);
}

static int open_copy(void *context, const char *path, const struct recording *recording,
                     GError **error)
{
    struct viewing *viewing = context;

    if (viewer_copy_open(&viewing->copy, path, viewing->input, recording, error))
        return viewing->copy.descriptor;
    output_file_close(&viewing->copy);
    return -1;
}

static void close_copy(void *context, bool is_kept, GError **error)
{
    struct viewing *viewing = context;

    if (is_kept)
        output_file_commit(&viewing->copy, error);
    output_file_close(&viewing->copy);
}

int view_input(struct input *input, bool is_visit, GError **error)
{
    struct viewing viewing = {.input = input};
    struct producer producer = {
        .descriptor = input->descriptor,
        .hold = input->is_trace ? NULL : hold_run,
        .stop = input->is_trace ? NULL : stop_run,
        .open_copy = open_copy,
        .close_copy = close_copy,
        .run = &viewing,
    };
    int signal = 0;

    if (!(is_visit ? viewer_visit : viewer_run)(producer, input->name, &signal, error))
        return EXIT_FAILURE;
    return signal ? EXIT_BY_SIGNAL + signal : EXIT_SUCCESS;
}

int command_view(struct invocation *invocation, GError **error)
{
    struct run_options *options = &invocation->run;
    struct input input;
    int code = EXIT_FAILURE;

    if (!viewer_is_possible())
        return command_explain(invocation, error);
    if (input_open(&input, options, true, error) && input_start(&input, options, error))
        code = view_input(&input, false, error);
    input_close(&input);
    return code;
}
