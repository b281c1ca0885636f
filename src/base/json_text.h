/* Writes JSON's strings and integers for streams, where a tree for each value would be too slow. */
#ifndef BASE_JSON_TEXT_H
#define BASE_JSON_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The room that json_put_integer() and json_put_character() need. */
#define JSON_PIECE_SIZE 24

/* Whether a string holds this byte as it is. */
static inline bool json_is_plain(char byte)
{
    return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
}

/* Returns its length. printf would take most of the time that a queue-heavy program runs. */
static inline size_t json_put_integer(char *out, int64_t value)
{
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    char *start = out + (value < 0);
    char *end = start + 1;

    *out = '-';
    for (uint64_t bound = 10; rest >= bound; bound *= 10)
        end++;
    for (char *digit = end; digit > start; rest /= 10)
        *--digit = (char)('0' + rest % 10);
    return (size_t)(end - out);
}

/*
 * Writes the character at `text[*at]`, moves `*at` past it, and returns how many bytes it wrote.
 * What is not UTF-8 becomes U+FFFD. Nothing becomes an escaped surrogate, which Perfetto refuses.
 */
size_t json_put_character(char *out, const char *text, int64_t *at, int64_t length);

void json_append_integer(GString *json, int64_t value);
/* With its quotes. */
void json_append_bytes(GString *json, const char *text, size_t size);
void json_append_string(GString *json, const char *text);

#endif
