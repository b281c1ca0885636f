/* The libuv handle behind each MessagePort: src/js/web/message-channel.js */
#include "runtime/binding.h"
#include "runtime/entries.h"
#include "runtime/frames.h"
#include "runtime/loop.h"

struct port {
    struct runtime *runtime;
    uv_async_t handle;
    struct completion completion;
};

static void deliver(void *owner)
{
    struct port *port = owner;
    struct runtime *runtime = port->runtime;
    int64_t task = port->completion.task;

    g_free(port);
    entries_call_task(runtime, ENTRY_PORT, task);
}

static struct port *port_new(struct call *call)
{
    struct port *port = g_new0(struct port, 1);

    port->runtime = call->runtime;
    port->completion = (struct completion){
        .task = call_integer(call, 0), .deliver = deliver, .discard = g_free, .owner = port};
    frames_reveal(call->runtime->frames);
    return port;
}

/* signal(task) makes a waiting task ready in poll. */
static JSValueRef on_signal(struct call *call)
{
    loop_complete(call->runtime->loop, &port_new(call)->completion);
    return NULL;
}

/* close(task, functionLabel) runs a new task in the close phase. */
static JSValueRef on_close(struct call *call)
{
    struct loop *loop = call->runtime->loop;
    struct port *port = port_new(call);
    struct description description = {TASK_CLOSE, (int32_t)call_integer(call, 1), 0};

    /* Within one loop a port has no other use for its handle, so it is made only now. */
    uv_async_init(loop_uv(loop), &port->handle, NULL);
    loop_close_handle(loop, (uv_handle_t *)&port->handle, &port->completion, &description);
    return NULL;
}

/* hold(change) */
static JSValueRef on_hold(struct call *call)
{
    loop_hold(call->runtime->loop, (int)call_integer(call, 0));
    return NULL;
}

const struct binding_function ports_binding[] = {
    {"signal", on_signal},
    {"close", on_close},
    {"hold", on_hold},
    {NULL, NULL},
};
