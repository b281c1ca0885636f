/* How far a learner has come in a deck, kept under the XDG state folder. */
#ifndef DECK_LOGBOOK_H
#define DECK_LOGBOOK_H

#include "deck/deck.h"

enum grade {
    GRADE_OPEN,
    GRADE_RIGHT,
    GRADE_WRONG,
};

struct score {
    unsigned right, graded, all;
};

/* "to do", "right" or "missed". */
const char *grade_name(enum grade grade);

struct logbook;

/* What is missing, damaged or about slides that have changed is taken as not begun. */
struct logbook *logbook_load(const struct deck *deck);
bool logbook_save(const struct logbook *logbook, GError **error);
void logbook_free(struct logbook *logbook);
/* Forgets all, and sets the learner's programs aside as NAME.old. */
void logbook_start_over(struct logbook *logbook);

unsigned logbook_place(const struct logbook *logbook);
void logbook_move(struct logbook *logbook, unsigned slide);

enum grade logbook_grade(const struct logbook *logbook, const struct slide *slide);
/* Only a slide's first grade counts. */
void logbook_give_grade(struct logbook *logbook, const struct slide *slide, enum grade grade);
struct score logbook_score(const struct logbook *logbook);

/* The path of the learner's own copy of a slide's program, which this makes if need be; or NULL. */
char *logbook_copy(const struct logbook *logbook, const struct slide *slide, GError **error);

#endif
