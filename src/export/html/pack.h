/*
 * Writes data into a page as an element that holds base64 of a zlib stream. Nothing of a program's
 * is ever markup there, whatever its text.
 */
#ifndef EXPORT_HTML_PACK_H
#define EXPORT_HTML_PACK_H

#include <cJSON.h>
#include <glib.h>
#include <stdint.h>
#include <stdio.h>

struct pack;

/* Opens the element `id`, which starts with `header`. Takes `header`. */
struct pack *pack_open(FILE *out, const char *id, cJSON *header);
void pack_close(struct pack *pack);

void pack_number(struct pack *pack, uint64_t number);
/* Their count comes first. */
void pack_bytes(struct pack *pack, const void *bytes, size_t count);

/* Seven bits to a byte, the lowest first, as pack_number() writes it. */
void pack_append_number(GByteArray *bytes, uint64_t number);

/* For a header: adds an object to `array`, and returns it. */
cJSON *pack_add_object(cJSON *array);
/* Adds untrusted text to `object`, made safe. NULL adds nothing. */
void pack_add_text(cJSON *object, const char *name, const char *text);

#endif
