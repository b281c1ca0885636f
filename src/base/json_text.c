#include "base/json_text.h"

#include <unicode/utf8.h>

size_t json_put_character(char *out, const char *text, int64_t *at, int64_t length)
{
    UChar32 character;

    U8_NEXT_OR_FFFD((const uint8_t *)text, *at, length, character);
    if (character == '\n' || character == '"' || character == '\\') {
        out[0] = '\\';
        out[1] = (char)(character == '\n' ? 'n' : character);
        return 2;
    }
    /* JSON allows the upper range bare, but a terminal that is shown the file obeys it. */
    if (character < ' ' || (character >= 0x7f && character <= 0x9f))
        return (size_t)g_snprintf(out, JSON_PIECE_SIZE, "\\u%04x", character);
    if (character >= 0x80)
        return (size_t)g_unichar_to_utf8((gunichar)character, out);
    *out = (char)character;
    return 1;
}

void json_append_integer(GString *json, int64_t value)
{
    char piece[JSON_PIECE_SIZE];

    g_string_append_len(json, piece, (gssize)json_put_integer(piece, value));
}

void json_append_bytes(GString *json, const char *text, size_t size)
{
    int64_t length = (int64_t)size;
    char piece[JSON_PIECE_SIZE];

    g_string_append_c(json, '"');
    for (int64_t at = 0; at < length;) {
        int64_t start = at;

        while (at < length && json_is_plain(text[at]))
            at++;
        g_string_append_len(json, text + start, at - start);
        if (at < length)
            g_string_append_len(json, piece, (gssize)json_put_character(piece, text, &at, length));
    }
    g_string_append_c(json, '"');
}

void json_append_string(GString *json, const char *text)
{
    json_append_bytes(json, text, strlen(text));
}
