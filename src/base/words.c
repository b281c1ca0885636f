#include "base/words.h"

#include <glib.h>

char *words_join(char *const *words, const char *conjunction)
{
    GString *list = g_string_new(words[0]);

    for (size_t index = 1; words[0] && words[index]; index++) {
        if (words[index + 1])
            g_string_append_printf(list, ", %s", words[index]);
        else
            g_string_append_printf(list, " %s %s", conjunction, words[index]);
    }
    return g_string_free(list, FALSE);
}
