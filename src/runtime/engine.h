/* JavaScriptCore, with the embedded modules. */
#ifndef RUNTIME_ENGINE_H
#define RUNTIME_ENGINE_H

#include <JavaScriptCore/JavaScript.h>

/* Call once, before any context is made. */
void engine_configure(void);

/*
 * Gives a context its loader of embedded modules, and returns the exports of the module `id`,
 * which are never collected. `binding` is handed to every module, and may be NULL.
 */
JSObjectRef engine_start(JSContextRef context, const char *id, JSObjectRef binding);

/* An exception has escaped from our own JavaScript: says so, and aborts. */
_Noreturn void engine_abort(JSContextRef context, JSValueRef exception);

#endif
