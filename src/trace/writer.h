/* Writes a trace as a stream, one event to a line. */
#ifndef TRACE_WRITER_H
#define TRACE_WRITER_H

#include "trace/event.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many loops may be open at once. */
#define TRACE_MOST_LOOPS 1024

enum field_type {
    FIELD_ABSENT,
    FIELD_INTEGER,
    FIELD_BOOLEAN,
    FIELD_TEXT, /* Any bytes; what is not UTF-8 is written as U+FFFD. */
    FIELD_JSON,
};

struct field {
    enum field_type type;
    const char *key; /* With its comma, quotes and colon. */
    size_t key_length;
    int64_t number;   /* For a text, its length or -1 if it ends with NUL. */
    const char *text; /* NULL leaves a text out. */
};

#define FIELD(type, key, number, text)                           \
    {                                                            \
        type, ",\"" key "\":", sizeof(key) + 3, (number), (text) \
    }
#define INTEGER(key, value) FIELD(FIELD_INTEGER, key, value, NULL)
#define INTEGER_IF(present, key, value) \
    FIELD((present) ? FIELD_INTEGER : FIELD_ABSENT, key, value, NULL)
#define BOOLEAN(key, value) FIELD(FIELD_BOOLEAN, key, value, NULL)
#define TRUE_IF(present, key) FIELD((present) ? FIELD_BOOLEAN : FIELD_ABSENT, key, true, NULL)
#define STRING(key, text) FIELD(FIELD_TEXT, key, -1, text)
#define BYTES(key, text, length) FIELD(FIELD_TEXT, key, (int64_t)(length), text)
#define JSON(key, text) FIELD(FIELD_JSON, key, -1, text)
#define NO_FIELDS FIELD(FIELD_ABSENT, "", 0, NULL)

/* Expands to the last two arguments of trace_write(). */
#define FIELDS(...)                      \
    (const struct field[]){__VA_ARGS__}, \
        sizeof((struct field[]){__VA_ARGS__}) / sizeof(struct field)

/* A line of one of the program's files. Line 0 is nowhere. */
struct trace_place {
    int source;
    int line;
};

struct trace_ending {
    int code;
    enum exit_reason reason;
    const char *message; /* Or NULL. */
    struct trace_place place;
    int signal; /* That killed the loop, or 0. */
};

/*
 * With `fd` -1 nothing is written. Recording stops after `limit` bytes, unless that is 0.
 * The writer lives in memory that is shared across fork(), so that a parent can finish the trace of
 * a child that died.
 */
struct trace_writer *trace_writer_new(int fd, bool real_clock, int64_t limit);
void trace_writer_free(struct trace_writer *writer);

/* `time` is in microseconds. */
void trace_write(struct trace_writer *writer, int64_t time, int loop, enum event_kind kind,
                 const struct field *fields, size_t field_count);
void trace_flush(struct trace_writer *writer);

/* Closes a loop's open frames and task, and writes its `exit`. A `start` event opens a loop. */
void trace_end_loop(struct trace_writer *writer, int64_t time, int loop,
                    const struct trace_ending *ending);

/*
 * Ends the loops that are still open and then the document, no earlier than `time`. If the last
 * user of the writer died in the middle of a write, the trace stays as it is: incomplete but
 * readable.
 */
void trace_finish(struct trace_writer *writer, int64_t time, const struct trace_ending *ending);

/* Whether recording stopped at the size limit. */
bool trace_was_cut(const struct trace_writer *writer);
/* The errno of the first write that failed, or 0. */
int trace_write_error(const struct trace_writer *writer);

#endif
