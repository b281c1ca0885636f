#include "cli/arguments.h"
#include "lessons/lessons.h"

#include <stdlib.h>
#include <string.h>

#define VERSION "0.1.0"

struct command {
    const char *name; /* NULL for the last two, which need none: with a FILE, and without. */
    int (*function)(struct invocation *invocation, GError **error);
    bool takes_output, takes_json;
    const char *usage;
    const char *help;
};

static const struct command commands[] = {
    {"run", command_run, true, false, "run FILE [-o TRACE]", "Run without a screen, as Node would"},
    {"explain", command_explain, false, true, "explain FILE [--json]",
     "Tell a run or a trace as plain text"},
    {"compare", command_compare, false, true, "compare FILE...",
     "Set runs side by side; see also --vary"},
    {"export", command_export, true, false, "export FILE --to FORMAT",
     "Write a run or a trace for another viewer"},
    {"source", command_source, false, false, "source LESSON",
     "Print a lesson's program, to edit a copy"},
    {NULL, command_view, false, false, "FILE", "Step through a program, or replay a trace"},
    {NULL, command_menu, false, false, "", "Choose from the built-in lessons"},
};

static void print_help(FILE *out)
{
    fputs("loopscope shows a Node.js program running on the event loop.\n\nUsage:\n", out);
    for (size_t index = 0; index < G_N_ELEMENTS(commands); index++)
        fprintf(out, "  loopscope %-23s %s\n", commands[index].usage, commands[index].help);
    fputs("\nFILE may be a lesson's name or number, or - for standard input. What follows --\n"
          "goes to the program.\n"
          "\nOptions:\n",
          out);
    arguments_print_options(out);
}

static const struct command *find_command(const char *word)
{
    const struct command *command = commands;

    while (command->name && g_strcmp0(command->name, word) != 0)
        command++;
    return command;
}

static bool has_export_options(const struct export_options *options)
{
    return options->format || options->from || options->until || options->size.columns;
}

static int dispatch(struct arguments *arguments, GError **error)
{
    struct invocation *invocation = &arguments->invocation;
    const struct command *command = find_command(arguments->words[0]);
    char **files = arguments->words + (command->name != NULL);

    if (arguments->wants_help || arguments->wants_version) {
        if (arguments->wants_help)
            print_help(stdout);
        else
            puts("loopscope " VERSION);
        return EXIT_SUCCESS;
    }
    /* With no file before it, `--` ends the options, so that a file's name may start with a dash.
     */
    invocation->run.program = files[0];
    if (!files[0] && *invocation->run.arguments)
        invocation->run.program = *invocation->run.arguments++;
    if (!invocation->run.program && !command->name)
        command++;
    else if (!invocation->run.program)
        return bad_usage(error, "no FILE was given");
    if (files[0] && files[1] && !command->name && !g_file_test(files[0], G_FILE_TEST_EXISTS) &&
        !lessons_find(files[0]))
        return bad_usage(error, "there is no command '%s'", files[0]);
    invocation->files = files;
    if (files[0] && files[1] && command->function != command_compare)
        return bad_usage(error, "unexpected '%s': a program's own arguments go after --", files[1]);
    if (invocation->output && !command->takes_output)
        return bad_usage(error, "-o belongs to 'loopscope run' and 'loopscope export'");
    if (invocation->json && !command->takes_json)
        return bad_usage(error, "--json belongs to 'loopscope explain' and 'loopscope compare'");
    if (has_export_options(&invocation->export) && command->function != command_export)
        return bad_usage(error, "--to, --from, --until and --size belong to 'loopscope export'");
    if (invocation->variations->len > 0 && command->function != command_compare)
        return bad_usage(error, "--vary belongs to 'loopscope compare'");
    return command->function(invocation, error);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    struct arguments arguments;

    int code =
        arguments_parse(&arguments, argv, &error) ? dispatch(&arguments, &error) : EXIT_USAGE;
    if (error)
        fprintf(stderr, "loopscope: %s\n", error->message);
    if (error && error->domain == G_OPTION_ERROR)
        fputs("Try 'loopscope --help'.\n", stderr);
    arguments_clear(&arguments);
    return code;
}
