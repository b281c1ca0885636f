#include "trace/writer.h"

#include "base/json_text.h"
#include "base/system.h"

#include <errno.h>
#include <glib.h>
#include <stdatomic.h>
#include <string.h>

#define BUFFER_SIZE ((size_t)128 * 1024)
/* More than a key with its number, or one escaped character, can take. */
#define PIECE_SIZE 96

/* What must be closed before a loop's `exit`. */
struct open_loop {
    int id;
    int frames;
    int64_t task; /* Or 0. */
};

/* What a whole number of events leaves behind. */
struct progress {
    size_t length; /* Bytes in the buffer. */
    int64_t time;
    bool has_events;
    int loop_count;
    struct open_loop loops[TRACE_MOST_LOOPS];
};

struct written_time {
    int64_t time;
    size_t length;
    char digits[JSON_PIECE_SIZE];
};

struct trace_writer {
    int fd;
    int error;
    int64_t limit;
    int64_t flushed;
    bool recording;
    bool cut;
    /* Set while the file holds, or may hold, bytes that `progress` does not account for. */
    atomic_bool torn;
    struct progress progress;
    struct written_time last_time;
    size_t length; /* Runs ahead of progress.length while an event is being written. */
    char buffer[BUFFER_SIZE];
};

static void empty_buffer(struct trace_writer *writer)
{
    writer->torn = true;
    if (writer->fd >= 0 && !writer->error && !write_all(writer->fd, writer->buffer, writer->length))
        writer->error = errno;
    writer->flushed += (int64_t)writer->length;
    writer->length = 0;
}

static void commit(struct trace_writer *writer)
{
    writer->progress.length = writer->length;
    atomic_store_explicit(&writer->torn, false, memory_order_release);
}

void trace_flush(struct trace_writer *writer)
{
    empty_buffer(writer);
    commit(writer);
}

static void make_room(struct trace_writer *writer)
{
    if (G_UNLIKELY(writer->length > BUFFER_SIZE - PIECE_SIZE))
        empty_buffer(writer);
}

/* The caller has made room. */
static void put(struct trace_writer *writer, const char *bytes, size_t length)
{
    memcpy(writer->buffer + writer->length, bytes, length);
    writer->length += length;
}

#define PUT_LITERAL(writer, text) put(writer, text, sizeof(text) - 1)

static void put_string(struct trace_writer *writer, const char *text)
{
    for (; *text; text++) {
        make_room(writer);
        writer->buffer[writer->length++] = *text;
    }
}

static void put_integer(struct trace_writer *writer, int64_t value)
{
    writer->length += json_put_integer(writer->buffer + writer->length, value);
}

/* Many events in a row have the same. */
static void put_time(struct trace_writer *writer)
{
    struct written_time *last = &writer->last_time;

    if (last->length == 0 || last->time != writer->progress.time) {
        last->time = writer->progress.time;
        last->length = json_put_integer(last->digits, last->time);
    }
    /* A copy of fixed size needs no call, and what it writes past the number is written over. */
    memcpy(writer->buffer + writer->length, last->digits, sizeof last->digits);
    writer->length += last->length;
}

static void put_text(struct trace_writer *writer, const char *text, int64_t length)
{
    int64_t at = 0;

    PUT_LITERAL(writer, "\"");
    /* Most texts are short names that need no escape. */
    char *out = writer->buffer + writer->length;
    for (; at < MIN(length, PIECE_SIZE / 2) && json_is_plain(text[at]); at++)
        out[at] = text[at];
    writer->length += (size_t)at;
    while (at < length) {
        make_room(writer);
        writer->length += json_put_character(writer->buffer + writer->length, text, &at, length);
    }
    PUT_LITERAL(writer, "\"");
}

static void put_field(struct trace_writer *writer, const struct field *field)
{
    if (field->type == FIELD_ABSENT || (field->type == FIELD_TEXT && !field->text))
        return;
    make_room(writer);
    put(writer, field->key, field->key_length);
    if (field->type == FIELD_INTEGER)
        put_integer(writer, field->number);
    else if (field->type == FIELD_BOOLEAN)
        put_string(writer, field->number ? "true" : "false");
    else if (field->type == FIELD_JSON)
        put_string(writer, field->text);
    else
        put_text(writer, field->text,
                 field->number < 0 ? (int64_t)strlen(field->text) : field->number);
}

static struct open_loop *find_loop(struct progress *progress, int id)
{
    for (int index = 0; index < progress->loop_count; index++) {
        if (progress->loops[index].id == id)
            return &progress->loops[index];
    }
    return NULL;
}

static void note_nesting(struct progress *progress, int id, enum event_kind kind,
                         const struct field *first)
{
    struct open_loop *loop = find_loop(progress, id);

    if (!loop && kind == EVENT_START)
        progress->loops[progress->loop_count++] = (struct open_loop){.id = id};
    else if (!loop)
        return;
    else if (kind == EVENT_CALL)
        loop->frames++;
    else if (kind == EVENT_RETURN)
        loop->frames--;
    else if (kind == EVENT_RUN)
        loop->task = first->number;
    else if (kind == EVENT_DONE)
        loop->task = 0;
    else if (kind == EVENT_EXIT)
        *loop = progress->loops[--progress->loop_count];
}

