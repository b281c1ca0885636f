#include "cli/output_file.h"

#include "base/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_open_on(int descriptor, const struct stat *file)
{
    struct stat open_file;

    return fstat(descriptor, &open_file) == 0 && open_file.st_dev == file->st_dev &&
           open_file.st_ino == file->st_ino;
}

static int open_beside(struct output_file *file, const char *path, mode_t mode)
{
    /* A link stays a link: the file that it names is what gets replaced. */
    g_autofree char *real_path = realpath(path, NULL);
    char *temporary = g_strconcat(real_path ? real_path : path, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, (int)mode);

    file->target = g_strdup(real_path ? real_path : path);
    if (descriptor < 0)
        g_free(temporary);
    else
        file->temporary = temporary;
    return descriptor;
}

bool output_file_refuse(const struct output_file *file, GError **error)
{
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                "%s: this is an input, which is never written over", file->name);
    return false;
}

bool output_file_open(struct output_file *file, const char *path, int input, GError **error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;

    *file = (struct output_file){.name = path, .descriptor = -1};
    if (strcmp(path, "-") == 0) {
        file->descriptor = dup(STDOUT_FILENO);
    } else if (exists && !S_ISREG(status.st_mode)) {
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    } else if (exists && (is_open_on(input, &status) || is_open_on(STDIN_FILENO, &status))) {
        return output_file_refuse(file, error);
    } else {
        if (exists)
            file->replaced = status;
        file->descriptor = open_beside(file, path, exists ? status.st_mode & 0777 : 0666);
    }
    return file->descriptor >= 0 || fail_with_errno(error, path);
}

bool output_file_commit(struct output_file *file, GError **error)
{
    if (file->temporary && rename(file->temporary, file->target) < 0)
        return fail_with_errno(error, file->name);
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

void output_file_close(struct output_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->temporary)
        unlink(file->temporary);
    g_free(file->temporary);
    g_free(file->target);
}
