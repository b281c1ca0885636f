/* The file to which the viewer saves its trace. */
#ifndef CLI_VIEWER_COPY_H
#define CLI_VIEWER_COPY_H

#include "cli/input.h"
#include "cli/output_file.h"
#include "replay/recording.h"

/*
 * Refuses all but a regular file, and refuses the input and the run's source files. Close `file`
 * whatever this returns.
 */
bool viewer_copy_open(struct output_file *file, const char *path, const struct input *input,
                      const struct recording *recording, GError **error);

#endif
