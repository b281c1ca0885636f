/*
 * Writes each step as its difference from the one before. page/frames.js reads it.
 *
 * A step is some sections, each a list of rows of text. A row that the last step had is copied.
 * Any other is a pattern from a table, with its numbers taken out. Each number goes to a column of
 * its own pattern, as the difference from the last one there, so a run that repeats itself with
 * other times and ids gives the same bytes again, and these compress to almost nothing.
 */
#ifndef EXPORT_HTML_DELTA_H
#define EXPORT_HTML_DELTA_H

#include "export/html/pack.h"

struct delta;

/* Borrows `pack`. */
struct delta *delta_new(struct pack *pack, unsigned section_count);
/* Writes what is left, and frees it. */
void delta_finish(struct delta *delta);

/* Adds a row to this step. Tabs divide its cells, which must be safe text. */
void delta_row(struct delta *delta, unsigned section, const char *format, ...) G_GNUC_PRINTF(3, 4);
void delta_end_step(struct delta *delta);

#endif
