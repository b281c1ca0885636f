/* One run in a page: what holds for all of it, and then its steps. */
#ifndef EXPORT_HTML_RUN_H
#define EXPORT_HTML_RUN_H

#include <stdio.h>

#include "replay/replay.h"

/* The page unpacks all of a run's steps as it opens, which takes a phone some seconds at this. */
#define HTML_MOST_STEPS 100000

/* Writes the page's own markup, styles and code, which its data must follow. */
void html_write_page(FILE *out);
/* Writes the steps from `first` to `last` as the element `id`. */
void html_write_run(FILE *out, const char *id, struct replay *replay, size_t first, size_t last);

#endif
