#include "runtime/rewriter.h"

#include "runtime/engine.h"
#include "runtime/stall.h"
#include "runtime/value.h"

struct rewriter {
    GThread *loading; /* NULL once joined. */
    JSGlobalContextRef context;
    JSObjectRef exports;
};

static void *load(void *data)
{
    struct rewriter *rewriter = data;
    JSValueRef exception = NULL;

    rewriter->context = JSGlobalContextCreate(NULL);
    rewriter->exports = engine_start(rewriter->context, "rewrite/index", NULL, &exception);
    if (exception)
        engine_abort(rewriter->context, exception);
    JSObjectRef warm_up = (JSObjectRef)value_get(rewriter->context, rewriter->exports, "warmUp");
    JSObjectCallAsFunction(rewriter->context, warm_up, NULL, 0, NULL, NULL);
    return NULL;
}

struct rewriter *rewriter_new(void)
{
    struct rewriter *rewriter = g_new0(struct rewriter, 1);

    rewriter->loading = g_thread_new("rewriter", load, rewriter);
    return rewriter;
}

static JSValueRef copy_string(JSContextRef from, JSValueRef value, JSContextRef to)
{
    JSStringRef string = JSValueToStringCopy(from, value, NULL);
    JSValueRef copy = JSValueMakeString(to, string);

    JSStringRelease(string);
    return copy;
}

JSValueRef rewriter_call(struct rewriter *rewriter, const char *name, struct call *call)
{
    if (rewriter->loading)
        g_thread_join(g_steal_pointer(&rewriter->loading));

    JSContextRef context = rewriter->context;
    JSObjectRef function = (JSObjectRef)value_get(context, rewriter->exports, name);
    JSValueRef exception = NULL;
    JSValueRef arguments[] = {
        copy_string(call->context, call_value(call, 0), context),
        copy_string(call->context, call_value(call, 1), context),
    };
    JSValueRef result = JSObjectCallAsFunction(context, function, NULL, G_N_ELEMENTS(arguments),
                                               arguments, &exception);

    stall_excuse();
    if (!exception)
        return copy_string(context, result, call->context);
    g_autofree char *message = value_to_utf8(context, exception, NULL);
    return call_throw(call, NULL, "loopscope cannot read this code: %s", message);
}
