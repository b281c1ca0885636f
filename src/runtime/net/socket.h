/* One end of a connection in the hands of a loop: src/js/net/socket-handle.js */
#ifndef RUNTIME_NET_SOCKET_H
#define RUNTIME_NET_SOCKET_H

#include "runtime/net/handle.h"

/* The most that one read takes, as in libuv. */
#define SOCKET_READ_SIZE 65536

struct socket {
    struct handle handle;
    const struct transport *transport;
    struct endpoint *endpoint; /* NULL once it is closed. */
    union {
        uv_handle_t any;
        uv_stream_t stream;
        uv_pipe_t pipe;
        uv_tcp_t tcp;
    } uv;

    bool is_connecting;
    bool is_delivering;
    struct description ending; /* For a read that finds only the end. */

    /* JavaScript has one write or shutdown under way at a time. */
    struct completion writing;
    bool is_writing;
    int write_status;
    struct bytes unsent;
    size_t unsent_start;

    uv_connect_t connect_request;
    uv_write_t write_request;
    uv_shutdown_t shutdown_request;
};

/* How news reaches a socket, which is all that differs between the clocks. */
struct transport {
    /* Starts `uv` on the endpoint's descriptor. */
    void (*open)(struct socket *socket);
    /* The handle's task has begun to wait. connect() may return an error instead. */
    int (*connect)(struct socket *socket);
    void (*read)(struct socket *socket);
    /* Returns how many bytes were taken at once, or an error. */
    ssize_t (*write)(struct socket *socket, struct bytes bytes);
    /* `writing` has begun to wait for `unsent` to be taken. May return an error instead. */
    int (*write_rest)(struct socket *socket);
};

/* Socket pairs, which the model delivers. */
extern const struct transport paired_transport;
extern const struct transport tcp_transport;

/* For the transports. Each runs a task that is at the head of its queue. */
void socket_report_connect(struct socket *socket, int status);
/* Takes over `bytes` if `status` is 0. */
void socket_report_read(struct socket *socket, int status, struct bytes bytes);
void socket_report_write(struct socket *socket);

/* Starts a libuv callback: takes the baton, and says whether the socket is still in use. */
bool socket_resume(const struct socket *socket);

#endif
