/* A text file that is on no disk. src/build/embed-files.js makes tables of them. */
#ifndef BASE_BUILT_IN_H
#define BASE_BUILT_IN_H

/* Where a program that is one finds itself. */
#define BUILT_IN_FOLDER "loopscope-built-in"

struct built_in_file {
    const char *name; /* With its extension, and no folder. NULL ends a table. */
    const char *text;
};

#endif
