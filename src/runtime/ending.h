/* Every way in which the runtime's process ends. Each finishes the trace first. */
#ifndef RUNTIME_ENDING_H
#define RUNTIME_ENDING_H

#include "runtime/runtime.h"
#include "trace/writer.h"

/* The program's own end. */
_Noreturn void ending_exit(struct runtime *runtime, const struct trace_ending *ending);
/* A limit or an interrupt. */
_Noreturn void ending_stop(struct runtime *runtime, enum exit_reason reason);
_Noreturn void ending_wait_for_ever(struct runtime *runtime);
/* Writing to stdout or stderr failed, with errno set. */
_Noreturn void ending_output_failed(struct runtime *runtime);

/* Call often: tells the supervisor where the program is, stops if it asks, and flushes the trace.
 */
void ending_keep_in_touch(struct runtime *runtime);

#endif