#define AS_LENGTH(constant, name) sizeof(name) - 1,
static const size_t name_lengths[] = {EVENT_KINDS(AS_LENGTH)};

static void put_event(struct trace_writer *writer, int loop, enum event_kind kind,
                      const struct field *fields, size_t field_count)
{
    make_room(writer);
    if (writer->progress.has_events)
        PUT_LITERAL(writer, ",");
    PUT_LITERAL(writer, "\n{\"t\":");
    put_time(writer);
    PUT_LITERAL(writer, ",\"e\":\"");
    put(writer, event_kind_names[kind], name_lengths[kind]);
    PUT_LITERAL(writer, "\"");
    if (loop != 0)
        put_field(writer, &(struct field)INTEGER("loop", loop));
    for (size_t index = 0; index < field_count; index++)
        put_field(writer, &fields[index]);
    PUT_LITERAL(writer, "}");

    writer->progress.has_events = true;
    note_nesting(&writer->progress, loop, kind, fields);
    commit(writer);
}

static void close_frames_and_task(struct trace_writer *writer, const struct open_loop *loop)
{
    while (loop->frames > 0)
        put_event(writer, loop->id, EVENT_RETURN, FIELDS(NO_FIELDS));
    if (loop->task)
        put_event(writer, loop->id, EVENT_DONE, FIELDS(INTEGER("id", loop->task)));
}

static void stop_recording(struct trace_writer *writer)
{
    g_autofree char *size = g_format_size((guint64)writer->limit);
    g_autofree char *message =
        g_strdup_printf("Recording stopped at %s (--max-trace), and the program went on.", size);

    for (int index = 0; index < writer->progress.loop_count; index++)
        close_frames_and_task(writer, &writer->progress.loops[index]);
    put_event(writer, writer->progress.loops[0].id, EVENT_CUT, FIELDS(STRING("message", message)));
    writer->recording = false;
    writer->cut = true;
}

void trace_write(struct trace_writer *writer, int64_t time, int loop, enum event_kind kind,
                 const struct field *fields, size_t field_count)
{
    if (!writer->recording)
        return;
    writer->progress.time = MAX(writer->progress.time, time);
    put_event(writer, loop, kind, fields, field_count);
    if (writer->limit && writer->flushed + (int64_t)writer->length > writer->limit)
        stop_recording(writer);
}

void trace_end_loop(struct trace_writer *writer, int64_t time, int loop,
                    const struct trace_ending *ending)
{
    const struct open_loop *open = find_loop(&writer->progress, loop);
    bool has_place = ending->place.line > 0 && !writer->cut;
    g_autofree char *signal =
        ending->signal ? g_strconcat("SIG", sigabbrev_np(ending->signal), NULL) : NULL;

    /* It started after recording had stopped. */
    if (!open)
        return;
    writer->progress.time = MAX(writer->progress.time, time);
    close_frames_and_task(writer, open);
    put_event(writer, loop, EVENT_EXIT,
              FIELDS(INTEGER("code", ending->code),
                     STRING("reason", exit_reason_names[ending->reason]), STRING("signal", signal),
                     STRING("message", ending->message),
                     INTEGER_IF(has_place, "source", ending->place.source),
                     INTEGER_IF(has_place, "line", ending->place.line)));
}

void trace_finish(struct trace_writer *writer, int64_t time, const struct trace_ending *ending)
{
    struct progress *progress = &writer->progress;

    if (writer->torn)
        return;
    writer->length = progress->length;
    /* From the back, so that loop 0 is the last. */
    while (progress->loop_count > 0)
        trace_end_loop(writer, time, progress->loops[progress->loop_count - 1].id, ending);
    put_string(writer, "\n]}\n");
    /* Not committed: the writer stays torn, so that nobody adds to a finished document. */
    empty_buffer(writer);
}

struct trace_writer *trace_writer_new(int fd, bool real_clock, int64_t limit)
{
    struct trace_writer *writer = shared_memory_new(sizeof *writer);

    writer->fd = fd;
    writer->limit = limit;
    writer->recording = fd >= 0;
    writer->progress.loop_count = 1;
    put_string(writer, "{\"format\":\"" TRACE_FORMAT "\",\"version\":" G_STRINGIFY(TRACE_VERSION));
    put_string(writer, real_clock ? ",\"clock\":\"real\"" : ",\"clock\":\"virtual\"");
    put_string(writer, ",\"events\":[");
    commit(writer);
    return writer;
}

void trace_writer_free(struct trace_writer *writer)
{
    shared_memory_free(writer, sizeof *writer);
}

bool trace_was_cut(const struct trace_writer *writer)
{
    return writer->cut;
}

int trace_write_error(const struct trace_writer *writer)
{
    return writer->error;
}
