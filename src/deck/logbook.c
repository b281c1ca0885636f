#include "deck/logbook.h"

#include "base/system.h"

#include <glib/gstdio.h>

#define FILE_NAME "progress"
#define PLACE "place"
#define GRADES "grades"
#define DECK_DIGITS 8
#define PROGRAM_DIGITS 4

struct logbook {
    const struct deck *deck;
    char *folder;
    GKeyFile *file; /* It keeps the grades of slides that are gone, which may come back. */
    unsigned place;
};

static const char *const grade_names[] = {
    [GRADE_OPEN] = "to do", [GRADE_RIGHT] = "right", [GRADE_WRONG] = "missed"};

const char *grade_name(enum grade grade)
{
    return grade_names[grade];
}

static const struct slide *slide_at(const struct logbook *logbook, unsigned index)
{
    return logbook->deck->slides->pdata[index];
}

static char *folder_for(const struct deck *deck)
{
    g_autofree char *name = g_path_get_basename(deck->path ? deck->path : deck->name);

    if (deck->path) {
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, deck->path, -1);
        g_autofree char *stem = name;

        name = g_strdup_printf("%.100s-%.*s", stem, DECK_DIGITS, sum);
    }
    return g_build_filename(g_get_user_state_dir(), "loopscope", name, NULL);
}

/* The same slide or, if that has changed, the first with its title. */
static unsigned find_place(const struct logbook *logbook)
{
    g_autofree char *id = g_key_file_get_string(logbook->file, PLACE, "slide", NULL);
    g_autofree char *title = g_key_file_get_string(logbook->file, PLACE, "title", NULL);
    unsigned place = 0;

    for (unsigned index = logbook->deck->slides->len; index-- > 0;) {
        if (g_strcmp0(slide_at(logbook, index)->id, id) == 0)
            return index;
        if (g_strcmp0(slide_at(logbook, index)->title, title) == 0)
            place = index;
    }
    return place;
}

struct logbook *logbook_load(const struct deck *deck)
{
    struct logbook *logbook = g_new(struct logbook, 1);

    *logbook = (struct logbook){deck, folder_for(deck), g_key_file_new(), 0};

    g_autofree char *path = g_build_filename(logbook->folder, FILE_NAME, NULL);
    g_key_file_load_from_file(logbook->file, path, G_KEY_FILE_NONE, NULL);
    logbook->place = find_place(logbook);
    return logbook;
}

/* GLib writes beside the file, and renames. */
static bool write_file(const struct logbook *logbook, const char *path, const char *text,
                       GError **error)
{
    if (g_mkdir_with_parents(logbook->folder, S_IRWXU) < 0)
        return fail_with_errno(error, logbook->folder);
    return g_file_set_contents(path, text, -1, error);
}

bool logbook_save(const struct logbook *logbook, GError **error)
{
    g_autofree char *path = g_build_filename(logbook->folder, FILE_NAME, NULL);
    g_autofree char *text = g_key_file_to_data(logbook->file, NULL, NULL);

    return write_file(logbook, path, text, error);
}

void logbook_free(struct logbook *logbook)
{
    g_key_file_unref(logbook->file);
    g_free(logbook->folder);
    g_free(logbook);
}

/* A changed program gets a copy of its own, so that the learner's work is never written over. */
static char *path_of_copy(const struct logbook *logbook, const struct slide *slide)
{
    g_autofree char *whole = g_strconcat(slide->title, slide->program->text, NULL);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);

    return g_strdup_printf("%s/%.*s-%s", logbook->folder, PROGRAM_DIGITS, sum,
                           slide->program->name);
}

char *logbook_copy(const struct logbook *logbook, const struct slide *slide, GError **error)
{
    g_autofree char *path = path_of_copy(logbook, slide);
    bool is_there = g_file_test(path, G_FILE_TEST_EXISTS) ||
                    write_file(logbook, path, slide->program->text, error);

    return is_there ? g_steal_pointer(&path) : NULL;
}

static void set_copy_aside(const struct logbook *logbook, const struct slide *slide)
{
    g_autofree char *path = path_of_copy(logbook, slide);
    g_autofree char *aside = g_strconcat(path, ".old", NULL);
    g_autofree char *text = NULL;

    for (unsigned number = 2; g_file_test(aside, G_FILE_TEST_EXISTS); number++) {
        g_free(aside);
        aside = g_strdup_printf("%s.old%u", path, number);
    }
    if (g_file_get_contents(path, &text, NULL, NULL) && !g_str_equal(text, slide->program->text))
        g_rename(path, aside);
}

void logbook_start_over(struct logbook *logbook)
{
    for (unsigned index = 0; index < logbook->deck->slides->len; index++)
        if (slide_at(logbook, index)->exercise.kind == EXERCISE_FIX)
            set_copy_aside(logbook, slide_at(logbook, index));
    g_key_file_remove_group(logbook->file, GRADES, NULL);
    logbook_move(logbook, 0);
}

unsigned logbook_place(const struct logbook *logbook)
{
    return logbook->place;
}

void logbook_move(struct logbook *logbook, unsigned slide)
{
    logbook->place = slide;
    g_key_file_set_string(logbook->file, PLACE, "slide", slide_at(logbook, slide)->id);
    g_key_file_set_string(logbook->file, PLACE, "title", slide_at(logbook, slide)->title);
}

enum grade logbook_grade(const struct logbook *logbook, const struct slide *slide)
{
    g_autofree char *name = g_key_file_get_string(logbook->file, GRADES, slide->id, NULL);

    for (enum grade grade = GRADE_RIGHT; grade < G_N_ELEMENTS(grade_names); grade++)
        if (g_strcmp0(name, grade_names[grade]) == 0)
            return grade;
    return GRADE_OPEN;
}

void logbook_give_grade(struct logbook *logbook, const struct slide *slide, enum grade grade)
{
    if (logbook_grade(logbook, slide) == GRADE_OPEN)
        g_key_file_set_string(logbook->file, GRADES, slide->id, grade_names[grade]);
}

struct score logbook_score(const struct logbook *logbook)
{
    struct score score = {0};

    for (unsigned index = 0; index < logbook->deck->slides->len; index++) {
        const struct slide *slide = slide_at(logbook, index);
        enum grade grade = logbook_grade(logbook, slide);

        score.all += slide->exercise.kind != EXERCISE_NONE;
        score.graded += grade != GRADE_OPEN;
        score.right += grade == GRADE_RIGHT;
    }
    return score;
}
