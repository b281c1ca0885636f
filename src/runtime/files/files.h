/* The file operations that JavaScript can ask for: src/js/fs/native.js */
#ifndef FILES_FILES_H
#define FILES_FILES_H

#include "runtime/binding.h"

extern const struct binding_function files_binding[];

#endif
