/* What the program prints: into the trace, and for `run` to the real descriptor too. */
#ifndef RUNTIME_OUTPUT_H
#define RUNTIME_OUTPUT_H

struct output *output_new(void);

#endif
