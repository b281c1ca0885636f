#include "runtime/net/tcp.h"

#include <errno.h>
#include <unistd.h>
#include <uv.h>

#define SOCKET_FLAGS (SOCK_NONBLOCK | SOCK_CLOEXEC)
/* How often to pick another port when the one that IPv4 gave is taken for IPv6. */
#define MOST_PICKS 16

static struct address local_address(int fd)
{
    struct sockaddr_storage system = {0};
    socklen_t length = sizeof system;

    getsockname(fd, (struct sockaddr *)&system, &length);
    return address_from_system(&system);
}

int tcp_bind(int fd, const struct address *address)
{
    struct sockaddr_storage system;
    socklen_t length = address_to_system(address, &system);

    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    return bind(fd, (struct sockaddr *)&system, length) < 0 ? uv_translate_sys_error(errno) : 0;
}

/* Adds a socket to the listener, on the listener's port. */
static int add_socket(struct listener *listener, const char *host, int is_ipv6_only)
{
    struct address address = address_make(host, listener->address.port);
    int fd = socket(address.family, SOCK_STREAM | SOCKET_FLAGS, 0);

    if (fd < 0)
        return uv_translate_sys_error(errno);
    if (address.family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &is_ipv6_only, sizeof is_ipv6_only);
    int error = tcp_bind(fd, &address);
    if (!error && listen(fd, (int)listener->backlog) < 0)
        error = uv_translate_sys_error(errno);
    if (error) {
        close(fd);
        return error;
    }
    listener->address.port = local_address(fd).port;
    listener->fds[listener->fd_count++] = fd;
    return 0;
}

/* A machine without IPv6 gets IPv4 alone. */
static int listen_on_both_loopbacks(struct listener *listener)
{
    int port = listener->address.port;

    for (int picks = port == 0 ? MOST_PICKS : 1; picks > 0; picks--) {
        int error = add_socket(listener, "127.0.0.1", false);

        if (error || add_socket(listener, "::1", true) != UV_EADDRINUSE)
            return error;
        close(listener->fds[--listener->fd_count]);
        listener->address.port = port;
    }
    return UV_EADDRINUSE;
}

int tcp_listen(struct listener *listener)
{
    const struct address *address = &listener->address;
    bool is_wildcard = address_is_wildcard(address);
    bool is_dual = is_wildcard && address->family == AF_INET6 && !listener->is_ipv6_only;

    if (listener->run->options->allow.net) {
        int error = add_socket(listener, address->host, listener->is_ipv6_only);

        return is_dual && error == UV_EAFNOSUPPORT ? add_socket(listener, "0.0.0.0", false) : error;
    }
    if (is_dual)
        return listen_on_both_loopbacks(listener);
    return add_socket(listener, address_as_target(address).host, true);
}

void tcp_learn_local_address(struct endpoint *endpoint)
{
    endpoint->local = local_address(endpoint->fd);
}

struct endpoint *tcp_accept(const struct listener *listener, int fd, int *error)
{
    struct sockaddr_storage system = {0};
    socklen_t length = sizeof system;
    int accepted = accept4(fd, (struct sockaddr *)&system, &length, SOCKET_FLAGS);

    if (accepted < 0) {
        *error = uv_translate_sys_error(errno);
        return NULL;
    }
    struct endpoint *endpoint = endpoint_from_tcp(listener->run, accepted);
    endpoint->remote = address_from_system(&system);
    tcp_learn_local_address(endpoint);
    listener_name(listener, endpoint);
    return endpoint;
}

/* A port that the run has on one address may be another program's on the next. */
static bool is_own_socket(struct run *run, const struct address *target)
{
    const struct listener *listener = network_find(run, target);

    for (int index = 0; listener && index < listener->fd_count; index++) {
        if (local_address(listener->fds[index]).host == target->host)
            return true;
    }
    return false;
}

struct endpoint *tcp_prepare_connection(struct run *run, const struct address *target)
{
    struct address remote = address_as_target(target);

    if (remote.family == AF_UNIX || !(run->options->allow.net || is_own_socket(run, &remote)))
        return NULL;
    struct endpoint *endpoint =
        endpoint_from_tcp(run, socket(remote.family, SOCK_STREAM | SOCKET_FLAGS, 0));
    endpoint->connect_error = endpoint->fd < 0 ? uv_translate_sys_error(errno) : 0;
    endpoint->remote = remote;
    endpoint->is_connecting = true;
    return endpoint;
}
