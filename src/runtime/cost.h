/*
 * What things cost on the virtual clock, in nanoseconds. docs/clocks.md explains the model.
 * Measured time never moves that clock.
 */
#ifndef RUNTIME_COST_H
#define RUNTIME_COST_H

#include <stdint.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

/* JavaScript and the loop. */
#define COST_STEP 1
#define COST_TASK 200
#define COST_TURN 1500
#define COST_CLOCK_READ 40
#define COST_FOLDED_CLOCK_READ 4000
#define COST_LOOP_START (200 * MICROSECOND)
#define COST_OUTPUT (10 * MICROSECOND)
#define COST_FIRST_OUTPUT (500 * MICROSECOND)

/* Built-ins whose work grows with their input. */
#define COST_JSON_PER_CHARACTER 4
#define COST_ENCODING_PER_KILOBYTE 500
#define COST_SORT_PER_COMPARISON 10

/* The threadpool. */
#define COST_POOL_SUBMIT (2 * MICROSECOND)
#define COST_POOL_HANDOFF (20 * MICROSECOND)

/* Files: each system call, the bytes that it moves, and the wait for the disk in fsync. */
#define COST_FILE_CALL (15 * MICROSECOND)
#define COST_FILE_PER_KILOBYTE 500
#define COST_FILE_FLUSH MILLISECOND

#endif
