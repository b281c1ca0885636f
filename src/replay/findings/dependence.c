#include "replay/findings/dependence.h"

#include <glib.h>
#include <string.h>

static const char *const await_word[] = {"await", NULL};
static const char *const branches[] = {"if", "while", "for", "switch", "return", "throw", NULL};
static const char *const open_loops[] = {"while", "do", NULL};
/* What these wait for is started by others, or must come in turn. */
static const char *const events[] = {"once", "next", "read", "question", "acquire", "lock", NULL};
static const char *const batches[] = {"all", "allSettled", "race", "any", NULL};
static const char *const pause_words[] = {"sleep", "delay", "wait",    "pause", "timeout",
                                          "timer", "tick",  "backoff", "nap"};

/* The code of the await's own statement that comes before it. */
static char *text_before_await(const char *line)
{
    const char *await = code_find_word(line, await_word);
    const char *start = line;

    for (const char *at = line; await && at < await; at++) {
        /* A loop's head or an earlier statement, as against a call that takes the result. */
        if (*at == ';' || (*at == ')' && at[1] == ' ') ||
            (*at == '{' && !memchr(at, '}', await - at)))
            start = at + 1;
    }
    return g_strstrip(g_strndup(start, await ? (size_t)(await - start) : 0));
}

/* A result that is thrown away, of a timer that is written out or goes by such a name. */
static bool is_pause(const char *line, const char *callee)
{
    g_autofree char *before = text_before_await(line);
    g_autofree char *name = g_ascii_strdown(callee, -1);
    bool is_timer = g_str_equal(callee, "new Promise");

    for (size_t index = 0; index < G_N_ELEMENTS(pause_words); index++)
        is_timer |= strstr(name, pause_words[index]) != NULL;
    return is_timer && !*before;
}

bool dependence_is_work(const char *line, const char *awaited)
{
    g_autofree char *callee = g_strndup(awaited, strcspn(awaited, "("));
    const char *method = strrchr(callee, '.');
    bool is_event = g_str_equal(callee, "once") || (method && code_find_word(method, events));

    return strchr(awaited, '(') && !is_event && !strstr(line, "for await") &&
           !is_pause(line, callee);
}

static void add_arguments(struct names *names, const char *awaited)
{
    const char *arguments = awaited + strcspn(awaited, "(");

    names_add(names, arguments, strlen(arguments), true);
}

/* "db" for db.connect(). */
static void add_receiver(struct names *names, const char *awaited)
{
    size_t length = strcspn(awaited, ".(");

    if (awaited[length] == '.')
        names_add(names, awaited, length, false);
}

void dependence_add_result(struct dependence *dependence, const char *line, const char *awaited)
{
    g_autofree char *before = text_before_await(line);
    const char *assignment = code_find_assignment(before, strlen(before));

    dependence->touched = (struct names){0};
    dependence->is_in_while = false;
    if (!*before) {
        add_arguments(&dependence->touched, awaited);
        add_receiver(&dependence->touched, awaited);
    }
    names_add(&dependence->results, before,
              assignment ? (size_t)(assignment - before) : strlen(before), false);
    dependence->is_decided |= code_find_word(before, branches) != NULL;
}

static bool uses_results(const struct dependence *dependence, const char *code, size_t length)
{
    struct names used = {0};

    names_add(&used, code, length, false);
    return names_overlap(&used, &dependence->results);
}

void dependence_add_line(struct dependence *dependence, const char *line)
{
    const char *await = code_find_word(line, await_word);
    size_t length = await ? (size_t)(await - line) : strlen(line);
    const char *branch = code_find_word(line, branches);
    const char *assignment = code_find_assignment(line, length);

    dependence->is_in_while |=
        (code_find_word(line, open_loops) && !strstr(line, " < ")) || strstr(line, "(;;)");
    if (branch) {
        /* Its condition, without a statement that follows on the same line. */
        const char *end = strstr(branch, ") ");

        dependence->is_decided |=
            uses_results(dependence, branch, end ? (size_t)(end - branch) : strlen(branch)) &&
            !g_str_has_prefix(branch, "return");
    } else if (assignment && !await && uses_results(dependence, assignment, strlen(assignment))) {
        names_add(&dependence->results, line, (size_t)(assignment - line), false);
    }
}

bool dependence_holds(const struct dependence *dependence, const char *awaited, bool is_repeat)
{
    struct names given = {0};

    if (dependence->is_decided || dependence->is_in_while ||
        uses_results(dependence, awaited, strlen(awaited)))
        return true;
    if (is_repeat)
        return g_str_has_prefix(awaited, "Promise.") && code_find_word(awaited, batches);
    add_arguments(&given, awaited);
    add_receiver(&given, awaited);
    return names_overlap(&given, &dependence->touched);
}
