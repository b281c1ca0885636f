#include "trace/sniff.h"

#include <glib.h>

/* Bytes, since the sample may end inside a character. Compiling this takes microseconds. */
static const char json_start[] = "\\A(?:\\xEF\\xBB\\xBF)?\\s*"
                                 "\\{\\s*(?:\"[^\"\\n]*(?:\"\\s*(?::|\\z)|\\z)|\\z)"
                                 /* Some Windows tools save JSON as UTF-16. */
                                 "|\\A\\xFF\\xFE\\{\\x00";

bool trace_sniff(const char *bytes, size_t length)
{
    g_autoptr(GRegex) pattern = g_regex_new(json_start, G_REGEX_RAW, 0, NULL);

    return g_regex_match_full(pattern, bytes, (gssize)length, 0, 0, NULL, NULL);
}
