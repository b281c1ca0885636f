#include "cli/stdin_copy.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#define CHUNK_SIZE (1 << 16)

void stdin_copy_init(struct stdin_copy *copy)
{
    *copy = (struct stdin_copy){.bytes = g_string_new(NULL), .has_ended = isatty(STDIN_FILENO)};
}

void stdin_copy_release(struct stdin_copy *copy)
{
    g_string_free(copy->bytes, TRUE);
}

bool stdin_is_file(void)
{
    return uv_guess_handle(STDIN_FILENO) == UV_FILE;
}

int stdin_reopen(void)
{
    int descriptor = open("/proc/self/fd/0", O_RDONLY | O_CLOEXEC);

    if (descriptor >= 0)
        lseek(descriptor, lseek(STDIN_FILENO, 0, SEEK_CUR), SEEK_SET);
    return descriptor;
}

int stdin_tap_open(struct stdin_tap *tap)
{
    int ends[2];

    *tap = (struct stdin_tap){.descriptor = -1};
    /* Node reads a file on the pool and a pipe in poll, so a file has to stay one. */
    if (stdin_is_file())
        return stdin_reopen();
    if (pipe2(ends, O_CLOEXEC) < 0)
        return -1;
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    tap->descriptor = ends[1];
    return ends[0];
}

struct pollfd stdin_tap_need(struct stdin_tap *tap, const struct stdin_copy *copy)
{
    bool has_sent_all = tap->sent == copy->bytes->len;

    if (has_sent_all && copy->has_ended)
        stdin_tap_close(tap);
    if (has_sent_all && tap->descriptor >= 0)
        return (struct pollfd){.fd = STDIN_FILENO, .events = POLLIN};
    return (struct pollfd){.fd = tap->descriptor, .events = POLLOUT};
}

static void read_more(struct stdin_copy *copy)
{
    char chunk[CHUNK_SIZE];
    ssize_t length = read(STDIN_FILENO, chunk, sizeof chunk);

    if (length > 0)
        g_string_append_len(copy->bytes, chunk, length);
    else
        copy->has_ended = length == 0 || (errno != EINTR && errno != EAGAIN);
}

void stdin_tap_serve(struct stdin_tap *tap, struct stdin_copy *copy)
{
    struct pollfd need = stdin_tap_need(tap, copy);

    if (poll(&need, 1, 0) <= 0)
        return;
    if (need.events == POLLIN) {
        read_more(copy);
        return;
    }
    ssize_t length = write(need.fd, copy->bytes->str + tap->sent, copy->bytes->len - tap->sent);
    if (length >= 0)
        tap->sent += (size_t)length;
    else if (errno == EPIPE)
        stdin_tap_close(tap);
}

void stdin_tap_close(struct stdin_tap *tap)
{
    if (tap->descriptor >= 0)
        close(tap->descriptor);
    tap->descriptor = -1;
}
