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
    char digits[2 * JSON_PIECE_SIZE];
    char *start = digits + JSON_PIECE_SIZE;

    do
        *--start = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    if (value < 0)
        *--start = '-';
    /* A copy of fixed size needs no call, and what it writes past the number is written over. */
    memcpy(out, start, JSON_PIECE_SIZE);
    return (size_t)(digits + JSON_PIECE_SIZE - start);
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
