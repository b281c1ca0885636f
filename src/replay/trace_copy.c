#include "replay/trace_copy.h"

#include "base/system.h"

#include <errno.h>
#include <string.h>

#define PIECE_SIZE (1 << 20)
#define DOCUMENT_END "\n]}\n"

struct trace_copy trace_copy_begin(const struct replay *replay, int descriptor)
{
    uint64_t indexed = 0;
    bool is_whole = false;
    struct trace_input *input = replay_input(replay, &indexed);
    uint64_t length = trace_input_length(input, &is_whole);

    return (struct trace_copy){input, descriptor, 0, is_whole ? length : indexed, !is_whole};
}

bool trace_copy_continue(struct trace_copy *copy)
{
    size_t wanted = MIN(PIECE_SIZE, copy->length - copy->written);
    g_autofree char *piece = g_malloc(wanted);
    ssize_t count = trace_input_read(copy->input, copy->written, piece, wanted, false);

    if (count <= 0) {
        errno = trace_input_failure(copy->input) ? trace_input_failure(copy->input) : ENODATA;
        return false;
    }
    if (!write_all(copy->descriptor, piece, (size_t)count))
        return false;
    copy->written += (uint64_t)count;
    return copy->written < copy->length || !copy->is_partial ||
           write_all(copy->descriptor, DOCUMENT_END, strlen(DOCUMENT_END));
}
