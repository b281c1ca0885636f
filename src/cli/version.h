/* The one place that gives the version. The Makefile reads it here too. */
#ifndef CLI_VERSION_H
#define CLI_VERSION_H

#define VERSION "0.1.0"

#endif
