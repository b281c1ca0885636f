#include "compare/difference.h"

#include <string.h>

#define CHUNK_SIZE (1 << 14)
#define BYTES_BEFORE 30
#define EXCERPT_BYTES 200
#define NOWHERE UINT64_MAX

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* The offset of the first byte that they do not share, or NOWHERE. */
static uint64_t find_parting(const struct spool *one, const struct spool *other)
{
    uint64_t shorter = MIN(spool_length(one), spool_length(other));
    char ours[CHUNK_SIZE], theirs[CHUNK_SIZE];

    for (uint64_t offset = 0; offset < shorter; offset += CHUNK_SIZE) {
        size_t length = MIN(CHUNK_SIZE, shorter - offset);

        spool_read(one, offset, ours, length);
        spool_read(other, offset, theirs, length);
        for (size_t index = 0; index < length; index++)
            if (ours[index] != theirs[index])
                return offset + index;
    }
    return spool_length(one) == spool_length(other) ? NOWHERE : shorter;
}

static uint64_t start_of_character(const struct spool *text, uint64_t offset)
{
    char byte = 0;

    for (; offset > 0 && offset < spool_length(text); offset--) {
        spool_read(text, offset, &byte, 1);
        if (!continues_character(byte))
            break;
    }
    return offset;
}

/* Sets the line and column of the byte at `parting`, and returns where that line starts. */
static uint64_t locate(struct difference *difference, const struct spool *text, uint64_t parting)
{
    char chunk[CHUNK_SIZE];
    uint64_t line_start = 0;

    difference->line = difference->column = 1;
    for (uint64_t offset = 0; offset < parting; offset += CHUNK_SIZE) {
        size_t length = MIN(CHUNK_SIZE, parting - offset);

        spool_read(text, offset, chunk, length);
        for (size_t index = 0; index < length; index++) {
            difference->column += !continues_character(chunk[index]);
            if (chunk[index] != '\n')
                continue;
            difference->line++;
            difference->column = 1;
            line_start = offset + index + 1;
        }
    }
    return line_start;
}

static char *read_excerpt(const struct spool *text, uint64_t start)
{
    uint64_t end = start_of_character(text, MIN(start + EXCERPT_BYTES, spool_length(text)));
    char *excerpt = g_malloc0(end - start + 1);

    if (end > start)
        spool_read(text, start, excerpt, end - start);

    char *line_end = strchr(excerpt, '\n');
    if (line_end)
        line_end[1] = '\0';
    return excerpt;
}

static void search_stream(struct difference *difference, const struct figures *const *runs,
                          enum stream stream)
{
    const struct spool *first = NULL;
    uint64_t parting = NOWHERE;

    for (unsigned index = 0; index < difference->count; index++) {
        if (!runs[index])
            continue;

        const struct spool *text = runs[index]->printed[stream];
        uint64_t offset = first ? find_parting(first, text) : NOWHERE;

        parting = MIN(parting, offset);
        difference->has_output |= spool_length(text) > 0;
        first = first ? first : text;
    }
    if (parting == NOWHERE)
        return;
    parting = start_of_character(first, parting);

    uint64_t line_start = locate(difference, first, parting);
    uint64_t start = start_of_character(first, parting - MIN(parting - line_start, BYTES_BEFORE));

    difference->is_found = true;
    difference->stream = stream;
    difference->shared = parting - start;
    difference->skips_start = start > line_start;
    for (unsigned index = 0; index < difference->count; index++)
        if (runs[index])
            difference->excerpts[index].text = read_excerpt(runs[index]->printed[stream], start);
}

struct difference *difference_find(const struct figures *const *runs, unsigned count)
{
    struct difference *difference = g_malloc0(sizeof *difference + count * sizeof(struct excerpt));

    difference->count = count;
    for (unsigned index = 0; index < count; index++)
        difference->excerpts[index].is_compared = runs[index] != NULL;
    for (enum stream stream = 0; stream < STREAM_COUNT && !difference->is_found; stream++)
        search_stream(difference, runs, stream);
    return difference;
}

void difference_free(struct difference *difference)
{
    for (unsigned index = 0; difference && index < difference->count; index++)
        g_free(difference->excerpts[index].text);
    g_free(difference);
}
