/* A slide's program: where it comes from, and how a deck may run it. */
#include "deck/reading.h"
#include "lessons/lessons.h"

#include <stdlib.h>
#include <string.h>

/* The sandbox opens nothing to a program for running there. */
#define NO_FOLDER "/"
#define LONGEST_NAME 32

/* Each takes a value. Whatever is added here must not lift the sandbox or a limit. */
static const char *const allowed_options[] = {
    "--seed", "--cores", "--pool", "--flip", "--load", "--concurrency", "--module", "--for", NULL};

void deck_program_free(struct deck_program *program)
{
    if (!program)
        return;
    g_free(program->name);
    g_free(program->text);
    g_free(program->path);
    g_free(program->folder);
    g_strfreev(program->options);
    g_free(program);
}

struct deck_program deck_program_with_text(const struct deck_program *program, char *text)
{
    struct deck_program version = *program;

    version.text = text;
    version.path = NULL;
    return version;
}

static bool check_options(struct reading *reading, int line, char **words)
{
    for (; *words && !g_str_equal(*words, "--"); words++) {
        g_autofree char *name = g_strndup(*words, strcspn(*words, "="));

        if (*name != '-')
            return READING_FAIL(reading, line,
                                "unexpected '%s': a program's own arguments go after --",
                                QUOTED(*words));
        if (!g_strv_contains(allowed_options, name)) {
            g_autofree char *allowed = g_strjoinv(", ", (char **)allowed_options);

            return READING_FAIL(reading, line, "a deck cannot give %s, only %s", QUOTED(name),
                                allowed);
        }
        if (!strchr(*words, '=') && (!*++words || **words == '-'))
            return READING_FAIL(reading, line, "%s needs a value", name);
    }
    return true;
}

static struct deck_program *add_program(struct reading *reading, int line, char **options)
{
    struct slide *slide = reading->slide;

    if (slide->program) {
        READING_FAIL(reading, line, "a slide has one program, and this one's is at line %d",
                     slide->program->line);
        return NULL;
    }
    if (!check_options(reading, line, options))
        return NULL;
    slide->program = g_new0(struct deck_program, 1);
    slide->program->line = line;
    slide->program->options = g_strdupv(options);
    return slide->program;
}

/* "Fix it: slow start" gives fix-it-slow-start.js. */
static char *name_after(const char *title, const char *extension)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_autofree char *plain = g_ascii_strdown(title, -1);
    g_auto(GStrv) words = g_regex_split_simple("[^a-z0-9]+", plain, 0, 0);

    for (char **word = words; *word && name->len + strlen(*word) < LONGEST_NAME; word++)
        g_string_append_printf(name, name->len > 0 && **word ? "-%s" : "%s", *word);
    return g_strdup_printf("%s.%s", name->len > 0 ? name->str : "program", extension);
}

bool read_inline_program(struct reading *reading, int line, const char *extension, char **options,
                         const char *text)
{
    struct deck_program *program = add_program(reading, line, options);

    if (!program)
        return false;
    program->name = name_after(reading->slide->title, extension);
    program->text = g_strdup(text);
    program->folder = g_strdup(reading->folder ? reading->folder : NO_FOLDER);
    reading_absorb(reading, text);
    return true;
}

static bool is_within(const char *path, const char *folder)
{
    g_autofree char *prefix = g_build_filename(folder, "/", NULL);

    return g_str_has_prefix(path, prefix);
}

static bool take_file(struct reading *reading, struct deck_program *program, const char *name)
{
    g_autoptr(GError) failure = NULL;

    if (!is_within(program->path, reading->folder))
        return READING_FAIL(reading, program->line, "%s links to a file outside the deck's folder",
                            QUOTED(name));
    if (!g_regex_match_simple("\\.[cm]?js$", program->path, G_REGEX_RAW, 0))
        return READING_FAIL(reading, program->line, "%s is no .js, .mjs or .cjs file",
                            QUOTED(name));
    program->name = g_path_get_basename(program->path);
    program->folder = g_strdup(reading->folder);
    program->text = deck_read_text(program->path, QUOTED(name), &failure);
    return program->text || READING_FAIL(reading, program->line, "%s", failure->message);
}

static bool find_program(struct reading *reading, struct deck_program *program, const char *name)
{
    g_autofree char *route =
        reading->folder ? g_canonicalize_filename(name, reading->folder) : NULL;
    const struct lesson *lesson = lessons_find(name);

    if (route && !is_within(route, reading->folder))
        return READING_FAIL(reading, program->line, "%s is outside the deck's folder",
                            QUOTED(name));
    if (route && g_file_test(route, G_FILE_TEST_IS_REGULAR) &&
        (program->path = realpath(route, NULL)))
        return take_file(reading, program, name);
    if (!lesson && strpbrk(name, "/."))
        return READING_FAIL(reading, program->line, "there is no file %s beside the deck",
                            QUOTED(name));
    if (!lesson)
        return READING_FAIL(reading, program->line, "there is no lesson %s; the nearest is %s",
                            QUOTED(name), lessons_nearest(name)->name);
    program->name = g_strdup(lesson->file->name);
    program->text = g_strdup(lesson->file->text);
    program->folder = g_strdup(NO_FOLDER);
    return true;
}

bool read_named_program(struct reading *reading, int line, const char *command)
{
    g_auto(GStrv) words = NULL;

    if (!g_shell_parse_argv(command, NULL, &words, NULL))
        return READING_FAIL(reading, line,
                            "a run block holds a file's or a lesson's name and then options, with "
                            "every quote closed");

    struct deck_program *program = add_program(reading, line + 1, words + 1);
    if (!program || !find_program(reading, program, words[0]))
        return false;
    reading_absorb(reading, command);
    reading_absorb(reading, program->text);
    return true;
}
