/* The command line's options: one table gives both the parser and --help. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/command.h"

#include <stdio.h>

struct arguments {
    bool wants_help;
    bool wants_version;
    char **words; /* What is not an option, up to `--`. */
    struct invocation invocation;
};

/* Free `arguments` with arguments_clear() whatever this returns. */
bool arguments_parse(struct arguments *arguments, char **argv, GError **error);
void arguments_clear(struct arguments *arguments);

/* Acts as the run option --`name`. Returns NULL, or what it expected, for the caller to g_free. */
char *arguments_set(struct run_options *run, const char *name, const char *text);

void arguments_print_options(FILE *out);

#endif
