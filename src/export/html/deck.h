/* A deck in a page: each slide's text and exercise, and the runs that go with it. */
#ifndef EXPORT_HTML_DECK_H
#define EXPORT_HTML_DECK_H

#include <stdio.h>

#include "deck/deck.h"

struct html_deck;

/* Writes the page. */
struct html_deck *html_deck_open(FILE *out);
/* Writes the slides, and frees it. */
void html_deck_close(struct html_deck *page);

/* The slide is borrowed until the next one, and the calls below add to it. */
void html_deck_add_slide(struct html_deck *page, const struct slide *slide);
/* The run of its program and, after that, of its solution. It indexes as much as a page holds. */
void html_deck_add_run(struct html_deck *page, struct replay *replay);
/* The question from its trace, with a verdict for every answer that could be given. */
void html_deck_add_prediction(struct html_deck *page, const struct question *question);

#endif
