/* Bytes that are appended and read back, held in an unlinked temporary file once they are many. */
#ifndef TRACE_SPOOL_H
#define TRACE_SPOOL_H

#include <stddef.h>
#include <stdint.h>

struct spool;

struct spool *spool_new(void);
void spool_free(struct spool *spool); /* Accepts NULL. */
uint64_t spool_length(const struct spool *spool);
/* What the disk will not take stays in memory. */
void spool_append(struct spool *spool, const void *bytes, size_t length);
/* For these two, the range must have been appended. */
void spool_overwrite(struct spool *spool, uint64_t offset, const void *bytes, size_t length);
void spool_read(const struct spool *spool, uint64_t offset, void *bytes, size_t length);

#endif
