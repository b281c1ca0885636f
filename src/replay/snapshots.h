/*
 * Numbered copies of a set of arrays, kept in a spool. Most hold only the bytes that changed since
 * the one before, so their size follows the work done and not the size of the arrays.
 */
#ifndef REPLAY_SNAPSHOTS_H
#define REPLAY_SNAPSHOTS_H

#include <glib.h>

struct snapshots;

struct snapshots *snapshots_new(void);
void snapshots_free(struct snapshots *snapshots);

/* `arrays` holds GArrays: the same number, with the same element sizes, in every call. */
void snapshots_add(struct snapshots *snapshots, const GPtrArray *arrays);
/* Snapshots count from 0. */
void snapshots_restore(struct snapshots *snapshots, size_t number, const GPtrArray *arrays);
/* How many bytes the arrays held at the last snapshot. */
size_t snapshots_state_size(const struct snapshots *snapshots);

#endif
