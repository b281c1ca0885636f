/* Numbers with a unit, as people type them. A bare 0 needs none. */
#ifndef BASE_QUANTITY_H
#define BASE_QUANTITY_H

#include <stdbool.h>
#include <stdint.h>

#define MEGABYTE INT64_C(1000000)

struct screen_size {
    int columns, rows;
};

/* Such as 500ms, 10s or 2m. */
bool quantity_parse_time(const char *text, int64_t *nanoseconds);
/* Such as 500MB or 2GB. */
bool quantity_parse_size(const char *text, int64_t *bytes);
/* Such as 100x30. */
bool quantity_parse_screen(const char *text, struct screen_size *size);

#endif
