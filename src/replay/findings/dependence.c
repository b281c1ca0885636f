#include "replay/findings/dependence.h"

#include <glib.h>
#include <string.h>

static const char *const await_word[] = {"await", NULL};
static const char *const branches[] = {"if", "while", "for", "switch", "return", "throw", NULL};
static const char *const exits[] = {"await", "break", "continue", "return", "throw", NULL};
static const char *const open_loops[] = {"while", "do", NULL};
/* What these wait for is started by others, or must come in turn. */
static const char *const events[] = {"once", "next", "read", "question", "acquire", "lock", NULL};
static const char *const batches[] = {"all", "allSettled", "race", "any", NULL};
static const char *const pause_words[] = {"sleep", "delay", "wait",    "pause", "timeout",
                                          "timer", "tick",  "backoff", "nap"};

/* The code of the await's own statement that comes before it. */
static char *text_before_await(const struct source_file *file, const struct task *task)
{
    g_autofree char *code = code_statement(file, task->place.line);
    const char *await = code_find_word(code, await_word);
    const char *start = code;

    for (const char *at = code; await && at < await; at++) {
        bool opens_block = *at == '{' && !memchr(at, '}', (size_t)(await - at));

        /* A loop's head or an earlier statement, as against a call that takes the result. */
        if (*at == ';' || (*at == ')' && at[1] == ' ') || opens_block)
            start = at + 1;
    }
    return g_strstrip(g_strndup(start, await ? (size_t)(await - start) : 0));
}

static bool is_timer(const char *callee)
{
    g_autofree char *name = g_ascii_strdown(callee, -1);

    for (size_t index = 0; index < G_N_ELEMENTS(pause_words); index++) {
        if (strstr(name, pause_words[index]))
            return true;
    }
    return g_str_equal(callee, "new Promise");
}

bool dependence_is_pause(const struct source_file *file, const struct task *task)
{
    const char *line = code_line(file, task->place.line);
    g_autofree char *callee = g_strndup(task->waits_for, strcspn(task->waits_for, "("));
    const char *method = strrchr(callee, '.');

    if (!*line || strstr(line, "for await") || !strchr(task->waits_for, '(') ||
        g_str_equal(callee, "once") || (method && code_find_word(method, events)))
        return true;
    if (!is_timer(callee))
        return false;

    /* A timer whose result is used stands in for work. */
    g_autofree char *before = text_before_await(file, task);
    return !*before;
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

void dependence_add_result(struct dependence *dependence, const struct source_file *file,
                           const struct task *task)
{
    const char *awaited = task->waits_for;
    g_autofree char *before = text_before_await(file, task);
    const char *assignment = code_find_assignment(before, strlen(before));
    size_t target = assignment ? (size_t)(assignment - before) : strlen(before);
    const char *subscript = memchr(before, '[', target);

    /* In `users[id] =`, the id holds no result. */
    if (subscript && subscript > before && subscript[-1] != ' ')
        target = (size_t)(subscript - before);
    dependence->touched = (struct names){0};
    dependence->is_in_while = false;
    if (!*before) {
        add_arguments(&dependence->touched, awaited);
        add_receiver(&dependence->touched, awaited);
    }
    names_add(&dependence->results, before, target, false);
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
    /* `if (user) users.push(user);` decides nothing that comes after it. */
    if (branch && g_str_has_prefix(branch, "if") && strchr(branch, ';') &&
        !code_find_word(branch, exits))
        return;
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

bool dependence_holds(const struct dependence *dependence, const struct source_file *file,
                      const struct task *task, bool is_repeat)
{
    const char *awaited = task->waits_for;
    /* The trace cuts a long expression short. */
    g_autofree char *statement = code_statement(file, task->place.line);
    const char *whole = strstr(awaited, "…") ? code_find_word(statement, await_word) : awaited;
    struct names given = {0};

    if (dependence->is_decided || dependence->is_in_while || !whole ||
        uses_results(dependence, whole, strlen(whole)))
        return true;
    if (is_repeat)
        return g_str_has_prefix(awaited, "Promise.") && code_find_word(awaited, batches);
    add_arguments(&given, awaited);
    add_receiver(&given, awaited);
    return names_overlap(&given, &dependence->touched);
}
