/* loopscope FILE */
#include "cli/command.h"
#include "cli/input.h"
#include "tui/viewer.h"

#include <stdlib.h>

#define EXIT_BY_SIGNAL 128

static void hold_run(void *input, bool is_held)
{
    input_hold(input, is_held);
}

static int view(struct input *input, GError **error)
{
    struct producer producer = {input->descriptor, input->is_trace ? NULL : hold_run, input};
    int signal = 0;

    if (!viewer_run(producer, input->name, &signal, error))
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
        code = view(&input, error);
    input_close(&input);
    return code;
}
