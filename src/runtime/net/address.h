/* Where a server listens, or one end of a connection is. */
#ifndef RUNTIME_NET_ADDRESS_H
#define RUNTIME_NET_ADDRESS_H

#include <JavaScriptCore/JavaScript.h>
#include <stdbool.h>
#include <sys/socket.h>

struct address {
    sa_family_t family; /* AF_INET, AF_INET6, or AF_UNIX for a path. */
    const char *host;   /* A numeric address or the path. Interned, so equal hosts are ==. */
    int port;
};

/* A port below 0 makes `host` a path. Any other host must be numeric. */
struct address address_make(const char *host, int port);
struct address address_from_system(const struct sockaddr_storage *system);
/* Returns the length. */
socklen_t address_to_system(const struct address *address, struct sockaddr_storage *system);
/* {address, family, port}, as Node gives it. */
JSValueRef address_to_value(JSContextRef context, const struct address *address);

bool address_is_wildcard(const struct address *address);
/* Whether it is a path, a loopback address or a wildcard. */
bool address_is_local(const struct address *address);
/* The loopback address of the same family, with the same port. */
struct address address_loopback(const struct address *address);
/* What a connection to it really reaches: a wildcard means loopback, and ::ffff:A means A. */
struct address address_as_target(const struct address *address);
/* How an IPv6 socket sees it: A becomes ::ffff:A. */
struct address address_as_ipv6(const struct address *address);

#endif
