/* JavaScript syntax colours. A file is scanned once, and only as far as it has been asked about. */
#ifndef TUI_SYNTAX_H
#define TUI_SYNTAX_H

#include "replay/source.h"
#include "tui/theme.h"

typedef struct syntax syntax;

syntax *syntax_new(const struct source_file *file);
void syntax_free(syntax *syntax); /* Accepts NULL. */

/* The role of a byte that the file has. Lines count from 1, and their bytes from 0. */
enum role syntax_role(syntax *syntax, int line, size_t byte);

#endif
