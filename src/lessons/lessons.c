#include "lessons/lessons.h"

#include <stdlib.h>
#include <string.h>

extern const struct built_in_file lesson_files[];

static const struct {
    int first_lesson;
    const char *title;
} chapters[] = {
    {1, "Order"},
    {9, "Promises"},
    {14, "Files and the pool"},
    {17, "Servers"},
    {22, "More than one loop"},
};

static size_t chapter_of(int number)
{
    size_t index = G_N_ELEMENTS(chapters) - 1;

    while (index > 0 && number < chapters[index].first_lesson)
        index--;
    return index;
}

static struct lesson read_lesson(const struct built_in_file *file)
{
    struct source_file *source = source_file_new(file->name, file->text);
    int number = (int)strtol(file->name, NULL, 10);
    size_t chapter = chapter_of(number);

    return (struct lesson){
        .number = number,
        .name = g_strndup(file->name, strcspn(file->name, ".")),
        .chapter = chapters[chapter].title,
        .opens_chapter = number == chapters[chapter].first_lesson,
        .file = file,
        .source = source,
        .directives = source->directives,
    };
}

static const GArray *all_lessons(void)
{
    static GArray *lessons;

    if (lessons)
        return lessons;
    lessons = g_array_new(FALSE, FALSE, sizeof(struct lesson));
    for (const struct built_in_file *file = lesson_files; file->name; file++) {
        struct lesson lesson = read_lesson(file);

        g_array_append_val(lessons, lesson);
    }
    return lessons;
}

size_t lessons_count(void)
{
    return all_lessons()->len;
}

const struct lesson *lessons_at(size_t index)
{
    return &g_array_index(all_lessons(), struct lesson, index);
}

static const char *without_number(const char *name)
{
    return name + strspn(name, "0123456789-");
}

/* 0 unless all of `name` is a number. */
static int as_number(const char *name)
{
    guint64 number = 0;

    g_ascii_string_to_unsigned(name, 10, 1, G_MAXINT, &number, NULL);
    return (int)number;
}

const struct lesson *lessons_find(const char *name)
{
    for (size_t index = 0; index < lessons_count(); index++) {
        const struct lesson *lesson = lessons_at(index);
        const char *names[] = {lesson->name, without_number(lesson->name), lesson->file->name,
                               NULL};

        if (g_strv_contains(names, name) || as_number(name) == lesson->number)
            return lesson;
    }
    return NULL;
}

/* The fewest edits that turn `typed` into some part of `name`. */
static int edits_to_part(const char *typed, const char *name)
{
    size_t length = strlen(name);
    int *edits = g_new0(int, length + 1);

    for (; *typed; typed++) {
        int diagonal = edits[0]++;

        for (size_t end = 1; end <= length; end++) {
            int replaced = diagonal + (g_ascii_tolower(*typed) != name[end - 1]);

            diagonal = edits[end];
            edits[end] = MIN(replaced, MIN(edits[end], edits[end - 1]) + 1);
        }
    }

    int fewest = edits[0];
    for (size_t end = 1; end <= length; end++)
        fewest = MIN(fewest, edits[end]);
    g_free(edits);
    return fewest;
}

const struct lesson *lessons_nearest(const char *name)
{
    const struct lesson *nearest = NULL;
    int number = as_number(name), least = G_MAXINT;

    for (size_t index = 0; index < lessons_count(); index++) {
        const struct lesson *lesson = lessons_at(index);
        int distance = number ? abs(number - lesson->number) : edits_to_part(name, lesson->name);

        if (distance < least) {
            least = distance;
            nearest = lesson;
        }
    }
    return nearest;
}
