/* One event loop with its engine, and the run that it is part of. */
#ifndef RUNTIME_RUNTIME_H
#define RUNTIME_RUNTIME_H

#include "runtime/options.h"
#include "trace/event.h"

#include <JavaScriptCore/JavaScript.h>

/* What all the loops of a run share. */
struct run {
    const struct run_options *options;
    /* An empty folder for the private layer. The supervisor removes it, however the run ends. */
    const char *scratch_folder;
    struct supervision *supervision;
    struct trace_writer *trace;
    int trace_fd; /* So that the sandbox can hide the unfinished file from the program. */
    struct clock *clock;
    struct rewriter *rewriter;
    struct labels *labels;
    char **environment; /* What the program may see of it. */
    GRand *random;
    struct sandbox *sandbox;
    int64_t race_count;
    int64_t last_flush; /* Real nanoseconds. */
};

struct runtime {
    struct run *run;
    int id;
    JSGlobalContextRef context;
    struct loop *loop;
    struct journal *journal;
    struct frames *frames;
    struct timers *timers;
    struct pool *pool;
    struct output *output;
    struct entries *entries;
};

/* Runs the program and ends the process. */
_Noreturn void runtime_main(struct run *run);

/* Charges the virtual clock for work that C did on the loop's thread. */
void runtime_spend(struct runtime *runtime, int64_t nanoseconds);
/* The run's own Unix time, in nanoseconds. */
int64_t runtime_unix_time(struct runtime *runtime);
/* Fills `bytes` from --seed on the virtual clock, and from the system on the real one. */
void runtime_random_bytes(struct runtime *runtime, void *bytes, size_t length);
/* Has a line of loopscope's own printed on stderr when the run ends, once however often asked. */
void runtime_notice(struct runtime *runtime, const char *text);

#endif
