/* The help screen: every key, and a legend for every mark. */
#ifndef TUI_HELP_H
#define TUI_HELP_H

#include "tui/canvas.h"

void help_draw(struct canvas *canvas);

#endif
