/* What the words after an opening fence mean. */
#include "deck/reading.h"

#include <string.h>

/* A list, so that a misspelt `predict` is a mistake and not a piece of text. */
static const char *const shown_languages[] = {
    "text", "js",    "javascript", "mjs",  "cjs",  "ts",   "json", "sh",
    "bash", "shell", "console",    "diff", "http", "html", NULL,
};
static const char *const run_languages[] = {"js", "javascript", "mjs", NULL};

static const struct {
    const char *words;
    bool (*read)(struct reading *reading, int line, const char *text);
} kinds[] = {
    {"run", read_named_program},
    {"predict", read_prediction},
    {"goal", read_goal},
    {"goal output", read_expected_output},
    {"js solution", read_solution},
    {"mjs solution", read_solution},
    {"javascript solution", read_solution},
};

/* Markdown lets such a block run on to the next bare fence, or to the end of the file. */
static bool is_unclosed(cmark_node *node)
{
    const char *text = cmark_node_get_literal(node);
    int lines = 0;

    for (const char *at = text; (at = strchr(at, '\n')); at++)
        lines++;
    return cmark_node_get_end_line(node) - cmark_node_get_start_line(node) == lines &&
           !cmark_node_next(node);
}

static bool has_swallowed_fence(const char *text)
{
    return g_regex_match_simple("^ {0,3}```\\w", text, G_REGEX_MULTILINE, 0);
}

static bool read_words(struct reading *reading, int line, char **words, const char *text)
{
    g_autofree char *joined = g_strjoinv(" ", words);

    reading_absorb(reading, joined);
    for (size_t index = 0; index < G_N_ELEMENTS(kinds); index++)
        if (g_str_equal(joined, kinds[index].words))
            return kinds[index].read(reading, line, text);
    if (g_strv_contains(run_languages, words[0]) && g_strcmp0(words[1], "run") == 0)
        return read_inline_program(reading, line, g_str_equal(words[0], "mjs") ? "mjs" : "js",
                                   words + 2, text);
    return READING_FAIL(reading, line,
                        "no block is called '%s'. There are 'js run', 'run', 'predict', 'goal', "
                        "'goal output', 'js solution' and, only to be shown, 'js' and 'text'",
                        QUOTED(joined));
}

bool read_fence(struct reading *reading, cmark_node *node, bool *is_taken)
{
    const char *info = cmark_node_get_fence_info(node), *text = cmark_node_get_literal(node);
    int line = cmark_node_get_start_line(node);
    g_auto(GStrv) words = NULL;

    *is_taken = *info && !g_strv_contains(shown_languages, info);
    if ((*info && is_unclosed(node)) || (*is_taken && has_swallowed_fence(text)))
        return READING_FAIL(reading, line, "this block is never closed with ```");
    if (!*is_taken)
        return true;
    if (!g_shell_parse_argv(info, NULL, &words, NULL))
        return READING_FAIL(reading, line, "a quote is not closed in '%s'", QUOTED(info));
    return read_words(reading, line, words, text);
}
