/* Whether a function's next await could have been started before its earlier ones had ended. */
#ifndef REPLAY_FINDINGS_DEPENDENCE_H
#define REPLAY_FINDINGS_DEPENDENCE_H

#include "replay/findings/code_names.h"

struct dependence {
    struct names results; /* The variables that hold earlier results, or follow from them. */
    struct names touched; /* What a call that was awaited only for its effect was given. */
    bool is_decided;      /* A result has decided what runs next. */
    bool is_in_while;     /* A loop without a fixed count has gone round. */
};

/* In these, `line` is the source line that has the await, and `awaited` its expression. */

/* Whether it starts work, and is no deliberate pause, batch or wait for an event. */
bool dependence_is_work(const char *line, const char *awaited);
/* Notes that the await has ended. */
void dependence_add_result(struct dependence *dependence, const char *line, const char *awaited);
/* Notes that the function runs a line. */
void dependence_add_line(struct dependence *dependence, const char *line);
/* `is_repeat` says that the await before was the same one, in a loop. */
bool dependence_holds(const struct dependence *dependence, const char *awaited, bool is_repeat);

#endif
