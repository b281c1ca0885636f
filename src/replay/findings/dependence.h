/* Whether a function's next await could have been started before its earlier ones had ended. */
#ifndef REPLAY_FINDINGS_DEPENDENCE_H
#define REPLAY_FINDINGS_DEPENDENCE_H

#include "replay/findings/code_names.h"
#include "replay/state.h"

struct dependence {
    struct names results; /* The variables that hold earlier results, or follow from them. */
    const char *awaited;  /* The latest call. */
    bool is_for_effect;   /* Its result was discarded. */
    unsigned statements;  /* How many have begun since. */
    bool is_decided;      /* A result has decided what runs next. */
    bool is_in_while;     /* A loop without a fixed count has gone round. */
};

/* In these, `task` is an await in `file`, and says what it waits for. */

/* Whether it starts no work: a wait for an event or an earlier call. */
bool dependence_is_pause(const struct source_file *file, const struct task *task);
/* Notes that the await has ended. */
void dependence_add_result(struct dependence *dependence, const struct source_file *file,
                           const struct task *task);
/* Notes that the function runs a line. */
void dependence_add_line(struct dependence *dependence, const struct source_file *file, int number);
/* `is_same_line` says that the await before was on its line, as in a loop. */
bool dependence_holds(const struct dependence *dependence, const struct source_file *file,
                      const struct task *task, bool is_same_line);

#endif
