/* Reads a trace once, and lays it out on tracks: one for each loop and each pool thread. */
#ifndef EXPORT_TIMELINE_H
#define EXPORT_TIMELINE_H

#include "export/export.h"
#include "export/tracks.h"
#include "replay/pass.h"

/*
 * Told of each event up to the window's end, once it has opened and closed its slices. `track` is
 * the pool thread's for a job that starts or ends, NULL for an event of no loop, and else the
 * loop's.
 */
typedef void timeline_observer(void *context, const struct trace_event *event,
                               const struct state *state, const struct track *track);

struct timeline {
    struct export_job *job;
    struct pass pass;
    struct tracks tracks;
    GPtrArray *loops; /* By slot. */
    unsigned unsettled_loops;

    /* For the format to set. */
    timeline_observer *observer; /* May be NULL. */
    size_t most_frames;          /* Deeper ones are shown as one slice. */
};

/* Returns false, with nothing to close, if this is no trace that we can read. */
bool timeline_open(struct timeline *timeline, struct export_job *job,
                   const struct track_listener *listener, void *context, GError **error);
/* Reads to the end of the window or the trace, ends every track, and notes the ending. */
bool timeline_read(struct timeline *timeline, GError **error);
void timeline_close(struct timeline *timeline);

/* The path of a place's file, which is untrusted, or NULL. */
const char *timeline_path(const struct timeline *timeline, struct place place);

#endif
