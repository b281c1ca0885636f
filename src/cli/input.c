#include "cli/input.h"

#include "base/system.h"
#include "cli/command.h"
#include "runtime/cost.h"
#include "runtime/supervisor.h"
#include "trace/sniff.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEFAULT_TIME_LIMIT (60 * SECOND)

static bool is_trace(int descriptor)
{
    char start[TRACE_SNIFF_LENGTH];
    ssize_t length = pread(descriptor, start, sizeof start, 0);

    return length > 0 && trace_sniff(start, (size_t)length);
}

static bool check_size(const struct input *input, int64_t size, int64_t limit, GError **error)
{
    if (limit == 0 || size <= limit || is_trace(input->descriptor))
        return true;
    g_autofree char *text = g_format_size((guint64)limit);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                "%s: the program is larger than %s (--max-source)", input->name, text);
    return false;
}

/* Copies a pipe into a temporary file that has no name, and makes that the input. */
static bool spool(struct input *input, int stream, int64_t source_limit, GError **error)
{
    g_autofree char *path = NULL;
    char buffer[1 << 16];
    int64_t size = 0;

    input->descriptor = g_file_open_tmp("loopscope-XXXXXX", &path, error);
    if (input->descriptor < 0)
        return false;
    unlink(path);
    for (ssize_t length; (length = read(stream, buffer, sizeof buffer)) != 0; size += length) {
        if (length < 0)
            return fail_with_errno(error, input->name);
        if (!write_all(input->descriptor, buffer, (size_t)length))
            return fail_with_errno(error, path);
        if (!check_size(input, size + length, source_limit, error))
            return false;
    }
    lseek(input->descriptor, 0, SEEK_SET);
    return true;
}

static bool keep_text(struct input *input, struct run_options *options, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(input->descriptor, FALSE, error);

    if (!file)
        return false;
    options->program = "-";
    options->text = input->text = g_mapped_file_get_bytes(file);
    return true;
}

/* As with Node, the extension may be left out. */
static int open_program(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    g_autofree char *with_extension = g_strconcat(path, ".js", NULL);

    return descriptor < 0 && errno == ENOENT ? open(with_extension, O_RDONLY | O_CLOEXEC)
                                             : descriptor;
}

bool input_open(struct input *input, struct run_options *options, bool has_screen, GError **error)
{
    bool is_standard = strcmp(options->program, "-") == 0;
    int descriptor = is_standard ? dup(STDIN_FILENO) : open_program(options->program);
    struct stat status;

    *input = (struct input){.name = is_standard ? "standard input" : options->program,
                            .descriptor = descriptor};
    if (options->time_limit == TIME_LIMIT_UNSET)
        options->time_limit = has_screen || options->real_clock ? 0 : DEFAULT_TIME_LIMIT;
    if (descriptor < 0 || fstat(descriptor, &status) < 0)
        return fail_with_errno(error, input->name);

    bool is_stream = is_standard || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
    bool is_open = is_stream ? spool(input, descriptor, options->source_limit, error)
                             : check_size(input, status.st_size, options->source_limit, error);
    if (is_stream)
        close(descriptor);
    if (!is_open)
        return false;
    input->is_trace = is_trace(input->descriptor);
    return input->is_trace || !is_stream || keep_text(input, options, error);
}

/* A pipe, which like a terminal is not read on the threadpool, as /dev/null would be. */
static void empty_standard_input(void)
{
    int ends[2];

    if (pipe(ends) < 0)
        return;
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
}

static _Noreturn void produce(const struct run_options *options, int descriptor, pid_t reader)
{
    g_autoptr(GError) error = NULL;
    struct run_result result;

    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != reader)
        _exit(EXIT_FAILURE);
    /* The keyboard is the reader's. */
    if (isatty(STDIN_FILENO))
        empty_standard_input();
    if (!supervisor_run(options, descriptor, &result, &error))
        fprintf(stderr, "loopscope: %s\n", error->message);
    _exit(error ? EXIT_FAILURE : EXIT_SUCCESS);
}

bool input_start(struct input *input, const struct run_options *options, GError **error)
{
    pid_t reader = getpid();
    int ends[2];

    if (input->is_trace)
        return true;
    if (pipe2(ends, O_CLOEXEC) < 0)
        return fail_with_errno(error, "cannot make a pipe");
    close(input->descriptor);
    input->descriptor = ends[0];

    pid_t producer = fork();
    if (producer == 0) {
        close(ends[0]);
        produce(options, ends[1], reader);
    }
    close(ends[1]);
    if (producer < 0)
        return fail_with_errno(error, "cannot start the runtime");
    /* Both sides do this, since either may run first. */
    setpgid(producer, producer);
    input->producer = producer;
    return true;
}

void input_hold(const struct input *input, bool is_held)
{
    if (input->producer)
        kill(-input->producer, is_held ? SIGSTOP : SIGCONT);
}

void input_interrupt(const struct input *input)
{
    if (input->producer)
        kill(input->producer, SIGTERM);
    input_hold(input, false);
}

void input_close(struct input *input)
{
    if (input->descriptor >= 0)
        close(input->descriptor);
    input_interrupt(input);
    while (input->producer && waitpid(input->producer, NULL, 0) < 0 && errno == EINTR)
        continue;
    g_clear_pointer(&input->text, g_bytes_unref);
    input->descriptor = -1;
    input->producer = 0;
}
