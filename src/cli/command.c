#include "cli/command.h"

#include "base/system.h"

#include <errno.h>
#include <stdio.h>

int bad_usage(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    *error = g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments);
    va_end(arguments);
    return EXIT_USAGE;
}

/* A reader that has seen enough, such as `head`, is no cause for complaint. */
bool finish_output(GError **error)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
        return true;
    return fail_with_errno(error, "standard output");
}
