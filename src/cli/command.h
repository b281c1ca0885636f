/* The commands. Each has a file of its own, and a row in the table in main.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "runtime/options.h"

#define EXIT_USAGE 2
/* A time limit that the command line did not give: input.c decides it. */
#define TIME_LIMIT_UNSET (-1)

/* A parsed command line. */
struct invocation {
    char *output; /* -o, or NULL. */
    bool json;
    struct run_options run; /* FILE is `run.program`. */
};

/* Each returns the exit code. If it sets `error`, main() prints that. */
int command_explain(struct invocation *invocation, GError **error);
int command_run(struct invocation *invocation, GError **error);
int command_view(struct invocation *invocation, GError **error);

#endif
