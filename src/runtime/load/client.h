/* Sends one HTTP request at a time, from outside every loop. */
#ifndef RUNTIME_LOAD_CLIENT_H
#define RUNTIME_LOAD_CLIENT_H

#include "runtime/net/endpoint.h"

/* What the clients of one load share. */
struct client_order {
    struct run *run;
    struct address target;
    GString *request;
    bool expects_no_body;
    bool keeps_alive;
};

struct outcome {
    int64_t request;
    int status;        /* 0 if no head came. */
    const char *error; /* A static code such as ECONNRESET, or NULL. */
};

struct client;

/* `on_outcome` is called once for each request, from an alarm, and must either send the next or
 * hang up. A client that has hung up needs only g_free. */
struct client *client_new(const struct client_order *order,
                          void (*on_outcome)(void *owner, struct client *client,
                                             const struct outcome *outcome),
                          void *owner);

void client_send(struct client *client, int64_t request);
/* Ends the request that is under way, if any, with this error. */
void client_give_up(struct client *client, const char *error);
/* Closes the connection that it has kept alive, if any. */
void client_hang_up(struct client *client);

#endif
