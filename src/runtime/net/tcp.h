/* The machine's own TCP sockets, for the real clock. Errors are libuv's codes. */
#ifndef RUNTIME_NET_TCP_H
#define RUNTIME_NET_TCP_H

#include "runtime/net/network.h"

/* Fills in its `fds`, and its port if that is 0. Without --allow-net, "any address" is loopback. */
int tcp_listen(struct listener *listener);
/* Returns NULL and sets `error` if no connection could be taken from `fd`. */
struct endpoint *tcp_accept(const struct listener *listener, int fd, int *error);

/*
 * Returns an end for a loop's handle to connect to its `remote`, or NULL if the model is to make
 * the connection, or to refuse it.
 */
struct endpoint *tcp_prepare_connection(struct run *run, const struct address *target);
int tcp_bind(int fd, const struct address *address);
/* Asks the kernel for `local`. */
void tcp_learn_local_address(struct endpoint *endpoint);

#endif
