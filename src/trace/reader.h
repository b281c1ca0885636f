/* Reads a trace one event at a time, whatever its white space and key order. */
#ifndef TRACE_READER_H
#define TRACE_READER_H

#include <glib.h>

#include "trace/decode.h"
#include "trace/scanner.h"

#define TRACE_READ_ERROR g_quark_from_static_string("trace-read-error")

struct trace_reader;

/* Where a reader is. Any reader of the same input can go back to it. */
struct read_position {
    struct scan_position scan;
    uint64_t events; /* How many lie before it. */
    int expected;    /* What the document needs next. */
    int member;      /* Which of the document's members it is in. */
};

enum read_status {
    READ_EVENT,
    READ_STARVED, /* Ask again when the pipe has more. */
    READ_END,
    READ_CUT, /* The input ends before the document does. */
    READ_DAMAGED,
};

/* Waits for the header. Returns NULL if this is no trace that we can read. `input` is borrowed. */
struct trace_reader *trace_reader_open(struct trace_input *input, GError **error);
/* A second reader of the same trace, at the same position. */
struct trace_reader *trace_reader_copy(const struct trace_reader *reader);
void trace_reader_free(struct trace_reader *reader); /* Accepts NULL. */
const char *trace_reader_name(const struct trace_reader *reader);
bool trace_reader_has_real_clock(const struct trace_reader *reader);

/* Gives the next event, borrowed, and the same one again until trace_reader_advance(). */
enum read_status trace_reader_peek(struct trace_reader *reader, bool wait,
                                   const struct trace_event **event);
void trace_reader_advance(struct trace_reader *reader);
/* Declares the event that was peeked at to be damaged: the reader stops there. */
void trace_reader_reject(struct trace_reader *reader, const char *cause);
/* After READ_DAMAGED: the file, place and cause. */
const char *trace_reader_problem(const struct trace_reader *reader);

/* Just after the last event that was advanced over. */
struct read_position trace_reader_position(const struct trace_reader *reader);
void trace_reader_seek(struct trace_reader *reader, struct read_position position);

#endif
