/* The loads of a run, from the first listen to the last response. */
#ifndef RUNTIME_LOAD_LOADS_H
#define RUNTIME_LOAD_LOADS_H

#include "runtime/run.h"

/* Has each struct load_plan start when its time comes. They must last as long as the run. */
void loads_begin(struct run *run, const GPtrArray *plans);

/* The last loop is about to end, and with it every request that is under way. */
void loads_abandon(struct run *run);

#endif
