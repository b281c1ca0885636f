/* loopscope explain FILE */
#include "base/system.h"
#include "cli/command.h"
#include "cli/input.h"
#include "replay/explain.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

/* A reader that has seen enough, such as `head`, is no cause for complaint. */
static bool finish_output(GError **error)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
        return true;
    return fail_with_errno(error, "standard output");
}

int command_explain(struct invocation *invocation, GError **error)
{
    struct input input;
    bool is_told = input_open(&input, &invocation->run, false, error) &&
                   input_start(&input, &invocation->run, error);

    /* So that the run is still ended and cleaned up when the pipe closes. */
    signal(SIGPIPE, SIG_IGN);
    is_told = is_told && explain_trace(input.descriptor, input.name, stdout, error) &&
              finish_output(error);
    input_close(&input);
    return is_told ? EXIT_SUCCESS : EXIT_FAILURE;
}
